"""Answers that are sets of real numbers: intervals, their unions, and inequalities."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from flint import fmpq

from manual.check.answers.compare import spelt
from manual.check.answers.rulings import Ruling, confirmed, refuted
from manual.check.answers.task import Task
from manual.discourse.pieces import Piece, cut
from manual.maths import values
from manual.maths.compute.calculator import midpoint
from manual.maths.compute.equations import distinct
from manual.maths.relations import FLIPPED, ORDERS
from manual.maths.values import Infinite, Value
from manual.model.document import Token
from manual.model.undecidable import Undecidable

NEAR = fmpq(1, 10**6)
_FAR = fmpq(1000)


class Stretch(NamedTuple):
    low: Value
    high: Value
    has_low: bool = False
    has_high: bool = False

    def holds(self, at: Value) -> bool:
        def is_inside(end: Value, side: int, is_closed: bool) -> bool:
            if isinstance(end, Infinite):
                return end.sign != side
            return is_closed if values.agree(at, end) else values.sign(values.subtracted(at, end)) == side

        return is_inside(self.low, 1, self.has_low) and is_inside(self.high, -1, self.has_high)


EVERYTHING = Stretch(Infinite(-1), Infinite(1))


def claimed_set(task: Task, variable: str) -> list[Stretch]:
    """The union of all that the answer lists."""
    pieces = task.stated() if task.reply.is_marked or not task.is_alone else task.offered()
    if task.reply.says_and and sum(bool(ORDERS.intersection(piece.signs)) for piece in pieces) > 1:
        raise Undecidable("several")
    return [stretch for piece in pieces for stretch in _stretches(task, piece, variable)]


def _number(task: Task, tokens: list[Token]) -> Value:
    return task.number(Piece([tokens], []).tree())


def _stretches(task: Task, piece: Piece, variable: str) -> Iterator[Stretch]:
    sides, signs = piece.sides, piece.signs
    is_variable = [[token.text for token in side] == [variable] for side in sides]
    if not signs or signs == ["\\in"] or (signs == ["="] and sides[1][0].text in ("(", "[", "\\{")):
        for is_cup, run in groupby(sides[-1], lambda token: token.text == "\\cup"):
            yield from () if is_cup else _bracketed(task, list(run), variable)
    elif signs == ["="] and is_variable[0]:
        yield Stretch(at := _number(task, sides[1]), at, True, True)
    elif ORDERS.issuperset(signs) and is_variable.count(True) == 1 and (len(signs) == 1 or is_variable[1]):
        stretch, at = EVERYTHING, is_variable.index(True)
        for place, sign in enumerate(signs):
            facing, end = (FLIPPED[sign], sides[place]) if place < at else (sign, sides[place + 1])
            if facing in ("<", "\\le"):
                stretch = stretch._replace(high=_number(task, end), has_high=facing != "<")
            else:
                stretch = stretch._replace(low=_number(task, end), has_low=facing != ">")
        yield stretch
    else:
        raise Undecidable("no-answer")


def _bracketed(task: Task, tokens: list[Token], variable: str) -> Iterator[Stretch]:
    texts = [token.text for token in tokens]
    if texts in (["\\mathbb{R}"], ["\\mathbf{R}"]):
        yield EVERYTHING
    elif texts[:2] == ["\\{", variable] and texts[2] in ("|", "\\mid", ":"):
        for piece in cut(tokens[3:-1]):
            yield from _stretches(task, piece, variable)
    elif texts not in (["\\emptyset"], ["\\varnothing"]):
        tree = Piece([tokens], []).tree()
        ends = [task.number(end) for end in tree.args] if tree.op in ("set", "tuple", "interval") else []
        if tree.op == "set":
            yield from (Stretch(end, end, True, True) for end in ends)
        elif len(ends) == 2:
            yield Stretch(ends[0], ends[1], texts[0] == "[", texts[-1] == "]")
        else:
            raise Undecidable("no-answer")


def is_the_set(
    claimed: Sequence[Stretch], belongs: Callable[[Value], bool], edges: Sequence[Value], *, with_ends: bool = True
) -> Ruling:
    """Probe at every end, just beside it, and between. `edges` are where membership may really change."""
    ends = [end for stretch in claimed for end in stretch[:2] if not isinstance(end, Infinite)]
    ends = sorted(distinct([*ends, *edges]), key=midpoint)
    middles = [fmpq(1, 3), *(midpoint(a + b) / 2 for a, b in pairwise(map(values.ball, ends)))]
    beside = [midpoint(end) + step for step in (fmpq(1), fmpq(-1), NEAR, -NEAR) for end in ends]
    probes = [at for at in (*middles, *beside, _FAR, -_FAR) if not any(values.agree(at, end) for end in ends)]
    for at in [*ends * with_ends, *probes]:
        if (is_in := belongs(at)) != any(stretch.holds(at) for stretch in claimed):
            return refuted("leaves-out" if is_in else "takes-in", spelt(at))
    return confirmed("probed")
