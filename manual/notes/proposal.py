"""A reader's proposed fix, tried in the text without being written anywhere."""

from typing import NamedTuple

from manual.check import backgrounds
from manual.model.document import Document, Formula, InputError, Message, Section
from manual.model.places import Lines
from manual.model.verdicts import Setting, Step
from manual.notes.checking import speller_for
from manual.notes.conditions import Examiner, no_memory
from manual.notes.corrections import Corrected, keeps_a_side, says_nothing, touches
from manual.notes.edits import Edit, spelt_out
from manual.notes.format import Context, Notes
from manual.notes.phrases import RELATIONS, sides
from manual.notes.quotes import occurrences, place_entries
from manual.read import ReadOptions
from manual.tex import formula


class Tried(NamedTuple):
    replaced: str
    original: list[Step]  # the steps that the proposal touches
    proposed: list[Step]  # what they become, and any that it adds
    broken: list[Step]  # other steps that held and are now refuted
    objection: str  # to a proposal that holds and still mends nothing

    @property
    def holds(self) -> bool:
        decided = [step.judgement.holds for step in self.proposed if step.judgement.verdict != "given"]
        return bool(decided) and all(decided) and not (self.broken or self.objection)


def try_proposal(
    document: Document, notes: Notes | None, options: ReadOptions, place: Message, proposal: str, quote: str | None
) -> Tried:
    """`place` gives the file and the line where the formula was typed. Raises InputError if that is not clear."""

    def refusal(text: str, hint: str = "") -> InputError:
        return InputError(Message(place.file, place.line, text, hint))

    notes = notes or Notes(document.file, document.file)  # With notes, the speller knows the text's macros.
    lines, speller = Lines(document.text), speller_for(document, notes, options)
    if error := speller.in_dialect(proposal).error:
        raise refusal(f"cannot read the formula {proposal}: {error}")

    def is_here(start: int, end: int) -> bool:
        first, last = (document.locate(lines.at(at)) for at in (start, max(start, end - 1)))
        return first.file == place.file and first.line <= place.line <= last.line

    outer = Examiner(Context(), Setting(), speller, no_memory).under(notes.context)
    entries, earlier = place_entries(document, notes.entries, speller), backgrounds(document)
    for index, section in enumerate(document.sections):
        if not any(is_here(leaf.start, leaf.end) for leaf, _ in spelt_out(section)):
            continue
        examiner = outer.after(earlier.get(section.start))
        examiner = examiner.under(entries[index].context) if index in entries else examiner
        steps = examiner.steps(section)
        if quote:
            spans = [span for span in occurrences(quote, document.text, section.start, section.end) if is_here(*span)]
        else:
            here = [step for step in steps if is_here(step.start, step.end)]
            spans = [_replaced(document.text, section, step, proposal) for step in _suspects(here)]
        if len(spans := sorted(set(spans))) > 1:
            choices = "; ".join(" ".join(document.text[start:end].split()) for start, end in spans[:5])
            raise refusal(f"the proposal could replace any of: {choices}", "quote the one that is meant with --for")
        if spans:
            corrected = Corrected(section, steps, [Edit(*spans[0], proposal)], examiner)
            if not corrected.made:
                raise refusal("what is to be replaced is not within one formula", "quote less of it with --for")
            return _outcome(document.text, corrected)
    raise refusal(f"the quote is not on this line: {quote}" if quote else "no step stands on this line")


def _suspects(steps: list[Step]) -> list[Step]:
    """The first that is refuted; else every relation, or the answer if there is none."""
    steps = sorted(steps, key=lambda step: step.kind == "answer")
    refuted = [step for step in steps if step.judgement.verdict == "refuted"]
    return refuted[:1] or [step for step in steps if step.kind == "step"] or steps


def _replaced(text: str, section: Section, step: Step, proposal: str) -> tuple[int, int]:
    """A relation stands for the whole step, and a value for its right side."""
    if step.kind == "answer":
        return step.start, step.end
    leaves = [leaf for leaf, _ in spelt_out(section) if leaf.start < step.end and step.start < leaf.end]
    start, end = step.start, step.end
    sign = formula(text[step.at : step.end]).tokens[:1]
    if len(sides(formula(proposal).tokens)) < 2 and sign and sign[0].text in RELATIONS:
        start = step.at + sign[0].end
    elif len(leaves) > 1 and isinstance(leaves[-1], Formula):  # It passes from one equation to the next.
        start = max(start, leaves[-1].start)
    return end - len(text[start:end].lstrip(" &")), end


def _outcome(text: str, corrected: Corrected) -> Tried:
    (edit,) = corrected.made
    pairs = [(step, corrected.successor(step)) for step in corrected.before if touches(edit, step)]
    # An answer that cannot be checked casts no doubt on the steps.
    pairs = [pair for pair in pairs if pair[0].kind == "step" or pair[0].judgement.verdict != "undecided"] or pairs
    # Beside a refuted step, one that held may only have carried the slip on. It counts as broken, if at all.
    pairs = [pair for pair in pairs if pair[0].judgement.verdict == "refuted"] or pairs
    added = (step for step in corrected.within(edit) if step.kind == "step")
    proposed = list(dict.fromkeys([*(after for _, after in pairs if after), *added]))
    broken = [after for _, after in corrected.broken() if after not in proposed]
    objection = ""
    if any(says_nothing(step.tex) for step in proposed if step not in corrected.before):
        objection = "it says only that a thing equals itself"
    elif any(after and step.kind == "step" and not keeps_a_side(step.tex, after.tex) for step, after in pairs):
        objection = "it keeps neither side of the original"
    return Tried(text[edit.start : edit.end], [step for step, _ in pairs], proposed, broken, objection)
