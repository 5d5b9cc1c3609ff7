"""A relation that neither holds nor is refuted is a given only if the text does not put it forward as a result."""

from manual.check.context.links import Link
from manual.check.context.outlook import Outlook
from manual.discourse.hints import Hint
from manual.discourse.statements import Statement
from manual.maths.relations import ORDERS
from manual.syntax import names
from manual.syntax.tree import Syntax, free_symbols, unwrapped, walk

MAX_SYSTEM = 6  # equations that are listed together


def is_given(link: Link, outlook: Outlook) -> bool:
    statement = link.statement
    if statement.in_question:
        return True
    if outlook.is_answer(link):
        return False
    is_laid_down = statement.is_laid_down or statement.restates
    if link.relation in ORDERS or link.relation == "\\ne":
        return (is_laid_down and link.is_first) or (_is_bound(link) and not statement.is_concluded)
    if not link.is_first:
        return is_laid_down and any(map(names.is_name, (link.left, link.right)))  # as in a = b = 0
    if is_laid_down:
        return bool(link.assignment) or statement.is_goal or not statement.says(Hint.REWRITES)
    if link.relation != "=" and not names.is_closed(link.right):
        return False
    if link.assignment:
        return _introduces(link.assignment[0], statement, outlook, is_worked_on=not link.is_last)
    return link.is_last and _is_premise(link, outlook)


def is_given_unread(statement: Statement, index: int, outlook: Outlook) -> bool:
    """Of a relation with a side that cannot be parsed."""
    chain, subject = statement.chain, statement.chain.sides[0].tree
    if statement.in_question or (index == 0 and statement.is_laid_down and not chain.boxed):
        return True
    is_named = index == 0 and chain.signs[0].text == "=" and chain.sides[1].tokens and not chain.continues
    if not (is_named and subject and names.is_name(subject)) or statement.is_answer:
        return False
    return _introduces(subject, statement, outlook, is_worked_on=len(chain.signs) > 1)


def _is_bound(link: Link) -> bool:
    """As `x > 0`, or one half of `0 < x < 1`."""
    chain = link.chain
    is_range = len(chain.signs) <= 2 and all(sign.text in ORDERS | {"\\ne"} for sign in chain.signs)
    is_simple = any(names.is_symbol(side) or names.is_closed(side) for side in (link.left, link.right))
    return is_range and is_simple and bool(link.symbols) and not chain.continues


def _introduces(subject: Syntax, statement: Statement, outlook: Outlook, *, is_worked_on: bool) -> bool:
    """Does it give a name a meaning, rather than find the value of something that has one?"""
    context = outlook.context
    subject = unwrapped(subject)
    is_pattern = subject.op == "apply" and all(map(names.is_symbol, names.arguments(subject)))
    if not names.is_symbol(subject) and not (is_pattern and not context.usage.is_probability(subject)):
        # A probability, a mean or a function's value is data only as a bare number, with no word of conclusion.
        value = statement.chain.sides[-1].tree
        is_datum = len(statement.chain.signs) == 1 and value is not None and names.is_closed(value)
        return is_datum and subject.op != "deriv" and not statement.is_concluded and not outlook.is_known(subject)
    if statement.chain.is_range:
        return True
    is_new = not outlook.is_known(subject) and not names.label(subject.args[0] if is_pattern else subject).endswith("'")
    if statement.is_concluded:
        return is_new and is_worked_on
    return is_new or not (is_pattern or outlook.is_unknown(subject))


def _is_premise(link: Link, outlook: Outlook) -> bool:
    """An equation that the text goes on to solve, or to draw something from."""
    statement, statements = link.statement, outlook.context.discourse.statements
    is_worked_out = any(part.op in ("int", "antiderivative", "lim") for part in walk(link.left))
    if statement.is_concluded or is_worked_out or not free_symbols(link.left) | free_symbols(link.right):
        return False
    later = statements[statement.place + 1 : statement.place + MAX_SYSTEM]
    following = next((each for each in later if each.is_concluded or each.is_next_row or not each.is_listed), None)
    is_drawn_on = following is not None and (following.is_concluded or following.is_next_row)
    return (is_drawn_on and outlook.is_used_later(link)) or outlook.is_solved_later(link, link.symbols)
