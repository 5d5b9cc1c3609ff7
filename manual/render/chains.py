"""A formula cut into pieces, so that it can wrap, align at its relations and carry a mark on each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, dropwhile
from typing import Literal, NamedTuple

from manual.model.document import Formula, Token
from manual.render.marks import Marks, Run
from manual.render.units import (
    BINARY,
    CLOSERS,
    CONNECTIVES,
    LARGE_OPERATORS,
    LONG_FORMULA,
    OPENERS,
    PHONE,
    SIGNS,
    Unit,
    split_units,
    with_breakable_brackets,
)
from manual.tex import join
from manual.tex.vocabulary import OPERATORS, SPACES, commands

LONG_CHAIN = 56
_SEPARATORS = {",", ";"} | commands("quad qquad in") | CONNECTIVES
_BEFORE_UNARY = {"", ","} | BINARY | OPENERS | SIGNS
_NEED_AN_OPERAND = OPENERS | OPERATORS | LARGE_OPERATORS
_GAPS = SPACES | commands("quad qquad hspace")
_ROWS = ("\\begin{aligned}", "\\begin{gathered}", "\\begin{array}")

Role = Literal["side", "relation", "operator"]


@dataclass(slots=True)
class Piece(Run):
    role: Role = "side"
    width: float = 0
    start: int = 0


class Row(NamedTuple):
    left: list[Piece]
    right: list[Piece]


@dataclass(slots=True)
class Chain:
    formula: Formula
    rows: list[Row]
    display: bool
    aligned: bool = False  # otherwise each row is all `right`, and centred if displayed
    tail: str = ""  # the punctuation after it, which must not start a line


def is_short(pieces: Sequence[Piece]) -> bool:
    """Too short for a line to end inside it."""
    return sum(piece.width for piece in pieces) < 13


def lay_out(formula: Formula, marks: Marks, *, may_display: bool, alone: bool = False, large: bool = False) -> Chain:
    """A long formula is displayed even if it was typed in a sentence, and a long chain gets a row for each step."""
    large = large or (may_display and formula.display)
    tokens = with_breakable_brackets(formula, is_large=large, has_fault=marks.faulty(formula.start, formula.end))
    units = split_units(tokens)
    width = sum(unit.width for unit in units)
    signs = [index for index, unit in enumerate(units) if unit.is_sign]
    is_chain = len(signs) > 1 and not any(_separates(unit) for unit in units[:-1])
    rows = _typed_rows(units) if may_display else None
    if rows is None and may_display and is_chain and width > LONG_CHAIN:
        rows = [
            (units[: signs[0]] if start == signs[0] else [], units[start:end])
            for start, end in zip(signs, [*signs[1:], len(units)], strict=True)
        ]
    display = may_display and (formula.display or (alone and width > 10) or rows is not None or width > LONG_FORMULA)
    if display and not large and tuple(tokens) != formula.tokens:  # its brackets were sized for a line of text
        return lay_out(formula, marks, may_display=True, alone=alone, large=True)
    cutter = _Cutter(formula, marks)
    laid = [
        Row(cutter.pieces(left), cutter.pieces(right, runs_on=index > 0 and _runs_on(right)))
        for index, (left, right) in enumerate(rows or [([], units)])
    ]
    cutter.place_marks()
    aligned = len(laid) > 1 and any(row.left or (row.right and row.right[0].role != "side") for row in laid)
    if not aligned:
        laid = [Row([], row.left + row.right) for row in laid]
    return Chain(formula, laid, display, aligned)


def _runs_on(row: list[Unit]) -> bool:
    """Whether a row goes on with the sum of the one above, as opposed to starting with a sign of its own."""
    return bool(row) and (row[0].head == "+" or not any(unit.is_sign for unit in row))


def _opens(head: str) -> bool:
    return head in OPENERS or (head.startswith("\\left") and not head[5:6].isalpha())


def _is_coefficient(head: str) -> bool:
    """Of the bracket after it. Between two brackets a line may end."""
    return not (head in _SEPARATORS or head in _GAPS or head in BINARY or head in CLOSERS or _opens(head))


def _separates(unit: Unit) -> bool:
    return not unit.depth and unit.head in _SEPARATORS


def _typed_rows(units: list[Unit]) -> list[tuple[list[Unit], list[Unit]]] | None:
    """The rows of an environment that is the whole formula and only lays out equations; None for any other."""
    if not units or units[0].head not in _ROWS or any(unit.head not in (",", ".", ";") for unit in units[1:]):
        return None
    inner = units[0].tokens[1:-1]
    if not units[0].tokens[-1].text.startswith("\\end"):
        return None
    if units[0].head == "\\begin{array}":
        spec_end = next((index for index, token in enumerate(inner) if token.text == "}"), 0)
        spec, inner = join(inner[1:spec_end]), inner[spec_end + 1 :]
        if spec not in ("rl", "rcl", "rll", "l", "c") or any(token.text == "\\hline" for token in inner):
            return None
    # Spaces at the start of a row are an author's way to align it.
    rows = [
        list(dropwhile(lambda unit: unit.head in _GAPS, row)) for row in _split(split_units(inner) + units[1:], "\\\\")
    ]
    rows = [row for row in rows if row]
    continued = any(row[0].is_sign for row in rows)
    marked = any(unit.head == "&" for row in rows for unit in row)
    return [_columns(row, at_sign=continued or marked) for row in rows] or None


def _split(units: list[Unit], separator: str) -> Iterator[list[Unit]]:
    start = 0
    for index, unit in enumerate(units):
        if unit.head == separator:
            yield units[start:index]
            start = index + 1
    yield units[start:]


def _columns(row: list[Unit], *, at_sign: bool) -> tuple[list[Unit], list[Unit]]:
    left, *cells = _split(row, "&")
    if not cells:
        cut = next((index for index, unit in enumerate(row) if unit.is_sign), 0) if at_sign else 0
        return row[:cut], row[cut:]
    right = cells[0]
    if left and left[-1].is_sign:  # typed as `=&`
        right.insert(0, left.pop())
    for cell in filter(None, cells[1:]):
        if right and not (right[-1].is_sign or cell[0].is_sign):
            at = cell[0].tokens[0].start
            right.append(Unit([Token("\\qquad", at, at)], "\\qquad", 4))
        right += cell
    return left, right


class _Cutter:
    def __init__(self, formula: Formula, marks: Marks) -> None:
        self._formula = formula
        self._marks = marks
        self._made: list[Piece] = []
        self._has_fault = marks.faulty(formula.start, formula.end)

    def pieces(self, units: list[Unit], *, runs_on: bool = False) -> list[Piece]:
        first = len(self._made)
        if runs_on and units[0].head in BINARY:
            self._add(units[:1], "operator")
            units = units[1:]
        side: list[Unit] = []
        for unit in units:
            if unit.is_sign:
                self._side(side)
                self._add([unit], "relation")
                side = []
            else:
                side.append(unit)
        self._side(side)
        return self._made[first:]

    def _side(self, units: list[Unit]) -> None:
        """Cut where a fault starts or ends and, if the side is long, at the best places for a line to break."""
        is_long = sum(unit.width for unit in units) > PHONE - 6
        run: list[Unit] = []
        width = 0.0
        previous = ""
        for unit in units:
            is_binary = unit.head in BINARY and previous not in _BEFORE_UNARY
            if is_binary:
                enough = 20 if unit.depth else 8
            else:
                enough = 16 if previous in (",", ";", "\\qquad") else 24 if unit.head not in CLOSERS else 99
            is_break = is_long and run and (width >= enough or (enough <= 24 and width + unit.width > PHONE))
            may_break = previous not in _NEED_AN_OPERAND and unit.head not in ("(", ",", "!")
            may_break = may_break and not (_opens(unit.head) and _is_coefficient(previous))
            if (is_break and may_break) or (run and self._has_fault and self._faulty([unit]) != self._faulty(run[-1:])):
                self._add(run, "side")
                run, width = [], 0
            if is_binary and not run:
                self._add([unit], "operator")
            else:
                run.append(unit)
                width += unit.width
            previous = unit.head
        self._add(run, "side")

    def _faulty(self, units: list[Unit]) -> bool:
        if not self._has_fault:
            return False
        start = self._formula.start
        return self._marks.faulty(start + units[0].tokens[0].start, start + max(t.end for t in units[-1].tokens))

    def _add(self, units: list[Unit], role: Role) -> None:
        if units:
            tex = join(token for unit in units for token in unit.tokens)
            width, start = sum(unit.width for unit in units), self._formula.start + units[0].tokens[0].start
            self._made.append(Piece(tex, self._faulty(units), role=role, width=width, start=start))

    def place_marks(self) -> None:
        """Each piece answers for the text up to the next, so that no mark falls between two."""
        starts = accumulate((piece.start for piece in self._made[1:]), max)
        edges = [self._formula.start, *starts, self._formula.end]
        for piece, start, end in zip(self._made, edges, edges[1:], strict=False):
            found = self._marks.run("", start, end)
            piece.marks, piece.cards = found.marks, found.cards
