"""A formula's tokens without what only lays them out: sizes, colours, boxes, spaces and environments of rows."""

import re
from collections.abc import Sequence
from itertools import accumulate
from string import digits

from manual.model.document import Token
from manual.syntax.digits import SPACE, whole_numerals
from manual.syntax.tokens import RELATIONS, after_group, depth_change, is_number, joins, words_of
from manual.tex import join
from manual.tex.vocabulary import SPACES, commands

WIDE = "\\quad"
_SIZED = re.compile(r"\\(left|right|middle|[bB]igg?[lrm]?)(?![a-zA-Z])(.+)")
_SILENT = commands("displaystyle textstyle scriptstyle limits nolimits $ hline pounds euro mathstrut")
_SAME = {
    "\\dfrac": "\\frac",
    "\\tfrac": "\\frac",
    "\\doteq": ":=",
    "\\triangleq": ":=",
    "\\coloneqq": ":=",
    "\\qquad": WIDE,
    "\\hfill": WIDE,
}
_SIDED_BARS = {
    "|": ("\\lvert", "\\rvert"),
    "\\|": ("\\lVert", "\\rVert"),
    "<": ("\\langle",) * 2,
    ">": ("\\rangle",) * 2,
}
_DROP_ARGUMENT = commands("color phantom hphantom vphantom textcolor")
_TRANSPARENT = commands("boxed underbrace overbrace mathop underline mathrel mathbin")
_STRIKES = commands("cancel bcancel xcancel")
_LAYOUTS = ("aligned", "gathered", "array", "cases", "matrix")
_LENGTH = re.compile(r"(\d*\.?\d+)(pt|mu|mm|ex)?")
_POINTS = {"pt": 1, "mu": 0.5, "mm": 3, "ex": 4}  # every other unit is at least 10
_WIDE_RUN = 3  # narrow spaces in a row


def bare(tokens: Sequence[Token], *, decimal_comma: bool) -> tuple[list[Token], list[str]]:
    """Also what was written over the relation signs, such as the number of an equation."""
    remarks: list[str] = []
    plain = whole_numerals(_without_decoration(tokens, remarks), decimal_comma=decimal_comma)
    return _without_rows(_with_operators(_with_bars(plain))), remarks


def _without_decoration(tokens: Sequence[Token], remarks: list[str]) -> list[Token]:
    texts = [token.text for token in tokens] + ["", ""]
    out: list[Token] = []
    dropped: set[int] = set()
    for index, token in enumerate(tokens):
        text = token.text
        if index in dropped or text in _SILENT:
            continue
        has_group = texts[index + 1] == "{"
        if text == "\\ " and token.end == token.start + 1 and {texts[index - 1], texts[index + 1]} <= set(digits):
            continue  # a mere space, which TeX does not set
        if text in SPACES:
            is_run = all(each in SPACES and each != "\\!" for each in texts[index : index + _WIDE_RUN])
            out.append(token._replace(text=WIDE if is_run else SPACE))
        elif text[0] != "\\":
            out.append(token)
        elif sized := _SIZED.fullmatch(text):
            size, delimiter = sized[1], sized[2].strip()
            if delimiter in _SIDED_BARS and size in ("left", "right"):
                delimiter = _SIDED_BARS[delimiter][size == "right"]
            out += [] if delimiter == "." else [token._replace(text=delimiter)]
        elif (text in _DROP_ARGUMENT or text == "\\hspace") and has_group:
            dropped.update(range(index, end := after_group(texts, index + 1)))
            if text == "\\hspace" and _is_wide("".join(texts[index + 2 : end])):
                out.append(token._replace(text=WIDE))
        elif has_group and (text in _TRANSPARENT or _is_only_struck(texts, index)):
            end = after_group(texts, index + 1)
            if text.endswith("brace") and texts[end] in ("_", "^"):
                dropped.update(range(end, after_group(texts, end + 1)))
            if text == "\\underline" and end == index + 4:
                out.append(token)  # a digit of a numeral
            elif not RELATIONS.isdisjoint(texts[index:end]) or _stands_alone(texts, index, end):
                dropped.update((index + 1, end - 1))
        elif has_group and (labelled := _labelled_sign(texts, index)):
            sign, end = labelled
            remark = join(tokens[index + 2 : after_group(texts, index + 1) - 1])
            defines = re.search(r"def|triangle|delta|!|set", remark.lower())
            out.append(Token("?=" if "?" in remark else ":=" if defines else sign, token.start, tokens[end - 1].end))
            remarks.append(remark)
            dropped.update(range(index, end))
        elif (words := (words_of(text) or "").strip()) and is_number(words) and words.replace(".", "", 1).isdecimal():
            out.append(token._replace(text=words))
        else:
            out.append(token._replace(text=_SAME[text]) if text in _SAME else token)
    return out


def _is_only_struck(texts: list[str], index: int) -> bool:
    """What is cancelled still counts, unless something is written beside it to take its place."""
    if texts[index] not in _STRIKES:
        return False
    following = texts[after_group(texts, index + 1)]
    is_replaced = following in ("^", "_") or is_number(following) or is_number(texts[index - 1])
    return not is_replaced and "\\overset" not in texts[:index]


def _is_wide(length: str) -> bool:
    size = _LENGTH.match(length)
    return size is not None and float(size[1]) * _POINTS.get(size[2], 10) >= 8


def _labelled_sign(texts: list[str], index: int) -> tuple[str, int] | None:
    """A relation with something set over or under it, and the place after them."""
    if texts[index] == "\\xlongequal":
        return "=", after_group(texts, index + 1)
    if texts[index] not in ("\\overset", "\\stackrel", "\\underset"):
        return None
    second = after_group(texts, index + 1)
    is_relation = texts[second] == "{" and texts[second + 1] in RELATIONS
    return (texts[second + 1], after_group(texts, second)) if is_relation else None


def _stands_alone(texts: list[str], start: int, end: int) -> bool:
    before = texts[start - 1] if start else "="
    is_whole_side = before in RELATIONS | {"\\$"} and texts[end] in ("", ".", ",")
    return texts[start].startswith("\\math") or (texts[start] == "\\boxed" and is_whole_side)


def _with_bars(tokens: list[Token]) -> list[Token]:
    """A bar with a script, which closes no pair, evaluates what stands before it."""
    open_bars = [0]  # at each depth of brackets
    for index, token in enumerate(tokens[:-1]):
        text = token.text
        if text in ("|", "\\rvert", "\\mid") and not open_bars[-1] and tokens[index + 1].text in ("_", "^"):
            tokens[index] = token._replace(text="\\evaluated")
        elif text in ("|", "\\lvert", "\\rvert"):
            open_bars[-1] = 1 - open_bars[-1] if text == "|" else open_bars[-1] + depth_change(text)
        elif text in RELATIONS:
            open_bars[-1] = 0
        elif change := depth_change(text):
            open_bars = [*open_bars, 0] if change > 0 else open_bars[:-1] or [0]
    return tokens


def _with_operators(tokens: list[Token]) -> list[Token]:
    """Signs of two characters, and a programmer's `<<`, `!=` and `%`."""
    has_equals = any(token.text == "=" for token in tokens)
    out: list[Token] = []
    for token in tokens:
        last = out[-1] if out else token._replace(text="")
        pair = last.text + token.text
        if pair == ":=" or (pair in ("<<", ">>") and last.end == token.start):
            sign = pair if pair == ":=" or has_equals else "\\ll" if pair == "<<" else "\\gg"
            out[-1] = Token(sign, last.start, token.end)
        elif pair == "!=" and len(out) > 1 and out[-2].end < last.start == token.start - 1:
            out[-1] = Token("\\ne", last.start, token.end)
        elif last.text == "\\%" and len(out) > 1 and (token.text.isdecimal() or out[-2].text.isalpha()):
            out[-1:] = [last._replace(text="\\bmod"), token]
        else:
            out.append(token._replace(text="∥") if token.text == "\\parallel" and has_equals else token)
    return out


def _without_rows(tokens: list[Token]) -> list[Token]:
    """Drop the environments, and the braces, that hold whole equations and not values."""
    texts = [token.text for token in tokens] + [""]
    dropped: set[int] = set()
    depth = 0
    for index, text in enumerate(texts):
        if index in dropped:
            continue
        is_layout = text.startswith("\\begin{") and text[7:-1] in _LAYOUTS
        if depth == 0 and (is_layout or text == "{" or (text == "\\{" and texts[index + 1].startswith("\\begin{"))):
            start = index + (text == "\\{")
            end = after_group(texts, start)
            before = texts[index - 1] if index else ""
            if text in ("\\begin{aligned}", "\\begin{gathered}") or (
                not joins(before)
                and (text != "{" or before in ("", ",", "\\\\", "&"))
                and _holds_relation(texts[start + 1 : end - 1], text)
            ):
                first_row = after_group(texts, start + 1) if texts[start] == "\\begin{array}" else start + 1
                dropped.update((*range(index, first_row), end - 1))
                continue
        depth = max(0, depth + depth_change(text))
    return [token for index, token in enumerate(tokens) if index not in dropped]


def _holds_relation(texts: list[str], opener: str) -> bool:
    first_cell = texts[: texts.index("&")] if "&" in texts and opener == "\\begin{cases}" else texts
    depths = accumulate(map(depth_change, first_cell))
    return any(text in RELATIONS and not depth for text, depth in zip(first_cell, depths, strict=True)) or (
        opener == "\\begin{cases}" and texts[len(first_cell) + 1 :][:1] == ["="]
    )
