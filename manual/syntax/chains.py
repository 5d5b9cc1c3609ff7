"""A chain of relations, with each of its sides parsed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from manual.model.document import Token
from manual.model.undecidable import Undecidable, internal
from manual.syntax.clauses import clauses
from manual.syntax.parser import parse
from manual.syntax.tree import DOTS, Syntax
from manual.tex import formula


class Side:
    """Token offsets are the document's. Without a tree, `error` says why."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.tree: Syntax | None = None
        self.error = Undecidable("unfinished")
        try:
            self.tree = parse(tokens)
        except Undecidable as error:
            self.error = error
        except RecursionError:
            self.error = Undecidable("too-large")
        except Exception as error:
            self.error = internal(error)


@dataclass(eq=False, slots=True)
class Chain:
    sides: list[Side]
    signs: list[Token]
    modulus: Side | None = None
    boxed: bool = False
    display: bool = False
    is_plain: bool = False  # typed as prose
    continues: bool = False  # its first side is borrowed from the formula before
    is_resumed: bool = False  # and that formula stands before a remark, which may have narrowed it to a part
    tags: tuple[str, ...] = ()  # the numbers of its display
    subjects: list[Syntax] = field(default_factory=list)  # `x` in `x, y > 0`
    more: list[Side] = field(default_factory=list)  # `2` in `x = 1, 2`

    @property
    def trees(self) -> list[Syntax]:
        return [side.tree for side in self.sides if side.tree]

    @property
    def is_range(self) -> bool:
        """As `i = 1, …, n` is."""
        return any(side.tree == DOTS for side in self.more)


@lru_cache(maxsize=1024)
def expressions(tex: str) -> tuple[Syntax, ...]:
    """Those that a formula lists, as in `x, y`."""
    sides = [part.sides[0] for part in clauses(formula(tex).tokens) if not isinstance(part, str)]
    return tuple(tree for side in sides if (tree := Side(side).tree))


def with_segments(sides: list[list[Token]]) -> list[list[Token]]:
    """`AB` as one name, as in geometry, unless one of its letters stands alone."""
    if not any(map(_is_capital, (token for side in sides for token in side))):
        return sides
    runs = [[list(run) for _, run in groupby(side, _is_capital)] for side in sides]
    alone = {
        run[0].text
        for side in runs
        for run, following in zip(side, [*side[1:], []], strict=False)
        if len(run) == 1 and not (following and following[0].text == "_")
    }

    def named(run: list[Token]) -> list[Token]:
        if len(run) == 1 or not _is_capital(run[0]) or not alone.isdisjoint(token.text for token in run):
            return run
        return [Token("\\mathit{" + "".join(token.text for token in run) + "}", run[0].start, run[-1].end)]

    return [[token for run in side for token in named(run)] for side in runs]


def _is_capital(token: Token) -> bool:
    return len(token.text) == 1 and token.text.isupper()
