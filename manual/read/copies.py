"""A formula copied from a KaTeX page comes three times: its MathML's text, its TeX, and its visible text."""

import re
from itertools import accumulate

from manual.read.words import FUNCTIONS

_MAX_CHUNKS = 2000
_COMMAND = re.compile(r"\\(?:begin|end)\{\w+\}(?:\{[lcr|]+\})?|\\([A-Za-z]+)")
_TEX_ONLY = re.compile(r"[\\^_]")
_NOT_ALNUM = re.compile(r"[^A-Za-z0-9]")


def middle_copy(run: str) -> tuple[int, int] | None:
    """Where the TeX lies, if the run is three copies of one formula."""
    if not 2 <= run.count(" ") <= _MAX_CHUNKS or _TEX_ONLY.search(run, 0, run.index(" ")):
        return None
    chunks = list(re.finditer(r"\S+", run))
    # The outer copies have the same letters and digits, though not in the same order.
    weights = [sum(ord(character) ** 2 for character in chunk[0] if character.isalnum()) for chunk in chunks]
    tails = {weight: len(chunks) - 1 - index for index, weight in enumerate(accumulate(reversed(weights)))}
    for index, weight in reversed(list(enumerate(accumulate(weights)))):
        if weight and tails.get(weight, 0) > index + 1:
            start, end = chunks[index + 1].start(), chunks[tails[weight] - 1].end()
            if _agree(run[:start], run[start:end], run[end:]):
                return start, end
    return None


def _agree(spoken: str, tex: str, shown: str) -> bool:
    if _TEX_ONLY.search(spoken + shown):
        return False
    if not _TEX_ONLY.search(tex):
        # A row of a matrix may repeat a number.
        return not tex.replace(" ", "").isdigit() and "".join(spoken.split()) == "".join(tex.split()) == "".join(
            shown.split()
        ).replace("−", "-")
    # In "x \cdot x \cdot x" the outer factors are no copies.
    if (len(spoken.split()) == 1 and " " in tex) or spoken.rstrip()[-1] in "=+-" or shown.lstrip()[0] in "=+":
        return False
    letters = _COMMAND.sub(lambda command: command[1] if command[1] in FUNCTIONS else "", tex)
    return sorted(_NOT_ALNUM.sub("", letters)) == sorted(_NOT_ALNUM.sub("", spoken))
