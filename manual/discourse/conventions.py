"""Conventions that a text declares in words: its unit of angle, the base of its logarithms, its layout of gradients."""

import re

from manual.model.verdicts import Convention

_BASE = r"log[^.。]{{0,40}}base[\s⟦-]*(?:{0})\b|base[\s⟦-]*(?:{0})\b⟧?\s*log|以\s*⟦?(?:{0})⟧?\s*为底"
_DECLARATIONS: dict[tuple[Convention, str], str] = {
    ("angle", "radians"): r"\bin radians\b|\bradian measure|弧度制",
    ("angle", "degrees"): r"\b(?:is|are|angles?|measured) in degrees\b|角度制",
    ("logarithm", "e"): r"natural log|\bin nats\b|自然对数|" + _BASE.format("e"),
    ("logarithm", "2"): r"binary log|\bin bits\b|" + _BASE.format("2|two"),
    ("logarithm", "10"): r"common log|常用对数|" + _BASE.format("10|ten"),
    ("layout", "denominator"): r"denominator layout|分母布局",
    ("layout", "numerator"): r"numerator layout|分子布局",
}
_ANY = re.compile("log|radian|degrees|layout|bits|nats|为底|对数|度制|布局")


def declared(lowered: str) -> dict[Convention, str]:
    """Words that name two options of one convention compare them, and declare neither."""
    if not _ANY.search(lowered):
        return {}
    found = [pair for pair, words in _DECLARATIONS.items() if re.search(words, lowered)]
    return {name: option for name, option in found if sum(other == name for other, _ in found) == 1}
