"""Macros: finding the definitions of users' own, and expanding those and the packages' within a budget."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from manual.model.document import Token
from manual.tex.arguments import take_argument, take_enclosed
from manual.tex.packages import COMMANDS, Call
from manual.tex.tokens import TexError, lex

MAX_EXPANSION = 20_000  # tokens that macros may add to one formula
MAX_BODY = 10_000
_HEAD = re.compile(
    r"\\(?:(?P<operator>DeclareMathOperator)|(?:re)?newcommand|providecommand|DeclareRobustCommand)(?P<star>\*?)\s*"
    r"(?:\{\s*(?P<braced>\\[A-Za-z]+|\\.)\s*\}|(?P<bare>\\[A-Za-z]+|\\.))\s*"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]\n]{0,200})\]\s*)?)?(?=\{)"
    r"|\\g?def\s*(?P<defined>\\[A-Za-z]+|\\.)\s*(?P<parameters>(?:#\d){0,9})\s*(?=\{)"
)
_WITHOUT_BODY = re.compile(
    r"\\let\s*(\\[A-Za-z]+)\s*=?\s*(\\[A-Za-z]+)"
    r"|\\DeclarePairedDelimiter\s*\{?(\\[A-Za-z]+)\}?\s*\{((?:\\.|[^{}\\]){0,20})\}\s*\{((?:\\.|[^{}\\]){0,20})\}"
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
    for short in _WITHOUT_BODY.finditer(text):
        macro = Macro(0, short[2]) if short[1] else Macro(1, paired_body(short[4], "#1", short[5]))
        found.append(Definition(short[1] or short[3], macro, *short.span()))
    return sorted(found, key=lambda definition: definition.start)


def operator_body(name: str, starred: bool) -> str:
    return f"\\operatorname{'*' * starred}{{{name}}}"


def paired_body(left: str, inner: str, right: str) -> str:
    return f"\\left{left.strip() or '.'} {inner}\\right{right.strip() or '.'} "


def _macro(head: re.Match[str], body: str) -> Macro:
    if head["operator"]:
        return Macro(0, operator_body(body, bool(head["star"])))
    return Macro(int(head["count"] or len(head["parameters"] or "") // 2), body, head["default"])


def expand(tokens: list[Token], macros: Mapping[str, Macro], *, comments: bool) -> list[Token]:
    """The tokens of a body all take the span of the macro's use."""
    pending = tokens[::-1]
    done: list[Token] = []
    budget = MAX_EXPANSION
    while pending:
        token = pending.pop()
        if macro := macros.get(token.text):
            spelt = macro.body
            arguments = [] if macro.default is None else [_optional(pending, macro.default, token)]
            arguments += [take_argument(pending, token) for _ in range(macro.arguments - len(arguments))]
        elif command := COMMANDS.get(token.text):
            call = Call(token, pending)
            spelt, arguments = command(call), call.arguments
        else:
            done.append(token)
            continue
        end = max([token.end, *(argument[-1].end for argument in arguments if argument)])
        body: list[Token] = []
        parts = iter(lex(spelt, comments=comments))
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
        return take_enclosed(pending, "[", "]", use)
    return [Token(part.text, use.start, use.end) for part in lex(default)]
