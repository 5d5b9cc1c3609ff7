"""The files under a folder, in natural order, but for those that are no one's writing."""

import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatch, translate
from pathlib import Path

from manual.app.config import Config
from manual.model.choices import FORMATS
from manual.model.document import InputError, Message
from manual.read.labels import CHINESE_NUMBER, arabic

# What repositories hold besides their writing. A path that is named outright is always read.
NOT_TEXTS = (
    *(".*", "~$*", "node_modules", "__pycache__", "*.egg-info", "_site", "_book", "_build", "_layouts", "_freeze"),
    *("requirements*.txt", "cmakelists.txt", "robots.txt", "licen[sc]e.*", "copying.*"),
)
_NOT_TEXT = re.compile("|".join(map(translate, NOT_TEXTS)))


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
                built_site = name == "site" and "mkdocs.yml" in entries
                if not (
                    saved_page_parts
                    or built_site
                    or child.resolve() in generated
                    or os.path.exists(child / "pyvenv.cfg")
                ):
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
    if _NOT_TEXT.match(path.name.lower()):
        return True
    return any(
        fnmatch(name, pattern.removeprefix("./").rstrip("/"))
        for pattern in config.exclude
        for name in (path.name, Path(os.path.relpath(path, config.folder)).as_posix())
    )


def natural_order(name: str) -> tuple[bool, list[str | int], str]:
    """A folder's introduction first; then ch2 before ch10, and 第二章 before 第十章."""
    stem = re.sub(r"\.[a-z]+$", "", unicodedata.normalize("NFKC", name).casefold())
    parts = re.split(f"([0-9]+|{CHINESE_NUMBER})", stem)
    numbered = [int(arabic(part)) if index % 2 else part for index, part in enumerate(parts)]
    return stem not in ("readme", "index"), numbered, name
