"""What a relation adds to the scope, once it has been judged."""

from __future__ import annotations

import re
from dataclasses import replace

from flint import fmpq

from manual.check import chance
from manual.check.links import Link
from manual.check.meaning import Choices, Level, Meaning
from manual.check.problems import ORDERS
from manual.check.scope import Fact, Scope
from manual.discourse import cues
from manual.discourse.statements import Chain
from manual.maths.domains import Domain
from manual.maths.evaluate.evaluator import Budget, Evaluator
from manual.maths.evaluate.sampling import Point, World
from manual.maths.expr import Expr, Undecidable, unwrapped, walk
from manual.maths.shapes import Shapes
from manual.maths.topics.probability import stated_independence
from manual.maths.values import Undefined
from manual.syntax import names
from manual.tex import join

_FLIPPED = {"<": ">", ">": "<", "\\le": "\\ge", "\\ge": "\\le"}
_PLAIN = {"\\le": "<=", "\\ge": ">="}
_NUMBER_SET = re.compile(
    r"(?:\\math(?:bb|bf|cal)\{([RZNC])\}|\\([RZN]))(?:\^\{(\w+)(?:\\times ?(\w+))?\}|([\^_]\{[+*]\}))?"
)
_SET_TRAITS = {"R": (), "Z": ("integer",), "N": ("integer", "nonnegative"), "C": ("complex",)}


def constant(scope: Scope, expr: Expr) -> fmpq | None:
    """The value of a side without symbols, as a nearby rational if it is irrational."""
    if not names.is_closed(expr):
        return None
    try:
        (tree,) = Meaning(scope, Choices(), Level.FUNCTIONS).read(expr)
        value = Evaluator(Point(World({}, Shapes({}, {})), 0, "unit"), Budget()).value(tree)
    except (Undecidable, Undefined):
        return None
    if hasattr(value, "imag") and value.imag.is_zero() and abs(value.real) < 2**64:
        return fmpq((value.real * 2**64).mid().floor().unique_fmpz(), 2**64)
    return value if type(value) is fmpq else None


def bound(scope: Scope, link: Link) -> tuple[list[Expr], str, fmpq] | None:
    """The symbols, the sign and the number of a relation such as `x, y > 0`."""
    if link.relation not in ORDERS:
        return None
    for symbol, relation, limit in (
        (link.left, link.relation, link.right),
        (link.right, _FLIPPED[link.relation], link.left),
    ):
        if names.is_symbol(symbol) and not names.is_closed(symbol) and (value := constant(scope, limit)) is not None:
            others = link.chain.subjects if symbol is link.left and link.is_first else []
            return [symbol, *filter(names.is_symbol, others)], _PLAIN.get(relation, relation), value
    return None


def learn_bound(scope: Scope, link: Link) -> bool:
    found = bound(scope, link)
    for symbol in found[0] if found else ():
        scope.restrict(symbol, scope.domain(symbol).bounded(*found[1:]))  # type: ignore[index]
    return found is not None


def learn_membership(scope: Scope, chain: Chain) -> None:
    """`x ∈ ℝⁿ`, `ρ ∈ (0, 1)` and `x ∼ N(μ, σ²)`."""
    subject, target = chain.sides[0].expr, chain.sides[1].expr
    symbols = [each for each in (subject, *chain.subjects) if each and names.is_symbol(each)]
    for symbol in symbols:
        if chain.signs[0].text == "\\sim":
            law = target and (chance.normal_parameters(target) or scope.normals.get(names.label(target)))
            if law:
                scope.normals[scope.key(symbol)] = law
            else:
                scope.tangled |= names.mentioned(symbol)
        elif domain := _member(scope, scope.domain(symbol), join(chain.sides[1].tokens), target):
            scope.restrict(symbol, domain)
        else:
            scope.tangled |= names.mentioned(symbol)


def _member(scope: Scope, domain: Domain, tex: str, target: Expr | None) -> Domain | None:
    if numbers := _NUMBER_SET.fullmatch(tex):
        domain = domain.with_traits(*_SET_TRAITS[numbers[1] or numbers[2]], *["positive"] * bool(numbers[5]))
        if numbers[3]:
            shape = (numbers[3], numbers[4] or "1")
            return replace(domain.with_traits("vector" if "1" in shape else "matrix"), shape=shape)
        return domain
    if target and target.op in ("tuple", "interval") and len(target.args) == 2:
        for bracket, end, sign in zip((tex[0], tex[-1]), target.args, "><", strict=True):
            if (value := constant(scope, end)) is not None:
                domain = domain.bounded(sign + "=" * (bracket in "[]"), value)
            elif "\\infty" not in tex:
                return None
        return domain
    return None


def learn_independence(scope: Scope, left: Expr, right: Expr) -> bool:
    if left.op != "apply" or not scope.survey.is_probability(left):
        return False
    try:
        found = stated_independence(*Meaning(scope, Choices(), Level.FUNCTIONS).read(left, right))
    except Undecidable:
        return False
    scope.independences += tuple(each for each in found if each not in scope.independences)
    return bool(found)


def learn_definition(
    scope: Scope, subject: Expr, first: Expr, last: Expr, chain: Chain | None, *, is_firm: bool
) -> bool:
    if law := chance.normal_parameters(first):
        scope.normals[names.label(subject)] = law
        return True
    return scope.define(subject, first, last, chain, is_firm=is_firm)


def learn(scope: Scope, link: Link, last: Expr, *, agrees: bool) -> None:
    """`last` is what the right side is worked out to. `agrees`: the link fits what was known, or is a slip."""
    chain = link.chain
    if cues.GOAL.found_in(chain.before) and not cues.STIPULATES.last_in(chain.before) > cues.GOAL.last_in(chain.before):
        return
    left, is_definition = link.left, False
    if not agrees and learn_independence(scope, link.left, link.right):
        return
    if link.relation in ORDERS or link.relation == "\\ne":
        is_bound = learn_bound(scope, link)
        scope.remember(Fact(link.relation, link.left, last, chain, link.is_option, is_bound))
        return
    if (
        link.left.op == "apply"
        and scope.survey.is_probability(link.left)
        and any(map(scope.survey.is_probability, (part for part in walk(last) if part.op == "apply")))
    ):
        # One probability in terms of others defines nothing; as a condition, it is kept.
        if agrees or chain.mode != "stipulated":
            return
    elif assignment := link.assignment:
        subject, value = assignment
        earlier = scope.lookup(subject, value)
        final = last if value is link.right else value
        is_piece = bool(scope.parameters(subject, value)) and (
            (chain.is_supposed and chain.mode != "stipulated")
            or (cues.RESTRICTS_BACK.found_in(chain.after.partition(cues.CHAIN)[0]) and cues.CHAIN in chain.after)
        )
        is_firm = (
            (earlier is None or (agrees and earlier.is_firm))
            and not link.is_option
            and not is_piece
            and not cues.PHRASE_AFTER.found_in(chain.after[:40])
        )
        first = earlier.first if earlier and agrees and not earlier.parameters else value
        is_defined = learn_definition(scope, subject, first, final, chain, is_firm=is_firm)
        is_definition = is_defined and (earlier is None or agrees or bool(earlier.parameters))
        if earlier and not agrees and not names.is_symbol(subject) and not earlier.parameters:
            left = earlier.last  # as when a gradient that was worked out is set to zero
        if not is_defined and subject.op != "sym":
            scope.tangled.add(names.family(subject)[0])
    elif (left := unwrapped(link.left)).op == last.op == "tuple" and len(left.args) == len(last.args):
        for part, value in zip(left.args, last.args, strict=True):
            learn(scope, replace(link, left=part, right=value), value, agrees=agrees)
        return
    if link.relation in ("=", ":="):
        scope.remember(Fact("=", left, last, chain, link.is_option, is_definition))
