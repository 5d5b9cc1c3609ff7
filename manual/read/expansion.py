"""An author's own command in prose, expanded so that its arguments keep their places in the file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from manual.model.document import Code, Formula, Inline, InlineCode, Lost, Text
from manual.read.flow import Flow, rewritten
from manual.read.tree import Rewriter, part
from manual.tex import Macro


class Expansion:
    def __init__(self, file: str, call: tuple[int, int], macro: Macro, arguments: Sequence[tuple[int, int] | None]):
        self.file = file
        self.call = call
        self.text = ""
        self.copies: list[tuple[int, int, int]] = []  # a span of the expansion, and how far on in the file it stands
        for index, piece in enumerate(re.split(r"#([1-9])", macro.body)):
            span = arguments[int(piece) - 1] if index % 2 and int(piece) <= len(arguments) else None
            if span:
                self.copies.append((len(self.text), len(self.text) + span[1] - span[0], span[0] - len(self.text)))
            self.text += file[span[0] : span[1]] if span else (macro.default or "") if index % 2 else piece

    def placed(self, flow: Flow) -> Flow:
        """What was read from the expansion, with the file's offsets."""
        return rewritten(flow, Rewriter(self._inlines, self._code))

    def _span(self, start: int, end: int) -> tuple[int, int]:
        shift = next((shift for first, last, shift in self.copies if first <= start and end <= last), None)
        return self.call if shift is None else (start + shift, end + shift)

    def _code(self, code: Code) -> Code:
        return Code(code.text, code.language, *self._span(code.start, code.end))

    def _inlines(self, nodes: Sequence[Inline]) -> Iterator[Inline]:
        for node in nodes:
            if isinstance(node, Formula):
                yield self._formula(node)
            elif isinstance(node, Text) and len(node.text) == node.end - node.start:
                edges = {edge - node.start for copy in self.copies for edge in copy[:2] if node.start < edge < node.end}
                for piece in (part(node, *cut) for cut in pairwise([0, *sorted(edges), len(node.text)])):
                    yield Text(piece.text, *self._span(piece.start, piece.end))
            elif isinstance(node, Text | InlineCode):
                yield type(node)(node.text, *self._span(node.start, node.end))
            else:
                yield replace(node, start=self.call[0]) if isinstance(node, Lost) else node

    def _formula(self, formula: Formula) -> Formula:
        start, end = self._span(formula.start, formula.end)
        if (start, end) != self.call:
            return replace(formula, start=start)
        tokens = tuple(token._replace(start=0, end=end - start) for token in formula.tokens)
        return replace(formula, source=self.file[start:end], start=start, tokens=tokens)
