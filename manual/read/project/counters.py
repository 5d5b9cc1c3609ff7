"""LaTeX's counters. What one prints is its macro `\\the...`, which an author may redefine."""

import re
from collections import Counter
from string import ascii_lowercase

from manual.read.project.expander import Expander, Use, named
from manual.read.project.meanings import Body

_WORTHS = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1)
_ROMAN = dict(zip(_WORTHS, ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"), strict=True))
_SUM = re.compile(r"(?:\s*[-+]?\s*[0-9]{1,6})+\s*")
_DEEPEST = 8  # of counters within counters, which an author can make into a circle
_IN_CHAPTERS = ("section", "equation", "figure", "table")


def spelt(value: int, style: str) -> str:
    """`style` is that of a command such as `\\Roman`."""
    if style.lower() == "alph" and 0 < value <= len(ascii_lowercase):
        letters = ascii_lowercase[value - 1]
    elif style.lower() == "roman" and 0 < value < 5000:
        letters = ""
        for worth, sign in _ROMAN.items():
            count, value = divmod(value, worth)
            letters += sign * count
    else:
        return str(value)
    return letters.upper() if style[0].isupper() else letters


class Counters:
    def __init__(self, tex: Expander) -> None:
        self.tex = tex
        self.values: Counter[str] = Counter()
        self.within: dict[str, str] = {}
        self.has_chapters = False
        self.last = ""  # the counter that was stepped last
        for name in ("part", "chapter", "footnote", *_IN_CHAPTERS):
            self.declare(name, style="Roman" if name == "part" else "arabic")
        self.declare("subsection", "section")
        self.declare("subsubsection", "subsection")
        self.values["secnumdepth"] = 3
        tex.anywhere |= named(
            {
                "newcounter": self.new,
                "setcounter addtocounter": self.set,
                "stepcounter": lambda use: self.step(tex.word(use)),
                "numberwithin counterwithin counterwithout @addtoreset": self.nest,
                "arabic value alph Alph roman Roman chinese": self.show,
            }
        )
        tex.in_body["\\appendix"] = self.appendix

    def declare(self, name: str, outer: str = "", style: str = "arabic") -> None:
        """One that is numbered within another."""
        self.within[name] = outer
        body = f"\\the{outer}." * bool(outer) + f"\\{style}{{{name}}}"
        self.tex.meanings.define(f"\\the{name}", Body(body), everywhere=True)

    def use_chapters(self) -> None:
        if not self.has_chapters:
            self.has_chapters = True
            self.values["secnumdepth"] = min(2, self.values["secnumdepth"])
            for name in _IN_CHAPTERS:
                if self.tex.meanings.body(f"\\the{name}") == Body(f"\\arabic{{{name}}}"):
                    self.declare(name, "chapter")

    def new(self, use: Use) -> None:
        self.declare(name := self.tex.word(use))
        self.within[name] = self.tex.option(use)

    def set(self, use: Use) -> None:
        name, value = self.tex.word(use), re.sub(r"\\(?:numexpr|relax|the)\b", "", self.tex.word(use))
        if _SUM.fullmatch(value):
            total = sum(map(int, re.findall(r"[-+]?[0-9]{1,6}", "".join(value.split()))))
            self.values[name] = total + (self.values[name] if use.name == "\\addtocounter" else 0)

    def nest(self, use: Use) -> None:
        resets_only = self.tex.stream.flag() or "@" in use.name
        style = self.tex.option(use).lstrip("\\") or "arabic"
        name, outer = self.tex.word(use), self.tex.word(use) * (use.name != "\\counterwithout")
        if resets_only:
            self.within[name] = outer
        else:
            self.declare(name, outer, style)

    def show(self, use: Use) -> None:
        name = self.tex.word(use)
        self.tex.say(self.tex.whole(use), spelt(self.values[name], use.name[1:]))

    def step(self, name: str) -> None:
        self.values[name] += 1
        self.last = name
        reset = {name}
        for _ in range(_DEEPEST):
            if not (reset := {each for each, outer in self.within.items() if outer in reset} - {name}):
                break
            for each in reset:
                self.values[each] = 0

    def shown(self, use: Use, name: str) -> str:
        body = self.tex.meanings.body(f"\\the{name}")
        return self.tex.expanded(use, body.text).text.strip() if body else str(self.values[name])

    def appendix(self, use: Use) -> None:
        top = "chapter" if self.has_chapters else "section"
        self.values[top] = 0
        self.declare(top, style="Alph")
