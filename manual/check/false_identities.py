"""Ways in which an author may be right although two expressions differ. Each is a key of the table in `reasons`."""

from __future__ import annotations

from collections import Counter

from manual.check.assertion import Assertions
from manual.check.links import Link
from manual.check.problems import ORDERS, Problem
from manual.discourse import cues
from manual.maths import values
from manual.maths.evaluate.evaluator import Budget
from manual.maths.evaluate.trial import Outcome, Trial
from manual.maths.expr import Expr, integer, mul, unknowns, unwrapped, walk
from manual.maths.prove import methods as prove
from manual.maths.shapes import SCALAR
from manual.maths.topics.probability import stated_independence
from manual.syntax import names

_OPERATORS = frozenset({"deriv", "int", "lim", "sum", "prod", "over", "at"})


def doubt(known: Assertions, link: Link, plain: Outcome, outcome: Outcome) -> str | None:
    chain, problem = link.chain, outcome.problem
    balanced = next((each.problem for each in (plain, outcome) if _is_balanced(each.problem)), None)
    if balanced is None and not link.is_first and prove.compare_terms(plain.problem).shared > 2:
        balanced = plain.problem if prove.compare_terms(plain.problem).is_near_miss else None
    if balanced is None:
        return "outside"
    terms = prove.compare_terms(balanced)
    if terms.is_substitution or _puts_in_a_number(link.left, link.right) or _lets_terms_go(plain.problem):
        return "in-words"
    symbols = balanced.unknown[0] | balanced.unknown[1] | problem.unknown[0] | problem.unknown[1]
    mentioned = symbols | names.mentioned(link.left, link.right)
    if cues.UP_TO_CONSTANT.found_in(chain.gap + chain.before + chain.after + chain.following):
        return "up-to-constant"
    sentence = chain.before + chain.after
    if (
        cues.CONSTANT.found_in(sentence)
        and problem.ops.isdisjoint({"deriv", "int"})
        and any(part.name == "ln" for part in problem.parts)
    ):
        return "up-to-constant"
    if cues.TENDS.found_in(sentence) and "lim" not in problem.ops:
        return "up-to-constant"
    if cues.VANISHES.found_in(sentence) and "deriv" not in problem.ops:
        return "in-words"
    if cues.MODULAR.found_in(sentence):
        return "other-algebra"
    # A derivative is taken over all values, whatever they are restricted to afterwards.
    is_restricted = "deriv" not in problem.ops and _is_restricted(
        known, link, problem, mentioned - known.scope.declared
    )
    is_plain_slip = cues.REWRITES.found_in(sentence) and terms.is_near_miss and terms.shared > 1
    if is_restricted or not (is_plain_slip or mentioned.isdisjoint(known.scope.tangled)):
        return "in-words"
    if "prob" in problem.ops:
        return _of_chances(known, link, problem)
    if ("call" in problem.ops and _differ_in(problem, "call")) or (
        names.is_name(link.left) and names.is_name(link.right)
    ):
        return "outside"
    # Other members of a sequence may be tied to these by a recurrence.
    if (
        "idx" in balanced.ops
        and balanced.ops.isdisjoint(_OPERATORS)
        and _differ_in(balanced, "idx")
        and terms.shared < 2
    ):
        return "outside"
    if problem.relation in ORDERS:
        return _of_inequality(known, link, problem, symbols)
    if terms.is_reduction and not link.is_alone and not cues.REWRITES.found_in(sentence):
        return "in-words"
    if "deriv" in problem.ops and any(
        {name, variable} <= symbols for name, variable in known.survey.dependents.items()
    ):
        return "in-words"
    return _of_equality(known, link, balanced, symbols, terms, is_plain_slip=is_plain_slip)


def _is_restricted(known: Assertions, link: Link, problem: Problem, symbols: set[str]) -> bool:
    """Do words say something of these symbols that no sampled point would meet?"""
    structured = {
        name for name in symbols if name in problem.world.random or problem.world.shapes.of_symbol(name) != SCALAR
    }
    if not symbols.isdisjoint(known.restricted) or not structured.isdisjoint(known.survey.described_in_words):
        return True
    lowered = {name.lower() for name in symbols - (known.survey.traits.keys() - known.survey.described_in_words)}
    reasons = (match[0] for match in cues.BECAUSE.pattern.finditer(link.chain.before))
    return any(f"⟦{name}⟧" in reason for reason in reasons for name in lowered)


def _of_equality(
    known: Assertions, link: Link, balanced: Problem, symbols: set[str], terms: prove.Overlap, *, is_plain_slip: bool
) -> str | None:
    """Is it meant to hold for all values, or is it an equation?"""
    chain = link.chain
    computes = _computes(link, balanced)
    # With the same kind of thing on both sides, nothing was worked out: it may as well be an equation.
    if computes and link.is_alone and _is_symmetric(link) and not terms.is_near_miss:
        computes = False
    is_solved = known.is_solved_later(link, symbols)
    if link.is_alone:
        if (
            is_plain_slip
            and _is_factored(link.left) != _is_factored(link.right)
            and chain.mode != "stipulated"
            and not link.assignment
        ):
            return None
        if chain.mode == "stipulated" or (is_solved and not computes) or link.is_option:
            return "condition"
        if link.assignment and not computes:
            return "definition"
        if computes and (not is_solved or not balanced.ops.isdisjoint(_OPERATORS)):
            return None
        rewrites = cues.REWRITES.found_in(chain.before + chain.after) or _follows_identity(known, link, symbols)
        if is_solved or known.is_asked_about(symbols):
            return None if not is_solved and rewrites and terms.is_near_miss else "equation"
        return (
            None
            if rewrites or (terms.is_near_miss and (chain.mode == "stated" or balanced.world.shapes))
            else "equation"
        )
    if link.is_first and link.assignment and not computes:
        return "definition"
    is_calculation = len(chain.signs) > 2 and not link.is_last and not link.is_first
    if (
        is_solved or chain.mode == "stipulated" or (known.is_asked_about(symbols) and not is_calculation)
    ) and not computes:
        return None if terms.is_near_miss and not (link.is_first and is_solved) else "equation"
    return None


def _follows_identity(known: Assertions, link: Link, symbols: set[str]) -> bool:
    return link.chain.mode == "concluded" and not symbols.isdisjoint(known.scope.in_identities)


def _of_inequality(known: Assertions, link: Link, problem: Problem, symbols: set[str]) -> str | None:
    chain = link.chain
    if (
        any(not fact.is_definition for fact in known.scope.connected(symbols, equations=False))
        or link.is_option
        or (chain.mode == "stipulated" and link.is_first)
    ):
        return "condition"
    if cues.LARGE_ENOUGH.found_in(chain.before + chain.after + chain.following):
        return "in-words"
    is_estimate = any(sign.text == "=" for sign in chain.signs) and not known.is_asked_about(symbols)
    is_estimate = is_estimate and _fails_at_any_scale(problem)
    is_named = cues.NAMED_INEQUALITY.found_in(chain.before + chain.after)
    return (
        None if is_estimate or is_named or (link.is_alone and _follows_identity(known, link, symbols)) else "condition"
    )


def _of_chances(known: Assertions, link: Link, problem: Problem) -> str | None:
    if (link.chain.mode == "stipulated" and link.is_first) or stated_independence(problem.left, problem.right):
        return "condition"
    sides = [
        {part.name for side in walk(tree) if side.op == "prob" for part in walk(*side.args) if part.op == "sym"}
        for tree in (problem.left, problem.right)
    ]
    conditional = any(part.op == "prob" and part.args[1].args for part in problem.parts) or "over" in problem.ops
    is_value_list = problem.right.op == "add" and problem.ops.isdisjoint({"over", "fn"})
    if not conditional or is_value_list or not (sides[0] <= sides[1] or sides[1] <= sides[0]) or not all(sides):
        return "outside"
    # Values or laws given to these variables elsewhere are not in the table.
    if any(
        not names.mentioned(definition.subject).isdisjoint(problem.world.random)
        for definition in known.scope.definitions.values()
        if definition.subject.op in ("moment", "apply") and names.is_closed(definition.last)
    ):
        return "in-words"
    return None


def _is_balanced(problem: Problem) -> bool:
    """Do both sides depend on the same things? A side that lacks one may have had a value put in for it."""
    left, right = (side - problem.world.shapes.size_symbols() for side in problem.unknown)
    if problem.clash or left == right:
        return bool(left)
    if problem.relation in ORDERS:
        return bool(left) and left < right and right - left <= problem.world.domains.keys()  # a bound with a parameter
    if problem.world.random:
        return left - set(problem.world.random) == right - set(problem.world.random)
    # An operator may well remove a symbol, and its result cannot bring in a new one.
    return bool(right) and right < left and problem.left.op in _OPERATORS and problem.left.op != "sum"


def _is_factored(side: Expr) -> bool:
    side = unwrapped(side)
    return side.op not in ("add", "div") and any(part.op == "add" for part in walk(side))


def _fails_at_any_scale(problem: Problem) -> bool:
    """An estimate may take its symbols for at least one, or for probabilities, without saying so."""
    scales = set()
    for sample in Trial(problem, Budget()).samples(("unit", "wide", "spread"), 36):
        world = sample.point.world
        loose = [
            value
            for (name, _), value in sample.point.values.items()
            if name not in world.wholes and name not in world.domains
        ]
        sizes = [values.magnitude(cell) for value in loose for cell in values.entries(value)]
        if not sample.holds:
            scales |= {scale for scale in (False, True) if all((size >= 1) == scale for size in sizes)}
    return len(scales) == 2


def _lets_terms_go(problem: Problem) -> bool:
    """Are the right side's terms some of the left's? The rest may be zero, or equal to these, by an earlier result."""

    def terms(expr: Expr, factor: int = 1) -> Counter[Expr]:
        found: Counter[Expr] = Counter()
        if expr.op in ("add", "neg"):
            for part in expr.args:
                found.update(terms(part, -factor if expr.op == "neg" else factor))
        elif expr.op == "mul" and (multiple := integer(expr.args[0])) is not None:
            found[mul(*expr.args[1:])] = factor * multiple
        else:
            found[expr] = factor
        return found

    left, right = terms(problem.left), terms(problem.right)
    if not right.keys() < left.keys() or not all(map(unknowns, left.keys() - right.keys())):
        return False
    return right.items() <= left.items() or right.total() == left.total()


def _puts_in_a_number(left: Expr, right: Expr) -> bool:
    """Is the right side the left one with a number in place of a part, whose value words may have given?"""
    left, right = unwrapped(left), unwrapped(right)
    if names.is_closed(right):
        return not names.is_closed(left)
    if left.op != right.op or not left.args:
        return False
    gone, new = ([part for part in a.args if part not in b.args] for a, b in ((left, right), (right, left)))
    if len(gone) == len(new):
        return bool(gone) and all(map(_puts_in_a_number, gone, new))
    return len(new) == 1 and names.is_closed(new[0]) and not any(map(names.is_closed, gone))


def _differ_in(problem: Problem, op: str) -> bool:
    left, right = ({part for part in walk(side) if part.op == op} for side in (problem.left, problem.right))
    return left != right


def _is_symmetric(link: Link) -> bool:
    def heads(side: Expr) -> set[str]:
        return {
            part.args[0].name if part.op == "apply" else "sum"
            for part in walk(side)
            if part.op in ("apply", "sum", "over", "sum-all")
        }

    has_derivative = any(part.op in ("deriv", "prime") for part in walk(link.left))
    return not has_derivative and not heads(link.left).isdisjoint(heads(link.right))


def _computes(link: Link, problem: Problem) -> bool:
    """Is the left side something to be worked out, such as a derivative, a sum or a defined function's value?"""
    left = unwrapped(link.left)
    is_instance = left.op in ("apply", "sub") and any(definition.parameters for definition in problem.definitions)
    named = {names.label(definition.subject) for definition in problem.definitions}
    is_combination = (
        not names.is_name(left) and len(named & names.mentioned(left)) > 1 and names.mentioned(left) <= named
    )
    return (
        is_instance
        or any(part.op == "antiderivative" for part in walk(left))
        or is_combination
        or bool(problem.clash)
        or any(part.op in _OPERATORS for part in walk(problem.left))
    )
