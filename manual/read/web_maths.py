"""Recover the TeX from KaTeX and MathJax markup, and from pictures of formulas."""

import re

from manual.model.document import Inline, Lost
from manual.read.elements import Element, element_at, unescape
from manual.read.images import formula_in_address, picture
from manual.read.source import Escapes, Source

ENTITY = r"&#?\w{1,32};|<[Bb][Rr][^<>]{0,80}>"
ENTITIES: Escapes = (
    re.compile(ENTITY),
    lambda escape: " " if escape[0] == "<" else unescape(escape).replace("\xa0", " "),
)
_TEX_ATTRIBUTES = ("data-tex", "data-latex", "data-formula", "data-math", "alttext")
_DRAWN = re.compile(r"\b(?:katex(?:-display)?|mwe-math-element)(?![\w-])")
_DISPLAY = re.compile(r"display|block")
_FORMULA_PICTURE = re.compile(r"(?i)\b(?:(?:la)?tex|math\w*|equation|formula|ee_img)\b")
_DELIMITED = re.compile(r"\s*(?:(\$\$|\\\[)|\$|\\\()?(.*?)(?:\$\$?|\\[\])])?", re.DOTALL)
_WRAPPER = re.compile(r"\s*(?:% <!\[CDATA\[|\{\\(?:display|text)style(?=.*\}\s*$))?", re.DOTALL)


def recovered(source: Source, element: Element) -> list[Inline] | None:
    """The formula that an element draws; None if it is no such element."""
    text = source.text
    classes = element.value(text, "class")
    if element.tag == "img":
        return _image(source, element)
    if element.tag == "script":
        kind = element.value(text, "type")
        spans = list(element.stretches()) if kind.startswith("math/tex") else []
        return _formula(source, *spans[0], "display" in kind, None) if spans else []
    # MathJax 2 draws beside the script that holds the TeX.
    if element.tag != "mjx-container" and re.search(r"\bMathJax(?:_\w+)?\b|\bMJX_|\bmjx-chtml", classes):
        return []
    named = any(name in element.attributes for name in _TEX_ATTRIBUTES)
    if not (named or element.tag in ("math", "mjx-container") or _DRAWN.search(classes)):
        return None
    inner = list(element.descendants())
    display = any(
        at.value(text, "display") in ("block", "true")
        or _DISPLAY.search(at.value(text, "class").replace("displays", ""))
        for at in inner[:4]
    )
    if span := next(filter(None, (_tex_in(text, at) for at in inner)), None):
        return _formula(source, *span, display, ENTITIES)
    if named or len(inner) == 1:
        return None
    source.warn(element.start, "the page holds no TeX for this formula", "save the page's source, before scripts run")
    return [Lost("formula", element.start)]


def _tex_in(text: str, element: Element) -> tuple[int, int] | None:
    for name in _TEX_ATTRIBUTES:
        if element.value(text, name).strip():
            return element.attributes[name]
    if element.tag == "annotation" and "tex" in element.value(text, "encoding").lower():
        return next(element.stretches(), None)
    # Some sites strip the MathML's tags, which leaves the TeX as the last line of its text.
    if element.value(text, "class") == "katex-mathml" and isinstance(span := next(iter(element.children), None), tuple):
        words = text[span[0] : span[1]].rstrip()
        return (span[0] + words.rfind("\n") + 1, span[1]) if "\n" in words.lstrip() else None
    return None


def _formula(source: Source, start: int, end: int, display: bool, escapes: Escapes | None) -> list[Inline]:
    typed = source.text[start:end].rstrip()
    wrapper = _WRAPPER.match(typed)
    assert wrapper
    if wrapper[0].strip():
        typed = typed.removesuffix("%]]>" if "%" in wrapper[0] else "}")
    inner = _DELIMITED.fullmatch(typed, wrapper.end())
    assert inner
    last = inner.end(2) if inner.start(2) > wrapper.end() else len(typed)
    return source.formula(start + inner.start(2), start + last, display=display or bool(inner[1]), escapes=escapes)


def image(source: Source, start: int, end: int) -> list[Inline]:
    """What the img tag in a span shows."""
    return _image(source, element_at(source.text, "img", start, end))


def _image(source: Source, element: Element) -> list[Inline]:
    text = source.text
    alt, classes = element.value(text, "alt"), element.value(text, "class")
    if span := _tex_in(text, element):
        return _formula(source, *span, False, ENTITIES)
    is_tex = re.search(r"^\$.*\$$|\\[A-Za-z]{2,}[{_^ ]|[\^_]\{", alt) and ":\\" not in alt
    if is_tex or (_FORMULA_PICTURE.search(classes) and alt.strip() and alt.isascii()):
        return _formula(source, *element.attributes["alt"], bool(_DISPLAY.search(classes)), ENTITIES)
    spelled = formula_in_address(source, *element.attributes.get("src", (0, 0)))
    return [picture(source, element.value(text, "src"), alt, element.start)] if spelled is None else spelled
