"""A notes file as data. Every `line` is a line of that file. docs/notes.md describes the keys."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import field
from msgspec.structs import replace

from manual.model.findings import Credit, Kind, Test
from manual.model.record import Record
from manual.model.verdicts import Language
from manual.read import ReadOptions
from manual.tex import Macro

VERSION = "1"
Form = Literal["formula", "words", "code", "python"]


class Written(NamedTuple):
    """A string as the notes spell it, and the line on which it starts."""

    text: str
    line: int


Wording = Mapping[Language, Written]  # empty, or with both languages: one stands in for the other


class Context(Record, frozen=True):
    """What a check may take for granted."""

    symbols: tuple[tuple[Written, str], ...] = ()
    let: tuple[Written, ...] = ()
    assume: tuple[Written, ...] = ()
    same: tuple[tuple[Written, str], ...] = ()

    def within(self, outer: Context) -> Context:
        """Both together; a symbol described in both has the inner description."""
        names = {name.text for name, _ in self.symbols}
        return Context(
            symbols=(*(symbol for symbol in outer.symbols if symbol[0].text not in names), *self.symbols),
            let=outer.let + self.let,
            assume=outer.assume + self.assume,
            same=outer.same + self.same,
        )


class Phrase(Record, frozen=True):
    """A quote or a correction. `reads` is the formula to check in its stead."""

    text: str
    line: int
    form: Form
    reads: Written | None = None


class Occurrence(Record, frozen=True):
    """Which of several equal quotes is meant, counting from 1; all of them when `number` is None."""

    number: int | None
    total: int | None = None


class Condition(Record, frozen=True):
    test: Test
    statement: Written


class Note(Record, frozen=True):
    """An erratum, or the confirmation of a right answer."""

    quote: Phrase
    occurrence: Occurrence | None
    kind: Kind
    why: Wording
    context: Context
    condition: Condition | None
    correction: Phrase | None = None
    plot: tuple[float, float] | None = None  # the interval to draw


class Assertion(Record, frozen=True):
    """A claim that only the notes make."""

    statement: Written
    implies: Written | None = None
    why: Wording = field(default_factory=dict)
    context: Context = Context()


class Excuse(Record, frozen=True):
    quote: Phrase
    occurrence: Occurrence | None
    verdict: Literal["undecided", "refuted"]
    why: Wording


class Supplied(Record, frozen=True):
    """The editors' own answer, with notes on it."""

    text: Wording
    confirm: tuple[Note, ...] = ()
    excuses: tuple[Excuse, ...] = ()


class Entry(Record, frozen=True):
    """The notes on one exercise."""

    id: str
    line: int
    at: Written | None = None
    problem: Wording = field(default_factory=dict)
    context: Context = Context()
    errata: tuple[Note, ...] = ()
    confirm: tuple[Note, ...] = ()
    claims: tuple[Assertion, ...] = ()
    excuses: tuple[Excuse, ...] = ()
    supplied: Supplied | None = None


class Notes(Record, frozen=True):
    file: str
    text: str  # the name of the text's file
    entries: tuple[Entry, ...] = ()
    credit: Credit = field(default_factory=Credit)
    context: Context = Context()
    macros: Mapping[str, Macro] = field(default_factory=dict)
    replacements: tuple[tuple[str, str], ...] = ()
    drop: tuple[str, ...] = ()
    articles: tuple[tuple[str, str], ...] = ()
    text_line: int = 1

    def read_options(self, base: ReadOptions) -> ReadOptions:
        """`base`, with the macros and repairs that are peculiar to this text."""
        return replace(
            base,
            macros={**base.macros, **self.macros},
            replacements=(*base.replacements, *self.replacements),
            drop=(*base.drop, *self.drop),
            articles=self.articles,
        )
