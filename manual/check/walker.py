"""Walk a section in order, judging each relation by what is known at its place."""

from __future__ import annotations

from dataclasses import replace

from manual.check import cues, explain, learn, names
from manual.check.assertion import Assertions
from manual.check.backstop import guarded
from manual.check.examine import Examiner
from manual.check.explain import plain_judgement
from manual.check.expr import ZERO, Undecidable, node
from manual.check.links import Link
from manual.check.meaning import Level
from manual.check.notation import show
from manual.check.passage import Passage
from manual.check.problems import Claim
from manual.check.reasons import reason
from manual.check.rounding import APPROXIMATE
from manual.check.scope import Fact, Scope
from manual.check.statements import Chain
from manual.check.trial import ORDERS, Outcome
from manual.tex import join
from manual.verdicts import Judgement, Step

_COMPARISONS = ORDERS | APPROXIMATE | {"=", "\\ne"}
_DESCRIPTIONS = frozenset({"\\in", "\\notin", "\\sim", "\\subset", "\\subseteq", "\\perp", "\\parallel", "\\ll", "\\gg", "\\cong"})


class Walker:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.chains = scope.survey.statements.chains
        self.links = [[_link(chain, place, index) for index in range(len(chain.signs))] for place, chain in enumerate(self.chains)]
        self.assertions = Assertions(scope, [link for links in self.links for link in links if link])
        self.stated: set[tuple[object, ...]] = set()
        self.foreseen: set[int] = set()

    def steps(self) -> list[Step]:
        found: list[Step] = []
        for place, chain in enumerate(self.chains):
            self._look_ahead(place)
            self._set_to_zero(place)
            judgements = [self._judge(chain, index, link) for index, link in enumerate(self.links[place])]
            if place not in self.foreseen:
                self._learn(place, judgements)
            found += [_step(chain, index, judgement) for index, judgement in enumerate(judgements)]
        return found

    def _look_ahead(self, place: int) -> None:
        """Take in the "where" and "for" clauses that follow a formula."""
        reaches = restricts = False
        for later in range(place + 1, min(place + 12, len(self.chains))):
            chain, link = self.chains[later], self.links[later][0]
            if chain.sentence > self.chains[place].sentence + (later == place + 1 or reaches) or later in self.foreseen:
                return
            is_listed = later > place + 1 and cues.LISTED.found_in(chain.gap)
            if not is_listed:
                same = chain.sentence == self.chains[place].sentence
                reaches = cues.REACHES_BACK.found_in(chain.gap) and (same or not cues.CONCLUDES.found_in(chain.after))
                reaches = reaches and (same or any(word in chain.before for word in ("where", "其中", "式中")))
                restricts = same and cues.RESTRICTS_BACK.found_in(chain.gap)
                if not (reaches or restricts):
                    return
            if chain.signs[0].text == "\\in":
                learn.learn_membership(self.scope, chain)
            elif link and link.relation in ORDERS:
                for each in filter(None, self.links[later]):
                    learn.learn(self.scope, each, each.right, agrees=False)
            elif link and reaches and link.assignment and link.is_alone and not self.scope.lookup(*link.assignment):
                learn.learn(self.scope, link, link.right, agrees=False)
                self.foreseen.add(later)

    def _set_to_zero(self, place: int) -> None:
        if place and cues.SETS_TO_ZERO.found_in(self.chains[place].gap) and (last := self.chains[place - 1].sides[-1].expr):
            self.scope.remember(Fact("=", last, ZERO, self.chains[place - 1]))

    def _learn(self, place: int, judgements: list[Judgement]) -> None:
        chain, links = self.chains[place], self.links[place]
        scope = self.scope
        if chain.signs[0].text in ("\\in", "\\sim"):
            learn.learn_membership(scope, chain)
            return
        scope.in_identities = set()
        subject = None
        for index, (link, judgement) in enumerate(zip(links, judgements, strict=True)):
            if link is None or link.relation not in _COMPARISONS | {":="} or chain.modulus:
                scope.tangled |= _letters(chain, index) if not (link is None and _names_something(chain, index)) else set()
                continue
            self.stated.add((link.relation, link.left, link.right))
            agrees = judgement.holds or judgement.verdict == "refuted"
            if agrees and not link.assignment and not self._rests_on_facts.get((place, index)):
                scope.in_identities |= names.mentioned(link.left, link.right)
                continue
            if not agrees and learn.learn_independence(scope, link.left, link.right):
                continue
            # What the later links work the right side out to, rightly or by a slip that is reported there.
            last = link.right
            for later, verdict in zip(links[index + 1 :], judgements[index + 1 :], strict=True):
                is_value = later and link.assignment and names.is_closed(later.right)
                if not later or later.relation not in {"=", *APPROXIMATE} or not (verdict.holds or verdict.verdict == "refuted" or is_value):
                    break
                last = later.right
            subject = subject or link.assignment
            learn.learn(scope, link, last, agrees=agrees and not self._rests_on_facts.get((place, index)) or agrees)

    @property
    def _rests_on_facts(self) -> dict[tuple[int, int], bool]:
        return self.__dict__.setdefault("_rests", {})

    def _judge(self, chain: Chain, index: int, link: Link | None) -> Judgement:
        sign = chain.signs[index].text
        if sign in _DESCRIPTIONS:
            return plain_judgement("given", "describes")
        if sign == ":=":
            return plain_judgement("given", "definition")
        if link is None:
            error = next(side.error for side in chain.sides[index : index + 2] if side.expr is None)
            is_given = chain.mode == "stipulated" or (_names_something(chain, index) and chain.mode == "stated" and chain.sides[1].tokens and not self._is_final(chain))
            return plain_judgement("given", "condition") if is_given and index == 0 and not chain.boxed else explain.undecided(error)
        if link.place in self.foreseen:
            return self._given(link, "definition")
        if chain.modulus and sign in ("\\equiv", "="):
            return guarded(lambda: self._congruence(link))
        if sign not in _COMPARISONS:
            return self._unsettled(link, "proportional" if sign == "\\propto" else "outside")
        return guarded(lambda: self._compare(link))

    def _is_final(self, chain: Chain) -> bool:
        return not chain.in_question and (chain.boxed or (chain is self.chains[-1] and chain.mode != "stipulated"))

    def _given(self, link: Link, key: str) -> Judgement:
        return plain_judgement("given", key, reading=show(node("rel", link.left, link.right, name=link.relation)))

    def _unsettled(self, link: Link, key: str, detail: str = "") -> Judgement:
        """A relation that neither holds nor is refuted is a given, unless the text draws it as a conclusion."""
        chain = link.chain
        is_result = chain.mode == "concluded" or (link.is_last and self._is_final(chain))
        if chain.in_question or (link.is_first and chain.mode == "stipulated" and not chain.boxed) or (chain.mode == "stipulated" and key in ("outside", "condition") and not chain.boxed):
            return self._given(link, "definition" if link.assignment else "condition")
        if link.assignment and (not is_result or not link.is_last) and key in ("outside", "definition", "reused", "condition"):
            return self._given(link, "definition")
        if key in ("outside", "condition", "equation") and not is_result and (link.is_first or link.relation in ORDERS or names.is_closed(link.right) and link.right == ZERO):
            return self._given(link, "condition")
        key = "result" if key in ("definition", "condition") or (key == "outside" and link.assignment) else key
        return replace(self._given(link, "condition"), verdict="undecided", reason=reason(key, detail))

    def _congruence(self, link: Link) -> Judgement:
        modulus = link.chain.modulus and link.chain.modulus.expr
        numbers = [learn.constant(self.scope, side) if side else None for side in (link.left, link.right, modulus)]
        left, right, size = (int(number.p) if number is not None and number.q == 1 else None for number in numbers)
        if left is None or right is None or not size:
            return self._unsettled(link, "outside")
        if (left - right) % size == 0:
            return plain_judgement("proved", "congruent", str(size), self._given(link, "condition").reading)
        if doubt := self.assertions.in_words(link):
            return self._unsettled(link, doubt)
        words = reason("incongruent", str(size), str(left % size), str(right % size))
        return replace(self._given(link, "condition"), verdict="refuted", reason=words)

    def _levels(self, link: Link) -> list[Level]:
        definitions = self.scope.definitions
        if not definitions or (names.is_closed(link.left) and names.is_closed(link.right) and not names.mentioned(link.left, link.right)):
            return [Level.FUNCTIONS]
        return list(Level)

    def _compare(self, link: Link) -> Judgement:
        scope, examiner = self.scope, Examiner(self.scope)
        assignment = link.assignment
        if (link.relation, link.left, link.right) in self.stated and not (names.is_closed(link.left) and names.is_closed(link.right)) and (assignment or link.chain.mode != "concluded" or True) and any(fact.left == link.left for fact in scope.facts):
            return self._given(link, "repeats")
        symbols = names.mentioned(link.left, link.right)
        conditions = tuple(fact for fact in scope.connected(symbols, equations=False) if not fact.is_definition and fact.relation != "\\ne")[:4]
        claim = Claim(link.relation, link.left, link.right, premises=conditions)
        outcomes: list[Outcome] = []
        error: Undecidable | None = None
        is_bound = learn.bound(scope, link) is not None
        is_fresh = assignment and names.is_symbol(assignment[0]) and not names.is_closed(assignment[0]) and not scope.lookup(*assignment) and not self._is_implied(link)
        is_open_inequality = link.relation in ORDERS | {"\\ne"} and symbols and (is_bound or link.chain.mode == "stipulated" and link.is_first)
        if link.relation in ORDERS and symbols and link.chain.mode != "stipulated" and (judgement := Passage(link, self.assertions, examiner).judge()):
            self._rests_on_facts[link.place, link.index] = True
            return judgement
        for level in [] if is_fresh or is_open_inequality else self._levels(link):
            try:
                outcome = examiner.test(claim, level)
            except Undecidable as failure:
                error = failure
                continue
            if outcome.holds:
                return examiner.verdict(outcome)
            outcomes.append(outcome)
            if level is Level.LAST and all(each.first == each.last and names.is_symbol(each.subject) for each in outcome.problem.definitions):
                break
        if link.relation == "=" and symbols and (link.chain.mode != "stipulated" or not link.is_first or link.chain.gap.strip(" ,") == "when"):
            if judgement := Passage(link, self.assertions, examiner).judge():
                self._rests_on_facts[link.place, link.index] = True
                return judgement
        if error:
            return self._unsettled(link, "outside" if assignment and error.reason != "asymptotic" else error.reason, error.detail)
        if not outcomes:
            return self._unsettled(link, "definition" if assignment else "condition")
        return self._refute(link, claim, outcomes, examiner)

    def _is_implied(self, link: Link) -> bool:
        """Could a name with no definition of its own get a value from a pattern, a container or its right side?"""
        subject, value = link.assignment or (link.left, link.right)
        if subject.op != "sym":
            return True
        return subject.name.endswith("'") or subject.name.startswith("\\bar") or subject.name in names.mentioned(value) or not names.mentioned(value).isdisjoint(self.scope.defined_names)

    def _refute(self, link: Link, claim: Claim, outcomes: list[Outcome], examiner: Examiner) -> Judgement:
        if unclear := next((each for each in outcomes if each.state == "unclear"), None):
            return self._unsettled(link, unclear.reason, unclear.detail)
        known = outcomes[min(1, len(outcomes) - 1)]
        if doubt := self.assertions.doubt(link, outcomes[0], known):
            return self._unsettled(link, doubt)
        problem = known.problem
        symbols = problem.unknown[0] | problem.unknown[1]
        equations = tuple(fact for fact in self.scope.connected(symbols | names.mentioned(link.left, link.right)) if not fact.is_definition) if symbols else ()
        if any(fact.is_option for fact in equations) or len(equations) > 4:
            return self._unsettled(link, "in-words")
        claim = replace(claim, premises=claim.premises + equations)
        try:
            final = [examiner.test(claim, level, thorough=True) for level in list(Level)[: len(outcomes)]]
        except Undecidable as error:
            return self._unsettled(link, error.reason, error.detail)
        if holding := next((each for each in final if each.holds), None):
            self._rests_on_facts[link.place, link.index] = True
            return examiner.verdict(holding)
        if unclear := next((each for each in final[problem.is_closed and len(final) > 1 :] if each.state == "unclear"), None):
            return self._unsettled(link, unclear.reason, unclear.detail)
        return examiner.verdict(final[min(1, len(final) - 1)])


def _link(chain: Chain, place: int, index: int) -> Link | None:
    left, right = chain.sides[index].expr, chain.sides[index + 1].expr
    return Link(chain, place, index, chain.signs[index].text, left, right) if left and right else None


def _names_something(chain: Chain, index: int) -> bool:
    left = chain.sides[0].expr
    return index == 0 and chain.signs[0].text == "=" and left is not None and names.is_name(left)


def _letters(chain: Chain, index: int) -> set[str]:
    return {token.text for side in chain.sides[index : index + 2] for token in side.tokens if not token.text[0].isdigit()}


def _step(chain: Chain, index: int, judgement: Judgement) -> Step:
    sign = chain.signs[index]
    left, right = chain.sides[index].tokens, chain.sides[index + 1].tokens
    own = [sign, *right] if chain.continues and index == 0 else [*left, sign, *right]
    return Step(min(token.start for token in own), max(token.end for token in own), sign.start, join([*left, sign, *right]), judgement)
