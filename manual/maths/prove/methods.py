"""Proofs for steps that survived evaluation. Each answers with the key of its method, or None."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from flint import fmpq, fmpz_mpoly_vec

from manual.check.problems import Problem
from manual.maths.expr import ONE, Expr, Undecidable, add, integer, minus, node, num, substitute, sym, unknowns
from manual.maths.prove.algebra import Algebra
from manual.maths.prove.matrices import Form, MatrixAlgebra, holds_matrices
from manual.maths.prove.ratios import ATOMS, RING, NoForm, Polynomial, Ratio, atoms_of

MAX_PREMISES = 8
_BASIS_LIMITS = (30, 60, 300)  # polynomials, terms and bits


def _algebra(problem: Problem) -> Algebra:
    exprs = (problem.left, problem.right, *(side for equation in problem.equations for side in equation))
    return (
        MatrixAlgebra(problem.world) if holds_matrices(problem.world, *exprs) else Algebra(problem.world.independences)
    )


def _form(algebra: Algebra, expr: Expr) -> Form:
    return algebra.form(expr) if isinstance(algebra, MatrixAlgebra) else {(): algebra.ratio(expr)}


def _vanishes(algebra: Algebra, expr: Expr) -> bool:
    return all(map(algebra.is_zero, _form(algebra, expr).values()))


def identity(problem: Problem) -> str | None:
    left, right = problem.left, problem.right
    pairs = [(left, right)]
    if left.op == right.op == "matrix" and left.name == right.name:
        pairs = list(zip(left.args, right.args, strict=False))
    try:
        algebra = _algebra(problem)
        if all(_vanishes(algebra, minus(*pair)) for pair in pairs):
            return "algebra"
        if _by_induction(problem):
            return "induction"
    except (NoForm, Undecidable):
        pass
    if problem.world.shapes or problem.is_closed or not problem.ops.isdisjoint({"sum", "prod", "int", "idx", "over"}):
        return None
    if "deriv" in problem.ops or any(part.op == "fn" and part.name.endswith("h") for part in problem.parts):
        from manual.maths.prove import symbolic  # SymPy takes longer to import than most texts take to check

        return "sympy" if symbolic.is_identity(left, right) else None
    return None


def _by_induction(problem: Problem) -> bool:
    series = [part for part in problem.parts if part.op in ("sum", "prod")]
    bounds = {name for part in series for name in unknowns(part.args[3])}
    if len(bounds) != 1 or (start := integer(series[0].args[2])) is None:
        return False
    name = bounds.pop()
    algebra = Algebra()
    offset = algebra.ratio(minus(series[0].args[3], sym(name))).constant
    if offset is None or problem.world.shapes:
        return False
    is_sum = series[0].op == "sum"
    gap = minus(problem.left, problem.right) if is_sum else node("div", problem.left, problem.right)
    first = algebra.ratio(substitute(gap, {name: num(start - offset)})) - Ratio.of(not is_sum)
    return algebra.is_zero(first) and _vanishes(algebra, minus(substitute(gap, {name: add(sym(name), ONE)}), gap))


def consequence(problem: Problem) -> list[int] | None:
    """The places of the equations that the claim follows from. They are tried newest first."""
    algebra = _algebra(problem)
    try:
        goals = [_form(algebra, minus(problem.left, right)) for right in (problem.right, *problem.options)]
    except (NoForm, Undecidable):
        return None
    premises: dict[int, Form] = {}
    for at, equation in enumerate(problem.equations[:MAX_PREMISES]):
        try:
            if any((form := _form(algebra, minus(*equation))).values()):
                premises[at] = form
        except (NoForm, Undecidable):
            continue
    try:
        if (
            isinstance(algebra, MatrixAlgebra)
            and len(goals) == 1
            and (found := _of_matrices(algebra, problem, goals[0], premises))
        ):
            return found
        if any(set(goal) != {()} for goal in goals):
            return None
        scalars = {at: form[()].top for at, form in premises.items() if set(form) == {()}}
        return _of_polynomials(algebra, problem, [goal[()].top for goal in goals], scalars)
    except (NoForm, Undecidable):
        return None


def _of_matrices(algebra: MatrixAlgebra, problem: Problem, goal: Form, premises: dict[int, Form]) -> list[int] | None:
    for at, premise in premises.items():
        # Multiply the premise by a matrix that either equation inverts, or by that inverse.
        factors: list[Form] = [{(letter,): Ratio.of(1)} for letter in algebra.inverted]
        factors += algebra.inverted.values()
        sides = [(premise,), *((factor, premise) for factor in factors), *((premise, factor) for factor in factors)]
        if _proportion(algebra.transposed(premise), goal) or any(
            _proportion(algebra.times(*side), goal) for side in sides
        ):
            return [at]
        for name, value in (problem.equations[at], problem.equations[at][::-1]):
            if name.op == "sym" and _vanishes(
                algebra, substitute(minus(problem.left, problem.right), {name.name: value})
            ):
                return [at]
    return None


def _proportion(premise: Form, goal: Form) -> bool:
    if premise.keys() != goal.keys() or not goal or set(goal) == {()}:
        return False
    return len({(goal[word] / premise[word]).key for word in goal}) == 1


def _of_polynomials(
    algebra: Algebra, problem: Problem, goals: list[Polynomial], premises: dict[int, Polynomial]
) -> list[int] | None:
    goal = goals[0]
    for other in goals[1:]:
        goal *= other
    wanted = atoms_of(goal)
    if not wanted:
        return None
    for at, premise in premises.items():
        if wanted <= atoms_of(premise) and len(premise) < 80:
            factors = [factor for factor, _ in premise.factor()[1] if not _is_nonzero(algebra, problem, factor)]
            if (
                factors
                and all((goal % factor).is_zero() for factor in factors)
                and not premise.gcd(goals[0]).is_constant()
            ):
                return [at]
    basis, used = list(algebra.relations), []
    for at, premise in premises.items():
        if len(premise) > 24 or premise.total_degree() > 6:
            continue
        generators: Polynomial = fmpz_mpoly_vec([*basis, premise], RING)
        wider, is_complete = generators.buchberger_naive(limits=_BASIS_LIMITS)
        members = [wider[place] for place in range(len(wider))]
        # An older equation that contradicts the newer ones belongs to another case.
        if any(member.is_constant() and not member.is_zero() for member in members) or not is_complete:
            continue
        basis = members
        used.append(at)
        if goals[0].reduction_primitive_part(wider).is_zero():
            return used
    return None


def _is_nonzero(algebra: Algebra, problem: Problem, factor: Polynomial) -> bool:
    """May the equation be divided by this factor?"""
    atoms = [algebra.atoms[place] for place in atoms_of(factor)]
    if not any(atom.symbols for atom in atoms):
        return not algebra.reduced(factor).is_zero() and len(factor) == 1
    if len(factor) > 1:
        return False
    key, power = atoms[0].key, atoms[0].power
    if power:
        return not algebra.symbols(power[0])
    return key[0] == "sym" and not problem.world.domain(key[1]).admits(fmpq(0))


def inequality(problem: Problem, known: Sequence[Expr]) -> list[int] | None:
    """The places of the inequalities that give the claim as a positive multiple of one, a sum of two or a product."""
    algebra = _algebra(problem)

    def margin(relation: str, left: Expr, right: Expr) -> tuple[Ratio, bool]:
        """What is positive, or if not strict at least zero."""
        difference = minus(left, right) if relation in (">", "\\ge") else minus(right, left)
        return algebra.ratio(difference), relation in ("<", ">")

    try:
        goal, strict = margin(problem.relation, problem.left, problem.right)
        margins = {at: margin(each.name, *each.args) for at, each in enumerate(known) if each.name != "\\ne"}
        for places, value, is_strict in _combined(margins):
            if value and (is_strict or not strict) and (share := (goal / value).constant) is not None and share > 0:
                return list(places)
    except (NoForm, Undecidable):
        pass
    return None


def _combined(margins: dict[int, tuple[Ratio, bool]]) -> Iterable[tuple[tuple[int, ...], Ratio, bool]]:
    for at, (value, strict) in margins.items():
        yield (at,), value, strict
    for a, b in combinations(margins, 2):
        yield (a, b), margins[a][0] + margins[b][0], margins[a][1] or margins[b][1]
    for a, b in combinations_with_replacement(margins, 2):
        yield (a, b), margins[a][0] * margins[b][0], margins[a][1] and margins[b][1]


class Overlap(NamedTuple):
    shared: int = 0
    is_near_miss: bool = False  # so much is shared that one side was meant as a form of the other
    is_substitution: bool = False  # all that differs is that some terms have become a number
    is_reduction: bool = False  # a polynomial in one symbol has lost degree, as it does by an equation for that symbol


def compare_terms(problem: Problem) -> Overlap:
    """What the two sides have in common when they are multiplied out."""
    try:
        algebra = _algebra(problem)
        left, right = _form(algebra, problem.left), _form(algebra, problem.right)
        terms: list[dict[tuple[object, tuple[int, ...]], object]] = [{}, {}]
        for word in left.keys() | right.keys():
            a, b = left.get(word, Ratio.of(0)), right.get(word, Ratio.of(0))
            common = a.bottom.gcd(b.bottom)
            for found, top in zip(terms, (a.top * (b.bottom / common), b.top * (a.bottom / common)), strict=True):
                found.update({(word, exponents): coefficient for exponents, coefficient in top.terms()})
    except (NoForm, Undecidable):
        return Overlap()
    shared = terms[0].items() & terms[1].items()
    own = [{key for key, _ in side.items() - shared} for side in terms]
    alike = terms[0].keys() == terms[1].keys() and (bool(shared) or len(terms[0]) > 2)
    alike = alike or (len(shared) > 1 and not all(own))  # terms were only lost, as in (a+b)^3 = a^3+b^3
    letters = [sorted(sorted(letter.name for letter in word) for word in side) for side in (left, right)]
    alike = alike or (letters[0] == letters[1] and any(letters[0]) and not problem.ops.isdisjoint({"transpose", "pow"}))
    degrees = [max((sum(exponents) for _, exponents in side), default=0) for side in terms]
    is_reduction = len(algebra.atoms) == 1 and degrees[0] > degrees[1] > 0
    number = ((), (0,) * ATOMS)
    is_substitution = bool(shared) and own[1] == {number} and bool(own[0] - {number}) and number not in own[0]
    return Overlap(len(shared), 2 * len(shared) >= max(map(len, terms)) or alike, is_substitution, is_reduction)
