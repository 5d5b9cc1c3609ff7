"""The notes on one exercise, applied to its steps."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from manual.model.document import Formula, Inline, Text
from manual.model.findings import CheckedStep, Claim, Confirmation, Erratum, Limit
from manual.model.verdicts import Judgement, Step, Words
from manual.notes.conditions import REPEATS, Examiner
from manual.notes.corrections import Corrected, keeps_a_side, says_nothing, touches
from manual.notes.edits import Edit, spelt_out
from manual.notes.format import Assertion, Excuse, Note, Phrase, Written
from manual.notes.givens import givens
from manual.notes.quotes import Passage, Span
from manual.notes.strength import BLIND, renames, strength
from manual.read import Lines

OPEN = ("given", "undecided")
BETTER_CONDITION = "take the condition from the problem, not from the answer"
_NEIGHBOURS = "check the correction; if the slip runs on, correct the next step too; or give the erratum a condition"
_ONLY_A_PIECE = Words("the note that reads it does not quote both of its sides", "给出读法的注释没有引用它的两边")
AS_PRINTED = (
    "a correction that is a formula is checked as printed: write the condition in its notation, "
    "or take the condition away and state the special case under `claims`"
)


@dataclass(frozen=True, slots=True)
class Trial:
    """A phrase, put to the condition of its note."""

    reading: Formula | None = None  # given only when it is not the phrase itself
    subject: Formula | None = None
    judgement: Judgement | None = None
    limit: Limit | None = None


class Review:
    """With no passage the text is absent: quotes are taken on trust, and there are no steps."""

    def __init__(self, passage: Passage | None, lines: Lines, examiner: Examiner, first_line: int = 1) -> None:
        self.passage = passage
        self.examiner = examiner
        self.speller = examiner.speller
        self.steps: list[CheckedStep] = []
        self._lines = lines
        if passage:
            # Only a supplied answer starts with givens: the text's own steps follow its question.
            leaves = spelt_out(passage.section) if examiner.givens else ()
            formulas = [leaf.tex for leaf, _ in leaves if isinstance(leaf, Formula)]
            self.steps = [
                CheckedStep(step, lines.at(step.at) + first_line - 1, passage.text[step.start : step.end])
                for step in examiner.informed(formulas).steps(passage.section)
            ]

    def errata(self, notes: Sequence[Note]) -> tuple[Erratum, ...]:
        """Call this first: it also takes in the question's definitions, but for those that an erratum disputes."""
        found = [(note, spans) for note in notes if (spans := self._find(note)) is not None]
        plain = self.examiner
        if self.passage:
            disputed = [span for note, spans in found if note.kind != "remark" for span in spans]
            self.examiner = plain.knowing(givens(self.passage.section, disputed))
        errata = [self._erratum(note, spans) for note, spans in found]
        sound = {
            place: (note, spans)
            for place, (note, spans) in enumerate(found)
            if note.kind != "remark" and (errata[place].is_borne_out or not note.condition)
        }
        if not (self.passage and sound):
            return tuple(errata)
        edits = {place: _edits(note, spans) for place, (note, spans) in sound.items()}
        before = [checked.step for checked in self.steps]
        corrected = Corrected(self.passage.section, before, [edit for own in edits.values() for edit in own], plain)
        faults = self._faults(corrected, {edit: errata[place] for place, own in edits.items() for edit in own})
        for place, (note, spans) in sound.items():
            own = [edit for edit in edits[place] if edit in corrected.made]
            errata[place] = self._in_text(note, errata[place], spans, own, corrected, faults)
        return tuple(errata)

    def confirmation(self, note: Note) -> Confirmation | None:
        spans = self._find(note)
        if spans is None or not note.condition:
            return None
        trial = self._weighed(note, self._try(note, note.quote))
        if not trial.judgement:
            return None
        # Whatever stands beside a fragment of an answer was not checked.
        is_fragment = self.passage and not all(self.passage.is_whole(note.quote, span) for span in spans)
        limit = trial.limit or ("bound" if is_fragment and trial.judgement.holds else None)
        if trial.judgement.holds:
            self._settle(spans, trial.judgement, limit)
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
            limit=limit,
        )

    def claim(self, assertion: Assertion) -> Claim:
        examiner = self.examiner.under(assertion.context)
        source, line = assertion.statement
        statement = self.speller.formula(assertion.statement)
        if assertion.implies:
            judgement = examiner.implication(statement, self.speller.formula(assertion.implies))
            if judgement.holds and examiner.claim(self.speller.formula(assertion.implies).tex).holds:
                judgement = BLIND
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
        found = confirmation.judgement, confirmation.why, confirmation.setting, confirmation.limit
        return Claim(statement, source, note.quote.line, *found)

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
        is_misread = bool(correction and correction.reads and correction.form == "formula")
        printed = replace(correction, reads=None) if correction and correction.form == "formula" else correction
        wrong, right = self._try(note, note.quote), self._weighed(note, self._try(note, printed))
        if wrong.judgement and wrong.judgement.verdict != "refuted":
            self._report(note.quote.line, "the original is not refuted", note.quote.text, wrong.judgement)
        if correction and right.judgement and not right.judgement.holds:
            hint = AS_PRINTED if is_misread else ""
            self._report(correction.line, "the correction does not hold", correction.text, right.judgement, hint)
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
            limit=right.limit or wrong.limit,
        )
        if not (note.condition or self.passage):
            return self._backed_as_it_stands(note, erratum)
        if erratum.is_borne_out and erratum.test == "equals" and wrong.subject and right.subject:
            examiner = self.examiner.under(note.context)
            limit = erratum.limit or ("bound" if renames(examiner, wrong.subject, right.subject) else None)
            plot = examiner.plot(wrong.subject, right.subject, note.plot) if note.plot else None
            return replace(erratum, plot=plot, limit=limit)
        return erratum

    def _backed_as_it_stands(self, note: Note, erratum: Erratum) -> Erratum:
        """A false relation corrected to a true one needs no text. Any other pair stays editorial."""
        if not (note.correction and note.quote.form == note.correction.form == "formula"):
            return erratum
        old, new = (self.speller.in_dialect(phrase.text).tex for phrase in (note.quote, note.correction))
        if says_nothing(new) or not keeps_a_side(old, new):
            return erratum
        wrong, right = self.examiner.claim(old), self.examiner.claim(new)
        tried = replace(erratum, test="itself", original=wrong, corrected=right)
        return tried if tried.backed else erratum

    def _try(self, note: Note, phrase: Phrase | None) -> Trial:
        if not (note.condition and phrase and (subject := self.speller.checked(phrase))):
            return Trial()
        condition = self.speller.formula(note.condition.statement)
        judgement = self.examiner.under(note.context).against(subject, note.condition.test, condition)
        reading = subject if phrase.reads or phrase.form != "formula" else None
        return Trial(reading, subject, judgement, "reading" if phrase.reads else None)

    def _weighed(self, note: Note, trial: Trial) -> Trial:
        """A condition that is met shows only as much as it asks."""
        if not (note.condition and trial.subject and trial.judgement and trial.judgement.holds):
            return trial
        condition, passage = self.speller.formula(note.condition.statement), self.passage
        text = passage.text[passage.section.start : passage.section.end] if passage else ""
        examiner, is_erratum = self.examiner.under(note.context), note.correction is not None
        found = strength(examiner, trial.subject, note.condition.test, condition, text, has_refuted=is_erratum)
        return Trial(trial.reading, trial.subject, found.failure or trial.judgement, trial.limit or found.limit)

    def _faults(self, corrected: Corrected, errata: dict[Edit, Erratum]) -> dict[Edit, tuple[str, Step]]:
        """The corrections that make the text worse, each with the step that shows it."""
        faults = {}
        wrong = [step for step in corrected.before if step.judgement.verdict == "refuted"]
        for step, after in corrected.broken():
            earlier = [edit for edit in corrected.made if edit.start < step.end] or corrected.made
            own = [edit for edit in earlier if touches(edit, step)]
            # A later step that rested on a refuted value was never true: it only carried the slip on.
            is_carried = any(errata[edit].is_borne_out or any(touches(edit, at) for at in wrong) for edit in earlier)
            if own or not is_carried:
                faults[(own or earlier)[-1]] = "the correction breaks a step that held", after
        for edit in corrected.made:
            # The first sign of a correction that met its condition was checked against the problem instead.
            written = corrected.within(edit)
            first = next((step for step in written if step.kind == "step"), None)
            for step in (step for step in written if step is not first or errata[edit].test in (None, "holds")):
                if step.judgement.verdict == "refuted":
                    faults[edit] = "the step is still wrong with this correction", step
        return faults

    def _in_text(
        self,
        note: Note,
        erratum: Erratum,
        spans: Sequence[Span],
        edits: Sequence[Edit],
        corrected: Corrected,
        faults: dict[Edit, tuple[str, Step]],
    ) -> Erratum:
        """The erratum, as the steps that it touches bear it out. They are marked as covered unless it fails."""
        touched = {index: corrected.before[index] for index in self._touched(spans)}
        settled = self._signs_in(spans) if note.condition and note.condition.test != "holds" else []
        problems = [faults[edit] for edit in edits if edit in faults]
        mended = []
        for index, step in touched.items():
            if edits and (index not in settled or step.kind == "answer") and step.judgement.verdict == "refuted":
                after = corrected.successor(step)
                if problem := _unmended(step, after, has_condition=bool(note.condition)):
                    problems.append(problem)
                elif after and (step.kind == "answer" or keeps_a_side(step.tex, after.tex)):
                    mended.append((step, after))
        if problems:
            text, step = problems[0]
            self._report((note.correction or note.quote).line, text, step.tex, step.judgement, _NEIGHBOURS)
            original = erratum.original or next((each.judgement for each in touched.values()), None)
            failure = step.judgement if not step.judgement.holds else REPEATS
            return replace(erratum, test=erratum.test or "itself", original=original, corrected=failure)
        if erratum.original:
            self._settle(spans, erratum.original, erratum.limit)
        for index in touched:
            self.steps[index] = replace(self.steps[index], annotated=True)
        if mended and not note.condition:
            return replace(erratum, test="itself", original=mended[-1][0].judgement, corrected=mended[-1][1].judgement)
        return erratum

    def _settle(self, spans: Sequence[Span], judgement: Judgement, limit: Limit | None) -> None:
        """A quote that is a single step, which the text alone left open, has now been decided."""
        if limit:
            # The proof of a reading or of a special case is only evidence for the step.
            reason = _as_read(judgement.reason)
            judgement = replace(judgement, verdict="tested" if judgement.holds else judgement.verdict, reason=reason)
        for start, end in spans:
            inside = [index for index in self._signs_in([(start, end)]) if not self.steps[index].is_answer]
            if len(inside) != 1 or (checked := self.steps[inside[0]]).step.judgement.verdict not in OPEN:
                continue
            # Nothing ties a reading to the text but its quote, so a part that is left out could say anything.
            if limit != "reading" or (start <= checked.step.start and checked.step.end <= end):
                self.steps[inside[0]] = replace(checked, step=replace(checked.step, judgement=judgement), limit=limit)
            elif checked.step.judgement.verdict == "undecided":
                still_open = replace(checked.step.judgement, reason=_ONLY_A_PIECE)
                self.steps[inside[0]] = replace(checked, step=replace(checked.step, judgement=still_open))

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

    def _report(self, line: int, problem: str, source: str, judgement: Judgement, hint: str = "") -> None:
        if judgement in (REPEATS, BLIND):
            hint = BETTER_CONDITION
        elif judgement.verdict == "undecided":
            hint = hint or "describe its symbols in `symbols`, `let` or `assume`, or state it more simply"
        else:
            hint = hint or "check the formula and its condition"
        said = f"{judgement.verdict}: {judgement.reason.en}"
        self.speller.report(line, f"{problem}: {' '.join(source.split())} ({said})", hint)


def _edits(note: Note, spans: Sequence[Span]) -> list[Edit]:
    """Words cannot stand in the place of a formula, nor a formula in that of words."""
    correction = note.correction
    return [Edit(*span, correction.text) for span in spans if correction and correction.form == note.quote.form]


def _unmended(step: Step, after: Step | None, *, has_condition: bool) -> tuple[str, Step] | None:
    """Why a correction does not put a refuted step right. One that met a condition need only not be refuted."""
    if after and after.judgement.verdict == "refuted":
        return "the step is still wrong with this correction", after
    if has_condition:
        return None
    if after is None:
        return "the correction takes the step away instead of mending it", step
    if not after.judgement.holds:
        return "the correction only leaves the step undecided", after
    return ("the correction says only that a thing equals itself", after) if says_nothing(after.tex) else None


def _as_read(reason: Words) -> Words:
    typeset = reason.typeset and _as_read(reason.typeset)
    return Words(f"as the notes read it, {reason.en}", f"按编者的读法，{reason.say('zh')}", typeset)
