"""What can stand on the left of a definition, and the key under which it is kept."""

from __future__ import annotations

from manual.maths.expr import Expr, integer, unwrapped, walk
from manual.maths.notation import show
from manual.syntax.cursor import is_bold

USUAL_FUNCTIONS = frozenset(
    {"f", "g", "h", "F", "G", "H", "P", "Q", "T", "\\phi", "\\varphi", "\\psi", "\\Phi", "\\sigma", "\\Gamma"}
)
_OPAQUE = frozenset({"moment", "deriv", "gradient", "set"})


def label(expr: Expr) -> str:
    """The name of a symbol with its scripts, as TeX."""
    if expr.op == "sub":
        return f"{expr.name}_{{{','.join(map(label, expr.args))}}}"
    if expr.op == "sup":
        return f"{label(expr.args[0])}^{{({label(expr.args[1])})}}"
    return expr.name if expr.op == "sym" else show(expr)


def is_symbol(expr: Expr) -> bool:
    return expr.op in ("sym", "sub", "sup")


def arguments(call: Expr) -> tuple[Expr, ...]:
    inner = call.args[1]
    if inner.op == "given":
        return inner.args[0].args + inner.args[1].args
    return inner.args if inner.op == "tuple" else (inner,)


def family(expr: Expr) -> tuple[str, tuple[Expr, ...]]:
    """The name shared by all that differ only in indices or arguments, and those."""
    if expr.op == "sub":
        return expr.name + "[]", expr.args
    if expr.op == "sup":
        name, indices = family(expr.args[0])
        return name.removesuffix("[]") + "^[]", (
            *indices,
            *(expr.args[1].args if expr.args[1].op == "tuple" else expr.args[1:]),
        )
    if expr.op == "apply":
        name, indices = family(expr.args[0])
        return name + "()", (*indices, *arguments(expr))
    return expr.name, ()


def stem(name: str) -> str:
    return name.removesuffix("()").removesuffix("[]").removesuffix("^")


def is_name(expr: Expr) -> bool:
    """Does it name one quantity, as `x`, `f(2)` or `E[X]` do, rather than compute one?"""
    if expr.op == "apply":
        inner = unwrapped(expr.args[1])
        return inner.op != "add" or (
            expr.args[0].name.rstrip("'") in USUAL_FUNCTIONS and expr.args[0] not in walk(inner)
        )
    if expr.op == "deriv":
        return is_name(expr.args[0])
    return is_symbol(expr) or expr.op in _OPAQUE


def mentioned(*exprs: Expr) -> set[str]:
    """The names of the symbols in trees that are not yet read, with and without their scripts."""
    found = set()
    for part in walk(*exprs):
        if part.op == "sym":
            found.add(part.name)
        elif part.op in ("sub", "sup"):
            found.update((label(part), family(part)[0]))
    return found


def is_closed(expr: Expr) -> bool:
    return mentioned(expr) <= {"\\pi", "e", "i"}


def is_literal_index(expr: Expr) -> bool:
    return all(integer(index) is not None for index in family(expr)[1])


def letter(name: str) -> str:
    """The letter under all fonts, accents and scripts."""
    head = stem(name).split("_")[0].split("^")[0].rstrip("'")
    return head.rstrip("}").rpartition("{")[2]


def is_capital(name: str) -> bool:
    return letter(name).lstrip("\\")[:1].isupper()


def kind_by_font(name: str) -> str | None:
    return ("matrix" if is_capital(name) else "vector") if is_bold(name) else None
