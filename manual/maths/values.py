"""Arithmetic on exact rationals, on balls, and on matrices of either. Sizes are checked before the work is done."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import reduce
from typing import Any

from flint import acb, acb_mat, arb, ctx, fmpq, fmpq_mat

from manual.model.undecidable import Undecidable, unsupported

# An fmpq, an acb, an fmpq_mat, an acb_mat, an Identity or an Infinite; flint's stubs cannot mix them.
Value = Any
PRECISION = 384
MAX_BITS = 300_000
_MARGIN = 1000  # a difference counts only when it is this many times its error bound
_TIGHT = arb(10) ** -7
_SCALARS = frozenset({fmpq, acb})
_MATRICES = frozenset({fmpq_mat, acb_mat})


class Undefined(Exception):
    """The formula has no value at this point."""


@dataclass(frozen=True, slots=True)
class Identity:
    """A multiple of the identity matrix, of whatever size fits."""

    scale: Value


@dataclass(frozen=True, slots=True)
class Infinite:
    sign: int  # 0 for a limit that is +∞ from one side and -∞ from the other


def precision() -> AbstractContextManager[object]:
    manager: AbstractContextManager[object] = ctx.workprec(PRECISION)
    return manager


def is_matrix(value: Value) -> bool:
    return type(value) in _MATRICES


def is_scalar(value: Value) -> bool:
    return type(value) in _SCALARS


def scalar(value: Value) -> Value:
    if type(value) in _SCALARS:
        return value
    raise unsupported("∞" if isinstance(value, Infinite) else "a matrix where a number belongs")


def ball(value: Value) -> Value:
    if type(value) is fmpq:
        return acb(value)
    return acb_mat(value) if type(value) is fmpq_mat else value


def finite(value: Value) -> Value:
    if not value.is_finite():
        raise Undefined
    return value


def real(value: Value) -> Value:
    """An fmpq or an arb."""
    if type(scalar(value)) is fmpq:
        return value
    if not value.imag.contains(0):
        raise Undefined
    return value.real


def whole(value: Value) -> int:
    if type(value) is not fmpq or value.q != 1:
        raise Undefined
    return int(value.p)


def matrix(rows: int, columns: int, cells: Sequence[Value]) -> Value:
    if rows == columns == 1:
        return cells[0]
    if set(map(type, cells)) <= {fmpq}:
        return fmpq_mat(rows, columns, list(cells))
    return acb_mat(rows, columns, [ball(scalar(cell)) for cell in cells])


def shape(value: Value) -> tuple[int, int]:
    return (value.nrows(), value.ncols()) if is_matrix(value) else (1, 1)


def entries(value: Value) -> list[Value]:
    return list(value.entries()) if is_matrix(value) else [scalar(value)]


def entrywise(function: Callable[..., Value], *values: Value) -> Value:
    shapes = {shape(value) for value in values} - {(1, 1)}
    if len(shapes) > 1:
        raise Undecidable("shapes")
    rows, columns = shapes.pop() if shapes else (1, 1)
    columns_of_cells = [entries(value) * (1 if is_matrix(value) else rows * columns) for value in values]
    return matrix(rows, columns, [function(*cells) for cells in zip(*columns_of_cells, strict=True)])


def diagonal(cells: Sequence[Value]) -> Value:
    size = len(cells)
    return matrix(size, size, [cells[i] if i == j else fmpq(0) for i in range(size) for j in range(size)])


def fitted(value: Value, like: Value) -> Value:
    """Give a zero or an identity the size of the matrix that it meets."""
    if not is_matrix(like) or is_matrix(value):
        return value
    rows, columns = shape(like)
    if isinstance(value, Identity) and rows == columns:
        return diagonal([value.scale] * rows)
    if type(value) is fmpq and not value:
        return fmpq_mat(rows, columns)
    raise Undecidable("shapes")


def plus(left: Value, right: Value) -> Value:
    if type(left) is acb and type(right) in _SCALARS:
        return left + right
    if type(left) is fmpq and type(right) in _SCALARS:
        return _bounded(left + right) if type(right) is fmpq else right + left
    if isinstance(left, Identity) and isinstance(right, Identity):
        return Identity(plus(left.scale, right.scale))
    left, right = fitted(left, right), fitted(right, left)
    if not is_matrix(left):
        scalar(left), scalar(right)
    if shape(left) != shape(right):
        raise Undecidable("shapes")
    return left + right if type(left) is type(right) else ball(left) + ball(right)


def negated(value: Value) -> Value:
    if isinstance(value, Infinite):
        return Infinite(-value.sign)
    return Identity(-value.scale) if isinstance(value, Identity) else -value


def subtracted(left: Value, right: Value) -> Value:
    return plus(left, negated(right))


def times(left: Value, right: Value) -> Value:
    if type(left) is acb and type(right) in _SCALARS:
        return left * right
    if type(left) is fmpq and type(right) in _SCALARS:
        return _bounded(left * right) if type(right) is fmpq else right * left
    if isinstance(left, Identity) or isinstance(right, Identity):
        unit, other = (left, right) if isinstance(left, Identity) else (right, left)
        return Identity(times(unit.scale, other)) if is_scalar(other) else times(unit.scale, other)
    if is_matrix(left) and is_matrix(right):
        if left.ncols() != right.nrows():
            raise Undecidable("shapes")
        product = left * right if type(left) is type(right) else ball(left) * ball(right)
    else:
        array, factor = (left, scalar(right)) if is_matrix(left) else (right, scalar(left))
        if not is_matrix(array):
            raise unsupported("∞")
        product = array * factor if type(factor) is fmpq and type(array) is fmpq_mat else ball(array) * ball(factor)
    cells = product.entries()
    if type(product) is fmpq_mat:
        _bounded(max(cells, key=fmpq.height_bits))
    return cells[0] if len(cells) == 1 else product


def _bounded(value: Value) -> Value:
    if value.height_bits() > MAX_BITS:
        raise Undecidable("too-large")
    return value


def inverse(value: Value) -> Value:
    if isinstance(value, Identity):
        return Identity(inverse(value.scale))
    if is_matrix(value) and value.nrows() != value.ncols():
        raise Undecidable("shapes")
    try:
        if is_matrix(value):
            return value.inv()
        return 1 / value if type(scalar(value)) is fmpq else finite(1 / value)
    except ZeroDivisionError:
        raise Undefined from None


def transposed(value: Value) -> Value:
    return value.transpose() if is_matrix(value) else value


def power(base: Value, exponent: Value, *, imaginary: bool = False) -> Value:
    if not is_scalar(base):
        return _matrix_power(base, scalar(exponent))
    if type(scalar(exponent)) is fmpq:
        if exponent.q == 1:
            return _whole_power(base, int(exponent.p))
        if type(base) is fmpq and exponent.q < 64:
            top, bottom = abs(base.p).root(int(exponent.q)), base.q.root(int(exponent.q))
            if fmpq(top, bottom) ** int(exponent.q) == abs(base) and (base >= 0 or exponent.q % 2):
                return _whole_power(fmpq(top if base >= 0 else -top, bottom), int(exponent.p))
        if exponent.q % 2 and ball(base).imag.is_zero() and real(base) < 0:
            return times(fmpq(-1 if exponent.p % 2 else 1), power(-base, exponent))
    if not imaginary and not real(base) >= 0:
        raise Undefined
    return finite(ball(base) ** ball(exponent))


def _whole_power(base: Value, exponent: int) -> Value:
    if exponent < 0:
        base, exponent = inverse(base), -exponent
    if type(base) is not fmpq:
        if exponent.bit_length() > PRECISION:
            raise Undecidable("too-large")
        return finite(base ** acb(exponent))
    if base in (0, 1, -1):
        return base ** (exponent and 2 - exponent % 2)
    if base.height_bits() * exponent > MAX_BITS:
        raise Undecidable("too-large")
    return base**exponent


def _matrix_power(base: Value, exponent: Value) -> Value:
    if isinstance(base, Identity):
        return Identity(power(base.scale, exponent))
    if not is_matrix(base):
        raise unsupported("∞")
    rows, columns = shape(base)
    if rows != columns:
        raise Undecidable("shapes")
    if type(exponent) is not fmpq or exponent.q != 1:
        cells = entries(base)
        if any(not cell == 0 for at, cell in enumerate(cells) if at % (rows + 1)):
            raise unsupported("a fractional power of a matrix")
        return diagonal([power(cell, exponent) for cell in cells[:: rows + 1]])
    if exponent.height_bits() > 12:
        raise Undecidable("too-large")
    factor = inverse(base) if exponent < 0 else base
    result = fitted(Identity(fmpq(1)), base)
    for bit in f"{abs(int(exponent.p)):b}":
        result = times(times(result, result), factor) if bit == "1" else times(result, result)
    return result


def total(values: Sequence[Value]) -> Value:
    return reduce(plus, values) if values else fmpq(0)


def magnitude(value: Value) -> Value:
    """An arb with no radius, near the absolute value."""
    return abs(ball(value).mid()).mid()


def widened(value: Value, error: Value) -> Value:
    return entrywise(lambda cell: ball(cell) + acb(arb(0, arb(error).upper())), value)


def sign(value: Value) -> int | None:
    """None when a ball is too near zero to tell."""
    number = real(value)
    if type(number) is not fmpq and not number.is_zero() and not abs(number.mid()) > _MARGIN * number.rad():
        return None
    return int(number > 0) - int(number < 0)


def agree(left: Value, right: Value) -> bool | None:
    """None when the error bounds allow no answer."""
    if type(left) is fmpq and type(right) is fmpq:
        return bool(left == right)
    if isinstance(left, Infinite) or isinstance(right, Infinite):
        if type(left) is type(right) and not (left.sign and right.sign):
            return None
        return type(left) is type(right) and left == right
    if isinstance(left, Identity) and isinstance(right, Identity):
        return agree(left.scale, right.scale)
    if is_matrix(left) or is_matrix(right):
        left, right = fitted(left, right), fitted(right, left)
        # A list of coordinates is written as a row or as a column.
        if shape(left) != shape(right) and not (1 in shape(left) and shape(left) == shape(right)[::-1]):
            raise Undecidable("shapes")
        answers = {agree(a, b) for a, b in zip(entries(left), entries(right), strict=True)}
        return False if False in answers else None if None in answers else True
    difference = ball(scalar(left)) - scalar(right)
    error = difference.rad()
    if magnitude(difference) > _MARGIN * error:
        return False
    size = max(magnitude(left), magnitude(right))
    tight = error <= size * _TIGHT or (size <= error and error < _TIGHT)
    return True if difference.contains(0) and tight else None
