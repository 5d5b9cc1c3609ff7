"""Texts that a file holds in a form of its own, laid out as one Markdown text that remembers their places."""

import re
from dataclasses import replace

from manual.model.document import InputError, Message
from manual.model.places import Origin
from manual.read.files import MAX_BYTES, unix_lines
from manual.read.markdown_dialects import prepare_markdown
from manual.read.prepared import Prepared


class Cells:
    def __init__(self, file: str) -> None:
        self.file = file
        self.lines: list[str] = []
        self.origins: list[Origin] = []
        self.pictures: dict[str, str] = {}

    def prepared(self) -> Prepared:
        if len(text := "\n".join(self.lines)) > MAX_BYTES:
            problem = f"its text is longer than the limit of {MAX_BYTES // 2**20} MB"
            raise InputError(Message(self.file, 0, problem, "split it into several files"))
        return replace(prepare_markdown(text), origins=self.origins, pictures=self.pictures)

    def add(self, text: str, file_lines: list[int], place: str) -> None:
        """`file_lines` has the line in the file of each of its lines; the last serves for any more."""
        for index, line in enumerate([*unix_lines(text).rstrip("\n").split("\n"), ""]):
            self.lines.append(line)
            self.origins.append(Origin(len(self.lines), self.file, file_lines[min(index, len(file_lines) - 1)], place))

    def picture(self, kind: str, base64: str) -> str:
        """Keep a picture, and return the name by which Markdown can show it."""
        name = f"embedded-{len(self.pictures) + 1}"
        self.pictures[name] = f"data:{kind};base64,{''.join(base64.split())}"
        return name


def fenced(code: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code.rstrip()}\n{fence}"
