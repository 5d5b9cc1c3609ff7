"""What GitHub, MathJax, Quarto, MyST and bookdown add to Markdown, rewritten as the plain kind before it is read."""

import re
from collections.abc import Iterator

from manual.read.directives import Directives
from manual.read.prepared import Prepared
from manual.read.references import Target, link_key, printed
from manual.read.source import ReadOptions, Source
from manual.read.spaces import cleaned
from manual.read.spans import Scanner, Span
from manual.read.traced import Edit, Traced

_HAS_DIRECTIVES = re.compile(r"^[ \t]*(?::::|```+\{|~~~+\{)|^\([\w:.-]+\)=", re.MULTILINE)
_HAS_ADDITIONS = re.compile(r"\\(?:label|ref|eqref|[#@|])|\]:|\[[ xX^]|\{#|\}`|@[a-z]+-|\$\$ *\(")
_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}|\(\\#(eq:[\w:.-]+)\)")
_TAG = re.compile(r"\\tag\*?\s*\{([^{}]*)\}")
_LABEL_AFTER = re.compile(
    r"[ \t]*(?:\{#(eq[-:][\w:.-]+)\}|\(((?![ivx]+\))[A-Za-z][\w:.-]{2,})\)(?=[ \t]*$))", re.MULTILINE
)
_REFERENCE = re.compile(r"\\(eqref|ref)\s*\{([^{}]*)\}")
_IN_PROSE = re.compile(
    rf"{_REFERENCE.pattern}|\\@ref\((?P<bookdown>[\w:.-]+)\)|(?<!\w)(\[)?(?P<bare>-)?@(?P<quarto>[A-Za-z]+-[\w:-]*\w)(?(4)\])"
    r"|\{(?P<role>eq|ref|numref|prf:ref|math)\}`(?P<content>[^`\n]+)`"
    r"|(?P<comment>^\[[^\]\n]*\]: *(?:<>|#)(?: +[(\"].*)?$)|^\[(?P<link>[^\]\n^]+)\]: *(?=[\w/.-]+ *(?:\"[^\"\n]*\")?$)"
    r"|\[\^(?P<note>[^\]\s]+)\](?P<defines>(?<=\]):)?|^[ \t>]*[-*+] +(?P<box>\[[ xX]\])(?= )|(?P<bar>\\\|)",
    re.MULTILINE,
)
_NOTE = re.compile(r"^\[\^([^\]\s]+)\]:", re.MULTILINE)
_TABLE_ROW = re.compile(r"^[ \t>]*\|.*", re.MULTILINE)


def prepare_markdown(typed: str) -> Prepared:
    traced, targets = cleaned(typed), {}
    if _HAS_DIRECTIVES.search(traced.text):
        directives = Directives(traced.text)
        targets = _typed(directives.targets, traced)
        traced = traced.edited(directives.edits)
    if _HAS_ADDITIONS.search(traced.text):
        additions = _Additions(traced.text, targets)
        targets |= _typed(additions.equations, traced)
        traced = traced.edited(additions.edits)
    return Prepared(typed, traced, labels={key: target.offset for key, target in targets.items()})


def _typed(targets: dict[str, Target], traced: Traced) -> dict[str, Target]:
    return {key: each._replace(offset=traced.span(each.offset, each.offset)[0]) for key, each in targets.items()}


class _Additions:
    def __init__(self, text: str, targets: dict[str, Target]) -> None:
        source = Source.of(text, ReadOptions())
        source.markdown = True
        self.text = text
        self.spans = Scanner(source, 0, len(text)).scan("markdown")
        self.equations: dict[str, Target] = {}
        self.notes = {name: number for number, name in enumerate(dict.fromkeys(_NOTE.findall(text)), 1)}
        self.rows = {start for row in _TABLE_ROW.finditer(text) for start in self._bars(*row.span())}
        self._count = 0
        formulas = [span for span in self.spans if span.kind in ("inline", "display")]
        self.edits = [edit for span in formulas for edit in self._number(span)]
        self.targets = targets | self.equations
        self.edits += (edit for span in formulas for edit in self._in_formula(span))
        self.edits += self._in_prose()

    def _bars(self, start: int, end: int) -> list[int]:
        return [start + bar.start() for bar in re.finditer(r"\\\|", self.text[start:end])]

    def _number(self, span: Span) -> Iterator[Edit]:
        """A labelled equation takes the number of its tag, or else the next."""
        last = span.first + len(self.text[span.first : span.last].rstrip())
        labels = [(found[1] or found[2], *found.span()) for found in _LABEL.finditer(self.text, span.first, span.last)]
        if self.text.startswith("$$", span.last) and (after := _LABEL_AFTER.match(self.text, span.end)):
            labels.append((after[1] or after[2], last, last))
            yield Edit(*after.span())
        tags = list(_TAG.finditer(self.text, span.first, span.last)) if labels else []
        for key, start, end in labels:
            own = min(tags, key=lambda tag: abs(tag.start() - start)) if tags else None
            self._count += not own
            number = own[1] if own else str(self._count)
            self.equations[link_key(key)] = Target(number, "equation", span.first)
            # The one label of an equation numbers all of it, wherever it stands.
            at = last if len(labels) == 1 and span.first > span.start else start
            yield from (Edit(at, at, "" if own else f"\\tag{{{number}}}"), Edit(start, end))

    def _link(self, command: str, key: str, words: str = "") -> str | None:
        target = self.targets.get(link_key(key))
        return target and f"[{words.replace('%s', target.number) or printed(command, target)}](#{link_key(key)})"

    def _in_formula(self, span: Span) -> Iterator[Edit]:
        whole = _REFERENCE.fullmatch(self.text[span.first : span.last].strip())
        if whole and (link := self._link(whole[1], whole[2])):
            yield Edit(span.start, span.end, link)
        for found in _REFERENCE.finditer(self.text, span.first, span.last):
            if target := self.targets.get(link_key(found[2])):
                in_words = re.search(
                    r"\\text\w*\{[^{}]*$", self.text[max(span.first, found.start() - 200) : found.start()]
                )
                words = printed(found[1], target)
                yield Edit(*found.span(), words if in_words else f"\\text{{{words}}}\\,")
        # GitHub needs a bar in a table escaped. A pair of them is still more likely a norm.
        if self.rows and len(bars := [bar for bar in self._bars(span.first, span.last) if bar in self.rows]) % 2:
            yield from (Edit(bar, bar + 1) for bar in bars)

    def _in_prose(self) -> Iterator[Edit]:
        spans = iter(self.spans)
        span = next(spans, None)
        for found in _IN_PROSE.finditer(self.text):
            while span and span.end <= found.start():
                span = next(spans, None)
            if not (span and span.start <= found.start()):
                yield from self._rewritten(found)

    def _rewritten(self, found: re.Match[str]) -> Iterator[Edit]:
        if found["role"] == "math":
            yield from (Edit(found.start(), found.start("content"), "$"), Edit(found.end() - 1, found.end(), "$"))
        elif found["box"]:
            yield Edit(*found.span("box"), "☐" if found["box"] == "[ ]" else "☑")
        elif found["link"]:
            # A bare word is an address only if a link uses it. Otherwise the line is a note or a bibliography's.
            if f"][{found['link']}]" in self.text:
                yield Edit(found.end(), found.end(), "./" * (self.text[found.end()] not in "./"))
        elif (text := self._replacement(found)) is not None:
            yield Edit(*found.span(), text)

    def _replacement(self, found: re.Match[str]) -> str | None:
        if found["comment"]:
            return ""
        if found["bar"]:
            return "&#124;" if found.start() in self.rows else None
        if found["note"]:
            number = self.notes.get(found["note"])
            defines = found["defines"] and self.text[found.start() - 1 : found.start()] in "\n"
            mark = f"&#91;{number}&#93;"
            return None if number is None else f"\n{mark}" if defines else mark + (found["defines"] or "")
        if found["quarto"]:
            key = found["quarto"][0].lower() + found["quarto"][1:]
            return self._link("ref" if found["bare"] else "autoref", key)
        if found["role"]:
            words, _, key = found["content"].removesuffix(">").rpartition("<")
            return self._link("eqref" if found["role"] == "eq" else "autoref", key, words.strip())
        return self._link("eqref", found["bookdown"]) if found["bookdown"] else self._link(found[1], found[2])
