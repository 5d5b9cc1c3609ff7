"""What the formats of one build share."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from manual.cache.store import Store
from manual.model.document import Formula, Message, leaves
from manual.model.findings import CheckedText
from manual.model.places import Span
from manual.render.book import bind
from manual.render.maths import Maths
from manual.render.options import RenderOptions
from manual.render.pictures import Pictures
from manual.render.theme import Theme


class Job:
    def __init__(self, texts: Sequence[CheckedText], out: Path, options: RenderOptions) -> None:
        self.out = out
        self.scratch: Path | None = None  # for temporary files: the next build clears it, if this one is killed
        self.options = options
        self.theme = Theme(options.templates, options.language)
        self.book = bind(texts, options, self.theme.labels)
        self.maths = Maths(Store(options.cache, "render/formulas"))
        self.pictures = Pictures()
        self.warnings: dict[Message, None] = {}  # in order, and each once however many formats meet it
        self._said: set[tuple[str, str]] = set()  # a file, and a warning that it needs only once
        if options.edition == "questions":
            printed = {part.text.document.file for part in self.book.parts}
            for file in (text.document.file for text in texts if text.document.file not in printed):
                self.warn(file, 0, "left out of the problem sheet: it shows no question apart from its answer")
            for part in self.book.parts:
                if unsure := [entry for entry in part.entries if entry.is_unsure]:
                    place = part.text.document.locate(unsure[0].section.line)
                    names = ", ".join(entry.name for entry in unsure)
                    text = f"the problem sheet may lack some of {names}: no mark shows where the question ends"
                    self.warn(place.file, place.line, text, 'start each solution with a word such as "Solution."')

    def warn(self, file: str, line: int, text: str, hint: str = "") -> None:
        self.warnings[Message(file, line, text, hint, "warning")] = None

    def warn_of(self, formula: Formula, text: str, hint: str = "", *, once: bool = False) -> None:
        """Only for a formula that someone typed: the checker's copies of it would repeat the warning."""
        place = self._places.get(id(formula))
        if place and not (once and (place.file, text) in self._said):
            self._said.add((place.file, text))
            self.warn(place.file, place.line, text, hint)

    @cached_property
    def _places(self) -> dict[int, Span]:
        places = {}
        for entry in self.book.entries:
            section, document, exercise = entry.section, entry.text.document, entry.exercise
            line, offset = section.line, section.start
            for leaf in leaves((*section.title, *section.question, *section.answer)):
                if isinstance(leaf, Formula):
                    line, offset = line + document.text.count("\n", offset, leaf.start), max(offset, leaf.start)
                    places[id(leaf)] = document.locate(line)
            for erratum in exercise.errata:
                for leaf in leaves((*erratum.shown_correction, *erratum.why.en, *erratum.why.zh)):
                    places[id(leaf)] = document.locate(erratum.line)
        return places
