"""The parts of an exercise, gathered from the paragraphs that open them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from manual.model.document import Block, Heading, ItemList, Paragraph, Quote, Role, Section


class Part(NamedTuple):
    """The section's own blocks, with their labels, such as "(a)", but without lines that say only "Hint."."""

    label: str  # "a"; empty for what belongs to the exercise as a whole
    instruction: tuple[Block, ...]  # what stands above its group of exercises, then what its exercise says of all parts
    question: tuple[Block, ...]
    hint: tuple[Block, ...]
    answer: tuple[Block, ...]  # the final answer alone
    solution: tuple[Block, ...]


def parts(section: Section) -> list[Part]:
    """In reading order. One with no label comes first, if the exercise has no others or replies to them all at once."""
    found: dict[str, dict[Role, list[Block]]] = {"": {}}
    for label, role, block in labelled_blocks(section):
        if not (isinstance(block, Paragraph | Heading) and block.opens and block.opens.is_bare):
            found.setdefault(label, {}).setdefault(role, []).append(block)
    shared = found[""].pop("question", []) if len(found) > 1 else []
    roles: tuple[Role, ...] = ("question", "hint", "answer", "solution")
    return [
        Part(label, (*section.instruction, *shared), *(tuple(blocks.get(role, ())) for role in roles))
        for label, blocks in found.items()
        if blocks or len(found) == 1
    ]


def labelled_blocks(section: Section) -> Iterator[tuple[str, Role, Block]]:
    """Every block in reading order, with its part and its role. A list or a quotation that holds several is opened."""
    label = ""
    role: Role
    for blocks, role in ((section.question, "question"), (section.answer, "solution")):
        for block in _opened(blocks):
            if isinstance(block, Paragraph | Heading) and block.opens:
                label, role = block.opens.part, block.opens.role
            yield label, role, block


def _opened(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        inner = list(_opened(_inner(block)))
        yield from inner if any(isinstance(each, Paragraph | Heading) and each.opens for each in inner) else [block]


def _inner(block: Block) -> Iterable[Block]:
    if isinstance(block, ItemList):
        return (each for item in block.items for each in item)
    return block.blocks if isinstance(block, Quote) else ()
