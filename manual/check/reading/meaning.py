"""The term that a formula means under one reading."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal

from manual.check.context.context import Context
from manual.check.reading import calculus, calls, chance, symbols
from manual.check.reading.choices import AS_A_LABEL, Choices, Level
from manual.check.reading.reader import Reader
from manual.maths import term as t
from manual.maths.term import Term
from manual.maths.terms import INFINITY, ONE, PI, TWO, apply, mul, number
from manual.maths.topics import units
from manual.maths.topics.functions import FUNCTIONS, SPELLINGS
from manual.model.undecidable import Undecidable, unsupported
from manual.syntax import names
from manual.syntax.atoms import TRIGONOMETRIC
from manual.syntax.tokens import is_bold
from manual.syntax.tree import Form, Syntax, node, num, walk

MAX_NODES = 6000
_DEGREE = t.Quotient(PI, number(180))
_CALCULUS: frozenset[Form] = frozenset({"deriv", "prime", "int", "antiderivative", "lim"})
_ENCLOSING: frozenset[Form] = frozenset({"fn", "abs", "norm", "moment", "deriv", "angle"})
_PRODUCTS: dict[Form, Literal["dot", "cross", "entrywise"]] = {"dot": "dot", "times": "cross", "hadamard": "entrywise"}


class Meaning(Reader):
    def of(self, syntax: Syntax) -> Term:
        if syntax.op == "num":
            return t.Number(syntax.name)
        self.nodes += 1
        if self.nodes > MAX_NODES:
            raise Undecidable("too-large")
        try:
            return RULES[syntax.op](self, syntax)
        except Undecidable as error:
            # What is not understood inside a function is still the same number wherever it is written the same.
            if error.reason != "unsupported" or syntax.op not in _ENCLOSING or syntax in self.roots:
                raise
            return self.opaque(syntax)

    def relations(self, syntax: Syntax) -> tuple[t.Relation, ...]:
        if syntax.op == "and":
            return tuple(relation for part in syntax.args for relation in self.relations(part))
        if syntax.op != "rel":
            raise unsupported("such a condition")
        return (t.Relation(syntax.name, *self.all_of(syntax.args)),)

    def _product(self, syntax: Syntax) -> Term:
        factors: list[Term] = []
        pending = iter(syntax.args)
        for factor in pending:
            is_d = factor is not syntax.args[-1] and calculus.is_d(self, factor)
            factors.append(calculus.differential(self, next(pending)) if is_d else self.of(factor))
        return t.Product(tuple(factors), _PRODUCTS.get(syntax.op, "plain")) if len(factors) > 1 else factors[0]

    def _starred(self, syntax: Syntax) -> Term:
        """Between two matrices, a star stands for one of several operations."""
        factors = self.all_of(syntax.args)
        if len(factors) != 2 or not all(isinstance(factor, t.Matrix) for factor in factors):
            return t.Product(factors)
        slid = (t.Apply(name, factors) for name in ("correlation", "convolution"))
        readings: list[Term] = [t.Product(factors), t.Product(factors, "entrywise"), *slid]
        return readings[self.choices.pick("* as an entrywise product or a convolution", len(readings))]

    def _power(self, syntax: Syntax) -> Term:
        base, exponent = syntax.args
        if self.usage.is_transpose(syntax) and "T" not in self.bound:
            is_plain = base.op != "paren" and not is_bold(base.name) and not names.is_capital(base.name)
            is_power = is_plain and "T" in self.operands
            is_ambiguous = "T" in self.usage.index_symbols | self.operands
            if not is_ambiguous or self.choices.pick("T read the other way") == is_power:
                return t.Transpose(self.of(base))
        return t.Power(self.of(base), self.of(exponent))

    def _function(self, syntax: Syntax) -> Term:
        name = SPELLINGS.get(syntax.name, syntax.name)
        if name not in FUNCTIONS and name not in ("sqrt", "root", "log", "lg"):
            return self.opaque(syntax)
        arguments = self.all_of(syntax.args)
        match name:
            case "sqrt" | "root":
                return t.Power(arguments[0], t.Quotient(ONE, arguments[1] if arguments[1:] else TWO))
            case "log":
                base = self.choices.follow(self.context.conventions, "logarithm")
                return apply("ln", *arguments) if base == "e" else apply("logb", *arguments, t.Number(base))
            case "lg":
                return apply("logb", *arguments, TWO if self.choices.pick("lg to base 2") else number(10))
            case _ if name in TRIGONOMETRIC and self._in_degrees:
                return apply(name, mul(*arguments, _DEGREE))
            case "arcsin" | "arccos" | "arctan" if self._in_degrees:
                return t.Quotient(apply(name, *arguments), _DEGREE)
        return t.Apply(name, arguments)

    @cached_property
    def _in_degrees(self) -> bool:
        """An angle with π in it is in radians, and so is all of calculus unless the text says otherwise."""
        conventions = self.context.conventions
        angles = (part for part in self.parts if part.op == "fn" and part.name in TRIGONOMETRIC)
        is_calculus = not conventions.is_declared("angle") and any(part.op in _CALCULUS for part in self.parts)
        if is_calculus or "\\pi" in names.mentioned(*angles):
            self.choices.conventions["angle"] = "radians"
            return False
        return self.choices.follow(conventions, "angle") == "degrees"

    def _degrees(self, syntax: Syntax) -> Term:
        """The mark is only a label where the numbers beside it are degrees too."""
        amount = self.of(syntax.args[0])
        is_outside = not any(part.op == "fn" and part.name.removeprefix("arc") in TRIGONOMETRIC for part in self.parts)
        is_label = self.choices.pick("° as a mere label") if is_outside else self._in_degrees
        return amount if is_label else mul(amount, _DEGREE)

    def _percent(self, syntax: Syntax) -> Term:
        return self.of(syntax.args[0]) if self.choices.pick(AS_A_LABEL) else t.Percent(self.of(syntax.args[0]))

    @cached_property
    def _converts_units(self) -> bool:
        """One unit, or units on one side only, are just a label."""
        stated = [unit_names(side) for side in self.roots[:2]]
        return all(stated) and len(set().union(*stated)) > 1 and any(map(units.measure, set().union(*stated)))

    def _unit(self, syntax: Syntax) -> Term:
        if syntax.name.startswith(("degree", "度")):
            return self._degrees(node("degree", num(1)))
        if count := units.count(syntax.name):
            return number(count)
        if not self._converts_units:
            return ONE
        return t.Unit(syntax.name) if units.measure(syntax.name) else t.Symbol(syntax.name.removesuffix("s"))

    def _signed(self, syntax: Syntax) -> Term:
        inner = self.of(syntax.args[0])
        return inner if (self.sign > 0) == (syntax.op == "pm") else t.Negative(inner)

    def _braces(self, syntax: Syntax) -> Term:
        """Alone in them, square brackets may be a floor or a class, but the same thing wherever they are the same."""
        if syntax.name == "[" and syntax.args[0].op in ("sym", "given"):
            return self.opaque(syntax)
        raise unsupported("a set")

    def _angle(self, syntax: Syntax) -> Term:
        """An inner product, or the two coordinates of a vector."""
        sides = self.all_of(syntax.args)
        is_vector = any(map(names.is_closed, syntax.args)) and all(part.op != "tuple" for part in syntax.args)
        return t.Matrix(sides) if self.choices.pick("⟨ ⟩ read the other way") != is_vector else t.Apply("inner", sides)

    def _norm(self, syntax: Syntax) -> Term:
        if syntax.args[0].op == "num":
            raise unsupported("the norm of a constant function")
        return t.Norm(self.of(syntax.args[0]), syntax.name)

    def _bar(self, syntax: Syntax) -> Term:
        return apply("conjugate", self.of(syntax.args[0])) if self.usage.is_complex else self.opaque(syntax)

    def _cases(self, syntax: Syntax) -> Term:
        conditions = [*map(self.relations, syntax.args[1::2]), ()]
        return t.Cases(tuple(zip(self.all_of(syntax.args[::2]), conditions, strict=False)))


def unit_names(syntax: Syntax) -> set[str]:
    spelt = (part.name for part in walk(syntax) if part.op == "unit" and not units.count(part.name))
    return {name.removesuffix("s") if len(name) > 3 and name[-2].isalpha() else name for name in spelt}


def term_of(context: Context, syntax: Syntax) -> Term:
    """Under the usual reading, with no values put in."""
    return Meaning(context, Choices(), Level.FUNCTIONS, syntax).of(syntax)


Rule = Callable[[Meaning, Syntax], Term]


def _refuse(what: str) -> Rule:
    def rule(meaning: Meaning, syntax: Syntax) -> Term:
        raise unsupported(what)

    return rule


RULES: dict[Form, Rule] = {
    "num": Meaning.of,
    "sym": symbols.symbol,
    "sub": symbols.scripted,
    "sup": symbols.scripted,
    "entry": symbols.entry,
    "infinity": lambda m, x: INFINITY,
    "unit": Meaning._unit,
    "add": lambda m, x: t.Add(m.all_of(x.args)),
    "neg": lambda m, x: t.Negative(m.of(x.args[0])),
    "pm": Meaning._signed,
    "mp": Meaning._signed,
    "mul": Meaning._product,
    "dot": Meaning._product,
    "times": Meaning._product,
    "hadamard": Meaning._product,
    "star": Meaning._starred,
    "div": lambda m, x: t.Quotient(*m.all_of(x.args)),
    "pow": Meaning._power,
    "transpose": lambda m, x: t.Transpose(m.of(x.args[0])),
    "degree": Meaning._degrees,
    "percent": Meaning._percent,
    "bar": Meaning._bar,
    "paren": lambda m, x: m.of(x.args[0]),
    "tuple": lambda m, x: t.Matrix(m.all_of(x.args)),
    "matrix": lambda m, x: t.Matrix(m.all_of(x.args), int(x.name)),
    "set": Meaning._braces,
    "abs": lambda m, x: t.Norm(m.of(x.args[0])),
    "norm": Meaning._norm,
    "angle": Meaning._angle,
    "cases": Meaning._cases,
    "fn": Meaning._function,
    "apply": calls.applied,
    "apply-power": calls.applied,
    "after-call": calls.after_call,
    "moment": chance.moment,
    "deriv": calculus.derivative,
    "gradient": calculus.gradient,
    "prime": calculus.prime,
    "sum": calculus.series,
    "prod": calculus.series,
    "sum-all": calculus.sum_of_all,
    "over": calculus.over,
    "extreme": calculus.extreme,
    "int": calculus.integral,
    "antiderivative": calculus.antiderivative,
    "lim": calculus.limit,
    "at": calculus.at,
    "either": lambda m, x: m.of(x.args[m.choices.pick(x.name, len(x.args))]),
    "pattern": lambda m, x: m.of(x.args[0].named("dotted")),
    "dots": _refuse("the pattern behind the dots"),
    "all": _refuse("a dot that holds a place"),
    "rel": _refuse("a relation inside a side"),
    "and": _refuse("a set"),
    "or": _refuse("a set"),
    "not": _refuse("a set"),
    "interval": _refuse("a set"),
    "given": _refuse("a set"),
}
