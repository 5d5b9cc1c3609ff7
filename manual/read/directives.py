"""The boxes of Quarto and the directives of MyST, rewritten as the plain Markdown that says the same."""

import re
from collections import Counter
from dataclasses import dataclass

from manual.read.references import Target, link_key
from manual.read.traced import Edit

_FENCE = re.compile(r"^[ \t]*(`{3,}|~{3,}|:{3,})[ \t]*(.*?)[ \t:]*$|^\(([\w:.-]+)\)=[ \t]*$", re.MULTILINE)
_DIRECTIVE = re.compile(r"\{([a-z][\w:-]*)\}[ \t]*")
_OPTIONS = re.compile(r"(?:\n[ \t]*:[\w-]+:.*)+|\n---\n(?:[\w-]+:.*\n)+---")
_OPTION = re.compile(r"\n[ \t]*:?(label|name):[ \t]*(\S+)")
_QUARTO_LABEL = re.compile(r"#(([a-z]{3})-[\w:.-]+)")
_NAME = re.compile(r"""\b(?:name|title)=(?:"([^"]*)"|'([^']*)')""")
_HEADING = re.compile(r"\s*\n#{1,6} +(.*)")
_QUARTO_KINDS = {
    **{"exr": "Exercise", "sol": "Solution", "thm": "Theorem", "lem": "Lemma", "cor": "Corollary", "exm": "Example"},
    **{
        "prp": "Proposition",
        "cnj": "Conjecture",
        "def": "Definition",
        "rem": "Remark",
        "fig": "Figure",
        "tbl": "Table",
    },
}
_BOXES = re.compile(
    r"prf:\w+|(?:exercise|solution)(?:-start|-end)?|admonition|note|hint|tip|warning|important|caution|attention|seealso"
    r"|dropdown|toggle|margin|sidebar|proof|theorem|lemma|definition|example|math|figure|image|code-cell|code-block|code"
)
_EXERCISE_HEADING = "######"


@dataclass(slots=True)
class _Fence:
    mark: str
    closer: str | None = None  # what takes the place of its last line; None to leave that
    is_code: bool = False


class Directives:
    def __init__(self, text: str) -> None:
        self.text = text
        self.edits: list[Edit] = []
        self.targets: dict[str, Target] = {}  # with offsets in `text`
        self._counts: Counter[str] = Counter()
        self._exercise = ""  # the number of the last
        opened: list[_Fence] = []
        for line in _FENCE.finditer(text):
            mark, info = line[1] or "", line[2]
            if opened and mark.startswith(opened[-1].mark[: 3 if mark[:1] == ":" else None]) and not info:
                if (closer := opened.pop().closer) is not None:
                    self.edits.append(Edit(*line.span(), closer))
            elif opened and opened[-1].is_code:
                continue
            elif line[3]:
                heading = _HEADING.match(text, line.end())
                self.targets[link_key(line[3])] = Target(heading[1] if heading else line[3], "", line.end() + 1)
                self.edits.append(Edit(*line.span()))
            elif (directive := _DIRECTIVE.match(info)) and _BOXES.fullmatch(directive[1]):
                opened.append(self._myst(line, directive[1], line.start(2) + directive.end()))
            else:
                opened.append(self._quarto(line) if mark[0] == ":" else _Fence(mark, is_code=True))

    def _quarto(self, line: re.Match[str]) -> _Fence:
        label, name = _QUARTO_LABEL.search(line[2]), _NAME.search(line[2])
        classes = re.findall(r"(?:^|[{ ]\.)([a-z]+)", line[2])
        kind = _QUARTO_KINDS.get(label[2], "") if label else "Exercise" * ("exercise" in classes and line[2][-1] == "}")
        if not (kind or name):
            return _Fence(line[1])
        title = name[1] or name[2] or "" if name else ""
        if heading := None if name or not kind else _HEADING.match(self.text, line.end()):
            self._open(kind, label[1] if label else "", line.start(), *heading.span(1))
        else:
            kind = kind or (classes[0].title() if classes else "")
            self._open(kind, label[1] if label else "", line.start(), line.end(), line.end(), title)
        return _Fence(line[1], "")

    def _myst(self, line: re.Match[str], name: str, start: int) -> _Fence:
        options = _OPTIONS.match(self.text, line.end())
        label = found[2] if options and (found := _OPTION.search(options[0])) else ""
        argument = self.text[start : line.end()].strip()
        self.edits += [Edit(*options.span())] if options else []
        name = name.removeprefix("prf:").removesuffix("-start")
        if name.startswith("code"):
            self.edits.append(Edit(*line.span(), f"```{argument.replace('ipython3', 'python')}"))
            return _Fence(line[1], "```", is_code=True)
        if name == "math":
            self.edits.append(Edit(line.start(), start, "$$" + f"\\label{{{label}}}" * bool(label)))
            return _Fence(line[1], "$$")
        if name in ("figure", "image"):
            caption = f"Figure {self._number('Figure', label, line.start())}: " * (name == "figure")
            self.edits.append(Edit(*line.span(), f"![](<{argument}>)\n\n{caption}"))
        elif name == "solution":
            number = target.number if (target := self.targets.get(link_key(argument))) else self._exercise
            words = (
                "**Solution.**" if number == self._exercise else f"{_EXERCISE_HEADING} Solution to Exercise {number}"
            )
            self.edits.append(Edit(*line.span(), f"\n{words}\n"))
        elif name.endswith("-end"):
            self.edits.append(Edit(*line.span()))
        else:
            is_plain = name in ("admonition", "dropdown", "toggle", "margin", "sidebar")
            self._open("" if is_plain else name.title(), label, line.start(), start, line.end())
        return _Fence(line[1], "")

    def _number(self, kind: str, label: str, offset: int) -> str:
        self._counts[kind] += 1
        if label:
            self.targets[link_key(label)] = Target(str(self._counts[kind]), kind, offset)
        return str(self._counts[kind])

    def _open(self, kind: str, label: str, line: int, start: int, end: int, more: str = "") -> None:
        """A heading or a bold line, round the title that is typed from `start` to `end`."""
        words = f"{kind} {self._number(kind, label, line)}" if kind == "Exercise" or (label and kind) else kind
        is_titled = bool(more or self.text[start:end].strip())
        if kind == "Exercise":
            self._exercise = str(self._counts[kind])
            before, after = f"{_EXERCISE_HEADING} {words} ", ""
        elif is_titled:
            before, after = (f"**{words}.** (", ")") if words else ("**", "**")
        else:
            before, after = f"**{'Solution' if kind == 'Solution' else words}.**" * bool(words), ""
        self.edits += Edit(line, start, f"\n{before}{more}"), Edit(end, end, f"{after}\n")
