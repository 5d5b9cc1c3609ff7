"""Finding the place that a note speaks of: its exercise, and its quote in that exercise."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from manual.model.document import Document, Formula, Section
from manual.notes.edits import spelt_out
from manual.notes.format import Entry, Occurrence, Phrase
from manual.notes.phrases import RELATIONS, Speller
from manual.tex.vocabulary import commands

Span = tuple[int, int]

_SOLID = re.compile("[^\\s\u200b\ufeff]+")
_JOINT = re.compile(r"\d\0\.?\d|\d\.\0\d|(?<!\\)\\[A-Za-z]*\0[A-Za-z]")  # \0 stands inside a number or a command
_LINKS = commands("quad qquad Rightarrow Longrightarrow implies iff Leftrightarrow therefore because rightarrow to")
_BETWEEN_STATEMENTS = RELATIONS | _LINKS | {",", ";", ".", ":", "&", "\\\\"}
_UNSEEN = re.compile(r"[{}~]|\\[,;:! ]|\\\w+style|\\boxed")


def id_key(identifier: str) -> tuple[str, ...]:
    """Texts write 2.6 and 2-6 for the same exercise."""
    return tuple(re.findall(r"[^\W_]+", identifier.casefold()))


def occurrences(quote: str, text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """Where the quote stands, however it is spaced, but not as a piece of a longer number or command."""
    wanted = "".join(_SOLID.findall(quote))
    solid, offsets = _without_spaces(text, start, len(text) if end is None else end)
    spans = []
    at = solid.find(wanted) if wanted else -1
    while at >= 0:
        first, last = offsets[at], offsets[at + len(wanted) - 1] + 1
        before, after = text[max(first - 30, 0) : first], text[last : last + 2]
        if _is_joined(before, wanted) or _is_joined(wanted, after):
            at = solid.find(wanted, at + 1)
        else:
            spans.append((first, last))
            at = solid.find(wanted, at + len(wanted))
    return spans


@lru_cache(maxsize=2)
def _without_spaces(text: str, start: int, end: int) -> tuple[str, list[int]]:
    """What is left, and the offset of each of its characters."""
    runs = list(_SOLID.finditer(text, start, end))
    return "".join(run[0] for run in runs), [offset for run in runs for offset in range(*run.span())]


def _is_joined(left: str, right: str) -> bool:
    return bool(_JOINT.search(f"{left[-30:]}\0{right[:2]}"))


def place_entries(document: Document, entries: Sequence[Entry], speller: Speller) -> dict[int, Entry]:
    """The entry of each section that has one, by the section's index."""
    by_id = defaultdict(list)
    for index, section in enumerate(document.sections):
        if section.id is not None:
            by_id[id_key(section.id)].append(index)
    starts = [section.start for section in document.sections]
    placed: dict[int, Entry] = {}
    for entry in entries:
        if entry.at:
            spans = occurrences(entry.at.text, document.text)
            found = sorted({max(bisect_right(starts, start) - 1, 0) for start, _ in spans if starts})
            what = f"exercise with the words {entry.at.text}"
        else:
            found = by_id.get(id_key(entry.id), [])
            found = [index for index in found if document.sections[index].id == entry.id] or found
            what = f"exercise {entry.id}"
        if len(found) != 1:
            lines = ", ".join(str(document.locate(document.sections[index].line).line) for index in found[:5])
            count = f"more than one {what} (lines {lines})" if found else f"no {what}"
            hint = "give `at:` and a few words that stand in that exercise only"
            speller.report(entry.at.line if entry.at else entry.line, f"{document.file} has {count}", hint)
        elif (other := placed.setdefault(found[0], entry)) is not entry:
            speller.report(entry.line, f"this is the same exercise as {other.id} on line {other.line}", "merge the two")
    return placed


@dataclass(frozen=True, slots=True)
class Passage:
    """A section with the text that its offsets index. `name` is what messages call it."""

    text: str
    section: Section
    name: str

    def find(self, quote: Phrase, occurrence: Occurrence | None, speller: Speller, *, whole: bool) -> list[Span]:
        """The places that are meant; none, after a finding, when that is not clear.

        A quote that is checked must be `whole`: else a term could be added beside it with no one the wiser.
        """
        anywhere = occurrences(quote.text, self.text, self.section.start, self.section.end)
        spans = [span for span in anywhere if not whole or self.is_whole(quote, span)]
        wanted = occurrence or Occurrence(1, 1)
        if not anywhere:
            problem = f"the quote is not in {self.name}"
            hint = "if the text was put right, delete the note; otherwise quote it as the file now has it"
        elif not spans:
            problem = f"the quote is only part of a {'line' if quote.form == 'python' else 'side'} in {self.name}"
            hint = "quote all of it, or check the part with `holds` and \\square"
        elif (wanted.number or 1) > len(spans) or wanted.total not in (None, len(spans)):
            problem = f"the quote stands {'once' if len(spans) == 1 else f'{len(spans)} times'} in {self.name}"
            hint = f"quote more, or say which is meant, as in `occurrence: 1 of {len(spans)}`"
        else:
            return spans if wanted.number is None else [spans[wanted.number - 1]]
        speller.report(quote.line, f"{problem}: {quote.text}", hint)
        return []

    def is_whole(self, quote: Phrase, span: Span) -> bool:
        start, end = span
        if quote.form == "python":
            line_start = max(self.text.rfind("\n", 0, start) + 1, self.section.start)
            opens = re.fullmatch(r"[\s>]*|.*(?:[`=;]|return|<code>)\s*", self.text[line_start:start])
            return bool(opens and re.compile(r"[ \t]*(?:[\n#`;]|</|\Z)").match(self.text, end, self.section.end))
        host = next((leaf for leaf, _ in spelt_out(self.section) if leaf.start <= start and end <= leaf.end), None)
        if quote.form != "formula" or quote.reads or not isinstance(host, Formula):
            return True
        tokens = [token for token in host.tokens if not _UNSEEN.fullmatch(token.text)]
        inside = [token.text for token in tokens if start < host.start + token.end and host.start + token.start < end]
        before = tuple(token.text for token in tokens if host.start + token.end <= start)
        after = tuple(token.text for token in tokens if host.start + token.start >= end)
        opens_side = not before or _separates(before[-1]) or any(map(_separates, inside[:1]))
        return opens_side and (not after or _separates(after[0]))


def _separates(token: str) -> bool:
    return token in _BETWEEN_STATEMENTS or token.startswith((r"\begin{", r"\end{", r"\text{"))
