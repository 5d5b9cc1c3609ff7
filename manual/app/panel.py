"""What `manual serve` lists at the foot of the page: each finding and warning, with the exercise that holds it."""

from bisect import bisect_right
from collections import defaultdict
from typing import TypedDict

from manual.app.config import Config
from manual.model.document import Message
from manual.render.book import Book
from manual.report import Report
from manual.report.terminal import Style


class Row(TypedDict):
    severity: str
    text: str
    anchor: str  # empty if the manual has no place for it


def rows(report: Report, book: Book | None, config: Config) -> list[Row]:
    """Findings first. Those on a text may quote its working, so on a problem sheet only their places are shown."""
    places = _places(book) if book and report.messages else {}
    quoting = {message for text in report.texts for message in text.messages if config.edition == "questions"}
    found = []
    for message in sorted(report.messages, key=lambda message: message.severity != "error"):
        starts = places.get(message.file, [(0, "")])
        _, anchor = starts[max(0, bisect_right(starts, message.line, key=lambda start: start[0]) - 1)]
        shown = Message(message.file, message.line, "see the terminal", severity=message.severity)
        text = Style().message(shown if message in quoting else message)
        found.append(Row(severity=message.severity, text=text, anchor=anchor))
    return found


def _places(book: Book) -> dict[str, list[tuple[int, str]]]:
    """For each file, the lines at which its exercises start. Notes lead to their text."""
    places: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for part in book.parts:
        for file in filter(None, (part.text.document.file, part.text.notes_file)):
            places[file].append((0, part.anchor))
        for entry in part.entries:
            span = part.text.document.locate(entry.section.line)
            places[span.file].append((span.line, entry.anchor))
    return {file: sorted(starts) for file, starts in places.items()}
