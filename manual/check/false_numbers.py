"""Ways in which an author may be right although two numbers differ. Each is a key of the table in `reasons`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from flint import acb, fmpq

from manual.check.assertion import Assertions
from manual.check.links import Link
from manual.check.look_alikes import may_be_other_notation
from manual.check.problems import Problem, unit_names
from manual.discourse import cues
from manual.maths import values
from manual.maths.evaluate.evaluator import Budget, Evaluator
from manual.maths.evaluate.sampling import Point
from manual.maths.evaluate.trial import Outcome
from manual.maths.expr import Expr, Undecidable, integer, num, walk
from manual.maths.topics import units
from manual.model.document import Token
from manual.syntax import names

COUNTABLE = 5  # from here up, a fraction is often cut to a whole number without a word
_LISTS = frozenset({"matrix", "tuple"})


def doubt(known: Assertions, link: Link, outcome: Outcome) -> str | None:
    chain, problem, witness = link.chain, outcome.problem, outcome.witness
    if (
        link.relation == "="
        and link.assignment
        and link.assignment[0].op == "sym"
        and names.is_closed(link.assignment[0])
    ):
        return "definition"  # as in "take π = 22/7"
    if problem.definitions and (doubt := _of_values(known, link, problem)):
        return doubt
    if integer(link.left) is not None and integer(link.right) is not None and link.is_alone:
        return "rejected"  # `0 = 1` is how a contradiction ends
    if link.relation == "=" and _is_list_of_numerals(link.left) and _is_list_of_numerals(link.right):
        return "in-words"  # Nothing is worked out, so words must say what turns one into the other.
    if chain.mode == "stipulated" and re.search(r"\b(?:if|suppose|assume)\b|若|如果|假设", chain.before[-30:]):
        return "rejected"
    if witness is None or not (values.is_scalar(witness.left) and values.is_scalar(witness.right)):
        is_starred = any(token.text == "*" for token in chain.sides[link.index].tokens)
        return (
            "other-algebra" if is_starred or cues.OTHER_MATRIX_OPERATION.found_in(chain.before + chain.after) else None
        )
    left, right = witness.left, witness.right
    if chain.is_plain and _is_range(chain.sides[link.index].tokens) and values.sign(right) == 1:
        return "fragment"
    if link.relation == "=" and may_be_other_notation(link, left, right):
        return "other-notation"
    if problem.relation not in ("=", "\\approx", "\\simeq"):
        return "rejected" if chain.is_supposed or problem.definitions else None
    if doubt := _of_units(known, link, left, right):
        return doubt
    if type(right) is fmpq and right.q == 1:
        sentence = chain.before + chain.after
        if values.magnitude(values.subtracted(left, right)) < 1 and (
            abs(right) >= COUNTABLE or cues.WHOLE_DIVISION.found_in(sentence) or cues.ROUNDS.found_in(sentence)
        ):
            return "last-digit"
        if type(left) is fmpq and _is_congruence(known, link, left - right):
            return "other-algebra"
    if cues.CLIPS.found_in(chain.before + chain.after) and integer(link.right) is not None:
        return "in-words"
    if known.survey.says(cues.BASES) and _holds_in_a_base(problem):
        return "other-algebra"
    if (
        cues.ROUNDS.found_in(chain.before + chain.after)
        and values.magnitude(values.subtracted(left, right)) < values.magnitude(left) / 20
    ):
        return "approximation"
    return "running" if not link.is_last and _carries_on(problem, left) else None


def _of_values(known: Assertions, link: Link, problem: Problem) -> str | None:
    """Sides that are numbers only because their names were given values."""
    assignment = link.assignment
    if assignment and (earlier := known.scope.lookup(*assignment)) and known.works_out(link, earlier):
        return None
    if link.chain.mode == "stipulated" and link.is_first and not (link.chain.is_supposed and not link.is_last):
        return "condition"
    if assignment and (earlier := known.scope.lookup(*assignment)):
        is_result = not names.is_closed(earlier.first) and earlier.first == earlier.last
        return None if is_result and not link.chain.is_supposed else "reused"
    # A letter that was the unknown of an equation goes on being one, whatever values it took on the way.
    given = {known.scope.key(definition.subject) for definition in problem.definitions if not definition.parameters}
    if (
        link.is_alone
        and not assignment
        and (
            given & {"x", "y", "z"} or any(given & fact.symbols for fact in known.scope.facts if not fact.is_definition)
        )
    ):
        return "equation"
    if (
        link.is_alone
        and not names.is_closed(link.right)
        and not names.is_name(link.left)
        and "matrix" not in problem.ops
    ):
        return "equation"
    return None


def _of_units(known: Assertions, link: Link, left: values.Value, right: values.Value) -> str | None:
    stated = unit_names(link.left), unit_names(link.right)
    if stated[0] or stated[1]:
        dimensions = [{found and found.dimension for found in map(units.unit, side)} for side in stated]
        converts = None not in dimensions[0] and dimensions[0] == dimensions[1]
        if not converts and (len(stated[0] | stated[1]) > 1 or (stated[0] and not stated[1])):
            return "units"
        if (not converts and integer(link.left) is not None) or (
            stated[0] != stated[1] and known.survey.says(cues.SCALES)
        ):
            return "units"
    worded = stated[0] != stated[1] or (link.is_last and re.match(r"\s*(?:[^\W\d]|[%％‰])", link.chain.after))
    if worded and type(left) is fmpq and type(right) is fmpq and right:
        factors = (1, 8, fmpq(1, 8)) if cues.BITS.found_in(link.chain.before + link.chain.after) else (1,)
        if any(units.is_conversion(factor * left / right) for factor in factors):
            return "units"
    degree = acb.pi() / 180
    is_angle = any(values.agree(values.times(a, degree), b) for a, b in ((left, right), (right, left)))
    return "units" if is_angle else None


def _is_list_of_numerals(side: Expr) -> bool:
    ops = {part.op for part in walk(side)}
    return "num" in ops and not ops.isdisjoint(_LISTS) and ops <= _LISTS | {"num", "neg", "paren"}


def _is_congruence(known: Assertions, link: Link, difference: fmpq) -> bool:
    if known.survey.says(cues.CLOCKS) and difference.q == 1 and any(difference.p % cycle == 0 for cycle in (7, 12)):
        return True
    if known.moduli is None:
        return False
    if not known.moduli and cues.MODULAR.found_in(link.chain.before + link.chain.after):
        return True
    return difference.q != 1 or any(difference.p % modulus == 0 for modulus in known.moduli or {10})


def _is_range(tokens: Sequence[Token]) -> bool:
    """As in "pages 10-20"."""
    if len(tokens) != 3 or tokens[1].text != "-" or not (tokens[0].text + tokens[2].text).isdecimal():
        return False
    return int(tokens[0].text) < int(tokens[2].text) and tokens[0].end + 1 == tokens[2].start


def _holds_in_a_base(problem: Problem) -> bool:
    """With the numerals of either side, or of both, read in some base other than ten."""

    def value(side: Expr, base: int) -> values.Value:
        def read(expr: Expr) -> Expr:
            if expr.op != "num":
                return expr.rebuilt(read)
            whole, _, decimals = expr.name.rstrip("…").partition(".")
            return num(fmpq(int(whole + decimals, base), base ** len(decimals)))

        return Evaluator(Point(problem.world, 0, "unit"), budget).value(read(side))

    budget = Budget()
    for base in range(2, 21):
        for bases in ((base, base), (10, base), (base, 10)):
            with suppress(ValueError, values.Undefined):
                if values.agree(*map(value, (problem.left, problem.right), bases)):
                    return True
    return False


def _carries_on(problem: Problem, left: values.Value) -> bool:
    """`3 + 4 = 7 × 2 = 14`: is the left side's value the first operand of the right?"""
    operand = problem.right
    evaluate: Callable[[Expr], values.Value] = Evaluator(Point(problem.world, 0, "unit"), Budget()).value
    while operand.op in ("add", "mul", "dot", "times", "div", "pow"):
        operand = operand.args[0]
        try:
            if values.agree(evaluate(operand), left):
                return True
        except (values.Undefined, Undecidable):
            return False
    return False
