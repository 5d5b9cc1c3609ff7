"""Trees and names as plain text, to show how a step was read."""

from __future__ import annotations

import re
from functools import lru_cache

from manual.maths.expr import Expr
from manual.tex.vocabulary import UNICODE

_CHARACTERS = {command: character for character, command in reversed(UNICODE.items()) if command.startswith("\\")}
_MARKS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "dot": "\u0307"}
_INFIX = {"mul": "·", "div": "/", "pow": "^", "dot": "·", "times": "×", "hadamard": "⊙", "and": "∩", "or": "∪"}
_CONSTANTS = {"pi": "π", "inf": "∞"}
_RAISED = {"2": "²", "3": "³", "-1": "⁻¹"}
_BIG = {"sum": "Σ", "prod": "Π", "over": "Σ", "int": "∫", "lim": "lim", "at": "at"}


@lru_cache(maxsize=2048)
def plain(name: str) -> str:
    name = re.sub(r"\\(?:math[a-z]+|boldsymbol|text|operatorname)\{([^{}]*)\}", r"\1", name.removesuffix("[]"))
    name = re.sub(r"\\[A-Za-z]+", lambda command: _CHARACTERS.get(command[0], command[0]), name)
    name = re.sub(r"\\(hat|bar|tilde|dot)\{(.)\}", lambda accent: accent[2] + _MARKS[accent[1]], name)
    return re.sub(r"\{(.)\}", r"\1", name).replace("\\", "").replace("^*", "*")


def show(expr: Expr) -> str:
    op, args, name = expr
    if not args:
        return _CONSTANTS.get(name, name) if op == "const" else plain(name) or {"eye": "I"}.get(op, op)
    parts = [show(argument) for argument in args]
    tight = [f"({part})" if _is_loose(argument) else part for argument, part in zip(args, parts, strict=True)]
    match op:
        case "add":
            terms = [
                f"({part})" if _core(argument).op == "add" else part for argument, part in zip(args, parts, strict=True)
            ]
            return " + ".join(terms).replace("+ -", "- ")
        case "neg":
            return "-" + (tight[0] if _core(args[0]).op in ("add", "neg") else parts[0])
        case "rel":
            return f"{parts[0]} {plain(name)} {parts[1]}"
        case "transpose":
            return tight[0] + "ᵀ"
        case "idx" | "sub":
            return f"{plain(name)}[{', '.join(parts)}]"
        case "apply":
            return f"{parts[0]}({', '.join(parts[1:])})"
        case "either" | "paren" | "after-call":
            return parts[0]
        case "deriv":
            return f"∂({parts[0]})/∂{parts[1]}"
        case "prob":
            return f"{name}({' | '.join(part for part, argument in zip(tight, args, strict=True) if argument.args)})"
        case "matrix":
            width = int(name)
            return "[" + "; ".join(", ".join(parts[at : at + width]) for at in range(0, len(parts), width)) + "]"
        case "pow" if parts[1] in _RAISED:
            return tight[0] + _RAISED[parts[1]]
        case "mul":
            kept = (_core(argument).op not in ("mul", "pow") for argument in args)
            return "·".join(a if keeps else b for a, b, keeps in zip(tight, parts, kept, strict=True))
        case _ if op in _INFIX:
            return _INFIX[op].join(tight)
        case _ if op in _BIG:
            return f"{_BIG[op]}[{parts[1]}{'=' * (len(parts) > 2)}{'..'.join(parts[2:])}]({parts[0]})"
    return f"{plain(name) if op in ('fn', 'call', 'moment') else op.replace('tuple', '') + name}({', '.join(parts)})"


def _core(expr: Expr) -> Expr:
    return _core(expr.args[0]) if expr.op in ("paren", "either", "after-call") else expr


def _is_loose(expr: Expr) -> bool:
    expr = _core(expr)
    return expr.op in ("add", "neg", "rel") or (expr.op in _INFIX and len(expr.args) > 1 and expr.op != "and")
