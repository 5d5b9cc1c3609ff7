"""The relations that a question lays down, in formulas or in words, and the values that they determine."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from flint import fmpq

from manual.check.answers.compare import matches
from manual.check.answers.givens import Givens
from manual.check.answers.notation import angle_between
from manual.check.answers.rulings import Ruling, undecided
from manual.check.answers.scope import is_label
from manual.check.answers.task import Claim, Task
from manual.discourse.goals import Flag
from manual.maths import term as t
from manual.maths import values
from manual.maths.compute import equations
from manual.maths.compute.calculator import Place
from manual.maths.term import Term
from manual.maths.terms import ONE, TWO, ZERO, add, apply, forms, free_symbols, minus, mul, number, substitute
from manual.model.undecidable import Undecidable
from manual.syntax import names

MIN_SOLUTIONS = 3
_PROBES = (fmpq(1, 3), fmpq(3, 4), fmpq(7, 5))  # where a function is asked to be even or odd


def _symmetry(sign: int) -> Callable[..., Iterator[Term]]:
    def gaps(body: Term) -> Iterator[Term]:
        for at in _PROBES:
            yield minus(substitute(body, {"x": number(-at)}), mul(number(sign), substitute(body, {"x": number(at)})))

    return gaps


def _parallel(first: Term, second: Term) -> Iterator[Term]:
    outer = mul(first, t.Transpose(second))
    yield minus(outer, t.Transpose(outer))


# What each word makes vanish, and how many formulas of its clause it speaks of; None for each of them.
_SAID: dict[Flag, tuple[int | None, Callable[..., Sequence[Term] | Iterator[Term]]]] = {
    "singular": (1, lambda matrix: [apply("det", matrix)]),
    "perpendicular": (2, lambda first, second: [apply("inner", first, second)]),
    "parallel": (2, _parallel),
    "angled": (
        3,
        lambda first, second, angle: [minus(apply("cos", angle_between(first, second)), apply("cos", angle))],
    ),
    "unit": (
        None,
        lambda *vectors: [minus(t.Power(t.Norm(each, ""), TWO), ONE) for each in vectors if t.Matrix in forms(each)],
    ),
    "even": (1, _symmetry(1)),
    "odd": (1, _symmetry(-1)),
}


def constraints(given: Givens) -> list[t.Relation]:
    scope = given.scope
    found = [relation for piece in scope.equations for relation in given.relations(piece)]
    for flag, (count, gaps) in _SAID.items():
        if given.has(flag):
            pieces = [each for each in given.question.flags[flag] if each not in scope.equations]
            pieces = [each for each in pieces if not is_label(each) or not isinstance(given.read(each), t.Symbol)]
            terms = [
                given.fixed(given.read(piece)) for piece in pieces[: count if flag == "angled" else None] or scope.bare
            ]
            if (
                not terms
                or count not in (None, len(terms))
                or (flag not in ("even", "odd")) != (t.Matrix in forms(*terms))
            ):
                raise Undecidable("left-over", flag)
            found += [t.Relation("=", gap, ZERO) for gap in gaps(*terms)]
    return [*found, *given.conditions(), *given.implied]


def substitute_in(relation: t.Relation, replacements: Mapping[str, Term]) -> t.Relation:
    return relation.rebuilt(lambda side: substitute(side, replacements))


def unknowns_of(relations: Sequence[t.Relation]) -> list[str]:
    return sorted({name for relation in relations for side in relation.parts for name in free_symbols(side)})


def admissible(task: Task, relations: Sequence[t.Relation], unknowns: Sequence[str]) -> Iterator[Place]:
    """The solutions that a search finds."""
    gaps = [minus(*each.parts) for each in relations if each.sign == "="]
    conditions = [each for each in relations if each.sign != "="]
    for place in equations.solutions(task.calculator, gaps, unknowns, conditions):
        # A division by almost nothing can make an equation nearly true.
        if task.calculator.meets(conditions, place) and _is_defined(task, gaps, place):
            yield place


def _is_defined(task: Task, terms: Sequence[Term], place: Place) -> bool:
    try:
        return all(values.agree(task.calculator.value(term, place), fmpq(0)) is not False for term in terms)
    except values.Undefined:
        return False


def determined(task: Task, target: Term, relations: list[t.Relation], claim: Claim) -> Ruling:
    """A number that must be the same at every solution of the relations."""
    if task.calculator.world.imaginary and "z" in free_symbols(target).union(unknowns_of(relations)):
        parts = {"z": add(t.Symbol("z_1"), mul(t.Symbol("z_2"), t.Constant("i")))}
        target, relations = (
            substitute(target, parts),
            [substitute_in(each, parts) for each in relations],
        )
    unknowns = sorted({*unknowns_of(relations), *free_symbols(target)})
    if capitals := [name for name in unknowns if names.is_capital(name)]:
        raise Undecidable("unknown-name", capitals[0])
    found = []
    for place in admissible(task, relations, unknowns):
        try:
            found.append(task.calculator.value(target, place))
        except values.Undefined:
            continue
    if len(found) < MIN_SOLUTIONS:
        raise Undecidable("unmet")
    if len(equations.distinct(found)) > 1:
        return undecided("not-determined")
    ruling = matches(task, found[0], claim)
    if ruling.verdict == "refuted":  # The answer may belong to a solution that the search missed.
        claimed = t.Relation("=", target, task.given.fixed(task.read(claim)))
        if next(admissible(task, [*relations, claimed], unknowns), None):
            return undecided("not-determined")
    return ruling
