"""The walk over a text's tree that every format shares. A format says how each kind of node is spelt."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from types import SimpleNamespace
from typing import Any, ClassVar, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from manual.model import document as doc
from manual.render.book import IDEOGRAPH, STATUSES, VERDICTS, Entry, Part
from manual.render.chains import Chain, lay_out
from manual.render.fragments import Fragments
from manual.render.job import Job
from manual.render.marks import UNMARKED, Marks, Run
from manual.render.mathml import prepare
from manual.render.maths import CONTROL_CHARACTERS
from manual.render.pictures import Picture

MAX_DEPTH = 8  # of lists and quotations; deeper ones would leave no room on a line
_SAFE_LINK = re.compile(r"https?://[^\s/]\S*|mailto:\S+", re.IGNORECASE)
_LANGUAGE = re.compile(r"[a-z0-9+#-]{1,20}")
_HOLE = re.compile("\0([0-9]+)\0")  # no text can hold one: control characters are dropped
_LINE = re.compile("\1(-?[0-9]+)\1")
_TAIL = re.compile(r"\s*([，。；：、？！）]+|[,.;:?!)]+(?=\s|$))\s*")
_WORD = re.compile("[a-z]{4}")
_WIDE_PUNCTUATION = "，。；：、？！（）《》"


class Context(NamedTuple):
    marks: Marks = UNMARKED
    may_display: bool = False
    large: bool = False  # formulas stay in the line, but at the size of displayed ones
    in_table: bool = False
    styles: frozenset[str] = frozenset()
    alone: bool = False  # the formula is all that its paragraph holds


class Draft(NamedTuple):
    """A filled template, with holes for its formulas."""

    text: str
    holes: list[tuple[str, doc.Formula]]
    parts: Sequence[Part]
    fragments: Fragments | None
    fresh: list[tuple[str, str]]


class Spelt(NamedTuple):
    markup: str | None  # None if the formula cannot be set
    unknown: list[str]  # its macros


class Writer(ABC):
    """Formulas are left as holes while a template is filled, and then converted together."""

    picture_folder: ClassVar[str]
    keeps_lines: ClassVar[bool] = False  # those of a paragraph's source

    def __init__(self, job: Job) -> None:
        self.job = job
        self.t = job.theme.labels
        self.pictures: dict[str, Picture | None] = {}  # those asked for, by the path of the source
        self.parts: Sequence[Part] = job.book.parts  # in which what is being written stands
        self._holes: list[tuple[str, doc.Formula]] = []
        self._fragments: Fragments | None = None
        self._fresh: list[tuple[str, str]] = []  # the key and the markup, with holes, of each fragment to keep
        self._images = 0
        self._entry: Entry | None = None  # whose fragment is being made

    # What templates call.

    def blocks(self, blocks: Sequence[doc.Block], marks: Marks = UNMARKED) -> Markup:
        return Markup(self._blocks(blocks, marks, 0))

    def inlines(self, nodes: Sequence[doc.Inline], marks: Marks = UNMARKED, large: bool = False) -> Markup:
        return Markup(self._inlines(nodes, Context(marks, large=large)))

    def kept(self, entry: Entry, *context: object, caller: Callable[[], str]) -> Markup:
        """The body of a `call` block, or what an earlier build made of it. It may use only `entry` and `context`."""
        self._entry = entry
        key = (
            self._fragments.key(entry, (context, list(map(self.address, entry.links.values()))))
            if self._fragments
            else ""
        )
        if (markup := self._fragments.get(key) if self._fragments else None) is None:
            images, markup = self._images, caller()
            if self._fragments and self._images == images:  # A picture can change while its text stays.
                self._fresh.append((key, markup))
        self._entry = None
        return Markup(_LINE.sub(lambda line: self._typed_line(entry, entry.section.line + int(line[1])), markup))

    def line(self, number: int) -> Markup:
        """A line's number. In what is kept it counts from the exercise, which edits before it move."""
        return Markup(f"\1{number - self._entry.section.line}\1" if self._entry else str(number))

    def _typed_line(self, entry: Entry, line: int) -> str:
        span = entry.text.document.locate(line)
        where = span.place or (PurePath(span.file).name if span.file != entry.text.document.file else "")
        return self.escape(f"{span.line} ({where})") if where else str(span.line)

    # What formats call.

    def fill(self, template: str, fragments: Fragments | None = None, **values: Any) -> str:
        draft = self.draft(template, fragments, **values)
        return self.finish(draft, self.spell([draft]))

    def draft(self, template: str, fragments: Fragments | None = None, **values: Any) -> Draft:
        self._holes, self._fresh, self._fragments = [], [], fragments
        # Not `self`, which leads to the disk.
        write = SimpleNamespace(blocks=self.blocks, inlines=self.inlines, kept=self.kept, line=self.line)
        values |= {"write": write, "book": self.job.book, "verdicts": VERDICTS, "statuses": STATUSES}
        text = self.job.theme.fill(template, self.escape, **values)
        return Draft(text, self._holes, self.parts, fragments, self._fresh)

    def spell(self, drafts: Iterable[Draft]) -> dict[str, Spelt]:
        """Their formulas, all at once: pandoc takes longer to start than to convert those of a small page."""
        texs = list(dict.fromkeys(tex for draft in drafts for tex, _ in draft.holes))
        defused = self.job.maths.defuse(texs, self.unknown_macro)
        converted = self.job.maths.convert([prepare(safe) for safe, _ in defused])
        return {
            tex: Spelt(self.math(safe, mathml), unknown)
            for tex, (safe, unknown), mathml in zip(texs, defused, converted, strict=True)
        }

    def finish(self, draft: Draft, spelt: Mapping[str, Spelt]) -> str:
        fillings, flawed = self._fillings(draft, spelt)

        def filled(markup: str) -> str:
            return _HOLE.sub(lambda hole: fillings[int(hole[1])], markup)

        for key, markup in draft.fresh:
            # One with a warning is made again by each build, so that each gives the warning.
            if draft.fragments and flawed.isdisjoint(map(int, _HOLE.findall(markup))):
                draft.fragments.put(key, filled(markup))
        return filled(draft.text)

    def _fillings(self, draft: Draft, spelt: Mapping[str, Spelt]) -> tuple[list[str], set[int]]:
        """What fills each hole, and the holes that could not be filled as they were typed."""
        fillings, flawed = [], set()
        for at, (tex, formula) in enumerate(draft.holes):
            markup, unknown = spelt[tex]
            for name in unknown:
                hint = "define it in the text or in manual.toml"
                self.job.warn_of(
                    formula, draft.parts, f"{name} is unknown, so only its name is printed", hint, once=True
                )
            if markup is None:
                self.job.warn_of(formula, draft.parts, "this formula cannot be set, so it is printed as source")
            if unknown or markup is None:
                flawed.add(at)
            fillings.append(self.math_source(tex) if markup is None else markup)
        return fillings, flawed

    def hole(self, tex: str, formula: doc.Formula) -> str:
        self._holes.append((tex, formula))
        return f"\0{len(self._holes) - 1}\0"

    def escape(self, text: str) -> str:
        return self.quote(self.printable(text))

    def printable(self, text: str) -> str:
        return CONTROL_CHARACTERS.sub("", text)

    def picture_files(self) -> Iterator[tuple[str, bytes]]:
        for picture in filter(None, self.pictures.values()):
            yield f"{self.picture_folder}/{picture.name}", picture.content

    # The walk.

    def _blocks(self, blocks: Sequence[doc.Block], marks: Marks, depth: int) -> str:
        return "".join(self._block(block, marks, depth) for block in blocks)

    def _block(self, block: doc.Block, marks: Marks, depth: int) -> str:
        match block:
            case doc.Paragraph():
                context = Context(marks, may_display=True, alone=not depth and _is_one_formula(block))
                return self.paragraph(self._inlines(block.children, context)) if block.children else ""
            case doc.Heading():
                return self.heading(block.level, self._inlines(block.children, Context(marks)))
            case doc.Code():
                text = self.printable(block.text).rstrip("\n")
                language = block.language.lower() if _LANGUAGE.fullmatch(block.language.lower()) else ""
                run = marks.run(text, block.start, block.end)
                return self.code(run, language, marks.faulty_lines(block))
            case doc.Quote():
                inner = self._blocks(block.blocks, marks, depth + 1)
                return self.block_quote(inner) if depth < MAX_DEPTH else inner
            case doc.ItemList():
                items = [self._blocks(item, marks, depth + 1) for item in block.items]
                return self.item_list(items, block.first) if depth < MAX_DEPTH else "".join(items)
            case doc.Table():
                context = Context(marks, in_table=True)
                rows = [[self._inlines(cell.children, context) for cell in row] for row in block.rows]
                columns = max(map(len, rows), default=0)
                return self.table([row + [""] * (columns - len(row)) for row in rows]) if columns else ""

    def _inlines(self, nodes: Sequence[doc.Inline], context: Context) -> str:
        items: list[Run | Chain | doc.Inline] = []
        for node in nodes:
            if isinstance(node, doc.Text):
                items += context.marks.runs(node.text, node.start, node.end)
            elif isinstance(node, doc.Formula) and not node.error:
                items.append(self.lay_out(node, context))
            else:
                items.append(node)
        return "".join(self._inline(item, context) for item in self.spaced(items))

    def lay_out(self, formula: doc.Formula, context: Context) -> Chain:
        return lay_out(
            formula, context.marks, may_display=context.may_display, alone=context.alone, large=context.large
        )

    def spaced(self, items: list[Run | Chain | doc.Inline]) -> list[Run | Chain | doc.Inline]:
        """One space between a formula and Chinese words, none before punctuation, and no break there either."""
        for before, chain, after in zip([None, *items], items, [*items[1:], None], strict=False):
            if isinstance(chain, doc.LineBreak) and isinstance(after, Run):
                after.text = after.text.lstrip(" \n")
            if not isinstance(chain, Chain):
                continue
            if isinstance(before, Run):
                last = before.text.rstrip()[-1:]
                is_glued = _WORD.search(before.text[-4:]) and chain.formula.tex[:1].isalpha()
                if last and (last in _WIDE_PUNCTUATION or IDEOGRAPH.match(last) or is_glued):
                    before.text = before.text.rstrip() + " " * (last not in _WIDE_PUNCTUATION)
            if isinstance(after, Run) and not (after.marks or after.cards):
                if tail := _TAIL.match(after.text):
                    chain.tail = tail[1]
                    after.text = after.text[tail.end(1) if tail[1].isascii() else tail.end() :]
                elif IDEOGRAPH.match(after.text):
                    after.text = " " + after.text
            if isinstance(after, Run) and chain.display:
                after.text = after.text.lstrip()
        return [
            item
            for before, item, after in zip([None, *items], items, [*items[1:], None], strict=False)
            if not (isinstance(item, doc.LineBreak) and (_is_display(before) or _is_display(after)))
        ]

    def _inline(self, item: Run | Chain | doc.Inline, context: Context) -> str:
        match item:
            case Run():
                text = item.text if self.keeps_lines and context.may_display else item.text.replace("\n", " ")
                return self.marked(self.text(text), item) if text else ""
            case Chain():
                return self.chain(item, context)
            case doc.Formula():
                run = context.marks.run(item.source, item.start, item.end)
                return self.marked(self.code_span(" ".join(item.source.split())), replace(run, marks=()))
            case doc.InlineCode():
                return self.marked(self.code_span(item.text), context.marks.run(item.text, item.start, item.end))
            case doc.Styled():
                inner = self._inlines(item.children, context._replace(styles=context.styles | {item.style}))
                return inner if item.style in context.styles else self.styled(item.style, inner)
            case doc.Link():
                inner = self._inlines(item.children, context._replace(may_display=False))
                if anchor := self._entry and self._entry.links.get(item.target):
                    return self.reference(anchor, inner)
                if not _SAFE_LINK.fullmatch(item.target) or len(item.target) > 2000:
                    return inner
                return self.link(quote(item.target, safe="%/:?#@&=+,;~!$", errors="ignore"), inner)
            case doc.Image():
                return self._image(item)
            case doc.Lost():
                return self._lost(item.what, item.detail)
            case _:
                return self.line_break(context.may_display)

    def _image(self, image: doc.Image) -> str:
        self._images += 1
        picture = self.pictures[image.path] = self.job.pictures.load(image.path)
        if not picture:
            holder = self._entry.text.document.file if self._entry else "manual"
            self.job.warn(
                holder if image.path.startswith("data:") else image.path,
                0,
                "this picture cannot be read, so it is marked as lost",
            )
            return self._lost("figure", image.alt)
        return self.image(f"{self.picture_folder}/{picture.name}", image.alt, picture.width)

    def _lost(self, what: str, detail: str) -> str:
        detail = detail if len(detail) <= 80 else detail[:79] + "…"
        return self.lost(self.t[f"lost-{what}"].replace(" ", "\u00a0") + (self.t["colon"] + detail if detail else ""))

    # What a format spells. Arguments called `inner` are spelt already.

    def text(self, text: str) -> str:
        return self.escape(text)

    def address(self, anchor: str) -> str:
        """How the page in hand refers to an anchor."""
        return anchor

    def reference(self, anchor: str, inner: str) -> str:
        return inner

    def unknown_macro(self, name: str) -> str:
        return f"\\operatorname{{{name}}}" if len(name) > 1 else f"\\mathrm{{{name}}}"

    @abstractmethod
    def quote(self, text: str) -> str:
        """Text that can only ever be text."""

    @abstractmethod
    def math(self, tex: str, mathml: str) -> str | None:
        """What fills a hole; None if the formula cannot be set."""

    @abstractmethod
    def math_source(self, tex: str) -> str: ...
    @abstractmethod
    def chain(self, chain: Chain, context: Context) -> str: ...
    @abstractmethod
    def marked(self, inner: str, run: Run) -> str: ...
    @abstractmethod
    def code_span(self, text: str) -> str: ...
    @abstractmethod
    def styled(self, style: str, inner: str) -> str: ...
    @abstractmethod
    def link(self, url: str, inner: str) -> str: ...
    @abstractmethod
    def image(self, name: str, alt: str, pixels: int) -> str: ...
    @abstractmethod
    def lost(self, text: str) -> str: ...
    @abstractmethod
    def line_break(self, in_paragraph: bool) -> str: ...
    @abstractmethod
    def paragraph(self, inner: str) -> str: ...
    @abstractmethod
    def heading(self, level: int, inner: str) -> str: ...
    @abstractmethod
    def code(self, run: Run, language: str, faulty_lines: list[int]) -> str: ...
    @abstractmethod
    def block_quote(self, inner: str) -> str: ...
    @abstractmethod
    def item_list(self, items: list[str], first: int | None) -> str: ...
    @abstractmethod
    def table(self, rows: list[list[str]]) -> str: ...


def _is_one_formula(paragraph: doc.Paragraph) -> bool:
    first, *rest = paragraph.children or (None,)
    return isinstance(first, doc.Formula) and all(isinstance(n, doc.Text) and _TAIL.fullmatch(n.text) for n in rest)


def _is_display(item: object) -> bool:
    return isinstance(item, Chain) and item.display


def tags(chain: Chain) -> list[str]:
    """One for each row. A formula that was laid out in other rows than it was typed in has them all at the last."""
    formula, last = chain.formula, len(chain.rows) - 1
    has_rows = "\\\\" in formula.tex and len(formula.tag_rows) == len(formula.tags)
    numbers: list[list[str]] = [[] for _ in chain.rows]
    for index, tag in enumerate(formula.tags):
        numbers[min(formula.tag_rows[index], last) if has_rows else last].append(f"({tag})")
    return [" ".join(row) for row in numbers]
