"""A claim under each of its readings, ready to be evaluated."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from manual.check.context.context import Context, Definition, Fact
from manual.check.context.conventions import OPTIONS
from manual.check.reading.choices import CHARITABLE, CONVENTIONS, INDEPENDENT, Choices, Level, each_choice
from manual.check.reading.expansions import as_remainder, up_to_a_constant
from manual.check.reading.kinds import world_of
from manual.check.reading.meaning import Meaning
from manual.discourse.hints import Hint
from manual.discourse.statements import Statement
from manual.maths import term as t
from manual.maths.obligation import Obligation
from manual.maths.term import Term
from manual.maths.terms import ONE, add, forms, free_symbols, mul, walk
from manual.model.undecidable import Undecidable
from manual.syntax.tree import Syntax


@dataclass(frozen=True)
class Claim:
    """As parsed. `options` are further right sides, of which one is enough, as in a list of roots."""

    relation: str
    left: Syntax
    right: Syntax
    options: tuple[Syntax, ...] = ()
    premises: tuple[Fact, ...] = ()
    hidden: frozenset[str] = frozenset()
    is_proof_only: bool = False  # a proof may leave out a premise that cannot be read; a counterexample may not
    as_numbers: bool = False  # the case where every size is one: it shows a slip, but confirms nothing


@dataclass(frozen=True)
class Reading:
    goal: Obligation
    claim: Claim
    level: Level
    choices: Choices
    definitions: tuple[Definition, ...]
    facts: tuple[Fact, ...]  # behind the goal's equations and then its conditions
    opaque: frozenset[str]  # parts that are known only by how they are written
    charities: tuple[str, ...]  # what it takes for granted that the text does not say

    @property
    def labels(self) -> list[str]:
        """How it differs from the usual reading."""
        unusual = ((name, option) for name, option in self.choices.conventions.items() if option != OPTIONS[name][0])
        return [*self.choices.departures, *(CONVENTIONS[name].format(option) for name, option in unusual)]

    @property
    def slips(self) -> tuple[Statement | None, ...]:
        """Where the wrong values and equations that it uses were written."""
        used: tuple[Definition | Fact, ...] = (*self.definitions, *self.facts)
        return tuple(each.statement for each in used if each.has_slip)


Made = dict[tuple[object, ...], tuple[Reading | Undecidable, Choices]]


def readings(
    context: Context, claim: Claim, level: Level, *, charitable: bool = False, made: Made | None = None
) -> Iterator[Reading]:
    """The usual reading first. One whose shapes do not fit is no reading, nor another that cannot be read.

    `made` keeps them for as long as the context stays as it is.
    """
    made = {} if made is None else made
    failure: Undecidable | None = None
    found = False
    is_independent = context.statement is not None and context.statement.says(Hint.INDEPENDENT)
    for choices in each_choice(without=set() if charitable else CHARITABLE - {INDEPENDENT if is_independent else ""}):
        key = claim, level, *choices.picks.items()
        if key not in made:
            try:
                made[key] = reading(context, claim, level, choices), choices
            except Undecidable as error:
                made[key] = error, choices
        each, choices.met = made[key][0], made[key][1].met
        if isinstance(each, Undecidable):
            if each.reason != "shapes" and not (choices.picks and each.reason == "unsupported"):
                raise each
            failure = failure or each
            continue
        found = True
        if charitable or not each.charities:
            yield each
    if failure and not found:
        raise failure


def reading(context: Context, claim: Claim, level: Level, choices: Choices) -> Reading:
    meaning = Meaning(context, choices, level, claim.left, claim.right, *claim.options, hidden=claim.hidden)
    left, right, *options = sides(meaning, claim.relation, meaning.roots)
    if claim.as_numbers:
        left, right = as_number(left), as_number(right)
    definitions = meaning.used
    premises: dict[Fact, t.Relation] = {}
    for fact in claim.premises:
        # A proof is looked for in far more places than it is found, so its premises are read in one way only.
        own = Meaning(
            context,
            Choices(choices.picks) if claim.is_proof_only else choices,
            level,
            fact.left,
            fact.right,
            hidden=claim.hidden,
        )
        try:
            premises[fact] = t.Relation(fact.relation, *own.all_of(own.roots))
            definitions |= own.used
        except Undecidable:
            if not claim.is_proof_only:
                raise
    relation = "=" if claim.relation == "\\propto" else claim.relation
    goals = (t.Relation(relation, left, each) for each in (right, *options))
    world, clash = world_of(context, choices, [*goals, *premises.values()], as_numbers=claim.as_numbers)
    equations = {fact: each for fact, each in premises.items() if each.sign == "="}
    conditions = {fact: each for fact, each in premises.items() if each.sign != "="}
    world = replace(world, has_conditions=True) if conditions else world
    goal = Obligation(
        relation, left, right, world, tuple(options), tuple(equations.values()), tuple(conditions.values()), clash
    )
    return Reading(
        goal,
        claim,
        level,
        choices,
        tuple(definitions.values()),
        (*equations, *conditions),
        frozenset(meaning.opaque_names),
        _charities(context, choices, goal),
    )


def as_number(term: Term) -> Term:
    if isinstance(term, t.Matrix | t.Entry) or (isinstance(term, t.Product) and term.kind == "cross"):
        raise Undecidable("shapes")
    return ONE if isinstance(term, t.Eye) else term.rebuilt(as_number)


def _charities(context: Context, choices: Choices, goal: Obligation) -> tuple[str, ...]:
    found = [label for label in choices.departures if label in CHARITABLE]
    statement = context.statement
    if INDEPENDENT in found and len(goal.world.random) == 2 and statement and statement.says(Hint.INDEPENDENT):
        found.remove(INDEPENDENT)
    for name, option in choices.conventions.items():
        if name in choices.met and option not in context.conventions.allowed(name):
            found.append(CONVENTIONS[name].format(option))
    return tuple(found)


def sides(meaning: Meaning, relation: str, trees: tuple[Syntax, ...]) -> tuple[Term, ...]:
    """The left side, the right side and its options, with ± spelt out and indefinite integrals differentiated."""
    if pair := up_to_a_constant(meaning, relation, *trees[:2]) or (
        relation == "=" and as_remainder(meaning, *trees[:2])
    ):
        return pair
    left, right, *options = meaning.all_of(trees)
    if meaning.usage.of("pm", "mp") and any(part.op in ("pm", "mp") for part in meaning.parts):
        meaning.sign = -1
        other_left, *others = meaning.all_of(trees)
        meaning.sign = 1
        if other_left == left:
            options += others
        elif others[0] == right:
            left, right, options = right, left, [other_left]
        else:
            order = -1 if meaning.choices.pick("the signs crossed") else 1
            left, right = t.Matrix((left, other_left)), t.Matrix((right, others[0])[::order])
    if t.Antiderivative in forms(left, right):
        left, right = _slopes(left, right)
    return left, right, *options


def _slopes(left: Term, right: Term) -> tuple[Term, Term]:
    """Indefinite integrals are equal when their derivatives are. Nested ones are left as they are."""
    variables = {part.variable for part in walk(left, right) if isinstance(part, t.Antiderivative)}
    variable = min(variables)

    def slope(term: Term) -> Term:
        varying = [part for part in term.parts if variable in free_symbols(part)]
        if isinstance(term, t.Antiderivative):
            return term.operand
        if isinstance(term, t.Add) and varying:
            return add(*map(slope, varying))
        if isinstance(term, t.Negative):
            return t.Negative(slope(term.operand))
        if isinstance(term, t.Product) and len(varying) == 1:
            return mul(*(slope(part) if part is varying[0] else part for part in term.parts))
        return t.Derivative(term, t.Symbol(variable))

    slopes = slope(left), slope(right)
    return slopes if len(variables) == 1 and t.Antiderivative not in forms(*slopes) else (left, right)
