"""What must be shown of one reading of a step: a goal, its premises, and the values that its symbols may take."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from manual.maths.domains import ANY, Domain
from manual.maths.shapes import Shapes
from manual.maths.term import Relation, Term
from manual.maths.terms import forms, unknowns, walk
from manual.maths.topics.probability import Independence


@dataclass(frozen=True, slots=True)
class World:
    """What every point of one trial shares."""

    domains: Mapping[str, Domain] = field(default_factory=dict)
    shapes: Shapes = field(default_factory=Shapes)
    wholes: frozenset[str] = frozenset()  # used as bounds, sizes or arguments of factorials
    indices: frozenset[str] = frozenset()
    random: tuple[str, ...] = ()
    independences: tuple[Independence, ...] = ()
    imaginary: bool = False
    has_conditions: bool = False
    # Integrals and infinite sums are taken under a random measure. What holds under any measure is true,
    # but a failure then means nothing.
    is_termwise: bool = False

    def domain(self, name: str) -> Domain:
        return self.domains.get(name) or self.domains.get(name.removesuffix("[]"), ANY)


@dataclass(frozen=True)
class Obligation:
    relation: str
    left: Term
    right: Term
    world: World = field(default_factory=World)
    options: tuple[Term, ...] = ()  # further right sides, of which one is enough, as in a list of roots
    equations: tuple[Relation, ...] = ()
    conditions: tuple[Relation, ...] = ()
    clash: tuple[str, str] | None = None  # two stated sizes that would have to be equal

    @cached_property
    def unknown(self) -> tuple[frozenset[str], frozenset[str]]:
        """Of each side."""
        return unknowns(self.left), unknowns(self.right)

    @cached_property
    def symbols(self) -> frozenset[str]:
        return self.unknown[0] | self.unknown[1]

    @property
    def key(self) -> Hashable:
        """Equal for obligations that ask the same."""
        world, premises = self.world, (*self.equations, *self.conditions)
        symbols = sorted(self.symbols | unknowns(*self.options, *(side for each in premises for side in each.parts)))
        kinds = [(world.domain(name), world.shapes.of_symbol(name)) for name in symbols]
        shared = world.wholes, world.random, world.independences, world.imaginary, world.is_termwise
        return self.relation, self.left, self.right, self.options, premises, self.clash, *kinds, shared

    @property
    def is_closed(self) -> bool:
        return not self.symbols

    @cached_property
    def parts(self) -> list[Term]:
        return list(walk(self.left, self.right))

    @cached_property
    def _forms(self) -> frozenset[type[Term]]:
        return forms(self.left, self.right)

    def has(self, *kinds: type[Term]) -> bool:
        return not self._forms.isdisjoint(kinds)

    @property
    def is_complex(self) -> bool:
        return any("complex" in self.world.domain(name).traits for name in self.symbols)
