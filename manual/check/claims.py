"""Claims of the notes, which are asserted for all admissible values."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from flint import fmpq

from manual.check import explain
from manual.check.backstop import guarded
from manual.check.examine import Examiner
from manual.check.links import Link
from manual.check.meaning import Level
from manual.check.problems import ORDERS, Claim, readings
from manual.check.scope import Fact, Scope
from manual.check.setting import links_of, scope_for
from manual.discourse.statements import Side, read_claim
from manual.maths import values
from manual.maths.evaluate.evaluator import Budget, Evaluator
from manual.maths.evaluate.sampling import Point
from manual.maths.expr import ZERO, Expr, Undecidable
from manual.model.verdicts import Judgement, Setting
from manual.syntax import names
from manual.tex import formula

_WEAKEST_FIRST = ("refuted", "undecided", "tested", "proved")


def judge(claim: str, setting: Setting = Setting()) -> Judgement:  # noqa: B008 (frozen)
    """One relation or chain; its verdict is that of its weakest link."""
    return judge_implication("", claim, setting)


def judge_implication(premise: str, conclusion: str, setting: Setting = Setting()) -> Judgement:  # noqa: B008
    """Undecided if the premise has no admissible solution."""

    def decide() -> Judgement:
        premises = [Fact(link.relation, link.left, link.right, None) for link in (links_of(premise) if premise else ())]
        links = list(links_of(conclusion))
        scope = scope_for(
            read_claim(formula(conclusion)), setting, [side for fact in premises for side in (fact.left, fact.right)]
        )
        found = [_judge(scope, link, premises) for link in links]
        return min(
            found,
            key=lambda each: _WEAKEST_FIRST.index(each.verdict),
            default=explain.undecided(Undecidable("not-one-claim")),
        )

    with values.precision():
        return guarded(decide, lambda judgement: judgement)


def _judge(scope: Scope, link: Link, premises: list[Fact]) -> Judgement:
    examiner = Examiner(scope, strict=True)
    claim = Claim(link.relation, link.left, link.right)
    try:
        usual = next(readings(scope, replace(claim, premises=tuple(premises)), Level.FIRST))
        symbols = names.mentioned(link.left, link.right, usual.left, usual.right).union(
            *(fact.symbols for fact in premises)
        )
        symbols = symbols.union(*usual.unknown, *(names.mentioned(each.first) for each in usual.definitions))
        assumed = [
            fact
            for equations in (True, False)
            for fact in scope.connected(symbols, equations=equations)
            if not fact.is_definition
        ]
        claim = replace(claim, premises=(*premises, *assumed))
        outcome = examiner.test(claim, Level.FIRST, thorough=True)
    except Undecidable as error:
        return explain.undecided(error)
    if outcome.state == "tested" and (claim.premises or link.relation in ORDERS):
        outcome = examiner.derive(claim, Level.FIRST) or outcome
    return examiner.verdict(outcome)


def curve(expression: str, setting: Setting, xs: Sequence[float]) -> tuple[str, list[float | None]] | None:
    """The variable and the values of a function of one real variable."""
    read = formula(expression)
    statements = read_claim(formula(expression + "=0"))
    if read.error or len(statements.chains) != 1 or len(statements.chains[0].sides) != 2:
        return None
    side: Side = statements.chains[0].sides[0]
    with values.precision():
        try:
            problem = side.expr and next(
                readings(scope_for(statements, setting), Claim("=", side.expr, ZERO), Level.FIRST)
            )
            if (
                not problem
                or len(problem.unknown[0]) != 1
                or problem.world.shapes
                or not problem.ops.isdisjoint({"idx", "call", "prob"})
            ):
                return None
            (name,) = problem.unknown[0]
            budget = Budget()
            return name, [
                _height(
                    Evaluator(Point(problem.world, 0, "unit", {(name, ()): fmpq(*x.as_integer_ratio())}), budget),
                    problem.left,
                )
                for x in xs
            ]
        except Undecidable:
            return None


def _height(evaluator: Evaluator, expr: Expr) -> float | None:
    try:
        height = float(values.ball(values.real(evaluator.value(expr))).real)
    except values.Undefined:
        return None
    return height if abs(height) < 1e300 else None
