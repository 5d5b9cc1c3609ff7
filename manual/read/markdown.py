"""Markdown's blocks, as written for GitHub, Typora, Obsidian and MkDocs."""

import re
from collections.abc import Iterator
from functools import cache
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin

from manual.model.document import Block, Code, Heading, Inline, ItemList, Paragraph, Quote, Text
from manual.model.places import Lines
from manual.read.markdown_inline import read_markup
from manual.read.prose import MASK, Prose
from manual.read.source import MAX_NESTING, Source
from manual.read.tree import CJK, HAN, caption, paragraphs, plain, split, table, trimmed
from manual.read.words import count_words

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=(?:#.*\n)*[\w-]+:)(?:.*\n){1,200}?(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_CREDIT = r"(?m)^{}:[ \t]*(?:\n[ \t]*- +)?(?:name: *)?(\S.*)"
# Characters that CommonMark would take for markup, or that would stop it from seeing some.
_MISLEADING = re.compile(
    r"(?=[*：。，；？！）】”:.（【“《\\\[<])(?:"  # passes over most characters at once
    rf"(?<=[A-Za-z\d)\]{MASK}])\*(?=[A-Za-z\d(\[{MASK}]|[-.]\d)|(?<=[\da-z)])\*\*(?=\d)"  # 3*4*5, 2**3
    rf"|(?<=\d)\*(?= ?[\d(])|(?<=[\d)] )\*(?=[\d(]+[\d.]*(?:[ )]*[-+*/=] ?[\d(]))"
    rf"|[：。，；？！）】”:.](?=\*\*[^\s*])|(?<=\*\*)[（【“《]"  # **解：**设
    r"|\\\||(?<![^\n])\[(?=[^\]\n]{1,200}\]:(?! *<?(?:https?:|[./#]|[\w/-]+\.\w+\s)))"  # [Note]: words
    r"|(?<!\]\()<(?!/?(?:a|b|i|u|s|p|em|strong|del|sub|sup|br|hr|img|code|kbd|pre|span|font|mark|small|big|div|center|details"
    r"|summary|table|caption|thead|tbody|tr|td|th|ul|ol|li|h[1-6]|blockquote|figure|figcaption|iframe|svg|video)"
    r"(?: */?>|\s+(?:[\w-]+ ?=|open\b))|https?:))"  # a<b and c>d
)
# A sum set in columns is neither a list nor a heading.
_COLUMN_SUM = re.compile(
    r"^ *\d[\d.,]*(?: ?[-+*/×] ?[\d.,]+)*+ *\n(?: *[-+*×] *\d[-+*/×=\d., ]*\n?)++(?: *[-=]{3,})?", re.MULTILINE
)
# Under a display formula, a lone sign joins it to the next, and a rule underlines no heading.
_UNDER_FORMULA = re.compile(rf"^( *{MASK}++[.,]? *\n *)(?:([-+=])|-{{3,}})(?= *$)", re.MULTILINE)
# Where a space was meant: after a mark, or as the last of the hashes in "##Title".
_MEANT_AS_SPACE = re.compile(
    r"[#\u3000](?:(?<=[#>.*-]\u3000)|(?:(?<=^##)|(?<=^###)|(?<=^####))(?=[^#\s]))", re.MULTILINE
)
_CODE_TITLE = re.compile(r'\b(?:title|filename)="([^"\n]+)"')
_CALLOUT = re.compile(r"\[!(\w+)\][-+]? *")
_CONTAINER = re.compile(r":{3,} *(?:\{[^}\n]*?[.#]?([A-Za-z]+)[^}\n]*\}|(\w+))? *")
_ATTRIBUTES = re.compile(r"\{(?:[#.:-][^{}]*)\}$")
_CHINESE_SENTENCE = re.compile(f"[{CJK}]|[^#\"'/]*[{HAN}][，。]")
_ARITHMETIC = re.compile(r"[-+*/×÷^().,\d\s]*=[-+*/×÷^().,=\d\s]+")
_KINDS_OF_CODE = re.compile(r"[{}();=#\[\]]")


def _indented_code(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """CommonMark's indented code, except that people also indent prose and maths."""
    last = line = first
    is_output = bool(state.tokens) and state.tokens[-1].type == "fence" and not state.blkIndent
    while (end := _code_lines(state, line, limit, is_output)) > line:
        last, line = end, state.skipEmptyLines(end)
    if last == first:
        return False
    token = state.push("code_block", "code", 0)
    token.map = [first, last]
    state.line = last
    return True


def _code_lines(state: StateBlock, first: int, limit: int, is_output: bool) -> int:
    """The end of a run of indented lines, or its start if they are not code."""
    for line in range(first, min(limit, first + 20)):
        if state.isEmpty(line) or state.sCount[line] - state.blkIndent < 4:
            return line
        text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
        if MASK in text or (line == first and not is_output and _is_prose(text)):
            return first
    return max(first, min(limit, first + 20))


def _is_prose(line: str) -> bool:
    if line.startswith(("```", "~~~", "!!!", "???", "![", "- ", "* ", "**")):
        return True
    sentence = count_words(line) >= 4 and not _KINDS_OF_CODE.search(line)
    return sentence or bool(_CHINESE_SENTENCE.match(line) or _ARITHMETIC.fullmatch(line))


def _container(state: StateBlock, line: int, limit: int, silent: bool) -> bool:
    """A line of colons that opens or closes a box."""
    if not state.src.startswith(":::", state.bMarks[line] + state.tShift[line]):
        return False
    if not silent:
        state.push("container", "", 0).map = [line, line + 1]
        state.line = line + 1
    return True


@cache
def _parser() -> MarkdownIt:
    # A list takes two levels, and the parser drops whatever lies deeper than it is told.
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * MAX_NESTING + 10}).enable("table").disable("code")
    parser.block.ruler.before("table", "indented_code", _indented_code)
    parser.block.ruler.before("fence", "container", _container, {"alt": ["paragraph"]})
    return parser.use(admon_plugin)


def read_markdown(source: Source) -> list[Block]:
    source.markdown = True
    start = 0
    if front := _FRONT_MATTER.match(source.text):
        start = front.end()
        credits = (re.search(_CREDIT.format(key), front[0]) for key in ("title", "authors?"))
        source.title, source.author = (found[1].strip().strip("\"'[]") if found else "" for found in credits)
    return _Reader(source, start).read()


class _Reader:
    def __init__(self, source: Source, start: int) -> None:
        self.source = source
        self.prose = Prose(source, start, len(source.text), "markdown")
        masked = _MISLEADING.sub(lambda match: "x" * len(match[0]), self.prose.masked())
        masked = _COLUMN_SUM.sub(lambda match: re.sub("[-+*=]", "x", match[0]), masked)
        masked = _UNDER_FORMULA.sub(lambda at: at[1].ljust(len(at[0]), "x" if at[2] else "*"), masked)
        self.masked = "\n" * start + _MEANT_AS_SPACE.sub(" ", masked)
        self.starts = [*Lines(self.masked).starts, len(self.masked) + 1]
        self.references: dict[str, object] = {}
        self.tokens: Iterator[Token] = iter(())

    def read(self) -> list[Block]:
        tokens: list[Token] = []
        parser = _parser()
        parser.block.parse(self.masked, parser, self.references, tokens)
        self.tokens = iter(tokens)
        return self.blocks(0)

    def span(self, token: Token) -> tuple[int, int]:
        first, last = token.map or (0, 1)
        return self.starts[first], self.starts[last] - 1

    def blocks(self, depth: int) -> list[Block]:
        """The blocks up to the token that closes the enclosing one."""
        blocks: list[Block] = []
        for token in self.tokens:
            if token.nesting < 0:
                break
            self.source.check_nesting(depth, self.span(token)[0])
            blocks += self.block(token, depth)
        return blocks

    def block(self, token: Token, depth: int) -> list[Block]:
        start, end = self.span(token)
        match token.type:
            case "paragraph_open":
                return paragraphs(self.inlines())
            case "heading_open":
                nodes = self.inlines()
                if attributes := _ATTRIBUTES.search(plain(nodes)):
                    nodes = split(nodes, attributes.start())[0]
                return [Heading(int(token.tag[1]), trimmed(nodes))]
            case "blockquote_open":
                return _quote(self.blocks(depth + 1))
            case "bullet_list_open" | "ordered_list_open":
                items = []
                while next(self.tokens).nesting > 0:
                    items.append(tuple(self.blocks(depth + 1)))
                return [ItemList(tuple(items), int(token.attrs.get("start", 1)) if token.tag == "ol" else None)]
            case "admonition_open":
                return self.blocks(depth + 1)
            case "admonition_title_open":
                return self.admonition_title(start, end)
            case "container":
                return self.container_title(start, end)
            case "table_open":
                return self.table()
            case "fence":
                return self.fence(token, start, end)
            case "code_block":
                return [Code(dedent(self.source.text[start:end]), "", start, end)]
            case "html_block":
                from manual.read.webpage import read_html

                return read_html(self.source, start, self.aligned(token)[1].rjust(end - start))
        return []

    def aligned(self, token: Token) -> tuple[int, str]:
        """A token's content at its true offsets: the marks of enclosing quotes and lists become spaces."""
        first = token.map[0] if token.map else 0
        pieces = []
        for number, content in enumerate(token.content.rstrip("\n").split("\n"), first):
            line = self.masked[self.starts[number] : self.starts[number + 1] - 1]
            words = content.strip()
            at = max(0, line.rfind(words))
            pieces.append(" " * at + words + " " * (len(line) - at - len(words)))
        return self.starts[first], "\n".join(pieces)

    def inlines(self) -> list[Inline]:
        start, markup = self.aligned(next(self.tokens))
        next(self.tokens)
        return read_markup(self.prose, start, markup, self.references)

    def markup(self, start: int, end: int) -> list[Inline]:
        return read_markup(self.prose, start, self.masked[start:end], self.references)

    def admonition_title(self, start: int, end: int) -> list[Block]:
        title = next(self.tokens).content.strip('"')
        next(self.tokens)
        at = self.masked.rfind(title, start, end)
        return caption(self.markup(at, at + len(title)) if at >= 0 else [Text(title, start, end)])

    def container_title(self, start: int, end: int) -> list[Block]:
        opener = _CONTAINER.search(self.masked, start, end)
        assert opener
        name = (opener[1] or opener[2] or "").title()
        return caption(self.markup(opener.end(), end) or [Text(name, start, end)] * bool(name))

    def table(self) -> list[Block]:
        rows: list[list[Paragraph]] = []
        for token in self.tokens:
            if token.type == "table_close":
                break
            if token.type == "tr_open":
                # The parser drops cells beyond the header's, so the row is cut here.
                start, end = self.span(token)
                row = self.masked[start:end].rstrip().removesuffix("|")
                at = end - len(self.masked[start:end].lstrip(" \t>").removeprefix("|"))
                rows.append([])
                for cell in row[at - start :].split("|"):
                    rows[-1].append(Paragraph(trimmed(self.markup(at, at + len(cell)))))
                    at += len(cell) + 1
        return table(rows)

    def fence(self, token: Token, start: int, end: int) -> list[Block]:
        opener = token.map[0] if token.map else 0
        first = min(self.starts[opener + 1], end)
        last = max(first, self.starts[min(opener + 1 + token.content.count("\n"), len(self.starts) - 1)] - 1)
        if not token.content.endswith("\n"):
            last = end
        language = name[0].lower() if (name := re.search(r"[A-Za-z][\w+#-]*", token.info)) else ""
        if language in ("math", "katex"):
            return paragraphs(self.prose.formula(first, last, display=True, line=start))
        # The typed lines, less whatever the parser took off their fronts.
        typed = self.source.text[first:last].split("\n")
        kept = token.content.split("\n")
        title = _CODE_TITLE.search(self.source.text, start, first)
        head = caption([Text(title[1], *title.span(1))]) if title else []
        if MASK in token.content:
            return [*head, Code("\n".join(typed), language, first, last)]
        lines = [line[max(0, len(line) - len(content)) :] for line, content in zip(typed, kept, strict=False)]
        return [*head, Code("\n".join(lines), language, first, last)]


def _quote(blocks: list[Block]) -> list[Block]:
    """A quotation, or a callout under its title."""
    first = blocks[0] if blocks else None
    if not isinstance(first, Paragraph) or not (callout := _CALLOUT.match(words := plain(first.children))):
        return [Quote(tuple(blocks))] if blocks else []
    line, rest = split(first.children, len(words.partition("\n")[0]))
    mark, title = split(line, callout.end())
    name = split(split(mark, callout.end(1))[0], callout.start(1))[1]
    name = [Text(node.text.title(), node.start, node.end) for node in name if isinstance(node, Text)]
    return [*caption(title or name), *paragraphs(rest), *blocks[1:]]
