"""The parser's smallest parts: numbers, names, brackets, scripts and functions."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from flint import fmpq

from manual.maths.expr import (
    DOTS,
    INFINITY,
    ONE,
    Expr,
    Undecidable,
    add,
    either,
    fn,
    integer,
    literal,
    mul,
    node,
    num,
    sym,
    unsupported,
    with_core,
)
from manual.maths.topics.functions import SPELLINGS
from manual.model.document import Token
from manual.syntax import operators
from manual.syntax.cursor import CLOSERS, bold, is_number, symbol_name, words_of
from manual.tex import join

if TYPE_CHECKING:
    from manual.syntax.parser import Parser

MAX_DIGITS = 2000
TRIGONOMETRIC = frozenset({"sin", "cos", "tan", "cot", "sec", "csc"})
_ACCENTS = {"\\widehat": "\\hat", "\\widetilde": "\\tilde", "\\overline": "\\bar"} | {
    accent: accent for accent in ("\\hat", "\\tilde", "\\bar", "\\dot", "\\ddot", "\\check", "\\underline")
}
_MOMENTS = {"\\mathbb{E}": "E"} | {
    font % spelling: name
    for font in ("\\operatorname{%s}", "\\text{%s}")
    for spelling, name in {"E": "E", "var": "Var", "Var": "Var", "cov": "Cov", "Cov": "Cov"}.items()
}
_TRANSPOSES = frozenset({"\\top", "\\mathrm{T}", "\\mathsf{T}", "\\text{T}", "\\mathbf{T}"})
_MARKS = dict.fromkeys(_TRANSPOSES, "transpose") | {"\\circ": "degree", "\\prime": "prime", "\\complement": "not"}
_MATRICES = frozenset({"matrix", "pmatrix", "bmatrix", "vmatrix", "smallmatrix", "array"})
_ELLIPSES = frozenset({"\\dots", "\\ldots", "\\cdots"})
_FIGURES = frozenset({"\\angle", "\\triangle", "\\measuredangle"})


def primary(parser: Parser) -> Expr:
    text = parser.peek()
    if is_number(text):
        return _number(parser)
    if text in CLOSERS or text in ("|", "\\|"):
        return _bracketed(parser)
    if text in _MOMENTS or (text in ("E", "\\mathrm{E}", "\\mathbf{E}") and _opens_square(parser)):
        return _moment(parser)
    if text in SPELLINGS:
        return _function(parser)
    if text in operators.PARSERS:
        return operators.PARSERS[text](parser)
    if text.startswith("\\begin{"):
        return _environment(parser)
    if text in _ELLIPSES:
        parser.take()
        return DOTS
    if parser.accept("\\infty"):
        return INFINITY
    if parser.accept("\\sqrt"):
        degree = parser.enclosed("]") if parser.accept("[") else None
        return fn("root", parser.group(), degree) if degree else fn("sqrt", parser.group())
    if text in ("\\binom", "\\dbinom", "\\tbinom"):
        parser.take()
        return fn("binom", parser.group(), parser.group())
    if text in ("\\neg", "\\lnot"):
        parser.take()
        return node("not", parser.factor())
    return _applied(parser, name(parser))


def _opens_square(parser: Parser) -> bool:
    after = parser.group_end(parser.position + 2) if parser.peek(1) == "_" else parser.position + 1
    return parser.texts[after] == "["


def _number(parser: Parser) -> Expr:
    digits = parser.take()
    if len(digits) > MAX_DIGITS:
        raise Undecidable("too-large")
    pointed = "." in digits or (parser.peek() == "." and parser.peek(1) in ("\\overline", "\\bar"))
    if pointed and parser.peek(parser.peek() == ".") in ("\\overline", "\\bar"):
        parser.position += 1 + (parser.peek() == ".")
        period = "".join(parser.skip_group())
        if not period.isdecimal() or len(period) > MAX_DIGITS:
            raise parser.stuck()
        return num(literal(digits) + fmpq(int(period), (10 ** len(period) - 1) * 10 ** len(digits.partition(".")[2])))
    if pointed and parser.peek() in _ELLIPSES:
        parser.take()
        return Expr("num", (), digits + "…")
    whole = Expr("num", (), digits)
    if pointed:
        return whole
    # A whole number before a proper fraction of whole numbers is a mixed number, or else a product.
    shape = ["#" if text.isdecimal() else text for text in parser.texts[parser.position : parser.position + 7]]
    if shape == ["\\frac", "{", "#", "}", "{", "#", "}"] and parser.peek(7) != "^":
        top, bottom, length = parser.peek(2), parser.peek(5), 7
    elif shape[:3] == ["#", "/", "#"]:
        top, bottom, length = parser.peek(), parser.peek(2), 3
    else:
        return whole
    if len(top + bottom) > 20 or int(top) >= int(bottom):
        return whole
    parser.position += length
    fraction = node("div", num(int(top)), num(int(bottom)))
    mixed = node("paren", add(whole, fraction))
    return mixed if length == 3 else either("a product, not a mixed number", mixed, mul(whole, fraction))


def unit(parser: Parser) -> Expr:
    text = parser.take()
    words = "".join(parser.skip_group()) if text == "\\mathrm" else words_of(text) or text[len("\\mathrm{") : -1]
    while parser.peek() == "^" or (parser.peek() == "/" and words_of(parser.peek(1))):
        words += "^" + "".join(parser.skip_group()) if parser.take() == "^" else "/" + (words_of(parser.take()) or "")
    return Expr("unit", (), re.sub(r"[{}]", "", words).strip())


def name(parser: Parser) -> Expr:
    """A symbol with its accent, and the scripts that belong to its name."""
    text = parser.peek()
    if text in _ACCENTS or text in ("\\vec", "\\overrightarrow"):
        parser.take()
        inner = parser.group()
        if inner.op not in ("sym", "sub"):
            if text == "\\overline":
                return node("not", inner)
            raise unsupported(text)
        expr = inner._replace(name=f"{_ACCENTS[text]}{{{inner.name}}}" if text in _ACCENTS else bold(inner.name))
    elif text in _FIGURES or (text == "\\Delta" and symbol_name(parser.peek(1)) and parser.peek(1) != "\\Delta"):
        expr = sym(f"{parser.take()} {parser.take()}")
        while text in _FIGURES and len(parser.peek()) == 1 and parser.peek().isupper():
            expr = sym(expr.name + parser.take())
    elif text == "\\Pr":
        parser.take()
        expr = sym("\\Pr")
    elif spelled := symbol_name(text):
        parser.take()
        expr = sym(spelled)
    else:
        raise parser.stuck()
    while True:
        if parser.peek() == "_" and expr.op == "sym":
            expr = _subscripted(parser, expr)
        elif parser.accept("'"):
            expr = expr._replace(name=expr.name + "'")
        elif parser.peek() != "^" or not (named := _superscripted(parser, expr)):
            return expr
        else:
            expr = named


def _subscripted(parser: Parser, base: Expr) -> Expr:
    parser.expect("_")
    start, state = parser.position, (parser.open_bars, parser.open_integrals, parser.depth)
    texts = parser.group_texts()
    label = sym(f"{base.name}_{{{join(Token(symbol_name(text) or text, 0, 0) for text in texts)}}}")
    try:
        index = parser.group()
    except Undecidable:
        parser.position = start + len(texts) + 2
        parser.open_bars, parser.open_integrals, parser.depth = state
        return label
    if index.op == "mul" and all(part.op == "sym" for part in index.args) and len(index.args) == 2:
        return node("sub", *index.args, name=base.name) if "".join(texts) not in ("in", "ML") else label
    if index.op in ("given", "rel") or any(len(text) > 1 and text[-1] == "}" for text in texts):
        return label
    return node("sub", *(index.args if index.op == "tuple" else (index,)), name=base.name)


def _superscripted(parser: Parser, base: Expr) -> Expr | None:
    """The symbol that a superscript names, as in `w^*` and `x^{(n)}`; None for a power."""
    texts = parser.group_texts(1)
    if texts and all(text == "\\prime" for text in texts):
        parser.position += len(texts) + 3
        return base._replace(name=base.name + "'" * len(texts))
    is_word = len(texts) == 1 and texts[0].startswith(("\\mathrm{", "\\text{")) and texts[0] not in _TRANSPOSES
    if is_word or texts in (["*"], ["\\star"], ["+"], ["-"], ["\\dagger"], ["\\perp"]):
        parser.position += len(texts) + 3
        return base._replace(name=f"{base.name}^{{{texts[0].replace('star', 'ast')}}}".replace("\\ast", "*"))
    if texts[:1] == ["("] and texts[-1:] == [")"] and texts.count("(") == 1 and base.name != "e":
        parser.take()
        index = parser.group().args[:1]
        return Expr("sup", (base, *index))
    return None


def _applied(parser: Parser, head: Expr) -> Expr:
    """`f(x)`, which may also be a product: `meaning` decides."""
    if head.name == "\\Pr" and parser.peek() in ("[", "\\{"):
        return node("apply", head, parser.enclosed(CLOSERS[parser.take()]))
    if head.op == "sub" and head.name in ("C", "A") and parser.peek() == "^" and len(head.args) == 1:
        parser.take()
        upper = parser.group()
        counted = [
            fn("binom" if head.name == "C" else "falling", *pair)
            for pair in ((head.args[0], upper), (upper, head.args[0]))
        ]
        return node("counted", node("pow", head, upper), *counted)
    if parser.peek() == "^" and parser.texts[parser.group_end(parser.position + 1)] == "(" and head.op == "sym":
        parser.take()
        if parser.peek(1) in _MARKS:
            parser.position -= 1
            return head
        exponent = parser.group()
        parser.expect("(")
        return node("apply-power", head, parser.enclosed(")"), exponent)
    if not parser.accept("("):
        return head
    return node("apply", head, parser.enclosed(")"))


def raised(parser: Parser, base: Expr) -> Expr:
    if base.op == "paren" and base.name == "[" and parser.texts[parser.group_end(parser.position + 1)] == "_":
        return operators.evaluated(parser, base)
    parser.expect("^")
    texts = parser.group_texts()
    if len(texts) == 1 and texts[0] in _MARKS:
        return node(_MARKS[parser.skip_group()[0]], base)
    return node("pow", base, parser.group())


def lowered(parser: Parser, base: Expr) -> Expr:
    if base.op == "paren" and parser.texts[parser.group_end(parser.position + 1)] == "^":
        return operators.evaluated(parser, base)
    if base.op == "pow" and base.args[0].op in ("sym", "norm"):
        return node("pow", lowered(parser, base.args[0]), base.args[1])
    if base.op == "transpose":
        return node("transpose", lowered(parser, base.args[0]))
    if base.op == "sup":
        return node("sup", lowered(parser, base.args[0]), base.args[1])
    if base.op == "sym":
        return _subscripted(parser, base)
    parser.expect("_")
    if base.op == "norm":
        return base._replace(name="".join(symbol_name(text) or text for text in parser.skip_group()))
    index = parser.group()
    if base.op == "num" and (radix := integer(index)) and 2 <= radix <= 36:
        try:
            return num(int(base.name, radix))
        except ValueError:
            raise unsupported(f"{base.name}_{radix}") from None
    if base.op == "paren" and base.args[0].op != "num":
        return node("entry", base, *(index.args if index.op in ("tuple", "mul") else (index,)))
    raise Undecidable("unparsed", "_")


def _bracketed(parser: Parser) -> Expr:
    opener = parser.take()
    if opener in ("|", "\\|", "\\lvert", "\\lVert"):
        parser.open_bars.append(opener)
        inner = parser.expression()
        parser.open_bars.pop()
        parser.expect(CLOSERS.get(opener, opener))
        return node("abs" if opener in ("|", "\\lvert") else "norm", inner)
    if opener == "{" and parser.accept("}"):
        return _prescripted(parser)
    if parser.position == 1 and opener + parser.tokens[-1].text in ("(]", "[)") and "," in parser.texts:
        return node("interval", *parser.items(), name=opener + parser.take())
    inner = parser.enclosed(CLOSERS[opener])
    if opener in ("\\lfloor", "\\lceil"):
        return fn(opener[2:], inner)
    if inner.op == "tuple":
        return node("set", *inner.args) if opener == "\\{" else inner._replace(name=opener)
    if inner.op == "matrix":
        return either("a binomial coefficient", inner, fn("binom", *inner.args)) if _is_stack(inner, opener) else inner
    if inner.op == "rel" and opener == "[":
        return node("cases", ONE, inner, num(0))
    # Alone in them, these brackets mean a floor, a fractional part, a set, an area or a mean.
    if opener == "\\langle" or (opener in ("[", "\\{") and inner.op in ("sym", "num", "given", "rel", "tuple")):
        return node("set", inner, name=opener)
    return node("paren", inner, name=opener.replace("(", ""))


def _is_stack(matrix: Expr, opener: str) -> bool:
    return opener == "(" and matrix.name == "1" and len(matrix.args) == 2


def _prescripted(parser: Parser) -> Expr:
    """`{}_nC_k`, or an empty group that only spaces."""
    if not parser.accept("_"):
        return primary(parser)
    total = parser.group()
    if parser.peek() not in ("C", "P"):
        raise parser.stuck()
    counting = "binom" if parser.take() == "C" else "falling"
    parser.expect("_")
    return fn(counting, total, parser.group())


def _environment(parser: Parser) -> Expr:
    kind = parser.take()[len("\\begin{") : -1]
    if kind not in _MATRICES and kind != "cases":
        raise unsupported(kind)
    if kind == "array" and "|" in parser.skip_group():
        raise unsupported("an augmented matrix")
    rows: list[list[Expr]] = [[]]
    outer, parser.open_bars = parser.open_bars, []
    while not parser.accept(f"\\end{{{kind}}}"):
        if parser.accept("\\\\"):
            rows.append([])
        elif not (parser.accept("&") or (kind == "cases" and _skip_case_words(parser))):
            rows[-1].append(parser.relation())
            if kind != "cases" and parser.peek() not in ("&", "\\\\", f"\\end{{{kind}}}"):
                raise parser.stuck()
    parser.open_bars = outer
    rows = [row for row in rows if row]
    cells = [cell for row in rows for cell in row]
    if kind == "cases":
        complete = all(len(row) == 2 and row[1].op in ("rel", "and") for row in rows[:-1])
        if (
            not rows
            or not complete
            or len(rows[-1]) > 2
            or (len(rows[-1]) == 2 and rows[-1][1].op not in ("rel", "and"))
        ):
            raise unsupported("cases")
        return node("cases", *cells)
    if len({len(row) for row in rows}) != 1 or DOTS in cells:
        raise unsupported("a matrix that is not written out")
    matrix = node("matrix", *cells, name=str(len(rows[0])))
    return fn("det", matrix) if kind == "vmatrix" else matrix


def _skip_case_words(parser: Parser) -> bool:
    words = (words_of(parser.peek()) or parser.peek()).strip(" ,.").lower()
    if words in ("", "if", "for", "when", "otherwise", "else", "当", "若", "其他", "其它", "否则") and parser.peek():
        parser.take()
        return True
    return False


def _moment(parser: Parser) -> Expr:
    kind = _MOMENTS.get(parser.take(), "E")
    law = "".join(symbol_name(text) or text for text in parser.skip_group()) if parser.accept("_") else ""
    inner = parser.enclosed(CLOSERS[parser.take()]) if parser.peek() in ("(", "[", "\\{") else parser.product()
    return node("moment", *(inner.args if inner.op == "tuple" else (inner,)), name=f"{kind}_{law}" if law else kind)


def _function(parser: Parser) -> Expr:
    function = SPELLINGS[parser.take()]
    if function in ("max", "min") and parser.peek() == "_":
        return operators.extreme(parser, function)
    scripts = operators.scripts(parser)
    if "_" in scripts and function != "log":
        raise Undecidable("unparsed", "_")
    if integer(scripts.get("^", ONE)) == -1 and function in ("sin", "cos", "tan"):
        function = "arc" + function
        del scripts["^"]

    def call(argument: Expr) -> Expr:
        arguments = argument.args if argument.op in ("tuple", "set") else (argument,)
        value = fn("logb", *arguments, scripts["_"]) if "_" in scripts else fn(function, *arguments)
        return node("pow", value, scripts["^"]) if "^" in scripts else value

    if parser.peek() in ("(", "[", "\\{"):
        inner = parser.enclosed(CLOSERS[parser.take()])
        if parser.peek() not in ("^", "!"):
            return call(inner)
        core = node("paren", inner)
        whole = parser.postfix(core)
        return either("the power of the function's value", call(whole), with_core(whole, core, call(inner)))
    if parser.peek() == "{":
        return call(parser.factor())
    factors = [node("neg", parser.factor()) if parser.accept("-") else parser.factor()]
    while parser.at_factor() and parser.peek() not in SPELLINGS and parser.peek() not in operators.BIG:
        factors.append(parser.next_factor(factors[-1]))
    # The argument ends with all the factors, before a bracket as in `\\sin x(1-y)`, or after one factor.
    splits: list[tuple[list[Expr], list[Expr]]] = [(factors, [])]
    if opened := next(((at, parts) for at, factor in enumerate(factors) if (parts := _before_bracket(factor))), None):
        at, (head, bracket) = opened
        early = ([*factors[:at], *head], [bracket, *factors[at + 1 :]])
        splits.insert(0 if function in TRIGONOMETRIC else 1, early if early[0] else splits[0])
    if len(factors) > 1 and (factors[0].op, factors[1].op) != ("num", "sym"):
        splits.append((factors[:1], factors[1:]))
    readings = dict.fromkeys(mul(call(mul(*argument)), *rest) for argument, rest in splits)
    return either("a function's argument ending elsewhere", *readings) if len(readings) > 1 else next(iter(readings))


def _before_bracket(factor: Expr) -> tuple[list[Expr], Expr] | None:
    core = factor
    while core.args and core.op in ("after-call", "pow"):
        core = core.args[0]
    if core.op == "paren":
        return [], factor
    if not core.op.startswith("apply") or core.args[1].op != "add":
        return None
    head = node("pow", core.args[0], core.args[2]) if core.op == "apply-power" else core.args[0]
    return [head], with_core(factor.args[0] if factor.op == "after-call" else factor, core, node("paren", core.args[1]))
