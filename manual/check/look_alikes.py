"""Notation that reads as arithmetic, but may be a programmer's operator, a label or a shop's percentage."""

from __future__ import annotations

import re
from itertools import pairwise

from flint import fmpq

from manual.check.links import Link
from manual.maths.expr import Expr, integer, literal, walk
from manual.maths.values import Value

_NUMBERED = re.compile(r"(?:\b(?:step|problem|exercise|question|part|case|example|day|line)|步骤|例)\s*$")
_AFTER_A_POINT = re.compile(r"⟦\d+(?:\.\d+)?⟧; $")


def may_be_other_notation(link: Link, left: Value, right: Value) -> bool:
    """Of a link between numbers, whose sides came to the unequal `left` and `right`."""
    chain = link.chain
    tokens = chain.sides[link.index].tokens
    texts = [token.text for token in tokens]
    is_remainder = any(
        first.text == "\\%" and (second.text[0].isdecimal() or second.text == "(")
        for side in chain.sides[link.index : link.index + 2]
        for first, second in pairwise(side.tokens)
    )
    is_unequal = (
        len(tokens) > 1 and texts[-1] == "!" and tokens[-2].end < tokens[-1].start == chain.signs[link.index].start - 1
    )
    starts_with_a_label = chain.is_plain and texts[1:2] == ["-"] and _NUMBERED.search(chain.before)  # Step 1 - 5 + 3
    is_recurring = texts[0] == "(" and _AFTER_A_POINT.search(chain.before)  # 0.(3)
    if is_remainder or is_unequal:
        return True
    if link.is_first and (starts_with_a_label or is_recurring or _combines_equations(link.left)):
        return True
    if type(left) is not fmpq or type(right) is not fmpq:
        return False
    return (chain.is_plain and _exclusive_or(link.left) == right) or _with_share(link.left, left) == right


def _combines_equations(side: Expr) -> bool:
    """As in `(3) - 2(1)`: each term has one small whole number in brackets that it does not need."""

    def labels(term: Expr) -> list[int | None]:
        return [integer(part.args[0]) for part in walk(term) if part.op == "paren"]

    terms = [labels(term) for term in side.args] if side.op == "add" else []
    is_bare = any((term.args[0] if term.op == "neg" else term).op == "paren" for term in side.args)
    return is_bare and 0 < len(terms) <= 3 and all(len(each) == 1 and 0 < (each[0] or 0) < 30 for each in terms)


def _exclusive_or(side: Expr) -> int | None:
    numbers = [integer(part) for part in side.args] if side.op == "pow" else [None]
    return None if numbers[0] is None or numbers[1] is None else numbers[0] ^ numbers[1]


def _with_share(side: Expr, value: fmpq) -> fmpq | None:
    """`80 - 25%` as a quarter off 80."""
    if side.op != "add" or side.args[0].op != "num" or not any(part.op == "percent" for part in walk(side)):
        return None
    whole = literal(side.args[0].name)
    return whole * (1 + value - whole)
