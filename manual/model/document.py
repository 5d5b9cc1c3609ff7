"""A text as it was read: the one tree that the checker and the renderers share.

Offsets (`start`, `end`) index `Document.text`: the decoded file with "\n" line ends, and in it the files that it
includes. Lines count in that text too. `Document.span` and `Document.locate` say where either was typed.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec import field
from msgspec.structs import replace

from manual.model.places import Origin, Span
from manual.model.record import Record

BUG_HINT = "this is a bug in errata-manual; set MANUAL_DEBUG=1 to see the traceback, and report it"


class Token(NamedTuple):
    """One piece of normalised TeX, and the part of the formula's source that it came from."""

    text: str
    start: int
    end: int


class Text(Record, frozen=True):
    """Prose. Either it maps to its span character by character, or it is one short replacement of that span."""

    text: str
    start: int
    end: int


class Formula(Record, frozen=True):
    """`source` is `Document.text[start:end]`, without delimiters. Token offsets count from `start`."""

    source: str
    start: int
    display: bool
    tokens: tuple[Token, ...]
    tex: str
    tags: tuple[str, ...] = ()  # equation numbers, taken out of the tokens
    rules: tuple[str, ...] = ()  # the normalising rules that changed it
    error: str | None = None  # why it can be neither set nor checked
    tag_rows: tuple[int, ...] = ()  # the row that each tag numbers, counted from 0

    @property
    def end(self) -> int:
        return self.start + len(self.source)


class InlineCode(Record, frozen=True):
    text: str
    start: int
    end: int


class Styled(Record, frozen=True):
    style: Literal["emphasis", "strong", "strike"]
    children: tuple[Inline, ...]


class Link(Record, frozen=True):
    """The target is as the text has it, and so is untrusted."""

    target: str
    children: tuple[Inline, ...]


class Image(Record, frozen=True):
    """`path` is the absolute path of an existing picture inside the project, or a `data:` address."""

    path: str
    alt: str


class Lost(Record, frozen=True):
    """The place of something that the scrape dropped, or that cannot be reached."""

    what: Literal["figure", "drawing", "formula", "content"]
    start: int
    detail: str = ""


class LineBreak(Record, frozen=True):
    pass


Inline = Text | Formula | InlineCode | Styled | Link | Image | Lost | LineBreak


Role = Literal["question", "hint", "answer", "solution"]


class Opening(Record, frozen=True):
    """What begins at a block of an exercise and runs on to the next opening. `manual.model.parts` gathers them."""

    part: str  # "a"; empty for the exercise as a whole
    role: Role
    is_bare: bool = False  # the block says nothing more, as when it is only "Solution."


class Paragraph(Record, frozen=True):
    """Display formulas are inlines too, so a sentence runs on across them."""

    children: tuple[Inline, ...]
    opens: Opening | None = None


class Heading(Record, frozen=True):
    """A heading inside a section; level 1 is the first below the section's own."""

    level: int
    children: tuple[Inline, ...]
    number: str = ""  # that LaTeX gives it; only while it is being read, and then the first of its words
    opens: Opening | None = None


class Code(Record, frozen=True):
    text: str
    language: str
    start: int
    end: int


class Quote(Record, frozen=True):
    blocks: tuple[Block, ...]


class ItemList(Record, frozen=True):
    items: tuple[tuple[Block, ...], ...]
    first: int | None = None  # the first number; None for bullets


class Table(Record, frozen=True):
    """The first row is the header."""

    rows: tuple[tuple[Paragraph, ...], ...]


Block = Paragraph | Heading | Code | Quote | ItemList | Table


class Section(Record, frozen=True):
    """An exercise, a page note or a section; `id` is None for text under no such heading.

    Where the text does not show question and answer apart, all of it is the answer.
    """

    id: str | None
    title: tuple[Inline, ...]  # what the heading says beyond the id
    chapter: str | None  # the heading of the chapter that it stands in
    start: int
    end: int
    line: int
    question: tuple[Block, ...]
    answer: tuple[Block, ...]
    instruction: tuple[Block, ...] = ()  # a copy of what an earlier section asks of a group that this exercise is in
    is_guessed: bool = False  # no mark shows where its question ends


class Repair(Record, frozen=True):
    """One change between the file and the tree."""

    line: int
    rule: str
    before: str
    after: str


class Message(Record, frozen=True):
    """Something to tell the user. An error is a finding and fails the gate; a warning does not."""

    file: str
    line: int
    text: str
    hint: str = ""
    severity: Literal["error", "warning"] = "error"
    place: str = ""  # as in a Span


class InputError(Exception):
    """A file that cannot be used at all."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Document(Record, frozen=True):
    file: str
    text: str
    title: str
    sections: tuple[Section, ...]
    repairs: tuple[Repair, ...] = ()
    messages: tuple[Message, ...] = ()
    chapter: str = ""  # of the site, or the folder, in which it stands
    author: str = ""
    origins: tuple[Origin, ...] = ()  # the source map; empty if the text is the file
    labels: dict[str, int] = field(default_factory=dict)  # the offset that a link to "#label" leads to
    missing: tuple[str, ...] = ()  # the files that it includes and that could not be read
    inputs: dict[str, str] = field(default_factory=dict)  # the fingerprint of every file that was read or looked for

    def locate(self, line: int) -> Span:
        """Where a line of the text was typed."""
        index = bisect_right(self.origins, line, key=lambda origin: origin.line)
        origin = self.origins[index - 1] if index else Origin(1, self.file, 1)
        typed = origin.file_line + line - origin.line
        return Span(origin.file, typed, typed, origin.place)

    def span(self, start: int, end: int) -> Span:
        """Where a stretch of the text was typed, as far as it stays in the file where it starts."""
        line = self.text.count("\n", 0, start) + 1
        first, last = self.locate(line), self.locate(line + self.text.count("\n", start, max(start, end - 1)))
        return Span(first.file, first.line, last.line if last.file == first.file else first.line, first.place)

    def placed(self, message: Message) -> Message:
        """A message on a line of the text, under the file and line where that was typed."""
        span = self.locate(message.line)
        return replace(message, file=span.file, line=span.line, place=span.place)


def leaves(nodes: Iterable[Block | Inline]) -> Iterator[Text | Formula | InlineCode | Code | Image | Lost | None]:
    """Walk a tree in reading order. None marks the end of a paragraph, heading, cell or line."""
    for node in nodes:
        if isinstance(node, (Text, Formula, InlineCode, Code, Image, Lost)):
            yield node
        else:
            yield from leaves(_children(node))
            if isinstance(node, (Paragraph, Heading, LineBreak)):
                yield None


def link_targets(nodes: Iterable[Block | Inline]) -> Iterator[str]:
    for node in nodes:
        yield from [node.target] if isinstance(node, Link) else link_targets(_children(node))


def _children(node: Block | Inline) -> Iterable[Block | Inline]:
    match node:
        case Paragraph() | Heading() | Styled() | Link():
            return node.children
        case Quote():
            return node.blocks
        case ItemList():
            return (block for item in node.items for block in item)
        case Table():
            return (cell for row in node.rows for cell in row)
    return ()
