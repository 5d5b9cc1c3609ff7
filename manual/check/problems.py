"""A claim under each of its readings, ready to be evaluated: trees, shapes, domains and assumptions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, islice, product

from manual.check.calls import AS_A_FACTOR
from manual.check.meaning import Choices, Level, Meaning
from manual.check.scope import Definition, Fact, Scope
from manual.discourse import cues
from manual.maths.domains import ANY, Domain, parse_domain
from manual.maths.evaluate.sampling import World
from manual.maths.expr import Expr, Undecidable, add, free_symbols, integer, mul, node, unknowns, unsupported, walk
from manual.maths.shapes import ShapeClash, Shapes
from manual.maths.topics import units
from manual.maths.topics.functions import FUNCTIONS
from manual.maths.topics.probability import mutually_independent
from manual.syntax import names

MAX_READINGS = 16
SYMMETRIC = "symmetric matrices"
INDEPENDENT = "independent variables"
TWO_VALUED = "y as a label with two values"
# Readings that can spare a step, but that the text gives no ground to confirm it by.
CHARITABLE = frozenset(
    {AS_A_FACTOR, TWO_VALUED, SYMMETRIC, INDEPENDENT, "% as a mere label", "a product, not a mixed number"}
)
_USUAL_VECTORS = frozenset("xyzuvwb")
_USUAL_MATRICES = frozenset("ABCPQSUVWX")
ORDERS = frozenset({"<", ">", "\\le", "\\ge"})
_LABELS = (parse_domain("integer >= 0 <= 1"), parse_domain("odd >= -1 <= 1"))
_NO_SHAPES = Shapes({}, {})


@dataclass(frozen=True)
class Claim:
    """As parsed. `options` are further right sides, of which one is enough, as in a list of roots."""

    relation: str
    left: Expr
    right: Expr
    options: tuple[Expr, ...] = ()
    premises: tuple[Fact, ...] = ()
    hidden: frozenset[str] = frozenset()
    is_proof_only: bool = False  # a proof may leave out a premise that cannot be read; a counterexample may not


@dataclass(frozen=True)
class Problem:
    relation: str
    left: Expr
    right: Expr
    world: World
    options: tuple[Expr, ...] = ()
    equations: tuple[tuple[Expr, Expr], ...] = ()
    conditions: tuple[Expr, ...] = ()
    definitions: tuple[Definition, ...] = ()
    labels: tuple[str, ...] = ()  # how this reading differs from the usual one
    clash: tuple[str, str] | None = None  # two stated sizes that would have to be equal
    unknown: tuple[set[str], set[str]] = field(default=(set(), set()), compare=False)

    @property
    def is_closed(self) -> bool:
        return not (self.unknown[0] or self.unknown[1])

    @cached_property
    def parts(self) -> list[Expr]:
        return list(walk(self.left, self.right))

    @cached_property
    def ops(self) -> set[str]:
        return {part.op for part in self.parts}


def readings(scope: Scope, claim: Claim, level: Level) -> Iterator[Problem]:
    """The usual reading first. One whose shapes do not fit is no reading."""
    usual = Choices()
    failure: Undecidable | None = None
    found = False
    for choices in _choices(usual):
        try:
            problem = _problem(scope, claim, level, choices)
        except Undecidable as error:
            if error.reason != "shapes":
                raise
            failure = failure or error
            continue
        found = True
        yield problem
    if failure and not found:
        raise failure


def _choices(usual: Choices) -> Iterator[Choices]:
    yield usual
    labels = list(usual.met)
    if len(labels) > 8:
        raise Undecidable("ambiguous")
    picks = sorted(product(*(range(usual.met[label]) for label in labels)), key=lambda each: sum(map(bool, each)))
    for chosen in islice(picks, 1, MAX_READINGS):
        yield Choices(dict(zip(labels, chosen, strict=True)))
    if len(picks) > MAX_READINGS * 2:
        raise Undecidable("ambiguous")


def unit_names(expr: Expr) -> set[str]:
    return {
        part.name.removesuffix("s") if len(part.name) > 3 else part.name for part in walk(expr) if part.op == "unit"
    }


def _problem(scope: Scope, claim: Claim, level: Level, choices: Choices) -> Problem:
    meaning = Meaning(scope, choices, level, hidden=claim.hidden)
    if scope.survey.of("unit"):
        stated = unit_names(claim.left), unit_names(claim.right)
        both = stated[0] | stated[1]
        meaning.drops_units = len(both) < 2 or not all(stated) or not any(map(units.unit, both))
    left, right, *options = meaning.read(claim.left, claim.right, *claim.options)
    if scope.survey.of("pm", "mp") and any(part.op in ("pm", "mp") for part in walk(*meaning.roots)):
        meaning.sign = -1
        other_left, *others = meaning.read(*meaning.roots)
        if other_left == left:
            options += others
        elif others[0] == right:
            left, right, options = right, left, [other_left]
        else:
            order = -1 if choices.pick("the signs crossed") else 1
            left, right = (
                node("matrix", left, other_left, name="1"),
                node("matrix", *(right, others[0])[::order], name="1"),
            )
        meaning.sign = 1
    if scope.survey.of("antiderivative"):
        left, right = _without_antiderivatives(scope, left, right)
    premises = []
    for fact in claim.premises:
        try:
            premises.append(node("rel", *meaning.read(fact.left, fact.right), name=fact.relation))
        except Undecidable:
            if not claim.is_proof_only:
                raise
    equations = [
        node("rel", left, right, name=claim.relation),
        *(node("rel", left, each, name="=") for each in options),
    ]
    world, clash = _world(scope, choices, [*equations, *premises])
    return Problem(
        claim.relation,
        left,
        right,
        replace(world, has_conditions=True) if any(premise.name != "=" for premise in premises) else world,
        tuple(options),
        tuple((premise.args[0], premise.args[1]) for premise in premises if premise.name == "="),
        tuple(premise for premise in premises if premise.name != "="),
        tuple(meaning.used.values()),
        tuple(label for label, pick in choices.picks.items() if pick and label in choices.met),
        clash,
        (unknowns(left), unknowns(right)),
    )


def _without_antiderivatives(scope: Scope, left: Expr, right: Expr) -> tuple[Expr, Expr]:
    """Indefinite integrals are equal when their derivatives are."""
    variables = {part.args[1] for part in walk(left, right) if part.op == "antiderivative"}
    if all(side.op == "add" and side.args[-1].name in ("C", "c", "K") for side in (left, right)):
        variables |= {part.args[1] for part in scope.survey.of("antiderivative")} & set(walk(left))
    if not variables:
        return left, right
    variable = variables.pop()
    if variables:
        raise unsupported("a change of variable")

    def slope(expr: Expr) -> Expr:
        varying = [part for part in expr.args if variable.name in free_symbols(part)]
        if expr.op == "antiderivative":
            return expr.args[0]
        if expr.op in ("add", "neg") and varying:
            return Expr(expr.op, tuple(map(slope, varying)))
        if expr.op in ("mul", "dot", "times") and len(varying) == 1:
            return mul(*(slope(part) if part is varying[0] else part for part in expr.args))
        return node("deriv", expr, variable)

    return add(slope(left)), add(slope(right))


def _world(scope: Scope, choices: Choices, relations: list[Expr]) -> tuple[World, tuple[str, str] | None]:
    keys: dict[str, None] = {}
    wholes: set[str] = set()
    indices: set[str] = set()
    counters: set[str] = set()
    random: set[str] = set()
    cells: set[str] = set()
    is_linear = imaginary = rounds_or_turns = False
    for op, args, name in walk(*relations):
        if op in ("sym", "idx"):
            keys[name] = None
            wholes.update(*map(free_symbols, args))
        elif op in ("sum", "prod", "extreme", "over"):
            wholes.update(*map(free_symbols, args[2:]))
            counters.update([args[1].name] * (op != "over"))
        elif op == "entry" or (op == "fn" and name == "delta"):
            indices.update(*map(free_symbols, args[op == "entry" :]))
        elif op == "fn" and FUNCTIONS[name].whole_arguments:
            wholes.update(*map(unknowns, args))
        elif op == "fn" and name in ("floor", "ceil", "sin", "cos"):
            rounds_or_turns = True
        elif op == "pow" and (integer(args[0]) or 0) < 0:
            wholes |= unknowns(args[1])
        elif op == "deriv":
            indices.update(*map(free_symbols, args[1].args[args[1].op == "entry" :]))
        elif op == "prob":
            random.update(*map(free_symbols, args))
        elif op in ("matrix", "eye"):
            is_linear = True
            cells.update(*map(unknowns, args))
        elif op == "const" and name == "i":
            imaginary = True
    sizes = {size for key in keys if key in scope.domains for size in scope.domains[key].shape or ()}
    # n counts things, where it matters: under a floor, in an angle or in an estimate.
    if "n" in keys and not (scope.domains.get("n", ANY).high) and (relations[0].name in ORDERS or rounds_or_turns):
        wholes.add("n")
    wholes |= indices | (sizes & keys.keys())
    if not keys and not is_linear:
        return World({}, _NO_SHAPES, imaginary=imaginary or scope.survey.says(cues.COMPLEX)), None
    free = [key for key in keys if key not in wholes and key not in counters]
    shapes, domains, clash = _shapes(scope, choices, relations, free, cells, is_linear=is_linear)
    label = "y[]" if "y[]" in keys else "y" if "y" in keys and "1-y" in scope.survey.statements.notation else None
    if label and label not in domains and not scope.kind(label) and (pick := choices.pick(TWO_VALUED, 3)):
        domains = domains | {label: _LABELS[pick - 1]}
    independences = scope.independences if random else ()
    variables = sorted(
        random.union(*(first | second | given for first, second, given in independences if random & (first | second)))
    )
    independences = tuple(each for each in independences if each.first | each.second | each.given <= set(variables))
    if len(random) > 1 and not scope.survey.allows_dependence and choices.pick(INDEPENDENT):
        independences = mutually_independent(variables)
    wholes |= shapes.size_symbols()
    world = World(domains, shapes, frozenset(wholes), frozenset(indices), tuple(variables), independences, imaginary)
    return world, clash


def _shapes(
    scope: Scope, choices: Choices, relations: list[Expr], keys: list[str], cells: set[str], *, is_linear: bool
) -> tuple[Shapes, dict[str, Domain], tuple[str, str] | None]:
    """Symbols of no stated kind take the usual one, or the fewest changes from it that make the shapes fit."""
    certain = {key: kind for key in keys if (kind := scope.kind(key))}
    loose = [key for key in keys if key not in certain and key not in cells and not scope.is_scalar(key)]
    about_matrices = any(key in _USUAL_MATRICES for key in loose) and scope.survey.says(cues.MATRICES)
    if not (certain or is_linear or about_matrices):
        return _NO_SHAPES, scope.domains, None
    if about_matrices and not _USUAL_MATRICES.isdisjoint(_in_exponents(relations) & {*loose}):
        raise unsupported("a matrix exponential")  # or else only numbers would fit, and they commute
    array = {key: "matrix" if names.is_capital(key) else "vector" for key in loose[:8]}
    has_matrix = "matrix" in certain.values() or about_matrices
    usual = {
        key
        for key in array
        if not key.endswith("[]") and (names.is_capital(key) or (has_matrix and names.letter(key) in _USUAL_VECTORS))
    }
    domains = _with_conventions(scope, choices, certain | {key: array[key] for key in usual})
    clash = None
    for changed in (set(each) for count in range(4) for each in combinations(array, count)):
        shapes = Shapes(certain | {key: array[key] for key in array if (key in usual) != (key in changed)}, domains)
        try:
            for relation in relations:
                shapes.equate(relation.args, transposable=True)
        except ShapeClash as error:
            clash = clash or (error.sizes if not changed else None)
            continue
        if not clash:
            return shapes, domains, None
    if clash and clash[0].isdigit() == clash[1].isdigit():
        return _NO_SHAPES, domains, clash
    raise Undecidable("shapes")


def _in_exponents(relations: list[Expr]) -> set[str]:
    exponents = (
        part.args[-1] for part in walk(*relations) if part.op == "pow" or (part.op, part.name) == ("fn", "exp")
    )
    return set().union(*map(free_symbols, exponents))


def _with_conventions(scope: Scope, choices: Choices, kinds: dict[str, str]) -> dict[str, Domain]:
    domains = dict(scope.domains)
    matrices = [key for key, kind in kinds.items() if kind == "matrix" and key not in scope.declared]
    if not matrices:
        return domains

    def assume(keys: list[str], trait: str) -> None:
        for key in keys:
            if (domain := domains.get(key, ANY)).shape is None or domain.shape[0] == domain.shape[1]:
                domains[key] = replace(domain, traits=domain.traits | {trait})

    covariances = [key for key in matrices if names.letter(key) in ("\\Sigma", "\\Lambda")]
    if scope.survey.says(cues.ORTHOGONALITY) and choices.pick("U, V and Q orthogonal, and Σ and Λ diagonal"):
        assume([key for key in matrices if names.letter(key) in ("U", "V", "Q")], "orthogonal")
        assume(covariances, "diagonal")
    elif covariances and not choices.pick("Σ and Λ not symmetric"):
        assume(covariances, "definite")
    if choices.pick(SYMMETRIC):
        assume([key for key in matrices if "orthogonal" not in domains.get(key, ANY).traits], "symmetric")
    return domains
