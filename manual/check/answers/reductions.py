"""Each arrow of a row reduction is a step: its operations must give the next matrix, or some operations must."""

from functools import partial

from flint import fmpq_mat

from manual.check.answers.compare import spelt
from manual.check.answers.reasons import reason
from manual.check.decide.backstop import guarded
from manual.check.reading.meaning import term_of
from manual.check.setting import context_for
from manual.discourse.reductions import Arrow
from manual.discourse.section import read_claim
from manual.maths import values
from manual.maths.compute.calculator import Calculator
from manual.maths.evaluate.evaluator import Budget
from manual.maths.obligation import World
from manual.maths.terms import free_symbols, unknowns
from manual.maths.values import Undefined, Value
from manual.model.document import Token
from manual.model.undecidable import Undecidable
from manual.model.verdicts import Judgement, Setting, Step, Verdict
from manual.model.verdicts import Value as Spelt
from manual.syntax import names
from manual.syntax.chains import Side
from manual.syntax.tree import Syntax, integer, sym, walk
from manual.tex import formula, join

_SWAPS = ("\\leftrightarrow", "\\longleftrightarrow", "\\leftrightarrows", "\\rightleftarrows")
_ASSIGNS = ("\\to", "\\rightarrow", "\\leftarrow", "\\gets", "\\mapsto", "=", ":=")


def _value(tree: Syntax | None, at: dict[str, Value]) -> Value:
    """Of an expression with no symbols but those given."""
    if tree is None:
        raise Undecidable("unfinished")
    term = term_of(context_for(read_claim(formula("0")), Setting(), [tree]), tree)
    if unknowns(term) - at.keys() or unknowns(term) != free_symbols(term):
        raise Undecidable("not-determined")
    try:
        return Calculator(World(), Budget()).value(term, at)
    except Undefined:
        raise Undecidable("undefined") from None


def _row_number(part: Syntax) -> int | None:
    return integer(part.args[0]) if part.op == "sub" and names.letter(part.name) in ("R", "r") else None


def _as_letters(tree: Syntax) -> Syntax:
    return sym(f"row{number}") if (number := _row_number(tree)) else tree.rebuilt(_as_letters)


def _operated(rows: list[Value], operation: list[Token]) -> list[list[Value]]:
    """What one operation may make of the rows. Where it names no row to replace, any of its own may be meant."""
    cut = next((at for at, token in enumerate(operation) if token.text in (*_SWAPS, *_ASSIGNS)), None)
    trees = [Side(side).tree for side in ([operation] if cut is None else [operation[:cut], operation[cut + 1 :]])]
    used = [number for part in walk(*filter(None, trees)) if (number := _row_number(part))]
    if None in trees or not used or max(used) > len(rows):
        raise Undecidable("unparsed", join(operation))
    if cut is not None and operation[cut].text in _SWAPS:
        order = {used[0] - 1: used[-1] - 1, used[-1] - 1: used[0] - 1}
        return [[rows[order.get(at, at)] for at in range(len(rows))]]
    *named, combination = sorted(filter(None, trees), key=lambda tree: not _row_number(tree))
    new = _value(_as_letters(combination), {f"row{at}": row for at, row in enumerate(rows, 1)})
    targets = [_row_number(tree) for tree in named] or used
    return [[new if at == target else row for at, row in enumerate(rows, 1)] for target in dict.fromkeys(targets)]


def _results(matrix: Value, operations: list[list[Token]]) -> list[Value]:
    states = [[values.matrix(1, matrix.ncols(), row) for row in matrix.tolist()]]
    for operation in operations:
        states = [after for rows in states for after in _operated(rows, operation)][:64]
    return [
        values.matrix(*values.shape(matrix), [cell for row in rows for cell in values.entries(row)]) for rows in states
    ]


def _said(verdict: Verdict, key: str, *details: str | Spelt) -> Judgement:
    return Judgement(verdict, reason(key, *details), key=key)


def _judge(arrow: Arrow, before: Value, after: Value) -> Judgement | None:
    """None where the arrow may be something else: a column operation, or a map of one matrix to another."""
    is_equivalent = before.rref()[0] == after.rref()[0]
    try:
        results = _results(before, arrow.operations) if arrow.operations else []
    except Undecidable:
        results = []
    if after in results:
        return _said("proved", "operated")
    if results:
        return (
            _said("undecided", "other-operations")
            if is_equivalent
            else _said("refuted", "misoperated", spelt(results[0]))
        )
    if is_equivalent:
        return _said("proved", "equivalent")
    by_columns = before.transpose().rref()[0] == after.transpose().rref()[0]
    return _said("refuted", "other-rows") if arrow.is_by_rows and not by_columns else None


def _decided(arrow: Arrow) -> Judgement | None:
    try:
        before, after = (_value(Side(side).tree, {}) for side in (arrow.before, arrow.after))
    except Undecidable:
        return None
    if type(before) is not fmpq_mat or type(after) is not fmpq_mat or values.shape(before) != values.shape(after):
        return None
    is_rounded = any("." in token.text for token in arrow.after)
    found = _judge(arrow, before, after)
    return None if found and found.verdict == "refuted" and (is_rounded or arrow.is_inexact) else found


def reduction_steps(arrows: list[Arrow]) -> list[Step]:
    steps = []
    for arrow in arrows:
        if found := guarded(partial(_decided, arrow), lambda judgement: judgement):
            tex = f"{join(arrow.before)}\\to {join(arrow.after)}"
            steps.append(Step(min(arrow.before[0].start, arrow.at), arrow.after[-1].end, arrow.at, tex, found))
    return steps
