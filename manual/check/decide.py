"""The verdict on one relation: as an identity, then by its definitions, then from the relations before it."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal, NamedTuple

from manual.check import explain, false_identities, false_numbers, learn
from manual.check.assertion import Assertions
from manual.check.backstop import guarded
from manual.check.examine import Examiner
from manual.check.links import Link
from manual.check.meaning import Level
from manual.check.passage import Passage
from manual.check.problems import ORDERS, Claim
from manual.check.reasons import reason
from manual.check.scope import Scope
from manual.discourse import cues
from manual.discourse.statements import Chain
from manual.maths.evaluate.rounding import APPROXIMATE
from manual.maths.evaluate.trial import Outcome
from manual.maths.expr import DOTS, Undecidable, integer, node, walk
from manual.maths.notation import show
from manual.model.verdicts import Judgement, Verdict
from manual.syntax import names

COMPARISONS = ORDERS | APPROXIMATE | {"=", "\\ne"}
_DESCRIPTIONS = frozenset(
    {"\\in", "\\notin", "\\sim", "\\subset", "\\subseteq", "\\perp", "\\parallel", "\\ll", "\\gg", "\\cong"}
)
_NOT_CLAIMED = frozenset({"outside", "definition", "condition", "equation", "reused"})
MAX_CONDITIONS = 4


class Decision(NamedTuple):
    judgement: Judgement
    ground: Literal["itself", "definitions", "relations", "nothing"] = "itself"  # nothing: too doubtful to build on

    @property
    def is_settled(self) -> bool:
        return self.judgement.holds or self.judgement.verdict == "refuted"


class Referee:
    def __init__(self, scope: Scope, assertions: Assertions) -> None:
        self.scope = scope
        self.assertions = assertions

    def decide(self, chain: Chain, index: int, link: Link | None) -> Decision:
        sign = chain.signs[index].text
        if sign in _DESCRIPTIONS or sign == ":=":
            return Decision(explain.plain_judgement("given", "definition" if sign == ":=" else "describes"))
        if link is None:
            is_definition = chain.names_something(index) and chain.mode == "stated" and not self._is_final(chain)
            if chain.in_question or (index == 0 and not chain.boxed and (chain.mode == "stipulated" or is_definition)):
                return Decision(explain.plain_judgement("given", "definition" if is_definition else "condition"))
            return Decision(explain.undecided(next(side.error for side in chain.sides[index:] if side.expr is None)))
        if chain.modulus and sign in ("\\equiv", "="):
            return guarded(lambda: self._congruence(link), Decision)
        if sign not in COMPARISONS:
            return self._unsettled(link, "proportional" if sign == "\\propto" else "outside")
        return guarded(lambda: self._compare(link), Decision)

    def _is_final(self, chain: Chain) -> bool:
        statements = self.scope.survey.statements
        is_last = chain is statements.chains[-1] and len(statements.script) - chain.position < 80
        return not chain.in_question and (chain.boxed or (is_last and chain.mode != "stipulated"))

    def _as_written(self, link: Link, verdict: Verdict, key: str, *details: str) -> Decision:
        return Decision(
            Judgement(verdict, reason(key, *details), show(node("rel", link.left, link.right, name=link.relation)))
        )

    def _unsettled(self, link: Link, key: str, detail: str = "") -> Decision:
        """A relation that neither holds nor is refuted is a given, unless the text puts it forward as a result."""
        chain, assignment = link.chain, link.assignment
        is_final = link.is_last and self._is_final(chain)
        if assignment:
            subject, value = assignment
            is_final = is_final or (link.is_last and self.assertions.is_answer(link, subject))
            is_new = not self.assertions.is_known(subject) and not (
                names.is_closed(value) and self.scope.survey.statements.has_question
            )
            is_given = (
                chain.mode != "concluded" or is_new or not link.is_last or any(side.expr == DOTS for side in chain.more)
            )
        else:
            is_condition = link.is_first or link.relation in ORDERS or 0 in (integer(link.left), integer(link.right))
            is_given = (chain.mode != "concluded" and is_condition) or (chain.mode == "stipulated" and link.is_last)
        is_update = (
            assignment
            and assignment[0].op == "sub"
            and names.family(assignment[0])[0] in names.mentioned(assignment[1])
        )
        is_restated = key in _NOT_CLAIMED | {"in-words"} and link.is_first and not is_final and chain.restates
        is_laid_down = (
            chain.in_question
            or is_restated
            or (is_update and chain.mode != "concluded")
            or (chain.mode == "stipulated" and link.is_first and not is_final)
        )
        if is_laid_down or (is_given and key in _NOT_CLAIMED and not is_final):
            return self._as_written(link, "given", "definition" if assignment else "condition")
        if key in ("definition", "condition") or (assignment and key == "outside"):
            key = "result"
        return self._as_written(link, "undecided", key, detail)

    def _unclear(self, link: Link, outcome: Outcome) -> Decision:
        decision = self._unsettled(link, outcome.reason, outcome.detail)
        is_partial = outcome.reason in ("partly", "only-positive") and link.relation == "=" and not link.assignment
        return (
            decision._replace(ground="nothing")
            if is_partial and decision.judgement.verdict == "undecided"
            else decision
        )

    def _congruence(self, link: Link) -> Decision:
        modulus = link.chain.modulus and link.chain.modulus.expr
        numbers = [learn.constant(self.scope, side) if side else None for side in (link.left, link.right, modulus)]
        left, right, size = (number.p if number is not None and number.q == 1 else None for number in numbers)
        if left is None or right is None or not size:
            return self._unsettled(link, "outside")
        if (left - right) % size == 0:
            return self._as_written(link, "proved", "congruent", str(size))
        if doubt := self.assertions.in_words(link):
            return self._unsettled(link, doubt)
        return self._as_written(link, "refuted", "incongruent", str(size), str(left % size), str(right % size))

    def _compare(self, link: Link) -> Decision:
        scope, chain = self.scope, link.chain
        symbols = names.mentioned(link.left, link.right)
        if symbols and self._repeats(link):
            is_answer = (
                chain.mode == "concluded" and self._is_final(chain) and not cues.RESTRICTS_BACK.found_in(chain.gap)
            )
            return self._as_written(
                link, *(("undecided", "result") if is_answer or chain.boxed else ("given", "repeats"))
            )
        is_chancy = bool(scope.survey.of("apply", "moment"))
        examiner = Examiner(scope, independent=is_chancy and cues.INDEPENDENT.found_in(chain.before + chain.after))
        is_concluded = bool(symbols) and (
            chain.mode != "stipulated" or not link.is_first or chain.gives_root or chain.is_next_row
        )
        if is_concluded and link.relation in ORDERS and (derived := Passage(link, self.assertions, examiner).judge()):
            return Decision(derived, "relations")
        conditions = [
            fact
            for fact in scope.connected(symbols, equations=False)
            if not fact.is_definition and fact.relation != "\\ne"
        ]
        claim = Claim(link.relation, link.left, link.right, premises=tuple(conditions[:MAX_CONDITIONS]))
        outcomes: list[Outcome] = []
        error: Undecidable | None = None
        for level in Level if self._may_hold(link, symbols) else ():
            try:
                # An identity needs no conditions, and theirs may be hard to meet.
                outcome = examiner.test(replace(claim, premises=()) if link.relation == "=" else claim, level)
                if outcome.state == "unclear" and claim.premises and link.relation == "=":
                    outcome = examiner.test(claim, level)
                outcomes.append(outcome)
            except Undecidable as failure:
                error = failure
                if not scope.definitions or failure.reason in ("budget", "too-large"):
                    break
                continue
            if outcome.holds and level and self._rests_on_another_case(link, outcome, outcomes[0]):
                left, right = outcomes[0].problem.unknown
                error, is_concluded = Undecidable("reused"), is_concluded and left != right
                break
            if outcome.holds:
                return Decision(examiner.verdict(outcome), "definitions" if level else "itself")
            if self._is_last_level(level, outcome, symbols):
                break
        if is_concluded and link.relation == "=" and (derived := Passage(link, self.assertions, examiner).judge()):
            return Decision(derived, "relations")
        if error:
            return self._unsettled(
                link, "outside" if link.assignment and error.reason != "asymptotic" else error.reason, error.detail
            )
        return self._refute(link, claim, outcomes, examiner) if outcomes else self._unsettled(link, "condition")

    def _rests_on_another_case(self, link: Link, outcome: Outcome, plain: Outcome) -> bool:
        """A value that the name takes only at times confirms nothing far from it, nor what looks like an identity."""
        left, right = plain.problem.unknown
        return any(
            each.chain
            and not self.assertions.is_firm(each, link)
            and (link.chain.sentence > each.chain.sentence + 1 or (left and left == right))
            for each in outcome.problem.definitions
            if not each.parameters and names.is_closed(each.last)
        )

    def _repeats(self, link: Link) -> bool:
        if (assignment := link.assignment) and (earlier := self.scope.lookup(*assignment)):
            if names.is_closed(assignment[1]) and any(
                (fact.left, fact.right) == assignment for fact in self.scope.facts
            ):
                return True
            return assignment[1] in (earlier.first, earlier.last) and earlier.subject == assignment[0]
        return (link.relation, link.left, link.right) in self.scope.stated

    def _may_hold(self, link: Link, symbols: set[str]) -> bool:
        """False for what is plainly a condition, or a new name's definition: there is nothing to evaluate."""
        if link.relation in ORDERS | {"\\ne"} and not symbols <= self.scope.defined_names | {"e", "\\pi"}:
            return (
                link.relation != "\\ne"
                and not learn.bound(self.scope, link)
                and (link.chain.mode != "stipulated" or not link.is_first)
            )
        if not link.assignment or link.assignment[0].op != "sym" or self.scope.lookup(*link.assignment):
            return True
        subject, value = link.assignment
        is_conventional = names.is_closed(subject) or subject.name.endswith("'") or subject.name.startswith("\\bar")
        return is_conventional or not names.mentioned(value).isdisjoint(self.scope.defined_names | {subject.name})

    def _is_last_level(self, level: Level, outcome: Outcome, symbols: set[str]) -> bool:
        """Would putting in more definitions change nothing?"""
        problem, scope = outcome.problem, self.scope
        if level is Level.LAST:
            return all(each.first == each.last and each.subject.op == "sym" for each in problem.definitions)
        unknown = symbols | problem.unknown[0] | problem.unknown[1]
        return (
            not problem.definitions
            and unknown.isdisjoint(scope.defined_names)
            and unknown.isdisjoint(scope.definitions)
            and not (problem.world.random and scope.definitions)
            and not any(name.endswith(("()", "'")) for name in unknown)
        )

    def _doubt(self, link: Link, plain: Outcome, outcome: Outcome) -> str | None:
        """Why a failure may be no mistake. `plain` has no values put in, and `outcome` all that are known."""
        known = self.assertions
        if link.chain.in_question:
            return "outside"
        problem = plain.problem if plain.problem.is_closed else outcome.problem
        doubt = (
            false_numbers.doubt(known, link, outcome)
            if problem.is_closed
            else false_identities.doubt(known, link, plain, outcome)
        )
        if doubt or all(known.is_firm(definition, link) for definition in problem.definitions):
            return doubt or known.in_words(link)
        return "reused"

    def _refute(self, link: Link, claim: Claim, outcomes: list[Outcome], examiner: Examiner) -> Decision:
        if all(
            any(part.op == "prob" for part in walk(side))
            for side in (outcomes[0].problem.left, outcomes[0].problem.right)
        ):
            outcomes = outcomes[:1]  # a law of probability does not depend on how its terms were written before
        known = outcomes[:2][-1]
        if unclear := next((each for each in outcomes if each.state == "unclear"), None):
            return self._unclear(link, unclear)
        if link.relation in APPROXIMATE and not known.problem.is_closed:
            return self._unsettled(link, "outside" if link.assignment else "approximation")
        if doubt := self._doubt(link, outcomes[0], known):
            return self._unsettled(link, doubt)
        symbols = known.problem.unknown[0] | known.problem.unknown[1]
        own = names.mentioned(link.left, link.right)
        facts = self.scope.connected(symbols | own) if symbols else []
        equations = tuple(
            fact for fact in facts if not fact.is_definition and (not known.problem.world.random or fact.symbols <= own)
        )
        if len(equations) > MAX_CONDITIONS or any(fact.is_option for fact in equations):
            return self._unsettled(link, "in-words")
        claim = replace(claim, premises=claim.premises + equations if symbols else ())
        try:
            final = [
                examiner.test(claim, level, thorough=True) for level in list(Level)[len(outcomes) > 1 : len(outcomes)]
            ]
        except Undecidable as error:
            return self._unsettled(link, error.reason, error.detail)
        if holding := next((each for each in final if each.holds), None):
            return Decision(examiner.verdict(holding), "relations")
        if unclear := next((each for each in final if each.state == "unclear"), None):
            return self._unclear(link, unclear)
        return Decision(examiner.verdict(final[0]), "definitions" if len(outcomes) > 1 else "itself")
