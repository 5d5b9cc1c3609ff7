"""Probabilities, moments, entropies and Gaussians, each rewritten as sums over a table or as integrals."""

from collections.abc import Sequence

from manual.check.reading.reader import Reader
from manual.maths import term as t
from manual.maths.term import Event, Term
from manual.maths.terms import HALF, ONE, TWO, add, apply, forms, free_symbols, minus, mul, substitute, walk
from manual.maths.topics.distributions import Law, laws_named, multivariate_normal
from manual.model.undecidable import Undecidable, unsupported
from manual.syntax import names
from manual.syntax.notation import plain, show
from manual.syntax.tree import Syntax, fn, node

NORMALS = frozenset({"\\mathcal{N}", "N", "\\mathrm{Normal}"})
_USUALLY_RANDOM = frozenset({"X", "Y", "Z", "x", "y", "z", "\\mathbf{x}", "\\mathbf{y}", "\\mathbf{z}"})


def _probability(event: Sequence[Event | str], given: Sequence[Event | str], table: str = "p") -> Term:
    return t.Chance(table, Event("and", tuple(event)), Event("and", tuple(given)))


def _summed(body: Term, variables: list[str]) -> Term:
    for variable in reversed(variables):
        body = t.SumOver(body, variable)
    return body


def as_moment(reader: Reader, call: Syntax) -> Syntax | None:
    """`E(X)`, and the variance as `D(X)` or `V(X)`."""
    head, inner = call.args
    if head.op != "sym" or head.name not in ("E", "D", "V") or inner.op == "tuple":
        return None
    if names.mentioned(inner).isdisjoint(reader.usage.random | {"X", "Y", "Z", "\\xi"}):
        return None
    return node("moment", inner, name="E" if head.name == "E" else "Var")


def applied(reader: Reader, call: Syntax) -> Term | None:
    head, inner = call.args
    arguments = names.arguments(call)
    parts = inner.args if inner.op == "given" else (node("tuple", *arguments), node("tuple"))
    if inner.op == "given" and len(parts[0].args) == 1 and (density := _density(reader, call)):
        return density
    if written := as_moment(reader, call):
        return moment(reader, written)
    if head.name == "\\mathrm{KL}" and inner.op == "given" and len(arguments) == 2:
        return _divergence(reader, call)
    is_entropy = head.name == "H" and all(names.label(part) in ("X", "Y", "Z") for part in arguments)
    if not is_entropy and not reader.usage.is_probability(call):
        return None
    try:
        event, given = ([_event(reader, item) for item in _joined(part.args)] for part in parts)
    except Undecidable:
        return reader.opaque(call)
    if not is_entropy:
        return _probability(event, given, "q" if head.name == "q" else "p")
    # The entropy of X is a sum over its values x.
    variables, conditions = ([str(item).lower() for item in items] for items in (event, given))
    surprise = reader.of(fn("log", reader.place(_probability(variables, conditions))))
    return t.Negative(_summed(mul(_probability(variables + conditions, []), surprise), variables + conditions))


def _law(reader: Reader, head: Syntax, parameters: int) -> Law | None:
    laws = laws_named(plain(head.name), parameters) if head.op == "sym" else []
    return (
        laws[reader.choices.pick("a scale in place of a rate", len(laws))]
        if len(laws) > 1
        else laws[0]
        if laws
        else None
    )


def _density(reader: Reader, call: Syntax) -> Term | None:
    """As in `N(x; μ, σ²)` and `Bin(k | n, p)`. A lone letter names a distribution only after a `∼`."""
    head, arguments = call.args[0], names.arguments(call)
    if head.name not in NORMALS or len(arguments) != 3:
        law = _law(reader, head, len(arguments) - 1) if len(plain(head.name)) > 1 else None
        return law and law.density(*reader.all_of(arguments))
    value, mean, variance = reader.all_of(arguments)
    if isinstance(variance, t.Negative):
        raise unsupported("a negative variance")
    spread = free_symbols(variance)
    is_matrix = any(reader.context.kind(name) == "matrix" or names.letter(name) == "\\Sigma" for name in spread)
    is_matrix |= any(map(names.is_capital, spread)) and any(part.op == "transpose" for part in reader.parts)
    if not is_matrix and t.Eye not in forms(variance):
        return t.Density((value, mean, variance))
    # The dimension has whichever name the step gives it, beside 2π.
    powers = (part.args[1] for part in reader.parts if part.op == "pow" and "\\pi" in names.mentioned(part.args[0]))
    sizes = names.mentioned(*powers)
    return multivariate_normal(value, mean, variance, t.Symbol(*sizes)) if len(sizes) == 1 else reader.opaque(call)


def _joined(items: tuple[Syntax, ...]) -> list[Syntax]:
    return [part for item in items for part in (_joined(item.args) if item.op in ("mul", "and") else [item])]


def _event(reader: Reader, syntax: Syntax) -> Event | str:
    if syntax.op == "paren":
        return _event(reader, syntax.args[0])
    if syntax.op in ("and", "mul", "or"):
        return Event("or" if syntax.op == "or" else "and", tuple(_event(reader, part) for part in syntax.args))
    if syntax.op in ("not", "bar") or (syntax.op == "pow" and syntax.args[1].name in ("c", "C")):
        return Event("not", (_event(reader, syntax.args[0]),))
    name = reader.context.key(syntax) if names.is_symbol(syntax) else None
    if not name or name in reader.counted or not reader.bound.isdisjoint(names.mentioned(*syntax.args)):
        raise unsupported("such an event")
    if name.startswith("\\mathit{"):
        return Event("and", tuple(name[len("\\mathit{") : -1]))
    return Event("not", (name[len("\\bar{") : -1],)) if name.startswith("\\bar{") and names.is_capital(name) else name


def _normal_mean(body: Term, variable: str, mean: Term, variance: Term) -> Term:
    """In standard units, so that no quadrature can miss a narrow peak."""
    standard = variable + "′"
    is_square = isinstance(variance, t.Power) and variance.exponent == TWO
    spread = variance.parts[0] if is_square else t.Power(variance, HALF)
    return t.NormalMean(substitute(body, {variable: add(mean, mul(spread, t.Symbol(standard)))}), standard)


def integral(body: Term, variable: str) -> Term | None:
    """An integral over all values of a variable, if its integrand holds that variable's density."""
    if any(isinstance(part, t.Chance) and variable in free_symbols(part) for part in walk(body)):
        return t.SumOver(body, variable)
    factors = body.parts if isinstance(body, t.Product) else (body,)
    for at, factor in enumerate(factors):
        if isinstance(factor, t.Density):
            value, mean, variance = factor.parts
            if value == t.Symbol(variable) and variable not in free_symbols(mean) | free_symbols(variance):
                return _normal_mean(mul(ONE, *factors[:at], *factors[at + 1 :]), variable, mean, variance)
    return None


def normal_parameters(syntax: Syntax) -> tuple[Syntax, Syntax] | None:
    if syntax.op != "apply" or syntax.args[0].name not in NORMALS or syntax.args[1].op != "tuple":
        return None
    parameters = syntax.args[1].args
    return (parameters[0], parameters[1]) if len(parameters) == 2 else None


def _divergence(reader: Reader, call: Syntax) -> Term:
    first, second = (
        reader.context.normals.get(names.label(law)) or normal_parameters(law) for law in names.arguments(call)
    )
    if not first or not second:
        return reader.opaque(call)
    laws = [(reader.of(mean), reader.of(variance)) for mean, variance in (first, second)]
    own, other = (apply("ln", t.Density((t.Symbol("x′"), *law))) for law in laws)
    return _normal_mean(minus(own, other), "x′", *laws[0])


def _sample_mean(body: Term, random: set[str], law: str) -> Term:
    """Over a few equally likely outcomes, in each of which every random quantity has a value of its own."""
    outcome = t.Symbol("ω′")

    def drawn(term: Term) -> Term:
        if isinstance(term, t.SumOver) and term.variable == outcome.name:
            return term
        name = term.name if isinstance(term, t.Symbol) else term.family if isinstance(term, t.Member) else ""
        # An estimate is random too.
        is_random = names.stem(name) in random or (name.startswith(("\\hat", "\\bar")) and not law)
        return (
            t.Member(name.removesuffix("[]") + "[]", (*term.parts, outcome))
            if name and is_random
            else term.rebuilt(drawn)
        )

    return t.Quotient(*(t.SumOver(each, outcome.name, "outcomes" + law) for each in (drawn(body), ONE)))


def moment(reader: Reader, syntax: Syntax) -> Term:
    context = reader.context
    kind, _, law = syntax.name.partition("_")
    if reader.definition(show(syntax)) and reader.bound.isdisjoint(names.mentioned(syntax)):
        return reader.opaque(syntax)
    inner = syntax.args[0]
    operands, conditions = (inner.args[0].args, inner.args[1].args) if inner.op == "given" else (syntax.args, ())
    if len(operands) > 1 + (kind == "Cov") or not all(condition.op == "sym" for condition in conditions):
        return reader.opaque(syntax)
    given = [context.key(condition) for condition in conditions]
    drawn = context.laws.get(context.key(inner)) if names.is_symbol(inner) and kind != "Cov" and not law else None
    if drawn and reader.level and (named := _law(reader, drawn.args[0], len(names.arguments(drawn)))):
        return (named.mean if kind == "E" else named.variance)(*reader.all_of(names.arguments(drawn)))
    read = reader.all_of(operands)
    candidates = reader.usage.random | context.normals.keys() | _USUALLY_RANDOM
    random = {
        name
        for name in candidates & frozenset().union(*map(free_symbols, read))
        if name not in context.declared or "random" in context.domains[name].traits
    }
    if law in random:
        random, given = {law}, sorted(random - {law})
    families = {names.stem(part.family) for part in walk(*read) if isinstance(part, t.Member)}
    families &= _USUALLY_RANDOM | {names.letter(name) for name in reader.usage.random}
    if law.startswith("∼"):
        random = families = set(law[1:].split())
    if not random and not families:
        is_constant = kind == "E" and t.SumOver in forms(*read) and not free_symbols(read[0])  # a mean of means
        return read[0] if is_constant and t.Chance in forms(*read) else reader.opaque(syntax)
    is_sampled = bool(families)
    if is_sampled and given:
        return reader.opaque(syntax)

    def mean(body: Term) -> Term:
        if is_sampled:
            return _sample_mean(body, random | families, law)
        variables = sorted(free_symbols(body) & random - set(given))
        if not variables:
            return body
        if not given and len(random) == 1 and variables[0] in context.normals:
            return _normal_mean(body, variables[0], *reader.all_of(context.normals[variables[0]]))
        return _summed(mul(_probability(variables, given, "q" if law[:1] == "q" else "p"), body), variables)

    if kind == "E":
        return mean(read[0])
    first, second = read[0], read[-1]
    return minus(mean(mul(first, t.Transpose(second))), mul(mean(first), t.Transpose(mean(second))))
