"""A scope that starts from what the notes declare."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from manual.check import learn
from manual.check.links import Link
from manual.check.problems import ORDERS
from manual.check.reasons import reason
from manual.check.scope import Fact, Scope
from manual.check.survey import Survey
from manual.discourse.statements import Chain, Side, Statements, read_claim
from manual.maths.domains import parse_domain
from manual.maths.expr import Expr, Undecidable
from manual.model.verdicts import Setting
from manual.syntax import names
from manual.tex import formula


@lru_cache(maxsize=512)
def chains_of(tex: str) -> list[Chain]:
    """Raises Undecidable unless the formula is made of relations that can all be parsed."""
    read = formula(tex)
    chains = read_claim(read).chains
    if not chains:
        raise Undecidable("unparsed", read.error) if read.error else Undecidable("not-one-claim")
    for chain in chains:
        for side in chain.sides if chain.signs[0].text != "\\in" else ():
            if side.expr is None:
                raise side.error
    return chains


def links_of(tex: str) -> Iterator[Link]:
    for chain in chains_of(tex):
        for index, sign in enumerate(chain.signs):
            left, right = chain.sides[index].expr, chain.sides[index + 1].expr
            if left and right:
                yield Link(chain, -1, index, sign.text, left, right)


def _symbol(tex: str) -> Expr:
    expr = Side(formula(tex).tokens).expr
    if expr is None or not names.is_symbol(expr):
        raise ValueError("this is not one symbol")
    return expr


def setting_errors(setting: Setting) -> list[tuple[str, str]]:
    """Each entry that cannot be used, and why."""
    errors = []
    for name, description in (*setting.symbols, *((name, "") for pair in setting.same for name in pair)):
        try:
            _symbol(name)
            parse_domain(description)
        except ValueError as error:
            errors.append((name, str(error)))
    for tex in setting.let + setting.assume:
        try:
            if tex in setting.let and not all(link.assignment for link in links_of(tex) if link.is_first):
                errors.append((tex, "a definition has a name on its left, as in f(x)=x^2"))
            chains_of(tex)
        except Undecidable as error:
            errors.append((tex, reason(error.reason, error.detail).en))
    return errors


def scope_for(statements: Statements, setting: Setting, extra: Iterable[Expr] = ()) -> Scope:
    """Entries that `setting_errors` reports are passed over."""
    if setting == Setting():
        return Scope(Survey(statements, extra))
    bad = {entry for entry, _ in setting_errors(setting)}
    lets, assumed = (
        [link for tex in entries if tex not in bad for link in links_of(tex)]
        for entries in (setting.let, setting.assume)
    )
    symbols = [(_symbol(name), parse_domain(words)) for name, words in setting.symbols if name not in bad]
    sides = [side for link in lets + assumed for side in (link.left, link.right)]
    scope = Scope(Survey(statements, [*extra, *sides, *(symbol for symbol, _ in symbols)]))
    for symbol, domain in symbols:
        scope.aliases.pop(names.label(symbol), None)
        scope.restrict(symbol, domain)
        scope.declared.add(scope.domain_key(symbol))
        if "random" in domain.traits:
            scope.survey.random.add(scope.key(symbol))
    for spelling, name in setting.same:
        if bad.isdisjoint((spelling, name)):
            scope.aliases.pop(names.label(_symbol(name)), None)
            scope.aliases[names.label(_symbol(spelling))] = names.label(_symbol(name))
    for link in lets:
        if assignment := link.assignment:
            learn.learn_definition(scope, *assignment, assignment[1], None, is_firm=True)
    for tex in setting.assume:
        for chain in chains_of(tex) if tex not in bad else ():
            if chain.signs[0].text in ("\\in", "\\sim"):
                learn.learn_membership(scope, chain)
    for link in assumed:
        scope.stated.add((link.relation, link.left, link.right))
        if link.relation in ORDERS | {"=", "\\ne"} and not learn.learn_independence(scope, link.left, link.right):
            scope.remember(
                Fact(link.relation, link.left, link.right, None, is_definition=learn.learn_bound(scope, link))
            )
    return scope
