"""What a section takes from the rest of its text: the equations that it cites, and the conventions of the preamble."""

import re

from manual.discourse.conventions import declared
from manual.model.document import Document, Formula, Text, leaves
from manual.model.verdicts import Background, Convention

MAX_CITED = 8
_NUMBER = r"(?:[A-Z]\.)?\d+(?:[.-]\d+)*[a-z]?|\*{1,3}"
_CITATION = re.compile(
    rf"[(（]\s*({_NUMBER})\s*[)）]|(?:\b[Ee]q(?:uation|n)?s?\.?|式)\s*({_NUMBER})",
)
_IN_FORMULA = re.compile(r"\\(?:text|overset|stackrel)\{([^{}]*)\}")
# A number that opens a paragraph labels a part.
_LABEL = re.compile(r"^\s*[(（]\w+[)）]", re.M)


def cited_in(words: str) -> list[str]:
    return [bracketed or named for bracketed, named in _CITATION.findall(words)]


def without_labels(words: str) -> str:
    return _LABEL.sub("", words)


def backgrounds(document: Document) -> dict[int, Background]:
    """By the start of their sections. Each holds only what its section uses, so that a cache can be keyed on it."""
    numbered: dict[str, str] = {}
    conventions: dict[Convention, str] = {}
    found = {}
    for section in document.sections:
        parts = list(leaves((*section.title, *section.question, *section.answer)))
        formulas = [part for part in parts if isinstance(part, Formula)]
        prose = "".join(part.text if isinstance(part, Text) else "\n" if part is None else "·" for part in parts)
        own = {tag.strip("()（） "): formula.tex for formula in formulas for tag in formula.tags}
        cited: list[str] = []
        if numbered:
            remarks = [remark for formula in formulas for remark in _IN_FORMULA.findall(formula.tex)]
            cited = cited_in(" ".join([without_labels(prose), *remarks]))
        numbers = [number for number in dict.fromkeys(cited) if number in numbered and number not in own]
        equations = tuple((number, numbered[number]) for number in numbers[:MAX_CITED])
        if equations or conventions:
            found[section.start] = Background(equations, tuple(sorted(conventions.items())))
        numbered |= own
        if section.id is None:
            conventions |= declared(prose.lower())
    return found
