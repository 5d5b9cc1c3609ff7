"""The seeded value of one symbol. Neighbouring steps ask for the same ones, so they are remembered."""

from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from typing import Literal, NamedTuple

from flint import acb, fmpq

from manual.maths import values
from manual.maths.domains import ANY, Domain
from manual.maths.values import Undefined, Value

# unit: in (0, 1); wide: in (0, 6); signed: in (-6, 6); spread: of any size; small: little whole numbers;
# tiny: -1, 0 or 1; equal: one number for all; extreme: very large or very small; many: as wide, with large counts.
Style = Literal["unit", "wide", "signed", "spread", "signed-spread", "small", "tiny", "equal", "extreme", "many"]
Key = tuple[str, tuple[object, ...]]
_EXTREMES = (30, 9)  # powers of ten


@lru_cache(maxsize=1 << 15)
def drawn(seed: int, key: tuple[object, ...]) -> int:
    return int.from_bytes(blake2b(repr((seed, key)).encode(), digest_size=6).digest())


@lru_cache(maxsize=1 << 13)
def seeded_value(lot: Lot, key: Key, domain: Domain, sizes: tuple[int, int] | None) -> Value:
    value = lot.matrix(key, domain, *sizes) if sizes else lot.number(key, domain)
    if "complex" not in domain.traits:
        return value
    real = replace(domain, traits=domain.traits - {"complex"})
    return values.plus(value, values.times(acb(0, 1), seeded_value(lot, (key[0], (*key[1], "i")), real, sizes)))


class Lot(NamedTuple):
    """All that a value depends on, beyond its symbol and its domain."""

    seed: int
    style: Style
    is_whole: bool  # by its use, as a bound or under a factorial
    is_index: bool
    is_size: bool
    has_indices: bool  # of the whole claim
    has_conditions: bool

    def draw(self, count: int, *key: object) -> int:
        return drawn(self.seed, key) % count

    def number(self, key: Key, domain: Domain, *, entry: bool = False) -> fmpq:
        is_whole = domain.is_whole or (self.is_whole and not entry)
        for attempt in range(40):
            value = (
                self._whole(key, domain, attempt, entry=entry)
                if is_whole or (self.style in ("small", "tiny", "equal") and attempt < 6)
                else self._fraction(key, domain, attempt, entry=entry)
            )
            if domain is ANY or domain.admits(value):
                return value
        raise Undefined

    def _whole(self, key: Key, domain: Domain, attempt: int, *, entry: bool) -> fmpq:
        if self.is_index:
            first, count = 1, 2
        elif self.is_size:
            first, count = 2, 2 if self.style == "small" else 3
        elif self.style == "many" and not entry:
            first, count = (8, 26, 70)[self.seed % 3], 6
        elif self.style == "equal" and not self.is_whole:
            first, count = self.seed // 6 + attempt, 1
        elif self.style == "tiny" and not self.is_whole:
            first, count = -1, 3
        elif self.style == "small":
            first, count = (-1, 5) if entry else (2, 3) if self.is_whole else (1, 2 + self.seed % 4)
        elif self.style.startswith("signed") and not self.is_whole:
            first, count = -7, 15
        else:
            # Sizes down to one are tried only to confirm a step, never to refute it.
            first, count = (1, 4) if self.style.startswith("signed") and not self.has_indices else (2, 5)
        # Conditions such as L ≥ KD need one number far above the others.
        is_roomy = self.has_conditions and self.seed > 1 and not self.is_whole
        if is_roomy and self.draw(3, key, "far") == 0:
            count *= 12
        if domain.low and domain.low[0] > first:
            first = int(domain.low[0].ceil())
        if domain.high and domain.high[0] < first + count:
            first = int(domain.high[0].floor()) - count + 1
        return fmpq(first + self.draw(count, key, attempt))

    def _fraction(self, key: Key, domain: Domain, attempt: int, *, entry: bool) -> fmpq:
        share = (
            fmpq(1 + self.draw(3, key, attempt), 4)
            if self.style == "small"
            else fmpq(7 + self.draw(87, key, attempt), 101)
        )
        if domain.low and domain.high:
            return domain.low[0] + (domain.high[0] - domain.low[0]) * share
        if self.style == "extreme":
            # Every sixth seed has this style. Of each two, one makes a symbol large and the other small.
            pair, second = divmod(self.seed // 6, 2)
            share *= fmpq(10) ** (_EXTREMES[pair % 2] * (-1) ** (drawn(pair, key) % 2 + second))
        elif self.style.endswith("spread"):
            share *= fmpq(6) ** (self.draw(7, key, "scale") - 2)
        elif self.style != "unit" and (self.style != "signed" or self.draw(3, key, "scale")):
            share *= 6
        if domain.low or domain.high:
            return domain.low[0] + share if domain.low else domain.high[0] - share if domain.high else share
        signed = self.style.startswith("signed") or (entry and self.style == "wide")
        return -share if signed and self.draw(2, key, "sign") else share

    def matrix(self, key: Key, domain: Domain, rows: int, columns: int) -> Value:
        def filled(height: int, width: int) -> Value:
            cells = [self.number((key[0], (*key[1], at)), domain, entry=True) for at in range(height * width)]
            return values.matrix(height, width, cells)

        if rows != columns and not domain.traits.isdisjoint({"symmetric", "definite", "diagonal"}):
            raise Undefined
        one = values.Identity(fmpq(1))
        if "diagonal" in domain.traits:
            cells = values.entries(filled(rows, 1))
            return values.diagonal([abs(cell) + 1 for cell in cells] if "definite" in domain.traits else cells)
        if "orthogonal" in domain.traits:
            size = max(rows, columns)
            skew = values.subtracted(square := filled(size, size), values.transposed(square))
            turn = values.entries(values.times(values.subtracted(one, skew), values.inverse(values.plus(one, skew))))
            return values.matrix(rows, columns, [turn[i * size + j] for i in range(rows) for j in range(columns)])
        made = filled(rows, columns)
        if "definite" in domain.traits:
            return values.plus(values.times(made, values.transposed(made)), one)
        return values.plus(made, values.transposed(made)) if "symmetric" in domain.traits else made
