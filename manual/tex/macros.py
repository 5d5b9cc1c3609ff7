"""Users' own macros: finding their definitions, and expanding them within a budget."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

from manual.model.document import Token
from manual.tex.tokens import TexError, lex

MAX_EXPANSION = 20_000  # tokens that macros may add to one formula
MAX_BODY = 10_000
_HEAD = re.compile(
    r"\\(?:(?P<operator>DeclareMathOperator)|(?:re)?newcommand|providecommand|DeclareRobustCommand)(?P<star>\*?)\s*"
    r"(?:\{\s*(?P<braced>\\[A-Za-z]+|\\.)\s*\}|(?P<bare>\\[A-Za-z]+|\\.))\s*"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]\n]{0,200})\]\s*)?)?(?=\{)"
    r"|\\g?def\s*(?P<defined>\\[A-Za-z]+|\\.)\s*(?P<parameters>(?:#\d){0,9})\s*(?=\{)"
)
_BRACE = re.compile(r"\\.|[{}]", re.S)


@dataclass(frozen=True, slots=True)
class Macro:
    arguments: int
    body: str
    default: str | None = None  # of the first argument, which it makes optional


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    macro: Macro
    start: int
    end: int


def definitions(text: str) -> list[Definition]:
    found: list[Definition] = []
    position = 0
    while head := _HEAD.search(text, position):
        depth = 0
        position = head.end() + MAX_BODY  # an unclosed body is passed over whole, to stay linear
        for brace in _BRACE.finditer(text, head.end(), position):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if depth == 0:
                position = brace.end()
                name = head["braced"] or head["bare"] or head["defined"]
                found.append(
                    Definition(name, _macro(head, text[head.end() + 1 : position - 1]), head.start(), position)
                )
                break
    return found


def _macro(head: re.Match[str], body: str) -> Macro:
    if head["operator"]:
        return Macro(0, f"\\operatorname{head['star']}{{{body}}}")
    return Macro(int(head["count"] or len(head["parameters"] or "") // 2), body, head["default"])


def expand(tokens: list[Token], macros: Mapping[str, Macro], *, comments: bool) -> list[Token]:
    """The tokens of a body all take the span of the macro's use."""
    pending = tokens[::-1]
    done: list[Token] = []
    budget = MAX_EXPANSION
    while pending:
        token = pending.pop()
        macro = macros.get(token.text)
        if macro is None:
            done.append(token)
            continue
        arguments = [] if macro.default is None else [_optional(pending, macro.default, token)]
        arguments += [_argument(pending, token) for _ in range(macro.arguments - len(arguments))]
        end = max([token.end, *(argument[-1].end for argument in arguments if argument)])
        body: list[Token] = []
        parts = iter(lex(macro.body, comments=comments))
        for part in parts:
            if part.text != "#":
                body.append(Token(part.text, token.start, end))
            elif (number := next(parts, part).text).isdecimal() and 0 < int(number) <= len(arguments):
                body += [Token(piece.text, token.start, end) for piece in arguments[int(number) - 1] if piece.text]
            if len(body) > budget:
                break
        budget -= len(body) + 10
        if budget < 0:
            raise TexError(f"the macro {token.text} is recursive, or expands past {MAX_EXPANSION} tokens")
        if body and done and done[-1].text in ("_", "^"):
            body = [Token("{", token.start, token.start), *body, Token("}", end, end)]
        pending += reversed(body)
    return done


def _optional(pending: list[Token], default: str, use: Token) -> list[Token]:
    if pending and pending[-1].text == "[":
        return _until(pending, "[", "]", use)
    return [Token(part.text, use.start, use.end) for part in lex(default)]


def _argument(pending: list[Token], use: Token) -> list[Token]:
    while pending and pending[-1].text == " ":
        pending.pop()
    if not pending or pending[-1].text == "}":
        raise TexError(f"the macro {use.text} lacks an argument")
    return _until(pending, "{", "}", use) if pending[-1].text == "{" else [pending.pop()]


def _until(pending: list[Token], opener: str, closer: str, use: Token) -> list[Token]:
    taken: list[Token] = []
    depth = 0
    while pending:
        taken.append(pending.pop())
        depth += (taken[-1].text == opener) - (taken[-1].text == closer)
        if depth == 0:
            # An empty token stands for the closer, so that the use's span reaches it.
            return [*taken[1:-1], Token("", taken[-1].start, taken[-1].end)]
    raise TexError(f"an argument of {use.text} is never closed")
