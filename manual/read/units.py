"""The text as a flat row of lines, list items and other blocks: the places where an exercise or an answer can start."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from manual.model.document import (
    Block,
    Heading,
    Inline,
    InlineCode,
    ItemList,
    LineBreak,
    Paragraph,
    Quote,
    Styled,
    Text,
)
from manual.read.labels import Mark, answer_mark
from manual.read.tree import extent, paragraphs, plain, split, trimmed


@dataclass(frozen=True, slots=True)
class Unit:
    """One line of a paragraph, one item of a list (as a list of its own), or a whole block."""

    block: Block
    line: tuple[Inline, ...]  # its first line
    words: str  # of that line
    start: int
    end: int
    joint: Inline | None = None  # what joins it to the unit before, in one paragraph or list

    @property
    def level(self) -> int:
        """Of a heading; 0 for anything else."""
        return self.block.level if isinstance(self.block, Heading) else 0

    @property
    def emphasised(self) -> int:
        """How many characters at its start are bold, italic or in code type."""
        first = self.line[0] if self.line else None
        return len(plain([first])) if isinstance(first, Styled | InlineCode) else 0

    @property
    def mark(self) -> Mark | None:
        return answer_mark(self.words, self.emphasised, bool(self.level))


def _lines(nodes: Sequence[Inline]) -> list[tuple[Inline | None, list[Inline]]]:
    lines: list[tuple[Inline | None, list[Inline]]] = [(None, [])]
    for node in nodes:
        if isinstance(node, LineBreak) or (isinstance(node, Text) and node.text == "\n"):
            lines.append((node, []))
        else:
            lines[-1][1].append(node)
    return lines


def _first_line(block: Block) -> tuple[Inline, ...]:
    match block:
        case Heading():
            return block.children
        case Paragraph():
            return trimmed(_lines(block.children)[0][1])
        case Quote(blocks=(first, *_)) | ItemList(items=((first, *_), *_)):
            return _first_line(first)
    return ()


def flatten(blocks: Iterable[Block], position: int = 0) -> list[Unit]:
    units = []
    for block in blocks:
        pieces: list[tuple[Inline | None, Block]] = [(None, block)]
        if isinstance(block, Paragraph):
            pieces = [(joint, Paragraph(trimmed(line))) for joint, line in _lines(block.children)]
        elif isinstance(block, ItemList):
            pieces = [
                (
                    LineBreak() if index else None,
                    ItemList((item,), None if block.first is None else block.first + index),
                )
                for index, item in enumerate(block.items)
            ]
        for joint, piece in pieces:
            start, position = extent([piece]) or (position, position)
            line = piece.children if isinstance(piece, Paragraph) else _first_line(piece)
            units.append(Unit(piece, line, plain(line), start, position, joint))
    return units


def assemble(units: Iterable[Unit]) -> list[Block]:
    """The inverse of `flatten`."""
    groups: list[list[Unit]] = []
    for unit in units:
        if unit.joint and groups and type(unit.block) is type(groups[-1][0].block):
            groups[-1].append(unit)
        else:
            groups.append([unit])
    blocks: list[Block] = []
    for group in groups:
        first = group[0].block
        nodes: list[Inline] = []
        items: list[tuple[Block, ...]] = []
        for unit in group:
            if isinstance(unit.block, Paragraph):
                nodes += [unit.joint, *unit.block.children] if unit.joint and nodes else unit.block.children
            elif isinstance(unit.block, ItemList):
                items += unit.block.items
        if isinstance(first, Paragraph):
            blocks += paragraphs(nodes)
        else:
            blocks.append(ItemList(tuple(items), first.first) if isinstance(first, ItemList) else first)
    return blocks


def without_opening(unit: Unit, count: int) -> list[Unit]:
    """What is left of a unit without its first characters. A list item or a heading loses its form."""
    rest = flatten(_cut(unit.block, count), unit.start)
    return rest or [replace(unit, block=Paragraph(()), line=(), words="", joint=None)]


def _cut(block: Block, count: int) -> list[Block]:
    match block:
        case Paragraph() | Heading():
            return paragraphs(split(block.children, count)[1])
        case Quote(blocks=(first, *others)):
            rest = (*_cut(first, count), *others)
            return [Quote(rest)] if rest else []
        case ItemList(items=((first, *others), *later)):
            following = [ItemList(tuple(later), block.first and block.first + 1)] if later else []
            return [*_cut(first, count), *others, *following]
    return [block]
