"""Probabilities, moments, entropies and Gaussians, each rewritten as sums over a table or as integrals."""

from __future__ import annotations

from typing import TYPE_CHECKING

from manual.maths.expr import (
    INFINITY,
    ONE,
    PI,
    TWO,
    Expr,
    Undecidable,
    add,
    fn,
    free_symbols,
    minus,
    mul,
    node,
    substitute,
    sym,
    unsupported,
    walk,
)
from manual.maths.notation import show
from manual.syntax import names

if TYPE_CHECKING:
    from manual.check.meaning import Meaning

NORMALS = frozenset({"\\mathcal{N}", "N", "\\mathrm{Normal}"})
_USUALLY_RANDOM = frozenset({"X", "Y", "Z", "x", "y", "z", "\\mathbf{x}", "\\mathbf{y}", "\\mathbf{z}"})
_HALF = node("div", ONE, TWO)


def probability(event: list[str], given: list[str], table: str = "p") -> Expr:
    return node("prob", node("and", *map(sym, event)), node("and", *map(sym, given)), name=table)


def _summed(body: Expr, variables: list[str]) -> Expr:
    for variable in reversed(variables):
        body = node("over", body, sym(variable))
    return body


def applied(meaning: Meaning, call: Expr) -> Expr | None:
    head, inner = call.args
    parts = inner.args if inner.op == "given" else (node("tuple", *names.arguments(call)), node("tuple"))
    if head.name in NORMALS and inner.op == "given" and [len(part.args) for part in parts] == [1, 2]:
        return _density(*map(meaning.of, names.arguments(call)))
    if (
        head.name in ("E", "D")
        and head.op == "sym"
        and inner.op != "tuple"
        and names.mentioned(inner) & (meaning.survey.random | {"X", "Y", "Z", "\\xi"})
    ):
        return moment(meaning, node("moment", inner, name="E" if head.name == "E" else "Var"))
    if head.name == "\\mathrm{KL}" and inner.op == "given" and len(names.arguments(call)) == 2:
        return _divergence(meaning, call)
    is_entropy = head.name == "H" and all(names.label(part) in ("X", "Y", "Z") for part in names.arguments(call))
    if not is_entropy and not meaning.survey.is_probability(call):
        return None
    try:
        event, given = ([_event(meaning, item) for item in _joined(part.args)] for part in parts)
    except Undecidable:
        return meaning.opaque(call)
    if not is_entropy:
        return node("prob", node("and", *event), node("and", *given), name="q" if head.name == "q" else "p")
    # The entropy of X is a sum over its values x.
    variables, conditions = ([item.name.lower() for item in items] for items in (event, given))
    surprise = meaning.function(fn("log", sym("x′")))
    term = mul(
        probability(variables + conditions, []), substitute(surprise, {"x′": probability(variables, conditions)})
    )
    return node("neg", _summed(term, variables + conditions))


def _joined(items: tuple[Expr, ...]) -> list[Expr]:
    return [part for item in items for part in (_joined(item.args) if item.op in ("mul", "and") else [item])]


def _event(meaning: Meaning, expr: Expr) -> Expr:
    if expr.op == "paren":
        return _event(meaning, expr.args[0])
    if expr.op in ("and", "or", "not", "mul"):
        return node("and" if expr.op == "mul" else expr.op, *(_event(meaning, part) for part in expr.args))
    if expr.op == "pow" and expr.args[1].name in ("c", "C"):
        return node("not", _event(meaning, expr.args[0]))
    if not names.is_symbol(expr) or not meaning.bound.isdisjoint(names.mentioned(*expr.args)):
        raise unsupported("such an event")
    name = meaning.scope.key(expr)
    if name.startswith("\\mathit{"):
        return node("and", *map(sym, name[len("\\mathit{") : -1]))
    return node("not", sym(name[5:-1])) if name.startswith("\\bar{") and names.is_capital(name) else sym(name)


def _density(value: Expr, mean: Expr, variance: Expr) -> Expr:
    exponent = node("neg", node("div", node("pow", minus(value, mean), TWO), mul(TWO, variance)))
    return node("div", fn("exp", exponent), node("pow", mul(TWO, PI, variance), _HALF), name="normal")


def _normal_mean(body: Expr, variable: str, mean: Expr, variance: Expr) -> Expr:
    """In standard units, so that no quadrature can miss a narrow peak."""
    standard = sym(variable + "′")
    spread = variance.args[0] if variance.op == "pow" and variance.args[1] == TWO else node("pow", variance, _HALF)
    inner = substitute(body, {variable: add(mean, mul(spread, standard))})
    return node("int", inner, standard, node("neg", INFINITY), INFINITY, name="normal")


def integral(body: Expr, variable: str) -> Expr | None:
    """An integral over all values of a variable, if its integrand holds that variable's density."""
    if any(part.op == "prob" and variable in free_symbols(part) for part in walk(body)):
        return node("over", body, sym(variable))
    factors = list(body.args) if body.op in ("mul", "dot") else [body]
    for at, factor in enumerate(factors):
        if factor.op == "div" and factor.name == "normal":
            difference = factor.args[0].args[0].args[0].args[0].args[0]
            mean, variance = difference.args[1].args[0], factor.args[1].args[0].args[2]
            if difference.args[0] == sym(variable) and variable not in free_symbols(node("tuple", mean, variance)):
                return _normal_mean(mul(ONE, *factors[:at], *factors[at + 1 :]), variable, mean, variance)
    return None


def normal_parameters(expr: Expr) -> tuple[Expr, Expr] | None:
    if (
        expr.op == "apply"
        and expr.args[0].name in NORMALS
        and expr.args[1].op == "tuple"
        and len(expr.args[1].args) == 2
    ):
        return expr.args[1].args[0], expr.args[1].args[1]
    return None


def _divergence(meaning: Meaning, call: Expr) -> Expr:
    laws = [meaning.scope.normals.get(names.label(law)) or normal_parameters(law) for law in names.arguments(call)]
    if not laws[0] or not laws[1]:
        return meaning.opaque(call)
    (mean, variance), (other_mean, other_variance) = (map(meaning.of, law) for law in (laws[0], laws[1]))
    x = sym("x′")
    ratio = minus(fn("ln", _density(x, mean, variance)), fn("ln", _density(x, other_mean, other_variance)))
    return _normal_mean(ratio, x.name, mean, variance)


def moment(meaning: Meaning, expr: Expr) -> Expr:
    kind, _, law = expr.name.partition("_")
    if meaning.definition(show(expr)) and meaning.bound.isdisjoint(names.mentioned(expr)):
        return meaning.opaque(expr)
    operands, conditions = (
        (expr.args[0].args[0].args, expr.args[0].args[1].args) if expr.args[0].op == "given" else (expr.args, ())
    )
    if len(operands) > 1 + (kind == "Cov") or not all(condition.op == "sym" for condition in conditions):
        return meaning.opaque(expr)
    given = [meaning.scope.key(condition) for condition in conditions]
    read = list(map(meaning.of, operands))
    free = free_symbols(node("tuple", *read))
    random = free & (meaning.survey.random | meaning.scope.normals.keys() | _USUALLY_RANDOM)
    random = {
        name for name in random if name not in meaning.scope.declared or "random" in meaning.scope.domains[name].traits
    }
    if law in random:
        random, given = {law}, sorted(random - {law})
    families = {names.stem(part.name) for part in walk(*read) if part.op == "idx"}
    if not random or families & (_USUALLY_RANDOM | {names.letter(name) for name in meaning.survey.random}):
        return meaning.opaque(expr)

    def mean(body: Expr) -> Expr:
        variables = sorted(free_symbols(body) & random - set(given))
        if variables and not given and all(name in meaning.scope.normals for name in variables) and len(random) == 1:
            return _normal_mean(body, variables[0], *map(meaning.of, meaning.scope.normals[variables[0]]))
        return (
            _summed(mul(probability(variables, given, "q" if law[:1] == "q" else "p"), body), variables)
            if variables
            else body
        )

    if kind == "E":
        return mean(read[0])
    first, second = read[0], read[-1]
    return minus(mean(mul(first, node("transpose", second))), mul(mean(first), node("transpose", mean(second))))
