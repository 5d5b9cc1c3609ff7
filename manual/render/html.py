"""The HTML manual: one page, or several for a large one, that work from a folder."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import batched, starmap

import msgspec
from msgspec.structs import replace

from manual.cache.recent import FORGETFUL
from manual.model.document import Formula, Message, Repair
from manual.model.findings import CheckedStep
from manual.model.pandoc import package_folder
from manual.render.book import Entry
from manual.render.cards import Cards
from manual.render.fragments import Fragments
from manual.render.html_writer import INDEX, HtmlWriter
from manual.render.job import Job
from manual.render.pages import Page, paginate
from manual.render.pictures import Picture
from manual.render.search import printed
from manual.render.theme import BUILT_IN
from manual.render.volumes import anchors, weight
from manual.render.writer import Draft, Spelt
from manual.tex import formula

ONE_PAGE = 160_000  # characters of source
PAGE = 120_000
PAGES_AT_ONCE = 64
FONT = "STIXTwoMath-Regular.ttf"


@dataclass(slots=True)
class _Written:
    draft: Draft | None  # until its formulas are put in
    warnings: dict[Message, None]
    linked: dict[str, str]
    pictures: dict[str, Picture | None]
    content: bytes = b""
    words: dict[str, str] = field(default_factory=dict)  # of each exercise, for the search


def files(job: Job) -> Iterator[tuple[str, bytes]]:
    writer, book = HtmlWriter(job), job.book
    if weight(book.entries) <= ONE_PAGE:
        pages = [Page(INDEX, book.title, book.parts)]
    else:
        pages = [Page(INDEX, book.title, []), *paginate(book.parts, PAGE)]
    homes = writer.homes = {anchor: page.name for page in pages for anchor in anchors(page.parts)}
    words: dict[str, str] = {}
    pictures: dict[str, Picture | None] = {}
    warnings = job.warnings
    for page, written in zip(pages, _pages(writer, pages), strict=True):
        words |= written.words
        pictures |= written.pictures
        warnings |= written.warnings
        yield f"html/{page.name}", written.content
    writer.pictures, job.warnings = pictures, warnings
    rows = [
        [
            f"{homes[entry.anchor]}#{entry.anchor}",
            entry.name,
            part.title,
            entry.status or "",
            words.get(entry.anchor, ""),
        ]
        for part in book.parts
        for entry in part.entries
    ]
    yield "html/search.js", b"window.manualIndex = %b;" % msgspec.json.encode(rows)
    for name in ("manual.css", "manual.js"):
        yield f"html/{name}", job.theme.path(name).read_bytes()
    if fonts := package_folder("ziamath"):
        yield f"html/{FONT}", (fonts / "fonts" / FONT).read_bytes()
        yield "html/STIXTwoMath-LICENSE.txt", (BUILT_IN / "STIXTwoMath-LICENSE.txt").read_bytes()
    yield from ((f"html/{name}", content) for name, content in writer.picture_files())


def _pages(writer: HtmlWriter, pages: list[Page]) -> Iterator[_Written]:
    """The first page speaks of the whole book, as any may under a user's templates. The others can be kept."""
    job, book, details = writer.job, writer.job.book, _Details(writer.job)
    outline = [(page.name, page.title, page.group, page.label) for page in pages]
    around = book.title, set(book.statuses), outline

    def write(index: int, page: Page) -> _Written:
        writer.page, writer.parts = page.name, page.parts
        writer.linked, writer.pictures, job.warnings = {}, {}, {}
        fragments = Fragments.of(job.options, page.name)
        values = {"pages": pages, "page": page, "index": index, "href": writer.address, "details": details}
        draft = writer.draft("page.html.j2", fragments, **values)
        return _Written(draft, job.warnings, writer.linked, writer.pictures)

    def finish(written: _Written, spelt: dict[str, Spelt]) -> _Written:
        if draft := written.draft:
            job.warnings = written.warnings
            text = writer.finish(draft, spelt)
            if draft.fragments:
                draft.fragments.save()
            written.draft, written.content, written.words = None, text.encode(), dict(printed(text))
        return written

    def is_fresh(written: _Written) -> bool:
        return all(writer.homes.get(anchor, INDEX) == home for anchor, home in written.linked.items()) and all(
            job.pictures.load(path) == picture for path, picture in written.pictures.items()
        )

    def made(index: int, page: Page) -> _Written:
        recent = job.recent if index and not job.options.templates else FORGETFUL
        return recent.made(("page", page.name), (page, around), partial(write, index, page), is_fresh)

    for batch in batched(starmap(made, enumerate(pages)), PAGES_AT_ONCE, strict=False):
        spelt = writer.spell(each.draft for each in batch if each.draft)
        yield from (finish(each, spelt) for each in batch)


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
