"""A section as its chains of relations, and a script of the words around them."""

import re
from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from manual.discourse import ties
from manual.discourse.cue import CHAIN, HERE
from manual.discourse.subjects import Subject
from manual.model.document import Formula, Quote, Section, Text, Token, leaves
from manual.model.parts import labelled_blocks
from manual.syntax.chains import Chain, Side, with_segments
from manual.syntax.clauses import Clause, clauses
from manual.syntax.digits import has_decimal_comma
from manual.syntax.plain import plain_equations
from manual.syntax.tree import DOTS
from manual.tex import join

_MARKERS = str.maketrans({CHAIN: " ", HERE: " ", "⟦": "[", "⟧": "]"})
_LINEAR_NOTATION = re.compile(r"\^\{(?:T|\\top|\\mathrm\{T\}|-1|\*)\}|\\det|\\operatorname\{(?:tr|rank)\}|matrix\}")
_REMARK_ENDS = (".", "。", ":", "：", ",", "，", ";", ".)")
_OTHER = " something else stands here "
_LONGEST_GAP = 400  # characters


class Script:
    """`linear`: adjacent capitals are a product, and not the name of a segment."""

    def __init__(self, notation: str, *, linear: bool, decimal_comma: bool = False) -> None:
        self.notation = notation  # the TeX of every formula
        self.linear = linear
        self.decimal_comma = decimal_comma
        self.chains: list[Chain] = []
        self.asked: set[Chain] = set()  # those of the question
        self.question_end = 0
        self.has_question = False
        self.pieces: list[str] = []
        self.last: list[Token] = []  # the side that a formula opening with a relation goes on from
        self.since_last = ""
        self.after_display = False
        self.displayed: list[Token] = []  # the last side of the last display
        self.since_display = ""

    def words(self, words: str) -> None:
        if self.pieces[-1:] == ["\n"]:
            words = words.lstrip()
        if words:
            self.pieces.append(words.translate(_MARKERS))
            self.since_last = (self.since_last + words)[-_LONGEST_GAP:]
            self.since_display = (self.since_display + words)[-_LONGEST_GAP:]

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
            signs, *sides = (
                [Token(text, start + offset, end + offset) for text, start, end in tokens]
                for tokens in (part.signs, *part.sides)
            )
            if not signs:
                self.pieces.append(f"⟦{join(sides[0])}⟧")
                if chain:
                    chain.more.append(Side(sides[0]))
                listed.append(sides[0])
            else:
                earlier = [] if sides[0] else self._goes_on_from(is_display=bool(source and source.display))
                sides[0], continues = sides[0] or earlier, bool(earlier)
                if chain and listed:
                    # In `i = 1, …, k, x, y > 0` the range ends one place after its dots.
                    trees = [side.tree for side in chain.more[:-1]]
                    chain.more = chain.more[: trees.index(DOTS) + 2] if DOTS in trees else []
                    listed = listed[len(chain.more) :]
                chain = Chain(list(map(Side, sides if self.linear else with_segments(sides))), signs)
                chain.is_plain, chain.continues = source is None, continues
                chain.is_resumed = continues and not (earlier is self.last and self._is_close())
                if source:
                    chain.boxed, chain.display, chain.tags = "\\boxed" in source.tex, source.display, source.tags
                chain.modulus = Side(part.modulus) if part.modulus else None
                chain.subjects = [tree for tokens in listed if (tree := Side(tokens).tree)]
                self.chains.append(chain)
                self.pieces.append(CHAIN)
                listed = []
            self.last, self.since_last = sides[-1], ""
            if source and source.display:
                self.displayed, self.since_display = sides[-1], ""

    def _goes_on_from(self, *, is_display: bool) -> list[Token]:
        """A display goes on from the display before it, past a remark and the formulas in that remark."""
        between = self.since_last.strip().lower()
        if is_display and self.displayed and between.endswith(_REMARK_ENDS):
            if self.last is not self.displayed and between in ",，:：":
                return []  # It may as well go on from the formula that leads up to it.
            return self.displayed if len(self.since_display) < _LONGEST_GAP and _OTHER not in self.since_display else []
        return self.last if self._is_close() else []

    def _is_close(self) -> bool:
        between = self.since_last.strip().lower()
        return len(between) < 12 or (self.after_display and ties.only_manipulates(between))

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
                    while leaf.display and self.pieces and self.pieces[-1].isspace():
                        self.pieces.pop()
                    self.formula(clauses(leaf.tokens, decimal_comma=self.decimal_comma), leaf)
                    self.after_display = leaf.display
                    if leaf.display:
                        self.pieces[-1:] = [part.rstrip() for part in self.pieces[-1:]] + ["\n"]
                elif leaf is None:
                    self.words("" if self.pieces[-1:] == ["\n"] else "\n")
                else:
                    self.words(_OTHER)

    def read_question(self, nodes: Iterable[object]) -> None:
        known = len(self.chains)
        self.read(nodes)
        self.asked.update(self.chains[known:])


def script_of(section: Section) -> Script:
    question = [*leaves(section.title), None, *leaves(section.question)]
    everything = [*question, *leaves(section.answer)]
    formulas = [leaf.tex for leaf in everything if isinstance(leaf, Formula)]
    notation = " ".join(formulas)
    is_linear = bool(_LINEAR_NOTATION.search(notation)) or _speaks_of_matrices(everything)
    script = Script(notation, linear=is_linear, decimal_comma=has_decimal_comma(formulas))
    script.read_question(question)
    script.words("。\n")
    script.question_end, script.has_question = sum(map(len, script.pieces)), bool(section.question)
    script.last = script.displayed = []
    # Where the question is a quotation, later quotations are its further parts.
    quotes_ask = any(isinstance(block, Quote) for block in section.question)
    later = labelled_blocks(replace(section, question=()))
    for asks, group in groupby(
        later, lambda each: each[1] == "question" or (quotes_ask and isinstance(each[2], Quote))
    ):
        (script.read_question if asks else script.read)(leaves(block for _, _, block in group))
    return script


def _speaks_of_matrices(nodes: Iterable[object]) -> bool:
    paragraphs = (list(run) for _, run in groupby(nodes, lambda leaf: leaf is None))
    return any(
        any(isinstance(leaf, Formula) for leaf in paragraph)
        and Subject.MATRICES.value.found_in(" ".join(leaf.text for leaf in paragraph if isinstance(leaf, Text)).lower())
        for paragraph in paragraphs
    )
