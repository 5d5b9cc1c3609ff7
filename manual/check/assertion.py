"""What a whole section shows of how its relations are meant: as claims, as cases, or as things to reject."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from manual.check.links import Link
from manual.check.scope import Definition, Scope
from manual.discourse import cues
from manual.maths.expr import Expr, integer, unwrapped, walk
from manual.model.document import Token
from manual.syntax import names

_MODULUS = re.compile(r"(?:mod(?:ulo)?|模|\\mathbb\{[zf]\}_)\W{0,4}(\d{1,9})")
_OPERATORS_TOO = frozenset({"\\parallel", "\\ll", "\\gg", "\\sim"})
_POINTS_BACK = re.compile(
    r"\W*(?:this|that|but|which|however|it|these|a |so |hence|thus|since|the correct|正确|应|这|但|然而|显然|矛盾|上式)"
)


class Assertions:
    def __init__(self, scope: Scope, links: list[Link]) -> None:
        self.scope = scope
        self.survey = scope.survey
        self.links = links
        self.assignments = {link.place: link for link in reversed(links) if link.assignment}  # by their chain's place
        self._numbers: dict[str, Counter[Expr]] = {}  # the numbers that each name is given
        self._last_result: dict[str, int] = {}  # the last place where each name gets a value that is not laid down
        for link in links:
            if assignment := link.assignment:
                key = scope.key(assignment[0])
                if number := _number_given(link):
                    self._numbers.setdefault(key, Counter())[number] += 1
                if link.chain.mode != "stipulated":
                    self._last_result[key] = link.place

    @cached_property
    def restricted(self) -> set[str]:
        """Symbols that share a sentence with words that restrict them in ways that are not modelled."""
        statements = self.survey.statements
        if not self.survey.says(cues.RESTRICTS):
            return set()
        found: set[str] = set()
        position = 0
        chains = iter(statements.chains)
        for sentence in re.split(r"(?<=[。！？])|(?<=[.!?])(?=\s)", statements.script):
            own = [next(chains) for _ in range(sentence.count(cues.CHAIN))]
            if cues.RESTRICTS.found_in(statements.lowered[position : position + len(sentence)]):
                found.update(*map(self.survey.mentioned_in, re.findall("⟦(.*?)⟧", sentence)))
                found.update(*(names.mentioned(side.expr) for chain in own for side in chain.sides if side.expr))
            position += len(sentence)
        return found

    @cached_property
    def moduli(self) -> set[int] | None:
        """None if the section does not work modulo anything."""
        statements = self.survey.statements
        if not self.survey.says(cues.MODULAR) and "mod" not in statements.notation:
            return None
        return set(map(int, _MODULUS.findall(statements.lowered + statements.notation.lower()))) - {0}

    @cached_property
    def _asked(self) -> set[str]:
        statements = self.survey.statements
        question = statements.lowered[: statements.question_end]
        if cues.ASKS_FOR_A_FORM.found_in(question) and not cues.ASKS_FOR_A_VALUE.found_in(question):
            return set()
        return set().union(*map(self.survey.mentioned_in, re.findall("⟦(.*?)⟧", statements.script[: len(question)])))

    @cached_property
    def _redefines_operator(self) -> bool:
        """As in `a*b = a+b-ab`."""
        return any(
            link.is_first
            and link.left.op == "mul"
            and any(token.text == "*" for token in link.chain.sides[0].tokens)
            and not link.chain.is_plain
            and all(part.op == "sym" for part in link.left.args)
            and not names.is_closed(link.right)
            for link in self.links
        )

    def in_words(self, link: Link) -> str | None:
        """The guards that need no mathematics."""
        chain = link.chain
        if chain.in_question:
            return "outside"
        answered = (
            _POINTS_BACK.match(chain.following)
            or (chain.display and not chain.after.strip() and len(chain.following) < 40)
        ) and cues.REJECTS.found_in(chain.following)
        if (
            answered
            or cues.REJECTS.found_in(chain.before)
            or cues.REJECTS.found_in(chain.after)
            or cues.DENIES.found_in(chain.after)
            or chain.after.strip().endswith(("?", "？"))
        ):
            return "rejected"
        if self.survey.says(cues.OTHER_ALGEBRA) or self._redefines_operator or _borders_on_an_operator(link):
            return "other-algebra"
        if (link.is_first and cues.DECIMAL_COMMA_BEFORE.search(chain.before[-20:])) or (
            link.is_last and not link.assignment and cues.DECIMAL_COMMA_AFTER.match(chain.after)
        ):
            return "fragment"
        if link.is_last and _ends_in_a_label(chain.sides[-1].tokens):
            return "fragment"
        if chain.display:
            return None
        if (link.is_first and cues.PHRASE_BEFORE.found_in(chain.before[-40:])) or (
            link.is_last
            and (chain.remainder is None or link.right.op == "num")
            and cues.PHRASE_AFTER.found_in(chain.after[:40])
        ):
            return "fragment"
        return None

    def works_out(self, link: Link, earlier: Definition) -> bool:
        """Is the link the next line of a calculation, as `x = 14` is after `x = 3·4 + 2`?"""
        assignment, chains = link.assignment, self.survey.statements.chains
        if (
            not assignment
            or assignment[0] != earlier.subject
            or earlier.chain is not chains[link.place - 1]
            or link.is_option
        ):
            return False
        is_sum = any(part.op in ("add", "mul", "dot", "times", "fn", "pow") for part in walk(earlier.last))
        is_pending = (
            is_sum and names.is_closed(earlier.last) and not any(part.op == "pm" for part in walk(earlier.last))
        )
        is_next = link.chain.is_next_row or (link.chain.mode == "concluded" and cues.only_manipulates(link.chain.gap))
        return is_pending and is_next and integer(assignment[1]) is not None

    def is_firm(self, definition: Definition, link: Link) -> bool:
        """May a refutation of the link rest on this definition?"""
        source = definition.chain
        if source is None:
            return True
        if self.works_out(link, definition):
            return True
        is_case = source.is_supposed and not source.in_question and names.is_closed(definition.first)
        if not definition.is_firm or (is_case and abs(link.chain.sentence - source.sentence) > 1):
            return False
        key = self.scope.key(definition.subject)
        numbers = self._numbers.get(key, Counter())
        own = _number_given(link) if link.assignment and self.scope.key(link.assignment[0]) == key else None
        return len(numbers) - (own is not None and numbers[own] == 1) < 2

    def is_solved_later(self, link: Link, symbols: set[str]) -> bool:
        return any(self._last_result.get(name, -1) > link.place for name in symbols)

    def is_asked_about(self, symbols: set[str]) -> bool:
        """A question's words may tie its symbols together."""
        return not self._asked.isdisjoint(symbols)

    def is_answer(self, link: Link, subject: Expr) -> bool:
        """Is this the last value given to a name that the question asks for?"""
        key = self.scope.key(subject)
        return key in self._asked and self._last_result.get(key) == link.place

    def is_known(self, subject: Expr) -> bool:
        """Has the name come up before, in a relation or in the question?"""
        own = {self.scope.key(subject)} if names.is_symbol(subject) else {names.label(subject.args[0])}
        in_facts = any(not own.isdisjoint(fact.symbols) for fact in self.scope.facts)
        return in_facts or subject.op in ("deriv", "moment") or self.is_asked_about(own)


def _borders_on_an_operator(link: Link) -> bool:
    """In `1 << 3 = 8` and `6 ∥ 3 = 2`, what looks like a relation is part of the side."""
    signs = [sign.text for sign in link.chain.signs]
    for at, outward in ((link.index - 1, -1), (link.index + 1, 1)):
        if 0 <= at < len(signs):
            is_doubled = 0 <= at + outward < len(signs) and not link.chain.sides[at + (outward > 0)].tokens
            if signs[at] in _OPERATORS_TOO or (is_doubled and signs[at] in "<>"):
                return True
    return False


def _ends_in_a_label(tokens: Sequence[Token]) -> bool:
    """`12 (3)` may be a product, or a value and the equation's number."""
    if len(tokens) < 4 or (tokens[-3].text, tokens[-1].text) != ("(", ")") or not tokens[-2].text[0].isdecimal():
        return False
    return tokens[-4].end < tokens[-3].start and (tokens[-4].text.isalnum() or tokens[-4].text == "}")


def _number_given(link: Link) -> Expr | None:
    """The number that an assignment's chain ends in."""
    subject, value = link.assignment or (link.left, link.right)
    last = link.chain.sides[-1].expr if subject == unwrapped(link.left) else value
    return last if last and names.is_closed(last) else None
