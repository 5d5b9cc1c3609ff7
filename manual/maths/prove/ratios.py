"""Ratios of polynomials with whole coefficients, kept in lowest terms and within a size."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, count
from math import comb
from typing import Any

from flint import fmpq, fmpz_mpoly_ctx, fmpz_poly

Polynomial = Any  # an fmpz_mpoly
ATOMS = 28
MAX_TERMS = 3000
MAX_DEGREE = 200
MAX_SHIFT = 12
RING: Any = fmpz_mpoly_ctx.get(("a", ATOMS), "lex")
_ONE = RING.constant(1)


class NoForm(Exception):
    """The tree is too large, or holds something that has no normal form."""


class Ratio:
    __slots__ = ("bottom", "top")

    def __init__(self, top: Polynomial, bottom: Polynomial = _ONE) -> None:
        if bottom is not _ONE:
            if bottom.is_zero():
                raise NoForm
            common = top.gcd(bottom) * (-1 if bottom.leading_coefficient() < 0 else 1)
            top, bottom = top / common, bottom / common
            bottom = _ONE if bottom.is_one() else bottom
        self.top, self.bottom = top, bottom

    @staticmethod
    @lru_cache(maxsize=512)
    def of(value: int | fmpq) -> Ratio:
        number = fmpq(value)
        return Ratio(RING.constant(number.p), _ONE if number.q == 1 else RING.constant(number.q))

    def __add__(self, other: Ratio) -> Ratio:
        if self.bottom is other.bottom or self.bottom == other.bottom:
            return Ratio(self.top + other.top, self.bottom)
        return Ratio(_times(self.top, other.bottom) + _times(other.top, self.bottom), _times(self.bottom, other.bottom))

    def __neg__(self) -> Ratio:
        return Ratio(-self.top, self.bottom)

    def __sub__(self, other: Ratio) -> Ratio:
        return self + -other

    def __mul__(self, other: Ratio) -> Ratio:
        whole = self.bottom is _ONE and other.bottom is _ONE
        return Ratio(_times(self.top, other.top), _ONE if whole else _times(self.bottom, other.bottom))

    def __truediv__(self, other: Ratio) -> Ratio:
        return Ratio(_times(self.top, other.bottom), _times(self.bottom, other.top))

    def __pow__(self, exponent: int) -> Ratio:
        size = abs(exponent)
        if exponent in (1, 2):
            return self if exponent == 1 else self * self
        for part in (self.top, self.bottom):
            if size * max(1, part.total_degree()) > MAX_DEGREE or comb(size + len(part), size) > 10 * MAX_TERMS:
                raise NoForm
            if size * max((coefficient.bit_length() for coefficient in part.coeffs()), default=0) > 20_000:
                raise NoForm
        top, bottom = self.top**size, self.bottom**size
        return Ratio(top, bottom) if exponent >= 0 else Ratio(bottom, top)

    def __bool__(self) -> bool:
        return not self.top.is_zero()

    @property
    def key(self) -> tuple[str, str]:
        return str(self.top), str(self.bottom)

    @property
    def constant(self) -> fmpq | None:
        if not (self.top.is_constant() and self.bottom.is_constant()):
            return None
        return fmpq(self.top.leading_coefficient() if self else 0, self.bottom.leading_coefficient())

    @property
    def atoms(self) -> set[int]:
        return atoms_of(self.top) | atoms_of(self.bottom)

    def derivative(self, place: int) -> Ratio:
        top = _times(self.top.derivative(place), self.bottom) - _times(self.top, self.bottom.derivative(place))
        return Ratio(top, _times(self.bottom, self.bottom))

    def terms(self) -> Iterator[tuple[fmpq, Ratio]]:
        """As a sum of rational multiples of simpler ratios."""
        content = self.bottom.content()
        for exponents, coefficient in self.top.terms():
            yield fmpq(coefficient, content), Ratio(RING.term(1, exponents), self.bottom / content)

    def split_whole(self) -> tuple[Ratio, int]:
        """The ratio without the whole part of its constant term, and that part."""
        whole = int(sum((share for share, rest in self.terms() if rest.constant == 1), fmpq(0)).floor())
        if abs(whole) > MAX_SHIFT:
            raise NoForm
        return self - Ratio.of(whole), whole


def atoms_of(polynomial: Polynomial) -> set[int]:
    return set() if polynomial.is_zero() else set(compress(count(), polynomial.degrees()))


def univariate(polynomial: Polynomial) -> Polynomial:
    """An fmpz_poly from a polynomial in at most one atom."""
    terms = {sum(exponents): coefficient for exponents, coefficient in polynomial.terms()}
    return fmpz_poly([terms.get(degree, 0) for degree in range(max(terms, default=0) + 1)])


def _times(first: Polynomial, second: Polynomial) -> Polynomial:
    if first is _ONE or second is _ONE:
        return second if first is _ONE else first
    if len(first) * len(second) > 10 * MAX_TERMS or first.total_degree() + second.total_degree() > MAX_DEGREE:
        raise NoForm
    return first * second
