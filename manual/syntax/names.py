"""What can stand on the left of a definition, and the key under which it is kept."""

from functools import lru_cache

from manual.syntax.notation import show
from manual.syntax.tree import Syntax, integer, unwrapped, walk

USUAL_FUNCTIONS = frozenset(
    {"f", "g", "h", "F", "G", "H", "P", "Q", "T", "\\phi", "\\varphi", "\\psi", "\\Phi", "\\sigma", "\\Gamma"}
)
_OPAQUE = frozenset({"moment", "deriv", "gradient", "set", "angle"})


@lru_cache(maxsize=1 << 12)
def label(tree: Syntax) -> str:
    """The name of a symbol with its scripts, as TeX."""
    if tree.op == "sub":
        return f"{tree.name}_{{{','.join(map(label, tree.args))}}}"
    if tree.op == "sup":
        return f"{label(tree.args[0])}^{{({label(tree.args[1])})}}"
    return tree.name if tree.op == "sym" else show(tree)


def is_symbol(tree: Syntax) -> bool:
    return tree.op in ("sym", "sub", "sup")


def arguments(call: Syntax) -> tuple[Syntax, ...]:
    inner = call.args[1]
    if inner.op == "given":
        return inner.args[0].args + inner.args[1].args
    return inner.args if inner.op == "tuple" else (inner,)


@lru_cache(maxsize=1 << 12)
def family(tree: Syntax) -> tuple[str, tuple[Syntax, ...]]:
    """The name shared by all that differ only in indices or arguments, and those."""
    if tree.op == "sub":
        return tree.name + "[]", tree.args
    if tree.op == "sup":
        name, indices = family(tree.args[0])
        return name.removesuffix("[]") + "^[]", (
            *indices,
            *(tree.args[1].args if tree.args[1].op == "tuple" else tree.args[1:]),
        )
    if tree.op == "apply":
        name, indices = family(tree.args[0])
        return name + "()", (*indices, *arguments(tree))
    return tree.name, ()


def stem(name: str) -> str:
    return name.removesuffix("()").removesuffix("[]").removesuffix("^")


def is_name(tree: Syntax) -> bool:
    """Does it name one quantity, as `x`, `f(2)` or `E[X]` do, rather than compute one?"""
    if tree.op == "apply":
        inner = unwrapped(tree.args[1])
        return inner.op != "add" or (
            tree.args[0].name.rstrip("'") in USUAL_FUNCTIONS and tree.args[0] not in walk(inner)
        )
    if tree.op == "deriv":
        return is_name(tree.args[0])
    return is_symbol(tree) or tree.op in _OPAQUE


def mentioned(*trees: Syntax) -> set[str]:
    """The names of the symbols in trees that are not yet read, with and without their scripts."""
    return set().union(*map(_mentioned, trees))


@lru_cache(maxsize=1 << 13)
def _mentioned(tree: Syntax) -> frozenset[str]:
    own = (tree.name,) if tree.op == "sym" else (label(tree), family(tree)[0]) if tree.op in ("sub", "sup") else ()
    return frozenset(own).union(*map(_mentioned, tree.args[:1] if tree.op == "either" else tree.args))


def is_closed(tree: Syntax) -> bool:
    return _mentioned(tree) <= {"\\pi", "e", "i"}


def is_literal_index(tree: Syntax) -> bool:
    return all(integer(index) is not None for index in family(tree)[1])


@lru_cache(maxsize=1 << 10)
def letter(name: str) -> str:
    """The letter under all fonts, accents and scripts."""
    head = stem(name).split("_")[0].split("^")[0].rstrip("'")
    return head.rstrip("}").rpartition("{")[2]


def is_capital(name: str) -> bool:
    return letter(name).lstrip("\\")[:1].isupper()
