"""The passage from one equation or inequality to the next, and from an equation to its roots."""

from __future__ import annotations

import re
from dataclasses import replace

from flint import fmpq

from manual.check.assertion import Assertions
from manual.check.examine import Examiner
from manual.check.links import Link
from manual.check.meaning import Level
from manual.check.problems import ORDERS, Claim
from manual.check.scope import Fact, Scope
from manual.discourse import cues
from manual.maths import values
from manual.maths.evaluate.trial import NEVER, Outcome, Sample, Trial
from manual.maths.expr import Expr, Undecidable, integer, sym, unknowns, walk
from manual.maths.topics import units
from manual.model.verdicts import Judgement
from manual.syntax import names

MAX_PREMISES = 8


class Passage:
    def __init__(self, link: Link, assertions: Assertions, examiner: Examiner) -> None:
        self.link = link
        self.assertions = assertions
        self.examiner = examiner
        self.scope: Scope = examiner.scope
        self.is_order = link.relation in ORDERS
        self.claim = self._claim()
        symbols = names.mentioned(self.claim.left, self.claim.right)
        symbols |= {self.scope.aliases.get(name, name) for name in symbols}
        facts = self.scope.connected(symbols, equations=not self.is_order)
        self.facts = [fact for fact in facts if not self._is_sibling(fact) and not self._is_pattern(fact)]

    def _is_pattern(self, fact: Fact) -> bool:
        """What a function is defined as is put in wherever it is used."""
        return fact.relation == "=" and fact.is_definition and bool(self.scope.parameters(fact.left, fact.right))

    def _unknown(self, subject: Expr) -> Expr:
        """`x_1`, `x^*` and `\\hat x` name a solution for the `x` of the equation before."""
        key = self.scope.key(subject)
        equations = [fact for fact in self.scope.facts if not fact.is_definition][-1:]
        if not names.is_symbol(subject) or not equations or key in equations[0].symbols:
            return subject
        alike = {name for name in equations[0].symbols if names.letter(name) == names.letter(key) and "[" not in name}
        alike = {self.scope.aliases.get(name, name) for name in alike}
        return sym(alike.pop()) if len(alike) == 1 and not names.mentioned(self.link.right) & alike else subject

    def _siblings(self) -> list[Link]:
        """The other roots in a list such as `x = 1 or x = 2`."""
        link, assignment = self.link, self.link.assignment
        if not assignment:
            return []
        unknown = self._unknown(assignment[0])
        return [
            other
            for other in filter(None, map(self.assertions.assignments.get, range(link.place - 4, link.place + 5)))
            if other.chain is not link.chain
            and other.assignment
            and self._unknown(other.assignment[0]) == unknown
            and other.chain.sentence == link.chain.sentence
            and cues.LISTED.found_in((other if other.place > link.place else link).chain.gap)
        ]

    def _is_sibling(self, fact: Fact) -> bool:
        return any(fact.chain is other.chain for other in self.siblings)

    def _claim(self) -> Claim:
        link = self.link
        self.siblings = self._siblings()
        if not (assignment := link.assignment) or link.relation != "=":
            return Claim(link.relation, link.left, link.right)
        unknown = self._unknown(assignment[0])
        options = [side.expr for side in link.chain.more if side.expr and link.is_last]
        options += [other.assignment[1] for other in self.siblings if other.assignment]
        return Claim("=", unknown, assignment[1], tuple(options), hidden=frozenset({self.scope.key(unknown)}))

    def judge(self) -> Judgement | None:
        """None when the step is not shown to rest on the relations before it."""
        if not self.facts or self.link.relation not in {"=", *ORDERS}:
            return None
        if outcome := self._derived():
            return self.examiner.verdict(outcome)
        previous = next((fact for fact in self.facts if not fact.is_definition or self.is_order), self.facts[0])
        chain = self.link.chain
        if chain.mode != "concluded" and not chain.gives_root and not chain.is_next_row:
            return None
        try:
            return self._by_points(previous)
        except Undecidable:
            return None

    def _derived(self) -> Outcome | None:
        # One of several alternatives is a premise only within its own sentence.
        sentence = self.link.chain.sentence
        facts = [fact for fact in self.facts if not (fact.is_option and fact.chain and fact.chain.sentence < sentence)]
        del facts[MAX_PREMISES:]
        known = {self.scope.aliases.get(name, name) for fact in facts for name in fact.symbols}
        if not facts or (self.claim.left.op == "sym" and self.scope.key(self.claim.left) not in known):
            return None  # nothing follows about a name that is new
        outcome = self.examiner.derive(replace(self.claim, premises=tuple(facts)), Level.FUNCTIONS)
        has_arrays = any(map(self.scope.kind, known)) or self.scope.survey.of("tuple", "matrix")
        if outcome or len(facts) == 1 or not has_arrays:
            return outcome
        # The older relations may not fit the shapes of the newest.
        return self.examiner.derive(replace(self.claim, premises=tuple(facts[:1])), Level.FUNCTIONS)

    def _by_points(self, previous: Fact) -> Judgement | None:
        # A name that was given a number may as well be given another.
        is_value = previous.is_definition and names.is_symbol(previous.left) and names.is_closed(previous.right)
        if not self._is_direct(previous) or (is_value and not self.is_order):
            return None
        alone = replace(self.claim, premises=(previous,))
        if self.is_order and len(self._symbols() | previous.symbols) > 1:
            return None
        outcome = self.examiner.test(alone, Level.FUNCTIONS, thorough=True) if self._is_covered(previous) else None
        if outcome and alone.options:
            # In a list of roots, each must be a root itself.
            own = self.examiner.test(replace(alone, options=()), Level.FUNCTIONS, thorough=True)
            # Squaring may bring in a candidate that the author has yet to strike out.
            if own.state == "fails" and outcome.holds and not (own.witness and own.witness.complete):
                return None
            alone, outcome = (replace(alone, options=()), own) if own.state == "fails" else (alone, outcome)
        if (
            outcome
            and (outcome.holds or outcome.reason == "some-roots")
            and (not self.is_order or outcome.state == "proved")
        ):
            return self._of_root(alone, outcome)
        has_value = self.link.assignment is not None and names.is_closed(self.claim.right)
        if not (has_value or (outcome and self._is_about_the_same(outcome))):
            return None
        if self.assertions.in_words(self.link) or not self._symbols().isdisjoint(self.scope.tangled):
            return None
        others = [fact for fact in self.facts[:MAX_PREMISES] if fact.chain is not previous.chain]
        single = outcome is not None and len(_unknowns(outcome)) == 1 and not outcome.problem.world.shapes
        if others and (not single or self.is_order):
            outcome = self.examiner.test(replace(alone, premises=(previous, *others)), Level.FUNCTIONS, thorough=True)
        if outcome is None or outcome.state != "fails" or not self._is_wrong(outcome, previous, others):
            return None
        return self.examiner.verdict(outcome)

    def _of_root(self, claim: Claim, outcome: Outcome) -> Judgement | None:
        """`xy = 0` does not say which factor is zero."""
        if outcome.holds and integer(claim.right) == 0 and claim.left.op == "sym" and len(_unknowns(outcome)) > 1:
            return None
        return self.examiner.verdict(outcome)

    def _is_about_the_same(self, outcome: Outcome) -> bool:
        """Does the claim hold just the unknowns of the relation before it?"""
        problem = outcome.problem
        sides = problem.conditions if self.is_order else problem.equations[0]
        premise = set().union(*map(unknowns, sides)) - problem.world.wholes
        own = (problem.unknown[0] | problem.unknown[1]) - problem.world.wholes
        return own == premise and _members(problem.left, problem.right) == _members(*sides)

    def _symbols(self) -> set[str]:
        return {self.scope.aliases.get(name, name) for name in names.mentioned(self.claim.left, self.claim.right)}

    def _is_covered(self, previous: Fact) -> bool:
        known = {self.scope.aliases.get(name, name) for name in previous.symbols}
        return self._symbols() - {"e", "\\pi", "I", "T", "i", "j", "k", "n"} <= known or previous.left.op in (
            "apply",
            "deriv",
        )

    def _is_direct(self, previous: Fact) -> bool:
        """Does only the talk of algebra stand between the earlier relation and this one?"""
        link = self.link
        if not link.is_first or previous.is_option or (link.is_option and not self.claim.options):
            return False
        chains = self.scope.survey.statements.chains
        between = []
        for chain in chains[max(0, link.place - 3) : link.place + 1][::-1]:
            if chain is previous.chain:
                break
            between.append(chain)
        else:
            return False
        is_listed = all(
            chain.sentence == link.chain.sentence and (chain is between[-1] or cues.LISTED.found_in(chain.gap))
            for chain in between
        )
        said = " ".join(chain.gap for chain in between)
        return (len(between) == 1 or is_listed) and cues.only_manipulates(said)

    def _is_wrong(self, outcome: Outcome, previous: Fact, others: list[Fact]) -> bool:
        problem = outcome.problem
        if problem.clash:
            return True
        if not outcome.witness or any(
            part.op in ("call", "prob")
            for part in walk(*(side for each in problem.equations for side in each), problem.left, problem.right)
        ):
            return False
        if not all(self.assertions.is_firm(definition, self.link) for definition in problem.definitions):
            return False
        own = problem.unknown[0] | problem.unknown[1]
        if self.link.assignment and not self.is_order and self._is_loosely_put(outcome.witness):
            return False
        if self.is_order:
            return outcome.detail == NEVER  # one that fails only in part may use a fact given in words
        is_rewritten = self._is_about_the_same(outcome) and self._is_announced(previous, len(own))
        if not is_rewritten and not (self.link.assignment and self._is_determined(outcome)):
            return False
        # It may answer an earlier equation, as when two cases are taken in turn.
        for fact in others:
            if (
                not fact.is_definition
                and fact.symbols == previous.symbols
                and len(own) == 1
                and (
                    self.examiner.test(replace(self.claim, premises=(fact,)), Level.FUNCTIONS, thorough=True).state
                    != "fails"
                )
            ):
                return False
        if outcome.witness.complete:
            return True
        backward = Claim(
            "=", previous.left, previous.right, premises=(Fact("=", self.claim.left, self.claim.right, None),)
        )
        return (
            self.link.assignment is not None
            and self.examiner.test(backward, Level.FUNCTIONS, thorough=True).state == "fails"
        )

    def _is_loosely_put(self, witness: Sample) -> bool:
        """Is the value cut to a whole number of things, or given in another unit?"""
        exact, stated = witness.left, witness.right
        if type(stated) is not fmpq or not values.is_scalar(exact):
            return False
        is_fraction = type(exact) is not fmpq or exact.q != 1
        if is_fraction and stated.q == 1 and values.magnitude(values.subtracted(exact, stated)) < 1:
            return True
        has_unit = re.match(r"\s*[^\W\d]", self.link.chain.after) or any(
            part.op == "unit" for part in walk(self.link.right)
        )
        return bool(has_unit and stated and type(exact) is fmpq and units.is_conversion(exact / stated))

    def _is_announced(self, previous: Fact, unknown_count: int) -> bool:
        """With no word between them, two equations are a system, or two cases, as often as a passage."""
        link = self.link
        if re.search(r"[a-z]{2}(?<!and)(?<!or)\b|[⇒一-鿿]", cues.without_formulas(link.chain.gap).replace("和", "")):
            return True
        parallel = previous.left == link.left or previous.right == link.right
        return unknown_count == 1 and not parallel and not re.search("[,，、和]|and", link.chain.gap)

    def _is_determined(self, outcome: Outcome) -> bool:
        """Do the premises leave the claim's sides only one value each?"""
        trial = Trial(outcome.problem, self.examiner.budget)
        found = {(str(sample.left), str(sample.right)) for sample in trial.samples(("wide",), 4)}
        return len(found) == 1


def _members(*exprs: Expr) -> set[Expr]:
    return {part for part in walk(*exprs) if part.op == "idx" and not any(map(unknowns, part.args))}


def _unknowns(outcome: Outcome) -> set[str]:
    problem = outcome.problem
    trees = [*(side for equation in problem.equations for side in equation), *problem.conditions]
    return problem.unknown[0].union(problem.unknown[1], *map(unknowns, trees))
