"""A generic distribution as a random joint table, with the independence that the text states."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from flint import fmpq

from manual.maths.expr import Expr, Undecidable, free_symbols
from manual.maths.values import Undefined

MAX_VARIABLES = 6
Row = tuple[int, ...]


class Independence(NamedTuple):
    first: frozenset[str]
    second: frozenset[str]
    given: frozenset[str] = frozenset()


def mutually_independent(names: Sequence[str]) -> tuple[Independence, ...]:
    return tuple(Independence(frozenset({names[at]}), frozenset(names[:at])) for at in range(1, len(names)))


def stated_independence(left: Expr, right: Expr) -> tuple[Independence, ...]:
    """What a factorisation such as p(x,y) = p(x)p(y), or p(z|x,y) = p(z|y), says."""
    factors = list(right.args) if right.op in ("mul", "dot", "times") else [right]
    if any(
        part.op != "prob" or any(a.op != "sym" for side in part.args for a in side.args) for part in (left, *factors)
    ):
        return ()
    wanted, known = (frozenset(free_symbols(side)) for side in left.args)
    pending = [tuple(frozenset(free_symbols(side)) for side in factor.args) for factor in factors]
    found = []
    while pending:
        ready = next((pair for pair in pending if pair[1] <= known and pair[0] <= wanted - known), None)
        if ready is None:
            return ()
        pending.remove(ready)
        if known - ready[1]:
            found.append(Independence(ready[0], known - ready[1], ready[1]))
        known |= ready[0]
    return tuple(found) if wanted <= known else ()


class Table:
    def __init__(
        self, names: Sequence[str], size: int, weight: Callable[[Row], int], independences: Sequence[Independence]
    ) -> None:
        if len(names) > MAX_VARIABLES:
            raise Undecidable("too-large")
        self.names = names
        weights = {row: weight(row) for row in product(range(size), repeat=len(names))}
        whole = sum(weights.values())
        self.cells = {row: fmpq(share, whole) for row, share in weights.items()}
        self.marginals: dict[frozenset[str], dict[Row, fmpq]] = {}
        for independence in independences:
            self.cells = self._imposed(independence)
            self.marginals = {}
        if any(self._imposed(independence) != self.cells for independence in independences[:-1]):
            raise Undecidable("unmet")

    def _marginal(self, names: frozenset[str], row: Row) -> fmpq:
        places = [at for at, name in enumerate(self.names) if name in names]
        if names not in self.marginals:
            sums: dict[Row, fmpq] = defaultdict(fmpq)
            for cell, share in self.cells.items():
                sums[tuple(cell[at] for at in places)] += share
            self.marginals[names] = sums
        return self.marginals[names][tuple(row[at] for at in places)]

    def _imposed(self, independence: Independence) -> dict[Row, fmpq]:
        first, second, given = independence
        return {
            row: share
            * self._marginal(first | given, row)
            * self._marginal(second | given, row)
            / (self._marginal(given, row) * self._marginal(first | second | given, row))
            for row, share in self.cells.items()
        }

    def chance(self, event: Expr, given: Expr, outcomes: Mapping[str, int]) -> fmpq:
        """A variable on its own is the event that it takes its current outcome."""
        current = tuple(outcomes.get(name, 0) for name in self.names)

        def happens(part: Expr, row: Row) -> bool:
            if part.op == "sym":
                at = self.names.index(part.name)
                return row[at] == current[at]
            results = (happens(argument, row) for argument in part.args)
            return all(results) if part.op == "and" else any(results) == (part.op == "or")

        def measure(*parts: Expr) -> fmpq:
            if all(part.op == "sym" for part in parts):
                return self._marginal(frozenset(part.name for part in parts), current)
            return sum((share for row, share in self.cells.items() if all(happens(p, row) for p in parts)), fmpq(0))

        if not (below := measure(*given.args)):
            raise Undefined
        return measure(*event.args, *given.args) / below
