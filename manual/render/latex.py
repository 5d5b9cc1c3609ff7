"""The manual as one LaTeX file for XeLaTeX. The commands that it adds are defined in manual.tex.j2."""

import re
from collections.abc import Iterator
from itertools import groupby
from unicodedata import decomposition, normalize

from markupsafe import Markup

from manual.model.choices import OUTPUTS
from manual.render.chains import Chain, Piece
from manual.render.job import Job
from manual.render.marks import Run
from manual.render.units import LONG_FORMULA, PHONE
from manual.render.writer import Context, Writer, tags

_STYLES = {"emphasis": "emph", "strong": "textbf", "strike": "sout"}
_ESCAPES = {ord(character): "\\" + character for character in "#$%&_{}"} | {
    ord(character): f"{{\\char{ord(character)}}}" for character in '\\^~"`[]'
}
_ESCAPES |= {ord("\n"): " ", ord("\t"): "    ", ord("’"): "'"} | dict.fromkeys(range(0x2000, 0x200B), " ")
_ESCAPES |= {
    code: f"\\text{decomposition(chr(code)).split('>')[0][1:]}script{{{normalize('NFKC', chr(code))}}}"
    for code in (*range(0x1D2C, 0x1D6B), *range(0x2070, 0x209D))
    if decomposition(chr(code))
}
_CHINESE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
_SYMBOL = re.compile("[\u0391-\u03c9\u2100-\u214f\u2190-\u22ff\u25a0-\u25ff\u2713\u2032]")


def files(job: Job) -> Iterator[tuple[str, bytes]]:
    writer = LatexWriter(job)
    body = writer.fill("body.tex.j2")
    source = writer.fill(
        "manual.tex.j2",
        body=Markup(body),
        has_chinese=bool(_CHINESE.search(body)),
        symbols=sorted(set(_SYMBOL.findall(body))),
        commands=sorted(writer.commands),
    )
    yield OUTPUTS["tex"], source.encode()
    yield from writer.picture_files()


class LatexWriter(Writer):
    picture_folder = "tex-images"

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.commands: set[str] = set()  # pandoc knows a few that LaTeX does not

    def quote(self, text: str) -> str:
        return text.translate(_ESCAPES)

    def math(self, tex: str, mathml: str) -> str | None:
        if not mathml:
            return None
        self.commands.update(re.findall(r"\\(?:([A-Za-z]+)|.)", tex))
        self.commands.discard("")
        return tex.replace("\n", " ")

    def math_source(self, tex: str) -> str:
        return self.code_span(tex)

    def chain(self, chain: Chain, context: Context) -> str:
        tail = self.escape(chain.tail)
        if not chain.display:
            line = "\\displaystyle " * context.large + self._line(chain, chain.rows[0].right)
            tag = tags(chain)[0]
            return f"\\({line}\\){' ' + self.escape(tag) if tag else ''}{tail}"
        left = max(sum(piece.width for piece in row.left) for row in chain.rows)
        lines = []
        for row, tag in zip(chain.rows, tags(chain), strict=True):
            parts = list(_wrapped(row.right, max(LONG_FORMULA - left, PHONE)))
            right = " \\\\\n&\\qquad ".join(self._line(chain, part) for part in parts)
            right += f"\\text{{{tail}}}" * bool(tail and row is chain.rows[-1])
            right += f"\\qquad\\text{{{self.escape(tag)}}}" * bool(tag)
            lines.append(f"{{}}{self._line(chain, row.left)} &{right}")
        return "\n\\chain{" + " \\\\\n".join(lines) + "}\n"

    def _line(self, chain: Chain, pieces: list[Piece]) -> str:
        line = ""
        for faulty, members in groupby(pieces, lambda piece: piece.faulty):
            run = list(members)
            for part in _wrapped(run, PHONE if faulty else float("inf")):
                inner = " ".join(self._piece(chain, piece) for piece in part)
                inner = "{}" * (part[0].role != "side") + inner + "{}" * (part[-1].role != "side")
                line += f"\\fault{{{inner}}}\\allowbreak " if faulty else inner
            line += self.marked("", Run("", cards=[card for piece in run for card in piece.cards]))
        return line

    def _piece(self, chain: Chain, piece: Piece) -> str:
        body = self.hole(piece.text, chain.formula)
        signs = piece.signs
        if signs and piece.role == "relation":
            body = f"\\checked{{{signs.pop(0)}}}{{{body}}}"
        if piece.width > PHONE and not chain.display:
            body = f"\\fit{{{body}}}"
        return body + "".join(f"\\after{{{sign}}}" for sign in signs) + "\\allowbreak " * piece.text.endswith(",")

    def marked(self, inner: str, run: Run) -> str:
        inner += "".join(f"\\after{{{sign}}}" for sign in run.signs)
        inner = f"\\faultywords{{{inner}}}" if run.faulty else inner
        return inner + "".join(f"\\pointer{{{card.number}}}{{{card.anchor}}}" for card in run.cards)

    def code_span(self, text: str) -> str:
        return f"\\texttt{{{self.escape(text)}}}"

    def styled(self, style: str, inner: str) -> str:
        return inner if "\\chain{" in inner else f"\\{_STYLES[style]}{{{inner}}}"

    def link(self, url: str, inner: str) -> str:
        target = re.sub("[%#&]", r"\\\g<0>", url.replace("~", "%7E").replace("$", "%24"))
        return f"\\href{{{target}}}{{{inner}}}"

    def image(self, name: str, alt: str, pixels: int) -> str:
        return f"\\figurefile{{{name}}}{{{pixels}}}"

    def lost(self, text: str) -> str:
        return f"\\lost{{{self.escape(text)}}}"

    def line_break(self, in_paragraph: bool) -> str:
        return "\\leavevmode\\newline "

    def paragraph(self, inner: str) -> str:
        return re.sub(r"\n\s*\n", "\n", inner.strip()) + "\n\n"

    def heading(self, level: int, inner: str) -> str:
        return f"\\subheading{{{inner}}}\n\n"

    def code(self, run: Run, language: str, faulty_lines: list[int]) -> str:
        """Escaped line by line: a verbatim environment could be closed from inside."""
        lines = []
        for number, line in enumerate(run.text.split("\n"), 1):
            spelt = self.escape(line).replace(" ", "\\ ")
            lines.append(f"\\codeline{{{self.marked(spelt, Run('', number in faulty_lines))}}}\n")
        return f"\\begin{{listing}}\n{''.join(lines)}{self.marked('', Run('', cards=run.cards))}\\end{{listing}}\n\n"

    def block_quote(self, inner: str) -> str:
        return f"\\begin{{quoted}}\n{inner}\\end{{quoted}}\n\n"

    def item_list(self, items: list[str], first: int | None) -> str:
        labels = ("\\textbullet" if first is None else f"{first + index}." for index in range(len(items)))
        inner = "".join(f"\\point{{{label}}}{item}" for label, item in zip(labels, items, strict=True))
        return f"\\begin{{points}}\n{inner}\\end{{points}}\n\n"

    def table(self, rows: list[list[str]]) -> str:
        head, *body = (" & ".join(f"\\cell{{{cell}}}" for cell in row) + " \\\\\n" for row in rows)
        return f"\\data{{{len(rows[0])}}}{{{head}}}{{{''.join(body)}}}\n\n"


def _wrapped(pieces: list[Piece], room: float) -> Iterator[list[Piece]]:
    """TeX breaks neither a display nor a box, so they are broken here by their estimated widths."""
    start, width = 0, 0.0
    for index, piece in enumerate(pieces):
        ahead = piece.width + (pieces[index + 1].width if piece.role != "side" and index + 1 < len(pieces) else 0)
        if index > start and pieces[index - 1].role == "side" and width + ahead > room:
            yield pieces[start:index]
            start, width = index, 0
        width += piece.width
    yield pieces[start:]
