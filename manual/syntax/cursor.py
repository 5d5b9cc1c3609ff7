"""The parser's place in a list of tokens, and the kinds of token."""

from __future__ import annotations

import re
from collections.abc import Sequence

from manual.maths.expr import Undecidable
from manual.model.document import Token
from manual.tex.vocabulary import GREEK

RELATIONS = frozenset(
    {"=", "<", ">", "\\le", "\\ge", "\\ne", "\\approx", "\\simeq", "\\equiv", "\\propto", "\\sim", "\\in", ":="}
    | {"\\notin", "\\ll", "\\gg", "\\cong", "\\subset", "\\subseteq", "\\perp", "\\parallel", "\\lesssim", "\\gtrsim"}
)
CLOSERS = {
    "(": ")",
    "[": "]",
    "{": "}",
    "\\{": "\\}",
    "\\lfloor": "\\rfloor",
    "\\lceil": "\\rceil",
    "\\langle": "\\rangle",
    "\\lvert": "\\rvert",
    "\\lVert": "\\rVert",
}
_CLOSING = frozenset(CLOSERS.values())
_FONT = re.compile(r"\\(mathbf|boldsymbol|mathcal|mathbb|mathscr|mathfrak|mathsf|mathtt|mathit|mathrm)\{(.+)\}")
_WORDS = re.compile(r"\\text(?:bf|it|tt)?\{(.*)\}", re.S)
_LETTERLIKE = GREEK | {"\\ell", "\\hbar", "\\imath", "\\jmath"}


def depth_change(text: str) -> int:
    if text in CLOSERS or text.startswith("\\begin{"):
        return 1
    return -1 if text in _CLOSING or text.startswith("\\end{") else 0


def is_number(text: str) -> bool:
    return text[-1:].isdecimal() and text.isascii() and text[0] in "0123456789."


def words_of(text: str) -> str | None:
    match = _WORDS.fullmatch(text) if text.startswith("\\text") else None
    return match[1] if match else None


def symbol_name(text: str) -> str | None:
    """One spelling for each symbol: all bold fonts are the same, and upright letters are plain ones."""
    if (len(text) == 1 and text.isalpha()) or text in _LETTERLIKE:
        return text
    if text[-1:] != "}":
        return None
    if font := _FONT.fullmatch(text):
        if font[1] in ("mathbf", "boldsymbol"):
            return bold(font[2])
        return font[2] if font[1] in ("mathrm", "mathit", "mathsf") and len(font[2]) == 1 else text
    if text.startswith("\\operatorname{"):
        return text.replace("operatorname", "mathrm")
    if (words := words_of(text)) and (words := words.strip()):
        return words if len(words) == 1 and words.isalpha() else f"\\mathrm{{{words}}}"
    return None


def bold(name: str) -> str:
    return f"\\boldsymbol{{{name}}}" if name.startswith("\\") else f"\\mathbf{{{name}}}"


def is_bold(name: str) -> bool:
    head = re.split(r"[_^]", name)[0]
    return "\\mathbf" in head or "\\boldsymbol" in head


class Cursor:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.texts = [token.text for token in tokens] + [""] * 8
        self.position = 0

    def peek(self, ahead: int = 0) -> str:
        return self.texts[self.position + ahead]

    def take(self) -> str:
        text = self.texts[self.position]
        if not text:
            raise self.stuck()
        self.position += 1
        return text

    def accept(self, text: str) -> bool:
        if self.texts[self.position] == text:
            self.position += 1
            return True
        return False

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.stuck()

    def stuck(self) -> Undecidable:
        return Undecidable("unparsed", self.peek()) if self.peek() else Undecidable("unfinished")

    def group_end(self, start: int) -> int:
        """The position after the brace that closes the one at `start`."""
        depth = 0
        for position in range(start, len(self.tokens)):
            depth += (self.texts[position] == "{") - (self.texts[position] == "}")
            if depth == 0:
                return position + 1
        raise self.stuck()

    def group_texts(self, ahead: int = 0) -> list[str]:
        start = self.position + ahead
        return self.texts[start + 1 : self.group_end(start) - 1]

    def skip_group(self) -> list[str]:
        texts = self.group_texts()
        self.position += len(texts) + 2
        return texts

    def has_partner(self, bar: str) -> bool:
        """Does this bar open a pair, rather than separate a condition?"""
        depth = 0
        for position in range(self.position + 1, len(self.tokens)):
            depth += depth_change(self.texts[position])
            if depth < 0:
                return False
            if depth == 0 and self.texts[position] == bar:
                return True
        return False
