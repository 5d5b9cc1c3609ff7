"""What words say of the symbols that they name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from manual.discourse.cue import Cue
from manual.syntax import names
from manual.syntax.chains import expressions
from manual.syntax.tree import Syntax, fn, integer

_SYMBOLS = r"(?:⟦[^⟧]{1,60}⟧[\s,，、]*(?:and|和|与|及)?\s*){1,8}"
_SIZE = r"⟦(\w|\d+)\\times ?(\w|\d+)⟧"
_DESCRIPTION = rf"(?:{_SIZE}|[^⟦⟧\ue000,，.。;；:：\n]){{1,45}}"
_DESCRIBED_AFTER = re.compile(
    rf"(?P<symbols>{_SYMBOLS})(?:is |are |be |[都均]?[是为]|[都均]|相互|(?=可逆|正定|对称))(?P<words>{_DESCRIPTION})"
)
_DESCRIBED_BEFORE = re.compile(
    rf"(?P<words>(?:{_SIZE}\s*)?(?:(?:[A-Za-z-]+ ){{0,2}}(?:matri(?:x|ces)|vectors?|integers?"
    r"|numbers?|variables?|scalars?|functions?|maps?|operators?|complex|invertible|positive|negative|odd|even) "
    rf"|[一-鿿]{{0,4}}(?:矩阵|方阵|向量|整数|正数|实数|复数|变量|函数)\s*))(?P<symbols>{_SYMBOLS})"
)
_MOMENT = re.compile(r"(mean|variance|均值|期望|方差)(?: matrix|矩阵)?\s*[为是]?\s*⟦([^⟧]{1,40})⟧")
_WITH_MOMENTS = re.compile(
    r"⟦([^⟧]{1,40})⟧[^⟦\ue000.。]{1,40}?((?:(?:mean|均值|期望|variance|方差)[^⟦]{0,9}⟦[^⟧]{1,40}⟧(?:[^⟦]{0,9}?(?=variance|方差))?){1,2})"
)
_DESCRIBING = re.compile(r"⟧\s*(?:is|are|be|[都均是为相可正对])|(?:[xsrednp] |[阵量数]\s*)⟦")
_ENDS_DESCRIPTION = re.compile(
    r" (?:and|of|with|that|which|such|so|in|for|to|when|if|then|whose|on|than|or) .*|的(?=.*的).*"
)
_TRAITS = {
    "definite": Cue(r"positive[\s-]+(?:semi-?)?definite covariance~matrix precision~matrix", "正定 协方差矩阵"),
    "symmetric": Cue(r"(?<!skew-)(?<!anti-)symmetric", "(?<!反)对称"),
    "orthogonal": Cue("(?:orthogonal|rotation)~matri(?:x|ces) orthogonal(?!~to)", "正交(?:矩)?阵"),
    "diagonal": Cue("diagonal~matri(?:x|ces) diagonal(?=\\W*$)", "对角(?:矩)?阵"),
    "matrix": Cue("matri(?:x|ces)", "矩阵 方阵"),
    "vector": Cue("vectors?", "向量"),
    "scalar": Cue("scalars? numbers? constants?(?!~(?:vec|mat))", "标量 实数 常数(?![方矩向])"),
    "integer": Cue("integers? whole~numbers? natural~numbers?", "整数 自然数"),
    "odd": Cue("odd(?!~function)", "奇数"),
    "even": Cue("even(?!~(?:function|if|though|when))", "偶数"),
    "positive": Cue(r"positive(?![\s-]+(?:semi|definite|class|example))", "正实?数 正整数 为正 是正的"),
    "nonnegative": Cue("non-?negative", "非负"),
    "negative": Cue("(?<!non-)negative", "(?<!非)负实?数 负整数 为负"),
    "complex": Cue("complex", "复数"),
    "random": Cue("random", "随机"),
    "function": Cue("functions?", "函数"),
}
_OPERATOR = Cue("invertible non-?singular operators? linear~(?:maps?|transformations?)", "可逆 算子 线性(?:变换|映射)")
# Words that describe a symbol without restricting it.
_HARMLESS = Cue(
    r"""
    an? the all both any two some are is be for let and column row square constant fixed given real arbitrary invertible
    non-?singular non-?zero independent variables? positive[\s-]+(?:semi-?)?definite full(?:~column|~row)?~rank
    """,
    "的 一个 任意 可逆 常数? [行列]?满秩 非零 实 列 阶 维 变量 独立 ⟦[^⟧]*⟧",
)
# Facts that restrict a symbol in ways that the checker does not model.
RESTRICTS = Cue(
    r"""
    roots? unity unit~(?:vector|length|norm|circle) normali[sz]ed orthonormal perpendicular parallel eigen\w+
    idempotent projection nilpotent commut\w+ indicator one[\s-]hot bernoulli(?!~(?:num|ineq|poly)) binary
    orthogonal~to are~orthogonal labels? centered centred zero[\s-]mean mean~zero unbiased uncorrelated
    standardi[sz]ed sums?~(?:up~)?to add~up~to triangle(?!~inequality) angles complementary supplementary
    progression (?:arithmetic|geometric)~sequence are~reciprocals lies?~on optim(?:al|um) stationary periodic
    (?:odd|even)~function skew\S* similar collinear permutation stochastic disjoint exclusive
    """,
    r"""
    的根 两根 单位(?:向量|长度|圆|根) 归一 标准化 中心化 垂直 平行 特征(?:值|向量) 幂等 投影 可交换 指示 独热
    伯努利(?:分布|变量|试验) 标签 只取 零均值 均值为\s*(?:零|0) 无偏 不相关 之和为 和为 三角形 互[为补余斥]
    等[差比]数列(?!求和) 最优 周期 [奇偶]函数 反对称 相似 共线
    """,
)
_BECAUSE = Cue("since because as", "因为 由于", after=r"[^\ue000.。]{0,60}")
_INDEPENDENT = Cue("independent", "(?<!不)(?<!条件)独立")
_NOT_PLAINLY = re.compile(r"conditional|given|\bnot\b|linear|线性")


class Description(NamedTuple):
    symbols: tuple[Syntax, ...]
    traits: frozenset[str]
    shape: tuple[str, str] | None
    are_independent: bool
    is_understood: bool  # False if the words say more than all this, as in "H is the hat matrix"
    position: int  # in the script


def bare_symbols(script: str) -> set[str]:
    return names.mentioned(*(tree for tex in re.findall("⟦(.*?)⟧", script) for tree in expressions(tex)))


def explained(before: str) -> set[str]:
    """The symbols of which a reason in words is given, as in "since H is a projection"."""
    reasons = (match.span() for match in _BECAUSE.pattern.finditer(before.lower()))
    return {name for start, end in reasons for name in bare_symbols(before[start:end])}


def descriptions(script: str) -> Iterator[Description]:
    if not _DESCRIBING.search(script):
        return
    for match in (*_DESCRIBED_AFTER.finditer(script), *_DESCRIBED_BEFORE.finditer(script)):
        trees = (tree for tex in re.findall("⟦(.*?)⟧", match["symbols"]) for tree in expressions(tex))
        if not (symbols := tuple(filter(names.is_symbol, trees))):
            continue
        rest = words = match["words"].lower()
        for cue in (*_TRAITS.values(), _OPERATOR, _HARMLESS):
            rest = cue.pattern.sub(" ", rest)
        size = re.search(_SIZE, match["words"])
        own = _ENDS_DESCRIPTION.sub("", words) if match.re is _DESCRIBED_AFTER else words
        traits = {trait for trait, cue in _TRAITS.items() if cue.found_in(own)}
        are_capitals = all(names.is_capital(names.label(symbol)) for symbol in symbols)
        if (size or _OPERATOR.found_in(own)) and are_capitals and "vector" not in traits:
            traits.add("matrix")
        yield Description(
            symbols,
            frozenset(() if re.search(r"\bnot\b|n't|不", own) else traits),
            (size[1], size[2]) if size else None,
            _INDEPENDENT.found_in(words) and not _NOT_PLAINLY.search(words),
            not rest.strip(),
            match.start(),
        )


def named_moments(script: str) -> Iterator[tuple[Syntax, Syntax]]:
    """The words "x has mean μ and variance σ²", as definitions of μ and σ."""
    for match in _WITH_MOMENTS.finditer(script):
        for word, tex in _MOMENT.findall(match[2]):
            for variable, name in zip(expressions(match[1]), expressions(tex), strict=False):
                moment = Syntax("moment", (variable,), "E" if word in ("mean", "均值", "期望") else "Var")
                if name.op == "pow" and integer(name.args[1]) == 2:
                    name, moment = name.args[0], fn("sqrt", moment)
                if name.op == variable.op == "sym":
                    yield name, moment
