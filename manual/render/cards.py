"""The boxes that the editors and the checker add to a text, in a form that every format can print."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from manual.model.document import Formula, Inline, LineBreak, Text
from manual.model.findings import CheckedStep, Claim, Confirmation, Erratum, Exercise, Prose, Test
from manual.model.verdicts import FORMULA_MARK, Counterexample, Judgement, Language, Words
from manual.render.plots import Drawing, draw
from manual.render.theme import Labels
from manual.tex import formula

# Only `backed` and `holds` are printed as verified.
Standing = Literal["backed", "partial", "editorial", "remark", "failing", "refuted", "holds", "excused"]
Inlines = tuple[Inline, ...]
ONE_LINE = 130  # characters of words and TeX


class Line(NamedTuple):
    label: str
    content: Inlines
    role: Literal["formula", "words", "evidence"] = "words"
    is_detail: bool = False  # folded in the HTML, and in the appendix of the PDF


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
    tally: str = ""  # of the checks that it lists: "2 confirmed by computation"

    @property
    def lead(self) -> list[Line]:
        return [line for line in self.lines if not line.is_detail]

    @property
    def details(self) -> list[Line]:
        return [line for line in self.lines if line.is_detail]

    @property
    def is_long(self) -> bool:
        return bool(self.plot) or _are_long(self.lead)

    @property
    def has_long_details(self) -> bool:
        return _are_long(self.details)


def words(text: str) -> Inlines:
    return (Text(text, 0, 0),) if text else ()


def said(text: str) -> Inlines:
    """The checker's words, with the formulas that it has set off."""
    pieces = enumerate(text.split(FORMULA_MARK))
    return tuple(node for index, piece in pieces for node in ((formula(piece),) if index % 2 else words(piece)))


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
        errata = sorted(exercise.errata, key=lambda erratum: erratum.span[1] if erratum.span else math.inf)
        return [self._erratum(erratum, exercise.setting) for erratum in errata]

    def _erratum(self, erratum: Erratum, setting: Sequence[Formula]) -> Card:
        t, is_fault = self._t, erratum.kind != "remark"
        standing = erratum.standing
        lines = [
            Line(t["original" if is_fault else "on"], erratum.shown_quote, "formula"),
            Line(t["proposed" if standing == "failing" else "correction"], erratum.shown_correction, "formula"),
            Line(t["why" if is_fault else "note"], self.say(erratum.why)),
        ]
        if _was_tested(erratum):
            lines += self._evidence(erratum, setting)
        summary = _joined((erratum.shown_quote, erratum.shown_correction), words("\u2002→\u2002"))
        plot = draw(erratum.plot) if erratum.plot else None
        heading = t["erratum" if is_fault else "remark"]
        kind = t[f"kind-{erratum.kind}"] if is_fault else ""
        return Card(standing, heading, _filled(lines), erratum.span, kind, is_fault, summary, plot)

    def _evidence(self, erratum: Erratum, setting: Sequence[Formula]) -> list[Line]:
        """One line, and then the details."""
        t, original, corrected = self._t, erratum.original, erratum.corrected
        example = self._counterexample(original, erratum.test)
        is_refuted = bool(original and original.verdict == "refuted")
        is_plain = is_refuted and corrected and corrected.holds and 0 < _length(example.content) <= ONE_LINE
        if example.content and erratum.test == "implies":
            # Its values are those of the consequence, and would seem to contradict the formula above.
            example = example._replace(content=(*example.content, *words(t["though-original"])))
        mended = corrected.verdict if corrected else "not-checked"
        verdicts = (
            *words(t["evidence-original"]),
            *words(
                t["evidence-refuted"]
                if is_refuted and example.content
                else t[original.verdict if original else "not-checked"]
            ),
            *words(t["evidence-correction"] + t["evidence-tested" if mended == "tested" else mended]),
        )
        where = (*setting, *erratum.setting)
        details = [
            self._reading(erratum.reading, t["original"]),
            self._reading(erratum.corrected_reading, t["correction"]),
            Line(t["check"], self._test(erratum.test, erratum.condition), "evidence"),
            self._where(where),
            self.assuming(original, corrected, with_premises=not where and erratum.test == "itself"),
            *([] if is_plain else [example]),
            Line(t["outcome"], () if example.content else self._outcome(original, t["original"]), "evidence"),
            Line(t["outcome"], self._outcome(corrected, t["correction"]), "evidence"),
        ]
        return [example if is_plain else Line(t["evidence"], verdicts, "evidence"), *_as_details(details)]

    def explanation(self, judgement: Judgement) -> list[Line]:
        """Why a step got its verdict, and then how it was read."""
        label = self._t["counterexample" if judgement.counterexample else "how"]
        # A step that was never evaluated has only the parser's reading, which says no more than its formula.
        as_text = judgement.reading * (judgement.verdict not in ("given", "undecided"))
        reading = Line(self._t["read-as"], self._said(judgement.read_as) or words(as_text), "evidence")
        return _filled(
            [Line(label, self._reason(judgement), "evidence"), *_as_details([reading, self.assuming(judgement)])]
        )

    def assuming(self, *judgements: Judgement | None, with_premises: bool = True) -> Line:
        found = (
            each
            for judgement in filter(None, judgements)
            for each in (*judgement.premises * with_premises, *judgement.kinds, *_only_as_text(judgement))
        )
        assumed = _joined(map(self._said, dict.fromkeys(found)), words(self._t["semicolon"]))
        return Line(self._t["assuming"], assumed, "evidence")

    def _said(self, text: Words) -> Inlines:
        return said((text.typeset or text).say(self._language))

    def _reason(self, judgement: Judgement, test: Test | None = None) -> Inlines:
        if judgement.counterexample and not judgement.reason.typeset:
            return self.example(judgement.counterexample, test)
        return self._said(judgement.reason)

    def refuted_step(self, checked: CheckedStep) -> Card:
        step = checked.step
        shown = (formula(step.tex),)
        lines = [Line(self._t["step"], shown, "formula"), *self.explanation(step.judgement)]
        span = (step.start, step.end)
        return Card("refuted", self._t["refuted-step"], _filled(lines), span, is_fault=True, summary=shown)

    def wrong_answer(self, checked: CheckedStep) -> Card:
        """Its reason says how the question was understood, and what speaks against the answer."""
        t, step = self._t, checked.step
        shown = (formula(step.tex),) if step.tex else words(checked.source)
        lines = [
            Line(t["answer"], shown, "formula"),
            Line(t["should-be"], (formula(step.right_answer),) if step.right_answer else (), "formula"),
            Line(t["why"], self._said(step.judgement.reason), "evidence"),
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
        counts = Counter[Standing]()
        checks: list[Confirmation | Claim] = [*exercise.confirmations, *exercise.claims]
        for check in checks:
            judgement = check.judgement
            if isinstance(check, Claim):
                label, test, stated = t["editors-claim"], None, check.statement
            else:
                read = (*words(t["comma-read-as"]), check.reading) if check.reading else ()
                label, test, stated = t["quoted"], check.test, (*check.shown_quote, *read)
                stated += (*words(t["stop"]), *self._test(test, check.condition)) if check.condition else ()
            stated += (*words(t["comma-where"]), *self._setting(check.setting)) if check.setting else ()
            stated += (*words(t["stop"]), *self._outcome(judgement, t["outcome"]))
            standing: Standing = "failing" if not judgement.holds else "partial" if check.limit else "holds"
            counts[standing] += 1
            rows[standing] += [
                Line(label, stated, "evidence"),
                Line(t["note"], self.say(check.why), "evidence"),
                self._counterexample(judgement, test),
                self.assuming(judgement, with_premises=False),
            ]
        where = self._where(exercise.setting)
        cards = [
            Card(key, t["answer-check"], _filled([*lines, where]), tally=f"{counts[key]} {t[f'standing-{key}']}")
            for key, lines in rows.items()
            if lines
        ]
        return [card if card.standing == "failing" else replace(card, lines=_as_details(card.lines)) for card in cards]

    def _reading(self, reading: Formula | None, subject: str) -> Line:
        return Line(subject, (*words(self._t["read-as"] + " "), reading) if reading else (), "evidence")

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
        reason = self._reason(judgement) if judgement and not judgement.counterexample else ()
        how = (*words(t["open"]), *reason, *words(t["close"])) if reason else ()
        return (*words(subject + t["colon"] + verdict if subject else verdict), *how)

    def _counterexample(self, judgement: Judgement | None, test: Test | None = None) -> Line:
        content = self._reason(judgement, test) if judgement and judgement.counterexample else ()
        return Line(self._t["counterexample"], content, "evidence")

    def example(self, example: Counterexample, test: Test | None = None) -> Inlines:
        t = self._t
        point = _joined(((formula(f"{name.tex}={value.tex}"),) for name, value in example.point), words(t["comma"]))
        at = (*words(t["at"]), *point, *words(t["at-end"])) if point else ()
        # The two values are those of the quote and of what it must equal, or the two sides of a relation.
        kind = "value" if test == "equals" else "check" if test in ("implies", "holds") else "sides"
        left, right = formula(example.left.tex), formula(example.right.tex)
        if example.sides and kind != "value":
            first, second = (formula(side.tex) for side in example.sides)
            return (*at, first, *words(t["is"]), left, *words(t["but"]), second, *words(t["is"]), right)
        return (*at, *words(t[f"{kind}-left"]), left, *words(t[f"{kind}-right"]), right)


def _only_as_text(judgement: Judgement) -> Iterable[Words]:
    return () if judgement.premises or judgement.kinds else map(Words, judgement.assumptions)


def _length(nodes: Inlines) -> int:
    return sum(len(getattr(node, "text", "") or getattr(node, "tex", "")) for node in nodes)


def _are_long(lines: list[Line]) -> bool:
    """Long enough for a page to end among them. Measuring would double the time that Typst spends on them."""
    return sum(1 + _length(line.content) // 120 for line in lines) > 5


def _as_details(lines: list[Line]) -> list[Line]:
    return [line._replace(is_detail=True) for line in lines]


def _was_tested(erratum: Erratum) -> bool:
    return bool(erratum.test or erratum.original or erratum.corrected)


def _filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.content]
