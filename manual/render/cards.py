"""The boxes that the editors and the checker add to a text, in a form that every format can print."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from manual.model.document import Formula, Inline, LineBreak, Text
from manual.model.findings import CheckedStep, Claim, Confirmation, Erratum, Exercise, Prose, Test
from manual.model.verdicts import Counterexample, Judgement, Language
from manual.render.plots import Drawing, draw
from manual.render.theme import Labels
from manual.tex import formula

# Only `backed` and `holds` are printed as verified.
Standing = Literal["backed", "partial", "editorial", "remark", "failing", "refuted", "holds", "excused"]
Inlines = tuple[Inline, ...]


class Line(NamedTuple):
    label: str
    content: Inlines
    role: Literal["formula", "words", "evidence"] = "words"


@dataclass(slots=True)
class Card:
    standing: Standing
    heading: str
    lines: list[Line]
    span: tuple[int, int] | None = None
    kind: str = ""
    is_fault: bool = False  # its span is marked as wrong
    summary: Inlines = ()  # one line for the index
    plot: Drawing | None = None
    number: int = 0  # of the cards in the index of errata; 0 for the others
    anchor: str = ""

    @property
    def is_long(self) -> bool:
        """Long enough for a page to end inside it. Measuring would double the time that Typst spends on it."""
        sizes = (
            sum(len(getattr(node, "text", "") or getattr(node, "tex", "")) for node in line.content)
            for line in self.lines
        )
        return sum(1 + size // 120 for size in sizes) > 7


def words(text: str) -> Inlines:
    return (Text(text, 0, 0),) if text else ()


def _joined(parts: Iterable[Sequence[Inline]], separator: Inlines) -> Inlines:
    return tuple(node for part in parts if part for node in (*separator, *part))[len(separator) :]


class Cards:
    """Makes cards in one language."""

    def __init__(self, labels: Labels, language: Language) -> None:
        self._t = labels
        self._language = language

    def say(self, prose: Prose) -> Inlines:
        return prose.zh if self._language == "zh" else prose.en

    def errata(self, exercise: Exercise) -> list[Card]:
        """The exercise's definitions are printed once, with the first erratum that was checked under them."""
        errata = sorted(exercise.errata, key=lambda erratum: erratum.span[1] if erratum.span else math.inf)
        first = next(filter(_was_tested, errata), None)
        return [self._erratum(erratum, exercise.setting if erratum is first else ()) for erratum in errata]

    def _erratum(self, erratum: Erratum, setting: Sequence[Formula]) -> Card:
        t, is_fault = self._t, erratum.kind != "remark"
        standing = erratum.standing
        lines = [
            Line(t["original" if is_fault else "on"], erratum.shown_quote, "formula"),
            self._reading(erratum.reading),
            Line(t["proposed" if standing == "failing" else "correction"], erratum.shown_correction, "formula"),
            self._reading(erratum.corrected_reading),
            Line(t["why" if is_fault else "note"], self.say(erratum.why)),
        ]
        if _was_tested(erratum):
            outcomes = (
                self._outcome(erratum.original, t["original"]),
                self._outcome(erratum.corrected, t["correction"]),
            )
            lines += [
                Line(t["check"], self._test(erratum.test, erratum.condition), "evidence"),
                self._where((*setting, *erratum.setting)),
                self._counterexample(erratum.original, erratum.test),
                Line(t["outcome"], _joined(outcomes, words(t["stop"])), "evidence"),
            ]
        summary = _joined((erratum.shown_quote, erratum.shown_correction), words("\u2002→\u2002"))
        plot = draw(erratum.plot) if erratum.plot else None
        heading = t["erratum" if is_fault else "remark"]
        kind = t[f"kind-{erratum.kind}"] if is_fault else ""
        return Card(standing, heading, _filled(lines), erratum.span, kind, is_fault, summary, plot)

    def refuted_step(self, checked: CheckedStep) -> Card:
        step, judgement = checked.step, checked.step.judgement
        shown = (formula(step.tex),)
        lines = [
            Line(self._t["step"], shown, "formula"),
            self._counterexample(judgement),
            Line(self._t["outcome"], self._outcome(judgement), "evidence"),
        ]
        span = (step.start, step.end)
        return Card("refuted", self._t["refuted-step"], _filled(lines), span, is_fault=True, summary=shown)

    def wrong_answer(self, checked: CheckedStep) -> Card:
        """Its reason says how the question was understood, and what speaks against the answer."""
        t, step = self._t, checked.step
        shown = (formula(step.tex),) if step.tex else words(checked.source)
        lines = [
            Line(t["answer"], shown, "formula"),
            Line(t["should-be"], (formula(step.right_answer),) if step.right_answer else (), "formula"),
            Line(t["why"], words(step.judgement.reason.say(self._language)), "evidence"),
        ]
        return Card("refuted", t["wrong-answer"], _filled(lines), (step.start, step.end), is_fault=True, summary=shown)

    def excuses(self, steps: Sequence[CheckedStep]) -> list[Card]:
        """One card for all, with a line for each reason, labelled with the verdict that it excuses."""
        excused = ((step.excuse, step.step.judgement.verdict, step.step.tex) for step in steps if step.excuse)
        lines = []
        for (excuse, verdict), run in groupby(excused, lambda each: each[:2]):
            shown = self._setting([formula(tex) for _, _, tex in run])
            content = _joined((shown, self.say(excuse)), (LineBreak(),))
            lines.append(Line(self._t[verdict].capitalize(), content, "evidence"))
        return [Card("excused", self._t["excused-steps"], lines)] if lines else []

    def checks(self, exercise: Exercise) -> list[Card]:
        """The right answers and the editors' claims: one card for those that hold, and one for any that do not."""
        t = self._t
        rows: dict[Standing, list[Line]] = {"holds": [], "partial": [], "failing": []}
        checks: list[Confirmation | Claim] = [*exercise.confirmations, *exercise.claims]
        for check in checks:
            judgement = check.judgement
            if isinstance(check, Claim):
                label, test, stated = t["editors-claim"], None, check.statement
            else:
                read = (*words(t["comma-read-as"]), check.reading) if check.reading else ()
                label, test, stated = t["answer"], check.test, (*check.shown_quote, *read)
                stated += (*words(t["stop"]), *self._test(test, check.condition)) if check.condition else ()
            stated += (*words(t["comma-where"]), *self._setting(check.setting)) if check.setting else ()
            stated += (*words(t["stop"]), *self._outcome(judgement, t["outcome"]))
            rows["failing" if not judgement.holds else "partial" if check.limit else "holds"] += [
                Line(label, _joined((self.say(check.why), stated), (LineBreak(),)), "evidence"),
                self._counterexample(judgement, test),
            ]
        is_printed = any(map(_was_tested, exercise.errata))
        where = self._where(() if is_printed else exercise.setting)
        return [Card(key, t["answer-check"], _filled([*lines, where])) for key, lines in rows.items() if lines]

    def _reading(self, reading: Formula | None) -> Line:
        return Line(self._t["read-as"], (reading,) if reading else (), "evidence")

    def _setting(self, setting: Sequence[Formula]) -> Inlines:
        return _joined(((item,) for item in setting), words(self._t["semicolon"]))

    def _where(self, setting: Sequence[Formula]) -> Line:
        return Line(self._t["where"], self._setting(setting), "evidence")

    def _test(self, test: Test | None, condition: Inlines) -> Inlines:
        return (*words(self._t[f"test-{test or 'equals'}" if condition else "test-itself"]), *condition)

    def _outcome(self, judgement: Judgement | None, subject: str = "") -> Inlines:
        """The verdict and how it was reached. A counterexample has a line of its own."""
        t = self._t
        verdict = t[judgement.verdict] if judgement else t["not-checked"]
        if judgement and not judgement.counterexample and (reason := judgement.reason.say(self._language)):
            verdict += t["open"] + reason + t["close"]
        return words(subject + t["colon"] + verdict if subject else verdict)

    def _counterexample(self, judgement: Judgement | None, test: Test | None = None) -> Line:
        example = judgement.counterexample if judgement else None
        return Line(self._t["counterexample"], self.example(example, test) if example else (), "evidence")

    def example(self, example: Counterexample, test: Test | None = None) -> Inlines:
        t = self._t
        point = _joined(((formula(f"{name.tex}={value.tex}"),) for name, value in example.point), words(t["comma"]))
        at = (*words(t["at"]), *point, *words(t["at-end"])) if point else ()
        # The two values are those of the quote and of what it must equal, or the two sides of a relation.
        kind = "value" if test == "equals" else "check" if test in ("implies", "holds") else "sides"
        left, right = formula(example.left.tex), formula(example.right.tex)
        return (*at, *words(t[f"{kind}-left"]), left, *words(t[f"{kind}-right"]), right)


def _was_tested(erratum: Erratum) -> bool:
    return bool(erratum.test or erratum.original or erratum.corrected)


def _filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.content]
