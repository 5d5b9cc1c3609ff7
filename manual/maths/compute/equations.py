"""The solutions of equations: all the roots of a ratio of polynomials, and otherwise those that a search finds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from flint import acb, arb, arb_mat, fmpq

from manual.maths import term as t
from manual.maths import values
from manual.maths.compute.calculator import Calculator, is_zero, midpoint, simplest
from manual.maths.derivatives import derivative
from manual.maths.evaluate.draws import drawn
from manual.maths.prove.algebra import Algebra
from manual.maths.prove.ratios import NoForm, univariate
from manual.maths.term import Term
from manual.maths.terms import minus, walk
from manual.maths.values import Undefined, Value
from manual.model.undecidable import Undecidable

MAX_DEGREE = 24
MAX_UNKNOWNS = 16
STEPS = 240  # of a scan
STARTS = 14
_SOLVED = arb(10) ** -50  # of the sum of squares
_ERROR = fmpq(1, 10**11)  # of a solution that is searched for, even a double one
Interval = tuple[Value, Value]
Residual = Callable[[Sequence[Value]], list[Value]]


class Roots(NamedTuple):
    found: list[Value]
    is_exact: bool  # there are no others


def polynomial_parts(term: Term, variable: str) -> tuple[Value, Value] | None:
    """The numerator and the denominator in lowest terms, if the term is a ratio of polynomials in the variable."""
    algebra = Algebra()
    try:
        ratio = algebra.ratio(term)
    except NoForm, Undecidable:
        return None
    if any(algebra.atoms[place].key != ("sym", variable) for place in ratio.atoms):
        return None
    return (univariate(ratio.top), univariate(ratio.bottom)) if ratio.top.total_degree() <= MAX_DEGREE else None


def constant_term(term: Term) -> fmpq | None:
    """Of a polynomial in some symbols and their reciprocals."""
    algebra = Algebra()
    try:
        ratio = algebra.ratio(term)
    except NoForm, Undecidable:
        return None
    if len(ratio.bottom) != 1 or any(algebra.atoms[place].key[0] != "sym" for place in ratio.atoms):
        return None
    ((powers, scale),) = ratio.bottom.terms()
    return fmpq(dict(ratio.top.terms()).get(powers, 0), scale)


def polynomial_roots(polynomial: Value) -> list[Value]:
    found: list[Value] = []
    for factor, _ in polynomial.factor()[1]:
        found += [fmpq(-factor[0], factor[1])] if factor.degree() == 1 else [root for root, _ in factor.complex_roots()]
    return found


def is_real(value: Value) -> bool:
    return type(value) is fmpq or bool(value.imag.contains(0))


def roots(calculator: Calculator, term: Term, variable: str, within: Interval | None = None) -> Roots:
    """The real ones in order, or all of them in a complex world."""
    if parts := polynomial_parts(term, variable):
        if not parts[0]:
            raise Undecidable("no-point")
        candidates = [root for root in polynomial_roots(parts[0]) if is_real(root) or calculator.world.imaginary]
    else:
        candidates = list(_scanned(calculator, term, variable, within))
    found = distinct(
        [root for root in candidates if _is_root(calculator, term, variable, root) and _is_in(root, within)]
    )
    return Roots(sorted(found, key=midpoint) if all(map(is_real, found)) else found, parts is not None)


def _is_root(calculator: Calculator, term: Term, variable: str, at: Value) -> bool:
    try:
        height = calculator.value(term, {variable: at})
        return bool(values.magnitude(height) < _ERROR)
    except Undefined:
        return False


def _is_in(value: Value, within: Interval | None) -> bool:
    if within is None:
        return True
    low, high = within
    return all(
        isinstance(end, values.Infinite) or values.sign(values.subtracted(value, end)) != outside
        for end, outside in ((low, -1), (high, 1))
    )


def distinct(found: Sequence[Value]) -> list[Value]:
    kept: list[Value] = []
    for value in found:
        if not any(values.agree(value, other) is not False for other in kept):
            kept.append(value)
    return kept


def _grid(within: Interval | None) -> list[fmpq]:
    """Evenly spaced between two ends, and otherwise denser near zero."""
    if within and not any(isinstance(end, values.Infinite) for end in within):
        low, high = map(midpoint, within)
        return [low + (high - low) * fmpq(step, STEPS) for step in range(-1, STEPS + 2)]
    far = [fmpq(36) * fmpq(3, 2) ** step for step in range(1, 30)]
    side = [*(fmpq(step * step, 400) for step in range(1, STEPS // 2 + 1)), *far]
    return [*(-at for at in reversed(side)), fmpq(0), *side]


def _scanned(calculator: Calculator, term: Term, variable: str, within: Interval | None) -> Iterator[Value]:
    """Where the sign changes, and where the slope's does, since a double root only touches the axis."""
    for each in (term, derivative(term, variable)):
        curve = calculator.curve(each, variable)

        def height(at: fmpq, curve: Callable[[Value], Value] = curve) -> Value:
            try:
                return values.real(values.ball(curve(acb(at)))).mid()
            except Undefined:
                return None
            except Undecidable as error:
                if error.reason != "too-large":
                    raise
                return None

        heights = [(at, height(at)) for at in _grid(within)]
        yield from (at for at, level in heights if level is not None and level == 0)
        crossings = [(a, b) for (a, y), (b, z) in pairwise(heights) if y is not None and z is not None and y * z < 0]
        if len(crossings) > MAX_DEGREE:
            raise Undecidable("too-large")
        for low, high in crossings:
            root = _bisected(height, low, high)
            if (
                each is term
                or (level := height(midpoint(root), calculator.curve(term, variable))) is None
                or abs(level) < _ERROR**2
            ):
                yield root


def _bisected(height: Callable[[fmpq], Value], low: fmpq, high: fmpq) -> Value:
    rises = height(low) < 0
    for _ in range(64):
        middle = (low + high) / 2
        level = height(middle)
        if level is None:
            break
        low, high = (middle, high) if (level < 0) == rises else (low, middle)
    return simplest(values.widened(low, 2 * (high - low)))


def corners(calculator: Calculator, term: Term, variable: str, within: Interval | None = None) -> list[Value]:
    """Where an absolute value turns, a case changes or a denominator vanishes."""
    edges: list[Term] = []
    for part in walk(term):
        if isinstance(part, t.Norm) and part.kind == "bars":
            edges.append(part.operand)
        elif isinstance(part, t.Cases):
            edges += [minus(*condition.parts) for _, conditions in part.branches for condition in conditions]
        elif isinstance(part, t.Apply) and part.function in ("max", "min") and len(part.parts) == 2:
            edges.append(minus(*part.parts))
        elif isinstance(part, t.Quotient):
            edges.append(part.bottom)
        elif isinstance(part, t.Power) and not isinstance(part.exponent, t.Number):
            edges.append(part.base)
    moving = [edge for edge in dict.fromkeys(edges) if t.Symbol(variable) in walk(edge)]
    found = [root for edge in moving for root in roots(calculator, edge, variable, within).found if is_real(root)]
    return sorted(distinct(found), key=midpoint)


def rank(rows: Sequence[Sequence[Value]]) -> int:
    remaining, found = [list(row) for row in rows], 0
    while remaining:
        row = remaining.pop()
        column = next((at for at, cell in enumerate(row) if not is_zero(cell)), None)
        if column is not None:
            found += 1
            scaled = [values.times(cell, values.inverse(row[column])) for cell in row]
            remaining = [
                [values.subtracted(a, values.times(other[column], b)) for a, b in zip(other, scaled, strict=True)]
                for other in remaining
            ]
    return found


def jacobian_rank(calculator: Calculator, terms: Sequence[Term], names: Sequence[str]) -> int:
    """How many independent ways the terms can move in, as the named symbols do."""
    if not names:
        return 0
    for seed in range(12):
        with suppress(Undefined):
            shapes = [calculator.value(term, seed=seed) for term in terms]
            slopes = ([calculator.value(derivative(term, name), seed=seed) for term in terms] for name in names)
            rows = (zip(row, shapes, strict=True) for row in slopes)
            return rank([[cell for pair in row for cell in values.entries(values.fitted(*pair))] for row in rows])
    raise Undecidable("no-point")


def solutions(
    calculator: Calculator, gaps: Sequence[Term], names: Sequence[str], conditions: Sequence[t.Relation]
) -> Iterator[dict[str, Value]]:
    """Real points at which all the gaps vanish, each reached from a start that meets the conditions."""
    if len(names) > MAX_UNKNOWNS:
        raise Undecidable("too-large")

    def residual(at: Sequence[Value]) -> list[Value]:
        place = {name: acb(value) for name, value in zip(names, at, strict=True)}
        cells = [values.ball(cell) for gap in gaps for cell in values.entries(calculator.value(gap, place))]
        return [
            part.mid()
            for cell in cells
            for part in ((cell.real, cell.imag) if calculator.world.imaginary else (cell.real,))
        ]

    def start_at(seed: int) -> dict[str, Value]:
        lowest, size = 0 if seed < 4 else -1000, (1, 3, 8)[seed % 3]
        return {name: fmpq(lowest + drawn(seed, (name,)) % 2001, 1013) * size for name in names}

    starts = (place for place in map(start_at, range(20 * STARTS)) if calculator.meets(conditions, place))
    for place in islice(starts, STARTS):
        start = list(map(arb, place.values()))
        with suppress(Undefined, ZeroDivisionError):
            if found := _descended(residual, start):
                yield {name: values.widened(acb(value), _ERROR) for name, value in zip(names, found, strict=True)}


def _descended(residual: Residual, at: list[Value]) -> list[Value] | None:
    """By Levenberg and Marquardt's method, which also copes with too few equations or too many."""
    step, damping, level = arb(2) ** -120, arb(1) / 100, residual(at)
    for turn in range(70):
        size = sum(cell * cell for cell in level)
        if size < _SOLVED:
            return at
        if (turn > 24 and size > 1e-6) or any(abs(value) > 10**6 for value in at):
            return None
        moved = (residual([value + step * (i == j) for j, value in enumerate(at)]) for i in range(len(at)))
        slopes: Value = arb_mat([[((a - b) / step).mid() for a, b in zip(row, level, strict=True)] for row in moved])
        normal, pull = slopes * slopes.transpose(), slopes * arb_mat([[cell] for cell in level])
        for _ in range(12):
            ridge = arb_mat([[damping * (i == j) for j in range(len(at))] for i in range(len(at))])
            trial = [(a - b).mid() for a, b in zip(at, (normal + ridge).solve(pull).entries(), strict=True)]
            with suppress(Undefined):
                lower = residual(trial)
                if sum(cell * cell for cell in lower) < size:
                    at, level, damping = trial, lower, damping / 20
                    break
            damping *= 10
        else:
            return None
    return None
