"""Goals about a matrix that have many right answers: echelon forms, bases, eigenvalues and eigenvectors."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from flint import fmpq, fmpq_mat

from manual.check.answers.compare import each_of, equals, matches, paired, spelt
from manual.check.answers.rulings import Ruling, confirmed, refuted, undecided
from manual.check.answers.solving import listing
from manual.check.answers.task import Claim, Task, claims_in
from manual.maths import term as t
from manual.maths import values
from manual.maths.compute import equations
from manual.maths.compute.calculator import is_zero
from manual.maths.derivatives import derivative
from manual.maths.terms import apply, forms, free_symbols, minus, mul
from manual.maths.values import Value
from manual.model.undecidable import Undecidable
from manual.syntax import names


def _matrix(task: Task) -> Value:
    subjects = list(map(task.given.fixed, task.subjects()))
    if any(map(free_symbols, subjects)):
        raise Undecidable("not-determined")
    matrices = [each for each in map(task.calculator.value, subjects) if values.shape(each)[1] > 1]
    if len(matrices) != 1 or type(matrices[0]) is not fmpq_mat:
        raise Undecidable("no-subject")
    return matrices[0]


def is_echelon(matrix: Value) -> bool:
    leads = [next((at for at, cell in enumerate(row) if cell), None) for row in matrix.tolist()]
    return all(below is None or (above is not None and above < below) for above, below in pairwise(leads))


def echelon(task: Task) -> Iterator[Ruling]:
    matrix = _matrix(task)
    reduced = matrix.rref()[0]

    def test(claim: Claim) -> Ruling:
        claimed = task.number(claim.tree)
        if type(claimed) is not fmpq_mat or values.shape(claimed) != values.shape(matrix):
            raise Undecidable("no-answer")
        if claimed.rref()[0] != reduced:
            return refuted("other-rows", right=spelt(reduced))
        if claimed == reduced or (task.ask.kind == "echelon" and is_echelon(claimed)):
            return confirmed("same-rows", exactly=True)
        return refuted("not-" + (task.ask.kind or ""), right=spelt(reduced))

    yield each_of(task.values(), test)


def _vectors(task: Task, claim: Claim) -> list[Value]:
    """The vector, or those that its free parameters multiply."""
    term = task.read(claim, constants=True)
    parts = [derivative(term, name) for name in sorted(free_symbols(term))] or [term]
    at_zero = task.calculator.value(term, dict.fromkeys(free_symbols(term), fmpq(0)))
    if any(map(free_symbols, parts)) or (free_symbols(term) and not is_zero(at_zero)):
        raise Undecidable("no-answer")
    found = [task.calculator.value(part) for part in parts]
    if any(1 not in values.shape(each) for each in found):
        raise Undecidable("no-answer")
    return [values.matrix(len(cells := values.entries(each)), 1, cells) for each in found]


def _rank(vectors: Sequence[Value]) -> int:
    return equations.rank([values.entries(vector) for vector in vectors])


def _is_array(task: Task, claim: Claim) -> bool:
    return t.Matrix in forms(task.read(claim, constants=True))


def basis(task: Task) -> Iterator[Ruling]:
    """Of the kernel, the column space or the row space."""
    matrix, kind = _matrix(task), task.ask.kind
    vectors = [vector for claim in claims_in(task.offered()) for vector in _vectors(task, claim)]
    rows = (matrix.transpose() if kind == "column-space" else matrix).tolist()
    if not vectors or any(len(values.entries(vector)) != len(rows[0]) for vector in vectors):
        raise Undecidable("no-answer")
    for vector in vectors:
        if kind == "kernel":
            belongs = is_zero(values.times(matrix, vector))
        else:
            belongs = equations.rank([*rows, values.entries(vector)]) == matrix.rank()
        if not belongs:
            yield refuted("not-in-space", spelt(vector))
    size = matrix.ncols() - matrix.rank() if kind == "kernel" else matrix.rank()
    if _rank(vectors) < size:
        yield refuted("too-few", str(size), str(_rank(vectors))) if task.reply.is_marked else undecided("part-missing")
    yield confirmed("spans", exactly=True) if len(vectors) == size or not size else undecided("several")


def _eigenvalues(matrix: Value) -> list[Value]:
    if matrix.nrows() != matrix.ncols():
        raise Undecidable("shapes")
    return equations.polynomial_roots(matrix.charpoly())


def _stretch(matrix: Value, vector: Value) -> Value | None:
    """The factor by which the matrix stretches the vector, if that is all that it does."""
    image, cells = values.times(matrix, vector), values.entries(vector)
    at = next((at for at, cell in enumerate(cells) if not is_zero(cell)), None)
    if at is None:
        return None
    factor = values.times(values.entries(image)[at], values.inverse(cells[at]))
    return factor if values.agree(image, values.times(factor, vector)) else None


def eigenvalues(task: Task) -> Iterator[Ruling]:
    matrix, given = _matrix(task), task.given
    stated = [
        piece
        for piece in given.question.pieces
        if (tree := piece.parsed()) and tree.op in ("matrix", "tuple", "transpose")
    ]
    vectors = [value for piece in stated if values.shape(value := task.calculator.anywhere(given.read(piece)))[1] == 1]
    found = [_stretch(matrix, vector) for vector in vectors] or _eigenvalues(matrix)
    claims = [claim for claim in claims_in(task.offered("eigenvalues", "eigenvectors")) if not _is_array(task, claim)]
    if not claims or any(each is None for each in found):
        raise Undecidable("no-answer")
    labels = {names.letter(names.label(claim.label)) for claim in claims if claim.label}
    task.is_firm &= len(labels) < 2
    rulings, missing = paired(task, found, claims)
    for claim, ruling in zip(claims, rulings, strict=True):
        yield ruling or refuted("no-eigenvalue", spelt(task.number(claim.tree, claim.sign)), right=listing(found))
    if missing:
        is_sure = task.reply.is_marked and (equations.is_real(missing[0]) or task.given.has("complex"))
        shown = spelt(missing[0])
        yield refuted("missing", shown, right=listing(found)) if is_sure else undecided("maybe-missing", shown)
    elif len(found) < len(claims) == matrix.nrows():  # They are listed as often as they are repeated.
        total = values.total([task.number(claim.tree, claim.sign) for claim in claims])
        if not values.agree(total, values.total(matrix.entries()[:: matrix.nrows() + 1])):
            yield refuted("multiplicities")


def _given_eigenvalue(task: Task) -> Value | None:
    scope = task.given.scope
    stated = [term for name in scope.values if names.letter(name) == "\\lambda" and (term := task.given.value(name))]
    if len(stated) > 1:
        raise Undecidable("no-subject")
    return task.calculator.value(stated[0]) if stated else None


def eigenvectors(task: Task) -> Iterator[Ruling]:
    matrix, wanted = _matrix(task), _given_eigenvalue(task)
    claims = claims_in(task.offered("eigenvalues", "eigenvectors"))
    numbers = [claim for claim in claims if not _is_array(task, claim)]
    arrays = [claim for claim in claims if claim not in numbers]
    if not arrays:
        raise Undecidable("no-answer")
    vectors = []
    for at, claim in enumerate(arrays):
        for vector in _vectors(task, claim):
            vectors.append(vector)
            factor = _stretch(matrix, vector)
            if factor is None or (wanted is not None and not values.agree(factor, wanted)):
                yield replace(
                    refuted("no-eigenvector", *(spelt(x) for x in (vector, values.times(matrix, vector)))),
                    span=claim.span,
                )
            elif len(numbers) == len(arrays) and not matches(task, factor, numbers[at]).holds:
                yield undecided("mispaired")
    roots = [wanted] if wanted is not None else _eigenvalues(matrix)
    shifted = (values.subtracted(matrix, values.Identity(root)) for root in roots)
    size = sum(matrix.nrows() - equations.rank(each.tolist()) for each in shifted)
    is_enough = _rank(vectors) >= size or (wanted is not None and task.given.has("particular"))
    yield confirmed("stretches", exactly=True) if is_enough else undecided("part-missing")


def characteristic(task: Task) -> Iterator[Ruling]:
    """Books differ on its sign."""
    matrix = task.given.fixed(task.subject())

    def test(claim: Claim) -> Ruling:
        own = free_symbols(task.given.term(claim.tree)) - free_symbols(matrix)
        if len(own) != 1:
            raise Undecidable("no-answer")
        scaled = mul(t.Symbol(min(own)), t.Eye())
        first, second = (
            equals(task, apply("det", minus(*pair)), claim, *own) for pair in ((scaled, matrix), (matrix, scaled))
        )
        return first if second.verdict == "refuted" else second

    yield each_of(task.values(), test)


def _is_upper(matrix: Value) -> bool:
    return not any(cell for at, row in enumerate(matrix.tolist()) for cell in row[:at])


_PROPERTIES: dict[str, Callable[[Value], bool]] = {
    "symmetric": lambda matrix: bool(matrix == matrix.transpose()),
    "skew-symmetric": lambda matrix: bool(matrix == -matrix.transpose()),
    "upper-triangular": _is_upper,
    "lower-triangular": lambda matrix: _is_upper(matrix.transpose()),
    "diagonal": lambda matrix: _is_upper(matrix) and _is_upper(matrix.transpose()),
}


def properties(task: Task) -> Iterator[Ruling]:
    """Those that the answer names must hold, and no other that the question lists."""
    matrix, said = _matrix(task), set(task.reply.properties)
    holding = {name for name, test in _PROPERTIES.items() if test(matrix)}
    if said - holding:
        yield undecided("several")  # It may be said of another matrix, such as the transpose.
    yield confirmed("exact", exactly=True) if holding <= said or "diagonal" in said else undecided("part-missing")
