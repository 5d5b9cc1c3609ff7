"""The loop that copies LaTeX to its output, expands an author's macros and hands known commands to their handlers."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from manual.read.prepared import Problem
from manual.read.project.meanings import Body, Group, Meanings, Parameter
from manual.read.project.stream import NAME, Frame, Stream
from manual.read.source import MAX_NESTING
from manual.read.spans import DISPLAYS
from manual.read.traced import Piece, Traced
from manual.tex.vocabulary import ARGUMENTS

NO_VALUE = "-NoValue-"
_EVENT = re.compile(rf"(?P<words>\\(?:text[a-z]*|[mh]box)\s*\{{)|{NAME}|[{{}}$]|\n[ \t]*\n")
_PARAMETER = re.compile(r"#([#1-9])")
_ENDS_IN_NAME = re.compile(r"(?<!\\)(?:\\\\)*\\[A-Za-z@]+$")
_OPENS_FORMULA = re.compile(rf"\$|\\[(\[]|\\ensuremath|\\begin\{{(?:{DISPLAYS})")
_AWAITS_ARGUMENT = re.compile(r"(?:([\^_]|\\[A-Za-z]+)|\\[dt]?frac\s*(?:\{[^{}]*\}|\w))\s*$")


class Use(NamedTuple):
    """A command, and where it was typed."""

    name: str
    start: int
    end: int


class Maths(NamedTuple):
    """The formula that is open."""

    closer: str
    depth: int  # in groups


Handler = Callable[[Use], object]
Part = str | Traced


class Expander:
    def __init__(self) -> None:
        self.stream = Stream()
        self.meanings = Meanings()
        self.out: list[Piece] = []
        self.anywhere: dict[str, Handler] = {}
        self.in_body: dict[str, Handler] = {}  # A preamble names these only to configure them.
        self.fallback: Callable[[str], Handler | None] = lambda name: None
        self.in_preamble = False
        self.maths: Maths | None = None
        self.problems: list[Problem] = []
        self.budget = 200_000  # characters that macros may yet expand to; each file adds to it
        self._depth = 0  # of the frame that holds the command in hand
        self._runaways: set[str] = set()

    def run(self) -> None:
        while frame := self.stream.top():
            for event in _EVENT.finditer(frame.traced.text, frame.at):
                name = event[0].rstrip("{ \t\n") if event["words"] else event[0]
                if handler := self._handler(name):
                    self.emit(frame.take(event.start()))
                    frame.at = event.start() + len(name)
                    use = Use(name, *frame.traced.span(event.start(), frame.at))
                    self.stream.reached, self._depth = use.end, frame.depth
                    handler(use)
                    break
                self._track(event)
            else:
                self.emit(frame.take(len(frame.traced.text)))

    def _handler(self, name: str) -> Handler | None:
        meaning = self.meanings.table.get(name)
        if isinstance(meaning, str):
            handler = self.built_in(meaning) or self.keep
            return lambda use: handler(use._replace(name=meaning))
        return self.expand if meaning else self.built_in(name)

    def built_in(self, name: str) -> Handler | None:
        return self.anywhere.get(name) or (None if self.in_preamble else self.in_body.get(name)) or self.fallback(name)

    def _track(self, event: re.Match[str]) -> None:
        # In a preamble, braces hold what is to be run later, as in \AtBeginDocument.
        if event[0] == "}":
            self.meanings.close_brace()
        elif (event["words"] or event[0] == "{") and not self.in_preamble and len(self.meanings.groups) <= MAX_NESTING:
            self.meanings.groups.append(Group("{", bool(event["words"]) or self.in_words))
        elif event[0][0] == "\n":
            self.maths = None

    @property
    def in_words(self) -> bool:
        """Those of a `\\text` inside the open formula."""
        groups = self.meanings.groups
        return bool(self.maths and len(groups) > self.maths.depth and groups[-1].is_text)

    # Output.

    def emit(self, pieces: Iterable[Piece]) -> None:
        _append(self.out, pieces)

    def say(self, use: Use, *parts: Part) -> None:
        """Write to the output. Strings stand for the command."""
        self.emit(_pieces(use, parts))

    @staticmethod
    def piece(use: Use, text: str) -> Piece:
        return Piece(text, use.start, use.end)

    def keep(self, use: Use) -> None:
        self.say(use, use.name)

    def whole(self, use: Use) -> Use:
        """With the arguments that were taken."""
        return use._replace(end=max(use.end, self.stream.reached))

    def report(self, use: Use, text: str, hint: str = "", severity: Literal["error", "warning"] = "error") -> None:
        self.problems.append(Problem(use.start, text, hint, severity))

    # Input.

    def push(self, use: Use, *parts: Part, on_end: Callable[[], None] | None = None) -> None:
        """Have some text read next."""
        traced = Traced(_append([], _pieces(use, parts)))
        self.budget -= 20 + len(traced.text)
        if self._depth < MAX_NESTING and self.budget >= 0 and use.name not in self._runaways:
            self.stream.frames.append(Frame(traced, self._depth + 1, on_end))
            return
        for frame in self.stream.frames:
            frame.at = len(frame.traced.text) if frame.depth else frame.at
        if not self.in_preamble and use.name not in self._runaways:
            self.report(use, f"{use.name} is recursive, or expands to too much", "what it stands for is not checked")
        self._runaways.add(use.name)
        self.say(use, f"\\manualgap{{formula}}{{{use.name[1:]}}}" if not self.maths else use.name)

    def expanded(self, use: Use, *parts: Part) -> Traced:
        """What some text comes to, now and by itself."""
        if len(parts) == 1 and isinstance(parts[0], Traced) and "\\" not in parts[0].text:
            return parts[0]
        stream = self.stream
        outer = self.out, stream.floor, stream.reached, self._depth
        self.out, stream.floor = [], len(stream.frames)
        self.push(use, *parts)
        self.run()
        result = Traced(self.out)
        self.out, stream.floor, stream.reached, self._depth = outer
        return result

    def word(self, use: Use) -> str:
        """The next argument, as a name or a value."""
        return self.expanded(use, self.stream.argument()).text.strip()

    def option(self, use: Use) -> str:
        option = self.stream.option()
        return self.expanded(use, option).text.strip() if option else ""

    # Macros.

    def expand(self, use: Use) -> None:
        if body := self.meanings.body(use.name):
            self.substitute(use, body.text, self.arguments(body.parameters))

    def arguments(self, parameters: Sequence[Parameter]) -> list[Part]:
        stream = self.stream
        taken: list[Part] = []
        for kind, text in parameters:
            if kind == "required":
                taken.append(stream.argument())
            elif kind == "option":
                taken.append(stream.option() or text)
            elif kind == "star":
                taken.append("\\BooleanTrue" if stream.flag() else "\\BooleanFalse")
            else:
                delimited = stream.until(text) or ""
                taken += [delimited] * (kind == "delimited")
        return taken

    def substitute(self, use: Use, body: str, arguments: Sequence[Part]) -> None:
        """In prose, arguments keep their places. In a formula, all that a macro makes stands for its whole use."""
        parts = filled(body, arguments)
        if self.maths:
            parts = [part if isinstance(part, str) else part.text for part in parts]
            if self._is_argument() and not (body.strip() in ARGUMENTS or "\\end" in body):
                parts = ["{", *parts, "}"]
        self.push(self.whole(use) if self.maths or _OPENS_FORMULA.search(body) else use, *parts)

    def _is_argument(self) -> bool:
        """As in `\\vec\\v`, where TeX takes the macro whole before it expands it."""
        before = _AWAITS_ARGUMENT.search("".join(piece.text[-40:] for piece in self.out[-3:]))
        return bool(before and (before[1] is None or before[1] in ARGUMENTS))


def filled(body: str, arguments: Sequence[Part]) -> list[Part]:
    values = {str(number): argument for number, argument in enumerate(arguments, 1)} | {"#": "#"}
    return [values.get(part, "") if index % 2 else part for index, part in enumerate(_PARAMETER.split(body))]


def _pieces(use: Use, parts: Iterable[Part]) -> Iterable[Piece]:
    for part in parts:
        yield from [Piece(part, use.start, use.end)] if isinstance(part, str) else part.pieces


def _append(pieces: list[Piece], more: Iterable[Piece]) -> list[Piece]:
    """A space keeps a command's name from running into a letter that came from elsewhere."""
    for piece in more:
        if pieces and piece.text[:1].isalpha() and _ENDS_IN_NAME.search(pieces[-1].text[-40:]):
            pieces.append(Piece(" ", piece.start, piece.start))
        if piece.text:
            pieces.append(piece)
    return pieces


def plain_body(count: int, text: str, default: str | None = None) -> Body:
    """As `\\newcommand` defines one."""
    first = () if default is None else (Parameter("option", default),)
    return Body(text, (*first, *[Parameter("required")] * (count - len(first))))


def named(handlers: dict[str, Handler]) -> dict[str, Handler]:
    """A table whose keys list names, as one by command."""
    return {f"\\{name}": handler for names, handler in handlers.items() for name in names.split()}
