"""What a relation adds to the context, once it has been judged."""

import re
from dataclasses import replace
from typing import NamedTuple

from flint import fmpq

from manual.check.context.context import Context, Definition, Fact
from manual.check.context.links import Link
from manual.check.decide.bounds import bound, constant
from manual.check.reading import chance
from manual.check.reading.meaning import term_of
from manual.discourse.hints import Hint
from manual.maths.domains import Domain
from manual.maths.relations import ORDERS
from manual.maths.topics.probability import stated_independence
from manual.model.undecidable import Undecidable
from manual.syntax import names
from manual.syntax.chains import Chain
from manual.syntax.tree import DOTS, Syntax, unwrapped
from manual.tex import join

_NUMBER_SET = re.compile(
    r"(?:\\math(?:bb|bf|cal)\{([RZNC])\}|\\([RZN]))(?:\^\{(\w+)(?:\\times ?(\w+))?\}|([\^_]\{[+*]\}))?"
)
_SET_TRAITS = {"R": ("real",), "Z": ("integer",), "N": ("integer", "nonnegative"), "C": ("complex",)}


class Worked(NamedTuple):
    last: Syntax  # what the right side is worked out to
    sound: Syntax | None  # its last form before any slip
    agrees: bool = False  # the link fits what was known, or is a slip


def limits(context: Context, link: Link) -> bool:
    if (found := bound(context, link)) is None:
        return False
    starts_range = link.is_first and not link.is_last and names.is_symbol(link.right)  # as in 0 < x < 1
    for symbol in found.symbols:
        domain = context.domain(symbol)
        if link.statement.is_option and not link.chain.more:
            context.unmodelled |= names.mentioned(symbol)
        elif link.statement.in_question and (
            symbol in context.ranged or _is_another_range(domain, found.sign, found.limit)
        ):
            # The parts of a question may each have their own range, and the solution does not say which it is at.
            context.ranged.add(symbol)
            context.restrict(symbol, replace(domain, low=None, high=None))
            context.unmodelled |= names.mentioned(symbol)
        else:
            context.restrict(
                symbol,
                (replace(domain, low=None, high=None) if starts_range else domain).bounded(found.sign, found.limit),
            )
    return True


def _is_another_range(domain: Domain, sign: str, limit: fmpq) -> bool:
    end = domain.low if sign[0] == ">" else domain.high
    return bool(domain.low and domain.high and end and end[0] != limit)


def counter(context: Context, link: Link) -> None:
    """`i = 1, …, n` gives its letter a range, and no value."""
    start, end = constant(context, link.right), link.chain.more[-1].tree
    if link.relation != "=" or start is None or start.q != 1:
        context.unmodelled |= names.mentioned(link.left)
        return
    domain = replace(context.domain(link.left), low=None, high=None).with_traits("integer").bounded(">=", start)
    last = constant(context, end) if end and end != DOTS else None
    context.restrict(link.left, domain.bounded("<=", last) if last is not None and last > start else domain)


def membership(context: Context, chain: Chain) -> None:
    """`x ∈ ℝⁿ`, `ρ ∈ (0, 1)` and `x ∼ N(μ, σ²)`."""
    subject, target = chain.sides[0].tree, chain.sides[1].tree
    for symbol in (each for each in (subject, *chain.subjects) if each and names.is_symbol(each)):
        if chain.signs[0].text == "\\sim":
            if law := target and (chance.normal_parameters(target) or context.normals.get(names.label(target))):
                context.normals[context.key(symbol)] = law
                continue
            if target and target.op == "apply":
                context.laws[context.key(symbol)] = target
        elif domain := _member(context, context.domain(symbol), join(chain.sides[1].tokens), target):
            context.restrict(symbol, domain)
            continue
        context.unmodelled |= names.mentioned(symbol)


def _member(context: Context, domain: Domain, tex: str, target: Syntax | None) -> Domain | None:
    if numbers := _NUMBER_SET.fullmatch(tex):
        domain = domain.with_traits(*_SET_TRAITS[numbers[1] or numbers[2]], *["positive"] * bool(numbers[5]))
        if numbers[3]:
            shape = (numbers[3], numbers[4] or "1")
            return replace(domain.with_traits("vector" if "1" in shape else "matrix"), shape=shape)
        return domain
    if target and target.op in ("tuple", "interval") and len(target.args) == 2:
        for bracket, end, sign in zip((tex[0], tex[-1]), target.args, "><", strict=True):
            if (value := constant(context, end, upward=sign == ">")) is not None:
                domain = domain.bounded(sign + "=" * (bracket in "[]"), value)
            elif "\\infty" not in tex:
                return None
        return domain
    return None


def independence(context: Context, left: Syntax, right: Syntax) -> bool:
    if left.op != "apply" or not context.usage.is_probability(left):
        return False
    try:
        found = stated_independence(term_of(context, left), term_of(context, right))
    except Undecidable:
        return False
    context.independences += tuple(each for each in found if each not in context.independences)
    return bool(found)


def definition(context: Context, defined: Definition) -> bool:
    if law := chance.normal_parameters(defined.first):
        context.normals[names.label(defined.subject)] = law
        return True
    return context.define(defined)


def relation(context: Context, link: Link, worked: Worked) -> None:
    statement, last, has_slip = link.statement, worked.last, worked.sound is not worked.last
    if not worked.agrees and independence(context, link.left, link.right):
        return
    if link.relation in ORDERS or link.relation == "\\ne":
        is_bound = not has_slip and limits(context, link)
        context.remember(Fact(link.relation, link.left, last, statement, is_bound, has_slip))
        return
    left, is_definition = unwrapped(link.left), False
    if left.op == "apply" and context.usage.is_probability(left) and context.usage.has_probability(last):
        # One probability in terms of others defines nothing; as a condition, it is kept.
        if worked.agrees or not statement.is_laid_down:
            return
    elif link.assignment:
        left, is_definition = _assigned(context, link, *link.assignment, worked)
    elif left.op == last.op == "tuple" and len(left.args) == len(last.args):
        for part, value in zip(left.args, last.args, strict=True):
            relation(
                context,
                replace(link, left=part, right=value),
                Worked(value, None if has_slip else value, worked.agrees),
            )
        return
    if link.relation in ("=", ":="):
        context.remember(Fact("=", left, last, statement, is_definition, has_slip, worked.agrees))


def _assigned(context: Context, link: Link, subject: Syntax, value: Syntax, worked: Worked) -> tuple[Syntax, bool]:
    """The left side of the equation that it amounts to, and whether that only defines a name."""
    statement, agrees = link.statement, worked.agrees
    earlier, parameters = context.lookup(subject, value), context.parameters(subject, value)
    is_piece = bool(parameters) and ((statement.is_supposed and not statement.is_laid_down) or statement.is_restricted)
    is_firm = earlier is None or (agrees and earlier.is_firm)
    is_firm = is_firm and not (statement.is_option or is_piece or statement.says(Hint.PHRASE_AFTER))
    last, sound = worked[:2] if value is link.right else (value, value if worked.sound else None)
    is_reworked = earlier and agrees and not earlier.parameters
    first, sound = (earlier.first, sound or earlier.sound) if earlier and is_reworked else (value, sound)
    is_defined = definition(context, Definition(subject, parameters, first, last, sound, statement, is_firm))
    if not is_defined and subject.op != "sym":
        context.unmodelled.add(names.family(subject)[0])
    is_equated = earlier and not agrees and not names.is_symbol(subject) and not earlier.parameters
    # As when a gradient that was worked out is set to zero.
    left = earlier.last if earlier and is_equated else link.left
    return left, is_defined and (earlier is None or agrees or bool(earlier.parameters))
