"""Mark the paragraphs at which a part of an exercise, or its hint, answer or solution, begins."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from string import ascii_lowercase

from msgspec.structs import replace

from manual.model.document import (
    Block,
    Heading,
    Inline,
    ItemList,
    LineBreak,
    Opening,
    Paragraph,
    Quote,
    Role,
    Styled,
    Text,
)
from manual.read.labels import narrow, reply_role
from manual.read.tree import OBJECT, plain, split, trimmed

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_SERIES = (tuple(ascii_lowercase), _ROMAN, tuple(each.upper() for each in _ROMAN), tuple(map(str, range(1, 41))))
_NAME = r"[a-z]|[ivx]{2,4}|[IVX]{1,4}|\d\d?"
_LABEL = re.compile(
    rf"\s*(?:(?i:part) \(?({_NAME})\b[).:]*|\(({_NAME})\)|({_NAME})\)|([a-z]|[ivx]{{2,4}})\.(?=\s|$))\s*"
)
_INNER_LABEL = re.compile(rf"(?<=[\s;。{OBJECT}])\(([a-z])\)(?=[\s{OBJECT}])")
_REFERS = re.compile(r"(?i)(?:\b(?:in|of|by|from|to|and|or|see|parts?|with|for|as|using)|[由和与及])\s*$")
_MOST_INLINE = 200  # characters of a part that shares its line with the next


def with_parts(question: Sequence[Block], answer: Sequence[Block], first: Role) -> tuple[tuple[Block, ...], ...]:
    """`first` is the role of the answer's start, whose own mark was taken off."""
    marker = _Marker(_series(question) or _series(answer, lettered_only=True))
    used = {*_labels(question), *_labels(answer)}
    marker.last = ["", *takewhile(used.__contains__, marker.series)][-1]
    asked = marker.blocks(question)
    # The answer goes on with the last part that was asked, unless it starts again from the first.
    labels = [name for name in _labels(answer) if name in marker.series]
    runs_on = bool(labels) and bool(marker.seen) and labels[0] not in marker.seen and len(marker.seen) == 1
    marker.start(first, marker.part * runs_on)
    marker.alternates = runs_on or (not marker.seen and _alternates(answer))
    return tuple(asked), tuple(marker.blocks(answer))


def _label(nodes: Sequence[Inline]) -> tuple[str, int]:
    """The name of the part that some words open, and its length as typed."""
    found = _LABEL.match(narrow(plain(nodes[:4])[:20]))
    return (found[found.lastindex or 0], found.end()) if found else ("", 0)


def _lines(blocks: Sequence[Block]) -> Iterator[tuple[str, Sequence[Inline]]]:
    """Each line, with the number of the item that it opens."""
    for block in blocks:
        if isinstance(block, Paragraph | Heading):
            yield from (("", line) for line in _split_lines(block.children))
        elif isinstance(block, Quote):
            yield from _lines(block.blocks)
        elif isinstance(block, ItemList):
            for index, item in enumerate(block.items):
                yield from [(str(block.first + index), ())] if block.first is not None else ()
                yield from _lines(item)


def _split_lines(nodes: Sequence[Inline]) -> Iterator[list[Inline]]:
    """Each line keeps its end."""
    line: list[Inline] = []
    for node in nodes:
        line.append(node)
        if isinstance(node, LineBreak) or (isinstance(node, Text) and node.text == "\n"):
            yield line
            line = []
    yield line


def _labels(blocks: Sequence[Block]) -> Iterator[str]:
    for number, line in _lines(blocks):
        skipped = mark[1] if (mark := _mark(line)) else 0
        if name := number or _label(split(line, skipped)[1])[0]:
            yield name


def _series(blocks: Sequence[Block], lettered_only: bool = False) -> tuple[str, ...]:
    """The outermost kind of label is the one that comes first. Numbers in an answer alone count its steps."""
    first = next((name for name in _labels(blocks) if any(name == series[0] for series in _SERIES)), "")
    return next((each for each in _SERIES if first == each[0] and not (lettered_only and first.isdigit())), ())


def _mark(nodes: Sequence[Inline], is_heading: bool = False) -> tuple[Role, int] | None:
    emphasised = len(plain(nodes[:1])) if nodes and isinstance(nodes[0], Styled) else 0
    return reply_role(plain(nodes[:6]), emphasised, is_heading)


def _with_bareness(opens: Opening | None, nodes: Sequence[Inline]) -> Opening | None:
    mark = _mark(nodes, is_heading=True)
    return opens and replace(opens, is_bare=not plain(nodes)[mark[1] if mark else 0 :].strip())


def _alternates(blocks: Sequence[Block]) -> bool:
    """Does each part ask its question before its own solution?"""
    events = "".join(
        "p" if number or _label(line)[0] else "s" if _mark(line) else "" for number, line in _lines(blocks)
    )
    return events.startswith("p") and events.count("ps") > max(1, events.count("p") // 2)


class _Marker:
    def __init__(self, series: tuple[str, ...]) -> None:
        self.series = series
        self.role: Role = "question"
        self.part = ""
        self.seen: list[str] = []
        self.last = ""  # of its parts
        self.alternates = False
        self.is_due = False  # the next paragraph opens what `start` began

    def start(self, role: Role, part: str) -> None:
        self.role, self.part, self.is_due = role, part, True

    def blocks(self, blocks: Sequence[Block], number: str = "") -> list[Block]:
        done: list[Block] = []
        for block in blocks:
            if isinstance(block, Paragraph):
                done += self._paragraphs(block, number)
            elif isinstance(block, Heading):
                done.append(
                    replace(block, opens=_with_bareness(self._opening(block.children, number, True), block.children))
                )
            else:
                # Code and tables cannot carry a mark themselves.
                opens = self._opening((), number) if not isinstance(block, Quote | ItemList) else None
                done += [Paragraph((), _with_bareness(opens, ()))] * bool(
                    opens and (opens.part or opens.role != "solution")
                )
                done.append(self._container(block, number))
            number = ""
        return done

    def _container(self, block: Block, number: str) -> Block:
        if isinstance(block, Quote):
            return Quote(tuple(self.blocks(block.blocks, number)))
        if not isinstance(block, ItemList):
            return block
        numbers = ("" if block.first is None else str(block.first + index) for index in range(len(block.items)))
        return replace(block, items=tuple(tuple(self.blocks(*pair)) for pair in zip(block.items, numbers, strict=True)))

    def _paragraphs(self, paragraph: Paragraph, number: str) -> list[Block]:
        """A paragraph is cut where something opens inside it."""
        pieces: list[tuple[Opening | None, list[Inline]]] = []
        for line in _split_lines(paragraph.children):
            may_open = not pieces or not _REFERS.search(plain(pieces[-1][1][-3:])[-12:])
            while line:
                opens = self._opening(line, number) if may_open else None
                line, rest = split(line, self._next_in_line(line)) if opens and opens.part else (line, [])
                if opens or not pieces:
                    pieces.append((opens, []))
                pieces[-1][1].extend(line)
                line, number = rest, ""
        return [Paragraph(trimmed(nodes), _with_bareness(opens, nodes)) for opens, nodes in pieces]

    def _next_in_line(self, line: Sequence[Inline]) -> int:
        """Where the next part starts, as in "(a) 4 (b) 9"; else the line's length."""
        words = narrow(plain(line))
        for found in _INNER_LABEL.finditer(words, 4, _MOST_INLINE):
            before = words[: found.start()].rstrip()
            # After a sentence's word it is a reference, unless that word is all the answer.
            is_cited = before[-1:].isalpha() and (len(before.split()) > 3 or "," in before or _REFERS.search(before))
            if self._follows(found[1], strictly=True) and not is_cited:
                return found.start()
        return len(words)

    def _follows(self, name: str, strictly: bool = False) -> bool:
        if name not in self.series:
            return False
        step = self.series.index(name) - (self.series.index(self.part) if self.part else -1)
        # An answer may pass over parts, but (i) after (b) is a part of (b).
        return step == 1 or (not strictly and step > 0 and (name in self.seen or step <= 3))

    def _opening(self, line: Sequence[Inline], number: str, is_heading: bool = False) -> Opening | None:
        before = self.part, self.role
        name, length = (number, 0) if number else _label(line)
        if is_part := self._follows(name):
            self.role = "question" if self.alternates or (self.role == "hint" and name not in self.seen) else self.role
        if mark := _mark(split(line, length * is_part)[1], is_heading):
            self.role = mark[0]
            # A hint after the last part, like a solution after it, speaks of them all.
            if not (is_part or self.alternates or (self.role == "hint" and self.part != self.last)):
                self.part = ""
                is_part = self._follows(name := _label(split(line, mark[1])[1])[0])
        if is_part:
            self.part = name
            self.seen += [name] * (name not in self.seen)
        is_due, self.is_due = self.is_due, False
        return Opening(self.part, self.role) if is_due or before != (self.part, self.role) else None
