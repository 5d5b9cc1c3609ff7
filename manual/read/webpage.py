"""A saved web page, or the HTML inside Markdown."""

import re

from manual.model.document import (
    Block,
    Code,
    Heading,
    Inline,
    InlineCode,
    LineBreak,
    Link,
    Paragraph,
    Quote,
    Styled,
    Text,
)
from manual.read.elements import BLOCK_TAGS, Element, parse_elements, unescape
from manual.read.flow import BREAK, Flow, as_blocks, as_inlines, item_list, wrapped
from manual.read.prose import Prose
from manual.read.source import Source
from manual.read.tree import TAG_STYLES, caption, part, plain, script, table, wording
from manual.read.web_maths import ENTITIES, ENTITY, recovered
from manual.read.words import word_set

_UNSEEN = word_set("style template noscript button select textarea svg iframe object video audio canvas")
_NOT_WORDS = re.compile(rf"{ENTITY}|\s\s+|[\n\t]")
_PERMALINK = ("¶", "#", "§", "🔗")


def read_html(source: Source, start: int, markup: str) -> list[Block]:
    """`markup` stands for the text from `start` on, character for character."""
    return as_blocks(_children(source, parse_elements(source, start, markup)))


def _children(source: Source, element: Element) -> Flow:
    flow: Flow = []
    for child in element.children:
        flow += _element(source, child) if isinstance(child, Element) else _words(source, *child)
    return flow


def _words(source: Source, start: int, end: int) -> list[Inline]:
    if source.text[start:end].isspace():
        return [Text(" ", start, end)]
    nodes: list[Inline] = []
    for node in Prose(source, start, end, "html", ENTITIES).inlines(start, end):
        if not isinstance(node, Text):
            nodes.append(node)
            continue
        done = 0
        for match in _NOT_WORDS.finditer(node.text):
            typed = part(node, *match.span())
            meant = Text(" " if match[0].isspace() else unescape(match[0]), typed.start, typed.end)
            nodes += part(node, done, match.start()), LineBreak() if match[0][0] == "<" else meant
            done = match.end()
        nodes.append(part(node, done, len(node.text)))
    return [node for node in nodes if not isinstance(node, Text) or node.text]


def _typed(source: Source, element: Element) -> tuple[str, int, int]:
    spans = list(element.stretches()) or [(element.start, element.start)]
    text = "".join(source.text[start:end] for start, end in spans)
    return unescape(re.sub(r"<br ?/?>", "\n", text)), spans[0][0], spans[-1][1]


def _element(source: Source, element: Element) -> Flow:
    tag = element.tag
    if (formula := recovered(source, element)) is not None:
        return [*formula]
    if tag in _UNSEEN:
        return []
    if tag in ("nav", "footer"):
        source.repair(element.start, "boilerplate", " ".join(_typed(source, element)[0].split()))
        return []
    if tag == "title":
        source.title = source.title or " ".join(_typed(source, element)[0].split())
        return []
    if tag == "pre":
        text, start, end = _typed(source, element)
        names = " ".join(inner.value(source.text, "class") for inner in element.descendants())
        language = re.search(r"\blang(?:uage)?-(\w+)", names)
        return [Code(text.strip("\n"), language[1] if language else "", start, end)]
    if tag in ("code", "kbd", "tt"):
        text, start, end = _typed(source, element)
        return [InlineCode(text.replace("\n", " "), start, end)]
    if tag in ("ul", "ol"):
        return _list(source, element)
    if tag == "table":
        return _table(source, element)
    return _container(source, element, _children(source, element))


def _container(source: Source, element: Element, flow: Flow) -> Flow:
    tag = element.tag
    if tag in TAG_STYLES:
        return wrapped(flow, lambda nodes: Styled(TAG_STYLES[tag], nodes))
    if tag == "a" and (target := element.value(source.text, "href")):
        return [] if wording(flow) in _PERMALINK else wrapped(flow, lambda nodes: Link(target, nodes))
    if tag in ("sup", "sub"):
        return [*script(tag, as_inlines(flow))]
    if re.fullmatch("h[1-6]", tag):
        return [Heading(int(tag[1]), nodes)] if plain(nodes := as_inlines(flow)) else []
    if tag in ("summary", "dt"):
        return [*caption(as_inlines(flow))]
    if tag == "blockquote":
        return [Quote(tuple(blocks))] if (blocks := as_blocks(flow)) else []
    return [BREAK, *flow, BREAK] if tag in BLOCK_TAGS else flow


def _list(source: Source, element: Element) -> Flow:
    items: list[Flow] = []
    for child in element.children:
        flow: Flow = _element(source, child) if isinstance(child, Element) else [*_words(source, *child)]
        if (isinstance(child, Element) and child.tag == "li") or (not items and as_blocks(flow)):
            items.append(flow)
        elif items:
            items[-1] += flow
    first = element.value(source.text, "start")
    return item_list(items, None if element.tag == "ul" else int(first) if re.fullmatch("[0-9]{1,9}", first) else 1)


def _table(source: Source, element: Element) -> Flow:
    rows: list[list[Flow]] = []
    outside: Flow = []

    def collect(parent: Element) -> None:
        for child in parent.children:
            if not isinstance(child, Element):
                outside.extend(_words(source, *child))
            elif child.tag in ("thead", "tbody", "tfoot", "tr"):
                rows.extend([[]] * (child.tag == "tr"))
                collect(child)
            elif child.tag in ("td", "th") and rows:
                rows[-1].append(_children(source, child))
            else:
                outside.extend(_element(source, child))

    collect(element)
    cells = [cell for row in rows for cell in row]
    # Old pages use tables for layout.
    if len(rows) < 2 or any(isinstance(node, Heading | Code) for cell in cells for node in cell):
        return [*outside, *(node for cell in cells for node in (BREAK, *cell)), BREAK]
    return [*outside, *table([[Paragraph(as_inlines(cell)) for cell in row] for row in rows])]
