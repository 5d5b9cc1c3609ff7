"""A claim over all its readings: one that holds is enough to confirm it, and all must fail to refute it."""

from __future__ import annotations

from dataclasses import replace

from manual.check import explain
from manual.check.meaning import Level
from manual.check.problems import CHARITABLE, INDEPENDENT, ORDERS, Claim, Problem, readings
from manual.check.scope import Scope
from manual.discourse import cues
from manual.maths.evaluate.evaluator import Budget
from manual.maths.evaluate.trial import Outcome, Trial
from manual.maths.expr import Expr, Undecidable, node
from manual.maths.notation import show
from manual.maths.prove import methods as prove
from manual.maths.prove import signs
from manual.maths.shapes import SCALAR
from manual.model.verdicts import Judgement

SHORT_GROUNDS = 40  # characters


class Examiner:
    """One serves one step, with one budget."""

    def __init__(self, scope: Scope, *, strict: bool = False, independent: bool = False) -> None:
        self.independent = independent  # the step's sentence says "independent"
        self.scope = scope
        self.strict = strict
        self.budget = Budget()

    def _trial(self, problem: Problem) -> Trial:
        rounds = problem.is_closed and (
            self.scope.survey.says(cues.ROUNDS) or "\\approx" in self.scope.survey.statements.notation
        )
        return Trial(problem, self.budget, strict=self.strict, rounds=rounds)

    def test(self, claim: Claim, level: Level, *, thorough: bool = False) -> Outcome:
        """Raises Undecidable when the usual reading cannot be evaluated and no other holds."""
        worst: Outcome | None = None
        error: Undecidable | None = None
        try:
            for problem in readings(self.scope, claim, level):
                is_charitable = self._is_charitable(problem)
                if is_charitable and (self.strict or not thorough):
                    continue
                try:
                    outcome = self._trial(problem).run(thorough=thorough)
                except Undecidable as failure:
                    if failure.reason in ("budget", "too-large"):
                        raise
                    # Another reading that has no value anywhere is not a plausible one.
                    if not problem.labels or failure.reason not in ("undefined", "no-point", "shapes"):
                        error = error or failure
                    continue
                if outcome.holds and is_charitable:
                    outcome = Outcome("unclear", "charitable", problem, detail=" and ".join(problem.labels))
                if outcome.holds:
                    return outcome
                if worst is None or (worst.state == "fails" and outcome.state == "unclear"):
                    worst = outcome
        except Undecidable as failure:
            error = error or failure
        if error or worst is None:
            raise error or Undecidable("shapes")
        return worst

    def _is_charitable(self, problem: Problem) -> bool:
        labels = set(problem.labels)
        if len(problem.world.random) == 2 and self.independent:
            labels.discard(INDEPENDENT)
        return not labels.isdisjoint(CHARITABLE)

    def derive(self, claim: Claim, level: Level) -> Outcome | None:
        """A proof of the claim from its premises."""
        try:
            for problem in readings(self.scope, replace(claim, is_proof_only=True), level):
                if self._is_charitable(problem) or problem.clash:
                    continue
                if problem.relation in ORDERS:
                    known = [*problem.conditions, *_bounds(problem)]
                    if places := prove.inequality(problem, known):
                        used = tuple(dict.fromkeys(known[at] for at in places))
                        return _derived(replace(problem, equations=(), conditions=used), used)
                elif problem.relation == "=" and (places := prove.consequence(problem)):
                    equations = tuple(problem.equations[at] for at in places)
                    used = tuple(node("rel", *equation, name="=") for equation in equations)
                    return _derived(replace(problem, equations=equations, conditions=()), used)
                if not problem.world.shapes:
                    break
        except Undecidable:
            pass
        return None

    def verdict(self, outcome: Outcome) -> Judgement:
        if outcome.state == "unclear":
            return explain.judgement("undecided", outcome)
        if outcome.state != "fails":
            return explain.judgement(outcome.state, outcome)
        if outcome.witness:
            self.budget = Budget()
            outcome = replace(outcome, witness=self._trial(outcome.problem).smallest(outcome.witness))
        return explain.judgement("refuted", outcome)


def _derived(problem: Problem, used: tuple[Expr, ...]) -> Outcome:
    grounds = ", ".join(map(show, used))
    # The assumptions list them in any case.
    return Outcome("proved", "follows" if len(grounds) <= SHORT_GROUNDS else "follows-all", problem, detail=grounds)


def _bounds(problem: Problem) -> list[Expr]:
    scalars = (
        name
        for name in sorted(problem.unknown[0] | problem.unknown[1])
        if problem.world.shapes.of_symbol(name) == SCALAR
    )
    return [bound for name in scalars for bound in signs.bounds(problem, name)][:6]
