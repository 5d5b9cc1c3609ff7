"""A step that does not hold as it was read, with all that is needed to say whether that is a mistake."""

from dataclasses import dataclass
from functools import cached_property

from manual.check.context.context import Context
from manual.check.context.links import Link
from manual.check.context.outlook import Outlook
from manual.check.decide.examine import Result
from manual.check.decide.mending import Fix
from manual.discourse.hints import Hint
from manual.maths import term as t
from manual.maths import values
from manual.maths.obligation import Obligation
from manual.maths.prove.overlap import Overlap, compare_terms
from manual.maths.relations import ORDERS
from manual.maths.values import Value

OPERATORS = (t.Derivative, t.Integral, t.NormalMean, t.Limit, t.Series, t.SumOver, t.At)


@dataclass(frozen=True)
class Failure:
    link: Link
    outlook: Outlook
    plain: Result  # with no values put in
    known: Result  # with all that the text has given
    fix: Fix | None = None

    @property
    def context(self) -> Context:
        return self.outlook.context

    @property
    def goal(self) -> Obligation:
        return self.known.goal

    def says(self, *hints: Hint) -> bool:
        return any(map(self.link.statement.says, hints))

    @property
    def relied_on(self) -> Result:
        return self.plain if self.plain.goal.is_closed else self.known

    @cached_property
    def symbols(self) -> set[str]:
        return {*self.plain.goal.symbols, *self.goal.symbols}

    @cached_property
    def numbers(self) -> tuple[Value, Value] | None:
        """The two sides of an equation between numbers."""
        witness = self.known.outcome.witness
        if not self.goal.is_closed or not witness or self.goal.relation in ORDERS:
            return None
        return (
            (witness.left, witness.right)
            if values.is_scalar(witness.left) and values.is_scalar(witness.right)
            else None
        )

    @cached_property
    def balanced(self) -> Obligation | None:
        """Both sides depend on the same things. A side that lacks one may have had a value put in for it."""
        found = next((each.goal for each in (self.plain, self.known) if _is_balanced(each.goal)), None)
        if found or self.link.is_first:
            return found
        overlap = compare_terms(self.plain.goal)
        return self.plain.goal if overlap.shared > 2 and overlap.is_near_miss else None

    @cached_property
    def overlap(self) -> Overlap:
        return compare_terms(self.balanced) if self.balanced else Overlap()


def _is_balanced(goal: Obligation) -> bool:
    left, right = (side - goal.world.shapes.size_symbols() for side in goal.unknown)
    if goal.clash or left == right:
        return bool(left)
    if goal.relation in ORDERS:
        return bool(left) and left < right and right - left <= goal.world.domains.keys()  # a bound with a parameter
    if goal.world.random:
        return left - set(goal.world.random) == right - set(goal.world.random)
    # An operator may well remove a symbol, and its result cannot bring in a new one.
    return bool(right) and right < left and isinstance(goal.left, OPERATORS) and not isinstance(goal.left, t.Series)
