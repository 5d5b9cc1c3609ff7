"""The value of a tree at a point, within a budget of operations."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, reduce

from flint import acb, arb, fmpq

from manual.maths import values
from manual.maths.evaluate import calculus
from manual.maths.evaluate.draws import Key
from manual.maths.evaluate.sampling import Point
from manual.maths.expr import INFINITY, Expr, Undecidable, integer, literal, unsupported, walk
from manual.maths.topics import functions
from manual.maths.values import Infinite, Undefined, Value

OPERATIONS = 250_000  # for one step, over all its readings and points
SIGNS = {"<": (-1,), ">": (1,), "\\le": (-1, 0), "\\ge": (1, 0), "=": (0,), "\\ne": (-1, 1)}
_literal = lru_cache(maxsize=4096)(literal)


def cost(expr: Expr) -> int:
    """About how many operations one evaluation takes, so that a hopeless one is never begun."""
    if not expr.args:
        return 1
    repeats = 1
    if expr.op == "int":
        repeats = 120
    elif expr.op in ("sum", "prod"):
        lower, upper = (
            integer(expr.args[2]),
            integer(expr.args[3].args[0] if expr.args[3].op == "add" else expr.args[3]),
        )
        repeats = 48 if expr.args[3] == INFINITY else 1 if lower is None or upper is None else max(1, upper - lower)
    return repeats * cost(expr.args[0]) + sum(map(cost, expr.args[1:])) + (8 if expr.op == "call" else 1)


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
        self.scales: dict[tuple[Expr, int], fmpq] = {}
        self.derivatives = 0
        self.integrals = 0

    def value(self, expr: Expr) -> Value:
        budget = self.budget
        budget.left -= 1
        if budget.left < 0:
            raise Undecidable("budget")
        rule = _RULES.get(expr.op)
        if rule is None:
            raise unsupported(expr.op)
        result = rule(self, expr)
        if type(result) is fmpq and (bits := result.height_bits()) > 2000:
            budget.left -= bits // 100
        return result

    def truth(self, condition: Expr) -> bool:
        if condition.op == "and":
            return all(map(self.truth, condition.args))
        if condition.op != "rel":
            raise unsupported(condition.op)
        answer = satisfied(condition.name, *map(self.value, condition.args))
        if answer is None:
            raise Undefined
        return answer

    def key(self, expr: Expr) -> Key:
        if expr.op == "idx":
            return expr.name, tuple(values.whole(self.value(index)) for index in expr.args)
        if expr.op != "sym":
            raise unsupported("such a variable")
        outcome = self.outcomes.get(expr.name)
        return expr.name, (("outcome", outcome),) if outcome else ()

    def curve(self, body: Expr, variable: Expr) -> Callable[[Value], Value]:
        key = self.key(variable)

        def at(value: Value) -> Value:
            outer = self.bound
            self.bound = outer | {key: value}
            try:
                return self.value(body)
            finally:
                self.bound = outer

        return at

    def _number(self, expr: Expr) -> Value:
        value = _literal(expr.name)
        if self.blur and "." in expr.name and self.blur(expr.name):
            return values.widened(value, fmpq(1, 2 * 10 ** len(expr.name.partition(".")[2])))
        return value

    def _symbol(self, expr: Expr) -> Value:
        key = self.key(expr) if expr.args or self.outcomes else (expr.name, ())
        found = self.bound.get(key)
        if found is None and (found := self.read.get(key)) is None:
            found = self.read[key] = self.point.value(key)
        return found

    def _identity(self, expr: Expr) -> Value:
        if not expr.name:
            return values.Identity(fmpq(1))
        size = self.read[expr.name] = self.point.size(expr.name)
        return values.diagonal([fmpq(1)] * size)

    def _constant(self, expr: Expr) -> Value:
        if expr.name == "inf":
            return Infinite(1)
        return acb.pi() if expr.name == "pi" else acb(0, 1) if expr.name == "i" else acb(arb.const_e())

    def _product(self, expr: Expr) -> Value:
        factors = list(map(self.value, expr.args))
        if expr.op == "hadamard":
            return reduce(lambda left, right: values.entrywise(values.times, left, right), factors)
        return reduce(values.times if expr.op == "mul" else _dotted if expr.op == "dot" else _crossed, factors)

    def _power(self, expr: Expr) -> Value:
        base, exponent = expr.args
        if base.op == "const" and base.name == "e":
            return functions.apply("exp", [values.scalar(self.value(exponent))])
        if base.op == "norm" and base.name in ("", "2", "F") and exponent.name == "2":
            return _squares(self.value(base.args[0]))
        raised = self.value(exponent)
        if type(raised) is acb and raised.is_exact() and raised.imag.is_zero() and raised.real.is_integer():
            if values.magnitude(raised) > 2**values.PRECISION:
                raise Undecidable("too-large")
            return values.power(values.ball(self.value(base)), fmpq(raised.real.mid().fmpq()))
        return values.power(self.value(base), raised, imaginary=self.point.world.imaginary)

    def _absolute(self, expr: Expr) -> Value:
        inner = self.value(expr.args[0])
        rows, columns = values.shape(inner)
        if not values.is_matrix(inner):
            return _modulus(values.scalar(inner))
        if expr.op == "abs" and 1 not in (rows, columns):
            return functions.apply("det", [inner])
        if expr.name == "F" or (expr.name in ("", "2") and 1 in (rows, columns)):
            return values.power(_squares(inner), fmpq(1, 2))
        sizes = values.entrywise(_modulus, inner)
        if 1 in (rows, columns) and expr.name in ("1", "\\infty"):
            return values.total(values.entries(sizes)) if expr.name == "1" else functions.apply("max", [sizes])
        raise unsupported("such a norm")

    def _entry(self, expr: Expr) -> Value:
        base = self.value(expr.args[0])
        rows, columns = values.shape(base)
        indices = list(expr.args[1:])
        if len(indices) == 1:
            indices.insert(0 if rows == 1 else 1, Expr("all"))
        picked = [
            range(size) if index.op == "all" else [values.whole(self.value(index)) - 1]
            for index, size in zip(indices, (rows, columns), strict=False)
        ]
        if not values.is_matrix(base) or not (0 <= picked[0][-1] < rows and 0 <= picked[1][-1] < columns):
            raise Undefined
        return values.matrix(len(picked[0]), len(picked[1]), [base[i, j] for i in picked[0] for j in picked[1]])

    def _series(self, expr: Expr) -> Value:
        term = self.curve(*expr.args[:2])
        lower, upper = values.whole(self.value(expr.args[2])), self.value(expr.args[3])
        if upper == Infinite(1) and expr.op == "sum":
            if functions.is_piecewise(expr.args[0]):
                raise unsupported("a series whose first terms say nothing of the rest")
            return calculus.series(lambda index: term(fmpq(index)), lower)
        if type(values.scalar(upper)) is acb or (count := values.whole(upper) - lower + 1) > self.budget.left:
            raise Undecidable("budget")
        if count < (1 if expr.name == "pattern" else 0):
            raise Undefined
        combine, result = (values.plus, fmpq(0)) if expr.op == "sum" else (values.times, fmpq(1))
        for index in range(lower, lower + count):
            value = term(fmpq(index))
            result = combine(result, value) if index > lower else value
            if type(result) is fmpq:
                self.budget.spend(result.height_bits() // 1000)
        return result

    def _over(self, expr: Expr) -> Value:
        body, variable = expr.args
        if variable.name not in self.point.world.random:
            return values.total(list(map(self.curve(body, variable), map(fmpq, range(1, 3 + self.point.seed % 3)))))
        outer, terms = self.outcomes, []
        try:
            for outcome in range(self.point.outcomes):
                self.outcomes = outer | {variable.name: outcome}
                terms.append(self.value(body))
        finally:
            self.outcomes = outer
        return values.total(terms)

    def _extreme(self, expr: Expr) -> Value:
        indices = range(1, values.whole(self.value(expr.args[2])) + 1)
        terms = [self.curve(*expr.args[:2])(fmpq(index)) for index in indices]
        return functions.apply(expr.name, [*terms, terms[0]])

    def _integral(self, expr: Expr) -> Value:
        lower, upper = self.value(expr.args[2]), self.value(expr.args[3])
        for bound in (lower, upper):
            if not isinstance(bound, Infinite):
                values.real(bound)
        self.integrals += 1
        try:
            curve = self.curve(*expr.args[:2])
            if expr.name == "normal":
                return calculus.normal_mean(curve, cross_check=self.integrals == 1)
            smooth = not any(map(functions.has_corners, walk(expr.args[0])))
            return calculus.integral(curve, lower, upper, cross_check=self.integrals == 1, smooth=smooth)
        finally:
            self.integrals -= 1

    def _derivative(self, expr: Expr) -> Value:
        body, variable = expr.args
        is_coarse = any(
            part.op in ("int", "lim") or (part.op == "sum" and part.args[3] == INFINITY) for part in walk(body)
        )
        place: int | None = None
        if variable.op == "entry":
            whole = self.value(variable.args[0])
            indices = [values.whole(self.value(index)) - 1 for index in variable.args[1:]]
            place = indices[0] if len(indices) == 1 else indices[0] * values.shape(whole)[1] + indices[1]
            variable = variable.args[0]
        at, curve = self.value(variable), self.curve(body, variable)
        cells, (rows, columns) = values.entries(at), values.shape(at)
        if place is not None and not 0 <= place < len(cells):
            raise Undefined

        def along(index: int) -> Value:
            def moved(cell: Value) -> Value:
                return curve(values.matrix(rows, columns, [*cells[:index], cell, *cells[index + 1 :]]))

            # An inner derivative by the same variable is at a moved point, so it keeps the outer one's scale.
            outer = self.scales
            self.scales = {(variable, index): calculus.step_scale(cells[index]) / self.shrink} | outer
            try:
                if is_coarse:
                    return calculus.coarse_derivative(moved, cells[index], self.scales[variable, index])
                return calculus.derivative(moved, cells[index], self.derivatives - 1, self.scales[variable, index])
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
        return values.transposed(gradient) if expr.name else gradient

    def _call(self, expr: Expr) -> Value:
        """An unknown function is a seeded smooth one. Only at signed points is it ever below 1, or negative."""
        cells = [cell for argument in expr.args for cell in values.entries(self.value(argument))]
        first, second = [
            values.total([constant, *map(values.times, cells, weights)])
            for constant, *weights in self.point.weights(expr.name, len(cells) + 1)
        ]
        self.budget.spend(8)
        value = values.plus(1 + first * first / 7, values.inverse(1 + second * second))
        return (
            value - 3 if self.point.style == "signed" else value / 16 if self.point.style == "signed-spread" else value
        )

    def _cases(self, expr: Expr) -> Value:
        for value, condition in zip(expr.args[::2], (*expr.args[1::2], None), strict=False):
            if condition is None or self.truth(condition):
                return self.value(value)
        raise Undefined


def _modulus(value: Value) -> Value:
    return abs(value) if type(value) is fmpq else acb(abs(value))


def _squares(value: Value) -> Value:
    return values.total([values.times(size, size) for size in map(_modulus, values.entries(value))])


def _are_vectors(left: Value, right: Value) -> bool:
    return values.is_matrix(left) and values.shape(left)[1] == 1 and values.shape(left) == values.shape(right)


def _dotted(left: Value, right: Value) -> Value:
    return values.times(left.transpose() if _are_vectors(left, right) else left, right)


def _crossed(left: Value, right: Value) -> Value:
    if not _are_vectors(left, right):
        return values.times(left, right)
    if left.nrows() != 3:
        raise unsupported("a cross product outside three dimensions")
    a, b = values.entries(left), values.entries(right)
    minors = [(values.times(a[i - 2], b[i - 1]), values.times(a[i - 1], b[i - 2])) for i in range(3)]
    return values.matrix(3, 1, [values.subtracted(*minor) for minor in minors])


_RULES: dict[str, Callable[[Evaluator, Expr], Value]] = {
    "num": Evaluator._number,
    "sym": Evaluator._symbol,
    "idx": Evaluator._symbol,
    "const": Evaluator._constant,
    "add": lambda e, x: values.total(list(map(e.value, x.args))),
    "neg": lambda e, x: values.negated(e.value(x.args[0])),
    "div": lambda e, x: values.times(e.value(x.args[0]), values.inverse(values.scalar(e.value(x.args[1])))),
    "pow": Evaluator._power,
    "fn": lambda e, x: functions.apply(x.name, list(map(e.value, x.args))),
    "call": Evaluator._call,
    "transpose": lambda e, x: values.transposed(e.value(x.args[0])),
    "eye": Evaluator._identity,
    "matrix": lambda e, x: values.matrix(len(x.args) // int(x.name), int(x.name), list(map(e.value, x.args))),
    "entry": Evaluator._entry,
    "over": Evaluator._over,
    "extreme": Evaluator._extreme,
    "int": Evaluator._integral,
    "lim": lambda e, x: calculus.limit(e.curve(*x.args[:2]), e.value(x.args[2]), x.name),
    "at": lambda e, x: e.curve(*x.args[:2])(e.value(x.args[2])),
    "deriv": Evaluator._derivative,
    "prob": lambda e, x: e.point.table(x.name).chance(x.args[0], x.args[1], e.outcomes),
    "cases": Evaluator._cases,
    **dict.fromkeys(("mul", "dot", "times", "hadamard"), Evaluator._product),
    **dict.fromkeys(("abs", "norm"), Evaluator._absolute),
    **dict.fromkeys(("sum", "prod"), Evaluator._series),
}
