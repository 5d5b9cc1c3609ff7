"""An outcome as a judgement that a reader can follow: the reading, the assumptions and the counterexample."""

from msgspec.structs import replace

from manual.check.explain import assumptions
from manual.check.explain.examples import counterexample, in_words, with_functions, with_sides
from manual.check.explain.reasons import joined, reason
from manual.check.explain.spelling import spell_relation
from manual.check.explain.typesetting import as_value, relation_tex
from manual.check.reading.readings import Reading
from manual.maths.term import Relation
from manual.maths.trial import Outcome
from manual.model.undecidable import Undecidable
from manual.model.verdicts import Judgement, Value, Verdict, Words, set_off
from manual.syntax import notation
from manual.syntax.tree import Syntax

MAX_READING = 600
MAX_RESULT = 60  # characters
MAX_RESULTS = 4
_VERDICTS: dict[str, Verdict] = {"proved": "proved", "tested": "tested", "fails": "refuted", "unclear": "undecided"}


def plain(verdict: Verdict, key: str, *details: str, reading: str = "") -> Judgement:
    return Judgement(verdict, reason(key, *details), reading, key=key)


def undecided(error: Undecidable) -> Judgement:
    return plain("undecided", error.reason, error.detail)


def carried(reading: Reading) -> Judgement:
    return of_outcome(Outcome("unclear", "carried"), reading)


def of_outcome(outcome: Outcome, reading: Reading) -> Judgement:
    key, example, words = outcome.reason, None, None
    if outcome.state == "fails" and outcome.witness:
        example = with_sides(with_functions(counterexample(outcome.witness), outcome.witness.point, reading), reading)
        words = joined(in_words(example), *[reason("primes")] * bool(outcome.witness.point.tables))
    words = words or reason(key, outcome.detail)
    premises = assumptions.premises(reading)
    if key == "follows":
        grounds = ", ".join(set_off(relation_tex(each)) for each in (*reading.goal.equations, *reading.goal.conditions))
        words = replace(words, typeset=reason(key, grounds))
    verdict, for_page = (
        _VERDICTS[outcome.state],
        (assumptions.read_as(reading), premises, (*assumptions.kinds(reading),)),
    )
    return Judgement(verdict, words, _reading(reading), _assumptions(reading), example, key, *for_page)


def with_fix(judgement: Judgement, old: Syntax, new: Syntax) -> Judgement:
    return _adding(judgement, reason("fix", as_value(new), as_value(old)))


def of_a_part(judgement: Judgement) -> Judgement:
    return _adding(judgement, reason("core"))


def with_consequences(judgement: Judgement, results: list[Value]) -> Judgement:
    shown = results[:MAX_RESULTS] + [Value("…", r"\dots")] * (len(results) > MAX_RESULTS)
    text = ", ".join(each.text if len(each.text) <= MAX_RESULT else each.text[:MAX_RESULT] + "…" for each in shown)
    return _adding(judgement, reason("consequences", Value(text, r",\ ".join(each.tex for each in shown))))


def _adding(judgement: Judgement, more: Words) -> Judgement:
    return replace(judgement, reason=joined(judgement.reason, more))


def _reading(reading: Reading) -> str:
    goal = reading.goal
    text = spell_relation(Relation(goal.relation, goal.left, goal.right))
    text = text if len(text) <= MAX_READING else text[:MAX_READING] + "…"
    return f"{text}, read with {' and '.join(reading.labels)}" if reading.labels else text


def _assumptions(reading: Reading) -> tuple[str, ...]:
    goal, name_of = reading.goal, notation.plain
    found = [definition.describe() for definition in reading.definitions]
    found += map(spell_relation, (*goal.equations, *goal.conditions))
    for name in sorted(goal.symbols):
        if name in goal.world.domains:
            found.append(goal.world.domains[name].describe(name_of(name)))
        elif name in goal.world.wholes:
            found.append(f"{name_of(name)}: integer")
    for first, second, given in goal.world.independences:
        a, b, c = (", ".join(map(name_of, sorted(group))) for group in (first, second, given))
        found.append(f"{a} independent of {b}" + f" given {c}" * bool(c))
    return tuple(found)
