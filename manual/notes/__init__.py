"""Notes: what a text alone cannot settle, and the checked text that the two make together."""

from manual.notes.checking import annotate
from manual.notes.conditions import Remember, no_memory
from manual.notes.format import Notes
from manual.notes.load import load_notes

SUFFIXES = (".yaml", ".yml")

__all__ = ["SUFFIXES", "Notes", "Remember", "annotate", "load_notes", "no_memory"]
