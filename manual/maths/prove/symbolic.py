"""Proofs by SymPy, for elementary functions and their derivatives. Each call ends in a time set by size."""

import operator
from functools import reduce
from typing import Any

import sympy

from manual.maths import term as t
from manual.maths.term import Term
from manual.maths.terms import integer, literal, spelt_out, walk
from manual.maths.topics.functions import FUNCTIONS

MAX_NODES = 160
MAX_OPERATIONS = 150
MAX_EXPONENT = 6
_CONSTANTS = {"e": sympy.E, "π": sympy.pi, "i": sympy.I}


class _Untranslatable(Exception):
    pass


def _translated(term: Term) -> Any:
    if isinstance(term, t.Power) and abs(integer(term.exponent) or 0) > MAX_EXPONENT:
        raise _Untranslatable
    parts = list(map(_translated, term.parts))
    match term:
        case t.Number(digits):
            return sympy.Rational(int(literal(digits).p), int(literal(digits).q))
        case t.Symbol(name):
            return sympy.Symbol(name, real=True)
        case t.Constant(name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case t.Add():
            return reduce(operator.add, [part for part in parts if part != 0] or parts)
        case t.Negative():
            return -parts[0]
        case t.Product(_, kind) if kind == "plain" or sum(isinstance(part, sympy.MatrixBase) for part in parts) < 2:
            return reduce(operator.mul, parts)
        case t.Quotient():
            return parts[0] / parts[1]
        case t.Power() if _is_modest_power(*parts):
            return parts[0] ** parts[1]
        case t.Apply(name) if FUNCTIONS[name].sympy and not FUNCTIONS[name].whole_arguments:
            return getattr(sympy, FUNCTIONS[name].sympy)(*parts)
        case t.Matrix(_, columns) if not any(isinstance(part, sympy.MatrixBase) for part in parts):
            return sympy.ImmutableMatrix(len(parts) // (columns or 1), columns or 1, parts)
        case t.Entry() if len(parts) == 3 and isinstance(parts[0], sympy.MatrixBase):
            return parts[0][parts[1] - 1, parts[2] - 1]
        case t.Norm(_, "bars") if not isinstance(parts[0], sympy.MatrixBase):
            return sympy.Abs(parts[0])
        case t.Call(name):
            return sympy.Function(name)(*parts)
        case t.Density():
            return _translated(spelt_out(term))
        case t.Derivative(_, t.Symbol()):
            return _bounded(sympy.diff(*parts))
        case t.At(_, variable):
            return parts[0].subs(sympy.Symbol(variable, real=True), parts[1])
    raise _Untranslatable


def _is_modest_power(base: Any, exponent: Any) -> bool:
    is_matrix = isinstance(base, sympy.MatrixBase) or isinstance(exponent, sympy.MatrixBase)
    return not is_matrix and not (exponent.is_Rational and abs(exponent) > MAX_EXPONENT)


def _bounded(expr: Any) -> Any:
    if sympy.count_ops(expr) > MAX_OPERATIONS:
        raise _Untranslatable
    return expr


def _vanishes(difference: Any) -> bool:
    if _bounded(difference) == 0:
        return True
    waves = (sympy.sin, sympy.cos, sympy.tan, sympy.cot, sympy.sec, sympy.csc, sympy.sinh, sympy.cosh, sympy.tanh)
    numerator = _bounded(sympy.together(_bounded(difference.rewrite(waves, sympy.exp))).as_numer_denom()[0])
    return bool(sympy.expand(numerator) == 0)


def _cells(term: Term) -> list[Any]:
    if sum(1 for _ in walk(term)) > MAX_NODES:
        raise _Untranslatable
    try:
        expr = _translated(term)
    except TypeError, sympy.ShapeError:  # matrices that do not fit, or that stand where a number belongs
        raise _Untranslatable from None
    return list(expr) if isinstance(expr, sympy.MatrixBase) else [expr]


def is_identity(left: Term, right: Term) -> bool:
    try:
        first, second = _cells(left), _cells(right)
        return len(first) == len(second) and all(_vanishes(a - b) for a, b in zip(first, second, strict=True))
    except _Untranslatable:
        return False


def written(term: Term) -> tuple[str, str] | None:
    """As plain text and as TeX, with like terms collected."""
    try:
        cells = [min(cell, sympy.factor_terms(_bounded(cell)), key=sympy.count_ops) for cell in _cells(term)]
    except _Untranslatable:
        return None
    expr = cells[0] if len(cells) == 1 else sympy.Tuple(*cells)
    if len(cells) > 3 or expr.has(sympy.Derivative, sympy.nan, sympy.zoo):
        return None
    text = str(expr).replace("**", "^").replace("*", "·").replace("log(", "ln(").replace("\\", "")
    return text, sympy.latex(expr, ln_notation=True, inv_trig_style="full")
