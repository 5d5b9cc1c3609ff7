"""Making terms, looking into them, and putting values into them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from flint import fmpq
from msgspec.structs import replace

from manual.maths import term as t
from manual.maths.term import Term

ZERO, ONE, TWO = (t.Number(digits) for digits in "012")
HALF = t.Quotient(ONE, TWO)
EULER, PI, INFINITY = t.Constant("e"), t.Constant("π"), t.Constant("∞")


def number(value: int | fmpq) -> Term:
    if value < 0:
        return t.Negative(number(-value))
    numerator, _, denominator = str(value).partition("/")
    return t.Quotient(t.Number(numerator), t.Number(denominator)) if denominator else t.Number(numerator)


def apply(function: str, *arguments: Term) -> Term:
    return t.Apply(function, arguments)


def add(*terms: Term) -> Term:
    return terms[0] if len(terms) == 1 else t.Add(terms)


def mul(*factors: Term) -> Term:
    return factors[0] if len(factors) == 1 else t.Product(factors)


def minus(left: Term, right: Term) -> Term:
    return t.Add((left, t.Negative(right)))


@lru_cache(maxsize=4096)
def literal(digits: str) -> fmpq:
    whole, _, decimals = digits.rstrip("…").partition(".")
    return fmpq(int(whole + decimals), 10 ** len(decimals))


def integer(term: Term) -> int | None:
    """The value of a whole number written out, with its sign."""
    if isinstance(term, t.Negative):
        value = integer(term.operand)
        return None if value is None else -value
    return int(term.digits) if isinstance(term, t.Number) and term.digits.isdigit() else None


def walk(*roots: Term) -> Iterator[Term]:
    pending = list(reversed(roots))
    while pending:
        term = pending.pop()
        yield term
        if parts := term.parts:
            pending += parts[::-1]


def free_symbols(term: Term) -> frozenset[str]:
    return _survey(term)[0]


def unknowns(*terms: Term) -> frozenset[str]:
    """All that a value depends on: free symbols, indexed families, unknown functions, distributions and ranges."""
    return frozenset().union(*[names for term in terms for names in _survey(term)[:2]])


def forms(*terms: Term) -> frozenset[type[Term]]:
    """The kinds of term that occur."""
    return frozenset().union(*[_survey(term)[2] for term in terms])


@lru_cache(maxsize=1 << 14)
def _survey(term: Term) -> tuple[frozenset[str], frozenset[str], frozenset[type[Term]]]:
    """Neighbouring steps, and the readings of one, share most of their parts."""
    free: frozenset[str] = frozenset()
    others: frozenset[str] = frozenset()
    found = frozenset({type(term)})
    for at, part in enumerate(term.parts):
        inner = _survey(part)
        free |= inner[0] - {term.variable} if not at and isinstance(term, t.Binder) else inner[0]
        others |= inner[1]
        found |= inner[2]
    match term:
        case t.Symbol(name) | t.Antiderivative(_, name):
            free |= {name}
        case t.Member(name) | t.Call(name):
            others |= {name}
        case t.Chance(table, event, given):
            free, others = frozenset(event.variables | given.variables), frozenset({table})
        case t.SumOver(_, variable, region):
            others |= {f"{region or variable}[range]"}
    return free, others, found


def substitute(term: Term, values: Mapping[str, Term]) -> Term:
    if isinstance(term, t.Symbol):
        return values.get(term.name, term)
    if free_symbols(term).isdisjoint(values):
        return term
    if isinstance(term, t.Derivative) and isinstance(term.target, t.Symbol) and term.target.name in values:
        term = t.At(term, term.target.name, term.target)
    if not isinstance(term, t.Binder):
        return term.rebuilt(lambda part: substitute(part, values))
    body, variable = term.body, term.variable
    inner = {name: value for name, value in values.items() if name != variable}
    # The name of a random variable also says which outcomes are summed over.
    if not isinstance(term, t.SumOver) and any(variable in free_symbols(value) for value in inner.values()):
        body, variable = rename(body, variable, variable + "′"), variable + "′"
    outside = replace(term, body=ZERO).rebuilt(lambda bound: substitute(bound, values))
    return replace(outside, body=substitute(body, inner), variable=variable)


def rename(term: Term, old: str, new: str) -> Term:
    if isinstance(term, t.Symbol):
        return t.Symbol(new) if term.name == old else term
    if isinstance(term, t.Binder | t.Antiderivative) and term.variable == old:
        term = replace(term, variable=new)
    return term.rebuilt(lambda part: rename(part, old, new))


def spelt_out(density: t.Density) -> Term:
    value, mean, variance = density.parts
    exponent = t.Negative(t.Quotient(t.Power(minus(value, mean), TWO), mul(TWO, variance)))
    return t.Quotient(apply("exp", exponent), t.Power(mul(TWO, PI, variance), HALF))
