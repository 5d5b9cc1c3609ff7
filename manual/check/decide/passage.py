"""The passage from one equation or inequality to the next, and from an equation to its roots."""

from contextlib import suppress
from dataclasses import replace

from flint import fmpq

from manual.check.context.context import Fact
from manual.check.context.links import Link
from manual.check.context.outlook import Outlook
from manual.check.decide.examine import Examiner, Result
from manual.check.decide.wording import doubt_in_wording
from manual.check.reading.choices import Level
from manual.check.reading.readings import Claim
from manual.discourse.hints import Hint
from manual.maths import term as t
from manual.maths import values
from manual.maths.obligation import Obligation
from manual.maths.relations import ORDERS
from manual.maths.terms import forms, unknowns, walk
from manual.maths.topics import units
from manual.maths.trial import NEVER, Sample, Trial
from manual.model.undecidable import Undecidable
from manual.syntax import names, tree
from manual.syntax.notation import show
from manual.syntax.tree import Syntax, integer, sym

MAX_PREMISES = 8


class Passage:
    def __init__(self, link: Link, outlook: Outlook, examiner: Examiner) -> None:
        self.link = link
        self.statement = link.statement
        self.outlook = outlook
        self.examiner = examiner
        self.context = examiner.context
        self.is_order = link.relation in ORDERS
        self.siblings = self._siblings()
        self.claim = self._claim()
        self.symbols = self.context.keys(mentioned := names.mentioned(self.claim.left, self.claim.right))
        facts = self.context.connected(self.symbols | mentioned, equations=not self.is_order)
        self.facts = [
            fact
            for fact in facts
            if not self._is_sibling(fact) and not self._is_pattern(fact) and not self._is_stale(fact)
        ]

    def _test(self, claim: Claim, *premises: Fact) -> Result:
        return self.examiner.test(replace(claim, premises=premises), Level.FUNCTIONS, thorough=True)

    def _is_stale(self, fact: Fact) -> bool:
        """A value that a name takes only at times is no premise far from it."""
        definition = self.context.definitions.get(self.context.key(fact.left)) if names.is_closed(fact.right) else None
        if not definition or not fact.statement or self.statement.sentence <= fact.statement.sentence + 1:
            return False
        return fact.statement is not definition.statement or not self.outlook.is_firm(definition, self.link)

    def _is_pattern(self, fact: Fact) -> bool:
        """What a function is defined as is put in wherever it is used."""
        return fact.relation == "=" and fact.is_definition and bool(self.context.parameters(fact.left, fact.right))

    def _unknown(self, subject: Syntax) -> Syntax:
        """`x_1`, `x^*` and `\\hat x` name a solution for the `x` of the equation before."""
        key = self.context.key(subject)
        equation = next((fact for fact in reversed(self.context.facts) if not fact.is_definition), None)
        if not names.is_symbol(subject) or not equation or key in equation.symbols:
            return subject
        alike = self.context.keys(
            name
            for name in equation.symbols
            if names.letter(name) == names.letter(key) and "[" not in name and "_" not in name
        )
        return sym(alike.pop()) if len(alike) == 1 and not names.mentioned(self.link.right) & alike else subject

    def _siblings(self) -> list[Link]:
        """The other roots in a list such as `x = 1 or x = 2`."""
        statement, assignment = self.statement, self.link.assignment
        if not assignment:
            return []
        unknown = self._unknown(assignment[0])
        near = map(self.outlook.assignments.get, range(statement.place - 4, statement.place + 5))
        return [
            other
            for other in filter(None, near)
            if other.statement is not statement
            and other.statement.sentence == statement.sentence
            and other.assignment
            and self._unknown(other.assignment[0]) == unknown
            and max(other.statement, statement, key=lambda each: each.place).is_listed
        ]

    def _is_sibling(self, fact: Fact) -> bool:
        return any(fact.statement is other.statement for other in self.siblings)

    def _claim(self) -> Claim:
        link = self.link
        if not (assignment := link.assignment) or link.relation != "=":
            return Claim(link.relation, link.left, link.right)
        unknown = self._unknown(assignment[0])
        options = [side.tree for side in link.chain.more if side.tree and link.is_last]
        options += [other.assignment[1] for other in self.siblings if other.assignment]
        return Claim("=", unknown, assignment[1], tuple(options), hidden=frozenset({self.context.key(unknown)}))

    def result(self) -> Result | None:
        """None when the step is not shown to rest on the relations before it."""
        if not self.facts or self.link.relation not in {"=", *ORDERS}:
            return None
        result = self._derived()
        statement = self.statement
        if not result and (statement.is_concluded or statement.gives_root or statement.is_next_row):
            with suppress(Undecidable):
                result = self._by_points(
                    next((each for each in self.facts if not each.is_definition or self.is_order), self.facts[0])
                )
        return result.unclear("extraneous") if result and result.holds and self._is_extraneous() else result

    def _derived(self) -> Result | None:
        # One of several alternatives is a premise only within its own sentence.
        sentence = self.statement.sentence
        facts = [
            each
            for each in self.facts
            if not (each.is_option and each.statement and each.statement.sentence < sentence)
        ]
        del facts[MAX_PREMISES:]
        known = self.context.keys(name for fact in facts for name in fact.symbols)
        if not facts or (self.claim.left.op == "sym" and self.context.key(self.claim.left) not in known):
            return None  # nothing follows about a name that is new
        if self._has_a_stray_symbol(facts):
            return None
        result = self.examiner.derive(replace(self.claim, premises=tuple(facts)), Level.FUNCTIONS)
        has_arrays = any(map(self.context.kind, known)) or self.context.usage.of("tuple", "matrix")
        if result or len(facts) == 1 or not has_arrays:
            return result
        # The older relations may not fit the shapes of the newest.
        return self.examiner.derive(replace(self.claim, premises=tuple(facts[:1])), Level.FUNCTIONS)

    def _has_a_stray_symbol(self, facts: list[Fact]) -> bool:
        """One that stands on one side only, and in no premise, goes away only with a factor that is zero."""
        try:
            left, right = next(self.examiner.readings(self.claim, Level.FUNCTIONS)).goal.unknown
        except Undecidable, StopIteration:
            return True
        zeros = (fact for fact in facts if 0 in map(integer, (fact.left, fact.right)))
        if self.claim.options or any(fact.symbols <= self.link.symbols for fact in zeros):
            return False
        patterns = (each.last for each in self.context.definitions.values() if each.parameters)
        known = set(map(names.letter, names.mentioned(*patterns).union(*(fact.symbols for fact in facts))))
        stray = {names.letter(name) for name in left ^ right if {name, names.stem(name)} & self.link.symbols}
        return bool(stray - known - self.context.usage.index_symbols)

    def _is_extraneous(self) -> bool:
        """Squaring, or clearing a logarithm or a fraction, brings in roots that the first equation does not have."""
        unknown, value = self.claim.left, self.claim.right
        if self.is_order or unknown.op != "sym" or not names.is_closed(value) or "." in show(value):
            return False
        origin = None
        for fact in self.facts:
            if fact.is_definition or fact.is_option or fact.has_slip or fact.symbols - {"e", "\\pi"} != {unknown.name}:
                break
            origin = fact
            if not fact.statement or not (fact.is_derived or fact.statement.is_concluded or fact.statement.is_next_row):
                break
        roots = [value, *(side.tree for side in self.link.chain.more if side.tree and names.is_closed(side.tree))]
        return origin is not None and not all(self._solves(origin, unknown.name, root) for root in roots)

    def _solves(self, equation: Fact, name: str, root: Syntax) -> bool:
        if root.op in ("pm", "mp"):
            return all(self._solves(equation, name, each) for each in (root.args[0], tree.node("neg", root.args[0])))
        if any(part.op in ("pm", "mp") for part in tree.walk(root)):
            return True
        left, right = (
            tree.with_value(side, name, tree.node("paren", root)) for side in (equation.left, equation.right)
        )
        try:
            return not self._test(Claim("=", left, right)).fails
        except Undecidable as error:
            return error.reason != "undefined"

    def _by_points(self, previous: Fact) -> Result | None:
        # A name that was given a number may as well be given another.
        is_value = previous.is_definition and names.is_symbol(previous.left) and names.is_closed(previous.right)
        if not self._is_direct(previous) or (len(self.symbols | previous.symbols) > 1 if self.is_order else is_value):
            return None
        claim = self.claim
        result = self._test(claim, previous) if self._is_covered(previous) else None
        if result and claim.options:
            # In a list of roots, each must be a root itself.
            own = self._test(replace(claim, options=()), previous)
            # Squaring may bring in a candidate that the author has yet to strike out.
            if own.fails and result.holds and not (own.outcome.witness and own.outcome.witness.complete):
                return own.unclear("extraneous")
            claim, result = (replace(claim, options=()), own) if own.fails else (claim, result)
        if (
            result
            and (result.holds or result.outcome.reason == "some-roots")
            and (not self.is_order or result.outcome.state == "proved")
        ):
            # `xy = 0` does not say which factor is zero.
            is_one_factor = integer(claim.right) == 0 and claim.left.op == "sym" and len(_unknowns(result.goal)) > 1
            return None if result.holds and is_one_factor else result
        has_value = self.link.assignment is not None and names.is_closed(self.claim.right)
        if not (has_value or (result and self._is_about_the_same(result.goal))):
            return None
        if doubt_in_wording(self.link, self.outlook) or not self.symbols.isdisjoint(self.context.unmodelled):
            return None
        others = [fact for fact in self.facts[:MAX_PREMISES] if fact.statement is not previous.statement]
        is_single = result is not None and len(_unknowns(result.goal)) == 1 and not result.goal.world.shapes
        if others and (not is_single or self.is_order):
            result = self._test(claim, previous, *others)
        return result if result and result.fails and self._is_wrong(result, previous, others) else None

    def _is_about_the_same(self, goal: Obligation) -> bool:
        """Does the claim hold just the unknowns of the relation before it?"""
        sides = [side for each in (goal.conditions if self.is_order else goal.equations[:1]) for side in each.parts]
        is_same = goal.symbols - goal.world.wholes == unknowns(*sides) - goal.world.wholes
        return is_same and _members(goal.left, goal.right) == _members(*sides)

    def _is_covered(self, previous: Fact) -> bool:
        new = self.symbols - {"e", "\\pi", "I", "T", "i", "j", "k", "n"} - self.context.keys(previous.symbols)
        return not new or previous.left.op in ("apply", "deriv")

    def _is_direct(self, previous: Fact) -> bool:
        """Does only the talk of algebra stand between the earlier relation and this one?"""
        statement = self.statement
        if not self.link.is_first or previous.is_option or (statement.is_option and not self.claim.options):
            return False
        if not previous.statement or not 0 < statement.place - previous.statement.place <= 3:
            return False
        between = self.context.discourse.statements[previous.statement.place + 1 : statement.place + 1]
        is_listed = all(
            each.sentence == statement.sentence and (each is between[0] or each.is_listed) for each in between
        )
        return is_listed and all(each.follows_by_algebra for each in between)

    def _is_wrong(self, result: Result, previous: Fact, others: list[Fact]) -> bool:
        goal, witness, link = result.goal, result.outcome.witness, self.link
        if goal.clash:
            return True
        premises = [side for equation in goal.equations for side in equation.parts]
        if (
            not witness
            or goal.has(t.Call, t.Chance)
            or not forms(*premises).isdisjoint({t.Call, t.Chance, t.Limit, t.Integral})
        ):
            return False
        if result.reading.opaque or not all(self.outlook.is_firm(each, link) for each in result.reading.definitions):
            return False
        if self.is_order:
            return result.outcome.detail == NEVER  # one that fails only in part may use a fact given in words
        if link.assignment and self._is_loosely_put(witness):
            return False
        is_rewritten = self._is_about_the_same(goal) and self._is_announced(previous, len(goal.symbols))
        if not is_rewritten and not (link.assignment and self._is_determined(goal)):
            return False
        # It may answer an earlier equation, as when two cases are taken in turn.
        cases = (fact for fact in others if not fact.is_definition and fact.symbols == previous.symbols)
        if len(goal.symbols) == 1 and not all(self._test(self.claim, fact).fails for fact in cases):
            return False
        backward = Claim("=", previous.left, previous.right), Fact("=", self.claim.left, self.claim.right)
        return witness.complete or (link.assignment is not None and self._test(*backward).fails)

    def _is_loosely_put(self, witness: Sample) -> bool:
        """Is the value cut to a whole number of things, or given in another unit?"""
        exact, stated = witness.left, witness.right
        if type(stated) is not fmpq or not values.is_scalar(exact):
            return False
        is_fraction = type(exact) is not fmpq or exact.q != 1
        if is_fraction and stated.q == 1 and values.magnitude(values.subtracted(exact, stated)) < 1:
            return True
        has_unit = self.statement.says(Hint.WORD_FOLLOWS) or any(
            part.op == "unit" for part in tree.walk(self.link.right)
        )
        return bool(has_unit and stated and type(exact) is fmpq and units.is_conversion(exact / stated))

    def _is_announced(self, previous: Fact, unknown_count: int) -> bool:
        """With no word between them, two equations are a system, or two cases, as often as a passage."""
        is_parallel = previous.left == self.link.left or previous.right == self.link.right
        is_row = self.statement.is_next_row or not self.statement.is_listed
        return self.statement.is_announced or (unknown_count == 1 and not is_parallel and is_row)

    def _is_determined(self, goal: Obligation) -> bool:
        """Do the premises leave the claim's sides only one value each?"""
        samples = Trial(goal, self.examiner.budget).samples(("wide",), 4)
        return len({(str(sample.left), str(sample.right)) for sample in samples}) == 1


def _members(*terms: t.Term) -> set[t.Term]:
    return {part for part in walk(*terms) if isinstance(part, t.Member) and not unknowns(*part.parts)}


def _unknowns(goal: Obligation) -> frozenset[str]:
    return goal.symbols | unknowns(*(side for each in (*goal.equations, *goal.conditions) for side in each.parts))
