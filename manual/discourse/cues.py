"""The words, in English and Chinese, that say how a formula is meant.

They are matched against a section's script: its prose, with ⟦tex⟧ for a bare expression and CHAIN for a relation.
"""

from __future__ import annotations

import re
from functools import cached_property

CHAIN = "\ue000"


class Cue:
    """English words match whole and in any case. Patterns compile on first use, for a quick start."""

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


# What follows is concluded from what went before.
CONCLUDES = Cue(
    r"""
    so(?!~that) thus hence therefore then gives? giving get getting obtain yields? yielding implies leaves? becomes?
    means follows consequently simplif(?:y|ies|ying) rearranging equivalently or~equivalently reduces? find(?=~that)
    (?<=we\s)find (?<=we\s)have results?~in leads?~to (?:roots?|solutions?)~(?:are|is) factors?(?:~as)? factoring
    vice~versa
    """,
    r"""
    (?<![准法规原正否])则(?!化) 时\s*[，,] (?<!使)得 所以 因此 故 即(?!使) 于是 从而 可知 那么 就有 推出 ⇒ [根解]为
    [根解]是 变成 化为
    """,
)
# What follows is laid down, not claimed.
STIPULATES = Cue(
    r"""
    if let suppose assum(?:e|ing) given(?!~by) where when whenever set(?:ting)? solv(?:e|es|ing)(?!~for) such~that
    so~that subject~to s\.t satisf(?:y|ies|ying) define[ds]? denote put take taking(?!~log) choose consider seek
    look(?:ing)?~for need want requir(?:e|es|ing) must provided unless until equations? conditions? constraints?
    case told know(?:ing)? write substitut(?:e|ing) plug(?:ging)? line curve plane circle parabola ellipse system
    inequality(?!~gives) here
    """,
    r"""
    设 令 若 如果 假[设如定] 已知 (?<![相应])当(?![作成然做前]) 满足 其中 使得 记(?!得) 定义 取(?!对数|期望) 方程
    条件 约束 要求 求解 需要 希望 不等式 这里
    """,
)
RESTATES = Cue("equivalently means", "即(?!使)")
# A stipulation that lasts only for a case.
SUPPOSES = Cue(
    r"""
    if when whenever case try(?:ing)? test(?:ing)? check(?:ing)? for at example suppose plug(?:ging)?
    substitut(?:e|ing)
    """,
    "若 如果 假如 当 例如 比如 代入 带入",
)
# Something still to be shown is no premise.
GOAL = Cue("prove show(?!s) verify whether claim", "证明 求证 验证 是否 要证")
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

# The formula may be quoted only to be rejected.
REJECTS = Cue(
    r"""
    contradict\w* impossible absurd false wrong(?:ly)? incorrect(?:ly)? mistake\w* erroneous\w* fallacy invalid
    (?:not|n't|never)~(?:\w+~)?(?:true|hold|possible|valid|correct|work|satisf\w+|the~case|a~solution|equal|right|follow)
    no~(?:\w+~)?solutions? cannot can't fails? extraneous reject\w* inconsistent whether would tempt\w+ naive\w*
    nonsense misconception isn't untrue violat\w+ typo claims? (?:an|common|the)~error misprint\w* blunder
    should~(?:be|read|have) candidates? check~(?:each|both|them) correct~(?:value|answer|result|formula|form)
    """,
    r"""
    矛盾 不成立 (?<![分交])错(?![误]?率|的样本|位|分) 不可能 并非 不对 不正确 不满足 无解 舍去 是否 假如 不能 不等于
    误以为 误写 误算 不一定 未必 应该?[为是] 写的是 印成 正确的[是值答结] 检验 验根 增根
    """,
)
DENIES = Cue("does~not doesn't is~not no")
# Signs and numerals that do not have their usual meaning.
OTHER_ALGEBRA = Cue(
    r"""
    boolean xor gf galois finite~field characteristic~(?:⟦?\d|two|⟦?p) (?:new|the|an?|binary)~operation operation~⟦
    tropical semiring nim greatest~integer fractional~part quaternions? cardinals? ordinals? concatenat\w+
    legendre~symbol jacobi~symbol unsigned bitwise floating[\s-]point wrap\w*[\s-]a?round two's~complement
    (?:saturat\w+|bits?|machine|interval|computer)~(?:\S+~)?(?:arithmetic|addition|registers?) u?int\d+ float\d+
    (?:over|under)flow\w* dual~numbers? anti-?commut\w+ grassmann
    """,
    "布尔 异或 有限域 新运算 定义运算 一种运算 取整 逻辑代数 溢出 按位 浮点 补码 饱和[运加]",
)
BASES = Cue(r"bases?(?!~(?:case|of|and)) binary octal hexadecimal ternary", "进制")
CLOCKS = Cue("o'clock clocks? hours? weekdays? days?~of~the~week coterminal", "时钟 星期")
MODULAR = Cue(
    r"mod modulo modular congruen\w+ residues? (?:units?|last|final|ones|check)~(?:\w+~)?digits? casting~out",
    r"同余 取模 模\s*⟦?\d 个位 \\pmod \\bmod \\mathbb\{z\}_ \\mathbb\{f\}_",
)
BITS = Cue("[kmgt]?i?(?:bits?|bytes?) [kmgt]i?b(?:ps)?", "比特 字节")
CLIPS = Cue(r"clip\w* clamp\w* capp(?:ed|ing) saturat\w+", "截断 裁剪 封顶")
WHOLE_DIVISION = Cue(
    r"remainders? quotient left\s?over round\w* floor integer~(?:division|arithmetic) whole~number full complete",
    "余 取整 商 整除 整数除法",
)
UP_TO_CONSTANT = Cue(
    r"""
    up~to~(?:an?~)?(?:\w+~)?(?:constants?|factor|terms?|order|normali\w+|signs?|scal\w+)
    (?:dropp?|ignor|omitt?|neglect|discard|absorb)\w*
    (?:first|second|leading)[\s-]order lineariz\w+ asymptotic\w*
    (?:keep|retain)\w*~(?:only|just) only~(?:keep|retain)\w* (?:apart|aside)~from~(?:\w+~)?(?:terms?|constants?)
    """,
    "常数的意义 不计 不考虑 相差一?个 忽略 略去 省略 舍弃 去掉 无关的?(?:常数|项) 高阶 一阶近似 [只仅]保留",
)
VANISHES = Cue(
    r"vanish\w* terms?~(?:is|are)~(?:zero|0|⟦0⟧) (?:integrate|sum|average|cancel)s?~(?:to~zero|out) drops?~out",
    r"消失 (?:项|积分|求?和|期望)[均都]?为\s*(?:零|0|⟦0⟧)",
)
CONSTANT = Cue("const(?:ants?)?", "常数")
TENDS = Cue("tends? approach(?:es)? in~the~limit", "→ 趋[于向近] 等价无穷小")
OTHER_MATRIX_OPERATION = Cue(
    r"element-?wise entry-?wise hadamard convol\w+ rows?~(?:op|red)\w+ echelon", "→ 逐元素 卷积 初等 阶梯"
)
LARGE_ENOUGH = Cue("(?:large|small|big)~enough sufficiently", "足够 充分[大小]")
SCALES = Cue(r"scale[ds]? maps? represents? model blueprint", "比例尺 地图 代表")
ROUNDS = Cue(
    r"approx\w* about roughly round\w* nearest nearly around estimat\w+ chop\w* truncat\w+ significant",
    "约 近似 四舍五入 保留 精确到 有效数字",
)
_OPERATION = "times plus minus over choose mod divided~by multiplied~by squared cubed factorial"
# The formula is the end, or the start, of a longer phrase.
PHRASE_BEFORE = Cue(
    _OPERATION + r" twice half double negative root than (?<=[\d⟧]\s)(?:by|from|and|to)"
    r" (?<!total\s)(?<!area\s)(?<!probability\s)(?<!volume\s)(?<!length\s)(?<!cost\s)(?<!distance\s)(?<!value\s)of",
    r"的 [乘除]以? 加上? 减去? 根号 负 ⟧ [+*/×-](?<=[\w)⟧]\s.)",
    after=r"[ \t]*$",
)
PHRASE_AFTER = Cue(
    _OPERATION
    + r" hundreds? thousands? [mb]illions? percent dozens? tenths? halves thirds? r rem [kmb] and~a of~the out~of "
    r"(?:with~)?(?:an?~)?remainder",
    "[万亿千百成折倍余又] ⟦ [+*/×]",
    before=r"^[ \t]*",
)

DECIMAL_COMMA_BEFORE = re.compile(r"⟦\d+⟧,\s$")
DECIMAL_COMMA_AFTER = re.compile(r",\s⟦\d+⟧")

# The step rewrites an expression; it does not state an equation.
REWRITES = Cue(
    r"""
    expand\w* expansion identity simplif\w+ factor(?:s|ed|ing|i[sz]\w+)? rewrit\w+ complet\w+~the~square collect\w*
    multiply(?:ing)?~out for~(?:all|every|any|each) always distribut(?:e|ing|ive) combin\w+
    (?:product|quotient|chain|sum)~rule theorem formula rule rule
    """,
    "展开 恒等 化简 因式分解 分解 配方 合并 法则 公式 任意 通分 恒有",
)
ASKS_FOR_A_FORM = Cue(
    "simplify expand factor(?:i[sz]e)? differentiate integrate identity", "化简 展开 因式分解 求导 恒等"
)
ASKS_FOR_A_VALUE = Cue("solve find what if given equation", "解方程 已知 若 方程 的值")
NAMED_INEQUALITY = Cue(
    r"""
    (?:triangle|[a-z]+'s|cauchy\S*|am\W+gm|bernoulli|jensen|young|markov|gibbs)~inequality am\W+gm cauchy\W+schwarz
    for~(?:all|every|any) always
    """,
    "(?:三角|均值|基本|柯西|琴生|[a-z]+)\\s*不等式 任意 恒成立 恒有",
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

# A reason that is given in words, about a symbol.
BECAUSE = Cue("since because as", "因为 由于", after=r"[^\ue000.。]{0,60}")
# Words that describe a symbol without restricting it.
HARMLESS = Cue(
    r"""
    an? the all both any two some are is be for let and column row square constant fixed given real arbitrary invertible
    non-?singular non-?zero independent variables? positive[\s-]+(?:semi-?)?definite full(?:~column|~row)?~rank
    """,
    "的 一个 任意 可逆 常数? [行列]?满秩 非零 实 列 阶 维 变量 独立 ⟦[^⟧]*⟧",
)

# Subjects that change how notation reads.
MATRICES = Cue("matri(?:x|ces) determinants?", "矩阵 方阵 行列式")
COMPLEX = Cue("complex imaginary", "复数 虚数 虚部 复平面")
PROBABILITY = Cue(
    r"probabilit\w+ distributions? random bayes\w* densit\w+ expect\w+ variance entropy",
    "概率 分布 随机 贝叶斯 期望 方差 熵 似然",
)
POLYNOMIALS = Cue("polynomials? quadratic cubic", "多项式")
PI_AS_NAME = Cue(
    "priors? polic(?:y|ies) permutations? stationary mixing profit inflation", "先验 策略 置换 平稳 混合系数"
)
SIGMOID = Cue("sigmoid logistic", "激活 逻辑")
INDEPENDENCE = Cue(r"independen\w+ i\.i\.d iid markov graphical naive network", "独立 马尔[可科]夫 图模型 网络 朴素")
NO_INDEPENDENCE = Cue(r"(?:no|without|not)~(?:\w+~){0,2}independen\w+", "不[作做假].{0,4}独立")
ORTHOGONALITY = Cue(
    r"orthogonal orthonormal svd singular~value eigen\w+ rotation unitary spectral",
    "正交 奇异值 特征(?:值|向量|分解) 旋转",
)
INDEPENDENT = Cue("independent", "(?<!不)(?<!条件)独立")

TRAITS = {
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
MANIPULATION = frozenset(_MANIPULATION.split())
MANIPULATION_ZH = re.compile(
    "所以|因此|于是|从而|那么|进而|由此|可以|我们|也就是|移项|整理|化简|合并同类项|去分母|去括号|展开|两边|两端|同时|[同乘除]以|[左右]乘|加上|减去|平方|开方|取对数"
    "|因式分解|配方|求根公式|等式|方程|上式|两个|等价于|等于|导数|梯度|[则得故即可知有解到出的根为是就再并后同乘除令它其之零了此亦或]"
)
_ASIDE = re.compile(r"⟦[^⟧]*⟧|[\W\d_]+")


def without_formulas(script: str) -> str:
    return re.sub("⟦[^⟧]*⟧", " ", script)


REMAINDER = re.compile(
    r"\W{0,3}(?:with\s+)?(?:an?\s+)?(?:remainder(?:\s+of)?|r|rem|余数?为?)\s*⟦?(\d{1,18})\b(?![./]\d|\s*[-+*/×\ue000])"
)


def only_manipulates(gap: str) -> bool:
    words = _ASIDE.sub(" ", MANIPULATION_ZH.sub(" ", gap)).split()
    return len(gap) < 240 and all(word in MANIPULATION or (len(word) == 1 and word.isascii()) for word in words)
