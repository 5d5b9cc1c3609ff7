"""A text and its notes, made into a checked text: every exercise with its status, and every finding."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from operator import attrgetter
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from manual.check import backgrounds
from manual.model.document import BUG_HINT, Document, InlineCode, Lost, Message, Section, Text, leaves
from manual.model.findings import (
    CheckedStep,
    CheckedText,
    Claim,
    Confirmation,
    Exercise,
    Status,
    SuppliedAnswer,
    answers_hold,
)
from manual.model.verdicts import Background, Setting
from manual.notes.conditions import Examiner, Remember, no_memory
from manual.notes.format import Context, Entry, Note, Notes, Supplied, Written
from manual.notes.phrases import Speller
from manual.notes.quotes import Passage, id_key, place_entries
from manual.notes.review import Review
from manual.read import Lines, ReadOptions, read_text
from manual.tex import definitions

DEFAULT_OPTIONS = ReadOptions()
NO_ENTRY = Entry("", 0)
HINTS = {
    "refuted": "correct the text, or write an erratum in its notes (`manual draft` starts one)",
    "undecided": "describe its symbols in the notes, or excuse it there with a reason",
}


class ExerciseMemory(Remember, Protocol):
    def exercise(
        self, section: Section, line: int, given: object, review: Callable[[], tuple[Exercise, bool]]
    ) -> Exercise:
        """The exercise of `review`, perhaps from a cache. Its second value says that the notes had no findings."""


class Reviewed(NamedTuple):
    exercises: list[Exercise]
    step_findings: list[Message]
    note_findings: list[Message]


class Batch(NamedTuple):
    """Exercises of one text, with all that another process needs to check them."""

    pairs: list[tuple[Section, Entry]]
    file: str
    text: str | None  # None when only the notes are at hand
    context: Context
    speller: Speller
    strict: bool
    backgrounds: dict[int, Background]  # by the start of their sections

    def reviewed(
        self, memory: ExerciseMemory | None = None, advance: Callable[[float], object] | None = None
    ) -> Reviewed:
        """`advance` is told the share of the text that each exercise took up."""
        speller, lines = replace(self.speller, messages=[]), Lines(self.text or "")
        examiner = Examiner(Context(), Setting(), speller, memory or no_memory).under(self.context)

        def review(section: Section, entry: Entry) -> tuple[Exercise, bool]:
            name, found = f"exercise {section.id or entry.id} of {self.file}", len(speller.messages)
            passage = None if self.text is None else Passage(self.text, section, name)
            own = examiner.after(self.backgrounds.get(section.start)).under(entry.context)
            exercise = _exercise(section, entry, Review(passage, lines, own), self.strict)
            return exercise, len(speller.messages) == found

        done = Reviewed([], [], speller.messages)
        for section, entry in self.pairs:
            if memory and self.text is not None and entry != NO_ENTRY:
                source = self.text[section.start : section.end]
                background = self.backgrounds.get(section.start)
                given = source, entry, self.context, background, speller.text_file, speller.macros, self.strict
                exercise = memory.exercise(section, lines.at(section.start), given, partial(review, section, entry))
            else:
                exercise, _ = review(section, entry)
            done.step_findings.extend(_step_findings(self.file, exercise.steps, self.strict))
            has_notes = exercise.errata or exercise.confirmations or exercise.claims or exercise.supplied_en
            if self.text is not None or has_notes:
                done.exercises.append(exercise)
            if advance and self.text:
                advance((section.end - section.start) / len(self.text))
        return done


class Annotation:
    """A text, its notes or both, paired by exercise. `only` is the id of the one exercise to check."""

    def __init__(
        self, document: Document | None, notes: Notes | None, *, strict: bool, only: str | None, options: ReadOptions
    ) -> None:
        text = document.text if document else None
        if document is None:
            if notes is None:
                raise ValueError("an annotation needs a text or notes")
            document = Document(notes.file, "", notes.credit.title or notes.text, ())
        speller = speller_for(document, notes, options)
        entries = notes.entries if notes else ()
        if text is None:
            pairs = [(Section(entry.id, (), None, 0, 0, entry.line, (), ()), entry) for entry in entries]
        else:
            quiet = only is not None  # Entries that fit no exercise are beside the point then.
            placed = place_entries(document, entries, replace(speller, messages=[]) if quiet else speller)
            pairs = [(section, placed.get(index, NO_ENTRY)) for index, section in enumerate(document.sections)]
        self._document, self._notes, self._messages = document, notes, document.messages
        if only is not None:
            pairs = [pair for pair in pairs if id_key(only) in (id_key(pair[0].id or ""), id_key(pair[1].id))]
            lines = Lines(document.text)
            self._messages = tuple(message for message in document.messages if _in_any(message, pairs, lines))
        context = notes.context if notes else Context()
        self.batch = Batch(pairs, document.file, text, context, speller, strict, backgrounds(document))

    def finished(self, parts: Sequence[Reviewed]) -> CheckedText:
        """`parts` are the reviews of `batch`, whole or cut up, in order."""
        by_line = attrgetter("line")
        in_order = sorted(chain(self._messages, *(part.step_findings for part in parts)), key=by_line)
        on_text = map(self._document.placed, in_order)
        on_notes = sorted(chain(self.batch.speller.messages, *(part.note_findings for part in parts)), key=by_line)
        exercises = tuple(exercise for part in parts for exercise in part.exercises)
        checked = CheckedText(self._document, exercises, (*on_text, *dict.fromkeys(on_notes)))
        if notes := self._notes:
            return replace(checked, credit=notes.credit, notes_file=notes.file, notes_only=self.batch.text is None)
        return checked


def annotate(
    document: Document | None,
    notes: Notes | None,
    *,
    strict: bool = False,
    only: str | None = None,
    options: ReadOptions = DEFAULT_OPTIONS,
) -> CheckedText:
    """Check a text, its notes, or both, in this process and with no cache."""
    annotation = Annotation(document, notes, strict=strict, only=only, options=options)
    return annotation.finished([annotation.batch.reviewed()])


def speller_for(document: Document, notes: Notes | None, options: ReadOptions) -> Speller:
    """Notes may use the macros that their text defines."""
    if not notes:
        return Speller(document.file, document.file, options.macros)
    own = {definition.name: definition.macro for definition in definitions(document.text)}
    return Speller(notes.file, notes.text, {**options.macros, **notes.macros, **own})


def _in_any(message: Message, pairs: Sequence[tuple[Section, Entry]], lines: Lines) -> bool:
    return any(section.line <= message.line <= lines.at(max(section.end - 1, 0)) for section, _ in pairs)


def _exercise(section: Section, entry: Entry, review: Review, strict: bool) -> Exercise:
    if entry == NO_ENTRY:
        exercise = Exercise(section, "unchecked", tuple(review.steps))
        return replace(exercise, status=_status(exercise, review, verified=False))
    errata = review.errata(entry.errata)
    confirmed = [(note, review.confirmation(note)) for note in entry.confirm]
    for excuse in entry.excuses:
        review.excuse(excuse)
    context = review.examiner.context
    exercise = Exercise(
        section=section,
        status="unchecked",
        steps=tuple(review.steps),
        problem=review.speller.prose(entry.problem),
        setting=review.speller.formulas((*context.let, *context.assume)),
        errata=errata,
        confirmations=tuple(confirmation for _, confirmation in confirmed if confirmation),
        claims=tuple(map(review.claim, entry.claims)),
    )
    verified = _verified(confirmed)
    status = _status(exercise, review, verified)
    if not (supplied := entry.supplied):
        return replace(exercise, status=status)
    answers = {text: _supply(supplied, text, section, review, strict) for text in dict.fromkeys(supplied.text.values())}
    english, claims = answers[supplied.text["en"]]
    if status == "unanswered" or (status == "unchecked" and review.passage is None):
        # Where the text's answer is printed, the status speaks of that one, however well the editors' is checked.
        status = _supplied_status(supplied, list(answers.values()))
    return replace(
        exercise,
        status=status,
        claims=(*filter(None, claims), *exercise.claims),
        supplied_en=english,
        supplied_zh=answers[supplied.text["zh"]][0],
    )


def _supply(
    supplied: Supplied, written: Written, section: Section, outer: Review, strict: bool
) -> tuple[SuppliedAnswer, list[Claim | None]]:
    """Read and check the editors' answer in one language, as any text would be."""
    speller = outer.speller
    document = read_text(written.text, "answer.md", ReadOptions(macros=speller.macros))
    blocks = tuple(block for part in document.sections for block in (*part.question, *part.answer))
    own = Section(section.id, (), None, 0, len(document.text), written.line, (), blocks)
    for message in document.messages:
        speller.report(written.line + message.line - 1, message.text, message.hint)
    passage = Passage(document.text, own, f"the supplied answer on line {written.line}")
    review = Review(passage, Lines(document.text), outer.examiner, written.line)
    confirmed = [(note, review.confirmation(note)) for note in supplied.confirm]
    for excuse in supplied.excuses:
        review.excuse(excuse)
    speller.messages += _step_findings(speller.file, review.steps, strict)
    claims = [review.as_claim(note, found) if found else None for note, found in confirmed]
    return SuppliedAnswer(own, tuple(review.steps)), claims


def _step_findings(file: str, steps: Sequence[CheckedStep], strict: bool) -> Iterator[Message]:
    """An answer that could not be checked is no finding, even under `strict`."""
    causes = {cause for checked in steps if (cause := _cause(checked, steps))}
    for checked in steps:
        judgement = checked.step.judgement
        is_doubtful = (
            strict and judgement.verdict == "undecided" and not (judgement.carries_a_slip or checked.is_answer)
        )
        if judgement.is_our_fault:
            yield Message(file, checked.line, judgement.reason.en, BUG_HINT)
        elif _is_open(checked) and (judgement.verdict == "refuted" or is_doubtful) and not _cause(checked, steps):
            label = "wrong answer" if checked.is_answer else judgement.verdict
            text = f"{label}: {' '.join(checked.source.split())} ({judgement.reason.en})"
            text += "; the final answer is wrong as a result" * (checked.step.at in causes)
            yield Message(file, checked.line, text, HINTS[judgement.verdict])


def _cause(checked: CheckedStep, steps: Sequence[CheckedStep]) -> int | None:
    """Where the wrong step stands that a wrong answer follows from. That step is the finding."""
    if not (checked.is_answer and checked.step.judgement.carries_a_slip):
        return None
    slips = (each.step.at for each in steps if each.is_wrong and not each.is_answer)
    return max((at for at in slips if at < checked.step.end), default=None)


def _is_open(checked: CheckedStep) -> bool:
    return not checked.annotated and checked.excuse is None


def _verified(checks: Sequence[tuple[Note, Confirmation | Claim | None]]) -> bool:
    """Every check holds, and each result was checked whole."""
    results = [check for note, check in checks if note.kind == "result"]
    is_whole = bool(results) and not any(check and check.limit for check in results)
    return is_whole and all(check and check.judgement.holds for _, check in checks)


def _status(exercise: Exercise, review: Review, verified: bool) -> Status:
    errata = [erratum for erratum in exercise.errata if erratum.kind != "remark"]
    failures = [erratum.original for erratum in errata if erratum.standing == "failing"]
    failures += [confirmation.judgement for confirmation in exercise.confirmations]
    status = _status_of_steps(exercise.steps, verified)
    if status == "refuted" or any(judgement and judgement.verdict == "refuted" for judgement in failures):
        return "refuted"
    if any(erratum.standing != "failing" for erratum in errata):
        return "corrected"
    if status != "unchecked":
        return status
    if review.passage is None:
        return "unchecked"
    return "unanswered" if exercise.section.id is not None and not _has_answer(exercise.section) else "unchecked"


def _supplied_status(supplied: Supplied, answers: Sequence[tuple[SuppliedAnswer, list[Claim | None]]]) -> Status:
    claims = [pair for _, found in answers for pair in zip(supplied.confirm, found, strict=True)]
    if any(claim and claim.judgement.verdict == "refuted" for _, claim in claims):
        return "refuted"
    verified = _verified(claims)
    return _status_of_steps([step for answer, _ in answers for step in answer.steps], verified)


def _status_of_steps(steps: Sequence[CheckedStep], verified: bool) -> Status:
    """`steps-hold` needs a step that holds as printed, and none that is undecided without a printed reason."""
    open_steps = [checked for checked in steps if _is_open(checked)]
    open_verdicts = {each.step.judgement.verdict for each in open_steps if not (each.is_answer or each.limit)}
    if any(checked.is_wrong and not _cause(checked, steps) for checked in open_steps):
        return "refuted"
    if verified or answers_hold(steps):
        return "verified"
    return "steps-hold" if open_verdicts & {"proved", "tested"} and "undecided" not in open_verdicts else "unchecked"


def _has_answer(section: Section) -> bool:
    return any(
        leaf.text.strip() if isinstance(leaf, Text | InlineCode) else leaf is not None and not isinstance(leaf, Lost)
        for leaf in leaves(section.answer)
    )
