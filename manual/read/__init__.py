"""Read: a file of worked solutions becomes a `Document`."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from manual.model.document import Block, Document, Inline, InputError, Message
from manual.read.characters import Mender, joined
from manual.read.files import load_text, unix_lines
from manual.read.prose import Prose
from manual.read.scrape import with_losses_marked, without_boilerplate
from manual.read.sections import make_sections
from manual.read.source import Lines, ReadOptions, Source
from manual.read.spaces import Cleaned
from manual.read.tree import Rewriter
from manual.read.units import flatten
from manual.tex import Macro

__all__ = ["SUFFIXES", "Lines", "ReadOptions", "load_text", "read_file", "read_inlines", "read_text"]

_FORMATS = {
    ".txt": "plain",
    **dict.fromkeys((".md", ".markdown", ".rmd", ".qmd"), "markdown"),
    **dict.fromkeys((".tex", ".latex"), "latex"),
    **dict.fromkeys((".html", ".htm"), "html"),
}
SUFFIXES = tuple(_FORMATS)
_DEFAULTS = ReadOptions()


def read_file(path: Path, options: ReadOptions = _DEFAULTS) -> Document:
    """Raises `InputError` for a file that cannot be used at all."""
    text = load_text(path)
    if not text.strip():
        raise InputError(Message(str(path), 1, "the file is empty"))
    return _read(text, str(path), options, path.parent)


def read_text(text: str, file: str = "text.md", options: ReadOptions = _DEFAULTS) -> Document:
    """Read a text in the format that the suffix of `file` names; an unknown one means plain text."""
    return _read(unix_lines(text), file, options, Path(file).parent if options.root else None)


def read_inlines(text: str, macros: Mapping[str, Macro] | None = None) -> tuple[Inline, ...]:
    """One paragraph of words and formulas, with no other markup."""
    source = Source(text, "", ReadOptions(macros or {}))
    return tuple(joined(Prose(source, 0, len(text), "plain").inlines(0, len(text))))


def _read(text: str, file: str, options: ReadOptions, folder: Path | None) -> Document:
    cleaned = Cleaned(text)
    source = Source(cleaned.text, file, options, folder)
    kind = _FORMATS.get(Path(file).suffix.lower(), "plain")
    units = without_boilerplate(source, flatten(_blocks(source, kind)))
    if kind == "plain":
        units = list(with_losses_marked(source, units))
    mender = Rewriter(Mender(source))
    sections = tuple(cleaned.restore(mender.section(section)) for section in make_sections(source, units))
    repairs = sorted(source.repairs + cleaned.repairs(), key=lambda repair: repair.line)
    messages = sorted(dict.fromkeys(source.messages), key=lambda message: message.line)
    return Document(file, text, source.title or Path(file).stem, sections, tuple(repairs), tuple(messages))


def _blocks(source: Source, kind: str) -> list[Block]:
    # Each format's parser is imported only when it is needed.
    if kind == "markdown":
        from manual.read.markdown import read_markdown

        return read_markdown(source)
    if kind == "latex":
        from manual.read.latex import read_latex

        return read_latex(source)
    if kind == "html":
        from manual.read.webpage import read_html

        return read_html(source, 0, source.text)
    from manual.read.plain import read_plain

    return read_plain(source)
