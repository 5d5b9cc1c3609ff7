"""What earlier runs found, at two levels: whole texts, and the checker's answers for a text that has changed.

Each is keyed by all that it was made from, this program's own code included, so none can be stale.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import is_dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast, get_type_hints

import msgspec

from manual import document, findings, verdicts
from manual.check import cacheable
from manual.document import Document, Formula, Image, Section, Token, leaves
from manual.findings import CheckedText
from manual.store import Store
from manual.verdicts import Judgement, Step

T = TypeVar("T")


class KeptText:
    """The result for one file, good until its text or its `context` (notes and options) changes."""

    def __init__(self, folder: Path, file: Path, text: str, context: object) -> None:
        self._store = Store(folder, f"texts/{_name(file)}", spare=1)
        self._key = _key(file, text, context)
        self._text = text

    def recall(self) -> CheckedText | None:
        data = self._store.get(self._key)
        return cast(CheckedText, json.loads(data, object_hook=_node)) if data else None

    def keep(self, checked: CheckedText) -> None:
        # The file may have been saved again since it was keyed.
        if checked.document.text == self._text and not _depends_on_other_files(checked.document):
            self._store.put(self._key, json.dumps(checked, default=_plain, separators=(",", ":")).encode())
            self._store.save()


def _depends_on_other_files(read: Document) -> bool:
    """A picture can appear or vanish while the text stays the same."""
    nodes = (node for section in read.sections for node in (*section.title, *section.question, *section.answer))
    is_missed = any("picture" in message.text for message in read.messages)
    return is_missed or any(isinstance(leaf, Image) for leaf in leaves(nodes))


class Memory:
    """The checker's answers for one text. With no folder, they last for this run only.

    Offsets count from the start of the section, so moving an exercise costs nothing.
    """

    def __init__(self, folder: Path | None, file: Path) -> None:
        # Answers that this run does not use are kept too, for --only and for edits that are undone.
        self._store = Store(folder, f"verdicts/{_name(file)}", spare=1000)
        self.complete = True  # False once the clock has cut an answer short

    def __call__(self, function: Callable[..., T], *arguments: Any) -> T:
        """`function(*arguments)`, computed only if it is not known."""
        key = _question(function, arguments)
        if (known := self._store.get(key)) is not None:
            return cast(T, _moved(_decoder(function).decode(known), arguments, 1))
        answer = function(*arguments)
        self.learn(function, arguments, answer, key)
        return answer

    def knows(self, function: Callable[..., Any], arguments: Sequence[Any]) -> bool:
        return self._store.get(_question(function, arguments)) is not None

    def learn(self, function: Callable[..., Any], arguments: Sequence[Any], answer: Any, key: str = "") -> None:
        steps = [Step(0, 0, 0, "", answer)] if isinstance(answer, Judgement) else answer
        if isinstance(steps, list) and not cacheable(steps):
            self.complete = False
        else:
            data = msgspec.msgpack.encode(_moved(answer, arguments, -1))
            self._store.put(key or _question(function, arguments), data)

    def save(self) -> None:
        self._store.save()


@cache
def checker_version() -> bytes:
    """Changes with the package's code and tables, with Python, and with the version of any installed library."""
    # The time of installation is known only here, so a cache that came with a download or a commit never matches.
    digest = sha256(f"{sys.version} {os.stat(__file__).st_ctime_ns}".encode())
    for folder, folders, files in os.walk(Path(__file__).parent):
        folders[:] = sorted(set(folders) - {"__pycache__", "render", "templates"})
        for file in sorted(files):
            digest.update(Path(folder, file).read_bytes())
    # These names hold the versions. Asking importlib.metadata would take longer than checking a short file.
    for folder in sys.path:
        with suppress(OSError):
            digest.update(ascii(sorted(name for name in os.listdir(folder) if name.endswith("-info"))).encode())
    return digest.digest()


def _name(file: Path) -> str:
    return sha256(os.fsencode(os.path.abspath(file))).hexdigest()[:32]


def _key(*parts: object, plain: Callable[[Any], object] | None = None) -> str:
    return sha256(checker_version() + json.dumps(parts, default=plain or _plain).encode()).hexdigest()


def _question(function: Callable[..., Any], arguments: Sequence[Any]) -> str:
    origin = arguments[0].start if isinstance(arguments[0], Section) else 0

    def wherever_it_stands(node: Any) -> list[Any]:
        values = ((name, getattr(node, name)) for name in node.__dataclass_fields__ if name != "line")
        return [type(node).__name__, *(value - origin if name in ("start", "end") else value for name, value in values)]

    return _key(function.__name__, arguments, plain=wherever_it_stands)


def _moved(answer: Any, arguments: Sequence[Any], direction: int) -> Any:
    """A section's steps, moved from their place in the text to offset 0 (direction -1), or back (+1)."""
    if not isinstance(arguments[0], Section):
        return answer
    by = direction * arguments[0].start
    return [replace(step, start=step.start + by, end=step.end + by, at=step.at + by) for step in answer]


@cache
def _decoder(function: Callable[..., Any]) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(get_type_hints(function)["return"])


# A tree has unions of classes, which msgspec cannot tell apart, so each node is stored with its class's name.
# Only these classes, which hold data and do nothing, are ever made from a file.
_CLASSES: dict[str, Any] = {
    name: value
    for module in (document, verdicts, findings)
    for name, value in vars(module).items()
    if is_dataclass(value)
}


def _plain(node: Any) -> object:
    if isinstance(node, Path):
        return str(node)
    return {type(node).__name__: [getattr(node, name) for name in node.__dataclass_fields__]}


def _node(plain: dict[str, list[Any]]) -> object:
    ((name, values),) = plain.items()
    if _CLASSES[name] is Formula:
        source, start, display, tokens, *rest = values
        return Formula(source, start, display, tuple(map(Token._make, tokens)), *_tuples(rest))
    return _CLASSES[name](*_tuples(values))


def _tuples(values: list[Any]) -> tuple[Any, ...]:
    return tuple([_tuples(value) if type(value) is list else value for value in values])
