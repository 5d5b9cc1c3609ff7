"""Two quantities that are said to be equivalent near a point: with the answer put in, their ratio must tend to 1."""

from collections.abc import Iterator

from flint import fmpq

from manual.check.answers.compare import spelt
from manual.check.answers.rulings import Ruling, confirmed, refuted
from manual.check.answers.scope import is_label
from manual.check.answers.task import Task, claims_in
from manual.discourse.dialect import one_sided
from manual.discourse.pieces import Piece
from manual.maths import term as t
from manual.maths import values
from manual.maths.compute import analysis
from manual.maths.terms import free_symbols, substitute
from manual.model.undecidable import Undecidable
from manual.syntax import names


def equivalent(task: Task) -> Iterator[Ruling]:
    """The answer gives the parameters their values, or is itself the second quantity."""
    given, near = task.given, task.given.role("near")
    stated = [piece for piece in given.question.flags["equivalent"] if piece not in near and not is_label(piece)]
    if len(near) != 2 or not stated or not given.has("equivalent"):
        raise Undecidable("no-subject")
    variable, (point, side) = names.label(near[0].tree()), one_sided(near[1].sides[0])
    terms, claims = list(map(given.read, stated)), claims_in(task.offered())
    wanted = [names.label(piece.tree()) for piece in task.ask.operands if is_label(piece)]
    if len(terms) == 1:
        terms += [task.read(claim) for claim in claims]
        found = {}
    else:
        labels = [names.label(claim.label) for claim in claims if claim.label] or wanted
        found = dict(zip(labels, map(task.read, claims), strict=False))
    ratio = substitute(t.Quotient(*terms[:2]), found) if len(terms) == 2 else None
    if ratio is None or free_symbols(ratio) != {variable} or len(claims) > max(1, len(found)):
        raise Undecidable("no-answer")
    limit = analysis.limit(task.calculator, t.Limit(ratio, variable, given.term(Piece([point], []).tree()), side))
    if limit is None or (agree := values.agree(limit, fmpq(1))) is None:
        raise Undecidable("limit")
    yield confirmed("digits") if agree else refuted("ratio", spelt(limit))
