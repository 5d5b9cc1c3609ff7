"""What the formats of one build share."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from manual.cache.recent import FORGETFUL, Recent
from manual.cache.store import Store
from manual.model.document import Formula, Message, leaves
from manual.model.findings import CheckedText
from manual.model.places import Span
from manual.render.book import Part, bind
from manual.render.maths import Maths
from manual.render.options import RenderOptions
from manual.render.pictures import Pictures
from manual.render.theme import Theme


class Job:
    def __init__(
        self, texts: Sequence[CheckedText], out: Path, options: RenderOptions, recent: Recent = FORGETFUL
    ) -> None:
        self.out = out
        self.scratch: Path | None = None  # for temporary files: the next build clears it, if this one is killed
        self.options = options
        self.theme = Theme(options.templates, options.language)
        # Nothing that was made under other options or labels is of use.
        self.recent = recent.made("render", (options, self.theme.labels), lambda: Recent(keeps=recent.keeps))
        self.recent.begin()
        self.book = bind(texts, options, self.theme.labels, self.recent)
        self.maths = self.recent.made("formulas", (), lambda: Maths(Store(options.cache, "render/formulas")))
        self.pictures = Pictures(self.recent)
        self._places: dict[int, dict[int, Span]] = {}  # of each formula, by the identities of its part and of it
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

    def warn_of(
        self, formula: Formula, parts: Sequence[Part], text: str, hint: str = "", *, once: bool = False
    ) -> None:
        """Only for a formula that someone typed in `parts`: the checker's copies of it would repeat the warning."""
        for part in parts:
            if id(part) not in self._places:
                self._places[id(part)] = dict(_formula_places(part))
            place = self._places[id(part)].get(id(formula))
            if place and not (once and (place.file, text) in self._said):
                self._said.add((place.file, text))
                self.warn(place.file, place.line, text, hint)


def _formula_places(part: Part) -> Iterator[tuple[int, Span]]:
    document = part.text.document
    for entry in part.entries:
        section = entry.section
        line, offset = section.line, section.start
        for leaf in leaves((*section.title, *section.question, *section.answer)):
            if isinstance(leaf, Formula):
                line, offset = line + document.text.count("\n", offset, leaf.start), max(offset, leaf.start)
                yield id(leaf), document.locate(line)
        for erratum in entry.exercise.errata:
            for leaf in leaves((*erratum.shown_correction, *erratum.why.en, *erratum.why.zh)):
                yield id(leaf), document.locate(erratum.line)
