"""YAML as a tree of strings, lists and mappings that know their lines. Nothing is constructed or converted."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

from manual.model.document import InputError, Message
from manual.notes.format import Written

MAX_DEPTH = 20
SINGLE_QUOTES = "put LaTeX in single quotes, as in '\\frac{a}{b}': double quotes treat a backslash as an escape"
QUOTE_IT = "put text that starts with a bracket or holds `: ` in single quotes, and indent with spaces"
_CONTROL = re.compile("[\x00-\x1f\x7f\x85\xa0\u2028\u2029]")
_ODD_SPACES = {"\xa0": " ", "\u202f": " ", "\u3000": "  ", "\u200b": "", "\ufeff": ""}


@dataclass(frozen=True, slots=True)
class Node:
    file: str
    line: int
    value: str | list[Node] | dict[str, Node]
    key_line: int = 0  # of the key whose value this is

    def fail(self, text: str, hint: str = "", *, at_key: bool = False) -> NoReturn:
        raise InputError(Message(self.file, (at_key and self.key_line) or self.line, text, hint))

    def string(self, what: str) -> str:
        if not isinstance(self.value, str):
            self.fail(f"{what} must be one piece of text", QUOTE_IT)
        if not self.value.strip():
            self.fail(f"{what} is empty", "fill it in or leave the key out", at_key=True)
        return self.value.strip()

    def written(self, what: str) -> Written:
        return Written(self.string(what), self.line)

    def items(self) -> list[Node]:
        """The items of a list. A single item needs no dash."""
        if isinstance(self.value, list):
            return self.value
        return [self] if self.value else []

    def mapping(self, what: str) -> dict[str, Node]:
        if self.value == "":
            return {}
        if not isinstance(self.value, dict):
            self.fail(f"{what} must be `key: value` lines", _hint(str(self.value)) or "put a space after each colon")
        return self.value

    def fields(self, what: str, allowed: Collection[str], required: Collection[str] = ()) -> dict[str, Node]:
        found = self.mapping(what)
        for key, node in found.items():
            if key not in allowed:
                from difflib import get_close_matches

                close = get_close_matches(key.lower(), allowed, 1)
                hint = f"did you mean `{close[0]}`?" if close else f"the keys here are {', '.join(allowed)}"
                node.fail(f"unknown key `{key}` in {what}", hint, at_key=True)
        for key in required:
            if key not in found:
                self.fail(f"{what} has no `{key}`")
        return found


def parse_events(text: str) -> Iterator[Any]:
    import yaml

    events: Iterator[Any] = yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return events


def plain_spaces(text: str) -> str:
    """Indentation pasted from a web page or typed with a Chinese keyboard is not YAML's."""
    for odd, plain in _ODD_SPACES.items():
        text = text.replace(odd, plain)
    return text


def parse(text: str, file: str) -> Node:
    import yaml

    text = plain_spaces(text)
    try:
        return _Builder(file, parse_events(text)).document()
    except yaml.MarkedYAMLError as error:
        lines = text.split("\n")
        marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
        # A key that lost its colon, or a quote left open, is noticed only on a later line.
        began_earlier = any(word in (error.context or "") for word in ("simple key", "quoted scalar", "flow"))
        line = min(marks[-1 if began_earlier else 0].line, len(lines) - 1)
        escape = "double-quoted" in (error.context or "") or "escape" in (error.problem or "") or "hexdec" in str(error)
        hint = SINGLE_QUOTES if escape else _hint("\n".join(lines[max(line - 1, 0) : line + 1])) or QUOTE_IT
        raise InputError(Message(file, line + 1, f"not valid YAML: {error.problem}", hint)) from None
    except yaml.YAMLError:
        odd = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, odd.start() if odd else 0) + 1
        raise InputError(Message(file, line, "not valid YAML: a control character", "delete it")) from None


def _hint(lines: str) -> str:
    if re.search(r"(?m)^ *\t", lines):
        return "indent with spaces, not tabs"
    if re.search(r"(?m)^[ -]*[\w.-]+：", lines):
        return "write `: ` after a key, not the full-width colon `：`"
    if re.search(r"(?m)^[ -]*\w+: '.*[^']'[^'\n]+'", lines):
        return "inside single quotes, write a prime or an apostrophe twice: 'f''(x)'"
    return ""


class _Builder:
    def __init__(self, file: str, events: Iterator[Any]) -> None:
        self._file = file
        self._events = events

    def document(self) -> Node:
        next(self._events)
        if _kind(next(self._events)) == "StreamEnd":
            return Node(self._file, 1, "")
        root = self._node(next(self._events), 0)
        next(self._events)
        if _kind(event := next(self._events)) != "StreamEnd":
            self._fail(event, "a second YAML document", "keep one file of notes for each text")
        return root

    def _node(self, event: Any, depth: int, key_line: int = 0) -> Node:
        line = event.start_mark.line + 1
        if _kind(event) == "Alias" or event.anchor or event.tag:
            self._fail(event, "anchors, aliases and tags are not part of the notes format", "put the text in quotes")
        if depth > MAX_DEPTH:
            self._fail(event, f"nested more than {MAX_DEPTH} deep", QUOTE_IT)
        if _kind(event) == "Scalar":
            if event.style == '"' and (control := _CONTROL.search(event.value)):
                self._fail(event, f"control character U+{ord(control[0]):04X} in double quotes", SINGLE_QUOTES)
            return Node(self._file, line + (event.style in ("|", ">")), event.value, key_line)
        if _kind(event) == "SequenceStart":
            return Node(
                self._file, line, [self._node(item, depth + 1) for item in self._until("SequenceEnd")], key_line
            )
        fields: dict[str, Node] = {}
        for item in self._until("MappingEnd"):
            key = self._node(item, depth + 1)
            name = key.string("a key")
            if name in fields:
                key.fail(f"`{name}` is already given on line {fields[name].key_line}", "merge the two")
            fields[name] = self._node(next(self._events), depth + 1, key.line)
        return Node(self._file, line, fields, key_line)

    def _until(self, end: str) -> Iterator[Any]:
        while _kind(event := next(self._events)) != end:
            yield event

    def _fail(self, event: Any, text: str, hint: str) -> NoReturn:
        raise InputError(Message(self._file, event.start_mark.line + 1, text, hint))


def _kind(event: Any) -> str:
    return type(event).__name__.removesuffix("Event")
