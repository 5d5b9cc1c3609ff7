"""Sentences that say for which values a relation is meant, so that it is a claim about all of them."""

from manual.check.context.context import Context
from manual.discourse.hints import Hint
from manual.discourse.statements import Statement
from manual.maths import term as t
from manual.maths.obligation import Obligation
from manual.syntax import names

_KINDS = frozenset({"matrix", "vector", "complex"})
_COUNTERS = frozenset("ijklmnMN")


def is_quantified(context: Context, goal: Obligation) -> bool:
    """Does its sentence give a range to each of its symbols, as in "for all x > 0"?"""
    statement = context.statement
    if not statement or goal.is_closed or statement.is_laid_down or not statement.says(Hint.UNIVERSAL):
        return False
    if goal.world.shapes or goal.has(t.Call, t.Member, t.Chance) or len(goal.symbols) > 3:
        return False
    bounded = _symbols_of(_before(context, statement))
    return goal.symbols <= bounded | (statement.quantified if statement.says(Hint.ALL_REALS) else set())


def is_claimed_for_all(context: Context, goal: Obligation) -> bool:
    """Of several numbers, some may be there to be chosen."""
    statement = context.statement
    if not statement or not statement.is_unqualified:
        return False
    if _is_generic(context, statement, goal):
        return True
    others = _symbols_of(_before(context, statement)) - {"e", "\\pi"} - goal.symbols
    return len(goal.symbols) == 1 and not others and not may_count(statement, goal) and is_quantified(context, goal)


def may_count(statement: Statement, goal: Obligation) -> bool:
    """A letter such as k may be meant for whole numbers without a word."""
    loose = {name for name in goal.symbols - goal.world.wholes if not goal.world.domain(name).is_whole}
    return not statement.says(Hint.ALL_REALS) and not loose.isdisjoint(_COUNTERS)


def _is_generic(context: Context, statement: Statement, goal: Obligation) -> bool:
    """Does its sentence bring in each of its symbols as any one of its kind, as in "for vectors u and v"?"""
    before = _before(context, statement)
    if any(sign.text != "\\in" for each in before for sign in each.chain.signs):
        return False
    symbols = goal.symbols - goal.world.shapes.size_symbols()
    are_described = all(name in context.domains and context.domains[name].traits & _KINDS for name in symbols)
    return bool(symbols) and are_described and symbols <= _symbols_of(before) | statement.quantified


def _before(context: Context, statement: Statement) -> list[Statement]:
    near = context.discourse.statements[max(0, statement.place - 3) : statement.place]
    return [each for each in near if each.sentence == statement.sentence]


def _symbols_of(statements: list[Statement]) -> set[str]:
    return set(names.mentioned(*(side for each in statements for side in each.chain.trees)))
