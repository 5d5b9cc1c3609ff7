"""What each symbol of a step may be: a whole number, a complex one, a random variable, a vector or a matrix."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations

from manual.check.context.context import Context
from manual.check.reading.choices import AS_MATRICES, INDEPENDENT, OTHER_SIZES, SYMMETRIC, TWO_VALUED, Choices
from manual.discourse.hints import Hint
from manual.discourse.subjects import Subject
from manual.maths import term as t
from manual.maths.domains import ANY, Domain, Kind, parse_domain
from manual.maths.obligation import World
from manual.maths.relations import ORDERS
from manual.maths.shapes import SCALAR, ShapeClash, Shapes
from manual.maths.terms import forms, free_symbols, integer, unknowns, walk
from manual.maths.topics.functions import FUNCTIONS
from manual.maths.topics.probability import Independence, mutually_independent
from manual.model.undecidable import Undecidable, unsupported
from manual.syntax import names

_USUAL_VECTORS = frozenset("xyzuvwb")
_USUAL_MATRICES = frozenset("ABCPQSTUVWX")
_USUALLY_COMPLEX = frozenset({"z", "w", "\\zeta"})
_LABELS = (parse_domain("integer >= 0 <= 1"), parse_domain("odd >= -1 <= 1"))
MAX_LOOSE = 8  # symbols whose kind is searched for
Clash = tuple[str, str] | None


@dataclass
class _Roles:
    """What the places where symbols stand say of them."""

    keys: dict[str, None] = field(default_factory=dict)
    wholes: set[str] = field(default_factory=set)
    indices: set[str] = field(default_factory=set)
    counters: set[str] = field(default_factory=set)
    random: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)
    cells: set[str] = field(default_factory=set)
    exponents: set[str] = field(default_factory=set)
    products: list[tuple[t.Term, ...]] = field(default_factory=list)
    powers: list[t.Power] = field(default_factory=list)
    is_linear: bool = False
    is_imaginary: bool = False
    rounds_or_turns: bool = False

    def note(self, part: t.Term) -> None:
        match part:
            case t.Symbol(name):
                self.keys[name] = None
            case t.Product(factors):
                self.products.append(factors)
            case t.Number() | t.Add() | t.Negative() | t.Quotient():
                pass
            case t.Power(base, exponent):
                self.exponents |= _bare(exponent)
                self.powers.append(part)
                self.wholes |= unknowns(exponent) if (integer(base) or 0) < 0 else set()
            case t.Member(family, indices):
                self.keys[family] = None
                self.wholes.update(*map(free_symbols, indices))
            case t.Apply(name, arguments):
                if name == "delta":
                    self.indices.update(*map(free_symbols, arguments))
                elif FUNCTIONS[name].whole_arguments:
                    self.wholes |= unknowns(*arguments)
                self.exponents |= _bare(arguments[0]) if name == "exp" else set()
                self.rounds_or_turns |= name in ("floor", "ceil", "sin", "cos")
            case t.Series(_, variable, lower, upper):
                self.wholes |= {name for name in unknowns(lower, upper) if not name.endswith("()")}
                self.counters.add(variable)
            case t.Call(name):
                self.functions.add(name)
            case t.Entry():
                self.indices.update(*map(free_symbols, part.parts[1:]))
            case t.Derivative(_, t.Member(_, indices)):
                self.indices.update(*map(free_symbols, indices))
            case t.Chance():
                self.random |= free_symbols(part)
                self.keys |= dict.fromkeys(sorted(free_symbols(part)))
            case t.Matrix() | t.Eye():
                self.is_linear = True
                self.cells |= unknowns(*part.parts)
            case t.Constant("i"):
                self.is_imaginary = True


def _bare(exponent: t.Term) -> frozenset[str]:
    """Its symbols, unless it has a way to make a number of a matrix."""
    return free_symbols(exponent) if forms(exponent).isdisjoint({t.Transpose, t.Apply, t.Norm}) else frozenset()


def world_of(
    context: Context, choices: Choices, relations: Sequence[t.Relation], *, as_numbers: bool = False
) -> tuple[World, Clash]:
    """The first relation is the goal."""
    roles = _Roles()
    for part in walk(*(side for relation in relations for side in relation.parts)):
        roles.note(part)
    keys = roles.keys
    if not keys and not roles.is_linear:
        return World(imaginary=roles.is_imaginary or context.discourse.is_about(Subject.COMPLEX)), None
    sizes = {size for key in keys if key in context.domains for size in context.domains[key].shape or ()}
    wholes = roles.wholes | roles.indices | (sizes & keys.keys())
    # n counts things, where it matters: under a floor, in an angle or in an estimate.
    if (
        "n" in keys
        and not context.domains.get("n", ANY).high
        and (relations[0].sign in ORDERS or roles.rounds_or_turns)
    ):
        wholes |= {"n", "m"} & keys.keys() if roles.rounds_or_turns else {"n"}
    free = [key for key in keys if key not in wholes and key not in roles.counters]
    shapes, domains, clash = (
        (Shapes(), context.domains, None)
        if as_numbers
        else _shapes(context, context.domains, choices, relations, free, roles)
    )
    if clash and choices.pick(OTHER_SIZES):  # The slip may be where the sizes were stated.
        sizeless = {name: replace(domain, shape=None) for name, domain in context.domains.items()}
        shapes, domains, clash = _shapes(context, sizeless, choices, relations, free, roles)
    label = "y[]" if "y[]" in keys else "y" if "y" in keys and "1-y" in context.discourse.notation else None
    if label and label not in domains and not context.kind(label) and (pick := choices.pick(TWO_VALUED, 3)):
        domains = domains | {label: _LABELS[pick - 1]}
    if context.usage.is_complex:
        unsaid = (
            key for key in free if key not in domains and (key in _USUALLY_COMPLEX or key in context.usage.arrays)
        )
        domains = domains | dict.fromkeys(unsaid, ANY.with_traits("complex"))
    is_imaginary = roles.is_imaginary or any("complex" in domains.get(key, ANY).traits for key in keys)
    variables, independences = _dependence(context, choices, roles.random)
    wholes |= shapes.size_symbols()
    for power in roles.powers if shapes else ():
        with suppress(ShapeClash):
            wholes |= free_symbols(power.exponent) if shapes.of(power.base) != SCALAR else set()
    return World(
        domains, shapes, frozenset(wholes), frozenset(roles.indices), variables, independences, is_imaginary
    ), clash


def _dependence(
    context: Context, choices: Choices, random: set[str]
) -> tuple[tuple[str, ...], tuple[Independence, ...]]:
    if not random:
        return (), ()
    stated = context.independences
    variables = random.union(*(first | second | given for first, second, given in stated if random & (first | second)))
    independences = tuple(each for each in stated if each.first | each.second | each.given <= variables)
    if len(random) > 1 and not context.usage.allows_dependence and choices.pick(INDEPENDENT):
        independences = mutually_independent(sorted(variables))
    return tuple(sorted(variables)), independences


def _may_not_commute(context: Context, loose: list[str]) -> list[str]:
    """Letters that nothing shows to be numbers."""
    is_abstract = context.statement is not None and context.statement.says(Hint.NO_COMMUTING)
    letters = [key for key in loose if len(key) == 1 and key.isascii() and (is_abstract or key.isupper())]
    return [key for key in letters if key not in context.usage.scalars]


def _are_multiplied(letters: set[str], roles: _Roles) -> bool:
    return any(sum(not letters.isdisjoint(free_symbols(each)) for each in factors) > 1 for factors in roles.products)


def _shapes(
    context: Context,
    stated: dict[str, Domain],
    choices: Choices,
    relations: Sequence[t.Relation],
    keys: list[str],
    roles: _Roles,
) -> tuple[Shapes, dict[str, Domain], Clash]:
    """Symbols of no stated kind take the usual one, or the fewest changes from it that make the shapes fit."""
    certain = {key: kind for key in (*keys, *sorted(roles.functions)) if (kind := context.kind(key))}
    loose = [key for key in keys if key not in certain and key not in roles.cells and not context.is_scalar(key)]
    about_matrices = not _USUAL_MATRICES.isdisjoint(loose) and context.discourse.is_about(Subject.MATRICES)
    if not (certain or roles.is_linear or about_matrices):
        unsure = _may_not_commute(context, loose)
        if len(unsure) < 2 or not _are_multiplied(set(unsure), roles) or not choices.pick(AS_MATRICES):
            return Shapes(), stated, None
        certain, loose = dict.fromkeys(unsure, "matrix"), [key for key in loose if key not in unsure]
    if about_matrices and not _USUAL_MATRICES.isdisjoint(roles.exponents.intersection(loose)):
        raise unsupported("a matrix exponential")  # or else only numbers would fit, and they commute
    array: dict[str, Kind] = {key: "matrix" if names.is_capital(key) else "vector" for key in loose[:MAX_LOOSE]}
    has_matrix = "matrix" in certain.values() or about_matrices
    usual = {
        key
        for key in array
        if not key.endswith("[]") and (names.is_capital(key) or (has_matrix and names.letter(key) in _USUAL_VECTORS))
    }
    domains = _with_conventions(context, stated, choices, certain | {key: array[key] for key in usual})
    clash = None
    failures: list[tuple[set[str], set[str]]] = []  # the symbols met before a clash, and which of them were changed
    for changed in (set(each) for count in range(4) for each in combinations(array, count)):
        if any(changed & met == were_changed for met, were_changed in failures):
            continue
        shapes = Shapes(certain | {key: array[key] for key in array if (key in usual) != (key in changed)}, domains)
        try:
            for relation in relations:
                shapes.equate(relation.parts, transposable=True)
        except ShapeClash as error:
            clash = clash or (error.sizes if not changed else None)
            if not clash:
                failures.append((shapes.consulted, changed & shapes.consulted))
                continue
        if not clash:
            return shapes, domains, None
        break
    if clash and clash[0].isdigit() == clash[1].isdigit():
        return Shapes(), domains, clash
    raise Undecidable("shapes")


def _with_conventions(
    context: Context, stated: dict[str, Domain], choices: Choices, kinds: dict[str, Kind]
) -> dict[str, Domain]:
    domains = dict(stated)
    matrices = [key for key, kind in kinds.items() if kind == "matrix" and key not in context.declared]
    if not matrices:
        return domains

    def assume(keys: list[str], trait: str) -> None:
        for key in keys:
            domain, shape = domains.get(key, ANY), context.domains.get(key, ANY).shape
            if shape is None or shape[0] == shape[1]:
                domains[key] = replace(domain, traits=domain.traits | {trait})

    covariances = [key for key in matrices if names.letter(key) in ("\\Sigma", "\\Lambda")]
    rotations = [key for key in matrices if names.letter(key) in ("U", "V", "Q")]
    is_decomposed = (covariances or rotations) and context.discourse.is_about(Subject.ORTHOGONALITY)
    if is_decomposed and choices.pick("U, V and Q orthogonal, and Σ and Λ diagonal"):
        assume(rotations, "orthogonal")
        assume(covariances, "diagonal")
    elif covariances and not choices.pick("Σ and Λ not symmetric"):
        assume(covariances, "definite")
    if choices.pick(SYMMETRIC):
        assume([key for key in matrices if "orthogonal" not in domains.get(key, ANY).traits], "symmetric")
    return domains
