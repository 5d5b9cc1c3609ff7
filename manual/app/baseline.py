"""The findings that a project had when it adopted the gate, so that only new ones fail it."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from manual.model.document import InputError, Message
from manual.model.findings import CheckedText
from manual.read import load_text
from manual.report import Report
from manual.report.data import step_records
from manual.report.text import counted

VERSION = 1
REWRITE = "`manual check --write-baseline` records the findings afresh"


class Known(NamedTuple):
    """It has no line and no reason, so it outlasts edits elsewhere in the file, and new versions of the checker."""

    file: str  # from the baseline's folder
    exercise: str
    finding: str


def without_known(report: Report, path: Path, *, is_partial: bool) -> Report:
    """A partial run, of one exercise, cannot tell which entries are no longer needed."""
    left, source = _load(path)
    total = left.total()

    def is_known(known: Known | None) -> bool:
        if known and left[known] > 0:
            left[known] -= 1
            return True
        return False

    texts = tuple(
        structs.replace(text, messages=tuple(each for each, known in _findings(text, path) if not is_known(known)))
        for text in report.texts
    )
    messages = []
    if used := total - left.total():
        messages.append(Message(str(path), 0, f"{counted(used, 'known finding')} left out", "", "warning"))
    checked = _files(report, path)
    for known in () if is_partial else +left:
        if _is_covered(known, checked, path):
            line = source.count("\n", 0, max(source.find(_spelt(known)), 0)) + 1
            text = f"no longer needed: {known.file}: {known.finding}"
            messages.append(Message(str(path), line, text, f"delete it; {REWRITE}", "warning"))
    return replace(report, texts=texts, gate_messages=(*report.gate_messages, *messages))


def record(report: Report, path: Path) -> int:
    """Entries on files that this run did not check are kept. Returns how many there are in all."""
    checked = _files(report, path)
    kept = [
        each for each in (_load(path)[0].elements() if path.exists() else ()) if not _is_covered(each, checked, path)
    ]
    entries = sorted([*kept, *(known for text in report.texts for _, known in _findings(text, path) if known)])
    rows = ",\n".join(f"  {_spelt(known)}" for known in entries)
    target = path.resolve()
    temporary = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        temporary.write_text(f'{{"version": {VERSION}, "findings": [\n{rows}\n]}}\n', "utf-8", "backslashreplace", "\n")
        temporary.replace(target)
    except OSError as error:
        temporary.unlink(missing_ok=True)
        raise InputError(Message(str(path), 0, f"cannot write the baseline: {error.strerror}")) from error
    return len(entries)


def _findings(text: CheckedText, path: Path) -> Iterator[tuple[Message, Known | None]]:
    """Each message, with its entry if it is a finding."""
    steps = list(step_records(text, text.exercises)) if text.messages else []
    for message in text.messages:
        here = (step for step in steps if (step.file, step.line) == (message.file, message.line))
        step = next((step for step in here if f" ({step.reason})" in message.text), None)
        words = message.text.partition(f" ({step.reason})")[0] if step else message.text
        # A path is spelt from the working directory, which may be another next time.
        words = words.replace(text.document.file, Path(text.document.file).name)
        known = Known(_name(message.file, path), (step and step.exercise) or "", words)
        yield message, known if message.severity == "error" else None


def _files(report: Report, path: Path) -> set[str]:
    return {
        _name(file, path)
        for text in report.texts
        for file in (text.document.file, text.notes_file, *(origin.file for origin in text.document.origins))
        if file
    }


def _is_covered(known: Known, checked: set[str], path: Path) -> bool:
    return known.file in checked or not os.path.exists(path.parent / known.file)


def _name(file: str, path: Path) -> str:
    return Path(os.path.relpath(file, path.parent)).as_posix()


def _spelt(known: Known) -> str:
    return json.dumps(known._asdict(), ensure_ascii=False)


def _load(path: Path) -> tuple[Counter[Known], str]:
    if not path.exists():
        raise InputError(Message(str(path), 0, "no such baseline", REWRITE))
    source, hint = load_text(path), f"mend it, or delete it: {REWRITE}"
    try:
        data = json.loads(source)
        entries = [Known(**row) for row in data["findings"]]
        is_sound = data["version"] == VERSION and all(isinstance(part, str) for known in entries for part in known)
    except json.JSONDecodeError as error:
        raise InputError(Message(str(path), error.lineno, f"not valid JSON: {error.msg}", hint)) from None
    except KeyError, TypeError, RecursionError:
        is_sound = False
    if not is_sound:
        raise InputError(Message(str(path), 1, f"this is not a baseline of version {VERSION}", hint))
    return Counter(entries), source
