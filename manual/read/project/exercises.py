"""The environments and commands that pose exercises and answer them, and those of theorems."""

import re
from typing import NamedTuple

from manual.read import latex_commands as known
from manual.read.labels import label_of
from manual.read.project.definers import environment_keys
from manual.read.project.expander import Expander, Part, Use, filled, named
from manual.read.project.labels import Labels
from manual.read.project.lists import Lists, points, settings
from manual.read.project.meanings import Body
from manual.read.traced import Traced

_FAMILIES = "(?i:exercise|exercice|problem|question)"
_EXERCISE = re.compile(rf"\w*?{_FAMILIES}\*?|(?i:(?:hw|my|x)?(?:ex|exo|exc|exer|prob|task))\*?|习题|练习")
_REPLIES = {
    "Solution": re.compile(r"(?i)\w*?solution(?:or\w+|box)?\*?|(?:my)?(?:sol|soln|solu)\*?|解答?"),
    "Answer": re.compile(r"(?i)\w*?answer\*?|(?:my)?ans\*?|答案"),
    "Hint": re.compile(r"(?i)\w*?hints?\*?|提示"),
}
_REPLY_AHEAD = re.compile(r"\s*\\begin\s*\{([^{}]*)\}")
_NEXT_STRUCTURE = re.compile(
    r"[\s\S]{0,4000}?(?:\\begin\{(?!align|equation|gather|[a-z]*matrix|array|cases|center)([^{}]*)\}|\\(?:sub)*section)"
)
_LENGTH = re.compile(r"\s*(?:[-\d.]*\s*(?:pt|in|cm|mm|em|ex|\\[a-z]+(?:\{\d+\})?))?\s*")
_MARKUP = re.compile(
    r"\\(?:begin|end|[hv]space\*?|color|addcontentsline)(?:\{[^{}]*\})+|\\section\[[^\]]*\]|\\[A-Za-z]+|[{}*~\[\]]"
)


class Theorem(NamedTuple):
    title: str
    counter: str  # empty if it has no number


def _reply(name: str) -> str:
    return next((word for word, pattern in _REPLIES.items() if pattern.fullmatch(name)), "")


class Exercises:
    def __init__(self, tex: Expander, labels: Labels, lists: Lists) -> None:
        self.tex = tex
        self.lists = lists
        self.labels = labels
        self.counters = labels.counters
        self.theorems: dict[str, Theorem] = {}
        self._answered: dict[str, bool] = {}
        tex.anywhere |= named({"newtheorem newmdtheoremenv spnewtheorem declaretheorem": self.new_theorem})
        tex.in_body |= named(
            {
                "question titledquestion bonusquestion": self.exam_question,
                "ex exo exer exercise Exercise prob problem Problem Question": self.command,
                "sol soln solution Solution ans answer Answer hint": self.reply_command,
            }
        )

    def new_theorem(self, use: Use) -> None:
        tex = self.tex
        starred, options = tex.stream.flag(), settings(tex.option(use))
        name, shared = tex.word(use), tex.option(use)
        if use.name == "\\declaretheorem":
            options |= settings(shared)
            title, starred = (
                options.get("name") or options.get("title") or name.title(),
                options.get("numbered") == "no",
            )
            shared = options.get("sibling") or options.get("numberlike", "")
            outer = options.get("numberwithin") or options.get("within") or options.get("parent", "")
        else:
            title, outer = tex.word(use), tex.option(use)
        if not shared:
            self.counters.declare(name, outer)
        counter = self.theorems[shared].counter if shared in self.theorems else shared or name
        self.theorems[name] = Theorem(title, "" if starred else counter)

    def begin(self, use: Use, name: str) -> str:
        """Open an environment of one of these kinds, and say which: "exercise", "theorem", a reply's word, or none."""
        theorem = self.theorems.get(name)
        title = theorem.title if theorem else name
        code = self.tex.meanings.body(environment_keys(name)[0])
        if word := _reply(name) or _reply(title):
            self._open_reply(use, word, code)
            return word
        if self._poses(name):
            if code:
                self._open_own_exercise(use, name, code)
            else:
                given = self.tex.stream.option() or self._group()
                # Variants whose definitions are not at hand are counted together.
                family = found[0].lower() if (found := re.search(_FAMILIES, name)) else name.rstrip("*")
                self._heading(use, name, title if theorem else family, theorem.counter if theorem else family, given)
            return "exercise"
        if (code and name != "proof") or not (theorem or name.rstrip("*") in known.THEOREMS):
            return ""
        option = self.tex.stream.option()
        words = theorem.title if theorem else name.rstrip("*").title()
        if theorem and theorem.counter:
            words += " " + self.labels.step(use, theorem.counter, theorem.title)
        caption: list[Part] = (
            [words, "."] if not option else [option] if name == "proof" else [words, " (", option, ")."]
        )
        self.tex.push(use, "\\manualcaption{", *caption, "}")
        return "theorem"

    def _poses(self, name: str) -> bool:
        theorem = self.theorems.get(name)
        if _EXERCISE.fullmatch(name) or (theorem and _EXERCISE.fullmatch(theorem.title)):
            return True
        return bool(theorem or environment_keys(name)[0] in self.tex.meanings.table) and self._is_answered(name)

    def _group(self) -> Traced | None:
        frame = self.tex.stream.top()
        return self.tex.stream.argument() if frame and frame.traced.text.startswith("{", frame.at) else None

    def _is_answered(self, name: str) -> bool:
        """Whatever it is called, an environment that a solution follows poses an exercise."""
        frame = self.tex.stream.top()
        if name not in self._answered and frame:
            following = re.findall(re.escape(f"\\end{{{name}}}") + f"(?:{_REPLY_AHEAD.pattern})?", frame.traced.text)
            self._answered[name] = 2 * sum(bool(_reply(each)) for each in following) > len(following)
        return self._answered.get(name, False)

    def _open_reply(self, use: Use, word: str, code: Body | None) -> None:
        """An author's own code is not run: it often hides the reply."""
        self.lists.release(use)
        given = self.tex.arguments(code.parameters) if code else [self.tex.stream.option() or ""]
        remarks = [part for part in given if isinstance(part, Traced) and not _LENGTH.fullmatch(part.text)]
        remarks = [remark for remark in remarks if not _reply(remark.text.strip(" .:"))]
        self.tex.push(use, f"\\manualcaption{{{word}.}}", *(part for each in remarks for part in ("(", each, ") ")))

    def _open_own_exercise(self, use: Use, name: str, code: Body) -> None:
        """Its number is the one that its code prints, or else steps."""
        arguments = self.tex.arguments(code.parameters)
        self.counters.last = ""
        printed = self.tex.expanded(use, *filled(code.text, arguments)).text
        words = " ".join(_MARKUP.sub(" ", printed).split())
        label = label_of(words)
        shown = [part for part in arguments if isinstance(part, Traced) and part.text.strip(" .") in printed]
        titles = [part for part in shown if not label or part.text.strip(" .") not in words[: label.end]]
        number = label.id if label else self.counters.shown(use, self.counters.last) if self.counters.last else ""
        self._heading(use, name, words, name, titles[-1] if titles else None, number)

    def _heading(self, use: Use, name: str, words: str, counter: str, title: Traced | None, number: str = "") -> None:
        """A title may hold the exercise's number."""
        own = label_of(f"{words.split()[0]} 1") if words.strip() else None
        word = own.word.title() if own and len(own.word) > 4 else "Problem" if "prob" in name.lower() else "Exercise"
        title = self.tex.expanded(use, title) if title else Traced()
        label = None if number else label_of(_MARKUP.sub(" ", title.text).strip())
        number = number or self.labels.step(use, counter or name, word)
        if not label_of(f"{word} {number}"):
            number = str(self.counters.values[counter or name])
        self.labels.point_at(label.id if label else number, word)
        opening = "" if label and label.word else f"{word} " if label else f"{word} {number} "
        self.tex.say(use, f"\\manualexercise{{{opening}", title, "}")

    def exam_question(self, use: Use) -> None:
        self.lists.release(use)
        title = self.tex.stream.argument() if use.name == "\\titledquestion" else None
        self._heading(use, "question", "Question", "question", title)
        if worth := points(self.tex.option(use)):
            self.tex.say(use, f"{worth} ")

    def command(self, use: Use) -> None:
        """One whose definition is not at hand."""
        name = use.name[1:]
        if self.tex.maths:
            self.tex.keep(use)
        else:
            self._heading(use, name, name, name, self._group())

    def reply_command(self, use: Use) -> None:
        self.tex.say(use, use.name if self.tex.maths else f"\\manualcaption{{{_reply(use.name[1:])}.}}")

    def ends_here(self) -> bool:
        """After a solution: is there no more to its exercise, but words that lead to the next one?"""
        ahead = self.tex.stream.peek(_NEXT_STRUCTURE)
        return bool(ahead and (ahead[1] is None or self._poses(ahead[1])))
