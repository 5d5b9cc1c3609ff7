"""A stretch of the text, with its formulas found."""

import re
from bisect import bisect_right

from manual.model.document import Inline, InlineCode, Text
from manual.read.bare import find_bare
from manual.read.code import unfenced
from manual.read.images import formula_in_address, picture
from manual.read.source import Escapes, Source
from manual.read.spans import Scanner, Span

MASK = "\ue000"  # to a markup parser, a letter
_QUOTED = re.compile(r"(?:[ \t]{0,40}(?:(?:[-*+]|\d{1,3}[.)]) +)*>)*")
_LINE = re.compile(r"[^\n]+|\n")


class Prose:
    def __init__(self, source: Source, start: int, end: int, dialect: str, escapes: Escapes | None = None) -> None:
        self.source = source
        self.start = start
        self.end = end
        self.escapes = escapes
        spans = Scanner(source, start, end).scan(dialect) if dialect == "latex" else self._loose_spans(dialect)
        self.spans = [span for span in spans if span.kind != "literal"]
        self.ends = [span.end for span in self.spans]

    def _loose_spans(self, dialect: str) -> list[Span]:
        """Outside LaTeX, code may have no fence and maths no delimiters."""
        source = self.source
        warned = len(source.messages)
        spans = Scanner(source, self.start, self.end).scan(dialect)
        blocks = [span for span in spans if "\n" in source.text[span.start : span.end]]
        if listings := [found for gap in self._gaps(blocks) for found in unfenced(source.text, *gap)]:
            # A dollar sign in the code may have been paired with one outside it.
            del source.messages[warned:]
            spans = [Span(start, end, "code", start, end) for start, end in listings]
            for start, end in listings:
                source.repair(start, "unfenced-code", source.text[start:end].partition("\n")[0], "code block")
            spans = sorted(spans + [span for gap in self._gaps(spans) for span in Scanner(source, *gap).scan(dialect)])
        return sorted(spans + find_bare(source.text, self._gaps(spans)))

    def _gaps(self, spans: list[Span]) -> list[tuple[int, int]]:
        starts, ends = [self.start, *(span.end for span in spans)], [*(span.start for span in spans), self.end]
        return [(start, end) for start, end in zip(starts, ends, strict=True) if start < end]

    def masked(self) -> str:
        """The stretch with every span, line ends included, turned into as many letters."""
        pieces: list[str] = []
        done = self.start
        for span in self.spans:
            pieces += self.source.text[done : span.start], MASK * (span.end - span.start)
            done = span.end
        return "".join(pieces) + self.source.text[done : self.end]

    def within(self, start: int, end: int) -> list[Span]:
        first = last = bisect_right(self.ends, start)
        while last < len(self.spans) and self.spans[last].start < end:
            last += 1
        return self.spans[first:last]

    def inlines(self, start: int, end: int) -> list[Inline]:
        """Words and formulas. Each line end is a text of its own."""
        nodes: list[Inline] = []
        for span in self.within(start, end):
            if span.start >= start:
                nodes += self._words(start, span.start) + self._nodes(span)
            start = span.end
        return nodes + self._words(start, end)

    def _words(self, start: int, end: int) -> list[Inline]:
        return [Text(line[0], *line.span()) for line in _LINE.finditer(self.source.text, start, end)]

    def _nodes(self, span: Span) -> list[Inline]:
        source = self.source
        inside = source.text[span.first : span.last]
        match span.kind:
            case "comment":
                return []
            case "definition":
                source.define(inside)
                return []
            case "code":
                return [InlineCode(inside, span.first, span.last)]
            case "embed":
                return [picture(source, inside, "", span.start)]
            case "address":
                return formula_in_address(source, span.first, span.last) or []
            case "copies":
                source.repair(span.start, "triple-copy", source.text[span.start : span.end], inside)
        display = span.kind == "display"
        if span.kind in ("bare", "copies"):
            alone = source.text[span.start - 1 : span.start] in "\n" and source.text[span.end : span.end + 1] in "\n"
            display = alone or "\n" in inside
        return self.formula(span.first, span.last, display=display, line=span.start)

    def formula(self, start: int, end: int, *, display: bool, line: int) -> list[Inline]:
        """A formula that opens on the line of the offset `line`, which may be quoted."""
        source = self.source
        # The line that opens it may run on from a quoted one with no mark of its own.
        closes_alone = not source.text[max(start, end - 40) : end].rpartition("\n")[2].strip("> \t")
        depth = self._quote_depth(line) or (self._quote_depth(end) if closes_alone else 0)
        return source.formula(start, end, display=display, escapes=_quote_marks(depth) if depth else self.escapes)

    def _quote_depth(self, offset: int) -> int:
        source = self.source
        marks = source.markdown and _QUOTED.match(source.text, source.lines.starts[source.lines.at(offset) - 1])
        return marks[0].count(">") if marks else 0


def _quote_marks(depth: int) -> Escapes:
    """A sign beyond the quotation's own is a relation."""
    return re.compile(rf"(?:\n|^(?=> ))(?:[ \t]*>){{1,{depth}}}"), lambda marks: marks.replace(">", " ")
