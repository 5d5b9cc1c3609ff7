"""One meaning of a formula. `Term` is a closed union, so that mypy can tell when a case is not handled."""

from collections.abc import Callable
from typing import Any, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import astuple


class Node(Struct, frozen=True, cache_hash=True):
    def rebuilt(self, change: Callable[[Term], Term]) -> Self:
        """With each of its own parts changed."""

        def changed(value: Any) -> Any:
            if type(value) is tuple:
                return tuple([changed(each) for each in value])
            if type(value) is Relation:
                return value.rebuilt(change)
            return change(value) if isinstance(value, Node) else value  # type: ignore[arg-type]

        return type(self)(*[changed(value) for value in astuple(self)])


class Leaf(Node, frozen=True):
    parts: ClassVar[tuple[()]] = ()

    def rebuilt(self, change: Callable[[Term], Term]) -> Self:
        return self


class Unary(Node, frozen=True):
    operand: Term

    @property
    def parts(self) -> tuple[Term, ...]:
        return (self.operand,)


class Binder(Node, frozen=True):
    """Its first part is its body, the only one in which the variable is bound."""

    body: Term
    variable: str

    @property
    def parts(self) -> tuple[Term, ...]:
        return tuple([value for value in astuple(self) if isinstance(value, Node)])  # type: ignore[misc]


class Number(Leaf, frozen=True):
    digits: str  # as printed, since they tell how it was rounded


class Symbol(Leaf, frozen=True):
    name: str


class Constant(Leaf, frozen=True):
    name: Literal["e", "π", "i", "∞"]


class Unit(Leaf, frozen=True):
    name: str  # one that `topics.units` knows


class Eye(Leaf, frozen=True):
    size: str = ""  # whatever fits, if none is given


class Event(Struct, frozen=True):
    """A variable on its own is the event that it takes its current outcome."""

    op: Literal["and", "or", "not"]
    members: tuple[Event | str, ...]

    @property
    def variables(self) -> set[str]:
        return {name for each in self.members for name in ([each] if isinstance(each, str) else each.variables)}


class Chance(Leaf, frozen=True):
    table: str
    event: Event
    given: Event


class Member(Node, frozen=True):
    """One of an indexed family of unknowns."""

    family: str
    parts: tuple[Term, ...]


class Call(Node, frozen=True):
    """An unknown function."""

    function: str
    parts: tuple[Term, ...]


class Apply(Node, frozen=True):
    """A function of the table in `topics.functions`."""

    function: str
    parts: tuple[Term, ...]


class Add(Node, frozen=True):
    parts: tuple[Term, ...]


class Product(Node, frozen=True):
    """Between two vectors, `dot` and `cross` are what they say; elsewhere they are plain."""

    parts: tuple[Term, ...]
    kind: Literal["plain", "dot", "cross", "entrywise"] = "plain"


class Quotient(Node, frozen=True):
    top: Term
    bottom: Term

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.top, self.bottom


class Power(Node, frozen=True):
    base: Term
    exponent: Term

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.base, self.exponent


class Negative(Unary, frozen=True):
    pass


class Percent(Unary, frozen=True):
    pass


class Transpose(Unary, frozen=True):
    pass


class Norm(Unary, frozen=True):
    """`bars` is an absolute value, a length or a determinant, by what stands between them."""

    kind: str = "bars"


class Matrix(Node, frozen=True):
    """Its cells, row by row, are numbers or blocks. A list has no `columns`: numbers go down it, and vectors across."""

    parts: tuple[Term, ...]
    columns: int | None = None


class Entry(Node, frozen=True):
    base: Term
    indices: tuple[Term | None, ...]  # None for a whole row or column

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.base, *[index for index in self.indices if index is not None]


class Density(Node, frozen=True):
    """Of a normal distribution: at a value, with a mean and a variance."""

    parts: tuple[Term, Term, Term]


class Derivative(Node, frozen=True):
    body: Term
    target: Term
    is_row: bool = False  # the numerator layout

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.body, self.target


class Relation(Node, frozen=True):
    sign: str
    left: Term
    right: Term

    @property
    def parts(self) -> tuple[Term, Term]:
        return self.left, self.right


class Cases(Node, frozen=True):
    """Each value, with the conditions that must all hold for it."""

    branches: tuple[tuple[Term, tuple[Relation, ...]], ...]

    @property
    def parts(self) -> tuple[Term, ...]:
        sides = (side for _, conditions in self.branches for condition in conditions for side in condition.parts)
        return *(value for value, _ in self.branches), *sides


class Series(Binder, frozen=True):
    lower: Term
    upper: Term
    kind: Literal["sum", "product", "max", "min"] = "sum"
    is_dotted: bool = False  # written with dots, so it is never empty


class SumOver(Binder, frozen=True):
    """Over the outcomes of a random variable, over unstated indices, or over a region that is only named."""

    region: str = ""
    is_integral: bool = False


class Integral(Binder, frozen=True):
    lower: Term
    upper: Term


class NormalMean(Binder, frozen=True):
    """The mean of the body, for a standard normal variable."""


class Limit(Binder, frozen=True):
    target: Term
    side: str = ""


class At(Binder, frozen=True):
    value: Term


class Antiderivative(Unary, frozen=True):
    variable: str


Term = (
    (Number | Symbol | Constant | Unit | Eye | Chance | Member | Call | Apply)
    | (Add | Product | Quotient | Power | Negative | Percent | Transpose | Norm | Matrix | Entry | Density | Cases)
    | (Derivative | Antiderivative | Series | SumOver | Integral | NormalMean | Limit | At)
)
