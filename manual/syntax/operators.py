"""The parser's large parts: fractions, derivatives, sums, integrals and limits."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from manual.maths.expr import (
    INFINITY,
    ONE,
    Expr,
    Undecidable,
    add,
    either,
    free_symbols,
    integer,
    minus,
    mul,
    node,
    sym,
    unsupported,
)
from manual.syntax import atoms

if TYPE_CHECKING:
    from manual.syntax.parser import Parser

_DIFFERENTIALS = ("d", "\\mathrm{d}", "\\text{d}", "\\partial")
MAX_ORDER = 4


def scripts(parser: Parser) -> dict[str, Expr]:
    found: dict[str, Expr] = {}
    while parser.peek() in ("_", "^") and parser.peek() not in found:
        mark = parser.take()
        found[mark] = parser.group()
    return found


def _fraction(parser: Parser) -> Expr:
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
        parser.differential = atoms.name(parser)
        parser.expect("}")
        return node("div", numerator, parser.group())
    return node("div", parser.group(), parser.group())


def _derivative(parser: Parser) -> Expr:
    parser.position += 2
    order = parser.group() if parser.accept("^") else ONE
    body = None if parser.accept("}") else parser.enclosed("}")
    parser.expect("{")
    variables: list[Expr] = []
    while not parser.accept("}"):
        if parser.take() not in _DIFFERENTIALS:
            raise parser.stuck()
        variable = atoms.name(parser)
        times = integer(parser.group()) if parser.accept("^") else 1
        if times is None or not 0 < times <= MAX_ORDER:
            raise unsupported("a derivative of this order")
        variables += [variable] * times
    if integer(order) != len(variables) or len(variables) > MAX_ORDER:
        raise unsupported("a derivative of this order")

    def differentiate(operand: Expr) -> Expr:
        for variable in variables:
            operand = node("deriv", operand, variable)
        return operand

    return differentiate(body) if body else _operand(parser, differentiate)


def _operand(parser: Parser, apply: Callable[[Expr], Expr]) -> Expr:
    operand = parser.product()
    if operand.op != "mul":
        return apply(operand)
    return either("the derivative of one factor", apply(operand), mul(apply(operand.args[0]), *operand.args[1:]))


def _gradient(parser: Parser) -> Expr:
    parser.take()
    found = scripts(parser)
    order = integer(found.get("^", ONE))
    if order not in (1, 2):
        raise unsupported("\\nabla")

    def differentiate(operand: Expr) -> Expr:
        variable = found.get("_")
        for _ in range(order or 1):
            operand = node("deriv", operand, variable) if variable else node("gradient", operand)
        return operand

    if "_" in found:
        return _operand(parser, differentiate)
    return differentiate(parser.factor())


def _series(parser: Parser) -> Expr:
    op = "sum" if parser.take() == "\\sum" else "prod"
    found = scripts(parser)
    below, above = found.get("_"), found.get("^")
    body = parser.signed_term()
    if below is None:
        if op == "prod":
            raise unsupported("a product without an index")
        return node("sum-all", body)
    ranges = _ranges(below, above)
    if op == "prod" and body.op in ("mul", "dot", "times"):
        indices = {variable.name for variable, _ in ranges}
        kept = max((at + 1 for at, part in enumerate(body.args) if indices & free_symbols(part)), default=0)
        if 0 < kept < len(body.args):
            narrow = mul(_nested(op, mul(*body.args[:kept]), ranges), *body.args[kept:])
            return either("the whole term under the product", narrow, _nested(op, body, ranges))
    return _nested(op, body, ranges)


def _ranges(below: Expr, above: Expr | None) -> list[tuple[Expr, tuple[Expr, ...]]]:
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


def _nested(op: str, body: Expr, ranges: list[tuple[Expr, tuple[Expr, ...]]]) -> Expr:
    for variable, bounds in reversed(ranges):
        if not bounds and op == "prod":
            bounds = (ONE, sym(f"N_{{{variable.name}}}"))
        body = node(op if bounds else "over", body, variable, *bounds)
    return body


def reaching(previous: Expr, term: Expr) -> Expr | None:
    """`previous` with `term` added under its sum or limit, if `term` uses the variable that it binds."""
    if previous.op not in ("sum", "lim") or previous.args[1].name not in free_symbols(term):
        return None
    wide = previous._replace(args=(add(previous.args[0], term), *previous.args[1:]))
    return wide if previous.op == "lim" else either("the sum ending at the sign", wide, add(previous, term))


def _integral(parser: Parser) -> Expr:
    repeats = parser.take().count("i")
    found = scripts(parser)
    if len(found) == 1 or (found and repeats > 1):
        raise unsupported("an integral over a region")
    parser.open_integrals += 1
    variables: list[Expr] = []
    if parser.at_differential():
        parser.take()
        variables.append(atoms.name(parser))
        parser.open_integrals -= 1
        body = parser.product() if parser.at_factor() else ONE
    else:
        body = parser.sum()
        parser.open_integrals -= 1
    if parser.differential:
        variables.append(parser.differential)
        parser.differential = None
    while len(variables) < repeats:
        if not parser.at_differential():
            raise Undecidable("unparsed", "\\int")
        parser.take()
        variables.append(atoms.name(parser))
    for variable in variables:
        body = node("int", body, variable, found["_"], found["^"]) if found else node("antiderivative", body, variable)
    return body


def _limit(parser: Parser) -> Expr:
    parser.take()
    parser.expect("_")
    texts = parser.group_texts()
    side = texts[-2] if texts[-4:-2] == ["^", "{"] and texts[-2] in ("+", "-") else ""
    end = parser.position + len(texts) + 2
    if side:
        parser.texts[end - 5 : end - 1] = ["}"] * 4
    parser.expect("{")
    variable = atoms.name(parser)
    if parser.take() not in ("\\to", "\\rightarrow") or variable.op != "sym":
        raise unsupported("such a limit")
    target = parser.expression()
    if parser.peek() != "}":
        raise parser.stuck()
    parser.position = end
    return node("lim", parser.signed_term(), variable, target, name=side)


def extreme(parser: Parser, which: str) -> Expr:
    index = scripts(parser)["_"]
    if index.op != "sym":
        raise unsupported(f"{which} over a set")
    return node("extreme", parser.term(), index, name=which)


def evaluated(parser: Parser, body: Expr) -> Expr:
    """`[F]_a^b` and `F|_{x=a}`."""
    found = scripts(parser)
    if "_" not in found:
        raise parser.stuck()
    names = sorted(free_symbols(body) - {"e", "\\pi"} - free_symbols(node("tuple", *found.values())))
    for mark, bound in found.items():
        if bound.op == "rel" and bound.args[0].op == "sym":
            names, found[mark] = [bound.args[0].name], bound.args[1]
    if not 0 < len(names) < 4:
        raise unsupported("an evaluation whose variable is unclear")
    values = [{mark: node("at", body, sym(name), bound) for mark, bound in found.items()} for name in names]
    return either("another variable", *(minus(at["^"], at["_"]) if "^" in at else at["_"] for at in values))


PARSERS: dict[str, Callable[[Parser], Expr]] = {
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
