"""The derivative of a term as a term, so that it is exact at any order and can be shown as the right answer."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from manual.maths import term as t
from manual.maths.term import Term
from manual.maths.terms import (
    EULER,
    HALF,
    ONE,
    PI,
    TWO,
    ZERO,
    add,
    apply,
    forms,
    free_symbols,
    integer,
    minus,
    mul,
    number,
    substitute,
    walk,
)
from manual.model.undecidable import Undecidable

MAX_NODES = 20_000


def _square(term: Term) -> Term:
    return t.Power(term, TWO)


def _arcsine_slope(u: Term) -> Term:
    return t.Quotient(ONE, t.Power(minus(ONE, _square(u)), HALF))


_SLOPES: dict[str, Callable[[Term], Term]] = {
    "sin": lambda u: apply("cos", u),
    "cos": lambda u: t.Negative(apply("sin", u)),
    "tan": lambda u: _square(apply("sec", u)),
    "cot": lambda u: t.Negative(_square(apply("csc", u))),
    "sec": lambda u: mul(apply("sec", u), apply("tan", u)),
    "csc": lambda u: t.Negative(mul(apply("csc", u), apply("cot", u))),
    "sinh": lambda u: apply("cosh", u),
    "cosh": lambda u: apply("sinh", u),
    "tanh": lambda u: _square(apply("sech", u)),
    "coth": lambda u: t.Negative(_square(apply("csch", u))),
    "sech": lambda u: t.Negative(mul(apply("sech", u), apply("tanh", u))),
    "csch": lambda u: t.Negative(mul(apply("csch", u), apply("coth", u))),
    "exp": lambda u: apply("exp", u),
    "erf": lambda u: t.Quotient(mul(TWO, apply("exp", t.Negative(_square(u)))), t.Power(PI, HALF)),
    "ln": lambda u: t.Quotient(ONE, u),
    "arcsin": _arcsine_slope,
    "arccos": lambda u: t.Negative(_arcsine_slope(u)),
    "arctan": lambda u: t.Quotient(ONE, add(ONE, _square(u))),
}


def _sum(*terms: Term) -> Term:
    return add(*[term for term in terms if term != ZERO] or [ZERO])


def _product(*factors: Term) -> Term:
    return ZERO if ZERO in factors else mul(*[factor for factor in factors if factor != ONE] or [ONE])


def _negative(term: Term) -> Term:
    return ZERO if term == ZERO else t.Negative(term)


def derivative(term: Term, variable: str, dependents: Mapping[str, Term] | None = None) -> Term:
    """`dependents` gives the slope of each symbol that is a function of the variable."""
    found = _Differentiator({**(dependents or {}), variable: ONE}).of(term)
    if any(count > MAX_NODES for count, _ in enumerate(walk(found))):
        raise Undecidable("too-large")
    return found


def gradient(term: Term, variables: list[str]) -> t.Matrix:
    return t.Matrix(tuple(derivative(term, name) for name in variables))


def implicit_slope(level: Term, dependent: str, variable: str) -> Term:
    """Along the curve or the surface on which `level` is constant."""
    return t.Negative(t.Quotient(derivative(level, variable), derivative(level, dependent)))


class _Differentiator:
    def __init__(self, slopes: Mapping[str, Term]) -> None:
        self.slopes = slopes

    def of(self, term: Term) -> Term:
        if free_symbols(term).isdisjoint(self.slopes):
            return ZERO
        match term:
            case t.Symbol(name):
                return self.slopes[name]
            case t.Add(parts):
                return _sum(*map(self.of, parts))
            case t.Negative(operand):
                return _negative(self.of(operand))
            case t.Matrix() | t.Transpose():
                return term.rebuilt(self.of)
            case t.Product():
                return self._of_product(term)
            case t.Quotient():
                return self._of_quotient(term)
            case t.Power(base, exponent) if t.Matrix not in forms(base) or isinstance(base, t.Norm):
                return self._of_power(base, exponent)
            case t.Apply("ln", (t.Norm(inner, "bars"),)) if t.Matrix not in forms(inner):
                return t.Quotient(self.of(inner), inner)
            case t.Apply("logb", (argument, base)):
                return self.of(t.Quotient(apply("ln", argument), apply("ln", base)))
            case t.Apply(name, (argument,)) if name in _SLOPES:
                return _product(_SLOPES[name](argument), self.of(argument))
            case t.Norm(inner, "bars") if t.Matrix not in forms(inner):
                return _product(t.Quotient(inner, term), self.of(inner))
            case t.Cases(branches):
                # Where two cases meet, neither formula gives the slope.
                edges = dict.fromkeys(replace(each, sign="=") for _, conditions in branches for each in conditions)
                undefined = [(t.Quotient(ONE, ZERO), (edge,)) for edge in edges]
                return t.Cases((*undefined, *((self.of(value), conditions) for value, conditions in branches)))
            case t.Integral():
                return self._of_integral(term)
            case t.Antiderivative(body, variable) if self.slopes == {variable: ONE}:
                return body
        return _sum(*(_product(t.Derivative(term, t.Symbol(name)), slope) for name, slope in self.slopes.items()))

    def _of_product(self, term: t.Product) -> Term:
        parts, slopes = term.parts, list(map(self.of, term.parts))
        varied = [(*parts[:at], slope, *parts[at + 1 :]) for at, slope in enumerate(slopes) if slope != ZERO]
        return _sum(*(_product(*each) if term.kind == "plain" else replace(term, parts=each) for each in varied))

    def _of_quotient(self, term: t.Quotient) -> Term:
        top, bottom = map(self.of, term.parts)
        if bottom == ZERO:
            return t.Quotient(top, term.bottom)
        crossed = _sum(_product(top, term.bottom), _negative(_product(term.top, bottom)))
        return t.Quotient(crossed, _square(term.bottom))

    def _of_power(self, base: Term, exponent: Term) -> Term:
        whole = integer(exponent)
        lowered = minus(exponent, ONE) if whole is None else number(whole - 1)
        power = ONE if lowered == ZERO else base if lowered == ONE else t.Power(base, lowered)
        growth = _product(t.Power(base, exponent), ONE if base == EULER else apply("ln", base), self.of(exponent))
        return _sum(_product(exponent, power, self.of(base)), growth)

    def _of_integral(self, term: t.Integral) -> Term:
        inner = _Differentiator({name: each for name, each in self.slopes.items() if name != term.variable}).of(
            term.body
        )
        upper, lower = (
            _product(substitute(term.body, {term.variable: end}), self.of(end)) for end in (term.upper, term.lower)
        )
        return _sum(upper, _negative(lower), ZERO if inner == ZERO else replace(term, body=inner))
