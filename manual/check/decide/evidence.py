"""Most relations in a solution are no identities, so failing is not enough: one of these must show a slip."""

from collections.abc import Callable

from manual.check.decide.examine import Examiner
from manual.check.decide.failure import OPERATORS, Failure
from manual.check.decide.quantifiers import is_claimed_for_all, may_count
from manual.check.reading.choices import Level
from manual.check.reading.readings import Claim
from manual.discourse.hints import Hint
from manual.maths import term as t
from manual.maths import values
from manual.maths.evaluate.evaluator import Budget
from manual.maths.obligation import Obligation
from manual.maths.relations import ORDERS
from manual.maths.terms import forms, free_symbols, walk
from manual.maths.topics.probability import stated_independence
from manual.maths.trial import Trial
from manual.model.undecidable import Undecidable
from manual.syntax import names, tree
from manual.syntax.notation import show

MAX_UNTIED = 4


def _is_all_numbers(failure: Failure) -> bool:
    return failure.goal.is_closed


def _is_mended(failure: Failure) -> bool:
    return failure.fix is not None


def _is_identity_sized(failure: Failure) -> bool:
    """Is everything in it spelt out, and the same on both sides? Other values of an unknown function, or other
    members of a sequence, may be tied to these in ways that the formulas do not show.
    """
    goal, link = failure.balanced, failure.link
    if goal is None or goal.relation != "=" or (names.is_name(link.left) and names.is_name(link.right)):
        return False

    if failure.known.reading.opaque and not failure.overlap.is_near_miss:
        return False
    if any(isinstance(part, t.SumOver) and part.region for part in failure.goal.parts):
        return False
    left, right = ({part for part in walk(side) if isinstance(part, t.Call)} for side in (goal.left, goal.right))
    return left == right and not _has_other_members(failure, goal) and not failure.goal.has(t.Chance)


def _is_crowded(failure: Failure) -> bool:
    """Among many quantities some are tied by a constraint or a definition, often pages away."""
    return len(failure.plain.goal.symbols - failure.goal.world.wholes) > MAX_UNTIED


def _has_other_members(failure: Failure, goal: Obligation) -> bool:
    left, right = ({part for part in walk(side) if isinstance(part, t.Member)} for side in (goal.left, goal.right))
    ranks = [{(member.family, len(member.parts)) for member in side} for side in (left, right)]
    return ranks[0] != ranks[1] or (left != right and not goal.has(*OPERATORS) and failure.overlap.shared < 2)


def _is_worked_out(failure: Failure) -> bool:
    """Is the left side something to be worked out, such as a derivative, a sum or a defined function's value?"""
    if not _is_identity_sized(failure) or not failure.balanced:
        return False
    link, goal = failure.link, failure.balanced
    left = tree.unwrapped(link.left)
    definitions = (failure.plain if goal is failure.plain.goal else failure.known).reading.definitions
    named = {names.label(definition.subject) for definition in definitions}
    is_instance = left.op in ("apply", "sub") and any(definition.parameters for definition in definitions)
    is_combination = not names.is_name(left) and len(names.mentioned(left)) > 1 and names.mentioned(left) <= named
    # Within a chain, all that the left side names may have been given a value in the right side's symbols.
    is_put_in = goal.unknown[0].isdisjoint(failure.plain.goal.unknown[0]) and bool(definitions)
    is_combination |= is_put_in and not link.is_first and not names.is_name(left)
    is_operation = not forms(goal.left).isdisjoint(OPERATORS) or any(
        part.op == "antiderivative" for part in tree.walk(left)
    )
    # With the same kind of thing on both sides, nothing was worked out: it may as well be an equation.
    if link.is_alone and _is_symmetric(link.left, link.right) and not failure.overlap.is_near_miss:
        return False
    if is_operation or goal.clash:
        # A sum over a sequence is not worked out, only rearranged, and its members may be tied together.
        is_rearranged = goal.has(t.Member) and not goal.has(t.Integral, t.Limit)
        return bool(goal.clash) or goal.has(t.Derivative) or not (is_rearranged or _is_crowded(failure))
    return (is_instance or is_combination) and not failure.outlook.is_solved_later(link, failure.symbols)


def _is_symmetric(left: tree.Syntax, right: tree.Syntax) -> bool:
    def heads(side: tree.Syntax) -> set[str]:
        parts = (part for part in tree.walk(side) if part.op in ("apply", "sum", "over", "sum-all"))
        return {part.args[0].name if part.op == "apply" else "sum" for part in parts}

    return all(part.op not in ("deriv", "prime") for part in tree.walk(left)) and not heads(left).isdisjoint(
        heads(right)
    )


def _is_rewriting(failure: Failure) -> bool:
    """Is the right side put forward as another form of the left?"""
    link, outlook, symbols = failure.link, failure.outlook, failure.symbols
    if not _is_identity_sized(failure) or _is_crowded(failure) or (link.assignment and link.is_first):
        return False
    is_near = failure.overlap.is_near_miss
    is_solved = outlook.is_solved_later(link, symbols)
    is_unknown = is_solved or outlook.is_asked_about(symbols)
    if not link.is_alone:
        if names.is_name(link.right) and (failure.goal.world.shapes or failure.goal.has(t.Call)):
            return False  # It uses a property of that matrix or function, as in P² = P.
        is_inner = not link.is_first and not link.is_last
        if is_solved or link.statement.is_laid_down or (is_unknown and not is_inner):
            return is_near and not (link.is_first and is_solved)
        return is_near or failure.says(Hint.REWRITES) or _is_elementary(failure)
    is_announced = failure.says(Hint.REWRITES, Hint.UNIVERSAL) or _follows_identity(failure)
    if is_unknown:
        is_expanded = _is_factored(link.left) != _is_factored(link.right) and failure.overlap.shared > 1
        return is_announced and is_near and (is_expanded or not is_solved)
    return is_announced or (is_near and (not link.statement.is_concluded or bool(failure.goal.world.shapes)))


def _is_elementary(failure: Failure) -> bool:
    """Matrices, maps, sequences and unknown functions mostly have properties that a chain uses without a word."""
    goal = failure.plain.goal
    is_structured = bool(goal.world.shapes) or goal.has(t.Member, t.Call) or any(map(names.is_capital, goal.symbols))
    return not is_structured and len(goal.symbols) < 3


def _follows_identity(failure: Failure) -> bool:
    return failure.link.statement.is_concluded and not failure.symbols.isdisjoint(failure.context.in_identities)


def _is_factored(side: tree.Syntax) -> bool:
    side = tree.unwrapped(side)
    return side.op not in ("add", "div") and any(part.op == "add" for part in tree.walk(side))


def is_the_odd_one_out(failure: Failure) -> bool:
    """Do the sides before and after its right side agree, without being spelt the same?"""
    link = failure.link
    if (
        link.is_last
        or {link.relation, link.chain.signs[link.index + 1].text} != {"="}
        or not _is_identity_sized(failure)
    ):
        return False
    after = link.chain.sides[link.index + 2].tree
    if not after or show(link.left) == show(after):
        return False
    try:
        return Examiner(failure.context).test(Claim("=", link.left, after), Level.LAST).holds
    except Undecidable:
        return False


def _is_law_of_chance(failure: Failure) -> bool:
    """The sum, product and Bayes rules, and those of expectation, hold whatever the distribution is."""
    goal, link = failure.goal, failure.link
    chances = [part for part in goal.parts if isinstance(part, t.Chance)]
    if not chances or not failure.balanced or goal.relation != "=" or stated_independence(goal.left, goal.right):
        return False
    if goal.has(t.Call):  # An unknown function may be random itself, or be a probability that is not in the table.
        return False
    left, right = (
        {name for part in walk(side) if isinstance(part, t.Chance) for name in free_symbols(part)}
        for side in (goal.left, goal.right)
    )
    is_value_list = isinstance(goal.right, t.Add) and not goal.has(t.SumOver, t.Apply)
    is_law = (any(each.given.members for each in chances) or goal.has(t.SumOver)) and not is_value_list
    # Values or laws given to these variables elsewhere are not in the table.
    has_values = any(
        not names.mentioned(definition.subject).isdisjoint(goal.world.random)
        for definition in failure.context.definitions.values()
        if definition.subject.op in ("moment", "apply")
        and (names.is_closed(definition.last) or any(part.op == "given" for part in definition.subject.args))
    )
    are_names = names.is_name(link.left) and names.is_name(link.right) and goal.has(t.SumOver)
    return is_law and bool(left and right) and (left <= right or right <= left) and not has_values and not are_names


def _is_general_inequality(failure: Failure) -> bool:
    link, goal = failure.link, failure.goal
    if goal.relation not in ORDERS or not failure.balanced or goal.has(t.Chance, t.Call):
        return False
    if failure.known.reading.opaque or _has_other_members(failure, failure.balanced):
        return False
    if any(not fact.is_definition for fact in failure.context.connected(failure.symbols, equations=False)):
        return False
    is_universal = (
        failure.says(Hint.UNIVERSAL) and link.statement.is_unqualified and not may_count(link.statement, goal)
    )
    if is_universal or failure.says(Hint.NAMED_INEQUALITY) or (link.is_alone and _follows_identity(failure)):
        return True
    is_estimate = any(sign.text == "=" for sign in link.chain.signs) and not failure.known.reading.definitions
    # A free constant beside the variable is there to be chosen large or small enough.
    is_estimate = is_estimate and sum(not failure.context.kind(name) for name in goal.symbols) < 2
    return is_estimate and not failure.outlook.is_asked_about(failure.symbols) and _fails_at_any_scale(failure)


def _fails_at_any_scale(failure: Failure) -> bool:
    """An estimate may take its symbols for at least one, or for probabilities, without saying so."""
    world, scales = failure.goal.world, set()
    for sample in Trial(failure.goal, Budget()).samples(("unit", "wide", "spread"), 36):
        drawn = sample.point.values.items()
        loose = [value for (name, _), value in drawn if name not in world.wholes and name not in world.domains]
        sizes = [values.magnitude(cell) for value in loose for cell in values.entries(value)]
        if not sample.holds:
            scales |= {scale for scale in (False, True) if all((size >= 1) == scale for size in sizes)}
    return len(scales) == 2


def is_said_of_all(failure: Failure) -> bool:
    link, goal = failure.link, failure.plain.goal
    if not link.is_alone or link.assignment or failure.known.reading.opaque or failure.known.reading.definitions:
        return False
    return not goal.has(t.Call, t.Member, t.Chance) and is_claimed_for_all(failure.context, goal)


EVIDENCE: dict[str, Callable[[Failure], bool]] = {
    "all-numbers": _is_all_numbers,
    "one-edit": _is_mended,
    "worked-out": _is_worked_out,
    "rewriting": _is_rewriting,
    "law-of-chance": _is_law_of_chance,
    "general-inequality": _is_general_inequality,
    "for-all": is_said_of_all,
    "odd-one-out": is_the_odd_one_out,
}


def has_evidence(failure: Failure) -> bool:
    return any(shows(failure) for shows in EVIDENCE.values())
