"""Ways in which an author may be right although a step fails. A rule is one row, with the reason that it gives."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from typing import Literal, NamedTuple

from flint import fmpq

from manual.check.decide import numeric_excuses as numeric
from manual.check.decide.evidence import is_said_of_all, is_the_odd_one_out
from manual.check.decide.failure import Failure
from manual.discourse.hints import Hint
from manual.discourse.statements import Statement
from manual.maths import term as t
from manual.maths import values
from manual.maths.evaluate.evaluator import Budget
from manual.maths.relations import ORDERS
from manual.maths.shapes import SCALAR
from manual.maths.term import Term
from manual.maths.terms import add, integer, mul, number, unknowns
from manual.maths.topics.functions import has_corners
from manual.maths.trial import COSTLY, Trial
from manual.model.undecidable import Undecidable
from manual.syntax import names
from manual.syntax.cores import core
from manual.syntax.tree import ZERO, Syntax, unwrapped


class Excuse(NamedTuple):
    reason: str  # a key of the table in `explain.reasons`
    applies: Callable[[Failure], bool]
    # `unmended`: an unsaid condition hardly ever leaves a step one sign or one digit away from an identity,
    # or between two sides that agree.
    spares: Literal["numbers", "unmended", "any"]


def _has_other_values(failure: Failure) -> bool:
    """A name may have been given a value for one case only, or be getting a new one."""
    link, outlook, context = failure.link, failure.outlook, failure.context
    if not names.mentioned(*context.ranged).isdisjoint(link.symbols) and any(map(has_corners, failure.goal.parts)):
        return True
    definitions = failure.relied_on.reading.definitions
    # An edit that fits shows the definitions to be those in force, unless they are mere numbers or a whole side.
    doubtful = (each for each in definitions if not failure.fix or link.assignment or names.is_closed(each.last))
    if not all(outlook.is_firm(each, link) for each in doubtful):
        return True
    named = link.left.args if link.left.op == "tuple" else () if link.assignment else (link.left,)
    if failure.goal.is_closed and named and all(map(names.is_name, named)) and names.is_closed(link.right):
        return all(names.is_closed(each.first) or names.is_name(each.first) for each in definitions)
    earlier = context.lookup(*link.assignment) if link.assignment else None
    if not earlier or outlook.works_out(link, earlier):
        return False
    if not failure.goal.is_closed:
        is_case = link.statement.is_supposed and earlier.statement is not None and earlier.statement.is_supposed
        return is_case or not outlook.is_firm(earlier, link)
    return names.is_closed(earlier.first) or earlier.first != earlier.last or link.statement.is_supposed


def _is_equation_again(failure: Failure) -> bool:
    """A letter that was the unknown of an equation goes on being one, whatever values it took on the way."""
    link, context = failure.link, failure.context
    definitions = failure.known.reading.definitions
    if not definitions or not link.is_alone or link.assignment:
        return False
    if link.statement.is_concluded and all(_is_just_supposed(each.statement, link.statement) for each in definitions):
        return False
    valued = {context.key(definition.subject) for definition in definitions if not definition.parameters}
    was_unknown = valued & {"x", "y", "z"} or any(
        valued & fact.symbols for fact in context.facts if not fact.is_definition
    )
    return bool(was_unknown) or not (
        names.is_closed(link.right) or names.is_name(link.left) or failure.goal.has(t.Matrix)
    )


def _is_just_supposed(value: Statement | None, statement: Statement) -> bool:
    """As in "Let x = 3. Then ...", where the value is there to be put in."""
    return value is not None and value.is_laid_down and not value.in_question and value.place == statement.place - 1


def _is_to_be_solved(failure: Failure) -> bool:
    link = failure.link
    if link.statement.is_option and link.is_alone and not failure.goal.is_closed:
        return True
    is_solved = (
        link.is_alone and failure.fix and failure.outlook.is_solved_later(link, set(failure.fix.failure.goal.symbols))
    )
    is_polynomial = not failure.goal.has(t.Derivative, t.Integral, t.Series, t.SumOver, t.Limit) and not link.assignment
    return bool(is_solved) and is_polynomial and not failure.says(Hint.REWRITES)


def _drops_terms(failure: Failure) -> bool:
    goal = failure.goal
    if failure.says(Hint.DROPS_TERMS) and not goal.has(t.Limit):
        return True
    has_logarithm = any(isinstance(part, t.Apply) and part.function == "ln" for part in goal.parts)
    return has_logarithm and not goal.has(t.Derivative, t.Integral) and failure.says(Hint.CONSTANT)


def _is_restricted(failure: Failure) -> bool:
    """Is more said of its symbols than a sampled point would meet?"""
    context, goal, link = failure.context, failure.goal, failure.link
    symbols = (failure.symbols | link.symbols) - context.declared
    if goal.relation in ORDERS and failure.says(Hint.LARGE_ENOUGH):
        return True
    # A derivative is taken over all values, whatever they are restricted to afterwards.
    if goal.has(t.Derivative):
        is_chained = any({name, variable} <= goal.symbols for name, variable in context.usage.dependents.items())
        return is_chained or not symbols.isdisjoint(context.unmodelled)
    structured = {name for name in symbols if name in goal.world.random or goal.world.shapes.of_symbol(name) != SCALAR}
    vague: set[str] = set()
    described: set[str] = set()
    for _, each in context.discourse.descriptions:
        (described if each.is_understood else vague).update(names.mentioned(*each.symbols))
    is_explained = not link.statement.explained.isdisjoint(symbols - (described - vague))
    return (
        context.is_unmodelled(symbols)
        or not structured.isdisjoint(vague)
        or is_explained
        or failure.says(Hint.VANISHES)
    )


def _uses_a_known_value(failure: Failure) -> bool:
    """Terms have gone, or have become a number, as they would by something that was shown earlier."""
    if is_said_of_all(failure):
        return False
    link, overlap = failure.link, failure.overlap
    is_reduced = overlap.is_reduction and not link.is_alone and not failure.says(Hint.REWRITES)
    goal = failure.plain.goal
    return (
        overlap.is_substitution
        or is_reduced
        or _puts_in_a_number(link.left, link.right)
        or _lets_terms_go(goal.left, goal.right)
        or _exchanges_a_part(failure)
    )


def _exchanges_a_part(failure: Failure) -> bool:
    """With all else copied, has one part given way to another in letters that no definition accounts for?"""
    parts = core(failure.link.left, failure.link.right)
    if not parts or ZERO in parts:
        return False
    defining = [side for each in failure.known.reading.definitions for side in (each.subject, each.last)]
    gone, new = (set(map(names.letter, names.mentioned(part, *defining))) for part in parts)
    return gone != new


def _is_pythagorean(failure: Failure) -> bool:
    """Mixed terms that are missing from a squared norm vanish between orthogonal vectors."""
    sides = failure.link.left, failure.link.right
    is_squared = any(side.op == "pow" and side.args[0].op == "norm" for side in sides)
    is_sum = any(side.op == "add" and all(term.op != "neg" for term in side.args) for side in sides)
    return is_squared and is_sum and not failure.says(Hint.REWRITES, Hint.UNIVERSAL)


def _lets_terms_go(before: Term, after: Term) -> bool:
    """Are the right side's terms some of the left's? The rest may be zero, or equal to these."""

    def terms(term: Term, factor: int = 1) -> Counter[Term]:
        found: Counter[Term] = Counter()
        if isinstance(term, t.Add | t.Negative):
            for part in term.parts:
                found.update(terms(part, -factor if isinstance(term, t.Negative) else factor))
        elif isinstance(term, t.Product) and (multiple := integer(term.parts[0])) is not None:
            found[mul(*term.parts[1:])] = factor * multiple
        else:
            found[term] = factor
        return found

    left, right = terms(before), terms(after)
    if not right.keys() < left.keys() or not all(map(unknowns, left.keys() - right.keys())):
        return False
    return right.items() <= left.items() or right.total() == left.total()


def _puts_in_a_number(left: Syntax, right: Syntax) -> bool:
    """Is the right side the left one with a number in place of a part?"""
    left, right = unwrapped(left), unwrapped(right)
    if names.is_closed(right):
        return not names.is_closed(left)
    if left.op != right.op or not left.args:
        return False
    gone, new = ([part for part in a.args if part not in b.args] for a, b in ((left, right), (right, left)))
    if len(gone) == len(new):
        return bool(gone) and all(map(_puts_in_a_number, gone, new, strict=True))
    return len(new) == 1 and names.is_closed(new[0]) and not any(map(names.is_closed, gone))


def _cites_an_equation(failure: Failure) -> bool:
    """An equation that is not in the text may tie its symbols together in any way."""
    cited = failure.link.statement.is_led_by
    return len(failure.symbols) > 1 and any(number not in failure.context.numbered for number in cited)


def _takes_up_a_part(failure: Failure) -> bool:
    """After "now the first bracket:", a formula that opens with `=` is not about the whole of the one before."""
    return failure.link.index == 0 and failure.link.chain.is_resumed and not failure.fix


def _holds_by_symmetry(failure: Failure) -> bool:
    """Does it hold if its unknown functions are even or odd?"""

    def symmetric(term: Term, signs: dict[str, int]) -> Term:
        term = term.rebuilt(lambda part: symmetric(part, signs))
        if not isinstance(term, t.Call) or len(term.parts) != 1 or term.function not in signs:
            return term
        return add(term, mul(number(signs[term.function]), t.Call(term.function, (t.Negative(term.parts[0]),))))

    for goal in (failure.plain.goal, failure.goal):
        functions = sorted({part.function for part in goal.parts if isinstance(part, t.Call) and len(part.parts) == 1})
        for chosen in islice(product((1, -1), repeat=len(functions)), 4 if functions and goal.has(t.Negative) else 0):
            left, right = (
                symmetric(side, dict(zip(functions, chosen, strict=True))) for side in (goal.left, goal.right)
            )
            with suppress(Undecidable):
                trial = Trial(replace(goal, left=left, right=right), Budget(COSTLY * 4))
                sample = next(trial.samples(("wide", "unit"), 1, attempts=6), None)
                # That both sides then vanish explains nothing.
                if sample and sample.holds and values.agree(sample.left, fmpq(0)) is False:
                    return True
    return False


EXCUSES: dict[str, Excuse] = {
    "sets-a-constant": Excuse("definition", numeric.sets_a_constant, "numbers"),
    "other-values": Excuse("reused", _has_other_values, "any"),
    "equation-again": Excuse("equation", _is_equation_again, "numbers"),
    "to-be-solved": Excuse("equation", _is_to_be_solved, "any"),
    "absurdity": Excuse("rejected", numeric.is_absurdity, "numbers"),
    "pair-of-lists": Excuse("in-words", numeric.is_pair_of_lists, "numbers"),
    "matrix-operation": Excuse("other-algebra", numeric.is_other_matrix_operation, "any"),
    "other-notation": Excuse("other-notation", numeric.is_other_notation, "numbers"),
    "other-units": Excuse("units", numeric.is_in_other_units, "numbers"),
    "cut-to-a-whole": Excuse("last-digit", numeric.is_cut_to_a_whole, "numbers"),
    "congruence": Excuse("other-algebra", numeric.is_congruence, "any"),
    "clipped": Excuse("in-words", numeric.is_clipped, "numbers"),
    "other-base": Excuse("other-algebra", numeric.holds_in_a_base, "numbers"),
    "roughly-right": Excuse("approximation", numeric.is_roughly_right, "numbers"),
    "running-total": Excuse("running", numeric.carries_on, "numbers"),
    "known-value": Excuse("in-words", _uses_a_known_value, "unmended"),
    "dropped-terms": Excuse("up-to-constant", _drops_terms, "unmended"),
    "restricted": Excuse("in-words", _is_restricted, "unmended"),
    "orthogonal": Excuse("in-words", _is_pythagorean, "unmended"),
    "cited": Excuse("outside", _cites_an_equation, "unmended"),
    "resumed": Excuse("fragment", _takes_up_a_part, "any"),
    "symmetry": Excuse("in-words", _holds_by_symmetry, "any"),
}


def excuse_for(failure: Failure) -> str | None:
    case = "numbers" if failure.goal.is_closed else "any" if failure.fix or is_the_odd_one_out(failure) else "unmended"
    return next(
        (each.reason for each in EXCUSES.values() if each.spares in (case, "any") and each.applies(failure)), None
    )
