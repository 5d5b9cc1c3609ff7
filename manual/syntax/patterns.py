"""Sums and products written with `\\cdots`, closed into ones with an index."""

from fractions import Fraction
from itertools import pairwise

from manual.syntax.tree import (
    DOTS,
    INFINITY,
    ONE,
    ZERO,
    Form,
    Syntax,
    add,
    literal,
    mul,
    node,
    num,
    sym,
    unwrapped,
)

_INDEX = sym("\\kappa_{\\dots}")
Linear = dict[str, Fraction]  # coefficients by symbol; "" is the constant


class _NoPattern(Exception):
    pass


def close_sum(terms: list[Syntax]) -> Syntax:
    unsigned = [DOTS if term == node("neg", DOTS) else term for term in terms]
    return _closed("sum", unsigned, are_subtracted=unsigned != terms) if DOTS in unsigned else add(*terms)


def close_product(factors: list[Syntax]) -> Syntax:
    flat = [part for factor in factors for part in _factors(factor)]
    return _closed("prod", flat)


def _factors(tree: Syntax) -> tuple[Syntax, ...]:
    is_product = tree.op == "apply" and tree.args[0].op == "sym" and tree.args[0].name in ("n", "m", "k", "N", "x")
    return tree.args if is_product else (tree,)


def _closed(op: Form, parts: list[Syntax], *, are_subtracted: bool = False) -> Syntax:
    """The longest run before the dots that shares one form with all that follows them, or with their first."""
    if parts.count(DOTS) == 1:
        at = parts.index(DOTS)
        before, after = parts[:at], parts[at + 1 :]
        for shown in range(min(len(before), 5), 0, -1):
            for closing in range(min(len(after), 3), 0 if after else -1, -1):
                head, rest = before[:-shown], after[closing:]
                # A term that looks like the run but does not fit it shows that the guess is wrong.
                if (head and _alike(head[-1], before[-shown]) and shown < 5) or (rest and _alike(rest[0], after[0])):
                    continue
                try:
                    run = _run(op, before[-shown:], after[:closing], are_subtracted=are_subtracted)
                except _NoPattern:
                    continue
                return (add if op == "sum" else mul)(*head, *run, *rest)
    return Syntax("add" if op == "sum" else "dot", tuple(parts))  # The dots stay, for a reading to refuse.


def _alike(first: Syntax, second: Syntax) -> bool:
    first, second = _unsigned(first), _unsigned(second)
    return first.op == second.op and (first.op != "sym" or first == second)


def _unsigned(term: Syntax) -> Syntax:
    return unwrapped(term.args[0] if term.op == "neg" else term)


def _run(op: Form, first: list[Syntax], last: list[Syntax], *, are_subtracted: bool) -> list[Syntax]:
    """One series, if the signs follow a pattern too. If not, the dots stand only for the terms between."""
    if not last and len(first) < 3:
        raise _NoPattern
    counts: list[Linear] = []
    general = _general([_unsigned(term) for term in first], [_unsigned(term) for term in last], counts)
    if not counts or any(count != counts[0] for count in counts):
        raise _NoPattern

    def series(term: Syntax, *bounds: Syntax) -> Syntax:
        return node("pattern", node(op, term, _INDEX, *bounds))

    signs = [term.op == "neg" for term in first]
    alternates = len(signs) > 1 and all(a != b for a, b in pairwise(signs))
    if alternates and (not last or _ends_in_turn(counts[0], signs[0] != (last[-1].op == "neg"))):
        general = mul(node("pow", num(-1), _INDEX), general)
    elif len({*signs, are_subtracted, *(term.op == "neg" for term in last)}) > 1:
        if not last or (alternates and (len(signs) > 2 or are_subtracted != signs[-1])):
            raise _NoPattern
        between = series(general, num(len(first)), _expr(_combined(counts[0], {"": Fraction(len(last))}, -1)))
        return [*first, node("neg", between) if are_subtracted else between, *last]
    return [series(node("neg", general) if signs[0] else general, ZERO, _expr(counts[0]) if last else INFINITY)]


def _ends_in_turn(steps: Linear, has_turned: bool) -> bool:
    """Is the last sign the one that so many changes of sign lead to?"""
    return all(value % 2 == (has_turned and not name) for name, value in steps.items())


def _general(first: list[Syntax], last: list[Syntax], counts: list[Linear]) -> Syntax:
    """The term at `_INDEX`, from the first terms and the last. Each place that moves adds its count of steps."""
    terms = [unwrapped(term) for term in first + last]
    model = terms[-1]
    if all(term == model for term in terms):
        return model
    forms = [form for term in terms if (form := _linear(term)) is not None]
    if len(forms) == len(terms):
        try:
            return _arithmetic(forms[: len(first)], forms[len(first) :], counts)
        except _NoPattern:
            if model.op == "num":
                return _geometric([form[""] for form in forms if set(form) == {""}], len(first), len(last), counts)
    if model.op == "pow":
        terms = [term if term.op == "pow" else node("pow", term, ONE) for term in terms]
    if not model.args or any((t.op, t.name, len(t.args)) != (model.op, model.name, len(model.args)) for t in terms):
        raise _NoPattern
    places = zip(*(term.args for term in terms), strict=True)
    parts = [_general(list(place[: len(first)]), list(place[len(first) :]), counts) for place in places]
    return node("paren", Syntax(model.op, tuple(parts), model.name))


def _arithmetic(first: list[Linear], last: list[Linear], counts: list[Linear]) -> Syntax:
    steps = [_combined(b, a, -1) for run in (first, last) for a, b in pairwise(run)]
    span = _combined(last[-1], first[0], -1) if last else {}
    if not steps:
        # With one term at each end, only a step of one is implied.
        leading = next((value for name, value in span.items() if name), span[""])
        steps = [{"": Fraction(1 if leading > 0 else -1)}]
    if any(step != steps[0] for step in steps) or set(steps[0]) != {""} or not steps[0][""]:
        raise _NoPattern
    count = _combined({}, span, 1 / steps[0][""])
    if any(value.denominator != 1 for value in count.values()):
        raise _NoPattern
    if last and set(count) == {""}:
        doubles = len(first) == 2 and len(last) == 1 and set(first[0]) == {""} and first[0][""] == steps[0][""]
        if count[""] < len(first) or (doubles and ((count[""].numerator + 1) & count[""].numerator) == 0):
            raise _NoPattern  # 2 + 4 + ... + 64 may as well double
    counts.append(count)
    return node("paren", add(_expr(first[0]), mul(num(steps[0][""]), _INDEX)))


def _geometric(values: list[Fraction], shown: int, closing: int, counts: list[Linear]) -> Syntax:
    if shown < 3 or len(values) != shown + closing or not all(values):
        raise _NoPattern
    ratio = values[1] / values[0]
    powers = [values[0] * ratio**count for count in range(200)]
    if values[:shown] != powers[:shown] or any(value not in powers for value in values[shown:]):
        raise _NoPattern
    counts.append({"": Fraction(powers.index(values[-1]) if closing else 0)})
    return node("paren", mul(num(values[0]), node("pow", num(ratio), _INDEX)))


def _linear(tree: Syntax) -> Linear | None:
    tree = unwrapped(tree)
    if tree.op == "num":
        return {"": literal(tree.name)}
    if tree.op == "sym":
        return {"": Fraction(0), tree.name: Fraction(1)}
    if tree.op not in ("add", "neg", "mul"):
        return None
    parts = [form for argument in tree.args if (form := _linear(argument)) is not None]
    if len(parts) < len(tree.args):
        return None
    if tree.op == "mul":
        return _combined({}, parts[1], parts[0][""]) if len(parts) == 2 and set(parts[0]) == {""} else None
    total: Linear = {}
    for part in parts:
        total = _combined(total, part, -1 if tree.op == "neg" else 1)
    return total


def _combined(base: Linear, other: Linear, factor: int | Fraction) -> Linear:
    total = {
        name: base.get(name, Fraction(0)) + other.get(name, Fraction(0)) * factor
        for name in sorted({"", *base, *other})
    }
    return {name: value for name, value in total.items() if value or not name}


def _expr(form: Linear) -> Syntax:
    return add(*(mul(num(value), sym(name)) if name else num(value) for name, value in form.items()))
