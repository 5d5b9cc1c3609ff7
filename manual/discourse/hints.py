"""What else a relation's own sentence may say of it. The checker asks by these names, and never sees the words."""

from enum import Enum
from typing import Literal

from manual.discourse.cue import Cue

# `exercise` is the sentence and the question, whose words set the terms of the whole answer.
Reach = Literal["before", "after", "sentence", "exercise"]
_OPERATION = "times plus minus over choose mod divided~by multiplied~by squared cubed factorial"


class Hint(Enum):
    def __init__(self, cue: Cue, reach: Reach = "sentence") -> None:
        self.cue = cue
        self.reach = reach

    # Numerals and signs may not have their usual meaning.
    OTHER_ALGEBRA = (
        Cue(
            r"""
    boolean xor gf galois finite~field characteristic~(?:⟦?\d|two|⟦?p) (?:new|the|an?|binary)~operation operation~⟦
    tropical semiring nim greatest~integer fractional~part quaternions? cardinals? ordinals? concatenat\w+
    legendre~symbol jacobi~symbol unsigned bitwise floating[\s-]point wrap\w*[\s-]a?round two's~complement
    (?:saturat\w+|bits?|machine|interval|computer)~(?:\S+~)?(?:arithmetic|addition|registers?) u?int\d+ float\d+
    (?:over|under)flow\w* dual~numbers? anti-?commut\w+ grassmann
    """,
            "布尔 异或 有限域 新运算 定义运算 一种运算 取整 逻辑代数 溢出 按位 浮点 补码 饱和[运加]",
        ),
        "exercise",
    )
    OTHER_BASE = Cue(r"bases?(?!~(?:case|of|and))", "进制"), "exercise"
    MODULAR = (
        Cue(
            r"mod modulo modular congruen\w+ residues? (?:units?|last|final|ones|check)~(?:\w+~)?digits? casting~out",
            r"同余 取模 模\s*⟦?\d 个位 \\pmod \\bmod \\mathbb\{z\}_ \\mathbb\{f\}_",
        ),
        "exercise",
    )
    CLOCK = Cue("o'clock clocks? hours? weekdays? days?~of~the~week coterminal", "时钟 星期"), "exercise"
    OTHER_PRODUCT = Cue(
        r"element-?wise entry-?wise hadamard convol\w+ rows?~(?:op|red)\w+ echelon", "→ 逐元素 卷积 初等 阶梯"
    )
    NO_COMMUTING = Cue(r"groups? rings? non-?commut\w+ non-?abelian commutator", "群 [非不]交换"), "exercise"

    # A number may not be exact, or may be in another unit.
    ROUNDS = (
        Cue(
            r"approx\w* about roughly round\w* nearest nearly around estimat\w+ chop\w* truncat\w+ significant",
            "约 近似 四舍五入 保留 精确到 有效数字",
        ),
        "exercise",
    )
    WHOLE = Cue(
        r"remainders? quotient left\s?over round\w* floor integer~(?:division|arithmetic) whole~number full complete",
        "余 取整 商 整除 整数除法",
    )
    CLIPS = Cue(r"clip\w* clamp\w* capp(?:ed|ing) saturat\w+", "截断 裁剪 封顶")
    BITS = Cue("[kmgt]?i?(?:bits?|bytes?) [kmgt]i?b(?:ps)?", "比特 字节")
    SCALE = Cue(r"scale[ds]? maps? represents? model blueprint", "比例尺 地图 代表"), "exercise"
    WORD_FOLLOWS = Cue("[a-z]+", r"[^\W\d] [%％‰]", before=r"^\s*"), "after"
    AMOUNT_FOLLOWS = Cue("[a-z]+", r"[^\W\d]{1,3}", before=r"^\s*", after=r"\s*(?:and\s+)?⟦?\d"), "after"

    # Terms may be left out on purpose.
    DROPS_TERMS = Cue(
        r"""
    up~to~(?:an?~)?(?:\w+~)?(?:constants?|factor|terms?|order|normali\w+|signs?|scal\w+)
    (?:dropp?|ignor|omitt?|neglect|discard|absorb)\w*
    (?:first|second|leading)[\s-]order lineariz\w+ asymptotic\w* tends? approach(?:es)? in~the~limit
    (?:keep|retain)\w*~(?:only|just) only~(?:keep|retain)\w* (?:apart|aside)~from~(?:\w+~)?(?:terms?|constants?)
    """,
        "常数的意义 不计 不考虑 相差一?个 忽略 略去 省略 舍弃 去掉 无关的?(?:常数|项) 高阶 一阶近似 [只仅]保留"
        " → 趋[于向近] 等价无穷小",
    )
    VANISHES = Cue(
        r"vanish\w* terms?~(?:is|are)~(?:zero|0|⟦0⟧) (?:integrate|sum|average|cancel)s?~(?:to~zero|out) drops?~out",
        r"消失 (?:项|积分|求?和|期望)[均都]?为\s*(?:零|0|⟦0⟧)",
    )
    CONSTANT = Cue("const(?:ants?)?", "常数")
    LARGE_ENOUGH = Cue("(?:large|small|big)~enough sufficiently", "足够 充分[大小]")

    # The relation is meant for all values, or for one.
    REWRITES = Cue(
        r"""
    expand\w* expansion identity simplif\w+ factor(?:s|ed|ing|i[sz]\w+)? rewrit\w+ complet\w+~the~square collect\w*
    multiply(?:ing)?~out for~(?:all|every|any|each) always distribut(?:e|ing|ive) combin\w+
    (?:product|quotient|chain|sum)~rule theorem formula rule cancel\w*
    """,
        "展开 恒等 化简 因式分解 分解 配方 合并 法则 公式 任意 通分 恒有",
    )
    UNIVERSAL = Cue("for~(?:all|every|any) always", "任意 恒成立 恒有")
    ALL_REALS = Cue(r"for~(?:all|every|any)~real", "[任一][意切]的?实数")
    NAMED_INEQUALITY = Cue(
        r"(?:triangle|[a-z]+'s|cauchy\S*|bernoulli|jensen|young|markov|gibbs)~inequality am\W+gm cauchy\W+schwarz",
        r"(?:三角|均值|基本|柯西|琴生|[a-z]+)\s*不等式",
    )
    EXISTS = Cue("there~(?:is|are|exists?) for~some", "存在"), "before"
    # As a ground for the relation, and not as what is concluded from it.
    INDEPENDENT = Cue(
        r"independen(?:t|ce)(?=.*\ue001) (?:since|as|because|if|by|for)\s[^\ue000]*independen(?:t|ce)",
        r"(?<!不)(?<!条件)独立(?=.*\ue001) (?:因为|由于)[^\ue000]*(?<!不)(?<!条件)独立",
    )

    # The formula is the end, or the start, of a longer phrase.
    PHRASE_BEFORE = (
        Cue(
            _OPERATION + r" twice half double negative root than (?<=[\d⟧]\s)(?:by|from|and|to)"
            r" (?<!total\s)(?<!area\s)(?<!probability\s)"
            r"(?<!volume\s)(?<!length\s)(?<!cost\s)(?<!distance\s)(?<!value\s)of",
            r"的 [乘除]以? 加上? 减去? 根号 负 ⟧ [+*/×-](?<=[\w)⟧]\s.)",
            after=r"[ \t]*$",
        ),
        "before",
    )
    PHRASE_AFTER = (
        Cue(
            _OPERATION + r" hundreds? thousands? [mb]illions? percent dozens? tenths? halves thirds? r rem [kmb] "
            r"and~a of~the out~of (?:with~)?(?:an?~)?remainder",
            "[万亿千百成折倍余又] ⟦ [+*/×]",
            before=r"^[ \t]*",
        ),
        "after",
    )
    NUMBERED = Cue("step problem exercise question part case example day line", "步骤 例", after=r"\s*$"), "before"
    DIGITS_BEFORE = Cue(r"⟦\d+(?:\.\d+)?⟧[,;]", after=r"\s$"), "before"
    DIGITS_AFTER = Cue(r",\s⟦\d+⟧", before="^"), "after"
