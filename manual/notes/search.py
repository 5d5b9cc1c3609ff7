"""The search for a small edit that makes a refuted step hold."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from time import process_time
from typing import NamedTuple

from msgspec.structs import replace

from manual.model.document import Formula, Token
from manual.model.verdicts import Step
from manual.notes import slips
from manual.notes.conditions import Examiner
from manual.notes.corrections import says_nothing, touches
from manual.notes.edits import Edit, applied, edited, spelt_out, successors
from manual.notes.phrases import RELATIONS, nesting
from manual.notes.quotes import Passage
from manual.tex import formula

MAX_TRIALS = 600
MAX_SECONDS = 10  # of processor time for one step; a trial checks its whole exercise again
_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d{1,15}(?:e-?\d{1,2})?|/[1-9]\d{0,15})?")


class Fix(NamedTuple):
    """A whole side, or a whole relation, with its replacement; and the refuted steps that then hold."""

    edit: Edit
    mends: tuple[Step, ...]
    breaks: tuple[Step, ...]  # later ones that carried the slip on, each with the verdict that it then has


def find_fix(
    passage: Passage, step: Step, steps: Sequence[Step], examiner: Examiner, before: Sequence[Edit] = ()
) -> Fix | None:
    """An edit after which the step holds, and so do all that held before it. The edits `before` are made too.

    Steps after it may stop holding, since they may have carried the slip on.
    """
    section = passage.section
    earlier = [other for other in steps if other.at < step.at and other.judgement.holds]
    deadline = process_time() + MAX_SECONDS
    for edit in islice(_candidates(passage, step), MAX_TRIALS):
        if process_time() > deadline:
            break
        changed, made = edited(section, [*before, edit], examiner.speller)
        if len(made) <= len(before):
            continue
        after = examiner.steps(changed)

        def holds(old: Step, made: Sequence[Edit] = made, after: Sequence[Step] = after) -> bool:
            new = successors(old, made, after)
            return bool(new) and all(each.judgement.holds and not says_nothing(each.tex) for each in new)

        if holds(step) and all(holds(other) or says_nothing(other.tex) for other in earlier):
            mends = tuple(other for other in steps if other.judgement.verdict == "refuted" and holds(other))
            breaks = tuple(
                replace(other, judgement=new.judgement)
                for other in steps
                if other.judgement.holds and touches(edit, other)
                for new in successors(other, made, after)[:1]
                if new.judgement.verdict == "refuted"
            )
            return Fix(edit, mends, breaks)
    return None


def _candidates(passage: Passage, step: Step) -> Iterator[Edit]:
    """The right answer, where it is known. Slips are made on the way to the right side, so that is searched next."""
    if step.right_answer:
        yield Edit(step.start, step.end, step.right_answer)
    pieces = list(_pieces(passage, step))
    symbols = slips.symbols_of(passage.text, [token for tokens, _ in pieces for token in tokens])
    example = step.judgement.counterexample
    shown = [value.text for value in (example.left, example.right)] if example else []
    values = [Fraction(text) for text in shown if _NUMBER.fullmatch(text)]
    entries = [abs(Fraction(number)) for text in shown if text.startswith("[") for number in _NUMBER.findall(text)]
    seen = set()
    for place, (tokens, maths) in reversed(list(enumerate(pieces))):
        side = slips.Side(passage.text, tokens, symbols, values, entries, maths)
        body = tokens[tokens[0].text in RELATIONS :]
        for edit in (edit for kind in slips.KINDS for edit in kind(side)) if body else ():
            start, end = body[0].start, body[-1].end
            if edit.start < start:  # The relation itself is changed, so its left side is quoted too.
                start = pieces[place - 1][0][0].start if place else edit.start
            old = passage.text[start:end]
            new = Edit(start, end, applied(old, start, [edit]).strip())
            if old and new.text and new.text != old and new not in seen:
                seen.add(new)
                yield new


def _pieces(passage: Passage, step: Step) -> Iterator[tuple[list[Token], bool]]:
    """The step's sides in order, each with the relation sign before it, and whether it is LaTeX."""
    for leaf, spelling in spelt_out(passage.section):
        start, end = max(leaf.start, step.start), min(leaf.end, step.end)
        if start >= end or not (isinstance(leaf, Formula) or start <= step.at < end):
            continue
        read = leaf if isinstance(leaf, Formula) else formula(spelling[start - leaf.start : end - leaf.start], start)
        tokens = [Token(token.text, read.start + token.start, read.start + token.end) for token in read.tokens]
        piece: list[Token] = []
        depth = 0
        for token in tokens:
            if token.start < start or token.end > end or token.text.endswith(("{aligned}", "{gathered}")):
                continue
            if depth == 0 and token.text in RELATIONS | {"&", "\\\\"}:
                if piece:
                    yield piece, isinstance(leaf, Formula)
                piece = [token] if token.text in RELATIONS else []
            elif piece or nesting(token.text) >= 0:
                depth = max(depth + nesting(token.text), 0)
                piece.append(token)
        if piece:
            yield piece, isinstance(leaf, Formula)
