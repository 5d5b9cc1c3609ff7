"""Read: a file of worked solutions, with all that it includes, becomes a `Document`."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from manual.model.document import Block, Document, Inline, InputError, Message
from manual.model.places import Lines, fingerprint
from manual.read.characters import Mender, joined
from manual.read.files import MAX_BYTES, MAX_CONTAINER_BYTES, load_bytes, load_text, unix_lines
from manual.read.instructions import with_instructions
from manual.read.placing import placed
from manual.read.prepared import Prepared
from manual.read.prose import Prose
from manual.read.scrape import with_losses_marked, without_boilerplate
from manual.read.sections import make_sections
from manual.read.source import ReadOptions, Source
from manual.read.spaces import cleaned, invisible_repairs
from manual.read.tree import Rewriter
from manual.read.units import flatten
from manual.tex import Macro

__all__ = ["SUFFIXES", "Lines", "ReadOptions", "format_of", "load_text", "read_file", "read_inlines", "read_text"]

_FORMATS = {
    ".txt": "plain",
    ".ipynb": "notebook",
    ".docx": "word",
    **dict.fromkeys((".md", ".markdown", ".rmd", ".qmd"), "markdown"),
    **dict.fromkeys((".tex", ".latex"), "latex"),
    **dict.fromkeys((".html", ".htm"), "html"),
}
SUFFIXES = tuple(_FORMATS)
_DEFAULTS = ReadOptions()


def format_of(file: Path) -> str:
    """An unknown suffix means plain text."""
    return _FORMATS.get(file.suffix.lower(), "plain")


def read_file(path: Path, options: ReadOptions = _DEFAULTS) -> Document:
    """Raises `InputError` for a file that cannot be used at all."""
    # Taken first, so that a file that is saved again meanwhile counts as changed.
    own = {str(path): fingerprint(str(path))}
    kind, options = format_of(path), replace(options, root=options.root or path.parent)
    if kind == "word":
        document = _read_word(path, options)
    elif (text := load_text(path, MAX_CONTAINER_BYTES if kind == "notebook" else MAX_BYTES)).strip():
        document = read_text(text, str(path), options)
    else:
        raise InputError(Message(str(path), 1, "the file is empty"))
    return replace(document, inputs=document.inputs | own)


def read_text(text: str, file: str = "text.md", options: ReadOptions = _DEFAULTS) -> Document:
    """Read a text in the format that the suffix of `file` names. With no `options.root`, no file is opened."""
    return _read(_prepared(unix_lines(text), file, options), file, options)


def read_inlines(text: str, macros: Mapping[str, Macro] | None = None) -> tuple[Inline, ...]:
    """One paragraph of words and formulas, with no other markup."""
    source = Source.of(text, ReadOptions(macros or {}))
    return tuple(joined(Prose(source, 0, len(text), "plain").inlines(0, len(text))))


def _read(prepared: Prepared, file: str, options: ReadOptions) -> Document:
    kind = format_of(Path(file))
    source = Source(prepared, file, replace(options, macros={}) if kind == "latex" else options)
    units = without_boilerplate(source, flatten(_blocks(source, kind)))
    if kind == "plain":
        units = list(with_losses_marked(source, units))
    mender = Rewriter(Mender(source))
    sections = placed([mender.section(each) for each in make_sections(source, units)], prepared.traced, prepared.typed)
    repairs = source.repairs + invisible_repairs(prepared.typed, source.typed_lines)
    return Document(
        file=file,
        text=prepared.typed,
        title=options.title or source.title or Path(file).stem,
        sections=tuple(with_instructions(sections)),
        repairs=tuple(sorted(repairs, key=lambda repair: repair.line)),
        messages=tuple(sorted(dict.fromkeys(source.messages), key=lambda message: message.line)),
        chapter=options.chapter,
        author=source.author,
        origins=tuple(prepared.origins),
        labels=prepared.labels,
        missing=tuple(dict.fromkeys(prepared.missing)),
        inputs=prepared.inputs,
    )


# Each format's code is imported only when it is needed.


def _prepared(text: str, file: str, options: ReadOptions) -> Prepared:
    kind = format_of(Path(file))
    if kind == "latex":
        from manual.read.project import prepare_latex

        return prepare_latex(text, Path(file), options)
    if kind == "notebook":
        from manual.read.notebook import read_notebook

        return read_notebook(text, file)
    if kind == "markdown":
        from manual.read.markdown_dialects import prepare_markdown

        return prepare_markdown(text)
    return Prepared(text, cleaned(text))


def _read_word(path: Path, options: ReadOptions) -> Document:
    from manual.read.word import by_exercise, read_word

    return by_exercise(_read(read_word(load_bytes(path, MAX_CONTAINER_BYTES), str(path)), str(path), options))


def _blocks(source: Source, kind: str) -> list[Block]:
    if kind in ("markdown", "notebook", "word"):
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
