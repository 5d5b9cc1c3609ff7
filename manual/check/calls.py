"""What a name before a bracket means: a defined function, a well-known one, an unknown one, or a product."""

from __future__ import annotations

from typing import TYPE_CHECKING

from manual.check import chance
from manual.discourse import cues
from manual.maths.expr import (
    ONE,
    Expr,
    Undecidable,
    add,
    fn,
    integer,
    mul,
    node,
    substitute,
    sym,
    unsupported,
    walk,
    with_core,
)
from manual.maths.notation import show
from manual.syntax import names

if TYPE_CHECKING:
    from manual.check.meaning import Meaning

_ORDERS = frozenset({"O", "o", "\\Theta", "\\Omega", "\\mathcal{O}"})
_SIGMOIDS = frozenset({"\\sigma", "\\mathrm{sigmoid}"})
AS_A_FACTOR = "a function's name as a factor"
_SPLIT = "not a call"
MAX_ORDER = 4


def applied(meaning: Meaning, call: Expr) -> Expr:
    head, inner = call.args
    name = names.label(head)
    if name in _ORDERS and name not in meaning.bound and f"{name}/1" not in meaning.scope.definitions:
        raise Undecidable("asymptotic")
    is_exact = meaning.bound.isdisjoint(names.mentioned(inner)) and meaning.definition(show(call))
    if is_exact and meaning.level.name == "LAST":
        return meaning.opaque(call)
    if value := _defined(meaning, call):
        return value
    if is_exact:
        return meaning.opaque(call)
    if value := chance.applied(meaning, call) or _well_known(meaning, name, call):
        return value
    if inner.op not in ("tuple", "given") and _is_product(meaning, call):
        return node("mul", meaning.of(head), meaning.of(inner), name=_SPLIT)
    if inner.op == "given" or any(part.op in ("rel", "all", "dots") for part in names.arguments(call)):
        return meaning.opaque(call)
    return _unknown(meaning, call)


def after_call(meaning: Meaning, expr: Expr) -> Expr:
    """`f(x)^2` is a power of the value, but `a(x+1)^2` is `a` times a power."""
    core = expr
    while not core.op.startswith("apply"):
        core = core.args[0]
    value = meaning.of(core)
    if value.op == "mul" and value.name == _SPLIT and not meaning.definition(f"{names.label(core.args[0])}/1"):
        return mul(value.args[0], meaning.of(with_core(expr.args[0], core, node("read", value.args[1]))))
    return meaning.of(with_core(expr.args[0], core, node("read", value)))


def _unknown(meaning: Meaning, call: Expr) -> Expr:
    head = call.args[0]
    arguments = tuple(map(meaning.of, names.arguments(call)))
    if head.op != "sym" and meaning.survey.is_indexed(head):
        family, slots = names.family(head)
        return node("call", *map(meaning.of, slots), *arguments, name=family + "()")
    name = names.label(head)
    variable = sym("x′")
    value = node("call", *((variable,) if name.endswith("'") else arguments), name=name.rstrip("'") + "()")
    if name.endswith("'") and len(arguments) != 1:
        return meaning.opaque(call)
    return _differentiated(value, variable, name.count("'"), arguments[0]) if name.endswith("'") else value


def _differentiated(body: Expr, variable: Expr, order: int, at: Expr) -> Expr:
    if order > MAX_ORDER:
        raise unsupported("a derivative of this order")
    for _ in range(order):
        body = node("deriv", body, variable)
    return substitute(body, {variable.name: at})


def _defined(meaning: Meaning, call: Expr) -> Expr | None:
    head, count = call.args[0], len(names.arguments(call))
    name = names.label(head)
    order = integer(head.args[1]) if head.op == "sup" else len(name) - len(name.rstrip("'"))
    base = names.label(head.args[0]) if head.op == "sup" else name.rstrip("'")
    derivable = (order or head.op == "sup") and count == 1 and meaning.definition(f"{base}/1")
    if meaning.definition(f"{name}/{count}") and not (derivable and meaning.level.name != "LAST"):
        return meaning.defined(f"{name}/{count}", tuple(map(meaning.of, names.arguments(call))))
    if derivable:
        if order is None:
            raise unsupported("a derivative of this order")
        variable = sym("x′")
        body = meaning.defined(f"{base}/1", (variable,))
        return body and _differentiated(body, variable, order, meaning.of(call.args[1]))
    family, slots = names.family(call)
    if head.op != "sym" and meaning.definition(key := f"{family}/{len(slots)}"):
        return meaning.defined(key, tuple(map(meaning.of, slots)))
    return None


def _well_known(meaning: Meaning, name: str, call: Expr) -> Expr | None:
    arguments = names.arguments(call)
    if name in meaning.scope.declared or name in meaning.bound:
        return None
    if name == "\\Gamma" and len(arguments) == 1:
        return fn("gamma", meaning.of(arguments[0]))
    if (
        name.rstrip("'") in _SIGMOIDS
        and len(arguments) == 1
        and not _stands_alone(meaning, call.args[0])
        and meaning.choices.pick("σ read the other way") != (name[1] == "m" or meaning.survey.says(cues.SIGMOID))
    ):
        variable = sym("x′")
        logistic = node("div", ONE, add(ONE, fn("exp", node("neg", variable))))
        return _differentiated(logistic, variable, name.count("'"), meaning.of(arguments[0]))
    if name in ("C", "P") and len(arguments) == 2 and meaning.choices.pick("a number of selections"):
        return fn("binom" if name == "C" else "falling", *map(meaning.of, arguments))
    return None


def _stands_alone(meaning: Meaning, head: Expr) -> bool:
    """Is the letter also a variable in this step?"""
    parts = [
        part for part in walk(*meaning.roots) if part == head or (part.op.startswith("apply") and part.args[0] == head)
    ]
    return 2 * sum(part == head for part in parts) > len(parts)


def _is_product(meaning: Meaning, call: Expr) -> bool:
    head, inner = call.args[:2]
    name = names.label(head)
    domain = meaning.scope.domains.get(name)
    if domain and (name in meaning.scope.declared or "function" in domain.traits):
        return "function" not in domain.traits
    if name in ("\\pi", "i") and name in meaning.survey.constants and call not in meaning.roots:
        return True
    is_simple = names.is_symbol(inner) or inner.op == "num"
    if name in meaning.bound or (not is_simple and _stands_alone(meaning, head)):
        return True
    looks_called = (
        is_simple
        or name in meaning.survey.called
        or name.rstrip("'") in names.USUAL_FUNCTIONS
        or (name.startswith("\\math") and not names.kind_by_font(name))
    )
    if not looks_called:
        return True
    is_plausible = (
        inner.op == "num" or _stands_alone(meaning, head) or name not in meaning.survey.called | names.USUAL_FUNCTIONS
    )
    return bool(meaning.choices.pick("a letter before a bracket as a factor" if is_plausible else AS_A_FACTOR))


def applied_power(meaning: Meaning, expr: Expr) -> Expr:
    """`x^2(x+1)`, `f^2(x)` or `f^{-1}(x)`."""
    head, inner, exponent = expr.args
    call = node("apply", head, inner)
    is_defined = f"{head.name}/1" in meaning.scope.definitions
    if (
        exponent.name == "T"
        or head.name == "e"
        or not (is_defined or head.name in ("f", "g", "h", "\\sigma"))
        or _stands_alone(meaning, head)
    ):
        return node("mul", meaning.of(node("pow", head, exponent)), meaning.of(inner), name=_SPLIT)
    # An inverse, an iterate or a power.
    return meaning.opaque(expr) if integer(exponent) != 2 or is_defined else node("pow", meaning.of(call), exponent)
