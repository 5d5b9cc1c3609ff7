"""Where things are typed, in a document that may be drawn from many files."""

import os
import re
from bisect import bisect_right
from contextlib import suppress
from hashlib import file_digest

from manual.model.record import Record


class Lines:
    """Line numbers of offsets."""

    def __init__(self, text: str) -> None:
        self.starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def at(self, offset: int) -> int:
        return bisect_right(self.starts, offset)


class Span(Record, frozen=True):
    """Lines of a file. `place` says where they are in words, if lines say little: "cell 3"."""

    file: str
    line: int
    last_line: int
    place: str = ""


class Origin(Record, frozen=True):
    """From `line` of a document's text on, up to the next origin, its lines are those of `file` from `file_line` on."""

    line: int
    file: str
    file_line: int
    place: str = ""


def fingerprint(path: str) -> str:
    """Changes with a file's content, and with where a link to it leads. Empty if there is no such file."""
    with suppress(OSError, ValueError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return f"{file_digest(file, 'sha256').hexdigest()} {os.path.realpath(path)!a}"
    return ""


def whereabouts(path: str) -> str:
    """A fingerprint that opens nothing, for a file of which it matters only whether and where it is."""
    return f"at {os.path.realpath(path)!a} {os.path.isfile(path)}"


def is_unchanged(path: str, known: str) -> bool:
    return known == (whereabouts(path) if known.startswith("at ") else fingerprint(path))
