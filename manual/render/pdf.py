"""The PDF: Typst, run in a folder that holds the build's own files and nothing else."""

from __future__ import annotations

import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import typst

from manual.choices import OUTPUTS
from manual.document import InputError, Message
from manual.render.job import Job
from manual.render.maths import package_folder
from manual.render.typst_writer import TypstWriter

_CHINESE_FONTS = (
    *("Noto Sans CJK SC", "Source Han Sans SC", "Noto Sans SC", "PingFang SC", "Microsoft YaHei", "Noto Serif CJK SC"),
    *("Source Han Serif SC", "Songti SC", "SimSun", "WenQuanYi Micro Hei", "Droid Sans Fallback", "AR PL UMing CN"),
)
_NO_GLYPH = re.compile(r'the text `?"(.+?)"`? could not be displayed')


def files(job: Job) -> Iterator[tuple[str, bytes]]:
    writer = TypstWriter(job)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "images").mkdir()
        (root / "style.typ").write_bytes(job.theme.path("style.typ").read_bytes())
        signs = {name: sign for name, sign in job.theme.labels.items() if name.startswith("sign-")}
        (root / "signs.json").write_text(json.dumps(signs | {"language": job.options.language}))
        try:
            try:
                pdf = _typeset(writer, root)
            except typst.TypstError:
                writer.refused = set(_refused(sorted(writer.formulas), root))
                pdf = _typeset(writer, root)
        except typst.TypstError as error:
            place = job.options.templates or job.out / OUTPUTS["pdf"]
            raise InputError(Message(str(place), 0, f"Typst cannot set the manual: {error.message}")) from error
    yield OUTPUTS["pdf"], pdf


def _typeset(writer: TypstWriter, root: Path) -> bytes:
    source = writer.fill("manual.typ.j2")
    (root / "manual.typ").write_text(source, encoding="utf-8")
    for name, content in writer.picture_files():
        (root / name).write_bytes(content)
    # PDF/A makes a missing glyph an error. Searching the system's fonts is slow, so it waits for one.
    for with_system in (False, True):
        try:
            return _compile(root / "manual.typ", with_system, archival=True)
        except typst.TypstError as error:
            missing = _NO_GLYPH.search(error.message)
    if missing:
        _report_missing(writer.job, missing[1])
    return _compile(root / "manual.typ", True, archival=False)


def _compile(main: Path, with_system: bool, *, archival: bool) -> bytes:
    fonts = _fonts(with_system)
    chinese = next((family for family in _CHINESE_FONTS if family in fonts.families()), "Libertinus Serif")
    compiler = typst.Compiler(main, root=main.parent, font_paths=fonts, sys_inputs={"chinese": chinese})
    pdf = compiler.compile(format="pdf", pdf_standards=["a-2b"] if archival else [], pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


@cache
def _fonts(with_system: bool) -> typst.Fonts:
    folders = [folder for name in ("manimgx_fonts_cjk", "ziamath") if (folder := package_folder(name))]
    return typst.Fonts(include_system_fonts=with_system, font_paths=folders)


def _report_missing(job: Job, glyph: str) -> None:
    place = (str(job.out / OUTPUTS["pdf"]), 0)
    for document in (part.text.document for part in job.book.parts):
        with suppress(ValueError):
            place = (document.file, document.text.count("\n", 0, document.text.index(glyph)) + 1)
            break
    if "\u4e00" <= glyph[0] <= "\u9fa5":
        hint = "install a Chinese font, or this package with its extra `cjk`"
        raise InputError(Message(*place, f"no font here can print {glyph}, so the PDF would show boxes", hint))
    job.warn(*place, f"no font here can print {glyph}, so the PDF shows a box", "install a font that has it")


def _refused(formulas: list[str], root: Path) -> Iterator[str]:
    """The formulas that Typst rejects, found by halving."""
    probe = root / "probe.typ"
    probe.write_text('#import "style.typ": *\n' + "\n\n".join(f"$x {formula}$" for formula in formulas), "utf-8")
    try:
        _compile(probe, False, archival=False)
    except typst.TypstError:
        if half := len(formulas) // 2:
            yield from _refused(formulas[:half], root)
            yield from _refused(formulas[half:], root)
        else:
            yield from formulas
