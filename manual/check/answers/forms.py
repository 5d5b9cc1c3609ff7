"""Goals that want the same expression in another form, and statements that are to be shown."""

from collections.abc import Callable, Iterator

from manual.check.answers import evaluation
from manual.check.answers.compare import each_of, equals, same
from manual.check.answers.constraints import constraints
from manual.check.answers.rulings import Ruling, undecided
from manual.check.answers.task import Claim, Task
from manual.discourse.goals import Kind
from manual.maths import term as t
from manual.maths.prove.algebra import Algebra
from manual.maths.prove.ratios import NoForm
from manual.maths.term import Term
from manual.maths.terms import forms, free_symbols, walk
from manual.model.undecidable import Undecidable
from manual.syntax import names


def _is_simpler(claimed: Term, original: Term) -> bool:
    """Shorter, with no more letters than in lowest terms. Among several functions, an identity may yet apply."""
    parts = list(walk(claimed))
    if len(parts) >= len(list(walk(original))) or sum(isinstance(part, t.Apply) for part in parts) > 1:
        return False
    try:
        ratio = Algebra().ratio(claimed)
    except NoForm:
        return False
    letters = sum(sum(map(bool, powers)) for side in (ratio.top, ratio.bottom) for powers in side.monoms())
    return sum(isinstance(part, t.Symbol) for part in parts) <= letters


def _is_expanded(claimed: Term, _: Term) -> bool:
    return not any(isinstance(part, t.Product | t.Power) and t.Add in forms(part) for part in walk(claimed))


def _is_factored(claimed: Term, original: Term) -> bool:
    """As far as rational coefficients go."""
    if isinstance(claimed, t.Product | t.Negative | t.Power):
        return all(_is_factored(part, original) for part in claimed.parts)
    try:
        return sum(count for _, count in Algebra().ratio(claimed).top.factor()[1]) <= 1
    except NoForm:
        return False


_FORMS: dict[Kind, Callable[[Term, Term], bool]] = {
    "simplify": _is_simpler,
    "expand": _is_expanded,
    "factor": _is_factored,
}


def rewritten(task: Task) -> Iterator[Ruling]:
    original = task.given.fixed(task.subject())
    if not free_symbols(original) and task.ask.kind == "simplify":
        yield from evaluation.value(task)
        return
    if any(map(names.is_capital, free_symbols(original))):  # They may be matrices, sets or truth values.
        raise Undecidable("no-subject")

    def test(claim: Claim) -> Ruling:
        ruling = equals(task, original, claim, on=constraints(task.given))
        has_form = _FORMS[task.ask.kind or "simplify"](task.read(claim), original)
        return undecided("unfinished-form") if ruling.holds and not has_form else ruling

    yield each_of(task.claims(original), test)


def statement(task: Task) -> Iterator[Ruling]:
    """Of "show that". With letters in it, it may be meant only under conditions that the book leaves unsaid."""
    if len(task.ask.operands) != 1 or not (piece := task.ask.operands[0]).is_equation:
        raise Undecidable("no-subject")
    scope = task.given.scope
    scope.equations = [each for each in scope.equations if each is not piece]
    own = frozenset(name for name, each in (scope.definitions | scope.values).items() if each.piece is piece)
    with task.given.defining({}, without=own):
        relations, premises = task.given.relations(piece), constraints(task.given)
    task.is_firm = True
    for relation in relations:
        left, right = map(free_symbols, relation.parts)
        if any(map(names.is_capital, left | right)) or (left != right and not left > right) or (premises and left):
            raise Undecidable("not-determined")
        ruling = same(task, *relation.parts)
        if ruling.verdict == "refuted" and left and not right:
            raise Undecidable("not-determined")
        yield Ruling(ruling.verdict, ruling.key.replace("unequal", "false"), ruling.details, example=ruling.example)
