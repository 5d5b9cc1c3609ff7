"""The parser's large parts: fractions, derivatives, sums, integrals and limits."""

from collections.abc import Callable

from manual.model.undecidable import Undecidable, unsupported
from manual.syntax import names, symbols
from manual.syntax.grammar import Grammar
from manual.syntax.tokens import DIFFERENTIALS, symbol_name
from manual.syntax.tree import (
    INFINITY,
    ONE,
    PRODUCTS,
    Form,
    Syntax,
    add,
    either,
    free_symbols,
    integer,
    mul,
    node,
    num,
    sym,
)

_DIFFERENTIALS = (*DIFFERENTIALS, "\\partial")
_VARIABLES = ("x", "t", "\\theta", "y", "u", "r", "z", "s", "v")
MAX_ORDER = 4
SHORT_SUM = "the sum ending at the sign"


def _fraction(parser: Grammar) -> Syntax:
    parser.take()
    top = parser.group_texts()
    bottom = parser.group_texts(len(top) + 2)
    if (
        len(bottom) > 1
        and bottom[0] in _DIFFERENTIALS
        and top
        and top[0] in _DIFFERENTIALS
        and bottom[1] not in ("+", "-", "^", "_")
        and top[1:2] not in (["+"], ["-"], ["_"])
    ):
        return _derivative(parser)
    if parser.open_integrals and len(top) > 1 and top[-2] in _DIFFERENTIALS:
        parser.expect("{")
        numerator = ONE if len(top) == 2 else parser.sum()
        parser.take()
        parser.differential = symbols.name(parser)
        parser.expect("}")
        return node("div", numerator, parser.group())
    return node("div", parser.group(), parser.group())


def _derivative(parser: Grammar) -> Syntax:
    parser.position += 2
    order = parser.group() if parser.accept("^") else ONE
    body = None if parser.accept("}") else parser.enclosed("}")
    parser.expect("{")
    variables: list[Syntax] = []
    while not parser.accept("}"):
        if parser.take() not in _DIFFERENTIALS:
            raise parser.stuck()
        variable = _target(parser)
        times = integer(parser.group()) if parser.accept("^") else 1
        if times is None or not 0 < times <= MAX_ORDER:
            raise unsupported("a derivative of this order")
        variables += [variable] * times
    by_square = integer(order) == 1 and len(variables) == 2 and variables[0] == variables[1]  # as ∂/∂σ²
    if (integer(order) != len(variables) and not by_square) or len(variables) > MAX_ORDER:
        raise unsupported("a derivative of this order")

    def differentiate(operand: Syntax) -> Syntax:
        if by_square:
            return node(
                "div",
                node("deriv", operand, variables[0]),
                node("deriv", node("pow", variables[0], num(2)), variables[0]),
            )
        for variable in variables:
            operand = node("deriv", operand, variable)
        return operand

    return differentiate(body) if body else _operand(parser, differentiate)


def _target(parser: Grammar) -> Syntax:
    if parser.peek() != "{":
        return symbols.name(parser)
    target = parser.group()
    if not names.is_symbol(target):
        raise unsupported("a derivative by an expression")
    return target


def _operand(parser: Grammar, apply: Callable[[Syntax], Syntax]) -> Syntax:
    operand = parser.product()
    if operand.op != "mul":
        return apply(operand)
    return either("the derivative of one factor", apply(operand), mul(apply(operand.args[0]), *operand.args[1:]))


def _gradient(parser: Grammar) -> Syntax:
    parser.take()
    found = parser.scripts()
    order = integer(found.get("^", ONE))
    if order not in (1, 2):
        raise unsupported("\\nabla")

    def differentiate(operand: Syntax) -> Syntax:
        variable = found.get("_")
        for _ in range(order or 1):
            operand = node("deriv", operand, variable) if variable else node("gradient", operand)
        return operand

    if "_" in found:
        return _operand(parser, differentiate)
    return differentiate(parser.factor())


def _series(parser: Grammar) -> Syntax:
    op: Form = "sum" if parser.take() == "\\sum" else "prod"
    found = parser.scripts()
    below, above = found.get("_"), found.get("^")
    if above and above.op == "rel" and above.name == "=":
        above = above.args[1]
    body = parser.signed_term()
    if below is None:
        if op == "prod":
            raise unsupported("a product without an index")
        return node("sum-all", body)
    if op == "sum" and not above and (region := _region(below)):
        return node("over", body, *region)
    ranges = _ranges(below, above)
    if op == "prod" and body.op in PRODUCTS:
        indices = {variable.name for variable, _ in ranges}
        kept = max((at + 1 for at, part in enumerate(body.args) if indices & free_symbols(part)), default=0)
        if 0 < kept < len(body.args):
            narrow = mul(_nested(op, mul(*body.args[:kept]), ranges), *body.args[kept:])
            return either("the whole term under the product", narrow, _nested(op, body, ranges))
    return _nested(op, body, ranges)


def _region(below: Syntax) -> tuple[Syntax, Syntax] | None:
    """The index and the set of `x \\in S`, or of a condition such as `j \\ne k`."""
    if below.op != "rel" or not names.is_symbol(below.args[0]) or below.name in ("=", "\\ge"):
        return None
    return below.args[0], below.args[1] if below.name == "\\in" else below


def _ranges(below: Syntax, above: Syntax | None) -> list[tuple[Syntax, tuple[Syntax, ...]]]:
    items = list(below.args) if below.op == "tuple" else [below]
    last = items[-1]
    if last.op == "rel" and last.name == "=" and above:
        variables, bounds = [*items[:-1], last.args[0]], (last.args[1], above)
    elif last.op == "rel" and last.name == "\\ge" and not above and integer(last.args[1]) is not None:
        variables, bounds = [*items[:-1], last.args[0]], (last.args[1], INFINITY)
    elif last.op == "and" and len(items) == 1 and [link.name for link in last.args] == ["\\le", "\\le"]:
        variables, bounds = [last.args[0].args[1]], (last.args[0].args[0], last.args[1].args[1])
    elif all(item.op in ("sym", "sub") for item in items):
        return [(item, (ONE, above) if above else ()) for item in items]
    else:
        raise unsupported("a sum over such a range")
    if any(variable.op != "sym" for variable in variables):
        raise unsupported("a sum over such a range")
    return [(variable, bounds) for variable in variables]


def _nested(op: Form, body: Syntax, ranges: list[tuple[Syntax, tuple[Syntax, ...]]]) -> Syntax:
    for variable, bounds in reversed(ranges):
        if not bounds and op == "prod":
            bounds = (ONE, sym(f"N_{{{variable.name}}}"))
        body = node(op if bounds else "over", body, variable, *bounds)
    return body


def reaching(previous: Syntax, term: Syntax) -> Syntax | None:
    """`previous` with `term` added under its sum or limit, if `term` uses the variable that it binds."""
    if previous.op == "either" and previous.name == SHORT_SUM:
        wide, short = previous.args
        wider = wide.of(add(wide.args[0], term), *wide.args[1:])
        if wide.args[1].name in free_symbols(term):
            return either(SHORT_SUM, wider, add(short, term))
        return either("the sum reaching over the last term", add(previous, term), wider)
    if previous.op not in ("sum", "lim") or previous.args[1].name not in free_symbols(term):
        return None
    wide = previous.of(add(previous.args[0], term), *previous.args[1:])
    return wide if previous.op == "lim" else either(SHORT_SUM, wide, add(previous, term))


def _integral(parser: Grammar) -> Syntax:
    repeats = parser.take().count("i")
    found = parser.scripts()
    if "^" in found and ("_" not in found or repeats > 1):
        raise unsupported("an integral with such bounds")
    variables: list[Syntax] = []
    if parser.at_differential() and repeats == 1:
        variable, slope = _measure(parser)
        variables.append(variable)
        body = mul(parser.product() if parser.at_factor() else ONE, *slope)
    else:
        parser.open_integrals += 1
        body = (
            ONE
            if parser.at_differential()
            else node("neg", ONE)
            if parser.peek(1) in DIFFERENTIALS and parser.accept("-")
            else parser.sum()
        )
        parser.open_integrals -= 1
    if parser.differential:
        variables.append(parser.differential)
        parser.differential = None
    is_region = found.keys() == {"_"}
    while len(variables) < repeats or (is_region and not parser.open_integrals and parser.at_differential()):
        if not parser.at_differential():
            if is_region and len(variables) == 1:  # One element of area or of volume stands for all the variables.
                variables = [*map(sym, "xyz"), *variables]
                break
            raise Undecidable("unparsed", "\\int")
        variable, slope = _measure(parser)
        variables.append(variable)
        body = mul(body, *slope)
    for variable in variables:
        if is_region:
            body = node("over", body, variable, found["_"], name="integral")
        else:
            body = (
                node("int", body, variable, found["_"], found["^"]) if found else node("antiderivative", body, variable)
            )
    return body


def _measure(parser: Grammar) -> tuple[Syntax, list[Syntax]]:
    """The variable of `dx`, or of `d(x^2)` with the derivative that it stands for."""
    parser.take()
    start = parser.position
    if symbol_name(parser.peek()) or parser.peek() in ("\\vec", "\\hat", "\\tilde", "\\bar"):
        variable = symbols.name(parser)
        if parser.peek() != "^" and not (parser.peek() == "(" and variable.name in names.USUAL_FUNCTIONS):
            return variable, []
        parser.position = start
    operand = parser.factor()
    name = next((name for name in _VARIABLES if name in free_symbols(operand)), None)
    if name is None:
        raise unsupported("a differential whose variable is unclear")
    return sym(name), [node("deriv", operand, sym(name))]


def _limit(parser: Grammar) -> Syntax:
    parser.take()
    parser.expect("_")
    texts = parser.group_texts()
    side = texts[-2] if texts[-4:-2] == ["^", "{"] and texts[-2] in ("+", "-") else ""
    end = parser.position + len(texts) + 2
    if side:
        parser.texts[end - 5 : end - 1] = ["}"] * 4
    parser.expect("{")
    variable = symbols.name(parser)
    if parser.take() not in ("\\to", "\\rightarrow") or variable.op != "sym":
        raise unsupported("such a limit")
    target = parser.expression()
    if parser.peek() != "}":
        raise parser.stuck()
    parser.position = end
    return node("lim", parser.signed_term(), variable, target, name=side)


def extreme(parser: Grammar, which: str) -> Syntax:
    index = parser.scripts()["_"]
    if index.op != "sym":
        raise unsupported(f"{which} over a set")
    return node("extreme", parser.term(), index, name=which)


def evaluated(parser: Grammar, body: Syntax) -> Syntax:
    """`[F]_a^b`."""
    return _between(body, parser.scripts())


def barred(parser: Grammar, terms: list[Syntax]) -> Syntax:
    """`F|_a^b` and `F|_{x=a}`, where the bar may stand for all the terms before it or for the last few."""
    bounds = parser.scripts()
    starts = [start for start in range(len(terms)) if free_symbols(add(*terms[start:])) - {"e", "\\pi"}]
    if not starts:
        raise unsupported("an evaluation whose variable is unclear")
    readings = (
        add(*terms[:start], _between(add(*terms[start:]), bounds)) for start in dict.fromkeys(starts[:2] + starts[-1:])
    )
    return either("the bar for fewer terms", *readings)


def _between(body: Syntax, bounds: dict[str, Syntax]) -> Syntax:
    if "_" not in bounds:
        raise Undecidable("unparsed", "|")
    free = free_symbols(body) - {"e", "\\pi"}
    names = sorted(
        free - free_symbols(node("tuple", *bounds.values())) or free, key=lambda name: (name not in _VARIABLES, name)
    )[:3]
    ends = dict(bounds)
    for mark, bound in bounds.items():
        if bound.op == "rel" and bound.args[0].op == "sym":
            names, ends[mark] = [bound.args[0].name], bound.args[1]
    if not names:
        raise unsupported("an evaluation whose variable is unclear")
    values = [{mark: node("at", body, sym(name), end) for mark, end in ends.items()} for name in names]
    return either("another variable", *(add(at["^"], node("neg", at["_"])) if "^" in at else at["_"] for at in values))


PARSERS: dict[str, Callable[[Grammar], Syntax]] = {
    "\\frac": _fraction,
    "\\nabla": _gradient,
    "\\sum": _series,
    "\\prod": _series,
    "\\int": _integral,
    "\\iint": _integral,
    "\\iiint": _integral,
    "\\lim": _limit,
}
BIG = PARSERS.keys() - {"\\frac"}
