"""Writing to a terminal or a log, where users' text must stay text."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from manual.model.document import Message

# Controls, line separators, the marks that reorder text, and the surrogates of undecodable file names.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "32", "yellow": "33", "cyan": "36"}


def inert(text: str) -> str:
    """Spell out what a terminal would act on. The spelling is JSON's, so a JSON document keeps its meaning."""
    return _ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def one_line(text: str, most: int = 300) -> str:
    text = " ".join(inert(text).split())
    return text if len(text) <= most else f"{text[: most // 2]} … {text[-most // 2 :]}"


def place(file: str | Path, line: int = 0) -> str:
    name = inert(str(file)).replace("\n", "\\n")
    return f"{name}:{line}" if line else name


def wording(message: Message) -> str:
    return f"{message.place}: {message.text}" if message.place else message.text


def as_json(data: dict[str, object]) -> str:
    """One row a line, so that the report can be searched and compared."""
    encode = json.JSONEncoder(ensure_ascii=False).encode

    def rows(value: object) -> str:
        return "[\n  " + ",\n  ".join(map(encode, value)) + "]" if value and isinstance(value, list) else encode(value)

    return inert("{" + ",\n ".join(f"{encode(key)}: {rows(value)}" for key, value in data.items()) + "}")


@dataclass(frozen=True, slots=True)
class Style:
    coloured: bool = False

    @classmethod
    def of(cls, stream: TextIO) -> Style:
        return cls(stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb")

    def paint(self, text: str, colour: str) -> str:
        return f"\x1b[{_CODES[colour]}m{text}\x1b[0m" if self.coloured else text

    def message(self, message: Message) -> str:
        """As a compiler prints it. Later lines get a margin, so none of them can pass for a line of the report."""
        first, *rest = inert(wording(message)).split("\n")
        severity = self.paint(f"{message.severity}:", "red" if message.severity == "error" else "yellow")
        lines = [f"{self.paint(place(message.file, message.line) + ':', 'bold')} {severity} {one_line(first, 600)}"]
        lines += (f"  {self.paint('|', 'dim')} {one_line(line, 600)}" for line in rest if line.strip())
        if message.hint:
            lines.append(f"  {self.paint('hint:', 'cyan')} {one_line(message.hint, 600)}")
        return "\n".join(lines)
