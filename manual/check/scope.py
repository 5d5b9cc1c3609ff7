"""What is known at one place in a section: definitions, equations, bounds and distributions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from manual.check.survey import Survey
from manual.discourse.statements import Chain
from manual.maths.domains import ANY, Domain
from manual.maths.expr import Expr, node, walk
from manual.maths.notation import plain, show
from manual.maths.topics.probability import Independence, mutually_independent
from manual.syntax import names

MAX_FACTS = 40  # the newest are kept, so that a long section takes linear time


@dataclass(frozen=True, slots=True)
class Definition:
    subject: Expr
    parameters: tuple[str, ...]
    first: Expr  # as it was introduced
    last: Expr  # as the author last wrote it, rounded or mistaken as that may be
    chain: Chain | None  # None when the notes give it
    is_firm: bool = True  # False if the name has meant something else too

    def describe(self) -> str:
        return f"{show(self.subject)} = {show(self.last)}"


@dataclass(frozen=True)
class Fact:
    """A relation that the text lays down or has reached."""

    relation: str
    left: Expr
    right: Expr
    chain: Chain | None
    is_option: bool = False  # one of several joined by "or"
    is_definition: bool = False

    @cached_property
    def symbols(self) -> set[str]:
        return names.mentioned(self.left, self.right)

    def describe(self) -> str:
        return show(node("rel", self.left, self.right, name=self.relation))


class Scope:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.definitions: dict[str, Definition] = {}
        self.defined_names: set[str] = set()  # every symbol in the subject of a definition
        self.facts: list[Fact] = []
        self.domains: dict[str, Domain] = {}
        self.declared: set[str] = set()  # described in full by the notes
        self.aliases = dict(survey.aliases)
        self.normals: dict[str, tuple[Expr, Expr]] = {}  # the mean and variance of each Gaussian variable
        self.tangled: set[str] = set()  # symbols in conditions that are not modelled
        self.stated: set[tuple[str, Expr, Expr]] = set()  # relations that were laid down, not shown
        self.in_identities: set[str] = set()  # symbols of the last relation, if it held for all their values
        self.independences: tuple[Independence, ...] = ()
        for group in survey.independent:
            self.independences += mutually_independent(group)
        for symbol, moment in survey.named_moments:
            self.define(symbol, moment, moment, None)
        for name, traits in survey.traits.items():
            if traits:
                self.domains[name] = replace(ANY.with_traits(*traits), shape=survey.stated_shapes.get(name))

    def key(self, expr: Expr) -> str:
        name = names.label(expr)
        return self.aliases.get(name, name)

    def domain_key(self, symbol: Expr) -> str:
        family = names.family(symbol)[0]
        return family if family in self.survey.families and not names.is_literal_index(symbol) else self.key(symbol)

    def restrict(self, symbol: Expr, domain: Domain) -> None:
        self.domains[self.domain_key(symbol)] = domain

    def domain(self, symbol: Expr) -> Domain:
        return self.domains.get(self.domain_key(symbol), ANY)

    def kind(self, name: str) -> str | None:
        """ "vector" or "matrix", where a declaration, the font or the use leaves no doubt."""
        domain = self.domains.get(name, ANY)
        if domain.is_matrix or "vector" in domain.traits:
            return "vector" if "vector" in domain.traits else "matrix"
        return None if self.is_scalar(name) else names.kind_by_font(name) or self.survey.linear.get(name)

    def is_scalar(self, name: str) -> bool:
        domain = self.domains.get(name, ANY)
        return name in self.declared or "scalar" in domain.traits or domain.is_whole or bool(domain.low or domain.high)

    def parameters(self, subject: Expr, body: Expr) -> tuple[str, ...]:
        """Empty unless the subject is a pattern, such as `f(x)` or `a_n`, that the body depends on."""
        if subject.op not in ("apply", "sub", "sup") or any(
            part.op == "apply" and self.survey.is_probability(part) for part in walk(body)
        ):
            return ()
        slots = names.family(subject)[1]
        if subject.op == "apply" and not (
            subject.args[0].op == "sub"
            and self.survey.is_indexed(subject.args[0])
            and not names.is_literal_index(subject.args[0])
        ):
            slots = names.arguments(subject)
        elif subject.op != "apply" and not self.survey.is_indexed(subject):
            return ()
        found = tuple(self.key(slot) for slot in slots if slot.op == "sym")
        used = {self.aliases.get(name, name) for name in names.mentioned(body)}
        used |= {names.stem(name) for name in used}
        return found if len(set(found)) == len(slots) and not used.isdisjoint(found) else ()

    def pattern_key(self, subject: Expr, count: int) -> str:
        if subject.op == "apply" and count == len(names.arguments(subject)):
            return f"{names.label(subject.args[0])}/{count}"
        return f"{names.family(subject)[0]}/{count}"

    def define(self, subject: Expr, first: Expr, last: Expr, chain: Chain | None, *, is_firm: bool = True) -> bool:
        """False for a name that its own definition uses, as a recurrence or an update rule does."""
        parameters = self.parameters(subject, first)
        key = self.pattern_key(subject, len(parameters)) if parameters else self.key(subject)
        head = names.family(subject)[0]

        def circular(body: Expr) -> bool:
            if parameters:
                return any(part.op == subject.op and names.family(part)[0] == head for part in walk(body))
            return any(part == subject or (part.op == "sym" and self.key(part) == key) for part in walk(body))

        if circular(first):
            return False
        if chain and key in self.definitions and self.definitions[key].chain is None:
            return True  # the notes' definition stands
        self.definitions[key] = Definition(
            subject, parameters, first, first if circular(last) else last, chain, is_firm
        )
        self.defined_names |= names.mentioned(subject) if not parameters else set()
        return True

    def lookup(self, subject: Expr, body: Expr) -> Definition | None:
        """The definition that `subject = body` would replace."""
        parameters = self.parameters(subject, body)
        return self.definitions.get(self.pattern_key(subject, len(parameters)) if parameters else self.key(subject))

    def remember(self, fact: Fact) -> None:
        self.facts = [*self.facts[1 - MAX_FACTS :], fact]

    def connected(self, symbols: set[str], *, equations: bool = True) -> list[Fact]:
        """The facts that bear on these symbols, directly or through each other, newest first."""
        pending = [fact for fact in reversed(self.facts) if (fact.relation == "=") == equations]
        if not pending:
            return []
        reached = symbols.union(*(self.domains.get(name, ANY).shape or () for name in symbols))
        for _ in range(3):
            for fact in pending:
                if not reached.isdisjoint(fact.symbols):
                    reached |= fact.symbols
        return [fact for fact in pending if not reached.isdisjoint(fact.symbols)]

    def describe(self, symbols: set[str]) -> list[str]:
        return [self.domains[name].describe(plain(name)) for name in sorted(symbols & self.domains.keys())]
