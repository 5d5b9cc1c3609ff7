"""The checker's answers, kept between runs.

An answer is keyed by all of its question and by the checker's own code. Offsets count from the start of the section,
so moving an exercise costs nothing and changing one re-checks only that one.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast, get_type_hints

import msgspec

from manual.check import cacheable
from manual.document import Section
from manual.store import Store
from manual.verdicts import Judgement, Step

T = TypeVar("T")
SPARE_ANSWERS = 1000  # kept beyond those that a run used, for --only and for edits that are undone


class Memory:
    """The answers for one text. With no folder, they last for this run only."""

    def __init__(self, folder: Path | None, text: Path) -> None:
        self._store = Store(folder, f"verdicts/{sha256(os.fsencode(text.resolve())).hexdigest()[:32]}", SPARE_ANSWERS)

    def __call__(self, function: Callable[..., T], *arguments: Any) -> T:
        """`function(*arguments)`, computed only if it is not known."""
        key = _key(function, arguments)
        if (known := self._store.get(key)) is not None:
            return cast(T, _moved(_decoder(function).decode(known), arguments, 1))
        answer = function(*arguments)
        self.learn(function, arguments, answer, key)
        return answer

    def knows(self, function: Callable[..., Any], arguments: Sequence[Any]) -> bool:
        return self._store.get(_key(function, arguments)) is not None

    def learn(self, function: Callable[..., Any], arguments: Sequence[Any], answer: Any, key: str = "") -> None:
        steps = [Step(0, 0, 0, "", answer)] if isinstance(answer, Judgement) else answer
        if not isinstance(steps, list) or cacheable(steps):
            self._store.put(key or _key(function, arguments), msgspec.msgpack.encode(_moved(answer, arguments, -1)))

    def save(self) -> None:
        self._store.save()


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


def _key(function: Callable[..., Any], arguments: Sequence[Any]) -> str:
    origin = arguments[0].start if isinstance(arguments[0], Section) else 0

    def fields(node: Any) -> list[Any]:
        values = ((name, getattr(node, name)) for name in node.__slots__ if name != "line")
        return [type(node).__name__, *(value - origin if name in ("start", "end") else value for name, value in values)]

    return sha256(checker_version() + json.dumps([function.__name__, arguments], default=fields).encode()).hexdigest()


def _moved(answer: Any, arguments: Sequence[Any], direction: int) -> Any:
    """A section's steps, moved from their place in the text to offset 0 (direction -1), or back (+1)."""
    if not isinstance(arguments[0], Section):
        return answer
    by = direction * arguments[0].start
    return [replace(step, start=step.start + by, end=step.end + by, at=step.at + by) for step in answer]
