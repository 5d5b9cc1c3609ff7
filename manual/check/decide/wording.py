"""Doubts that need no mathematics: the relation may be only quoted, or be a piece of something longer."""

from manual.check.context.links import Link
from manual.check.context.outlook import Outlook
from manual.discourse.hints import Hint


def doubt_in_wording(link: Link, outlook: Outlook) -> str | None:
    if link.statement.role == "quote":
        return "rejected"
    if link.statement.says(Hint.OTHER_ALGEBRA) or outlook.redefines_star:
        return "other-algebra"
    return "fragment" if _is_cut_short_before(link) or _is_cut_short_after(link) else None


def _is_cut_short_before(link: Link) -> bool:
    says = link.statement.says
    return link.is_first and not link.chain.display and (says(Hint.PHRASE_BEFORE) or _starts_within_a_number(link))


def _starts_within_a_number(link: Link) -> bool:
    first = link.chain.sides[0].tokens[0].text
    return (first[0].isdecimal() or first == "(") and link.statement.says(Hint.DIGITS_BEFORE)


def _is_cut_short_after(link: Link) -> bool:
    statement = link.statement
    if not link.is_last:
        return False
    if _ends_in_a_label(link) or (not link.assignment and statement.says(Hint.DIGITS_AFTER)):
        return True
    is_complete = statement.remainder is not None and link.right.op != "num"
    return not link.chain.display and not is_complete and statement.says(Hint.PHRASE_AFTER)


def _ends_in_a_label(link: Link) -> bool:
    """`12 (3)` may be a product, or a value and the equation's number."""
    tokens = link.chain.sides[-1].tokens
    if len(tokens) < 4 or (tokens[-3].text, tokens[-1].text) != ("(", ")") or not tokens[-2].text[0].isdecimal():
        return False
    return tokens[-4].end < tokens[-3].start and (tokens[-4].text.isalnum() or tokens[-4].text == "}")
