"""Equations, systems and inequalities: every solution that is given must be one, and none may be missing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from manual.check.answers.compare import paired, same, spelt
from manual.check.answers.constraints import admissible, constraints, substitute_in, unknowns_of
from manual.check.answers.rulings import Ruling, confirmed, refuted, undecided
from manual.check.answers.scope import Definition, is_label
from manual.check.answers.sets import claimed_set, is_the_set
from manual.check.answers.task import Claim, Task, claims_in
from manual.check.explain.spelling import spell_relation
from manual.check.explain.typesetting import relation_tex
from manual.maths import term as t
from manual.maths import values
from manual.maths.compute import equations
from manual.maths.compute.calculator import Calculator
from manual.maths.derivatives import derivative
from manual.maths.term import Term
from manual.maths.terms import ZERO, forms, free_symbols, minus, substitute
from manual.model.undecidable import Undecidable
from manual.model.verdicts import Value
from manual.syntax import names
from manual.syntax.notation import plain
from manual.syntax.tokens import is_bold
from manual.syntax.tree import free_symbols as free_names

Solution = dict[str, Term]


def wanted(task: Task) -> list[str]:
    """The unknowns that the question names."""
    labels = [piece.tree() for piece in task.ask.operands if is_label(piece)]
    unknown = [each for each in labels if names.is_symbol(each) and not task.given.scope.find(each.name)]
    return [name for name in map(names.label, unknown) if not task.given.scope.find(name)]


def _array(task: Task) -> str | None:
    """The one vector or matrix that is not given."""
    scope = task.given.scope
    symbols = {name for tree in scope.trees for name in free_names(tree) if not scope.find(name)}
    arrays = [
        name for name in symbols if (is_bold(name) or names.is_capital(name)) and names.letter(name) not in "IET0"
    ]
    return arrays[0] if len(arrays) == 1 and scope.has_matrices else None


def are_all(task: Task, unknowns: list[str]) -> bool:
    """Are these the only unknowns of the question's equations?"""
    if _array(task) in unknowns:
        return True
    return unknowns_of(constraints(task.given)) == sorted(unknowns) and not task.calculator.world.imaginary


def solve(task: Task) -> Iterator[Ruling]:
    scope = task.given.scope
    if array := _array(task):
        yield from _for_a_matrix(task, array)
        return
    # In a system, `y = 2x` is an equation like the others.
    solved = {
        name: each for name, each in (scope.definitions | scope.values).items() if _is_solved_for(task, name, each)
    }
    with task.given.defining({}, without=frozenset(solved)):
        relations = [
            relation for each in solved.values() if each.piece for relation in task.given.relations(each.piece)
        ]
        relations += constraints(task.given)
        if not relations and task.ask.kind == "solve":  # the zeros of an expression
            relations = [t.Relation("=", task.given.fixed(task.subject()), ZERO)]
        yield from _for_numbers(task, relations)


def _is_solved_for(task: Task, name: str, definition: Definition) -> bool:
    piece = definition.piece
    is_plain = piece is not None and not definition.parameters and piece.tree().op not in ("matrix", "tuple", "angle")
    return is_plain and not wanted(task) and names.letter(name) in "xyzw" and len(task.given.question.pieces) > 1


def _for_numbers(task: Task, relations: list[t.Relation]) -> Iterator[Ruling]:
    unknowns = unknowns_of(relations)
    if not unknowns or any(map(names.is_capital, unknowns)):
        raise Undecidable("no-variable")
    if task.given.has("positive"):
        relations += [t.Relation(">", t.Symbol(name), ZERO) for name in unknowns]
    has_equations = any(each.sign == "=" for each in relations)
    if len(unknowns) == 1:
        yield from (_roots if has_equations else _inequality)(task, relations, unknowns[0])
    elif has_equations and set(wanted(task)) <= set(unknowns):
        unknowns = wanted(task) or unknowns  # The other letters are parameters.
        yield from _system(task, relations, unknowns, _solutions(task, unknowns))
    else:
        raise Undecidable("no-variable")


def _inequality(task: Task, relations: list[t.Relation], unknown: str) -> Iterator[Ruling]:
    calculator, gaps = task.calculator, [minus(*each.parts) for each in relations]
    edges = [root for gap in gaps for root in equations.roots(calculator, gap, unknown).found]
    edges += [at for gap in gaps for at in equations.corners(calculator, gap, unknown)]
    claimed = [] if task.reply.says_none and not task.offered() else claimed_set(task, unknown)
    yield is_the_set(claimed, lambda at: calculator.meets(relations, {unknown: at}), edges)


def _roots(task: Task, relations: list[t.Relation], unknown: str) -> Iterator[Ruling]:
    pieces = task.offered()
    listed = [
        each for each in pieces if not each.signs or names.letter(names.label(each.tree(0))) == names.letter(unknown)
    ]
    if any(set(each.signs) - {"=", "\\approx", "\\in"} for each in listed) or not (listed or task.reply.says_none):
        raise Undecidable("no-answer")
    task.is_firm &= listed == pieces
    claims = claims_in(listed)
    is_complex = any("i" in free_names(claim.tree) for claim in claims) and not task.given.has("real")
    world = replace(task.calculator.world, imaginary=is_complex or task.calculator.world.imaginary)
    calculator = Calculator(world, task.calculator.budget)
    gap = minus(*next(each for each in relations if each.sign == "=").parts)
    if t.Limit in forms(gap):
        yield from _put_in(task, relations, unknown, claims)
        return
    if t.Matrix in forms(gap):  # One entry gives the candidates, and the others then test them.
        gap = next((cell for cell in calculator.cells(gap) if not same(task, cell, ZERO).holds), ZERO)
    within = _bounds(task, unknown)
    roots = equations.roots(calculator, gap, unknown, within)
    found = [root for root in roots.found if calculator.meets(relations, {unknown: root})]
    found = list(filter(equations.is_real, found)) if task.given.has("real") else found
    right = listing(found) if roots.is_exact and found else None
    rulings, missing = paired(task, found, claims)
    for claim, ruling in zip(claims, rulings, strict=True):
        if ruling:
            yield ruling
        elif calculator.meets(relations, {unknown: (value := task.number(claim.tree, claim.sign))}):
            yield undecided("not-determined")
        else:
            yield replace(refuted("no-root", spelt(value), right=right), span=claim.span if len(claims) == 1 else None)
    if missing and not (claims and task.given.has("particular")):
        yield _missing(task, f"{plain(unknown)} = {spelt(missing[0]).text}", right)
    else:
        yield confirmed("all-roots", exactly=roots.is_exact)


def _put_in(task: Task, relations: list[t.Relation], unknown: str, claims: list[Claim]) -> Iterator[Ruling]:
    """An equation with a limit in it is too dear to search, and is set so that one value fits."""
    for claim, relation in product(claims, relations):
        placed = substitute_in(relation, {unknown: task.read(claim)})
        yield (
            satisfies(task, placed, Value(spell_relation(relation), relation_tex(relation)))
            if relation.sign == "="
            else undecided("unmet")
        )


def _bounds(task: Task, unknown: str) -> equations.Interval | None:
    ends = task.given.interval(unknown)
    return ends and (task.calculator.value(ends[0]), task.calculator.value(ends[1]))


def listing(found: Sequence[values.Value]) -> Value:
    parts = list(map(spelt, found))
    return Value(", ".join(each.text for each in parts), ",\\ ".join(each.tex for each in parts))


def _missing(task: Task, solution: str, right: Value | None = None) -> Ruling:
    """Words that we do not understand may rule a solution out, and so may the working before its last sentence."""
    is_sure = not task.given.question.is_loose and (task.reply.is_marked or not task.reply.working)
    return refuted("missing", solution, right=right) if is_sure else undecided("maybe-missing", solution)


def _solutions(task: Task, unknowns: list[str]) -> list[Solution]:
    """From `x = 1, y = 2`, once for each solution, or from points."""
    found: list[Solution] = []
    for claim in claims_in(task.offered()):
        label, term = claim.label and names.label(claim.label), task.read(claim, *unknowns, constants=True)
        if label in unknowns and claim.sign > 0:
            found += [{}] * (not found or label in found[-1])
            found[-1][label] = term
        elif t.Matrix in forms(term) and len(cells := task.calculator.cells(term)) == len(unknowns):
            order = [names.label(each) for each in claim.label.args] if claim.label else []
            found.append(dict(zip(order if set(order) == set(unknowns) else _in_order(unknowns), cells, strict=True)))
        else:
            raise Undecidable("no-answer")
    if not found and not task.reply.says_none:
        raise Undecidable("no-answer")
    task.is_firm &= task.reply.is_marked or all(len(each) == len(unknowns) for each in found)
    return found


def _in_order(unknowns: list[str]) -> list[str]:
    if "w" in unknowns and "x" in unknowns:  # It comes first in some books and last in others.
        raise Undecidable("no-answer")
    return unknowns


def _for_a_matrix(task: Task, name: str) -> Iterator[Ruling]:
    """Its entries are the unknowns, and the answer shows how many there are."""
    *_, claim = task.values()
    entries = (f"{names.letter(name)}_{{{at}}}" for at in range(1, equations.MAX_UNKNOWNS))
    term = task.read(claim, *entries, constants=True)
    cells, columns = task.calculator.cells(term), values.shape(task.calculator.anywhere(term))[1]
    unknowns = [f"{names.letter(name)}_{{{at + 1}}}".lower() for at in range(len(cells))]
    with task.given.defining({name: Definition(t.Matrix(tuple(map(t.Symbol, unknowns)), columns))}):
        relations = constraints(task.given)
    if not relations or set(unknowns_of(relations)) - set(unknowns):
        raise Undecidable("no-variable")
    for ruling in _system(task, relations, unknowns, [dict(zip(unknowns, cells, strict=True))]):
        yield replace(ruling, span=claim.span)


def satisfies(task: Task, relation: t.Relation, shown: str | Value, on: Sequence[t.Relation] = ()) -> Ruling:
    """`relation` has the answer put into it, and `shown` is how the question writes it."""
    ruling = same(task, *relation.parts, on=on)
    if ruling.verdict == "refuted" and ruling.example:
        return replace(ruling, key="unsatisfied" + "-at" * bool(ruling.example.point), details=(*ruling.details, shown))
    return ruling


def _system(task: Task, relations: list[t.Relation], unknowns: list[str], found: list[Solution]) -> Iterator[Ruling]:
    calculator, gaps = task.calculator, [minus(*each.parts) for each in relations if each.sign == "="]
    for solution in found:
        for each in relations:
            placed = substitute_in(each, solution)
            if each.sign == "=":
                ruling = satisfies(task, placed, Value(spell_relation(each), relation_tex(each)))
                is_partial = any(name not in solution for name in unknowns)
                is_closed = not any(map(free_symbols, solution.values()))
                yield undecided("part-missing") if is_partial and is_closed and not ruling.holds else ruling
            elif unknowns_of([placed]) or not calculator.meets([placed], {}):
                yield undecided("unmet")
    is_linear = all(free_symbols(derivative(gap, name)).isdisjoint(unknowns) for gap in gaps for name in unknowns)
    has_parameters = unknowns_of(relations) != sorted(unknowns)
    if has_parameters and not (is_linear and found and len(gaps) == len(unknowns)):
        raise Undecidable("not-determined")
    if is_linear and len(gaps) == len(relations):
        yield _all_of_a_linear_system(task, gaps, unknowns, found)
        return
    if any(free_symbols(term) for solution in found for term in solution.values()) or not found:
        raise Undecidable("not-determined")
    for place in admissible(task, relations, unknowns):
        if not any(all(values.agree(place[name], calculator.value(each[name])) for name in each) for each in found):
            yield _missing(task, ", ".join(f"{plain(name)} = {spelt(place[name]).text}" for name in unknowns))
            return
    yield confirmed("searched")


def _all_of_a_linear_system(task: Task, gaps: list[Term], unknowns: list[str], found: list[Solution]) -> Ruling:
    """There must be as many free parameters as the rank leaves."""
    calculator = task.calculator
    rank = equations.jacobian_rank(calculator, gaps, unknowns)
    if not found:
        scale = t.Symbol("#")
        scaled = {name: t.Quotient(t.Symbol(name), scale) for name in unknowns}
        wider = equations.jacobian_rank(
            calculator, [t.Product((scale, substitute(g, scaled))) for g in gaps], [*unknowns, "#"]
        )
        return confirmed("inconsistent", exactly=True) if wider > rank else refuted("has-solution")
    whole = [found[0].get(name, t.Symbol(name)) for name in unknowns]
    parameters = {name for gap in gaps for name in free_symbols(gap)} - set(unknowns)
    free = equations.jacobian_rank(
        calculator, whole, sorted({name for term in whole for name in free_symbols(term)} - parameters)
    )
    if free >= len(unknowns) - rank or task.given.has("particular"):
        return confirmed("all-solutions", exactly=True)
    # A family may be followed by examples, but only an answer that stands alone is surely meant as all.
    return refuted("too-few", str(len(unknowns) - rank), str(free)) if len(found) == 1 else undecided("part-missing")
