"""Inequalities between ratios of polynomials in one symbol, decided exactly from their signs between the roots."""

from itertools import pairwise
from typing import NamedTuple

from flint import fmpq, fmpq_poly

from manual.maths.obligation import Obligation
from manual.maths.prove.algebra import Algebra
from manual.maths.prove.ratios import NoForm, univariate
from manual.maths.relations import SIGNS
from manual.maths.term import Relation, Symbol
from manual.maths.terms import minus, number
from manual.maths.values import Value
from manual.model.undecidable import Undecidable

MAX_DEGREE = 12


class SignChart(NamedTuple):
    name: str
    holds: list[fmpq]  # an admissible value from each stretch where the claim holds
    fails: list[fmpq]
    fails_at_a_root: bool


def bounds(goal: Obligation, name: str) -> list[Relation]:
    domain = goal.world.domain(name)
    stated = ((domain.low, ("\\ge", ">")), (domain.high, ("\\le", "<")))
    return [Relation(signs[bound[1]], Symbol(name), number(bound[0])) for bound, signs in stated if bound]


def sign_chart(goal: Obligation) -> SignChart | None:
    if len(goal.symbols) != 1 or goal.equations or goal.world.shapes or goal.is_complex:
        return None
    (name,) = goal.symbols
    relations = [Relation(goal.relation, goal.left, goal.right), *goal.conditions]
    relations += bounds(goal, name)
    algebra = Algebra()
    try:
        ratios = [algebra.ratio(minus(*relation.parts)) for relation in relations]
    except NoForm, Undecidable:
        return None
    if [atom.key for atom in algebra.atoms.values()] != [("sym", name)]:
        return None
    pairs = [(univariate(ratio.top), univariate(ratio.bottom)) for ratio in ratios]
    if any(part.degree() > MAX_DEGREE for pair in pairs for part in pair):
        return None
    factors = {str(factor): factor for pair in pairs for part in pair if part for factor, _ in part.factor()[1]}
    roots = sorted(
        ((root.real, factor) for factor in factors.values() for root, _ in factor.complex_roots() if root.imag == 0),
        key=lambda root: root[0].mid().fmpq(),
    )

    def verdict(at: Value, factor: Value = None) -> bool | None:
        """None where the claim has no value or the conditions are not met."""
        signs = [[0 if factor and not part % factor else _sign(part(at)) for part in pair] for pair in pairs]
        met = [top * bottom in SIGNS[each.sign] for each, (top, bottom) in zip(relations, signs, strict=True)]
        return met[0] if all(met[1:]) and all(bottom for _, bottom in signs) else None

    edges = [root.mid().fmpq() for root, _ in roots] or [fmpq(0)]
    inner = [_between(low, high) for low, high in pairwise([edges[0] - 4, *edges, edges[-1] + 4])]
    verdicts = {at: verdict(at) for at in inner}
    at_roots = [verdict(root, fmpq_poly(factor)) for root, factor in roots]
    if True not in at_roots and set(verdicts.values()) == {None}:
        return None
    holds, fails = ([at for at, found in verdicts.items() if found is wanted] for wanted in (True, False))
    return SignChart(name, holds, fails, False in at_roots)


def _sign(value: Value) -> int:
    return int(value > 0) - int(value < 0)


def _between(low: fmpq, high: fmpq) -> fmpq:
    """A simple number well inside, since the edges are only near the roots."""
    margin = (high - low) / 16
    nearest = fmpq(((low + high + 1) / 2).floor())
    return nearest if low + margin < nearest < high - margin else (low + high) / 2
