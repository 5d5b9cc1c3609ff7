"""Where the signs of checked steps and the marks of errata fall in a section."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from manual.model.document import Block, Code, Image, Inline, Lost, leaves
from manual.model.findings import CheckedStep
from manual.render.cards import Card

_WORST_FIRST = ("refuted", "excused", "undecided", "tested", "proved", "given")


@dataclass(frozen=True, slots=True)
class Mark:
    """The steps that share one relation sign."""

    anchor: str
    steps: tuple[CheckedStep, ...]

    @property
    def sign(self) -> str:
        signs = ("excused" if step.excuse else step.step.judgement.verdict for step in self.steps)
        return min(signs, key=_WORST_FIRST.index)

    @property
    def is_printed(self) -> bool:
        return self.sign not in ("given", "undecided")


@dataclass(slots=True)
class Run:
    """A stretch of prose or of a formula, with what is printed on it."""

    text: str
    faulty: bool = False
    marks: Sequence[Mark] = ()
    cards: Sequence[Card] = ()  # those whose number follows it

    @property
    def signs(self) -> list[str]:
        return [mark.sign for mark in self.marks if mark.is_printed]


def spans(nodes: Sequence[Block | Inline]) -> list[tuple[int, int]]:
    return [(leaf.start, leaf.end) for leaf in leaves(nodes) if leaf and not isinstance(leaf, Image | Lost)]


class Marks:
    """Answers by bisection, so that a section with thousands of steps costs no more for each."""

    def __init__(
        self,
        nodes: Sequence[Block | Inline] = (),
        steps: Sequence[CheckedStep] = (),
        cards: Sequence[Card] = (),
        anchor: str = "",
        text: str = "",
    ) -> None:
        self._text = text
        printed = sorted(spans(nodes)) if cards or any(map(_is_marked_answer, steps)) else []

        def last_printed(end: int) -> int | None:
            """A span may end in a delimiter, which is not printed."""
            index = bisect_left(printed, (end, 0))
            return min(end, printed[index - 1][1]) - 1 if index else None

        by_sign = defaultdict[int, list[CheckedStep]](list)
        for each in steps:
            # An answer has no relation sign, so its mark follows it, unless the step that it ends has the same fault.
            if not (each.is_answer and each.is_wrong and each.is_within(steps)):
                by_sign[(_is_marked_answer(each) and last_printed(each.step.end)) or each.step.at].append(each)
        self._signs = sorted(by_sign)
        self.all = [Mark(f"{anchor}-step-{number}", tuple(by_sign[at])) for number, at in enumerate(self._signs, 1)]

        self._fault_cards = [card for card in cards if card.is_fault]
        faults = sorted(card.span for card in cards if card.span and card.is_fault)
        self._fault_starts = [start for start, _ in faults]
        self._fault_reach = list(accumulate((end for _, end in faults), max))
        self._fault_edges = sorted({edge for fault in faults for edge in fault})

        placed = [(at, card) for card in cards if card.span and (at := last_printed(card.span[1])) is not None]
        placed.sort(key=lambda pair: pair[0])
        self._card_places = [place for place, _ in placed]
        self._cards = [card for _, card in placed]

    def faulty(self, start: int, end: int) -> bool:
        index = bisect_left(self._fault_starts, end)
        return index > 0 and self._fault_reach[index - 1] > start

    def card_on(self, checked: CheckedStep) -> Card | None:
        """The erratum that explains a refuted step: one that holds its sign, or else any that touches it."""
        step = checked.step
        if step.judgement.verdict != "refuted":
            return None
        spanned = [(card, *card.span) for card in self._fault_cards if card.span]
        touching = [(card, start, end) for card, start, end in spanned if start < step.end and step.start < end]
        touching.sort(key=lambda each: (each[1:] != (step.start, step.end), not each[1] <= step.at < each[2]))
        return touching[0][0] if touching else None

    def faulty_lines(self, code: Code) -> list[int]:
        """Counted from 1. A block's span includes its fences, so its lines are looked for in the text."""
        faulty, place = [], code.start
        for number, line in enumerate(code.text.split("\n") if self.faulty(code.start, code.end) else (), 1):
            if line.strip() and (found := self._text.find(line.strip(), place, code.end)) >= 0:
                place = found + len(line.strip())
                faulty += [number] * self.faulty(found, place)
        return faulty

    def marks(self, start: int, end: int) -> list[Mark]:
        return self.all[bisect_left(self._signs, start) : bisect_left(self._signs, end)]

    def cards(self, start: int, end: int) -> list[Card]:
        return self._cards[bisect_left(self._card_places, start) : bisect_left(self._card_places, end)]

    def run(self, text: str, start: int, end: int) -> Run:
        return Run(text, self.faulty(start, end), self.marks(start, end), self.cards(start, end))

    def runs(self, text: str, start: int, end: int) -> list[Run]:
        """Prose, cut wherever its marks change."""
        if len(text) != end - start:
            return [self.run(text, start, end)]
        cuts = {start, end, *_between(self._fault_edges, start, end)}
        cuts.update(place + 1 for place in _between(self._card_places, start, end))
        cuts.update(cut for at in _between(self._signs, start, end) for cut in (at, at + 1))
        return [self.run(text[first - start : last - start], first, last) for first, last in pairwise(sorted(cuts))]


def _is_marked_answer(step: CheckedStep) -> bool:
    return step.is_answer and step.step.judgement.verdict != "undecided"


def _between(places: list[int], start: int, end: int) -> list[int]:
    return places[bisect_left(places, start) : bisect_right(places, end - 1)]


UNMARKED = Marks()
