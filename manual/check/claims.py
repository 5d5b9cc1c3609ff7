"""Claims of the notes, which are asserted for all admissible values."""

from collections.abc import Sequence
from dataclasses import replace

from flint import fmpq

from manual.check.context.context import Context, Fact
from manual.check.context.links import Link
from manual.check.decide.backstop import guarded
from manual.check.decide.examine import Examiner
from manual.check.explain import judgements
from manual.check.reading.choices import Level
from manual.check.reading.readings import Claim, readings
from manual.check.setting import context_for, links_in
from manual.discourse.section import read_claim
from manual.maths import term as t
from manual.maths import values
from manual.maths.evaluate.evaluator import Budget, Evaluator
from manual.maths.evaluate.sampling import Point
from manual.maths.relations import ORDERS
from manual.model.undecidable import Undecidable
from manual.model.verdicts import Judgement, Setting
from manual.syntax import names
from manual.tex import formula

_WEAKEST_FIRST = ("refuted", "undecided", "tested", "proved")


def judge(claim: str, setting: Setting = Setting()) -> Judgement:  # noqa: B008 (frozen)
    """One relation or chain; its verdict is that of its weakest link."""
    return judge_implication("", claim, setting)


def judge_implication(premise: str, conclusion: str, setting: Setting = Setting()) -> Judgement:  # noqa: B008
    """Undecided if the premise has no admissible solution."""

    def decide() -> Judgement:
        premises = [Fact(link.relation, link.left, link.right) for link in (links_in(premise) if premise else ())]
        links = links_in(conclusion)
        sides = [side for fact in premises for side in (fact.left, fact.right)]
        context = context_for(read_claim(formula(conclusion)), setting, sides)
        return min(
            (_judge(context, link, premises) for link in links),
            key=lambda each: _WEAKEST_FIRST.index(each.verdict),
            default=judgements.undecided(Undecidable("not-one-claim")),
        )

    with values.precision():
        return guarded(decide, lambda judgement: judgement)


def _judge(context: Context, link: Link, premises: list[Fact]) -> Judgement:
    examiner = Examiner(context, strict=True)
    claim = Claim(link.relation, link.left, link.right, premises=tuple(premises))
    try:
        usual = next(readings(context, claim, Level.FIRST))
        symbols = link.symbols.union(usual.goal.symbols, *(fact.symbols for fact in premises))
        symbols = symbols.union(*(names.mentioned(each.first) for each in usual.definitions))
        facts = (fact for equations in (True, False) for fact in context.connected(symbols, equations=equations))
        claim = replace(claim, premises=(*premises, *(fact for fact in facts if not fact.is_definition)))
        result = examiner.test(claim, Level.FIRST, thorough=True)
    except Undecidable as error:
        return judgements.undecided(error)
    if result.outcome.state == "tested" and (claim.premises or link.relation in ORDERS):
        result = examiner.derive(claim, Level.FIRST) or result
    return examiner.verdict(result)


def curve(expression: str, setting: Setting, xs: Sequence[float]) -> tuple[str, list[float | None]] | None:
    """The variable and the values of a function of one real variable."""
    with values.precision():
        try:
            link, *others = links_in(expression + "=0")
            context = context_for(read_claim(formula(expression + "=0")), setting)
            goal = next(readings(context, Claim("=", link.left, link.right), Level.FIRST)).goal
            if others or len(goal.symbols) != 1 or goal.world.shapes or goal.has(t.Member, t.Call, t.Chance):
                return None
            (name,) = goal.symbols
            budget = Budget()
            points = (Point(goal.world, 0, "unit", {(name, ()): fmpq(*x.as_integer_ratio())}) for x in xs)
            return name, [_height(Evaluator(point, budget), goal.left) for point in points]
        except Undecidable:
            return None


def _height(evaluator: Evaluator, term: t.Term) -> float | None:
    try:
        height = float(values.ball(values.real(evaluator.value(term))).real)
    except values.Undefined:
        return None
    return height if abs(height) < 1e300 else None
