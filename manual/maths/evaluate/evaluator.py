"""The value of a term at a point, within a budget of operations."""

from collections.abc import Callable
from functools import reduce
from typing import assert_never

from flint import acb, arb, fmpq, fmpq_mat

from manual.maths import term as t
from manual.maths import values
from manual.maths.evaluate import calculus, steady
from manual.maths.evaluate.draws import Key
from manual.maths.evaluate.sampling import Point
from manual.maths.relations import SIGNS
from manual.maths.shapes import SCALAR
from manual.maths.term import Term
from manual.maths.terms import EULER, INFINITY, TWO, forms, integer, literal, spelt_out, unknowns, walk
from manual.maths.topics import functions, linear_algebra, units
from manual.maths.values import Infinite, Undefined, Value
from manual.model.undecidable import Undecidable, unsupported

OPERATIONS = 250_000  # for one step, over all its readings and points
_PRODUCTS: dict[str, Callable[[Value, Value], Value]] = {
    "plain": values.times,
    "dot": linear_algebra.dotted,
    "cross": linear_algebra.crossed,
    "entrywise": lambda left, right: values.entrywise(values.times, left, right),
}


def cost(term: Term) -> int:
    """About how many operations one evaluation takes, so that a hopeless one is never begun."""
    if not (parts := term.parts):
        return 1
    repeats = 1
    if isinstance(term, t.Integral | t.NormalMean):
        repeats = 40 if isinstance(term, t.Integral) and INFINITY not in walk(term.lower, term.upper) else 120
    elif isinstance(term, t.Series):
        lower, upper = (
            integer(term.lower),
            integer(term.upper.parts[0] if isinstance(term.upper, t.Add) else term.upper),
        )
        repeats = 48 if term.upper == INFINITY else 1 if lower is None or upper is None else max(1, upper - lower)
    return repeats * cost(parts[0]) + sum(map(cost, parts[1:])) + (8 if isinstance(term, t.Call) else 1)


def is_estimated(*terms: Term) -> bool:
    """Does the value come from a quadrature, a limit or an infinite series?"""
    found = forms(*terms)
    if t.Series in found and any(isinstance(part, t.Series) and part.upper == INFINITY for part in walk(*terms)):
        return True
    return not found.isdisjoint({t.Integral, t.NormalMean, t.Limit})


class Budget:
    def __init__(self, operations: int = OPERATIONS) -> None:
        self.left = operations

    def spend(self, operations: int) -> None:
        self.left -= operations
        if self.left < 0:
            raise Undecidable("budget")


def satisfied(relation: str, left: Value, right: Value) -> bool | None:
    """None when the error bounds allow no answer. Vectors are compared entry by entry."""
    if relation not in SIGNS:
        raise unsupported(relation)
    if relation in ("=", "\\ne"):
        equal = values.agree(left, right)
        return equal if equal is None else equal == (relation == "=")
    if values.shape(left)[1] > 1 or values.shape(right)[1] > 1:
        raise unsupported("an order between matrices")
    signs = [values.sign(cell) for cell in values.entries(values.subtracted(left, right))]
    if None in signs and values.agree(left, right):
        signs = [0]
    return None if None in signs else all(sign in SIGNS[relation] for sign in signs)


class Evaluator:
    """`blur` takes each decimal for a rounded one, good to half of its last digit.

    `shrink` divides the steps that derivatives are taken with.
    """

    def __init__(
        self, point: Point, budget: Budget, *, blur: Callable[[str], bool] | None = None, shrink: int = 1
    ) -> None:
        self.shrink = shrink
        self.point = point
        self.budget = budget
        self.blur = blur
        self.bound: dict[Key, Value] = {}
        self.read: dict[Key | str, Value] = {}  # the values and the sizes that the point was asked for, in order
        self.outcomes: dict[str, int] = {}
        self.scales: dict[tuple[Term, int], fmpq] = {}
        self.derivatives = 0
        self.integrals = 0

    def value(self, term: Term) -> Value:
        """The commonest kinds come first, and are told by their type alone: this is the checker's inner loop."""
        budget = self.budget
        budget.left -= 1
        if budget.left < 0:
            raise Undecidable("budget")
        if type(term) is t.Symbol:
            return self._unknown(self.key(term.name) if self.outcomes else (term.name, ()))
        if type(term) is t.Number:
            return self._number(term.digits) if self.blur else literal(term.digits)
        if type(term) is t.Product:
            result = reduce(_PRODUCTS[term.kind], map(self.value, term.parts))
        elif type(term) is t.Add:
            result = reduce(values.plus, map(self.value, term.parts))
        elif type(term) is t.Negative:
            return values.negated(self.value(term.operand))
        elif type(term) is t.Power:
            result = self._power(term)
        elif type(term) is t.Quotient:
            result = values.times(self.value(term.top), values.inverse(values.scalar(self.value(term.bottom))))
        else:
            result = self._rarer(term)
        if type(result) is fmpq and (bits := result.height_bits()) > 2000:
            budget.left -= bits // 100
        elif type(result) is fmpq_mat:
            budget.left -= result.nrows() * result.ncols() * result[0, 0].height_bits() // 100
        return result

    def _rarer(self, term: Term) -> Value:
        match term:
            case t.Apply():
                return functions.apply(term.function, list(map(self.value, term.parts)))
            case t.Member():
                return self._unknown(self._member(term))
            case t.Constant():
                return _constant(term.name)
            case t.Call():
                return self._call(term)
            case t.Transpose():
                return values.transposed(self.value(term.operand))
            case t.Chance():
                return self.point.table(term.table).chance(term.event, term.given, self.outcomes)
            case t.Norm():
                return linear_algebra.norm(self.value(term.operand), term.kind)
            case t.Matrix():
                return linear_algebra.from_blocks([self.value(cell) for cell in term.parts], term.columns)
            case t.Entry():
                indices = [None if index is None else values.whole(self.value(index)) for index in term.indices]
                return linear_algebra.entry(self.value(term.base), indices)
            case t.Series():
                return self._series(term)
            case t.SumOver():
                return self._over(term)
            case t.Derivative():
                return self._derivative(term)
            case t.Integral() | t.NormalMean():
                return self._integral(term)
            case t.Limit():
                return self._limit(self.curve(term), self.value(term.target), term.side)
            case t.At():
                value = self.value(term.value)
                return (
                    self._limit(self.curve(term), value, "") if isinstance(value, Infinite) else self.curve(term)(value)
                )
            case t.Eye():
                return self._identity(term.size)
            case t.Density():
                return self.value(spelt_out(term))
            case t.Cases():
                return self._cases(term)
            case t.Percent():
                return values.times(self.value(term.operand), fmpq(1, 100))
            case t.Unit():
                return measure.size if (measure := units.measure(term.name)) else fmpq(1)
            case t.Antiderivative():
                if not self.point.world.is_termwise:
                    raise unsupported("an indefinite integral")
                return self._weighed(self._curve(term.operand, (term.variable, ())), "")
            case t.Symbol() | t.Number() | t.Product() | t.Add() | t.Negative() | t.Power() | t.Quotient():
                return self.value(term)
            case _:
                assert_never(term)

    def truth(self, condition: t.Relation) -> bool:
        answer = satisfied(condition.sign, self.value(condition.left), self.value(condition.right))
        if answer is None:
            raise Undefined
        return answer

    def key(self, name: str) -> Key:
        outcome = self.outcomes.get(name)
        return name, (("outcome", outcome),) if outcome else ()

    def _member(self, term: t.Member) -> Key:
        return term.family, tuple(map(values.whole, map(self.value, term.parts)))

    def curve(self, binder: t.Binder) -> calculus.Curve:
        return self._curve(binder.body, self.key(binder.variable))

    def _curve(self, body: Term, key: Key) -> calculus.Curve:
        """What does not vary is evaluated once, but paid for each time, so that budgets do not depend on it."""
        varying, parts = steady.apart(body, key[0])
        kept: dict[Key, Value] = {}
        price = 0

        def at(value: Value) -> Value:
            nonlocal kept, price
            outer = self.bound
            self.bound = outer | {key: value}
            try:
                if parts and not kept:
                    before = self.budget.left
                    kept = {(name, ()): self.value(part) for name, part in parts.items()}
                    price = before - self.budget.left - len(kept)
                else:
                    self.budget.left -= price
                self.bound |= kept
                return self.value(varying)
            finally:
                self.bound = outer

        return at

    def _number(self, digits: str) -> Value:
        if self.blur and "." in digits and self.blur(digits):
            return values.widened(literal(digits), fmpq(1, 2 * 10 ** len(digits.partition(".")[2])))
        return literal(digits)

    def _unknown(self, key: Key) -> Value:
        found = self.bound.get(key)
        if found is None and (found := self.read.get(key)) is None:
            found = self.read[key] = self.point.value(key)
        return found

    def _identity(self, size: str) -> Value:
        if not size:
            return values.Identity(fmpq(1))
        rows = self.read[size] = self.point.size(size)
        return values.diagonal([fmpq(1)] * rows)

    def _power(self, term: t.Power) -> Value:
        base, exponent = term.base, term.exponent
        if base == EULER:
            return functions.apply("exp", [values.scalar(self.value(exponent))])
        if type(base) is t.Norm and base.kind in ("", "2", "F") and exponent == TWO:
            return linear_algebra.squares(self.value(base.operand))
        raised = self.value(exponent)
        if type(raised) is acb and raised.is_exact() and raised.imag.is_zero() and raised.real.is_integer():
            if values.magnitude(raised) > 2**values.PRECISION:
                raise Undecidable("too-large")
            return values.power(values.ball(self.value(base)), fmpq(raised.real.mid().fmpq()))
        return values.power(self.value(base), raised, imaginary=self.point.world.imaginary)

    def _series(self, series: t.Series) -> Value:
        term = self.curve(series)
        lower, upper = values.whole(self.value(series.lower)), self.value(series.upper)
        if upper == Infinite(1) and series.kind == "sum":
            if self.point.world.is_termwise:
                weights = self.point.weights("series", lower % 7 + 3)[0][lower % 7 :]
                return values.total([values.times(term(fmpq(lower + at)), each) for at, each in enumerate(weights)])
            if functions.is_piecewise(series.body):
                raise unsupported("a series whose first terms say nothing of the rest")
            return calculus.series(lambda index: term(fmpq(index)), lower, may_grow=not unknowns(series))
        if type(values.scalar(upper)) is acb or (count := values.whole(upper) - lower + 1) > self.budget.left:
            raise Undecidable("budget")
        # A formula for a sum is not meant for values that leave it empty, though an inner sum may well be.
        is_outermost = not self.bound and not isinstance(series.upper, t.Number)
        if count < (series.is_dotted or is_outermost or series.kind in ("max", "min")):
            raise Undefined
        if series.kind in ("max", "min"):
            terms = [term(fmpq(index)) for index in range(lower, lower + count)]
            return functions.apply(series.kind, [*terms, terms[0]])
        combine, result = (values.plus, fmpq(0)) if series.kind == "sum" else (values.times, fmpq(1))
        for index in range(lower, lower + count):
            value = term(fmpq(index))
            result = combine(result, value) if index > lower else value
            if type(result) is fmpq:
                self.budget.spend(result.height_bits() // 1000)
        return result

    def _over(self, term: t.SumOver) -> Value:
        if term.variable not in self.point.world.random:
            if term.is_integral:
                return self._weighed(self.curve(term), term.region)
            first = 1 + self.point.draw(3, term.region) if term.region else 1
            return values.total([self.curve(term)(fmpq(first + at)) for at in range(2 + self.point.seed % 3)])
        outer, terms = self.outcomes, []
        try:
            for outcome in range(self.point.outcomes):
                self.outcomes = outer | {term.variable: outcome}
                terms.append(self.value(term.body))
        finally:
            self.outcomes = outer
        return values.total(terms)

    def _limit(self, curve: calculus.Curve, target: Value, side: str) -> Value:
        if not self.point.world.is_termwise:
            return calculus.limit(curve, target, side)
        # What holds at every point on the way holds in the limit.
        if isinstance(target, Infinite):
            return curve(fmpq(target.sign * (3 + self.point.draw(4, "limit"))))
        return curve(values.plus(target, fmpq((-1 if side == "-" else 1) * (1 + self.point.draw(9, "limit")), 31)))

    def _weighed(self, curve: calculus.Curve, region: str) -> Value:
        """Under a random measure on a few points between 0 and 1, the same wherever the region is named."""
        places, weights = self.point.weights(f"measure {region}", 2)
        terms = (values.times(curve(at * fmpq(17, 21)), weight) for at, weight in zip(places, weights, strict=True))
        return values.total(list(terms))

    def _integral(self, term: t.Integral | t.NormalMean) -> Value:
        curve = self.curve(term)
        self.integrals += 1
        try:
            if isinstance(term, t.NormalMean):
                if self.point.world.is_termwise:
                    return self._weighed(curve, "normal")
                return calculus.normal_mean(curve, cross_check=self.integrals == 1)
            lower, upper = self.value(term.lower), self.value(term.upper)
            for bound in (lower, upper):
                if not isinstance(bound, Infinite):
                    values.real(bound)
            if self.point.world.is_termwise:
                return self._weighed(*calculus.from_unit_interval(curve, lower, upper))
            smooth = not any(map(functions.has_corners, walk(term.body)))
            return calculus.integral(curve, lower, upper, cross_check=self.integrals == 1, smooth=smooth)
        finally:
            self.integrals -= 1

    def _derivative(self, term: t.Derivative) -> Value:
        target, place = term.target, None
        if isinstance(target, t.Entry):
            indices = [values.whole(self.value(index)) - 1 for index in target.parts[1:]]
            target = target.base
            place = indices[0] if len(indices) == 1 else indices[0] * values.shape(self.value(target))[1] + indices[1]
        if not isinstance(target, t.Symbol | t.Member):
            raise unsupported("such a variable")
        key = self.key(target.name) if isinstance(target, t.Symbol) else self._member(target)
        at, curve = self.value(target), self._curve(term.body, key)
        cells, (rows, columns) = values.entries(at), values.shape(at)
        if place is not None and not 0 <= place < len(cells):
            raise Undefined
        is_coarse = is_estimated(term.body)

        def along(index: int) -> Value:
            def moved(cell: Value) -> Value:
                return curve(values.matrix(rows, columns, [*cells[:index], cell, *cells[index + 1 :]]))

            # An inner derivative by the same variable is at a moved point, so it keeps the outer one's scale.
            outer = self.scales
            self.scales = {(target, index): calculus.step_scale(cells[index]) / self.shrink} | outer
            try:
                if is_coarse:
                    return calculus.coarse_derivative(moved, cells[index], self.scales[target, index])
                return calculus.derivative(moved, cells[index], self.derivatives - 1, self.scales[target, index])
            finally:
                self.scales = outer

        self.derivatives += 1
        try:
            slopes = [along(index) for index in (range(len(cells)) if place is None else [place])]
        finally:
            self.derivatives -= 1
        if len(slopes) == 1:
            return slopes[0]
        if values.is_matrix(slopes[0]):
            rows, columns = len(slopes), len(values.entries(slopes[0]))
        gradient = values.matrix(rows, columns, [cell for slope in slopes for cell in values.entries(slope)])
        return values.transposed(gradient) if term.is_row else gradient

    def _call(self, term: t.Call) -> Value:
        cells = [cell for argument in term.parts for cell in values.entries(self.value(argument))]
        shape = self.point.world.shapes.of_symbol(term.function)
        if shape == SCALAR:
            return self._smooth(term.function, cells)
        rows, columns = (self.read.setdefault(size, self.point.size(size)) for size in shape)
        return values.matrix(
            rows, columns, [self._smooth(f"{term.function}{at}", cells) for at in range(rows * columns)]
        )

    def _smooth(self, function: str, cells: list[Value]) -> Value:
        """An unknown function is a seeded smooth one. Only at signed points is it ever below 1, or negative."""
        (first, *rising), (second, *falling) = self.point.weights(function, len(cells) + 1)
        for cell, one, other in zip(cells, rising, falling, strict=True):
            first, second = values.plus(cell * one, first), values.plus(cell * other, second)
        self.budget.spend(8)
        value = first * first / 7 + 1 + values.inverse(second * second + 1)
        style = self.point.style
        return value - 3 if style == "signed" else value / 16 if style == "signed-spread" else value

    def _cases(self, term: t.Cases) -> Value:
        for value, conditions in term.branches:
            if all(map(self.truth, conditions)):
                return self.value(value)
        raise Undefined


def _constant(name: str) -> Value:
    if name == "∞":
        return Infinite(1)
    return acb.pi() if name == "π" else acb(0, 1) if name == "i" else acb(arb.const_e())
