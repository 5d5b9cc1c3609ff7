"""Findings as GitHub Actions workflow commands, which show as annotations on the lines of a pull request."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from manual.model.document import Message
from manual.report import Report
from manual.report.terminal import Style, inert, wording
from manual.report.text import summary


def findings(report: Report) -> Iterator[str]:
    yield from map(annotation, report.messages)
    yield from summary(report, Style())


def annotation(message: Message) -> str:
    # GitHub matches paths from the repository's root, whatever the step's working directory.
    file = Path(os.path.relpath(message.file, os.environ.get("GITHUB_WORKSPACE") or ".")).as_posix()
    name = _escaped(file).replace(":", "%3A").replace(",", "%2C")
    text = wording(message) + f"\nhint: {message.hint}" * bool(message.hint)
    return f"::{message.severity} file={name},line={max(1, message.line)}::{_escaped(text)}"


def _escaped(text: str) -> str:
    return inert(text).replace("%", "%25").replace("\n", "%0A")
