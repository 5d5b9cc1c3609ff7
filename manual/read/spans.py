"""Find delimited maths, and whatever else must be set aside, before any markup is parsed.

Markup parsers damage maths (a row that starts with "-" becomes a list), so they only ever see it masked.
"""

import re
from collections import defaultdict
from functools import cache
from typing import Literal, NamedTuple

from manual.read.images import FORMULA_ADDRESS
from manual.read.source import DEFINITION, Source
from manual.read.tree import CJK, HAN
from manual.read.words import count_words, outside_braces
from manual.tex import definitions

Kind = Literal["inline", "display", "bare", "copies", "address", "embed", "definition", "code", "comment", "literal"]


class Span(NamedTuple):
    """`first` and `last` bound what the delimiters enclose. A literal span is left to the markup's parser."""

    start: int
    end: int
    kind: Kind
    first: int
    last: int


DISPLAYS = "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|dmath|IEEEeqnarray"
VERBATIM = "verbatim|Verbatim|lstlisting|minted|algorithmic"
_ENVIRONMENT = re.compile(r"\\(begin|end) ?\{([A-Za-z]+\*?)\}")
_MATHS = (
    rf"(?P<definition>{DEFINITION})|(?P<environment>\\begin ?\{{(?:{DISPLAYS})\*?\}})"
    r"|(?P<bracket>\\[(\[])|\\[\\$%`]|(?P<dollars>\$\$)|(?P<dollar>\$)"
)
_URL = r"(?P<literal>https?://[!#%-;=?-\[\]-~]+"
_OPENERS = {
    "plain": rf"(?P<asy>\[asy\])|{_URL})|(?P<fence>^[ \t]*```+(?=[^`\n]*$))|{_MATHS}",
    "html": rf"{_URL}|<br ?/?>)|{_MATHS}",
    "markdown": (
        r"(?P<fence>^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(?:```+(?=[^`\n]*$)|~~~+))|(?P<ticks>`+)|(?P<asy>\[asy\])"
        r"|(?P<highlight>\{% *highlight [^%\n]*%\}\n)|(?P<liquid>\{%-? *(?:end)?raw *-?%\})"
        rf"|(?P<comment><!--|<script\b|<style\b)|(?P<address>!\[[^\[\]\n]*\]\((?={FORMULA_ADDRESS}))"
        rf"|(?P<embed>!\[\[(?P<name>[^\[\]|\n]+)[^\[\]\n]*+\]\]"
        r"""|!\[[^\[\]\n]*\]\((?P<path>[^\s()<"]+(?: [^\s()<"]+)++)\))"""
        rf"|{_URL}|(?<=\])\([^\s()$]*\)|</?[a-z]{{2,10}} ?/?>|</?[bi]>"
        r"""|<[a-z]+(?: +[a-z-]+=(?:"[^"\n]*"|[^\s<>"]+))++ */?>)"""
        rf"|(?P<doubled>\\\\[(\[](?!-?[\d.]+ ?(?:pt|ex|em|mm|cm)))|{_MATHS}"
    ),
    "latex": (
        rf"(?P<verbatim>\\begin\{{(?:{VERBATIM})\}})"
        rf"|(?P<verb>\\(?:verb\*?|lstinline)[^\sA-Za-z{{\[])|(?P<url>\\(?:url|href)\{{[^{{}}\n]*\}})|{_MATHS}"
    ),
}
_BLANK_LINE = r"\n[ \t>]*\n"
# No formula runs on across a heading or a fence.
_BARRIER = r"\n(?:#{1,6} |[ \t>]*```|\\(?:sub)*section\b)"
_DOLLAR = r"(?<!\\)(?:\\\\)*+\$"
# What a program printed, as notebooks export it: indented lines under its listing.
_OUTPUT = re.compile(r"(?:\n(?:[ \t]*\n)*+(?: {4}|\t)[^\n$]*+(?![^\n]))++")
_OPEN_TEXT = re.compile(r"\\(?:text[a-z]*|[mh]box|tag)\s*\{[^{}]*$")
_TEX = re.compile(r"[\\^_=<>+]")
_HAN = re.compile(f"[{HAN}]")
_CJK = re.compile(f"[{CJK}]")
_FORMULA_START = re.compile(r" ?(?:[A-Za-z\\({]|[-\d.]+[A-Za-z]?[\\^_])")


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


def environments(text: str, start: int, end: int) -> dict[int, int]:
    """The end of every environment that is closed, by its start."""
    opened: dict[str, list[int]] = defaultdict(list)
    ends = {}
    for match in _ENVIRONMENT.finditer(text, start, end):
        if match[1] == "begin":
            opened[match[2]].append(match.start())
        elif opened[match[2]]:
            ends[opened[match[2]].pop()] = match.end()
    return ends


class Scanner:
    def __init__(self, source: Source, start: int, end: int) -> None:
        self.source = source
        self.text = source.text
        self.start = start
        self.end = end
        self.ahead: dict[str, tuple[int, int, int]] = {}
        self.environments = environments(self.text, start, end)
        self.definitions: dict[int, int] | None = None

    def scan(self, dialect: str) -> list[Span]:
        # The lookahead passes over most characters at once.
        openers = _compiled(rf"(?:(?=[\\$%`\[<!{{(h])|^)(?:{_OPENERS[dialect]})")
        spans = []
        position = self.start
        while match := openers.search(self.text, position, self.end):
            span = getattr(self, f"_{match.lastgroup}")(match) if match.lastgroup else None
            position = span.end if span else match.end()
            if span:
                spans.append(span)
        return spans

    def find(self, pattern: str, position: int) -> tuple[int, int]:
        """The next match, or an empty one at the end. Remembered, so that many unclosed openers cost one search."""
        since, start, end = self.ahead.get(pattern, (0, -1, -1))
        if not since <= position <= start:
            match = _compiled(pattern).search(self.text, position, self.end)
            start, end = match.span() if match else (self.end, self.end)
            self.ahead[pattern] = position, start, end
        return start, end

    def until(self, opener: re.Match[str], closer: str, kind: Kind, limit: str | None = None) -> Span | None:
        last, end = self.find(closer, opener.end())
        if last >= (self.find(limit, opener.end())[0] if limit else self.end):
            return None
        return Span(opener.start(), end, kind, opener.end(), last)

    def unclosed(self, opener: re.Match[str], hint: str = "") -> None:
        self.source.unread(opener.start(), f"{opener[0]} is not closed", hint or "close the formula")

    def _literal(self, match: re.Match[str], kind: Kind = "literal") -> Span:
        return Span(match.start(), match.end(), kind, match.start(), match.end())

    _url = _literal

    def _embed(self, match: re.Match[str]) -> Span:
        """Obsidian's pictures, and Typora's with a space in the path."""
        return Span(match.start(), match.end(), "embed", *match.span("name" if match["name"] else "path"))

    def _fence(self, match: re.Match[str]) -> Span | None:
        mark = match[0][-1]
        size = min(len(match[0]) - len(match[0].rstrip(mark)), 9)
        span = self.until(match, rf"^[ \t>]*{mark}{{{size},}}[ \t]*$", "literal")
        if span is None:
            self.source.unread(match.start(), "this code fence is not closed", f"end the code with {mark * size}")
            return Span(match.start(), self.end, "literal", 0, 0) if self.source.markdown else None
        if self.source.markdown:
            output = _OUTPUT.match(self.text, span.end, self.end) if match[0][0] == mark else None
            return span._replace(end=output.end()) if output else span
        return span._replace(kind="code", first=self.text.index("\n", match.end()) + 1)

    def _ticks(self, match: re.Match[str]) -> Span | None:
        return self.until(match, f"(?<!`){match[0]}(?!`)", "literal", _BLANK_LINE) if len(match[0]) < 9 else None

    def _asy(self, match: re.Match[str]) -> Span | None:
        span = self.until(match, r"\[/asy\]", "code")
        return span and span._replace(first=span.start, last=span.end)

    def _comment(self, match: re.Match[str]) -> Span | None:
        return self.until(match, "-->" if match[0] == "<!--" else f"</{match[0][1:]}>", "comment")

    def _highlight(self, match: re.Match[str]) -> Span | None:
        return self.until(match, r"\{% *endhighlight *%\}", "code")

    def _liquid(self, match: re.Match[str]) -> Span:
        return self._literal(match, "comment")

    def _verbatim(self, match: re.Match[str]) -> Span | None:
        return self.until(match, re.escape(match[0].replace("begin", "end")), "code")

    def _verb(self, match: re.Match[str]) -> Span | None:
        return self.until(match, re.escape(match[0][-1]), "code", r"\n") if match[0].isascii() else None

    def _address(self, match: re.Match[str]) -> Span | None:
        depth = 1
        limit = min(self.find(r"\n", match.end())[0], self.find(r"!\[[^\[\]\n]*\]\(", match.end())[0])
        for bracket in _compiled(r"\\.|[()]").finditer(self.text, match.end(), limit):
            depth += {"(": 1, ")": -1}.get(bracket[0], 0)
            if not depth:
                return Span(match.start(), bracket.end(), "address", match.end(), bracket.start())
        return None

    def _definition(self, match: re.Match[str]) -> Span | None:
        if self.definitions is None:
            found = definitions(self.text[self.start : self.end])
            self.definitions = {self.start + each.start: self.start + each.end for each in found}
        end = self.definitions.get(match.start())
        return Span(match.start(), end, "definition", match.start(), end) if end else None

    def _environment(self, match: re.Match[str]) -> Span | None:
        end = self.environments.get(match.start())
        if end is None or end > self.find(_BARRIER, match.end())[0]:
            self.unclosed(match)
            return None
        return Span(match.start(), end, "inline" if match[0].endswith("{math}") else "display", match.start(), end)

    def _bracket(self, match: re.Match[str]) -> Span | None:
        display = match[0][-1] == "["
        slashes = re.escape(match[0][:-1])
        closer = slashes + (r"\]" if display else r"\)")
        span = self.until(match, closer, "display" if display else "inline", _BARRIER if display else _BLANK_LINE)
        if span is None or self.find(rf"(?<!\\){re.escape(match[0])}", match.end())[0] < span.last:
            if match.lastgroup == "bracket":
                self.unclosed(match)
            return None
        body = self.text[span.first : span.last]
        # In Markdown these are also escaped brackets, as round a citation.
        escaped = self.source.markdown and not _TEX.search(body)
        if escaped and ((display and body.isdigit()) or count_words(body) or _HAN.search(body)):
            return None
        return span

    _doubled = _bracket

    def _dollars(self, match: re.Match[str]) -> Span | None:
        span = self.until(match, _DOLLAR + r"\$", "display", _BARRIER)
        if span:
            span = span._replace(last=span.end - 2)
            body = self.text[span.first : span.last]
            # Prose shows that the partner really opens the next formula.
            if not ("\n" in body and _holds_prose(body)):
                return span._replace(kind="inline") if self._within_sentence(span, body) else span
        self.unclosed(match)
        return None

    def _within_sentence(self, span: Span, body: str) -> bool:
        """Some sites write all maths with two dollars."""
        if not self.source.markdown or len(body) > 40 or "\n" in body or "\\begin" in body or "\\tag" in body:
            return False
        before = self.text[max(self.start, span.start - 8) : span.start].rpartition("\n")[2]
        after = self.text[span.end : span.end + 8].partition("\n")[0]
        return any(character.isalpha() for character in before + after)

    def _dollar(self, match: re.Match[str]) -> Span | None:
        first = match.end()
        limit = min(self.find(_BLANK_LINE, first)[0], self.find(_BARRIER, first)[0])
        last, end = self.find(_DOLLAR, first)
        # \text{if $x$ is odd} has dollars of its own.
        for _ in range(8):
            if last >= limit or not _OPEN_TEXT.search(self.text, max(first, last - 200), last):
                break
            last, end = self.find(_DOLLAR, self.find(_DOLLAR, end)[1])
        before = self.text[first - 2 : first - 1]
        if last < limit:
            body = self.text[first : end - 1]
            if _is_maths(before, body, self.text[end : end + 1]):
                ticks = len(body) > 2 and body[0] == body[-1] == "`"
                return Span(match.start(), end, "inline", first + ticks, end - 1 - ticks)
        if self.source.latex or (_FORMULA_START.match(self.text, first) and not _is_ascii_alnum(before)):
            self.unclosed(match, "close the formula, or write \\$ for a dollar sign")
        return None


def _is_ascii_alnum(character: str) -> bool:
    return character.isascii() and character.isalnum()


def _is_chinese(tex: str) -> bool:
    return bool(_HAN.search(outside_braces(tex)))


def _holds_prose(tex: str) -> bool:
    if _compiled(_BLANK_LINE).search(tex):
        return count_words(tex) > 1 or _is_chinese(tex)
    lines = (line for line in tex.split("\n")[1:] if not _compiled(r"[\\{}=&]").search(line))
    return "\\begin" not in tex and any(count_words(line) > 2 or len(_HAN.findall(line)) > 2 for line in lines)


def _is_maths(before: str, body: str, after: str) -> bool:
    """Do two dollar signs enclose a formula? Otherwise the first is money, a marker, or was never closed."""
    opens_next = _is_ascii_alnum(after) or after == "\\"
    loose_end = body[-1:].isspace() or body[-1:] in "(["
    price = body.lstrip()[:1].isdigit()
    if not body.isascii() and _is_chinese(body) and not (len(body) <= 2 and body.isalpha()):
        bare = outside_braces(body)
        return bool(_TEX.search(body)) and not (
            "#" in bare or "。" in bare[:-1] or (opens_next and _CJK.match(body[-1]))
        )
    if price and after.isdigit() and "\\" not in body:
        return False
    if price and loose_end and opens_next and not body[0].isspace() and (after.isdigit() or not _TEX.search(body)):
        return False
    if _is_ascii_alnum(before) and _is_ascii_alnum(after) and " " in body and not _compiled(r"[\\^_=]").search(body):
        return False
    if " " not in body or not (words := count_words(body)):
        return True
    if _TEX.search(body):
        return not (loose_end and opens_next)
    return not (loose_end or (_is_ascii_alnum(before) and body[0] == " ") or words > 2)
