"""An instruction that stands once above a group of exercises."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from manual.model.document import Block, Paragraph, Section
from manual.read.labels import group_named, may_ask
from manual.read.tree import wording

_LONGEST = 3  # blocks; a longer passage is the text of a book


def with_instructions(sections: Sequence[Section]) -> Iterator[Section]:
    """It holds for the exercises that it names, or else up to the next heading or passage."""
    instruction: tuple[Block, ...] = ()
    named, chapter = None, None
    for section in sections:
        if section.id is None:
            instruction, chapter = _instruction(section), section.chapter
            named = group_named(wording(instruction))
        elif section.chapter != chapter:
            instruction = ()
        is_named = not named or _numbers(named[0]) <= _numbers(section.id or "")[
            -len(_numbers(named[0])) :
        ] <= _numbers(named[1])
        yield replace(section, instruction=instruction) if section.id and instruction and is_named else section


def _instruction(section: Section) -> tuple[Block, ...]:
    blocks = section.answer[-_LONGEST:]
    for index, block in enumerate(blocks):
        if isinstance(block, Paragraph) and (may_ask(words := wording([block])) or group_named(words)):
            return blocks[index:]
    return ()


def _numbers(name: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,6}", name)]
