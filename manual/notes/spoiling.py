"""Wrong answers made from a right one, to see whether a condition can tell them apart."""

from collections.abc import Sequence

from manual.model.document import Token
from manual.notes.phrases import sides
from manual.tex import join

SHIFTS = (r"\left({}+\frac{{1}}{{16}}\right)", r"\left({}-\frac{{1}}{{16}}\right)")
SCALED = r"\frac{{17}}{{16}}\left({}\right)"
FAR = (
    r"\left(-\left({}\right)\right)",
    r"0\left({}\right)",
    r"1000\left({}\right)",
    r"\frac{{1}}{{1000}}\left({}\right)",
)
MAX_ENTRIES = 4


def spoiled(tokens: Sequence[Token], patterns: Sequence[str]) -> list[str]:
    """The formula with its last side put into each pattern. No multiple of zero is wrong."""
    value = last_side(tokens)
    if not value:
        return []
    head = join(tuple(tokens[: tokens.index(value[0])])) if len(sides(tokens)) > 1 else ""
    tex = join(tuple(value))
    return [f"{head} {pattern.format(tex)}" for pattern in patterns if tex != "0" or pattern in SHIFTS]


def miscopied(tokens: Sequence[Token]) -> list[str]:
    """The formula with one digit changed, for a value such as a matrix, to which no number can be added."""
    digits = [token for token in last_side(tokens) if token.text.isdecimal()][:MAX_ENTRIES]
    return [
        join(tuple(each._replace(text=str(int(each.text) + 1)) if each is digit else each for each in tokens))
        for digit in digits
    ]


def last_side(tokens: Sequence[Token]) -> Sequence[Token]:
    return (sides(tokens) or [()])[-1]


def with_unknown(tokens: Sequence[Token], part: Sequence[Token], unknown: str) -> str | None:
    """The formula with `unknown` wherever `part` stands in it; None if it stands nowhere."""
    texts, wanted = [token.text for token in tokens], [token.text for token in part]
    made: list[Token] = []
    at = 0
    while wanted and at < len(texts):
        end = at + len(wanted)
        is_here = texts[at:end] == wanted
        made.append(tokens[at]._replace(text=unknown) if is_here else tokens[at])
        at = end if is_here else at + 1
    return join(tuple(made)) if wanted and made != list(tokens) else None
