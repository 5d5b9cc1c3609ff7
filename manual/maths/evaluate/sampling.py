"""Seeded points: a value for every symbol, entry and table cell, made when it is first asked for."""

from dataclasses import dataclass, field

from flint import fmpq

from manual.maths import values
from manual.maths.evaluate.draws import Key, Lot, Style, drawn, seeded_value
from manual.maths.obligation import World
from manual.maths.shapes import SCALAR
from manual.maths.topics.probability import Table
from manual.maths.values import Undefined, Value
from manual.model.undecidable import Undecidable

MAX_SIZE = 12


@dataclass(slots=True)
class Point:
    world: World
    seed: int
    style: Style
    values: dict[Key, Value] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    functions: dict[tuple[str, int], list[list[fmpq]]] = field(default_factory=dict)

    def draw(self, count: int, *key: object) -> int:
        return drawn(self.seed, key) % count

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
            name, world = key[0], self.world
            is_whole = name in world.wholes  # as every size is, and the sizes take longer to list
            roles = is_whole, name in world.indices, is_whole and name in world.shapes.size_symbols()
            lot = Lot(self.seed, self.style, *roles, bool(world.indices), world.has_conditions)
            shape = world.shapes.of_symbol(name)
            sizes = None if shape == SCALAR else (self.size(shape[0]), self.size(shape[1]))
            found = self.values[key] = seeded_value(lot, key, world.domain(name), sizes)
        return found
