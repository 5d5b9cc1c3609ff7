"""What one test of an answer found."""

from collections.abc import Iterable
from dataclasses import dataclass

from manual.model.verdicts import Counterexample, Value, Verdict

_WORST_FIRST: tuple[Verdict, ...] = ("refuted", "undecided", "tested", "proved")


@dataclass(frozen=True, slots=True)
class Ruling:
    verdict: Verdict
    key: str  # of the table in `reasons`, or of the checker's own
    details: tuple[str | Value, ...] = ()
    right: Value | None = None  # the right answer
    span: tuple[int, int] | None = None  # of what was tested, which the right answer would replace
    example: Counterexample | None = None

    @property
    def holds(self) -> bool:
        return self.verdict in ("proved", "tested")


def confirmed(key: str, *, exactly: bool = False) -> Ruling:
    return Ruling("proved" if exactly else "tested", key)


def refuted(key: str, *details: str | Value, right: Value | None = None) -> Ruling:
    return Ruling("refuted", key, details, right)


def undecided(key: str, *details: str | Value) -> Ruling:
    return Ruling("undecided", key, details)


def worst(rulings: Iterable[Ruling]) -> Ruling:
    return min(rulings, key=lambda each: _WORST_FIRST.index(each.verdict), default=undecided("no-answer"))
