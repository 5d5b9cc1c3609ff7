"""What each command means at present. A group's definitions end with it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Parameter(NamedTuple):
    """`text` is an option's default, or the delimiter."""

    kind: Literal["required", "option", "star", "delimited", "prefix"]
    text: str = ""


class Body(NamedTuple):
    text: str
    parameters: tuple[Parameter, ...] = ()


Meaning = Body | str  # a string names the built-in command that `\let` copied


@dataclass(slots=True)
class Group:
    kind: str  # a brace, or an environment's name
    is_text: bool = False  # words inside a formula
    before: dict[str, Meaning | None] = field(default_factory=dict)


class Meanings:
    def __init__(self) -> None:
        self.table: dict[str, Meaning] = {}
        self.groups: list[Group] = []

    def define(self, name: str, meaning: Meaning, everywhere: bool = False) -> None:
        if everywhere:
            for group in self.groups:
                group.before.pop(name, None)
        elif self.groups:
            self.groups[-1].before.setdefault(name, self.table.get(name))
        self.table[name] = meaning

    def body(self, name: str) -> Body | None:
        meaning = self.table.get(name)
        return meaning if isinstance(meaning, Body) else None

    def close(self, depth: int) -> None:
        """End all groups but the first so many."""
        while len(self.groups) > depth:
            for name, meaning in self.groups.pop().before.items():
                if meaning is None:
                    del self.table[name]
                else:
                    self.table[name] = meaning

    def close_brace(self) -> None:
        if self.groups and self.groups[-1].kind == "{":
            self.close(len(self.groups) - 1)
