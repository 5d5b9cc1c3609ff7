"""The JSON report: flat lists of plain data."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from manual.model.document import Formula, Message, leaves
from manual.model.findings import CheckedText, Exercise, Limit
from manual.model.places import Lines, Span
from manual.model.verdicts import Judgement, Language, Verdict

if TYPE_CHECKING:
    from manual.report import Report

VERSION = 1
Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class StepRecord:
    """A step of a text, or a claim that only its notes state."""

    file: str
    exercise: str | None
    line: int
    source: str
    origin: Literal["text", "notes"]
    judgement: Judgement
    excused: bool = False
    annotated: bool = False
    place: str = ""  # as in a Span
    kind: Literal["step", "answer"] = "step"
    right_answer: str = ""
    limit: Limit | None = None

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def reason(self) -> str:
        return self.judgement.reason.say("en")


def step_records(text: CheckedText, exercises: Iterable[Exercise]) -> Iterator[StepRecord]:
    notes_file = text.notes_file or text.document.file
    for exercise in exercises:
        name = exercise.section.id
        supplied = exercise.supplied_en.steps if exercise.supplied_en else ()
        for steps in (exercise.steps, supplied):
            for step in steps:
                origin: Literal["text", "notes"] = "notes" if steps is supplied else "text"
                at = Span(notes_file, step.line, step.line) if steps is supplied else text.document.locate(step.line)
                found = step.step.judgement, step.excuse is not None, step.annotated
                yield StepRecord(
                    at.file,
                    name,
                    at.line,
                    step.source,
                    origin,
                    *found,
                    at.place,
                    step.step.kind,
                    step.step.right_answer,
                    step.limit,
                )
        for claim in exercise.claims:
            yield StepRecord(notes_file, name, claim.line, claim.source, "notes", claim.judgement, limit=claim.limit)
        for answer in exercise.confirmations:
            at = text.document.locate(answer.line)
            quote, judgement = answer.quote, answer.judgement
            yield StepRecord(at.file, name, at.line, quote, "notes", judgement, place=at.place, limit=answer.limit)


def formulas(exercise: Exercise) -> Iterator[Formula]:
    section = exercise.section
    return (leaf for leaf in leaves((*section.title, *section.question, *section.answer)) if isinstance(leaf, Formula))


def report_data(report: Report, language: Language) -> Row:
    exercises: list[Row] = []
    formula_rows: list[Row] = []
    errata: list[Row] = []
    for text in report.texts:
        locate, lines = text.document.locate, Lines(text.document.text)
        for exercise in text.exercises:
            section = exercise.section
            exercises.append(
                _at(locate(section.line)) | {"id": section.id, "status": exercise.status, "answer": exercise.answer}
            )
            formula_rows += (
                _at(locate(lines.at(formula.start)))
                | {"source": formula.source, "tex": formula.tex}
                | _present(rules=list(formula.rules), error=formula.error)
                for formula in formulas(exercise)
            )
            errata += (
                _at(locate(erratum.line))
                | {"exercise": section.id, "kind": erratum.kind}
                | {"quote": erratum.quote, "correction": erratum.correction, "backed": erratum.backed}
                | {"standing": erratum.standing}
                | _present(
                    limit=erratum.limit,
                    original=erratum.original and _judgement(erratum.original, language),
                    corrected=erratum.corrected and _judgement(erratum.corrected, language),
                )
                for erratum in exercise.errata
            )
    return {
        "version": VERSION,
        "exercises": exercises,
        "formulas": formula_rows,
        "steps": [_step(step, language) for step in report.steps],
        "errata": errata,
        "messages": [
            _at(each) | {"text": each.text, "hint": each.hint, "severity": each.severity} for each in report.messages
        ],
        "repairs": [
            _at(text.document.locate(repair.line))
            | {"rule": repair.rule, "before": repair.before, "after": repair.after}
            for text in report.texts
            for repair in text.document.repairs
        ],
    }


def _at(where: Span | Message | StepRecord) -> Row:
    return {"file": where.file, "line": where.line} | _present(place=where.place)


def _step(step: StepRecord, language: Language) -> Row:
    return (
        _at(step)
        | {"exercise": step.exercise, "source": step.source, "origin": step.origin, "kind": step.kind}
        | _judgement(step.judgement, language)
        | _present(excused=step.excused, annotated=step.annotated, right_answer=step.right_answer, limit=step.limit)
    )


def _judgement(judgement: Judgement, language: Language) -> Row:
    row = {"verdict": judgement.verdict, "reason": judgement.reason.say(language)}
    example = judgement.counterexample
    return row | _present(
        reading=judgement.reading,
        assumptions=list(judgement.assumptions),
        counterexample=example
        and {
            "point": {symbol.text: value.text for symbol, value in example.point},
            "left": example.left.text,
            "right": example.right.text,
        },
    )


def _present(**fields: object) -> Row:
    return {name: value for name, value in fields.items() if value}
