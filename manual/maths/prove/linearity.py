"""Normal forms of sums, integrals and probabilities: constants come out, and a table's variables sum away."""

from collections.abc import Callable, Iterator
from functools import reduce
from math import prod

from msgspec.structs import replace

from manual.maths import term as t
from manual.maths.prove.atoms import Atoms
from manual.maths.prove.ratios import MAX_SHIFT, RING, NoForm, Polynomial, Ratio, atoms_of
from manual.maths.term import Event, Term
from manual.maths.terms import ONE, add, forms, free_symbols, number, rename, substitute

Indicator = dict[frozenset[str], int]  # a signed sum of products of events


def ratio(algebra: Atoms, term: t.Chance | t.SumOver | t.Series | t.Integral | t.NormalMean) -> Ratio:
    if isinstance(term, t.Chance):
        both = Event("and", (term.event, term.given))
        return _measure(algebra, term.table, both) / _measure(algebra, term.table, term.given)
    if isinstance(term, t.SumOver):
        return _over(algebra, term)
    return _series(algebra, term) if isinstance(term, t.Series) else _integral(algebra, term)


def _indicator(event: Event | str) -> Indicator:
    if isinstance(event, str):
        return {frozenset({event}): 1}
    parts = list(map(_indicator, event.members))
    if event.op == "and":
        return reduce(_both, parts, {frozenset(): 1})
    neither = reduce(_both, map(_complement, parts))
    return neither if event.op == "not" else _complement(neither)


def _both(first: Indicator, second: Indicator) -> Indicator:
    result: Indicator = {}
    for left, a in first.items():
        for right, b in second.items():
            result[left | right] = result.get(left | right, 0) + a * b
    return result


def _complement(event: Indicator) -> Indicator:
    negated = {names: -count for names, count in event.items()}
    return negated | {frozenset(): 1 + negated.get(frozenset(), 0)}


def _measure(algebra: Atoms, table: str, event: Event) -> Ratio:
    terms = (Ratio.of(count) * _joint(algebra, table, names) for names, count in _indicator(event).items() if count)
    return reduce(Ratio.__add__, terms, Ratio.of(0))


def _joint(algebra: Atoms, table: str, names: frozenset[str]) -> Ratio:
    if not names:
        return Ratio.of(1)
    for first, second, given in reversed(algebra.independences):
        if given <= names <= first | second | given and names & first and names & second:
            halves = (_joint(algebra, table, names - half) for half in (first, second))
            return reduce(Ratio.__mul__, halves) / _joint(algebra, table, given)
    return algebra.atom(("joint", table, names), names)


def _terms(algebra: Atoms, body: Ratio, variables: set[str]) -> Iterator[tuple[Ratio, Ratio]]:
    """Each term as its factor that is free of the variables, and the rest."""

    def varies(polynomial: Polynomial) -> bool:
        return any(not variables.isdisjoint(algebra.atoms[place].symbols) for place in atoms_of(polynomial))

    if len(body.top) > 200 or len(body.bottom) > 60:
        raise NoForm
    below = prod((factor**times for factor, times in body.bottom.factor()[1] if varies(factor)), start=RING.constant(1))
    for exponents, coefficient in body.top.terms():
        above = RING.term(
            1, tuple(power if power and varies(RING.gen(at)) else 0 for at, power in enumerate(exponents))
        )
        yield Ratio(RING.term(coefficient, exponents) / above, body.bottom / below), Ratio(above, below)


def _linear(algebra: Atoms, body: Term, variables: set[str], operator: Callable[[Ratio], Ratio]) -> Ratio:
    terms = (free * operator(rest) for free, rest in list(_terms(algebra, algebra.ratio(body), variables)))
    return reduce(Ratio.__add__, terms, Ratio.of(0))


def _over(algebra: Atoms, term: Term) -> Ratio:
    variables: set[str] = set()
    while isinstance(term, t.SumOver) and term.variable not in variables:
        if term.region:
            raise NoForm
        variables.add(term.variable)
        term = term.body
    return _linear(algebra, term, variables, lambda part: _summed(algebra, part, variables))


def _summed(algebra: Atoms, term: Ratio, variables: set[str]) -> Ratio:
    holders = {name: [at for at in term.atoms if name in algebra.atoms[at].symbols] for name in sorted(variables)}
    for name, places in holders.items():
        key = algebra.atoms[places[0]].key if len(places) == 1 else ("",)
        if key[0] == "joint" and term.top.degrees()[places[0]] == 1 and places[0] not in atoms_of(term.bottom):
            marginal = term / Ratio(RING.gen(places[0])) * _joint(algebra, key[1], key[2] - {name})
            rest = variables - {name}
            return reduce(
                Ratio.__add__,
                (free * _summed(algebra, part, rest) for free, part in _terms(algebra, marginal, rest)),
                Ratio.of(0),
            )
    for name, places in holders.items():
        if len(variables) > 1 and all(algebra.atoms[at].symbols & variables == {name} for at in places):
            ((others, own),) = _terms(algebra, term, {name})
            return _summed(algebra, own, {name}) * _summed(algebra, others, variables - {name})
    return (
        algebra.atom(("over", frozenset(variables), term.key), algebra.symbols(term) - variables) if variables else term
    )


def _series(algebra: Atoms, series: t.Series) -> Ratio:
    if series.kind not in ("sum", "product"):
        raise NoForm
    body, name, lower, upper = series.body, series.variable, series.lower, series.upper
    first, last = algebra.ratio(lower), algebra.ratio(upper)
    is_sum = series.kind == "sum"
    combine = Ratio.__add__ if is_sum else Ratio.__mul__

    def term(at: Term) -> Ratio:
        return algebra.ratio(substitute(series.body, {series.variable: at}))

    count = (last - first).constant
    if count is not None and count.q == 1 and -1 <= count < 2 * MAX_SHIFT:
        return reduce(
            combine, (term(add(lower, number(step))) for step in range(int(count.p) + 1)), Ratio.of(not is_sum)
        )
    # Terms at the ends come out, so that sums to n and to n + 1 share an atom.
    shift = last.split_whole()[1]
    if shift:
        moved = replace(series, upper=add(upper, number(-1 if shift > 0 else 1)))
        if shift > 0:
            return combine(algebra.ratio(moved), term(upper))
        return (Ratio.__sub__ if is_sum else Ratio.__truediv__)(algebra.ratio(moved), term(moved.upper))
    if first.constant == 0:
        return combine(term(lower), algebra.ratio(replace(series, lower=ONE)))
    if forms(body).isdisjoint({t.Series, t.SumOver}) and "#" not in free_symbols(body):
        body, name = rename(body, name, "#"), "#"

    def closed(part: Ratio) -> Ratio:
        if name not in algebra.symbols(part):
            size = last - first + Ratio.of(1)
            return part * size if is_sum else algebra.power(part, size)
        symbols = algebra.symbols(part) - {name} | algebra.symbols(first, last)
        return algebra.atom((series.kind, name, part.key, first.key, last.key), symbols)

    return _linear(algebra, body, {name}, closed) if is_sum else closed(algebra.ratio(body))


def _integral(algebra: Atoms, integral: t.Integral | t.NormalMean) -> Ratio:
    """Of a polynomial, between two bounds or under the standard normal density."""
    place = min(algebra.ratio(t.Symbol(integral.variable)).atoms)

    def of_power(term: Ratio) -> Ratio:
        if not term.atoms <= {place} or atoms_of(term.bottom):
            raise NoForm
        degree = int(term.top.degrees()[place])
        if isinstance(integral, t.NormalMean):
            return Ratio.of(0 if degree % 2 else prod(range(1, degree, 2)))
        upper, lower = (algebra.ratio(bound) ** (degree + 1) for bound in (integral.upper, integral.lower))
        return (upper - lower) / Ratio.of(degree + 1)

    return _linear(algebra, integral.body, {integral.variable}, of_power)
