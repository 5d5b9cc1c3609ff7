"""What is done with vectors and matrices beyond their arithmetic: products, norms, entries and blocks."""

from collections.abc import Sequence
from functools import reduce

from flint import acb, fmpq

from manual.maths import values
from manual.maths.values import Undefined, Value
from manual.model.undecidable import Undecidable, unsupported


def modulus(value: Value) -> Value:
    return abs(value) if type(value) is fmpq else acb(abs(value))


def conjugate(value: Value) -> Value:
    return value if type(value) is fmpq else value.conjugate()


def squares(value: Value) -> Value:
    return values.total([values.times(size, size) for size in map(modulus, values.entries(value))])


def square(value: Value) -> Value:
    if not values.is_matrix(value):
        return values.scalar(value)
    if value.nrows() != value.ncols():
        raise Undecidable("shapes")
    return value


def determinant(value: Value) -> Value:
    return square(value).det() if values.is_matrix(value) else square(value)


def norm(value: Value, kind: str) -> Value:
    if not values.is_matrix(value):
        return modulus(values.scalar(value))
    is_vector = 1 in values.shape(value)
    if kind == "bars" and not is_vector:
        return determinant(value)
    if kind == "F" or (kind in ("", "2", "bars") and is_vector):
        return values.power(squares(value), fmpq(1, 2))
    if not is_vector or kind not in ("1", "\\infty"):
        raise unsupported("such a norm")
    sizes = list(map(modulus, values.entries(value)))
    return values.total(sizes) if kind == "1" else max(sizes, key=values.magnitude)


def _are_vectors(left: Value, right: Value) -> bool:
    return values.is_matrix(left) and values.shape(left)[1] == 1 and values.shape(left) == values.shape(right)


def dotted(left: Value, right: Value) -> Value:
    return values.times(left.transpose() if _are_vectors(left, right) else left, right)


def crossed(left: Value, right: Value) -> Value:
    if not _are_vectors(left, right):
        return values.times(left, right)
    if left.nrows() != 3:
        raise unsupported("a cross product outside three dimensions")
    a, b = values.entries(left), values.entries(right)
    minors = [(values.times(a[i - 2], b[i - 1]), values.times(a[i - 1], b[i - 2])) for i in range(3)]
    return values.matrix(3, 1, [values.subtracted(*minor) for minor in minors])


def inner(left: Value, right: Value) -> Value:
    """Linear in its first argument."""
    left, right = values.fitted(left, right), values.fitted(right, left)
    if values.shape(left) != values.shape(right):
        raise Undecidable("shapes")
    return values.total(
        list(map(values.times, values.entries(left), map(conjugate, values.entries(right)), strict=True))
    )


def correlation(first: Value, second: Value) -> Value:
    """The smaller matrix slid over the larger, as in a convolutional network."""
    kernel, picture = sorted((first, second), key=values.shape)
    (height, width), (rows, columns) = values.shape(kernel), values.shape(picture)
    if not values.is_matrix(kernel) or width > columns:
        raise Undecidable("shapes")
    cells = [
        values.total([values.times(kernel[a, b], picture[i + a, j + b]) for a in range(height) for b in range(width)])
        for i in range(rows - height + 1)
        for j in range(columns - width + 1)
    ]
    return values.matrix(rows - height + 1, columns - width + 1, cells)


def convolution(first: Value, second: Value) -> Value:
    kernel, picture = sorted((first, second), key=values.shape)
    return correlation(values.matrix(*values.shape(kernel), values.entries(kernel)[::-1]), picture)


def entry(base: Value, indices: Sequence[int | None]) -> Value:
    """Indices count from 1, and None takes a whole row or column."""
    rows, columns = values.shape(base)
    if len(indices) == 1:
        indices = (None, *indices) if rows == 1 else (*indices, None)
    picked = [range(size) if at is None else [at - 1] for at, size in zip(indices, (rows, columns), strict=False)]
    if not values.is_matrix(base) or not (0 <= picked[0][-1] < rows and 0 <= picked[1][-1] < columns):
        raise Undefined
    return values.matrix(len(picked[0]), len(picked[1]), [base[i, j] for i in picked[0] for j in picked[1]])


def from_blocks(cells: list[Value], columns: int | None) -> Value:
    if all(map(values.is_scalar, cells)):
        return values.matrix(len(cells) // (columns or 1), columns or 1, cells)
    width = columns or len(cells)
    rows = [reduce(_beside, cells[at : at + width]) for at in range(0, len(cells), width)]
    return values.transposed(reduce(_beside, map(values.transposed, rows)))


def _beside(left: Value, right: Value) -> Value:
    (rows, first), (other_rows, second) = values.shape(left), values.shape(right)
    if rows != other_rows:
        raise Undecidable("shapes")
    cells = values.entries(values.transposed(left)) + values.entries(values.transposed(right))
    return values.transposed(values.matrix(first + second, rows, cells))
