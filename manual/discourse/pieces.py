"""A question or an answer as its words, with one marker character for each piece of mathematics among them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from manual.discourse import dialect
from manual.model.document import Block, Code, Formula, Heading, Image, InlineCode, Lost, Paragraph, Text, Token, leaves
from manual.model.verdicts import Value
from manual.syntax.chains import Side
from manual.syntax.clauses import Clause, clauses
from manual.syntax.notation import plain, show
from manual.syntax.tree import Syntax
from manual.tex import formula, join

MARKER = "[\ue100-\uf0ff]"
BLANK = "\ue002"
OPTION = "\ue003"  # followed by its letter
_FIRST_MARKER, _MOST_PIECES = 0xE100, 0x1000
_PUNCTUATION = str.maketrans("，。；：（）？、．−’", ",.;:()?,.-'")
_COUNTS = {
    word: count
    for words in (
        "two three four five six seven eight",
        "second third fourth fifth sixth seventh eighth",
        "二 三 四 五 六",
    )
    for count, word in enumerate(words.split(), 2)
}
_NUMERAL = r"[-−]?\d+(?:(?:,\d{3})+(?!\d)| \d+(?=/\d))?(?:\.\d+)?(?:/\d+)?"
_IN_PROSE = re.compile(
    rf"(?P<option>(?<![A-Za-z\d])(?:[(（][A-E][)）]|(?<!\S)[A-E][.．、](?=\s*(?:[-−\d]|$))))"
    rf"|(?P<blank>_{{2,}}|[(（]\s*[)）])"
    rf"|(?P<number>[(\[]{_NUMERAL}(?:, ?{_NUMERAL})+[)\]]|(?<![A-Za-z\d.^]){_NUMERAL}(?:%|(?:st|nd|rd"
    rf"|th)\b)?(?![A-Za-z\d]))"
    rf"|(?P<count>\b(?i:{'|'.join(word for word in _COUNTS if word.isascii())})\b|[二三四五六](?=[阶次]))"
)
_PART_LABEL = re.compile(r"\s*[(（]?\w{1,4}[)）.．、]")
_OPTION_TOKENS = re.compile(r"\( (?:\\(?:mathrm|text)\{)?([A-E])\}? \) ")


@dataclass(eq=False)
class Piece:
    """An expression, or a chain of relations. Token offsets are the document's."""

    sides: list[list[Token]]
    signs: list[str]
    is_boxed: bool = False
    is_prose: bool = False  # a number typed among the words
    is_spelt: bool = False  # a number written as a word

    @cached_property
    def _parsed(self) -> list[Side]:
        return list(map(Side, self.sides))

    def tree(self, place: int = -1) -> Syntax:
        """Raises Undecidable if that side cannot be parsed."""
        side = self._parsed[place]
        if side.tree is None:
            raise side.error
        return side.tree

    def parsed(self, place: int = -1) -> Syntax | None:
        return self._parsed[place].tree

    @property
    def trees(self) -> list[Syntax]:
        """Of the sides that can be parsed."""
        return [side.tree for side in self._parsed if side.tree]

    @property
    def is_equation(self) -> bool:
        return bool(self.signs) and set(self.signs) <= {"=", ":="}

    @property
    def tex(self) -> str:
        return "".join(
            f"{join(side)} {sign} " for side, sign in zip(self.sides, [*self.signs, ""], strict=True)
        ).strip()

    @property
    def text(self) -> str:
        """As plain text, with every bracket shown."""
        sides = (show(side.tree) if side.tree else plain(join(side.tokens)) for side in self._parsed)
        return " ".join(f"{side} {plain(sign)}" for side, sign in zip(sides, [*self.signs, ""], strict=True)).strip()

    @property
    def shown(self) -> Value:
        return Value(self.text, self.tex)

    @property
    def span(self) -> tuple[int, int]:
        tokens = [token for side in self.sides for token in side]
        return min(token.start for token in tokens), max(token.end for token in tokens)


class Wording:
    """`text` is in lower case, with Western punctuation, and a line break after each paragraph."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.pieces: list[Piece] = []
        self.has_gap = False  # a figure, some code or a formula that cannot be read
        self.spans: list[tuple[int, int]] = []
        self._parts: list[str] = []
        for leaf in (each for block in blocks for each in _unlabelled(block)):
            if isinstance(leaf, Text):
                self._prose(leaf)
            elif isinstance(leaf, Formula) and not leaf.error and len(self.pieces) < _MOST_PIECES // 2:
                self._formula(leaf)
            elif leaf is None:
                self._parts.append("\n")
            else:
                self.has_gap = True
            if isinstance(leaf, Text | Formula):
                self.spans.append((leaf.start, leaf.end))
        text = re.sub(r"[^\S\n]+", " ", "".join(self._parts).translate(_PUNCTUATION).lower())
        text = re.sub(rf"\( ?{BLANK}|\( ?\)", BLANK, text)
        self.text = re.sub(r" (?=[\u4e00-\u9fff])|(?<=[\u4e00-\u9fff]) ", "", text).strip()

    def piece(self, marker: str) -> Piece:
        return self.pieces[ord(marker) - _FIRST_MARKER]

    def pieces_in(self, text: str) -> list[Piece]:
        return [self.piece(marker) for marker in re.findall(MARKER, text)]

    def _add(self, piece: Piece) -> None:
        if len(self.pieces) == _MOST_PIECES:
            self.has_gap = True
        elif any(piece.sides):
            self._parts.append(f" {chr(_FIRST_MARKER + len(self.pieces))} ")
            self.pieces.append(piece)

    def _prose(self, leaf: Text) -> None:
        text, position = re.sub("[\n\ue000-\uf0ff]", " ", leaf.text), 0
        for match in _IN_PROSE.finditer(text):
            self._parts.append(text[position : match.start()].replace("。", ". "))
            position = match.end()
            if match["option"]:
                self._parts.append(f" {OPTION}{match[0].strip('(（')[0]} ")
            elif match["blank"]:
                self._parts.append(BLANK)
            else:
                tex = str(_COUNTS[match[0].lower()]) if match["count"] else _as_tex(match[0])
                start, end = (min(leaf.start + at, leaf.end) for at in match.span())
                tokens = [Token(token.text, start, end) for token in formula(tex).tokens]
                self._add(Piece([tokens], [], is_prose=True, is_spelt=bool(match["count"])))
        self._parts.append(text[position:].replace("。", ". "))

    def _formula(self, leaf: Formula) -> None:
        tokens = [Token(text, start + leaf.start, end + leaf.start) for text, start, end in leaf.tokens]
        if option := _OPTION_TOKENS.match(" ".join(token.text for token in tokens[:4]) + " "):
            self._parts.append(f" {OPTION}{option[1]} ")
            tokens = tokens[3:]
        kept = dialect.before_blank(tokens)
        boxes = [token.start for token in tokens if token.text == "\\boxed"]
        for part in clauses(dialect.rewritten(kept)) if kept else ():
            if isinstance(part, str):
                self._parts.append(f" {part} ")
            else:
                self._clause(
                    part, is_boxed=bool(boxes) and any(side and side[-1].end > boxes[0] for side in part.sides)
                )
        if len(kept) < len(tokens):
            self._parts.append(BLANK + " ")

    def _clause(self, clause: Clause, *, is_boxed: bool) -> None:
        self.has_gap |= bool(clause.modulus)
        sides, signs = clause.sides, [sign.text for sign in clause.signs]
        if signs and not sides[0] and self.pieces:  # It goes on from the formula before.
            earlier = self.pieces[-1]
            sides, signs = [*earlier.sides, *sides[1:]], [*earlier.signs, *signs]
            if not re.search(r"\w", "".join(self._parts).rpartition(chr(_FIRST_MARKER + len(self.pieces) - 1))[2]):
                earlier.sides, earlier.signs, earlier.is_boxed = sides, signs, is_boxed
                return
        last, aside = dialect.with_aside(sides[-1])
        sides = [dialect.with_round_brackets(side) for side in (*sides[:-1], last)]
        point: list[Token] = []
        if not signs:
            words, operand = dialect.transformed(sides[0])
            operand, point = dialect.evaluated(operand)
            self._parts.append(words)
            sides = [operand]
        self._add(Piece(sides, signs, is_boxed))
        if point:
            self._parts.append(" at ")
        for piece in cut(point or aside):
            self._add(piece)


def _as_tex(numeral: str) -> str:
    mixed = re.sub(r"(?<=\d) (\d+)/(\d+)", r"\\frac{\1}{\2}", numeral.rstrip("stndrh").replace("%", "\\%"))
    return mixed if mixed[0] in "([" else mixed.replace(",", "")


def _unlabelled(block: Block) -> list[Text | Formula | InlineCode | Code | Image | Lost | None]:
    """Its leaves, without the label of the part that it opens."""
    found = list(leaves([block]))
    opens_part = isinstance(block, Paragraph | Heading) and block.opens and block.opens.part
    if opens_part and isinstance(first := found[0], Text) and (label := _PART_LABEL.match(first.text)):
        found[0] = Text(first.text[label.end() :], min(first.start + label.end(), first.end), first.end)
    return found


def cut(tokens: list[Token]) -> list[Piece]:
    found = (part for part in (clauses(tokens) if tokens else ()) if not isinstance(part, str))
    return [Piece(part.sides, [sign.text for sign in part.signs]) for part in found]


@cache
def pattern(source: str) -> re.Pattern[str]:
    """A space stands for any or none, `#` for a piece, and English words match whole."""

    def spell(match: re.Match[str]) -> str:
        if match[0][0] == "[":
            return match[0].replace("#", MARKER[1:-1])
        return MARKER if match[0] == "#" else r"\s*"

    spelt = re.sub(r"\[[^]]*\]| \??|#", spell, source)
    return re.compile(rf"(?:(?<![a-z])|(?![a-z]))(?:{spelt})(?:(?![a-z])|(?<![a-z]))")


def sentences(text: str) -> Sequence[str]:
    """A paragraph that ends in mid-sentence runs on."""
    flowing = re.sub(
        rf"(?<=[,:则为得])\s*\n|\n(?=\s*(?:where|with|and|for|其中|的))|(?<=[a-z])\s*\n(?=\s*{MARKER})", " ", text
    )
    return [each.strip() for each in re.split(r"(?<=\?)|(?<!i\.e)(?<!e\.g)[.!](?!\S)|\n", flowing) if each.strip(" ,;")]
