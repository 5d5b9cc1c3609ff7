"""Move a point onto the solutions of some equations, so that it meets what the text assumes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from flint import acb, fmpq

from manual.maths import values
from manual.maths.evaluate.draws import Key
from manual.maths.evaluate.evaluator import Budget, Evaluator
from manual.maths.evaluate.sampling import Point
from manual.maths.prove.algebra import Algebra
from manual.maths.prove.ratios import NoForm, univariate
from manual.maths.term import Relation
from manual.maths.terms import minus, number, substitute
from manual.maths.values import Undefined, Value
from manual.model.undecidable import Undecidable

MAX_UNKNOWNS = 20
MAX_FAILURES = 4  # points at which no method found a solution
_GRID = [fmpq(step * abs(step), 10) + fmpq(1, 97) for step in range(-14, 15)]


class Solutions(NamedTuple):
    points: list[Point]
    complete: bool  # with the other symbols held, there are no others


class Solver:
    def __init__(self, equations: Sequence[Relation], budget: Budget, preferred: frozenset[str]) -> None:
        self.equations = equations
        self.budget = budget
        self.preferred = preferred
        self.plan: tuple[str, ...] | None = None  # the symbols that the equations were found to be linear in
        self.has_roots = False
        self.failures = 0

    def solve(self, point: Point) -> Solutions:
        if all(values.agree(left, right) for left, right in self._sides(point)):
            return Solutions([point], complete=True)
        keys = self._candidates(point)
        for chosen in self._subsets(keys):
            if moved := self._linear(point, chosen):
                self.plan = tuple(key[0] for key in chosen)
                return Solutions([moved], complete=True)
        for key in [key for key in keys if values.is_scalar(point.values[key])][: 0 if self.plan else 2]:
            roots = self._polynomial_roots(point, key)
            scanned = self._scanned(point, key) if roots is None and len(self.equations) == 1 else []
            if met := [each for root in roots or scanned if self._meets(each := _moved(point, {key: root}))]:
                self.has_roots = True
                return Solutions(met, complete=roots is not None)
        self.failures += not (self.plan or self.has_roots)
        if self.failures >= (MAX_FAILURES if len(keys) > 1 else 1):
            raise Undecidable("unmet")
        raise Undefined

    def _candidates(self, point: Point) -> list[Key]:
        """What may be solved for: real symbols before whole ones, and one member of each family."""
        world = point.world
        members = {key[0]: key for key in point.values if key[0] not in world.random and not _is_structured(point, key)}
        keys = sorted(members.values(), key=lambda key: key[0] not in self.preferred)
        real = [key for key in keys if key[0] not in world.wholes and not world.domain(key[0]).is_whole]
        return (real if len(real) >= len(self.equations) else real + [key for key in keys if key not in real])[:8]

    def _subsets(self, keys: list[Key]) -> list[tuple[Key, ...]]:
        if self.plan:
            return [tuple(key for key in keys if key[0] in self.plan)]
        if self.has_roots:
            return []
        largest = min(len(self.equations), len(keys))
        # Equations that say the same thing need only one unknown between them.
        sizes = dict.fromkeys((largest, 1, largest - 1))
        return [
            chosen for size in sizes if size > 0 for chosen in islice(combinations(keys, size), 6 if size == 1 else 3)
        ]

    def _sides(self, point: Point) -> list[tuple[Value, Value]]:
        evaluator = Evaluator(point, self.budget)
        return [(evaluator.value(each.left), evaluator.value(each.right)) for each in self.equations]

    def _meets(self, point: Point) -> bool:
        try:
            return all(values.agree(left, right) for left, right in self._sides(point))
        except Undefined:
            return False

    def _residual(self, point: Point) -> list[Value]:
        return [cell for left, right in self._sides(point) for cell in values.entries(values.subtracted(left, right))]

    def _linear(self, point: Point, keys: tuple[Key, ...]) -> Point | None:
        cells = [cell for key in keys for cell in values.entries(point.values[key])]
        if len(cells) > MAX_UNKNOWNS:
            return None

        def shifted(steps: Sequence[Value]) -> Point:
            moved = (values.plus(cell, step) for cell, step in zip(cells, steps, strict=True))
            shapes = {key: values.shape(point.values[key]) for key in keys}
            return _moved(
                point,
                {key: values.matrix(*size, list(islice(moved, size[0] * size[1]))) for key, size in shapes.items()},
            )

        try:
            base = self._residual(point)
            probes = [
                self._residual(shifted([fmpq(int(i == j), 64) for j in range(len(cells))])) for i in range(len(cells))
            ]
            rows = [
                [*(values.subtracted(probe[at], level) * 64 for probe in probes), -level]
                for at, level in enumerate(base)
            ]
            moved = shifted(_eliminated(rows))
        except Undefined:
            return None
        return moved if self._meets(moved) else None

    def _polynomial_roots(self, point: Point, key: Key) -> list[Value] | None:
        others = {name: number(value) for (name, at), value in point.values.items() if not at and type(value) is fmpq}
        others.pop(key[0], None)
        algebra = Algebra()
        try:
            ratio = algebra.ratio(substitute(minus(*self.equations[0].parts), others))
        except NoForm:
            return None
        if [algebra.atoms[place].key for place in ratio.atoms] != [("sym", key[0])] or ratio.top.total_degree() > 12:
            return None
        roots: list[Value] = []
        for factor, _ in univariate(ratio.top).factor()[1]:
            roots += (
                [fmpq(-factor[0], factor[1])] if factor.degree() == 1 else [root for root, _ in factor.complex_roots()]
            )
        return roots

    def _scanned(self, point: Point, key: Key) -> list[Value]:
        def height(at: Value) -> Value:
            try:
                return values.ball(values.real(self._residual(_moved(point, {key: acb(at)}))[0])).mid()
            except Undefined:
                return None

        heights = [(at, height(at)) for at in _GRID]
        crossings = [
            (a, b) for (a, y), (b, z) in pairwise(heights) if y is not None and z is not None and (y * z).real < 0
        ]
        return [root for low, high in crossings[:4] if (root := _secant(height, acb(low), acb(high))) is not None]


def _secant(height: Callable[[Value], Value], previous: Value, current: Value) -> Value:
    before = height(previous)
    for _ in range(16):
        now = height(current)
        if now is None or now == before:
            return None
        step = (now * (current - previous) / (now - before)).mid()
        previous, current, before = current, (current - step).mid(), now
        if values.magnitude(step) < fmpq(1, 10**18):
            return values.widened(current, fmpq(1, 10**16))
    return None


def _is_structured(point: Point, key: Key) -> bool:
    return not point.world.domain(key[0]).traits.isdisjoint({"orthogonal", "diagonal"})


def _moved(point: Point, changes: dict[Key, Value]) -> Point:
    return replace(point, values=point.values | changes)


def _eliminated(rows: list[list[Value]]) -> list[Value]:
    """One solution of an augmented system of any rank, with its free unknowns at zero."""
    width = len(rows[0]) - 1
    pivots: dict[int, int] = {}
    for column in range(width):
        at = next(
            (
                at
                for at, row in enumerate(rows)
                if at not in pivots.values() and values.agree(row[column], fmpq(0)) is False
            ),
            None,
        )
        if at is None:
            continue
        pivots[column] = at
        scale = values.inverse(rows[at][column])
        pivot = [values.times(cell, scale) for cell in rows[at]]
        rows = [
            pivot
            if other == at
            else [values.subtracted(a, values.times(row[column], b)) for a, b in zip(row, pivot, strict=True)]
            for other, row in enumerate(rows)
        ]
    return [rows[pivots[column]][-1] if column in pivots else fmpq(0) for column in range(width)]
