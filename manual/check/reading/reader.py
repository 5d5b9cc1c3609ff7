"""The state of one reading: which variables are bound, and which definitions have been put in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from manual.check.context.context import Context, Definition
from manual.check.reading.choices import AS_MATRICES, HELD_FIXED, Choices, Level
from manual.discourse.subjects import Subject
from manual.maths import term as t
from manual.maths.term import Term
from manual.maths.terms import substitute, walk
from manual.model.undecidable import Undecidable
from manual.syntax import names, tree
from manual.syntax.notation import show
from manual.syntax.tree import Syntax


class Reader(ABC):
    """`roots` are read together, since a letter's use in one bears on the others."""

    def __init__(
        self, context: Context, choices: Choices, level: Level, *roots: Syntax, hidden: frozenset[str] = frozenset()
    ) -> None:
        self.context = context
        self.usage = context.usage
        self.choices = choices
        self.level = level
        self.roots = roots
        self.hidden = hidden  # keys whose definitions are not used
        self.bound: frozenset[str] = frozenset()
        self.counted: frozenset[str] = frozenset()  # bound to numbers, and not to the outcomes of a random variable
        self.used: dict[str, Definition] = {}
        self.opaque_names: set[str] = set()
        self.placed: dict[str, Term] = {}
        self._bodies: dict[tuple[object, ...], tuple[Term, int]] = {}
        self.sign = 1  # of ±
        self.nodes = 0

    @abstractmethod
    def of(self, syntax: Syntax) -> Term: ...

    def all_of(self, trees: tuple[Syntax, ...]) -> tuple[Term, ...]:
        return tuple([self.of(each) for each in trees])

    def place(self, term: Term) -> Syntax:
        """A stand-in for a part that is already read."""
        name = f"#{len(self.placed)}"
        self.placed[name] = term
        return tree.node("paren", tree.sym(name))

    @contextmanager
    def binding(self, *variables: str, hiding: str = "", counted: bool = False) -> Iterator[None]:
        outer = self.bound, self.counted, self.hidden
        self.bound, self.hidden = self.bound.union(variables), self.hidden | {hiding}
        self.counted = self.counted.union(variables) if counted else self.counted.difference(variables)
        try:
            yield
        finally:
            self.bound, self.counted, self.hidden = outer

    def definition(self, key: str) -> Definition | None:
        found = self.context.definitions.get(key)
        if found is None or key in self.hidden or key in self.bound:
            return None
        if found.parameters and found.subject.op != "apply" and self.has_derivative and self.choices.pick(HELD_FIXED):
            return None
        return found if found.parameters or self.level or found.statement is None else None

    def defined(self, key: str, arguments: tuple[Term, ...] = ()) -> Term | None:
        """The value of a name, given its arguments."""
        definition = self.definition(key)
        if definition is None:
            return None
        try:
            with self.binding(*definition.parameters, hiding=key):
                body = self._once(definition.first if self.level is Level.FIRST else definition.last)
        except Undecidable as error:
            if error.reason not in ("unsupported", "asymptotic"):
                raise
            self.opaque_names.add(key)
            return None
        self.used[key] = definition
        if not arguments:
            return body
        value = substitute(body, dict(zip(definition.parameters, arguments, strict=True)))
        self.nodes += sum(1 for _ in walk(value))
        return value

    def _once(self, syntax: Syntax) -> Term:
        """A name comes again and again in a step. Each use still counts towards the size of the whole."""
        key, before = (syntax, self.bound, self.counted, self.hidden, self.sign), self.nodes
        if key not in self._bodies:
            self._bodies[key] = self.of(syntax), self.nodes - before
        body, size = self._bodies[key]
        self.nodes = before + size
        return body

    def opaque(self, syntax: Syntax) -> Term:
        """A quantity known only by how it is written. It still varies with the variables that are bound around it."""
        met = (self.context.key(part) for part in tree.walk(syntax) if names.is_symbol(part))
        varying = [name for name in dict.fromkeys(met) if name in self.bound] if self.bound else []
        for at, variable in enumerate(varying):  # What a bound variable is called makes no difference.
            syntax = tree.with_value(syntax, variable, tree.sym("·" * (at + 1)))
        name = show(syntax)
        if not varying and (value := self.defined(name)):
            return value
        self.opaque_names.add(name)
        return t.Call(name, tuple(map(t.Symbol, varying))) if varying else t.Symbol(name)

    @cached_property
    def parts(self) -> list[Syntax]:
        return list(tree.walk(*self.roots))

    @cached_property
    def has_derivative(self) -> bool:
        return any(part.op == "deriv" for part in self.parts)

    @cached_property
    def varying(self) -> dict[Syntax, Syntax]:
        """Each name whose derivative stands in this step, with its variable, if it has only one."""
        pairs = {part.args for part in self.parts if part.op == "deriv" and names.is_symbol(part.args[0])}
        variables = {variable for _, variable in pairs}
        return {name: variable for name, variable in pairs if name not in variables and len(variables) == 1}

    @cached_property
    def operands(self) -> set[str]:
        """The symbols that stand on their own, and not only in a power."""
        inner = (
            argument
            for part in self.parts
            if part.op != "pow"
            for argument in part.args[: 2 if part.op == "apply-power" else None]
        )
        return {operand.name for operand in (*inner, *self.roots) if operand.op == "sym"}

    @cached_property
    def is_linear(self) -> bool:
        """Are there vectors or matrices about?"""
        described = any(domain.is_matrix for domain in self.context.domains.values())
        described = described or self.context.discourse.is_about(Subject.MATRICES)
        return self.usage.has_arrays or described or bool(self.choices.picks.get(AS_MATRICES))
