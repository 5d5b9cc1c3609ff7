"""Cut a formula into chains of sides and the words between them, across rows and past mere layout."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import accumulate

from manual.model.document import Token
from manual.syntax.cursor import CLOSERS, RELATIONS, depth_change, is_number, words_of
from manual.tex.vocabulary import SPACES, commands

_SIZED = re.compile(r"\\(left|right|middle|[bB]igg?[lrm]?)(?![a-zA-Z])(.+)")
_SILENT = SPACES | commands("displaystyle textstyle scriptstyle limits nolimits $ hline pounds euro mathstrut")
_SAME = {"\\dfrac": "\\frac", "\\tfrac": "\\frac", "\\doteq": ":=", "\\triangleq": ":=", "\\coloneqq": ":="}
_SIDED_BARS = {
    "|": ("\\lvert", "\\rvert"),
    "\\|": ("\\lVert", "\\rVert"),
    "<": ("\\langle",) * 2,
    ">": ("\\rangle",) * 2,
}
_DROP_ARGUMENT = commands("color hspace phantom hphantom textcolor")
_TRANSPARENT = commands("boxed underbrace overbrace mathop underline")
_LAYOUTS = ("aligned", "gathered", "array", "cases", "matrix")
_ARROWS = commands("Rightarrow implies Longrightarrow iff Leftrightarrow Longleftrightarrow therefore")
_OTHER_WORDS = {"\\because": "because", "\\forall": "for all", "\\exists": "there exists", "\\qquad": "", "\\quad": ""}
_OTHER_WORDS |= dict.fromkeys(commands("to rightarrow longrightarrow leftarrow mapsto Leftarrow gets"), "→")
_OPERATORS = frozenset({"+", "-", "\\times", "\\cdot", "/", "\\div", "*", "\\pm"})
_CONNECTIVE = re.compile(
    r"^\W*(?:and|or|so|if|for|where|when|with|then|thus|hence|since|because|which|as|by|is|are|i\.?e|s\.t|such|gives"
    r"|implies|therefore|but|not|at|in the|otherwise|iff|of|to|from|using|let|subject)\b"
    r"|^\s*[(（,，;；:：。.]|[:：,，;；。]\s*$"
    r"|^\s*(?:或|且|和|则|即|故|得|当|若|如果|其中|所以|因此|因为|由|令|时)",
    re.I,
)


@dataclass(slots=True)
class Clause:
    """`sides` has one more member than `signs`; the first is empty in a formula that opens with a relation."""

    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    signs: list[Token] = field(default_factory=list)
    modulus: list[Token] = field(default_factory=list)


def clauses(tokens: tuple[Token, ...]) -> list[Clause | str]:
    """Clauses, and the words and punctuation between them."""
    if len(tokens) == 1:
        return [Clause([list(tokens)])]
    plain = _without_layout(_thousands(_without_decoration(tokens)))
    texts = [token.text for token in plain] + [""]
    out: list[Clause | str] = [clause := Clause()]
    depth = bars = 0
    index = -1
    while (index := index + 1) < len(plain):
        token, text = plain[index], texts[index]
        side = clause.sides[-1]
        words = None
        if depth:
            depth += depth_change(text)
            side.append(token)
        elif text in RELATIONS:
            clause.signs.append(token)
            clause.sides.append([])
            bars = 0
        elif text == "\\pmod" and texts[index + 1] == "{":
            end = _after_group(texts, index + 1)
            clause.modulus = plain[index + 2 : end - 1]
            index = end - 1
        elif text == "&":
            continue
        elif text == "\\\\":
            words = None if _row_continues(texts, index, side) else ";"
        elif text in ("\\quad", "\\qquad") and (not side or _joins(side[-1].text) or _joins(_next(texts, index))):
            continue
        elif text in _ARROWS or text in _OTHER_WORDS:
            words = "⇒" if text in _ARROWS else _OTHER_WORDS[text] or ";"
        elif text in (",", ";", "?") or (text == "." and texts[index + 1] not in ("\\overline", "\\bar")):
            words = text if text != "." or not _next(texts, index) else ";"
        elif (
            text in ("\\mathrm{R}", "\\text{R}", "\\text{r}")
            and side
            and is_number(side[-1].text)
            and is_number(texts[index + 1])
        ):
            words = "remainder"
        elif (prose := words_of(text)) is not None and _is_prose(prose, side, texts[index + 1]):
            words = prose
        elif (text == "\\rvert" and texts[index + 1] in ("_", "^") and not bars) or (
            text == "|" and texts[index + 1] == "_" and bars % 2 == 0
        ):
            side.append(token._replace(text="\\evaluated"))
        else:
            bars += text == "|"
            depth = max(0, depth_change(text))
            side.append(token)
        if words is not None:
            out += [words, clause := Clause()]
    return [part for part in out if isinstance(part, str) or part.signs or part.sides[0]]


def _joins(text: str) -> bool:
    return text in _OPERATORS or text in RELATIONS or text == "\\pmod"


def _next(texts: list[str], index: int) -> str:
    index += 1
    while texts[index] in ("&", "\\quad", "\\qquad"):
        index += 1
    return texts[index]


def _row_continues(texts: list[str], index: int, side: list[Token]) -> bool:
    first = _next(texts, index)
    if first in RELATIONS or not side or _joins(side[-1].text):
        return True
    if first != "-":
        return first in _OPERATORS
    row = texts[index + 1 :]
    return RELATIONS.isdisjoint(row[: row.index("\\\\")] if "\\\\" in row else row)


def _is_prose(words: str, side: list[Token], following: str) -> bool:
    """Words in a formula are a name or a unit, unless they join or explain its clauses."""
    if (
        (_CONNECTIVE.search(words) and len(words.strip()) > 1)
        or not words.strip(" ,.;:，。")
        or words.strip() in "或且和则即故得当若"
    ):
        return not (side and _joins(side[-1].text) and not words.lstrip().startswith("("))
    starts_operand = following[:1].isalnum() or following in ("\\frac", "\\sqrt")
    if side and not _joins(side[-1].text):
        return len(words.split()) > 3 or starts_operand
    return not side and starts_operand


def _after_group(texts: list[str], start: int) -> int:
    depth = 0
    for index in range(start, len(texts)):
        depth += depth_change(texts[index])
        if depth <= 0:
            return index + 1
    return len(texts) - 1


def _without_decoration(tokens: tuple[Token, ...]) -> list[Token]:
    texts = [token.text for token in tokens] + ["", ""]
    out: list[Token] = []
    dropped: set[int] = set()
    for index, token in enumerate(tokens):
        text = token.text
        if index in dropped or (text in _SILENT and not _spaces_digits(texts, index)):
            continue
        if text[0] != "\\":
            if text == "=" and out and out[-1].text == ":":
                out[-1] = Token(":=", out[-1].start, token.end)
            else:
                out.append(token)
        elif sized := _SIZED.fullmatch(text):
            size, delimiter = sized[1], sized[2].strip()
            if delimiter in _SIDED_BARS and size in ("left", "right"):
                delimiter = _SIDED_BARS[delimiter][size == "right"]
            out += [] if delimiter == "." else [token._replace(text=delimiter)]
        elif text in _DROP_ARGUMENT and texts[index + 1] == "{":
            dropped.update(range(index, _after_group(texts, index + 1)))
        elif text in _TRANSPARENT and texts[index + 1] == "{":
            end = _after_group(texts, index + 1)
            if text.endswith("brace") and texts[end] in ("_", "^"):
                dropped.update(range(end, _after_group(texts, end + 1)))
            if text == "\\underline" and end == index + 4:
                out.append(token)  # a digit of a numeral
            elif not RELATIONS.isdisjoint(texts[index:end]) or (
                text in ("\\mathop", "\\boxed") and _stands_alone(texts, index, end)
            ):
                dropped.update((index + 1, end - 1))
        elif (
            text in ("\\overset", "\\stackrel")
            and texts[end := _after_group(texts, index + 1)] == "{"
            and texts[end + 1] in RELATIONS
        ):
            above = "".join(texts[index + 1 : end]).lower()
            sign = ":=" if re.search(r"def|triangle|delta|\?|!|set", above) else texts[end + 1]
            out.append(Token(sign, token.start, tokens[end + 1].end))
            dropped.update(range(index, _after_group(texts, end)))
        elif (words := words_of(text)) and is_number(words.strip()) and words.strip().replace(".", "", 1).isdecimal():
            out.append(token._replace(text=words.strip()))
        else:
            out.append(token._replace(text=_SAME[text]) if text in _SAME else token)
    return out


def _stands_alone(texts: list[str], start: int, end: int) -> bool:
    before = texts[start - 1] if start else "="
    return texts[start] == "\\mathop" or (before in RELATIONS | {"\\$"} and texts[end] in ("", ".", ","))


def _spaces_digits(texts: list[str], index: int) -> bool:
    return (
        texts[index] in ("\\,", "\\ ", "\\!")
        and is_number(texts[index + 1])
        and texts[index - 1][-1:] in tuple("0123456789,")
    )


def _thousands(tokens: list[Token]) -> list[Token]:
    """`25,600` is one number, but in `(25,600)` the comma may as well separate two."""
    out: list[Token] = []
    brackets: list[str] = []
    for token in tokens:
        text = token.text
        if text in CLOSERS:
            brackets.append(text)
        elif brackets and text == CLOSERS[brackets[-1]]:
            brackets.pop()
        if is_number(text) and len(out) > 1:
            thin = out[-1].text in SPACES
            length = 1 + (thin and out[-2].text == ",")
            mark = out[-length]
            tight = mark.text == "," and brackets[-1:] in ([], ["{"]) and mark.end == token.start
            head = out[-length - 1].text if len(out) > length else ""
            if (
                (tight or mark.text == "{,}" or (thin and (length == 1 or out[-1].text == "\\!")))
                and len(text.partition(".")[0]) == 3
                and head.isdecimal()
                and head[0] != "0"
                and (len(head) <= 3 or out[-length - 1].end - out[-length - 1].start > len(head))
            ):
                out[-length - 1 :] = [Token(head + text, out[-length - 1].start, token.end)]
                continue
            if thin:
                out.pop()
        out.append(token)
    return out


def _without_layout(tokens: list[Token]) -> list[Token]:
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
            end = _after_group(texts, start)
            before = texts[index - 1] if index else ""
            if text in ("\\begin{aligned}", "\\begin{gathered}") or (
                not _joins(before)
                and (text != "{" or before in ("", ",", "\\\\", "&"))
                and _holds_relation(texts[start + 1 : end - 1], text)
            ):
                first_row = _after_group(texts, start + 1) if texts[start] == "\\begin{array}" else start + 1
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
