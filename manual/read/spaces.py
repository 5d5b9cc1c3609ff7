"""Invisible characters. The text is read without them, and the offsets are then led back to the file."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from manual.model.document import Code, Formula, Inline, InlineCode, Lost, Repair, Section, Text
from manual.read.source import Lines, relocated
from manual.read.tree import Rewriter

_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u2028\u2029\x85\x0b\x0c]")
# Joiners matter in emoji and in scripts such as Persian.
_ZERO_WIDTH = re.compile(
    "[\u200b\u200e\u200f\u2060-\u2064\ufeff\xad]|(?<![\u0600-\u0dff\U0001f000-\U0001faff])[\u200c\u200d]"
)
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}m")  # of a text that was saved from a terminal
_CONTROL = re.compile("[\x00-\x06\x0e-\x1a]")
_DROPPED = re.compile(f"{_ZERO_WIDTH.pattern}|{_COLOUR.pattern}|{_CONTROL.pattern}")


class Cleaned:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = _DROPPED.sub("", _ODD_SPACE.sub(" ", typed))
        # For each character that was removed, the offset in the clean text of the one after it.
        removed = (at for match in _DROPPED.finditer(typed) for at in range(*match.span()))
        self.gaps = [at - index for index, at in enumerate(removed)]

    def repairs(self) -> list[Repair]:
        if self.text == self.typed:
            return []
        lines = Lines(self.typed)
        rules = (
            ("odd-space", _ODD_SPACE, " "),
            ("zero-width", _ZERO_WIDTH, ""),
            ("colour-code", _COLOUR, ""),
            ("control-character", _CONTROL, ""),
        )
        found = (
            Repair(lines.at(match.start()), rule, f"U+{ord(match[0][0]):04X}{match[0][1:]}", after)
            for rule, pattern, after in rules
            for match in pattern.finditer(self.typed)
        )
        return list(dict.fromkeys(found))

    def restore(self, section: Section) -> Section:
        if self.text == self.typed:
            return section
        section = Rewriter(self._inlines, self._code).section(section)
        return replace(section, start=self._end(section.start), end=self._end(section.end))

    def _start(self, offset: int) -> int:
        return offset + bisect_right(self.gaps, offset)

    def _end(self, offset: int) -> int:
        return offset + bisect_left(self.gaps, offset)

    def _code(self, code: Code) -> Code:
        return replace(code, start=self._end(code.start), end=self._end(code.end))

    def _formula(self, formula: Formula) -> Formula:
        start = self._start(formula.start)
        typed = self.typed[start : self._end(formula.end)]
        return relocated(formula, typed, start, lambda at: max(0, self._end(formula.start + at) - start))

    def _inlines(self, nodes: Sequence[Inline]) -> Iterator[Inline]:
        for node in nodes:
            if isinstance(node, Formula):
                yield self._formula(node)
            elif isinstance(node, Text) and len(node.text) == node.end - node.start:
                inner = self.gaps[bisect_right(self.gaps, node.start) : bisect_left(self.gaps, node.end)]
                cuts = list(dict.fromkeys([node.start, *inner, node.end]))
                for start, end in pairwise(cuts):
                    yield Text(node.text[start - node.start : end - node.start], self._start(start), self._end(end))
            elif isinstance(node, Text | InlineCode):
                start = self._start(node.start)
                yield replace(node, start=start, end=max(start, self._end(node.end)))
            else:
                yield replace(node, start=self._end(node.start)) if isinstance(node, Lost) else node
