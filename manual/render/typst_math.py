"""Mended MathML as Typst maths.

Pandoc can write Typst, but with symbol names that change from one Typst to the next and without rules, limits or
operator spacing. Here a formula's own characters only ever become code points and strings, so none can be code.
"""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from manual.render.mathml import ARROWS, LARGE, PRIMES, is_fenced, is_stretchy

_ACCENTS = {
    **dict(zip("ˆ˜˙¨ˇ˘´`˚", "\u0302\u0303\u0307\u0308\u030c\u0306\u0301\u0300\u030a", strict=True)),
    **{"→": "\u20d7", "←": "\u20d6", "↔": "\u20e1", "¯": "\u0304", "˙˙˙": "\u20db"},
}
_LINES = {"⏞": "overbrace", "⏟": "underbrace", "⎴": "overbracket", "⎵": "underbracket"}
_DECORATIONS = {"boxed": "boxed", "cancelled": "cancel", "overlined": "overline", "underlined": "underline"}
_LENGTH = re.compile(r"-?\d+(?:\.\d+)?(?:em|%)")
_ESCAPES = {ord("\\"): "\\\\", ord('"'): '\\"', ord("\n"): "\\n", ord("\r"): "", ord("\t"): "\\t"}


def string(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def translate(node: Element) -> str:
    children = list(node)
    match node.tag, children:
        case "mi" | "mo" | "mn" | "mtext", _:
            return _token(node)
        case "mspace", _:
            return f"#h({_length(node.get('width'), '0em')});"
        case "mfrac", [top, bottom]:
            kind = "stacked" if node.get("linethickness") == "0" else "frac"
            return f"{kind}({_argument(top)},{_argument(bottom)})"
        case "msqrt", _:
            return f"sqrt({_row(children)})"
        case "mroot", [base, index]:
            return f"root({_argument(index)},{_argument(base)})"
        case "mover" | "munder", [base, sign] if node.get("accent") or node.get("accentunder"):
            return _accent(base, sign)
        case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover", [base, *scripts]:
            return _attach(node.tag, base, scripts)
        case "mtable", _:
            return _table(node)
        case "mphantom", _:
            return f"std.hide({_row(children)})"
        case "mstyle", _ if "displaystyle" in node.attrib:
            return f"{'display' if node.get('displaystyle') == 'true' else 'inline'}({_row(children)})"
        case "mrow", _ if node.get("class") == "back-cancelled":
            return f"cancel({_row(children)},inverted:#true)"
        case "mrow", _ if decoration := _DECORATIONS.get(node.get("class", "")):
            return f"{decoration}({_row(children)})"
        case "mrow", _ if is_fenced(node):
            return _fenced(children)
    return _row(children) if children else ""


def _row(nodes: Iterable[Element]) -> str:
    """Typst prints the white space around a string, so there is none."""
    row = ""
    for part in filter(None, map(translate, nodes)):
        row += part if not row or row[-1] == '"' or part[0] == '"' else " " + part
    return row or '""'


def _argument(node: Element) -> str:
    return translate(node) or '""'


def _length(value: str | None, otherwise: str) -> str:
    return value if value and _LENGTH.fullmatch(value) else otherwise


def _glyph(text: str) -> str:
    return text if text.isascii() and text.isalnum() else f"\\u{{{ord(text):x}}}"


def _token(node: Element) -> str:
    text = node.text or ""
    if node.get("class") == "name":
        return f"op({string(text)}{',limits:#true' if node.get('movablelimits') else ''})"
    if node.tag == "mn" and re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", text):
        return text
    if len(text) != 1 or node.tag == "mtext":
        return text and (f'class("relation",{string(text)})' if node.tag == "mo" else string(text))
    glyph = _glyph(text)
    if "minsize" in node.attrib:
        glyph = f"stretch({glyph},size:#{_length(node.get('minsize'), '100%')})"
    if text in "|‖/" or (node.tag == "mi" and text in "…⋯!"):
        return f'class("normal",{glyph})'
    return f"upright({glyph})" if node.get("mathvariant") or (node.tag == "mo" and text.isalpha()) else glyph


def _fenced(children: list[Element]) -> str:
    def part(index: int, node: Element) -> str:
        if not is_stretchy(node) or len(node.text or "") != 1:
            return _argument(node)
        glyph = _glyph(node.text or "")
        if 0 < index < len(children) - 1:
            return f"mid({glyph})"
        return f'class("{"closing" if index else "opening"}",{glyph})'

    first, *inner, last = children
    middle = _row(inner) if not any(map(is_stretchy, inner)) else " ".join(part(1, node) for node in inner)
    return f"lr({part(0, first)} {middle} {part(len(children) - 1, last)})"


def _accent(base: Element, sign: Element) -> str:
    text = sign.text or "¯"
    if line := _LINES.get(text):
        return f"{line}({_argument(base)})"
    return f"accent({_argument(base)},{_glyph(_ACCENTS.get(text, text[0]))}{',size:#150%' * (text == '˜')})"


def _attach(tag: str, base: Element, scripts: list[Element]) -> str:
    body = _argument(base)
    if tag == "msup" and scripts[0].text in PRIMES:
        return f"attach({body},tr:primes(#{'′″‴⁗'.index(scripts[0].text or '') + 1}))"
    if tag.startswith("ms"):
        body = f"scripts({body})" if base.tag == "mo" else body
    elif base.text in ARROWS:
        body = f"limits(stretch({body},size:#(100%+0.6em)))"
    elif base.text not in LARGE and base.get("class") != "name":
        body = f"limits({body})"
    places = "t" if tag in ("msup", "mover") else "bt"
    attached = ",".join(f"{place}:{_argument(script)}" for place, script in zip(places, scripts, strict=False))
    return f"attach({body},{attached})"


def _table(table: Element) -> str:
    if not len(table):
        return ""
    if table.get("class") == "aligned":
        rows = (" & ".join(f"display({_row(cell)})" for cell in row) for row in table)
        return f"mat(delim:#none,row-gap:#0.6em,{';'.join(rows)})"
    columns = max(map(len, table))
    classes = [cell.get("class", "").split() for cell in table[0]]
    vertical = {index + (side == "after") for index, own in enumerate(classes) for side in own[1:] if side != "tight"}
    horizontal = {index + (side == "below") for index, row in enumerate(table) for side in row.get("class", "").split()}
    rules = ""
    if vertical or horizontal:
        lines = ("(" + "".join(f"{line}," for line in sorted(lines)) + ")" for lines in (vertical, horizontal))
        rules = "augment:#(vline:{},hline:{}),".format(*lines)

    def cell(node: Element) -> str:
        """An alignment point gives each column its own side."""
        align = node.get("class", "center").split()[0]
        return {"left": "&{}", "right": "{}&"}.get(align, "{}").format(_row(node))

    cells = (",".join([*map(cell, row), *['""'] * (columns - len(row))]) for row in table)
    return f"mat(delim:#none,column-gap:#0.9em,row-gap:#0.35em,{rules}{';'.join(cells)})"
