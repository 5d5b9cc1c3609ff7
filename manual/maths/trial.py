"""Evaluate one reading of a claim at seeded points, and then try to prove what survives."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, islice
from typing import Literal

from flint import fmpq

from manual.maths import term as t
from manual.maths import values
from manual.maths.domains import ANY
from manual.maths.evaluate import rounding
from manual.maths.evaluate.draws import Style
from manual.maths.evaluate.evaluator import OPERATIONS, Budget, Evaluator, cost, satisfied
from manual.maths.evaluate.memo import side_value
from manual.maths.evaluate.sampling import Point
from manual.maths.obligation import Obligation
from manual.maths.prove import methods as prove
from manual.maths.prove.signs import sign_chart
from manual.maths.relations import APPROXIMATE, ORDERS
from manual.maths.solve import Solver
from manual.maths.terms import literal, walk
from manual.maths.topics import functions, units
from manual.maths.values import Undefined, Value
from manual.model.undecidable import Undecidable

POINTS = 8
INEQUALITY_POINTS = 24
COSTLY = 2500  # operations
BARREN = 14  # points in a row without a value, after which there are taken to be none
DESCENT_STEPS = 48
NEVER = "never"  # the detail of an inequality that fails for every admissible value
State = Literal["proved", "tested", "fails", "unclear"]


@dataclass(frozen=True, slots=True)
class Sample:
    point: Point
    left: Value
    right: Value
    holds: bool
    is_mixed: bool = False  # it holds for some solutions of the premises and not for others
    complete: bool = True


@dataclass(frozen=True, slots=True)
class Outcome:
    state: State
    reason: str  # a key of the table in `reasons`
    witness: Sample | None = None
    detail: str = ""

    @property
    def holds(self) -> bool:
        return self.state in ("proved", "tested")


class Trial:
    """`strict`: the domains are complete, as in the notes, so any admissible point may refute.

    `everywhere`: the text claims it for all real values, so negative ones count, and both sides must have a value.
    """

    def __init__(
        self, goal: Obligation, budget: Budget, *, strict: bool = False, rounds: bool = False, everywhere: bool = False
    ) -> None:
        self.goal = goal
        self.budget = budget
        self.strict = strict or everywhere
        self.everywhere = everywhere
        self.rounds = rounds  # the text speaks of rounding
        self.relation = "=" if goal.relation in APPROXIMATE else goal.relation
        subject = goal.unknown[0] if isinstance(goal.left, t.Symbol | t.Member) else goal.unknown[0] & goal.unknown[1]
        self.solver = Solver(goal.equations, budget, subject) if goal.equations else None

    @cached_property
    def _is_piecewise(self) -> bool:
        return self.relation == "=" and any(map(functions.is_piecewise, (self.goal.left, self.goal.right)))

    def solve_for(self, name: str) -> None:
        self.solver = Solver(self.goal.equations, self.budget, frozenset({name}))

    def holds_at_a_point(self) -> bool:
        if self.goal.is_closed and not self.goal.equations and not self.goal.world.is_termwise:
            return self._closed().holds
        sample = next(self.samples(("wide", "unit"), 1, attempts=6), None)
        if sample is None or self.goal.clash:
            raise Undecidable("no-point")
        return sample.holds

    def _is_one_sided(self) -> bool:
        def is_defined(side: t.Term, point: Point) -> bool:
            with suppress(Undefined):
                Evaluator(point, self.budget).value(side)
                return True
            return False

        points = (Point(self.goal.world, seed, "signed") for seed in range(POINTS))
        return any(is_defined(self.goal.left, point) != is_defined(self.goal.right, point) for point in points)

    def _outcome(self, state: State, reason: str, witness: Sample | None = None, detail: str = "") -> Outcome:
        return Outcome(state, reason, witness, detail)

    def run(self, *, thorough: bool) -> Outcome:
        """Unless `thorough`, one failing point ends it: most relations that fail are conditions, not claims."""
        goal = self.goal
        if goal.clash:
            return self._outcome("fails", "sizes", detail=" ≠ ".join(goal.clash))
        if goal.has(t.Unit):
            dimensions = units.dimension(goal.left), units.dimension(goal.right)
            if None in dimensions:
                return self._outcome("unclear", "units")
            if dimensions[0] != dimensions[1]:
                return self._outcome("fails", "dimensions")
        is_free = isinstance(goal.left, t.Symbol) and goal.left.name not in goal.unknown[1] | goal.world.domains.keys()
        if is_free and not (thorough or goal.equations or goal.conditions):
            return self._outcome("fails", "differs")
        if goal.has(t.Integral, t.NormalMean, t.Series) and not goal.world.is_termwise:
            is_cheaper = (
                goal.has(t.Integral, t.NormalMean)
                and self.relation == "="
                and not goal.options
                and not goal.world.imaginary
            )
            if is_cheaper and (method := prove.identity(goal)):
                return self._outcome("proved", method)
            if (cost(goal.left) + cost(goal.right)) * (1 if goal.is_closed else 12) > OPERATIONS:
                raise Undecidable("budget")
        if goal.is_closed and not goal.equations and not goal.world.is_termwise:
            return self._closed()
        is_order = self.relation in ORDERS
        if is_order and (outcome := self._by_signs()):
            return outcome
        has_ranges = is_order or self._is_piecewise
        count = INEQUALITY_POINTS if has_ranges and not self.solver else POINTS // 2 if self.solver else POINTS
        positive = self.samples(("unit", "wide", "spread") if has_ranges else ("unit", "wide"), count)
        first = next(positive, None)
        if first is None:
            positive = self.samples(("signed", "signed-spread"), count)
            first = next(positive, None)
        if first is None:
            raise Undecidable("unmet" if goal.equations or goal.conditions else "no-point")
        if first.holds and self.everywhere and self._is_one_sided():
            return self._outcome("unclear", "one-sided")
        if first.holds and self.relation == "=" and not goal.options and (method := prove.identity(goal)):
            return self._outcome("proved", method)
        if not first.holds and not thorough:
            return self._outcome("fails", "differs", first)
        samples = [first, *(positive if first.holds or is_order else islice(positive, 3))]
        if failed := [sample for sample in samples if not sample.holds]:
            return self._failure(failed, len(samples))
        styles: tuple[Style, ...] = (
            ("signed", "signed-spread", "small", "tiny", "equal", "extreme")
            if has_ranges
            else ("signed", "signed", "signed-spread")
        )
        samples += self.samples(styles, count)
        if is_order and all(sample.holds for sample in samples):
            samples += self._descended(samples)
        if failed := [sample for sample in samples if not sample.holds]:
            return (
                self._outcome("fails", "differs", failed[0])
                if self.strict
                else self._outcome("unclear", "only-positive")
            )
        if len(samples) < 3 or self.relation == "\\ne" or (goal.conditions and _are_cornered(samples)):
            raise Undecidable("no-point")
        if failure := self._at_large_counts():
            return self._outcome("fails", "differs", failure) if self.strict else self._outcome("unclear", "partly")
        bounds = (literal(part.digits) for part in goal.parts if isinstance(part, t.Number)) if has_ranges else ()
        if any(bound > 100 or (self._is_piecewise and 0 < 100 * bound < 1) for bound in bounds):
            return self._outcome("unclear", "large-bound")
        return self._outcome("tested", "points", detail=str(len(samples)))

    def _at_large_counts(self) -> Sample | None:
        """A pattern may last for the first few n only. What cannot be afforded is not tried."""
        world = self.goal.world
        counts = self.goal.symbols - world.indices - world.shapes.size_symbols()
        if self.solver or not any(name in world.wholes or world.domain(name).is_whole for name in counts):
            return None
        trial = Trial(self.goal, Budget(COSTLY), strict=self.strict)
        with suppress(Undecidable):
            return next((sample for sample in trial.samples(("many",), 3, attempts=12) if not sample.holds), None)
        return None

    def _by_signs(self) -> Outcome | None:
        chart = sign_chart(self.goal)
        if chart is None:
            return None
        if not chart.fails and not chart.fails_at_a_root:
            return self._outcome("proved", "signs")
        world = self.goal.world
        if chart.name in world.wholes or world.domain(chart.name).is_whole:
            return None
        # The text may take its symbol for positive without saying so.
        failing = [at for at in chart.fails if at > 0 or self.strict or not chart.holds]
        witness = failing and self._at(Point(world, 0, "unit", {(chart.name, ()): failing[0]}))
        if witness and not witness.holds:
            return self._outcome("fails", "differs", witness, "" if chart.holds else NEVER)
        return None if self.strict else self._outcome("unclear", "partly")

    def _failure(self, failed: list[Sample], tried: int) -> Outcome:
        goal = self.goal
        if self.strict:
            return self._outcome("fails", "differs", failed[0])
        if any(sample.is_mixed for sample in failed):
            return self._outcome("unclear", "some-roots")
        has_delta = any(isinstance(part, t.Apply) and part.function == "delta" for part in goal.parts)
        if self.relation not in ORDERS and not has_delta and 4 * len(failed) < 3 * tried:
            return self._outcome("unclear", "partly")
        # It may be meant for negative values, which only words say.
        if (
            self._is_piecewise
            and not self.solver
            and sum(sample.holds for sample in self.samples(("signed",), POINTS)) > 1
        ):
            return self._outcome("unclear", "partly")
        if goal.relation in APPROXIMATE:
            return self._outcome("unclear", "approximation")
        if self._within_rounding(failed[0]):
            return self._outcome("unclear", "rounded-inputs")
        return self._outcome("fails", "differs", failed[0])

    def _closed(self) -> Outcome:
        goal = self.goal
        sample = next(self.samples(("unit",), 1, attempts=1), None)
        if sample is None:
            raise Undecidable("undefined")
        left, right = sample.left, sample.right
        if sample.holds:
            if all(
                type(cell) is fmpq
                for side in (left, right)
                if not isinstance(side, values.Infinite | values.Identity)
                for cell in values.entries(side)
            ) and not goal.has(t.Limit):
                return self._outcome("proved", "exact")
            if (
                self.relation != "="
                and not values.agree(left, right)
                and not goal.has(t.Integral, t.NormalMean, t.Limit, t.Derivative, t.Series)
            ):
                return self._outcome("proved", "balls")
            method = prove.identity(goal)
            return self._outcome("proved", method) if method else self._outcome("tested", "digits")
        approximate = goal.relation in APPROXIMATE
        if self.relation == "=" and values.is_scalar(left) and values.is_scalar(right):
            for exact, shown, side in ((left, right, goal.right), (right, left, goal.left)):
                digits = rounding.printed_digits(side)
                if digits is None:
                    continue
                closeness = rounding.closeness(exact, shown, digits, approximate=approximate)
                if closeness == "rounds" and (
                    side is goal.right or not rounding.printed_digits(goal.right) or "…" in digits
                ):
                    return self._outcome(
                        "proved" if not goal.has(t.Integral, t.NormalMean, t.Limit, t.Derivative) else "tested",
                        "rounds",
                    )
                if closeness in ("near", "rounds"):
                    return self._outcome("unclear", "last-digit")
            gap = values.magnitude(values.subtracted(left, right))
            if approximate and not rounding.printed_digits(goal.right):
                if gap < values.magnitude(right) / 1000:
                    return self._outcome("tested", "close")
                # An estimate may be crude; values that are put in to several digits are not.
                is_precise = any(
                    _is_decimal(part) and rounding.significant(part.digits) > 2
                    for part in goal.parts
                    if isinstance(part, t.Number)
                )
                if gap < values.magnitude(right) / 20 or not is_precise:
                    return self._outcome("unclear", "approximation")
        if self._within_rounding(sample):
            return self._outcome("unclear", "rounded-inputs")
        return self._outcome("fails", "differs", sample)

    def _within_rounding(self, sample: Sample) -> bool:
        """Would the sides meet if their decimals were rounded values?"""
        goal = self.goal
        fewest = 2 if self.rounds or goal.relation in APPROXIMATE or not goal.is_closed else 3

        # A decimal that ends in 0 was printed to a fixed number of places, and so were those of its length.
        decimals = [part.digits.partition(".")[2] for part in goal.parts if isinstance(part, t.Number)]
        fixed = {len(each) for each in decimals if len(each) > 1 and each.endswith("0") and len(decimals) > 4}

        def is_rounded(digits: str) -> bool:
            if len(digits.partition(".")[2]) in fixed:
                return True
            return rounding.significant(digits) >= fewest and (fewest == 2 or len(digits.partition(".")[2]) > 1)

        premises = walk(*(side for equation in goal.equations for side in equation.parts))
        if self.strict or not any(map(_is_decimal, (*goal.parts, *premises))):
            return False
        evaluator = Evaluator(sample.point, self.budget, blur=is_rounded)
        try:
            left, right = evaluator.value(goal.left), evaluator.value(goal.right)
            if isinstance(left, values.Infinite) or isinstance(right, values.Infinite):
                return False
            if (
                goal.equations
                and values.is_scalar(left)
                and values.magnitude(values.subtracted(left, right)) < values.magnitude(left) / 100
            ):
                return True
            return all(values.ball(cell).contains(0) for cell in values.entries(values.subtracted(left, right)))
        except Undefined, Undecidable:
            return True

    def samples(self, styles: Sequence[Style], count: int, *, attempts: int = 0) -> Iterator[Sample]:
        """Fewer points are taken where each is costly."""
        found, start = 0, self.budget.left
        for seed, style in enumerate(islice(cycle(styles), attempts or 5 * max(count, POINTS))):
            spent = start - self.budget.left
            if found == count or (found > 1 and spent > COSTLY) or (seed > 5 and spent > COSTLY * (1 + found)):
                return
            if seed == BARREN and not (found or self.solver or self.goal.conditions):
                return
            if sample := self._sample(Point(self.goal.world, seed, style)):
                found += 1
                yield sample

    def _sample(self, point: Point) -> Sample | None:
        try:
            points, complete = self.solver.solve(point) if self.solver else ([point], True)
        except Undefined:
            return None
        results = [(each, sample) for each in points if (sample := self._at(each))]
        admissible = [sample for each, sample in results if not self.solver or _is_admissible(each)]
        if not admissible:
            return None
        failing = next((sample for sample in admissible if not sample.holds), None)
        if failing is None:
            return admissible[0]
        return replace(failing, is_mixed=any(sample.holds for _, sample in results), complete=complete)

    def _at(self, point: Point) -> Sample | None:
        goal = self.goal
        evaluator = Evaluator(point, self.budget)
        try:
            if not all(map(evaluator.truth, goal.conditions)):
                return None
            left, right = side_value(evaluator, goal.left), side_value(evaluator, goal.right)
            holds = satisfied(self.relation, left, right)
            if holds is False and goal.has(t.Derivative) and not self._is_steady(point, left, right):
                return None
            if holds is False and any(values.agree(left, evaluator.value(option)) for option in goal.options):
                holds = True
            if (
                holds is False
                and self.solver
                and not self.strict
                and (digits := rounding.printed_digits(goal.right))
                and values.is_scalar(left)
            ):
                holds = rounding.closeness(left, right, digits, approximate=False) == "rounds"
        except Undefined:
            return None
        except Undecidable as error:
            if error.reason == "too-large" and point.style.endswith(("spread", "extreme")):
                return None
            if error.reason == "integral" and point.style.startswith("signed") and not self.strict:
                return None  # It may well diverge there.
            raise
        return None if holds is None else Sample(point, left, right, holds)

    def _is_steady(self, point: Point, left: Value, right: Value) -> bool:
        """Do the sides differ as much with smaller steps? If not, the difference is the derivative's own error."""
        finer = Evaluator(point, self.budget, shrink=4)
        again = finer.value(self.goal.left), finer.value(self.goal.right)
        if any(isinstance(side, values.Infinite | values.Identity) for side in (left, right)):
            return satisfied(self.relation, *again) is False

        def gap(first: Value, second: Value) -> Value:
            cells = (values.entries(values.fitted(a, b)) for a, b in ((first, second), (second, first)))
            return max(values.magnitude(values.subtracted(a, b)) for a, b in zip(*cells, strict=True))

        apart = gap(left, right)
        return all(
            values.agree(side, other) is not False or gap(side, other) < min(apart / 20, gap(side, fmpq(0)) / 1000)
            for side, other in zip((left, right), again, strict=True)
        )

    def _descended(self, samples: list[Sample]) -> list[Sample]:
        """Walk from the tightest point to tighter ones: an inequality may fail only in a narrow range."""

        def slack(sample: Sample) -> Value:
            gaps = values.entries(values.subtracted(sample.left, sample.right))
            size = sum(values.magnitude(cell) for side in (sample.left, sample.right) for cell in values.entries(side))
            return min(map(values.magnitude, gaps)) / (1 + size)

        best = min(samples, key=lambda sample: slack(sample) or 1)
        least, world = slack(best), self.goal.world
        keys = [key for key, value in best.point.values.items() if type(value) is fmpq and key[0] not in world.wholes]
        for step in range(DESCENT_STEPS if keys and not self.solver else 0):
            key = keys[best.point.draw(len(keys), step)]
            value = best.point.values[key] + fmpq(best.point.draw(41, step, "by") - 20, 20 * 2 ** (step // 8))
            if world.domain(key[0]).admits(value) and (
                moved := self._at(replace(best.point, values=best.point.values | {key: value}))
            ):
                if not moved.holds:
                    return [moved]
                if (gap := slack(moved)) < least:
                    best, least = moved, gap
        return []

    def smallest(self, witness: Sample) -> Sample:
        """A counterexample in small whole numbers, where one can be found."""
        if self.goal.is_closed and not self.goal.equations:
            return witness
        try:
            failing = [
                each
                for each in self.samples(("small",), 10, attempts=24)
                if not each.holds and (self.strict or not each.is_mixed)
            ]
        except Undecidable:
            return witness
        return min([*failing, witness], key=_untidiness)


def _is_decimal(term: t.Term) -> bool:
    return isinstance(term, t.Number) and "." in term.digits


def _are_cornered(samples: list[Sample]) -> bool:
    """Did the conditions leave some whole number with only one value among all the points?"""
    world = samples[0].point.world
    wholes = [key for key in samples[0].point.values if key[0] in world.wholes or world.domain(key[0]).is_whole]
    return any(len({str(sample.point.values.get(key)) for sample in samples}) == 1 for key in wholes)


def _untidiness(sample: Sample) -> int:
    """Equal entries can hide why a step fails, as equal weights do where a weight was taken out of a sum."""
    arrays = [values.entries(value) for value in sample.point.values.values()]
    cells = [cell for array in arrays for cell in array]
    uniform = sum(len(array) > 1 and len(set(map(str, array))) == 1 for array in arrays)
    return 30 * uniform + sum(
        1 + cell.height_bits() + 3 * (cell.q != 1) if type(cell) is fmpq else 30 for cell in cells
    )


def _is_admissible(point: Point) -> bool:
    """Do the values that were solved for lie in their domains?"""
    for (name, _), value in point.values.items():
        domain = point.world.domain(name)
        if not values.is_scalar(value):
            continue
        if type(value) is fmpq:
            if (domain is not ANY and not domain.admits(value)) or (name in point.world.wholes and value.q != 1):
                return False
        elif not value.imag.contains(0):
            if not point.world.imaginary and "complex" not in domain.traits:
                return False
        elif domain.is_whole or not domain.admits(value.real.mid().fmpq()):
            return False
    return True
