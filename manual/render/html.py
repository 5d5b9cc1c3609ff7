"""The HTML manual: one page, or several for a large one, that work from a folder."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from manual.model.document import Formula, Repair
from manual.model.findings import CheckedStep
from manual.model.pandoc import package_folder
from manual.render.book import Book, Entry, Part, plain
from manual.render.cards import Cards
from manual.render.fragments import Fragments
from manual.render.html_writer import INDEX, HtmlWriter
from manual.render.job import Job
from manual.render.volumes import anchors, divide, weight
from manual.tex import formula

ONE_PAGE = 160_000  # characters of source
PAGE = 60_000


@dataclass(slots=True)
class Page:
    name: str
    title: str
    parts: list[Part]  # with this page's chapters and entries only


def files(job: Job) -> Iterator[tuple[str, bytes]]:
    writer, book = HtmlWriter(job), job.book
    pages = _paginate(book)
    homes = writer.homes = {anchor: page.name for page in pages for anchor in anchors(page.parts)}
    shared = {"pages": pages, "details": _Details(job)}
    for index, page in enumerate(pages):
        writer.page = page.name
        fragments = Fragments.of(job.options, page.name)
        text = writer.fill("page.html.j2", fragments, page=page, index=index, href=writer.address, **shared)
        if fragments:
            fragments.save()
        yield f"html/{page.name}", text.encode()
    index_of_words = [_searchable(part, entry, homes[entry.anchor]) for part in book.parts for entry in part.entries]
    yield "html/search.js", f"window.manualIndex = {json.dumps(index_of_words, ensure_ascii=False)};".encode()
    for name in ("manual.css", "manual.js"):
        yield f"html/{name}", job.theme.path(name).read_bytes()
    if fonts := package_folder("ziamath"):
        yield "html/STIXTwoMath-Regular.ttf", (fonts / "fonts" / "STIXTwoMath-Regular.ttf").read_bytes()
    yield from ((f"html/{name}", content) for name, content in writer.picture_files())


def _paginate(book: Book) -> list[Page]:
    if weight(book.entries) <= ONE_PAGE:
        return [Page(INDEX, book.title, book.parts)]
    pages = [Page(INDEX, book.title, [])]
    for parts in divide(book.parts, PAGE):
        first = parts[0]
        name, title = first.anchor, first.title
        if first.continued:
            name = first.entries[0].anchor
            names = title * (title != book.title), first.chapters[0].title, first.entries[0].name
            title = " · ".join(filter(None, names))
        pages.append(Page(f"{name}.html", title, parts))
    return pages


def _searchable(part: Part, entry: Entry, page: str) -> list[str]:
    passages = (*entry.question, *entry.answer, *entry.supplied)
    cards = (*entry.loose, *entry.checks, *(card for passage in passages for card in passage.cards))
    words = [plain(entry.section.title), plain(entry.problem), *(plain(passage.blocks) for passage in passages)]
    words += [plain(line.content) for card in cards for line in card.lines if line.role != "evidence"]
    return [f"{page}#{entry.anchor}", entry.name, part.title, entry.status or "", " ".join(filter(None, words))]


class _Details:
    """What only the HTML has room for: each step's reading, and the text as it was saved."""

    def __init__(self, job: Job) -> None:
        self.cards = Cards(job.theme.labels, job.options.language)
        self._repairs: dict[int, dict[int, list[Repair]]] = {}

    def formula(self, step: CheckedStep) -> tuple[Formula]:
        return (formula(step.step.tex),)

    def source(self, entry: Entry) -> str:
        return entry.text.document.text[entry.section.start : entry.section.end].strip("\n")

    def repairs(self, entry: Entry) -> list[Repair]:
        """Their lines count from the exercise's first."""
        document, section = entry.text.document, entry.section
        if id(document) not in self._repairs:
            by_line = self._repairs[id(document)] = {}
            for repair in document.repairs:
                by_line.setdefault(repair.line, []).append(repair)
        lines = range(section.line, section.line + self.source(entry).count("\n") + 1)
        found = (repair for line in lines for repair in self._repairs[id(document)].get(line, ()))
        return [replace(repair, line=repair.line - section.line) for repair in found]
