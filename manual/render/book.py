"""The manual as it is printed: parts, chapters and entries, with every card in its place."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple, get_args

from manual.cache.recent import Recent
from manual.model.choices import Edition
from manual.model.document import Block, Formula, InlineCode, Paragraph, Quote, Section, Text, leaves, link_targets
from manual.model.findings import CheckedStep, CheckedText, Exercise, Status
from manual.model.verdicts import Judgement, Language
from manual.render.cards import Card, Cards, Inlines, words
from manual.render.marks import UNMARKED, Marks, spans
from manual.render.maths import CONTROL_CHARACTERS
from manual.render.names import Anchors, chapter_title, text_title
from manual.render.options import RenderOptions
from manual.render.sheet import posed
from manual.render.theme import Labels

VERDICTS = ("proved", "tested", "refuted", "given", "undecided")
STATUSES: tuple[Status, ...] = get_args(Status)
IDEOGRAPH = re.compile("[\u3400-\u9fff]")
MAX_CHART_ROWS = 24  # with more chapters than this, the chart has a row for each text


class Passage(NamedTuple):
    """Blocks of the text, and the cards that follow them."""

    blocks: list[Block]
    cards: list[Card]

    @property
    def is_short(self) -> bool:
        """Short enough to move to the next page with what follows it, and leave no gap."""
        return len(self.blocks) < 3 and len(plain(self.blocks)) < 500


@dataclass(slots=True)
class Entry:
    """An exercise, or a stretch of text under no heading."""

    anchor: str
    exercise: Exercise
    text: CheckedText
    marks: Marks = UNMARKED
    problem: Inlines = ()
    question: list[Passage] = field(default_factory=list)
    answer: list[Passage] = field(default_factory=list)
    supplied: list[Passage] = field(default_factory=list)
    supplied_marks: Marks = UNMARKED
    loose: list[Card] = field(default_factory=list)  # the cards that have no place in the printed text
    checks: list[Card] = field(default_factory=list)  # those that close the entry
    errata: list[Card] = field(default_factory=list)  # the cards that are in the index
    status: Status | None = None
    links: dict[str, str] = field(default_factory=dict)  # the anchor that each of its references leads to
    is_unsure: bool = False  # on a problem sheet: some of its question may be missing

    @property
    def section(self) -> Section:
        return self.exercise.section

    @property
    def name(self) -> str:
        return self.section.id or plain(self.section.title)

    @property
    def evidence(self) -> list[Card]:
        """The cards that have details."""
        return [card for card in (*self.errata, *self.checks) if card.details]

    @property
    def has_head(self) -> bool:
        return bool(self.section.id or self.section.title)

    @property
    def shows_status(self) -> bool:
        """Text that is no exercise is not expected to have an answer or steps."""
        return bool(self.status and (self.section.id or self.status not in ("unchecked", "unanswered")))

    @property
    def answer_label(self) -> str:
        """The label that says whether the final answer is right; empty where there is nothing to add."""
        has_answer = self.status not in (None, "unanswered") and self.section.id is not None
        is_said = self.status == "unchecked" and self.exercise.answer == "not-checked"
        return f"answer-{self.exercise.answer}" if has_answer and not is_said else ""


@dataclass(slots=True)
class Chapter:
    anchor: str
    title: str  # empty for entries in no chapter
    entries: list[Entry]
    continued: bool = False  # from the volume before


@dataclass(slots=True)
class Part:
    anchor: str
    title: str
    text: CheckedText
    chapters: list[Chapter]
    continued: bool = False
    name: str = ""  # its title within its group
    group: str = ""  # the title of the folder, or of the site's chapter, in which it stands
    group_anchor: str = ""

    @property
    def language(self) -> Language | None:
        """Of the text, which need not be that of the labels."""
        if self.text.notes_only:
            return None
        return "zh" if IDEOGRAPH.search(self.text.document.text) else "en"

    @property
    def is_one_exercise(self) -> bool:
        """And named after it, so that the contents need not list both."""
        return len(self.entries) == 1 and self.name.endswith(f" {self.entries[0].section.id}")

    @property
    def entries(self) -> list[Entry]:
        return [entry for chapter in self.chapters for entry in chapter.entries]

    @property
    def errata(self) -> list[tuple[Entry, Card]]:
        return [(entry, card) for entry in self.entries for card in entry.errata]

    @property
    def credit(self) -> list[tuple[str, str]]:
        """Pairs of a label's key and its value."""
        file = PurePath(self.text.document.file).name
        return [
            pair for pair in (("author", self.author), ("book", self.text.credit.book), ("source", file)) if pair[1]
        ]

    @property
    def author(self) -> str:
        return self.text.credit.author or self.text.document.author


class ChartRow(NamedTuple):
    title: str
    anchor: str
    group: str  # the title of its text, on the first of several rows
    verdicts: Counter[str]
    errata: int

    @property
    def total(self) -> int:
        return self.verdicts.total()


@dataclass(slots=True)
class Book:
    title: str
    edition: Edition
    parts: list[Part]
    entries: list[Entry]
    chart: list[ChartRow]
    verdicts: Counter[str]  # of the texts' own steps
    own_checks: str  # the verdicts on the editors' claims, checks and answers, in words
    partial_steps: int  # those whose verdict rests on a note that was checked in part
    repairs: int
    statuses: Counter[str]
    standings: Counter[str]
    missing: list[str]  # the files that it lacks

    @property
    def has_index(self) -> bool:
        return self.edition != "questions" and bool(self.standings)

    @property
    def errata(self) -> int:
        """A remark marks no error."""
        return self.standings.total() - self.standings["remark"]

    @property
    def evidenced(self) -> list[Part]:
        """The parts, with only the entries that have a place in the appendix."""
        parts = (
            replace(part, chapters=[Chapter("", "", [entry for entry in part.entries if entry.evidence])])
            for part in self.parts
        )
        return [part for part in parts if part.entries]


def plain(nodes: Sequence[Block] | Inlines) -> str:
    """For bookmarks and search, which cannot set a formula."""
    parts = (
        leaf.source if isinstance(leaf, Formula) else leaf.text if isinstance(leaf, Text | InlineCode) else " "
        for leaf in leaves(nodes)
    )
    return " ".join("".join(parts).split())


def bind(texts: Sequence[CheckedText], options: RenderOptions, labels: Labels, recent: Recent) -> Book:
    binder = _Binder(labels, options, recent)
    whole = [binder.part(text) for text in texts]
    everything = [entry for part in whole for entry in part.entries]
    chart = _chart(whole)
    parts = [part for part in whole if _keep_edition(part, options.edition, labels)]
    for part in parts:
        _resolve_links(part)
    own = Counter[str](each.verdict for entry in everything for each in _editors_judgements(entry.exercise))
    missing = [*options.unread, *(name for text in texts for name in text.document.missing)]
    return Book(
        missing=[CONTROL_CHARACTERS.sub("", PurePath(name).name) for name in missing],
        title=options.title or (whole[0].title if len(whole) == 1 else labels["title"]),
        edition=options.edition,
        parts=parts,
        entries=[entry for part in parts for entry in part.entries],
        chart=chart,
        verdicts=_verdicts(everything),
        own_checks=labels["comma"].join(f"{own[name]} {labels[name]}" for name in VERDICTS if own[name]),
        partial_steps=sum(bool(step.limit) for entry in everything for step in entry.exercise.steps),
        repairs=sum(recent.made(("repairs", part.anchor), part.text, partial(_repairs, part.text)) for part in whole),
        statuses=Counter(entry.exercise.status for entry in everything if entry.section.id is not None),
        standings=Counter(card.standing for entry in everything for card in entry.errata),
    )


class _Binder:
    def __init__(self, labels: Labels, options: RenderOptions, recent: Recent) -> None:
        self._labels = labels
        self._recent = recent
        self._cards = Cards(labels, options.language)
        self._options = options
        self._errata = 0  # numbered so far
        self._instruction: tuple[Block, ...] = ()  # of the exercise before
        self._anchors = Anchors()
        self._group = "", ""  # of the text before: its name and its anchor

    def part(self, text: CheckedText) -> Part:
        document, t = text.document, self._labels
        stem = PurePath(document.file).stem
        anchor = self._anchors.new("text", stem[:24], document.chapter or stem[24:])
        # It stands for the text, which would be slow to compare again for each exercise.
        version = self._recent.made(("text", anchor), text, object)
        chapters = [
            Chapter(
                self._anchors.new(f"{anchor}-chapter", (title or "")[:60]),
                title or "",
                [self._entry(exercise, text, anchor, version) for exercise in run],
            )
            for title, run in groupby(text.exercises, lambda exercise: exercise.section.chapter)
        ]
        # A file's name can hold bytes that are no characters, as one from a ZIP made under GBK does.
        outer, _, inner = CONTROL_CHARACTERS.sub("", document.chapter).partition(" · ")
        own = CONTROL_CHARACTERS.sub("", text.credit.title or document.title or stem)
        ids = [exercise.section.id for exercise in text.exercises if exercise.section.id]
        name = " · ".join(filter(None, (chapter_title(inner, t), text_title(own, ids, t) if own == stem else own)))
        if outer != self._group[0]:
            self._group = outer, self._anchors.new("chapter", outer[:60]) if outer else ""
        group = chapter_title(outer, t)
        title = " · ".join(filter(None, (group, name)))
        return Part(anchor, title, text, chapters, name=name, group=group, group_anchor=self._group[1])

    def _entry(self, exercise: Exercise, text: CheckedText, part: str, version: object) -> Entry:
        section, first = exercise.section, self._errata
        anchor = self._anchors.new(f"{part}-ex", section.id or "text", section.chapter or "")
        is_repeated, self._instruction = section.instruction == self._instruction, section.instruction

        def make() -> tuple[Entry, range]:
            return self._filled(Entry(anchor, exercise, text), is_repeated), range(first, self._errata)

        # Earlier errata matter only to an entry that has some to number.
        sources = version, exercise, is_repeated
        entry, numbers = self._recent.made(anchor, sources, make, lambda made: not made[1] or made[1].start == first)
        self._errata = first + len(numbers)
        return entry

    def _filled(self, entry: Entry, is_repeated: bool) -> Entry:
        """`is_repeated`: its instruction is that of the exercise before."""
        exercise, section, text, edition = entry.exercise, entry.section, entry.text, self._options.edition
        question = _unquoted(section.question)
        entry.problem = self._cards.say(exercise.problem)
        entry.status = None if edition == "questions" else exercise.status
        errata = self._numbered(entry, self._cards.errata(exercise) + self._refuted(exercise.steps))
        supplied = exercise.supplied_zh if self._options.language == "zh" else exercise.supplied_en
        supplied_errata = self._numbered(entry, self._refuted(supplied.steps)) if supplied else []

        if edition == "errata":
            entry.question = _passages(() if entry.problem else question, UNMARKED)
            entry.loose = entry.errata
            return entry
        nodes = (*section.title, *section.question, *section.answer)
        if edition == "questions":
            asked, entry.is_unsure = posed(section)
            question = _unquoted([*(() if is_repeated else section.instruction), *asked])
            # A mistake in a question is one that a student must be told of.
            entry.question = _passages(question, Marks(nodes, (), errata))
            entry.errata = [card for passage in entry.question for card in passage.cards]
            entry.marks = Marks(nodes, (), entry.errata, text=text.document.text)
            return entry

        entry.checks = self._cards.excuses(exercise.steps) + self._cards.checks(exercise)
        entry.marks = Marks(nodes, exercise.steps, errata, entry.anchor, text.document.text)
        entry.question = _passages(question, entry.marks)
        entry.answer = _passages(section.answer, entry.marks)
        if supplied:
            blocks = (*supplied.section.question, *supplied.section.answer)
            entry.supplied_marks = Marks(blocks, supplied.steps, supplied_errata, f"{entry.anchor}-supplied")
            entry.supplied = _passages(blocks, entry.supplied_marks)
        placed = {id(card) for passage in (*entry.question, *entry.answer, *entry.supplied) for card in passage.cards}
        entry.loose = [card for card in errata + supplied_errata if id(card) not in placed]
        return entry

    def _refuted(self, steps: Sequence[CheckedStep]) -> list[Card]:
        return [
            (self._cards.wrong_answer if step.is_answer else self._cards.refuted_step)(step)
            for step in steps
            if step.is_wrong and not step.annotated and not step.is_within(steps)
        ]

    def _numbered(self, entry: Entry, cards: list[Card]) -> list[Card]:
        """Every edition numbers every erratum, so that a number means the same in all of them."""
        cards.sort(key=lambda card: card.span[1] if card.span else float("inf"))
        for card in cards:
            card.number = self._errata = self._errata + 1
            card.anchor = f"{entry.anchor}-erratum-{len(entry.errata) + 1}"
            entry.errata.append(card)
        return cards


def _resolve_links(part: Part) -> None:
    """A reference leads to the entry that holds its label, if this edition prints it."""
    entries, labels = part.entries, part.text.document.labels
    for entry in entries if labels else ():
        for target in link_targets((*entry.section.title, *entry.section.question, *entry.section.answer)):
            if (offset := labels.get(target.removeprefix("#"))) is not None:
                holder = entries[max(0, bisect_right(entries, offset, key=lambda each: each.section.start) - 1)]
                if offset < holder.section.end:
                    entry.links[target] = holder.anchor


def _unquoted(question: Sequence[Block]) -> list[Block]:
    """A question has a box of its own, in which the bar of a quotation would say nothing."""
    return [each for block in question for each in (block.blocks if isinstance(block, Quote) else [block])]


def _passages(blocks: Sequence[Block], marks: Marks) -> list[Passage]:
    passages: list[Passage] = []
    for block in blocks:
        if not passages or passages[-1].cards:
            passages.append(Passage([], []))
        passages[-1].blocks.append(block)
        passages[-1].cards.extend(card for span in spans([block]) for card in marks.cards(*span))
    return passages


def _keep_edition(part: Part, edition: Edition, labels: Labels) -> bool:
    """Drop the entries that an edition does not print, and say whether any are left."""
    if edition == "full":
        return True

    def wanted(entry: Entry) -> bool:
        if edition == "errata":
            return bool(entry.errata)
        return bool(entry.question or entry.problem or (entry.section.id and _is_sentence(entry.section.title)))

    if edition == "questions" and any(map(wanted, part.entries)):
        # A gap in the numbers would pass for the author's.
        for entry in (entry for entry in part.entries if entry.section.id and not wanted(entry)):
            entry.question = [Passage([Paragraph(words(labels["question-left-out"]))], [])]
            entry.is_unsure = True
    for chapter in part.chapters:
        chapter.entries = list(filter(wanted, chapter.entries))
    part.chapters = [chapter for chapter in part.chapters if chapter.entries]
    return bool(part.chapters)


def _is_sentence(title: Inlines) -> bool:
    """Some texts ask the whole question in the heading."""
    return plain(title).endswith(tuple(".?:。？：")) or len(plain(title)) > 40


def _repairs(text: CheckedText) -> int:
    sections = text.document.sections
    printed = leaves(node for section in sections for node in (*section.title, *section.question, *section.answer))
    return len(text.document.repairs) + sum(isinstance(leaf, Formula) and bool(leaf.rules) for leaf in printed)


def _editors_judgements(exercise: Exercise) -> Iterator[Judgement]:
    yield from (claim.judgement for claim in exercise.claims)
    yield from (confirmation.judgement for confirmation in exercise.confirmations)
    yield from (step.step.judgement for step in (exercise.supplied_en.steps if exercise.supplied_en else ()))


def _verdicts(entries: Iterable[Entry]) -> Counter[str]:
    return Counter(step.step.judgement.verdict for entry in entries for step in entry.exercise.steps)


def _chart(parts: Sequence[Part]) -> list[ChartRow]:
    def row(title: str, anchor: str, group: str, entries: list[Entry]) -> ChartRow:
        errata = sum(card.is_fault for entry in entries for card in entry.errata)
        return ChartRow(title, anchor, group, _verdicts(entries), errata)

    by_chapter = len(parts) == 1 or sum(len(part.chapters) for part in parts) <= MAX_CHART_ROWS
    rows: list[ChartRow] = []
    if len(parts) > MAX_CHART_ROWS:
        for _, members in groupby(parts, lambda part: part.group_anchor or part.anchor):
            run = list(members)
            title = run[0].group or run[0].title
            rows.append(row(title, run[0].anchor, title, [entry for part in run for entry in part.entries]))
        return rows
    for part in parts:
        if by_chapter and len(part.chapters) > 1:
            chapters = (row(chapter.title, chapter.anchor, "", chapter.entries) for chapter in part.chapters)
            own = [each for each in chapters if each.title or each.verdicts or each.errata]
            rows += [own[0]._replace(group=part.title if len(parts) > 1 else ""), *own[1:]]
        else:
            rows.append(row(part.title, part.anchor, part.title, part.entries))
    return rows
