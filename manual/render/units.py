"""A formula's tokens, grouped into the units between which it can be cut, each with an estimate of its width."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from manual.model.document import Formula, Token
from manual.tex.vocabulary import OPERATORS, commands

# Widths count average characters: a phone's line holds about 36 and a page's about 78.
PHONE = 34
LONG_FORMULA = 76
MAX_NESTING = 16  # brackets deeper than this stay as typed: each pair costs a pass over what it holds

RELATIONS = {"=", "<", ">"} | commands(
    "le ge ne approx simeq sim cong equiv propto ll gg coloneqq triangleq doteq lesssim gtrsim prec succ preceq succeq "
    "subset subseteq supset supseteq in notin to rightarrow xrightarrow"
)
CONNECTIVES = commands("Rightarrow Leftrightarrow Leftarrow implies iff Longrightarrow Longleftrightarrow impliedby")
SIGNS = RELATIONS | CONNECTIVES
BINARY = {"+", "-"} | commands("pm mp times cdot odot otimes oplus cup cap")
_SIZES = ("", "\\big", "\\Big", "\\bigg", "\\Bigg")
OPENERS = {
    size + side + bracket for size in _SIZES for side in ("", "l") if size or not side for bracket in ("(", "[", "\\{")
}
CLOSERS = {
    size + side + bracket for size in _SIZES for side in ("", "r") if size or not side for bracket in (")", "]", "\\}")
}
OPENERS |= commands("langle lfloor lceil")
CLOSERS |= commands("rangle rfloor rceil")
_TAKES_OPTION = commands("sqrt xrightarrow xleftarrow")
_FRACTIONS = commands("frac dfrac tfrac binom")
LARGE_OPERATORS = commands("sum prod int")
_STACKED = commands("overset underset stackrel")


class Unit(NamedTuple):
    """An atom with its arguments and scripts."""

    tokens: list[Token]
    head: str  # the text of the first
    width: float
    depth: int = 0  # in plain brackets
    is_sign: bool = False  # a relation or a connective, outside all brackets


def with_breakable_brackets(formula: Formula, *, is_large: bool, has_fault: bool) -> Sequence[Token]:
    """No line can end between \\left and \\right, so a pair that is wider than a phone gets a fixed size.

    So does a plain pair around a fraction, which could not grow once a break, or the mark of a fault, had parted it.
    """
    if not has_fault and (len(formula.tokens) < PHONE - 6 or _width(formula.tokens) <= PHONE - 6):
        return formula.tokens
    tokens, opened = list(formula.tokens), list[int]()
    for index, token in enumerate(tokens):
        is_option = token.text == "[" and index > 0 and tokens[index - 1].text in _TAKES_OPTION
        if _is_sized(token.text, "\\left") or token.text in ("(", "[", "{"):
            opened.append(-1 if is_option else index)
        elif opened and (_is_sized(token.text, "\\right") or token.text in (")", "]", "}")):
            start = opened.pop()
            if len(opened) > MAX_NESTING:
                continue
            inner = tokens[start + 1 : index]
            brackets = (tokens[start].text.removeprefix("\\left"), token.text.removeprefix("\\right"))
            is_plain = tokens[start].text == brackets[0]
            if (
                start < 0
                or brackets[0] not in OPENERS
                or brackets[1] not in CLOSERS
                or is_plain != (len(token.text) == 1)
            ):
                continue
            if _width(inner) <= (PHONE + 4 if not is_plain else 0 if has_fault else 12):
                continue
            if any(each.text.startswith(("\\begin", "\\middle")) for each in inner):
                continue
            heads = {unit.head for unit in split_units(inner)} if is_plain else {each.text for each in inner}
            if is_plain and heads.isdisjoint(_FRACTIONS):
                continue
            is_tall = not heads.isdisjoint(_FRACTIONS | LARGE_OPERATORS)
            size = "\\bigg" if is_tall and is_large else "\\Big" if is_tall else "\\big"
            tokens[start] = tokens[start]._replace(text=f"{size}l{brackets[0]}")
            tokens[index] = token._replace(text=f"{size}r{brackets[1]}")
    return tokens


def split_units(tokens: Sequence[Token]) -> list[Unit]:
    groups: list[list[Token]] = []
    closers: list[str] = []  # of the constructs that cannot be cut
    previous = ""
    for token in tokens:
        text = token.text
        takes_option = text == "[" and previous in _TAKES_OPTION
        if closers or takes_option or (groups and _continues(groups[-1][0].text, previous, text)):
            groups[-1].append(token)
        else:
            groups.append([token])
        if text == "{" or takes_option:
            closers.append("]" if takes_option else "}")
        elif len(text) == 1:
            if closers and closers[-1] == text:
                closers.pop()
        elif text.startswith("\\begin{"):
            closers.append("\\end{")
        elif _is_sized(text, "\\left"):
            closers.append("\\right")
        elif closers and (_is_sized(text, "\\right") if closers[-1] == "\\right" else text.startswith(closers[-1])):
            closers.pop()
        previous = text
    if any(group[0].text in ("\\over", "\\atop", "\\choose") for group in groups):
        groups = [list(tokens)]
    units, depth = [], 0
    for group in groups:
        depth = 0 if group[0].text == "\\\\" else max(0, depth - (group[0].text in CLOSERS))
        units.append(Unit(group, group[0].text, _width(group), depth, not depth and _is_sign(group)))
        depth += group[0].text in OPENERS
    return units


def _is_sized(text: str, command: str) -> bool:
    return text.startswith(command) and not text[len(command) :][:1].isalpha()


def _continues(head: str, previous: str, text: str) -> bool:
    if head in ("&", "\\\\"):
        return False
    if text == "{":
        return previous in ("^", "_") or head in _TAKES_OPTION or not (head in SIGNS or head in BINARY)
    return text in ("^", "_", "'", "\\limits", "\\nolimits") or previous == "\\not" or (previous, text) == (":", "=")


def _width(tokens: Sequence[Token]) -> float:
    if len(tokens) == 1:
        return _token_width(tokens[0].text)
    total, widest_row, scales, owed, scale = 0.0, 0.0, [1.0], [0], 1.0
    for text, _, _ in tokens:
        if text == "{":
            scales.append(scales[-1] * (0.6 if owed[-1] else scale))
            owed[-1] = max(0, owed[-1] - 1)
            owed.append(0)
        elif text == "}" and len(scales) > 1:
            del scales[-1], owed[-1]
        elif text in _FRACTIONS:
            owed[-1] = 2
        elif text == "\\\\":
            total, widest_row = 0, max(widest_row, total)
        elif text not in ("^", "_"):
            total += scales[-1] * _token_width(text)
        scale = 0.65 if text in ("^", "_") else 1
    return max(total, widest_row)


@lru_cache(maxsize=4096)
def _token_width(text: str) -> float:
    if text in SIGNS or text in BINARY or text in LARGE_OPERATORS or text in ("\\quad", "\\qquad", "&"):
        return 2.2
    if text[0] != "\\" or text in OPERATORS:
        return 0.7 if text in "()[]|," else len(text)
    return sum(1 if letter.isascii() else 2 for letter in text.partition("{")[2][:-1]) or 1


def _is_sign(tokens: list[Token]) -> bool:
    head = tokens[0].text
    if head in ("\\not", ":"):
        return len(tokens) > 1 and tokens[1].text in SIGNS
    if head in _STACKED:
        return len(tokens) > 3 and tokens[-3].text == "{" and tokens[-2].text in SIGNS
    return head in SIGNS
