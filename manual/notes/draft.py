"""Ready-to-edit errata for the refuted steps that have none."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from manual.check import backgrounds
from manual.model.document import Document, InputError, Message, Section
from manual.model.findings import CheckedText, Exercise
from manual.model.verdicts import Setting, Step
from manual.notes.checking import speller_for
from manual.notes.conditions import Examiner, no_memory
from manual.notes.edits import Edit
from manual.notes.format import VERSION, Context
from manual.notes.insertion import scalar, with_erratum
from manual.notes.load import parse_notes
from manual.notes.phrases import form_of
from manual.notes.quotes import Passage, id_key, occurrences, place_entries
from manual.notes.search import find_fix
from manual.read import ReadOptions, load_text

ANCHOR_LENGTHS = (30, 200)
_MENDED = {
    "step": "# Drafted: the step holds with this correction. Check that it is what was meant, and say why.",
    "answer": "# Drafted: with this correction, the answer is confirmed against its question.",
}


def draft(checked: CheckedText, notes_path: Path, options: ReadOptions) -> int:
    """Add errata to the notes at `notes_path`, which need not exist yet. Returns how many were written."""
    document, file = checked.document, str(notes_path)
    wanting = [(exercise, steps) for exercise in checked.exercises if (steps := _without_erratum(exercise))]
    if not wanting:
        return 0
    text = load_text(notes_path) if notes_path.exists() else _head(Path(document.file), notes_path)
    notes = parse_notes(text, file)
    speller = speller_for(document, notes, options)
    placed = {document.sections[i].start: entry for i, entry in place_entries(document, notes.entries, speller).items()}
    outer = Examiner(Context(), Setting(), speller, no_memory).under(notes.context)
    earlier = backgrounds(document)
    keys = {entry.id for entry in notes.entries}
    count = 0
    for exercise, steps in wanting:
        entry = placed.get(exercise.section.start)
        key, at = (entry.id, None) if entry else _new_key(document, exercise.section, keys)
        keys.add(key)
        passage = Passage(document.text, exercise.section, document.file)
        examiner = outer.after(earlier.get(exercise.section.start))
        for erratum in _errata(passage, exercise, steps, examiner.under(entry.context) if entry else examiner):
            text = with_erratum(text, file, key, at, erratum)
            count += 1
    parse_notes(text, file)  # Never leave notes that cannot be read.
    _save(text, notes_path)
    return count


def _without_erratum(exercise: Exercise) -> list[Step]:
    noted = [erratum.span for erratum in exercise.errata if erratum.span]
    return [
        step
        for step in (
            checked.step
            for checked in exercise.steps
            if not (checked.annotated or checked.excuse or checked.is_within(exercise.steps))
        )
        if step.judgement.verdict == "refuted" and not any(a < step.end and step.start < b for a, b in noted)
    ]


def _head(text_path: Path, notes_path: Path) -> str:
    name = Path(os.path.relpath(text_path, notes_path.parent)).as_posix()
    return f"version: {VERSION}\ntext: {scalar(name)}\n"


def _new_key(document: Document, section: Section, taken: set[str]) -> tuple[str, str | None]:
    """A key for the section's entry, and words that single the section out if its id does not."""
    namesakes = [other for other in document.sections if other.id and id_key(other.id) == id_key(section.id or "")]
    if section.id and len(namesakes) == 1 and section.id not in taken:
        return section.id, None
    key = f"{section.id or 'text'} (line {document.locate(section.line).line})"
    while key in taken:
        key += "+"
    for words in _openings(document.text[section.start : section.end]):
        spans = occurrences(words, document.text)
        if spans and all(section.start <= start < section.end for start, _ in spans):
            return key, words
    raise InputError(Message(document.file, section.line, "notes cannot tell this exercise from another, equal one"))


def _openings(text: str) -> Iterator[str]:
    """The start of each line, cut between words, and then longer ones."""
    for length in ANCHOR_LENGTHS:
        for line in text.split("\n"):
            if opening := re.match(rf".{{0,{length}}}[^\s\\](?![A-Za-z0-9.])", line.strip()):
                yield opening[0]


def _errata(passage: Passage, exercise: Exercise, steps: list[Step], examiner: Examiner) -> Iterator[list[str]]:
    mended: set[Step] = set()
    pending: list[tuple[Step, tuple[Edit, ...]]] = [(step, ()) for step in steps]
    while pending:
        step, before = pending.pop(0)
        if step in mended:
            continue
        if fix := find_fix(passage, step, [checked.step for checked in exercise.steps], examiner, before):
            mended.update(fix.mends)
            # The gate refuses a correction that breaks the next step, so that one is corrected too.
            pending[:0] = [(broken, (*before, fix.edit)) for broken in fix.breaks]
            first = _MENDED[step.kind]
            rest = [f"correction: {scalar(fix.edit.text)}", f"kind: {'result' if step.kind == 'answer' else 'step'}"]
        else:
            first = f"# Drafted: no small edit mends this {step.kind}. Add the correction, and change the kind."
            rest = ["# correction: ''", "kind: remark"]
        reason = step.judgement.reason
        why = ["why:", f"  en: {scalar(reason.en)}", f"  zh: {scalar(reason.say('zh'))}"]
        quote, *more = _quote(passage, fix.edit if fix else Edit(step.start, step.end, ""))
        yield [first, f"- {quote}", *(f"  {line}" for line in (*more, *rest, *why))]


def _quote(passage: Passage, edit: Edit) -> list[str]:
    quote = passage.text[edit.start : edit.end]
    lines = [f"quote: {scalar(quote)}"]
    if edit.text and form_of(edit.text) != form_of(quote):
        lines.append(f"as: {form_of(edit.text)}")
    spans = occurrences(quote, passage.text, passage.section.start, passage.section.end)
    if len(spans) > 1:
        lines.append(f"occurrence: {sum(start <= edit.start for start, _ in spans)} of {len(spans)}")
    return lines


def _save(text: str, path: Path) -> None:
    path = path.resolve()
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        windows = path.exists() and b"\r" in path.read_bytes()
        temporary.write_text(text, encoding="utf-8", newline="\r\n" if windows else "\n")
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    except OSError as error:
        temporary.unlink(missing_ok=True)
        raise InputError(Message(str(path), 0, f"cannot write the notes: {error.strerror}")) from error
