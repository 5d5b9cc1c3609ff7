"""Notes: what a text alone cannot settle. `checking` makes the two into a checked text."""

from manual.notes.format import Notes
from manual.notes.load import load_notes

SUFFIXES = (".yaml", ".yml")

__all__ = ["SUFFIXES", "Notes", "load_notes"]
