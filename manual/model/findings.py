"""A checked text: all that the reports and the renderers print. They neither parse nor judge."""

from collections.abc import Sequence
from typing import Literal

from manual.model.document import Document, Formula, Inline, Message, Section
from manual.model.record import Record
from manual.model.verdicts import Judgement, Step

Status = Literal["refuted", "corrected", "verified", "steps-hold", "unchecked", "unanswered"]
Answer = Literal["right", "wrong", "not-checked"]
Kind = Literal["result", "step", "typo", "remark"]
# How a quote meets its condition: by equalling it, by implying it, by making it true in the place of its
# \square, or by being true as it stands (the condition is then empty).
Test = Literal["equals", "implies", "holds", "itself"]
# Why a check covers only part of what is printed: it was of the editors' reading, or of a special case, or its
# condition is only a bound, which other answers meet too.
Limit = Literal["reading", "case", "bound"]
Standing = Literal["backed", "partial", "editorial", "remark", "failing"]


class Prose(Record, frozen=True):
    """The editors' words, with their formulas already read. Neither language is empty unless both are."""

    en: tuple[Inline, ...] = ()
    zh: tuple[Inline, ...] = ()


class CheckedStep(Record, frozen=True):
    step: Step
    line: int
    source: str
    excuse: Prose | None = None
    annotated: bool = False  # an erratum covers it
    limit: Limit | None = None  # its verdict is that of a note, which was checked in part

    @property
    def is_answer(self) -> bool:
        return self.step.kind == "answer"

    @property
    def is_wrong(self) -> bool:
        return self.step.judgement.verdict == "refuted" and self.excuse is None

    def is_within(self, steps: Sequence[CheckedStep]) -> bool:
        """Is it an answer that is just the last side of a wrong step, and so the same fault?"""
        slips = (each.step for each in steps if each.is_wrong and not each.is_answer)
        return self.is_answer and any(slip.start < self.step.end <= slip.end for slip in slips)


class Claim(Record, frozen=True):
    """Something that only the notes state, with its verdict. `line` is in the notes file."""

    statement: tuple[Inline, ...]
    source: str
    line: int
    judgement: Judgement
    why: Prose = Prose()
    setting: tuple[Formula, ...] = ()  # definitions and assumptions of this claim alone
    limit: Limit | None = None


class Plot(Record, frozen=True):
    """The original against its correction; None where a curve has no value."""

    variable: str
    xs: tuple[float, ...]
    original: tuple[float | None, ...]
    correction: tuple[float | None, ...]


class Erratum(Record, frozen=True):
    kind: Kind
    quote: str  # as the notes spell it
    correction: str
    shown_quote: tuple[Inline, ...]  # a formula, words or code
    shown_correction: tuple[Inline, ...]
    why: Prose
    span: tuple[int, int] | None  # of the quote in the text; None when the text is absent
    line: int  # of the quote in the text, or in the notes when the text is absent
    condition: tuple[Inline, ...] = ()  # what both were checked against
    original: Judgement | None = None
    corrected: Judgement | None = None
    plot: Plot | None = None
    test: Test | None = None  # None for an editorial erratum
    reading: Formula | None = None  # the formula that was checked for a quote in words or code
    corrected_reading: Formula | None = None  # and for its correction
    setting: tuple[Formula, ...] = ()  # definitions and assumptions of this erratum alone
    limit: Limit | None = None

    @property
    def is_borne_out(self) -> bool:
        """As far as it was checked."""
        return bool(self.original and self.original.verdict == "refuted" and self.corrected and self.corrected.holds)

    @property
    def backed(self) -> bool:
        return self.is_borne_out and self.limit is None

    @property
    def standing(self) -> Standing:
        if self.is_borne_out:
            return "partial" if self.limit else "backed"
        return "failing" if self.test else "remark" if self.kind == "remark" else "editorial"


class Confirmation(Record, frozen=True):
    """A right answer of the text, checked against its problem."""

    quote: str
    shown_quote: tuple[Inline, ...]
    span: tuple[int, int] | None
    line: int
    condition: tuple[Inline, ...]
    judgement: Judgement
    why: Prose = Prose()
    test: Test = "equals"
    reading: Formula | None = None
    setting: tuple[Formula, ...] = ()
    limit: Limit | None = None


class SuppliedAnswer(Record, frozen=True):
    """The editors' answer in one language. Its offsets are its own, not the document's."""

    section: Section
    steps: tuple[CheckedStep, ...]


class Exercise(Record, frozen=True):
    """Without the text, `section` has an id and a line in the notes, and no blocks."""

    section: Section
    status: Status
    steps: tuple[CheckedStep, ...] = ()
    problem: Prose = Prose()  # the editors' restatement
    setting: tuple[Formula, ...] = ()  # the definitions and assumptions that the notes' checks use
    errata: tuple[Erratum, ...] = ()
    confirmations: tuple[Confirmation, ...] = ()
    claims: tuple[Claim, ...] = ()
    supplied_en: SuppliedAnswer | None = None  # both languages or neither
    supplied_zh: SuppliedAnswer | None = None

    @property
    def answer(self) -> Answer:
        """Of the final answer as the text gives it, whatever is found of its working."""
        if any(each.is_answer and each.is_wrong for each in self.steps):
            return "wrong"
        if answers_hold(self.steps):
            return "right"
        if any(erratum.kind == "result" and erratum.standing != "failing" for erratum in self.errata):
            return "wrong"
        return "right" if self.status == "verified" else "not-checked"


def answers_hold(steps: Sequence[CheckedStep]) -> bool:
    """Was all that the question asks confirmed?"""
    answers = [each.step.judgement for each in steps if each.is_answer]
    return bool(answers) and all(judgement.holds for judgement in answers)


class Credit(Record, frozen=True):
    title: str = ""
    author: str = ""
    book: str = ""


class CheckedText(Record, frozen=True):
    document: Document  # with empty text and no sections when only the notes are at hand
    exercises: tuple[Exercise, ...]
    messages: tuple[Message, ...] = ()  # the reader's, the findings on steps and the findings on notes
    credit: Credit = Credit()
    notes_file: str | None = None
    notes_only: bool = False
