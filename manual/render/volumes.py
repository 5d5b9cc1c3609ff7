"""A large manual cut into volumes: the pages of the HTML, and the stretches of the PDF that are set one at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from manual.render.book import Entry, Part

_ENTRY = 400  # what a heading and its furniture weigh


def weight(entries: Iterable[Entry]) -> int:
    """In characters of source."""
    return sum(_ENTRY * (1 + len(entry.errata)) + entry.section.end - entry.section.start for entry in entries)


def divide(parts: Iterable[Part], limit: int) -> list[list[Part]]:
    """A volume ends between texts if it can, then between chapters, and inside a chapter only if that is too long."""
    volumes: list[list[Part]] = []
    room = 0
    for piece in (piece for part in parts for piece in _pieces(part, limit)):
        own = weight(piece.entries)
        if not volumes or own > room or piece.continued:
            volumes.append([])
            room = limit
        volumes[-1].append(piece)
        room -= own
    return volumes


def _pieces(part: Part, limit: int) -> Iterator[Part]:
    piece, room = replace(part, chapters=[]), limit
    for chapter in part.chapters:
        for index, entry in enumerate(chapter.entries):
            if piece.chapters and weight([entry] if index else chapter.entries) > room:
                yield piece
                piece, room = replace(part, chapters=[], continued=True), limit
            if not index or not piece.chapters:
                piece.chapters.append(replace(chapter, entries=[], continued=index > 0))
            piece.chapters[-1].entries.append(entry)
            room -= weight([entry])
    yield piece


def anchors(parts: Iterable[Part]) -> Iterator[str]:
    """Of everything that starts in these parts and can be linked to."""
    for part in parts:
        yield from [part.anchor] * (not part.continued)
        yield from (chapter.anchor for chapter in part.chapters if not chapter.continued)
        yield from (entry.anchor for entry in part.entries)
        yield from (card.anchor for _, card in part.errata)
