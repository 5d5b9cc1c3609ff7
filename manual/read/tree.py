"""Small operations on the document tree."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from manual.model.document import (
    Block,
    Code,
    Formula,
    Heading,
    Image,
    Inline,
    InlineCode,
    ItemList,
    LineBreak,
    Link,
    Lost,
    Paragraph,
    Quote,
    Section,
    Styled,
    Table,
    Text,
    leaves,
)

OBJECT = "\ufffc"  # stands for a formula or a picture among words
# A relation between numbers, typed as prose.
ARITHMETIC = re.compile(r"(?:[-+*/×÷^().,] *|\d *){0,40}\d[ )]*[=＝≈<>≤≥][ (-]*\d(?:[-+*/×÷^(). ]*\d){0,40}")
HAN = "\u2e80-\u2fdf\u3400-\u9fff\uf900-\ufaff"
CJK = HAN + "\u3000-\u30ff\uff00-\uffef"

_PYTHON = re.compile(r"\b(?:import|def|print|np|plt)\b")

Style = Literal["emphasis", "strong", "strike"]
TAG_STYLES: dict[str, Style] = {
    **dict.fromkeys(("em", "i"), "emphasis"),
    **dict.fromkeys(("strong", "b"), "strong"),
    **dict.fromkeys(("s", "del"), "strike"),
}


def plain(nodes: Iterable[Inline]) -> str:
    """The words, with one character for everything else. `split` counts in these characters."""
    return "".join(map(_characters, nodes))


def _characters(node: Inline) -> str:
    if isinstance(node, (Text, InlineCode)):
        return node.text
    if isinstance(node, (Styled, Link)):
        return plain(node.children)
    return "\n" if isinstance(node, LineBreak) else OBJECT


def wording(nodes: Iterable[Block | Inline]) -> str:
    """One line of words and TeX, for places that hold only a string."""
    pieces = (
        leaf.source if isinstance(leaf, Formula) else " " if leaf is None else leaf.text
        for leaf in leaves(nodes)
        if not isinstance(leaf, Image | Lost)
    )
    return " ".join("".join(pieces).split())


def part(text: Text, start: int, end: int) -> Text:
    """Some characters of a text. Part of a replacement keeps the whole span."""
    if len(text.text) == text.end - text.start:
        return Text(text.text[start:end], text.start + start, text.start + end)
    return Text(text.text[start:end], text.start, text.end)


def split(nodes: Sequence[Inline], count: int) -> tuple[list[Inline], list[Inline]]:
    """The nodes before and after so many characters of `plain`."""
    for index, node in enumerate(nodes):
        if count <= 0:
            return list(nodes[:index]), list(nodes[index:])
        size = len(plain([node]))
        if count < size:
            left: Inline
            right: Inline
            if isinstance(node, Styled | Link):
                before, after = split(node.children, count)
                left, right = replace(node, children=tuple(before)), replace(node, children=tuple(after))
            else:
                assert isinstance(node, Text | InlineCode)
                words = Text(node.text, node.start, node.end)
                left, right = part(words, 0, count), part(words, count, size)
            return [*nodes[:index], left], [right, *nodes[index + 1 :]]
        count -= size
    return list(nodes), []


def trimmed(nodes: Sequence[Inline]) -> tuple[Inline, ...]:
    """Without white space at either end."""
    if not nodes or (plain(nodes[:1])[:1].strip() and plain(nodes[-1:])[-1:].strip()):
        return tuple(nodes)
    words = plain(nodes)
    kept, _ = split(nodes, len(words.rstrip()))
    return tuple(split(kept, len(words) - len(words.lstrip()))[1])


def paragraphs(nodes: Sequence[Inline]) -> list[Block]:
    """A paragraph, if the nodes hold anything. Several lines of code among them become a block of their own."""
    blocks: list[Block] = []
    done = 0
    for index, node in enumerate(nodes):
        if isinstance(node, InlineCode) and "\n" in node.text:
            language = "python" if _PYTHON.search(node.text) else ""
            blocks += Paragraph(trimmed(nodes[done:index])), Code(node.text, language, node.start, node.end)
            done = index + 1
    blocks.append(Paragraph(trimmed(nodes[done:])))
    return [block for block in blocks if block != Paragraph(())]


def caption(nodes: Sequence[Inline]) -> list[Block]:
    """The title of a box or an environment, as the bold line that a Markdown author would type."""
    children = trimmed(nodes)
    return [Paragraph((Styled("strong", children),))] if children else []


def table(rows: Sequence[Sequence[Paragraph]]) -> list[Block]:
    filled = [row for row in rows if any(cell.children for cell in row) or (row and row is rows[0])]
    width = max(map(len, filled), default=0)
    # Padding a ragged table must not multiply its size.
    if width * len(filled) > 20 * sum(map(len, filled)):
        return [cell for row in filled for cell in row if cell.children]
    return [Table(tuple((*row, *[Paragraph(())] * (width - len(row))) for row in filled))] if width else []


def extent(nodes: Iterable[Block | Inline]) -> tuple[int, int] | None:
    spans = [leaf for leaf in leaves(nodes) if isinstance(leaf, Text | Formula | InlineCode | Code)]
    return (spans[0].start, spans[-1].end) if spans else None


def script(tag: str, nodes: Sequence[Inline]) -> list[Inline]:
    """HTML's raised or lowered text, spelt so that 2 cubed cannot be read as 23."""
    span = extent(nodes)
    if span is None:
        return list(nodes)
    mark = "^" if tag == "sup" else "_"
    if plain(nodes).isalnum():
        return [Text(mark, span[0] - 1, span[0]), *nodes]
    return [Text(mark + "(", span[0] - 1, span[0]), *nodes, Text(")", span[1], span[1])]


@dataclass(frozen=True, slots=True)
class Rewriter:
    """Applies a change to every run of inlines in a tree, the innermost first."""

    change: Callable[[Sequence[Inline]], Iterable[Inline]]
    change_code: Callable[[Code], Code] = lambda code: code

    def section(self, section: Section) -> Section:
        return replace(
            section,
            title=self.inlines(section.title),
            question=self.blocks(section.question),
            answer=self.blocks(section.answer),
        )

    def inlines(self, nodes: Sequence[Inline]) -> tuple[Inline, ...]:
        inner = [replace(n, children=self.inlines(n.children)) if isinstance(n, (Styled, Link)) else n for n in nodes]
        return tuple(self.change(inner))

    def blocks(self, nodes: Sequence[Block]) -> tuple[Block, ...]:
        return tuple(map(self._block, nodes))

    def _block(self, node: Block) -> Block:
        match node:
            case Paragraph() | Heading():
                return replace(node, children=self.inlines(node.children))
            case Quote():
                return Quote(self.blocks(node.blocks))
            case ItemList():
                return ItemList(tuple(map(self.blocks, node.items)), node.first)
            case Table():
                return Table(tuple(tuple(Paragraph(self.inlines(cell.children)) for cell in row) for row in node.rows))
            case Code():
                return self.change_code(node)
