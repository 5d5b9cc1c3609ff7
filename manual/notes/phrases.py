"""Reading what the notes spell: formulas, prose, quotes and corrections."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath

from msgspec import Struct, field

from manual.model.document import Formula, Inline, InlineCode, Message, Token, leaves
from manual.model.findings import Prose
from manual.notes.format import Form, Phrase, Wording, Written
from manual.notes.python_line import NotMaths, python_to_latex
from manual.read import read_inlines
from manual.read.tree import CJK
from manual.tex import Macro, formula
from manual.tex.vocabulary import commands

HOLE = re.compile(r"\\square(?![A-Za-z])")
RELATIONS = commands("le ge ne approx simeq sim equiv propto") | {"=", "<", ">"}
_TEXT_OR_COMMAND = re.compile(r"\\(?:text\w*|mbox|mathrm|operatorname|begin|end)\s*\{[^{}]*\}|\\[A-Za-z]+")
_WORDS = re.compile(
    rf"[{CJK}]|\$.+\$|^[A-Za-z]{{4,}}$"
    r"|(?<![\w^])(?:[A-Za-z]{3,} +[A-Za-z]{2,}|[A-Za-z]{2,} +[A-Za-z]{3,}|[A-Za-z]{4,} +\d|\d+ +[A-Za-z]{4,})(?![(\w])"
)
_FUNCTION_NAME = re.compile(r"\b(?:(?:arc)?(?:sin|cos|tan|cot)h?|log|ln|exp|max|min|det|rank|lim)\b")
_FOLD = re.compile(rf"(?<=[{CJK}])\s+(?=[{CJK}])")


def form_of(text: str) -> Form:
    """Words or a formula, by spelling alone: the answer must not depend on whether the text is at hand."""
    bare = _FUNCTION_NAME.sub("#", _TEXT_OR_COMMAND.sub("#", text))
    return "words" if _WORDS.search(bare) or r"\(" in text else "formula"


def nesting(token: str) -> int:
    """1 for a token that opens a bracket, -1 for one that closes it."""
    if token in ("{", "(", "[", r"\{") or re.match(r"\\begin\{|\\left[^a-z]", token):
        return 1
    return -1 if token in ("}", ")", "]", r"\}") or re.match(r"\\end\{|\\right[^a-z]", token) else 0


def sides(tokens: Sequence[Token]) -> list[Sequence[Token]]:
    """The tokens between the relation signs that stand outside all brackets, less alignment marks."""
    found: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        text = token.text
        if depth == 0 and text in RELATIONS:
            found.append([])
        elif not (text.endswith(("{aligned}", "{gathered}")) or (depth == 0 and text in ("&", "\\\\"))):
            depth += nesting(text)
            found[-1].append(token)
    return [side for side in found if side]


def spelling(tokens: Sequence[Token]) -> str:
    """The same for formulas that differ only in the size of brackets or in signs of multiplication."""
    plain = (token.text.removeprefix(r"\left").removeprefix(r"\right") for token in tokens)
    return " ".join(text for text in plain if text not in (r"\cdot", r"\times", r"\,"))


class Speller(Struct):
    """Reads the strings of one notes file, and gathers the findings on them."""

    file: str
    text_file: str
    macros: Mapping[str, Macro]
    messages: list[Message] = field(default_factory=list)

    def report(self, line: int, text: str, hint: str = "") -> None:
        self.messages.append(Message(self.file, line, text, hint))

    def formula(self, written: Written) -> Formula:
        return self._sound(formula(written.text, macros=self.macros), written.line)

    def in_dialect(self, source: str, start: int = 0, *, display: bool = False) -> Formula:
        """A formula spelt as the text spells them."""
        suffix = PurePath(self.text_file).suffix.lower()
        markdown = suffix in (".md", ".markdown")
        source = re.sub(r"\n[ >]+", lambda prefix: prefix[0].replace(">", " "), source) if markdown else source
        return formula(source, start, display=display, macros=self.macros, markdown=markdown, comments=suffix == ".tex")

    def prose(self, wording: Wording) -> Prose:
        return Prose(self.words(wording["en"]), self.words(wording["zh"])) if wording else Prose()

    def words(self, written: Written) -> tuple[Inline, ...]:
        inlines = read_inlines(_FOLD.sub("", " ".join(written.text.split())), self.macros)
        for leaf in leaves(inlines):
            if isinstance(leaf, Formula):
                self._sound(leaf, written.line)
        return inlines

    def shown(self, phrase: Phrase) -> tuple[Inline, ...]:
        if phrase.form == "words":
            return self.words(Written(phrase.text, phrase.line))
        if phrase.form == "formula" and not (read := self.in_dialect(phrase.text)).error:
            return (read,)
        # A quote may be the very piece that makes its formula unreadable.
        return (InlineCode(phrase.text, 0, len(phrase.text)),)

    def checked(self, phrase: Phrase) -> Formula | None:
        """The formula to check for a phrase; None, after a finding, when there is none."""
        if phrase.reads:
            read = self.formula(phrase.reads)
        elif phrase.form == "python":
            try:
                read = self.formula(Written(python_to_latex(phrase.text), phrase.line))
            except NotMaths as error:
                self.report(phrase.line, f"cannot read this Python: {error}", "say in `reads` what it computes")
                return None
        else:
            read = self._sound(self.in_dialect(phrase.text), phrase.line)
        return None if read.error else read

    def formulas(self, written: Iterable[Written]) -> tuple[Formula, ...]:
        return tuple(map(self.formula, written))

    def _sound(self, read: Formula, line: int) -> Formula:
        if read.error:
            self.report(line, f"cannot read the formula {read.source}: {read.error}")
        return read
