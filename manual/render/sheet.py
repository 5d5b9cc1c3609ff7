"""What a problem sheet prints of an exercise: every question and part, and no working."""

from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from manual.model.document import Block, ItemList, Paragraph, Role, Section, Text, leaves
from manual.model.parts import labelled_blocks


class Posed(NamedTuple):
    blocks: list[Block]
    is_unsure: bool  # something that may belong to the question was left out


def posed(section: Section) -> Posed:
    """A part that stands among the solutions is a question only if a solution of its own follows it."""
    asked = list(labelled_blocks(replace(section, answer=())))
    if all(role in ("question", "hint") for _, role, _ in asked):
        blocks = list(section.question)  # with its lists unopened
    else:
        blocks = [_labelled(*each) for each in asked if each[1] in ("question", "hint")]
    is_unsure = section.is_guessed
    for label, run in groupby(labelled_blocks(replace(section, question=())), lambda each: each[0]):
        part = list(run)
        if part[0][1] != "question":
            continue
        size = next((at for at, (_, role, _) in enumerate(part) if role in ("answer", "solution")), 0)
        blocks += [_labelled(label, role, block) for _, role, block in part[:size]]
        is_unsure |= not size
    return Posed(blocks, is_unsure)


def _labelled(label: str, role: Role, block: Block) -> Block:
    """An item that was taken out of a numbered list keeps its number."""
    opens = isinstance(block, Paragraph) and block.opens and role == "question"
    is_item = opens and label.isdigit() and label not in _first_words(block)
    return ItemList(((block,),), int(label)) if is_item else block


def _first_words(block: Block) -> str:
    first = next(leaves([block]), None)
    return first.text[:8] if isinstance(first, Text) else ""
