"""Laplace transforms, either way round: the integral is taken at several values of s."""

from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from manual.check.answers.compare import each_of, spelt
from manual.check.answers.givens import Givens
from manual.check.answers.notation import Notation
from manual.check.answers.rulings import Ruling, confirmed, refuted, undecided
from manual.check.answers.task import Claim, Task
from manual.maths import term as t
from manual.maths import values
from manual.maths.compute import analysis, equations
from manual.maths.derivatives import derivative
from manual.maths.term import Term
from manual.maths.terms import ONE, ZERO, apply, free_symbols, mul, number, substitute
from manual.maths.values import Undefined, Value
from manual.model.undecidable import Undecidable
from manual.syntax.tree import Syntax, sym, walk
from manual.syntax.tree import free_symbols as free_names

_RATES = [fmpq(each, 10) for each in (13, 23, 37, 53, 83, 131)]  # The first few may be too small to converge.
AGREEING = 3


class _Signals:
    """Puts a symbol in the place of each impulse."""

    def __init__(self) -> None:
        self.impulses: dict[str, Term] = {}

    def __call__(self, notation: Notation, tree: Syntax) -> Term | None:
        if tree.op != "apply" or tree.args[0].op != "sym" or notation.scope.find(name := tree.args[0].name):
            return None
        if name == "\\delta":
            self.impulses[f"d{len(self.impulses)}"] = notation.of(tree.args[1])
            return t.Symbol(f"d{len(self.impulses) - 1}")
        return None


def _unit_step(notation: Notation, tree: Syntax) -> Term | None:
    is_step = tree.op == "apply" and tree.args[0] in (sym("u"), sym("H")) and "t" in free_names(tree.args[1])
    if not is_step or notation.scope.find(tree.args[0].name):
        return None
    return t.Cases(((ONE, (t.Relation("\\ge", notation.of(tree.args[1]), ZERO),)), (ZERO, ())))


def prepare(given: Givens) -> None:
    """`u` is the unit step where there is a transform, or where it is delayed and never stands alone."""
    parts = list(walk(*given.scope.trees))
    delayed = [part for part in parts if part.op == "apply" and part.args[0] == sym("u") and part.args[1].op == "add"]
    is_transform = any("laplace" in (ask.kind or "") for ask in given.question.asks)
    if is_transform or 0 < len(delayed) == sum(part.name.rstrip("'") == "u" for part in parts):
        given.specials.append(_unit_step)


def laplace(task: Task) -> Iterator[Ruling]:
    signals = _Signals()
    task.given.specials.append(signals)
    subject = task.given.fixed(task.subject())

    def test(claim: Claim) -> Ruling:
        claimed = task.given.term(claim.tree)
        signal, transform = (subject, claimed) if task.ask.kind == "laplace" else (claimed, subject)
        own = {"t", *signals.impulses}
        if strange := (free_symbols(signal) - own) ^ (free_symbols(transform) - {"s"}):
            return undecided("foreign", min(strange))
        return _transforms(task, signal, transform, signals.impulses)

    yield each_of(task.values(), test)


def _transforms(task: Task, signal: Term, transform: Term, impulses: dict[str, Term]) -> Ruling:
    agreeing = 0
    for rate in _RATES:
        with suppress(Undefined):
            found = _transform_at(task, signal, impulses, rate)
            claimed = task.calculator.value(transform, {"s": rate})
            agree = None if found is None else values.agree(found, claimed)
            if agree is False:
                return refuted("transform", str(rate), spelt(found), spelt(claimed))
            if (agreeing := agreeing + bool(agree)) == AGREEING:
                return confirmed("transforms")
    raise Undecidable("integral")


def _transform_at(task: Task, signal: Term, impulses: dict[str, Term], rate: fmpq) -> Value | None:
    calculator = task.calculator
    damped = mul(signal, apply("exp", t.Negative(mul(t.Symbol("t"), number(rate)))))
    smooth = substitute(damped, dict.fromkeys(impulses, ZERO))
    try:
        total = analysis.integral(calculator, smooth, "t", (fmpq(0), values.Infinite(1)))
    except Undecidable as error:
        if error.reason == "budget":
            raise
        return None
    for name, argument in impulses.items():
        places = equations.roots(calculator, argument, "t").found
        if total is None or len(places) != 1 or derivative(argument, "t") != ONE:
            return None
        total = values.plus(total, calculator.value(derivative(damped, name), {"t": places[0]}))
    return total
