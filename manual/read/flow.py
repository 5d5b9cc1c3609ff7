"""In LaTeX and HTML, words and blocks come mixed, and a style may reach across paragraphs."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from manual.model.document import (
    Block,
    Code,
    Heading,
    Inline,
    InlineCode,
    ItemList,
    LineBreak,
    Paragraph,
    Quote,
    Table,
    leaves,
)
from manual.read.tree import paragraphs, plain, trimmed

Flow = list[Block | Inline]
BREAK = Paragraph(())
_BLOCKS = (Paragraph, Heading, Code, Quote, ItemList, Table)


def _runs(flow: Iterable[Block | Inline]) -> Iterable[tuple[list[Block], list[Inline]]]:
    for _, group in groupby(flow, lambda node: isinstance(node, _BLOCKS)):
        run = list(group)
        yield [n for n in run if isinstance(n, _BLOCKS)], [n for n in run if not isinstance(n, _BLOCKS)]


def as_blocks(flow: Flow) -> list[Block]:
    return [block for blocks, inlines in _runs(flow) for block in (*blocks, *paragraphs(inlines)) if block != BREAK]


def as_inlines(flow: Flow) -> tuple[Inline, ...]:
    """For a heading or a cell, which can hold no blocks."""
    nodes: list[Inline] = []
    for blocks, inlines in _runs(flow):
        nodes += inlines
        for leaf in leaves(blocks):
            nodes.append(LineBreak() if leaf is None else _inline_code(leaf) if isinstance(leaf, Code) else leaf)
    return trimmed(nodes)


def _inline_code(code: Code) -> Inline:
    return InlineCode(code.text.replace("\n", " "), code.start, code.end)


def wrapped(flow: Flow, wrap: Callable[[tuple[Inline, ...]], Inline]) -> Flow:
    """Each run of words in a style or a link."""
    result: Flow = []
    for blocks, inlines in _runs(flow):
        result += [wrap(tuple(inlines))] if plain(inlines).strip() else [*blocks, *inlines]
    return result


def item_list(items: Sequence[Flow], first: int | None) -> Flow:
    return [ItemList(tuple(tuple(as_blocks(item)) for item in items), first)] if items else []


def joined_lists(flow: Flow) -> Flow:
    """Lists of one item each, as one list wherever their numbers run on."""
    runs: list[tuple[Block | Inline, list[tuple[Block, ...]]]] = []
    for node in flow:
        head, items = runs[-1] if runs else (None, [])
        if not isinstance(node, ItemList):
            runs.append((node, []))
        elif isinstance(head, ItemList) and node.first == (head.first and head.first + len(items)):
            items += node.items
        else:
            runs.append((node, list(node.items)))
    return [ItemList(tuple(items), head.first) if isinstance(head, ItemList) else head for head, items in runs]
