"""Costly trials that held, so that a step which comes again, as in a translation, is not evaluated again."""

from __future__ import annotations

from collections import deque
from dataclasses import replace

from manual.check.trial import Outcome, Trial

WORTH_KEEPING = 500  # operations
_recent: deque[tuple[object, Outcome, int]] = deque(maxlen=64)


def outcome_of(trial: Trial, *, thorough: bool) -> Outcome:
    """As `trial.run`, and at the same cost to its budget, so that no verdict depends on what was checked before."""
    problem, budget, before = trial.problem, trial.budget, trial.budget.left

    def question() -> object:
        world = replace(problem.world, domains=dict(problem.world.domains))  # the scope goes on changing its own
        return replace(problem, world=world, definitions=(), labels=()), before, trial.strict, trial.rounds, thorough

    for asked, outcome, after in tuple(_recent):
        if outcome.problem.left == problem.left and asked == question():
            budget.left = after
            return replace(outcome, problem=problem)
    outcome = trial.run(thorough=thorough)
    if outcome.holds and before - budget.left >= WORTH_KEEPING:
        _recent.append((question(), outcome, budget.left))
    return outcome
