"""When two numbers that differ still agree, to the digits that the text shows."""

from __future__ import annotations

from typing import Literal

from flint import fmpq

from manual.maths import values
from manual.maths.expr import Expr, integer, literal
from manual.maths.values import Value

APPROXIMATE = frozenset({"\\approx", "\\simeq"})
Closeness = Literal["rounds", "near", "far"]


def printed_digits(expr: Expr) -> str | None:
    """The digits of a side that is one number, perhaps with a sign, a power of ten, a percent sign or a unit."""
    if expr.op == "neg" or (expr.op == "div" and expr.name == "%"):
        return printed_digits(expr.args[0])
    if expr.op in ("mul", "times", "dot"):
        scales = (
            (part.op == "pow" and integer(part.args[0]) == 10) or (expr.op == "mul" and part.op in ("num", "div"))
            for part in expr.args[1:]
        )
        return printed_digits(expr.args[0]) if all(scales) else None
    return expr.name if expr.op == "num" else None


def significant(digits: str) -> int:
    return len(digits.rstrip("…").replace(".", "").lstrip("0"))


def closeness(exact: Value, shown: Value, digits: str, *, approximate: bool) -> Closeness:
    """How `shown`, printed with `digits`, stands to the value that it is given for."""
    if "." not in digits and not approximate:
        return "far"
    decimals = len(digits.rstrip("…").partition(".")[2])
    place = fmpq(1, 10**decimals) if decimals else fmpq(10 ** (len(digits) - len(digits.rstrip("0") or "0")))
    size = values.magnitude(shown)
    unit = size / literal(digits) * place if literal(digits) else place
    error = values.magnitude(values.subtracted(exact, shown))
    if error <= unit * (1 if digits.endswith("…") else fmpq(500_001, 1_000_000)):
        # With a plain `=`, nobody rounds 0.11 to 0.1: a short exact value is simply written out.
        is_short = (
            type(exact) is fmpq and (exact / shown * literal(digits) * 10**decimals * 10).q == 1
            if literal(digits) and type(shown) is fmpq
            else False
        )
        return (
            "rounds"
            if approximate or not (significant(digits) < 2 or (is_short and significant(digits) < 3))
            else "near"
        )
    if approximate:
        return "near" if error < 2 * unit or error < size / (200 if type(exact) is fmpq else 100) else "far"
    return "near" if error < unit * fmpq(999_999, 1_000_000) else "far"
