"""Move a point onto the solutions of some equations, so that it meets what the text assumes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from flint import acb, fmpq, fmpz_poly

from manual.check import values
from manual.check.algebra import Algebra
from manual.check.evaluate import Budget, Evaluator
from manual.check.expr import Expr, minus, num, substitute
from manual.check.ratios import NoForm
from manual.check.sampling import Key, Point
from manual.check.values import Undefined, Value

MAX_UNKNOWNS = 20
_GRID = [fmpq(step * abs(step), 10) + fmpq(1, 97) for step in range(-14, 15)]
Equations = Sequence[tuple[Expr, Expr]]


class Solutions(NamedTuple):
    points: list[Point]
    complete: bool  # with the other symbols held, there are no others


class Solver:
    def __init__(self, equations: Equations, budget: Budget, preferred: set[str]) -> None:
        self.equations = equations
        self.budget = budget
        self.preferred = preferred
        self.plan: tuple[str, ...] | None = None  # the symbols that the equations were found to be linear in
        self.failures = 0  # points at which they were not linear
        self.has_roots = False

    def solve(self, point: Point) -> Solutions:
        if self._meets(point):
            return Solutions([point], complete=True)
        world = point.world
        keys = sorted(
            (key for key in point.values if key[0] not in world.random and not _is_structured(point, key)),
            key=lambda key: (key[0] in world.wholes, world.domain(key[0]).is_whole, key[0] not in self.preferred),
        )
        # One member of a family is enough to meet a condition on their sum.
        keys = list({key[0]: key for key in keys}.values())[:8]
        real = [key for key in keys if key[0] not in world.wholes and not world.domain(key[0]).is_whole]
        keys = real if len(real) >= len(self.equations) else keys
        for chosen in (
            ()
            if self.failures > 2 or self.has_roots
            else islice(
                (c for size in range(1, 5) for c in combinations(keys, size) if size <= len(self.equations)), 24
            )
        ):
            if self.plan in (None, tuple(key[0] for key in chosen)) and (moved := self._linear(point, chosen)):
                self.plan = tuple(key[0] for key in chosen)
                return Solutions([moved], complete=True)
        if self.plan:
            raise Undefined
        self.failures += 1
        for key in keys[:2] if len(self.equations) == 1 or self.failures < 3 or self.has_roots else ():
            if values.is_scalar(point.values[key]):
                roots = self._polynomial_roots(point, key)
                found = [_moved(point, {key: root}) for root in (self._scanned(point, key) if roots is None else roots)]
                if met := [each for each in found if self._meets(each)]:
                    self.has_roots = True
                    return Solutions(met, complete=roots is not None)
        raise Undefined

    def _sides(self, point: Point) -> list[tuple[Value, Value]]:
        evaluator = Evaluator(point, self.budget)
        return [(evaluator.value(left), evaluator.value(right)) for left, right in self.equations]

    def _meets(self, point: Point) -> bool:
        try:
            return all([values.agree(left, right) for left, right in self._sides(point)])  # noqa: C419 (asks for every symbol)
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
        others = {name: num(value) for (name, at), value in point.values.items() if not at and type(value) is fmpq}
        others.pop(key[0], None)
        algebra = Algebra()
        try:
            ratio = algebra.ratio(substitute(minus(*self.equations[0]), others))
        except NoForm:
            return None
        if [algebra.atoms[place].key for place in ratio.atoms] != [("sym", key[0])] or ratio.top.total_degree() > 12:
            return None
        degrees = {sum(exponents): coefficient for exponents, coefficient in ratio.top.terms()}
        roots: list[Value] = []
        for factor, _ in fmpz_poly([degrees.get(degree, 0) for degree in range(max(degrees) + 1)]).factor()[1]:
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
