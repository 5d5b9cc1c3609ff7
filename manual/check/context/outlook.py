"""What the rest of a section does with each name: whether it is solved for later, or takes several values."""

from collections import Counter
from collections.abc import Sequence

from manual.check.context.context import Context, Definition
from manual.check.context.links import Link
from manual.syntax import names
from manual.syntax.tree import PRODUCTS, Syntax, integer, unwrapped, walk


class Outlook:
    def __init__(self, context: Context, links: Sequence[Link]) -> None:
        self.context = context
        self.assignments = {link.statement.place: link for link in reversed(links) if link.assignment}
        # As in `a*b = a+b-ab`.
        self.redefines_star = any(
            link.is_first
            and link.left.op == "star"
            and not link.chain.is_plain
            and all(part.op == "sym" for part in link.left.args)
            and not names.is_closed(link.right)
            for link in links
        )
        self._numbers: dict[str, Counter[Syntax]] = {}  # the numbers that each name is given
        self._last_result: dict[str, int] = {}  # the last place where each name gets a value that is not laid down
        self._last_use = {name: link.statement.place for link in links for name in link.symbols}
        for link in links:
            if assignment := link.assignment:
                key = context.key(assignment[0])
                if number := _number_given(link):
                    self._numbers.setdefault(key, Counter())[number] += 1
                if not link.statement.is_laid_down:
                    self._last_result[key] = link.statement.place

    def works_out(self, link: Link, earlier: Definition) -> bool:
        """Is the link the next line of a calculation, as `x = 14` is after `x = 3·4 + 2`?"""
        assignment, statement = link.assignment, link.statement
        if not assignment or assignment[0] != earlier.subject or not earlier.statement or statement.is_option:
            return False
        ops = {part.op for part in walk(earlier.last)}
        is_pending = names.is_closed(earlier.last) and "pm" not in ops and not ops.isdisjoint({"add", "pow", *PRODUCTS})
        is_next = statement.is_next_row or (statement.is_concluded and statement.follows_by_algebra)
        is_next = is_next and earlier.statement.place == statement.place - 1
        return (
            is_pending
            and is_next
            and (statement.is_next_row or not statement.is_listed)
            and integer(assignment[1]) is not None
        )

    def is_firm(self, definition: Definition, link: Link) -> bool:
        """May a refutation of the link rest on this definition?"""
        source = definition.statement
        if source is None or self.works_out(link, definition):
            return True
        is_case = source.is_supposed and not source.in_question and names.is_closed(definition.first)
        if not definition.is_firm or (is_case and abs(link.statement.sentence - source.sentence) > 1):
            return False
        key = self.context.key(definition.subject)
        numbers = self._numbers.get(key, Counter())
        own = _number_given(link) if link.assignment and self.context.key(link.assignment[0]) == key else None
        return len(numbers) - (own is not None and numbers[own] == 1) < 2

    def is_solved_later(self, link: Link, symbols: set[str]) -> bool:
        return any(self._last_result.get(name, -1) > link.statement.place for name in symbols)

    def is_used_later(self, link: Link) -> bool:
        return any(self._last_use[name] > link.statement.place for name in link.symbols)

    def is_asked_about(self, symbols: set[str]) -> bool:
        return not self.context.discourse.asked.isdisjoint(symbols)

    def is_answer(self, link: Link) -> bool:
        """Does it end its part, or give the last value to a name that the question asks for?"""
        key = self.context.key(link.assignment[0]) if link.assignment else ""
        is_asked = key in self.context.discourse.asked and self._last_result.get(key) == link.statement.place
        return link.is_last and (link.statement.is_answer or is_asked)

    def is_known(self, subject: Syntax) -> bool:
        """Has the name come up before, in a relation or in the question?"""
        own = {self.context.key(subject)} if names.is_symbol(subject) else {names.label(subject.args[0])}
        return any(not own.isdisjoint(fact.symbols) for fact in self.context.facts) or self.is_asked_about(own)

    def is_unknown(self, subject: Syntax) -> bool:
        """Does the question ask for it, or does an equation that is still to be solved hold it?"""
        own = {self.context.key(subject)}
        equations = (fact for fact in self.context.facts if fact.relation == "=" and not fact.is_definition)
        return any(own <= fact.symbols for fact in equations) or self.is_asked_about(own)


def _number_given(link: Link) -> Syntax | None:
    """The number that an assignment's chain ends in."""
    subject, value = link.assignment or (link.left, link.right)
    last = link.chain.sides[-1].tree if subject == unwrapped(link.left) else value
    return last if last and names.is_closed(last) else None
