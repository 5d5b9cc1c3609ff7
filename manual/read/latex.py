"""LaTeX documents and fragments. Environments become the headings and bold labels that a Markdown author would type."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace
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
)
from manual.read import latex_commands as known
from manual.read.counters import Counters
from manual.read.expansion import Expansion
from manual.read.flow import BREAK, Flow, as_blocks, as_inlines, item_list, joined_lists, wrapped
from manual.read.images import picture
from manual.read.labels import label_of
from manual.read.latex_nodes import Node, make_context, parse_nodes
from manual.read.prose import Prose
from manual.read.source import Source
from manual.read.tree import caption, split, table, wording
from manual.tex import Macro, definitions

_EXERCISE_LEVEL = 7  # below every sectioning command
_MAX_EXPANSION_DEPTH = 8
_LINE_END = re.compile(r"(?<![ \t])[ \t]*+(\n)(?:([ \t]*\n)\s*|[ \t]*)")
_SPECIALS = {"~": " ", "--": "–", "---": "—", "``": "“", "''": "”"}
_DOCUMENT = re.compile(r"\\(begin|end)\{document\}")
_ACCENTS = frozenset("'`^\"~=.cHuvkr")


@dataclass(slots=True)
class _Shared:
    """What a file and the expansions of its commands have in common."""

    context: Any
    budget: int  # characters that commands may yet expand to
    counters: Counters = field(default_factory=Counters)
    symbols: Any = field(default_factory=LatexNodes2Text)
    reported: set[str] = field(default_factory=set)


def read_latex(source: Source) -> list[Block]:
    source.latex = True
    macros = {**source.macros, **{found.name: found.macro for found in definitions(source.text)}}
    own = {name[1:]: _arguments(macro) for name, macro in macros.items() if name[1:] not in known.HEADINGS}
    shared = _Shared(make_context(known.ARGUMENTS | own), 100_000 + 2 * len(source.text))
    return as_blocks(_Reader(source, shared, ()).read())


def _arguments(macro: Macro) -> str:
    optional = macro.default is not None
    return "[" * optional + "{" * (macro.arguments - optional)


class _Reader:
    def __init__(self, source: Source, shared: _Shared, expanding: tuple[str, ...]) -> None:
        self.source = source
        self.shared = shared
        self.counters = shared.counters
        self.expanding = expanding
        self.prose = Prose(source, 0, len(source.text), "latex")
        self.base = 0  # where the positions of the nodes in hand count from
        self.preamble = False

    def read(self) -> Flow:
        masked = self.prose.masked()
        edges = {match[1]: match for match in reversed(list(_DOCUMENT.finditer(masked)))}
        start = edges["begin"].end() if "begin" in edges else 0
        if start:
            # Read only for its macros, counters and title.
            self.preamble = True
            self.stretch(0, masked[: edges["begin"].start()])
            self.preamble = False
        end = edges["end"].start() if "end" in edges else len(masked)
        lines = range(self.source.lines.at(start), self.source.lines.at(end) + 1)
        self.source.messages = [message for message in self.source.messages if message.line in lines]
        return self.stretch(start, masked[start:end])

    def stretch(self, start: int, masked: str) -> Flow:
        flow: Flow = []
        for self.base, nodes in parse_nodes(self.source, start, masked, self.shared.context):  # noqa: B020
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
        waiting = [node for node in reversed(nodes) if node]
        while waiting:
            node = waiting.pop()
            name = getattr(node, "macroname", "")
            own = f"\\{name}" in self.source.macros and name not in known.HEADINGS
            if own:
                flow += self.expand(node)
            elif name in known.SWITCHES:
                if style is None:
                    styled_from, style = len(flow), known.SWITCHES[name]
            elif known.EXERCISE.fullmatch(name):
                flow += self.exercise(name, node, self.following_group(node, waiting))
            elif name:
                flow += self.command(name, node)
            else:
                flow += self.other(node)
        if style:
            flow[styled_from:] = wrapped(flow[styled_from:], lambda children: Styled(style, children))
        return flow

    def following_group(self, node: Node, waiting: list[Node]) -> Node:
        """The argument of a command whose definition is not at hand."""
        grouped = waiting and isinstance(waiting[-1], walker.LatexGroupNode) and not node.macro_post_space
        return waiting.pop() if grouped else None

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

    def report(self, node: Node, name: str, text: str, hint: str) -> None:
        if name not in self.shared.reported and not self.preamble:
            self.shared.reported.add(name)
            self.source.warn(self.span(node)[0], text, hint)

    def command(self, name: str, node: Node) -> Flow:
        arguments = _given(node)
        last = arguments[-1] if arguments else None
        span = self.span(node)
        if name in known.SILENT:
            return []
        if name in known.COUNTING:
            shown = self.counters.run(name, [self.typed(argument) for argument in arguments])
            return [Text(shown, *span)] if shown else []
        if name.startswith("the") and (name[3:] in self.counters.values or name[3:] in known.HEADINGS):
            return [Text(self.counters.shown(name[3:]), *span)]
        if name in known.HEADINGS:
            if not (arguments and arguments[0]):
                self.counters.step(name)
            return [Heading(known.HEADINGS[name], as_inlines(self.nodes([last])))]
        if name in known.STYLES:
            return wrapped(self.nodes([last]), lambda children: Styled(known.STYLES[name], children))
        if name in known.WRAPPERS or name in known.ITEMS:
            return self.nodes([last])
        if name in known.REFERENCES:
            brackets = "[]" if name.startswith("cite") else "()" if name == "eqref" else ("", "")
            before, after = [None, None, *filter(None, arguments[1:-1])][-2:]
            remark = [Text(", ", span[0], span[0]), *self.nodes([after])] if after else []
            lead = [*self.nodes([before]), Text(" ", span[0], span[0])] if before else []
            return [*lead, Text(brackets[0] + self.typed(last), *span), *remark, Text(brackets[1], span[1], span[1])]
        if known.SOLUTION.fullmatch(name):
            return [*caption([Text("Solution.", *span)])]
        return self.single_command(name, node, last)

    def single_command(self, name: str, node: Node, last: Node) -> Flow:
        start, end = self.span(node)
        match name:
            case "\\" | "newline" | "linebreak":
                return [LineBreak()]
            case "par":
                return [BREAK]
            case "title":
                self.source.title = wording(self.nodes([last]))
                return []
            case "caption":
                return [BREAK, *self.nodes([last]), BREAK]
            case "footnote":
                return [Text(" (", start, start + 1), *self.nodes([last]), Text(")", end - 1, end)]
            case "ensuremath" if last:
                return [*self.source.formula(*self.span(last, inside=True), display=False)]
            case "url" if last:
                return [Link(self.typed(last), (Text(self.typed(last), *self.span(last, inside=True)),))]
            case "href" if last:
                return wrapped(self.nodes([last]), lambda children: Link(self.typed(_given(node)[0]), children))
            case "includegraphics":
                return [picture(self.source, self.typed(last), "", start)]
            case "input" | "include" | "subfile" | "lstinputlisting":
                hint = "name that file as a text too, or put its macros in manual.toml"
                self.source.warn(start, f"\\{name}{{{self.typed(last)}}} is not followed", hint)
                return [Lost("content", start, self.typed(last))]
        if (last is None or (name in _ACCENTS and self.typed(last).isalpha())) and (symbol := self.symbol(name, node)):
            return [Text(symbol + (" " if node.macro_post_space and not last else ""), start, end)]
        self.report(node, name, f"unknown command \\{name}", "define it in the text or in manual.toml")
        typed = start, start + 1 + len(name) + len(node.macro_post_space)
        return [Text(self.source.text[slice(*typed)], *typed), *self.nodes(_given(node))]

    def symbol(self, name: str, node: Node) -> str:
        """The character that a command such as \\ldots or \\'e prints."""
        if name.isspace() or name == "%":
            return "%" if name == "%" else " "
        if name in ("LaTeX", "TeX"):
            return name
        spec = self.shared.symbols.latex_context.get_macro_spec(name)
        simple = spec and (name in _ACCENTS or (isinstance(spec.simplify_repl, str) and "%" not in spec.simplify_repl))
        return str(self.shared.symbols.nodelist_to_text([node])) if simple else ""

    def expand(self, node: Node) -> Flow:
        name, call = node.macroname, self.span(node)
        spans = [argument and self.span(argument, inside=True) for argument in _given(node)]
        macro = self.source.macros[f"\\{name}"]
        self.shared.budget -= 20 + len(macro.body) + macro.body.count("#") * node.len // 2
        if self.preamble:
            return []
        if self.expanding.count(name) > 2 or len(self.expanding) > _MAX_EXPANSION_DEPTH or self.shared.budget < 0:
            self.report(node, name, f"\\{name} is recursive, or expands to too much", "it is printed as typed")
            return [Text(self.source.text[slice(*call)], *call)]
        expansion = Expansion(self.source.text, call, macro, spans)
        inner = Source(expansion.text, self.source.file, replace(self.source.options, macros={}), self.source.folder)
        inner.latex, inner.macros = True, self.source.macros
        flow = expansion.placed(_Reader(inner, self.shared, (*self.expanding, name)).read())
        for message in inner.messages:
            self.source.warn(call[0], message.text, message.hint)
        return [*flow, Text(" ", call[1] - 1, call[1])] if node.macro_post_space and not spans else flow

    def exercise(self, name: str, node: Node, argument: Node) -> Flow:
        """The argument is the exercise's number or its title."""
        start = self.span(node)[0]
        title = as_inlines(self.nodes([argument]))
        number = self.counters.step(name.rstrip("*"))
        word = self.counters.names.get(name) or ("Problem" if "prob" in name.lower() else "Exercise")
        label = label_of(wording(title))
        opening = "" if label and label.word else f"{word} " if label else f"{word} {number} "
        return [Heading(_EXERCISE_LEVEL, (Text(opening, start, start + 1), *title) if opening else title)]

    def environment(self, name: str, node: Node) -> Flow:
        start = self.span(node)[0]
        option = (_given(node) or [None])[0]
        body = list(node.nodelist)
        printed = self.counters.names.get(name, name)
        if known.EXERCISE.fullmatch(name) or known.EXERCISE.fullmatch(printed):
            if not option and body and isinstance(body[0], walker.LatexGroupNode):
                option = body.pop(0)
            return [*self.exercise(name, node, option), *self.nodes(body), BREAK]
        if known.LISTS.fullmatch(name):
            return self.items(name, self.typed(option), body)
        if name.startswith(("tabular", "longtable")):
            return [BREAK, *self.table(body)]
        if name in ("quote", "quotation"):
            return [Quote(tuple(as_blocks(self.nodes(body))))]
        title: Flow = []
        if known.SOLUTION.fullmatch(name) or known.SOLUTION.fullmatch(printed):
            title = [Text("Solution.", start, start + 1)]
        elif name == "proof" and option:
            title = self.nodes([option])
        elif name.rstrip("*") in known.THEOREMS or name in self.counters.names:
            title = [Text(f"{printed.rstrip('*').title()}. ", start, start + 1), *self.nodes([option])]
        return [BREAK, *caption(as_inlines(title)), *self.nodes(body), BREAK]

    def items(self, name: str, options: str, body: list[Node]) -> Flow:
        groups: list[list[Node]] = [[]]
        for node in body:
            groups += [[]] * (getattr(node, "macroname", "") in known.ITEMS)
            groups[-1].append(node)
        numbered = "enum" in name and not re.search(r"alph|roman|^\(?[aiAI][.)]", options, re.IGNORECASE)
        lettered = not numbered and ("enum" in name or name.endswith("parts"))
        values = self.counters.values
        outer = values["enumi"]
        first = re.search(r"start *= *([0-9]{1,6})", options)
        values["enumi"] = int(first[1]) - 1 if first else values["resumed"] if "resume" in options else 0
        flow = self.nodes(groups[0])
        for group in groups[1:]:
            labelled = any(_given(group[0]))
            values["enumi"] += not labelled
            count, at = values["enumi"], self.span(group[0])[0]
            item = self.nodes(group[1:])
            if item and isinstance(item[0], Text):
                item[:1] = split([item[0]], len(item[0].text) - len(item[0].text.lstrip()))[1]
            if labelled:
                item[:0] = *wrapped(self.nodes(group[:1]), lambda label: Styled("strong", label)), Text(" ", at, at + 1)
            elif lettered:
                item.insert(0, Text(f"({chr(97 + (count - 1) % 26)}) ", at, at + 1))
            # A label of the author's own takes the place of a bullet.
            own = labelled or lettered
            flow += [BREAK, *item, BREAK] if own else item_list([item], count if numbered else None)
        values["resumed"], values["enumi"] = values["enumi"], outer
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
