"""A term as plain text, to show how a step was read."""

import re
from typing import assert_never

from manual.maths import term as t
from manual.maths.term import Term
from manual.syntax.notation import RAISED, plain

_BRACKETS = re.compile(r"(?:\d\|)?\(\)$")  # the end of an unknown function's key
_VARIABLE = re.compile(r"(?<![\w)\]·])·+(?![^\W²³]|[(·])")
_TIMES = {"plain": "·", "dot": "·", "cross": "×", "entrywise": "⊙"}
_BIG = {"sum": "Σ", "product": "Π"}


def spell_relation(relation: t.Relation) -> str:
    return f"{spell(relation.left)} {plain(relation.sign)} {spell(relation.right)}"


def spell(term: Term) -> str:
    match term:
        case t.Number(name) | t.Symbol(name) | t.Constant(name) | t.Unit(name):
            return plain(name)
        case t.Eye():
            return "I"
        case t.Member(name, indices):
            return f"{plain(name)}[{_listed(indices)}]"
        case t.Call(name, arguments) if written := as_written(name, [spell(each) for each in arguments]):
            return plain(written)
        case t.Apply("logb", (number, base)):
            return f"log_{_tight(base)}({spell(number)})"
        case t.Call(name, arguments) | t.Apply(name, arguments):
            return f"{plain(_BRACKETS.sub('', name))}({_listed(arguments)})"
        case t.Chance(table, event, given):
            return f"{table}({' | '.join(_event(each) for each in (event, given) if each.members)})"
        case t.Add(terms):
            return " + ".join(_within(each, t.Add) for each in terms).replace("+ -", "- ")
        case t.Negative(operand):
            return "-" + _within(operand, t.Add, t.Negative)
        case t.Product(factors, kind):
            return _TIMES[kind].join(_within(each, t.Add, t.Negative, t.Quotient) for each in factors)
        case t.Quotient(top, bottom):
            return f"{_tight(top)}/{_tight(bottom)}"
        case t.Power(base, exponent):
            return _tight(base) + RAISED.get(spell(exponent), f"^{_tight(exponent)}")
        case t.Percent(operand):
            return _tight(operand) + "%"
        case t.Transpose(operand):
            return _tight(operand) + "ᵀ"
        case t.Norm(operand, kind):
            return f"|{spell(operand)}|" if kind == "bars" else f"‖{spell(operand)}‖" + f"_{plain(kind)}" * bool(kind)
        case t.Matrix(cells, columns):
            width = columns or 1
            return "[" + "; ".join(_listed(cells[at : at + width]) for at in range(0, len(cells), width)) + "]"
        case t.Entry(base, indices):
            return f"{_tight(base)}[{', '.join(spell(index) if index else ':' for index in indices)}]"
        case t.Density(arguments):
            return f"N({spell(arguments[0])} | {_listed(arguments[1:])})"
        case t.Cases(branches):
            rows = (" if ".join([spell(value), *map(spell_relation, conditions)]) for value, conditions in branches)
            return "{" + "; ".join(rows) + "}"
        case t.Derivative(body, target):
            return f"∂({spell(body)})/∂{spell(target)}"
        case t.Antiderivative(body, variable):
            return _bound("∫", variable, "", body)
        case t.Series(body, variable, lower, upper, kind):
            return _bound(_BIG.get(kind, kind), variable, f"={spell(lower)}..{spell(upper)}", body)
        case t.SumOver(body, variable, _, is_integral):
            return _bound("∫" if is_integral else "Σ", variable, "", body)
        case t.Integral(body, variable, lower, upper):
            return _bound("∫", variable, f"={spell(lower)}..{spell(upper)}", body)
        case t.NormalMean(body, variable):
            return _bound("E", variable, "∼N(0, 1)", body)
        case t.Limit(body, variable, target, side):
            return _bound("lim", variable, f"→{spell(target)}{side}", body)
        case t.At() if call := primed(term):
            return spell(call)
        case t.At(body, variable, value):
            return f"({spell(body)} at {plain(variable)} = {spell(value)})"
        case _:
            assert_never(term)


def primed(term: t.At) -> t.Call | None:
    """A derivative of an unknown function at a point, as people write it: f''(a)."""
    body, variable, primes = term.body, t.Symbol(term.variable), ""
    while isinstance(body, t.Derivative) and body.target == variable:
        body, primes = body.body, primes + "'"
    if isinstance(body, t.Call) and body.parts == (variable,) and _BRACKETS.search(body.function):
        return t.Call(f"{_BRACKETS.sub('', body.function)}{primes}()", (term.value,))
    return None


def as_written(key: str, arguments: list[str]) -> str | None:
    """The key of a quantity that is known only by how it is written, with its variables back in place of their dots."""
    if {len(dots) for dots in _VARIABLE.findall(key)} != set(range(1, len(arguments) + 1)):
        return None
    written = _VARIABLE.sub(lambda dots: arguments[len(dots[0]) - 1], key)
    return None if "··" in written else written  # a dot is a product too, and these cannot be told apart


def _listed(terms: tuple[Term, ...]) -> str:
    return ", ".join(map(spell, terms))


def _within(term: Term, *loose: type[Term]) -> str:
    return f"({spell(term)})" if isinstance(term, loose) else spell(term)


def _tight(term: Term) -> str:
    return _within(term, t.Add, t.Negative, t.Product, t.Quotient, t.Power)


def _bound(sign: str, variable: str, limits: str, body: Term) -> str:
    return f"{sign}[{plain(variable)}{limits}]({spell(body)})"


def _event(event: t.Event | str) -> str:
    if isinstance(event, str):
        return plain(event)
    members = [
        f"({_event(each)})" if isinstance(each, t.Event) and each.op != "not" else _event(each)
        for each in event.members
    ]
    return {"and": ", ", "or": " or "}[event.op].join(members) if event.op != "not" else f"not {members[0]}"
