"""Proofs for steps that survived evaluation. Each answers with the key of its method, or None."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations, combinations_with_replacement

from flint import fmpq, fmpz_mpoly_vec

from manual.maths import term as t
from manual.maths.derivatives import derivative
from manual.maths.obligation import Obligation
from manual.maths.prove.algebra import Algebra
from manual.maths.prove.matrices import Form, MatrixAlgebra, holds_matrices
from manual.maths.prove.ratios import RING, NoForm, Polynomial, Ratio, atoms_of
from manual.maths.term import Term
from manual.maths.terms import ONE, add, integer, minus, number, substitute, unknowns
from manual.model.undecidable import Undecidable

MAX_PREMISES = 8
_BASIS_LIMITS = (30, 60, 300)  # polynomials, terms and bits


def algebra_for(problem: Obligation) -> Algebra:
    terms = (problem.left, problem.right, *(side for equation in problem.equations for side in equation.parts))
    return (
        MatrixAlgebra(problem.world) if holds_matrices(problem.world, *terms) else Algebra(problem.world.independences)
    )


def form_of(algebra: Algebra, term: Term) -> Form:
    return algebra.form(term) if isinstance(algebra, MatrixAlgebra) else {(): algebra.ratio(term)}


def _vanishes(algebra: Algebra, term: Term) -> bool:
    return all(map(algebra.is_zero, form_of(algebra, term).values()))


def _needs_reals(problem: Obligation) -> bool:
    """The normal forms of norms, logarithms and inner products are those of real numbers."""
    return problem.is_complex and problem.has(t.Norm, t.Apply, t.Transpose)


def identity(problem: Obligation) -> str | None:
    left, right = problem.left, problem.right
    pairs = [(left, right)]
    if _needs_reals(problem):
        return None
    if isinstance(left, t.Matrix) and isinstance(right, t.Matrix) and left.columns == right.columns:
        pairs = list(zip(left.parts, right.parts, strict=False))
    try:
        algebra = algebra_for(problem)
        if all(_vanishes(algebra, minus(*pair)) for pair in pairs):
            return "algebra"
        if _by_induction(problem):
            return "induction"
    except NoForm, Undecidable:
        pass
    if (
        problem.world.shapes
        or problem.is_closed
        or problem.has(t.Series, t.Integral, t.NormalMean, t.Member, t.SumOver)
    ):
        return None
    with suppress(NoForm, Undecidable):
        if (
            problem.has(t.Derivative)
            and not problem.has(t.Matrix)
            and _vanishes(Algebra(), _differentiated(minus(left, right)))
        ):
            return "algebra"
    if problem.has(t.Derivative):
        from manual.maths.prove import symbolic  # SymPy takes longer to import than most texts take to check

        return "sympy" if symbolic.is_identity(left, right) else None
    return None


def _differentiated(term: Term) -> Term:
    term = term.rebuilt(_differentiated)
    if isinstance(term, t.Derivative) and isinstance(term.target, t.Symbol):
        return derivative(term.body, term.target.name)
    return term


def _by_induction(problem: Obligation) -> bool:
    series = [part for part in problem.parts if isinstance(part, t.Series)]
    bounds = {name for part in series for name in unknowns(part.upper)}
    if len(bounds) != 1 or (start := integer(series[0].lower)) is None:
        return False
    name = bounds.pop()
    algebra = Algebra()
    offset = algebra.ratio(minus(series[0].upper, t.Symbol(name))).constant
    if offset is None or problem.world.shapes:
        return False
    is_sum = series[0].kind == "sum"
    gap = minus(problem.left, problem.right) if is_sum else t.Quotient(problem.left, problem.right)
    first = algebra.ratio(substitute(gap, {name: number(start - offset)})) - Ratio.of(not is_sum)
    return algebra.is_zero(first) and _vanishes(algebra, minus(substitute(gap, {name: add(t.Symbol(name), ONE)}), gap))


def consequence(problem: Obligation) -> list[int] | None:
    """The places of the equations that the claim follows from. They are tried newest first."""
    if _needs_reals(problem):
        return None
    algebra = algebra_for(problem)
    try:
        goals = [form_of(algebra, minus(problem.left, right)) for right in (problem.right, *problem.options)]
    except NoForm, Undecidable:
        return None
    premises: dict[int, Form] = {}
    for at, equation in enumerate(problem.equations[:MAX_PREMISES]):
        try:
            if any((form := form_of(algebra, minus(*equation.parts))).values()):
                premises[at] = form
        except NoForm, Undecidable:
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
    except NoForm, Undecidable:
        return None


def _of_matrices(
    algebra: MatrixAlgebra, problem: Obligation, goal: Form, premises: dict[int, Form]
) -> list[int] | None:
    for at, premise in premises.items():
        # Multiply the premise by a matrix that either equation inverts, or by that inverse.
        factors: list[Form] = [{(letter,): Ratio.of(1)} for letter in algebra.inverted]
        factors += algebra.inverted.values()
        sides = [(premise,), *((factor, premise) for factor in factors), *((premise, factor) for factor in factors)]
        if _proportion(algebra.transposed(premise), goal) or any(
            _proportion(algebra.times(*side), goal) for side in sides
        ):
            return [at]
        for name, value in (problem.equations[at].parts, problem.equations[at].parts[::-1]):
            if isinstance(name, t.Symbol) and _vanishes(
                algebra, substitute(minus(problem.left, problem.right), {name.name: value})
            ):
                return [at]
    return None


def _proportion(premise: Form, goal: Form) -> bool:
    if premise.keys() != goal.keys() or not goal or set(goal) == {()}:
        return False
    return len({(goal[word] / premise[word]).key for word in goal}) == 1


def _of_polynomials(
    algebra: Algebra, problem: Obligation, goals: list[Polynomial], premises: dict[int, Polynomial]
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


def _is_nonzero(algebra: Algebra, problem: Obligation, factor: Polynomial) -> bool:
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


def inequality(problem: Obligation, known: Sequence[t.Relation]) -> list[int] | None:
    """The places of the inequalities that give the claim as a positive multiple of one, a sum of two or a product."""
    algebra = algebra_for(problem)

    def margin(relation: str, left: Term, right: Term) -> tuple[Ratio, bool]:
        """What is positive, or if not strict at least zero."""
        difference = minus(left, right) if relation in (">", "\\ge") else minus(right, left)
        return algebra.ratio(difference), relation in ("<", ">")

    try:
        goal, strict = margin(problem.relation, problem.left, problem.right)
        margins = {at: margin(each.sign, *each.parts) for at, each in enumerate(known) if each.sign != "\\ne"}
        for places, value, is_strict in _combined(margins):
            if value and (is_strict or not strict) and (share := (goal / value).constant) is not None and share > 0:
                return list(places)
    except NoForm, Undecidable:
        pass
    return None


def _combined(margins: dict[int, tuple[Ratio, bool]]) -> Iterable[tuple[tuple[int, ...], Ratio, bool]]:
    for at, (value, strict) in margins.items():
        yield (at,), value, strict
    for a, b in combinations(margins, 2):
        yield (a, b), margins[a][0] + margins[b][0], margins[a][1] or margins[b][1]
    for a, b in combinations_with_replacement(margins, 2):
        yield (a, b), margins[a][0] * margins[b][0], margins[a][1] and margins[b][1]
