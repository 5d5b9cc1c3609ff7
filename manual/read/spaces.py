"""Invisible characters, which the text is read without."""

import re

from manual.model.document import Repair
from manual.model.places import Lines
from manual.read.traced import Edit, Traced

_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u2028\u2029\x85\x0b\x0c]")
# Joiners matter in emoji and in scripts such as Persian.
_ZERO_WIDTH = re.compile(
    "[\u200b\u200e\u200f\u2060-\u2064\ufeff\xad]|(?<![\u0600-\u0dff\U0001f000-\U0001faff])[\u200c\u200d]"
)
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}m")  # of a text that was saved from a terminal
_CONTROL = re.compile("[\x00-\x06\x0e-\x1a]")
_DROPPED = {"zero-width": _ZERO_WIDTH, "colour-code": _COLOUR, "control-character": _CONTROL}


def cleaned(typed: str, start: int = 0) -> Traced:
    dropped = (Edit(*match.span()) for pattern in _DROPPED.values() for match in pattern.finditer(typed))
    return Traced.of(_ODD_SPACE.sub(" ", typed), start).edited(dropped)


def invisible_repairs(typed: str, lines: Lines) -> list[Repair]:
    found = (
        Repair(lines.at(match.start()), rule, f"U+{ord(match[0][0]):04X}{match[0][1:]}", " " * (rule not in _DROPPED))
        for rule, pattern in ({"odd-space": _ODD_SPACE} | _DROPPED).items()
        for match in pattern.finditer(typed)
    )
    return list(dict.fromkeys(found))
