"""Arrows between two matrices, with the row operations that are written on them."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from manual.discourse import goals
from manual.discourse.dialect import plain_matrices
from manual.discourse.pieces import pattern
from manual.model.document import Formula, Section, Text, Token, leaves
from manual.syntax.tokens import after_group
from manual.tex.vocabulary import SPACES

_ARROWS = ("\\to", "\\rightarrow", "\\longrightarrow", "\\xrightarrow", "\\rightsquigarrow", "\\leadsto", "\\sim")
_STACKS = ("\\overset", "\\stackrel", "\\underset")
_LAYOUT = {"&", "\\\\", "\\quad", "\\qquad", *SPACES}
_BY_ROWS = "row[- ]*(?:reduc[a-z]*|operations?)|echelon|rref|gauss[a-z]*|初等行变换|行阶梯|行最简"
_BY_COLUMNS = "column (?:reduc[a-z]*|operations?)|列变换"


class Arrow(NamedTuple):
    before: list[Token]
    after: list[Token]
    at: int
    operations: list[list[Token]]
    is_by_rows: bool  # the words speak of row operations, and of no others
    is_inexact: bool


def arrows(section: Section) -> list[Arrow]:
    found = list(leaves((*section.instruction, *section.question, *section.answer)))
    formulas = [
        leaf for leaf in found if isinstance(leaf, Formula) and leaf.start >= section.start and "\\end{" in leaf.tex
    ]
    if not any(token.text in _ARROWS for leaf in formulas for token in leaf.tokens):
        return []
    words = " ".join(leaf.text for leaf in found if isinstance(leaf, Text)).lower()
    is_by_rows = bool(pattern(_BY_ROWS).search(words)) and not pattern(_BY_COLUMNS).search(words)
    is_inexact = bool(pattern(goals.INEXACT).search(words))
    links = (link for leaf in formulas for link in _links(leaf))
    return [Arrow(*link, is_by_rows and not link[3], is_inexact) for link in links]


def _links(leaf: Formula) -> Iterator[tuple[list[Token], list[Token], int, list[list[Token]]]]:
    tokens = plain_matrices([Token(text, start + leaf.start, end + leaf.start) for text, start, end in leaf.tokens])
    texts = [*(token.text for token in tokens), "", ""]
    matrices: list[tuple[int, int]] = []
    for at, text in enumerate(texts):
        is_array = text == "\\begin{array}" and texts[at - 1] in ("\\left[", "\\left(")
        if (is_array or text.endswith("matrix}")) and text.startswith("\\begin") and text != "\\begin{vmatrix}":
            matrices.append((at, after_group(texts, at)))
    for (start, end), (next_start, next_end) in pairwise(matrices):
        is_factor = texts[start - 1 - texts[start - 1].startswith("\\left")][-1:].isdigit()
        between = [
            each
            for each in tokens[end:next_start]
            if not each.text.startswith(("\\left(", "\\left[", "\\right)", "\\right]"))
        ]
        if not is_factor and (labels := _labels(between)) is not None:
            arrow = next(each for each in between if each.text not in _LAYOUT)
            yield tokens[start:end], tokens[next_start:next_end], arrow.start, _operations(labels)


def _labels(between: list[Token]) -> list[Token] | None:
    """What is written on the arrow, if nothing but an arrow stands there."""
    while between and between[0].text in _LAYOUT:
        between = between[1:]
    while between and between[-1].text in _LAYOUT:
        between = between[:-1]
    texts = [*(token.text for token in between), "", ""]
    if texts[0] in _STACKS:
        end = after_group(texts, 1)
        return between[2 : end - 1] if texts[end + 1] in _ARROWS else None
    if texts[0] != "\\xrightarrow":
        return [] if len(between) == 1 and texts[0] in _ARROWS else None
    end = after_group(texts, 1)
    if texts[1] == "[":  # the lower label comes first
        return [*between[end + 1 : -1], between[0]._replace(text=","), *between[2 : end - 1]]
    return between[2:-1] if end == len(between) else None


def _operations(labels: list[Token]) -> list[list[Token]]:
    if labels and labels[0].text == "\\substack":
        labels = labels[2:-1]
    kept = [token for token in labels if token.text not in SPACES]
    return [list(run) for is_gap, run in groupby(kept, lambda token: token.text in (",", ";", "\\\\")) if not is_gap]
