"""A Jupyter notebook: its Markdown is checked, and its code and saved outputs are printed. Nothing is run."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

import msgspec

from manual.model.document import InputError, Message
from manual.model.places import Lines
from manual.read.cells import Cells, fenced
from manual.read.prepared import Prepared

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_TOKEN = re.compile(rf"{_STRING.pattern}|[\[\]{{}}]")
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
_MOST_OUTPUT_LINES = 200

_Text = str | list[str]


class _Output(msgspec.Struct):
    text: _Text = ""
    data: dict[str, Any] = {}
    ename: str = ""
    evalue: str = ""


class _Cell(msgspec.Struct):
    cell_type: str
    source: _Text
    outputs: list[_Output] = []
    attachments: dict[str, dict[str, Any]] | None = None


class _Notebook(msgspec.Struct):
    cells: list[_Cell]
    metadata: dict[str, Any] = {}


def read_notebook(text: str, file: str) -> Prepared:
    try:
        notebook = msgspec.convert(json.loads(text), _Notebook)
    except (ValueError, RecursionError) as error:
        problem = f"this is not a notebook in format 4: {getattr(error, 'msg', error)}"
        raise InputError(Message(file, getattr(error, "lineno", 1), problem, "save it again from Jupyter")) from error
    kernel = notebook.metadata.get("kernelspec")
    language = re.sub(r"\W", "", str(kernel.get("language", "python") if isinstance(kernel, dict) else "python"))
    cells, places = Cells(file), _source_lines(text)
    for number, cell in enumerate(notebook.cells, 1):
        source, place = _joined(cell.source), f"cell {number}"
        lines = next(places, [1])
        if cell.cell_type == "markdown":
            for name, data in (cell.attachments or {}).items():
                source = source.replace(f"attachment:{name}", _picture(data, cells) or name)
            cells.add(source, lines, place)
        elif source.strip():
            cells.add(fenced(source, language if cell.cell_type == "code" else ""), [lines[0], *lines], place)
        for output in cell.outputs:
            cells.add(_shown(output, cells), lines[-1:], place)
    return cells.prepared()


def _joined(text: object) -> str:
    """JSON can spell half of a character, which no output could hold."""
    whole = "".join(map(str, text)) if isinstance(text, list) else str(text)
    return whole.encode("utf-8", "replace").decode()


def _picture(data: dict[str, Any], cells: Cells) -> str:
    for kind in _PICTURES:
        if content := _joined(data.get(kind, "")):
            return cells.picture(kind, b64encode(content.encode()).decode() if kind.endswith("xml") else content)
    return ""


def _shown(output: _Output, cells: Cells) -> str:
    if name := _picture(output.data, cells):
        return f"![]({name})"
    printed = f"{output.ename}: {output.evalue}" if output.ename else output.text or output.data.get("text/plain", "")
    # A progress bar draws itself again after each carriage return.
    lines = [line.rstrip("\r").rpartition("\r")[2] for line in _joined(printed).rstrip().split("\n")]
    if len(lines) > _MOST_OUTPUT_LINES:
        half = _MOST_OUTPUT_LINES // 2
        lines[half:-half] = [f"[{len(lines) - 2 * half} lines are left out]"]
    return fenced("\n".join(lines), "text") if any(lines) else ""


def _source_lines(text: str) -> Iterator[list[int]]:
    """For each cell, the line in the file of each line of its source. A JSON parser keeps no places."""
    lines = Lines(text)
    path: list[str] = []  # the key, or else the string, before each open bracket
    last = ""
    found: list[int] = []
    for token in _TOKEN.finditer(text):
        if token[0] in "[{":
            path.append(last)
            last = ""
        elif token[0] in "]}":
            path.pop()
            last = ""
            if path[1:] == ['"cells"']:
                yield found or [lines.at(token.start())]
                found = []
        else:
            in_cell = path[1:2] == ['"cells"']
            if in_cell and (path[3:] == ['"source"'] or (len(path) == 3 and last == '"source"')):
                found += [lines.at(token.start())] * len(json.loads(token[0]).splitlines())
            last = token[0]
