"""What earlier runs found: whole texts and, for a text that has changed, its exercises and the checker's answers.

Each is keyed by all that it was made from, this program's own code included, so none can be stale.
"""

import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, cast, get_type_hints

import msgspec
from msgspec.structs import astuple, replace

from manual.cache.recent import Recent
from manual.cache.store import Store
from manual.model.document import Section
from manual.model.findings import CheckedText, Confirmation, Erratum, Exercise
from manual.model.places import is_unchanged
from manual.model.record import Record
from manual.model.verdicts import Judgement, Step

_NO_SECTION = Section(None, (), None, 0, 0, 0, (), ())
_OFFSETS = frozenset({"start", "end", "at"})


class KeptText:
    """The result for one file, good until a file that it was read from or its `context` (notes and options) changes."""

    def __init__(self, folder: Path, file: Path, context: object) -> None:
        self._folder, self._file = folder, file
        self._key = content_key(file, context)

    @cached_property
    def _store(self) -> Store:
        return Store(self._folder, f"texts/{_name(self._file)}", spare=1)

    def recall(self, recent: Recent) -> CheckedText | None:
        return recent.made(self._file, self._key, self._load, _is_fresh)

    def _load(self) -> CheckedText | None:
        data = self._store.get(self._key)
        kept = msgspec.msgpack.decode(data, type=CheckedText) if data else None
        return kept if _is_fresh(kept) else None

    def keep(self, checked: CheckedText) -> None:
        if not checked.document.missing:
            with suppress(UnicodeEncodeError):  # a file name that is not Unicode
                self._store.put(self._key, msgspec.msgpack.encode(checked))
                self._store.save()


def _is_fresh(kept: CheckedText | None) -> bool:
    return kept is not None and all(is_unchanged(path, known) for path, known in kept.document.inputs.items())


def is_known(folder: Path | None, file: Path) -> bool:
    """Has an earlier run checked this file, whatever it held then?"""
    return folder is not None and (folder / _answers_name(file)).exists()


def _answers_name(file: Path) -> str:
    return f"verdicts/{_name(file)}"


class Answers(NamedTuple):
    by_key: dict[str, bytes]
    complete: bool


class Memory:
    """The checker's answers for one text.

    Offsets count from the start of the section, so moving an exercise costs nothing.
    """

    def __init__(self, folder: Path, file: Path) -> None:
        # Answers that this run does not use are kept too, for --only and for edits that are undone.
        self._store = Store(folder, _answers_name(file), spare=1000)
        self.complete = True  # False once the clock has cut an answer short

    def __call__[T](self, function: Callable[..., T], *arguments: Any) -> T:
        """`function(*arguments)`, computed only if it is not known."""
        key = _question(function, arguments)
        if (known := self._store.get(key)) is not None:
            return cast(T, _moved(_decoder(function).decode(known), arguments, 1))
        answer = function(*arguments)
        if _is_repeatable(answer):
            self._store.put(key, msgspec.msgpack.encode(_moved(answer, arguments, -1)))
        else:
            self.complete = False
        return answer

    def exercise(
        self, section: Section, line: int, given: object, review: Callable[[], tuple[Exercise, bool]]
    ) -> Exercise:
        """An exercise under its notes, which take long to read even when every answer is known."""
        key = content_key("exercise", _wherever_it_stands(section), given)
        if (known := self._store.get(key)) is not None:
            return _placed(msgspec.msgpack.decode(known, type=Exercise), section, section.start, line)
        exercise, is_sound = review()
        if is_sound and self.complete:
            self._store.put(key, msgspec.msgpack.encode(_placed(exercise, _NO_SECTION, -section.start, -line)))
        return exercise

    def hand_over(self) -> Answers:
        """Those used since the last call, for the process that saves them."""
        return Answers(self._store.take_used(), self.complete)

    def adopt(self, answers: Answers) -> None:
        self.complete &= answers.complete
        for key, data in answers.by_key.items():
            self._store.put(key, data)

    def save(self) -> None:
        self._store.save()


def _is_repeatable(answer: Any) -> bool:
    judgements = [step.judgement for step in answer] if isinstance(answer, list) else [answer]
    return not any(isinstance(each, Judgement) and each.is_cut_short for each in judgements)


@cache
def program_version() -> bytes:
    """Changes with the package's code and templates, with Python, and with the version of any installed library."""
    # The time of installation is known only here, so a cache that came with a download or a commit never matches.
    digest = sha256(f"{sys.version} {os.stat(__file__).st_ctime_ns}".encode())
    for top in (os.path.dirname(os.path.dirname(__file__)), import_module("manual.templates").__path__[0]):
        for folder, folders, files in os.walk(top):
            folders[:] = sorted(set(folders) - {"__pycache__", "templates"})
            for file in sorted(files):
                with open(os.path.join(folder, file), "rb", buffering=0) as code:
                    digest.update(code.read())
    # These names hold the versions. Asking importlib.metadata would take longer than checking a short file.
    for folder in sys.path:
        with suppress(OSError):
            digest.update(ascii(sorted(name for name in os.listdir(folder) if name.endswith("-info"))).encode())
    return digest.digest()


def _name(file: Path) -> str:
    return sha256(os.fsencode(os.path.abspath(file))).hexdigest()[:32]


def content_key(*parts: object) -> str:
    try:
        data = msgspec.msgpack.encode(parts, enc_hook=str)
    except UnicodeEncodeError:  # a file name that is not Unicode
        data = ascii(parts).encode()
    return sha256(program_version() + data).hexdigest()


def _wherever_it_stands(section: Section) -> str:
    """Spelt with offsets that count from its start."""
    origin = section.start

    def spelt(node: Record) -> list[Any]:
        values = zip(node.__struct_fields__, astuple(node), strict=True)
        return [type(node).__name__, *[value - origin if name in _OFFSETS else value for name, value in values]]

    return json.dumps(replace(section, line=0), default=spelt, check_circular=False)


def _question(function: Callable[..., Any], arguments: Sequence[Any]) -> str:
    subject, *rest = arguments
    if isinstance(subject, Section):
        subject = _wherever_it_stands(subject)
    return content_key(function.__name__, subject, rest)


def exercise_key(exercise: Exercise, text: str, context: object) -> str:
    """Changes with all that is known of an exercise in `text`, but not with its place there."""
    section = exercise.section
    findings = _placed(exercise, _NO_SECTION, -section.start, -section.line)
    return content_key(_wherever_it_stands(section), findings, text[section.start : section.end], context)


def _placed(exercise: Exercise, section: Section, by: int, lines: int) -> Exercise:
    """With its places in the text moved. Its other offsets and lines are in the notes."""

    def quoting[Note: (Erratum, Confirmation)](note: Note) -> Note:
        return replace(note, span=(note.span[0] + by, note.span[1] + by), line=note.line + lines) if note.span else note

    return replace(
        exercise,
        section=section,
        steps=tuple(replace(each, step=_shifted(each.step, by), line=each.line + lines) for each in exercise.steps),
        errata=tuple(map(quoting, exercise.errata)),
        confirmations=tuple(map(quoting, exercise.confirmations)),
    )


def _shifted(step: Step, by: int) -> Step:
    return replace(step, start=step.start + by, end=step.end + by, at=step.at + by)


def _moved(answer: Any, arguments: Sequence[Any], direction: int) -> Any:
    """A section's steps, moved from their place in the text to offset 0 (direction -1), or back (+1)."""
    if not isinstance(arguments[0], Section):
        return answer
    return [_shifted(step, direction * arguments[0].start) for step in answer]


@cache
def _decoder(function: Callable[..., Any]) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(get_type_hints(function)["return"])
