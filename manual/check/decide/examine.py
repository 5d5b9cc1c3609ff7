"""A claim over all its readings: one that holds is enough to confirm it, and all must fail to refute it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from manual.check.context.context import Context
from manual.check.context.conventions import OPTIONS
from manual.check.decide.quantifiers import is_quantified
from manual.check.explain import judgements
from manual.check.explain.spelling import spell_relation
from manual.check.reading.choices import AS_MATRICES, Choices, Level
from manual.check.reading.readings import Claim, Made, Reading, reading, readings
from manual.discourse.hints import Hint
from manual.maths import term as t
from manual.maths.evaluate.evaluator import Budget, is_estimated
from manual.maths.obligation import Obligation
from manual.maths.prove import methods, signs
from manual.maths.relations import ORDERS
from manual.maths.shapes import SCALAR
from manual.maths.terms import forms
from manual.maths.trial import Outcome, Trial
from manual.model.undecidable import Undecidable
from manual.model.verdicts import Judgement

SHORT_GROUNDS = 40  # characters


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    reading: Reading

    @property
    def goal(self) -> Obligation:
        return self.reading.goal

    @property
    def holds(self) -> bool:
        return self.outcome.holds

    @property
    def fails(self) -> bool:
        return self.outcome.state == "fails"

    def unclear(self, reason: str, detail: str = "") -> Result:
        return Result(Outcome("unclear", reason, detail=detail), self.reading)


def termwise(goal: Obligation) -> Obligation | None:
    """Between integrals, limits or infinite sums, a step most often only rewrites what stands under them."""
    if goal.relation != "=" or goal.equations or goal.clash:
        return None
    if not all(t.Antiderivative in forms(side) or is_estimated(side) for side in (goal.left, goal.right)):
        return None
    return replace(goal, world=replace(goal.world, is_termwise=True))


class Examiner:
    """One serves one step, with one budget. `strict`: any admissible point may refute, as in the notes."""

    def __init__(self, context: Context, *, strict: bool = False) -> None:
        self.context = context
        self.strict = strict
        self.budget = Budget()
        self._made: Made = {}
        self._tried: dict[tuple[object, ...], Outcome | Undecidable] = {}

    def readings(self, claim: Claim, level: Level, *, charitable: bool = False) -> Iterator[Reading]:
        return readings(self.context, claim, level, charitable=charitable, made=self._made)

    def trial(self, goal: Obligation) -> Trial:
        statement = self.context.statement
        if self.strict or statement is None:
            return Trial(goal, self.budget, strict=self.strict)
        rounds = goal.is_closed and (statement.says(Hint.ROUNDS) or "\\approx" in self.context.discourse.notation)
        return Trial(goal, self.budget, rounds=rounds, everywhere=is_quantified(self.context, goal))

    def _outcome(self, goal: Obligation, *, thorough: bool) -> Outcome:
        """Putting in more definitions, or reading a part in another way, often leaves the goal as it was."""
        key = goal.key, thorough
        if key not in self._tried:
            try:
                self._tried[key] = self._run(goal, thorough=thorough)
            except Undecidable as error:
                self._tried[key] = error
        if isinstance(outcome := self._tried[key], Undecidable):
            raise outcome
        return outcome

    def _run(self, goal: Obligation, *, thorough: bool) -> Outcome:
        outcome = None
        if loose := termwise(goal):
            with suppress(Undecidable):
                if (outcome := self.trial(loose).run(thorough=False)).holds:
                    return outcome
        try:
            return self.trial(goal).run(thorough=thorough)
        except Undecidable:
            if outcome and outcome.reason == "only-positive":
                return outcome
            raise

    def test(self, claim: Claim, level: Level, *, thorough: bool = False) -> Result:
        """Raises Undecidable when the usual reading cannot be evaluated and no other holds."""
        worst: Result | None = None
        error: Undecidable | None = None
        try:
            for each in self.readings(claim, level, charitable=thorough and not self.strict):
                try:
                    result = Result(self._outcome(each.goal, thorough=thorough), each)
                except Undecidable as failure:
                    if failure.reason in ("budget", "too-large"):
                        raise
                    # Another reading that has no value anywhere is not a plausible one.
                    if not each.choices.picks or failure.reason not in ("undefined", "no-point", "shapes"):
                        error = error or failure
                    continue
                if result.holds and each.charities:
                    result = result.unclear("charitable", " and ".join(each.charities))
                elif result.holds and self._fails_for_matrices(each):
                    result = result.unclear("commuting")
                if result.holds:
                    return result
                if worst is None or (worst.fails and not result.fails):
                    worst = result
        except Undecidable as failure:
            error = error or failure
        if error or worst is None:
            raise error or Undecidable("shapes")
        return worst

    def _other(self, known: Reading, label: str, pick: int) -> Reading:
        return reading(self.context, known.claim, known.level, Choices(known.choices.picks | {label: pick}))

    def _fails_for_matrices(self, known: Reading) -> bool:
        """Where the kind of a letter is open, a step must hold for each kind that fits."""
        if self.strict or AS_MATRICES not in known.choices.met:
            return False
        with suppress(Undecidable):
            return not self.trial(self._other(known, AS_MATRICES, 1).goal).holds_at_a_point()
        return False

    def settle_conventions(self, known: Reading) -> None:
        """A step that holds under some options and not under others shows which the text follows."""
        conventions = self.context.conventions
        for name, option in known.choices.conventions.items():
            allowed = conventions.allowed(name)
            if name not in known.choices.met:
                holding = [option] if allowed == OPTIONS[name] else list(allowed)
            else:
                holding = [
                    each for pick, each in enumerate(allowed) if each == option or self._holds_too(known, name, pick)
                ]
            if len(holding) < len(allowed):
                conventions.settle(name, holding)

    def _holds_too(self, known: Reading, label: str, pick: int) -> bool:
        try:
            goal = self._other(known, label, pick).goal
            return self.trial(termwise(goal) or goal).holds_at_a_point()
        except Undecidable:
            return True

    def derive(self, claim: Claim, level: Level) -> Result | None:
        """A proof of the claim from its premises."""
        with suppress(Undecidable):
            for each in self.readings(replace(claim, is_proof_only=True), level):
                if each.goal.clash:
                    continue
                if (result := _derived(each)) and not self._fails_for_matrices(result.reading):
                    return result
                if not each.goal.world.shapes:
                    break
        return None

    def verdict(self, result: Result) -> Judgement:
        outcome = result.outcome
        if outcome.witness and result.fails:
            self.budget = Budget()
            outcome = replace(outcome, witness=self.trial(result.goal).smallest(outcome.witness))
        return judgements.of_outcome(outcome, result.reading)


def _derived(known: Reading) -> Result | None:
    goal = known.goal
    if goal.relation in ORDERS:
        premises, facts = [*goal.conditions, *_bounds(goal)], known.facts[len(goal.equations) :]
        places = methods.inequality(goal, premises)
    else:
        premises, facts = list(goal.equations), known.facts
        places = methods.consequence(goal) if goal.relation == "=" else None
    if not places:
        return None
    used = tuple(dict.fromkeys(premises[at] for at in places))
    behind = tuple(facts[at] for at in places if at < len(facts))
    goal = replace(goal, equations=used * (goal.relation == "="), conditions=used * (goal.relation != "="))
    grounds = ", ".join(map(spell_relation, used))
    # The assumptions list them in any case.
    outcome = Outcome("proved", "follows" if len(grounds) <= SHORT_GROUNDS else "follows-all", detail=grounds)
    return Result(outcome, replace(known, goal=goal, facts=behind, claim=replace(known.claim, premises=behind)))


def _bounds(goal: Obligation) -> Iterator[t.Relation]:
    scalars = [name for name in sorted(goal.symbols) if goal.world.shapes.of_symbol(name) == SCALAR]
    yield from [bound for name in scalars for bound in signs.bounds(goal, name)][:6]
