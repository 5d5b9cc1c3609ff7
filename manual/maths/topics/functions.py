"""Each function once: its spellings, its value, and its name in SymPy."""

import math
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from flint import acb, arb, fmpq, fmpz

from manual.maths import term as t
from manual.maths import values
from manual.maths.terms import forms, walk
from manual.maths.topics import linear_algebra
from manual.maths.values import Undefined, Value, ball, finite, real, whole
from manual.model.undecidable import Undecidable, unsupported

MAX_FACTORIAL = 20_000
MAX_FACTORS = 300  # of a product that is multiplied out one by one
_HUGE = arb(2**200)
_LONGEST = arb(2) ** values.MAX_BITS


class Function(NamedTuple):
    value: Callable[..., Value]
    spellings: str = ""  # the names that stand for it in a text
    sympy: str = ""
    arity: int | None = 1  # None for any number of arguments
    entrywise: bool = True
    piecewise: bool = False  # an identity with it may hold in one range and fail in another
    whole_arguments: bool = False


def _analytic(
    method: str, exact: dict[int, int], domain: Callable[[Value], bool] | None = None
) -> Callable[..., Value]:
    def value(argument: Value) -> Value:
        if type(argument) is fmpq and argument.q == 1 and int(argument.p) in exact:
            return fmpq(exact[int(argument.p)])
        if domain and not domain(real(argument)):
            raise Undefined
        if values.magnitude(argument) > _HUGE:
            raise Undecidable("too-large")
        return finite(getattr(ball(argument), method)())

    return value


def _ln(argument: Value) -> Value:
    if not real(argument) > 0:
        raise Undefined
    return fmpq(0) if type(argument) is fmpq and argument == 1 else ball(argument).log()


def _logarithm(argument: Value, base: Value) -> Value:
    quotient = values.times(_ln(argument), values.inverse(_ln(base)))
    if type(argument) is fmpq and type(base) is fmpq and type(quotient) is acb:
        guess = quotient.real.unique_fmpz()
        if guess is not None and abs(guess) * base.height_bits() < values.MAX_BITS and base ** int(guess) == argument:
            return fmpq(guess)
    return quotient


def _gamma(argument: Value) -> Value:
    if type(argument) is fmpq and argument.q == 1:
        if argument < 1:
            raise Undefined
        if argument > MAX_FACTORIAL:
            raise Undecidable("too-large")
        return fmpq(fmpz.fac_ui(argument.p - 1))
    return finite(ball(argument).gamma())


def _falling(top: Value, count: Value, step: int = 1) -> Value:
    if whole(count) < 0:
        raise Undefined
    if count > MAX_FACTORS:
        raise Undecidable("too-large")
    return reduce(values.times, (top - step * done for done in range(whole(count))), fmpq(1))


def _binomial(top: Value, count: Value) -> Value:
    if whole(count) < 0:
        return fmpq(0)
    if type(top) is fmpq and top.q == 1 and 0 <= top < 2**32:
        if min(count, top - count) > MAX_FACTORIAL // 4:
            raise Undecidable("too-large")
        return fmpq(fmpz.bin_uiui(whole(top), whole(count)) if count <= top else 0)
    return values.times(_falling(top, count), 1 / _gamma(count + 1))


def _floor(argument: Value) -> Value:
    if type(argument) is acb and not abs(argument) < _LONGEST:  # flint would abort the process to spell it out
        raise Undecidable("too-large")
    number = real(argument).floor()
    if type(number) is not fmpz and (number := number.unique_fmpz()) is None:
        raise Undefined
    return fmpq(number)


def _remainder(number: Value, modulus: Value) -> Value:
    if type(number) is fmpq and 0 < number < 1:  # more likely an inverse modulo the other
        raise unsupported("the remainder of a fraction")
    return number - modulus * _floor(number * values.inverse(modulus))


def _sign(argument: Value) -> Value:
    if (sign := values.sign(argument)) is None:
        raise Undefined
    return fmpq(sign)


def _extreme(direction: int) -> Callable[..., Value]:
    def larger(first: Value, second: Value) -> Value:
        return second if values.sign(values.subtracted(second, first)) == direction else first

    def value(*arguments: Value) -> Value:
        if len(arguments) > 1:
            return reduce(lambda first, second: values.entrywise(larger, first, second), arguments)
        if not values.is_matrix(arguments[0]):
            raise unsupported("the extreme of a function")
        return reduce(larger, values.entries(arguments[0]))

    return value


def _trace(argument: Value) -> Value:
    return values.total(values.entries(linear_algebra.square(argument))[:: values.shape(argument)[0] + 1])


def _rank(argument: Value) -> Value:
    if not hasattr(argument, "rank"):
        raise unsupported("rank")
    return fmpq(argument.rank())


def _diag(*arguments: Value) -> Value:
    cells = [cell for argument in arguments for cell in values.entries(argument)]
    rows, columns = values.shape(arguments[0])
    return values.diagonal(cells) if 1 in (rows, columns) else values.matrix(rows, 1, cells[:: columns + 1])


def _softmax(argument: Value) -> Value:
    if not values.is_matrix(argument):
        raise unsupported("softmax of one number")
    weights = values.entrywise(lambda cell: finite(ball(cell).exp()), argument)
    return values.times(weights, values.inverse(values.total(values.entries(weights))))


def _of_wholes(function: Callable[..., int]) -> Callable[..., Value]:
    return lambda *arguments: fmpq(function(*map(whole, arguments)))


def _elementary(name: str, exact: dict[int, int]) -> Function:
    return Function(_analytic(name, exact), name, name)


def _inverse_trigonometric(name: str, exact: dict[int, int], *, bounded: bool) -> Function:
    value = _analytic("a" + name, exact, (lambda x: bool(abs(x) <= 1)) if bounded else None)
    return Function(value, "arc" + name, "a" + name, piecewise=True)


FUNCTIONS: dict[str, Function] = {
    **{name: _elementary(name, {0: 0}) for name in ("sin", "tan", "sinh", "tanh", "erf")},
    **{name: _elementary(name, {0: 1}) for name in ("cos", "sec", "cosh", "exp")},
    **{name: _elementary(name, {}) for name in ("cot", "csc", "coth", "sech", "csch")},
    "arcsin": _inverse_trigonometric("sin", {0: 0}, bounded=True),
    "arccos": _inverse_trigonometric("cos", {1: 0}, bounded=True),
    "arctan": _inverse_trigonometric("tan", {0: 0}, bounded=False),
    "ln": Function(_ln, "ln", "log"),
    "logb": Function(_logarithm, "", "log", arity=2),
    "gamma": Function(_gamma, "Γ", "gamma"),
    "factorial": Function(lambda n: _gamma(n + 1), "", "factorial", whole_arguments=True),
    "factorial2": Function(lambda n: _falling(n, fmpq((whole(n) + 1) // 2), 2), whole_arguments=True),
    "binom": Function(_binomial, "", "binomial", arity=2, whole_arguments=True),
    "falling": Function(_falling, "", "ff", arity=2, whole_arguments=True),
    "floor": Function(_floor, piecewise=True),
    "ceil": Function(lambda x: -_floor(-x), piecewise=True),
    "sign": Function(_sign, "sgn sign", piecewise=True),
    "mod": Function(_remainder, arity=2, piecewise=True, whole_arguments=True),
    "gcd": Function(_of_wholes(math.gcd), "gcd", arity=None, piecewise=True, whole_arguments=True),
    "lcm": Function(_of_wholes(math.lcm), "lcm", arity=None, piecewise=True, whole_arguments=True),
    "max": Function(_extreme(1), "max", arity=None, entrywise=False, piecewise=True),
    "min": Function(_extreme(-1), "min", arity=None, entrywise=False, piecewise=True),
    "relu": Function(lambda x: _extreme(1)(x, fmpq(0)), "ReLU relu", piecewise=True),
    "delta": Function(lambda i, j: fmpq(int(i == j)), arity=2, whole_arguments=True),
    "det": Function(linear_algebra.determinant, "det", entrywise=False),
    "trace": Function(_trace, "tr Tr trace", entrywise=False),
    "rank": Function(_rank, "rank", entrywise=False, piecewise=True),
    "diag": Function(_diag, "diag", arity=None, entrywise=False),
    "normal-cdf": Function(lambda x: (1 + (ball(x) / acb(2).sqrt()).erf()) / 2),
    "inner": Function(linear_algebra.inner, arity=2, entrywise=False),
    "correlation": Function(linear_algebra.correlation, arity=2, entrywise=False),
    "convolution": Function(linear_algebra.convolution, arity=2, entrywise=False),
    "conjugate": Function(linear_algebra.conjugate),
    "re": Function(lambda z: z if type(z) is fmpq else acb(z.real), "Re"),
    "im": Function(lambda z: fmpq(0) if type(z) is fmpq else acb(z.imag), "Im"),
    "shift-left": Function(lambda a, b: a * values.power(fmpq(2), b), "shift-left", arity=2, whole_arguments=True),
    "shift-right": Function(
        lambda a, b: _floor(a / values.power(fmpq(2), b)), "shift-right", arity=2, whole_arguments=True
    ),
    "softmax": Function(_softmax, "softmax Softmax", entrywise=False),
}

SPELLINGS = {spelling: name for name, function in FUNCTIONS.items() for spelling in function.spellings.split()}


def has_corners(part: t.Term) -> bool:
    if isinstance(part, t.Apply):
        return FUNCTIONS[part.function].piecewise
    return isinstance(part, t.Cases) or (isinstance(part, t.Norm) and part.kind == "bars")


def is_piecewise(term: t.Term) -> bool:
    """A root counts too when it holds a square, which may hide an absolute value."""
    return any(
        has_corners(part)
        or (isinstance(part, t.Power) and isinstance(part.exponent, t.Quotient) and t.Power in forms(part.base))
        for part in walk(term)
    )


def apply(name: str, arguments: list[Value]) -> Value:
    function = FUNCTIONS[name]
    if function.arity not in (None, len(arguments)):
        raise unsupported(f"{name} of {len(arguments)} arguments")
    if function.entrywise and not all(map(values.is_scalar, arguments)):
        return values.entrywise(function.value, *arguments)
    return function.value(*arguments)
