"""The words for the search, taken from the finished page so that it finds just what is printed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape, unescape
from unicodedata import normalize
from xml.etree.ElementTree import Element, fromstring

_ARTICLE = re.compile(r'<article id="([^"]+)"[^>]*>(.*?)(?:<div class="tools">|</article>)', re.DOTALL)
_FURNITURE = re.compile(
    r'<(sup|svg|summary|dt)\b.*?</\1>|<a class="pointer.*?</a>|<span class="status.*?</span>'
    r"|(?<=<h4>)<a .*?</a>|<header><b>.*?</header>",
    re.DOTALL,
)
_MATH = re.compile(r"<math\b.*?</math>", re.DOTALL)
_BREAK = re.compile(r"</(?:p|div|li|dd|t[dh]|h\d|pre)>|<br>|<span class=\"(?:left|right)\">")
_RAISED = dict(zip("0123456789+−()niTk′∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵀᵏ′*", strict=True))
_LOWERED = dict(zip("0123456789+−=()aehijklmnoprstx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜₓ", strict=True))


def printed(page: str) -> Iterator[tuple[str, str]]:
    """The anchor and the words of each exercise."""
    for anchor, markup in _ARTICLE.findall(page):
        markup = _MATH.sub(lambda found: _formula(found[0]), _FURNITURE.sub("", markup))
        yield anchor, " ".join(unescape(re.sub("<[^>]*>", "", _BREAK.sub(" ", markup))).split())


@lru_cache(maxsize=8192)
def _formula(mathml: str) -> str:
    return escape(_line(fromstring(mathml)))


def _line(node: Element) -> str:
    """A formula as one would type it in a message."""
    parts = [_line(child) for child in node]
    match node.tag, parts:
        case "mfrac", [top, bottom]:
            return f"{_tight(top)}/{_tight(bottom)}"
        case "msqrt", _:
            return "√" + _tight("".join(parts))
        case "msup", [base, above]:
            return base + _script(above, _RAISED, "^")
        case "msub" | "munder", [base, below]:
            return base + _script(below, _LOWERED, "")
        case "msubsup" | "munderover", [base, below, above]:
            return base + _script(below, _LOWERED, "") + _script(above, _RAISED, "^")
        case "mtable" | "mtr" | "mspace", _:
            return " ".join(parts) or " "
        case "mphantom", _:
            return ""
    return normalize("NFKC", (node.text or "").replace("\u2061", "")) + "".join(parts)


def _tight(text: str) -> str:
    return text if len(text) == 1 or text.isalnum() else f"({text})"


def _script(text: str, small: dict[str, str], mark: str) -> str:
    return "".join(small[each] for each in text) if set(text) <= small.keys() else mark + _tight(text)
