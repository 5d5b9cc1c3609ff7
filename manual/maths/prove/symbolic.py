"""Proofs by SymPy, for derivatives of elementary functions. Only calls that end in a time set by size are made."""

from __future__ import annotations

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
            return sympy.Add(*parts)
        case t.Negative():
            return -parts[0]
        case t.Product():
            return sympy.Mul(*parts)
        case t.Quotient():
            return parts[0] / parts[1]
        case t.Power() if not (parts[1].is_Rational and abs(parts[1]) > MAX_EXPONENT):
            return parts[0] ** parts[1]
        case t.Apply(name) if FUNCTIONS[name].sympy and not FUNCTIONS[name].whole_arguments:
            return getattr(sympy, FUNCTIONS[name].sympy)(*parts)
        case t.Call(name):
            return sympy.Function(name)(*parts)
        case t.Density():
            return _translated(spelt_out(term))
        case t.Derivative(_, t.Symbol()):
            return _bounded(sympy.diff(*parts))
        case t.At(_, variable):
            return parts[0].subs(sympy.Symbol(variable, real=True), parts[1])
    raise _Untranslatable


def _bounded(expr: Any) -> Any:
    if sympy.count_ops(expr) > MAX_OPERATIONS:
        raise _Untranslatable
    return expr


def is_identity(left: Term, right: Term) -> bool:
    if sum(1 for _ in walk(left, right)) > MAX_NODES:
        return False
    try:
        difference = _bounded(_translated(left) - _translated(right))
        if difference == 0:
            return True
        waves = (sympy.sin, sympy.cos, sympy.tan, sympy.cot, sympy.sec, sympy.csc, sympy.sinh, sympy.cosh, sympy.tanh)
        numerator = _bounded(sympy.together(_bounded(difference.rewrite(waves, sympy.exp))).as_numer_denom()[0])
    except _Untranslatable:
        return False
    return bool(sympy.expand(numerator) == 0)
