"""One relation of a chain, and how the words around it present it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from manual.discourse import cues
from manual.discourse.statements import Chain
from manual.maths.expr import Expr, unwrapped
from manual.syntax import names


@dataclass(frozen=True)
class Link:
    chain: Chain
    place: int  # of its chain in the section
    index: int
    relation: str
    left: Expr
    right: Expr

    @property
    def is_first(self) -> bool:
        return self.index == 0 and not self.chain.continues

    @property
    def is_last(self) -> bool:
        return self.index == len(self.chain.signs) - 1

    @property
    def is_alone(self) -> bool:
        return self.is_first and self.is_last

    @cached_property
    def assignment(self) -> tuple[Expr, Expr] | None:
        """The name that it gives a value to, and that value."""
        left, right = unwrapped(self.left), unwrapped(self.right)
        if self.relation not in ("=", ":=", "\\approx", "\\simeq"):
            return None
        if names.is_name(left) and (self.is_first or (not names.is_closed(left) and not names.is_name(right))):
            return (left, self.right) if self.is_first else None
        if (
            names.is_symbol(right)
            and not names.is_closed(right)
            and self.is_last
            and names.mentioned(right).isdisjoint(names.mentioned(left))
        ):
            return right, self.left
        return None

    @property
    def is_option(self) -> bool:
        chain = self.chain
        return (
            bool(chain.more)
            or cues.ALTERNATIVE.found_in(chain.gap)
            or cues.ALTERNATIVE.found_in(chain.after.partition(cues.CHAIN)[0])
        )
