"""Probabilities, means and variances: of events whose probabilities are given, or of one random variable."""

from collections.abc import Callable, Iterator
from itertools import combinations, pairwise, product
from typing import NamedTuple

from flint import fmpq

from manual.check.answers import evaluation
from manual.check.answers.givens import Givens
from manual.check.answers.notation import Notation, unknown_name
from manual.check.answers.rulings import Ruling
from manual.check.answers.scope import is_label
from manual.check.answers.task import Task
from manual.discourse.goals import Flag
from manual.maths import term as t
from manual.maths import values
from manual.maths.compute import equations
from manual.maths.compute.calculator import midpoint, simplest
from manual.maths.derivatives import derivative
from manual.maths.term import Term
from manual.maths.terms import HALF, INFINITY, ONE, TWO, ZERO, add, apply, free_symbols, minus, mul, number, substitute
from manual.model.undecidable import Undecidable
from manual.syntax import names, tree
from manual.syntax.tree import Syntax

MAX_EVENTS = 3
_X = t.Symbol("x′")
_CHANCES = ("P", "\\Pr", "\\mathbb{P}")
_MOMENTS = {"E": "E", "D": "Var", "V": "Var", "Var": "Var"}


class Law(NamedTuple):
    weight: Term  # the density, or the probability of each whole number
    low: Term = t.Negative(INFINITY)
    high: Term = INFINITY
    is_discrete: bool = False


def _decay(rate: Term) -> Term:
    return apply("exp", t.Negative(rate))


def _binomial(count: Term, share: Term) -> Law:
    weight = mul(apply("binom", count, _X), t.Power(share, _X), t.Power(minus(ONE, share), minus(count, _X)))
    return Law(weight, ZERO, count, is_discrete=True)


def _poisson(rate: Term) -> Law:
    return Law(t.Quotient(mul(_decay(rate), t.Power(rate, _X)), apply("factorial", _X)), ZERO, is_discrete=True)


# By the spellings of its name: how many parameters it has, and its law under each convention.
_LAWS: dict[str, tuple[int, Callable[..., list[Law]]]] = {
    "n normal": (2, lambda mean, spread: [Law(t.Density((_X, mean, each))) for each in (spread, t.Power(spread, TWO))]),
    "u uniform unif": (2, lambda low, high: [Law(t.Quotient(ONE, minus(high, low)), low, high)]),
    "b bin binomial": (2, lambda count, share: [_binomial(count, share)]),
    "bernoulli ber": (1, lambda share: [_binomial(ONE, share)]),
    "p poisson poi pois": (1, lambda rate: [_poisson(rate)]),
    "e exp exponential": (
        1,
        lambda a: [Law(mul(each, _decay(mul(each, _X))), ZERO) for each in (a, t.Quotient(ONE, a))],
    ),
}
_NAMED_IN_WORDS: tuple[Flag, ...] = ("uniform", "poisson", "exponential")


def _is_chance(part: Syntax) -> bool:
    return part.op == "apply" and part.args[0].op == "sym" and part.args[0].name in _CHANCES


def is_random(given: Givens) -> bool:
    return any(isinstance(special, _Variable) for special in given.specials)


def _split(call: Syntax) -> tuple[Syntax, Syntax | None]:
    """The event, and what it is conditional on."""
    inner = call.args[1]
    return (tree.node("and", *inner.args[0].args), inner.args[1]) if inner.op == "given" else (inner, None)


def _conditional(call: Syntax, measure: Callable[[Syntax], Term]) -> Term:
    event, condition = _split(call)
    return t.Quotient(measure(tree.node("and", event, condition)), measure(condition)) if condition else measure(event)


class _Events:
    """Each way in which the events can fall has an unknown probability, a square so that it is not negative."""

    def __init__(self, letters: list[str]) -> None:
        ways = [
            frozenset(each for each, holds in zip(letters, way, strict=True) if holds)
            for way in product((0, 1), repeat=len(letters))
        ]
        self.ways = {way: t.Power(t.Symbol(f"p_{at}"), TWO) for at, way in enumerate(ways)}

    def __call__(self, notation: Notation, part: Syntax) -> Term | None:
        return _conditional(part, self.measure) if _is_chance(part) else None

    def measure(self, event: Syntax) -> Term:
        return add(ZERO, *(share for way, share in self.ways.items() if self._occurs(event, way)))

    def _occurs(self, event: Syntax, way: frozenset[str]) -> bool:
        if event.op == "sym":
            name = event.name
            return names.letter(name) not in way if name.startswith("\\bar") or name.endswith("'") else name in way
        if event.op in ("not", "bar", "neg") or (event.op == "pow" and event.args[1].name in ("c", "C")):
            return not self._occurs(event.args[0], way)
        parts = [self._occurs(each, way) for each in event.args]
        is_difference = event.op == "add" and event.args[-1].op == "neg"
        if event.op in ("and", "mul", "paren", "tuple") or is_difference:
            return all(parts)
        if event.op in ("or", "add"):
            return any(parts)
        raise unknown_name(event)


def _prepare_events(given: Givens, calls: list[Syntax]) -> None:
    mentioned = names.mentioned(*(call.args[1] for call in calls))
    letters = sorted({names.letter(name) for name in mentioned} - {"c"})
    if len(letters) > MAX_EVENTS or not all(map(names.is_capital, letters)) or any("_" in name for name in mentioned):
        return
    events = _Events(letters)
    given.specials.append(events)
    given.implied.append(t.Relation("=", add(*events.ways.values()), ONE))
    for flag in ("independent", "exclusive"):
        named = [piece.tree() for piece in given.question.flags.get(flag, ()) if is_label(piece)]
        if len(named) > 1 and given.has(flag):
            for group in (group for size in range(2, len(named) + 1) for group in combinations(named, size)):
                apart = mul(*map(events.measure, group)) if flag == "independent" else ZERO
                given.implied.append(t.Relation("=", events.measure(tree.node("and", *group)), apart))


class _Variable:
    def __init__(self, given: Givens, name: str, law: Law) -> None:
        self.given, self.name, self.law = given, name, law

    def __call__(self, notation: Notation, part: Syntax) -> Term | None:
        if _is_chance(part):
            return _conditional(part, lambda event: self.chance(notation, event))
        is_call = part.op == "apply" and part.args[0].name in _MOMENTS
        if not is_call and (part.op != "moment" or part.name not in _MOMENTS or len(part.args) > 1):
            return None
        with notation.binding(self.name):
            return self.moment(_MOMENTS[part.args[0].name if is_call else part.name], notation.of(part.args[-1]))

    def moment(self, kind: str, of: Term) -> Term:
        return self.mean(of) if kind == "E" else minus(self.mean(t.Power(of, TWO)), t.Power(self.mean(of), TWO))

    def mean(self, of: Term) -> Term:
        body = mul(substitute(of, {self.name: _X}), self.law.weight)
        return (
            t.Series(body, _X.name, *self.law[1:3]) if self.law.is_discrete else self._over(body, body, lambda _: True)
        )

    def chance(self, notation: Notation, event: Syntax) -> Term:
        with notation.binding(self.name):
            stated = notation.relations(tree.node("and", *_conjuncts(event)))
        relations = [each.rebuilt(lambda side: self.given.fixed(substitute(side, {self.name: _X}))) for each in stated]
        if any(free_symbols(side) - {_X.name} for each in relations for side in each.parts):
            raise unknown_name(event)
        if not self.law.is_discrete:
            edges = t.Cases(((self.law.weight, tuple(relations)),))
            return self._over(self.law.weight, edges, lambda at: self.given.calculator.meets(relations, {_X.name: at}))
        return self._counted(relations)

    def _counted(self, relations: list[t.Relation]) -> Term:
        """Beyond the last place where the event changes, it is taken by its complement."""
        calculator = self.given.calculator
        edges = equations.corners(calculator, t.Cases(((ONE, tuple(relations)),)), _X.name)
        last = max((int(midpoint(edge).ceil()) for edge in edges), default=0) + 1
        if last > 400:
            raise Undecidable("too-large")
        holds = [calculator.meets(relations, {_X.name: fmpq(at)}) for at in range(max(last, 0) + 1)]
        others = add(
            ZERO,
            *(substitute(self.law.weight, {_X.name: number(at)}) for at, each in enumerate(holds) if each != holds[-1]),
        )
        return minus(ONE, others) if holds[-1] else others

    def _over(self, body: Term, edges: Term, counts: Callable[[fmpq], bool]) -> Term:
        """The integral over those stretches between the corners of `edges` that count."""
        calculator, law = self.given.calculator, self.law
        ends = calculator.value(law.low), calculator.value(law.high)
        inner = [
            at
            for at in equations.corners(calculator, edges, _X.name, ends)
            if not any(values.agree(at, end) for end in ends)
        ]
        cuts = [law.low, *(number(midpoint(simplest(at))) for at in inner), law.high]
        stretches = [(low, high) for low, high in pairwise(cuts) if counts(self._inside(low, high))]
        return add(ZERO, *(t.Integral(self._piece(body, low, high), _X.name, low, high) for low, high in stretches))

    def _inside(self, low: Term, high: Term) -> fmpq:
        ends = [
            end for each in (low, high) if not isinstance(end := self.given.calculator.value(each), values.Infinite)
        ]
        if len(ends) == 2:
            return midpoint(values.total(ends)) / 2
        return midpoint(values.total(ends)) + (1 if high == INFINITY else -1)

    def _piece(self, term: Term, low: Term, high: Term) -> Term:
        """With each case settled as it is inside the stretch."""
        if not isinstance(term, t.Cases):
            return term.rebuilt(lambda part: self._piece(part, low, high))
        at = {_X.name: self._inside(low, high)}
        return next((value for value, conditions in term.branches if self.given.calculator.meets(conditions, at)), ZERO)


def _conjuncts(event: Syntax) -> list[Syntax]:
    return (
        [each for part in event.args for each in _conjuncts(part)] if event.op in ("and", "tuple", "paren") else [event]
    )


def _named_law(given: Givens, name: str, parameters: list[Term]) -> Law | None:
    count, laws = next((row for spellings, row in _LAWS.items() if name.lower() in spellings.split()), (-1, None))
    if laws is None or count != len(parameters) or any(map(free_symbols, parameters)):
        return None
    options = laws(*parameters)
    return options[given.choices.pick("the other convention for its parameter", len(options))]


def _law(given: Givens) -> Law | None:
    scope = given.scope
    for piece in given.question.pieces:
        if piece.signs == ["\\sim"] and (call := piece.tree()).op in ("apply", "fn"):
            scope.use(piece)
            name, arguments = (call.name, call.args) if call.op == "fn" else (call.args[0].name, names.arguments(call))
            return _named_law(given, names.letter(name), [given.fixed(given.term(each)) for each in arguments])
    for flag in _NAMED_IN_WORDS:
        if flag in given.question.flags and given.has(flag):
            stated = [each for each in given.question.flags[flag] if not is_label(each)]
            ends = given.interval("") if flag == "uniform" else None
            return _named_law(given, flag, list(ends or map(given.read, stated)))
    for flag in ("density", "distribution"):
        functions = [
            each for each in given.question.flags.get(flag, ()) if each.is_equation and each.tree(0).op == "apply"
        ]
        if len(functions) == 1 and given.has(flag):
            variable = names.arguments(functions[0].tree(0))[0].name
            body = given.fixed(given.read(functions[0]))
            law = Law(substitute(body if flag == "density" else derivative(body, variable), {variable: _X}))
            if (ends := given.interval(variable)) is not None:
                law = law._replace(low=ends[0], high=ends[1])
            return None if free_symbols(law.weight) - {_X.name} else law
    return None


def _standard_normal(notation: Notation, part: Syntax) -> Term | None:
    if part.op != "apply" or part.args[0] != tree.sym("\\Phi"):
        return None
    return mul(HALF, add(ONE, apply("erf", t.Quotient(notation.of(part.args[1]), t.Power(TWO, HALF)))))


def prepare(given: Givens) -> None:
    parts, flags = list(tree.walk(*given.scope.trees)), given.question.flags
    calls = list(filter(_is_chance, parts))
    is_drawn = any(piece.signs == ["\\sim"] for piece in given.question.pieces)
    if not is_drawn and flags.keys().isdisjoint({"density", "distribution", *_NAMED_IN_WORDS}):
        if calls and not any(part.op == "rel" for part in parts):
            _prepare_events(given, calls)
        return
    given.specials.append(_standard_normal)
    letters = {part.name for part in parts if part.op == "sym"} & {"X", "Y", "Z", "T", "\\xi", "\\eta"}
    letters -= given.scope.definitions.keys()
    if len(letters) != 1 or (law := _law(given)) is None:
        raise Undecidable("no-law")
    variable = _Variable(given, letters.pop(), law)
    if not values.agree(given.calculator.value(variable.mean(ONE)), fmpq(1)):  # It has jumps, or we misread it.
        raise Undecidable("no-law")
    given.specials.append(variable)


def _variable(task: Task) -> _Variable:
    found = [special for special in task.given.specials if isinstance(special, _Variable)]
    if not found:
        raise Undecidable("no-law")
    return found[0]


def moment(task: Task) -> Iterator[Ruling]:
    variable, operands = _variable(task), [piece for piece in task.ask.operands if not piece.signs]
    of = task.given.read(operands[0]) if operands else t.Symbol(variable.name)
    if len(operands) > 1:
        raise Undecidable("no-subject")
    is_done = variable.name not in free_symbols(of)  # as in "the mean E(X)"
    target = of if is_done else variable.moment("E" if task.ask.kind == "average" else "Var", of)
    yield evaluation.of_target(task, t.Power(target, HALF) if task.ask.kind == "deviation" and not is_done else target)


def probability(task: Task) -> Iterator[Ruling]:
    events = [piece for piece in task.ask.operands if piece.signs]
    if not events:
        yield from evaluation.value(task)
        return
    links = [
        tree.node("rel", each.tree(at), each.tree(at + 1), name=sign)
        for each in events
        for at, sign in enumerate(each.signs)
    ]
    task.given.scope.used.update(events)
    yield evaluation.of_target(task, task.given.term(tree.node("apply", tree.sym("P"), tree.node("and", *links))))
