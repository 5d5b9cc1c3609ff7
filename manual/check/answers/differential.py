"""Differential equations and recurrences: put the answer in, and count its constants."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from flint import fmpq

from manual.check.answers.compare import spelt
from manual.check.answers.constraints import substitute_in
from manual.check.answers.givens import Givens
from manual.check.answers.notation import Notation
from manual.check.answers.rulings import Ruling, confirmed, refuted, undecided
from manual.check.answers.scope import Definition, key_of, underived
from manual.check.answers.solving import satisfies
from manual.check.answers.task import Claim, Task, claims_in
from manual.discourse.pieces import Piece
from manual.maths import term as t
from manual.maths import terms, values
from manual.maths.compute import equations
from manual.maths.compute.calculator import midpoint
from manual.maths.derivatives import derivative, implicit_slope
from manual.maths.term import Term
from manual.maths.terms import ZERO, free_symbols, minus, number, substitute
from manual.model.undecidable import Undecidable
from manual.syntax import names
from manual.syntax.notation import plain
from manual.syntax.tokens import UPRIGHT_D
from manual.syntax.tree import Syntax, node, sym, walk
from manual.syntax.tree import free_symbols as free_names

_HAIR = fmpq(1, 10**17)
_USUAL_VARIABLES = tuple(map(sym, ("x", "t", "s", "r", "\\theta")))


def _sides(pieces: list[Piece]) -> list[Syntax]:
    return [tree for piece in pieces for tree in piece.trees]


def _derived(part: Syntax) -> tuple[Syntax, int]:
    order = 0
    while part.op == "deriv":
        part, order = part.args[0], order + 1
    if part.op == "mul" and any(a.name in ("d", UPRIGHT_D) and b == sym("y") for a, b in pairwise(part.args)):
        return sym("y"), 1
    name, primes = underived(part.args[0] if part.op == "apply" else part)
    return name, order + primes


def orders(given: Givens) -> dict[str, int]:
    """Each unknown function, with the order of its highest derivative."""
    found: dict[str, int] = {}
    for name, order in map(_derived, walk(*_sides(given.scope.equations))):
        if order and names.is_symbol(name) and not given.scope.find(key := names.label(name)):
            found[key] = max(order, found.get(key, 0))
    return dict(sorted(found.items()))


def _variable(task: Task, unknowns: dict[str, int], answers: list[Piece]) -> str:
    asked, answered = _sides(task.given.scope.equations), _sides(answers)
    for part in walk(*asked, *answered):
        is_call = part.op == "apply" and key_of(underived(part.args[0])[0]) in unknowns
        if (part.op == "deriv" and part.args[1].op == "sym") or (is_call and part.args[1] in _USUAL_VARIABLES):
            return part.args[1].name
    for trees in (asked, answered):
        if len(found := set().union(*map(free_names, trees)) & {"x", "t"} - unknowns.keys()) == 1:
            return found.pop()
        if found:
            raise Undecidable("no-variable")
    return "t" if "x" in unknowns else "x"


def _is_condition(piece: Piece, variable: str) -> bool:
    """As `y(0) = 1` and `y(t_0) = y_0` are."""
    first = piece.tree(0)
    calls = (part for part in walk(first) if part.op == "apply" and part.args[0].name != variable)
    return first.op in ("at", "either") or any(
        names.is_closed(call.args[1]) or (call is first and variable not in free_names(call.args[1])) for call in calls
    )


def solve(task: Task) -> Iterator[Ruling]:
    given, unknowns = task.given, orders(task.given)
    given.count("order")  # "A second order equation" says nothing that the equation does not.
    answers = [piece for piece in task.offered() if piece.is_equation] or task.stated()
    variable = _variable(task, unknowns, answers)
    name = next(iter(unknowns))
    if len(unknowns) == 1 and answers[-1].signs and _is_implicit(answers[-1], name):
        yield from _implicit(task, name, variable, answers[-1])
        return
    solution = _explicit(task, list(unknowns), variable, answers)
    constants = sorted(_constants(task, solution, variable))
    conditions = [piece for piece in given.scope.equations if _is_condition(piece, variable)]
    with given.defining({name: Definition(term, (variable,)) for name, term in solution.items()}):
        for piece in given.scope.equations:
            for relation in given.relations(piece, variable):
                yield from _on_each_stretch(task, relation, piece.text, variable)
                ruling = _on_an_interval(satisfies(task, relation, piece.shown, given.conditions()))
                yield undecided("part-missing") if constants and piece in conditions and not ruling.holds else ruling
    jets = [term for name, order in unknowns.items() for term in _jet(solution[name], variable, order)]
    yield from (jump for term in jets for jump in _jumps(task, term, variable))
    needed = sum(len(task.calculator.cells(term)) for term in jets)
    needed -= sum(len(task.calculator.cells(given.term(piece.tree()))) for piece in conditions)
    yield _enough(task, equations.jacobian_rank(task.calculator, jets, constants), needed)


def _switches(task: Task, term: Term, variable: str) -> list[fmpq]:
    """Where it changes from one case to another."""
    cases = [part for part in terms.walk(term) if isinstance(part, t.Cases)]
    edges = (minus(*condition.parts) for part in cases for _, conditions in part.branches for condition in conditions)
    return sorted(
        {midpoint(at) for edge in set(edges) for at in equations.roots(task.calculator, edge, variable).found}
    )


def _on_each_stretch(task: Task, relation: t.Relation, shown: str, variable: str) -> Iterator[Ruling]:
    """Sampled points may all lie before a switch."""
    for at in _switches(task, minus(*relation.parts), variable):
        yield satisfies(task, substitute_in(relation, {variable: number(at + fmpq(1, 16))}), shown)


def _jumps(task: Task, term: Term, variable: str) -> Iterator[Ruling]:
    """A solution, and each of its derivatives below the equation's order, must be continuous."""
    for at in _switches(task, term, variable):
        before, after = (task.calculator.value(term, {variable: at + side * _HAIR}) for side in (-1, 1))
        if any(values.magnitude(cell) > 1e-12 for cell in values.entries(values.subtracted(after, before))):
            yield refuted("jumps", f"{plain(variable)} = {spelt(values.widened(at, _HAIR)).text}")


def _on_an_interval(ruling: Ruling) -> Ruling:
    return confirmed("satisfies") if ruling.key == "only-positive" else ruling


def _jet(term: Term, variable: str, order: int) -> Iterator[Term]:
    for _ in range(order):
        yield term
        term = derivative(term, variable)


def _constants(task: Task, solution: dict[str, Term], variable: str) -> set[str]:
    symbols = {name for term in solution.values() for name in free_symbols(term)}
    return {name for name in symbols - {variable} if not task.given.scope.mentions(name)}


def _enough(task: Task, found: int, needed: int) -> Ruling:
    if found >= needed or (task.given.has("particular") and not task.given.has("general")):
        return confirmed("satisfies", exactly=True)
    is_sure = task.given.has("general") or not task.given.question.is_loose
    return refuted("too-few", str(needed), str(found)) if is_sure else undecided("part-missing")


def _is_implicit(piece: Piece, name: str) -> bool:
    first, last = piece.tree(0), piece.tree()
    is_solved = names.is_name(first) and name not in names.mentioned(last)
    return not is_solved and name in names.mentioned(first, last)


def _explicit(task: Task, unknowns: list[str], variable: str, answers: list[Piece]) -> dict[str, Term]:
    """A function for each unknown: by name, or as the entries of one vector."""
    claims = claims_in(answers)
    named = [(key_of(claim.label), claim) for claim in claims if claim.label and key_of(claim.label) in unknowns]
    if len(dict(named)) == len(unknowns):
        if len(named) > len(unknowns) and task.reply.is_marked:
            raise Undecidable("several")
        task.is_firm |= claims[-1] is named[-1][1]
        return {name: _function(task, claim, variable) for name, claim in named}
    if len(claims) != 1 or named or (claims[0].label and not names.is_name(claims[0].label)):
        raise Undecidable("no-answer")
    term = _function(task, claims[0], variable)
    cells = [term] if len(unknowns) == 1 else task.calculator.cells(term)
    if len(cells) != len(unknowns):
        raise Undecidable("no-answer")
    return dict(zip(unknowns, cells, strict=True))


def _function(task: Task, claim: Claim, variable: str) -> Term:
    return task.given.fixed(task.read(claim, variable, constants=True), variable)


def _implicit(task: Task, name: str, variable: str, answer: Piece) -> Iterator[Ruling]:
    """Of a first order equation: the slope along the curve must be the one that the equation asks for."""
    given = task.given
    sides = (replace(claims_in([answer])[0], tree=answer.tree(at)) for at in (0, -1))
    level = minus(*(given.fixed(task.read(side, variable, name, constants=True)) for side in sides))
    slope = implicit_slope(level, name, variable)
    constants = sorted(_constants(task, {name: level}, variable) - {name})
    conditions = [piece for piece in given.scope.equations if _is_condition(piece, variable)]
    if orders(given)[name] > 1 or (conditions and constants):
        raise Undecidable("no-answer")

    def along(notation: Notation, tree: Syntax) -> Term | None:
        if tree.op in ("sym", "deriv") and _derived(tree) == (sym(name), 1):
            return slope
        return None

    given.specials.append(along)
    for piece in given.scope.equations:
        if piece in conditions:
            point = {variable: given.term(piece.tree(0).args[-1]), name: given.read(piece)}
            yield satisfies(task, t.Relation("=", substitute(level, point), ZERO), piece.shown)
            continue
        steps = {"d" + variable: number(1), "d" + name: slope}
        relation = substitute_in(given.relations(piece)[0], steps)
        ruling = satisfies(task, relation, piece.shown)
        yield ruling if ruling.holds else satisfies(task, relation, piece.shown, [t.Relation("=", level, ZERO)])
    yield _enough(task, equations.jacobian_rank(task.calculator, [level], constants), 1 - len(conditions))


def recurrence(task: Task) -> Iterator[Ruling]:
    given, scope = task.given, task.given.scope
    (family, rule), *others = scope.recurrences.items()
    members = [part for part in walk(*rule.trees) if part.op == "sub" and names.family(part)[0] == family]
    indices = set().union(*(free_names(member.args[0]) for member in members))
    if others or len(indices) != 1:
        raise Undecidable("no-variable")
    index, (*_, claim) = indices.pop(), task.values()
    formula = task.read(claim, index, constants=True)
    task.is_firm |= claim.label is not None and claim.label == node("sub", sym(index), name=members[0].name)
    starts = [
        each.piece for name, each in scope.values.items() if each.piece and name.startswith(members[0].name + "_")
    ]
    scope.used.update(piece for piece in scope.conditions if free_names(piece.tree(0)) == {index})
    with given.defining({family: Definition(formula, (index,))}):
        for piece in (rule, *starts):
            sides = (substitute(formula, {index: given.term(piece.tree(0).args[0])}), given.read(piece))
            yield satisfies(task, given.relations(piece)[0] if piece is rule else t.Relation("=", *sides), piece.shown)
    shifts = [task.calculator.value(given.term(member.args[0]), {index: fmpq(0)}) for member in members]
    order = int(max(shifts) - min(shifts))
    run = [substitute(formula, {index: number(at + 1)}) for at in range(order)]
    constants = sorted(_constants(task, {family: formula}, index))
    yield _enough(task, equations.jacobian_rank(task.calculator, run, constants), order - len(starts))
