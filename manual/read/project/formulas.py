"""Where formulas open and close, and the numbers that displays give their rows."""

import re
from dataclasses import dataclass
from functools import partial

from manual.read.project.expander import Expander, Maths, Use, named
from manual.read.project.labels import Labels
from manual.read.project.meanings import Body, Group
from manual.read.spans import DISPLAYS

DISPLAY = re.compile(rf"(?:{DISPLAYS})\*?")
_ONE_NUMBER = ("equation", "multline", "dmath", "\\]", "$$")
_UNNUMBERED = ("math", "displaymath")
_ONLY_REFERENCE = re.compile(r"\(?\\(?:eq|c|C)?ref\s*\{[^{}]*\}\)?\s*(?=\$)")
_QUANTITIES = {"num si unit ang": 1, "SI qty numrange": 2, "SIrange qtyrange": 3}


@dataclass(slots=True)
class _Display:
    name: str
    opener: str  # with its arguments
    depth: int  # in groups
    is_numbered: bool
    tag: str | None = None  # of the row in hand; empty if it is to have none


class Formulas:
    def __init__(self, tex: Expander, labels: Labels) -> None:
        self.tex = tex
        self.labels = labels
        self.display: _Display | None = None
        tex.in_body["$"] = self.dollar
        tex.in_body |= named(
            {
                "( [": self.bracket,
                ") ]": lambda use: self.close(use, use.name),
                "\\": self.row,
                "tag": self.tag,
                "nonumber notag": lambda use: self.number_row(""),
                "intertext shortintertext": self.between_rows,
                "ensuremath": lambda use: self.as_maths(use, "", 1),
                **{names: partial(self.quantity, count=count) for names, count in _QUANTITIES.items()},
            }
        )

    def open(self, closer: str, opener: str, is_numbered: bool = False) -> None:
        if not self.tex.maths:
            self.tex.maths = Maths(closer, len(self.tex.meanings.groups))
            is_display = closer not in ("$", "\\)")
            self.display = _Display(closer, opener, self.tex.maths.depth, is_numbered) if is_display else None
            self.labels.waiting = [] if is_display else None

    def open_environment(self, name: str, opener: str) -> None:
        self.open(name, opener, not name.endswith("*") and name not in _UNNUMBERED)

    def close(self, use: Use, closer: str, typed: str = "") -> None:
        if self.tex.maths and self.tex.maths.closer == closer:
            self.end_row(use)
            self.tex.maths = None
        if not self.tex.maths:
            self.display = self.labels.waiting = None
        self.tex.say(use, typed or closer)

    def dollar(self, use: Use) -> None:
        tex, stream = self.tex, self.tex.stream
        if tex.in_words:
            tex.keep(use)
            return
        frame = stream.frames[-1]
        is_double = frame.traced.text.startswith("$", frame.at) and not (tex.maths and tex.maths.closer == "$")
        sign = "$" + (stream.token() if is_double else "")
        if tex.maths:
            self.close(tex.whole(use), sign)
        elif not is_double and (reference := stream.match(_ONLY_REFERENCE)):
            stream.token()
            tex.push(use, frame.traced.part(*reference.span()))
        else:
            self.open(sign, sign)
            tex.say(tex.whole(use), sign)

    def bracket(self, use: Use) -> None:
        self.open("\\)" if use.name == "\\(" else "\\]", use.name)
        self.tex.keep(use)

    def as_maths(self, use: Use, head: str, count: int) -> None:
        """A command with so many arguments, which is mathematics wherever it stands."""
        tex = self.tex
        arguments = [tex.stream.argument() for _ in range(count)]
        inner = [part for argument in arguments for part in ("{", argument, "}")] if head else arguments
        before, after = ("$", "$") if tex.in_words else ("", "") if tex.maths else ("\\(", "\\)")
        tex.push(tex.whole(use), before, head, *inner, after)

    def quantity(self, use: Use, count: int) -> None:
        if self.tex.maths and not self.tex.in_words:
            self.tex.keep(use)
        elif self.tex.in_words:
            self.tex.stream.option()
            arguments = (f"{{{self.tex.stream.argument().text}}}" for _ in range(count))
            self.tex.say(self.tex.whole(use), "$", use.name, *arguments, "$")
        else:
            self.tex.stream.option()
            self.as_maths(use, use.name, count)

    def _is_between_rows(self) -> bool:
        display = self.display
        return bool(self.tex.maths and display and len(self.tex.meanings.groups) == display.depth)

    def row(self, use: Use) -> None:
        if self.display and self._is_between_rows() and not self.display.name.startswith(_ONE_NUMBER):
            self.end_row(use)
        self.tex.keep(use)

    def tag(self, use: Use) -> None:
        self.tex.stream.flag()
        meanings = self.tex.meanings
        depth = len(meanings.groups)
        meanings.groups.append(Group("tag", is_text=True))
        self.number_row(self.tex.word(use))
        meanings.close(depth)

    def number_row(self, tag: str) -> None:
        if self.display and not self.display.tag:
            self.display.tag = tag

    def end_row(self, use: Use) -> None:
        if not (display := self.display):
            return
        if display.tag is None and display.is_numbered:
            display.tag = self.labels.step(use, "equation")
        if display.tag:
            self.labels.point_at(display.tag, "equation")
            self.tex.say(use._replace(end=use.start), f"\\tag{{{display.tag}}}")
        for key, offset in self.labels.waiting or ():
            self.labels.bind(key, offset)
        display.tag, self.labels.waiting = None, []

    def between_rows(self, use: Use) -> None:
        """The words are prose, between two displays."""
        words, display, maths = self.tex.stream.argument(), self.display, self.tex.maths
        if not (display and self._is_between_rows() and DISPLAY.fullmatch(display.name)):
            self.tex.push(use, "\\text{", words, "}")
            return
        self.tex.maths, waiting = None, self.labels.waiting
        self.tex.say(use._replace(end=use.start), f"\\end{{{display.name}}}")
        self.tex.say(use, self.tex.expanded(use, words))
        end = self.tex.whole(use).end
        self.tex.say(Use("", end, end), display.opener)
        self.tex.maths, self.display, self.labels.waiting = maths, display, waiting

    def open_subequations(self, use: Use) -> int:
        """Returns the count to go back to."""
        number, values = self.labels.step(use, "equation"), self.labels.counters.values
        self.tex.meanings.define("\\theequation", Body(f"{number}\\alph{{equation}}"))
        count, values["equation"] = values["equation"], 0
        return count
