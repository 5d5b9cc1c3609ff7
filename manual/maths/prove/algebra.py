"""Exact normal forms: a term as a ratio of polynomials in its atoms, the parts that algebra cannot open.

Every rewriting holds wherever both sides are defined, so a difference that comes to zero is a proof.
"""

from collections.abc import Callable
from functools import reduce
from typing import assert_never

from flint import fmpq

from manual.maths import term as t
from manual.maths.prove import linearity
from manual.maths.prove.atoms import Atoms
from manual.maths.prove.ratios import RING, NoForm, Polynomial, Ratio
from manual.maths.term import Term
from manual.maths.terms import EULER, ONE, TWO, add, apply, integer, literal, minus, spelt_out, substitute, walk
from manual.maths.topics import functions
from manual.maths.values import Undefined


class Algebra(Atoms):
    def _convert(self, term: Term) -> Ratio:
        match term:
            case t.Number(digits):
                return Ratio.of(literal(digits))
            case t.Symbol(name):
                return self.atom(("sym", name), frozenset({name}))
            case t.Constant(name):
                if name == "∞":
                    raise NoForm
                root = (Ratio.of(-1), Ratio.of(fmpq(1, 2))) if name == "i" else None
                return self.atom(("const", name), frozenset(), root)
            case t.Add(terms):
                return reduce(Ratio.__add__, map(self.ratio, terms))
            case t.Product(factors):
                return reduce(Ratio.__mul__, map(self.ratio, factors))
            case t.Negative(operand):
                return -self.ratio(operand)
            case t.Quotient(top, bottom):
                return self.ratio(top) / self.ratio(bottom)
            case t.Power(base, exponent):
                times = integer(exponent)
                return (
                    self.power(self.ratio(base), self.ratio(exponent)) if times is None else self.ratio(base) ** times
                )
            case t.Apply(name, arguments):
                return self._function(name, arguments)
            case t.Member(name, arguments) | t.Call(name, arguments):
                inner = list(map(self.ratio, arguments))
                return self.atom((name, *(part.key for part in inner)), self.symbols(*inner) | {name})
            case t.Transpose(operand):
                return self.ratio(operand)
            case t.Percent(operand):
                return self.ratio(operand) / Ratio.of(100)
            case t.Density():
                return self.ratio(spelt_out(term))
            case t.Norm(operand):
                if t.Constant("i") in walk(operand):
                    raise NoForm
                return self.power(self.ratio(operand) ** 2, Ratio.of(fmpq(1, 2)))
            case t.Derivative():
                return self._derivative(term)[0]
            case t.At(body, variable, value):
                if not isinstance(body, t.Derivative):
                    return self.ratio(substitute(body, {variable: value}))
                if body.target != t.Symbol(variable):
                    raise NoForm
                slope, place = self._derivative(body)
                return _at(slope.top, place, self.ratio(value)) / _at(slope.bottom, place, self.ratio(value))
            case t.Chance() | t.SumOver() | t.Series() | t.Integral() | t.NormalMean():
                return linearity.ratio(self, term)
            case t.Unit() | t.Eye() | t.Matrix() | t.Entry() | t.Cases() | t.Limit() | t.Antiderivative():
                raise NoForm
            case _:
                assert_never(term)

    def logarithm(self, ratio: Ratio) -> Ratio:
        """Of the absolute value, which splits over any product."""
        total = Ratio.of(0)
        for polynomial, sign in ((ratio.top, 1), (ratio.bottom, -1)):
            if polynomial.is_zero() or len(polynomial) > 60:
                raise NoForm
            content, factors = polynomial.factor()
            parts = self._prime_powers(Ratio.of(abs(content))) + [(Ratio(factor), times) for factor, times in factors]
            for factor, times in parts:
                atom = self.atoms[min(factor.atoms)] if len(factor.top) == 1 and factor.atoms else None
                value = (
                    atom.power[1] * self.logarithm(atom.power[0])
                    if atom and atom.power
                    else Ratio.of(1)
                    if atom and atom.key == ("const", "e")
                    else self.applied("ln", factor)
                )
                total += Ratio.of(sign * int(times)) * value
        return total

    def _function(self, name: str, args: tuple[Term, ...]) -> Ratio:
        inner = list(map(self.ratio, args))
        constants = [part.constant for part in inner]
        if all(constant is not None for constant in constants):
            try:
                if type(value := functions.apply(name, constants)) is fmpq:
                    return Ratio.of(value)
            except Undefined:
                raise NoForm from None
        if name in _REWRITTEN:
            return self.ratio(_REWRITTEN[name](*args))
        if name == "ln":
            return self.logarithm(inner[0])
        if name == "gamma":
            base, shift = inner[0].split_whole()
            value = self.applied(name, base)
            for step in range(min(shift, 0), max(shift, 0)):
                value *= (base + Ratio.of(step)) ** (1 if shift > 0 else -1)
            return value
        if name == "sin":
            cosine, sine = self.applied("cos", *inner), self.applied("sin", *inner)
            self.relations.append((sine**2 + cosine**2 - Ratio.of(1)).top)
        return self.applied(name, *inner)

    def _derivative(self, term: t.Derivative) -> tuple[Ratio, int]:
        """Only of a ratio of polynomials in the variable, whose place comes with it; SymPy takes the others."""
        inner, target = self.ratio(term.body), self.ratio(term.target)
        if not isinstance(term.target, t.Symbol):
            raise NoForm
        if any(term.target.name in self.atoms[at].symbols for at in inner.atoms - target.atoms):
            raise NoForm
        place = min(target.atoms)
        return inner.derivative(place), place


def _at(polynomial: Polynomial, place: int, value: Ratio) -> Ratio:
    total = Ratio.of(0)
    for exponents, coefficient in polynomial.terms():
        rest = RING.term(coefficient, tuple(0 if at == place else power for at, power in enumerate(exponents)))
        total += Ratio(rest) * value ** int(exponents[place])
    return total


_REWRITTEN: dict[str, Callable[..., Term]] = {
    "exp": lambda x: t.Power(EULER, x),
    "logb": lambda x, base: t.Quotient(apply("ln", x), apply("ln", base)),
    "factorial": lambda n: apply("gamma", add(n, ONE)),
    "binom": lambda n, k: t.Quotient(apply("falling", n, k), apply("factorial", k)),
    "falling": lambda n, k: t.Quotient(apply("factorial", n), apply("factorial", minus(n, k))),
    "tan": lambda x: t.Quotient(apply("sin", x), apply("cos", x)),
    "cot": lambda x: t.Quotient(apply("cos", x), apply("sin", x)),
    "sec": lambda x: t.Quotient(ONE, apply("cos", x)),
    "csc": lambda x: t.Quotient(ONE, apply("sin", x)),
    "sinh": lambda x: t.Quotient(minus(apply("exp", x), apply("exp", t.Negative(x))), TWO),
    "cosh": lambda x: t.Quotient(add(apply("exp", x), apply("exp", t.Negative(x))), TWO),
    "tanh": lambda x: t.Quotient(apply("sinh", x), apply("cosh", x)),
    "coth": lambda x: t.Quotient(apply("cosh", x), apply("sinh", x)),
    "sech": lambda x: t.Quotient(ONE, apply("cosh", x)),
    "csch": lambda x: t.Quotient(ONE, apply("sinh", x)),
}
