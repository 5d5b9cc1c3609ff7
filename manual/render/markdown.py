"""The clean source as Markdown, and its errata in a second file, where the checker will not take them for steps."""

import re
from collections.abc import Iterator
from textwrap import indent

from manual.model import document as doc
from manual.model.choices import OUTPUTS
from manual.render.chains import Chain
from manual.render.job import Job
from manual.render.marks import Run
from manual.render.maths import BRACED
from manual.render.writer import Context, Writer

_STYLES = {"emphasis": "*", "strong": "**", "strike": "~~"}
# What follows the end of a run is not known, and may complete a tag or an entity.
_SPECIAL = re.compile(r"[\\`*_\[\]$|~]|&(?=#?\w*(?:;|$))|<(?=[A-Za-z/!?]|$)")
_ENTITIES = {"[": "&#91;", "]": "&#93;", "<": "&lt;"}  # `\[` would open a formula
_LINE_START = re.compile(r"^([ \t]*)(?:([#>+=:-]|!(?!\[))|(\d+)([.)])(?=\s|$))", re.MULTILINE)
# GitHub reads Markdown inside a formula first, so nothing there may look like an escape, emphasis, a tag or a link.
_SPELT_OUT = {
    **{"\\{": "\\lbrace ", "\\}": "\\rbrace ", "\\|": "\\Vert ", "*": "\\ast ", "`": "'", "\\,": "\\thinspace "},
    **{"\\;": "\\ ", "\\:": "\\ ", "\\!": "", "<": "< ", "](": "] ("},
}
_IN_FORMULA = re.compile(r"(\\text(?:bf|it|tt)?\{(?:[^{}\\]|\\.)*\})|\\.|[*`<]|\]\(|(?<![A-Za-z0-9])_")


def files(job: Job) -> Iterator[tuple[str, bytes]]:
    writer, book = MarkdownWriter(job), job.book
    only_errata = book.edition == "errata" or (book.edition == "full" and all(p.text.notes_only for p in book.parts))
    pages = {OUTPUTS["md"]: "errata.md.j2" if only_errata else "manual.md.j2"}
    if any(part.errata for part in book.parts) and not only_errata:
        pages["errata.md"] = "errata.md.j2"
    for name, template in pages.items():
        yield name, (writer.fill(template).strip("\n") + "\n").encode()
    yield from writer.picture_files()


class MarkdownWriter(Writer):
    picture_folder = "md-images"
    keeps_lines = True  # arithmetic in plain prose ends with its line

    def text(self, text: str) -> str:
        return "\n".join(map(self.escape, text.split("\n")))

    def quote(self, text: str) -> str:
        return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0], "\\" + found[0]), text.replace("\n", " "))

    def math(self, tex: str, mathml: str) -> str:
        def respell(found: re.Match[str]) -> str:
            if found[1]:
                return re.sub(r"<(?=\S)|\](?=\()", r"\g<0> ", found[1]).replace("`", "'")
            return "_ " if found[0] == "_" else _SPELT_OUT.get(found[0], found[0])

        tex = re.sub(r"(?<=\d)\\,(?=\d)", r"\\ ", tex)  # between groups of digits, as the checker knows them
        # GitHub refuses these two commands.
        tex = re.sub(r"\\operatorname\*?(\{[^{}]*\})", r"\\mathop{\\mathrm\1}", tex)
        tex = re.sub(rf"\\[hv]?phantom{BRACED}", r"\\quad ", tex)
        return _IN_FORMULA.sub(respell, tex.replace("\n", " ")).strip() + "{}" * tex.endswith("\\ ")

    def unknown_macro(self, name: str) -> str:
        """A bare name would be checked as a variable. The checker can no more read this than it could the macro."""
        return f"\\mathord{{\\mathrm{{{name}}}}}"

    def math_source(self, tex: str) -> str:
        return self.escape(tex)

    def lay_out(self, formula: doc.Formula, context: Context) -> Chain:
        return Chain(formula, [], formula.display and context.may_display)

    def spaced(self, items: list[Run | Chain | doc.Inline]) -> list[Run | Chain | doc.Inline]:
        """GitHub sees a formula only after a space, and before a space or a stop."""
        spaced: list[Run | Chain | doc.Inline] = []
        for before, item in zip([None, *items], items, strict=False):
            opens = isinstance(item, Chain) and before and not (isinstance(before, Run) and before.text[-1:] in " (\n")
            closes = isinstance(before, Chain) and isinstance(item, Run) and item.text[:1] not in " \n,.;:?!)-"
            is_suffix = closes and isinstance(item, Run) and item.text[0].isascii()  # as in `$n$th`
            if isinstance(before, Run) and before.text.endswith("!") and isinstance(item, doc.Link):
                spaced.append(Run("\u200b"))  # or the link would be a picture, fetched from its address
            spaced += [Run("\u200b" if is_suffix else " "), item] if opens or closes else [item]
        return spaced

    def chain(self, chain: Chain, context: Context) -> str:
        formula = chain.formula
        tag = ", ".join(formula.tags)
        if not formula.tex:
            return ""
        if not chain.display:
            tex = re.sub(r"(?<!\\)\|", r"\\vert ", formula.tex) if context.in_table else formula.tex
            tex = re.sub(r"\\\\", r"\\cr ", tex)  # in a paragraph, GitHub takes two backslashes for one
            return f"${self.hole(tex, formula)}$" + (self.escape(f" ({tag})") if tag else "")
        tag = re.sub(r"[^\w.,' -]", "", tag)
        body = self.hole(formula.tex, formula) + (f" \\tag{{{tag}}}" if tag else "")
        return f"\n\n$$\n{body}\n$$\n\n"

    def marked(self, inner: str, run: Run) -> str:
        return inner

    def code_span(self, text: str) -> str:
        fence = _fence(text, 1)
        padding = " " * ("`" in text)
        return f"{fence}{padding}{' '.join(self.printable(text).splitlines())}{padding}{fence}" if text else ""

    def styled(self, style: str, inner: str) -> str:
        if "\n\n" in inner or not inner.strip():
            return inner
        return inner.replace(inner.strip(), f"{_STYLES[style]}{inner.strip()}{_STYLES[style]}", 1)

    def link(self, url: str, inner: str) -> str:
        return f"[{inner}]({url.replace('$', '%24')})"

    def image(self, name: str, alt: str, pixels: int) -> str:
        return f"![{self.escape(alt)}]({name})"

    def lost(self, text: str) -> str:
        return f"〔{self.escape(text)}〕"

    def line_break(self, in_paragraph: bool) -> str:
        return "  \n" if in_paragraph else "<br>"

    def paragraph(self, inner: str) -> str:
        inner = _LINE_START.sub(lambda at: f"\\{at[2]}" if at[2] else f"{at[3]}\\{at[4]}", inner)
        inner = re.sub(r"\s*\n\n\s*", "\n\n", re.sub(r"\n +", "\n", inner)).strip()
        return f"{inner}\n\n" if inner else ""

    def heading(self, level: int, inner: str) -> str:
        return f"{'#' * min(6, 4 + level)} {inner}\n\n"

    def code(self, run: Run, language: str, faulty_lines: list[int]) -> str:
        fence = _fence(run.text, 3)
        return f"{fence}{'' if language == 'math' else language}\n{run.text}\n{fence}\n\n"

    def block_quote(self, inner: str) -> str:
        return "".join(f"> {line}".rstrip(" " * (not line)) + "\n" for line in inner.strip("\n").split("\n")) + "\n"

    def item_list(self, items: list[str], first: int | None) -> str:
        bullets = ("- " if first is None else f"{first + index}. " for index in range(len(items)))
        return "".join(
            bullet + (indent(item, " " * len(bullet)).lstrip(" ") or "\n\n")
            for bullet, item in zip(bullets, items, strict=True)
        )

    def table(self, rows: list[list[str]]) -> str:
        lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
        cells = ([re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in line] for line in lines)
        return "".join(f"| {' | '.join(line)} |\n" for line in cells) + "\n"


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
