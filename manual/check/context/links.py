"""One relation of a statement, with both of its sides parsed."""

from dataclasses import dataclass
from functools import cached_property

from manual.discourse.statements import Statement
from manual.syntax import names
from manual.syntax.chains import Chain
from manual.syntax.tree import Syntax, add, node, num, unwrapped


@dataclass(frozen=True, eq=False)
class Link:
    statement: Statement
    index: int
    relation: str
    left: Syntax
    right: Syntax

    @property
    def chain(self) -> Chain:
        return self.statement.chain

    @property
    def is_first(self) -> bool:
        return self.index == 0 and not self.chain.continues

    @property
    def is_last(self) -> bool:
        return self.index == len(self.chain.signs) - 1

    @property
    def is_alone(self) -> bool:
        return self.is_first and self.is_last

    @property
    def is_laid_down(self) -> bool:
        """What follows a chain's first relation works it out, even in an assumption."""
        return self.statement.in_question or (self.is_first and self.statement.is_laid_down)

    @cached_property
    def symbols(self) -> set[str]:
        return names.mentioned(self.left, self.right)

    @cached_property
    def assignment(self) -> tuple[Syntax, Syntax] | None:
        """The name that it gives a value to, and that value."""
        left, right = unwrapped(self.left), unwrapped(self.right)
        if self.relation not in ("=", ":=", "\\approx", "\\simeq"):
            return None
        if names.is_name(left) and (self.is_first or (not names.is_closed(left) and not names.is_name(right))):
            return (left, self.right) if self.is_first else None
        is_named_last = names.is_symbol(right) and not names.is_closed(right) and self.is_last
        return (
            (right, self.left) if is_named_last and names.mentioned(right).isdisjoint(names.mentioned(left)) else None
        )


def links_of(statement: Statement) -> list[Link | None]:
    """None for a relation with a side that cannot be parsed."""
    chain = statement.chain
    found: list[Link | None] = []
    for index, sign in enumerate(chain.signs):
        left, right = chain.sides[index].tree, chain.sides[index + 1].tree
        is_division = left and right and (left.op, right.op) == ("div", "num") and index == len(chain.signs) - 1
        if left and right and is_division and (rest := statement.remainder) is not None:
            left, right = left.args[0], add(node("times", left.args[1], right), num(rest))
        found.append(Link(statement, index, sign.text, left, right) if left and right else None)
    return found
