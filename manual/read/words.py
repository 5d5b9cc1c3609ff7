"""Telling words from maths."""

import re


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FUNCTIONS = word_set(
    "sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan log lg ln exp max min arg argmax argmin lim sup "
    "inf det tr rank dim diag var cov gcd lcm mod sqrt sign sgn softmax"
)
# Other short runs of letters (xy, dx, abc) are products.
_SHORT_WORDS = word_set(
    "am an as at be by do eg eq go he ie if in is it me my no of oh ok on or so to up us vs we add ago all and any "
    "are ask bad big box boy but buy can car cut day did due end eqn etc far few fig fit fix for get got had has "
    "her him his how iff its job key law let lie low man may men met new non nor not now odd off old one our out "
    "own pay per put ran red ref row run saw say see set she six sub sum tax ten the too top try two use via was "
    "way who why win yes yet you"
)
_BRACED = re.compile(r"\{[^{}]*\}")
_WORD = re.compile(r"(?<![^\s(])[A-Za-z][a-z]+(?![^\s.,;:!?)])")


def is_word(letters: str) -> bool:
    lower = letters.lower()
    if len(letters) <= 3:
        return lower in _SHORT_WORDS and not letters.isupper()
    return lower not in FUNCTIONS


def outside_braces(tex: str) -> str:
    """Words in braces are usually the argument of \\text."""
    return _BRACED.sub("0", _BRACED.sub("0", tex))


def count_words(tex: str) -> int:
    return sum(map(is_word, _WORD.findall(outside_braces(tex))))
