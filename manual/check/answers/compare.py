"""An answer against what it should equal: by evaluation first, and then by proof."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from flint import acb, fmpq

from manual.check.answers.rulings import Ruling, confirmed, refuted, undecided, worst
from manual.check.answers.task import Claim, Task, claims_in
from manual.check.explain.examples import counterexample, shown
from manual.maths import term as t
from manual.maths import values
from manual.maths.compute.calculator import simplest
from manual.maths.evaluate import rounding
from manual.maths.evaluate.evaluator import Budget, is_estimated
from manual.maths.obligation import Obligation, World
from manual.maths.term import Term
from manual.maths.terms import forms, free_symbols, walk
from manual.maths.trial import Trial
from manual.model.undecidable import Undecidable
from manual.model.verdicts import Value
from manual.syntax import tree

_COUNTERS = frozenset({"n"})


def same(
    task: Task, expected: Term, claimed: Term, *, on: Sequence[t.Relation] = (), approximately: bool = False
) -> Ruling:
    """For all values of their symbols that meet the relations `on`."""
    sizes = [values.shape(task.calculator.anywhere(side)) for side in (expected, claimed) if t.Matrix in forms(side)]
    is_list = any(isinstance(part, t.Matrix) and part.columns is None for part in walk(expected, claimed))
    if len(sizes) == 2 and sizes[0] != sizes[1] and not (is_list and sizes[0] == sizes[1][::-1]):
        return refuted("size", *("{}×{}".format(*size) for size in sizes))
    equations = tuple(each for each in on if each.sign == "=")
    conditions = tuple(each for each in on if each.sign != "=")
    world = World(
        wholes=_COUNTERS & (free_symbols(expected) | free_symbols(claimed)),
        imaginary=task.calculator.world.imaginary or t.Constant("i") in walk(claimed),
        has_conditions=bool(conditions),
    )
    goal = Obligation("\\approx" if approximately else "=", expected, claimed, world, (), equations, conditions)
    trial = Trial(goal, Budget())
    outcome = trial.run(thorough=True)
    if outcome.state == "fails" and outcome.witness:
        example = counterexample(trial.smallest(outcome.witness))
        place = ", ".join(f"{name.text} = {value.text}" for name, value in example.point)
        tex = ",\\ ".join(f"{name.tex}={value.tex}" for name, value in example.point)
        details = example.left, example.right, Value(place, tex)
        return Ruling("refuted", "unequal-at" if place else "unequal", details, example=example)
    if outcome.state == "tested" and not is_estimated(expected, claimed):
        from manual.maths.prove import symbolic  # SymPy takes longer to import than most texts take to check

        if symbolic.is_identity(expected, claimed):
            return confirmed("sympy", exactly=True)
    return Ruling(
        outcome.state if outcome.state in ("proved", "tested") else "undecided", outcome.reason, (outcome.detail,)
    )


def matches(task: Task, exact: values.Value, claim: Claim) -> Ruling:
    """Against a number that was computed."""
    term = task.given.fixed(task.read(claim))
    if free_symbols(term):
        return undecided("foreign", min(free_symbols(term)))
    if is_estimated(term):
        return undecided("not-worked-out")
    value = task.calculator.anywhere(term)
    agree = values.agree(exact, value)
    if agree is None:
        return undecided("undefined")
    if agree:
        is_exact = type(exact) is fmpq and type(value) is fmpq
        return confirmed("exact" if is_exact else "digits", exactly=is_exact)
    if (digits := rounding.printed_digits(term)) and values.is_scalar(exact):
        closeness = rounding.closeness(exact, value, digits, approximate=claim.is_approximate)
        if closeness != "far":
            return confirmed("rounds") if closeness == "rounds" else undecided("last-digit")
    right = spelt(exact)
    return refuted("unequal", right, shown(value), right=right)


def paired(
    task: Task, exact: Sequence[values.Value], claims: Sequence[Claim]
) -> tuple[list[Ruling | None], list[values.Value]]:
    """How each claim matches one of the numbers, or None if it matches none; and the numbers that no claim gives."""
    table = [[matches(task, each, claim) for each in exact] for claim in claims]
    missing = [each for at, each in enumerate(exact) if not any(row[at].holds for row in table)]
    return [next((ruling for ruling in row if ruling.verdict != "refuted"), None) for row in table], missing


def spelt(value: values.Value) -> Value:
    """As a fraction or a multiple of π where it is one, and otherwise in decimals."""
    if isinstance(value, values.Infinite | values.Identity):
        return shown(value)
    value = values.entrywise(simplest, value)
    if type(value) is acb and type(share := simplest(value / acb.pi())) is fmpq and share.q < 400:
        factor = Value("-" * (share < 0), "-" * (share < 0)) if abs(share) == 1 else shown(share)
        return Value(f"({factor.text})π" if share.q > 1 else factor.text + "π", factor.tex + "\\pi")
    if type(value) is fmpq and value.q > 1 and value.height_bits() < 40:
        return Value(str(value), "-" * (value < 0) + f"\\frac{{{abs(value.p)}}}{{{value.q}}}")
    return shown(value)


def written(task: Task, term: Term) -> Value | None:
    """A right answer as a reader would write it."""
    with suppress(Undecidable):
        if not free_symbols(term):
            return spelt(task.calculator.anywhere(term))
        from manual.maths.prove import symbolic

        if found := symbolic.written(term):
            return Value(*found)
    return None


def equals(task: Task, expected: Term, claim: Claim, *own: str, on: Sequence[t.Relation] = ()) -> Ruling:
    claimed = task.given.fixed(task.read(claim, *own), *own)
    if is_estimated(claimed) and (claimed == expected or not free_symbols(claimed)):
        raise Undecidable("not-worked-out")
    ruling = same(task, expected, claimed, on=on, approximately=claim.is_approximate)
    return replace(ruling, right=written(task, expected)) if ruling.verdict == "refuted" else ruling


def each_of(claims: Iterable[Claim], test: Callable[[Claim], Ruling]) -> Ruling:
    """Several forms of one answer must all hold to confirm it, and all fail to refute it."""
    rulings = [replace(test(claim), span=claim.span) for claim in claims]
    return undecided("several") if len({each.verdict == "refuted" for each in rulings}) > 1 else worst(rulings)


def nothing(task: Task, value: values.Value | None) -> Ruling | None:
    """Where there is no value, or the answer says that there is none. Infinity counts as either."""
    says_none = task.reply.says_none and not task.offered()
    if says_none and (value is None or isinstance(value, values.Infinite)):
        return confirmed("none")
    if says_none:
        return refuted("exists", spelt(value), right=spelt(value))
    if value is None:
        claims = claims_in(task.reply.pieces)
        is_infinite = any(tree.INFINITY in tree.walk(claim.tree) for claim in claims)
        return undecided("undefined") if is_infinite or task.reply.says_none else refuted("has-none")
    return None
