"""A text that was rewritten for reading, in which every character still knows where it was typed."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple


class Piece(NamedTuple):
    """Either a copy of its span, character for character, or a text that stands for the span as a whole."""

    text: str
    start: int
    end: int
    is_copy: bool = False


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


class Traced:
    def __init__(self, pieces: Iterable[Piece] = ()) -> None:
        self.pieces = [piece for piece in pieces if piece.text]
        self.text = "".join(piece.text for piece in self.pieces)
        self._starts = [0, *accumulate(len(piece.text) for piece in self.pieces)]

    @classmethod
    def of(cls, text: str, start: int = 0) -> Traced:
        return cls([Piece(text, start, start + len(text), True)])

    def cut(self, start: int, end: int) -> list[Piece]:
        pieces = []
        index = bisect_right(self._starts, start) - 1
        while start < end and index < len(self.pieces):
            piece, base = self.pieces[index], self._starts[index]
            text = piece.text[start - base : end - base]
            first = piece.start + start - base
            pieces.append(Piece(text, first, first + len(text), True) if piece.is_copy else piece._replace(text=text))
            start, index = start + len(text), index + 1
        return pieces

    def part(self, start: int, end: int) -> Traced:
        return Traced(self.cut(start, end))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch was typed: the least span that holds all of it."""
        if start >= len(self.text):
            return (self.pieces[-1].end,) * 2 if self.pieces else (0, 0)
        index = bisect_right(self._starts, start) - 1
        piece, base = self.pieces[index], self._starts[index]
        if piece.is_copy and end <= self._starts[index + 1]:
            return piece.start + start - base, piece.start + max(start, end) - base
        pieces = self.cut(start, max(end, start + 1))
        first = min(piece.start for piece in pieces)
        return first, max(piece.end for piece in pieces) if start < end else first

    def edited(self, edits: Iterable[Edit]) -> Traced:
        """Of two edits that overlap, the first is made."""
        pieces: list[Piece] = []
        done = 0
        for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
            if start >= done:
                pieces += *self.cut(done, start), Piece(text, *self.span(start, end))
                done = end
        return Traced([*pieces, *self.cut(done, len(self.text))]) if pieces else self
