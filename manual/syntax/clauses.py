"""Cut a formula into chains of sides and the words between them, by its rows and columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from manual.model.document import Token
from manual.syntax.layout import WIDE, bare
from manual.syntax.tokens import OPERATORS, RELATIONS, after_group, depth_change, is_number, joins, words_of
from manual.tex.vocabulary import commands

_ARROWS = commands("Rightarrow implies Longrightarrow iff Leftrightarrow Longleftrightarrow therefore")
_OTHER_WORDS = {"\\because": "because", "\\forall": "for all", "\\exists": "there exists"}
_OTHER_WORDS |= dict.fromkeys(commands("to rightarrow longrightarrow leftarrow mapsto Leftarrow gets"), "→")
_CONNECTIVE = re.compile(
    r"^\W*(?:and|or|so|if|for|where|when|with|then|thus|hence|since|because|which|as|by|is|are|i\.?e|s\.t|such|gives"
    r"|implies|therefore|but|not|at|in the|otherwise|iff|of|to|from|using|let|subject)\b"
    r"|^\s*[(（,，;；:：。.]|[:：,，;；。]\s*$"
    r"|^\s*(?:或|且|和|则|即|故|得|当|若|如果|其中|所以|因此|因为|由|令|时)",
    re.I,
)


@dataclass(slots=True)
class Clause:
    """`sides` has one more member than `signs`; the first is empty in a formula that opens with a relation."""

    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    signs: list[Token] = field(default_factory=list)
    modulus: list[Token] = field(default_factory=list)


def clauses(tokens: Sequence[Token], *, decimal_comma: bool = False) -> list[Clause | str]:
    """Clauses, and the words and punctuation between them."""
    if len(tokens) == 1:
        return [Clause([list(tokens)])]
    plain, remarks = bare(tokens, decimal_comma=decimal_comma)
    parts = [part for part in _Cutter(plain).parts() if isinstance(part, str) or part.signs or part.sides[0]]
    return [*parts, *remarks]


class _Cutter:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.texts = [token.text for token in tokens] + [""]
        self.clause = Clause()
        self.out: list[Clause | str] = [self.clause]
        self.column = 0
        self.marks = 0  # of alignment, in this row
        self.above: dict[int, Clause] = {}  # the chain of each column, which a later row may go on with
        self.in_remark = False

    def parts(self) -> list[Clause | str]:
        depth, index = 0, -1
        while (index := index + 1) < len(self.tokens):
            token, text, side = self.tokens[index], self.texts[index], self.clause.sides[-1]
            if depth:
                depth += depth_change(text)
                side += [token] * (text not in (WIDE, "&", "\\\\") or self._in_array(side))
            elif text in RELATIONS:
                self.clause.signs.append(token)
                self.clause.sides.append([])
            elif text == "\\pmod" and self.texts[index + 1] == "{":
                end = after_group(self.texts, index + 1)
                self.clause.modulus = self.tokens[index + 2 : end - 1]
                index = end - 1
            elif text == "&":
                self._next_cell(index)
            elif text == "\\\\":
                self._next_row(index)
            elif text == WIDE:
                if side and not joins(side[-1].text) and not joins(self._next(index)):
                    self._break(";", is_remark=self._next(index) == "(" or words_of(self._next(index)) is not None)
            elif (words := self._words(index)) is not None:
                self._break(words, is_remark=words.lstrip().startswith(("(", "（")))
            else:
                depth = max(0, depth_change(text))
                side.append(token)
        return self.out

    @staticmethod
    def _in_array(side: list[Token]) -> bool:
        """Elsewhere inside brackets, a row only breaks because the line is full."""
        return sum(token.text.startswith("\\begin{") - token.text.startswith("\\end{") for token in side) > 0

    def _break(self, words: str, *, is_remark: bool = False) -> None:
        if not self.in_remark and (self.clause.signs or self.clause.sides[0]):
            self.above[self.column] = self.clause
        self.in_remark |= is_remark
        self.clause = Clause()
        self.out += [words, self.clause]

    def _next(self, index: int) -> str:
        index += 1
        while self.texts[index] in ("&", WIDE):
            index += 1
        return self.texts[index]

    def _next_cell(self, index: int) -> None:
        """The first mark of a row only aligns it. A later one between two operands starts another column."""
        self.marks += 1
        side, following = self.clause.sides[-1], self._next(index)
        is_between = bool(side) and not joins(side[-1].text) and (self.marks > 1 or bool(self.clause.signs))
        skips_a_cell = self.texts[index + 1] == "&" and bool(self.clause.signs) and following in RELATIONS
        if is_between and (skips_a_cell or not joins(following)) and following not in ("", "\\\\"):
            self._break("and")
            self.column, self.in_remark = self.column + 1, False
            if skips_a_cell:
                self.clause = self.above.get(self.column, self.clause)

    def _next_row(self, index: int) -> None:
        side, first = self.clause.sides[-1], self._next(index)
        is_open = joins(side[-1].text) if side else bool(self.clause.signs)
        if not is_open:
            self._break(";")
            if 0 in self.above and (first in RELATIONS or (first in OPERATORS and self._adds_terms(index, first))):
                del self.out[-2:]
                self.clause = self.above[0]
        self.column, self.marks, self.in_remark = 0, 0, False

    def _adds_terms(self, index: int, first: str) -> bool:
        """A row that opens with a minus and holds a relation is an equation of its own."""
        row = self.texts[index + 1 :]
        return first != "-" or RELATIONS.isdisjoint(row[: row.index("\\\\")] if "\\\\" in row else row)

    def _words(self, index: int) -> str | None:
        """What the token says, if it stands between clauses."""
        text, following, side = self.texts[index], self.texts[index + 1], self.clause.sides[-1]
        if text in _ARROWS or text in _OTHER_WORDS:
            return _OTHER_WORDS.get(text, "⇒")
        if text == ".":
            is_attribute = following.isalpha() and self.tokens[index].end == self.tokens[index + 1].start
            return None if is_attribute or following in ("\\overline", "\\bar") else ";" if self._next(index) else "."
        if text in (",", ";", "?"):
            return text
        if (
            text in ("\\mathrm{R}", "\\text{R}", "\\text{r}")
            and side
            and is_number(side[-1].text)
            and is_number(following)
        ):
            return "remainder"
        prose = words_of(text)
        return prose if prose is not None and _is_prose(prose, side, following) else None


def _is_prose(words: str, side: list[Token], following: str) -> bool:
    """Words in a formula are a name or a unit, unless they join or explain its clauses."""
    if (
        (_CONNECTIVE.search(words) and len(words.strip()) > 1)
        or not words.strip(" ,.;:，。")
        or words.strip() in "或且和则即故得当若"
    ):
        return not (side and joins(side[-1].text) and not words.lstrip().startswith("("))
    starts_operand = following[:1].isalnum() or following in ("\\frac", "\\sqrt")
    if side and not joins(side[-1].text):
        return len(words.split()) > 3 or starts_operand
    return not side and starts_operand
