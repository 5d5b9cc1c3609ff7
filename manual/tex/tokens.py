"""Tokens from pylatexenc, nested by their braces, and back to text."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from manual.model.document import Token

MAX_NESTING = 100
_CONTEXT = LatexContextDb()  # empty: ligatures such as `--` and `''` mean nothing in maths
_CONTROL_WORD = re.compile(r"\\[A-Za-z]+")
_ENDS_IN_WORD = re.compile(r"\\[A-Za-z]+$")
_REMARK = re.compile(r"%+ *(?:$|[A-Za-z]{2,} +[A-Za-z]{2}|[\u3400-\u9fff])", re.MULTILINE)
_INVISIBLE = frozenset("\u200b\u200c\u200d\u2060\u2061\u2062\u2063\ufeff\u00ad")


class TexError(Exception):
    """The formula can be neither set nor checked."""


class Group(NamedTuple):
    """A braced list. Its `text` lets rules compare any node without asking for its type."""

    text: str
    start: int
    end: int
    children: list[Node]


Node = Token | Group


def group(children: list[Node], start: int, end: int) -> Group:
    return Group("{}", start, end, children)


def wrap(children: list[Node]) -> Group:
    """Put braces that the source does not have around some nodes."""
    return group(children, children[0].start, children[-1].end) if children else group([], 0, 0)


def retext(node: Node, text: str, last: Node | None = None) -> Token:
    return Token(text, node.start, (last or node).end)


def lex(source: str, *, comments: bool = False) -> list[Token]:
    """One token for each command or character, and one for each run of white space."""
    walker = LatexWalker(source, latex_context=_CONTEXT)
    tokens: list[Token] = []
    position = 0
    while position < len(source):
        character = source[position]
        if character.isspace():
            if not tokens or tokens[-1].text != " ":
                tokens.append(Token(" ", position, position + 1))
            position += 1
        elif character == "\\" or (character == "%" and (comments or _opens_comment(source, position))):
            token = _command(walker, source, position)
            if character == "\\":
                tokens.append(token)
            position = token.end
        else:
            if character not in _INVISIBLE:
                tokens.append(Token("\\%" if character == "%" else character, position, position + 1))
            position += 1
    return tokens


def _opens_comment(source: str, position: int) -> bool:
    """Outside LaTeX, `5%` is a percentage and `17 % 5` a remainder. Both need a value before the sign."""
    before = source[max(0, position - 80) : position].rstrip(" \t")
    if before.endswith(("\n", "\\\\", "&")) or (not before and "\n" in source):
        return True
    return "\n" in source and not before[-1:].isdigit() and bool(_REMARK.match(source, position))


def _command(walker: LatexWalker, source: str, position: int) -> Token:
    try:
        token = walker.get_token(position)
    except LatexWalkerEndOfStream:
        return Token("\\ ", position, position + 1)
    if token.tok.endswith("_environment"):
        return Token(f"\\{token.tok.split('_')[0]}{{{token.arg}}}", position, position + token.len)
    if token.tok == "comment":
        return Token("", position, position + token.len)
    # pylatexenc lets a name run on into Chinese; TeX stops at the last ASCII letter.
    word = _CONTROL_WORD.match(source, position)
    text = word[0] if word else source[position : position + 2]
    return Token("\\ " if text[1].isspace() else text, position, position + len(text))


def nest(tokens: Iterable[Token]) -> list[Node]:
    levels: list[list[Node]] = [[]]
    opened: list[int] = []
    for token in tokens:
        if token.text == "{":
            if len(opened) == MAX_NESTING:
                raise TexError(f"braces nest more than {MAX_NESTING} deep")
            opened.append(token.start)
            levels.append([])
        elif token.text == "}":
            if not opened:
                raise TexError("a } closes nothing")
            children = levels.pop()
            levels[-1].append(group(children, opened.pop(), token.end))
        else:
            levels[-1].append(token)
    if opened:
        raise TexError("a { is never closed")
    return levels[0]


def flatten(nodes: Iterable[Node]) -> Iterator[Token]:
    for node in nodes:
        if isinstance(node, Group):
            yield Token("{", node.start, node.start)
            yield from flatten(node.children)
            yield Token("}", node.end, node.end)
        else:
            yield node


def join(tokens: Iterable[Token]) -> str:
    parts: list[str] = []
    previous = " "
    for text, _, _ in tokens:
        if previous[0] == "\\" and (
            (text[0].isalnum() and _ENDS_IN_WORD.search(previous)) or (previous == "\\\\" and text[0] in "[*")
        ):
            parts.append("{}" if previous == "\\\\" else " ")
        parts.append(text)
        previous = text
    return "".join(parts)


def spelled(node: Node) -> str:
    """The text of a token, or of what stands between a group's braces."""
    return join(flatten(node.children)) if isinstance(node, Group) else node.text


def inside(node: Node) -> list[Node]:
    return node.children if isinstance(node, Group) else [node]


def skip_spaces(nodes: list[Node], index: int) -> int:
    while index < len(nodes) and nodes[index].text == " ":
        index += 1
    return index


def text_at(nodes: list[Node], index: int) -> str:
    return nodes[index].text if 0 <= index < len(nodes) else ""
