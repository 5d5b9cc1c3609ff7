"""Findings as GitHub Actions workflow commands, which show as annotations on the lines of a pull request."""

import os
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from manual.model.document import Message
from manual.report import Report
from manual.report.terminal import Style, inert, wording
from manual.report.text import summary

MAX_SUMMARY = 900_000  # bytes; GitHub drops a summary of over 1 MiB


def findings(report: Report) -> Iterator[str]:
    yield from map(annotation, report.messages)
    yield from summary(report, Style())


def write_summary(report: Report) -> None:
    """GitHub shows only ten annotations a step, so the job's summary lists them all."""
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with open(path, "a", encoding="utf-8") as file:
                file.write(_job_summary(report))
        except OSError as error:
            print(annotation(Message(path, 0, f"no job summary: {error.strerror}", severity="warning")))


def _job_summary(report: Report) -> str:
    """The messages stand in a fence, where nothing in them is markup."""
    messages = sorted(report.messages, key=lambda message: message.severity != "error")
    texts = [Style().message(message) for message in messages]
    kept = sum(size <= MAX_SUMMARY for size in accumulate(len(text.encode()) + 1 for text in texts))
    listing = "\n".join(texts[:kept])
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", listing))])
    lines = ["### manual check", "", *(f"- {line}" for line in summary(report, Style())), ""]
    lines += [f"{fence}text", listing, fence, ""] * bool(listing)
    lines += [f"The log has {len(texts) - kept} more.", ""] * (kept < len(texts))
    return "\n".join(lines) + "\n"


def annotation(message: Message) -> str:
    # GitHub matches paths from the repository's root, whatever the step's working directory.
    file = Path(os.path.relpath(message.file, os.environ.get("GITHUB_WORKSPACE") or ".")).as_posix()
    name = _escaped(file).replace(":", "%3A").replace(",", "%2C")
    text = wording(message) + f"\nhint: {message.hint}" * bool(message.hint)
    return f"::{message.severity} file={name},line={max(1, message.line)}::{_escaped(text)}"


def _escaped(text: str) -> str:
    return inert(text).replace("%", "%25").replace("\n", "%0A")
