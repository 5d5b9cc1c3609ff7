"""Power series: their coefficients, their sums, and where they converge."""

from collections.abc import Iterator
from dataclasses import replace

from flint import fmpq
from msgspec import structs

from manual.check.answers.compare import each_of, matches, spelt, written
from manual.check.answers.rulings import Ruling, confirmed, refuted, undecided
from manual.check.answers.scope import is_label
from manual.check.answers.sets import EVERYTHING, Stretch, claimed_set, is_the_set
from manual.check.answers.task import Claim, Task
from manual.maths import term as t
from manual.maths import values
from manual.maths.compute import analysis, equations
from manual.maths.compute.calculator import is_zero
from manual.maths.term import Term
from manual.maths.terms import INFINITY, ONE, ZERO, add, forms, free_symbols, minus, mul, number, walk
from manual.maths.values import Value
from manual.model.undecidable import Undecidable

COMPARED = 12  # coefficients of an infinite series


def _truncated(term: Term) -> Term:
    """Each infinite sum, cut off after the terms that bear on the coefficients that are compared."""
    term = term.rebuilt(_truncated)
    is_infinite = isinstance(term, t.Series) and term.upper == INFINITY
    return structs.replace(term, upper=number(analysis.MAX_COEFFICIENTS + 6)) if is_infinite else term


def _coefficients(task: Task, term: Term, variable: str, centre: Term, count: int) -> list[Value]:
    if free_symbols(term) - {variable}:
        raise Undecidable("no-variable")
    return analysis.taylor_coefficients(task.calculator, _truncated(term), variable, centre, count)


def _compared(right: list[Value], claimed: list[Value]) -> Ruling:
    for power, pair in enumerate(zip(right, claimed, strict=True)):
        if not is_zero(values.subtracted(*pair)):
            return refuted("coefficient", str(power), *(spelt(each) for each in pair))
    return confirmed("coefficients")


def _centre_of(task: Task, series: Term, variable: str) -> fmpq:
    """Where the base of its running power vanishes."""
    bases = {
        part.base
        for part in walk(series)
        if isinstance(part, t.Power) and variable in free_symbols(part.base) and free_symbols(part.exponent)
    }
    found = [root for base in bases for root in equations.roots(task.calculator, base, variable).found]
    if len(equations.distinct(found)) != 1 or type(found[0]) is not fmpq:
        raise Undecidable("no-centre")
    return found[0]


def _power_series(task: Task) -> tuple[t.Series, str]:
    subject = task.given.fixed(task.subject())
    if not isinstance(subject, t.Series) or subject.upper != INFINITY or len(free_symbols(subject)) != 1:
        raise Undecidable("no-subject")
    return subject, min(free_symbols(subject))


def _converges_at(task: Task, series: t.Series, variable: str, at: Value) -> bool:
    return analysis.converges(lambda index: task.calculator.value(series.body, {variable: at, series.variable: index}))


def interval(task: Task) -> Iterator[Ruling]:
    series, variable = _power_series(task)
    claimed, with_ends = claimed_set(task, variable), task.ask.kind == "interval"
    yield is_the_set(claimed, lambda at: _converges_at(task, series, variable, at), [], with_ends=with_ends)


def radius(task: Task) -> Iterator[Ruling]:
    series, variable = _power_series(task)
    centre = _centre_of(task, series, variable)

    def test(claim: Claim) -> Ruling:
        size = task.number(claim.tree)
        is_finite = not isinstance(size, values.Infinite)
        claimed = Stretch(values.subtracted(centre, size), values.plus(centre, size)) if is_finite else EVERYTHING
        return is_the_set([claimed], lambda at: _converges_at(task, series, variable, at), [], with_ends=False)

    yield each_of(task.values(), test)


def sum_function(task: Task, series: t.Series, claim: Claim) -> Ruling:
    (variable,) = free_symbols(series)
    centre, claimed = number(_centre_of(task, series, variable)), task.read(claim)
    task.given.interval(variable)  # It says only where the series converges.
    if not forms(claimed).isdisjoint({t.Series, t.Cases}) or variable not in free_symbols(claimed):
        raise Undecidable("not-worked-out")
    is_power_series = all(
        variable not in free_symbols(part.exponent) for part in walk(series) if isinstance(part, t.Power)
    )
    if not is_power_series or any(
        isinstance(part, t.Apply) and variable in free_symbols(part) for part in walk(series)
    ):
        raise Undecidable("no-centre")
    return _compared(*(_coefficients(task, each, variable, centre, COMPARED) for each in (series, claimed)))


def taylor(task: Task) -> Iterator[Ruling]:
    given = task.given
    order, terms = given.count("order"), given.count("terms")
    if given.has("binomial") and not given.scope.definitions and not given.scope.bare and (power := given.value("k")):
        function: Term = t.Power(add(ONE, t.Symbol("x")), power)
        variable = "x"
    else:
        function, variable = task.function()
    if order is None and terms is None and (stated := given.value("n")):
        order = values.whole(task.calculator.value(stated))
    centres = [given.read(piece) for piece in given.role("at")] or list(filter(None, map(given.value, "ac")))
    centre = given.fixed(centres[0]) if centres else ZERO
    if len(centres) > 1 or free_symbols(centre):
        raise Undecidable("no-centre")
    count = max(COMPARED, (order or 0) + 3)
    right = _coefficients(task, function, variable, centre, count)

    def test(claim: Claim) -> Ruling:
        claimed = task.read(claim, variable)
        found = _coefficients(task, claimed, variable, centre, count)
        is_infinite = any(isinstance(part, t.Series) and part.upper == INFINITY for part in walk(claimed))
        if order is None and terms is None:
            shown = (
                count if is_infinite else max((at + 1 for at, each in enumerate(found) if not is_zero(each)), default=0)
            )
            if not is_infinite and equations.polynomial_parts(claimed, variable) is None:
                raise Undecidable("not-worked-out")
            ruling = _compared(right[:shown], found[:shown])
            return undecided("part-missing") if ruling.holds and not is_infinite else ruling
        if is_infinite:
            raise Undecidable("no-answer")
        wanted = [[*right[:size], *[fmpq(0)] * (count - size)] for size in _lengths(right, order, terms)]
        rulings = [_compared(each, found) for each in wanted]
        polynomial = _polynomial(wanted[0], minus(t.Symbol(variable), centre) if centres else t.Symbol(variable))
        best = next((each for each in rulings if each.holds), None)
        return best or replace(rulings[0], right=written(task, polynomial) if polynomial else None)

    yield each_of(task.values(), test)


def _lengths(coefficients: list[Value], order: int | None, terms: int | None) -> list[int]:
    """How many coefficients are asked for. "The first four terms" may or may not count those that vanish."""
    if terms is None:
        return [(order or 0) + 1]
    places = [at + 1 for at, each in enumerate(coefficients) if not is_zero(each)]
    if len(places) < terms:
        raise Undecidable("too-large")
    return [places[terms - 1], terms]


def _polynomial(coefficients: list[Value], base: Term) -> Term | None:
    if any(type(each) is not fmpq for each in coefficients):
        return None
    return add(*(mul(number(each), t.Power(base, number(power))) for power, each in enumerate(coefficients)))


def coefficient(task: Task) -> Iterator[Ruling]:
    """Of a power in a product that is multiplied out; of the constant term, if no power is named."""
    given = task.given
    subjects = [given.fixed(given.read(piece)) for piece in (*given.scope.bare, *filter(is_label, task.ask.operands))]
    powers = [each for each in subjects if t.Add not in forms(each)]
    if len(subjects) - len(powers) != 1 or len(powers) > 1:
        raise Undecidable("no-subject")
    whole = next(each for each in subjects if each not in powers)
    variables = free_symbols(powers[0]) if powers else {"x"}
    exact = equations.constant_term(t.Quotient(whole, powers[0] if powers else ONE))
    if exact is None or free_symbols(whole) != variables:
        raise Undecidable("no-subject")
    yield each_of(task.values(), lambda claim: matches(task, exact, claim))
