"""What a sentence does with a relation: lays it down, draws it from what went before, aims at it, or rejects it."""

import re
from typing import Literal

from manual.discourse.cue import CHAIN, Cue

# `state` is a relation with no word to say what it is.
Role = Literal["assume", "define", "state", "claim", "goal", "quote"]

_CONCLUDES = Cue(
    r"""
    so(?!~that) thus hence therefore then gives? giving get getting obtain yields? yielding implies leaves? becomes?
    means follows consequently simplif(?:y|ies|ying) rearranging equivalently or~equivalently reduces? find(?=~that)
    (?<=we\s)find (?<=we\s)have results?~in leads?~to (?:roots?|solutions?)~(?:are|is) factors?(?:~as)? factoring
    vice~versa answer~is
    """,
    r"""
    (?<![准法规原正否])则(?!化) 时\s*[，,] (?<!使)得 所以 因此 故 即(?!使) 于是 从而 可知 那么 就有 推出 ⇒ [根解]为
    [根解]是 变成 化为 答案 (?<![所没含具只])有
    """,
)
_ASSERTS = Cue(
    r"since because (?:not(?:e|ice)|observe|recall|see)~that expand\w* clearly", "因为 由于 注意到 显然 展开"
)
_DEFINES = Cue("define[ds]? denote[ds]? write", "记(?!得) 定义")
_CONDITIONAL = Cue("if when whenever provided unless until", "若 如果 假如 (?<![相应])当(?![作成然做前])")
_STIPULATES = Cue(
    r"""
    let(?!~us|'s) suppose assum(?:e|ing) given(?!~by) where set solve(?!~for) such~that so~that subject~to s\.t
    satisf(?:y|ies|ying) put take choose consider seek look(?:ing)?~for need want requir(?:e|es|ing) must told here
    """,
    "设 令 假[设定] 已知 满足 其中 使得 取(?!对数|期望|得) 要求 求解 需要 希望 这里",
)
# These lay down only the relation that comes straight after them.
_INTRODUCES = Cue(
    r"""
    setting solv(?:es|ing) taking substitut(?:e|ing) plug(?:ging)?(?:~in)? equations? conditions? constraints? case
    know(?:ing)?(?:~that)? line curve plane circle parabola ellipse system inequality recurrence with for at
    for~(?:all|every|any|each|some) exists?
    """,
    "方程组? 条件 约束 不等式 代入 带入 [把将] 任意的? 存在 对于?",
    after=r"(?:\s+(?:is|are)|[为是])?[\s:：]*(?=\ue000|$)",
)
_AIMS = Cue(r"prove show(?!s) verify whether", "证明(?![:：]) 求证 验证 是否 要证")
# In the order in which they win a tie.
_LEADS: tuple[tuple[Cue, Role], ...] = (
    (_AIMS, "goal"),
    (_DEFINES, "define"),
    (_STIPULATES, "assume"),
    (_CONDITIONAL, "assume"),
    (_INTRODUCES, "assume"),
    (_CONCLUDES, "claim"),
    (_ASSERTS, "state"),
)
_RESTATES = Cue("equivalently means that~is i\\.e", "即(?!使)")
_SUPPOSES = Cue(
    r"""
    if when whenever case try(?:ing)? test(?:ing)? check(?:ing)? for at example suppose plug(?:ging)?
    substitut(?:e|ing)
    """,
    "若 如果 假如 当 例如 比如 代入 带入",
)
_CLAUSE_END = re.compile(r"[,，:：]")
_OWN_CLAUSE = re.compile(r"\s*(?!and |with |[且并和])(?:(?:[a-z]+ +){5}|[一-鿿]{8})")
_LIST = re.compile(r"(?:[\s,，、;；]|\band\b|\bor\b|[和与且或]|⟦[^⟧]*⟧|\ue000)*")

_REFUSALS = r"""
contradict\w* impossible absurd false wrong(?:ly)? incorrect(?:ly)? erroneous\w* fallacy invalid nonsense untrue
(?:not|n't|never)~(?:\w+~)?(?:true|hold|possible|valid|correct|work|satisf\w+|the~case|a~solution|equal|right|follow)
no~(?:\w+~)?solutions? extraneous inconsistent should~(?:be|read|have) correct~(?:value|answer|result|formula|form)
"""
_REFUSALS_ZH = r"矛盾 不成立 不可能 并非 不对 不正确 不满足 无解 舍去 增根 应该?[为是] 正确的[是值答结] 是错"
_REJECTS = Cue(
    _REFUSALS
    + r"""
    mistake\w* cannot can't fails? reject\w* whether would tempt\w+ naive\w* misconception isn't violat\w+ typo claims?
    (?:an|common|the)~error misprint\w* blunder candidates? check~(?:each|both|them) (?:students?|people)~often
    """,
    _REFUSALS_ZH + r" (?<![分交])错(?![误]?率|的样本|位|分) 是否 假如 不能 不等于 误以为 误写 误算"
    " 不一定 未必 写的是 印成 检验 验根",
)
_DENIES = Cue("does~not doesn't is~not has~no", before=r"^\W*(?:which\s+)?")
# The next sentence counts only where it is a verdict on this one: a pointer, and few words before the refusal.
_VERDICT = Cue(
    _REFUSALS,
    _REFUSALS_ZH,
    before=r"^\W*(?:(?:but|however|so|hence|thus)\W+)?"
    r"(?:(?:this|that|which|it|these|an?|the)\s+(?:(?:\w+\s+){0,2}(?:is|are|was|be|gives|to|has|does)\s*(?:\w+\s+){0,2})?"
    r"|(?:这|但|然而|显然|上式)[^，。]{0,14})?",
)


def _lead(before: str) -> tuple[Role, Cue | None, str]:
    """By the last cue before the relation; also that cue, and the words since."""
    end, role, cue = max(((cue.last_in(before), role, cue) for cue, role in _LEADS), key=lambda found: found[0])
    return (role, cue, before[end:]) if end >= 0 else ("state", None, before)


def role_of(before: str, after: str) -> Role:
    """From the words of the relation's own sentence."""
    role, cue, since = _lead(before)
    if role != "assume" or not _CLAUSE_END.search(since):
        return role
    is_listed = _LIST.fullmatch(since) is not None
    if cue is _CONDITIONAL or (cue is _INTRODUCES and CHAIN in since):
        # In "if P, Q" the second is the consequence, unless another follows.
        return "assume" if is_listed and (CHAIN in after or _CONCLUDES.found_in(after)) else "state"
    # A later clause with something of its own to say is past the reach of "let".
    clauses = _CLAUSE_END.split(since.rstrip(" :：\n"))[1:]
    return "state" if any(map(_OWN_CLAUSE.match, clauses)) else role


def restates(before: str) -> bool:
    """Does "that is" bring it in as another form of something laid down?"""
    without = _RESTATES.pattern.sub(" ", before)
    return without != before and _lead(without)[0] in ("assume", "define")


def is_supposed(before: str) -> bool:
    """Is it laid down only for a case?"""
    return _SUPPOSES.found_in(before)


def is_rejected(before: str, after: str, following: str) -> bool:
    return (
        _REJECTS.found_in(before)
        or _REJECTS.found_in(after)
        or _DENIES.found_in(after)
        or after.rstrip().endswith(("?", "？"))
        or _VERDICT.found_in(following)
    )
