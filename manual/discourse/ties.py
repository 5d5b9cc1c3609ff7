"""How the words between two relations tie the second to the first."""

import re

from manual.discourse.cue import Cue

REACHES_BACK = Cue(
    "where with because since here given", "其中 这里 式中 因为", before=r"^\W*", after=r"[^\ue000.。]{0,30}$"
)
WHERE = Cue("where", "其中 式中", before=r"^\W*", after=r"[^\ue000.。]{0,30}$")
RESTRICTS_BACK = Cue("for if when whenever provided", "当 对", before=r"^\W*", after=r"[^\ue000.。]{0,20}$")
SETS_TO_ZERO = Cue(
    r"(?:set(?:ting)?|equat(?:e|ing))~(?:it|this|that|the~\w+)~(?:equal~)?to~(?:zero|0|⟦0⟧)",
    r"令(?:它|其|之|上式|导数|梯度)(?:为|等于)\s*(?:零|0|⟦0⟧)",
)
ALTERNATIVE = Cue("or", "或", before=r"^\W*", after=r"\W*$")
LISTED = Cue("or and", "或者? 和 与 [,;，、；]", before=r"^\W*", after=r"\W*$")
GIVES_ROOT = Cue("when iff exactly~when if~and~only~if", before=r"^[ ,]*", after=r"[ ,]*$")

# All that may stand between an equation and the next for the second to rest on the first alone.
_MANIPULATION = r"""
so thus hence therefore then consequently this that which it these those we us i you can could will now next first
finally give gives giving get gets getting obtain yields yielding implies leaves leaving becomes become means
follows have has find see conclude simplify simplifies simplifying simplified rearrange rearranging rearranged
rearranges reduces reduce results result resulting leads equivalently equivalent is are be as to by of the a an on
in into from for with out up down and both each side sides left right hand term terms like all everything one
equation equations inequality expression further again divide dividing divided multiply multiplying multiplied add
adding subtract subtracting expand expanding expands collect collecting combine combining move moving isolate
isolating solve solving cancel cancelling canceling clear clearing cross factor factors factoring factored
distribute distributing through denominator denominators fraction fractions common squaring square taking take root
logarithms logarithm log logs natural rewrite rewriting rewritten written write completing complete quadratic
formula using use form standard solution solutions roots two its value values let s step eliminate rid vice versa
whose setting set equal zero derivative gradient constant or when operations gathering bring bringing
"""
_WORDS = frozenset(_MANIPULATION.split())
_MANIPULATION_ZH = re.compile(
    "所以|因此|于是|从而|那么|进而|由此|可以|我们|也就是|移项|整理|化简|合并同类项|去分母|去括号|展开|两边|两端|同时|[同乘除]以|[左右]乘|加上|减去|平方|开方|取对数"
    "|因式分解|配方|求根公式|等式|方程|上式|两个|等价于|等于|导数|梯度|[则得故即可知有解到出的根为是就再并后同乘除令它其之零了此亦或]"
)
_ASIDE = re.compile(r"⟦[^⟧]*⟧|[\W\d_]+")


def only_manipulates(gap: str) -> bool:
    words = _ASIDE.sub(" ", _MANIPULATION_ZH.sub(" ", gap)).split()
    return len(gap) < 240 and all(word in _WORDS or (len(word) == 1 and word.isascii()) for word in words)


def has_words(gap: str) -> bool:
    """Beyond those that only make a list."""
    words = re.sub("⟦[^⟧]*⟧|和", " ", gap)
    return re.search(r"[a-z]{2}(?<!and)(?<!or)\b|[⇒一-鿿]", words) is not None
