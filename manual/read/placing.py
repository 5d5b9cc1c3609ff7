"""A tree that was read from a rewritten text, with its offsets led back to what was typed."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec.structs import replace

from manual.model.document import Code, Formula, Inline, InlineCode, Lost, Section, Text, Token
from manual.read.traced import Traced
from manual.read.tree import Rewriter


def placed(sections: Sequence[Section], traced: Traced, typed: str) -> list[Section]:
    if traced.text == typed:
        return list(sections)
    placer = _Placer(traced, typed)
    rewriter = Rewriter(placer.inlines, placer.code)
    starts = list(accumulate((traced.span(section.start, section.start)[0] for section in sections), max))
    return [
        replace(rewriter.section(section), start=start, end=end)
        for section, start, end in zip(sections, starts, [*starts[1:], len(typed)], strict=False)
    ]


class _Placer:
    def __init__(self, traced: Traced, typed: str) -> None:
        self.traced = traced
        self.typed = typed

    def code(self, code: Code) -> Code:
        return Code(code.text, code.language, *self.traced.span(code.start, code.end))

    def inlines(self, nodes: Sequence[Inline]) -> Iterator[Inline]:
        for node in nodes:
            if isinstance(node, Formula):
                yield self._formula(node)
            elif isinstance(node, Text) and len(node.text) == node.end - node.start:
                done = 0
                for piece in self.traced.cut(node.start, node.end):
                    words = node.text[done : (done := done + len(piece.text))]
                    yield Text(words, piece.start, piece.end) if piece.is_copy else _stand_in(words, *piece[1:3])
            elif isinstance(node, Text):
                yield _stand_in(node.text, *self.traced.span(node.start, node.end))
            elif isinstance(node, InlineCode):
                yield InlineCode(node.text, *self.traced.span(node.start, node.end))
            else:
                yield replace(node, start=self.traced.span(node.start, node.start)[0]) if type(node) is Lost else node

    def _formula(self, formula: Formula) -> Formula:
        own = self.traced.part(formula.start, formula.end)
        start, end = own.span(0, len(own.text))
        tokens = formula.tokens
        if len(own.pieces) > 1 or not own.pieces[0].is_copy:
            spans = (own.span(token.start, token.end) for token in tokens)
            tokens = tuple(Token(t.text, a - start, b - start) for t, (a, b) in zip(tokens, spans, strict=True))
        return replace(formula, source=self.typed[start:end], start=start, tokens=tokens)


def _stand_in(words: str, start: int, end: int) -> Text:
    """Words as long as their span would pass for a copy of it."""
    return Text(words, start, end - (len(words) == end - start))
