"""A context that starts from what the notes declare, and from what earlier sections hand on."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from manual.check import learn
from manual.check.context.context import Context, Definition, Fact
from manual.check.context.links import Link, links_of
from manual.check.context.usage import Usage
from manual.check.decide.bounds import bound
from manual.check.explain.reasons import reason
from manual.discourse.section import Discourse, read_claim
from manual.discourse.statements import Statement
from manual.maths.domains import parse_domain
from manual.maths.relations import ORDERS
from manual.model.undecidable import Undecidable
from manual.model.verdicts import Background, Setting
from manual.syntax import names
from manual.syntax.chains import Side
from manual.syntax.tree import Syntax
from manual.tex import formula


@lru_cache(maxsize=512)
def _statements(tex: str) -> list[Statement]:
    """Raises Undecidable unless the formula is made of relations that can all be parsed."""
    read = formula(tex)
    statements = read_claim(read).statements
    if not statements:
        raise Undecidable("unparsed", read.error) if read.error else Undecidable("not-one-claim")
    for chain in (statement.chain for statement in statements):
        for side in chain.sides if chain.signs[0].text != "\\in" else ():
            if side.tree is None:
                raise side.error
    return statements


def links_in(tex: str) -> list[Link]:
    return [link for statement in _statements(tex) for link in links_of(statement) if link]


def _symbol(tex: str) -> Syntax:
    tree = Side(formula(tex).tokens).tree
    if tree is None or not names.is_symbol(tree):
        raise ValueError("this is not one symbol")
    return tree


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
            if tex in setting.let and not all(link.assignment for link in links_in(tex) if link.is_first):
                errors.append((tex, "a definition has a name on its left, as in f(x)=x^2"))
            _statements(tex)
        except Undecidable as error:
            errors.append((tex, reason(error.reason, error.detail).en))
    return errors


def context_for(discourse: Discourse, setting: Setting, extra: Iterable[Syntax] = ()) -> Context:
    """Entries that `setting_errors` reports are passed over."""
    bad = {entry for entry, _ in setting_errors(setting)}
    lets, assumed = (
        [link for tex in entries if tex not in bad for link in links_in(tex)]
        for entries in (setting.let, setting.assume)
    )
    symbols = [(_symbol(name), parse_domain(words)) for name, words in setting.symbols if name not in bad]
    sides = [side for link in lets + assumed for side in (link.left, link.right)]
    context = Context(Usage(discourse, [*extra, *sides, *(symbol for symbol, _ in symbols)]))
    for symbol, domain in symbols:
        context.aliases.pop(names.label(symbol), None)
        context.restrict(symbol, domain)
        context.declared.add(context.domain_key(symbol))
        if "random" in domain.traits:
            context.usage.random.add(context.key(symbol))
    for spelling, name in setting.same:
        if bad.isdisjoint((spelling, name)):
            context.aliases.pop(names.label(_symbol(name)), None)
            context.aliases[names.label(_symbol(spelling))] = names.label(_symbol(name))
    for subject, value in filter(None, (link.assignment for link in lets)):
        learn.definition(context, Definition(subject, context.parameters(subject, value), value, value, value, None))
    for statement in (statement for tex in setting.assume if tex not in bad for statement in _statements(tex)):
        if statement.chain.signs[0].text in ("\\in", "\\sim"):
            learn.membership(context, statement.chain)
    for link in assumed:
        context.stated.add((link.relation, link.left, link.right))
        if link.relation in ORDERS | {"=", "\\ne"} and not learn.independence(context, link.left, link.right):
            # In a text, a bound that contradicts the others starts a new case. Here all must hold at once.
            found = bound(context, link)
            fits = not found or not context.domain(found.symbols[0]).is_left_by(found.sign, found.limit)
            context.remember(
                Fact(link.relation, link.left, link.right, is_definition=fits and learn.limits(context, link))
            )
    _inherit(context, setting.background)
    return context


def _inherit(context: Context, background: Background) -> None:
    """An equation from elsewhere becomes a premise where it is cited."""
    for name, option in background.conventions:
        context.conventions.settle(name, [option])
    for number, tex in background.equations:
        with suppress(Undecidable):
            for statement in _statements(tex):
                if {sign.text for sign in statement.chain.signs} <= {"=", ":="}:
                    trees = statement.chain.trees
                    context.numbered.setdefault(number, []).append(Fact("=", trees[0], trees[-1]))
