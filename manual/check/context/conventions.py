"""A convention is settled once, by a text's words or by its steps, and not afresh for each step."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from manual.discourse.statements import Statement
from manual.model.verdicts import Convention

OPTIONS: dict[Convention, tuple[str, ...]] = {
    "angle": ("radians", "degrees"),
    "logarithm": ("e", "2", "10"),
    "layout": ("denominator", "numerator"),
}


class Settlement(NamedTuple):
    options: tuple[str, ...]
    sentence: int | None = None  # that declares it
    statement: Statement | None = None  # whose step shows it


class Conventions:
    def __init__(self) -> None:
        self._settled: dict[Convention, Settlement] = {}
        self._statement: Statement | None = None

    def move_to(self, statement: Statement, declarations: Mapping[int, Mapping[Convention, str]]) -> None:
        passed = self._statement.sentence if self._statement else 0
        for sentence, declared in declarations.items():
            if passed < sentence <= statement.sentence:
                self._settled |= {name: Settlement((option,), sentence) for name, option in declared.items()}
        self._statement = statement

    def settle(self, name: Convention, options: Sequence[str]) -> None:
        self._settled[name] = Settlement(tuple(options), statement=self._statement)

    def allowed(self, name: Convention) -> tuple[str, ...]:
        """The options by which a step may be confirmed."""
        return self._settled[name].options if name in self._settled else OPTIONS[name]

    def is_declared(self, name: Convention) -> bool:
        return name in self._settled and self._settled[name].sentence is not None

    def options(self, name: Convention) -> tuple[str, ...]:
        """The allowed ones first. Away from what settled it, another option may still spare a step."""
        settled, here = self._settled.get(name), self._statement
        if settled and here and (settled.statement is here or (settled.sentence or -2) + 1 >= here.sentence):
            return settled.options
        return tuple(dict.fromkeys((*self.allowed(name), *OPTIONS[name])))
