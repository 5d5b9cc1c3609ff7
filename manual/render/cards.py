"""The boxes that the editors and the checker add to a text, in a form that every format can print."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from manual.document import Formula, Inline, LineBreak, Text
from manual.findings import CheckedStep, Claim, Confirmation, Erratum, Prose
from manual.render.plots import Drawing, draw
from manual.render.theme import Labels
from manual.tex import formula
from manual.verdicts import Counterexample, Judgement, Language

# Only `backed` and `holds` are printed as verified.
Standing = Literal["backed", "editorial", "failing", "refuted", "holds", "excused"]
Inlines = tuple[Inline, ...]


class Line(NamedTuple):
    label: str
    content: Inlines
    role: Literal["old", "new", "formula", "words", "evidence"] = "words"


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
    anchor: str = field(default="", repr=False)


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

    def erratum(self, erratum: Erratum, setting: Sequence[Formula]) -> Card:
        t = self._t
        was_tested = bool(erratum.test or erratum.original or erratum.corrected)
        standing: Standing = "backed" if erratum.backed else "failing" if was_tested else "editorial"
        is_fault = erratum.kind != "remark"
        lines = [
            Line(t["original"], erratum.shown_quote, "old" if is_fault else "formula"),
            self._reading(erratum.reading),
            Line(t["proposed" if standing == "failing" else "correction"], erratum.shown_correction, "new"),
            self._reading(erratum.corrected_reading),
            Line(t["why"], self.say(erratum.why)),
        ]
        if was_tested:
            outcomes = (
                self._outcome(erratum.original, t["original"]),
                self._outcome(erratum.corrected, t["correction"]),
            )
            lines += [
                self._test(erratum.test or "equals", erratum.condition, (*setting, *erratum.setting)),
                self._counterexample(erratum.original),
                Line(t["outcome"], _joined(outcomes, (LineBreak(),)), "evidence"),
            ]
        summary = _joined((erratum.shown_quote, erratum.shown_correction), words("  →  "))
        plot = draw(erratum.plot) if erratum.plot else None
        heading = t["erratum" if is_fault else "remark"]
        kind = t[f"kind-{erratum.kind}"] if is_fault else ""
        return Card(standing, heading, _filled(lines), erratum.span, kind, is_fault, summary, plot)

    def refuted_step(self, checked: CheckedStep) -> Card:
        step, judgement = checked.step, checked.step.judgement
        shown = (formula(step.tex),)
        lines = [
            Line(self._t["step"], shown, "old"),
            self._counterexample(judgement),
            Line(self._t["outcome"], self._outcome(judgement), "evidence"),
        ]
        span = (step.start, step.end)
        return Card("refuted", self._t["refuted-step"], _filled(lines), span, is_fault=True, summary=shown)

    def excuse(self, checked: CheckedStep, excuse: Prose) -> Card:
        step = checked.step
        lines = [
            Line(self._t["step"], (formula(step.tex),), "formula"),
            Line(self._t["why"], self.say(excuse)),
            Line(self._t["outcome"], self._outcome(step.judgement), "evidence"),
        ]
        return Card("excused", self._t["excused-step"], _filled(lines), (step.start, step.end))

    def confirmation(self, confirmation: Confirmation, setting: Sequence[Formula]) -> Card:
        lines = [
            Line(self._t["answer"], confirmation.shown_quote, "formula"),
            self._reading(confirmation.reading),
            Line(self._t["note"], self.say(confirmation.why)),
            self._test(confirmation.test, confirmation.condition, (*setting, *confirmation.setting)),
        ]
        return self._judged(self._t["answer-check"], lines, confirmation.judgement, confirmation.span)

    def claim(self, claim: Claim, setting: Sequence[Formula]) -> Card:
        lines = [
            Line(self._t["note"], self.say(claim.why)),
            Line(self._t["claim"], claim.statement, "formula"),
            Line(self._t["where"], self._setting((*setting, *claim.setting)), "evidence"),
        ]
        return self._judged(self._t["editors-claim"], lines, claim.judgement, None)

    def _judged(self, heading: str, lines: list[Line], judgement: Judgement, span: tuple[int, int] | None) -> Card:
        lines += [self._counterexample(judgement), Line(self._t["outcome"], self._outcome(judgement), "evidence")]
        return Card("holds" if judgement.holds else "failing", heading, _filled(lines), span)

    def _reading(self, reading: Formula | None) -> Line:
        return Line(self._t["read-as"], (reading,) if reading else (), "evidence")

    def _setting(self, setting: Sequence[Formula]) -> Inlines:
        return _joined(((item,) for item in setting), words(self._t["semicolon"]))

    def _test(self, test: str, condition: Inlines, setting: Sequence[Formula]) -> Line:
        content = (*words(self._t[f"test-{test}" if condition else "test-itself"]), *condition)
        if setting:
            content += (*words(self._t["comma-where"]), *self._setting(setting))
        return Line(self._t["check"], content, "evidence")

    def _outcome(self, judgement: Judgement | None, subject: str = "") -> Inlines:
        """The verdict and how it was reached. A counterexample has a line of its own."""
        t = self._t
        verdict = t[judgement.verdict] if judgement else t["not-checked"]
        if judgement and not judgement.counterexample and (reason := judgement.reason.say(self._language)):
            verdict += t["open"] + reason + t["close"]
        return words(subject + t["colon"] + verdict if subject else verdict)

    def _counterexample(self, judgement: Judgement | None) -> Line:
        example = judgement.counterexample if judgement else None
        return Line(self._t["counterexample"], self.example(example) if example else (), "evidence")

    def example(self, example: Counterexample) -> Inlines:
        t = self._t
        point = _joined(((formula(f"{name.tex}={value.tex}"),) for name, value in example.point), words(t["comma"]))
        at = (*words(t["at"]), *point, *words(t["at-end"])) if point else ()
        left, right = formula(example.left.tex), formula(example.right.tex)
        return (*at, *words(t["left-is"]), left, *words(t["right-is"]), right)


def _filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.content]
