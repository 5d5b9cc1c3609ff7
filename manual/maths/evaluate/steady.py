"""The parts of an integrand, a summand or a differentiated term that do not vary with its variable."""

from functools import lru_cache

from manual.maths import term as t
from manual.maths.term import Term
from manual.maths.terms import unknowns

# Each part of these is evaluated just once, and by its value alone.
_PLAIN = (t.Add, t.Product, t.Quotient, t.Power, t.Negative, t.Apply, t.Call, t.Transpose, t.Norm, t.Matrix)


@lru_cache(maxsize=1 << 10)
def apart(body: Term, variable: str) -> tuple[Term, dict[str, Term]]:
    """The body with a symbol in place of each steady part, and those parts by the names of their symbols."""
    steady: dict[str, Term] = {}

    def without(term: Term) -> Term:
        if term.parts and variable not in unknowns(term):
            steady[name := f"#{len(steady)}"] = term
            return t.Symbol(name)
        return term.rebuilt(without) if isinstance(term, _PLAIN) else term

    return without(body), steady
