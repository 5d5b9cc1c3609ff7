"""What texts and chapters are called, for a reader and in an address."""

import re
from collections import Counter
from collections.abc import Sequence
from zlib import crc32

from manual.render.theme import Labels

_CHAPTER = re.compile(r"(?i)(?:chapter|chap|ch|c)[ ._-]*0*(\d+)(?:[ ._-]+(\D.*))?")
_NUMBER = re.compile(r"[A-Z]?\.?\d+(?:[.-]\d+)*")


def chapter_title(name: str, labels: Labels) -> str:
    """A folder or a file called "chap03" is "Chapter 3"."""
    found = _CHAPTER.fullmatch(name)
    if not found:
        return name
    rest = re.sub("[_-]+", " ", found[2] or "")
    return labels["chapter-n"].replace("{}", found[1]) + (labels["colon"] + rest if rest else "")


def text_title(name: str, ids: Sequence[str], labels: Labels) -> str:
    """A file that only a number names is the exercise, or the section, of that number."""
    if _NUMBER.fullmatch(name) and ids:
        if list(ids) == [name]:
            return labels["exercise-n"].replace("{}", name)
        if all(re.match(rf"{re.escape(name)}\D", each) for each in ids):
            return labels["chapter-n" if name.isdigit() else "section-n"].replace("{}", name)
    return chapter_title(name, labels)


class Anchors:
    """Made of names, not of positions, so that a link survives edits elsewhere."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def new(self, prefix: str, name: str, within: str = "") -> str:
        """`within` names what holds it, which tells it from an earlier one of the same name."""
        anchor = "-".join([prefix, *_slug(name)])
        if self._used[anchor] and within:
            anchor = "-".join([anchor, "in", *_slug(within[:60])])
        self._used[anchor] += 1
        return anchor if self._used[anchor] == 1 else f"{anchor}_{self._used[anchor]}"


def _slug(name: str) -> list[str]:
    """Letters that an address cannot hold still tell two names apart."""
    others = "".join(letter for letter in name if letter.isalnum() and not letter.isascii())
    return re.findall(r"[a-z0-9]+", name.lower()) + [f"{crc32(others.encode()):08x}"[:6]] * bool(others)
