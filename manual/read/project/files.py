"""The files of a project: finding them inside its folder, and laying them out as one text."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from manual.model.places import Origin, fingerprint
from manual.read.spaces import cleaned
from manual.read.spans import VERBATIM
from manual.read.traced import Edit, Piece, Traced

# A comment takes its line's end with it, unless a blank line follows.
_COMMENT = re.compile(
    rf"\\begin\{{({VERBATIM})\}}(?:[\s\S]*?\\end\{{\1\}}|[\s\S]*)|\\(?:verb\*?|lstinline)([^\sA-Za-z{{\[]).{{0,500}}?\2"
    r"|\\(?:url|href)\{[^{}\n]*\}|\\[\\%]|(?P<name>\\[A-Za-z@]++)?(?P<comment>%.*(?:\n[ \t]*(?![ \t\n]))?)"
)


@dataclass(slots=True, eq=False)
class File:
    """One reading of a file. Offsets in a project run through its files in the order in which they were opened."""

    path: Path
    text: str
    start: int
    includes: list[tuple[int, File]] = field(default_factory=list)  # each with the offset that it follows

    def readable(self) -> Traced:
        traced = cleaned(self.text, self.start)
        comments = (found for found in _COMMENT.finditer(traced.text) if found["comment"])
        return traced.edited(Edit(*found.span("comment"), " " * bool(found["name"])) for found in comments)


class Files:
    def __init__(self, root: Path | None) -> None:
        self.root = root and Path(os.path.realpath(root))  # None for a text that is no file
        self.opened: list[File] = []
        self.inputs: dict[str, str] = {}

    def add(self, path: Path, text: str, after: int | None = None) -> File:
        file = File(path, text, self.size + len(self.opened))
        if after is not None:
            self.opened[bisect_right(self.opened, after, key=lambda each: each.start) - 1].includes.append(
                (after, file)
            )
        self.opened.append(file)
        return file

    @property
    def size(self) -> int:
        return self.opened[-1].start + len(self.opened[-1].text) - len(self.opened) + 1 if self.opened else 0

    def is_inside(self, path: Path) -> bool:
        return (
            self.root is not None and "\0" not in str(path) and Path(os.path.realpath(path)).is_relative_to(self.root)
        )

    def find(self, candidates: Iterable[Path]) -> Path | None:
        """The first that is a file of the project. Should an earlier one appear, the result would change."""
        for path in dict.fromkeys(Path(os.path.normpath(each)) for each in candidates):
            if self.is_inside(path):
                self.inputs[str(path)] = fingerprint(str(path))
                if self.inputs[str(path)]:
                    return path
        return None


class Layout:
    """The files as one text, in which each stands, on lines of its own, after the command that includes it."""

    def __init__(self, main: File) -> None:
        texts: list[str] = []
        shifts: list[tuple[int, int]] = []
        self.origins: list[Origin] = []
        length, line = 0, 1
        for file, start, end, file_line in _stretches(main):
            shifts.append((file.start + start, length - file.start - start))
            self.origins.append(Origin(line, str(file.path), file_line))
            texts.append(file.text[start:end])
            length, line = length + len(texts[-1]) + 1, line + texts[-1].count("\n") + 1
        self.text = "\n".join(texts)
        self._shifts = sorted(shifts, key=lambda shift: shift[0])
        self._starts = [start for start, _ in self._shifts]

    def offset(self, offset: int) -> int:
        return offset + self._shifts[bisect_right(self._starts, offset) - 1][1]

    def piece(self, piece: Piece) -> Piece:
        start = self.offset(piece.start)
        end = self.offset(piece.end - 1) + 1 if piece.end > piece.start else start
        return Piece(piece.text, start, max(start, end), piece.is_copy and end - start == len(piece.text))


def _stretches(file: File) -> Iterator[tuple[File, int, int, int]]:
    done, line = 0, 1
    for offset, included in sorted(file.includes, key=lambda include: include[0]):
        yield file, done, offset - file.start, line
        yield from _stretches(included)
        done, line = offset - file.start, line + file.text.count("\n", done, offset - file.start)
    yield file, done, len(file.text), line
