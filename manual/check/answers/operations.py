"""Goals that name an operation on the question's matrices, vectors or numbers. Each is one row."""

from collections.abc import Callable, Iterator

from manual.check.answers import evaluation
from manual.check.answers.notation import angle_between, differential
from manual.check.answers.rulings import Ruling
from manual.check.answers.task import Task
from manual.discourse.goals import Kind
from manual.maths import term as t
from manual.maths import values
from manual.maths.derivatives import gradient
from manual.maths.term import Term
from manual.maths.terms import HALF, ONE, add, apply, forms, free_symbols, minus, mul, number
from manual.model.undecidable import Undecidable
from manual.syntax import names


def _inverse(matrix: Term) -> Term:
    return t.Power(matrix, number(-1))


def _length(vector: Term) -> Term:
    return t.Norm(vector, "")


def _projection(vector: Term, onto: Term) -> Term:
    return mul(t.Quotient(apply("inner", vector, onto), apply("inner", onto, onto)), onto)


# How many operands each takes, and the term that it makes of them.
OPERATIONS: dict[Kind, tuple[int, Callable[..., Term]]] = {
    "inverse": (1, _inverse),
    "transpose": (1, t.Transpose),
    "determinant": (1, lambda matrix: apply("det", matrix)),
    "trace": (1, lambda matrix: apply("trace", matrix)),
    "rank": (1, lambda matrix: apply("rank", matrix)),
    "dot": (2, lambda first, second: apply("inner", first, second)),
    "cross": (2, lambda first, second: t.Product((first, second), "cross")),
    "angle": (2, angle_between),
    "projection": (2, _projection),
    "direction": (1, lambda vector: mul(t.Quotient(ONE, _length(vector)), vector)),
    "norm": (1, _length),
    "real-part": (1, lambda number: apply("re", number)),
    "imaginary-part": (1, lambda number: apply("im", number)),
    "conjugate": (1, lambda number: apply("conjugate", number)),
}
_OF_NUMBERS = ("norm", "real-part", "imaginary-part", "conjugate")


def _is_done(kind: Kind, term: Term) -> bool:
    """ "The determinant |A|" and "the inverse A^{-1}" name the result, and not the operand."""
    match term:
        case t.Power(_, exponent):
            return kind == "inverse" and exponent == number(-1)
        case t.Transpose():
            return kind == "transpose"
        case t.Norm():
            return kind in ("determinant", "norm")
        case t.Apply(name):
            return kind in ("determinant", "trace", "rank", "dot", "conjugate") and name != "exp"
        case t.Product():
            return kind in ("dot", "cross")
    return False


def operation(task: Task) -> Iterator[Ruling]:
    kind, subjects = task.ask.kind or "value", [task.given.fixed(term) for term in task.subjects()]
    count, make = OPERATIONS[kind]
    if kind == "direction":
        subjects = [task.given.read(piece) for piece in task.given.role("direction")]
    if all(_is_done(kind, term) for term in subjects) and not (task.ask.takes_of and kind in ("inverse", "transpose")):
        yield from evaluation.value(task)
        return
    if len(subjects) != count or (kind not in _OF_NUMBERS and any(t.Matrix not in forms(each) for each in subjects)):
        raise Undecidable("no-subject")
    if kind == "rank" and free_symbols(subjects[0]):  # It changes at special values.
        raise Undecidable("not-determined")
    yield evaluation.of_target(task, make(*subjects))


def nullity(task: Task) -> Iterator[Ruling]:
    matrix = task.given.fixed(task.subject())
    if free_symbols(matrix):
        raise Undecidable("not-determined")
    yield evaluation.of_target(
        task, minus(number(values.shape(task.calculator.value(matrix))[1]), apply("rank", matrix))
    )


def combined(task: Task) -> Iterator[Ruling]:
    """ "The product AB" and "the sum of the series" name the result; "the sum of u and v" does not."""
    sources, is_sum = task.sources(), task.ask.kind == "sum"
    is_listed = any(piece.signs or names.is_name(piece.tree()) or piece.tree().op == "matrix" for piece in sources)
    if len(sources) == 2 and (is_listed or task.ask.takes_of):
        yield evaluation.of_target(task, task.given.fixed((add if is_sum else mul)(*task.subjects())))
    elif is_listed or (task.ask.takes_of and t.Series not in forms(*task.subjects())):
        raise Undecidable("no-subject")
    else:
        yield from evaluation.value(task)


def of_a_field(task: Task) -> Iterator[Ruling]:
    """The gradient or the differential."""
    if any(
        piece.tree().op in ("gradient", "mul") and piece.tex.startswith(("\\nabla", "d", "\\mathrm{d}"))
        for piece in task.sources()
    ):
        yield from evaluation.value(task)
        return
    body = task.subject()
    variables = task.given.variables(body)
    target = gradient(body, list(variables)) if task.ask.kind == "gradient" else differential(body, variables)
    yield evaluation.of_target(task, task.given.fixed(target))


def directional(task: Task) -> Iterator[Ruling]:
    given = task.given
    along = [given.read(piece) for piece in given.role("direction")]
    fields = [term for term in task.subjects() if t.Matrix not in forms(term)]
    if len(along) != 1 or len(fields) != 1:
        raise Undecidable("no-subject")
    slopes = gradient(fields[0], list(given.variables(fields[0])))
    yield evaluation.of_target(task, given.fixed(t.Quotient(apply("inner", slopes, along[0]), _length(along[0]))))


def content(task: Task) -> Iterator[Ruling]:
    """The area or the volume that some vectors span, or that some points are the corners of."""
    given, edges = task.given, [task.given.fixed(term) for term in task.subjects()]
    is_triangle, size = given.has("triangle"), 3 if task.ask.kind == "volume" else 2
    if is_triangle and len(edges) == 3:
        edges = [minus(corner, edges[0]) for corner in edges[1:]]
    is_named = given.has("parallelepiped") if size == 3 else is_triangle or given.has("parallelogram")
    if not is_named or len(edges) != size or any(t.Matrix not in forms(edge) for edge in edges):
        raise Undecidable("no-subject")
    gram = t.Matrix(tuple(apply("inner", a, b) for a in edges for b in edges), size)
    spanned = t.Power(apply("det", gram), HALF)
    yield evaluation.of_target(task, mul(HALF, spanned) if is_triangle else spanned)
