"""TeX's conditionals, and those of ifthen, etoolbox and xparse. Where a test cannot be made, both branches are read."""

import operator
import re
from collections.abc import Callable

from manual.read.project.definers import Definers
from manual.read.project.expander import NO_VALUE, Expander, Handler, Use, named
from manual.read.project.meanings import Body, Meaning
from manual.read.project.stream import NAME
from manual.tex import is_standard

_NAME = re.compile(rf"({NAME})(\s*\{{)?")
_NUMBER = r"\s*(?:-?\d{1,9}|\\value\s*\{[^{}]*\}|\\[A-Za-z@]+)"
_ONE_NUMBER = re.compile(_NUMBER)
_COMPARISON = re.compile(rf"{_NUMBER}\s*[<=>]{_NUMBER}")
_DIMENSIONS = re.compile(r"[^<=>\n]{1,60}[<=>]\s*[-\d.]*(?:\\[A-Za-z@]+|[a-z]{2})")
_RELATIONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_TEST = re.compile(
    r"\s*(\\(?:not|NOT)\b)?\s*\\(boolean|equal|isempty|isundefined|isodd)\s*\{([^{}]*)\}(?:\{([^{}]*)\})?\s*"
)
_SWITCH = "\\if@switched@off"  # the meaning of an author's switch while it is off
_EMPTY = ("\\empty", "\\@empty")
_SOLUTION = re.compile(r"\\begin\{\w*(?:sol|ans|proof)|\$|\\\[|\\input|\\include")

Truth = bool | None


class Conditionals:
    def __init__(self, tex: Expander, definers: Definers) -> None:
        self.tex = tex
        self.stream = tex.stream
        self.definers = definers
        self.open: list[Truth] = []
        self.has_warned = False
        self.tests: dict[str, Callable[[Use], Truth]] = {
            "\\iftrue": lambda use: True,
            "\\iffalse": lambda use: False,
            _SWITCH: lambda use: False,
            "\\ifmmode": lambda use: bool(tex.maths) and not tex.in_words,
            "\\ifx": lambda use: self.meaning(self.stream.token()) == self.meaning(self.stream.token()),
            "\\if": self.same_characters,
            "\\ifdefined": lambda use: self.is_defined(self.stream.token()),
            "\\ifcsname": lambda use: self.is_defined(definers.built_name(use)),
            "\\ifnum": lambda use: self.compared(self.taken(use, _COMPARISON)),
            "\\ifodd": lambda use: _is_odd(self.taken(use, _ONE_NUMBER)),
            "\\ifdim": lambda use: self.stream.match(_DIMENSIONS) and None,
        }
        tex.anywhere |= dict.fromkeys(self.tests, self.conditional) | named(
            {
                "ifcase": self.case,
                "else or": self.otherwise,
                "fi": lambda use: self.open and self.open.pop(),
                "unless": self.unless,
                "newif": lambda use: self.new_switch(self.stream.token()[3:]),
                "newboolean provideboolean newtoggle providetoggle newbool": lambda use: self.new_switch(tex.word(use)),
                "setboolean settoggle setbool": lambda use: self.set(tex.word(use), tex.word(use).lower() == "true"),
                "toggletrue booltrue": lambda use: self.set(tex.word(use), True),
                "togglefalse boolfalse": lambda use: self.set(tex.word(use), False),
                "iftoggle ifbool": lambda use: self.choose(use, self.switch(tex.word(use))),
                "ifthenelse": lambda use: self.choose(use, self.ifthen(use)),
                "ifdef": lambda use: self.choose(use, self.is_defined(self.stream.argument().text.strip())),
                "@ifundefined": lambda use: self.choose(use, not self.is_defined("\\" + tex.word(use))),
                "ifstrempty ifblank": lambda use: self.choose(use, not self.stream.argument().text.strip()),
                "ifstrequal IfStrEq": lambda use: self.choose(use, tex.word(use) == tex.word(use)),
                "@ifstar @ifnextchar": self.look_ahead,
                "IfValueTF IfValueT IfValueF IfNoValueTF IfNoValueT IfNoValueF": self.has_argument,
                "IfBooleanTF IfBooleanT IfBooleanF": self.has_argument,
            }
        )
        tex.fallback = self.unknown

    def unknown(self, name: str) -> Handler | None:
        """A package's conditional, or one of TeX's internals, which prints nothing."""
        if name.startswith("\\if") and name != "\\iff":
            return lambda use: self.tex.keep(use) if self.stream.upcoming() == "{" else self.open.append(None)
        return (lambda use: None) if "@" in name else None

    def opens(self, name: str, before_brace: bool) -> bool:
        meaning = self.tex.meanings.table.get(name, name)
        if meaning in self.tests or meaning == "\\ifcase":
            return True
        return (
            meaning == name != "\\iff" and name.startswith("\\if") and not (before_brace or name in self.tex.anywhere)
        )

    def conditional(self, use: Use, negated: bool = False) -> None:
        test = self.tests.get(use.name)
        truth = test(use) if test else None
        if truth is None:
            self.open.append(None)
        elif truth != negated or self.skip(use, "\\else"):
            self.open.append(True)

    def unless(self, use: Use) -> None:
        name = self.stream.token()
        meaning = self.tex.meanings.table.get(name, name)
        self.conditional(use._replace(name=meaning if isinstance(meaning, str) else name), negated=True)

    def case(self, use: Use) -> None:
        number = self.taken(use, _ONE_NUMBER).strip()
        if not number.isdecimal():
            self.open.append(None)
            return
        stop = "\\or"
        for _ in range(int(number)):
            if (stop := self.skip(use, "\\or", "\\else")) != "\\or":
                break
        self.open += [True] * bool(stop)

    def otherwise(self, use: Use) -> None:
        if self.open and self.open[-1]:
            self.open.pop()
            self.skip(use)

    def skip(self, use: Use, *stops: str) -> str:
        """Pass over a branch. Returns the stop that ended it, or nothing at its `\\fi`."""
        depth = 0
        while frame := self.stream.top():
            start = frame.at
            while found := self.stream.skip_past(_NAME) if frame.at < len(frame.traced.text) else None:
                frame.at, name = found.end(1), found[1]
                if not depth and (name == "\\fi" or name in stops):
                    self._tell_of(use, frame.traced.text[start : found.start()])
                    return name if name in stops else ""
                depth += self.opens(name, bool(found[2])) - (name == "\\fi")
            frame.at = len(frame.traced.text)
            if not frame.depth:
                break
        if not self.tex.in_preamble:
            self.tex.report(use, "this conditional has no \\fi, so the rest of its file is not read")
        return ""

    def _tell_of(self, use: Use, skipped: str) -> None:
        """`\\iffalse` is a comment, but a switch may hide the solutions by mistake."""
        if use.name == _SWITCH and not (self.has_warned or self.tex.in_preamble) and _SOLUTION.search(skipped):
            self.has_warned = True
            self.tex.report(use, "this switch is off, so the mathematics under it is not read", "", "warning")

    def choose(self, use: Use, truth: Truth, branches: str = "TF") -> None:
        given = {branch: self.stream.argument() for branch in branches}
        self.tex.push(use, *(text for branch, text in given.items() if truth in (None, branch == "T")))

    def has_argument(self, use: Use) -> None:
        is_given = self.stream.argument().text.strip() not in (NO_VALUE, "\\BooleanFalse")
        self.choose(use, is_given != ("No" in use.name), use.name[len(use.name.rstrip("TF")) :])

    def look_ahead(self, use: Use) -> None:
        wanted = "" if use.name == "\\@ifstar" else self.stream.token()
        yes, no = self.stream.argument(), self.stream.argument()
        self.tex.push(use, yes if (self.stream.upcoming() == wanted if wanted else self.stream.flag()) else no)

    # Switches.

    def new_switch(self, name: str) -> None:
        self.tex.meanings.define(f"\\if{name}", _SWITCH, everywhere=True)
        for value, meaning in (("true", "\\iftrue"), ("false", _SWITCH)):
            self.tex.meanings.define(f"\\{name}{value}", Body(f"\\let\\if{name}{meaning}"), everywhere=True)

    def set(self, name: str, truth: bool) -> None:
        self.tex.meanings.define(f"\\if{name}", "\\iftrue" if truth else _SWITCH)

    def switch(self, name: str) -> Truth:
        meaning = self.tex.meanings.table.get(f"\\if{name}")
        return None if meaning is None else meaning == "\\iftrue"

    # Tests.

    def is_defined(self, name: str) -> bool:
        return self.meaning(name) != "\\relax"

    def meaning(self, token: str) -> Meaning:
        if token in self.tex.meanings.table:
            return self.tex.meanings.table[token]
        if token in _EMPTY:
            return Body("")
        is_known = not token[1:].isalpha() or is_standard(token) or token in self.tex.in_body
        return token if is_known and "undefined" not in token else "\\relax"

    def same_characters(self, use: Use) -> Truth:
        first, second = (self.stream.token() for _ in range(2))
        bodies = [body.text if (body := self.tex.meanings.body(token)) else token for token in (first, second)]
        return None if any(len(text) != 1 for text in bodies) else bodies[0] == bodies[1]

    def taken(self, use: Use, pattern: re.Pattern[str]) -> str:
        found = self.stream.match(pattern)
        return self.tex.expanded(use, found[0]).text if found else ""

    @staticmethod
    def compared(text: str) -> Truth:
        found = re.fullmatch(r"\s*(-?[0-9]{1,9})\s*([<=>])\s*(-?[0-9]{1,9})\s*", text)
        return bool(_RELATIONS[found[2]](int(found[1]), int(found[3]))) if found else None

    def ifthen(self, use: Use) -> Truth:
        typed = self.stream.argument()
        if not (test := _TEST.fullmatch(typed.text)):
            return self.compared(self.tex.expanded(use, typed).text)
        if test[2] == "isundefined":
            truth: Truth = not self.is_defined(test[3].strip())
        else:
            first, second = (self.tex.expanded(use, text or "").text.strip() for text in (test[3], test[4]))
            truth = {"boolean": self.switch(first), "isodd": _is_odd(first)}.get(test[2], first == second)
        return truth if truth is None else truth != bool(test[1])


def _is_odd(number: str) -> Truth:
    return number.strip()[-1] in "13579" if re.fullmatch(r"\s*-?[0-9]+\s*", number) else None
