"""Ways in which an author may be right although two numbers differ. Each must account for the difference."""

from contextlib import suppress

from flint import acb, fmpq

from manual.check.decide.failure import Failure
from manual.check.reading.meaning import unit_names
from manual.discourse.hints import Hint
from manual.maths import term as t
from manual.maths import values
from manual.maths.evaluate.evaluator import Budget, Evaluator
from manual.maths.evaluate.sampling import Point
from manual.maths.term import Term
from manual.maths.terms import literal, number
from manual.maths.topics import units
from manual.maths.trial import Trial
from manual.maths.values import Undefined, Value
from manual.model.undecidable import Undecidable
from manual.syntax import names
from manual.syntax.tree import Syntax, integer, walk

COUNTABLE = 5  # from here up, a fraction is often cut to a whole number without a word
_LISTS = frozenset({"matrix", "tuple"})


def _exact(failure: Failure) -> tuple[fmpq, fmpq] | None:
    numbers = failure.numbers
    return numbers if numbers and type(numbers[0]) is type(numbers[1]) is fmpq else None


def _value(failure: Failure, term: Term) -> Value:
    return Evaluator(Point(failure.goal.world, 0, "unit"), Budget()).value(term)


def sets_a_constant(failure: Failure) -> bool:
    """As in "take π = 22/7"."""
    assignment = failure.link.assignment
    return failure.link.relation == "=" and bool(
        assignment and assignment[0].op == "sym" and names.is_closed(assignment[0])
    )


def is_absurdity(failure: Failure) -> bool:
    """`0 = 1` is how a contradiction ends, and a supposition may be made only to reach one."""
    link = failure.link
    if not failure.goal.is_closed:
        return False
    is_bare = link.is_alone and integer(link.left) is not None and integer(link.right) is not None
    is_tried = link.relation not in ("=", "\\approx", "\\simeq") and (
        link.statement.is_supposed or failure.known.reading.definitions
    )
    return is_bare or bool(is_tried)


def is_pair_of_lists(failure: Failure) -> bool:
    """Nothing is worked out, so words must say what turns one list of numerals into the other."""
    sides = [{part.op for part in walk(side)} for side in (failure.link.left, failure.link.right)]
    return all(
        "num" in ops and not ops.isdisjoint(_LISTS) and ops <= {*_LISTS, "num", "neg", "paren", "transpose"}
        for ops in sides
    )


def is_other_matrix_operation(failure: Failure) -> bool:
    has_star = any(part.op == "star" for part in walk(failure.link.left, failure.link.right))
    return failure.goal.has(t.Matrix) and failure.numbers is None and (has_star or failure.says(Hint.OTHER_PRODUCT))


def is_in_other_units(failure: Failure) -> bool:
    link = failure.link
    stated = unit_names(link.left), unit_names(link.right)
    if failure.goal.has(t.Unit):
        return failure.says(Hint.SCALE)
    if len(stated[0] | stated[1]) > 1 or (stated[0] and (not stated[1] or integer(link.left) is not None)):
        return True
    if (
        (exact := _exact(failure))
        and exact[1]
        and (stated[0] != stated[1] or (link.is_last and failure.says(Hint.WORD_FOLLOWS)))
    ):
        factors = (1, 8, fmpq(1, 8)) if failure.says(Hint.BITS) else (1,)
        if any(units.is_conversion(factor * exact[0] / exact[1]) for factor in factors):
            return True
    degree, numbers = acb.pi() / 180, failure.numbers
    return numbers is not None and any(values.agree(values.times(a, degree), b) for a, b in (numbers, numbers[::-1]))


def is_cut_to_a_whole(failure: Failure) -> bool:
    if not failure.numbers or type(right := failure.numbers[1]) is not fmpq or right.q != 1:
        return False
    is_near = values.magnitude(values.subtracted(*failure.numbers)) < 1
    return bool(is_near) and (abs(right) >= COUNTABLE or failure.says(Hint.WHOLE, Hint.ROUNDS, Hint.AMOUNT_FOLLOWS))


def is_roughly_right(failure: Failure) -> bool:
    if not failure.numbers or not failure.says(Hint.ROUNDS):
        return False
    return bool(values.magnitude(values.subtracted(*failure.numbers)) < values.magnitude(failure.numbers[0]) / 20)


def is_clipped(failure: Failure) -> bool:
    return failure.numbers is not None and integer(failure.link.right) is not None and failure.says(Hint.CLIPS)


def is_congruence(failure: Failure) -> bool:
    """At whole numbers, do the sides differ by a multiple of a modulus that the text names?"""
    moduli = set(failure.context.discourse.moduli)
    reaches_far = any(isinstance(part, t.Apply) and part.function == "mod" for part in failure.goal.parts)
    if (not moduli and failure.says(Hint.MODULAR)) or (reaches_far and not failure.goal.is_closed):
        return True
    if (exact := _exact(failure)) and 0 <= exact[1] <= 24 and failure.says(Hint.CLOCK):
        moduli |= {7, 12}
    if not moduli or failure.goal.world.shapes:
        return False
    samples = Trial(failure.goal, Budget()).samples(("small",), 1 if failure.goal.is_closed else 4)
    gaps = [cell for each in samples for cell in values.entries(values.subtracted(each.left, each.right))]
    if not gaps or not all(type(gap) is fmpq for gap in gaps):
        return False
    return any(all(gap.p % modulus == 0 for gap in gaps) for modulus in moduli)


def holds_in_a_base(failure: Failure) -> bool:
    """With the numerals of either side, or of both, read in a base that the text names."""
    if not failure.numbers:
        return False

    def read(term: Term, base: int) -> Term:
        if not isinstance(term, t.Number):
            return term.rebuilt(lambda part: read(part, base))
        whole, _, decimals = term.digits.rstrip("…").partition(".")
        return number(fmpq(int(whole + decimals, base), base ** len(decimals)))

    sides = failure.goal.left, failure.goal.right
    for base in range(2, 21) if failure.says(Hint.OTHER_BASE) else failure.context.discourse.bases:
        for bases in ((base, base), (10, base), (base, 10)):
            with suppress(ValueError, Undefined):
                if values.agree(*(_value(failure, term) for term in map(read, sides, bases, strict=True))):
                    return True
    return False


def carries_on(failure: Failure) -> bool:
    """`3 + 4 = 7 × 2 = 14`: is the left side's value the first operand of the right?"""
    operand = failure.goal.right
    with suppress(Undefined, Undecidable):
        while (
            failure.numbers
            and not failure.link.is_last
            and isinstance(operand, t.Add | t.Product | t.Quotient | t.Power)
        ):
            operand = operand.parts[0]
            if values.agree(_value(failure, operand), failure.numbers[0]):
                return True
    return False


def is_other_notation(failure: Failure) -> bool:
    """What reads as arithmetic may be a range, a label, a cycle, a programmer's operator or a shop's percentage."""
    link, exact = failure.link, _exact(failure)
    if not exact:
        return False
    left, right = exact
    texts = [token.text for token in link.chain.sides[link.index].tokens]
    if (
        link.chain.is_plain
        and link.is_first
        and texts[1:2] == ["-"]
        and (_is_range(failure) or failure.says(Hint.NUMBERED))
    ):
        return True
    if link.chain.is_plain and link.left.op == "pow":
        base, exponent = map(integer, link.left.args)
        return base is not None and exponent is not None and base ^ exponent == right
    if link.left.op == "add" and link.left.args[0].op == "num" and failure.goal.has(t.Percent):
        whole = literal(link.left.args[0].name)
        return bool(whole * (1 + left - whole) == right)  # `80 - 25%` as a quarter off 80
    return _is_labelled(link.right) or (link.is_first and _combines_equations(link.left))


def _is_range(failure: Failure) -> bool:
    """As in "pages 10-20"."""
    tokens = failure.link.chain.sides[0].tokens
    if len(tokens) != 3 or not (tokens[0].text + tokens[2].text).isdecimal() or (integer(failure.link.right) or 0) < 1:
        return False
    return int(tokens[0].text) < int(tokens[2].text) and tokens[0].end + 1 == tokens[2].start


def _is_labelled(term: Syntax) -> bool:
    """A whole number in brackets that it does not need."""
    return term.op == "paren" and (integer(term) or 0) > 0


def _combines_equations(side: Syntax) -> bool:
    """As in `(3) - 2(1)`."""
    terms = [term.args[0] if term.op == "neg" else term for term in side.args] if side.op == "add" else []
    return (
        len(terms) <= 3
        and any(map(_is_labelled, terms))
        and all(sum(map(_is_labelled, walk(term))) == 1 for term in terms)
    )
