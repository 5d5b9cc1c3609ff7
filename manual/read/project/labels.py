"""Labels, and the references to them, which are filled in once every label is known."""

import re

from manual.read.project.counters import Counters
from manual.read.project.expander import Expander, Use, named
from manual.read.references import Target, link_key, printed
from manual.read.traced import Edit, Traced

_CURRENT = "current label"  # kept among the meanings, since it ends with its group
_HOLE = re.compile("\0([0-9]+)\0")  # No text holds this character: it is dropped when a file is read.


class Labels:
    def __init__(self, tex: Expander, counters: Counters) -> None:
        self.tex = tex
        self.counters = counters
        self.targets: dict[str, Target] = {}
        self.waiting: list[tuple[str, int]] | None = None  # in a row of a display, whose number comes at its end
        self._holes: list[tuple[Use, str, str]] = []  # each reference, its key, and a format for what it prints
        tex.anywhere["\\refstepcounter"] = lambda use: self.step(use, tex.word(use))
        tex.in_body |= named(
            {"label": self.label, "ref eqref cref Cref autoref pageref nameref vref": self.reference}
            | {"crefrange Crefrange": self.reference, "hyperref": self.link}
        )

    def step(self, use: Use, counter: str, kind: str = "") -> str:
        self.counters.step(counter)
        number = self.counters.shown(use, counter)
        self.point_at(number, kind or counter)
        return number

    def point_at(self, number: str, kind: str) -> None:
        """Have the labels that follow stand for a number."""
        self.tex.meanings.define(_CURRENT, f"{kind}\n{number}")

    def label(self, use: Use) -> None:
        self.tex.stream.option()
        key = link_key(self.tex.word(use))
        if self.waiting is not None:
            self.waiting.append((key, use.start))
        else:
            self.bind(key, use.start)

    def bind(self, key: str, offset: int) -> None:
        current = self.tex.meanings.table.get(_CURRENT, "")
        kind, _, number = str(current).partition("\n")
        self.targets[key] = Target(number, kind, offset)

    def reference(self, use: Use) -> None:
        self.tex.stream.flag()
        keys = self.tex.word(use).split(",") if "cref" in use.name.lower() else [self.tex.word(use)]
        is_range = use.name.endswith("range")
        keys += [self.tex.word(use)] if is_range else []
        use = self.tex.whole(use)._replace(name=use.name.removesuffix("range"))
        for index, key in enumerate(map(link_key, keys)):
            joint = "" if not index else " to " if is_range else " and " if index == len(keys) - 1 else ", "
            if not self.tex.maths:
                form = f"{joint}\\href{{#{key}}}{{\0}}"
            else:  # The space keeps it from being taken for the number of its own row.
                form = f"{joint}\0" if self.tex.in_words else f"\\text{{{joint}\0}}\\,"
            self.tex.say(use, f"\0{len(self._holes)}\0")
            self._holes.append((use, key, form))

    def link(self, use: Use) -> None:
        self.tex.say(use, f"\\href{{#{link_key(self.tex.option(use))}}}" * (not self.tex.maths))

    def resolved(self, traced: Traced) -> Traced:
        unknown: dict[str, Use] = {}

        def fill(hole: re.Match[str], is_outer: bool = True) -> str:
            use, key, form = self._holes[int(hole[1])]
            if (target := self.targets.get(key)) is None:
                unknown.setdefault(key, use)
                target = Target(key.replace("_", "\\_").replace("&", "\\&"), "", 0)
            # A tag may itself hold a reference.
            number = _HOLE.sub(lambda inner: fill(inner, False) if is_outer else "", target.number)
            words = printed(use.name[1:], target._replace(number=number))
            return form.replace("\0", words) if is_outer else words

        result = traced.edited([Edit(*hole.span(), fill(hole)) for hole in _HOLE.finditer(traced.text)])
        if unknown:
            (key, use), others = next(iter(unknown.items())), len(unknown) - 1
            text = f"no label is called {key}" + f", nor are {others} more that are referred to" * bool(others)
            self.tex.report(use, text, "such a reference prints its key", "warning")
        return result
