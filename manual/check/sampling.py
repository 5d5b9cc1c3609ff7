"""Seeded points: a value for every symbol, entry and table cell, made when it is first asked for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from typing import Literal

from flint import fmpq

from manual.check import values
from manual.check.domains import ANY, Domain
from manual.check.expr import Undecidable
from manual.check.probability import Independence, Table
from manual.check.shapes import SCALAR, Shapes
from manual.check.values import Undefined, Value

MAX_SIZE = 12
# unit: in (0, 1); wide: in (0, 6); signed: in (-6, 6); spread: of any size; small: little whole numbers;
# tiny: -1, 0 or 1; equal: one number for all; extreme: very large or very small.
Style = Literal["unit", "wide", "signed", "spread", "signed-spread", "small", "tiny", "equal", "extreme"]
Key = tuple[str, tuple[object, ...]]


@lru_cache(maxsize=1 << 15)
def _drawn(seed: int, key: tuple[object, ...]) -> int:
    return int.from_bytes(blake2b(repr((seed, key)).encode(), digest_size=6).digest())


@dataclass(frozen=True, slots=True)
class World:
    """What every point of one trial shares."""

    domains: Mapping[str, Domain]
    shapes: Shapes
    wholes: frozenset[str] = frozenset()  # used as bounds, sizes or arguments of factorials
    indices: frozenset[str] = frozenset()
    random: tuple[str, ...] = ()
    independences: tuple[Independence, ...] = ()
    imaginary: bool = False
    has_conditions: bool = False

    def domain(self, name: str) -> Domain:
        return self.domains.get(name) or self.domains.get(name.removesuffix("[]"), ANY)


@dataclass(slots=True)
class Point:
    world: World
    seed: int
    style: Style
    values: dict[Key, Value] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    functions: dict[tuple[str, int], list[list[fmpq]]] = field(default_factory=dict)

    def draw(self, count: int, *key: object) -> int:
        return _drawn(self.seed, key) % count

    def weights(self, function: str, count: int) -> list[list[fmpq]]:
        """Two rows of coefficients that make up an unknown function."""
        if (function, count) not in self.functions:
            rows = [[fmpq(1 + self.draw(20, function, row, at), 17) for at in range(count)] for row in (0, 1)]
            self.functions[function, count] = rows
        return self.functions[function, count]

    @property
    def outcomes(self) -> int:
        return 3 if len(self.world.random) <= 3 and self.style != "small" else 2

    def table(self, name: str) -> Table:
        if name not in self.tables:
            heaviest = 4 if self.style == "small" else 30
            self.tables[name] = Table(
                self.world.random,
                self.outcomes,
                lambda row: 1 + self.draw(heaviest, name, row),
                self.world.independences,
            )
        return self.tables[name]

    def size(self, size: str) -> int:
        if size[0] == "?":
            return 2 + self.draw(2 if self.style == "small" else 3, size)
        found = int(size) if size.isdigit() else values.whole(self.value((size, ())))
        if found > MAX_SIZE:
            raise Undecidable("too-large")
        if found < 1:
            raise Undefined
        return found

    def value(self, key: Key) -> Value:
        found = self.values.get(key)
        if found is None:
            shape, domain = self.world.shapes.of_symbol(key[0]), self.world.domain(key[0])
            found = self._number(key, domain) if shape == SCALAR else self._matrix(key, domain, *map(self.size, shape))
            self.values[key] = found
        return found

    def _number(self, key: Key, domain: Domain, *, entry: bool = False) -> fmpq:
        name = key[0]
        is_whole = domain.is_whole or (name in self.world.wholes and not entry)
        for attempt in range(40):
            value = (
                self._whole(key, domain, attempt, entry=entry)
                if is_whole or (self.style in ("small", "tiny", "equal") and attempt < 6)
                else self._fraction(key, domain, attempt, entry=entry)
            )
            if domain is ANY or domain.admits(value):
                return value
        raise Undefined

    def _whole(self, key: Key, domain: Domain, attempt: int, *, entry: bool) -> fmpq:
        name = key[0]
        if name in self.world.indices:
            first, count = 1, 2
        elif name in self.world.shapes.size_symbols():
            first, count = 2, 2 if self.style == "small" else 3
        elif self.style == "equal" and name not in self.world.wholes:
            first, count = self.seed // 6 + attempt, 1
        elif self.style == "tiny" and name not in self.world.wholes:
            first, count = -1, 3
        elif self.style == "small":
            first, count = (-1, 5) if entry else (2, 3) if name in self.world.wholes else (1, 2 + self.seed % 4)
        elif self.style.startswith("signed") and name not in self.world.wholes:
            first, count = -7, 15
        else:
            # Sizes down to one are tried only to confirm a step, never to refute it.
            first, count = (1, 4) if self.style.startswith("signed") and not self.world.indices else (2, 5)
        # Conditions such as L ≥ KD need one number far above the others.
        is_roomy = self.world.has_conditions and self.seed > 1 and name not in self.world.wholes
        if is_roomy and self.draw(3, key, "far") == 0:
            count *= 12
        if domain.low and domain.low[0] > first:
            first = int(domain.low[0].ceil())
        if domain.high and domain.high[0] < first + count:
            first = int(domain.high[0].floor()) - count + 1
        return fmpq(first + self.draw(count, key, attempt))

    def _fraction(self, key: Key, domain: Domain, attempt: int, *, entry: bool) -> fmpq:
        share = (
            fmpq(1 + self.draw(3, key, attempt), 4)
            if self.style == "small"
            else fmpq(7 + self.draw(87, key, attempt), 101)
        )
        if domain.low and domain.high:
            return domain.low[0] + (domain.high[0] - domain.low[0]) * share
        if self.style == "extreme":
            share *= fmpq(10) ** (30 if self.draw(2, key, "scale") else -30)
        elif self.style.endswith("spread"):
            share *= fmpq(6) ** (self.draw(7, key, "scale") - 2)
        elif self.style != "unit" and (self.style != "signed" or self.draw(3, key, "scale")):
            share *= 6
        if domain.low or domain.high:
            return domain.low[0] + share if domain.low else domain.high[0] - share if domain.high else share
        signed = self.style.startswith("signed") or (entry and self.style == "wide")
        return -share if signed and self.draw(2, key, "sign") else share

    def _matrix(self, key: Key, domain: Domain, rows: int, columns: int) -> Value:
        def filled(height: int, width: int) -> Value:
            cells = [self._number((key[0], (*key[1], at)), domain, entry=True) for at in range(height * width)]
            return values.matrix(height, width, cells)

        if rows != columns and not domain.traits.isdisjoint({"symmetric", "definite", "diagonal"}):
            raise Undefined
        one = values.Identity(fmpq(1))
        if "diagonal" in domain.traits:
            cells = values.entries(filled(rows, 1))
            return values.diagonal([abs(cell) + 1 for cell in cells] if "definite" in domain.traits else cells)
        if "orthogonal" in domain.traits:
            size = max(rows, columns)
            skew = values.subtracted(square := filled(size, size), values.transposed(square))
            turn = values.entries(values.times(values.subtracted(one, skew), values.inverse(values.plus(one, skew))))
            return values.matrix(rows, columns, [turn[i * size + j] for i in range(rows) for j in range(columns)])
        made = filled(rows, columns)
        if "definite" in domain.traits:
            return values.plus(values.times(made, values.transposed(made)), one)
        return values.plus(made, values.transposed(made)) if "symmetric" in domain.traits else made
