"""What a letter means, with its scripts: an unknown, a constant, a member of a family, or an entry."""

from manual.check.context.context import Definition
from manual.check.reading.reader import Reader
from manual.maths import term as t
from manual.maths.term import Term
from manual.maths.terms import EULER, PI, ZERO, apply, free_symbols
from manual.syntax import names
from manual.syntax.notation import show
from manual.syntax.tokens import bold, is_bold
from manual.syntax.tree import Syntax, integer, node, sym

AS_A_FUNCTION = "a name as a function of the variable"
_CONSTANTS = {"e": EULER, "\\pi": PI, "i": t.Constant("i")}
_IDENTITIES = ("I", "\\mathbf{I}")


def symbol(reader: Reader, syntax: Syntax) -> Term:
    context, usage = reader.context, reader.usage
    name = context.aliases.get(syntax.name, syntax.name)
    if name in reader.bound:
        return t.Symbol(name)
    if value := reader.placed.get(name) or reader.defined(name):
        return value
    if name in _CONSTANTS and name not in context.definitions and name not in context.declared:
        if name in usage.constants or (
            name not in usage.summed and reader.choices.pick(f"{show(syntax)} as the constant")
        ):
            return _CONSTANTS[name]
    elif _is_identity(reader, name):
        return t.Eye()
    elif name == "\\mathbf{0}":
        return ZERO
    return _function_of_variable(reader, name) or _varying(reader, syntax) or _accented(reader, name) or t.Symbol(name)


def _is_identity(reader: Reader, name: str) -> bool:
    if name in reader.context.domains or name in reader.context.definitions:
        return False
    if name in ("E", "\\mathbf{E}"):
        return reader.is_linear and not reader.choices.pick("E as a name")
    if name not in _IDENTITIES or reader.is_linear:
        return name in _IDENTITIES
    sums = (part for part in reader.parts if part.op == "add" and sym(name) in part.args)
    is_shift = any(names.is_capital(other) and names.letter(other) != "I" for other in names.mentioned(*sums))
    return is_shift and bool(reader.choices.pick("I as the identity"))


def _function_of_variable(reader: Reader, name: str) -> Term | None:
    """`y` and `y'`, where the text writes dy/dx."""
    base, context = name.rstrip("'"), reader.context
    variable = reader.usage.dependents.get(base)
    is_open = not context.kind(name) and base not in context.definitions
    if variable and is_open and reader.choices.pick(AS_A_FUNCTION):
        function = t.Call(base + "()", (t.Symbol(variable),))
        return t.Derivative(function, t.Symbol(variable)) if name != base else function
    if name != base and (value := reader.defined(name[:-1])) and len(variables := free_symbols(value)) == 1:
        return t.Derivative(value, t.Symbol(*variables))
    return None


def _varying(reader: Reader, syntax: Syntax) -> Term | None:
    """As `a_n` is, beside ∂a_n/∂w."""
    variable = reader.varying.get(syntax) if reader.has_derivative else None
    if variable is None or not reader.choices.pick(AS_A_FUNCTION):
        return None
    family, slots = names.family(syntax)
    indices = [slot for slot in slots if names.mentioned(slot) <= reader.bound]
    name = family if len(indices) == len(slots) else names.label(syntax)
    return t.Call(name + "()", reader.all_of((*indices, variable)))


def _accented(reader: Reader, name: str) -> Term | None:
    """A bar marks the conjugate of a complex number, or the mean of a family."""
    if not name.startswith("\\bar{"):
        return None
    base = name[len("\\bar{") : -1]
    bounds = reader.usage.ranges.get(base + "[]")
    if bounds and integer(bounds[0]) == 1:
        lower, upper = reader.all_of(bounds)
        return t.Quotient(t.Series(t.Member(base + "[]", (t.Symbol("i′"),)), "i′", lower, upper), upper)
    return apply("conjugate", reader.of(sym(base))) if reader.usage.is_complex else None


def scripted(reader: Reader, syntax: Syntax) -> Term:
    """`x_i` and `x^{(n)}`: a name, a member of a family, an entry of a vector, or for the second a power."""
    context, usage, pick = reader.context, reader.usage, reader.choices.pick
    if syntax.op == "sub" and syntax.name.startswith("\\bar{") and usage.is_complex:
        return apply("conjugate", scripted(reader, syntax.named(syntax.name[len("\\bar{") : -1])))
    family, slots = names.family(syntax)
    base, key = names.stem(family), context.key(syntax)
    if key != names.label(syntax):
        return symbol(reader, sym(key))
    if reader.bound.isdisjoint(names.mentioned(*slots)) and (value := reader.defined(key)):
        return value
    if key not in reader.bound and (value := _varying(reader, syntax)):
        return value
    if key in reader.bound or key in context.declared or (key in usage.random and names.is_literal_index(syntax)):
        return t.Symbol(key)
    pattern = f"{family}/{len(slots)}"
    if syntax.op == "sup" and pattern not in context.definitions and not _container(reader, base, len(slots)):
        stands_alone = any(part.op in ("add", "neg") and syntax.args[0] in part.args for part in reader.parts)
        if pick("a bracketed superscript read the other way") != stands_alone:
            return reader.of(node("pow", *syntax.args))
    if base in _IDENTITIES and len(slots) == 1 and slots[0].op in ("sym", "num") and reader.is_linear:
        return t.Eye(slots[0].name)
    if not usage.is_indexed(syntax) and not reader.bound.issuperset(names.mentioned(*slots)):
        return t.Symbol(key)
    indices = reader.all_of(slots) if all(slot.op != "all" for slot in slots) else None
    if indices is None:
        return _entry(reader, base, slots) or t.Symbol(key)
    if value := reader.defined(pattern, indices):
        return value
    if base == "\\delta" and len(indices) == 2 and not pick("δ as a name"):
        return apply("delta", *indices)
    if family not in usage.arrays and family not in context.declared and (entry := _entry(reader, base, slots)):
        return entry
    if (
        len(indices) == 1
        and names.is_capital(base)
        and base in reader.operands
        and pick("an indexed matrix as its column")
    ):
        return t.Entry(symbol(reader, sym(base)), (None, *indices))
    return (
        t.Member(family, indices) if family in usage.families or not names.is_literal_index(syntax) else t.Symbol(key)
    )


def _entry(reader: Reader, base: str, slots: tuple[Syntax, ...]) -> Term | None:
    container = _container(reader, base, len(slots))
    is_certain = container in reader.context.declared
    if not container or not (is_certain or not reader.choices.pick("an indexed symbol as a name of its own")):
        return None
    return entry(reader, node("entry", sym(container), *slots))


def entry(reader: Reader, syntax: Syntax) -> Term:
    base, *slots = syntax.args
    return t.Entry(reader.of(base), tuple(None if slot.op == "all" else reader.of(slot) for slot in slots))


def _container(reader: Reader, base: str, rank: int) -> str | None:
    """The vector or matrix that `base` with so many indices is an entry of."""
    context = reader.context
    capital = base.upper() if rank == 2 and len(base) == 1 else base
    for name in (base, bold(base), capital, bold(capital)) if not is_bold(base) or rank == 2 else ():
        definition = context.definitions.get(name)
        if definition and _is_array(reader, definition, rank):
            return name
        kind = context.kind(name) if name in reader.usage.symbols or name in context.declared else None
        if kind == ("vector" if rank == 1 else "matrix"):
            return name
    return None


def _is_array(reader: Reader, definition: Definition, rank: int) -> bool:
    if definition.last.op in ("tuple", "matrix"):
        return True
    kinds = set(map(reader.context.kind, names.mentioned(definition.last)))
    is_matrix = rank == 2
    return ("matrix" if is_matrix else "vector") in kinds and names.is_capital(definition.subject.name) == is_matrix
