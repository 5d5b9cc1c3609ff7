"""`\\begin` and `\\end`: groups, an author's own environments, and those that are numbered or not read."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from manual.read.project.definers import environment_keys
from manual.read.project.exercises import Exercises
from manual.read.project.expander import Expander, Handler, Use, named
from manual.read.project.formulas import DISPLAY, Formulas
from manual.read.project.lists import Lists, settings
from manual.read.project.meanings import Body, Group
from manual.read.spans import VERBATIM

_DRAWINGS = "tikzpicture|tikzcd|circuitikz|pgfpicture|pspicture|picture|asy|forest|xy|axis"
_DRAWING = re.compile(rf"(?:{_DRAWINGS})\*?")
_DRAWS = re.compile(rf"\\begin\s*\{{(?:{_DRAWINGS})\}}")
_VERBATIM = re.compile(VERBATIM)
_NAME = re.compile(r"\{([^{}]{1,80})\}")
_LISTING_OPTION = re.compile(r"\[(.*)\]")
_FLOATS = re.compile(r"(?:wrap|sideways|long|margin)?(figure|table)\*?")
_FLOAT = "current float"


@dataclass(slots=True)
class _Open:
    name: str
    depth: int  # of the groups outside it
    kind: str = ""  # as `Exercises.begin` says, or "own"
    on_end: Callable[[], object] | None = None


class Environments:
    def __init__(self, tex: Expander, formulas: Formulas, lists: Lists, exercises: Exercises) -> None:
        self.tex = tex
        self.formulas = formulas
        self.lists = lists
        self.exercises = exercises
        self.open: list[_Open] = []
        self.hidden = {"comment", "filecontents", "filecontents*"}
        self.has_posed = False  # an environment has posed an exercise, and its replies have not ended
        self.document: dict[str, Handler] = {}  # what the document's own \begin and \end do
        tex.anywhere |= named({"begin end": self.edge, "excludecomment": lambda use: self.hidden.add(tex.word(use))})
        tex.in_body |= named({"caption captionof": self.caption, "tikz xymatrix": self.inline_drawing})
        tex.in_body["\\manualclose"] = lambda use: self._leave(use, tex.stream.argument().text)

    @property
    def is_in_exercise(self) -> bool:
        return any(each.kind not in ("", "own", "theorem") for each in self.open)

    def edge(self, use: Use) -> None:
        if not (found := self.tex.stream.match(_NAME)):
            self.tex.keep(use)
            return
        name, use = self.tex.expanded(use, found[1]).text if "\\" in found[1] else found[1], self.tex.whole(use)
        if name == "document":
            self.document[use.name](use)
        elif use.name == "\\begin" and _VERBATIM.fullmatch(name):
            self._copy_verbatim(use, name)
        elif not self.tex.in_preamble:
            (self.begin if use.name == "\\begin" else self.end)(use, name)

    def _skip(self, use: Use, name: str) -> bool:
        if not self.tex.stream.skip_past(re.compile(re.escape(f"\\end{{{name}}}"))):
            self.tex.report(use, f"\\begin{{{name}}} is not closed")
            return False
        return True

    def _copy_verbatim(self, use: Use, name: str) -> None:
        frame = self.tex.stream.frames[-1]
        start, option = frame.at, _LISTING_OPTION.match(frame.traced.text, frame.at)
        if option and (title := settings(option[1]).get("caption")):
            self.tex.say(use, f"\\manualcaption{{{title}}}")
        if self._skip(use, name):
            self.tex.say(use, f"\\begin{{{name}}}", frame.traced.part(start, frame.at))

    def _gap(self, use: Use) -> None:
        self.tex.say(use, "\\text{[drawing]}" if self.tex.maths else "\\manualgap{drawing}{}")

    def inline_drawing(self, use: Use) -> None:
        stream = self.tex.stream
        stream.option()
        stream.match(re.compile(r"(?:@[^{\s]*\s*)*"))
        if stream.upcoming() == "{":
            stream.argument()
        else:
            stream.until(";")
        self._gap(use)

    def begin(self, use: Use, name: str) -> None:
        tex, meanings = self.tex, self.tex.meanings
        code = meanings.body(environment_keys(name)[0])
        if _DRAWING.fullmatch(name) or (code and _DRAWS.search(code.text)):
            self._skip(use, name)
            self._gap(use)
            return
        opened = _Open(name, len(meanings.groups))
        meanings.groups.append(Group(name))
        self.open.append(opened)
        start, lists = len(tex.out), len(self.lists.open)
        opened.kind = "" if tex.maths else self.exercises.begin(use, name)
        if opened.kind:
            # An exercise's own code may have opened more, and its closing code is not run.
            del self.open[self.open.index(opened) + 1 :]
            opened.on_end = lambda: self.lists.close_to(lists)
            tex.out.insert(start, tex.piece(use, f"\\begin{{{name}}}{{}}"))
            self.has_posed |= opened.kind == "exercise"
        elif name in self.hidden or (code and code.text.strip() == "\\comment"):
            self._skip(use, name)
            meanings.close(self.open.pop().depth)
        elif code and not (DISPLAY.fullmatch(name) or ("@" in code.text and self.lists.is_list(name))):
            opened.kind = "own"
            tex.substitute(use, code.text, tex.arguments(code.parameters))
        else:
            self._begin_known(use, opened)

    def _begin_known(self, use: Use, opened: _Open) -> None:
        tex, name = self.tex, opened.name
        opener = f"\\begin{{{name}}}"
        if DISPLAY.fullmatch(name):
            opener += f"{{{tex.word(use)}}}" if name.startswith("alignat") else ""
            self.formulas.open_environment(name, opener)
        elif name == "subequations":
            count = self.formulas.open_subequations(use)
            opened.on_end = lambda: self.lists.values.__setitem__("equation", count)
        elif self.lists.is_list(name) and not tex.maths:
            depth = len(self.lists.open)
            self.lists.begin(name)
            opened.on_end = lambda: self.lists.close_to(depth)
            opener += "{}"
        elif floating := _FLOATS.fullmatch(name):
            tex.meanings.define(_FLOAT, Body(floating[1]))
        elif name.startswith("sub") and _FLOATS.fullmatch(name[3:]):
            tex.meanings.define(_FLOAT, Body(""))
        elif name in ("appendix", "appendices"):
            self.exercises.counters.appendix(use)
        elif name.endswith(("box", "framed")) and (option := tex.stream.option()):
            tex.push(use, f"\\manualcaption{{{settings(option.text).get('title', '')}}}")
        tex.say(tex.whole(use), opener)

    def end(self, use: Use, name: str) -> None:
        opened = next((each for each in reversed(self.open) if each.name == name), None)
        code = self.tex.meanings.body(environment_keys(name)[1])
        if opened and opened.kind == "own" and code:
            self.tex.push(use, code.text, f"\\manualclose{{{name}}}")
            return
        closer = f"\\end{{{name}}}"
        if name in ("questions", "parts", "subparts"):
            self.lists.release(use)
        if DISPLAY.fullmatch(name):
            self.formulas.close(use, name, closer)
        else:
            self.tex.say(use, closer)
        self._leave(use, name)
        is_outside = not self.is_in_exercise and not self.lists.open
        if (
            opened
            and opened.kind in ("Solution", "Answer")
            and self.has_posed
            and is_outside
            and self.exercises.ends_here()
        ):
            self.has_posed = False
            self.tex.say(use._replace(start=use.end), "\\manualexercise{}")

    def _leave(self, use: Use, name: str) -> None:
        if any(each.name == name for each in self.open):
            while True:
                closed = self.open.pop()
                self.tex.meanings.close(closed.depth)
                if closed.on_end:
                    closed.on_end()
                if closed.name == name:
                    break

    def caption(self, use: Use) -> None:
        tex = self.tex
        starred, current = tex.stream.flag(), tex.meanings.body(_FLOAT)
        kind = tex.word(use) if use.name == "\\captionof" else current.text if current else ""
        tex.stream.option()
        head = f"{kind.title()} {self.exercises.labels.step(use, kind)}: " if kind and not starred else ""
        tex.say(use, f"\\caption{{{head}", tex.expanded(use, tex.stream.argument()), "}")
