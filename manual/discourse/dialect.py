"""Notation that questions and answers use and steps do not, rewritten as tokens that the parser reads."""

import re

from manual.model.document import Token
from manual.syntax.tokens import RELATIONS, after_group, is_number, joins
from manual.tex.vocabulary import SPACES

_WIDE = ("\\quad", "\\qquad")
_BLANK = {"\\_", "_", "\\underline", "{", "}", "(", ")", "\\left(", "\\right)", ".", ",", "?", *_WIDE, *SPACES}
_LAPLACE = ("\\mathcal{L}", "\\mathscr{L}")
_INVERSE = ("^", "{", "-", "1", "}")
_ARC = re.compile(r"\\(?:operatorname|mathrm|text)\{arc?(sec|csc|cot|sinh|cosh|tanh)\}|\\arc(sec|csc|cot)")


def _texts(tokens: list[Token]) -> list[str]:
    return [*(token.text for token in tokens), "", ""]


def before_blank(tokens: list[Token]) -> list[Token]:
    """Without a last `=` that has only a blank after it. A formula that is only a blank leaves nothing."""
    end = len(tokens)
    while end and tokens[end - 1].text in _BLANK:
        end -= 1
    if not end:
        return [] if any(token.text not in ".,?" for token in tokens) else tokens
    return tokens[: end - 1] if tokens[end - 1].text == "=" else tokens


def _unboxed(tokens: list[Token]) -> list[Token]:
    """A box round a whole formula may hold a list."""
    texts = _texts(tokens)
    return tokens[2:-1] if texts[:2] == ["\\boxed", "{"] and after_group(texts, 1) == len(tokens) else tokens


def plain_matrices(tokens: list[Token]) -> list[Token]:
    """Without the rule of an augmented matrix, the spaces that pad its cells, or a last full stop."""
    texts = _texts(tokens)
    columns = [range(at, after_group(texts, at + 1)) for at, text in enumerate(texts) if text == "\\begin{array}"]

    def is_layout(at: int) -> bool:
        is_padding = texts[at] in _WIDE and texts[at - 1] == "&" and any("matrix}" in text for text in texts[:at])
        is_stop = texts[at] == "." and texts[at + 1] in ("\\end{cases}", "\\end{array}")
        return is_padding or is_stop or (texts[at] == "|" and any(at in span for span in columns))

    return [token for at, token in enumerate(tokens) if not is_layout(at)]


def _with_gaps(tokens: list[Token]) -> list[Token]:
    """Any space parts a matrix from a definition that follows it."""
    texts = _texts(tokens)

    def parts(at: int) -> bool:
        is_after_matrix = any(text.startswith("\\end{") for text in texts[max(0, at - 2) : at])
        return texts[at] in SPACES and is_after_matrix and "=" in texts[:at] and "=" in texts[at + 2 : at + 7]

    return [token._replace(text=_WIDE[0]) if parts(at) else token for at, token in enumerate(tokens)]


def _with_cases(tokens: list[Token]) -> list[Token]:
    """A brace before an array, after `=`."""
    texts = _texts(tokens)
    for at in range(len(tokens)):
        if texts[at : at + 3] == ["=", "\\left\\{", "\\begin{array}"]:
            start, end = after_group(texts, at + 3), after_group(texts, at + 2)
            opener, closer = (
                tokens[at + 2]._replace(text="\\begin{cases}"),
                tokens[end - 1]._replace(text="\\end{cases}"),
            )
            return [*tokens[: at + 1], opener, *tokens[start : end - 1], closer, *_with_cases(tokens[end + 1 :])]
    return tokens


def _with_inverses(tokens: list[Token]) -> list[Token]:
    def spelt(token: Token) -> list[Token]:
        arc = _ARC.fullmatch(token.text)
        return [token._replace(text=text) for text in ("\\" + (arc[1] or arc[2]), *_INVERSE)] if arc else [token]

    return [each for token in tokens for each in spelt(token)]


def _with_signs(tokens: list[Token]) -> list[Token]:
    """`n2^n` is a product, and `//` says "parallel", which like `\\perp` is passed on as a word."""
    texts, found = _texts(tokens), []
    for at, token in enumerate(tokens):
        if is_number(token.text) and texts[at - 1] in ("n", "k") and texts[at + 1] == "^":
            found.append(token._replace(text="\\cdot"))
        if token.text == "\\parallel" or texts[at : at + 2] == ["/", "/"]:
            found += [token._replace(text="\\text{ is parallel to }")]
        elif token.text == "\\perp" and texts[at - 1] != "{":
            found += [token._replace(text="\\text{ is perpendicular to }")]
        elif texts[at - 1 : at + 1] != ["/", "/"]:
            found.append(token)
    return found


def rewritten(tokens: list[Token]) -> list[Token]:
    """A whole formula, before it is cut."""
    for rule in (_unboxed, plain_matrices, _with_gaps, _with_cases, _with_inverses, _with_signs):
        tokens = rule(tokens)
    return tokens


def with_round_brackets(side: list[Token]) -> list[Token]:
    """`P\\{X < 1\\}` as `P(X < 1)`."""
    texts, changed = _texts(side), list(side)
    for at, text in enumerate(texts):
        if text == "\\{" and texts[at - 1] == "P":
            end = min(after_group(texts, at), len(side)) - 1
            changed[at], changed[end] = side[at]._replace(text="("), side[end]._replace(text=")")
    return changed


def with_aside(side: list[Token]) -> tuple[list[Token], list[Token]]:
    """`x^2 (0 < x < 1)` as the expression and the condition."""
    texts = _texts(side)
    start = next((at for at, text in enumerate(texts) if text == "(" and after_group(texts, at) == len(side)), 0)
    is_attached = texts[start - 1] in ("P", "\\Pr", "\\mathbb{P}") or joins(texts[start - 1])
    if not start or is_attached or RELATIONS.isdisjoint(texts[start:]):
        return side, []
    return side[:start], side[start + 1 : -1]


def transformed(side: list[Token]) -> tuple[str, list[Token]]:
    """The sign of the Laplace transform as the words for it, and its operand."""
    texts = _texts(side)
    start = 6 if tuple(texts[1:6]) == _INVERSE else 1
    if texts[0] not in _LAPLACE or texts[start] not in ("\\{", "[", "(") or after_group(texts, start) != len(side):
        return "", side
    return f" the {'inverse ' * (start > 1)}laplace transform of ", side[start + 1 : -1]


def evaluated(side: list[Token]) -> tuple[list[Token], list[Token]]:
    """`F|_{x=1}` as the expression and the point."""
    texts = _texts(side)
    bar = texts.index("\\evaluated") if "\\evaluated" in texts else 0
    if bar and texts[bar + 1] == "_" and after_group(texts, bar + 2) == len(side):
        return side[:bar], side[bar + 3 : -1]
    return side, []


def one_sided(side: list[Token]) -> tuple[list[Token], str]:
    """`0^+` as the point and the side that it is approached from."""
    texts = _texts(side)[:-2]
    return (side[:-4], texts[-2]) if texts[-4:] in (["^", "{", "+", "}"], ["^", "{", "-", "}"]) else (side, "")
