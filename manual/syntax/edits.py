"""The slips of a pen: one sign, or one digit that is off by one."""

from collections.abc import Iterator
from typing import NamedTuple

from manual.syntax.tree import ONE, PRODUCTS, Syntax, integer, node, walk


class Edit(NamedTuple):
    old: Syntax  # that very part of the tree
    new: Syntax
    around: Syntax  # the smallest part that shows a reader where it is


def small_edits(tree: Syntax) -> Iterator[Edit]:
    yield from _of_sign(tree, tree)
    seen: set[int] = set()
    pending = [(tree, tree)]
    while pending:
        part, parent = pending.pop()
        if id(part) in seen or part.op in ("sub", "sup"):  # Another index is another name.
            continue
        seen.add(id(part))
        if part.op == "num" and part is not ONE:  # That one is never typed.
            yield from (Edit(part, part.named(new), parent) for new in _near(part, parent))
        for at, argument in enumerate(part.args):
            is_whole = part.op in ("add", "matrix", "tuple", "paren") or argument.op == "neg"
            if is_whole or (part.op == "pow" and at) or (part.op == "fn" and part.name == "exp"):
                yield from _of_sign(argument, part)
            pending.append((argument, parent if part.op == "neg" and part is not tree else part))


def _of_sign(term: Syntax, around: Syntax) -> Iterator[Edit]:
    is_inverse = around.op == "pow" and integer(term) in (1, -1)
    if term.op != "add" and not is_inverse:  # A sign before a sum belongs to its first term.
        yield Edit(term, term.args[0] if term.op == "neg" else node("neg", term), around)


def _near(number: Syntax, parent: Syntax) -> Iterator[str]:
    """Nobody writes a term of 0, nor 1 as a factor, a divisor, a base or a power."""
    has_silent_one = parent.op in (*PRODUCTS, "pow", "fn") or (parent.op == "div" and parent.args[1] is number)
    is_exponent = parent.op == "pow" and parent.args[1].op == "neg" and parent.args[1].args[0] is number
    barred = {"0"} if parent.op not in ("sum", "prod", "int", "matrix", "tuple") else set()
    barred |= {"1"} if has_silent_one and not is_exponent else set()
    digits = number.name
    places = [at for at, digit in enumerate(digits) if digit.isdecimal()]
    for at in dict.fromkeys(places[:1] + places[-1:]):
        for digit in (int(digits[at]) - 1, int(digits[at]) + 1):
            new = f"{digits[:at]}{digit}{digits[at + 1 :]}"
            if 0 <= digit <= 9 and new not in barred and not (new[0] == "0" and new[1:2].isdecimal()):
                yield new


def cancellations(tree: Syntax) -> int:
    """Parts that come to nothing on their face, as `a - a` and `2/2` do. An edit that adds one only drops a part."""
    return sum(
        (part.op == "div" and part.args[0] == part.args[1])
        or (part.op == "int" and part.args[2] == part.args[3])
        or (part.op == "add" and len(part.args) == 2 and part.args[1] == node("neg", part.args[0]))
        for part in walk(tree)
    )
