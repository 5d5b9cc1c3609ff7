"""Walk a section in order, judging each relation by what is known at its place."""

from __future__ import annotations

from manual.check import learn
from manual.check.assertion import Assertions
from manual.check.decide import COMPARISONS, Decision, Referee
from manual.check.links import Link
from manual.check.problems import ORDERS
from manual.check.scope import Fact, Scope
from manual.discourse import cues
from manual.discourse.statements import Chain
from manual.maths.evaluate.rounding import APPROXIMATE
from manual.maths.expr import ZERO, add, node, num
from manual.model.verdicts import Judgement, Step
from manual.syntax import names
from manual.tex import join

MAX_LOOK_AHEAD = 12


class Walker:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.chains = scope.survey.statements.chains
        self.links = [
            [_link(chain, place, index) for index in range(len(chain.signs))] for place, chain in enumerate(self.chains)
        ]
        self.referee = Referee(scope, Assertions(scope, [link for links in self.links for link in links if link]))
        self.foreseen: set[int] = set()

    def steps(self) -> list[Step]:
        found: list[Step] = []
        for place, chain in enumerate(self.chains):
            self._look_ahead(place)
            if place and cues.SETS_TO_ZERO.found_in(chain.gap) and (last := self.chains[place - 1].sides[-1].expr):
                self.scope.remember(Fact("=", last, ZERO, self.chains[place - 1]))
            decisions = [self.referee.decide(chain, index, link) for index, link in enumerate(self.links[place])]
            if place not in self.foreseen:
                self._learn(chain, self.links[place], decisions)
            found += [_step(chain, index, decision.judgement) for index, decision in enumerate(decisions)]
        return found

    def _look_ahead(self, place: int) -> None:
        """Take in the "where" and "for" clauses that follow a formula."""
        sentence = self.chains[place].sentence
        defines = False
        for later in range(place + 1, min(place + MAX_LOOK_AHEAD, len(self.chains))):
            chain, link = self.chains[later], self.links[later][0]
            if place in self.foreseen or chain.sentence > sentence + 1:
                return
            if later == place + 1 or not cues.LISTED.found_in(chain.gap):
                same = chain.sentence == sentence
                defines = (cues.REACHES_BACK if same else cues.WHERE).found_in(chain.gap)
                if not defines and not (same and cues.RESTRICTS_BACK.found_in(chain.gap)):
                    return
            if chain.signs[0].text == "\\in":
                learn.learn_membership(self.scope, chain)
            elif link and link.relation in ORDERS:
                for each in filter(None, self.links[later]):
                    learn.learn(self.scope, each, each.right, agrees=False)
                    self.scope.stated.add((each.relation, each.left, each.right))
                self.foreseen.add(later)
            elif link and defines and link.assignment and link.is_alone and not self.scope.lookup(*link.assignment):
                learn.learn(self.scope, link, link.right, agrees=False)
                self.foreseen.add(later)

    def _learn(self, chain: Chain, links: list[Link | None], decisions: list[Decision]) -> None:
        scope = self.scope
        if chain.signs[0].text in ("\\in", "\\sim"):
            learn.learn_membership(scope, chain)
            return
        if not (links[0] and learn.bound(scope, links[0])):
            scope.in_identities = set()
        for index, (link, decision) in enumerate(zip(links, decisions, strict=True)):
            if link is None or link.relation not in COMPARISONS | {":="} or chain.modulus:
                if link or not chain.names_something(index):
                    scope.tangled.update(token.text for side in chain.sides[index : index + 2] for token in side.tokens)
                continue
            if decision.is_settled and decision.ground != "relations" and not link.assignment:
                scope.in_identities |= names.mentioned(link.left, link.right) if decision.ground == "itself" else set()
                continue
            if decision.ground == "nothing":
                continue
            # The later links work the right side out, rightly or by a slip that is reported there.
            last = link.right
            for later, outcome in zip(links[index + 1 :], decisions[index + 1 :], strict=True):
                if not later or later.relation not in {"=", *APPROXIMATE}:
                    break
                if not outcome.is_settled and not (link.assignment and names.is_closed(later.right)):
                    break
                last = later.right
            learn.learn(scope, link, last, agrees=decision.is_settled)
            if not decision.is_settled:
                scope.stated.add((link.relation, link.left, link.right))


def _link(chain: Chain, place: int, index: int) -> Link | None:
    left, right = chain.sides[index].expr, chain.sides[index + 1].expr
    if left is None or right is None:
        return None
    if (
        left.op == "div"
        and right.op == "num"
        and index == len(chain.signs) - 1
        and (rest := chain.remainder) is not None
    ):
        left, right = left.args[0], add(node("times", left.args[1], right), num(rest))
    return Link(chain, place, index, chain.signs[index].text, left, right)


def _step(chain: Chain, index: int, judgement: Judgement) -> Step:
    sign = chain.signs[index]
    left, right = chain.sides[index], chain.sides[index + 1]
    own = [sign, *right.tokens] if chain.continues and index == 0 else [*left.tokens, sign, *right.tokens]
    tex = join([*left.tokens, sign, *right.tokens])
    return Step(min(token.start for token in own), max(token.end for token in own), sign.start, tex, judgement)
