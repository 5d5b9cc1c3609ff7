"""What a section is about, where that changes how its notation reads.

Only the question and the sentences that hold a formula count: a remark on something else changes nothing.
"""

import re
from enum import Enum

from manual.discourse.cue import Cue

_MODULUS = re.compile(r"(?:\bmod(?:ulo)?|\\[pb]mod|模|\\mathbb\{[zf]\}_|\bgf|characteristic)\W{0,4}(\d{1,9})")
_BASE = re.compile(r"\bbase\W{1,2}(\d{1,2})\b|(\d{1,2})\W?进制")
_NAMED_BASES = {"binary|二进制": 2, "ternary|三进制": 3, "octal|八进制": 8, "hexadecimal|十六进制": 16}


class Subject(Enum):
    MATRICES = Cue(
        r"matri(?:x|ces) determinants? eigenvectors? linear~(?:maps?|operators?)", "矩阵 方阵 行列式 特征向量"
    )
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
    INDEPENDENCE = Cue(
        r"independen\w+ i\.i\.d iid markov graphical naive network", "独立 马尔[可科]夫 图模型 网络 朴素"
    )
    NO_INDEPENDENCE = Cue(r"(?:no|without|not)~(?:\w+~){0,2}independen\w+", "不[作做假].{0,4}独立")
    ORTHOGONALITY = Cue(
        r"orthogonal orthonormal svd singular~value eigen\w+ rotation unitary spectral",
        "正交 奇异值 特征(?:值|向量|分解) 旋转",
    )


def moduli(lowered: str) -> set[int]:
    """A modulus spares a step only if its sides are congruent, so it may be named anywhere."""
    return set(map(int, _MODULUS.findall(lowered))) - {0}


def bases(lowered: str) -> set[int]:
    named = {base for words, base in _NAMED_BASES.items() if re.search(words, lowered)}
    return named | {base for found in _BASE.findall(lowered) if 2 <= (base := int("".join(found))) <= 36}
