"""Markdown's inline markup, with the offset of every word kept."""

import re
from functools import cache
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from manual.model.document import Inline, InlineCode, LineBreak, Link, Styled, Text
from manual.read.images import picture
from manual.read.prose import MASK, Prose
from manual.read.tree import TAG_STYLES, script

_MARKUP = re.compile(r"[*_`<&\\~]|\]|  \n")
# The parser's time is quadratic in a paragraph's length, so a huge one goes to it in pieces.
_PIECE = re.compile(r"[^ ](?:.{0,8000}(?:\s|\Z)|.{0,8000})", re.DOTALL)
_TAG = re.compile(r"<(/?)(\w+)")


class _Located(StateInline):
    """Records where each token starts, which the parser does not."""

    pending_start = 0
    rule_start = 0

    def pushPending(self) -> Token:
        token = super().pushPending()
        token.meta["at"] = self.pending_start
        return token

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        token = super().push(ttype, tag, nesting)
        # The marks of one run of "*" or "~~" are pushed without advancing.
        previous = self.tokens[-2] if len(self.tokens) > 1 else token
        repeated = ttype == previous.type == "text" and previous.meta.get("run") == self.rule_start
        at = previous.meta["at"] + len(previous.content) if repeated else self.rule_start
        token.meta.update(run=self.rule_start, at=at)
        return token


def _note_position(state: StateInline, silent: bool) -> bool:
    if not silent and isinstance(state, _Located):
        state.rule_start = state.pos
        if not state.pending:
            state.pending_start = state.pos
    return False


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough").disable("fragments_join")
    parser.inline.ruler.before("text", "note_position", _note_position)
    return parser


def read_markup(prose: Prose, start: int, markup: str, references: dict[str, Any]) -> list[Inline]:
    """The inlines of some masked Markdown that stands at the offset `start`."""
    nodes: list[Inline] = []
    if not _MARKUP.search(markup):
        for line in re.finditer(r"[^ \n].*|\n", markup):
            nodes += prose.inlines(start + line.start(), start + line.start() + len(line[0].rstrip(" ")))
        return nodes
    for piece in _PIECE.finditer(markup):
        text = piece[0]
        # A link's brackets are costly to try, and without an address none can succeed.
        if "](" not in text and not references.get("references"):
            text = text.replace("\\[", "\0").replace("[", "(").replace("\0", "\\[")
        parser = _parser()
        state = _Located(text, parser, references, [])
        parser.inline.tokenize(state)
        for rule in parser.inline.ruler2.getRules(""):
            rule(state)
        nodes += _nodes(prose, start + piece.start(), text, state.tokens)
    return nodes


def _nodes(prose: Prose, base: int, markup: str, tokens: list[Token]) -> list[Inline]:
    source = prose.source
    opened: list[tuple[str, str, list[Inline]]] = []  # tag, link target, and the nodes before it
    nodes: list[Inline] = []

    def close() -> list[Inline]:
        tag, target, outer = opened.pop()
        if tag in ("sup", "sub"):
            outer += script(tag, nodes)
        elif nodes:
            outer.append(Styled(TAG_STYLES[tag], tuple(nodes)) if tag in TAG_STYLES else Link(target, tuple(nodes)))
        return outer

    for token in tokens:
        at = base + token.meta["at"]
        tag, nesting, target = token.tag, token.nesting, str(token.attrs.get("href", ""))
        if token.type == "html_inline" and (html := _TAG.match(token.content)):
            tag = html[2]
            nesting = 0 if tag not in (*TAG_STYLES, "sup", "sub") else -1 if html[1] else 1
        if nesting > 0:
            opened.append((tag, target, nodes))
            source.check_nesting(len(opened), at)
            nodes = []
        elif nesting < 0:
            if opened and opened[-1][0] == tag:
                nodes = close()
        elif token.type == "text":
            if opened and markup[at - base : at - base + 1] == "<" and token.content[:1] != "<":
                at += 1  # an address in angle brackets
            nodes += prose.inlines(at, at + len(token.content))
        elif token.type == "text_special":
            size = len(token.markup)
            if token.content == token.markup:
                nodes += prose.inlines(at, at + size)
            else:
                nodes.append(Text(token.content, at + (token.info == "escape"), at + size))
        elif token.type == "softbreak":
            nodes.append(Text("\n", at, at + 1))
        elif token.type == "hardbreak" or tag == "br":
            nodes.append(LineBreak())
        elif token.type == "code_inline":
            first = markup.find(token.content.partition(" ")[0], at - base + len(token.markup))
            first = base + max(first, at - base)
            end = first + len(token.content)
            nodes.append(InlineCode(source.text[first:end].replace("\n", " "), first, end))
        elif token.type == "image":
            alt = "" if MASK in token.content else token.content
            nodes.append(picture(source, str(token.attrs["src"]), alt, at))
            if (title := str(token.attrs.get("title", ""))) and MASK not in title:
                nodes += LineBreak(), Text(title, at, at)
        elif tag == "img":
            from manual.read.web_maths import image

            nodes += image(source, at, at + len(token.content))
    while opened:
        nodes = close()
    return nodes
