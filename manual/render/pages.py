"""The pages of a large HTML manual. They follow the book's structure, so that an address survives edits elsewhere."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from manual.render.book import Chapter, Entry, Part
from manual.render.volumes import weight

EXERCISES = 50  # on a page of a long text that has no chapters


@dataclass(slots=True)
class Page:
    name: str
    title: str
    parts: list[Part]  # with this page's chapters and entries only
    group: str = ""  # the title of what it shares with its neighbours
    label: str = ""  # its title among them


def paginate(parts: list[Part], limit: int) -> Iterator[Page]:
    """A page is a folder's or a site's chapter, or a text. Only one that outweighs `limit` is divided further.

    The first of its pages keeps the address, from which the script forwards a link to what has moved.
    """
    for anchor, members in groupby(parts, lambda part: part.group_anchor or part.anchor):
        run = list(members)
        title = run[0].group or run[0].title
        if weight(entry for part in run for entry in part.entries) <= limit:
            yield Page(f"{anchor}.html", title, run, label=title)
            continue
        pieces = [piece for part in run for piece in _pieces(part, limit)]
        for index, (own, names, piece) in enumerate(pieces):
            label = " · ".join(filter(None, (piece.name * bool(piece.group), *names))) or title
            whole = title if label == title else f"{title} · {label}"
            yield Page(f"{own if index else anchor}.html", whole, [piece], title * (len(pieces) > 1), label)


def _pieces(part: Part, limit: int) -> Iterator[tuple[str, tuple[str, ...], Part]]:
    """Each with the anchor that names it, and its titles within the text."""
    if weight(part.entries) <= limit:
        yield part.anchor, (), part
        return
    stretches = [stretch for chapters in _outermost(part.chapters) for stretch in _stretches(chapters, limit)]
    for index, (anchor, names, chapters) in enumerate(stretches):
        yield anchor if index else part.anchor, names, replace(part, chapters=chapters, continued=index > 0)


def _outermost(chapters: list[Chapter]) -> Iterator[list[Chapter]]:
    return (list(run) for _, run in groupby(chapters, lambda chapter: chapter.title.partition(" · ")[0]))


def _stretches(chapters: list[Chapter], limit: int) -> Iterator[tuple[str, tuple[str, ...], list[Chapter]]]:
    if weight(entry for chapter in chapters for entry in chapter.entries) <= limit:
        yield chapters[0].anchor, (chapters[0].title.partition(" · ")[0],), chapters
        return
    for chapter in chapters:
        if weight(chapter.entries) <= limit:
            yield chapter.anchor, (chapter.title,), [chapter]
            continue
        for index, entries in enumerate(_by_number(chapter.entries)):
            ids = [entry.section.id for entry in entries if entry.section.id]
            names = chapter.title, " – ".join(dict.fromkeys(ids[:1] + ids[-1:]))
            anchor = entries[0].anchor if index else chapter.anchor
            yield anchor, names, [replace(chapter, entries=entries, continued=index > 0)]


def _by_number(entries: list[Entry]) -> list[list[Entry]]:
    """Exercises 3.1 to 3.50 stay together, as do 51 to 100, whatever is added to the others."""
    runs: list[list[Entry]] = []
    last: tuple[object, ...] | None = None
    for entry in entries:
        numbers = re.findall(r"\d{1,9}", entry.section.id or "")
        key = (numbers[:-1][:1], (int(numbers[-1]) - 1) // EXERCISES) if numbers else last
        if not runs or (last is not None and key != last) or (not numbers and len(runs[-1]) >= EXERCISES):
            runs.append([])
        runs[-1].append(entry)
        last = key
    return runs
