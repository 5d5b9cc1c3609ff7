"""TeX's input: a stack of files and expansions, from which commands take their arguments."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from manual.read.traced import Piece, Traced

NAME = r"\\(?:[A-Za-z@]+|[\s\S])"
_TOKEN = re.compile(rf"{NAME}|[\s\S]")
_SPACE = re.compile(r"[ \t]*(?:\n[ \t]*(?![ \t\n]))?")  # a blank line ends the search for an argument
_BRACE = re.compile(r"\\[\s\S]|[{}]")
_LONGEST_OPTION = 2000


@dataclass
class Frame:
    traced: Traced
    depth: int  # of expansions within expansions; 0 for a file
    on_end: Callable[[], None] | None = None
    at: int = 0

    @cached_property
    def closers(self) -> dict[int, int]:
        """The place of each closing brace, by that of its partner."""
        opened, closers = [], {}
        for brace in _BRACE.finditer(self.traced.text):
            if brace[0] == "{":
                opened.append(brace.start())
            elif brace[0] == "}" and opened:
                closers[opened.pop()] = brace.start()
        return closers

    def take(self, end: int) -> list[Piece]:
        pieces, self.at = self.traced.cut(self.at, end), end
        return pieces


class Stream:
    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self.floor = 0  # the frames below it wait for an argument to be expanded
        self.reached = 0  # where the last thing that was taken ends, as typed

    def top(self) -> Frame | None:
        while len(self.frames) > self.floor:
            frame = self.frames[-1]
            if frame.at < len(frame.traced.text):
                return frame
            self.frames.pop()
            if frame.on_end:
                frame.on_end()
        return None

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """A match of what comes next, past spaces."""
        if (frame := self.top()) is None:
            return None
        space = _SPACE.match(frame.traced.text, frame.at)
        return pattern.match(frame.traced.text, space.end() if space else frame.at)

    def advance(self, end: int) -> None:
        frame = self.frames[-1]
        self.reached, frame.at = frame.traced.span(end - 1, end)[1], end

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if (found := self.peek(pattern)) and found[0]:
            self.advance(found.end())
        return found

    def upcoming(self) -> str:
        return found[0] if (found := self.peek(_TOKEN)) else ""

    def token(self) -> str:
        return found[0] if (found := self.match(_TOKEN)) else ""

    def flag(self, mark: str = "*") -> bool:
        return self.upcoming() == mark and bool(self.token())

    def argument(self) -> Traced:
        """A group without its braces, or one token. Empty if there is neither."""
        found = self.peek(_TOKEN)
        if found is None or found[0] in "}\n":
            return Traced()
        frame = self.frames[-1]
        if found[0] != "{":
            self.advance(found.end())
            return frame.traced.part(*found.span())
        if (closer := frame.closers.get(found.start())) is None:
            return Traced()
        self.advance(closer + 1)
        return frame.traced.part(found.end(), closer)

    def option(self) -> Traced | None:
        found = self.peek(_TOKEN)
        return self.until("]", found.end()) if found and found[0] == "[" else None

    def until(self, delimiter: str, start: int | None = None) -> Traced | None:
        """What stands before a delimiter that lies in no group."""
        if (frame := self.top()) is None:
            return None
        text = frame.traced.text
        start = at = frame.at if start is None else start
        limit = text.rfind(delimiter, start, start + _LONGEST_OPTION)
        while at <= limit and text[at] != "}":
            if text.startswith(delimiter, at):
                self.advance(at + len(delimiter))
                return frame.traced.part(start, at)
            at = frame.closers.get(at, at) + 1 + (text[at] == "\\")
        return None

    def skip_past(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Within the text in hand."""
        frame = self.top()
        if found := frame and pattern.search(frame.traced.text, frame.at):
            self.advance(found.end())
        return found or None

    def skip(self, signature: str) -> None:
        """Pass over arguments, given as in "*[{"."""
        takers: dict[str, Callable[[], object]] = {"*": self.flag, "[": self.option, "{": self.argument}
        for kind in signature:
            takers[kind]()
