"""Walk a section in order, judging each relation by what is known at its place."""

from functools import partial

from manual.check import learn
from manual.check.consequences import judgement_with_consequences
from manual.check.context.context import Context, Fact
from manual.check.context.links import Link, links_of
from manual.check.context.outlook import Outlook
from manual.check.decide.backstop import guarded
from manual.check.decide.bounds import bound
from manual.check.decide.referee import Decision, decide, decide_unread
from manual.discourse.statements import Statement
from manual.maths.relations import APPROXIMATE, COMPARISONS, ORDERS
from manual.model.verdicts import Judgement, Step
from manual.syntax import names
from manual.syntax.chains import Chain
from manual.syntax.tree import ZERO
from manual.tex import join

MAX_LOOK_AHEAD = 12


class Walker:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.statements = context.discourse.statements
        self.links = list(map(links_of, self.statements))
        self.outlook = Outlook(context, [link for links in self.links for link in links if link])
        self.foreseen: set[int] = set()
        self.latest: Decision | None = None

    def steps(self) -> list[Step]:
        decided = {statement: self._decisions(statement) for statement in self.statements}
        return [
            _step(statement.chain, index, judgement_with_consequences(statement, index, decided))
            for statement, decisions in decided.items()
            for index in range(len(decisions))
        ]

    def _decisions(self, statement: Statement) -> list[Decision]:
        """A fault of ours in taking a statement in is charged to its first step."""
        fault = guarded(partial(self._arrive, statement), Decision)
        decisions: list[Decision] = []
        previous = self.latest if statement.chain.continues else None
        for index, link in enumerate(self.links[statement.place]):
            self.latest = previous = guarded(partial(self._decide, statement, index, link, previous), Decision)
            decisions.append(previous)
        if statement.place not in self.foreseen:
            fault = guarded(partial(self._learn, statement, decisions), Decision) or fault
        return [fault, *decisions[1:]] if fault and fault.judgement.is_our_fault else decisions

    def _decide(self, statement: Statement, index: int, link: Link | None, previous: Decision | None) -> Decision:
        return decide(link, self.outlook, previous) if link else decide_unread(statement, index, self.outlook)

    def _arrive(self, statement: Statement) -> Decision | None:
        self.context.move_to(statement)
        if statement.place not in self.foreseen:
            self._look_ahead(statement)
        if statement.place and statement.follows_setting_to_zero:
            before = self.statements[statement.place - 1]
            if last := before.chain.sides[-1].tree:
                self.context.remember(Fact("=", last, ZERO, before))
        return None

    def _look_ahead(self, statement: Statement) -> None:
        """Take in the "where" and "for" clauses that follow a formula."""
        context, defines = self.context, False
        for later in self.statements[statement.place + 1 : statement.place + MAX_LOOK_AHEAD]:
            link = self.links[later.place][0]
            if later.sentence > statement.sentence + 1:
                return
            if later.place == statement.place + 1 or not later.is_listed:
                defines = later.defines_for(statement)
                if not defines and not later.restricts(statement):
                    return
            if later.chain.signs[0].text == "\\in":
                learn.membership(context, later.chain)
            elif link and later.chain.is_range and link.is_alone and names.is_symbol(link.left):
                learn.counter(context, link)
            elif link and link.relation in ORDERS:
                for each in filter(None, self.links[later.place]):
                    learn.relation(context, each, learn.Worked(each.right, each.right))
                    context.stated.add((each.relation, each.left, each.right))
                self.foreseen.add(later.place)
            elif link and defines and link.assignment and link.is_alone and not context.lookup(*link.assignment):
                learn.relation(context, link, learn.Worked(link.right, link.right))
                self.foreseen.add(later.place)

    def _learn(self, statement: Statement, decisions: list[Decision]) -> Decision | None:
        context, chain, links = self.context, statement.chain, self.links[statement.place]
        if chain.signs[0].text in ("\\in", "\\sim"):
            learn.membership(context, chain)
            return None
        if chain.is_range and links[0] and links[0].is_alone and names.is_symbol(links[0].left):
            learn.counter(context, links[0])
            return None
        if not (links[0] and bound(context, links[0])):
            context.in_identities = set()
        for index, (link, decision) in enumerate(zip(links, decisions, strict=True)):
            if link is None or link.relation not in COMPARISONS | {":="} or chain.modulus:
                subject = chain.sides[0].tree
                if link or index or not (subject and names.is_name(subject)):
                    context.unmodelled.update(
                        token.text for side in chain.sides[index : index + 2] for token in side.tokens
                    )
            elif decision.is_settled and decision.ground != "relations" and not link.assignment:
                context.in_identities |= link.symbols if decision.ground == "itself" else set()
            elif decision.ground != "nothing" and not statement.is_goal:
                learn.relation(context, link, _worked_out(link, links, decisions))
                if not decision.is_settled:
                    context.stated.add((link.relation, link.left, link.right))
        return None


def _worked_out(link: Link, links: list[Link | None], decisions: list[Decision]) -> learn.Worked:
    """The later links work the right side out, rightly or by a slip that is reported there."""
    own = decisions[link.index]
    last, sound = link.right, None if own.has_slip else link.right
    for later, decision in zip(links[link.index + 1 :], decisions[link.index + 1 :], strict=True):
        if not later or later.relation not in {"=", *APPROXIMATE}:
            break
        if not decision.is_settled and not (link.assignment and names.is_closed(later.right)):
            break
        sound = later.right if sound is last and not decision.has_slip else sound
        last = later.right
    return learn.Worked(last, sound, agrees=own.is_settled)


def _step(chain: Chain, index: int, judgement: Judgement) -> Step:
    sign = chain.signs[index]
    left, right = chain.sides[index], chain.sides[index + 1]
    own = [sign, *right.tokens] if chain.continues and index == 0 else [*left.tokens, sign, *right.tokens]
    tex = join([*left.tokens, sign, *right.tokens])
    return Step(min(token.start for token in own), max(token.end for token in own), sign.start, tex, judgement)
