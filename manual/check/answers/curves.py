"""Goals about the graph of a function: tangents, areas, lengths and averages."""

from collections.abc import Iterator

from flint import fmpq

from manual.check.answers.compare import each_of, matches, same, written
from manual.check.answers.rulings import Ruling, undecided, worst
from manual.check.answers.scope import key_of
from manual.check.answers.task import Task
from manual.discourse.pieces import Piece
from manual.maths import term as t
from manual.maths import values
from manual.maths.compute import analysis, equations
from manual.maths.compute.calculator import is_zero, midpoint
from manual.maths.derivatives import derivative
from manual.maths.term import Term
from manual.maths.terms import ONE, TWO, ZERO, add, forms, free_symbols, minus, mul, substitute
from manual.maths.values import Value
from manual.model.undecidable import Undecidable
from manual.model.verdicts import Value as Shown
from manual.syntax import names
from manual.syntax.tree import sym

_AXES = ("x", "y", "z")


def _contact(task: Task) -> tuple[dict[str, Term], list[Term]]:
    """The point on the curve or the surface, and a vector across it there."""
    given, scope = task.given, task.given.scope
    if scope.find("x") and scope.find("y"):
        path = [given.term(sym(name)) for name in _AXES[:2]]
        parameter = _one(given.variables(add(*path)))
        across = [t.Negative(derivative(path[1], parameter)), derivative(path[0], parameter)]
        return dict(zip(_AXES, map(given.fixed, path), strict=False)), list(map(given.fixed, across))
    if len(scope.equations) == 1:
        level = minus(given.read(scope.equations[0], 0), given.read(scope.equations[0]))
        point = {name: given.fixed(t.Symbol(name)) for name in _AXES if name in free_symbols(level)}
    else:
        height = task.subject()
        variables = given.variables(height)
        if not variables or variables != _AXES[: len(variables)] or len(variables) > 2:
            raise Undecidable("no-variable")
        up = _AXES[len(variables)]
        level = minus(t.Symbol(up), height)
        point = {name: given.fixed(t.Symbol(name)) for name in variables} | {up: given.value(up) or given.fixed(height)}
    if any(map(free_symbols, point.values())) or not same(task, given.fixed(substitute(level, point)), ZERO).holds:
        raise Undecidable("no-point-given")
    return point, [given.fixed(substitute(derivative(level, name), point)) for name in point]


def _one(variables: tuple[str, ...]) -> str:
    if len(variables) != 1:
        raise Undecidable("no-variable")
    return variables[0]


def tangent(task: Task) -> Iterator[Ruling]:
    point, across = _contact(task)
    if task.ask.kind == "normal":
        if len(across) != 2:
            raise Undecidable("no-variable")
        across = [t.Negative(across[1]), across[0]]
    flat = add(*(mul(slope, minus(t.Symbol(name), point[name])) for name, slope in zip(point, across, strict=True)))
    with task.given.defining({}, without=frozenset(_AXES)):
        rulings = [_is_the_line(task, piece, flat, list(point)) for piece in task.stated()]
    yield undecided("several") if len({each.holds for each in rulings}) > 1 else worst(rulings)


def _is_the_line(task: Task, piece: Piece, flat: Term, axes: list[str]) -> Ruling:
    """Both equations are solved for the last coordinate that the right one has."""
    if piece.signs and not piece.is_equation:
        raise Undecidable("no-answer")
    is_graph = not piece.signs or piece.tree(0).op == "apply"
    claimed = minus(t.Symbol(axes[-1]) if is_graph else task.given.term(piece.tree(0)), task.given.term(piece.tree()))
    if strange := free_symbols(claimed) - set(axes):
        return undecided("foreign", min(strange))
    up = next((name for name in reversed(axes) if not is_zero(task.calculator.value(derivative(flat, name)))), "")
    if not up:
        raise Undecidable("undefined")
    height = t.Negative(t.Quotient(substitute(flat, {up: ZERO}), derivative(flat, up)))
    ruling = same(task, ZERO, substitute(claimed, {up: height}))
    if ruling.holds and is_zero(task.calculator.anywhere(derivative(claimed, up))):
        return undecided("no-answer")
    if ruling.verdict != "refuted":
        return ruling
    right = written(task, height)
    line = right and Shown(f"{up} = {right.text}", f"{up}={right.tex}")
    return Ruling("refuted", "other-line", (), line, piece.span)


def _integral(task: Task, body: Term, variable: str, ends: tuple[Value, Value]) -> Value:
    if free_symbols(body) - {variable} or (found := analysis.integral(task.calculator, body, variable, ends)) is None:
        raise Undecidable("integral")
    return found


def ends_of(task: Task, variable: str) -> tuple[Value, Value]:
    ends = task.given.interval(variable)
    if ends is None or any(map(free_symbols, ends)):
        raise Undecidable("no-interval")
    return task.calculator.value(ends[0]), task.calculator.value(ends[1])


def _answered_by(task: Task, exact: Value) -> Iterator[Ruling]:
    yield each_of(task.values(), lambda claim: matches(task, exact, claim))


def average(task: Task) -> Iterator[Ruling]:
    body, variable = task.function()
    low, high = ends = ends_of(task, variable)
    power = 2 if task.ask.kind == "rms" else 1
    total = _integral(task, t.Power(body, TWO) if power == 2 else body, variable, ends)
    mean = values.times(total, values.inverse(values.subtracted(high, low)))
    yield from _answered_by(task, values.power(mean, fmpq(1, power)))


def length(task: Task) -> Iterator[Ruling]:
    """Of a graph, of a curve in polar coordinates, or of one with a parameter."""
    subjects = task.subjects()
    variable = _one(task.given.variables(add(*subjects)))
    path = [cell for subject in subjects for cell in task.calculator.cells(task.given.fixed(subject, variable))]
    speeds = [derivative(cell, variable) for cell in path]
    if len(path) == 1:
        speeds.append(path[0] if variable == "\\theta" and task.given.scope.find("r") else ONE)
    elif variable in ("x", "y"):
        raise Undecidable("no-subject")
    yield from _answered_by(
        task, _integral(task, t.Norm(t.Matrix(tuple(speeds)), ""), variable, ends_of(task, variable))
    )


def _boundaries(task: Task) -> dict[str, list[Term]]:
    """The curves that are given as y = ..., and those given as x = ..."""
    given = task.given
    found: dict[str, list[Term]] = {"x": [ZERO] * given.has("y-axis"), "y": [ZERO] * given.has("x-axis")}
    with given.defining({}, without=frozenset(found)):
        for piece in given.question.pieces:
            first = piece.tree(0) if piece.is_equation and piece not in given.scope.used else None
            if first and names.is_name(first) and (first.op == "apply" or key_of(first) in found):
                term = given.fixed(given.read(piece))
                is_sideways = key_of(first) == "x" or "y" in free_symbols(term)
                found["x" if is_sideways else "y"].append(term)
    return found


def area(task: Task) -> Iterator[Ruling]:
    """Between two graphs: from one given line to another, or as far as the graphs cross. Or what a radius sweeps."""
    if (radius := task.given.scope.find("r")) and radius.piece and len(task.given.scope.definitions) == 1:
        swept = _integral(task, t.Power(task.given.read(radius.piece), TWO), "\\theta", ends_of(task, "\\theta"))
        yield from _answered_by(task, swept / 2)
        return
    boundaries = _boundaries(task)
    variable = "y" if any(map(free_symbols, boundaries["x"])) else "x"
    graphs, lines = boundaries["y" if variable == "x" else "x"], boundaries[variable]
    if len(graphs) != 2 or any(map(free_symbols, lines)) or t.Matrix in forms(*graphs):
        raise Undecidable("no-subject")
    gap = minus(*graphs)
    if not lines and (task.given.question.roles.get("over") or task.given.scope.conditions):
        ends = list(ends_of(task, variable))
    else:
        ends = [task.calculator.value(line) for line in lines]
    if len(ends) < 2:
        crossings = equations.roots(task.calculator, gap, variable).found
        ends = [*ends, *crossings] if ends else crossings[:1] + crossings[-1:]
    if len(equations.distinct(ends)) != 2:
        raise Undecidable("no-interval")
    if not any(isinstance(end, values.Infinite) for end in ends):
        ends = sorted(equations.distinct(ends), key=midpoint)
    yield from _answered_by(task, _integral(task, t.Norm(gap), variable, (ends[0], ends[1])))
