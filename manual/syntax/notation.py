"""Names and formulas as plain text. It is also the key of a quantity that is known only by how it is written."""

import re
from functools import lru_cache

from manual.syntax.tree import Syntax
from manual.tex.vocabulary import UNICODE

_CHARACTERS = {command: character for character, command in reversed(UNICODE.items()) if command.startswith("\\")}
_MARKS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "dot": "\u0307"}
_INFIX = {
    "mul": "·",
    "div": "/",
    "pow": "^",
    "dot": "·",
    "star": "·",
    "times": "×",
    "hadamard": "⊙",
    "and": "∩",
    "or": "∪",
}
_WORDS = {"infinity": "∞", "dots": "…", "all": ":"}
_AFTER = {"transpose": "ᵀ", "prime": "′", "degree": "°", "percent": "%"}
_BEFORE = {"neg": "-", "pm": "±", "mp": "∓", "gradient": "∇", "sum-all": "Σ", "not": "¬"}
_AROUND = {"abs": "||", "norm": "‖‖", "angle": "⟨⟩", "set": "{}", "tuple": "()"}
RAISED = {"2": "²", "3": "³", "-1": "⁻¹"}
_BIG = {"sum": "Σ", "prod": "Π", "over": "Σ", "int": "∫", "antiderivative": "∫", "lim": "lim", "at": "at"}


@lru_cache(maxsize=2048)
def plain(name: str) -> str:
    name = re.sub(r"\\(?:math[a-z]+|boldsymbol|text|operatorname)\{([^{}]*)\}", r"\1", name.removesuffix("[]"))
    name = re.sub(r"\\[A-Za-z]+", lambda command: _CHARACTERS.get(command[0], command[0]), name)
    name = re.sub(r"\\(hat|bar|tilde|dot)\{(.)\}", lambda accent: accent[2] + _MARKS[accent[1]], name)
    return re.sub(r"\{(.)\}", r"\1", name).replace("\\", "").replace("^*", "*")


@lru_cache(maxsize=1 << 12)
def show(tree: Syntax) -> str:
    tree = _core(tree)
    op, args, name = tree.op, tree.args, tree.name
    if not args:
        return plain(name) or _WORDS.get(op, "")
    parts = [show(argument) for argument in args]
    tight = [f"({part})" if _is_loose(argument) else part for argument, part in zip(args, parts, strict=True)]
    listed = ", ".join(parts)
    match op:
        case "add":
            terms = (a if _core(each).op == "add" else b for each, a, b in zip(args, tight, parts, strict=True))
            return " + ".join(terms).replace("+ -", "- ")
        case "neg" if _core(args[0]).op not in ("add", "neg"):
            return "-" + parts[0]
        case "rel":
            return f"{parts[0]} {plain(name)} {parts[1]}"
        case "sub":
            return f"{plain(name)}[{listed}]"
        case "sup":
            return f"{parts[0]}^({parts[1]})"
        case "apply":
            return parts[0] + (parts[1] if args[1].op == "tuple" else f"({parts[1]})")
        case "apply-power":
            return f"{parts[0]}^{tight[2]}({parts[1]})"
        case "given":
            return f"{parts[0][1:-1]} {plain(name).replace('mid', '|')} {parts[1][1:-1]}"
        case "deriv":
            return f"∂({parts[0]})/∂{parts[1]}"
        case "matrix":
            width = int(name)
            return "[" + "; ".join(", ".join(parts[at : at + width]) for at in range(0, len(parts), width)) + "]"
        case "pow" if parts[1] in RAISED:
            return tight[0] + RAISED[parts[1]]
        case "mul":
            factors = zip(args, tight, parts, strict=True)
            return "·".join(b if _core(each).op in ("mul", "pow") else a for each, a, b in factors)
        case _ if op in _INFIX:
            return _INFIX[op].join(tight)
        case _ if op in _AFTER or op in _BEFORE:
            return _BEFORE.get(op, "") + tight[0] + _AFTER.get(op, "")
        case _ if op in _AROUND:
            return _AROUND[op][0] + listed + _AROUND[op][1] + (f"_{plain(name)}" if op == "norm" and name else "")
        case _ if op in _BIG:
            return f"{_BIG[op]}[{parts[1]}{'=' * (len(parts) > 2)}{'..'.join(parts[2:])}{name}]({parts[0]})"
    return f"{plain(name) if op in ('fn', 'moment', 'extreme') else op + name}({listed})"


def _core(tree: Syntax) -> Syntax:
    while tree.op in ("paren", "either", "after-call", "pattern"):
        tree = tree.args[0]
    return tree


def _is_loose(tree: Syntax) -> bool:
    tree = _core(tree)
    return tree.op in ("add", "neg", "rel") or (tree.op in _INFIX and len(tree.args) > 1 and tree.op != "and")
