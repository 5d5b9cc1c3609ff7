"""Proofs by SymPy, for derivatives of elementary functions. Only calls that end in a time set by size are made."""

from __future__ import annotations

from typing import Any

import sympy

from manual.maths.expr import Expr, integer, literal, walk
from manual.maths.topics.functions import FUNCTIONS

MAX_NODES = 160
MAX_OPERATIONS = 150
MAX_EXPONENT = 6
_CONSTANTS = {"e": sympy.E, "pi": sympy.pi, "i": sympy.I}


class _Untranslatable(Exception):
    pass


def _translated(expr: Expr) -> Any:
    op, args, name = expr
    if op == "pow" and abs(integer(args[1]) or 0) > MAX_EXPONENT:
        raise _Untranslatable
    parts = list(map(_translated, args))
    match op:
        case "num":
            return sympy.Rational(int(literal(name).p), int(literal(name).q))
        case "sym":
            return sympy.Symbol(name, real=True)
        case "const" if name in _CONSTANTS:
            return _CONSTANTS[name]
        case "add":
            return sympy.Add(*parts)
        case "neg":
            return -parts[0]
        case "mul" | "dot" | "times":
            return sympy.Mul(*parts)
        case "div":
            return parts[0] / parts[1]
        case "pow" if not (parts[1].is_Rational and abs(parts[1]) > MAX_EXPONENT):
            return parts[0] ** parts[1]
        case "fn" if FUNCTIONS[name].sympy and not FUNCTIONS[name].whole_arguments:
            return getattr(sympy, FUNCTIONS[name].sympy)(*parts)
        case "call":
            return sympy.Function(name)(*parts)
        case "deriv" if args[1].op == "sym":
            return _bounded(sympy.diff(*parts))
        case "at":
            return parts[0].subs(parts[1], parts[2])
    raise _Untranslatable


def _bounded(expr: Any) -> Any:
    if sympy.count_ops(expr) > MAX_OPERATIONS:
        raise _Untranslatable
    return expr


def is_identity(left: Expr, right: Expr) -> bool:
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
