"""The atoms of a normal form, the parts that algebra cannot open, and the relations between them."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from flint import fmpz_mpoly_vec

from manual.maths.prove.ratios import ATOMS, RING, NoForm, Polynomial, Ratio
from manual.maths.term import Term
from manual.maths.topics.probability import Independence


@dataclass(frozen=True, slots=True)
class Atom:
    key: tuple[Any, ...]
    symbols: frozenset[str]
    power: tuple[Ratio, Ratio] | None = None  # its base and exponent


class Atoms(ABC):
    def __init__(self, independences: Sequence[Independence] = ()) -> None:
        self.independences = independences
        self.atoms: dict[int, Atom] = {}
        self.relations: list[Polynomial] = []  # such as s² - 2 for s = √2
        self._places: dict[Hashable, int] = {}
        self._known: dict[Term, Ratio] = {}

    def atom(self, key: tuple[Any, ...], symbols: frozenset[str], power: tuple[Ratio, Ratio] | None = None) -> Ratio:
        if key not in self._places:
            if len(self.atoms) == ATOMS:
                raise NoForm
            # Later atoms come first in the ring's order, so each relation leads with the atom that it is about.
            self._places[key] = place = ATOMS - 1 - len(self.atoms)
            self.atoms[place] = Atom(key, symbols, power)
            if power and (exponent := power[1].constant) is not None:
                self.relations.append((Ratio(RING.gen(place)) ** int(exponent.q) - power[0]).top)
        return Ratio(RING.gen(self._places[key]))

    def symbols(self, *ratios: Ratio) -> frozenset[str]:
        return frozenset(name for ratio in ratios for place in ratio.atoms for name in self.atoms[place].symbols)

    def applied(self, name: str, *arguments: Ratio) -> Ratio:
        return self.atom((name, *(argument.key for argument in arguments)), self.symbols(*arguments))

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        if not self.relations or polynomial.is_zero():
            return polynomial
        return polynomial.reduction_primitive_part(fmpz_mpoly_vec(self.relations, RING))

    def is_zero(self, ratio: Ratio) -> bool:
        return bool(self.reduced(ratio.top).is_zero())

    def ratio(self, term: Term) -> Ratio:
        found = self._known.get(term)
        if found is None:
            found = self._known[term] = self._convert(term)
        return found

    @abstractmethod
    def _convert(self, term: Term) -> Ratio: ...

    def power(self, base: Ratio, exponent: Ratio) -> Ratio:
        result = Ratio.of(1)
        for share, rest in exponent.terms():
            if rest.constant == 1 and share.q == 1:
                result *= base ** int(share.p)
                continue
            step = rest / Ratio.of(int(share.q))
            for factor, times in self._prime_powers(base):
                whole, part = (
                    divmod(times * int(share.p), int(share.q)) if rest.constant == 1 else (0, times * int(share.p))
                )
                result *= factor**whole
                if part:
                    result *= (
                        self.atom(("pow", factor.key, step.key), self.symbols(factor, step), (factor, step)) ** part
                    )
        return result

    def _prime_powers(self, base: Ratio) -> list[tuple[Ratio, int]]:
        number = base.constant
        if number is None or number <= 0 or number.height_bits() > 48:
            return [(base, 1)]
        return [
            (Ratio.of(int(prime)), sign * times)
            for part, sign in ((number.p, 1), (number.q, -1))
            for prime, times in part.factor()
        ]
