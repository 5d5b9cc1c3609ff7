"""Numerals that are typed as several tokens: with separators of thousands, a decimal comma, or an exponent."""

import re
from collections.abc import Iterable

from manual.model.document import Token
from manual.syntax.tokens import CLOSERS, is_number

SPACE = "\\,"
_BRACED_COMMA = re.compile(r"(?<![\d.])0\{,\}\d|\d\{,\}(?:\d{1,2}|\d{4,})(?!\d)")
_ARITHMETIC = re.compile(r"(?:[-+/\d\s]|(?<=\d),(?=\d)|\\cdot|\\times|\\div)+=[-\d\s,]+")
_BARE_COMMA = re.compile(r"\d,\d{1,2}(?!\d)")


def has_decimal_comma(formulas: Iterable[str]) -> bool:
    """Does one of them hold a comma that can neither part thousands nor a list?"""
    return any(
        "," in tex
        and (_BRACED_COMMA.search(tex) or (_ARITHMETIC.fullmatch(tex) and _BARE_COMMA.search(tex.partition("=")[0])))
        for tex in formulas
    )


def whole_numerals(tokens: list[Token], *, decimal_comma: bool) -> list[Token]:
    """Narrow spaces matter only here, and are dropped."""
    out: list[Token] = []
    brackets: list[str] = []
    for token, following in zip(tokens, [*tokens[1:], Token("", 0, 0)], strict=False):
        text = token.text
        if text in CLOSERS:
            brackets.append(text)
        elif brackets and text == CLOSERS[brackets[-1]]:
            brackets.pop()
        elif len(text) == 1 and text.isdecimal() and following.text != "/" and out and _is_spaced_out(out[-1], token):
            out[-1] = Token(out[-1].text + text, out[-1].start, token.end)
            continue
        elif is_number(text) and len(out) > 1:
            in_list = brackets[-1:] not in ([], ["{"])
            if _continued(out, token, decimal_comma=decimal_comma, in_list=in_list) or _raised(out, token):
                continue
        out.append(token)
    return [token for token in out if token.text != SPACE]


def _is_spaced_out(head: Token, digit: Token) -> bool:
    """As text recognition writes `1 2 5`, which TeX sets as one number."""
    digits = len(head.text.replace(".", ""))
    return is_number(head.text) and digit.start == head.end + 1 and head.end - head.start >= 2 * digits - 1


def _continued(out: list[Token], digits: Token, *, decimal_comma: bool, in_list: bool) -> bool:
    """`25,600` is one number, but in `(25,600)` the comma may as well separate two."""
    length = 2 if out[-1].text == SPACE and out[-2].text == "," else 1
    if len(out) <= length or not (head := out[-length - 1]).text.isdecimal():
        return False
    mark = out[-length]
    is_comma = mark.text == "{,}" or (mark.text == "," and not in_list and mark.end == digits.start)
    is_negative_space = length == 2 and out[-1].end - out[-1].start == 2 and mark.end == out[-1].start
    is_group = len(digits.text.partition(".")[0]) == 3 and head.text[0] != "0"
    if (mark.text == "." or (decimal_comma and is_comma)) and digits.text.isdecimal():
        joined = f"{head.text}.{digits.text}"
    elif (is_comma or mark.text == SPACE or (is_negative_space and not in_list)) and is_group:
        if len(head.text) > 3 and head.end - head.start == len(head.text):
            return False
        joined = head.text + digits.text
    else:
        return False
    out[-length - 1 :] = [Token(joined, head.start, digits.end)]
    return True


def _raised(out: list[Token], exponent: Token) -> bool:
    """`2.5e3` and `8.5E-5`. In `2e-1`, the letter is more likely the constant."""
    length = 3 if out[-1].text in ("+", "-") else 2
    typed = [*out[-length:], exponent]
    if len(typed) <= length or typed[1].text not in ("e", "E") or not is_number(typed[0].text):
        return False
    is_glued = exponent.end - typed[0].start == sum(len(token.text) for token in typed)
    is_constant = length == 3 and typed[1].text == "e" and typed[0].text != "1" and "." not in typed[0].text
    if not is_glued or not exponent.text.isdecimal() or (is_constant and exponent.text in ("1", "2")):
        return False
    start, end = typed[0].start, exponent.end
    power = [typed[1]._replace(text=text) for text in ("\\times", "10", "^", "{")]
    closer = Token("}", end, end)
    out[-length:] = [Token("{", start, start), typed[0], *power, *typed[2:], closer, closer]
    return True
