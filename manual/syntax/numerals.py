"""Numbers as they are written, and the units after them."""

import re
from fractions import Fraction

from manual.model.undecidable import Undecidable
from manual.syntax.grammar import Grammar
from manual.syntax.tokens import DIFFERENTIALS, words_of
from manual.syntax.tree import Syntax, add, either, literal, mul, node, num

MAX_DIGITS = 2000
ELLIPSES = frozenset({"\\dots", "\\ldots", "\\cdots"})
NOT_MIXED = "a product, not a mixed number"
_CONSTANTS = frozenset({"\\mathrm{e}", "\\mathrm{i}", "\\text{e}", "\\text{i}", *DIFFERENTIALS})


def number(parser: Grammar) -> Syntax:
    digits = parser.take()
    if len(digits) > MAX_DIGITS:
        raise Undecidable("too-large")
    pointed = "." in digits or (parser.peek() == "." and parser.peek(1) in ("\\overline", "\\bar"))
    if pointed and parser.peek(parser.peek() == ".") in ("\\overline", "\\bar"):
        parser.position += 1 + (parser.peek() == ".")
        period = "".join(parser.skip_group())
        if not period.isdecimal() or len(period) > MAX_DIGITS:
            raise parser.stuck()
        return num(
            literal(digits) + Fraction(int(period), (10 ** len(period) - 1) * 10 ** len(digits.partition(".")[2]))
        )
    if pointed and parser.peek() in ELLIPSES:
        parser.take()
        return Syntax("num", (), digits + "…")
    whole = Syntax("num", (), digits)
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
    return mixed if length == 3 else either(NOT_MIXED, mixed, mul(whole, fraction))


def at_unit(parser: Grammar, previous: Syntax) -> bool:
    """Upright words after an amount. One letter in `\\mathrm` is a unit only a space away from a numeral."""
    text = parser.peek()
    if text in _CONSTANTS or parser.peek(1) in ("(", "[", "_"):
        return False
    if text.startswith("\\mathrm{") and len(text) == len("\\mathrm{m}"):
        gap = parser.tokens[parser.position].start - parser.tokens[parser.position - 1].end
        return previous.op == "num" and gap > 1
    return text == "\\mathrm" or text.startswith("\\mathrm{") or words_of(text) is not None


def unit(parser: Grammar) -> Syntax:
    text = parser.take()
    words = "".join(parser.skip_group()) if text == "\\mathrm" else words_of(text) or text[len("\\mathrm{") : -1]
    while parser.peek() == "^" or (parser.peek() == "/" and words_of(parser.peek(1))):
        words += "^" + "".join(parser.skip_group()) if parser.take() == "^" else "/" + (words_of(parser.take()) or "")
    return Syntax("unit", (), re.sub(r"[{}]", "", words).strip())
