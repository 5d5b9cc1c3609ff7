"""A formula as it is written. Its ambiguities stay open (`apply`, `either`, `sub`) until a reading settles them."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Literal

from msgspec import Struct

Operand = Literal["num", "sym", "sub", "sup", "infinity", "dots", "all", "unit"]
Arithmetic = Literal["add", "neg", "pm", "mp", "mul", "dot", "times", "star", "hadamard", "div", "pow"]
Mark = Literal["transpose", "prime", "degree", "percent", "bar", "entry"]
Bracket = Literal["paren", "tuple", "set", "interval", "given", "abs", "norm", "angle", "matrix", "cases"]
Call = Literal["fn", "apply", "apply-power", "after-call", "moment", "deriv", "gradient", "sum-all"]
# A binder's arguments are its body, its variable and then its bounds.
Binder = Literal["sum", "prod", "over", "int", "antiderivative", "lim", "at", "extreme"]
Logic = Literal["rel", "and", "or", "not"]
Guess = Literal["either", "pattern"]
Form = Operand | Arithmetic | Mark | Bracket | Call | Binder | Logic | Guess

SCOPED: frozenset[Form] = frozenset({"sum", "prod", "over", "int", "lim", "at", "extreme"})
PRODUCTS: frozenset[Form] = frozenset({"mul", "dot", "times", "star"})


class Syntax(Struct, frozen=True, cache_hash=True, gc=False):
    op: Form
    args: tuple[Syntax, ...] = ()
    name: str = ""

    def rebuilt(self, change: Callable[[Syntax], Syntax]) -> Syntax:
        return Syntax(self.op, tuple(map(change, self.args)), self.name) if self.args else self

    def named(self, name: str) -> Syntax:
        return Syntax(self.op, self.args, name)

    def of(self, *args: Syntax) -> Syntax:
        return Syntax(self.op, args, self.name)


def node(op: Form, *args: Syntax, name: str = "") -> Syntax:
    return Syntax(op, args, name)


def sym(name: str) -> Syntax:
    return Syntax("sym", (), name)


def num(value: int | Fraction) -> Syntax:
    if value < 0:
        return node("neg", num(-value))
    whole = Syntax("num", (), str(value.numerator))
    return whole if value.denominator == 1 else node("div", whole, num(value.denominator))


def fn(name: str, *args: Syntax) -> Syntax:
    return Syntax("fn", args, name)


def add(*terms: Syntax) -> Syntax:
    return terms[0] if len(terms) == 1 else Syntax("add", terms)


def mul(*factors: Syntax) -> Syntax:
    return factors[0] if len(factors) == 1 else Syntax("mul", factors)


def either(label: str, *readings: Syntax) -> Syntax:
    """The first reading is the usual one, and `label` says how the others differ."""
    return Syntax("either", readings, label) if len(readings) > 1 else readings[0]


ZERO, ONE = num(0), num(1)
DOTS = Syntax("dots")
INFINITY = Syntax("infinity")


def literal(digits: str) -> Fraction:
    return Fraction(digits.rstrip("…"))


def integer(tree: Syntax) -> int | None:
    """The value of a whole number written out, with its sign."""
    if tree.op in ("neg", "paren"):
        value = integer(tree.args[0])
        return -value if value is not None and tree.op == "neg" else value
    return int(tree.name) if tree.op == "num" and tree.name.isdigit() else None


def unwrapped(tree: Syntax) -> Syntax:
    while tree.op == "paren":
        tree = tree.args[0]
    return tree


def walk(*roots: Syntax) -> Iterator[Syntax]:
    """The readings of an `either` share their parts, so only the usual one is entered."""
    pending = list(reversed(roots))
    while pending:
        tree = pending.pop()
        yield tree
        if tree.args:
            pending += tree.args[:1] if tree.op == "either" else tree.args[::-1]


def free_symbols(tree: Syntax) -> set[str]:
    if not tree.args:
        return {tree.name} if tree.op == "sym" else set()
    if tree.op in SCOPED:
        return (free_symbols(tree.args[0]) - {tree.args[1].name}).union(*map(free_symbols, tree.args[2:]))
    return set().union(*map(free_symbols, tree.args[:1] if tree.op == "either" else tree.args))


def with_value(tree: Syntax, name: str, value: Syntax) -> Syntax:
    """A number in the place of a free symbol."""
    if tree.op == "sym":
        return value if tree.name == name else tree
    if tree.op in SCOPED and tree.args[1].name == name:
        return tree.of(*tree.args[:2], *(with_value(bound, name, value) for bound in tree.args[2:]))
    return tree.rebuilt(lambda part: with_value(part, name, value))


def replaced(tree: Syntax, old: Syntax, new: Syntax) -> Syntax:
    """That very part, and no other that is spelt the same. What does not hold it stays the same object."""
    if tree is old:
        return new
    if not tree.args:
        return tree
    args = tuple([replaced(part, old, new) for part in tree.args])
    return tree if all(a is b for a, b in zip(args, tree.args, strict=True)) else Syntax(tree.op, args, tree.name)
