"""Adding an erratum to the text of a notes file, leaving every other line as it is."""

import re
from collections.abc import Sequence

from manual.notes.yaml_tree import Node, parse, plain_spaces

STEP = 2


def scalar(text: str) -> str:
    """One line in single quotes, inside which a backslash is just a backslash."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return "'" + " ".join(printable.split()).replace("'", "''") + "'"


def with_erratum(text: str, file: str, key: str, at: str | None, erratum: Sequence[str]) -> str:
    """`erratum` is the lines of one list item. `at` is used if the exercise has no entry yet."""
    lines = text.removesuffix("\n").split("\n")
    node, path = parse(text, file), ["exercises", key, "errata"]
    end, margin = len(lines), 0
    while path and (child := node.mapping("this").get(path[0])):
        margin, node = _indent(lines[child.key_line - 1]), child
        if re.match(r"\s*[\[{]", lines[child.line - 1].partition(":")[2] if child.line == child.key_line else ""):
            child.fail("cannot add to a list or mapping written in brackets", "write one item on each line")
        end = _end(lines, child, margin)
        margin = _indent(lines[child.line - 1]) if child.value else margin + STEP
        path.pop(0)
    if not path and isinstance(node.value, dict):
        node.fail("cannot add to an erratum that is not in a list", "put `- ` before it")
    added = []
    for name in path:
        added.append(" " * margin + (scalar(name) if name is key else name) + ":")
        margin += STEP
        if name is key and at:
            added.append(" " * margin + f"at: {scalar(at)}")
    added += [" " * margin + line for line in erratum]
    return "\n".join([*lines[:end], *added, *lines[end:]]) + "\n"


def _indent(line: str) -> int:
    line = plain_spaces(line)
    return len(line) - len(line.lstrip(" "))


def _end(lines: Sequence[str], node: Node, margin: int) -> int:
    """The number of the last line of the value whose key stands at this margin."""
    last = node.key_line
    for number, line in enumerate(lines[node.key_line :], node.key_line + 1):
        content = plain_spaces(line).strip()
        if _indent(line) > margin or (_indent(line) == margin and re.match(r"-(\s|$)", content)):
            last = number if content else last
        elif content and not content.startswith("#"):
            break
    return last
