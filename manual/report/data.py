"""The JSON report: flat lists of plain data."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from msgspec.structs import asdict

from manual.model.document import Formula, leaves
from manual.model.findings import CheckedText, Exercise
from manual.model.verdicts import Judgement, Language, Verdict
from manual.read import Lines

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

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def reason(self) -> str:
        return self.judgement.reason.say("en")


def step_records(text: CheckedText, exercises: Iterable[Exercise]) -> Iterator[StepRecord]:
    file, notes_file = text.document.file, text.notes_file or text.document.file
    for exercise in exercises:
        name = exercise.section.id
        supplied = exercise.supplied_en.steps if exercise.supplied_en else ()
        for steps, holder in ((exercise.steps, file), (supplied, notes_file)):
            for step in steps:
                origin: Literal["text", "notes"] = "notes" if steps is supplied else "text"
                excused = step.excuse is not None
                judgement = step.step.judgement
                yield StepRecord(holder, name, step.line, step.source, origin, judgement, excused, step.annotated)
        for claim in exercise.claims:
            yield StepRecord(notes_file, name, claim.line, claim.source, "notes", claim.judgement)
        for answer in exercise.confirmations:
            yield StepRecord(quote_file(text), name, answer.line, answer.quote, "notes", answer.judgement)


def quote_file(text: CheckedText) -> str:
    """The file in which the lines of a text's exercises and errata count."""
    return text.notes_file if text.notes_only and text.notes_file else text.document.file


def formulas(exercise: Exercise) -> Iterator[Formula]:
    section = exercise.section
    return (leaf for leaf in leaves((*section.title, *section.question, *section.answer)) if isinstance(leaf, Formula))


def report_data(report: Report, language: Language) -> Row:
    exercises: list[Row] = []
    formula_rows: list[Row] = []
    errata: list[Row] = []
    for text in report.texts:
        file, lines = quote_file(text), Lines(text.document.text)
        for exercise in text.exercises:
            section = exercise.section
            exercises.append({"file": file, "id": section.id, "line": section.line, "status": exercise.status})
            formula_rows += (
                {"file": file, "line": lines.at(formula.start), "source": formula.source, "tex": formula.tex}
                | _present(rules=list(formula.rules), error=formula.error)
                for formula in formulas(exercise)
            )
            errata += (
                {"file": file, "exercise": section.id, "line": erratum.line, "kind": erratum.kind}
                | {"quote": erratum.quote, "correction": erratum.correction, "backed": erratum.backed}
                | _present(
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
        "messages": [asdict(message) for message in report.messages],
        "repairs": [
            {"file": text.document.file, "line": repair.line, "rule": repair.rule}
            | {"before": repair.before, "after": repair.after}
            for text in report.texts
            for repair in text.document.repairs
        ],
    }


def _step(step: StepRecord, language: Language) -> Row:
    return (
        {"file": step.file, "exercise": step.exercise, "line": step.line, "source": step.source, "origin": step.origin}
        | _judgement(step.judgement, language)
        | _present(excused=step.excused, annotated=step.annotated)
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
