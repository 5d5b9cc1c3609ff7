"""The lines that could start an exercise, and the ids that they give."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from manual.model.document import InputError, ItemList, Link, Message, Paragraph, Quote
from manual.read.labels import (
    Label,
    answer_mark,
    any_word_label,
    label_of,
    names_exercises,
    narrow,
    opens_group,
)
from manual.read.source import Source
from manual.read.tree import HAN, OBJECT
from manual.read.units import Unit

_SENTENCE_START = re.compile(rf"[A-Z(\[\"“{HAN}{OBJECT}]")
_FIRST_PART = re.compile(r"^\([aiI1]\) ?")
_TERM = re.compile(r"[A-Z]\d+ ?[^\W\d]|\d+[A-Z]\b(?![.-]\d)")  # L2 norm, 3D plots
_REFERS = re.compile(r"[中的和与及里是也已]|给出了|表明|告诉")
_MID_SENTENCE = re.compile(r"(?:\b(?:in|of|see|from|by|to|and|with|the|for|as|using)|[见由和与]|根据)$")


@dataclass(slots=True)
class Start:
    index: int  # of the unit
    label: Label
    form: str  # heading, styled, alone, line or item
    is_answered: bool = False  # on its own line, as in "(3) Answer: 12"

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(int(number) for number in re.findall(r"\d+", self.label.id))


def by_pattern(source: Source, units: Sequence[Unit], pattern: str) -> dict[int, Label]:
    try:
        compiled = re.compile(pattern)
    except re.error as error:
        raise InputError(Message(source.file, 1, f"the exercise pattern is not valid: {error}")) from error
    found = {}
    for index, unit in enumerate(units):
        line = source.lines.starts[source.lines.at(unit.start) - 1]
        # People write the pattern for the words that they see, or for the line that they typed.
        shown = compiled.match(unit.words[:200])
        typed = source.text[line : line + 200].partition("\n")[0] if not index or units[index - 1].end <= line else ""
        if unit.words and (match := shown or compiled.match(typed)) and match[0]:
            name = (match.groupdict().get("id") or (match[1] if compiled.groups else None) or match[0]).strip()
            end = match.end() if shown else (at + len(name) if (at := unit.words.find(name)) >= 0 else 0)
            end = len(unit.words) - len(unit.words[end:].lstrip(" .:：、)）"))
            found[index] = Label("keyword", name, "", False, end, True)
    return found


def candidate(index: int, unit: Unit, before: str) -> Start | None:
    start = _candidate(index, unit, before)
    if start and start.label.kind == "number":
        rest = _FIRST_PART.sub("", narrow(unit.words[start.label.end :][:40]))
        mark = answer_mark(rest)
        # Without its brackets, 证明 also opens a question, and 解答 alone is a title.
        start.is_answered = bool(mark and (rest.startswith("[") or (rest[mark.end :] and not mark.proof)))
    return start


def _candidate(index: int, unit: Unit, before: str) -> Start | None:
    label = label_of(unit.words) or (any_word_label(unit.words) if unit.level or unit.emphasised else None)
    block = unit.block
    is_contents = isinstance(block, ItemList) and len(unit.line) == 1 and isinstance(unit.line[0], Link)
    if is_contents or (unit.joint and isinstance(block, Paragraph) and _MID_SENTENCE.search(before[-8:])):
        return None
    if isinstance(block, ItemList) and block.first is not None and not (label and label.kind == "keyword"):
        return Start(index, Label("number", str(block.first), "", False, 0, True), "item")
    if label is None or unit.words.startswith(("☑", "☐")):
        return None
    rest = unit.words[label.end :]
    if unit.level:
        is_title = label.kind == "number" and (names_exercises(rest) or _TERM.match(unit.words))
        return None if is_title else Start(index, label, "heading")
    if opens_group(unit.words):
        return None
    if unit.emphasised and (unit.emphasised <= label.end or _opens_sentence(label, rest) or label.kind != "number"):
        return Start(index, label, "styled")
    if not rest and isinstance(block, Paragraph | Quote):
        return Start(index, label, "alone")
    wrapped = unit.joint is not None and isinstance(block, Paragraph) and not label.punctuated
    if label.kind == "page" and not rest.lstrip().startswith(("=", "+", "<", ">")):
        return Start(index, label, "line")
    spaced = unit.words[label.end - 1].isspace()
    if rest and (label.punctuated or spaced) and _opens_sentence(label, rest) and not (wrapped and label.word):
        return Start(index, label, "line")
    return None


def _opens_sentence(label: Label, rest: str) -> bool:
    """Or is the label its subject, as in "Exercise 2 shows", or a number in a sum?"""
    if label.punctuated:
        return label.kind != "number" or not rest[:1].isdigit()
    return bool(_SENTENCE_START.match(narrow(rest))) and not _REFERS.match(rest)


def unify_ids(source: Source, units: Sequence[Unit], starts: Sequence[Start]) -> None:
    """Mend a dot typed among dashes, and tell two named series apart where their numbers clash."""
    pairs = [start for start in starts if re.fullmatch(r"\d+[.-]\d+", start.label.id) and not start.label.word]
    dotted = [start for start in pairs if "." in start.label.id]
    if 3 * len(dotted) < len(pairs):
        for start in dotted:
            mended = start.label.id.replace(".", "-")
            source.repair(units[start.index].start, "exercise-number", start.label.id, mended)
            start.label = start.label._replace(id=mended)
    named = [start for start in starts if start.label.kind == "keyword"]
    words: dict[str, set[str]] = defaultdict(set)
    for start in named:
        words[start.label.id].add(start.label.word[:2])
    if any(len(used) > 1 for used in words.values()):
        for start in named:
            start.label = start.label._replace(id=f"{start.label.word.title()} {start.label.id}")
