"""A text as Typst markup, in which every word of the text is a string. The functions are in style.typ."""

import re
from collections.abc import Iterator
from itertools import groupby

from manual.render.chains import LONG_CHAIN, Chain, Piece, is_short
from manual.render.job import Job
from manual.render.marks import Run
from manual.render.mathml import mend
from manual.render.typst_math import string, translate
from manual.render.units import PHONE
from manual.render.writer import Context, Writer, tags

_LONG_WORD = re.compile("[!-~]{50,}")
_STYLES = {"emphasis": "emph", "strong": "strong", "strike": "strike"}


class TypstWriter(Writer):
    picture_folder = "images"

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.formulas: set[str] = set()
        self.refused: set[str] = set()  # those that Typst turned out not to accept

    def quote(self, text: str) -> str:
        return string(text)

    def text(self, text: str) -> str:
        return f"#{self.escape(_breakable(text))};"

    def math(self, tex: str, mathml: str) -> str | None:
        """A piece that prints nothing, such as a change of colour, must still be an argument."""
        tree = mend(mathml)
        if tree is None or (formula := translate(tree).strip() or '""') in self.refused:
            return None
        self.formulas.add(formula)
        return formula

    def math_source(self, tex: str) -> str:
        return self.code_span(tex)

    def chain(self, chain: Chain, context: Context) -> str:
        tail = self.text(chain.tail) if chain.tail else ""
        if not chain.display:
            tag = tags(chain)[0]
            line = self._line(chain, chain.rows[0].right, context.large) + (self.text(" " + tag) if tag else "")
            return line + "#sym.wj;" * bool(tail and not line.endswith("$")) + tail  # a line may end after any box
        if len(chain.rows) == 1 and not chain.formula.tags and sum(p.width for p in chain.rows[0].right) < LONG_CHAIN:
            return f"#centred[{self._line(chain, chain.rows[0].right, True)}{tail}];"  # needs no measuring
        rows = []
        for row, tag in zip(chain.rows, tags(chain), strict=True):
            right = self._line(chain, row.right, True, after_left=chain.aligned) + tail * (row is chain.rows[-1])
            rows.append(f"([{self._line(chain, row.left, True)}],[{right}],{self.escape(tag)})")
        return f"#chain({str(chain.aligned).lower()},{','.join(rows)});"

    def _line(self, chain: Chain, pieces: list[Piece], large: bool, after_left: bool = False) -> str:
        """Neighbouring pieces share an equation, in which Typst spaces them and breaks lines by itself."""
        line, is_first = "", not after_left
        for faulty, run in groupby(pieces, lambda piece: piece.faulty):
            inner, cards = "", []
            for group in _equations(list(run)):
                body = " ".join(self._piece(chain, piece) for piece in group)
                body = "blank " * (group[0].role != "side" and not is_first) + body
                body += " blank" * (group[-1].role != "side" and group[-1] is not pieces[-1])
                equation = f"$display({body})$" if large else f"${body}$"
                if any(piece.width > PHONE for piece in group):
                    equation = f"#fit({equation});"
                elif not large and len(group) > 1 and is_short(pieces):
                    equation = f"#box({equation});"
                inner += "#gap;" * bool(inner) + equation
                cards += [card for piece in group for card in piece.cards]
                is_first = False
            line += self.marked(inner, Run("", faulty, (), cards), "fault")
        return line

    def _piece(self, chain: Chain, piece: Piece) -> str:
        body = self.hole(piece.text, chain.formula)
        if piece.role == "side" and piece.width > 3:
            body = f"whole({body} )"
        signs = piece.signs
        if signs and piece.role == "relation":
            body = f'checked({body},"{signs.pop(0)}")'
        return body + "".join(f' #after("{sign}");' for sign in signs)

    def marked(self, inner: str, run: Run, fault: str = "faulty-words") -> str:
        for sign in run.signs:
            inner = f'#over("{sign}")[{inner}];' if len(run.text) == 1 else f'{inner}#after("{sign}");'
        inner = f"#{fault}[{inner}];" if run.faulty else inner
        return inner + "".join(f'#pointer({card.number},"{card.anchor}","{card.standing}");' for card in run.cards)

    def code_span(self, text: str) -> str:
        return f"#raw({self.escape(_breakable(text))});"

    def styled(self, style: str, inner: str) -> str:
        return f"#{_STYLES[style]}[{inner}];"

    def link(self, url: str, inner: str) -> str:
        return f"#weblink({string(url)})[{inner}];"

    def reference(self, anchor: str, inner: str) -> str:
        return f"#goto({string(anchor)},text(fill:navy)[{inner}]);"

    def image(self, name: str, alt: str, pixels: int) -> str:
        return f"#picture({string(name)},{self.escape(alt)},{pixels});"

    def lost(self, text: str) -> str:
        return f"#lost({self.escape(text)});"

    def line_break(self, in_paragraph: bool) -> str:
        return "#linebreak();"

    def paragraph(self, inner: str) -> str:
        return f"{inner}\n\n"

    def heading(self, level: int, inner: str) -> str:
        return f"#subheading({level})[{inner}]\n\n"

    def code(self, run: Run, language: str, faulty_lines: list[int]) -> str:
        lines = "".join(f"{line}," for line in faulty_lines)
        pointers = self.marked("", Run("", cards=run.cards))
        return f"#listing({self.escape(_breakable(run.text))},{string(language)},({lines}))[{pointers}]\n\n"

    def block_quote(self, inner: str) -> str:
        return f"#quoted[{inner}]\n\n"

    def item_list(self, items: list[str], first: int | None) -> str:
        head = "list(tight:false" if first is None else f"enum(tight:false,start:{first}"
        return f"#{head},{''.join(f'[{item}],' for item in items)})\n\n"

    def table(self, rows: list[list[str]]) -> str:
        return f"#data({len(rows[0])},{''.join(f'[{cell}],' for row in rows for cell in row)})\n\n"


def _breakable(text: str) -> str:
    """A word that may be longer than a line is given places to break."""
    return _LONG_WORD.sub(lambda word: "\u200b".join(re.findall(".{1,10}", word[0])), text)


def _equations(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """A new equation starts where Typst would not break a line, and around a piece that may have to shrink."""
    start = 0
    for index in range(1, len(pieces)):
        pair = pieces[index - 1 : index + 1]
        if pair[0].role == "side" and (pair[1].role == "side" or pair[0].width > PHONE or _wide_next(pieces, index)):
            yield pieces[start:index]
            start = index
    yield pieces[start:]


def _wide_next(pieces: list[Piece], index: int) -> bool:
    return any(piece.width > PHONE for piece in pieces[index : index + 2])
