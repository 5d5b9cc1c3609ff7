"""When two numbers that differ still agree, to the digits that the text shows."""

from typing import Literal

from flint import fmpq

from manual.maths import term as t
from manual.maths import values
from manual.maths.terms import integer, literal
from manual.maths.values import Value

Closeness = Literal["rounds", "near", "far"]


def printed_digits(term: t.Term) -> str | None:
    """The digits of a side that is one number, perhaps with a sign, a power of ten, a percent sign or a unit."""
    if isinstance(term, t.Negative | t.Percent):
        return printed_digits(term.operand)
    if isinstance(term, t.Product):
        return printed_digits(term.parts[0]) if all(_is_scale(part, term) for part in term.parts[1:]) else None
    return term.digits if isinstance(term, t.Number) else None


def _is_scale(factor: t.Term, product: t.Product) -> bool:
    if isinstance(factor, t.Product):
        return all(_is_scale(part, factor) for part in factor.parts)
    if isinstance(factor, t.Power):
        return integer(factor.base) == 10
    return product.kind == "plain" and isinstance(factor, t.Number | t.Quotient | t.Unit)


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
