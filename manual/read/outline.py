"""The headings, labels and answers of a text, and the stretch that each label would cover."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from manual.model.document import ItemList, Quote
from manual.read.labels import (
    heads_part,
    heads_references,
    may_ask,
    opens_group,
)
from manual.read.starts import Start, candidate
from manual.read.tree import wording
from manual.read.units import Unit, flatten


def ends_exercise(opening: Unit, unit: Unit) -> bool:
    if not unit.level:
        return opens_group(unit.words) and unit.joint is None
    return unit.level <= (opening.level or unit.level) and not heads_part(unit.words)


class Outline:
    def __init__(self, units: Sequence[Unit]) -> None:
        self.units = units
        self.marks = [unit.mark for unit in units]
        self.answers = [0, *accumulate(bool(mark and not mark.proof) for mark in self.marks)]
        self.reaches: dict[int, int] = {}
        self.parents = self._parents()
        self.chosen: dict[int, Start] = {}
        self.inside = [False] * len(units)
        starts = filter(None, (candidate(index, unit, units[index - 1].words) for index, unit in enumerate(units)))
        self.starts = [start for start in starts if not self._in_references(start)]

    def _parents(self) -> list[int | None]:
        """The heading that each unit stands under."""
        parents: list[int | None] = []
        above: list[int] = []
        for index, unit in enumerate(self.units):
            while unit.level and not unit.mark and above and self.units[above[-1]].level >= unit.level:
                self.reaches[above.pop()] = index
            parents.append(above[-1] if above else None)
            if unit.level and not unit.mark:
                above.append(index)
        return parents

    def _under(self, start: Start, test: Callable[[str], bool]) -> bool:
        parent = self.parents[start.index]
        return parent is not None and test(self.units[parent].words[:200])

    def _in_references(self, start: Start) -> bool:
        listed = start.form in ("item", "line") or isinstance(self.units[start.index].block, ItemList)
        return listed and self._under(start, heads_references)

    def _end(self, start: Start, following: int | None = None) -> int:
        opening = self.units[start.index]
        limit = following or len(self.units)
        return next((at for at in range(start.index + 1, limit) if ends_exercise(opening, self.units[at])), limit)

    def _extents(self, series: Sequence[Start]) -> list[tuple[Start, int]]:
        following = [*(start.index for start in series[1:]), None]
        return [(start, self._end(start, limit)) for start, limit in zip(series, following, strict=False)]

    def _take(self, starts: Iterable[Start], nested: bool = False) -> None:
        free = [start for start in starts if not self.inside[start.index]]
        for start, end in self._extents(free):
            self.chosen[start.index] = start
            covered = start.index + 1 if nested else end
            self.inside[start.index : covered] = [True] * (covered - start.index)

    def _reach(self, heading: int) -> int:
        """The first unit that is no longer under a heading."""
        return self.reaches.get(heading, len(self.units))

    def _has_chosen(self, heading: int) -> bool:
        return any(index in self.chosen for index in range(heading + 1, self._reach(heading)))

    def _shows_exercise(self, start: Start, end: int) -> bool:
        """Does it ask something, or have an answer?"""
        unit = self.units[start.index]
        if self.answers[end] > self.answers[start.index + 1]:
            return True
        if start.is_answered or self._has_quoted_answer(start, end):
            return True
        if isinstance(unit.block, ItemList):
            inner = flatten(unit.block.items[0])
            return any(part.mark for part in inner[1:]) or may_ask(wording(unit.block.items[0][:1]))
        return may_ask(unit.words[start.label.end :])

    def _has_quoted_answer(self, start: Start, end: int) -> bool:
        block = self.units[start.index].block
        blocks = [*(block.items[0] if isinstance(block, ItemList) else [block])]
        blocks += (unit.block for unit in self.units[start.index + 1 : min(end, start.index + 4)])
        return not isinstance(blocks[0] if blocks else None, Quote) and any(isinstance(at, Quote) for at in blocks)
