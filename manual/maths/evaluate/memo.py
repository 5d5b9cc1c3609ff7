"""The values of costly sides, which come again: in the next step of a chain, beside a correction, in a translation."""

from functools import lru_cache
from typing import NamedTuple

from manual.maths.evaluate.draws import Key, Style
from manual.maths.evaluate.evaluator import Evaluator
from manual.maths.evaluate.sampling import Point
from manual.maths.term import Term
from manual.maths.values import Undefined, Value
from manual.model.undecidable import Undecidable

WORTH_KEEPING = 20  # operations


class _Found(NamedTuple):
    value: Value
    operations: int
    read: dict[Key | str, Value]


@lru_cache(maxsize=256)
def _values_of(side: Term, imaginary: bool, functions: frozenset[str]) -> dict[tuple[int, Style], _Found]:
    return {}


def side_value(evaluator: Evaluator, side: Term) -> Value:
    """As `evaluator.value`, with the same effect on its budget and its point, so no verdict depends on the past."""
    point, budget = evaluator.point, evaluator.budget
    if not side.parts or point.world.random or point.world.is_termwise:
        return evaluator.value(side)
    known, before = _values_of(side, point.world.imaginary, point.world.shapes.functions), budget.left
    found = known.get((point.seed, point.style))
    if found and found.operations <= before and _gives(point, found.read):
        budget.left -= found.operations
        return found.value
    evaluator.read = {}
    value = evaluator.value(side)
    if before - budget.left >= WORTH_KEEPING:
        known[point.seed, point.style] = _Found(value, before - budget.left, evaluator.read)
        evaluator.read = {}
    return value


def _gives(point: Point, read: dict[Key | str, Value]) -> bool:
    """Seeded values are remembered too, so the same value is the same object."""
    try:
        return all((point.size(key) if isinstance(key, str) else point.value(key)) is was for key, was in read.items())
    except Undefined, Undecidable:
        return False
