"""Largest and least values, critical points, and minimisers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from flint import fmpq

from manual.check.answers.compare import matches, same
from manual.check.answers.constraints import admissible
from manual.check.answers.curves import ends_of
from manual.check.answers.rulings import Ruling, confirmed, refuted, undecided
from manual.check.answers.solving import listing, satisfies
from manual.check.answers.task import Claim, Task, claims_in
from manual.check.claims import judge_implication
from manual.discourse.goals import Kind
from manual.discourse.pieces import Piece
from manual.maths import term as t
from manual.maths import values
from manual.maths.compute import equations
from manual.maths.compute.calculator import Place, midpoint
from manual.maths.derivatives import derivative, gradient
from manual.maths.term import Term
from manual.maths.terms import PI, TWO, ZERO, add, free_symbols, mul, substitute, walk
from manual.maths.values import Undefined, Value
from manual.model.undecidable import Undecidable
from manual.syntax import names
from manual.syntax.notation import plain
from manual.syntax.tokens import bold, is_bold
from manual.tex import join

_TURN = mul(TWO, PI)
_SIGNS: dict[Kind, int] = {"maximum": 1, "minimum": -1}


def _candidates(task: Task, body: Term, variable: str) -> list[Value]:
    """Where an extreme value may be: on a closed interval, or anywhere for a polynomial or a wave."""
    calculator, slope, given = task.calculator, derivative(body, variable), task.given
    if given.question.roles.get("over") or given.scope.conditions:
        stated = [*given.question.roles.get("over", ()), *given.scope.conditions]
        if any(
            "<" in piece.signs or {piece.sides[0][0].text, piece.sides[0][-1].text} & {"(", ")"} for piece in stated
        ):
            raise Undecidable("no-interval")
        ends = ends_of(task, variable)
        return [
            *ends,
            *equations.roots(calculator, slope, variable, ends).found,
            *equations.corners(calculator, slope, variable, ends),
        ]
    if same(task, body, substitute(body, {variable: add(t.Symbol(variable), _TURN)})).holds:
        if equations.corners(calculator, slope, variable, (fmpq(0), fmpq(7))) or any(
            isinstance(part, t.Apply) and part.function not in ("sin", "cos") for part in walk(body)
        ):
            raise Undecidable("no-interval")
        return equations.roots(calculator, slope, variable, (fmpq(0), fmpq(7))).found
    parts = equations.polynomial_parts(body, variable)
    if parts is None or parts[1].degree() > 0:
        raise Undecidable("no-interval")
    return equations.roots(calculator, slope, variable).found


def _extreme(task: Task, body: Term, variable: str, sign: int) -> Value:
    curve = task.calculator.curve(body, variable)
    best = max(map(curve, _candidates(task, body, variable)), key=lambda each: sign * midpoint(each), default=None)
    is_bounded = task.given.question.roles.get("over") or task.given.scope.conditions
    if best is None or not (
        is_bounded or all(sign * midpoint(curve(fmpq(far))) < sign * midpoint(best) for far in (-(10**9), 10**9))
    ):
        raise Undecidable("no-interval")
    return best


def extreme_values(task: Task) -> Iterator[Ruling]:
    body, variable = task.function()
    if free_symbols(body) != {variable}:
        raise Undecidable("no-variable")
    kinds = [kind for kind in _SIGNS if task.ask.kind in (kind, "extrema")]
    for kind in kinds:
        best = _extreme(task, body, variable, _SIGNS[kind])
        pieces = [
            piece
            for piece in task.offered(kind)
            if task.reply.nouns.get(piece, kinds[-1] if len(kinds) == 1 else "") == kind
        ]
        if not task.is_alone and not task.reply.kinds:
            pieces = task.stated()
        claims = claims_in(pieces)
        places = [claim for claim in claims if claim.label and names.label(claim.label) == variable]
        if len(places) == len(claims):
            yield undecided("part-missing")
        for claim in claims:
            at, height = (
                claim.tree.args if claim.tree.op == "tuple" and len(claim.tree.args) == 2 else (None, claim.tree)
            )
            if claim not in places:
                yield matches(task, best, Claim(height, claim.span))
            if where := claim.tree if claim in places else at:
                reached = task.calculator.value(body, {variable: task.number(where, claim.sign)})
                yield confirmed("digits") if values.agree(reached, best) else undecided("not-reached")


def _points(task: Task, variables: Sequence[str]) -> list[dict[str, Term]]:
    """Those of the answer: as tuples, or as values of the one variable."""
    found = []
    for claim in claims_in(task.offered()):
        is_point = claim.tree.op == "tuple" and len(claim.tree.args) == len(variables)
        label = claim.label and names.letter(names.label(claim.label))
        if is_point or (
            len(variables) == 1 and label in (None, variables[0], "c") and not values.is_matrix(task.number(claim.tree))
        ):
            found.append(dict(zip(variables, task.calculator.cells(task.read(claim)), strict=True)))
    if not found:
        raise Undecidable("no-answer")
    task.is_firm |= task.reply.is_marked
    return found


def _field(task: Task) -> tuple[Term, list[str]]:
    body = task.subject()
    variables = list(task.given.variables(body))
    body = task.given.fixed(body, *variables)
    if not variables or free_symbols(body) - set(variables):
        raise Undecidable("no-variable")
    return body, variables


def _is_flat(task: Task, body: Term, point: dict[str, Term]) -> Ruling:
    slopes = substitute(gradient(body, list(point)), point)
    return satisfies(task, t.Relation("=", slopes, t.Matrix((ZERO,) * len(point))), "∇ = 0")


def _flat_places(task: Task, body: Term, variables: list[str]) -> list[Place]:
    if len(variables) == 1:
        return [
            {variables[0]: at}
            for at in equations.roots(task.calculator, derivative(body, variables[0]), variables[0]).found
        ]
    return list(admissible(task, [t.Relation("=", gradient(body, variables), ZERO)], variables))


def critical_points(task: Task) -> Iterator[Ruling]:
    body, variables = _field(task)
    points = _points(task, variables)
    yield from (_is_flat(task, body, point) for point in points)
    if len(variables) == 1 and equations.corners(task.calculator, derivative(body, variables[0]), variables[0]):
        yield undecided("part-missing")  # Books differ on points where the slope is undefined.
    for place in _flat_places(task, body, variables):
        if not any(
            all(values.agree(place[name], task.calculator.value(each[name])) for name in each) for each in points
        ):
            yield refuted("missing", f"({listing(list(place.values())).text})")
            return


def _nature(task: Task, body: Term, point: dict[str, Term]) -> str:
    """By the signs of the second derivatives."""
    rows = [derivative(derivative(body, a), b) for a in point for b in point]
    hessian = task.calculator.value(substitute(t.Matrix(tuple(rows), len(point)), point))
    size = values.sign(hessian.det()) if len(point) == 2 else 1
    bend = values.sign(values.entries(hessian)[0])
    if len(point) > 2 or not size or not (bend or size < 0):
        raise Undecidable("not-determined")
    return "saddle" if size < 0 else "minimum" if bend == 1 else "maximum"


def classify(task: Task) -> Iterator[Ruling]:
    body, variables = _field(task)
    points, said = _points(task, variables), task.reply.natures
    if len(points) != len(said):
        raise Undecidable("no-answer")
    for point, nature in zip(points, said, strict=True):
        found = _nature(task, body, point)
        yield confirmed("exact", exactly=True) if found == nature else refuted("is-" + found)


def minimiser(task: Task) -> Iterator[Ruling]:
    defined = task.given.scope.definitions.values()
    objectives = [(each.piece, each.parameters[0]) for each in defined if len(each.parameters) == 1 and each.piece]
    if len(objectives) == 1 and any(map(is_bold, names.mentioned(*task.given.scope.trees))):
        yield _of_a_vector(task, *objectives[0])
        return
    body, variables = _field(task)
    point = _points(task, variables)[-1]
    yield (ruling := _is_flat(task, body, point))
    if ruling.holds:
        lowest = midpoint(task.calculator.value(substitute(body, point)))
        probes = [
            {name: fmpq(far * (1 if at else sign)) for at, name in enumerate(variables)}
            for far in (-999, 999)
            for sign in (1, -1)
        ]
        heights = []
        for place in [*_flat_places(task, body, variables), *probes]:
            with suppress(Undefined):
                heights.append(midpoint(task.calculator.value(body, place)))
        is_lowest = _nature(task, body, point) == "minimum" and all(each > lowest - fmpq(1, 10**8) for each in heights)
        yield confirmed("searched") if is_lowest else undecided("only-flat")


def _of_a_vector(task: Task, objective: Piece, parameter: str) -> Ruling:
    """The checker of steps knows the shapes of vectors and matrices. A zero gradient refutes or leaves open."""
    letter = names.letter(parameter)
    answers = [each for each in task.reply.pieces if each.is_equation and names.letter(join(each.sides[0])) == letter]
    if not answers:
        raise Undecidable("no-answer")
    task.given.scope.use(objective)
    task.is_firm = answers[-1] is task.reply.pieces[-1]
    variable = bold(letter) if task.given.scope.mentions(bold(letter)) else parameter
    body, value = objective.tree(), answers[-1].tree()
    if strange := names.mentioned(value) - names.mentioned(body) - {"T", "I", "\\mathbf{I}"}:
        return undecided("foreign", plain(min(strange)))
    slope = f"\\frac{{\\partial}}{{\\partial {variable}}}\\left({join(objective.sides[-1])}\\right)=0"
    judgement = judge_implication(f"{variable}={join(answers[-1].sides[-1])}", slope)
    if judgement.verdict == "refuted":
        return Ruling("refuted", "not-flat", example=judgement.counterexample)
    return confirmed("flat") if judgement.holds else undecided("not-determined")
