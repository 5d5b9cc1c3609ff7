"""The checker's answers, kept between runs.

An answer is keyed by all of its question, with offsets counted from the start of the section, so moving an exercise
costs nothing and changing one re-checks only that one. Each text has one file of plain data, sealed with a digest of
that data and of the checker's code: a file that is damaged, or from another checker, is ignored and written again.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast, get_type_hints

import msgspec

from manual.check import cacheable
from manual.document import Section
from manual.verdicts import Judgement, Step

T = TypeVar("T")
SPARE_ANSWERS = 1000  # kept beyond those that a run used, for --only and for edits that are undone


class Memory:
    """The answers for one text. With no folder, they last for this run only."""

    def __init__(self, folder: Path | None, text: Path) -> None:
        self._file = folder / "verdicts" / sha256(os.fsencode(text.resolve())).hexdigest()[:32] if folder else None
        self._stored = _load(self._file) if self._file else {}
        self._used: dict[bytes, bytes] = {}
        self._learnt = False

    def __call__(self, function: Callable[..., T], *arguments: Any) -> T:
        """`function(*arguments)`, computed only if it is not known."""
        key = _key(function, arguments)
        if (known := self._used.get(key) or self._stored.pop(key, None)) is not None:
            with suppress(msgspec.DecodeError):
                answer = _decoder(function).decode(known)
                self._used[key] = known
                return cast(T, _moved(answer, arguments, 1))
        answer = function(*arguments)
        self.learn(function, arguments, answer, key)
        return answer

    def knows(self, function: Callable[..., Any], arguments: Sequence[Any]) -> bool:
        key = _key(function, arguments)
        return key in self._used or key in self._stored

    def learn(self, function: Callable[..., Any], arguments: Sequence[Any], answer: Any, key: bytes = b"") -> None:
        steps = [Step(0, 0, 0, "", answer)] if isinstance(answer, Judgement) else answer
        if not isinstance(steps, list) or cacheable(steps):
            self._used[key or _key(function, arguments)] = msgspec.msgpack.encode(_moved(answer, arguments, -1))
            self._learnt = True

    def save(self) -> None:
        if not (self._file and self._learnt):
            return
        data = msgspec.msgpack.encode(dict(list(self._stored.items())[-SPARE_ANSWERS:]) | self._used)
        with suppress(OSError):  # A cache that cannot be written only costs time.
            self._file.parent.mkdir(exist_ok=True)
            self._file.unlink(missing_ok=True)  # Never write through a link. The seal exposes a partial file.
            self._file.write_bytes(_seal(data) + data)


def _load(file: Path) -> dict[bytes, bytes]:
    with suppress(OSError, msgspec.DecodeError):
        content = file.read_bytes()
        if content[:32] == _seal(content[32:]):
            return msgspec.msgpack.decode(content[32:], type=dict[bytes, bytes])
    return {}


def _seal(data: bytes) -> bytes:
    return sha256(checker_version() + data).digest()


@cache
def checker_version() -> bytes:
    """Changes with the package's code and tables, with Python, and when a library that computes is reinstalled."""
    digest = sha256(sys.version.encode())
    package = Path(__file__).parent
    for file in sorted([*package.glob("*.py"), *package.glob("check/**/*"), *package.glob("tex/**/*")]):
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(file.read_bytes())
    # Asking importlib.metadata for version numbers would take longer than checking a short file.
    for library in ("flint", "sympy", "mpmath", "pylatexenc"):
        if (spec := find_spec(library)) and spec.origin:
            status = os.stat(spec.origin)
            digest.update(f"{library} {status.st_size} {status.st_ctime_ns}".encode())
    return digest.digest()


@cache
def _decoder(function: Callable[..., Any]) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(get_type_hints(function)["return"])


def _key(function: Callable[..., Any], arguments: Sequence[Any]) -> bytes:
    origin = arguments[0].start if isinstance(arguments[0], Section) else 0

    def fields(node: Any) -> list[Any]:
        values = ((name, getattr(node, name)) for name in node.__slots__ if name != "line")
        return [type(node).__name__, *(value - origin if name in ("start", "end") else value for name, value in values)]

    return sha256(json.dumps([function.__name__, arguments], default=fields).encode()).digest()


def _moved(answer: Any, arguments: Sequence[Any], direction: int) -> Any:
    """A section's steps, moved from their place in the text to offset 0 (direction -1), or back (+1)."""
    if not isinstance(arguments[0], Section):
        return answer
    by = direction * arguments[0].start
    return [replace(step, start=step.start + by, end=step.end + by, at=step.at + by) for step in answer]
