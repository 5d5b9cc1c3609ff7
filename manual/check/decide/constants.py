"""A constant of integration absorbs factors and terms, so the same letter may be another number on the right."""

import re
from dataclasses import replace

from manual.check.decide.examine import Examiner, Result
from manual.maths import term as t
from manual.maths.terms import free_symbols, substitute
from manual.model.undecidable import Undecidable
from manual.syntax.tree import walk

_CONSTANT = re.compile(r"[CcK](?:_\{?\w\}?|')?")


def with_new_constant(examiner: Examiner, failed: Result) -> Result | None:
    """Is there a value for the right side's constant, the same at every point, that makes the sides equal?"""
    goal, usage = failed.goal, examiner.context.usage
    is_integrating = bool(usage.of("antiderivative") or usage.dependents)
    left, right = free_symbols(goal.left), free_symbols(goal.right)
    constants = {
        name
        for name in left | right
        if _CONSTANT.fullmatch(name) and (name[0] == "C" or _follows_an_integral(examiner))
    }
    variables = (left | right) - constants
    if (
        goal.relation != "="
        or goal.world.shapes
        or len(constants & right) != 1
        or not constants & left
        or not left & variables
    ):
        return None
    (constant,) = constants & right
    renamed = substitute(goal.right, {constant: t.Symbol(constant + "′")})
    elsewhere = {name: t.Symbol(name + "₀") for name in variables}
    fitted = t.Relation("=", substitute(renamed, elsewhere), substitute(goal.left, elsewhere))
    # With the new constant on the left, the solver moves it first.
    trial = examiner.trial(replace(goal, left=renamed, right=goal.left, equations=(fitted,)))
    trial.solve_for(constant + "′")
    try:
        outcome = trial.run(thorough=True)
    except Undecidable:
        return None
    if not outcome.holds and outcome.reason != "only-positive":
        return None
    result = Result(replace(outcome, state="tested", reason="new-constant"), failed.reading)
    return result if is_integrating else result.unclear("maybe-constant")


def _follows_an_integral(examiner: Examiner) -> bool:
    statement = examiner.context.statement
    return statement is not None and any(part.op == "antiderivative" for part in walk(*statement.chain.trees))
