"""The search for one small edit that makes a step hold. If there is one, the step was read rightly and is a slip."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from manual.check.context.context import Context
from manual.check.decide.examine import Examiner, Result, termwise
from manual.check.reading.choices import FAR_FETCHED, Choices, Level
from manual.check.reading.meaning import Meaning
from manual.check.reading.readings import Claim, Reading, as_number, sides
from manual.maths import term as t
from manual.maths import values
from manual.maths.evaluate.evaluator import Budget, Evaluator
from manual.maths.evaluate.sampling import Point
from manual.maths.obligation import Obligation
from manual.maths.term import Term
from manual.maths.trial import Outcome, Trial
from manual.maths.values import Undefined, Value
from manual.model.undecidable import Undecidable
from manual.syntax import names
from manual.syntax.edits import Edit, cancellations, small_edits
from manual.syntax.notation import show
from manual.syntax.tree import Syntax, replaced

MAX_EDITS = 160
MAX_READINGS = 5
OPERATIONS = 40_000


class Fix(NamedTuple):
    old: Syntax
    new: Syntax
    failure: Result  # of the step as it stands, under the reading by which the edited one holds


class _Rereader(Meaning):
    """An edit leaves most of a tree as it was, so each part is read once."""

    def __init__(self, context: Context, known: Reading) -> None:
        claim = known.claim
        super().__init__(context, Choices(known.choices.picks), known.level, claim.left, claim.right)
        self._known: dict[tuple[object, ...], tuple[Syntax, Term]] = {}

    def of(self, syntax: Syntax) -> Term:
        key = id(syntax), self.bound, self.hidden, self.sign
        if key not in self._known:
            self.nodes = 0
            self._known[key] = syntax, super().of(syntax)  # The tree is kept so that its id stays its own.
        return self._known[key][1]


class _Reevaluator(Evaluator):
    """And evaluated once, unless it stands under a sum or a derivative."""

    def __init__(self, point: Point, budget: Budget) -> None:
        super().__init__(point, budget)
        self._known: dict[Term, Value] = {}

    def value(self, term: Term) -> Value:
        if self.bound or self.outcomes:
            return super().value(term)
        if term not in self._known:
            self._known[term] = super().value(term)
        return self._known[term]


def find_fix(examiner: Examiner, claim: Claim, levels: list[Level]) -> Fix | None:
    context, budget = examiner.context, Budget(OPERATIONS)
    seen: set[Hashable] = set()
    for level in levels:
        with suppress(Undecidable):
            plain = (each for each in examiner.readings(claim, level) if _is_plain(each))
            for known in islice(plain, MAX_READINGS):
                if not _is_comparable(known.goal) or (key := known.goal.key) in seen:
                    continue
                goals = termwise(known.goal), None if known.goal.is_closed else known.goal
                if fix := _under(context, known, filter(None, goals), budget):
                    return fix
                seen.add(key)
    return None


def _is_plain(known: Reading) -> bool:
    """An edit together with a far-fetched reading, or with two unusual ones, would explain too much."""
    departures = known.choices.departures
    return len(departures) < 2 and FAR_FETCHED.isdisjoint(departures)


def _is_comparable(goal: Obligation) -> bool:
    """No sign or digit brings in a symbol, though one may cancel a few. Between numbers, an edit may fit by luck,
    but not between what stands under two integrals or limits.
    """
    if goal.is_closed:
        return termwise(goal) is not None
    left, right = goal.unknown
    shared = len(left & right)
    if not shared and goal.has(t.Call, t.Member, t.Chance):
        return False
    return not goal.clash and (left <= right or right <= left or 2 * shared > len(goal.symbols))


def fix_of_numbers(context: Context, failure: Result) -> Fix | None:
    """For a step that is refuted already, since the edit may fit by luck."""
    return _under(context, failure.reading, [failure.goal], Budget(OPERATIONS))


def _under(context: Context, known: Reading, goals: Iterable[Obligation], budget: Budget) -> Fix | None:
    for goal in goals:
        try:
            samples = Trial(goal, budget).samples(("wide", "unit"), 2, attempts=6)
            sample = next((each for each in samples if not each.holds), None)
        except Undecidable:
            continue
        if sample is None:
            continue
        for edit, edited in _fitting(context, known, _Reevaluator(sample.point, budget)):
            if _mends(context, edited, known):
                outcome = (
                    Outcome("fails", "termwise") if goal.world.is_termwise else Outcome("fails", "differs", sample)
                )
                failure = Result(outcome, known)
                return Fix(edit.around, replaced(edit.around, edit.old, edit.new), failure)
    return None


def _fitting(context: Context, known: Reading, evaluator: Evaluator) -> Iterator[tuple[Edit, Claim]]:
    """The edits after which the sides agree at one point. Slips are made on the way to the right side."""
    claim, reader = known.claim, _Rereader(context, known)
    for side in (claim.right, claim.left):
        for edit in islice(small_edits(side), MAX_EDITS):
            changed = replaced(side, edit.old, edit.new)
            trees = (claim.left, changed) if side is claim.right else (changed, claim.right)
            try:
                left, right = sides(reader, claim.relation, trees)[:2]
                if claim.as_numbers:
                    left, right = as_number(left), as_number(right)
                value = evaluator.value(left)
                # Many a change sends a limit to infinity.
                fits = not isinstance(value, values.Infinite) and values.agree(value, evaluator.value(right))
                if fits and cancellations(changed) <= cancellations(side):
                    yield edit, replace(claim, left=trees[0], right=trees[1])
            except Undefined:
                continue
            except Undecidable as error:
                if error.reason == "budget":
                    return


def _mends(context: Context, edited: Claim, known: Reading) -> bool:
    """Making one side a copy of the other mends nothing: `x = -x` may well be meant."""
    if show(edited.left) == show(edited.right):
        return False
    try:
        result = Examiner(context).test(edited, known.level)
    except Undecidable:
        return False
    is_mended = result.holds or (result.outcome.reason == "only-positive" and not _holds_for_negatives(known.goal))
    return is_mended and not (result.goal.left == result.goal.right and names.is_name(known.claim.left))


def _holds_for_negatives(goal: Obligation) -> bool:
    """As `|x| = -x` does, which words may have allowed."""
    with suppress(Undecidable):
        return any(
            sample.holds for sample in Trial(termwise(goal) or goal, Budget(OPERATIONS)).samples(("signed",), 12)
        )
    return True
