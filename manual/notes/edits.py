"""A section as it would be read with some of its text replaced."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from manual.model.document import Formula, Inline, Section, Text, leaves
from manual.model.verdicts import Step
from manual.notes.phrases import Speller
from manual.read.tree import Rewriter


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def spelt_out(section: Section) -> Iterator[tuple[Formula | Text, str]]:
    """The formulas, and the runs of prose that match the file character by character, with their spelling."""
    for leaf in leaves((*section.title, *section.question, *section.answer)):
        if isinstance(leaf, Formula):
            yield leaf, leaf.source
        elif isinstance(leaf, Text) and len(leaf.text) == leaf.end - leaf.start:
            yield leaf, leaf.text


def applied(spelling: str, start: int, edits: Sequence[Edit]) -> str:
    """The text that starts at offset `start`, after edits that lie within it."""
    for edit in sorted(edits, reverse=True):
        spelling = spelling[: edit.start - start] + edit.text + spelling[edit.end - start :]
    return spelling


def edited(section: Section, edits: Sequence[Edit], speller: Speller) -> tuple[Section, list[Edit]]:
    """The new section, and the edits that were made: those within one formula or one run of prose."""
    made: list[Edit] = []
    spellings = {}
    for leaf, spelling in spelt_out(section):
        first = len(made)
        for edit in sorted(edits):
            if leaf.start <= edit.start and edit.end <= leaf.end and (not made or made[-1].end <= edit.start):
                made.append(edit)
        if own := made[first:]:
            spellings[leaf.start, leaf.end] = applied(spelling, leaf.start, own)

    def changed(node: Inline) -> Inline:
        if not isinstance(node, Formula | Text):
            return node
        start, spelling = moved(node.start, made), spellings.get((node.start, node.end))
        if isinstance(node, Text):
            return Text(node.text if spelling is None else spelling, start, moved(node.end, made))
        if spelling is None:
            return replace(node, start=start)
        read = speller.in_dialect(spelling, start, display=node.display)
        return replace(read, tags=read.tags or node.tags)

    return replace(Rewriter(lambda run: map(changed, run)).section(section), end=moved(section.end, made)), made


def successors(step: Step, made: Sequence[Edit], steps: Sequence[Step]) -> list[Step]:
    """Those steps of the edited section that stand where a step of the original stood."""
    edit = next((edit for edit in made if edit.start <= step.at < edit.end), None)
    start = moved(edit.start if edit else step.at, made)
    alike = [new for new in steps if new.kind == step.kind]
    if step.kind == "answer":  # It has no sign, and which part of it was tested may change.
        return sorted(alike, key=lambda new: abs(new.at - start))[:1]
    return [new for new in alike if start <= new.at < start + (len(edit.text) if edit else 1)]


def moved(offset: int, edits: Sequence[Edit]) -> int:
    """Where an offset lies after the edits, none of which is empty."""
    return offset + sum(len(edit.text) - (edit.end - edit.start) for edit in edits if edit.end <= offset)
