"""The kinds of token."""

import re

from manual.tex.vocabulary import GREEK

RELATIONS = frozenset(
    {"=", "<", ">", "\\le", "\\ge", "\\ne", "\\approx", "\\simeq", "\\equiv", "\\propto", "\\sim", "\\in", ":=", "?="}
    | {"\\notin", "\\ll", "\\gg", "\\cong", "\\subset", "\\subseteq", "\\perp", "\\parallel", "\\lesssim", "\\gtrsim"}
)
DIFFERENTIALS = ("d", "\\mathrm{d}", "\\text{d}", "\\operatorname{d}")
UPRIGHT_D = "\\mathrm{d}"
OPERATORS = frozenset({"+", "-", "\\times", "\\cdot", "/", "\\div", "*", "\\pm"})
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


def after_group(texts: list[str], start: int) -> int:
    """The place after the bracket that closes the one at `start`. `texts` ends in an empty one."""
    depth = 0
    for index in range(start, len(texts)):
        depth += depth_change(texts[index])
        if depth <= 0:
            return index + 1
    return len(texts) - 1


def joins(text: str) -> bool:
    return text in OPERATORS or text in RELATIONS or text == "\\pmod"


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
    if text in DIFFERENTIALS:
        return UPRIGHT_D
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
