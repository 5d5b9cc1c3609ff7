"""Notes that could be passed over: which YAML files are notes, and what to say of those that found no text."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from manual import notes, read
from manual.app.config import FILE_NAME, Config, load_config
from manual.app.folders import walk
from manual.cache.recent import Recent
from manual.model.document import InputError, Message
from manual.model.places import fingerprint

if TYPE_CHECKING:
    from manual.notes import Notes

_KEY = r"""["']?({})["']?[ \t]*[:：]"""
_OWN_KEYS = re.compile(r"(?mi)(?:^|[{,])[\s-]*" + _KEY.format("errata|confirm|claims|excuses|supplied"))
_NUMBER = re.compile(r"\d+")
_LIKENESS = 0.8
_TELLING_QUOTE = 6  # characters; a shorter one may stand in any text


class Stray(NamedTuple):
    path: Path
    notes: Notes
    is_printed: bool  # on its own, as a list of errata


def looks_like_notes(path: Path) -> bool:
    """Folders hold other YAML too, such as mkdocs.yml. Notes have two of their three main keys, or one and a sign."""
    if path.suffix.lower() not in notes.SUFFIXES:
        return False
    has_namesake = any(path.with_suffix(suffix).is_file() for suffix in read.SUFFIXES)
    try:
        text = read.load_text(path)
    except InputError:
        return has_namesake
    first = re.search(r"(?m)^([ \t]*)(?!---)([^\s#%])", text)
    opening = r"(?:[{,]\s*)" if first and first[2] == "{" else rf"^{first[1] if first else ''}[^\w\s#]?"
    keys = {key.lower() for key in re.findall("(?mi)" + opening + _KEY.format("version|text|exercises"), text)}
    is_named_so = has_namesake and bool(keys - {"version"})
    return len(keys) >= 2 or is_named_so or bool((keys or has_namesake) and _OWN_KEYS.search(text))


def notes_beside(text: Path) -> Iterator[Path]:
    """For a text that was named by itself: the notes in its folder that share its stem or mention its name."""
    with suppress(OSError):
        for path in sorted(text.parent.iterdir()):
            if path.suffix.lower() in notes.SUFFIXES and not path.is_symlink() and looks_like_notes(path):
                with suppress(InputError):
                    if path.stem == text.stem or text.name.casefold() in read.load_text(path).casefold():
                        yield path


def on_strays(
    strays: Sequence[Stray], texts: Sequence[Path], bare: Sequence[Path], config: Config, recent: Recent
) -> list[Message]:
    """`texts` are those of this run, and `bare` those of them that have no notes."""
    if not strays:
        return []
    project = load_config(config.file).sources if config.file else ()
    is_whole = set(map(os.path.abspath, project)) == set(map(os.path.abspath, config.sources))
    elsewhere = {file.name for path in (() if is_whole else project) for file in walk(path, config, [])}
    folders = {text.parent for text in texts}
    solid = cache(partial(_without_spaces, recent=recent))
    messages, absent = [], []
    for stray in strays:
        name = stray.notes.text
        if os.path.isfile(stray.path.parent / name) or Path(name).name in elsewhere:
            continue  # Its text exists, and was not asked for.
        meant = _meant(stray, bare, solid)
        is_expected = stray.path.parent in folders or (is_whole and bool(bare) and not stray.is_printed)
        if meant or (is_expected and not config.absent_texts):
            hint = f"correct `text:`; or, if the text is rightly absent, write absent_texts = true in {FILE_NAME}"
            hint = f"if they are on {meant}, write text: {meant.name}" if meant else hint
            messages.append(Message(str(stray.path), stray.notes.text_line, f"these notes find no text {name}", hint))
        elif not (stray.is_printed or config.absent_texts):
            absent.append(stray.path.name)
    if absent:
        text = f"not used, since their texts are absent: {', '.join(absent)}"
        hint = f"if that is right, write absent_texts = true in {FILE_NAME}"
        messages.append(Message(str(config.notes), 0, text, hint, "warning"))
    return messages


def _meant(stray: Stray, texts: Sequence[Path], solid: Callable[[Path], str]) -> Path | None:
    """The first text with a name that is nearly the one it gives, or in which all its quotes stand."""
    own, wanted = stray.path.stem.casefold(), Path(stray.notes.text).stem.casefold()
    numbers = _NUMBER.findall(wanted)
    quotes = [
        "".join(note.quote.text.split()) for each in stray.notes.entries for note in (*each.errata, *each.confirm)
    ]
    are_telling = sum(map(len, quotes)) >= _TELLING_QUOTE

    def is_meant(text: Path) -> bool:
        stem = text.stem.casefold()
        if stem == own or (
            _NUMBER.findall(stem) == numbers and SequenceMatcher(None, wanted, stem).ratio() > _LIKENESS
        ):
            return True
        return are_telling and all(quote in solid(text) for quote in quotes)

    return next(filter(is_meant, texts), None)


def _without_spaces(text: Path, recent: Recent) -> str:
    try:
        return recent.made(("solid", text), fingerprint(str(text)), lambda: "".join(read.load_text(text).split()))
    except InputError:
        return ""
