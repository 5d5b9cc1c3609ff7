"""The reports for people: findings with a summary, every step explained, and every repair."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from manual.model.document import Repair
from manual.model.findings import CheckedText, Status
from manual.model.places import Lines
from manual.model.verdicts import Judgement, Language, Verdict
from manual.report import Report
from manual.report.data import StepRecord, formulas, step_records
from manual.report.terminal import Style, one_line, place

_COLOURS = {"proved": "green", "tested": "green", "refuted": "red", "given": "dim", "undecided": "yellow"}
_STANDINGS = {
    "backed": "backed",
    "partial": "checked in part",
    "editorial": "editorial",
    "failing": "failing",
}


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def findings(report: Report, style: Style) -> Iterator[str]:
    yield from map(style.message, report.messages)
    if report.messages:
        yield ""
    yield from summary(report, style)


def summary(report: Report, style: Style) -> Iterator[str]:
    exercises = [exercise for text in report.texts for exercise in text.exercises]
    statuses = [exercise.status for exercise in exercises if exercise.section.id is not None]
    head = f"{counted(len(report.texts), 'file')}, {counted(len(statuses), 'exercise')}"
    yield _tally(head, statuses, get_args(Status))
    answered = (each for each in exercises if each.section.id is not None and each.status != "unanswered")
    if answers := [exercise.answer.replace("-", " ") for exercise in answered]:
        yield _tally(counted(len(answers), "final answer"), answers, ("right", "wrong", "not checked"))
    own = [step for step in report.steps if step.origin == "text"]
    yield _verdicts(counted(len(own), "step"), own)
    if claims := [step.verdict for step in own if step.verdict != "given"]:
        decided = len(claims) - claims.count("undecided")
        share = 100 * decided // len(claims)
        yield f"{share}% decided: {decided} of {counted(len(claims), 'step')}, the given ones aside"
    if added := [step for step in report.steps if step.origin == "notes"]:
        yield _verdicts(f"{counted(len(added), 'check')} in the notes", added)
    if noted := [erratum.standing for exercise in exercises for erratum in exercise.errata]:
        standings = [_STANDINGS[standing] for standing in noted if standing != "remark"]
        errata = _tally(counted(len(standings), "erratum", "errata"), standings, _STANDINGS.values())
        yield f"{errata}; {counted(noted.count('remark'), 'remark')}" if "remark" in noted else errata
    errors = len(report.findings)
    outcome = style.paint(counted(errors, "finding"), "red") if errors else style.paint("No findings", "green")
    warnings = len(report.messages) - errors
    yield f"{outcome}, {counted(warnings, 'warning')}." if warnings else f"{outcome}."


def _verdicts(head: str, steps: Sequence[StepRecord]) -> str:
    counts = {
        "excused": sum(step.excused for step in steps),
        "checked in part": sum(bool(step.limit) for step in steps),
    }
    asides = ", ".join(f"{count} {name}" for name, count in counts.items() if count)
    return _tally(head, (step.verdict for step in steps), get_args(Verdict)) + f" ({asides})" * bool(asides)


def _place(text: CheckedText, line: int) -> str:
    span = text.document.locate(line)
    return place(span.file, span.line)


def _tally(head: str, items: Iterable[str], order: Iterable[str]) -> str:
    counts = Counter(items)
    return f"{head}: " + ", ".join(f"{counts[name]} {name}" for name in order if counts[name]) if counts else head


def explanations(report: Report, style: Style, language: Language) -> Iterator[str]:
    """How each step was read, what was assumed, and the method or the counterexample."""

    def explain(where: str, label: str, source: str, judgement: Judgement) -> Iterator[str]:
        yield f"{where}: {style.paint(judgement.verdict + label, _COLOURS[judgement.verdict])}: {one_line(source)}"
        for name, value in (
            ("read as", judgement.reading),
            ("assuming", "; ".join(judgement.assumptions)),
            ("reason", judgement.reason.say(language)),
        ):
            if value:
                yield f"  {style.paint(name + ':', 'dim')} {one_line(value, 1000)}"

    for text in report.texts:
        for exercise in text.exercises:
            name = "text" if exercise.section.id is None else f"exercise {one_line(exercise.section.id)}"
            yield style.paint(f"{_place(text, exercise.section.line)}: {name}: {exercise.status}", "bold")
            for step in step_records(text, [exercise]):
                marks = (
                    ("final answer", step.kind == "answer"),
                    ("in the notes", step.origin == "notes"),
                    ("checked in part", bool(step.limit)),
                    ("excused", step.excused),
                    ("has an erratum", step.annotated),
                )
                label = "".join(f" ({mark})" for mark, applies in marks if applies)
                yield from explain(place(step.file, step.line), label, step.source, step.judgement)
            for erratum in exercise.errata:
                where = _place(text, erratum.line)
                if erratum.original:
                    yield from explain(where, " (erratum's quote)", erratum.quote, erratum.original)
                if erratum.corrected:
                    yield from explain(where, " (its correction)", erratum.correction, erratum.corrected)
            yield ""


def repairs(texts: Iterable[CheckedText], style: Style) -> Iterator[str]:
    """Every change between the files and what was checked, whole, so that nothing is lost."""
    for text in texts:
        for repair in _repairs_of(text):
            before, after = (one_line(side, len(side) * 6) for side in (repair.before, repair.after))
            where = _place(text, repair.line)
            yield f"{where}: {style.paint(repair.rule, 'cyan')}: «{before}» -> «{after}»"


def _repairs_of(text: CheckedText) -> list[Repair]:
    lines = Lines(text.document.text)
    normalised = (
        Repair(lines.at(formula.start), ", ".join(formula.rules), formula.source, formula.tex)
        for exercise in text.exercises
        for formula in formulas(exercise)
        if formula.rules
    )
    return sorted({*text.document.repairs, *normalised}, key=lambda repair: (repair.line, repair.rule, repair.before))
