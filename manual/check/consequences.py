"""Which later results carry a slip on, so that its finding can name them."""

from collections.abc import Iterator

from manual.check.decide.referee import Decision
from manual.check.explain import judgements
from manual.check.explain.typesetting import as_value, syntax_tex
from manual.discourse.statements import Statement
from manual.model.verdicts import Judgement, Value
from manual.syntax import names
from manual.syntax.notation import show

Decided = dict[Statement, list[Decision]]  # in the order of the text


def judgement_with_consequences(statement: Statement, index: int, decided: Decided) -> Judgement:
    judgement = decided[statement][index].judgement
    results = list(dict.fromkeys(_results(statement, index, decided))) if judgement.verdict == "refuted" else []
    return judgements.with_consequences(judgement, results) if results else judgement


def _results(statement: Statement, index: int, decided: Decided) -> Iterator[Value]:
    later = decided[statement][index + 1 :]
    if later and all(each.judgement.holds for each in later):
        yield from _conclusion(statement)
    tainted = {statement}
    for other, decisions in decided.items():
        if other.place > statement.place and any(not tainted.isdisjoint(each.slips) for each in decisions):
            tainted.add(other)
            yield from _conclusion(other)


def _conclusion(statement: Statement) -> Iterator[Value]:
    first, last = statement.chain.sides[0].tree, statement.chain.sides[-1].tree
    signs = {sign.text for sign in statement.chain.signs}
    if last and first and signs == {"="} and (names.is_name(first) or len(statement.chain.signs) == 1):
        yield Value(f"{show(first)} = {show(last)}", f"{syntax_tex(first)}={syntax_tex(last)}")
    elif last:
        yield as_value(last)
