"""LaTeX as people type it, to normalised tokens that both the checker and the renderers read."""

from manual.tex.macros import Definition, Macro, definitions, operator_body, paired_body
from manual.tex.normalise import formula
from manual.tex.tokens import join
from manual.tex.unknown import is_standard, unknown_commands

__all__ = [
    "Definition",
    "Macro",
    "definitions",
    "formula",
    "is_standard",
    "join",
    "operator_body",
    "paired_body",
    "unknown_commands",
]
