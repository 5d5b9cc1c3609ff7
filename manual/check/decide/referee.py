"""The verdict on one relation: as an identity, then by its definitions, then from the relations before it."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from manual.check.context.context import Context
from manual.check.context.links import Link
from manual.check.context.outlook import Outlook
from manual.check.decide import standing
from manual.check.decide.bounds import bound, constant
from manual.check.decide.constants import with_new_constant
from manual.check.decide.evidence import has_evidence
from manual.check.decide.examine import Examiner, Result
from manual.check.decide.excuses import excuse_for
from manual.check.decide.failure import OPERATORS, Failure
from manual.check.decide.mending import Fix, find_fix, fix_of_numbers
from manual.check.decide.passage import Passage
from manual.check.decide.wording import doubt_in_wording
from manual.check.explain import judgements
from manual.check.reading.calls import is_order_of_growth
from manual.check.reading.choices import Level
from manual.check.reading.readings import Claim
from manual.discourse.statements import Statement
from manual.maths import term as t
from manual.maths.relations import APPROXIMATE, COMPARISONS, ORDERS
from manual.maths.terms import forms
from manual.model.undecidable import Undecidable
from manual.model.verdicts import Judgement, Verdict
from manual.syntax import names
from manual.syntax.cores import core
from manual.syntax.notation import show
from manual.syntax.tree import node

_DESCRIPTIONS = frozenset(
    {"\\in", "\\notin", "\\sim", "\\subset", "\\subseteq", "\\perp", "\\parallel", "\\ll", "\\gg", "\\cong"}
)
_UNASSERTED = {":=": "definition", "?=": "asks", **dict.fromkeys(_DESCRIPTIONS, "describes")}
# Failures of evaluation that leave a step to be compared term by term.
_BEYOND_QUADRATURE = frozenset({"integral", "limit", "budget", "no-point", "undefined", "unsupported"})
MAX_CONDITIONS = 4
Ground = Literal["itself", "definitions", "relations", "nothing"]  # nothing: too doubtful to build on


class Decision(NamedTuple):
    judgement: Judgement
    ground: Ground = "itself"
    slips: tuple[Statement | None, ...] = ()  # the wrong steps that it holds by

    @property
    def has_slip(self) -> bool:
        return self.judgement.verdict == "refuted" or self.judgement.carries_a_slip

    @property
    def is_settled(self) -> bool:
        return self.judgement.holds or self.has_slip


def _unasserted(statement: Statement, index: int) -> Decision | None:
    """A sign that defines, asks or describes. A description may be a result too, though it is not checked."""
    chain = statement.chain
    if (key := _UNASSERTED.get(chain.signs[index].text)) is None:
        return None
    if key == "describes" and not statement.is_laid_down:
        if (described := chain.sides[index + 1].tree) and is_order_of_growth(described):
            return Decision(judgements.plain("undecided", "asymptotic"))
        if statement.is_concluded:
            return Decision(judgements.plain("undecided", "described"))
    return Decision(judgements.plain("given", key))


def decide_unread(statement: Statement, index: int, outlook: Outlook) -> Decision:
    """A relation with a side that cannot be parsed."""
    chain = statement.chain
    error = next(side.error for side in chain.sides[index:] if side.tree is None)
    if error.reason != "internal":
        if decision := _unasserted(statement, index):
            return decision
        if standing.is_given_unread(statement, index, outlook):
            return Decision(judgements.plain("given", "condition" if statement.is_laid_down else "definition"))
    return Decision(judgements.undecided(error))


def decide(link: Link, outlook: Outlook, previous: Decision | None) -> Decision:
    """Where the whole sides cannot be evaluated, the parts in which they differ may be."""
    referee = Referee(link, outlook, previous)
    decision = referee.decide()
    is_open = decision.judgement.verdict == "undecided" and not decision.has_slip
    is_beyond = is_open and referee.error and not referee.failed and link.relation == "=" and not link.assignment
    parts = core(link.left, link.right) if is_beyond else None
    inner = parts and Referee(replace(link, left=parts[0], right=parts[1]), outlook, previous).as_core()
    return inner._replace(judgement=judgements.of_a_part(inner.judgement)) if inner else decision


class Referee:
    """One serves one link. `previous` is the decision on the link before it in its chain."""

    def __init__(self, link: Link, outlook: Outlook, previous: Decision | None, context: Context | None = None) -> None:
        self.link = link
        self.statement = link.statement
        self.outlook = outlook
        self.previous = previous
        self.context = context or outlook.context
        self.examiner = Examiner(self.context)
        conditions = self.context.connected(link.symbols, equations=False)
        premises = [fact for fact in conditions if not fact.is_definition and fact.relation != "\\ne"]
        self.claim = Claim(link.relation, link.left, link.right, premises=tuple(premises[:MAX_CONDITIONS]))
        self.failed: list[Result] = []  # at each level that was tried
        self.error: Undecidable | None = None

    def decide(self) -> Decision:
        link = self.link
        if decision := _unasserted(self.statement, link.index):
            return decision
        if link.chain.modulus and link.relation in ("\\equiv", "="):
            return self._congruence()
        if link.relation == "\\propto":
            return self._proportion()
        if link.relation not in COMPARISONS:
            return self._unsettled("outside")
        if link.symbols and self._repeats():
            is_answer = link.chain.boxed or (self.statement.is_concluded and self.outlook.is_answer(link))
            return self._as_written(*(("undecided", "result") if is_answer else ("given", "repeats")))
        if found := self._confirmation():
            return self._stands(*found)
        return self._accusation()

    def as_core(self) -> Decision | None:
        """A part is no equation of its own: it holds as an identity, or is one small edit away from one."""
        self.claim = replace(self.claim, premises=())
        with suppress(Undecidable):
            result = self.examiner.test(self.claim, Level.FUNCTIONS)
            if result.holds:
                return self._stands(result, "itself")
            self.failed.append(result)
            if result.fails and not self.link.assignment and self._fix():
                decision = (whole := Referee(self.link, self.outlook, self.previous)).decide()
                return decision if decision.judgement.verdict == "refuted" and not whole.error else None
        return None

    def _as_written(self, verdict: Verdict, key: str, *details: str, ground: Ground = "itself") -> Decision:
        written = show(node("rel", self.link.left, self.link.right, name=self.link.relation))
        return Decision(judgements.plain(verdict, key, *details, reading=written), ground)

    def _unsettled(self, key: str, detail: str = "") -> Decision:
        link = self.link
        if standing.is_given(link, self.outlook) and (key != "rejected" or link.is_laid_down):
            return self._as_written("given", "definition" if link.assignment else "condition")
        is_partial = key in ("partly", "only-positive") and link.relation == "=" and not link.assignment
        if key in ("definition", "condition") or (link.assignment and key == "outside"):
            key = "result"
        return self._as_written("undecided", key, detail, ground="nothing" if is_partial else "itself")

    def _proportion(self) -> Decision:
        """What is left out may depend on more than the chain shows, so a proportion is only ever confirmed."""
        with suppress(Undecidable):
            if (result := self.examiner.test(replace(self.claim, premises=()), Level.FUNCTIONS)).holds:
                return self._stands(result, "itself")
        return self._unsettled("proportional")

    def _congruence(self) -> Decision:
        link = self.link
        sides = (link.left, link.right, link.chain.modulus and link.chain.modulus.tree)
        numbers = [constant(self.context, side) if side else None for side in sides]
        left, right, size = (number.p if number is not None and number.q == 1 else None for number in numbers)
        if left is None or right is None or not size:
            return self._unsettled("outside")
        if (left - right) % size == 0:
            return self._as_written("proved", "congruent", str(size))
        if doubt := "outside" if link.is_laid_down else doubt_in_wording(link, self.outlook):
            return self._unsettled(doubt)
        return self._as_written("refuted", "incongruent", str(size), str(left % size), str(right % size))

    def _repeats(self) -> bool:
        """A step is never proved from itself."""
        link, context = self.link, self.context
        if (assignment := link.assignment) and (earlier := context.lookup(*assignment)):
            if earlier.subject == assignment[0] and assignment[1] in (earlier.first, earlier.last):
                return True
        elif (link.relation, link.left, link.right) in context.stated:
            return True
        pairs = {(link.left, link.right), (link.right, link.left)} if link.relation == "=" else set()
        return any(fact.relation == "=" and (fact.left, fact.right) in pairs for fact in context.facts)

    # Confirming.

    def _confirmation(self) -> tuple[Result, Ground] | None:
        """Also a passage from the equation before that is wrong, or holds only in part."""
        link, statement = self.link, self.statement
        is_drawn = bool(link.symbols) and (not link.is_laid_down or statement.gives_root or statement.is_next_row)
        if is_drawn and link.relation in ORDERS and (result := self._passage()):
            return result, "relations"
        for level in Level if self._may_hold() else ():
            try:
                result = self._tested(level)
            except Undecidable as error:
                self.error = error
                if not self.context.definitions or error.reason in ("budget", "too-large"):
                    break
                continue
            if result.holds and level and self._rests_on_another_case(result):
                left, right = (self.failed[0] if self.failed else result).goal.unknown
                self.error, is_drawn = Undecidable("reused"), is_drawn and left != right
                break
            if result.holds:
                return result, "definitions" if level else "itself"
            self.failed.append(result)
            if self._is_last_level(result):
                break
        if is_drawn and link.relation == "=" and (result := self._passage()):
            return result, "relations"
        absorbed = with_new_constant(self.examiner, self.failed[0]) if self.failed and not link.assignment else None
        return (absorbed, "itself") if absorbed else None

    def _passage(self) -> Result | None:
        return Passage(self.link, self.outlook, self.examiner).result()

    def _tested(self, level: Level) -> Result:
        claim = self.claim
        if claim.relation != "=" or not claim.premises:
            return self.examiner.test(claim, level)
        # An identity needs no conditions, and theirs may be hard to meet. But a series or an integral that was
        # sampled where it converges says nothing of where the conditions put it.
        result = self.examiner.test(replace(claim, premises=()), level)
        is_sampled = result.outcome.state == "tested" and result.goal.has(t.Series, t.Integral, t.Limit)
        is_bounded = any(fact.symbols <= result.goal.symbols for fact in claim.premises)
        return (
            self.examiner.test(claim, level)
            if result.outcome.state == "unclear" or (is_sampled and is_bounded)
            else result
        )

    def _stands(self, result: Result, ground: Ground) -> Decision:
        if result.outcome.state == "unclear":
            return Decision(self.examiner.verdict(result), ground)
        if result.reading.slips:
            clean = Referee(self.link, self.outlook, self.previous, self.context.without_slips())._confirmation()
            if clean and clean[0].holds:
                result, ground = clean
            elif result.holds:
                return Decision(judgements.carried(result.reading), ground, result.reading.slips)
        if result.holds:
            self.examiner.settle_conventions(result.reading)
        return Decision(self.examiner.verdict(result), ground)

    def _may_hold(self) -> bool:
        """False for what is plainly a condition, or a new name's definition: there is nothing to evaluate."""
        link, context = self.link, self.context
        if link.relation in ORDERS | {"\\ne"} and not link.symbols <= context.defined_names | {"e", "\\pi"}:
            return link.relation != "\\ne" and not bound(context, link) and not link.is_laid_down
        if not link.assignment or link.assignment[0].op != "sym" or context.lookup(*link.assignment):
            return True
        subject, value = link.assignment
        is_conventional = names.is_closed(subject) or subject.name.endswith("'") or subject.name.startswith("\\bar")
        return is_conventional or not names.mentioned(value).isdisjoint(context.defined_names | {subject.name})

    def _rests_on_another_case(self, result: Result) -> bool:
        """A value that the name takes only at times confirms nothing far from it, nor what looks like an identity."""
        left, right = (self.failed[0] if self.failed else result).goal.unknown
        return any(
            each.statement
            and not self.outlook.is_firm(each, self.link)
            and (self.statement.sentence > each.statement.sentence + 1 or (left and left == right))
            for each in result.reading.definitions
            if not each.parameters and names.is_closed(each.last)
        )

    def _is_last_level(self, result: Result) -> bool:
        """Would putting in more definitions change nothing?"""
        definitions, context = result.reading.definitions, self.context
        if result.reading.level is Level.LAST:
            return all(each.first == each.last and each.subject.op == "sym" for each in definitions)
        unknown = self.link.symbols | result.goal.symbols
        return (
            not definitions
            and unknown.isdisjoint(context.defined_names)
            and unknown.isdisjoint(context.definitions)
            and not (result.goal.world.random and (context.definitions or context.laws))
            and not any(name.endswith(("()", "'")) for name in unknown)
        )

    # Accusing.

    def _accusation(self) -> Decision:
        link, failed, error = self.link, self.failed, self.error
        if failed and all(t.Chance in forms(side) for side in (failed[0].goal.left, failed[0].goal.right)):
            del failed[1:]  # a law of probability does not depend on how its terms were written before
        unclear = next((each.outcome for each in failed if not each.fails), None)
        if unclear and unclear.reason != "partly":
            return self._unsettled(unclear.reason, unclear.detail)
        # "Setting f'(x) = 3x² - 3 = 0" lays its last relation down, and works the first one out.
        is_worked_out = bool(failed) and isinstance(failed[-1].goal.left, OPERATORS) and not self.statement.in_question
        if (link.is_laid_down and not is_worked_out) or not (failed or error):
            return self._unsettled("condition" if link.is_laid_down or link.assignment else "outside")
        fix = self._fix()
        if link.is_laid_down and not fix:
            return self._unsettled("condition")
        if unclear and not fix:
            return self._unsettled(unclear.reason)
        if error and not fix:
            is_named = link.assignment and error.reason not in ("asymptotic", "internal")
            return self._unsettled("outside" if is_named else error.reason, error.detail)
        known = fix.failure if fix else failed[:2][-1]
        failure = Failure(link, self.outlook, failed[0] if failed else known, known, fix)
        if link.relation in APPROXIMATE and not failure.goal.is_closed:
            return self._unsettled("outside" if link.assignment else "approximation")
        if self.previous and self.previous.has_slip:
            return self._as_written("undecided", "carried-side")
        if not has_evidence(failure):
            return self._unsettled(
                "equation" if link.is_alone and failure.balanced and not link.assignment else "outside"
            )
        if doubt := doubt_in_wording(link, self.outlook) or excuse_for(failure):
            return self._unsettled(doubt)
        return self._refutation(failure)

    def _fix(self) -> Fix | None:
        reason = self.error.reason if self.error and not self.failed else None
        if self.link.relation != "=" or (self.failed and self.failed[0].goal.is_closed):
            return None
        claim = replace(self.claim, premises=())
        levels = [each.reading.level for each in self.failed] or [Level.FUNCTIONS]
        fix = find_fix(self.examiner, claim, levels) if reason in (None, *_BEYOND_QUADRATURE) else None
        if not fix and reason and self.error and (reason == "shapes" or "matrix" in self.error.detail):
            return find_fix(self.examiner, replace(claim, as_numbers=True), levels)
        return fix

    def _refutation(self, failure: Failure) -> Decision:
        """It must fail under every reading, and with every relation that bears on it."""
        goal, fix = failure.goal, failure.fix
        facts = self.context.connected(set(goal.symbols) | self.link.symbols) if goal.symbols else []
        equations = tuple(
            fact
            for fact in facts
            if not fact.is_definition and (not goal.world.random or fact.symbols <= self.link.symbols)
        )
        is_tangled = len(equations) > MAX_CONDITIONS or any(fact.is_option for fact in equations)
        if is_tangled and not fix:
            return self._unsettled("in-words")
        claim = replace(self.claim, premises=self.claim.premises + equations if goal.symbols and not is_tangled else ())
        if fix and fix.failure.reading.claim.as_numbers:
            claim = fix.failure.reading.claim
        self.examiner = Examiner(self.context)
        final: list[Result] = []
        for level in (
            [fix.failure.reading.level] if fix else [each.reading.level for each in self.failed[len(self.failed) > 1 :]]
        ):
            try:
                final.append(self.examiner.test(claim, level, thorough=True))
            except Undecidable as error:
                if not fix:
                    return self._unsettled(error.reason, error.detail)
        if holding := next((each for each in final if each.holds), None):
            return self._unsettled("shapes") if claim.as_numbers else self._stands(holding, "relations")
        unclear = next((each.outcome for each in final if not each.fails), None)
        if unclear and not (fix and unclear.reason == "partly"):
            return self._unsettled(unclear.reason, unclear.detail)
        result = (
            fix.failure if fix and (not final or unclear or final[0].goal.clash or not claim.premises) else final[0]
        )
        if result.goal.clash and not failure.goal.clash:  # It is a premise that does not fit.
            return self._unsettled("shapes")
        ground: Ground = "definitions" if result.reading.level else "itself"
        if self._is_blamed_already(result, fix):
            return self._as_written("undecided", "carried-again", ground=ground)
        judgement = self.examiner.verdict(result)
        if not fix and result.goal.is_closed and self.link.relation == "=":
            fix = fix_of_numbers(self.context, result)
        return Decision(judgements.with_fix(judgement, fix.old, fix.new) if fix else judgement, ground)

    def _is_blamed_already(self, result: Result, fix: Fix | None) -> bool:
        """A typo in a definition makes every right step that uses it fail, and only the first is reported."""
        causes: set[object] = {result.goal.clash} if result.goal.clash else set()
        if not fix and not self.link.assignment:
            causes |= {each for each in result.reading.definitions if each.statement}
        is_known = not causes.isdisjoint(self.context.blamed)
        self.context.blamed |= causes
        return is_known
