"""A notes file as data. Every `line` is a line of that file. docs/notes.md describes the keys."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from manual.findings import Credit, Kind, Test
from manual.read import ReadOptions
from manual.tex import Macro
from manual.verdicts import Language

VERSION = "1"
Form = Literal["formula", "words", "code", "python"]


class Written(NamedTuple):
    """A string as the notes spell it, and the line on which it starts."""

    text: str
    line: int


Wording = Mapping[Language, Written]  # empty, or with both languages: one stands in for the other


@dataclass(frozen=True, slots=True)
class Context:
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


@dataclass(frozen=True, slots=True)
class Phrase:
    """A quote or a correction. `reads` is the formula to check in its stead."""

    text: str
    line: int
    form: Form
    reads: Written | None = None


@dataclass(frozen=True, slots=True)
class Occurrence:
    """Which of several equal quotes is meant, counting from 1; all of them when `number` is None."""

    number: int | None
    total: int | None = None


@dataclass(frozen=True, slots=True)
class Condition:
    test: Test
    statement: Written


@dataclass(frozen=True, slots=True)
class Note:
    """An erratum, or the confirmation of a right answer."""

    quote: Phrase
    occurrence: Occurrence | None
    kind: Kind
    why: Wording
    context: Context
    condition: Condition | None
    correction: Phrase | None = None
    plot: tuple[float, float] | None = None  # the interval to draw


@dataclass(frozen=True, slots=True)
class Assertion:
    """A claim that only the notes make."""

    statement: Written
    implies: Written | None = None
    why: Wording = field(default_factory=dict)
    context: Context = Context()


@dataclass(frozen=True, slots=True)
class Excuse:
    quote: Phrase
    occurrence: Occurrence | None
    verdict: Literal["undecided", "refuted"]
    why: Wording


@dataclass(frozen=True, slots=True)
class Supplied:
    """The editors' own answer, with notes on it."""

    text: Wording
    confirm: tuple[Note, ...] = ()
    excuses: tuple[Excuse, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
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


@dataclass(frozen=True, slots=True)
class Notes:
    file: str
    text: str  # the name of the text's file
    entries: tuple[Entry, ...] = ()
    credit: Credit = field(default_factory=Credit)
    context: Context = Context()
    macros: Mapping[str, Macro] = field(default_factory=dict)
    replacements: tuple[tuple[str, str], ...] = ()
    drop: tuple[str, ...] = ()

    def read_options(self, base: ReadOptions) -> ReadOptions:
        """`base`, with the macros and repairs that are peculiar to this text."""
        return replace(
            base,
            macros={**base.macros, **self.macros},
            replacements=(*base.replacements, *self.replacements),
            drop=(*base.drop, *self.drop),
        )
