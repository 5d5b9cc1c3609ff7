"""Masked LaTeX to pylatexenc's nodes, with what is not closed reported and set aside first."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from pylatexenc.latexwalker import LatexToken, LatexWalker, get_default_latex_context_db
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from manual.read.prose import MASK
from manual.read.source import Source

Node = Any  # pylatexenc has no types

_STRUCTURE = re.compile(
    r"\\(begin|end)\b ?(?:\{([\w* ._-]+)\})?|\\verb\b|\\[()\[\]]|\\(?:[A-Za-z]+|[\s\S])?|[{}$%]|\n[ \t]*\n"
    r"|(?P<words>[^\\{}$%\n\[\]]{1,2000})"
)
_LONE_BRACKET = re.compile(r"\[(?!(?:[^\[\]{}]|\{[^\[\]{}]{0,200}\}){0,200}\])")
_WORDS = re.compile(rf"(?<=[\w{MASK}?])[\w{MASK}?](?:[\w{MASK}?.,]| (?=[\w{MASK}?]))*")
_ENVIRONMENTS = {
    **dict.fromkeys(("tabular", "longtable", "minipage", "subfigure"), "[{"),
    **dict.fromkeys(("tabularx", "tabular*", "wrapfigure"), "{[{"),
    **dict.fromkeys(("multicols", "spacing"), "{"),
    **dict.fromkeys(("quote", "quotation", "center", "abstract"), ""),
    **dict.fromkeys(("CJK", "CJK*"), "{{"),
}


class _Walker(LatexWalker):  # type: ignore[misc]
    def get_token(self, pos: int, *arguments: Any, **options: Any) -> Any:
        """The rest of a run of words as one token. One for each character is several times slower."""
        if run := _WORDS.match(self.s, pos):
            return LatexToken(tok="char", arg=run[0], pos=pos, len=len(run[0]), pre_space="")
        return super().get_token(pos, *arguments, **options)


def make_context(macros: Mapping[str, str]) -> Any:
    """`macros` gives the arguments of each command, as in "*[{"."""
    context = get_default_latex_context_db()
    specs = [MacroSpec(name, arguments) for name, arguments in macros.items()]
    environments = [EnvironmentSpec(name, arguments) for name, arguments in _ENVIRONMENTS.items()]
    context = context.filter_context(keep_which=["macros", "specials"])
    context.add_context_category("manual", macros=specs, environments=environments, prepend=True)
    context.set_unknown_environment_spec(EnvironmentSpec("", "["))
    return context


def parse_nodes(source: Source, masked: str, context: Any) -> Iterator[tuple[int, list[Node]]]:
    """Runs of nodes, each with the offset that its positions count from."""
    text, cuts = _balanced(source, masked)
    # The parser takes quadratic time, so it gets one paragraph at a time.
    for first, last in pairwise([*cuts, len(text)]):
        yield first, _Walker(text[first:last], context, tolerant_parsing=True).get_latex_nodes()[0]


def _balanced(source: Source, masked: str) -> tuple[str, list[int]]:
    """The text with unmatched marks as letters, and the ends of the paragraphs that lie in no group."""
    text = list(_LONE_BRACKET.sub("?", masked))
    opened: list[re.Match[str]] = []
    cuts = [0]

    def defuse(match: re.Match[str], problem: str = "") -> None:
        text[match.start() : match.end()] = "?" * len(match[0])
        if problem:
            source.warn(match.start(), f"{match[0]} {problem}")

    for match in _STRUCTURE.finditer(masked):
        if match[0] == "{" or (match[1] == "begin" and match[2]):
            opened.append(match)
            source.check_nesting(len(opened) - masked.startswith("{}", match.start()), match.start())
        elif match[0] == "}" or match[2]:
            depth = next((at for at in reversed(range(len(opened))) if opened[at][2] == match[2]), None)
            if depth is None:
                defuse(match, "closes nothing")
                continue
            for inner in opened[depth + 1 :]:
                defuse(inner, "is not closed")
            del opened[depth:]
        elif match["words"] or match[0][0] == "\n":
            # A long paragraph is cut inside its words, where no command can lose an argument.
            bracketed = masked[match.start() - 1] == "[" or not match[0][:2].strip()
            if not opened and (
                not match["words"] or (len(match[0]) > 1 and not bracketed and match.end() - cuts[-1] > 4000)
            ):
                cuts.append(match.start() + 1 if match["words"] else match.end())
        elif match[1] or match[0] in ("$", "%", "\\", "\\verb", "\\(", "\\)", "\\[", "\\]"):
            defuse(match)
            if not opened and match.end() - cuts[-1] > 4000:
                cuts.append(match.end())
    for inner in opened:
        defuse(inner, "is not closed")
    return "".join(text), cuts
