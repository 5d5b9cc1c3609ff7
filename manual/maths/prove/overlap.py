"""What two sides that differ have in common, when they are multiplied out."""

from typing import NamedTuple

from manual.maths import term as t
from manual.maths.obligation import Obligation
from manual.maths.prove.methods import algebra_for, form_of
from manual.maths.prove.ratios import ATOMS, NoForm, Ratio
from manual.model.undecidable import Undecidable


class Overlap(NamedTuple):
    shared: int = 0
    is_near_miss: bool = False  # so much is shared that one side was meant as a form of the other
    is_substitution: bool = False  # all that differs is that some terms have become a number
    is_reduction: bool = False  # a polynomial in one symbol has lost degree, as it does by an equation for that symbol


def compare_terms(problem: Obligation) -> Overlap:
    try:
        algebra = algebra_for(problem)
        left, right = form_of(algebra, problem.left), form_of(algebra, problem.right)
        terms: list[dict[tuple[object, tuple[int, ...]], object]] = [{}, {}]
        for word in left.keys() | right.keys():
            a, b = left.get(word, Ratio.of(0)), right.get(word, Ratio.of(0))
            common = a.bottom.gcd(b.bottom)
            for found, top in zip(terms, (a.top * (b.bottom / common), b.top * (a.bottom / common)), strict=True):
                found.update({(word, exponents): coefficient for exponents, coefficient in top.terms()})
    except NoForm, Undecidable:
        return Overlap()
    shared = terms[0].items() & terms[1].items()
    own = [{key for key, _ in side.items() - shared} for side in terms]
    alike = terms[0].keys() == terms[1].keys() and (bool(shared) or len(terms[0]) > 2)
    alike = alike or (len(shared) > 1 and not all(own))  # terms were only lost, as in (a+b)^3 = a^3+b^3
    letters = [sorted(sorted(letter.name for letter in word) for word in side) for side in (left, right)]
    alike = alike or (letters[0] == letters[1] and any(letters[0]) and problem.has(t.Transpose, t.Power))
    degrees = [max((sum(exponents) for _, exponents in side), default=0) for side in terms]
    is_reduction = len(algebra.atoms) == 1 and degrees[0] > degrees[1] > 0
    number = ((), (0,) * ATOMS)
    is_substitution = bool(shared) and own[1] == {number} and bool(own[0] - {number}) and number not in own[0]
    return Overlap(len(shared), 2 * len(shared) >= max(map(len, terms)) or alike, is_substitution, is_reduction)
