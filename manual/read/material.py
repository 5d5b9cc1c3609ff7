"""Formulas that stand alone under a question and belong to it, as the matrix under "Find the trace of this matrix"."""

import re
from collections.abc import Sequence

from manual.model.document import Formula, Paragraph, Text, leaves
from manual.read.labels import narrow
from manual.read.tree import wording
from manual.read.units import Unit

_POINTS_AHEAD = re.compile(r"\b(?:given|defined|following|below|this|these)\b|下列|下面|如下|以下|给定|:\s*$")
_NUMBER = re.compile(r"(?<![\^_\d])(?<![\^_]\{)(?<![\^_]\{-)\d")  # not a power or an index
_ENVIRONMENT = re.compile(r"\\begin\{(\w*matrix|array|cases)\}.*?\\end\{\1\}", re.DOTALL)
_RELATION = re.compile(r"[=<>]|\\(?:[lg]eq?|approx|sim|equiv|to|\w*arrow|implies)(?![A-Za-z])")


def with_material(units: Sequence[Unit], size: int, *, is_answered: bool) -> int:
    """Where a question of `size` units ends, with its formulas.

    One that points ahead and has no numbers is not whole without the next paragraph. If a marked answer is to come, a
    formula that states nothing is neither that answer nor working.
    """
    words = narrow(" ".join(wording(unit.line) for unit in units[:size]))
    is_open = bool(_POINTS_AHEAD.search(words)) and not _NUMBER.search(words)
    end = size
    while end < len(units) and (formulas := _bare_formulas(units[end])):
        is_open = is_open and (end == size or units[end].joint is not None)
        if not is_open and (not is_answered or any(map(_states_something, formulas))):
            break
        end += 1
    return end


def _bare_formulas(unit: Unit) -> list[Formula]:
    """Those of a line with no words."""
    found = list(leaves(unit.line)) if isinstance(unit.block, Paragraph) else []
    has_words = any(isinstance(leaf, Text) and re.search(r"\w", leaf.text) for leaf in found)
    return [] if has_words else [leaf for leaf in found if isinstance(leaf, Formula)]


def _states_something(formula: Formula) -> bool:
    return bool(_RELATION.search(_ENVIRONMENT.sub("", formula.tex)))
