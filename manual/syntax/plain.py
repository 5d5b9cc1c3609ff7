"""Equations typed as plain text, such as `3 × 4 = 12`. A side that may be a fragment of a phrase is left out."""

import re
from collections.abc import Iterator
from itertools import pairwise

from manual.model.document import Token

_PIECE = re.compile(
    r"(?P<number>\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.)])\.\d+)"
    r"|(?P<name>(?:sqrt|sin|cos|tan|log|ln|exp|pi)(?![A-Za-z])|π|√)"
    r"|(?P<word>[A-Za-z]{2,}(?:'[a-z]+)?|[A-Za-z]'[a-z]+)|(?P<letter>[A-Za-zθαβ])"
    r"|(?P<sign><=|>=|!=|\*\*|[-+*/^=<>()\[\]!%×÷·−–≈≤≥≠°²³±|＝（）＋])"
    r"|(?P<blank>[ \t\xa0$£€¥]+|\n(?=[ \t]*=)|(?<=[=+*×])\n)|(?P<other>.)",
    re.S,
)
_TEX = {
    **{"×": "\\times", "÷": "\\div", "·": "\\cdot", "−": "-", "–": "-", "≈": "\\approx", "≤": "\\le", "≥": "\\ge"},
    **{"≠": "\\ne", "<=": "\\le", ">=": "\\ge", "!=": "\\ne", "**": "^", "%": "\\%", "±": "\\pm", "＝": "="},
    **{"（": "(", "）": ")", "＋": "+", "π": "\\pi", "√": "\\sqrt", "θ": "\\theta", "α": "\\alpha", "β": "\\beta"},
}
_RAISED = {"°": "\\circ", "²": "2", "³": "3"}
_RELATIONS = frozenset({"=", "\\approx", "<", ">", "\\le", "\\ge", "\\ne"})
_OPERATORS = frozenset({"+", "-", "*", "/", "^", "\\times", "\\div", "\\cdot", "\\pm"})
_ROW_START = re.compile(r"\w[^=,.;a-z]{0,30}[a-z]?\s*=")
_HAS_SIGN = re.compile(r"[=≈＝]")
_GLUED_BEFORE = re.compile(r"(?:[_^\\{}%/*+×÷]|\.\.\.|…)\s?$|\d[:,.]$|[A-Za-z']$")
_GLUED_AFTER = re.compile(r"\s?(?:[_^\\{}/*+×÷]|\.\.\.|…)|[:,.]\d|'")
# After any other word, a lone number may only end a name, as in "side 3 = 5".
_NAMING_WORD = re.compile(
    r"(?:\b(?!(?:so|that|since|because|and|as|then|have|get|is|thus|gives|into)\b)[A-Za-z]+|(?![为即得有是])[一-鿿]|#)\s?$",
    re.I,
)


def plain_equations(text: str, *, after_formula: bool, before_formula: bool) -> Iterator[tuple[int, int, list[Token]]]:
    """Each run of mathematics that holds a relation: its span in `text` and its tokens."""
    if not _HAS_SIGN.search(text):
        return
    run: list[Token] = []
    for piece in [*_PIECE.finditer(text), None]:
        kind = piece.lastgroup if piece else "other"
        if piece and kind in ("number", "name", "letter", "sign"):
            spelled = "\\" + piece[0] if kind == "name" and piece[0].isascii() else piece[0].replace(",", "")
            token = Token(_TEX.get(piece[0], spelled), *piece.span())
            if not (run and (_starts_anew(run[-1], token, text) or _starts_row(run, token, text))):
                run.append(token)
                continue
            following = [token]
        elif kind == "blank":
            continue
        else:
            following = []
        if tokens := _trimmed(run, text, after_formula, before_formula):
            yield tokens[0].start, tokens[-1].end, _as_tex(tokens)
        run = following


def _is_operand(text: str) -> bool:
    return text[-1].isalnum() and text not in _OPERATORS and text not in _RELATIONS


def _starts_anew(previous: Token, token: Token, text: str) -> bool:
    """The words "a" and "I", and a remark in brackets, stand a space away from an operand."""
    spaced = previous.end < token.start
    if (
        token.text in ("R", "r")
        and spaced
        and previous.text.isdecimal()
        and re.match(r" ?\d", text[token.end : token.end + 2])
    ):
        return True  # a remainder
    return (
        spaced
        and _is_operand(previous.text)
        and (
            (previous.text in ("a", "A", "I") and _is_operand(token.text))
            or (token.text in ("a", "I") and not re.match(r"\s*[-+*/^=]", text[token.end : token.end + 3]))
        )
    )


def _starts_row(run: list[Token], token: Token, text: str) -> bool:
    """`4 = x + 2 -6 = x` is two rows whose line break was lost."""
    is_sign = token.text == "-" and run[-1].end < token.start and _ROW_START.match(text, token.end)
    return bool(is_sign) and _is_operand(run[-1].text) and any(each.text == "=" for each in run[-40:])


def _trimmed(run: list[Token], text: str, after_formula: bool, before_formula: bool) -> list[Token]:
    if not any(token.text in ("=", "\\approx") for token in run):
        return []
    depth = 0
    for index, token in enumerate(run):
        depth += (token.text == "(") - (token.text == ")")
        if depth < 0:
            # The equation stands in brackets, or follows a phrase that does.
            inside = any(other.text in _RELATIONS for other in run[:index])
            return _trimmed(run[:index] if inside else _from_sign(run[index:]), text, after_formula, before_formula)
    if any(first.text == "\\%" and second.text[0].isdecimal() for first, second in pairwise(run)):
        return []  # a programmer's remainder
    if depth and run[0].text == "(":
        run = run[1:]
    while run[-1].text == "(" and run[-2].end < run[-1].start:
        run = run[:-1]
    before, after = text[max(0, run[0].start - 14) : run[0].start], text[run[-1].end : run[-1].end + 30]
    bullet = run[0].text in _OPERATORS and (run[0].text != "-" or run[0].end < run[1].start)
    first_sign = next(index for index, token in enumerate(run) if token.text in _RELATIONS)
    is_label = first_sign == 1 and run[0].text[0].isdecimal() and _NAMING_WORD.search(before)
    if bullet or is_label or _GLUED_BEFORE.search(before) or (after_formula and not text[: run[0].start].strip()):
        run = _from_sign(run)
    ends_badly = run and (run[-1].text in _OPERATORS or (run[-1].text.isalpha() and after[:1].isalpha()))
    if ends_badly or _GLUED_AFTER.match(after) or (before_formula and not after.strip()):
        run = _from_sign(run[::-1])[::-1]
    while run and run[0].text in _RELATIONS:
        run = run[1:]
    while run and run[-1].text in _RELATIONS:
        run = run[:-1]
    return run if any(token.text in _RELATIONS for token in run) else []


def _from_sign(run: list[Token]) -> list[Token]:
    return next((run[index:] for index, token in enumerate(run) if token.text in _RELATIONS), [])


def _as_tex(tokens: list[Token]) -> list[Token]:
    """Brace exponents and radicands as a calculator reads them."""
    out: list[Token] = []
    closing: list[int] = []  # the depth at which each open brace ends
    depth = 0
    for index, token in enumerate(tokens):
        text = token.text
        following = tokens[index + 1].text if index + 1 < len(tokens) else ""
        is_exponent = index > 0 and tokens[index - 1].text == "^"
        edge = Token("}", token.end, token.end)
        between_numbers = (
            0 < index < len(tokens) - 1 and tokens[index - 1].end < token.start and token.end < tokens[index + 1].start
        )
        if text in _RAISED:
            out += [token._replace(text=part) for part in ("^", "{", _RAISED[text], "}")]
            continue
        if (
            text in ("x", "X")
            and between_numbers
            and tokens[index - 1].text[-1] in "0123456789)!"
            and tokens[index + 1].text[0] in "0123456789("
        ):
            token = token._replace(text="\\times")
        out.append(token)
        depth += (text in ("(", "[")) - (text in (")", "]"))
        if text in ("^", "\\sqrt"):
            out.append(edge._replace(text="{"))
            closing.append(depth)
        elif text != "-" and not (is_exponent and following == "^"):
            while closing and closing[-1] == depth:
                closing.pop()
                out.append(edge)
    return out
