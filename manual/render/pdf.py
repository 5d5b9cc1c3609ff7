"""The PDF: Typst, run in a folder that holds the build's own files and nothing else."""

import json
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import accumulate, count, groupby
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import typst

from manual.cache.store import Store
from manual.model.choices import OUTPUTS
from manual.model.document import InputError, Message
from manual.render.book import Part
from manual.render.fonts import chinese_family, fonts
from manual.render.fragments import Fragments
from manual.render.job import Job
from manual.render.typst_writer import TypstWriter
from manual.render.volumes import anchors, divide, weight

# Typst holds over a megabyte for each page, so beyond about 100 pages it sets volumes, which are then joined.
AT_ONCE = 200_000
VOLUME = 70_000
INDEX_VOLUME = 600  # errata
_NO_GLYPH = re.compile(r'the text `?"(.+?)"`? could not be displayed')


class Place(NamedTuple):
    page: int  # as printed: the first text starts on page 1
    y: float  # points from the top


class Volume(NamedTuple):
    pdf: bytes
    places: dict[str, Place]  # of its anchors, and of its "end"


def files(job: Job) -> Iterator[tuple[str, bytes]]:
    with tempfile.TemporaryDirectory(dir=job.scratch) as folder:
        press = _Press(job, Path(folder))
        try:
            pdf = press.whole() if press.is_whole else press.in_volumes()
        except typst.TypstError as error:
            place = job.options.templates or job.out / OUTPUTS["pdf"]
            raise InputError(Message(str(place), 0, f"Typst cannot set the manual: {error.message}")) from error
    press.store.save()
    yield OUTPUTS["pdf"], pdf


def _index_volumes(parts: Sequence[Part]) -> Iterator[list[Part]]:
    listed = [part for part in parts if part.errata]
    totals = accumulate(len(part.errata) for part in listed)
    for _, run in groupby(zip(totals, listed, strict=True), lambda pair: pair[0] // INDEX_VOLUME):
        yield [part for _, part in run]


def _evidence_anchors(parts: Sequence[Part]) -> Iterator[str]:
    for entry in (entry for part in parts for entry in part.entries):
        yield f"{entry.anchor}-evidence"
        yield from (f"{card.anchor}-evidence" for card in entry.evidence if card.anchor)


class _Press:
    def __init__(self, job: Job, root: Path) -> None:
        self.store = Store(job.options.cache, "render/pdf", spare=2)
        self.is_whole = weight(job.book.entries) <= AT_ONCE
        self._job = job
        self._root = root
        self._writer = TypstWriter(job)
        self._style = job.theme.path("style.typ").read_bytes()
        self._with_system_fonts = False
        self._numbers = count()
        (root / "images").mkdir()
        (root / "style.typ").write_bytes(self._style)

    def whole(self) -> bytes:
        book = self._job.book
        indexed = book.parts if book.has_index else ()
        return self._volume(book.parts, front=True, indexed=indexed, evidenced=book.evidenced).pdf

    def in_volumes(self) -> bytes:
        from manual.render.joining import join

        volumes: list[bytes] = []
        places: dict[str, Place] = {"end": Place(0, 0)}

        def add(parts: Sequence[Part], wanted: list[str], **settings: Any) -> None:
            volume = self._volume(parts, first=places["end"].page + 1, wanted=wanted, **settings)
            volumes.append(volume.pdf)
            places.update(volume.places)

        book = self._job.book
        # Asked now, pandoc need not be started again for the new commands of each volume.
        self._job.maths.known_commands(part.text.document.text for part in book.parts)
        for parts in divide(book.parts, VOLUME):
            add(parts, [*anchors(parts), "end"], pages={})
        for number, parts in enumerate(divide(book.evidenced, VOLUME)):
            add((), [*_evidence_anchors(parts), *["appendix"] * (not number), "end"], evidenced=parts, pages={})
        pages = {anchor: place.page for anchor, place in places.items()}
        if book.has_index:
            for number, parts in enumerate(_index_volumes(book.parts)):
                add((), ["end"] if number else ["index", "end"], indexed=parts, pages=pages)
            pages["index"] = places["index"].page
        return join(self._job, self._volume((), front=True, pages=pages).pdf, volumes, places)

    def _volume(
        self,
        parts: Sequence[Part],
        *,
        front: bool = False,
        indexed: Sequence[Part] = (),
        evidenced: Sequence[Part] = (),
        **settings: Any,
    ) -> Volume:
        """The front matter, some texts, and the appendix and the index for some. style.typ explains the `settings`."""
        signs = {name: sign for name, sign in self._job.theme.labels.items() if name.startswith("sign-")}
        continued = self._job.theme.labels["continued"]
        data = json.dumps({"signs": signs, "continued": continued, "language": self._job.options.language} | settings)
        (self._root / "settings.json").write_text(data)
        contents: dict[str, Any] = {"front": front, "parts": parts, "indexed": indexed, "evidenced": evidenced}
        contents["opens_appendix"] = self.is_whole or "appendix" in settings.get("wanted", ())
        contents["opens_index"] = self.is_whole or "index" in settings.get("wanted", ())
        fragments = Fragments.of(self._job.options, f"volume-{next(self._numbers)}")
        try:
            volume = self._set(self._writer.fill("manual.typ.j2", fragments, **contents), data)
        except typst.TypstError:
            self._writer.formulas.clear()
            self._writer.fill("manual.typ.j2", **contents)
            self._writer.refused.update(self._refused(sorted(self._writer.formulas)))
            return self._set(self._writer.fill("manual.typ.j2", **contents), data)
        if fragments:  # only what Typst has accepted
            fragments.save()
        return volume

    def _set(self, source: str, settings: str) -> Volume:
        key = sha256(
            f"{Path(typst.__file__).stat().st_ctime_ns} {settings} {source}".encode() + self._style
        ).hexdigest()
        with suppress(msgspec.DecodeError):
            return msgspec.msgpack.decode(self.store.get(key) or b"", type=Volume)
        for name, content in self._writer.picture_files():
            if not (self._root / name).exists():
                (self._root / name).write_bytes(content)
        # PDF/A makes a missing glyph an error. Searching the system's fonts is slow, so it waits for one.
        for with_system_fonts in sorted({self._with_system_fonts, True}):
            self._with_system_fonts = with_system_fonts
            try:
                volume = self._compile(source, archival=True)
            except typst.TypstError as error:
                missing = _NO_GLYPH.search(error.message)
            else:
                self.store.put(key, msgspec.msgpack.encode(volume))
                return volume
        if missing:
            self._report_missing(missing[1])
        return self._compile(source, archival=False)

    def _compile(self, source: str, *, archival: bool) -> Volume:
        main, available = self._root / "manual.typ", fonts(self._with_system_fonts)
        main.write_text(source, encoding="utf-8")
        inputs = {"chinese": chinese_family(available)}
        compiler = typst.Compiler(main, root=self._root, font_paths=available, sys_inputs=inputs)
        pdf = compiler.compile(format="pdf", pdf_standards=["a-2b"] if archival else [], pdf_tags=False)
        assert isinstance(pdf, bytes)
        found = [] if self.is_whole else json.loads(compiler.query("<places>", field="value"))
        return Volume(pdf, {anchor: Place(page, y) for places in found for anchor, page, y in places})

    def _report_missing(self, glyph: str) -> None:
        place = (str(self._job.out / OUTPUTS["pdf"]), 0)
        for document in (part.text.document for part in self._job.book.parts):
            if (offset := document.text.find(glyph)) >= 0:
                span = document.span(offset, offset)
                place = (span.file, span.line)
                break
        if "\u4e00" <= glyph[0] <= "\u9fa5":
            hint = "install a Chinese font, or this package with its extra `cjk`"
            raise InputError(Message(*place, f"no font here can print {glyph}, so the PDF would show boxes", hint))
        hint = "install a font that has it"
        self._job.warn(*place, f"no font here can print {glyph}, so the PDF shows a box", hint)

    def _refused(self, formulas: list[str]) -> Iterator[str]:
        """The formulas that Typst rejects, found by halving."""
        try:
            self._compile('#import "style.typ": *\n' + "\n\n".join(f"$x {each}$" for each in formulas), archival=False)
        except typst.TypstError:
            if half := len(formulas) // 2:
                self._compile('#import "style.typ": *', archival=False)  # a broken style is no formula's fault
                yield from self._refused(formulas[:half])
                yield from self._refused(formulas[half:])
            else:
                yield from formulas
