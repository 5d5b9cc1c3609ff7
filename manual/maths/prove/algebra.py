"""Exact normal forms: a tree as a ratio of polynomials in its atoms, the parts that algebra cannot open.

Every rewriting holds wherever both sides are defined, so a difference that comes to zero is a proof.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from flint import fmpq, fmpz_mpoly_vec

from manual.maths.expr import ONE, Expr, add, fn, integer, literal, minus, node, substitute
from manual.maths.prove import linearity
from manual.maths.prove.ratios import ATOMS, RING, NoForm, Polynomial, Ratio
from manual.maths.topics import functions
from manual.maths.topics.probability import Independence
from manual.maths.values import Undefined


@dataclass(frozen=True, slots=True)
class Atom:
    key: tuple[Any, ...]
    symbols: frozenset[str]
    power: tuple[Ratio, Ratio] | None = None  # its base and exponent


class Algebra:
    def __init__(self, independences: Sequence[Independence] = ()) -> None:
        self.independences = independences
        self.atoms: dict[int, Atom] = {}
        self.relations: list[Polynomial] = []  # such as s² - 2 for s = √2
        self._places: dict[Hashable, int] = {}
        self._known: dict[Expr, Ratio] = {}

    def atom(self, key: tuple[Any, ...], symbols: frozenset[str], power: tuple[Ratio, Ratio] | None = None) -> Ratio:
        if key not in self._places:
            if len(self.atoms) == ATOMS:
                raise NoForm
            # Later atoms come first in the ring's order, so each relation leads with the atom that it is about.
            self._places[key] = place = ATOMS - 1 - len(self.atoms)
            self.atoms[place] = Atom(key, symbols, power)
            if power and (exponent := power[1].constant) is not None:
                self.relations.append((Ratio(RING.gen(place)) ** int(exponent.q) - power[0]).top)
        return Ratio(RING.gen(self._places[key]))

    def symbols(self, *ratios: Ratio) -> frozenset[str]:
        return frozenset(name for ratio in ratios for place in ratio.atoms for name in self.atoms[place].symbols)

    def applied(self, name: str, *arguments: Ratio) -> Ratio:
        return self.atom((name, *(argument.key for argument in arguments)), self.symbols(*arguments))

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        if not self.relations or polynomial.is_zero():
            return polynomial
        return polynomial.reduction_primitive_part(fmpz_mpoly_vec(self.relations, RING))

    def is_zero(self, ratio: Ratio) -> bool:
        return bool(self.reduced(ratio.top).is_zero())

    def ratio(self, expr: Expr) -> Ratio:
        found = self._known.get(expr)
        if found is None:
            found = self._known[expr] = self._convert(expr)
        return found

    def _convert(self, expr: Expr) -> Ratio:
        op, args, name = expr
        match op:
            case "num":
                return Ratio.of(literal(name))
            case "sym":
                return self.atom(("sym", name), frozenset({name}))
            case "const" if name != "inf":
                return self.atom(
                    ("const", name), frozenset(), (Ratio.of(-1), Ratio.of(fmpq(1, 2))) if name == "i" else None
                )
            case "add":
                return reduce(Ratio.__add__, map(self.ratio, args))
            case "neg":
                return -self.ratio(args[0])
            case "transpose":
                return self.ratio(args[0])
            case "mul" | "dot" | "times" | "hadamard":
                return reduce(Ratio.__mul__, map(self.ratio, args))
            case "div":
                return self.ratio(args[0]) / self.ratio(args[1])
            case "pow" if (exponent := integer(args[1])) is not None:
                return self.ratio(args[0]) ** exponent
            case "pow":
                return self.power(self.ratio(args[0]), self.ratio(args[1]))
            case "fn":
                return self._function(name, args)
            case "idx" | "call":
                inner = list(map(self.ratio, args))
                return self.atom((name, *(part.key for part in inner)), self.symbols(*inner) | {name})
            case "abs" | "norm":
                return self.power(self.ratio(args[0]) ** 2, Ratio.of(fmpq(1, 2)))
            case "at" if args[0].op != "deriv":
                return self.ratio(substitute(args[0], {args[1].name: args[2]}))
            case "at" | "deriv":
                return self._derivative(expr)
            case "prob" | "over" | "sum" | "prod" | "int":
                return linearity.ratio(self, expr)
        raise NoForm

    def power(self, base: Ratio, exponent: Ratio) -> Ratio:
        result = Ratio.of(1)
        for share, rest in exponent.terms():
            if rest.constant == 1 and share.q == 1:
                result *= base ** int(share.p)
                continue
            step = rest / Ratio.of(int(share.q))
            for factor, times in self._prime_powers(base):
                whole, part = (
                    divmod(times * int(share.p), int(share.q)) if rest.constant == 1 else (0, times * int(share.p))
                )
                result *= factor**whole
                if part:
                    result *= (
                        self.atom(("pow", factor.key, step.key), self.symbols(factor, step), (factor, step)) ** part
                    )
        return result

    def _prime_powers(self, base: Ratio) -> list[tuple[Ratio, int]]:
        number = base.constant
        if number is None or number <= 0 or number.height_bits() > 48:
            return [(base, 1)]
        return [
            (Ratio.of(int(prime)), sign * times)
            for part, sign in ((number.p, 1), (number.q, -1))
            for prime, times in part.factor()
        ]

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

    def _function(self, name: str, args: tuple[Expr, ...]) -> Ratio:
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

    def _derivative(self, expr: Expr) -> Ratio:
        """Only of a ratio of polynomials in the variable; SymPy takes the others."""
        body, variable = (expr.args[0] if expr.op == "at" else expr).args
        inner, target = self.ratio(body), self.ratio(variable)
        if variable.op != "sym" or any(variable.name in self.atoms[at].symbols for at in inner.atoms - target.atoms):
            raise NoForm
        place = min(target.atoms)
        slope = inner.derivative(place)
        if expr.op == "deriv":
            return slope
        if expr.args[1] != variable:
            raise NoForm
        value = self.ratio(expr.args[2])
        return _at(slope.top, place, value) / _at(slope.bottom, place, value)


def _at(polynomial: Polynomial, place: int, value: Ratio) -> Ratio:
    total = Ratio.of(0)
    for exponents, coefficient in polynomial.terms():
        rest = RING.term(coefficient, tuple(0 if at == place else power for at, power in enumerate(exponents)))
        total += Ratio(rest) * value ** int(exponents[place])
    return total


def _over(top: Expr, *bottom: Expr) -> Expr:
    return node("div", top, node("mul", *bottom))


_REWRITTEN: dict[str, Callable[..., Expr]] = {
    "exp": lambda x: node("pow", Expr("const", (), "e"), x),
    "logb": lambda x, base: _over(fn("ln", x), fn("ln", base)),
    "factorial": lambda n: fn("gamma", add(n, ONE)),
    "binom": lambda n, k: _over(fn("falling", n, k), fn("factorial", k)),
    "falling": lambda n, k: _over(fn("factorial", n), fn("factorial", minus(n, k))),
    "tan": lambda x: _over(fn("sin", x), fn("cos", x)),
    "cot": lambda x: _over(fn("cos", x), fn("sin", x)),
    "sec": lambda x: _over(ONE, fn("cos", x)),
    "csc": lambda x: _over(ONE, fn("sin", x)),
}
