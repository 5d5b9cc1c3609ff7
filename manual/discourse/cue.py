"""A set of words, in English and Chinese.

It is matched against a section's script: its prose, with ⟦tex⟧ for a bare expression and CHAIN for a relation.
"""

import re
from functools import cached_property

CHAIN = "\ue000"
HERE = "\ue001"  # the relation that is asked about


class Cue:
    """English words match whole, in lower case. Patterns compile on first use, for a quick start."""

    def __init__(self, english: str, chinese: str = "", *, before: str = "", after: str = "") -> None:
        words = "|".join(word.replace("~", r"\s+") for word in english.split())
        self.source = rf"{before}(?:{'|'.join([rf'(?<![a-z])(?:{words})(?![a-z])', *chinese.split()])}){after}"

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.source)

    def found_in(self, lowered: str) -> bool:
        return self.pattern.search(lowered) is not None

    def last_in(self, lowered: str) -> int:
        """Where the last match ends, or -1."""
        return max((match.end() for match in self.pattern.finditer(lowered)), default=-1)
