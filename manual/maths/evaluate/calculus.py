"""Derivatives, integrals, limits and series at one point, each with an estimate of its error in the ball."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

from flint import acb, arb, fmpq

from manual.maths import values
from manual.maths.values import Infinite, Undefined, Value, ball, magnitude
from manual.model.undecidable import Undecidable

Curve = Callable[[Value], Value]
_AGREEMENT = arb(10) ** -10
_EVEN_RULES = ((fmpq(1, 2), 24), (fmpq(5, 8), 19))  # the step, and the nodes on each side


def derivative(function: Curve, at: Value, nesting: int, scale: fmpq) -> Value:
    """A central difference. An inner step is far smaller, so that its error survives the outer division."""
    share = fmpq(1, 2 ** (32, 44, 64, 90)[min(nesting, 3)])
    step = share * scale
    rise = values.subtracted(function(at + step), function(at - step))
    slope = values.times(rise, 1 / (2 * step))
    return values.entrywise(lambda cell: values.widened(cell, (1 + magnitude(cell)) * share * share * 2**16), slope)


def coarse_derivative(function: Curve, at: Value, scale: fmpq) -> Value:
    """For a function whose own error, from a quadrature say, a tiny step would blow up."""
    step = scale / 512
    near, far = (values.subtracted(function(at + size), function(at - size)) for size in (step, 2 * step))
    slope = values.times(values.subtracted(values.times(near, fmpq(8)), far), 1 / (12 * step))
    return values.entrywise(lambda cell: values.widened(cell, (1 + magnitude(cell)) / 10**8), slope)


def step_scale(at: Value) -> fmpq:
    """Near zero, where logarithms and poles are, a step must be small beside the point."""
    size = magnitude(at)
    if not 0 < size < fmpq(1, 2) or ball(at).contains(0):
        return fmpq(1)
    mantissa, exponent = size.man_exp()
    return fmpq(2) ** max(int(exponent) + mantissa.bit_length(), -values.PRECISION)


def integral(function: Curve, lower: Value, upper: Value, *, cross_check: bool, smooth: bool = True) -> Value:
    """Two rules with different nodes must agree: Gauss's of two orders, or else two double-exponential ones."""
    if not isinstance(lower, Infinite) and not isinstance(upper, Infinite):
        if smooth:  # Gauss has no node near the ends, where a corner could hide.
            # The odd order has one in the middle, where the two sides of a pole would cancel unseen.
            first, second = (_gauss(function, ball(lower), ball(upper), order) for order in (20, 15))
            if _near(first, second):
                return _spanning(first, second)
        middle = ball(lower) + (ball(upper) - lower) * fmpq(3, 7)
    elif isinstance(lower, Infinite) and isinstance(upper, Infinite):
        middle = acb(fmpq(3, 7))
    else:
        middle = ball(lower) + upper.sign if isinstance(upper, Infinite) else ball(upper) + lower.sign
    first = _double_exponential(function, lower, upper)
    if not smooth and first.is_zero():  # The nodes may have missed the piece that counts.
        raise Undecidable("integral")
    if not cross_check:
        return first
    second = _double_exponential(function, lower, middle) + _double_exponential(function, middle, upper)
    if not _near(first, second):
        raise Undecidable("integral")
    return _spanning(first, second)


def from_unit_interval(function: Curve, lower: Value, upper: Value) -> tuple[Curve, str]:
    """The same integral over (0, 1), up to a weight that depends only on the name that comes with it."""
    if not isinstance(lower, Infinite) and not isinstance(upper, Infinite):
        width = values.subtracted(upper, lower)
        return lambda at: values.times(function(values.plus(lower, values.times(width, at))), width), "interval"
    name = " ".join(str(end.sign) if isinstance(end, Infinite) else "end" for end in (lower, upper))
    if isinstance(lower, Infinite) and isinstance(upper, Infinite):
        return lambda at: function(4 * at - 1), name
    end, infinite = (upper, lower) if isinstance(lower, Infinite) else (lower, upper)
    return lambda at: function(values.plus(end, 3 * infinite.sign * at)), name


def normal_mean(function: Curve, *, cross_check: bool) -> Value:
    """Under the standard normal density, where evenly spaced nodes converge fastest."""

    def weighted(at: Value) -> Value:
        return values.times(values.scalar(function(at)), (-at * at / 2).exp() / (2 * acb.pi()).sqrt())

    rules = [[weighted(acb(step * k + fmpq(1, 7))) * step for k in range(-count, count)] for step, count in _EVEN_RULES]
    first, second = map(sum, rules)
    if _near(first, second) and magnitude(rules[0][0]) + magnitude(rules[0][-1]) < magnitude(first) * _AGREEMENT:
        return _spanning(first, second)
    return integral(weighted, Infinite(-1), Infinite(1), cross_check=cross_check)


def _near(first: Value, second: Value) -> bool:
    return bool(magnitude(first - second) <= _AGREEMENT * magnitude(first) + 10 * first.rad())


def _spanning(first: Value, second: Value) -> Value:
    return values.widened(first, magnitude(first - second) + magnitude(first) * _AGREEMENT / 1000)


@cache
def _nodes(level: int, infinite_ends: int) -> tuple[tuple[Value, Value], ...]:
    """The places and weights that this level adds, on (0, 1), (0, ∞) or the whole line."""

    def node(t: Value) -> tuple[Value, Value]:
        u, weight = acb((arb.pi() / 2 * t.sinh()).exp().mid()), acb(arb.pi() / 2 * t.cosh())
        share = u * u / (1 + u * u)
        place, slope = ((share, 2 * share * (1 - share)), (u, u), ((u - 1 / u) / 2, (u + 1 / u) / 2))[infinite_ends]
        return place, slope * weight

    count = 4 * 2**level
    return tuple(node(arb(fmpq(k, 2**level))) for k in range(-count, count + 1) if k % 2 or level == 0)


def _weighted(function: Curve, lower: Value, upper: Value, level: int) -> list[Value]:
    if isinstance(lower, Infinite) and isinstance(upper, Infinite):
        start, stretch, scale = acb(0), acb(1), acb((upper.sign - lower.sign) // 2)
    elif isinstance(lower, Infinite):
        start, stretch, scale = ball(upper), acb(lower.sign), acb(-lower.sign)
    else:
        start = ball(lower)
        stretch = scale = acb(upper.sign) if isinstance(upper, Infinite) else ball(upper) - lower
    nodes = _nodes(level, isinstance(lower, Infinite) + isinstance(upper, Infinite))
    return [weight * values.scalar(function(start + stretch * place)) * scale for place, weight in nodes]


def _double_exponential(function: Curve, lower: Value, upper: Value) -> Value:
    running, mass, previous = acb(0), arb(0), acb(0)
    for level in range(8):
        terms = _weighted(function, lower, upper, level)
        running += sum(terms)
        mass += sum(map(magnitude, terms))
        estimate, size = running / 2**level, mass / 2**level
        change = magnitude(estimate - previous)
        ends = magnitude(terms[0]) + magnitude(terms[-1])
        if level >= 3 and change <= _AGREEMENT * size and ends <= _AGREEMENT * size:
            return values.widened(estimate, change + ends + size * _AGREEMENT / 1000)
        # Where the ends carry weight it diverges, and more nodes will not help.
        if level == 2 and ends > mass / 1000:
            break
        previous = estimate
    raise Undecidable("integral")


@cache
def _legendre(order: int) -> tuple[tuple[Value, Value], ...]:
    roots: list[Value] = [arb.legendre_p_root(order, k, weight=True) for k in range(order)]
    return tuple((acb(root.mid()), acb(weight)) for root, weight in roots)


def _gauss(function: Curve, lower: Value, upper: Value, order: int) -> Value:
    half = (upper - lower) / 2
    return sum(values.scalar(function(lower + half * (1 + root))) * weight for root, weight in _legendre(order)) * half


def _sizes() -> list[Value]:
    """Odd and even, so that a sign that alternates does not settle."""
    return [acb(3**40), acb(2 * 3**55), acb(5**50)]


def limit(function: Curve, target: Value, side: str) -> Value:
    """Values ever nearer must settle, or grow fast; the two sides must agree where both exist."""
    if isinstance(target, Infinite):
        return _approached(lambda size: function(size * target.sign))

    def from_side(direction: int) -> Value:
        return _approached(lambda size: function((direction / size).mid() + target))

    found = []
    for direction in {"+": (1,), "-": (-1,)}.get(side, (1, -1)):
        try:
            found.append(from_side(direction))
        except Undefined:
            continue
    if not found:
        raise Undefined
    if {type(each) for each in found} == {Infinite} and found[0] != found[-1]:
        return Infinite(0)
    if not values.agree(found[0], found[-1]):
        raise Undecidable("limit")
    return found[0]


def _approached(function: Curve) -> Value:
    """A power overtakes a logarithm only far out, so a value from there, if any, must bear the limit out."""
    samples = list(map(function, _sizes()))
    found = _settled(samples)
    try:
        far = ball(values.scalar(function(acb(2) ** 2**20)))
        if isinstance(found, Infinite):
            is_borne_out = (
                values.sign(values.subtracted(far, samples[-1])) in (found.sign, None) and not abs(far) < 1000
            )
        else:
            is_borne_out = values.agree(far, found) is not False
    except Undefined, Undecidable:
        return found
    if not is_borne_out:
        raise Undecidable("limit")
    return found


def _settled(samples: list[Value]) -> Value:
    first, second, last = (ball(values.scalar(sample)) for sample in samples)
    change = magnitude(second - last) + magnitude(first - last)
    if change <= _AGREEMENT * magnitude(last) or magnitude(last) <= magnitude(second) <= magnitude(first) < _AGREEMENT:
        return values.widened(last, 2 * change)
    signs = {values.sign(sample) for sample in (first, second, last)}
    grows = all(magnitude(b) > magnitude(a) * 10 for a, b in pairwise((first, second, last)))
    # A logarithm grows by the same amount for each digit of its argument; anything slower may yet turn.
    rates = [(b - a) / (y / x).log() for (a, x), (b, y) in pairwise(zip((first, second, last), _sizes(), strict=True))]
    is_logarithmic = magnitude(rates[0] - rates[1]) < magnitude(rates[1]) / 10**6 and magnitude(last) > magnitude(first)
    if (grows or is_logarithmic) and len(signs) == 1 and (sign := signs.pop()):
        return Infinite(sign)
    raise Undecidable("limit")


def series(term: Callable[[int], Value], start: int, *, may_grow: bool = False) -> Value:
    """Add up until the terms vanish; failing that, extrapolate the partial sums in 1/n.

    `may_grow`: a geometric series that grows is infinite. Otherwise it has no value, and its point is passed over.
    """
    running, recent = acb(0), arb(0)
    table: list[list[Value]] = []
    first: list[Value] = []
    for count in range(1, 257):
        value = ball(values.scalar(term(start + count - 1)))
        running += value
        first += [value] * (count <= 8)
        if count == 8 and (tail := _geometric_tail(first, may_grow=may_grow)) is not None:
            return tail if isinstance(tail, Infinite) else running + tail
        recent = max(recent, magnitude(value))
        if count % 8 == 0:
            if count > 16 and not running.is_zero() and recent <= magnitude(running) * _AGREEMENT / 10**4:
                return values.widened(running, 1000 * recent)
            if count >= 48 and recent > 1:
                raise Undefined
            last, recent = recent, arb(0)
        if count >= 2 and count & (count - 1) == 0:
            row = [running]
            for order, earlier in enumerate(table[-1] if table else [], 1):
                row.append(row[-1] + (row[-1] - earlier) / (2**order - 1))
            table.append(row)
    error = magnitude(table[-1][-1] - table[-2][-1])
    if error > 30 * _AGREEMENT * magnitude(running) or last > fmpq(1, 50) or running.is_zero():
        raise Undefined
    return values.widened(table[-1][-1], 3 * error)


def _geometric_tail(terms: list[Value], *, may_grow: bool) -> Value | None:
    """The sum of all later terms, if each of these is the same multiple of the one before."""
    if any(term.contains(0) for term in terms):
        return None
    ratio, *others = (after / before for before, after in pairwise(terms))
    if not all(other.overlaps(ratio) and other.rad() < _AGREEMENT**3 for other in others):
        return None
    if may_grow and ratio.imag.is_zero() and terms[0].imag.is_zero() and ratio.real > 1:
        return Infinite(1 if terms[0].real > 0 else -1)
    if not abs(ratio) < 1:
        raise Undefined
    return terms[-1] * ratio / (1 - ratio)
