"""Find LaTeX that has no delimiters. A formula is taken whole or left as prose, since a fragment would be false."""

import html
import re
from collections.abc import Iterator, Sequence

from manual.read.copies import middle_copy
from manual.read.spans import Span, environments
from manual.read.tree import CJK, HAN
from manual.read.words import is_word

_FULL_WIDTH = str.maketrans("＝＋－＜＞０１２３４５６７８９", "=+-<>0123456789")
_FULL_WIDTH_BRACKETS = re.compile(rf"(?<=[!-~])（[^{CJK}\n]*）|（[^{CJK}\n]*）(?=[-+=^_*/\\（(])")
_LINE_MARKUP = re.compile(r"^[ \t>]*(?:#+ |[-*+•] |\d+[.)] |\(\w\) )?|(?<![\w)}])\*\*|\*\*(?![\w(\\])", re.MULTILINE)
_TABLE_ROW = re.compile(r"^ *\|.*\| *$", re.MULTILINE)
_WRAPPED = re.compile(r"(?: [-+=]|[\w})][+=]|\\times|\\cdot) *\n(?=[ \t]*[\w\\(])|\n(?=[ \t]*= ?[\w\\(-])", re.ASCII)
_ENTITY = re.compile(r"&#?\w{2,8};")
_BRACE = re.compile(r"\\.|[{}\n]")
_RUN = re.compile(rf"[^\s{CJK}“”‘’—\0](?:[^\n{CJK}“”‘’—\0]*[^\s{CJK}“”‘’—\0])?")
_CHUNK = re.compile(r"\S+")
_CJK = re.compile(f"[{CJK}]")
_HAN = re.compile(f"[{HAN}]")

_COMMAND = re.compile(r"\\[A-Za-z]{2}|[\^_]\{")
_SCRIPT = re.compile(r"[A-Za-z\d)\]|'][\^_][A-Za-z\d*]")
_RELATION = re.compile(r"[\w)\]|'] ?[=<>≤≥≠] ?[-\w(\[|]")
# Typed for a calculator or a program: TeX would misread it.
_NOT_TEX = re.compile(r"\^(?:[-(]|\d[\d.]*\d)|sqrt ?\(|\*\*|[<>=!]=|[-=]>|&\w+;|</?[a-z]+/?>|√")
_NAME = re.compile(r"[A-Za-z]:\\|[$`@]|\\[_*]|^[^\\{]*(?:[A-Za-z]{3}_[A-Za-z]|_[A-Za-z]{3}|\.[a-z]{2,4}\b)")
_WORD = re.compile(r"""[(\["'*_]*([A-Za-z]+)(?:['/-][A-Za-z]{2,}|'[st])*[.,;:!?)\]"'*_]*""")
_ABBREVIATION = re.compile(r"\(?(?:i\.e|e\.g|w\.r\.t|i\.i\.d)\.?,?")
_PART = re.compile(r"\((?:[a-h]|i+)\)")
_ARITHMETIC = r"[-+*/×÷·−^]|\\(?:times|cdot|div|pm)(?![A-Za-z])"
_STARTS_OPEN = re.compile(_ARITHMETIC)
_ENDS_OPEN = re.compile(f"(?:(?<![\\^_])(?:{_ARITHMETIC}))$")
_OPERATOR = re.compile(r"[-+*/×÷·−=<>≤≥≠]|\\[a-z]+$")
_HAS_RELATION = re.compile(r"[=＝<>≤≥]|\\(?:[lg]eq?|approx)(?![A-Za-z])")
_CHINESE_OPERAND = re.compile(f"[{HAN}](?<![得为是则即故有于以而到令设若当且和])$")
_OPERATOR_BEFORE = re.compile(r"(?:\b(?:times|plus|minus|of|by|over|twice|half|than)|乘以?|除以|加上?|减去?) ?$")
_OPERATOR_AFTER = re.compile(
    r" ?(?:(?:times|plus|minus|of|over|divided|squared|cubed|percent|[mb]illion)\b|[乘除加减万亿])"
)
_EMPHASIS = re.compile(r"(?<!\S)\*(?=\S)[^*\n]{1,200}(?<=[^\s^])\*(?![\w\\(*])")
_LONE = re.compile(r"[A-Za-z]'*|log|ln|exp|.*[A-Za-z].*[-+|()\[].*|.*[-+|(\[].*[A-Za-z].*|\(.*,.*\)|.+=.+")


def find_bare(text: str, gaps: Sequence[tuple[int, int]]) -> list[Span]:
    """The undelimited formulas in the gaps between other spans."""
    sure: list[Span] = []
    likely: list[Span] = []
    for start, end in gaps:
        gap = text[start:end]
        chinese = not gap.isascii() and bool(_CJK.search(gap))
        if not (chinese or "\\" in gap or "^" in gap or "_" in gap):
            continue
        shadow = _shadow(gap, start == 0 or text[start - 1] == "\n")
        for run in _RUN.finditer(shadow):
            if copy := middle_copy(gap[run.start() : run.end()]):
                at = start + run.start()
                sure.append(Span(at, start + run.end(), "copies", at + copy[0], at + copy[1]))
                continue
            for first, last in _candidates(shadow, *run.span()):
                before, after = shadow[max(0, first - 3) : first], shadow[last : last + 3]
                tex = gap[first:last]
                if _is_fragment(text, start + first, start + last):
                    continue
                span = Span(start + first, start + last, "bare", start + first, start + last)
                among_chinese = chinese and _among_chinese(before, after)
                if _is_tex(tex) or (among_chinese and _is_equation(tex)):
                    sure.append(span)
                elif among_chinese and _is_padded(before, after) and len(tex) < 80 and _is_lone(tex):
                    likely.append(span)
    # A lone letter is a formula only in a text whose author pads formulas instead of delimiting them.
    padded = any(_is_padded(text[max(0, span.start - 1) : span.start], text[span.end : span.end + 1]) for span in sure)
    return sorted(sure + likely) if padded else sure


def _shadow(gap: str, starts_line: bool) -> str:
    """A copy of equal length in which groups and environments are solid, and markup is a wall."""
    shadow = list(gap.translate(_FULL_WIDTH))
    for match in _LINE_MARKUP.finditer(gap):
        if match.start() or starts_line or "**" in match[0]:
            shadow[match.start() : match.end()] = ("\0" if match[0].strip() else " ") * len(match[0])
    for match in _EMPHASIS.finditer(gap):
        shadow[match.start()] = shadow[match.end() - 1] = "\0"
    for match in _TABLE_ROW.finditer(gap):
        shadow[match.start() : match.end()] = re.sub(r"(?<!\\)\|", "\0", "".join(shadow[match.start() : match.end()]))
    for match in _FULL_WIDTH_BRACKETS.finditer(gap):
        shadow[match.start()], shadow[match.end() - 1] = "()"
    for match in _ENTITY.finditer(gap):
        shadow[match.start() : match.end()] = html.unescape(match[0])[0].ljust(len(match[0]))
    for match in _WRAPPED.finditer(gap):
        shadow[match.end() - 1] = " "
    solid = environments(gap, 0, len(gap))
    opened: list[int] = []
    for match in _BRACE.finditer(gap):
        if match[0] == "{":
            opened.append(match.start())
        elif match[0] == "\n":
            opened.clear()
        elif match[0] == "}" and opened:
            solid[opened.pop()] = match.end()
    done = 0
    for first, last in sorted(solid.items()):
        if first >= done:
            shadow[first:last] = "{" + "0" * (last - first - 2) + "}"
            done = last
    return "".join(shadow)


def _is_prose(chunk: str) -> bool:
    if word := _WORD.fullmatch(chunk):
        return is_word(word[1]) or (chunk[0].isalpha() and "'" in chunk[1:-1])
    return bool(_ABBREVIATION.fullmatch(chunk))


def _candidates(shadow: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The stretches of a run that lie between its words and its sentence marks."""
    chunks = list(_CHUNK.finditer(shadow, start, end))
    group: list[re.Match[str]] = []
    depth = 0
    for index, chunk in enumerate(chunks):
        # A word next to an arithmetic sign is an operand: "total - 3" must not be cut to "- 3".
        operand = (group and _ENDS_OPEN.search(group[-1][0])) or (
            index + 1 < len(chunks) and _STARTS_OPEN.fullmatch(chunks[index + 1][0])
        )
        is_part = _PART.fullmatch(chunk[0]) and not (index + 1 < len(chunks) and chunks[index + 1][0][0] in "=<>")
        prose = bool(is_part or _is_prose(chunk[0])) and not operand
        if not prose:
            group.append(chunk)
            depth += _balance(chunk[0])
        stop = depth <= 0 and chunk[0][-1] in ".,;:?" and not chunk[0].endswith(("..", "\\,", "\\;", "\\right."))
        if prose or stop or index + 1 == len(chunks):
            if group and (found := _trim(shadow, group)):
                yield found
            group, depth = [], 0


def _balance(tex: str) -> int:
    return tex.count("(") + tex.count("[") - tex.count(")") - tex.count("]")


def _trim(shadow: str, group: list[re.Match[str]]) -> tuple[int, int] | None:
    """Shed the articles, marks and brackets that belong to the sentence."""
    if len(group) > 1 and group[0][0] in ("a", "A", "I") and not _OPERATOR.match(group[1][0]):
        group = group[1:]
    if len(group) > 1 and group[-1][0] in ("a", "A", "I") and not _OPERATOR.search(group[-2][0]):
        group = group[:-1]
    first, last = group[0].start(), group[-1].end()
    # The left side is in words.
    if shadow[first] in "=:," and (shadow[first] != "=" or _follows_words(shadow, first)):
        first += 1
    if not _CJK.match(shadow[last + 1 : last + 2]) or shadow[last] != " ":
        tex = shadow[first:last]
        if not tex.endswith(("...", "\\right.", "\\,", "\\;")):
            last = first + len(tex.rstrip('.,;:?"'))
    excess = _balance(shadow[first:last])
    while excess < 0 and shadow[last - 1] in ")]":
        last, excess = last - 1, excess + 1
    while excess > 0 and shadow[first] in "([":
        first, excess = first + 1, excess - 1
    tex = shadow[first:last]
    first, last = last - len(tex.lstrip(' "')), first + len(tex.rstrip())
    return (first, last) if first < last else None


def _follows_words(shadow: str, position: int) -> bool:
    before = shadow[max(0, position - 2) : position]
    spaced = shadow[position + 1 : position + 2] == " "
    return bool(_HAN.match(before.rstrip()[-1:] if spaced else before[-1:])) or (
        before.isascii() and before.strip().isalpha()
    )


def _is_fragment(text: str, start: int, end: int) -> bool:
    """Does the expression go on, in words, in markup or in a delimited formula?"""
    before, tex, after = text[max(0, start - 12) : start], text[start:end], text[end : end + 12]
    if before.rstrip(" ").endswith(("$", "\\)")) or after.lstrip(" ").startswith(("$", "\\(")):
        return True
    if not _HAS_RELATION.search(tex):
        return False
    if tex[0] in "-−":
        return bool(_CHINESE_OPERAND.search(before))
    hanging = (_STARTS_OPEN.match(tex) and not tex.startswith("\\pm")) or _ENDS_OPEN.search(tex[-8:])
    return bool(hanging or _OPERATOR_BEFORE.search(before) or _OPERATOR_AFTER.match(after))


def _is_tex(tex: str) -> bool:
    if tex.count("\\begin{") != tex.count("\\end{"):
        return False
    if not (_COMMAND.search(tex) or _SCRIPT.search(tex)) or _NAME.search(tex):
        return False
    return bool(_COMMAND.search(tex)) or (any(map(str.isalpha, tex)) and not _NOT_TEX.search(tex))


def _is_equation(tex: str) -> bool:
    tex = tex.translate(_FULL_WIDTH).replace("）", ")").replace("（", "(")
    return bool(_RELATION.search(tex) and re.search("[A-Za-z]", tex)) and not (
        _NOT_TEX.search(tex) or _NAME.search(tex)
    )


def _is_lone(tex: str) -> bool:
    return bool(_LONE.fullmatch(tex)) and not (
        _NOT_TEX.search(tex) or _NAME.search(tex) or re.search("[A-Za-z]{5}", tex)
    )


def _among_chinese(before: str, after: str) -> bool:
    left, right = before.rstrip(" =")[-1:], after.lstrip(" ")[:1]
    return all(not side or side in "\n\0" or _CJK.match(side) for side in (left, right)) and bool(
        _CJK.search(left + right)
    )


def _is_padded(before: str, after: str) -> bool:
    return before[-1:] in " \n" and after[:1] in " \n"
