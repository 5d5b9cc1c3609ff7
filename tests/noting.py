"""Checking one exercise under its notes."""

from textwrap import dedent, indent

from manual.notes.checking import annotate
from manual.notes.load import parse_notes
from manual.read import read_text


def one_exercise(text, entry, **options):
    notes = "version: 1\ntext: a.md\nexercises:\n  1:\n" + indent(dedent(entry), "    ")
    return annotate(read_text(f"## Exercise 1\n\n{text}\n", "a.md"), parse_notes(notes, "a.yaml"), **options)


def said(result):
    return "\n".join(f"{message.file}:{message.line}: {message.text} | {message.hint}" for message in result.messages)
