"""LaTeX as people type it, to normalised tokens that both the checker and the renderers read."""

from manual.tex.macros import Definition, Macro, definitions
from manual.tex.normalise import formula
from manual.tex.tokens import join
from manual.tex.unknown import unknown_commands

__all__ = ["Definition", "Macro", "definitions", "formula", "join", "unknown_commands"]
