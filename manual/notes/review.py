"""The notes on one exercise, applied to its steps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from manual.model.document import Formula, Inline, Text
from manual.model.findings import CheckedStep, Claim, Confirmation, Erratum
from manual.model.verdicts import Judgement, Step, Words
from manual.notes.conditions import REPEATS, Examiner
from manual.notes.edits import Edit, edited, successors
from manual.notes.format import Assertion, Excuse, Note, Phrase, Written
from manual.notes.quotes import Passage, Span
from manual.read import Lines

OPEN = ("given", "undecided")
BETTER_CONDITION = "take the condition from the problem, not from the answer"


@dataclass(frozen=True, slots=True)
class Trial:
    """A phrase, put to the condition of its note."""

    reading: Formula | None = None  # given only when it is not the phrase itself
    subject: Formula | None = None
    judgement: Judgement | None = None


class Review:
    """With no passage the text is absent: quotes are taken on trust, and there are no steps."""

    def __init__(self, passage: Passage | None, lines: Lines, examiner: Examiner, first_line: int = 1) -> None:
        self.passage = passage
        self.examiner = examiner
        self.speller = examiner.speller
        self.steps: list[CheckedStep] = []
        self._lines = lines
        if passage:
            self.steps = [
                CheckedStep(step, lines.at(step.at) + first_line - 1, passage.text[step.start : step.end])
                for step in examiner.steps(passage.section)
            ]

    def errata(self, notes: Sequence[Note]) -> tuple[Erratum, ...]:
        found = [(note, spans) for note in notes if (spans := self._find(note)) is not None]
        errata = [self._erratum(note, spans) for note, spans in found]
        sound = {
            place: (note, spans)
            for place, (note, spans) in enumerate(found)
            if note.kind != "remark" and (errata[place].backed or not note.condition)
        }
        retried = self._retried(list(sound.values()))
        for place, (note, spans) in sound.items():
            if original := errata[place].original:
                self._settle(note, spans, original)
            for index in self._touched(spans):
                checked, again = self.steps[index], retried.get(index)
                if again and again.judgement.verdict == "refuted":
                    line = (note.correction or note.quote).line
                    self._report(line, "the step is still wrong with this correction", again.tex, again.judgement)
                else:
                    self.steps[index] = replace(checked, annotated=True)
                if again and again.judgement.verdict not in OPEN and not note.condition:
                    verdicts = checked.step.judgement, again.judgement
                    errata[place] = replace(errata[place], test="itself", original=verdicts[0], corrected=verdicts[1])
        return tuple(errata)

    def confirmation(self, note: Note) -> Confirmation | None:
        spans = self._find(note)
        if spans is None or not note.condition:
            return None
        trial = self._try(note, note.quote)
        if not trial.judgement:
            return None
        if trial.judgement.holds:
            self._settle(note, spans, trial.judgement)
        else:
            self._report(note.quote.line, "the answer is not confirmed", note.quote.text, trial.judgement)
        return Confirmation(
            quote=note.quote.text,
            shown_quote=self.speller.shown(note.quote),
            span=spans[0] if spans else None,
            line=self._line(note, spans),
            condition=self._condition(note),
            judgement=trial.judgement,
            why=self.speller.prose(note.why),
            test=note.condition.test,
            reading=trial.reading,
            setting=self._setting(note),
        )

    def claim(self, assertion: Assertion) -> Claim:
        examiner = self.examiner.under(assertion.context)
        source, line = assertion.statement
        statement = self.speller.formula(assertion.statement)
        if assertion.implies:
            judgement = examiner.implication(statement, self.speller.formula(assertion.implies))
            source = rf"{source}\;\Rightarrow\;{assertion.implies.text}"
            statement = self.speller.formula(Written(source, line))
        else:
            judgement = examiner.claim(statement.tex)
        if not judgement.holds:
            self._report(line, "the claim does not hold", source, judgement)
        return Claim((statement,), source, line, judgement, self.speller.prose(assertion.why), self._setting(assertion))

    def as_claim(self, note: Note, confirmation: Confirmation) -> Claim:
        """The confirmation of an answer that only the notes give."""
        sign = {"equals": " = ", "implies": " ⇒ ", "holds": " : "}.get(confirmation.test)
        condition = (Text(sign, 0, 0), *confirmation.condition) if sign else ()
        source = (note.quote.reads or note.quote).text + (
            sign + note.condition.statement.text if sign and note.condition else ""
        )
        statement = (*((confirmation.reading,) if confirmation.reading else confirmation.shown_quote), *condition)
        return Claim(statement, source, note.quote.line, confirmation.judgement, confirmation.why, confirmation.setting)

    def excuse(self, excuse: Excuse) -> None:
        why = self.speller.prose(excuse.why)
        spans = self.passage and self.passage.find(excuse.quote, excuse.occurrence, self.speller, whole=False)
        if not spans:
            return
        near = self._signs_in(spans) or self._touched(spans)
        open_steps = [index for index in near if not (self.steps[index].annotated or self.steps[index].excuse)]
        verdicts = {index: self.steps[index].step.judgement.verdict for index in open_steps}
        for index, verdict in verdicts.items():
            if verdict == excuse.verdict:
                self.steps[index] = replace(self.steps[index], excuse=why)
        if excuse.verdict not in verdicts.values():
            other = next((verdict for verdict in verdicts.values() if verdict in ("refuted", "undecided")), None)
            hint = (
                f"the step is {other}; if the excuse still applies, write `verdict: {other}`" if other else "delete it"
            )
            self.speller.report(excuse.quote.line, f"the excuse is no longer needed: {excuse.quote.text}", hint)

    def _find(self, note: Note) -> list[Span] | None:
        """None when the quote cannot be placed; empty when there is no text to look in."""
        if not self.passage:
            return []
        whole = bool(note.condition and note.condition.test != "holds")
        return self.passage.find(note.quote, note.occurrence, self.speller, whole=whole) or None

    def _erratum(self, note: Note, spans: Sequence[Span]) -> Erratum:
        correction = note.correction
        wrong, right = self._try(note, note.quote), self._try(note, correction)
        if wrong.judgement and wrong.judgement.verdict != "refuted":
            self._report(note.quote.line, "the original is not refuted", note.quote.text, wrong.judgement)
        if correction and right.judgement and not right.judgement.holds:
            self._report(correction.line, "the correction does not hold", correction.text, right.judgement)
        if correction and correction.text.split() == note.quote.text.split():
            self.speller.report(correction.line, "the correction is the same as the quote", "write what is right")
        if correction and correction.form == "formula" and not note.condition:
            self.speller.checked(correction)
        erratum = Erratum(
            kind=note.kind,
            quote=note.quote.text,
            correction=correction.text if correction else "",
            shown_quote=self.speller.shown(note.quote),
            shown_correction=self.speller.shown(correction) if correction else (),
            why=self.speller.prose(note.why),
            span=spans[0] if spans else None,
            line=self._line(note, spans),
            condition=self._condition(note),
            original=wrong.judgement,
            corrected=right.judgement,
            test=note.condition.test if note.condition else None,
            reading=wrong.reading,
            corrected_reading=right.reading,
            setting=self._setting(note),
        )
        if not (note.condition or self.passage):
            return self._backed_as_it_stands(note, erratum)
        if erratum.backed and erratum.test == "equals" and note.plot and wrong.subject and right.subject:
            return replace(
                erratum, plot=self.examiner.under(note.context).plot(wrong.subject, right.subject, note.plot)
            )
        return erratum

    def _backed_as_it_stands(self, note: Note, erratum: Erratum) -> Erratum:
        """A false relation corrected to a true one needs no text. Any other pair stays editorial."""
        if not (note.correction and note.quote.form == note.correction.form == "formula"):
            return erratum
        wrong, right = (self.examiner.claim(self.speller.in_dialect(p.text).tex) for p in (note.quote, note.correction))
        tried = replace(erratum, test="itself", original=wrong, corrected=right)
        return tried if tried.backed else erratum

    def _try(self, note: Note, phrase: Phrase | None) -> Trial:
        if not (note.condition and phrase and (subject := self.speller.checked(phrase))):
            return Trial()
        condition = self.speller.formula(note.condition.statement)
        judgement = self.examiner.under(note.context).against(subject, note.condition.test, condition)
        return Trial(subject if phrase.reads or phrase.form != "formula" else None, subject, judgement)

    def _retried(self, errata: Sequence[tuple[Note, Sequence[Span]]]) -> dict[int, Step]:
        """What becomes of the refuted steps under these errata, once the corrections are put into the text.

        A step inside a quote that has its own condition is left out: it was checked against the problem instead.
        """
        suspects = {index for _, spans in errata for index in self._touched(spans)}
        for note, spans in errata:
            if note.condition and note.condition.test != "holds":
                suspects -= set(self._signs_in(spans))
        suspects = {index for index in suspects if self.steps[index].step.judgement.verdict == "refuted"}
        if not (suspects and self.passage):
            return {}
        edits = [
            Edit(*span, note.correction.text)
            for note, spans in errata
            for span in spans
            if note.correction and note.correction.form == note.quote.form
        ]
        section, made = edited(self.passage.section, edits, self.speller)
        steps = self.examiner.steps(section)
        return {
            index: min(after, key=lambda step: (step.judgement.verdict != "refuted", step.judgement.holds))
            for index in suspects
            if (after := successors(self.steps[index].step, made, steps))
        }

    def _settle(self, note: Note, spans: Sequence[Span], judgement: Judgement) -> None:
        """A quote that is a single step, which the text alone left open, has now been decided."""
        if note.quote.reads:
            # A reading may be a special case, so its proof is only evidence for the step.
            reason = Words(
                f"as the notes read it, {judgement.reason.en}", f"按编者的读法，{judgement.reason.say('zh')}"
            )
            judgement = replace(judgement, verdict="tested" if judgement.holds else judgement.verdict, reason=reason)
        for span in spans:
            inside = [index for index in self._signs_in([span]) if not self.steps[index].is_answer]
            if len(inside) == 1 and (checked := self.steps[inside[0]]).step.judgement.verdict in OPEN:
                self.steps[inside[0]] = replace(checked, step=replace(checked.step, judgement=judgement))

    def _signs_in(self, spans: Sequence[Span]) -> list[int]:
        return [i for i, step in self._numbered() if any(start <= step.at < end for start, end in spans)]

    def _touched(self, spans: Sequence[Span]) -> list[int]:
        return [i for i, step in self._numbered() if any(start < step.end and step.start < end for start, end in spans)]

    def _numbered(self) -> list[tuple[int, Step]]:
        return [(index, checked.step) for index, checked in enumerate(self.steps)]

    def _line(self, note: Note, spans: Sequence[Span]) -> int:
        return self._lines.at(spans[0][0]) if spans else note.quote.line

    def _condition(self, note: Note) -> tuple[Inline, ...]:
        stated = note.condition and note.condition.test != "itself"
        return (self.speller.formula(note.condition.statement),) if stated and note.condition else ()

    def _setting(self, note: Note | Assertion) -> tuple[Formula, ...]:
        return self.speller.formulas((*note.context.let, *note.context.assume))

    def _report(self, line: int, problem: str, source: str, judgement: Judgement) -> None:
        if judgement == REPEATS:
            hint = BETTER_CONDITION
        elif judgement.verdict == "undecided":
            hint = "describe its symbols in `symbols`, `let` or `assume`, or state it more simply"
        else:
            hint = "check the formula and its condition"
        said = f"{judgement.verdict}: {judgement.reason.en}"
        self.speller.report(line, f"{problem}: {' '.join(source.split())} ({said})", hint)
