"""LaTeX's counters, from which exercises take their numbers."""

from __future__ import annotations

import re
from collections import Counter


class Counters:
    def __init__(self) -> None:
        self.values: Counter[str] = Counter()
        self.within = {"subsection": "section", "subsubsection": "subsection"}
        self.shared: dict[str, str] = {}  # environments that use another's counter
        self.names: dict[str, str] = {}  # the printed names of environments

    def step(self, name: str) -> str:
        name = self.shared.get(name, name)
        self.values[name] += 1
        if name == "chapter":
            self.within["section"] = name
        for inner, outer in self.within.items():
            if outer == name:
                self.values[inner] = 0
        return self.shown(name)

    def shown(self, name: str) -> str:
        names = [name]
        while names[0] in self.within and len(names) < 4:
            names.insert(0, self.within[names[0]])
        return ".".join(str(self.values[each]) for each in names)

    def run(self, command: str, arguments: list[str]) -> str:
        """Obey a command, and return what it prints. Absent optional arguments are empty."""
        match command, arguments:
            case "setcounter" | "addtocounter", [name, value] if re.fullmatch("-?[0-9]{1,6}", value):
                self.values[name] = int(value) + (self.values[name] if command == "addtocounter" else 0)
            case "stepcounter" | "refstepcounter", [name]:
                self.step(name)
            case "arabic", [name]:
                return str(self.values[name])
            case ("newcounter", [name, outer]) | ("numberwithin" | "counterwithin", [_, name, outer]):
                self._declare(name, outer)
            case "newtheorem", [_, name, shared, title, outer]:
                self.names[name] = title
                self.shared[name] = shared or name
                self._declare(name, outer)
        return ""

    def _declare(self, name: str, outer: str) -> None:
        self.values[name] += 0
        if outer and len(self.within) < 100:
            self.within[name] = outer
