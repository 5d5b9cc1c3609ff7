"""Relations that bound a symbol by a number."""

from typing import NamedTuple

from flint import fmpq

from manual.check.context.context import Context
from manual.check.context.links import Link
from manual.check.reading.meaning import term_of
from manual.maths.evaluate.evaluator import Budget, Evaluator
from manual.maths.evaluate.sampling import Point
from manual.maths.obligation import World
from manual.maths.relations import FLIPPED, ORDERS
from manual.maths.values import Undefined
from manual.model.undecidable import Undecidable
from manual.syntax import names
from manual.syntax.tree import Syntax

_PLAIN = {"\\le": "<=", "\\ge": ">="}


class Bound(NamedTuple):
    symbols: list[Syntax]
    sign: str
    limit: fmpq


def constant(context: Context, side: Syntax, *, upward: bool = False) -> fmpq | None:
    """The value of a side without symbols. If that is irrational, a rational just below it, or just above."""
    if not names.is_closed(side):
        return None
    try:
        value = Evaluator(Point(World(), 0, "unit"), Budget()).value(term_of(context, side))
    except Undecidable, Undefined:
        return None
    if hasattr(value, "imag") and value.imag.is_zero() and abs(value.real) < 2**64:
        scaled = (value.real * 2**64).mid()
        return fmpq((scaled.ceil() if upward else scaled.floor()).unique_fmpz(), 2**64)
    return value if type(value) is fmpq else None


def bound(context: Context, link: Link) -> Bound | None:
    """As in `x, y > 0`."""
    if link.relation not in ORDERS:
        return None
    for symbol, sign, limit in (
        (link.left, link.relation, link.right),
        (link.right, FLIPPED[link.relation], link.left),
    ):
        if not names.is_symbol(symbol) or names.is_closed(symbol):
            continue
        # Rounded inwards, since the bound itself may be tried as a value.
        if (value := constant(context, limit, upward=sign in (">", "\\ge"))) is not None:
            others = link.chain.subjects if symbol is link.left and link.is_first else []
            return Bound([symbol, *filter(names.is_symbol, others)], _PLAIN.get(sign, sign), value)
    return None
