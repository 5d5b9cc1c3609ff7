"""Relations that hold only up to something: a remainder such as o(x²), an added constant, or a constant factor."""

from manual.check.reading.calls import is_order_of_growth
from manual.check.reading.reader import Reader
from manual.maths import term as t
from manual.maths.term import Term
from manual.maths.terms import HALF, ZERO, forms, free_symbols, minus, mul, substitute
from manual.model.undecidable import unsupported
from manual.syntax import names
from manual.syntax.notation import plain
from manual.syntax.tree import Syntax, add, integer, walk

_SMALL = frozenset({"x", "h", "t", "u", "\\epsilon", "\\varepsilon", "\\Delta x", "\\Delta t"})
_CONSTANT = frozenset({"const", "const.", "constant", "Const", "常数"})


def _last_term(side: Syntax) -> Syntax | None:
    return side.args[-1] if side.op == "add" else None


def as_remainder(reader: Reader, left: Syntax, right: Syntax) -> tuple[Term, Term] | None:
    """`f = g + o(x^n)` says that (f - g)/x^n tends to 0 with x."""
    last = _last_term(right)
    if not last or not is_order_of_growth(last) or last.args[0].name in ("\\Theta", "\\Omega"):
        return None
    order = last.args[1]
    variable = order.args[0] if order.op == "pow" and (integer(order.args[1]) or 0) > 0 else order
    if variable.name not in _SMALL or variable.op != "sym":
        return None
    with reader.binding(variable.name, counted=True):
        gap, size = minus(reader.of(left), reader.of(add(*right.args[:-1]))), reader.of(order)
    if last.args[0].name != "o":  # Between whole powers, O(x^n) is o(x^(n - 1/2)).
        gap = mul(gap, t.Power(t.Symbol(variable.name), HALF))
    return t.Limit(t.Quotient(gap, size), variable.name, ZERO, "+"), ZERO


def _is_constant(term: Syntax | None) -> bool:
    return term is not None and term.op in ("sym", "unit") and plain(term.name) in _CONSTANT


def up_to_a_constant(reader: Reader, relation: str, left: Syntax, right: Syntax) -> tuple[Term, Term] | None:
    """`∝` and `+ const` say that the sides change alike between any two values of their variable."""
    is_factor = relation == "\\propto"
    if not is_factor and not _is_constant(_last_term(right)):
        return None
    sides = [reader.of(add(*side.args[:-1]) if _is_constant(_last_term(side)) else side) for side in (left, right)]
    variables = _variables(reader) & free_symbols(sides[0]) & free_symbols(sides[1])
    if not variables or any(t.Chance in forms(side) for side in sides):
        raise unsupported("a constant whose variable is unclear")
    moved = {name: mul(HALF, t.Symbol(name)) for name in variables}
    change = t.Quotient if is_factor else minus
    return change(sides[0], substitute(sides[0], moved)), change(sides[1], substitute(sides[1], moved))


def _variables(reader: Reader) -> set[str]:
    """Those of the function that the chain starts from, as θ in `ln p(θ | x)`."""
    statement = reader.context.statement
    first = statement.chain.sides[0].tree if statement else None
    call = next((part for part in walk(first) if part.op == "apply"), None) if first else None
    if call is None:
        return set()
    return reader.context.keys(names.mentioned(call.args[1].args[0] if call.args[1].op == "given" else call.args[1]))
