"""The definitions that an exercise's question makes, which its notes may use and must not contradict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from manual.check.context.links import Link, links_of
from manual.check.setting import links_in
from manual.discourse.section import read_section
from manual.model.document import Section
from manual.model.undecidable import Undecidable
from manual.syntax import names
from manual.syntax.chains import expressions
from manual.tex import join

CONSTANTS = frozenset({"e", r"\pi"})


class Definition(NamedTuple):
    name: str
    tex: str
    uses: frozenset[str]  # the symbols of its value
    is_function: bool

    @property
    def is_number(self) -> bool:
        """As in "at x = 1", which need not hold wherever x stands."""
        return not (self.is_function or self.uses or "matrix}" in self.tex or "," in self.tex)


def givens(section: Section, disputed: Sequence[tuple[int, int]]) -> tuple[Definition, ...]:
    """A name that is given two values has none, and nor has one whose definition lies in a `disputed` span."""
    discourse = read_section(section)
    found: dict[str, set[Definition | None]] = defaultdict(set)
    for statement in discourse.statements:
        is_posed = statement.in_question if discourse.has_question else statement.role in ("assume", "define")
        link = next(iter(links_of(statement)), None) if is_posed and not statement.is_goal else None
        if link and (definition := _definition(link)):
            left, right = (side.tokens for side in link.chain.sides[:2])
            is_disputed = any(start < right[-1].end and left[0].start < end for start, end in disputed)
            found[definition.name].add(None if is_disputed or statement.is_option else definition)
    single = [each for alike in found.values() if len(alike) == 1 for each in alike if each]
    # Names that are given in terms of each other are the unknowns of equations.
    return tuple(each for each in single if each not in needed(each.uses, single))


def definitions_in(formulas: Iterable[str]) -> Iterator[Definition]:
    for tex in formulas:
        with suppress(Undecidable):
            yield from filter(None, map(_definition, links_in(tex)))


def symbols_in(*formulas: str) -> set[str]:
    found: set[str] = set()
    for tex in formulas:
        try:
            found.update(*(link.symbols for link in links_in(tex)))
        except Undecidable:
            found |= names.mentioned(*expressions(tex))
    return found


def needed(symbols: Iterable[str], definitions: Sequence[Definition]) -> list[Definition]:
    """Those that give these symbols their meaning, directly or through each other."""
    reached = set(symbols)
    for _ in definitions:
        reached.update(*(each.uses for each in definitions if each.name in reached))
    return [each for each in definitions if each.name in reached]


def _definition(link: Link) -> Definition | None:
    if not (link.is_first and link.relation in ("=", ":=") and names.is_name(link.left)):
        return None
    is_function = link.left.op == "apply"
    name = names.label(link.left.args[0] if is_function else link.left)
    uses = names.mentioned(link.right) - CONSTANTS - (names.mentioned(*link.left.args[1:]) if is_function else set())
    left, right = (join(side.tokens) for side in link.chain.sides[:2])
    return Definition(name, f"{left}={right}", frozenset(uses), is_function)
