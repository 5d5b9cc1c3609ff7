"""From paths to the texts that they hold, in natural order, each with its notes."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from manual import notes, read
from manual.app.config import Config
from manual.app.folders import walk
from manual.app.projects import lesser_editions, main_files, project_root
from manual.app.sites import Page, read_site
from manual.app.strays import Stray, looks_like_notes, notes_beside, on_strays
from manual.cache.recent import FORGETFUL, Recent
from manual.model.document import InputError, Message
from manual.model.places import fingerprint

if TYPE_CHECKING:
    from manual.notes import Notes

_UNREAD_KINDS = (".mdx", ".rst", ".rnw", ".rtex", ".adoc", ".org", ".typ", ".ptx", ".lyx", ".doc", ".odt", ".rtf")


@dataclass(frozen=True)
class Source:
    """A text with its notes, if any; or, when `has_text` is false, the notes at `path` on their own."""

    path: Path
    root: Path  # pictures and included files are taken from inside this folder only
    has_text: bool = True
    notes: Notes | None = None
    notes_path: Path | None = None
    page: Page | None = None  # what its site or its folder says of it
    included: tuple[Path, ...] = ()
    main: Path | None = None  # the file that includes it, if it is read by itself all the same
    apart: tuple[Path, ...] = ()  # the included files that are read so

    @cached_property
    def size(self) -> int:
        return sum(os.path.getsize(file) for file in (self.path, *self.included) if os.path.isfile(file))


def find_sources(config: Config, recent: Recent = FORGETFUL) -> tuple[list[Source], list[Message]]:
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
    beside = (
        path for text in config.sources if text.is_file() and text not in named_notes for path in notes_beside(text)
    )
    seen = {*found, *map(os.path.realpath, spare_notes)}
    spare_notes += {os.path.realpath(path): path for path in beside if os.path.realpath(path) not in seen}.values()
    strays = []
    sources = {source.path: source for source in found.values()}
    texts = defaultdict(list)
    for source in sources.values():
        if source.has_text:
            texts[_comparable(source.path.name)].append(source.path)
    for path in named_notes + spare_notes:
        try:
            loaded = recent.made(("notes", path), fingerprint(str(path)), partial(notes.load_notes, path))
            text = _text_named(loaded.text, path, texts)
            if text and (other := sources[text].notes_path):
                raise InputError(Message(str(path), 1, f"{text} already has notes in {other}", "merge the two files"))
        except InputError as error:
            messages.append(error.message)
            sources.pop(path, None)
            continue
        if text:
            sources.pop(path, None)
        else:
            strays.append(Stray(path, loaded, path in sources))
        if (owner := text or path) in sources:
            sources[owner] = replace(sources[owner], notes=loaded, notes_path=path)
    written = [source for source in sources.values() if source.has_text]
    bare = [source.path for source in written if not source.notes]
    for message in on_strays(strays, [source.path for source in written], bare, config, recent):
        messages.append(message)
        if message.severity == "error":  # On their own, they would verify exercises that may not exist.
            sources.pop(Path(message.file), None)
    return _each_read_once(list(sources.values()), config, messages), messages


def _each_read_once(sources: list[Source], config: Config, messages: list[Message]) -> list[Source]:
    """An included file is read through its main file. One with notes of its own is read by itself instead."""
    mains = main_files([(source.path, source.root) for source in sources if source.has_text], config)
    owners = {file: path for path, main in mains.items() for file in main.included}
    noted = {source.path.resolve() for source in sources if source.notes}
    lesser = lesser_editions(mains)
    kept = []
    for source in sources:
        owner = owners.get(source.path.resolve()) if owners else None
        if source.notes or not (owner or source.path in lesser):
            included = mains[source.path].included if source.path in mains else ()
            kept.append(replace(source, included=included, main=owner, apart=tuple(sorted(noted & set(included)))))
        elif not owner:
            text = f"passed over: {lesser[source.path]} includes the same files, and prints at least as much"
            messages.append(Message(str(source.path), 0, text, "name it alone to have it read", "warning"))
    return kept


def _sources_at(path: Path, config: Config, messages: list[Message]) -> Iterator[Source]:
    root, files = project_root(path, config), list(walk(path, config, messages))
    if not os.path.isdir(path):
        yield Source(path, root, has_text=path.suffix.lower() not in notes.SUFFIXES)
        return
    site = read_site(path, files, messages)
    texts = [file for file in files if file.suffix.lower() in read.SUFFIXES and file not in site.navigation]
    if unread := [str(file.relative_to(path)) for file in files if file.suffix.lower() in _UNREAD_KINDS]:
        text = f"not read, being of a kind that is not understood: {', '.join(unread)}"
        messages.append(Message(str(path), 0, text, "convert them, or list them under `exclude`", "warning"))
    listed = ((text, site.pages.get(text.resolve())) for text in texts if site.pages)
    pages = _pages_by_folder(texts) | {text: page for text, page in listed if page}
    ranks = {file: rank for rank, file in enumerate(site.pages)}
    is_text = set(texts).__contains__

    def rank(file: Path) -> int:
        """Listed pages come first, after an introduction that the list leaves out."""
        introduces = file.parent == path and file.stem.lower() in ("readme", "index")
        return ranks.get(file.resolve(), -1 if introduces else len(ranks))

    for file in sorted(files, key=rank) if ranks else files:
        if is_text(file) or looks_like_notes(file):
            yield Source(file, root, is_text(file), page=pages.get(file))


def _pages_by_folder(texts: list[Path]) -> dict[Path, Page]:
    """A folder of several texts, among other folders, is their chapter."""
    sizes = Counter(text.parent for text in texts)
    top = os.path.commonpath(list(sizes)) if sizes else ""
    folders = {text: text.parent.relative_to(top).parts for text in texts}
    return {text: Page("", names) for text, names in folders.items() if len(names) + (sizes[text.parent] > 1) > 1}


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
