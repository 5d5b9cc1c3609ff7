"""A generic distribution as a random joint table, with the independence that the text states."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from flint import fmpq

from manual.maths.term import Chance, Event, Product, Term
from manual.maths.values import Undefined
from manual.model.undecidable import Undecidable

MAX_VARIABLES = 6
Row = tuple[int, ...]


class Independence(NamedTuple):
    first: frozenset[str]
    second: frozenset[str]
    given: frozenset[str] = frozenset()


def mutually_independent(names: Sequence[str]) -> tuple[Independence, ...]:
    return tuple(Independence(frozenset({names[at]}), frozenset(names[:at])) for at in range(1, len(names)))


def _is_plain(event: Event) -> bool:
    return all(isinstance(member, str) for member in event.members)


def stated_independence(left: Term, right: Term) -> tuple[Independence, ...]:
    """What a factorisation such as p(x,y) = p(x)p(y), or p(z|x,y) = p(z|y), says."""
    chances = (left, *(right.parts if isinstance(right, Product) else (right,)))
    pending = [
        (frozenset(each.event.variables), frozenset(each.given.variables))
        for each in chances
        if isinstance(each, Chance) and _is_plain(each.event) and _is_plain(each.given)
    ]
    if len(pending) < len(chances):
        return ()
    wanted, known = pending.pop(0)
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

    def chance(self, event: Event, given: Event, outcomes: Mapping[str, int]) -> fmpq:
        current = tuple(outcomes.get(name, 0) for name in self.names)

        def happens(part: Event | str, row: Row) -> bool:
            if isinstance(part, str):
                at = self.names.index(part)
                return row[at] == current[at]
            results = (happens(member, row) for member in part.members)
            return all(results) if part.op == "and" else any(results) == (part.op == "or")

        def measure(whole: Event) -> fmpq:
            if _is_plain(whole):
                return self._marginal(frozenset(whole.variables), current)
            return sum((share for row, share in self.cells.items() if happens(whole, row)), fmpq(0))

        if not (below := measure(given)):
            raise Undefined
        return measure(Event("and", event.members + given.members)) / below
