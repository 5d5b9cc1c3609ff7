"""A section as its chains of relations, each with the words around it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from manual.discourse import cues
from manual.discourse.cues import CHAIN
from manual.maths.expr import Expr, Undecidable
from manual.model.document import Formula, Quote, Section, Text, Token, leaves
from manual.syntax import names
from manual.syntax.clauses import Clause, clauses
from manual.syntax.parser import parse
from manual.syntax.plain import plain_equations
from manual.tex import join

WINDOW = 400  # characters of context on each side
_SENTENCE_END = re.compile(
    r"(?<!i\.e)(?<!e\.g)(?<!s\.t)[.!?](?![^\s\ue000])|[。！？]|(?<![:：,，\n])\n+(?![\n\ue000a-z]|其中|式中)"
)
_MARKERS = str.maketrans({CHAIN: " ", "⟦": "[", "⟧": "]"})
_BARE = re.compile(r"⟦[^⟧]*⟧")
_LINEAR_NOTATION = re.compile(r"\^\{(?:T|\\top|\\mathrm\{T\}|-1)\}|\\det|\\operatorname\{(?:tr|rank)\}|matrix\}")


class Side:
    """Token offsets are the document's."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.expr: Expr | None = None
        self.error = Undecidable("unfinished")
        try:
            self.expr = parse(tokens)
        except Undecidable as error:
            self.error = error


@dataclass
class Chain:
    sides: list[Side]
    signs: list[Token]
    in_question: bool
    modulus: Side | None = None
    boxed: bool = False
    is_plain: bool = False  # typed as prose
    continues: bool = False  # its first side is borrowed from the formula before
    subjects: list[Expr] = field(default_factory=list)  # `x` in `x, y > 0`
    more: list[Side] = field(default_factory=list)  # `2` in `x = 1, 2`
    display: bool = False
    position: int = 0  # in the script
    sentence: int = 0
    gap: str = ""  # since the last chain
    before: str = ""  # in its sentence
    after: str = ""
    following: str = ""  # the next sentence

    @cached_property
    def mode(self) -> str:
        """ "concluded", "stipulated" or "stated", by the last cue before it."""
        if self.in_question:
            return "stipulated"
        concludes, stipulates = cues.CONCLUDES.last_in(self.before), cues.STIPULATES.last_in(self.before)
        return "concluded" if concludes > stipulates else "stipulated" if stipulates >= 0 else "stated"

    @property
    def is_next_row(self) -> bool:
        """Does it stand right under another relation, with no word between them?"""
        return self.display and CHAIN in self.before[-8:] and not self.gap.strip(" \n;") and not self.in_question

    @property
    def restates(self) -> bool:
        """Does "that is" bring it in as another form of something laid down?"""
        before = cues.RESTATES.pattern.sub(" ", self.before)
        return before != self.before and cues.STIPULATES.last_in(before) > cues.CONCLUDES.last_in(before)

    @property
    def gives_root(self) -> bool:
        """As in "f(x) = 0 when x = 2"."""
        return self.gap.strip(" ,") in ("when", "iff", "exactly when", "if and only if")

    @property
    def remainder(self) -> int | None:
        """As in "17 ÷ 5 = 3 with remainder 2"."""
        match = cues.REMAINDER.match(self.after)
        return int(match[1]) if match else None

    def names_something(self, index: int) -> bool:
        left = self.sides[0].expr
        return (
            index == 0
            and self.signs[0].text == "="
            and left is not None
            and names.is_name(left)
            and bool(self.sides[1].tokens)
        )

    @cached_property
    def is_supposed(self) -> bool:
        return cues.SUPPOSES.found_in(self.before)


@dataclass
class Statements:
    chains: list[Chain]
    script: str  # see `cues`
    lowered: str
    notation: str  # the TeX of every formula
    question_end: int  # in the script
    has_question: bool = False


class _Collector:
    def __init__(self, *, linear: bool) -> None:
        self.linear = linear
        self.chains: list[Chain] = []
        self.script: list[str] = []
        self.last: list[Token] = []  # the side that a formula opening with a relation goes on from
        self.since_last = ""
        self.after_display = False
        self.in_question = False

    def words(self, words: str) -> None:
        if self.script[-1:] == ["\n"]:
            words = words.lstrip()
        if words:
            self.script.append(words.translate(_MARKERS))
            self.since_last = (self.since_last + words)[-WINDOW:]

    def formula(self, parts: list[Clause | str], source: Formula | None) -> None:
        """`source` is None for prose, whose tokens already have the document's offsets."""
        offset = source.start if source else 0
        listed: list[list[Token]] = []
        chain: Chain | None = None
        for part in parts:
            if isinstance(part, str):
                self.words(f" {part} " if len(part) > 1 or part == "⇒" else part + " ")
                if part != ",":
                    listed, chain = [], None
                continue
            sides = [[Token(text, start + offset, end + offset) for text, start, end in side] for side in part.sides]
            if not part.signs:
                self.script.append(f"⟦{join(sides[0])}⟧")
                if chain:
                    chain.more.append(Side(sides[0]))
                listed.append(sides[0])
            else:
                continues = not sides[0] and self._goes_on()
                sides[0] = self.last if continues else sides[0]
                signs = [Token(text, start + offset, end + offset) for text, start, end in part.signs]
                if chain and listed:
                    chain.more = []
                chain = Chain(list(map(Side, self._named_segments(sides))), signs, self.in_question)
                chain.is_plain, chain.continues = source is None, continues
                chain.boxed, chain.display = ("\\boxed" in source.tex, source.display) if source else (False, False)
                chain.modulus = Side(part.modulus) if part.modulus else None
                chain.subjects = [expr for tokens in listed if (expr := Side(tokens).expr)]
                self.chains.append(chain)
                self.script.append(CHAIN)
                listed = []
            self.last, self.since_last = sides[-1], ""

    def _goes_on(self) -> bool:
        between = self.since_last.strip().lower()
        return bool(self.last) and (len(between) < 12 or (self.after_display and cues.only_manipulates(between)))

    def _named_segments(self, sides: list[list[Token]]) -> list[list[Token]]:
        """`AB` is one name, as in geometry, unless matrices are about or one of its letters stands alone."""
        if self.linear or not any(len(t.text) == 1 and t.text.isupper() for side in sides for t in side):
            return sides
        runs = [[list(run) for _, run in groupby(side, _is_capital)] for side in sides]
        alone = {
            run[0].text
            for side in runs
            for run, following in zip(side, [*side[1:], []], strict=False)
            if len(run) == 1 and not (following and following[0].text == "_")
        }
        return [
            [
                token
                for run in side
                for token in (
                    [Token("\\mathit{" + "".join(t.text for t in run) + "}", run[0].start, run[-1].end)]
                    if len(run) > 1 and _is_capital(run[0]) and alone.isdisjoint(t.text for t in run)
                    else run
                )
            ]
            for side in runs
        ]

    def prose(self, run: list[Text], *, after_formula: bool, before_formula: bool) -> None:
        text = "".join(piece.text for piece in run)
        position = 0
        offsets: list[int] = []
        for start, end, tokens in plain_equations(text, after_formula=after_formula, before_formula=before_formula):
            offsets = offsets or [min(p.start + at, p.end - 1) for p in run for at in range(len(p.text))]
            self.words(text[position:start].replace("\n", " "))
            placed = tuple(Token(t.text, offsets[min(t.start, end - 1)], offsets[t.end - 1] + 1) for t in tokens)
            self.formula(clauses(placed), None)
            position = end
        self.words(text[position:].replace("\n", " "))

    def read(self, nodes: Iterable[object]) -> None:
        groups = [list(run) for _, run in groupby(nodes, lambda leaf: isinstance(leaf, Text))]
        for at, run in enumerate(groups):
            if isinstance(run[0], Text):
                previous = groups[at - 1][-1] if at else None
                following = groups[at + 1][0] if at + 1 < len(groups) else None
                self.prose(
                    [leaf for leaf in run if isinstance(leaf, Text)],
                    after_formula=isinstance(previous, Formula),
                    before_formula=isinstance(following, Formula),
                )
                continue
            for leaf in run:
                if isinstance(leaf, Formula) and leaf.tokens:
                    # A display may or may not be saved as a paragraph of its own, so it always reads as one.
                    while leaf.display and self.script and self.script[-1].isspace():
                        self.script.pop()
                    self.formula(clauses(leaf.tokens), leaf)
                    self.after_display = leaf.display
                    if leaf.display:
                        self.script[-1:] = [part.rstrip() for part in self.script[-1:]] + ["\n"]
                elif leaf is None:
                    self.words("" if self.script[-1:] == ["\n"] else "\n")
                else:
                    self.words(" something else stands here ")


def _is_capital(token: Token) -> bool:
    return len(token.text) == 1 and token.text.isupper()


def read_section(section: Section) -> Statements:
    question = [*leaves(section.title), None, *leaves(section.question)]
    answer = list(leaves(section.answer))
    notation = " ".join(leaf.tex for leaf in question + answer if isinstance(leaf, Formula))
    prose = " ".join(leaf.text for leaf in question + answer if isinstance(leaf, Text))
    collector = _Collector(linear=bool(_LINEAR_NOTATION.search(notation)) or cues.MATRICES.found_in(prose.lower()))
    collector.in_question = True
    collector.read(question)
    collector.words("。\n")
    question_end = sum(map(len, collector.script))
    collector.last = []
    # Where the question is a quotation, later quotations are its further parts.
    quotes_ask = any(isinstance(block, Quote) for block in section.question)
    for asks, blocks in groupby(section.answer, lambda block: quotes_ask and isinstance(block, Quote)):
        collector.in_question = asks
        collector.read(leaves(blocks))
    statements = _with_context(collector.chains, "".join(collector.script), notation, question_end)
    return replace(statements, has_question=bool(section.question))


def read_claim(formula: Formula) -> Statements:
    """A formula of the notes, where adjacent capitals are always a product."""
    collector = _Collector(linear=True)
    collector.read([formula])
    return _with_context(collector.chains, "".join(collector.script), formula.tex, 0)


def _with_context(chains: list[Chain], script: str, notation: str, question_end: int) -> Statements:
    lowered = script.replace("İ", "I").lower()
    # Punctuation inside a bare expression ends no sentence.
    masked = _BARE.sub(lambda bare: "x" * len(bare[0]), script)
    ends = [0, *(match.end() for match in _SENTENCE_END.finditer(masked)), len(script), len(script)]
    previous = 0
    for chain, place in zip(chains, re.finditer(CHAIN, script), strict=True):
        at = place.start()
        chain.position = at
        chain.sentence = bisect_right(ends, at)
        start, end, next_end = ends[chain.sentence - 1 : chain.sentence + 2]
        chain.gap = lowered[max(previous, at - WINDOW) : at]
        chain.before = lowered[max(start, at - WINDOW) : at]
        chain.after = lowered[at + 1 : min(end, at + WINDOW)]
        chain.following = lowered[end : min(next_end, end + WINDOW)]
        previous = at + 1
    return Statements(chains, script, lowered, notation, question_end)
