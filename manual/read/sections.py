"""Cut the text into its title, chapters and sections."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from msgspec.structs import replace

from manual.model.document import Block, Formula, Heading, Inline, Paragraph, Quote, Section, Styled, Text, leaves
from manual.read.answers import Parted, opens_with_question, part_after_opening, part_before_quotation, part_by_marks
from manual.read.exercises import find_exercises
from manual.read.labels import Label, heads_part, label_of, may_ask
from manual.read.outline import ends_exercise
from manual.read.parts import with_parts
from manual.read.source import Source
from manual.read.tree import extent, plain, split, trimmed, wording
from manual.read.units import Unit, assemble, without_opening

_LONGEST_TITLE = 60


@dataclass(slots=True)
class _Draft:
    opening: Unit
    id: str | None
    above: list[Unit]  # the headings that it stands under
    start: int
    title: tuple[Inline, ...] = ()
    asked: list[Unit] = field(default_factory=list)  # a question typed in the heading
    body: list[Unit] = field(default_factory=list)
    article: str = ""  # its title, in a file that joins several


def make_sections(source: Source, units: list[Unit]) -> list[Section]:
    labels = find_exercises(source, units)
    drafts = _drafts(source, units, labels, first=_take_title(source, units, labels))
    if not labels:
        drafts = _as_one_exercise(source, drafts) or drafts
    # A heading over other sections is their chapter.
    chapters = {id(heading) for draft in drafts for heading in draft.above}
    for draft in drafts:
        if draft.id is None and id(draft.opening) in chapters and not _has_formula(draft.title):
            draft.above, draft.title = [*draft.above, draft.opening], ()
    drafts = [draft for draft in drafts if draft.id is not None or draft.title or draft.body]
    parted = [part_by_marks(draft.body, bool(draft.asked)) if draft.id is not None else None for draft in drafts]
    unmarked = [draft for draft, parts in zip(drafts, parted, strict=True) if draft.id is not None and not parts]
    asking = sum(opens_with_question(draft.body) for draft in unmarked)
    habit = asking >= 3 and asking >= 0.6 * len(unmarked)
    mostly_marked = sum(bool(parts and parts.question) for parts in parted) > len(unmarked)
    quoted = [part_before_quotation(draft.body) for draft in unmarked]
    quotes_answers = 2 * sum(map(bool, quoted)) > len(unmarked) > 1
    sections = []
    ends = [*(draft.start for draft in drafts[1:]), len(source.text)]
    for draft, parts, end in zip(drafts, parted, ends, strict=False):
        if parts is None:
            parts = Parted([], draft.body)
            if draft.id is not None and not draft.asked:
                asks = habit or (mostly_marked and opens_with_question(draft.body))
                parts = (quotes_answers and part_before_quotation(draft.body)) or part_after_opening(draft.body, asks)
        question, answer = _blocks(draft.asked + parts.question), _blocks(parts.answer)
        if draft.id is not None:
            question, answer = with_parts(question, answer, parts.role)
        headings = [_titled(heading) for heading in draft.above if heading.words][-2:]
        chapter = " · ".join([draft.article, *headings] if draft.article else headings) or None
        line = source.line(max(draft.start, draft.opening.start))
        section = Section(draft.id, draft.title, chapter, draft.start, end, line, question, answer)
        sections.append(replace(section, is_guessed=True) if parts.is_guessed else section)
    return sections


def _as_one_exercise(source: Source, drafts: list[_Draft]) -> list[_Draft]:
    """A file whose name is a number, and which shows a question apart from its answer, is that exercise."""
    label = label_of(re.sub(r"[_ ]+|(?<=[a-z])-", " ", PurePath(source.file).stem))
    if not (label and label.kind in ("keyword", "number") and drafts and drafts[0].body) or drafts[0].title:
        return []
    body = [unit for draft in drafts for unit in ([draft.opening] if draft.opening.level else []) + draft.body]
    asked = (part_by_marks(body, False) or Parted([], [])).question
    is_named = label.kind == "keyword" or "-" in label.id
    is_quoted = all(isinstance(unit.block, Quote) for unit in asked)
    if not asked or not (is_named or (is_quoted and may_ask(wording(unit.block for unit in asked)))):
        return []
    return [_Draft(drafts[0].opening, label.id, [], drafts[0].start, body=body)]


def _titled(heading: Unit) -> str:
    return wording(_numbered(heading.block)) if isinstance(heading.block, Heading) else ""


def _numbered(heading: Heading) -> tuple[Inline, ...]:
    start = (extent([heading]) or (0, 0))[0]
    return (Text(f"{heading.number} ", start, start), *heading.children) if heading.number else heading.children


def _has_formula(nodes: Sequence[Inline]) -> bool:
    return any(isinstance(leaf, Formula) for leaf in leaves(nodes))


def _take_title(source: Source, units: Sequence[Unit], labels: dict[int, Label]) -> int:
    """Take a heading that stands over the whole text as its title. Returns the first unit after it."""
    if len(units) < 2 or not (units[0].level and units[0].words) or 0 in labels or _has_formula(units[0].line):
        return 0
    title = wording(units[0].line)
    later = [unit.level for unit in units[1:] if unit.level and not heads_part(unit.words)]
    # Over other headings, one that has equals is the first chapter. Over none, it still names the text.
    if later and min(later) <= units[0].level:
        if later[0] == units[0].level == 1 and not labels.keys() & {1, 2}:
            source.title = source.title or title
        return 0
    if source.title and title not in source.title:
        return 0
    source.title = title
    if units[1].words == units[0].words and 1 not in labels:
        source.repair(units[1].start, "repeated-title", title)
        return 2
    return 1


def _drafts(source: Source, units: Sequence[Unit], labels: dict[int, Label], first: int) -> list[_Draft]:
    drafts: list[_Draft] = []
    above: list[Unit] = []
    article, awaited = "", dict(source.options.articles)
    for index in range(first, len(units)):
        unit = units[index]
        current = drafts[-1] if drafts else None
        label = labels.get(index)
        if opening := next((words for words in awaited if words in unit.words), None):
            article, above = awaited.pop(opening), []
        elif current and not label and not _starts_section(current, unit):
            current.body.append(unit)
            continue
        while unit.level and above and above[-1].level >= unit.level:
            above.pop()
        start = max(source.lines.starts[source.lines.at(unit.start) - 1], units[index - 1].end if index else 0)
        draft = _Draft(unit, label.id if label else None, list(above), min(start, unit.start), article=article)
        drafts.append(draft)
        if label:
            _open_exercise(draft, label)
        elif unit.level:
            draft.title = _numbered(unit.block) if isinstance(unit.block, Heading) and unit.words else ()
            above.append(unit)
        else:
            draft.body.append(unit)
    for words in awaited:
        source.unread(0, f"the notes start an article at words that no line has: {words}", "correct `repairs.articles`")
    return drafts


def _starts_section(current: _Draft, unit: Unit) -> bool:
    if current.id is None:
        return bool(unit.level) and not heads_part(unit.words)
    # "6(b)" goes on with exercise 6.
    return ends_exercise(current.opening, unit) and not unit.words.lstrip("(").startswith(current.id + "(")


def _open_exercise(draft: _Draft, label: Label) -> None:
    """Share what follows the label between the title and the body."""
    unit = draft.opening
    end = label.end
    if label.part and (bracket := unit.words.rfind("(", 0, end)) > 0:
        end = bracket
    if unit.level:
        rest = trimmed(split(unit.line, end)[1])
        words = plain(rest)
        if len(words) > _LONGEST_TITLE or (may_ask(words) and (_has_formula(rest) or words[-1] in ".?。？")):
            draft.asked = without_opening(unit, end)
        else:
            draft.title = rest
        return
    styled = unit.words[end : unit.emphasised]
    if styled.strip() and len(styled) <= _LONGEST_TITLE and not may_ask(styled) and isinstance(unit.line[0], Styled):
        draft.title = trimmed(split(unit.line[0].children, end)[1])
        end = unit.emphasised
    draft.body = [rest for rest in without_opening(unit, end) if rest.block != Paragraph(())]


def _blocks(units: Sequence[Unit]) -> tuple[Block, ...]:
    blocks = assemble(units)
    top = min((block.level for block in blocks if isinstance(block, Heading)), default=1)
    return tuple(Heading(at.level - top + 1, _numbered(at)) if isinstance(at, Heading) else at for at in blocks)
