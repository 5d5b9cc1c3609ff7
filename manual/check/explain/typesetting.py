"""Terms and parsed formulas as TeX, so that a page can set what an explanation speaks of."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import assert_never

from manual.check.explain.spelling import as_written, primed
from manual.maths import term as t
from manual.maths.term import Term
from manual.model.verdicts import Value
from manual.syntax.notation import show
from manual.syntax.tree import PRODUCTS, Syntax

_CALL = re.compile(r"(?:\d\|)?\(\)$")  # the end of an unknown function's key
_SIMPLE = re.compile(r"(?:\\[A-Za-z]+(?:\{\\?\w+\})?|\w)(?:_\{[^{}]*\})?")
_TIMES = {"plain": " ", "dot": r"\cdot ", "cross": r"\times ", "entrywise": r"\odot "}
_BIG = {"sum": r"\sum", "over": r"\sum", "product": r"\prod", "prod": r"\prod", "max": r"\max", "min": r"\min"}
_INFIX = {"dot": r"\cdot ", "star": r"\cdot ", "times": r"\times ", "hadamard": r"\odot ", "and": ",", "or": r"\cup "}
_BEFORE = {"neg": "-", "pm": r"\pm ", "mp": r"\mp ", "gradient": r"\nabla ", "sum-all": r"\sum ", "not": r"\neg "}
_AFTER = {"transpose": "^{T}", "prime": "'", "degree": r"^{\circ}", "percent": r"\%"}
_AROUND = {"abs": ("|", "|"), "norm": (r"\|", r"\|"), "angle": (r"\langle ", r"\rangle "), "set": (r"\{", r"\}")}
_ALONE = {"infinity": r"\infty ", "dots": r"\cdots ", "all": ":"}
_INDEX = re.compile(r"(?<=[^\W\d_])\[([^\[\]]*)\]")
_HALF = r"\frac{1}{2}"
# Functions that are not written as their name. #1 is an argument, and @1 the same in brackets unless it is one symbol.
_WRITTEN = {
    "sqrt": r"\sqrt{#1}",
    "abs": r"\left|#1\right|",
    "floor": r"\left\lfloor #1\right\rfloor ",
    "ceil": r"\left\lceil #1\right\rceil ",
    "conjugate": r"\overline{#1}",
    "gamma": r"\Gamma\left(#1\right)",
    "normal-cdf": r"\Phi\left(#1\right)",
    "logb": r"\log_{#2}\left(#1\right)",
    "factorial": "@1!",
    "factorial2": "@1!!",
    "falling": r"{@1}^{\underline{#2}}",
    "binom": r"\binom{#1}{#2}",
    "delta": r"\delta_{#1,#2}",
    "inner": r"\left\langle #1,#2\right\rangle ",
    "mod": r"(@1\bmod @2)",
    "convolution": r"(@1*@2)",
    "correlation": r"(@1\otimes @2)",
    "shift-left": r"(@1\ll @2)",
    "shift-right": r"(@1\gg @2)",
}
_ARGUMENT = re.compile(r"([#@])([12])")
_NAMED = {"trace": "tr", "sign": "sgn", "re": "Re", "im": "Im", "relu": "ReLU"}


def symbol(name: str) -> str:
    """The key of a quantity that is known only by how it is written is plain text, which passes for TeX."""
    tex = _INDEX.sub(r"_{\1}", _CALL.sub("", name).removesuffix("[]").rstrip("^_").replace("#", ""))
    return f"{{{tex}}}" if name.endswith("[]") or not _SIMPLE.fullmatch(tex) else tex + " "


def relation_tex(relation: t.Relation) -> str:
    return f"{term_tex(relation.left)} {relation.sign} {term_tex(relation.right)}"


def term_tex(term: Term) -> str:
    match term:
        case t.Number(name) | t.Constant(name):
            return name
        case t.Symbol(name):
            return symbol(name)
        case t.Unit(name):
            return rf"\text{{{name.replace('_', ' ')}}}"
        case t.Eye():
            return "I"
        case t.Member(name, indices):
            return symbol(name) + (f"^{{({_terms(indices)})}}" if name.endswith("^[]") else f"_{{{_terms(indices)}}}")
        case t.Call(name, arguments) if written := as_written(name, [term_tex(each).strip() for each in arguments]):
            return symbol(written)
        case t.Call(name, arguments):
            return symbol(name) + _bracketed(_terms(arguments))
        case t.Apply(name, arguments):
            return _function(name, [term_tex(each) for each in arguments])
        case t.Chance(table, event, given):
            return table + _bracketed(r"\mid ".join(_event(each) for each in (event, given) if each.members))
        case t.Add(terms):
            return _sum(_within(each, t.Add) for each in terms)
        case t.Negative(operand):
            return "-" + _within(operand, t.Add, t.Negative)
        case t.Product(factors, kind):
            early = (_within(each, t.Add, t.Negative, t.Binder) for each in factors[:-1])
            return _product([*early, *(_within(each, t.Add, t.Negative) for each in factors[-1:])], _TIMES[kind])
        case t.Quotient(top, bottom):
            return rf"\frac{{{term_tex(top)}}}{{{term_tex(bottom)}}}"
        case t.Power(base, exponent) if term_tex(exponent) == _HALF:
            return _function("sqrt", [term_tex(base)])
        case t.Power(base, exponent):
            return f"{_base(base)}^{{{term_tex(exponent)}}}"
        case t.Percent(operand):
            return _base(operand) + r"\%"
        case t.Transpose(operand):
            return _base(operand) + "^{T}"
        case t.Norm(operand, kind):
            bar = "|" if kind == "bars" else r"\|"
            return rf"\left{bar}{term_tex(operand)}\right{bar}" + f"_{{{kind}}}" * (kind not in ("", "bars"))
        case t.Matrix(cells, columns):
            return _matrix([term_tex(cell) for cell in cells], columns or 1)
        case t.Entry(base, indices):
            return f"{_base(base)}_{{{','.join(term_tex(index) if index else ':' for index in indices)}}}"
        case t.Density(arguments):
            return r"\mathcal{N}" + _bracketed(rf"{term_tex(arguments[0])}\mid {_terms(arguments[1:])}")
        case t.Cases(branches):
            return _cases([(term_tex(value), ",".join(map(relation_tex, when))) for value, when in branches])
        case t.Derivative(body, target):
            return _derivative(_within(body, t.Add, t.Negative, t.Product), term_tex(target))
        case t.Antiderivative(body, variable):
            return rf"\int {_body(body)}\,d{symbol(variable)}"
        case t.Series(body, variable, lower, upper, kind):
            return f"{_BIG[kind]}_{{{symbol(variable)}={term_tex(lower)}}}^{{{term_tex(upper)}}}{_body(body)}"
        case t.SumOver(body, variable, _, is_integral):
            name = symbol(variable)
            return rf"\int {_body(body)}\,d{name}" if is_integral else rf"\sum_{{{name}}}{_body(body)}"
        case t.Integral(body, variable, lower, upper):
            return rf"\int_{{{term_tex(lower)}}}^{{{term_tex(upper)}}}{_body(body)}\,d{symbol(variable)}"
        case t.NormalMean(body, variable):
            return rf"E_{{{symbol(variable)}\sim\mathcal{{N}}(0,1)}}\left[{term_tex(body)}\right]"
        case t.Limit(body, variable, target, side):
            return rf"\lim_{{{symbol(variable)}\to {{{term_tex(target)}}}{f'^{{{side}}}' * bool(side)}}}{_body(body)}"
        case t.At() if call := primed(term):
            return term_tex(call)
        case t.At(body, variable, value):
            return rf"\left.{_body(body)}\right|_{{{symbol(variable)}={term_tex(value)}}}"
        case _:
            assert_never(term)


def syntax_tex(tree: Syntax) -> str:
    """As near as can be to what was typed."""
    tree = _core(tree)
    op, args, name = tree.op, tree.args, tree.name
    if not args:
        return symbol(name) if op == "sym" else name or _ALONE.get(op, "")
    parts = [syntax_tex(argument) for argument in args]
    ops = [_core(argument).op for argument in args]
    held = [
        _bracketed(part) if own in ("add", "neg", "pm", "mp") else part for own, part in zip(ops, parts, strict=True)
    ]
    is_atom = not _core(args[0]).args or ops[0] in ("sub", "tuple", "matrix", "apply", *_AROUND)
    base = f"{{{parts[0]}}}" if is_atom else _bracketed(parts[0])
    match op:
        case "add":
            return _sum(_bracketed(part) if own == "add" else part for own, part in zip(ops, parts, strict=True))
        case "mul":
            early = (_bracketed(part) if own in _BIG else part for own, part in zip(ops, held[:-1], strict=False))
            return _product([*early, held[-1]], _TIMES["plain"])
        case "div" if len(parts) == 2:
            return rf"\frac{{{parts[0]}}}{{{parts[1]}}}"
        case "pow":
            return f"{base}^{{{parts[1]}}}"
        case "rel":
            return f"{parts[0]} {name} {parts[1]}"
        case "sub":
            return f"{{{symbol(name)}}}_{{{','.join(parts)}}}"
        case "entry":
            return f"{base}_{{{','.join(parts[1:])}}}"
        case "sup":
            return f"{base}^{{({parts[1]})}}"
        case "tuple" | "interval":
            return _bracketed(",".join(parts))
        case "given":
            sides = (",".join(map(syntax_tex, _core(side).args)) for side in args)
            return (r"\mid " if "mid" in name or name == "|" else f"{name} ").join(sides)
        case "apply":
            return parts[0] + (parts[1] if ops[1] == "tuple" else _bracketed(parts[1]))
        case "apply-power":
            return f"{base}^{{{parts[2]}}}{_bracketed(parts[1])}"
        case "fn" | "moment" | "extreme":
            return _function(name, parts)
        case "deriv":
            return _derivative(_bracketed(parts[0]) if ops[0] in PRODUCTS else held[0], parts[1])
        case "matrix":
            return _matrix(parts, int(name))
        case "cases":
            return _cases(list(zip_longest(parts[::2], parts[1::2], fillvalue="")))
        case "sum" | "prod" if len(parts) == 4:
            return f"{_BIG[op]}_{{{parts[1]}={parts[2]}}}^{{{parts[3]}}}{held[0]}"
        case "sum" | "prod" | "over" if len(parts) > 1:
            return f"{_BIG[op]}_{{{parts[1]}}}{held[0]}"
        case "int" | "antiderivative" if len(parts) > 1:
            limits = f"_{{{parts[2]}}}^{{{parts[3]}}}" if len(parts) == 4 else " "
            return rf"\int{limits}{held[0]}\,d{parts[1]}"
        case "lim" if len(parts) == 3:
            return rf"\lim_{{{parts[1]}\to {{{parts[2]}}}{f'^{{{name}}}' * bool(name)}}}{held[0]}"
        case "at" if len(parts) == 3:
            return rf"\left.{held[0]}\right|_{{{parts[1]}={parts[2]}}}"
        case _ if op in _INFIX:
            return _INFIX[op].join(held)
        case _ if op in _BEFORE:
            return _BEFORE[op] + held[0]
        case _ if op in _AFTER:
            return base + _AFTER[op]
        case _ if op in _AROUND:
            kind = f"_{{{name}}}" * (op == "norm" and bool(name))
            return rf"\left{_AROUND[op][0]}{','.join(parts)}\right{_AROUND[op][1]}{kind}"
    return symbol(show(tree))


def as_value(tree: Syntax) -> Value:
    return Value(show(tree), syntax_tex(tree))


def _core(tree: Syntax) -> Syntax:
    while tree.op in ("paren", "either", "after-call", "pattern"):
        tree = tree.args[0]
    return tree


def _bracketed(tex: str) -> str:
    return rf"\left({tex}\right)" if re.search(r"\\(?:frac|sum|prod|int|begin)", tex) else f"({tex})"


def _sum(terms: Iterable[str]) -> str:
    first, *rest = terms
    return first + "".join(term if term.startswith(("-", r"\pm", r"\mp")) else "+" + term for term in rest)


def _product(factors: Sequence[str], sign: str) -> str:
    """Side by side, two numbers would read as one, and a number before a fraction as a mixed number."""
    joined = factors[0]
    for factor in factors[1:]:
        needs_dot = sign == _TIMES["plain"] and re.match(r"\{*\d|\\frac", factor)
        joined += (_TIMES["dot"] if needs_dot else sign) + factor
    return joined


def _function(name: str, arguments: Sequence[str]) -> str:
    def argument(place: re.Match[str]) -> str:
        tex = arguments[int(place[2]) - 1]
        return tex if place[1] == "#" or re.fullmatch(r"\{?\w+ ?\}?", tex) else _bracketed(tex)

    if (form := _WRITTEN.get(name)) and len(_ARGUMENT.findall(form)) == len(arguments):
        return _ARGUMENT.sub(argument, form)
    head = rf"\operatorname{{{_NAMED.get(name, name)}}}" if name.isalpha() else symbol(name)
    return head + _bracketed(",".join(arguments))


def _cases(rows: Sequence[tuple[str, str]]) -> str:
    """Each row is a value and its condition. The last may have none."""
    if [value for value, _ in rows] == ["1", "0"] and not rows[1][1]:
        return f"[{rows[0][1]}]"  # Iverson's bracket, which is how it was typed
    return r"\begin{cases}" + r"\\".join(f"{{{value}}}&{when}" for value, when in rows) + r"\end{cases}"


def _derivative(body: str, target: str) -> str:
    return rf"\frac{{\partial}}{{\partial {target}}}{body}"


def _matrix(cells: Sequence[str], width: int) -> str:
    rows = ("&".join(cells[at : at + width]) for at in range(0, len(cells), width))
    return r"\begin{pmatrix}" + r"\\".join(rows) + r"\end{pmatrix}"


def _terms(terms: Iterable[Term]) -> str:
    return ",".join(map(term_tex, terms))


def _within(term: Term, *loose: type[t.Node]) -> str:
    return _bracketed(term_tex(term)) if isinstance(term, loose) else term_tex(term)


def _body(term: Term) -> str:
    return _within(term, t.Add, t.Negative)


def _base(term: Term) -> str:
    return "{" + _within(term, t.Add, t.Negative, t.Product, t.Quotient, t.Power, t.Binder, t.Derivative) + "}"


def _event(event: t.Event | str) -> str:
    if isinstance(event, str):
        return symbol(event)
    members = [f"({_event(each)})" if isinstance(each, t.Event) else _event(each) for each in event.members]
    return rf"\neg {members[0]}" if event.op == "not" else {"and": ",", "or": r"\cup "}[event.op].join(members)
