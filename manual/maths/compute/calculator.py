"""The evaluator as the checks of answers use it: values at named points, within one budget."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from flint import fmpq

from manual.maths import term as t
from manual.maths import values
from manual.maths.evaluate.calculus import Curve
from manual.maths.evaluate.evaluator import Budget, Evaluator, satisfied
from manual.maths.evaluate.sampling import Point
from manual.maths.obligation import World
from manual.maths.term import Term
from manual.maths.terms import number
from manual.maths.values import Undefined, Value
from manual.model.undecidable import Undecidable

OPERATIONS = 600_000  # for one answer
MAX_DENOMINATOR = 20_000
Place = Mapping[str, Value]


class Calculator:
    """A symbol that is given no value takes a seeded one."""

    def __init__(self, world: World, budget: Budget) -> None:
        self.world = world
        self.budget = budget

    def _evaluator(self, at: Place | None, seed: int) -> Evaluator:
        held: dict[tuple[str, tuple[object, ...]], Value] = {(name, ()): value for name, value in (at or {}).items()}
        return Evaluator(Point(self.world, seed, "wide" if seed % 2 else "unit", held), self.budget)

    def value(self, term: Term, at: Place | None = None, seed: int = 0) -> Value:
        return self._evaluator(at, seed).value(term)

    def anywhere(self, term: Term) -> Value:
        """At the first seeded point where it has a value."""
        for seed in range(12):
            with suppress(Undefined):
                return self.value(term, seed=seed)
        raise Undecidable("no-point")

    def curve(self, term: Term, variable: str, seed: int = 0) -> Curve:
        return lambda at: self.value(term, {variable: at}, seed)

    def meets(self, relations: Sequence[t.Relation], at: Place) -> bool:
        """False too where a side has no value."""
        try:
            return all(satisfied(each.sign, *(self.value(side, at) for side in each.parts)) for each in relations)
        except Undefined:
            return False

    def cells(self, term: Term) -> list[Term]:
        """The entries of a vector or a matrix, row by row. A number has one."""
        rows, columns = values.shape(self.anywhere(term))
        if rows * columns == 1:
            return [term]
        if isinstance(term, t.Matrix) and len(term.parts) == rows * columns:
            return list(term.parts)
        return [t.Entry(term, (number(i + 1), number(j + 1))) for i in range(rows) for j in range(columns)]


def midpoint(value: Value) -> fmpq:
    """Of a real number."""
    real = values.real(value)
    return real if type(real) is fmpq else real.mid().fmpq()


def is_zero(value: Value) -> bool:
    """Raises Undecidable where the error bound allows no answer."""
    found = values.agree(value, fmpq(0))
    if found is None:
        raise Undecidable("undefined")
    return found


def simplest(value: Value) -> Value:
    """The fraction that a ball holds, if it holds a simple one."""
    if type(value) is fmpq or not values.is_scalar(value) or not value.imag.contains(0):
        return value
    if not 1e-30 < values.magnitude(value) < 1e9:
        return fmpq(0) if values.agree(value, fmpq(0)) else value
    middle = midpoint(value)
    near = Fraction(int(middle.p), int(middle.q)).limit_denominator(MAX_DENOMINATOR)
    guess = fmpq(near.numerator, near.denominator)
    return guess if values.agree(value, guess) and value.rad() * guess.q**2 < 1e-4 else value
