"""The formula tree.

The parser leaves ambiguous notation open (`apply`, `either`, `sub`, `paren`); `meaning` settles it for one reading.
A binder's arguments are its body, its variable and then its bounds.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from flint import fmpq

BINDERS = frozenset({"sum", "prod", "over", "int", "lim", "at", "extreme"})


class Expr(NamedTuple):
    op: str
    args: tuple[Expr, ...] = ()
    name: str = ""

    def rebuilt(self, change: Callable[[Expr], Expr]) -> Expr:
        return Expr(self.op, tuple(map(change, self.args)), self.name) if self.args else self


class Undecidable(Exception):
    """The checker cannot go on with a step. `reason` is a key of the table in `reasons`."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail


def unsupported(what: str) -> Undecidable:
    return Undecidable("unsupported", what)


def node(op: str, *args: Expr, name: str = "") -> Expr:
    return Expr(op, args, name)


def sym(name: str) -> Expr:
    return Expr("sym", (), name)


def num(value: int | fmpq) -> Expr:
    if value < 0:
        return node("neg", num(-value))
    numerator, _, denominator = str(value).partition("/")
    whole = Expr("num", (), numerator)
    return node("div", whole, Expr("num", (), denominator)) if denominator else whole


def fn(name: str, *args: Expr) -> Expr:
    return Expr("fn", args, name)


def add(*terms: Expr) -> Expr:
    return terms[0] if len(terms) == 1 else Expr("add", terms)


def mul(*factors: Expr) -> Expr:
    return factors[0] if len(factors) == 1 else Expr("mul", factors)


def minus(left: Expr, right: Expr) -> Expr:
    return add(left, node("neg", right))


def either(label: str, *readings: Expr) -> Expr:
    return Expr("either", readings, label)


ZERO, ONE, TWO = num(0), num(1), num(2)
DOTS = Expr("dots")
INFINITY = Expr("const", (), "inf")
PI = Expr("const", (), "pi")


def literal(digits: str) -> fmpq:
    whole, _, decimals = digits.rstrip("…").partition(".")
    return fmpq(int(whole + decimals), 10 ** len(decimals))


def integer(expr: Expr) -> int | None:
    """The value of a whole number written out, with its sign."""
    if expr.op in ("neg", "paren"):
        value = integer(expr.args[0])
        return -value if value is not None and expr.op == "neg" else value
    return int(expr.name) if expr.op == "num" and expr.name.isdigit() else None


def unwrapped(expr: Expr) -> Expr:
    while expr.op == "paren":
        expr = expr.args[0]
    return expr


def walk(*roots: Expr) -> Iterator[Expr]:
    pending = list(reversed(roots))
    while pending:
        expr = pending.pop()
        yield expr
        if expr.args:
            pending += expr.args[::-1]


def free_symbols(expr: Expr) -> set[str]:
    if not expr.args:
        return {expr.name} if expr.op == "sym" else set()
    if expr.op in BINDERS:
        found = free_symbols(expr.args[0]) - {expr.args[1].name}
        rest = expr.args[2:]
    else:
        found, rest = set(), expr.args
    for argument in rest:
        found |= free_symbols(argument)
    return found


def unknowns(expr: Expr) -> set[str]:
    """All that a value depends on: free symbols, indexed families, unknown functions and distributions."""
    found = free_symbols(expr)
    for part in walk(expr):
        if part.op in ("idx", "call", "prob"):
            found.add(part.name)
        elif part.op == "over":
            found.add(part.args[1].name + "[range]")
    return found


def substitute(expr: Expr, values: Mapping[str, Expr]) -> Expr:
    if not expr.args:
        return values.get(expr.name, expr) if expr.op == "sym" else expr
    if expr.op == "deriv" and expr.args[1].op == "sym" and expr.args[1].name in values:
        name = expr.args[1].name
        return substitute(node("at", expr, expr.args[1], sym(name)), values)
    if expr.op not in BINDERS:
        return expr.rebuilt(lambda argument: substitute(argument, values))
    body, variable, *bounds = expr.args
    inner = {name: value for name, value in values.items() if name != variable.name}
    if expr.op != "over" and any(variable.name in free_symbols(value) for value in inner.values()):
        renamed = sym(variable.name + "′")
        body, variable = rename(body, variable.name, renamed.name), renamed
    return Expr(expr.op, (substitute(body, inner), variable, *(substitute(b, values) for b in bounds)), expr.name)


def with_core(expr: Expr, core: Expr, new: Expr) -> Expr:
    """Replace the operand that a run of postfix operators starts from."""
    return new if expr is core else expr.rebuilt(lambda part: with_core(part, core, new))


def rename(expr: Expr, old: str, new: str) -> Expr:
    return sym(new) if expr.op == "sym" and expr.name == old else expr.rebuilt(lambda part: rename(part, old, new))
