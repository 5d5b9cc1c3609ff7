"""Taylor coefficients, convergence, and the limits and integrals that need more than the evaluator's first try."""

from contextlib import suppress
from itertools import pairwise
from math import factorial

from flint import acb, arb, ctx, fmpq, fmpq_poly

from manual.maths import term as t
from manual.maths import values
from manual.maths.compute.calculator import Calculator, midpoint, simplest
from manual.maths.compute.equations import corners, distinct
from manual.maths.evaluate import calculus
from manual.maths.evaluate.calculus import Curve
from manual.maths.term import Term
from manual.maths.terms import ONE, add, forms, mul, number, substitute
from manual.maths.values import Infinite, Undefined, Value
from manual.model.undecidable import Undecidable

MAX_COEFFICIENTS = 16
_FAR = (2**40, 2**60)  # indices at which the terms of a series show how they decay


def taylor_coefficients(calculator: Calculator, term: Term, variable: str, centre: Term, count: int) -> list[Value]:
    """From the polynomial through points very near the centre. Those on its two sides must agree."""
    if count > MAX_COEFFICIENTS:
        raise Undecidable("too-large")
    with ctx.workprec(128 * (count + 3)):
        middle, curve = values.ball(calculator.value(centre)), calculator.curve(term, variable)
        right, left = (_interpolated(curve, middle, fmpq(sign, 2**100), count) for sign in (1, -1))
    if any(values.magnitude(a - b) > 1e-20 for a, b in zip(right, left, strict=True)):
        raise Undecidable("undefined")
    return [simplest(values.widened(a, (1 + values.magnitude(a)) / 10**24)) for a in right]


def _interpolated(curve: Curve, centre: Value, step: fmpq, count: int) -> list[Value]:
    differences = [values.ball(values.scalar(curve(centre + step * (at + 1)))) for at in range(count + 1)]
    found, basis = [acb(0)] * (count + 1), fmpq_poly([1])
    for order in range(count + 1):
        for power in range(order + 1):
            found[power] += differences[0] * (basis[power] / factorial(order))
        differences, basis = [b - a for a, b in pairwise(differences)], basis * fmpq_poly([-order - 1, 1])
    return [found[power] / step**power for power in range(count)]


def converges(term: Curve) -> bool:
    """Of a series whose terms, far out, are of one sign or alternate, and whose size changes smoothly."""
    run = [values.real(values.ball(term(acb(_FAR[0] + at)))) for at in range(6)]
    if all(each.is_zero() for each in run):
        return True
    ratios = [b / a for a, b in pairwise(run)]
    if not all(abs(ratio / ratios[0] - 1) < 1e-6 for ratio in ratios):
        raise Undecidable("limit")
    if abs(abs(ratios[0]) - 1) > 1e-9:
        return bool(abs(ratios[0]) < 1)
    return _decays(term, 0 if ratios[0] < 0 else 1)


def _decays(size: Curve, edge: int) -> bool:
    """Faster than the power `edge`, by enough to converge? On the edge, a power of the logarithm decides."""
    powers = [
        -(abs(values.ball(size(acb(2 * at)))) / abs(values.ball(size(acb(at))))).log() / arb(2).log() for at in _FAR
    ]
    near, far = (power - edge for power in powers)
    if abs(far) < 1e-7:
        return False
    if abs(near - far) < abs(far) / 100:
        return bool(far > 0)
    logarithms = far * arb(_FAR[1]).log()
    if abs(near * arb(_FAR[0]).log() - logarithms) < 0.05 and not edge < logarithms < edge * 1.1:
        return bool(logarithms > edge)
    if abs(far) > 0.2 and near * far > 0:
        return bool(far > 0)
    raise Undecidable("limit")


def limit(calculator: Calculator, term: t.Limit) -> Value | None:
    """None where the two sides have different limits."""
    target = calculator.value(term.target)
    if isinstance(target, Infinite):
        return _one_sided(calculator, term, target.sign)
    found = []
    for direction in {"+": (1,), "-": (-1,)}.get(term.side, (1, -1)):
        with suppress(Undefined):
            found.append(_one_sided(calculator, term, direction))
    if not found or (agree := values.agree(found[0], found[-1])) is None:
        raise Undecidable("limit")
    return found[0] if agree else None


def _one_sided(calculator: Calculator, term: t.Limit, direction: int) -> Value:
    """A power of the variable speeds a slow approach up, or slows one down whose numbers grow too large."""
    is_far = isinstance(calculator.value(term.target), Infinite)
    if is_far and t.Series in forms(term.body):
        return _extrapolated(calculator.curve(term.body, term.variable))
    for power in (fmpq(1), fmpq(4), fmpq(1, 2)):
        size = t.Power(t.Symbol(term.variable), number(power))
        moved = mul(number(direction), size if is_far else t.Quotient(ONE, size))
        body = substitute(term.body, {term.variable: moved if is_far else add(term.target, moved)})
        try:
            with ctx.workprec(values.PRECISION * 2 * int(power.ceil())):
                return calculus.limit(calculator.curve(body, term.variable), Infinite(1), "")
        except Undecidable as error:
            if error.reason not in ("limit", "too-large"):
                raise
    raise Undecidable("limit")


def _extrapolated(sequence: Curve) -> Value:
    """By Richardson's method in 1/n, for a sequence such as a Riemann sum that cannot be evaluated far out."""
    table: list[list[Value]] = []
    for power in range(1, 10):
        row = [values.ball(values.scalar(sequence(fmpq(2**power))))]
        for order, earlier in enumerate(table[-1] if table else [], 1):
            row.append(row[-1] + (row[-1] - earlier) / (2**order - 1))
        table.append(row)
    error = values.magnitude(table[-1][-1] - table[-2][-1])
    if error > 1e-9:
        raise Undecidable("limit")
    return values.widened(table[-1][-1], 3 * error)


def integral(
    calculator: Calculator, body: Term, variable: str, ends: tuple[Value, Value], seed: int = 0
) -> Value | None:
    """Piece by piece between its corners and poles. None where it diverges."""
    low, high = ends
    if _is_reversed(low, high):
        found = integral(calculator, body, variable, (high, low), seed)
        return None if found is None else values.negated(found)
    curve = calculator.curve(body, variable, seed)
    inner = corners(calculator, body, variable, ends)
    cuts = [low, *(at for at in inner if all(values.agree(at, end) is False for end in ends)), high]
    parts = []
    for start, end in pairwise(distinct(cuts)):
        try:
            parts.append(calculus.integral(curve, _exact(start), _exact(end), cross_check=True))
        except Undecidable, Undefined:
            if _diverges_at(curve, start, 1) or _diverges_at(curve, end, -1):
                return None
            raise
    return values.widened(values.total(parts), sum(map(values.magnitude, parts)) / 10**14)


def _exact(end: Value) -> Value:
    return end if isinstance(end, Infinite) or values.ball(end).rad() < 1e-60 else midpoint(end)


def _is_reversed(low: Value, high: Value) -> bool:
    if isinstance(low, Infinite) or isinstance(high, Infinite):
        return bool(low == Infinite(1) or high == Infinite(-1))
    return bool(midpoint(low) > midpoint(high))


def _diverges_at(curve: Curve, end: Value, inwards: int) -> bool:
    def stretched(size: Value) -> Value:
        return curve(size * end.sign) if isinstance(end, Infinite) else curve(inwards / size + end) / size**2

    try:
        signs = {values.sign(stretched(acb(_FAR[0] + at))) for at in range(8)}
        return signs in ({1}, {-1}) and not _decays(stretched, 1)
    except Undecidable, Undefined:
        return False
