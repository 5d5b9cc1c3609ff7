"""LaTeX in which macros and numbers are spelt out already. Its markup becomes what a Markdown author would type."""

import re
from itertools import groupby

from pylatexenc import latexwalker as walker
from pylatexenc.latex2text import LatexNodes2Text

from manual.model.document import (
    Block,
    Code,
    Heading,
    InlineCode,
    LineBreak,
    Link,
    Lost,
    Paragraph,
    Quote,
    Styled,
    Text,
    leaves,
)
from manual.read import latex_commands as known
from manual.read.flow import BREAK, Flow, as_blocks, as_inlines, item_list, joined_lists, wrapped
from manual.read.images import picture
from manual.read.latex_nodes import Node, make_context, parse_nodes
from manual.read.prose import Prose
from manual.read.source import Source
from manual.read.tree import caption, plain, split, table, wording

_EXERCISE_LEVEL = 7  # below every sectioning command
_LINE_END = re.compile(r"(?<![ \t])[ \t]*+(\n)(?:([ \t]*\n)\s*|[ \t]*)")
_SPECIALS = {"~": " ", "--": "–", "---": "—", "``": "“", "''": "”"}
_ACCENTS = frozenset("'`^\"~=.cHuvkr")
_PLAIN_NUMBER = re.compile(r"([0-9]{1,6})[.)]")


def read_latex(source: Source) -> list[Block]:
    source.latex = True
    return as_blocks(_Reader(source).read())


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.prose = Prose(source, 0, len(source.text), "latex")
        self.symbols = LatexNodes2Text()
        self.reported: set[str] = set()
        self.base = 0  # where the positions of the nodes in hand count from

    def read(self) -> Flow:
        flow: Flow = []
        for self.base, nodes in parse_nodes(self.source, self.prose.masked(), make_context(known.ARGUMENTS)):  # noqa: B020
            flow += self.nodes(nodes)
        return flow

    def span(self, node: Node, inside: bool = False) -> tuple[int, int]:
        edge = inside and isinstance(node, walker.LatexGroupNode)
        return self.base + node.pos + edge, self.base + node.pos + node.len - edge

    def typed(self, node: Node) -> str:
        return self.source.text[slice(*self.span(node, inside=True))].strip() if node else ""

    def nodes(self, nodes: list[Node]) -> Flow:
        flow: Flow = []
        styled_from = style = None
        for node in filter(None, nodes):
            name = getattr(node, "macroname", "")
            if name not in known.SWITCHES:
                flow += self.command(name, node) if name else self.other(node)
            elif style is None:
                styled_from, style = len(flow), known.SWITCHES[name]
        if style:
            flow[styled_from:] = wrapped(flow[styled_from:], lambda children: Styled(style, children))
        return flow

    def other(self, node: Node) -> Flow:
        if isinstance(node, walker.LatexGroupNode):
            return self.nodes(node.nodelist)
        if isinstance(node, walker.LatexEnvironmentNode):
            return self.environment(node.environmentname, node)
        if isinstance(node, walker.LatexSpecialsNode):
            return [Text(_SPECIALS.get(node.specials_chars, node.specials_chars), *self.span(node))]
        start, end = self.span(node)
        flow: Flow = []
        done = start
        for match in _LINE_END.finditer(getattr(node, "chars", "")):
            flow += self.words(done, start + match.start())
            flow.append(BREAK if match[2] else Text("\n", start + match.start(1), start + match.end(1)))
            done = start + match.end()
        return flow + self.words(done, end)

    def words(self, start: int, end: int) -> Flow:
        return [
            _listing(node) if isinstance(node, InlineCode) and "\n" in node.text else node
            for node in self.prose.inlines(start, end)
        ]

    def command(self, name: str, node: Node) -> Flow:
        arguments = _given(node)
        last = arguments[-1] if arguments else None
        span = self.span(node)
        if name in known.SILENT:
            return []
        if name in known.HEADINGS:
            number = wording(self.nodes(arguments[:-1]))
            return [Heading(known.HEADINGS[name], as_inlines(self.nodes([last])), number)]
        if name in known.STYLES:
            return wrapped(self.nodes([last]), lambda children: Styled(known.STYLES[name], children))
        if name in known.WRAPPERS:
            return self.nodes([last])
        if name in known.CITATIONS:
            before, after = [None, None, *filter(None, arguments[1:-1])][-2:]
            remark = [Text(", ", span[0], span[0]), *self.nodes([after])] if after else []
            lead = [*self.nodes([before]), Text(" ", span[0], span[0])] if before else []
            return [*lead, Text("[" + self.typed(last), *span), *remark, Text("]", span[1], span[1])]
        return self.finding(name, node, last) if name in known.FINDINGS else self.single_command(name, node, last)

    def finding(self, name: str, node: Node, last: Node) -> Flow:
        """What the expansion of the project found."""
        start = self.span(node)[0]
        if name == "manualgap":
            what = known.GAPS.get(self.typed(_first(node))) or "content"
            return [Lost(what, start, self.typed(last))]
        words = as_inlines(self.nodes([last]))
        if name == "manualexercise":
            return [Heading(_EXERCISE_LEVEL, words or (Text("", start, start),))]
        return [*caption(words)] if name == "manualcaption" else [BREAK, *words, Text(" ", start, start)]

    def single_command(self, name: str, node: Node, last: Node) -> Flow:
        start, end = self.span(node)
        match name:
            case "\\" | "newline" | "linebreak":
                return [LineBreak()]
            case "par":
                return [BREAK]
            case "title":
                self.source.title = _joined_lines(self.nodes([last]), " · ")
                return []
            case "author":
                self.source.author = _joined_lines(self.nodes([last]), ", ")
                return []
            case "and":
                return [LineBreak()]
            case "caption":
                return [BREAK, *self.nodes([last]), BREAK]
            case "footnote" | "marginpar" | "thanks":
                return [Text(" (", start, start + 1), *self.nodes([last]), Text(")", end - 1, end)]
            case "url" if last:
                return [Link(self.typed(last), (Text(self.typed(last), *self.span(last, inside=True)),))]
            case "href" if last:
                return wrapped(self.nodes([last]), lambda children: Link(self.typed(_first(node)), children))
            case "includegraphics":
                return [picture(self.source, self.typed(last), "", start)]
        if (last is None or (name in _ACCENTS and self.typed(last).isalpha())) and (symbol := self.symbol(name, node)):
            return [Text(symbol + (" " if node.macro_post_space and not last else ""), start, end)]
        if name not in self.reported:
            self.reported.add(name)
            self.source.warn(start, f"unknown command \\{name}", "define it in the text or in manual.toml")
        typed = start, start + 1 + len(name) + len(node.macro_post_space)
        return [Text(self.source.text[slice(*typed)], *typed), *self.nodes(_given(node))]

    def symbol(self, name: str, node: Node) -> str:
        """The character that a command such as \\ldots or \\'e prints."""
        if name.isspace() or name == "%":
            return "%" if name == "%" else " "
        if name in known.SYMBOLS:
            return known.SYMBOLS[name]
        spec = self.symbols.latex_context.get_macro_spec(name)
        simple = spec and (name in _ACCENTS or (isinstance(spec.simplify_repl, str) and "%" not in spec.simplify_repl))
        return str(self.symbols.nodelist_to_text([node])) if simple else ""

    def environment(self, name: str, node: Node) -> Flow:
        body = list(node.nodelist)
        if any(getattr(inner, "macroname", "") == "manualitem" for inner in body):
            return self.items(body)
        if name.startswith(("tabular", "longtable")):
            return [BREAK, *self.table(body)]
        if name in ("quote", "quotation"):
            return [Quote(tuple(as_blocks(self.nodes(body))))]
        return [BREAK, *self.nodes(body), BREAK]

    def items(self, body: list[Node]) -> Flow:
        groups: list[list[Node]] = [[]]
        for node in body:
            groups += [[]] * (getattr(node, "macroname", "") == "manualitem")
            groups[-1].append(node)
        flow = self.nodes(groups[0])
        for head, *rest in groups[1:]:
            label, item = as_inlines(self.nodes(_given(head))), self.nodes(rest)
            while item and isinstance(item[0], Text) and item[0].text[:1].isspace():
                item[:1] = split([item[0]], len(item[0].text) - len(item[0].text.lstrip()))[1]
            number = _PLAIN_NUMBER.fullmatch(self.typed(_first(head)))
            if (number or not plain(label)) and not any(isinstance(node, Heading) for node in item):
                flow += item_list([item], int(number[1]) if number else None)
            else:  # A label of any other form takes the place of a bullet.
                flow += [*self.nodes([head]), *item, BREAK]
        return [BREAK, *joined_lists(flow), BREAK]

    def table(self, body: list[Node]) -> list[Block]:
        rows: list[list[list[Node]]] = [[[]]]
        for node in body:
            if getattr(node, "macroname", "") in ("\\", "tabularnewline"):
                rows.append([[]])
            elif getattr(node, "specials_chars", "") == "&":
                rows[-1].append([])
            else:
                rows[-1][-1].append(node)
        return table([[Paragraph(as_inlines(self.nodes(cell))) for cell in row] for row in rows])


def _joined_lines(flow: Flow, joint: str) -> str:
    lines = (wording(filter(None, line)) for _, line in groupby(leaves(flow), lambda leaf: leaf is None))
    return joint.join(filter(None, lines))


def _first(node: Node) -> Node:
    return next(iter(_given(node)), None)


def _given(node: Node) -> list[Node]:
    return list(node.nodeargd.argnlist or []) if node.nodeargd else []


def _listing(code: InlineCode) -> Code:
    """The body of a verbatim environment, without the options on its first line."""
    options, _, text = code.text.partition("\n")
    if not options.lstrip().startswith(("[", "{")) and options.strip():
        return Code(code.text.rstrip(), "", code.start, code.end)
    language = re.search(r"language *= *(\w+)|\{(\w+)\}", options)
    name = (language[1] or language[2]).lower() if language else ""
    return Code(text.rstrip(), name, code.start + len(options) + 1, code.end)
