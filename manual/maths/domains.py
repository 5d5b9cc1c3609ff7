"""What is known of one symbol, and the words that say it."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from flint import fmpq

from manual.maths.terms import literal

Kind = Literal["vector", "matrix"]

_NUMBER = r"(-?\d{1,30}(?:\.\d{1,30})?)(?:/([1-9]\d{0,30}))?"
_BOUND = re.compile(r"(>=|<=|>|<|≥|≤)\s*" + _NUMBER)
_SIZE = r"(\\?[A-Za-z]+(?:_\w|_\{\w+\})?|[1-9]\d?)"
_SHAPE = re.compile(rf"\bmatrix\s+{_SIZE}\s*(?:x|×|\\times)\s+{_SIZE}|\bvector\s+(?!positive|random|nonneg){_SIZE}")
TRAITS = frozenset(
    {"real", "integer", "odd", "even", "complex", "scalar", "vector", "matrix", "symmetric", "definite", "orthogonal"}
    | {"diagonal", "function", "random", "positive", "nonnegative", "negative"}
)
_OPPOSITES = {"odd": "even", "even": "odd"}


@dataclass(frozen=True, slots=True)
class Domain:
    traits: frozenset[str] = frozenset()
    low: tuple[fmpq, bool] | None = None  # the bound, and whether it is excluded
    high: tuple[fmpq, bool] | None = None
    shape: tuple[str, str] | None = None  # each a number or a symbol

    def __hash__(self) -> int:
        return hash((self.traits, self.shape))  # flint is slow to hash a fraction

    def with_traits(self, *traits: str) -> Domain:
        """The opposite of an earlier trait starts a new case."""
        domain = replace(self, traits=self.traits - {_OPPOSITES.get(trait) for trait in traits} | set(traits))
        for trait, relation in (("positive", ">"), ("nonnegative", ">="), ("negative", "<")):
            if trait in traits:
                domain = domain.bounded(relation, fmpq(0))
        return domain

    def bounded(self, relation: str, bound: fmpq) -> Domain:
        """A bound that contradicts the earlier ones starts a new case."""
        edge = (bound, len(relation) == 1)
        is_new = self.is_left_by(relation, bound)
        if relation[0] == ">":
            return replace(self, low=max(edge, self.low or edge), high=None if is_new else self.high)
        low = None if is_new else self.low
        return replace(self, high=self.high if self.high and self.high[0] < bound else edge, low=low)

    def is_left_by(self, relation: str, bound: fmpq) -> bool:
        """Would this bound start a new case?"""
        return (
            bool(self.high and self.high[0] <= bound) if relation[0] == ">" else bool(self.low and self.low[0] >= bound)
        )

    @property
    def is_whole(self) -> bool:
        return not self.traits.isdisjoint({"integer", "odd", "even"})

    @property
    def is_matrix(self) -> bool:
        return not self.traits.isdisjoint({"matrix", "symmetric", "definite", "orthogonal", "diagonal"})

    def admits(self, value: fmpq) -> bool:
        if self.is_whole and (value.q != 1 or ("even", "odd")[1 - int(value.p % 2)] in self.traits):
            return False
        above = not self.low or value > self.low[0] or (value == self.low[0] and not self.low[1])
        return above and (not self.high or value < self.high[0] or (value == self.high[0] and not self.high[1]))

    def describe(self, name: str) -> str:
        words = sorted(self.traits - {"positive", "nonnegative", "negative"})
        words += [f"{self.shape[0]}×{self.shape[1]}"] if self.shape else []
        words += [f"{'>' if self.low[1] else '≥'} {self.low[0]}"] if self.low else []
        words += [f"{'<' if self.high[1] else '≤'} {self.high[0]}"] if self.high else []
        return f"{name}: {' '.join(words) or 'real'}"


ANY = Domain()


def parse_domain(description: str) -> Domain:
    """Read a description from the notes. Raises ValueError with the word that it does not know."""
    domain = ANY
    if shape := _SHAPE.search(description):
        size = (shape[1], shape[2]) if shape[1] else (shape[3], "1")
        braced = [re.sub(r"_(\w)$", r"_{\1}", part) for part in size]
        domain = Domain(frozenset({"matrix" if shape[1] else "vector"}), shape=(braced[0], braced[1]))
    for relation, top, bottom in _BOUND.findall(description):
        bound = literal(top.lstrip("-")) * (-1 if top[0] == "-" else 1) / int(bottom or 1)
        sign = {"≥": ">=", "≤": "<="}.get(relation, relation)
        if domain.is_left_by(sign, bound):
            raise ValueError("its bounds leave no range of values; give a single value with `let`")
        domain = domain.bounded(sign, bound)
    rest = _BOUND.sub(" ", _SHAPE.sub(" ", description)).replace("positive definite", "definite")
    words = rest.replace(",", " ").split()
    if unknown := next((word for word in words if word not in TRAITS), None):
        raise ValueError(f"{unknown!r} is none of: {', '.join(sorted(TRAITS))}")
    return domain.with_traits(*words)
