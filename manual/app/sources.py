"""From paths to the texts that they hold, in natural order, each with its notes."""

from __future__ import annotations

import json
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from manual import notes, read
from manual.app.config import Config
from manual.model.choices import FORMATS
from manual.model.document import InputError, Message
from manual.read.labels import CHINESE_NUMBER, arabic

if TYPE_CHECKING:
    from manual.notes import Notes

# What repositories hold besides their writing. A path that is named outright is always read.
NOT_TEXTS = (
    *(".*", "~$*", "node_modules", "__pycache__", "*.egg-info"),
    *("requirements*.txt", "cmakelists.txt", "robots.txt", "licen[sc]e.*", "copying.*"),
)


@dataclass(frozen=True)
class Source:
    """A text with its notes, if any; or, when `has_text` is false, the notes at `path` on their own."""

    path: Path
    root: Path  # pictures are taken from inside this folder only
    has_text: bool = True
    notes: Notes | None = None
    notes_path: Path | None = None

    @cached_property
    def size(self) -> int:
        return os.path.getsize(self.path) if os.path.isfile(self.path) else 0


def find_sources(config: Config) -> tuple[list[Source], list[Message]]:
    """The sources, and messages on the files that cannot be used. Raises InputError when there is nothing to do."""
    messages: list[Message] = []
    found: dict[str, Source] = {}
    for path in config.sources:
        for source in _sources_at(path, config, messages):
            found.setdefault(os.path.realpath(source.path), source)
    named_notes = [source.path for source in found.values() if not source.has_text]
    if not found and not messages:
        kinds = ", ".join(sorted(read.SUFFIXES))
        raise InputError(Message(str(config.sources[0]), 0, "no texts or notes here", f"a text ends in {kinds}"))
    spare_notes = [
        path
        for path in (walk(config.notes, config, messages) if config.notes else ())
        if path.suffix.lower() in notes.SUFFIXES and os.path.realpath(path) not in found
    ]
    sources = {source.path: source for source in found.values()}
    texts = defaultdict(list)
    for source in sources.values():
        if source.has_text:
            texts[_comparable(source.path.name)].append(source.path)
    for path in named_notes + spare_notes:
        try:
            loaded = notes.load_notes(path)
            text = _text_named(loaded.text, path, texts)
            if text and (other := sources[text].notes_path):
                raise InputError(Message(str(path), 1, f"{text} already has notes in {other}", "merge the two files"))
        except InputError as error:
            messages.append(error.message)
            sources.pop(path, None)
            continue
        if text:
            sources.pop(path, None)
        if (owner := text or path) in sources:
            sources[owner] = replace(sources[owner], notes=loaded, notes_path=path)
    return list(sources.values()), messages


def _sources_at(path: Path, config: Config, messages: list[Message]) -> Iterator[Source]:
    is_folder = os.path.isdir(path)
    root = path if is_folder else path.parent
    if config.file and root.resolve().is_relative_to(config.folder.resolve()):
        root = config.folder
    for file in walk(path, config, messages):
        if file.suffix.lower() in notes.SUFFIXES:
            if not is_folder or _looks_like_notes(file):
                yield Source(file, root, has_text=False)
        elif not is_folder or file.suffix.lower() in read.SUFFIXES:
            yield Source(file, root)


def walk(path: Path, config: Config, messages: list[Message]) -> Iterator[Path]:
    """The file at `path`, or the files under it in natural order, but for excluded and generated ones."""
    if not os.path.exists(path):
        raise InputError(Message(str(path), 0, "no such file or folder"))
    if not path.is_dir():
        yield path
        return
    top = path.resolve()
    generated = {folder.resolve() for folder in (config.out, config.templates) if folder}

    def visit(folder: Path) -> Iterator[Path]:
        try:
            entries = {entry.name: entry for entry in os.scandir(folder)}
        except OSError as error:
            messages.append(Message(str(folder), 0, f"cannot read the folder: {error.strerror}"))
            return
        generated.update(_outputs(folder, entries))
        for name in sorted(entries, key=natural_order):
            entry, child = entries[name], folder / name
            if _excluded(child, config):
                continue
            if entry.is_symlink() and not Path(os.path.realpath(child)).is_relative_to(top):
                hint = "name it on the command line to have it read"
                messages.append(Message(str(child), 0, f"passed over: a link that leaves {path}", hint, "warning"))
            elif entry.is_dir(follow_symlinks=False):
                saved_page_parts = name.endswith("_files") and f"{name.removesuffix('_files')}.html" in entries
                if not (saved_page_parts or child.resolve() in generated or os.path.exists(child / "pyvenv.cfg")):
                    yield from visit(child)
            elif child not in generated and (os.path.isfile(child) or not os.path.exists(child)):
                yield child

    yield from visit(path)


def _outputs(folder: Path, names: Iterable[str]) -> Iterator[Path]:
    """The files that earlier builds wrote into `folder`, by the records that they left there."""
    for record in {f".manual-{name}.json" for name in FORMATS}.intersection(names):
        with suppress(OSError, ValueError, TypeError):
            yield from [folder / file for file in json.loads((folder / record).read_bytes())]


def _excluded(path: Path, config: Config) -> bool:
    if any(fnmatch(path.name.lower(), pattern) for pattern in NOT_TEXTS):
        return True
    return any(
        fnmatch(name, pattern.removeprefix("./").rstrip("/"))
        for pattern in config.exclude
        for name in (path.name, Path(os.path.relpath(path, config.folder)).as_posix())
    )


def _looks_like_notes(path: Path) -> bool:
    """Folders hold other YAML too, such as mkdocs.yml. Notes have at least two of their three main keys."""
    try:
        text = read.load_text(path)
    except InputError:
        return False
    return len(set(re.findall(r"(?mi)^\W?(version|text|exercises)\W{0,2}[:：]", text))) >= 2


def _comparable(name: str) -> str:
    # macOS decomposes the accents in file names.
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _text_named(name: str, notes_path: Path, texts: dict[str, list[Path]]) -> Path | None:
    """The text whose path is `name`, counted from the notes' folder, or else ends in it."""
    wanted = Path(_comparable(name))
    candidates = texts.get(wanted.name, [])
    beside = os.path.abspath(notes_path.parent / wanted)
    matches = [text for text in candidates if os.path.abspath(text) == beside]
    if not matches and not os.path.exists(beside):
        matches = [text for text in candidates if _comparable(os.path.abspath(text)).endswith(f"/{wanted.as_posix()}")]
    if len(matches) > 1:
        hint = f"give its folder too, as in text: {matches[0].absolute().parent.name}/{wanted.name}"
        raise InputError(Message(str(notes_path), 1, f"{name} could be {matches[0]} or {matches[1]}", hint))
    return matches[0] if matches else None


def natural_order(name: str) -> tuple[bool, list[str | int], str]:
    """A folder's introduction first; then ch2 before ch10, and 第二章 before 第十章."""
    stem = re.sub(r"\.[a-z]+$", "", unicodedata.normalize("NFKC", name).casefold())
    parts = re.split(f"([0-9]+|{CHINESE_NUMBER})", stem)
    numbered = [int(arabic(part)) if index % 2 else part for index, part in enumerate(parts)]
    return stem not in ("readme", "index"), numbered, name
