"""Goals that want the value of an expression: a number, a matrix, a limit, an integral or a derivative."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from flint import fmpq

from manual.check.answers import series
from manual.check.answers.compare import each_of, equals, matches, nothing, same
from manual.check.answers.constraints import constraints, determined
from manual.check.answers.notation import MAX_ORDER
from manual.check.answers.rulings import Ruling, confirmed, refuted, undecided, worst
from manual.check.answers.scope import is_label
from manual.check.answers.task import Claim, Task, claims_in, is_constant
from manual.maths import term as t
from manual.maths import values
from manual.maths.compute import analysis
from manual.maths.derivatives import derivative
from manual.maths.obligation import Obligation
from manual.maths.prove import methods
from manual.maths.term import Term
from manual.maths.terms import INFINITY, ZERO, forms, free_symbols, integer, mul, number, substitute
from manual.maths.values import Undefined, Value
from manual.model.undecidable import Undecidable
from manual.syntax import names, tree


def value(task: Task) -> Iterator[Ruling]:
    targets = [task.given.fixed(term) for term in task.subjects()]
    # Of a list that is written out there is no value to find: a word or a name says what is wanted of it.
    are_lists = all(isinstance(each, t.Matrix) and None not in map(integer, each.parts) for each in targets)
    if are_lists and not any(piece.signs or is_label(piece) for piece in task.sources()):
        raise Undecidable("no-subject")
    if len(targets) == 1:
        yield of_target(task, targets[0])
        return
    pieces = {target: next(reversed(task.labelled(target)), None) for target in targets}
    if not any(pieces.values()) and len(task.offered()) == len(targets):
        pieces = dict(zip(targets, task.offered(), strict=True))
    task.is_firm = task.reply.is_marked or all(piece in task.reply.pieces for piece in pieces.values())
    for target, piece in pieces.items():
        if piece:
            yield tested(task, target, claims_in([piece]))
        elif not any(given and same(task, target, other).holds for other, given in pieces.items()):
            yield undecided("part-missing")


def of_unknown(task: Task, unknowns: list[str]) -> Iterator[Ruling]:
    """One of several unknowns that the question's equations tie together."""
    if len(unknowns) > 1:
        raise Undecidable("no-variable")
    target = task.given.fixed(task.given.term(task.ask.operands[-1].tree(0)))
    if unknowns[0] in task.given.scope.values or (isinstance(target, t.Symbol) and not constraints(task.given)):
        raise Undecidable("not-determined")
    yield of_target(task, target)


def of_target(task: Task, target: Term) -> Ruling:
    if task.reply.says_none and not task.offered():
        return nothing(task, _computed(task, target)) or undecided("no-answer")
    return tested(task, target, task.claims(target))


def tested(task: Task, target: Term, claims: list[Claim]) -> Ruling:
    asked = [piece.parsed() for piece in task.sources() if not piece.signs]
    if task.ask.kind == "value" and any(claim.tree in asked for claim in claims):
        return undecided("not-worked-out")
    if isinstance(target, t.Antiderivative):
        return each_of(claims, partial(_antiderivative, task, target))
    if isinstance(target, t.Power) and target.base == t.Constant("e") and t.Matrix in forms(target.exponent):
        return each_of(claims, partial(_exponential, task, target.exponent))
    if isinstance(target, t.Limit | t.Integral) and t.Matrix in forms(target.body):
        target = t.Matrix(tuple(_with_body(target, cell) for cell in task.calculator.cells(target.body)))
    if not free_symbols(target):
        return _closed(task, target, claims)
    if isinstance(target, t.Series) and target.upper == INFINITY and len(free_symbols(target)) == 1:
        return each_of(claims, partial(series.sum_function, task, target))
    return each_of(claims, partial(_open, task, target))


def _with_body(binder: t.Limit | t.Integral, body: Term) -> Term:
    return binder.rebuilt(lambda part: body if part is binder.body else part)


def _computed(task: Task, target: Term) -> Value | None:
    """None where it has no value: a limit that does not exist, an integral that diverges, a singular inverse."""
    calculator = task.calculator
    if free_symbols(target):
        raise Undecidable("no-answer")
    if isinstance(target, t.Limit):
        return analysis.limit(calculator, target)
    if isinstance(target, t.Integral):
        ends = calculator.value(target.lower), calculator.value(target.upper)
        return analysis.integral(calculator, target.body, target.variable, ends)
    if isinstance(target, t.Series) and target.upper == INFINITY:
        with suppress(Undecidable, Undefined):
            if not analysis.converges(calculator.curve(target.body, target.variable)):
                return None
    try:
        return calculator.value(target)
    except Undefined:
        if isinstance(target, t.Power) and t.Matrix in forms(target.base):
            return None
        raise
    except Undecidable as error:
        if error.reason == "shapes" and task.reply.says_none:
            return None
        raise


def _closed(task: Task, target: Term, claims: list[Claim]) -> Ruling:
    exact = _computed(task, target)
    if exact is None:
        return nothing(task, None) or undecided("undefined")
    if not isinstance(target, t.Limit | t.Integral):
        return each_of(claims, lambda claim: equals(task, target, claim))

    def test(claim: Claim) -> Ruling:
        ruling = matches(task, exact, claim)
        method = ruling.holds and methods.identity(Obligation("=", target, task.read(claim)))
        return confirmed(method, exactly=True) if method else ruling

    return each_of(claims, test)


def _open(task: Task, target: Term, claim: Claim) -> Ruling:
    """The target has symbols, which the question's equations may fix or only tie together."""
    given, symbols = task.given, free_symbols(target)
    if any(map(names.is_capital, symbols)):
        raise Undecidable("unknown-name", min(filter(names.is_capital, symbols)))
    relations = constraints(given)
    is_closed = not free_symbols(given.fixed(task.read(claim, *symbols)))
    is_tied = any(each.sign == "=" for each in relations)
    if is_tied and is_closed:
        return determined(task, target, relations, claim)
    ruling = equals(task, target, claim, *symbols, on=[each for each in relations if each.sign != "="])
    if is_tied and not ruling.holds:
        ruling = equals(task, target, claim, *symbols, on=relations)
    # A number for an expression may be its value at a point that we have not been told.
    is_derived = task.ask.kind != "value" or all(names.is_name(each.tree(0)) for each in task.sources())
    if ruling.verdict == "refuted" and is_closed and (given.question.is_loose or not is_derived):
        return undecided("not-determined")
    return ruling


def _antiderivative(task: Task, target: t.Antiderivative, claim: Claim) -> Ruling:
    if target.variable in task.given.scope.definitions | task.given.scope.values:
        raise Undecidable("no-variable")
    variable, terms = target.variable, claim.tree.args if claim.tree.op == "add" else (claim.tree,)
    varying = [
        term for term in terms if not (names.is_symbol(term) and term.name != variable and is_constant(term.name))
    ]
    claimed = task.given.fixed(task.read(replace(claim, tree=tree.add(*varying or [tree.ZERO])), constants=True))
    if strange := sorted(
        name for name in free_symbols(claimed) - free_symbols(target) if names.letter(name) not in "Cc"
    ):
        return undecided("foreign", strange[0])
    if t.Cases in forms(claimed):  # Its slope does not show whether its pieces join.
        return undecided("not-determined")
    ruling = same(task, target.operand, derivative(claimed, variable), on=task.given.conditions())
    return replace(ruling, key="slope-differs") if ruling.key == "unequal-at" else ruling


def _exponential(task: Task, exponent: Term, claim: Claim) -> Ruling:
    """Of a multiple of one matrix, by its differential equation."""
    (variable, *others), claimed = sorted(free_symbols(exponent)) or ["", ""], task.read(claim)
    if others or free_symbols(rate := derivative(exponent, variable)):
        raise Undecidable("unsupported", "exp")
    if not values.agree(task.calculator.value(exponent, {variable: fmpq(0)}), fmpq(0)):
        raise Undecidable("unsupported", "exp")
    size = values.shape(task.calculator.value(rate))[0]
    identity = t.Matrix(tuple(number(int(i == j)) for i in range(size) for j in range(size)), size)
    tests = (identity, substitute(claimed, {variable: ZERO})), (mul(rate, claimed), derivative(claimed, variable))
    ruling = worst(same(task, *pair) for pair in tests)
    return replace(ruling, key="not-exponential") if ruling.verdict == "refuted" else ruling


def _squeezed(task: Task) -> Term | None:
    """The limit of a function that is known only to lie between two others, which have the same limit."""
    given, asked = task.given, task.sources()[0].tree() if len(task.sources()) == 1 else None
    for piece in given.scope.conditions:
        if asked and asked.op == "lim" and len(piece.sides) == 3 and piece.tree(1) == asked.args[0]:
            low, high = (given.term(tree.replaced(asked, asked.args[0], piece.tree(at))) for at in (0, 2))
            given.scope.used.update((piece, *task.sources()))
            return low if same(task, low, high).holds else None
    return None


def convergence(task: Task) -> Iterator[Ruling]:
    """Of a series, an improper integral or a sequence. A value that the answer adds must be right too."""
    subject = task.given.fixed(task.subject())
    if free_symbols(subject) == {"n"}:
        subject = t.Limit(subject, "n", INFINITY)
    if free_symbols(subject) or not isinstance(subject, t.Series | t.Integral | t.Limit):
        raise Undecidable("no-subject")
    if task.reply.says_none == task.reply.says_converges or not task.reply.is_marked:
        raise Undecidable("no-answer")
    if isinstance(subject, t.Series):
        converges = analysis.converges(task.calculator.curve(subject.body, subject.variable))
    else:
        converges = values.is_scalar(_computed(task, subject))
    if converges != task.reply.says_converges:
        yield refuted("converges" if converges else "diverges")
    else:
        yield of_target(task, subject) if converges and task.reply.is_plain and task.offered() else confirmed("decay")


def limit(task: Task) -> Iterator[Ruling]:
    if squeezed := _squeezed(task):
        yield of_target(task, squeezed)
        return
    subject = task.given.fixed(task.subject())
    if t.Limit not in forms(subject):
        if free_symbols(subject) not in ({"n"}, {"k"}):
            raise Undecidable("no-subject")
        subject = t.Limit(subject, min(free_symbols(subject)), INFINITY)
    yield of_target(task, subject)


def integral(task: Task) -> Iterator[Ruling]:
    if any(part.op in ("int", "antiderivative") for piece in task.sources() for part in tree.walk(piece.tree())):
        yield from value(task)
        return
    body, variable = task.function()
    ends = task.given.interval(variable)
    yield of_target(task, t.Integral(body, variable, *ends) if ends else t.Antiderivative(body, variable))


def slope(task: Task) -> Iterator[Ruling]:
    """ "The derivative of f" differentiates f, but "the derivative f'" only says what f' is."""
    parts = [part for piece in task.sources() if not piece.signs for part in tree.walk(piece.tree())]
    order = task.given.count("order") or 1
    if any(part.op == "deriv" or part.name.endswith("'") or (part.op == "sub" and part is parts[0]) for part in parts):
        yield from value(task)
        return
    term, variable = task.function()
    if order > MAX_ORDER:
        raise Undecidable("too-large")
    for _ in range(order):
        term = derivative(term, variable)
    yield of_target(task, task.given.fixed(term))
