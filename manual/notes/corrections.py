"""What becomes of an exercise's steps once corrections are put into its text."""

from collections.abc import Iterator, Sequence

from manual.model.document import Section
from manual.model.verdicts import Step
from manual.notes.conditions import Examiner
from manual.notes.edits import Edit, edited, moved, successors
from manual.notes.phrases import sides, spelling
from manual.tex import formula

_WORST_FIRST = ("refuted", "undecided", "given", "tested", "proved")


class Corrected:
    """`made` are the edits that could be made: those within one formula or one run of prose."""

    def __init__(self, section: Section, before: Sequence[Step], edits: Sequence[Edit], examiner: Examiner) -> None:
        changed, self.made = edited(section, edits, examiner.speller)
        self.before = before
        self.steps = examiner.steps(changed) if self.made else list(before)

    def successor(self, step: Step) -> Step | None:
        """The worst of the steps that stand where it stood."""
        return min(successors(step, self.made, self.steps), key=_rank, default=None)

    def within(self, edit: Edit) -> list[Step]:
        """The steps whose signs the correction itself writes."""
        start = moved(edit.start, self.made)
        return [step for step in self.steps if start <= step.at < start + len(edit.text)]

    def broken(self) -> Iterator[tuple[Step, Step]]:
        """Each step that held, with what it has become: refuted, or in doubt by a change to its own sides."""
        for step in self.before:
            if step.judgement.holds and (after := self.successor(step)):
                is_changed = any(touches(edit, step) for edit in self.made)
                if after.judgement.verdict == "refuted" or (is_changed and not after.judgement.holds):
                    yield step, after


def touches(edit: Edit, step: Step) -> bool:
    return edit.start < step.end and step.start < edit.end


def says_nothing(tex: str) -> bool:
    """Making one side a copy of the other is no correction."""
    parts = _sides(tex)
    return len(parts) > 1 and len(set(parts)) == 1


def keeps_a_side(old: str, new: str) -> bool:
    """A true relation that shares no side with a false one says nothing of it."""
    return not set(_sides(old)).isdisjoint(_sides(new))


def _sides(tex: str) -> list[str]:
    return [spelling(side) for side in sides(formula(tex).tokens)]


def _rank(step: Step) -> int:
    return _WORST_FIRST.index(step.judgement.verdict)
