"""HTML as a tree of elements that know their offsets."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from manual.model.places import Lines
from manual.read.source import Source
from manual.read.words import word_set

_VOID = word_set("area base br col embed hr img input link meta source track wbr")
BLOCK_TAGS = word_set(
    "address article aside blockquote body caption center dd details div dl dt figcaption figure footer form h1 h2 "
    "h3 h4 h5 h6 header hr li main nav ol p pre section summary table ul"
)
# A start tag that closes open elements of these kinds.
_CLOSES = {
    **dict.fromkeys(BLOCK_TAGS, ("p",)),
    "body": ("head",),
    "li": ("p", "li"),
    **dict.fromkeys(("dd", "dt"), ("p", "dd", "dt")),
    **dict.fromkeys(("td", "th"), ("p", "td", "th")),
    "tr": ("p", "td", "th", "tr"),
    "option": ("option",),
}
# The parser takes quadratic time over a "<" that opens no tag, and fails on an endless character number.
# An author's `0<x$` opens none either: a tag's name ends at a space, a slash or its bracket.
_TAG = re.compile(
    r"""(<(?:/?[A-Za-z][\w:-]*+(?=[\s/>])|![Dd]|\?xml)(?:=\s*"[^"]*"|=\s*'[^']*'|[^<>$\\])*+>)|<!--|<|&(?=#\w{9})"""
)
_ATTRIBUTE = re.compile(r"""\s([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")


@dataclass(slots=True)
class Element:
    tag: str
    start: int
    attributes: dict[str, tuple[int, int]]  # where each value is typed
    children: list[Element | tuple[int, int]] = field(default_factory=list)  # elements and stretches of text

    def value(self, text: str, name: str) -> str:
        start, end = self.attributes.get(name, (0, 0))
        return unescape(text[start:end])

    def descendants(self) -> Iterator[Element]:
        """Itself first."""
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += (child for child in reversed(element.children) if isinstance(child, Element))

    def stretches(self) -> Iterator[tuple[int, int]]:
        for child in self.children:
            yield from child.stretches() if isinstance(child, Element) else [child]


def unescape(text: str) -> str:
    return html.unescape(re.sub(r"&(?=#\w{9})", "&amp;", text))


def element_at(text: str, tag: str, start: int, end: int) -> Element:
    found = _ATTRIBUTE.finditer(text, start, end)
    return Element(tag, start, {match[1].lower(): match.span(match.lastindex or 0) for match in found})


def parse_elements(source: Source, start: int, markup: str) -> Element:
    last_comment = markup.rfind("-->")

    def defused(match: re.Match[str]) -> str:
        if match[0] == "<!--" and match.end() <= last_comment:
            return match[0]
        return match[1].replace("&", "x") if match[1] else "x" * len(match[0])

    return _Parser(source, start, _TAG.sub(defused, markup)).parse()


class _Parser(HTMLParser):
    def __init__(self, source: Source, base: int, markup: str) -> None:
        super().__init__()
        self.source = source
        self.base = base
        self.markup = markup
        self.starts = Lines(markup).starts
        self.open = [Element("", base, {})]
        self.done = base

    def parse(self) -> Element:
        self.feed(self.markup)
        self.close()
        self.words_until(self.base + len(self.markup))
        return self.open[0]

    def words_until(self, end: int) -> None:
        if end > self.done:
            self.open[-1].children.append((self.done, end))

    def here(self) -> int:
        line, column = self.getpos()
        return self.base + self.starts[line - 1] + column

    def pass_over(self) -> None:
        self.words_until(start := self.here())
        self.done = self.base + self.markup.find(">", start - self.base) + 1

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # Line breaks stay in the text, since a formula may run across them.
        if tag == "br":
            return
        self.words_until(start := self.here())
        self.done = start + len(self.get_starttag_text() or "")
        while self.open[-1].tag in _CLOSES.get(tag, ()):
            self.open.pop()
        element = element_at(self.source.text, tag, start, self.done)
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)
            self.source.check_nesting(len(self.open) - 3, start)  # the root, html and body do not count

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag not in _VOID:
            self.open.pop()

    def handle_endtag(self, tag: str) -> None:
        self.pass_over()
        for depth in range(len(self.open) - 1, 0, -1):
            if self.open[depth].tag == tag:
                del self.open[depth:]
                break

    def handle_comment(self, data: str) -> None:
        self.words_until(start := self.here())
        self.done = start + len(f"<!--{data}-->")

    def handle_decl(self, decl: str) -> None:
        self.pass_over()

    def handle_pi(self, data: str) -> None:
        self.pass_over()
