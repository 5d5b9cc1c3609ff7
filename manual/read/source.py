"""The text being read, and the record of what reading it changed or could not do."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import field
from msgspec.structs import replace

from manual.model.document import Formula, Inline, InputError, Message, Repair, Token
from manual.model.record import Record
from manual.tex import Macro, definitions, formula, unknown_commands

MAX_NESTING = 100
DEFINITION = r"\\(?:(?:new|renew|provide)command|def|DeclareMathOperator)(?![A-Za-z])"
_DEFINITION = re.compile(DEFINITION)

# A pattern of escapes in the file, and what each stands for.
Escapes = tuple[re.Pattern[str], Callable[[str], str]]


class ReadOptions(Record, frozen=True):
    macros: Mapping[str, Macro] = field(default_factory=dict)
    exercise_pattern: str | None = None  # its group `id`, or its first group, is the exercise's id
    replacements: tuple[tuple[str, str], ...] = ()  # repairs of prose peculiar to one text
    drop: tuple[str, ...] = ()  # boilerplate lines peculiar to one text, by a few of their words
    root: Path | None = None  # pictures must lie in this folder; by default, the text's own


class Lines:
    """Line numbers of offsets."""

    def __init__(self, text: str) -> None:
        self.starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def at(self, offset: int) -> int:
        return bisect_right(self.starts, offset)


class Source:
    def __init__(self, text: str, file: str, options: ReadOptions, folder: Path | None = None) -> None:
        self.text = text
        self.file = file
        self.options = options
        self.folder = folder  # where relative pictures are looked for; None for a text that is no file
        self.lines = Lines(text)
        self.macros = dict(options.macros)
        self.unknown_macros: set[str] = set()  # each is reported once
        self.title = ""
        self.markdown = False
        self.latex = False
        self.repairs: list[Repair] = []
        self.messages: list[Message] = []

    def repair(self, offset: int, rule: str, before: str, after: str = "") -> None:
        self.repairs.append(Repair(self.lines.at(offset), rule, before, after))

    def warn(self, offset: int, text: str, hint: str = "") -> None:
        self.messages.append(Message(self.file, self.lines.at(offset), text, hint, "warning"))

    def unread(self, offset: int, text: str, hint: str = "") -> None:
        """A finding: something that was meant to be checked is not."""
        self.messages.append(Message(self.file, self.lines.at(offset), text, hint))

    def check_nesting(self, depth: int, offset: int) -> None:
        if depth > MAX_NESTING:
            text = f"the text is nested more than {MAX_NESTING} deep"
            raise InputError(Message(self.file, self.lines.at(offset), text, "look for something that is not closed"))

    def define(self, tex: str) -> str:
        """Learn the macros that some TeX defines, and return it with their definitions blanked."""
        if not _DEFINITION.search(tex):
            return tex
        rest = list(tex)
        for found in definitions(tex):
            self.macros[found.name] = found.macro
            rest[found.start : found.end] = " " * (found.end - found.start)
        return "".join(rest)

    def formula(self, start: int, end: int, *, display: bool, escapes: Escapes | None = None) -> list[Inline]:
        """The formula typed in a span; nothing if the span is blank or only defines macros."""
        typed = self.text[start:end]
        start += len(typed) - len(typed.lstrip())
        trimmed = typed.strip()
        # The space of a final "\ " is part of the command.
        typed = self.text[start : min(end, start + len(trimmed) + _ends_in_escape(trimmed))]
        tex, places = _unescape(typed, escapes) if escapes else (typed, None)
        tex = self.define(tex)
        if not tex.strip():
            return []
        markdown = self.markdown and places is None
        found = formula(tex, start, display=display, macros=self.macros, markdown=markdown, comments=self.latex)
        if found.error:
            self.unread(start, f"cannot read this formula: {found.error}", "it is printed as typed, and not checked")
        for name in unknown_commands(found):
            if name not in self.unknown_macros:
                self.unknown_macros.add(name)
                hint = "define it in the text or under [macros] in manual.toml; steps that use it are not checked"
                self.warn(start, f"unknown macro {name}", hint)
        if places is not None:
            return [relocated(found, typed, start, places.__getitem__)]
        return [found if tex == typed else replace(found, source=typed)]


def relocated(found: Formula, typed: str, start: int, place: Callable[[int], int]) -> Formula:
    """A formula that was read from a cleaned copy, with its offsets led back to what was typed."""
    tokens = tuple(Token(token.text, place(token.start), place(token.end)) for token in found.tokens)
    return replace(found, source=typed, start=start, tokens=tokens)


def _ends_in_escape(tex: str) -> bool:
    return (len(tex) - len(tex.rstrip("\\"))) % 2 == 1


def _unescape(typed: str, escapes: Escapes) -> tuple[str, list[int] | None]:
    """The text that was meant, and where each of its characters was typed (None if nothing moved)."""
    pattern, meaning = escapes
    pieces: list[str] = []
    places: list[int] = []
    done = 0
    for match in pattern.finditer(typed):
        meant = meaning(match[0])
        pieces += typed[done : match.start()], meant
        places += [*range(done, match.start()), *[match.start()] * len(meant)]
        done = match.end()
    tex = "".join(pieces) + typed[done:]
    places += range(done, len(typed) + 1)
    return tex, None if len(tex) == len(typed) else places
