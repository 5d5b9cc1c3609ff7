"""Evaluate one reading of a claim at seeded points, and then try to prove what survives."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, islice
from typing import Literal

from flint import fmpq

from manual.check.problems import ORDERS, Problem
from manual.maths import values
from manual.maths.domains import ANY
from manual.maths.evaluate import rounding
from manual.maths.evaluate.draws import Style
from manual.maths.evaluate.evaluator import OPERATIONS, Budget, Evaluator, cost, satisfied
from manual.maths.evaluate.memo import side_value
from manual.maths.evaluate.rounding import APPROXIMATE
from manual.maths.evaluate.sampling import Point
from manual.maths.evaluate.solve import Solver
from manual.maths.expr import Undecidable, literal, unknowns
from manual.maths.prove import methods as prove
from manual.maths.prove.signs import sign_chart
from manual.maths.topics import functions
from manual.maths.values import Undefined, Value

POINTS = 8
INEQUALITY_POINTS = 24
COSTLY = 2500  # operations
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
    problem: Problem
    witness: Sample | None = None
    detail: str = ""

    @property
    def holds(self) -> bool:
        return self.state in ("proved", "tested")


class Trial:
    """`strict`: the domains are complete, as in the notes, so any admissible point may refute."""

    def __init__(self, problem: Problem, budget: Budget, *, strict: bool = False, rounds: bool = False) -> None:
        self.problem = problem
        self.budget = budget
        self.strict = strict
        self.rounds = rounds  # the text speaks of rounding
        self.relation = "=" if problem.relation in APPROXIMATE else problem.relation
        subject = (
            unknowns(problem.left) if problem.left.op in ("sym", "idx") else problem.unknown[0] & problem.unknown[1]
        )
        self.solver = Solver(problem.equations, budget, subject) if problem.equations else None

    @cached_property
    def _is_piecewise(self) -> bool:
        return self.relation == "=" and any(map(functions.is_piecewise, (self.problem.left, self.problem.right)))

    def _outcome(self, state: State, reason: str, witness: Sample | None = None, detail: str = "") -> Outcome:
        return Outcome(state, reason, self.problem, witness, detail)

    def run(self, *, thorough: bool) -> Outcome:
        """Unless `thorough`, one failing point ends it: most relations that fail are conditions, not claims."""
        problem = self.problem
        if problem.clash:
            return self._outcome("fails", "sizes", detail=" ≠ ".join(problem.clash))
        is_free = (
            problem.left.op == "sym" and problem.left.name not in problem.unknown[1] | problem.world.domains.keys()
        )
        if is_free and not (thorough or problem.equations or problem.conditions):
            return self._outcome("fails", "differs")
        if not problem.ops.isdisjoint(("int", "sum", "prod")):
            is_cheaper = (
                "int" in problem.ops and self.relation == "=" and not problem.options and not problem.world.imaginary
            )
            if is_cheaper and (method := prove.identity(problem)):
                return self._outcome("proved", method)
            if (cost(problem.left) + cost(problem.right)) * (1 if problem.is_closed else 12) > OPERATIONS:
                raise Undecidable("budget")
        if problem.is_closed and not problem.equations:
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
            raise Undecidable("unmet" if problem.equations or problem.conditions else "no-point")
        if first.holds and self.relation == "=" and not problem.options and (method := prove.identity(problem)):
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
        if len(samples) < 3 or self.relation == "\\ne" or (problem.conditions and _are_cornered(samples)):
            raise Undecidable("no-point")
        if failure := self._at_large_counts():
            return self._outcome("fails", "differs", failure) if self.strict else self._outcome("unclear", "partly")
        bounds = (literal(part.name) for part in problem.parts if part.op == "num") if has_ranges else ()
        if any(bound > 100 or (self._is_piecewise and 0 < 100 * bound < 1) for bound in bounds):
            return self._outcome("unclear", "large-bound")
        return self._outcome("tested", "points", detail=str(len(samples)))

    def _at_large_counts(self) -> Sample | None:
        """A pattern may last for the first few n only. What cannot be afforded is not tried."""
        world = self.problem.world
        counts = (self.problem.unknown[0] | self.problem.unknown[1]) - world.indices - world.shapes.size_symbols()
        if self.solver or not any(name in world.wholes or world.domain(name).is_whole for name in counts):
            return None
        trial = Trial(self.problem, Budget(COSTLY), strict=self.strict)
        with suppress(Undecidable):
            return next((sample for sample in trial.samples(("many",), 3, attempts=12) if not sample.holds), None)
        return None

    def _by_signs(self) -> Outcome | None:
        chart = sign_chart(self.problem)
        if chart is None:
            return None
        if not chart.fails and not chart.fails_at_a_root:
            return self._outcome("proved", "signs")
        world = self.problem.world
        if chart.name in world.wholes or world.domain(chart.name).is_whole:
            return None
        # The text may take its symbol for positive without saying so.
        failing = [at for at in chart.fails if at > 0 or self.strict or not chart.holds]
        witness = failing and self._at(Point(world, 0, "unit", {(chart.name, ()): failing[0]}))
        if witness and not witness.holds:
            return self._outcome("fails", "differs", witness, "" if chart.holds else NEVER)
        return None if self.strict else self._outcome("unclear", "partly")

    def _failure(self, failed: list[Sample], tried: int) -> Outcome:
        problem = self.problem
        if self.strict:
            return self._outcome("fails", "differs", failed[0])
        if any(sample.is_mixed for sample in failed):
            return self._outcome("unclear", "some-roots")
        has_delta = any(part.op == "fn" and part.name == "delta" for part in problem.parts)
        if self.relation not in ORDERS and not has_delta and 4 * len(failed) < 3 * tried:
            return self._outcome("unclear", "partly")
        # It may be meant for negative values, which only words say.
        if (
            self._is_piecewise
            and not self.solver
            and sum(sample.holds for sample in self.samples(("signed",), POINTS)) > 1
        ):
            return self._outcome("unclear", "partly")
        if problem.relation in APPROXIMATE:
            return self._outcome("unclear", "approximation")
        if self._within_rounding(failed[0]):
            return self._outcome("unclear", "rounded-inputs")
        return self._outcome("fails", "differs", failed[0])

    def _closed(self) -> Outcome:
        problem = self.problem
        sample = next(self.samples(("unit",), 1, attempts=1), None)
        if sample is None:
            raise Undecidable("undefined")
        left, right = sample.left, sample.right
        if sample.holds:
            if (
                all(
                    type(cell) is fmpq
                    for side in (left, right)
                    if not isinstance(side, values.Infinite | values.Identity)
                    for cell in values.entries(side)
                )
                and "lim" not in problem.ops
            ):
                return self._outcome("proved", "exact")
            if (
                self.relation != "="
                and not values.agree(left, right)
                and problem.ops.isdisjoint({"int", "lim", "deriv", "sum"})
            ):
                return self._outcome("proved", "balls")
            method = prove.identity(problem)
            return self._outcome("proved", method) if method else self._outcome("tested", "digits")
        approximate = problem.relation in APPROXIMATE
        if self.relation == "=" and values.is_scalar(left) and values.is_scalar(right):
            for exact, shown, side in ((left, right, problem.right), (right, left, problem.left)):
                digits = rounding.printed_digits(side)
                if digits is None:
                    continue
                closeness = rounding.closeness(exact, shown, digits, approximate=approximate)
                if closeness == "rounds" and (
                    side is problem.right or not rounding.printed_digits(problem.right) or "…" in digits
                ):
                    return self._outcome(
                        "proved" if problem.ops.isdisjoint({"int", "lim", "deriv"}) else "tested", "rounds"
                    )
                if closeness in ("near", "rounds"):
                    return self._outcome("unclear", "last-digit")
            gap = values.magnitude(values.subtracted(left, right))
            if approximate and not rounding.printed_digits(problem.right):
                if gap < values.magnitude(right) / 1000:
                    return self._outcome("tested", "close")
                if gap < values.magnitude(right) / 20 or not any(
                    "." in part.name for part in problem.parts if part.op == "num"
                ):
                    return self._outcome("unclear", "approximation")
        if self._within_rounding(sample):
            return self._outcome("unclear", "rounded-inputs")
        return self._outcome("fails", "differs", sample)

    def _within_rounding(self, sample: Sample) -> bool:
        """Would the sides meet if their decimals were rounded values?"""
        problem = self.problem
        fewest = 2 if self.rounds or problem.relation in APPROXIMATE or not problem.is_closed else 3

        def is_rounded(digits: str) -> bool:
            return rounding.significant(digits) >= fewest and (fewest == 2 or len(digits.partition(".")[2]) > 1)

        trees = problem.parts + [part for equation in problem.equations for part in equation]
        if self.strict or not any(part.op == "num" and "." in part.name for part in trees):
            return False
        evaluator = Evaluator(sample.point, self.budget, blur=is_rounded)
        try:
            left, right = evaluator.value(problem.left), evaluator.value(problem.right)
            if isinstance(left, values.Infinite) or isinstance(right, values.Infinite):
                return False
            if (
                problem.equations
                and values.is_scalar(left)
                and values.magnitude(values.subtracted(left, right)) < values.magnitude(left) / 100
            ):
                return True
            return all(values.ball(cell).contains(0) for cell in values.entries(values.subtracted(left, right)))
        except (Undefined, Undecidable):
            return True

    def samples(self, styles: Sequence[Style], count: int, *, attempts: int = 0) -> Iterator[Sample]:
        """Fewer points are taken where each is costly."""
        found, start = 0, self.budget.left
        for seed, style in enumerate(islice(cycle(styles), attempts or 5 * max(count, POINTS))):
            spent = start - self.budget.left
            if found == count or (found > 1 and spent > COSTLY) or (seed > 5 and spent > COSTLY * (1 + found)):
                return
            if sample := self._sample(Point(self.problem.world, seed, style)):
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
        problem = self.problem
        evaluator = Evaluator(point, self.budget)
        try:
            if not all(map(evaluator.truth, problem.conditions)):
                return None
            left, right = side_value(evaluator, problem.left), side_value(evaluator, problem.right)
            holds = satisfied(self.relation, left, right)
            if holds is False and "deriv" in problem.ops and not self._is_steady(point, left, right):
                return None
            if holds is False and any(values.agree(left, evaluator.value(option)) for option in problem.options):
                holds = True
            if (
                holds is False
                and self.solver
                and not self.strict
                and (digits := rounding.printed_digits(problem.right))
                and values.is_scalar(left)
            ):
                holds = rounding.closeness(left, right, digits, approximate=False) == "rounds"
        except Undefined:
            return None
        except Undecidable as error:
            if error.reason == "too-large" and point.style.endswith(("spread", "extreme")):
                return None
            raise
        return None if holds is None else Sample(point, left, right, holds)

    def _is_steady(self, point: Point, left: Value, right: Value) -> bool:
        """Do the sides differ as much with smaller steps? If not, the difference is the derivative's own error."""
        finer = Evaluator(point, self.budget, shrink=4)
        again = finer.value(self.problem.left), finer.value(self.problem.right)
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
        least, world = slack(best), self.problem.world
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
        if self.problem.is_closed and not self.problem.equations:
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


def _are_cornered(samples: list[Sample]) -> bool:
    """Did the conditions leave some whole number with only one value among all the points?"""
    world = samples[0].point.world
    wholes = [key for key in samples[0].point.values if key[0] in world.wholes or world.domain(key[0]).is_whole]
    return any(len({str(sample.point.values.get(key)) for sample in samples}) == 1 for key in wholes)


def _untidiness(sample: Sample) -> int:
    cells = [cell for value in sample.point.values.values() for cell in values.entries(value)]
    return sum(1 + cell.height_bits() + 3 * (cell.q != 1) if type(cell) is fmpq else 30 for cell in cells)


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
