"""One reading of a step: the option taken for each ambiguity, and the ambiguities met."""

from collections.abc import Iterator, Set
from enum import IntEnum
from itertools import islice, product

from manual.check.context.conventions import Conventions
from manual.model.undecidable import Undecidable
from manual.model.verdicts import Convention
from manual.syntax.atoms import MEAN_OF_POWER
from manual.syntax.numerals import NOT_MIXED
from manual.syntax.operators import SHORT_SUM

MAX_READINGS = 16
AS_A_FACTOR = "a function's name as a factor"
AS_A_LABEL = "% as a mere label"
AS_MATRICES = "capitals as matrices"
NOT_A_VALUE = "a letter before a lone operand as a factor"
OTHER_SIZES = "sizes other than those stated"
HELD_FIXED = "data held fixed in a derivative"
INDEPENDENT = "independent variables"
SYMMETRIC = "symmetric matrices"
TWO_VALUED = "y as a label with two values"
# Readings that can spare a step, but that the text gives no ground to confirm it by.
CHARITABLE = frozenset(
    {AS_A_FACTOR, AS_A_LABEL, AS_MATRICES, INDEPENDENT, MEAN_OF_POWER, NOT_MIXED, OTHER_SIZES, SYMMETRIC, TWO_VALUED}
)
FAR_FETCHED = frozenset({NOT_A_VALUE, SHORT_SUM})
CONVENTIONS: dict[Convention, str] = {
    "angle": "angles in {}",
    "logarithm": "logarithms to base {}",
    "layout": "gradients in {} layout",
}


class Level(IntEnum):
    """How far definitions are put in."""

    FUNCTIONS = 0  # only patterns such as f(x) and a_n
    LAST = 1  # every name, as the author last wrote it, so that one slip is reported once
    FIRST = 2  # every name, as it was introduced


class Choices:
    def __init__(self, picks: dict[str, int] | None = None) -> None:
        self.picks = picks or {}
        self.met: dict[str, int] = {}
        self.conventions: dict[Convention, str] = {}

    def pick(self, label: str, count: int = 2) -> int:
        self.met[label] = max(count, self.met.get(label, 0))
        return min(self.picks.get(label, 0), count - 1)

    def follow(self, conventions: Conventions, name: Convention) -> str:
        options = conventions.options(name)
        option = self.conventions[name] = options[self.pick(name, len(options))]
        return option

    @property
    def departures(self) -> list[str]:
        """How this reading differs from the usual one, conventions apart."""
        return [label for label, pick in self.picks.items() if pick and label in self.met and label not in CONVENTIONS]


def each_choice(*, without: Set[str]) -> Iterator[Choices]:
    """The usual one first; reading by it shows which others there are."""
    yield (usual := Choices())
    labels = [label for label in usual.met if label not in without]
    if len(labels) > 8:
        raise Undecidable("ambiguous")
    picks = sorted(product(*(range(usual.met[label]) for label in labels)), key=lambda each: sum(map(bool, each)))
    for chosen in islice(picks, 1, MAX_READINGS):
        yield Choices(dict(zip(labels, chosen, strict=True)))
    if len(picks) > MAX_READINGS * 4:
        raise Undecidable("ambiguous")
