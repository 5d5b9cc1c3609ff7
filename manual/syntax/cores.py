"""The parts in which two sides differ. What is written alike around them need not be understood."""

from collections import Counter

from manual.syntax.tree import DOTS, PRODUCTS, ZERO, Syntax, add, sym, unwrapped, walk

Pair = tuple[Syntax, Syntax]
_ONE_TO_ONE = frozenset({"exp", "ln", "log", "sqrt"})


def core(left: Syntax, right: Syntax) -> Pair | None:
    """The sides are equal if these are, and in general only then. None if nothing comes off."""
    whole = pair = unwrapped(left), unwrapped(right)
    while pair[0] != pair[1] and (inner := _peeled(*pair)):
        pair = unwrapped(inner[0]), unwrapped(inner[1])
    return None if pair == whole else pair


def _peeled(left: Syntax, right: Syntax) -> Pair | None:
    if left.op != right.op or left.name != right.name or not left.args:
        return None
    # Dots take their meaning from their neighbours.
    if any(DOTS in (part, *part.args[:1]) for part in (*left.args, *right.args)):
        return None
    if left.op == "add":
        return _without_shared_terms(left, right)
    if left.op in PRODUCTS:
        return _without_shared_factors(left, right)
    if len(left.args) != len(right.args):
        return None
    differing = [pair for pair in zip(left.args, right.args, strict=True) if pair[0] != pair[1]]
    is_exponent = left.op == "pow" and left.args[0] == right.args[0] == sym("e")
    is_one_to_one = left.op in ("neg", "div", "transpose") or (left.op == "fn" and left.name in _ONE_TO_ONE)
    return differing[0] if len(differing) == 1 and (is_exponent or is_one_to_one) else None


def _without_shared_terms(left: Syntax, right: Syntax) -> Pair | None:
    ours, theirs = Counter(left.args), Counter(right.args)
    if not ours & theirs or any(part.op in ("pm", "mp") for part in walk(left, right)):
        return None
    first, second = ([*rest.elements()] or [ZERO] for rest in (ours - theirs, theirs - ours))
    return add(*first), add(*second)


def _without_shared_factors(left: Syntax, right: Syntax) -> Pair | None:
    """Only from the ends, as factors may not commute."""
    first, second = left.args, right.args
    while len(first) > 1 and len(second) > 1 and (first[0] == second[0] or first[-1] == second[-1]):
        rest = slice(1, None) if first[0] == second[0] else slice(-1)
        first, second = first[rest], second[rest]
    if first == left.args:
        return None
    one, other = (factors[0] if len(factors) == 1 else Syntax(left.op, factors) for factors in (first, second))
    return one, other
