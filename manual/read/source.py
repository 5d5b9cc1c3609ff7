"""The text being read, and the record of what reading it changed or could not do."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import field
from msgspec.structs import replace

from manual.model.document import Inline, InputError, Message, Repair, Token
from manual.model.places import Lines
from manual.model.record import Record
from manual.read.prepared import Prepared
from manual.read.traced import Traced
from manual.tex import Macro, definitions, formula, unknown_commands

MAX_NESTING = 100
DEFINITION = (
    r"\\(?:(?:new|renew|provide)command|g?def|let|Declare(?:MathOperator|RobustCommand|PairedDelimiter))(?![A-Za-z])"
)
_DEFINITION = re.compile(DEFINITION)

# A pattern of escapes in the file, and what each stands for.
Escapes = tuple[re.Pattern[str], Callable[[str], str]]


class ReadOptions(Record, frozen=True):
    macros: Mapping[str, Macro] = field(default_factory=dict)
    exercise_pattern: str | None = None  # its group `id`, or its first group, is the exercise's id
    replacements: tuple[tuple[str, str], ...] = ()  # repairs of prose peculiar to one text
    drop: tuple[str, ...] = ()  # boilerplate lines peculiar to one text, by a few of their words
    articles: tuple[tuple[str, str], ...] = ()  # of a file that joins several: words of each first line, and a title
    root: Path | None = None  # pictures and included files must lie in this folder; by default, the text's own
    title: str = ""  # that its site gives it
    chapter: str = ""  # of the site, or the folder, in which it stands
    preamble: Path | None = None  # the main file, for a LaTeX fragment that is read by itself
    apart: tuple[str, ...] = ()  # the real paths of such fragments, which their main file leaves out


class Source:
    """`text` and the offsets are those of the rewritten text. Lines in messages are those of the typed one."""

    def __init__(self, prepared: Prepared, file: str, options: ReadOptions) -> None:
        self.prepared = prepared
        self.text = prepared.traced.text
        self.file = file
        self.options = options
        self.lines = Lines(self.text)
        self.typed_lines = self.lines if self.text == prepared.typed else Lines(prepared.typed)
        self.macros = dict(options.macros)
        self.unknown_macros: set[str] = set()  # each is reported once
        self.title = ""
        self.author = ""
        self.markdown = False
        self.latex = False
        self.repairs: list[Repair] = []
        self.messages = [
            Message(file, self.typed_lines.at(each.offset), each.text, each.hint, each.severity)
            for each in prepared.problems
        ]

    @classmethod
    def of(cls, text: str, options: ReadOptions) -> Source:
        return cls(Prepared(text, Traced.of(text)), "", options)

    def line(self, offset: int) -> int:
        return self.typed_lines.at(self.prepared.traced.span(offset, offset)[0])

    def repair(self, offset: int, rule: str, before: str, after: str = "") -> None:
        self.repairs.append(Repair(self.line(offset), rule, before, after))

    def warn(self, offset: int, text: str, hint: str = "") -> None:
        self.messages.append(Message(self.file, self.line(offset), text, hint, "warning"))

    def unread(self, offset: int, text: str, hint: str = "") -> None:
        """A finding: something that was meant to be checked is not."""
        self.messages.append(Message(self.file, self.line(offset), text, hint))

    def check_nesting(self, depth: int, offset: int) -> None:
        if depth > MAX_NESTING:
            text = f"the text is nested more than {MAX_NESTING} deep"
            raise InputError(Message(self.file, self.line(offset), text, "look for something that is not closed"))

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
            return [
                replace(
                    found,
                    source=typed,
                    tokens=tuple(Token(t.text, places[t.start], places[t.end]) for t in found.tokens),
                )
            ]
        return [found if tex == typed else replace(found, source=typed)]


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
