"""A chain of relations, with what its words make of it. The words themselves stay private."""

import re
from functools import cached_property
from typing import NamedTuple

from manual.discourse import descriptions, ranges, roles, ties
from manual.discourse.cue import CHAIN, HERE
from manual.discourse.hints import Hint
from manual.discourse.references import cited_in, without_labels
from manual.discourse.roles import Role
from manual.syntax.chains import Chain

_REMAINDER = re.compile(
    r"\W{0,3}(?:with\s+)?(?:an?\s+)?(?:remainder(?:\s+of)?|r|rem|余数?为?)\s*⟦?(\d{1,18})\b(?![./]\d|\s*[-+*/×\ue000])"
)


class Words(NamedTuple):
    """In lower case, but for `typed`."""

    gap: str  # since the last chain
    before: str  # in its sentence
    after: str
    following: str  # the next sentence
    question: str
    typed: str  # `before`, with the capitals that tell symbols apart


class Statement:
    """`place` counts the statements of a section; `part` counts its parts, cases and examples, each a scope."""

    def __init__(self, chain: Chain, words: Words, place: int, sentence: int, part: int, *, in_question: bool) -> None:
        self.chain = chain
        self.place = place
        self.sentence = sentence
        self.part = part
        self.in_question = in_question
        self.closes_part = False
        self._words = words

    @cached_property
    def _put_as(self) -> Role:
        return roles.role_of(self._words.before, self._words.after)

    @cached_property
    def role(self) -> Role:
        if self.in_question:
            return "goal" if self._put_as == "goal" else "assume"
        words = self._words
        return "quote" if roles.is_rejected(words.before, words.after, words.following) else self._put_as

    @property
    def is_laid_down(self) -> bool:
        """Its first relation is not said to be true: it is assumed, defined, or still to be shown."""
        return self.in_question or self._put_as in ("assume", "define", "goal")

    @property
    def is_goal(self) -> bool:
        return self._put_as == "goal"

    @property
    def is_concluded(self) -> bool:
        return not self.in_question and self._put_as == "claim"

    @property
    def is_answer(self) -> bool:
        return not self.in_question and (self.chain.boxed or (self.closes_part and not self.is_laid_down))

    @cached_property
    def is_supposed(self) -> bool:
        return roles.is_supposed(self._words.before)

    @property
    def restates(self) -> bool:
        return roles.restates(self._words.before)

    def says(self, hint: Hint) -> bool:
        words = self._words
        if hint.reach in ("before", "after"):
            return hint.cue.found_in(words.before[-60:] if hint.reach == "before" else words.after[:60])
        return hint.cue.found_in(f"{words.before}{HERE}{words.after}") or (
            hint.reach == "exercise" and hint.cue.found_in(words.question)
        )

    @property
    def cites(self) -> list[str]:
        return cited_in(f"{self._words.before} {self._words.after}")

    @property
    def is_led_by(self) -> list[str]:
        """The equations that are cited in the words that lead up to it."""
        return cited_in(without_labels(max(self._words.gap, self._words.before, key=len)))

    @property
    def explained(self) -> set[str]:
        return descriptions.explained(self._words.typed)

    @property
    def quantified(self) -> set[str]:
        """The symbols that its sentence names apart from its relations, as in "for all real x"."""
        return descriptions.bare_symbols(self._words.typed + self._words.after)

    @cached_property
    def is_unqualified(self) -> bool:
        """It is said "for" some symbols, of which the sentence gives no more than the kind and the range."""
        return ranges.is_unqualified(self._words.before, self._words.after)

    @property
    def remainder(self) -> int | None:
        """As in "17 ÷ 5 = 3 with remainder 2"."""
        match = _REMAINDER.match(self._words.after)
        return int(match[1]) if match else None

    # How it is tied to the statement before it.

    @cached_property
    def is_listed(self) -> bool:
        return ties.LISTED.found_in(self._words.gap)

    @cached_property
    def is_option(self) -> bool:
        """One of several, as in "x = 1 or x = 2"."""
        words = self._words
        return bool(self.chain.more) or any(
            map(ties.ALTERNATIVE.found_in, (words.gap, words.after.partition(CHAIN)[0]))
        )

    @property
    def is_next_row(self) -> bool:
        """Does it stand right under another relation, with no word between them?"""
        is_under = CHAIN in self._words.before[-8:] and not self._words.gap.strip(" \n;")
        return is_under and self.chain.display and not self.in_question

    @property
    def follows_by_algebra(self) -> bool:
        """Does only the talk of algebra stand between them?"""
        return ties.only_manipulates(self._words.gap)

    @property
    def is_announced(self) -> bool:
        return ties.has_words(self._words.gap)

    @property
    def gives_root(self) -> bool:
        """As in "f(x) = 0 when x = 2"."""
        return ties.GIVES_ROOT.found_in(self._words.gap)

    @property
    def follows_setting_to_zero(self) -> bool:
        return ties.SETS_TO_ZERO.found_in(self._words.gap)

    def defines_for(self, earlier: Statement) -> bool:
        """As a "where" clause does."""
        cue = ties.REACHES_BACK if self.sentence == earlier.sentence else ties.WHERE
        return not self.is_concluded and cue.found_in(self._words.gap)

    def restricts(self, earlier: Statement) -> bool:
        """As a "for" clause does."""
        return self.sentence == earlier.sentence and ties.RESTRICTS_BACK.found_in(self._words.gap)

    @property
    def is_restricted(self) -> bool:
        """Does a "for" clause follow it?"""
        clause, found, _ = self._words.after.partition(CHAIN)
        return bool(found) and ties.RESTRICTS_BACK.found_in(clause)
