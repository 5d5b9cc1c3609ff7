"""Sectioning commands with their numbers, and the commands that only arrange a page."""

import re

from manual.read import latex_commands as known
from manual.read.project.environments import Environments
from manual.read.project.expander import Expander, Use, named
from manual.read.project.labels import Labels
from manual.read.project.lists import Lists

_AMOUNT = r"[-+]?\s*(?:[\d.]*\s*\\[A-Za-z@]+|[\d.]+\s*(?:true)?(?:pt|em|ex|mm|cm|in|bp|pc|mu|sp|fil+))"
_GLUE = re.compile(rf"=?\s*{_AMOUNT}(?:\s*(?:plus|minus)\s*{_AMOUNT})*")
_DEPTHS = {name: level - 1 for name, level in known.HEADINGS.items()}


class Headings:
    def __init__(self, tex: Expander, labels: Labels, lists: Lists, environments: Environments) -> None:
        self.environments = environments
        self.tex = tex
        self.labels = labels
        self.lists = lists
        self.in_main_matter = True
        tex.in_body |= named(
            {
                " ".join(known.HEADINGS): self.heading,
                "part bonuspart": self.part,
                "frontmatter mainmatter backmatter": self.matter,
                "hskip vskip kern mskip mkern parindent parskip baselineskip itemsep tabcolsep arraycolsep": self.glue,
            }
        )

    def heading(self, use: Use) -> None:
        tex, name, counters = self.tex, use.name[1:], self.labels.counters
        starred = tex.stream.flag()
        tex.stream.option()
        if name == "chapter":
            counters.use_chapters()
        is_numbered = not starred and self.in_main_matter and _DEPTHS[name] <= counters.values["secnumdepth"]
        number = self.labels.step(use, name) if is_numbered else ""
        # A heading inside an exercise or its solution does not end it.
        opener = f"\\manualcaption{{{number} " if self.environments.is_in_exercise else f"\\{name}[{{{number}}}]{{"
        tex.say(use, opener, tex.expanded(use, tex.stream.argument()), "}")

    def part(self, use: Use) -> None:
        """Of an exam's question, or of a book."""
        if self.lists.open:
            self.lists.item(use)
        else:
            self.tex.stream.skip("*[")
            top = "chapter" if self.labels.counters.has_chapters else "section"
            self.tex.push(use, f"\\{top}*{{", self.tex.stream.argument(), "}")

    def matter(self, use: Use) -> None:
        self.in_main_matter = use.name == "\\mainmatter"

    def glue(self, use: Use) -> None:
        amount = self.tex.stream.match(_GLUE)
        if use.name[1:] in ("hskip", "kern", "mskip", "mkern") and amount and "-" not in amount[0]:
            is_wide = use.name == "\\hskip" and self.tex.maths
            self.tex.say(self.tex.whole(use), "\\quad " if is_wide else "\\," if self.tex.maths else " ")
