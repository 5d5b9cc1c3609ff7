"""Find Python that has lost its fence."""

import re
from collections.abc import Iterator

from manual.read.tree import CJK

_SURE = re.compile(
    r"^(?:import [a-z][\w.]*(?: as \w+)?$|from [\w.]+ import |def \w+\(.*:$|print\(|for \w+ in \w+\(.*:$"
    r"|(?:[\w, ]{1,40}= ?)?[a-z]\w+(?:\.[a-z_]\w+)+\()",
    re.MULTILINE | re.ASCII,
)
_STATEMENT = re.compile(
    r"[A-Za-z_][\w.\[\]]*(?:, ?\w+)* ?[-+*/]?= ?\S.*|[A-Za-z_][\w.]+\(.*[),]|(?:import|from|return) [\w.]+.*"
    r"|(?:def|class|for|while|if|elif|else|with|try|except)\b.*:|[ \t]+\S.*|[)\]}]+",
    re.ASCII,
)
_STRING_OR_COMMENT = re.compile(r""""[^"]*"|'[^']*'|#.*""")
_NOT_CODE = re.compile(rf"[{CJK}$\\^]|[a-z]{{2}}\.$")


def unfenced(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Runs of two or more statements, one of which could be nothing but code."""
    done = start
    while sure := _SURE.search(text, done, end):
        first = _reach(text, sure.start(), done, -1)
        last = _reach(text, sure.start(), end, 1)
        if last > sure.start() and "\n" in text[first:last]:
            yield first, last
        done = max(last, sure.end())


def _reach(text: str, position: int, limit: int, direction: int) -> int:
    """How far statements go on from a line's start. Blank lines and comments count only between them."""
    reached = position
    while (limit - position) * direction > 0:
        if direction > 0:
            start, end = position, limit if (newline := text.find("\n", position, limit)) < 0 else newline
            position = end + 1
        else:
            start, end = max(limit, text.rfind("\n", limit, position - 1) + 1), position - 1
            position = start
        line = text[start:end]
        code = _STRING_OR_COMMENT.sub("", line).rstrip()
        heading = line.startswith("##") or (line.startswith("#") and text[end : end + 2] == "\n\n")
        if heading or (code and (_NOT_CODE.search(code) or not _STATEMENT.fullmatch(code + "0" * code.endswith("=")))):
            break
        if code and (direction > 0 or not code[0].isspace()):
            reached = end if direction > 0 else start
    return reached
