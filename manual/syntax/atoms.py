"""The parser's smaller parts: brackets, scripts, functions and matrices."""

import re

from manual.model.undecidable import Undecidable, unsupported
from manual.syntax import numerals, operators, symbols
from manual.syntax.grammar import Grammar
from manual.syntax.notation import show
from manual.syntax.tokens import CLOSERS, OPERATORS, after_group, is_number, symbol_name, words_of
from manual.syntax.tree import (
    DOTS,
    INFINITY,
    ONE,
    Form,
    Syntax,
    either,
    fn,
    free_symbols,
    integer,
    mul,
    node,
    num,
    replaced,
    walk,
)
from manual.tex import vocabulary

MEAN_OF_POWER = "the power inside the expectation"
_NAMED = re.compile(r"\\(?:operatorname|text|mathrm)\{ ?([A-Za-z]{2,}) ?\}")
# These take several arguments or conditions, and are read as names before a bracket.
_NOT_FUNCTIONS = frozenset({"\\lim", "\\Pr", "KL", "sigmoid", "Corr", "corr"})
TRIGONOMETRIC = frozenset({"sin", "cos", "tan", "cot", "sec", "csc"})
_MOMENTS = {"\\mathbb{E}": "E"} | {
    font % spelling: name
    for font in ("\\operatorname{%s}", "\\text{%s}", "\\mathrm{%s}")
    for spelling, name in {"E": "E", "var": "Var", "Var": "Var", "cov": "Cov", "Cov": "Cov"}.items()
    if font % spelling != "\\mathrm{E}"
}
_MARKS: dict[str, Form] = {
    **dict.fromkeys(symbols.TRANSPOSES, "transpose"),
    "\\circ": "degree",
    "\\prime": "prime",
    "\\complement": "not",
}
_CHANCES = frozenset({"P", "\\Pr", "\\mathbb{P}"})
_MATRICES = frozenset({"matrix", "pmatrix", "bmatrix", "vmatrix", "smallmatrix", "array"})


def primary(parser: Grammar) -> Syntax:
    text = parser.peek()
    if is_number(text):
        return numerals.number(parser)
    if text in CLOSERS or text in ("|", "\\|"):
        return _bracketed(parser)
    if text in _MOMENTS or (text in ("E", "\\mathrm{E}", "\\mathbf{E}") and _opens_mean(parser)):
        return _moment(parser)
    if function := _function_at(parser):
        return _function(parser, function)
    if text in operators.PARSERS:
        return operators.PARSERS[text](parser)
    if text.startswith("\\begin{"):
        return _environment(parser)
    if text in numerals.ELLIPSES:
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
    return _applied(parser, symbols.name(parser))


def _opens_mean(parser: Grammar) -> bool:
    after = parser.group_end(parser.position + 2) if parser.peek(1) == "_" else parser.position + 1
    return parser.texts[after] in (("[", "(") if parser.peek() == "\\mathrm{E}" else ("[",))


def _applied(parser: Grammar, head: Syntax) -> Syntax:
    """`f(x)`, which may also be a product: `meaning` decides."""
    if (head.name in _CHANCES and parser.peek() == "\\{") or (head.name == "\\Pr" and parser.peek() == "["):
        return node("apply", head, parser.enclosed(CLOSERS[parser.take()]))
    if head.op == "sub" and head.name in ("C", "A") and parser.peek() == "^" and len(head.args) == 1:
        parser.take()
        upper = parser.group()
        counted = [
            fn("binom" if head.name == "C" else "falling", *pair)
            for pair in ((head.args[0], upper), (upper, head.args[0]))
        ]
        total, chosen = integer(head.args[0]), integer(upper)
        if head.name == "C" and (chosen is None or chosen < 2 or (total or 0) > chosen):
            return either("C as a name", counted[0], node("pow", head, upper), counted[1])
        return either("a number of selections", node("pow", head, upper), *counted)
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


def raised(parser: Grammar, base: Syntax) -> Syntax:
    if base.op == "paren" and base.name == "[" and parser.texts[parser.group_end(parser.position + 1)] == "_":
        return operators.evaluated(parser, base)
    parser.expect("^")
    texts = parser.group_texts()
    if len(texts) == 1 and texts[0] in _MARKS:
        return node(_MARKS[parser.skip_group()[0]], base)
    if texts == ["T"] and base.op in ("tuple", "matrix"):
        parser.skip_group()
        return node("transpose", base)
    return node("pow", base, parser.group())


def lowered(parser: Grammar, base: Syntax) -> Syntax:
    is_bracketed = base.op == "paren" or (base.op == "set" and base.name == "[")
    if is_bracketed and parser.texts[parser.group_end(parser.position + 1)] == "^":
        return operators.evaluated(parser, Syntax("paren", base.args, base.name))
    if base.op == "pow" and base.args[0].op in ("sym", "norm"):
        return node("pow", lowered(parser, base.args[0]), base.args[1])
    if base.op == "transpose":
        return node("transpose", lowered(parser, base.args[0]))
    if base.op == "sup":
        return node("sup", lowered(parser, base.args[0]), base.args[1])
    if base.op == "sym":
        return symbols.subscripted(parser, base)
    parser.expect("_")
    if base.op == "set" and base.name == "\\langle":
        return _mean_under(base.args[0], parser.group())
    if base.op == "norm":
        return base.named("".join(symbol_name(text) or text for text in parser.skip_group()))
    index = parser.group()
    if base.op == "num" and (radix := integer(index)) and 2 <= radix <= 36:
        try:
            return num(int(base.name, radix))
        except ValueError:
            raise unsupported(f"{base.name}_{radix}") from None
    if base.op == "paren" and base.args[0].op != "num":
        return node("entry", base, *(index.args if index.op in ("tuple", "mul") else (index,)))
    raise Undecidable("unparsed", "_")


def _mean_under(body: Syntax, law: Syntax) -> Syntax:
    """`⟨f⟩_{p(x|y)}`. The name of a moment lists the variables of such a law after a `∼`."""
    if law.op != "apply":
        raise unsupported("such a mean")
    drawn = law.args[1].args[0] if law.args[1].op == "given" else law.args[1]
    return node("moment", body, name="E_∼" + " ".join([*sorted(free_symbols(drawn)), show(law).replace(" ", "")]))


def _bracketed(parser: Grammar) -> Syntax:
    opener = parser.take()
    if opener in ("|", "\\|", "\\lvert", "\\lVert"):
        parser.open_bars.append(opener)
        inner = parser.expression()
        parser.open_bars.pop()
        parser.expect(CLOSERS.get(opener, opener))
        if opener == "|" and inner.op == "abs":  # typed with two bars on each side
            return node("norm", *inner.args)
        return node("abs" if opener in ("|", "\\lvert") else "norm", inner)
    if opener == "{" and parser.accept("}"):
        return _prescripted(parser)
    if parser.position == 1 and opener + parser.tokens[-1].text in ("(]", "[)") and "," in parser.texts:
        return node("interval", *parser.items(), name=opener + parser.take())
    if opener == "[" and _at_blocks(parser):
        return _blocks(parser)
    inner = parser.enclosed(CLOSERS[opener])
    if opener == "\\langle" and inner.op == "tuple" and len(inner.args) == 2:
        return node("angle", *inner.args)
    if opener in ("\\lfloor", "\\lceil"):
        return fn(opener[2:], inner)
    if inner.op == "tuple":
        return node("set", *inner.args) if opener == "\\{" else inner.named(opener)
    if inner.op == "matrix":
        return either("a binomial coefficient", inner, fn("binom", *inner.args)) if _is_stack(inner, opener) else inner
    if inner.op == "rel" and opener == "[":
        return node("cases", ONE, inner, num(0))
    # Alone in them, these brackets mean a floor, a fractional part, a set, an area or a mean.
    if opener == "\\langle" or (opener in ("[", "\\{") and inner.op in ("sym", "num", "given", "rel", "tuple")):
        return node("set", inner, name=opener)
    return node("paren", inner, name=opener.replace("(", ""))


def _at_blocks(parser: Grammar) -> bool:
    """`[u|v|w]` is three columns, not a product with an absolute value in it."""
    inside = parser.texts[parser.position : after_group(parser.texts, parser.position - 1) - 1]
    return inside.count("|") > 1 and "|" not in (inside[0], inside[-1]) and OPERATORS.isdisjoint(inside)


def _blocks(parser: Grammar) -> Syntax:
    parser.open_bars.append("|")
    blocks = [parser.product()]
    while parser.accept("|"):
        blocks.append(parser.product())
    parser.open_bars.pop()
    parser.expect("]")
    return node("matrix", *blocks, name=str(len(blocks)))


def _is_stack(matrix: Syntax, opener: str) -> bool:
    return opener == "(" and matrix.name == "1" and len(matrix.args) == 2


def _prescripted(parser: Grammar) -> Syntax:
    """`{}_nC_k`, or an empty group that only spaces."""
    if not parser.accept("_"):
        return primary(parser)
    total = parser.group()
    if parser.peek() not in ("C", "P"):
        raise parser.stuck()
    counting = "binom" if parser.take() == "C" else "falling"
    parser.expect("_")
    return fn(counting, total, parser.group())


def _environment(parser: Grammar) -> Syntax:
    kind = parser.take()[len("\\begin{") : -1]
    if kind not in _MATRICES and kind != "cases":
        raise unsupported(kind)
    if kind == "array" and "|" in parser.skip_group():
        raise unsupported("an augmented matrix")
    rows: list[list[Syntax]] = [[]]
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


def _skip_case_words(parser: Grammar) -> bool:
    words = (words_of(parser.peek()) or parser.peek()).strip(" ,.").lower()
    if words in ("", "if", "for", "when", "otherwise", "else", "当", "若", "其他", "其它", "否则") and parser.peek():
        parser.take()
        return True
    return False


def _moment(parser: Grammar) -> Syntax:
    kind = _MOMENTS.get(parser.take(), "E")
    law = "".join(symbol_name(text) or text for text in parser.skip_group()) if parser.accept("_") else ""
    opener = parser.peek()
    inner = parser.enclosed(CLOSERS[parser.take()]) if opener in ("(", "[", "\\{") else parser.product()
    moment = node("moment", *(inner.args if inner.op == "tuple" else (inner,)), name=f"{kind}_{law}" if law else kind)
    if opener != "(" or parser.peek() != "^" or parser.group_texts(1) != ["2"]:
        return moment
    parser.take()
    power = parser.group()
    return either(MEAN_OF_POWER, node("pow", moment, power), moment.of(node("pow", inner, power)))


def _function_at(parser: Grammar) -> str | None:
    """The name of an operator such as `\\sin`, which needs no bracket round its argument."""
    text = parser.peek()
    if text[:1] != "\\" or text in _NOT_FUNCTIONS:
        return None
    if text in vocabulary.OPERATORS:
        return text[1:]
    named = _NAMED.fullmatch(text)
    if not named or named[1] in _NOT_FUNCTIONS:
        return None
    is_applied = text.startswith("\\operatorname") and symbol_name(parser.peek(1)) is not None
    return named[1] if named[1] in vocabulary.NAMES or is_applied else None


def _function(parser: Grammar, function: str) -> Syntax:
    parser.take()
    if function in ("max", "min") and parser.peek() == "_":
        return operators.extreme(parser, function)
    scripts = parser.scripts()
    if "_" in scripts and function != "log":
        raise Undecidable("unparsed", "_")
    if integer(scripts.get("^", ONE)) == -1 and function.removesuffix("h") in TRIGONOMETRIC:
        function = "arc" + function
        del scripts["^"]

    def call(argument: Syntax) -> Syntax:
        arguments = argument.args if argument.op in ("tuple", "set") else (argument,)
        value = fn("logb", *arguments, scripts["_"]) if "_" in scripts else fn(function, *arguments)
        return node("pow", value, scripts["^"]) if "^" in scripts else value

    if parser.peek() in ("(", "[", "\\{"):
        inner = parser.enclosed(CLOSERS[parser.take()])
        if function in TRIGONOMETRIC and inner.op == "add" and parser.at_factor() and symbol_name(parser.peek()):
            after = parser.factor()  # as in `\cos(m+n)x`
            return either(
                "a function's argument ending elsewhere",
                mul(call(inner), after),
                call(mul(node("paren", inner), after)),
            )
        if parser.peek() not in ("^", "!"):
            return call(inner)
        core = node("paren", inner)
        whole = parser.postfix(core)
        return either("the power of the function's value", call(whole), replaced(whole, core, call(inner)))
    if parser.peek() == "{":
        return call(parser.factor())
    factors = [node("neg", parser.factor()) if parser.accept("-") else parser.factor()]
    while parser.at_factor() and not _function_at(parser) and parser.peek() not in operators.BIG:
        factors.append(parser.next_factor(factors[-1]))
    # The argument ends with all the factors, before a bracket as in `\\sin x(1-y)`, or after one factor.
    splits: list[tuple[list[Syntax], list[Syntax]]] = [(factors, [])]
    if opened := next(((at, parts) for at, factor in enumerate(factors) if (parts := _before_bracket(factor))), None):
        at, (head, bracket) = opened
        early = ([*factors[:at], *head], [bracket, *factors[at + 1 :]])
        splits.insert(0 if function in TRIGONOMETRIC else 1, early if early[0] else splits[0])
    if len(factors) > 1 and (factors[0].op, factors[1].op) != ("num", "sym"):
        splits.append((factors[:1], factors[1:]))
    readings = dict.fromkeys(mul(call(mul(*argument)), *rest) for argument, rest in splits)
    return either("a function's argument ending elsewhere", *readings)


def _before_bracket(factor: Syntax) -> tuple[list[Syntax], Syntax] | None:
    core = factor
    while core.args and core.op in ("after-call", "pow"):
        core = core.args[0]
    if core.op == "paren":
        return [], factor
    if not core.op.startswith("apply") or not (
        core.args[1].op == "add" or any(part.op == "fn" for part in walk(core.args[1]))
    ):
        return None
    head = node("pow", core.args[0], core.args[2]) if core.op == "apply-power" else core.args[0]
    return [head], replaced(factor.args[0] if factor.op == "after-call" else factor, core, node("paren", core.args[1]))
