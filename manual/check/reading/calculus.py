"""Sums, integrals, limits, derivatives and differentials, with the variables that they bind."""

from itertools import pairwise

from manual.check.reading import chance
from manual.check.reading.choices import Level
from manual.check.reading.reader import Reader
from manual.maths import term as t
from manual.maths.term import Term
from manual.maths.terms import INFINITY, ONE, add, free_symbols, integer, mul, substitute, unknowns
from manual.model.undecidable import unsupported
from manual.syntax import names
from manual.syntax.notation import show
from manual.syntax.tokens import UPRIGHT_D
from manual.syntax.tree import PRODUCTS, Syntax, node, num, sym, walk, with_value

MAX_UNROLLED = 24


def _body(reader: Reader, syntax: Syntax, *, counted: bool = True) -> tuple[Term, str]:
    name = reader.context.key(syntax.args[1])
    with reader.binding(name, counted=counted):
        return reader.of(syntax.args[0]), name


def series(reader: Reader, syntax: Syntax) -> Term:
    is_sum = syntax.op == "sum"
    lower, upper = reader.all_of(syntax.args[2:])
    if terms := _unrolled(reader, syntax, integer(lower), integer(upper)):
        return add(*terms) if is_sum else mul(*terms)
    return t.Series(*_body(reader, syntax), lower, upper, "sum" if is_sum else "product", syntax.name == "dotted")


def _unrolled(reader: Reader, syntax: Syntax, lower: int | None, upper: int | None) -> list[Term]:
    """A short sum term by term, so that values given to x_1, x_2, ... reach it."""
    body, index = syntax.args[:2]
    if lower is None or upper is None or not 0 <= upper - lower < MAX_UNROLLED or not reader.level:
        return []
    if not any(part.op in ("sub", "sup") for part in walk(body)):
        return []
    return [reader.of(with_value(body, index.name, num(value))) for value in range(lower, upper + 1)]


def extreme(reader: Reader, syntax: Syntax) -> Term:
    stated = reader.usage.ranges.get(reader.context.key(syntax.args[1]))
    if not stated:
        return reader.opaque(syntax)
    return t.Series(*_body(reader, syntax), ONE, reader.of(stated[1]), "max" if syntax.name == "max" else "min")


def over(reader: Reader, syntax: Syntax) -> Term:
    """A sum with no bounds, or a sum or an integral over a region that is only named."""
    body, variable, *region = syntax.args
    name = reader.context.key(variable)
    is_random = name in reader.usage.random and (not region or _is_whole_range(name, region[0]))
    if not region and not is_random and (stated := reader.usage.ranges.get(name)):
        return series(reader, node("sum", body, variable, *stated))
    if is_random or not region:
        return t.SumOver(*_body(reader, syntax, counted=False))
    if not (reader.bound - {name}).isdisjoint(names.mentioned(region[0])):
        return reader.opaque(syntax)
    return t.SumOver(*_body(reader, syntax), f"{show(region[0])}, {name}", is_integral=syntax.name == "integral")


def _is_whole_range(variable: str, region: Syntax) -> bool:
    return region.op == "sym" and names.letter(region.name) in (names.letter(variable).upper(), "\\Omega", "R")


def sum_of_all(reader: Reader, syntax: Syntax) -> Term:
    scripted = (part for part in walk(syntax) if part.op in ("sub", "sup"))
    indices = {slot.name for part in scripted for slot in names.family(part)[1] if slot.op == "sym"} - reader.bound
    if len(indices) != 1:
        raise unsupported("a sum without an index")
    return over(reader, node("over", syntax.args[0], sym(indices.pop())))


def integral(reader: Reader, syntax: Syntax) -> Term:
    lower, upper = reader.all_of(syntax.args[2:])
    is_whole = (lower, upper) == (t.Negative(INFINITY), INFINITY)
    body, name = _body(reader, syntax, counted=not is_whole)
    return (is_whole and chance.integral(body, name)) or t.Integral(body, name, lower, upper)


def antiderivative(reader: Reader, syntax: Syntax) -> Term:
    body, name = _body(reader, syntax, counted=False)
    if mean := chance.integral(body, name):
        return mean
    inner = reader.defined(name)
    if inner and len(variables := free_symbols(inner) & reader.usage.integrated) == 1:  # after a substitution
        return t.Antiderivative(
            mul(substitute(body, {name: inner}), t.Derivative(inner, t.Symbol(*variables))), *variables
        )
    return t.Antiderivative(body, name)


def limit(reader: Reader, syntax: Syntax) -> Term:
    return t.Limit(*_body(reader, syntax), reader.of(syntax.args[2]), syntax.name)


def at(reader: Reader, syntax: Syntax) -> Term:
    return t.At(*_body(reader, syntax), reader.of(syntax.args[2]))


def derivative(reader: Reader, syntax: Syntax) -> Term:
    context = reader.context
    body, variable = syntax.args
    is_free = reader.bound.isdisjoint(names.mentioned(syntax))
    if reader.level is Level.LAST and is_free and (value := reader.defined(show(syntax))):
        return value
    # ∂L/∂w for a function that was defined as L(w).
    if body.op == "sym" and body.name not in context.definitions:
        body = next(
            (each.subject for key, each in context.definitions.items() if key.startswith(body.name + "/")), body
        )
    name = context.key(variable)
    is_member = variable.op != "sym" and context.domain_key(variable) != name
    with reader.binding(*([] if is_member else [name])):
        inner, target = reader.of(body), reader.of(variable)
    # A name may depend on the variable in a way that the text does not show.
    own = unknowns(target.base if isinstance(target, t.Entry) else target)
    if isinstance(target, t.Member):
        own = frozenset({target.family})
    if unknowns(inner).isdisjoint(own) and (names.is_name(body) or not names.is_closed(body)):
        return reader.opaque(syntax)
    is_array = any(map(context.kind, own)) or reader.is_linear
    slope = t.Derivative(
        inner, target, is_array and reader.choices.follow(context.conventions, "layout") == "numerator"
    )
    value = None if is_member else reader.defined(name)
    return t.At(slope, name, value) if value else slope


def gradient(reader: Reader, syntax: Syntax) -> Term:
    """∇f(x, y) with no subscript is by the function's arguments."""
    operand = syntax.args[0]
    if operand.op == "apply" and operand.args[1].op == "sym":
        return derivative(reader, node("deriv", operand, operand.args[1]))
    variables = names.arguments(operand) if operand.op == "apply" and operand.args[1].op == "tuple" else ()
    is_plain = all(names.is_symbol(each) and not reader.context.kind(names.label(each)) for each in variables)
    if variables and is_plain and reader.definition(f"{names.label(operand.args[0])}/{len(variables)}"):
        return reader.of(node("tuple", *(node("deriv", operand, each) for each in variables)))
    return reader.opaque(syntax)


def prime(reader: Reader, syntax: Syntax) -> Term:
    inner = reader.of(syntax.args[0])
    if reader.is_linear and not reader.choices.pick("a prime as a derivative"):
        return t.Transpose(inner)
    variables = free_symbols(inner)
    if (len(variables) != 1 and "x" not in variables) or not variables.isdisjoint(reader.opaque_names):
        raise unsupported("a prime whose variable is unclear")
    return t.Derivative(inner, t.Symbol("x" if "x" in variables else min(variables)))


def is_d(reader: Reader, factor: Syntax) -> bool:
    """An upright d is a differential. A plain one may be, in a step that has several."""
    if factor.op != "sym" or factor.name not in ("d", UPRIGHT_D):
        return False
    is_likely = factor.name == "d" and "d" not in reader.context.definitions and reader.parts.count(factor) > 1
    return factor.name == UPRIGHT_D or (is_likely and bool(reader.choices.pick("d as a differential")))


def differential(reader: Reader, operand: Syntax) -> Term:
    """The letters that stand alone after a d in this step are its variables; the others are constants."""
    inner = reader.of(operand)
    if isinstance(inner, t.Symbol):
        return t.Symbol("d" + inner.name)
    pairs = (pair for part in reader.parts if part.op in PRODUCTS for pair in pairwise(part.args))
    varied = {second.name for first, second in pairs if first.name in ("d", UPRIGHT_D) and second.op == "sym"}
    variables = sorted(free_symbols(inner) & varied or free_symbols(inner))
    if not variables:
        raise unsupported("a differential whose variable is unclear")
    return add(*(mul(t.Derivative(inner, t.Symbol(name)), t.Symbol("d" + name)) for name in variables))
