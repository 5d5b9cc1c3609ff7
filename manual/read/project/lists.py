"""The labels of items, as LaTeX, enumerate, enumitem and the exam class make them."""

import re
from dataclasses import dataclass

from manual.read import latex_commands as known
from manual.read.project.expander import Expander, Use, named
from manual.read.project.labels import Labels
from manual.read.project.meanings import Body
from manual.read.traced import Traced

_LEVELS = {"enumi": "arabic", "enumii": "alph", "enumiii": "roman", "enumiv": "Alph"}
_EXAM_LISTS = {
    "parts": ("partno", r"(\alph*)"),
    "subparts": ("subpart", r"\roman*."),
    "subsubparts": ("subsubpart", r"\alph*)"),
    **dict.fromkeys(("choices", "oneparchoices"), ("choice", r"\Alph*.")),
    "tasks": ("task", r"\alph*)"),
}
_SAMPLES = {"1": "arabic", "a": "alph", "A": "Alph", "i": "roman", "I": "Roman"}
_SAMPLE = re.compile(r"\\(?:textbf|textit|emph)\{|\\[A-Za-z]+|\{[^{}]*\}|([1aAiI])")
_STYLE = re.compile(r"\\(arabic|[aA]lph|[rR]oman)\*")
_SETTING = re.compile(r"(?:\{(?:[^{}]|\{[^{}]*\})*\}|[^,])+")
_BARE_KEYS = ("resume", "resume*", "nosep", "noitemsep", "wide", "nolistsep")
_COLUMNS = re.compile(r"\(\d+\)")


def settings(options: str) -> dict[str, str]:
    """Those of a list such as `a=1, b={2,3}, c`."""
    pairs = (setting.partition("=") for setting in _SETTING.findall(options))
    return {key.strip(): re.sub(r"^\{(.*)\}$", r"\1", value.strip()) for key, _, value in pairs}


def points(typed: str) -> str:
    return f"({typed} point{'s' * (typed != '1')})" if typed else ""


@dataclass(slots=True)
class _List:
    name: str
    counter: str = ""  # none for bullets
    label: str = ""
    reference: str = ""


class Lists:
    def __init__(self, tex: Expander, labels: Labels) -> None:
        self.tex = tex
        self.labels = labels
        self.values = labels.counters.values
        self.open: list[_List] = []
        self.held: list[Traced | str] = []  # answers that the exam class has inside a question
        self.kinds: dict[str, str] = {}  # of the author's own lists
        self.defaults: dict[str, dict[str, str]] = {}  # by what `\setlist` names
        for counter, style in _LEVELS.items():
            labels.counters.declare(counter, style=style)
            label = f"(\\the{counter})" if style == "alph" else f"\\the{counter}."
            tex.meanings.define(f"\\label{counter}", Body(label))
        tex.anywhere |= named({"newlist": self.new_list, "setlist setenumerate": self.set_list})
        tex.in_body |= named({"bibitem": self.entry, "fillin answerline": self.blank})
        tex.in_body |= named({"item subpart subsubpart choice CorrectChoice correctchoice": self.item})

    def new_list(self, use: Use) -> None:
        name = self.tex.word(use)
        self.kinds[name] = self.tex.word(use)
        self.tex.stream.argument()

    def set_list(self, use: Use) -> None:
        self.tex.stream.flag()
        chosen = self.tex.option(use).replace(" ", "")
        key = chosen if use.name == "\\setlist" else f"enumerate,{chosen}".rstrip(",")
        self.defaults[key] = self.defaults.get(key, {}) | settings(self.tex.stream.argument().text)

    def is_list(self, name: str) -> bool:
        return name in self.kinds or name in _EXAM_LISTS or bool(known.LISTS.fullmatch(name))

    def begin(self, name: str) -> None:
        stream = self.tex.stream
        option = stream.option()
        stream.skip({"list": "{{", "thebibliography": "{"}.get(name, ""))
        if name == "tasks":
            stream.match(_COLUMNS)
        numbered = [each for each in self.open if each.counter in _LEVELS]
        if name in _EXAM_LISTS:
            counter, label = _EXAM_LISTS[name]
        elif "enum" in self.kinds.get(name, name):
            counter = list(_LEVELS)[min(len(numbered), len(_LEVELS) - 1)]
            label = f"\\label{counter}"
        else:
            self.open.append(_List(name))
            return
        level = 1 + sum(each.name == name for each in self.open)
        chosen = self.defaults.get(name, {}) | self.defaults.get(f"{name},{level}", {})
        chosen |= settings(option.text if option else "")
        reference = "".join(f"\\the{each.counter}" for each in numbered) + f"\\the{counter}"
        if own := chosen.get("label") or _from_sample(chosen):
            label = own
        if own or name in _EXAM_LISTS:
            style = _STYLE.search(label)
            reference = chosen.get("ref") or (style[0] if style and "label" not in chosen else label)
        if chosen.get("start", "").isdecimal():
            self.values[counter] = int(chosen["start"][:6]) - 1
        elif not any(key.startswith("resume") for key in chosen):
            self.values[counter] = 0
        else:
            self.values[counter] = self.values[f"last {name} {level}"]
        label, reference = (_STYLE.sub(rf"\\\1{{{counter}}}", text) for text in (label, reference))
        self.open.append(_List(name, counter, label, reference))

    def close_to(self, depth: int) -> None:
        while len(self.open) > depth:
            closed = self.open.pop()
            level = 1 + sum(each.name == closed.name for each in self.open)
            self.values[f"last {closed.name} {level}"] = self.values[closed.counter]

    def blank(self, use: Use) -> None:
        answer = self.tex.stream.option()
        self.tex.stream.option()
        self.held += [self.tex.expanded(use, answer), " "] if answer else []
        self.tex.say(use, "\\_" * 8)

    def release(self, use: Use) -> None:
        """Write the answers that are held, now that their question has ended."""
        if self.held:
            self.tex.say(use._replace(end=use.start), "\\manualcaption{Answer.}", *self.held, "\\par ")
            self.held = []

    def entry(self, use: Use) -> None:
        """Of a bibliography, under its key, which is what citations print."""
        self.tex.stream.option()
        self.tex.say(use, "\\manualitem{{[}", self.tex.stream.argument(), "{]}}")

    def item(self, use: Use) -> None:
        tex, current = self.tex, self.open[-1] if self.open else _List("")
        option = tex.stream.option()
        if "part" in use.name:
            self.release(use)
        if option and "part" not in use.name:
            tex.push(use, "\\manualitem{\\textbf{", option, "}}")
        elif not current.counter:
            tex.say(use, "\\manualitem{}")
        else:
            self.labels.counters.step(current.counter)
            self.labels.point_at(tex.expanded(use, current.reference).text, "item")
            label = tex.expanded(use, current.label).text
            self.held += [f"{label} "] * ("orrect" in use.name)
            tex.say(use, f"\\manualitem{{{label}}}", f"{points(option.text)} " if option else "")


def _from_sample(chosen: dict[str, str]) -> str:
    """The label that `(a)` or `Step 1.` stands for."""
    for sample in (key for key, value in chosen.items() if not value and key not in _BARE_KEYS):
        if places := [found for found in _SAMPLE.finditer(sample) if found[1]]:
            return f"{sample[: places[-1].start()]}\\{_SAMPLES[places[-1][1]]}*{sample[places[-1].end() :]}"
    return ""
