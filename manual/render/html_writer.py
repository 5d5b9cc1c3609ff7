"""A text as HTML and MathML that need no script."""

from html import escape
from itertools import groupby
from xml.etree.ElementTree import Element, tostring

from manual.render.chains import Chain, Piece, is_short
from manual.render.job import Job
from manual.render.marks import Mark, Run
from manual.render.mathml import core, mend
from manual.render.units import PHONE
from manual.render.writer import Context, Writer, tags

INDEX = "index.html"
_STYLES = {"emphasis": "em", "strong": "strong", "strike": "s"}


class HtmlWriter(Writer):
    picture_folder = "images"

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.homes: dict[str, str] = {}  # the page of each anchor
        self.page = ""  # that is being written
        self.linked: dict[str, str] = {}  # the anchors that it has linked to, each with its page

    def address(self, anchor: str) -> str:
        home = self.linked[anchor] = self.homes.get(anchor, INDEX)
        return f"#{anchor}" if home == self.page else f"{home}#{anchor}"

    def reference(self, anchor: str, inner: str) -> str:
        return f'<a href="{escape(self.address(anchor))}">{inner}</a>'

    def quote(self, text: str) -> str:
        return escape(text)

    def math(self, tex: str, mathml: str) -> str | None:
        tree = mend(mathml)
        if tree is not None and "minsize" in mathml:
            _free_sized_brackets(tree)
        if tree is not None and len(tree) == 1 and (sign := core(tree[0])).tag == "mo" and "class" not in sign.attrib:
            tree[:] = [Element("mi"), tree[0], Element("mi")]  # Firefox puts no space around a sign that stands alone
        return None if tree is None else tostring(tree, encoding="unicode", short_empty_elements=False)

    def math_source(self, tex: str) -> str:
        return f'<code class="unset">{self.escape(tex)}</code>'

    def chain(self, chain: Chain, context: Context) -> str:
        tail = self.escape(chain.tail)
        if not chain.display:
            tag = tags(chain)[0]
            line = self._line(chain, chain.rows[0].right, (" " + self.escape(tag) if tag else "") + tail)
            return f'<span class="formula{" large" * context.large}">{line}</span>'
        rows = ""
        for row, tag in zip(chain.rows, tags(chain), strict=True):
            rows += f'<span class="left">{self._line(chain, row.left)}</span>' * chain.aligned
            rows += f'<span class="right">{self._line(chain, row.right, tail * (row is chain.rows[-1]))}</span>'
            rows += f'<span class="tag">{self.escape(tag)}</span>' * bool(tag)
        # Beside a long left side, the rest would have no room.
        left = max(sum(piece.width for piece in row.left) for row in chain.rows)
        shape = " aligned" * chain.aligned + " long-left" * (left > PHONE) + " short-left" * (left < 5)
        return f'<span class="formula large display{shape}">{rows}</span>'

    def _line(self, chain: Chain, pieces: list[Piece], tail: str = "") -> str:
        """A line may break before a relation or an operator, and between two sides."""
        line = ""
        for faulty, members in groupby(pieces, lambda piece: piece.faulty):
            run = list(members)
            glued: list[str] = []
            is_unbroken = is_short(run)
            for before, piece in zip([None, *run], run, strict=False):
                if before and (is_unbroken or _clings(before, piece)):
                    glued[-1] += self._piece(chain, piece)
                else:
                    glued.append(self._piece(chain, piece))
            after = self._pointers(Run("", cards=[card for piece in run for card in piece.cards]))
            after += tail * (run[-1] is pieces[-1])
            if not faulty:
                glued[-1] += after
            inner = "<wbr>".join(f"<span>{part}</span>" for part in glued)
            line += f'<span class="held"><mark>{inner}</mark>{after}</span>' if faulty else inner
        return line if pieces else tail

    def _piece(self, chain: Chain, piece: Piece) -> str:
        body = self.hole(piece.text, chain.formula)
        marks = list(piece.marks)
        if marks and piece.role == "relation" and "{" not in piece.text:
            body = self._button(marks.pop(0), body, "over")
        elif piece.width > PHONE - 12:
            body = f'<span class="wide" style="--width:{piece.width:.0f}">{body}</span>'
        return body + self._trailing(marks)

    def _button(self, mark: Mark, inner: str, place: str) -> str:
        """The list of steps under each exercise is the keyboard's way to those that have no sign."""
        quiet = ' tabindex="-1"' * (not mark.is_printed)
        title = self.escape(self.t[mark.sign])
        attributes = f'class="{place} {mark.sign}" popovertarget="{mark.anchor}" title="{title}"{quiet}'
        sign = "" if quiet else f"<sup>{self.escape(self.t[f'sign-{mark.sign}'])}</sup>"
        return f"<button {attributes}>{inner}{sign}</button>"

    def _trailing(self, marks: list[Mark]) -> str:
        return "".join(self._button(mark, "", "after") for mark in marks if mark.is_printed)

    def _pointers(self, run: Run) -> str:
        return "".join(
            f'<a class="pointer {card.standing}" id="{card.anchor}-place" href="#{card.anchor}" '
            f'title="{self.escape(card.heading)}">{card.number}</a>'
            for card in run.cards
        )

    def marked(self, inner: str, run: Run) -> str:
        if run.marks and len(run.text) == 1:
            inner = self._button(run.marks[0], inner, "over")
        else:
            inner += self._trailing(list(run.marks))
        return (f'<mark class="words">{inner}</mark>' if run.faulty else inner) + self._pointers(run)

    def code_span(self, text: str) -> str:
        return f"<code>{self.escape(text)}</code>"

    def styled(self, style: str, inner: str) -> str:
        return f"<{_STYLES[style]}>{inner}</{_STYLES[style]}>"

    def link(self, url: str, inner: str) -> str:
        return f'<a href="{escape(url)}" rel="nofollow noreferrer">{inner}</a>'

    def image(self, name: str, alt: str, pixels: int) -> str:
        return f'<img src="{name}" alt="{self.escape(alt)}" width="{pixels}" loading="lazy">'

    def lost(self, text: str) -> str:
        return f'<span class="lost">{self.escape(text)}</span>'

    def line_break(self, in_paragraph: bool) -> str:
        return "<br>"

    def paragraph(self, inner: str) -> str:
        return f"<p>{inner}</p>\n"

    def heading(self, level: int, inner: str) -> str:
        tag = "h5" if level <= 1 else "h6"
        return f"<{tag}>{inner}</{tag}>\n"

    def code(self, run: Run, language: str, faulty_lines: list[int]) -> str:
        from pygments import highlight
        from pygments.formatters.html import HtmlFormatter
        from pygments.lexers import find_lexer_class_by_name, get_all_lexers

        known = any(language in aliases for _, aliases, _, _ in get_all_lexers(plugins=False))
        # A lexer's patterns can be slow on hostile input, so only listings of an ordinary size are coloured.
        lexer = find_lexer_class_by_name(language if known and len(run.text) < 5000 else "text")(stripnl=False)
        lines = highlight(run.text, lexer, HtmlFormatter(nowrap=True)).split("\n")[:-1]
        faulty = set(faulty_lines)
        lines = [f'<mark class="words">{line}</mark>' if n in faulty else line for n, line in enumerate(lines, 1)]
        if lines:
            lines[max(faulty, default=len(lines)) - 1] += self._pointers(run)
        return '<pre tabindex="0"><code>' + "\n".join(lines) + "</code></pre>\n"

    def block_quote(self, inner: str) -> str:
        return f"<blockquote>{inner}</blockquote>\n"

    def item_list(self, items: list[str], first: int | None) -> str:
        inner = "".join(f"<li>{item}</li>" for item in items)
        return f"<ul>{inner}</ul>\n" if first is None else f'<ol start="{first}">{inner}</ol>\n'

    def table(self, rows: list[list[str]]) -> str:
        head, *body = (
            "<tr>" + "".join(f"<td>{cell}</td>" if index else f"<th>{cell}</th>" for cell in row) + "</tr>"
            for index, row in enumerate(rows)
        )
        return f'<div class="table"><table><thead>{head}</thead><tbody>{"".join(body)}</tbody></table></div>\n'


def _free_sized_brackets(tree: Element) -> None:
    """Chromium gives a bracket or a bar its size only in a row, and not as the base of a script."""
    for node in list(tree.iter()):
        if node.tag in ("msub", "msup", "msubsup") and len(node) and "minsize" in node[0].attrib:
            row = Element("mrow")
            row.extend([Element("mi"), node[0]])
            node[0] = row


def _clings(before: Piece, piece: Piece) -> bool:
    """A sign stays with what follows it, if that leaves room on a phone, and a lone letter stays with its sign."""
    return piece.width <= PHONE - 8 if before.role != "side" else piece.role == "relation" and before.width < 3
