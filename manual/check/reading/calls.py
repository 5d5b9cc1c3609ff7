"""What a name before a bracket means: a defined function, a well-known one, an unknown one, or a product."""

from manual.check.reading import calculus, chance
from manual.check.reading.choices import AS_A_FACTOR, NOT_A_VALUE, Level
from manual.check.reading.reader import Reader
from manual.discourse.subjects import Subject
from manual.maths import term as t
from manual.maths.term import Term
from manual.maths.terms import ONE, add, apply, mul, substitute
from manual.maths.topics.distributions import beta_function
from manual.maths.topics.functions import SPELLINGS
from manual.model.undecidable import Undecidable, unsupported
from manual.syntax import names
from manual.syntax.atoms import MEAN_OF_POWER
from manual.syntax.notation import plain, show
from manual.syntax.tokens import is_bold
from manual.syntax.tree import Syntax, fn, integer, node, replaced

_ORDERS = frozenset({"O", "o", "\\Theta", "\\Omega", "\\mathcal{O}"})
_SIGMOIDS = frozenset({"\\sigma", "\\mathrm{sigmoid}"})
_VARIABLE = t.Symbol("x′")
MAX_ORDER = 4

# The factor before the bracket, if it is a product, and the rest.
Split = tuple[Term | None, Term]


def is_order_of_growth(syntax: Syntax) -> bool:
    return syntax.op == "apply" and syntax.args[0].name in _ORDERS


def applied(reader: Reader, call: Syntax) -> Term:
    factor, rest = _split(reader, call)
    return mul(factor, rest) if factor else rest


def after_call(reader: Reader, syntax: Syntax) -> Term:
    """`f(x)^2` is a power of the value, but `a(x+1)^2` is `a` times a power."""
    whole = core = syntax.args[0]
    while not core.op.startswith("apply"):
        core = core.args[0]
    moment = chance.as_moment(reader, core) if core.op == "apply" and whole.op == "pow" else None
    if moment and reader.choices.pick(MEAN_OF_POWER):
        return reader.of(moment.of(replaced(whole, core, node("paren", core.args[1]))))
    factor, rest = _split(reader, core)
    value = reader.of(replaced(whole, core, reader.place(rest)))
    return mul(factor, value) if factor else value


def _split(reader: Reader, call: Syntax) -> Split:
    if call.op == "apply-power":
        return _raised(reader, call)
    head, inner = call.args
    name = names.label(head)
    if is_order_of_growth(call) and name not in reader.bound and f"{name}/1" not in reader.context.definitions:
        raise Undecidable("asymptotic")
    is_exact = reader.bound.isdisjoint(names.mentioned(inner)) and reader.definition(show(call))
    if is_exact and reader.level is Level.LAST:
        return None, reader.opaque(call)
    if value := _defined(reader, call):
        return None, value
    if is_exact:
        return None, reader.opaque(call)
    if value := chance.applied(reader, call) or _well_known(reader, name, call):
        return None, value
    if inner.op not in ("tuple", "given") and _is_product(reader, call):
        return reader.of(head), reader.of(inner)
    if any(part.op in ("rel", "and", "all", "dots") for part in names.arguments(call)):
        return None, reader.opaque(call)
    return None, _unknown(reader, call)


def _unknown(reader: Reader, call: Syntax) -> Term:
    head = call.args[0]
    arguments = reader.all_of(names.arguments(call))
    # Where the bar or the semicolon stands is part of the function's name.
    brackets = f"{len(call.args[1].args[0].args)}|()" if call.args[1].op == "given" else "()"
    if head.op != "sym" and reader.usage.is_indexed(head):
        family, slots = names.family(head)
        return t.Call(family + brackets, (*reader.all_of(slots), *arguments))
    name = names.label(head)
    if not name.endswith("'"):
        return t.Call(name + brackets, arguments)
    if len(arguments) != 1:
        return reader.opaque(call)
    return _differentiated(t.Call(name.rstrip("'") + "()", (_VARIABLE,)), name.count("'"), arguments[0])


def _differentiated(body: Term, order: int, at: Term) -> Term:
    if order > MAX_ORDER:
        raise unsupported("a derivative of this order")
    for _ in range(order):
        body = t.Derivative(body, _VARIABLE)
    return substitute(body, {_VARIABLE.name: at})


def _defined(reader: Reader, call: Syntax) -> Term | None:
    head, arguments = call.args[0], names.arguments(call)
    name, count = names.label(head), len(arguments)
    order = integer(head.args[1]) if head.op == "sup" else len(name) - len(name.rstrip("'"))
    base = names.label(head.args[0]) if head.op == "sup" else name.rstrip("'")
    is_derivable = (order or head.op == "sup") and count == 1 and reader.definition(f"{base}/1")
    is_restated = reader.definition(f"{name}/{count}") and reader.level is Level.LAST
    if head.op == "sub" and count > 1 and not is_restated and (slope := _partial(reader, head, arguments)):
        return slope
    if reader.definition(f"{name}/{count}") and not (is_derivable and reader.level is not Level.LAST):
        return reader.defined(f"{name}/{count}", reader.all_of(arguments))
    if is_derivable:
        if order is None:
            raise unsupported("a derivative of this order")
        body = reader.defined(f"{base}/1", (_VARIABLE,))
        return body and _differentiated(body, order, reader.of(arguments[0]))
    family, slots = names.family(call)
    if head.op != "sym" and reader.definition(key := f"{family}/{len(slots)}"):
        return reader.defined(key, reader.all_of(slots))
    return None


def _partial(reader: Reader, head: Syntax, arguments: tuple[Syntax, ...]) -> Term | None:
    """`f_{xy}(a, b)` and `f''_{12}(a, b)`, of a function that was defined."""
    key = head.name.rstrip("'") + f"/{len(arguments)}"
    definition = reader.definition(key)
    if not definition or any(slot.op not in ("sym", "num") for slot in head.args):
        return None
    places = {name: at for at, name in enumerate(definition.parameters)}
    places |= {str(at + 1): at for at in range(len(arguments))} if head.name.endswith("'") else {}
    slots = [each for slot in head.args for each in (slot.name if slot.op == "num" else (slot.name,))]
    variables = tuple(t.Symbol(name + "′") for name in definition.parameters)
    if len(slots) > MAX_ORDER or not places.keys() >= set(slots) or not (body := reader.defined(key, variables)):
        return None
    for slot in slots:
        body = t.Derivative(body, variables[places[slot]])
    return substitute(body, dict(zip((each.name for each in variables), reader.all_of(arguments), strict=True)))


def _well_known(reader: Reader, name: str, call: Syntax) -> Term | None:
    head, arguments, pick = call.args[0], names.arguments(call), reader.choices.pick
    if name in reader.context.declared or name in reader.bound:
        return None
    if name.startswith(("\\mathrm{", "\\Gamma")) and plain(name) in SPELLINGS:
        return reader.of(fn(plain(name), *arguments))
    if len(arguments) == 1 and calculus.is_d(reader, head):
        return calculus.differential(reader, arguments[0])
    if name.rstrip("'") in _SIGMOIDS and len(arguments) == 1 and not _stands_alone(reader, head):
        is_likely = name.startswith("\\mathrm") or reader.context.discourse.is_about(Subject.SIGMOID)
        if pick("σ read the other way") != is_likely:
            logistic = t.Quotient(ONE, add(ONE, apply("exp", t.Negative(_VARIABLE))))
            return _differentiated(logistic, name.count("'"), reader.of(arguments[0]))
    is_chancy = reader.context.discourse.is_about(Subject.PROBABILITY) or "P" in reader.usage.symbols
    if name == "\\Phi" and len(arguments) == 1 and is_chancy and not pick("Φ as any function"):
        return apply("normal-cdf", reader.of(arguments[0]))
    if name == "B" and call.args[1].op == "tuple" and len(arguments) == 2 and "\\Gamma" in reader.usage.symbols:
        return beta_function(*reader.all_of(arguments))
    if name in ("C", "P") and len(arguments) == 2 and pick("a number of selections"):
        return apply("binom" if name == "C" else "falling", *reader.all_of(arguments))
    return None


def _stands_alone(reader: Reader, head: Syntax) -> bool:
    """Is the letter also a variable in this step?"""
    calls = sum(part.op.startswith("apply") and part.args[0] == head for part in reader.parts)
    return reader.parts.count(head) > calls


def _is_product(reader: Reader, call: Syntax) -> bool:
    context, usage = reader.context, reader.usage
    head, inner = call.args
    name = names.label(head)
    domain = context.domains.get(name)
    if domain and (name in context.declared or "function" in domain.traits or domain.is_matrix):
        return "function" not in domain.traits
    if name in ("\\pi", "i") and name in usage.constants and call not in reader.roots:
        return True
    is_number = not names.mentioned(inner) and inner.op != "add"
    is_simple = names.is_symbol(inner) or is_number
    if name in reader.bound or (not is_simple and _stands_alone(reader, head)):
        return True
    is_usual = name in usage.called or name.rstrip("'") in names.USUAL_FUNCTIONS
    if not (is_simple or is_usual or (name.startswith("\\math") and not is_bold(name))):
        return True
    is_plausible = name in context.definitions or _stands_alone(reader, head) or not is_usual
    label = NOT_A_VALUE if is_simple else "a letter before a bracket as a factor"
    is_weighted_sum = inner.op == "add" and head.op == "sub" and name.rstrip("'") not in names.USUAL_FUNCTIONS
    return bool(reader.choices.pick(label if is_plausible or is_weighted_sum else AS_A_FACTOR))


def _raised(reader: Reader, call: Syntax) -> Split:
    """`x^2(x+1)`, `f^2(x)` or `f^{-1}(x)`."""
    head, inner, exponent = call.args
    is_defined = f"{head.name}/1" in reader.context.definitions
    is_function = is_defined or head.name in ("f", "g", "h", "\\sigma", "\\Gamma")
    if exponent.name == "T" or not is_function or _stands_alone(reader, head):
        return reader.of(node("pow", head, exponent)), reader.of(inner)
    if integer(exponent) != 2 or is_defined:  # an inverse, an iterate or a power
        return None, reader.opaque(call)
    return None, t.Power(reader.of(node("apply", head, inner)), reader.of(exponent))
