"""The kind of each symbol, and the definitions, equations, bounds and conventions that are in force."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

from manual.check.context.conventions import Conventions
from manual.check.context.usage import Usage
from manual.discourse.hints import Hint
from manual.discourse.statements import Statement
from manual.maths.domains import ANY, Domain, Kind
from manual.maths.topics.probability import Independence, mutually_independent
from manual.syntax import names
from manual.syntax.notation import show
from manual.syntax.tokens import is_bold
from manual.syntax.tree import Syntax, walk

MAX_FACTS = 40  # the newest are kept, so that a long section takes linear time
# What a symbol is holds for its whole section; what else is said of it holds from there on.
_KINDS = frozenset({"scalar", "vector", "matrix", "complex", "function", "random"})


@dataclass(frozen=True, slots=True)
class Definition:
    subject: Syntax
    parameters: tuple[str, ...]
    first: Syntax  # as it was introduced
    last: Syntax  # as the author last wrote it, rounded or mistaken as that may be
    sound: Syntax | None  # the last form before any slip
    statement: Statement | None  # None when the notes give it
    is_firm: bool = True  # False if the name has meant something else too

    @property
    def has_slip(self) -> bool:
        return self.sound != self.last

    def describe(self) -> str:
        return f"{show(self.subject)} = {show(self.last)}"


@dataclass(frozen=True, eq=False)
class Fact:
    """A relation that the text lays down or has reached."""

    relation: str
    left: Syntax
    right: Syntax
    statement: Statement | None = None
    is_definition: bool = False
    has_slip: bool = False
    is_derived: bool = False

    @cached_property
    def symbols(self) -> set[str]:
        return names.mentioned(self.left, self.right)

    @property
    def is_option(self) -> bool:
        return self.statement is not None and self.statement.is_option


class Context:
    def __init__(self, usage: Usage) -> None:
        self.usage = usage
        self.discourse = usage.discourse
        self.statement: Statement | None = None  # the one that is being judged
        self.conventions = Conventions()
        self.definitions: dict[str, Definition] = {}
        self.defined_names: set[str] = set()  # every symbol in the subject of a definition
        self.facts: list[Fact] = []
        self.numbered: dict[str, list[Fact]] = {}
        self.domains: dict[str, Domain] = {}
        self.declared: set[str] = set()  # described in full by the notes
        self.aliases = dict(usage.aliases)
        self.normals: dict[str, tuple[Syntax, Syntax]] = {}  # the mean and variance of each Gaussian variable
        self.laws: dict[str, Syntax] = {}  # the other distributions that variables are drawn from
        self.independences: tuple[Independence, ...] = ()
        self.unmodelled: set[str] = set()  # symbols of which more is known than a sampled point would meet
        self.ranged: set[Syntax] = set()  # symbols to which the question gives more than one range
        self.stated: set[tuple[str, Syntax, Syntax]] = set()  # relations that were laid down, not shown
        self.in_identities: set[str] = set()  # symbols of the last relation, if it held for all their values
        self.blamed: set[object] = set()  # what earlier refutations rested on, so that one slip is one finding
        self._undescribed = list(self.discourse.descriptions)
        self._common: tuple[dict[str, Domain], tuple[Independence, ...]] | None = None  # before the first part
        for symbol, moment in self.discourse.named_moments if usage.of("moment") else ():
            self.define(Definition(symbol, (), moment, moment, moment, None))
        for _, description in self._undescribed:
            kinds = description.traits & _KINDS | ({"matrix"} if Domain(description.traits).is_matrix else set())
            self._describe(description.symbols, kinds, description.shape)

    def _describe(self, symbols: Iterable[Syntax], traits: Iterable[str], shape: tuple[str, str] | None) -> None:
        for name in set(map(names.label, symbols)) - self.declared if traits or shape else ():
            domain = self.domains.get(name, ANY)
            self.domains[name] = replace(domain.with_traits(*traits), shape=shape or domain.shape)

    def move_to(self, statement: Statement) -> None:
        """Take in what the words say up to the end of its sentence."""
        if self.statement and statement.part != self.statement.part:
            self._end_part(self.statement.part)
        if statement.part and self._common is None:
            self._common = dict(self.domains), self.independences
        self.statement = statement
        self.conventions.move_to(statement, self.discourse.declarations)
        while self._undescribed and self._undescribed[0][0] <= statement.place:
            description = self._undescribed.pop(0)[1]
            self._describe(description.symbols, description.traits, description.shape)
            if description.are_independent:
                self.independences += mutually_independent(list(map(names.label, description.symbols)))
        for fact in (
            fact for number in (statement.cites if self.numbered else ()) for fact in self.numbered.get(number, ())
        ):
            self.facts = [*(each for each in self.facts if each is not fact), fact]

    def _end_part(self, part: int) -> None:
        """What a part or a case laid down ends with it. Its definitions still confirm, but refute nothing."""
        if not part or self._common is None:
            return

        def is_own(statement: Statement | None) -> bool:
            return statement is not None and statement.part == part

        self.unmodelled.update(
            *(fact.symbols for fact in self.facts if is_own(fact.statement) and not fact.is_definition)
        )
        self.facts = [fact for fact in self.facts if not is_own(fact.statement)]
        for key, definition in self.definitions.items():
            if is_own(definition.statement):
                self.definitions[key] = replace(definition, is_firm=False)
        common, self.independences = self._common
        for name, domain in self.domains.items():
            if (domain.low, domain.high) != ((was := common.get(name, ANY)).low, was.high):
                self.domains[name] = replace(domain, low=was.low, high=was.high)

    def is_unmodelled(self, symbols: set[str]) -> bool:
        """Is more said of one of these, here or later, than a sampled point would meet?"""
        later = (each.symbols for _, each in self._undescribed if each.traits - _KINDS or each.are_independent)
        said = self.unmodelled | self.discourse.restricted | names.mentioned(*(tree for each in later for tree in each))
        return not said.isdisjoint(symbols - self.declared)

    def without_slips(self) -> Context:
        """As if the refuted steps, and all that was drawn from them, had not been written."""
        clean = copy(self)
        clean.facts = [fact for fact in self.facts if not fact.has_slip]
        clean.definitions = {
            key: replace(each, last=each.sound) for key, each in self.definitions.items() if each.sound is not None
        }
        return clean

    def key(self, tree: Syntax) -> str:
        name = names.label(tree)
        return self.aliases.get(name, name)

    def keys(self, symbols: Iterable[str]) -> set[str]:
        return {self.aliases.get(name, name) for name in symbols}

    def domain_key(self, symbol: Syntax) -> str:
        family = names.family(symbol)[0]
        return family if family in self.usage.families and not names.is_literal_index(symbol) else self.key(symbol)

    def restrict(self, symbol: Syntax, domain: Domain) -> None:
        self.domains[self.domain_key(symbol)] = domain

    def domain(self, symbol: Syntax) -> Domain:
        return self.domains.get(self.domain_key(symbol), ANY)

    def kind(self, name: str) -> Kind | None:
        """Where a declaration, the font or the use leaves no doubt that it is not a number."""
        domain = self.domains.get(name, ANY)
        if domain.is_matrix or "vector" in domain.traits:
            return "vector" if "vector" in domain.traits else "matrix"
        if self.is_scalar(name) or not (is_bold(name) or name in self.usage.arrays):
            return None
        return "matrix" if names.is_capital(name) else "vector"

    def is_scalar(self, name: str) -> bool:
        domain = self.domains.get(name, ANY)
        return name in self.declared or "scalar" in domain.traits or domain.is_whole or bool(domain.low or domain.high)

    def parameters(self, subject: Syntax, body: Syntax) -> tuple[str, ...]:
        """Empty unless the subject is a pattern, such as `f(x)` or `a_n`, that the body depends on."""
        usage = self.usage
        if subject.op not in ("apply", "sub", "sup") or usage.has_probability(body):
            return ()
        slots, head = names.family(subject)[1], subject.args[0]
        if subject.op == "apply" and not (
            head.op == "sub" and usage.is_indexed(head) and not names.is_literal_index(head)
        ):
            slots = names.arguments(subject)
        elif subject.op != "apply" and not usage.is_indexed(subject):
            return ()
        # `f(x_1, x_2)` has two variables, but `f(x_1)` and `f(x_0, y_0)` are values at a point.
        are_coordinates = subject.op == "apply" and len(slots) > 1 and len({slot.name for slot in slots}) == 1
        are_coordinates = are_coordinates and all(slot.op == "sub" and names.is_literal_index(slot) for slot in slots)
        found = tuple(self.key(slot) for slot in slots if slot.op == "sym" or are_coordinates)
        used = self.keys(names.mentioned(body))
        used |= {names.stem(name) for name in used}
        if len(set(found)) != len(slots) or used.isdisjoint(found):
            return ()
        # An argument that the body does not name may hide in its sequences, as a path's ends do in its vertices.
        if not used.issuperset(found) and any(name.endswith("[]") for name in used):
            return ()
        # After "there is a c such that", `f(c) = 1 - c` is about one point.
        return () if self.statement and self.statement.says(Hint.EXISTS) else found

    def definition_key(self, subject: Syntax, parameters: tuple[str, ...]) -> str:
        if not parameters:
            return self.key(subject)
        is_function = subject.op == "apply" and len(parameters) == len(names.arguments(subject))
        return f"{names.label(subject.args[0]) if is_function else names.family(subject)[0]}/{len(parameters)}"

    def define(self, definition: Definition) -> bool:
        """False for a name that its own definition uses, as a recurrence or an update rule does."""
        subject, first = definition.subject, definition.first
        key, head = self.definition_key(subject, definition.parameters), names.family(subject)[0]

        def is_circular(body: Syntax) -> bool:
            if definition.parameters:
                return any(part.op == subject.op and names.family(part)[0] == head for part in walk(body))
            return any(part == subject or (part.op == "sym" and self.key(part) == key) for part in walk(body))

        if is_circular(first):
            return False
        if definition.statement and key in self.definitions and self.definitions[key].statement is None:
            return True  # the notes' definition stands
        self.definitions[key] = (
            replace(definition, last=first, sound=first) if is_circular(definition.last) else definition
        )
        self.defined_names |= set() if definition.parameters else names.mentioned(subject)
        return True

    def lookup(self, subject: Syntax, body: Syntax) -> Definition | None:
        """The definition that `subject = body` would replace."""
        return self.definitions.get(self.definition_key(subject, self.parameters(subject, body)))

    def remember(self, fact: Fact) -> None:
        self.facts = [*self.facts[1 - MAX_FACTS :], fact]
        for number in fact.statement.chain.tags if fact.statement else ():
            self.numbered.setdefault(number.strip("()（） "), []).append(fact)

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
