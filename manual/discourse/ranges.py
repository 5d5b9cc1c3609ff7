"""Sentences that claim a relation for a whole range, and say nothing else that could narrow it."""

import re

from manual.discourse.cue import HERE, Cue
from manual.discourse.roles import role_of

_FOR = Cue("for", "对 任意")
_EXISTS = Cue("there~(?:is|are|exists?) some", "存在")
# Any other word may be a condition, as in "for all large n" or "when they are parallel".
_RANGE_WORDS = Cue(
    r"""
    for all every any each an? two and in we have get it holds that always real complex positive negative non-?negative
    non-?zero square column numbers? integers? vectors? matri(?:x|ces)
    """,
    "对于? 任意的? 一切 所有 [正负实复整方列] 非[负零] 数 向量 矩?阵 [和与及] [都均总恒]?有 [都均总恒]?成立 ⟦[^⟧]*⟧",
)


def is_unqualified(before: str, after: str) -> bool:
    sentence = f"{before}{HERE}{after}"
    if not (opening := _FOR.pattern.search(sentence)) or _EXISTS.found_in(sentence):
        return False
    if role_of(before[: opening.start()], after) not in ("state", "claim"):  # as in "suppose that for all x"
        return False
    return not re.search(r"[^\W\d]", _RANGE_WORDS.pattern.sub("", sentence[min(opening.start(), len(before)) :]))
