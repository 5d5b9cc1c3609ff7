"""Every reason that the check of an answer can give, in English and Chinese. `{}` takes a detail."""

from manual.check.explain import reasons as of_steps
from manual.model.verdicts import Value, Words

_REASONS = {
    # How an answer was confirmed.
    "none": ("there is indeed no finite value", "确实没有有限的值"),
    "probed": (
        "it is right at every end of its intervals, beside them and between",
        "在各区间的端点、端点附近及其间均正确",
    ),
    "coefficients": ("the coefficients agree as far as they were compared", "所比较的各项系数一致"),
    "all-roots": ("each is a solution, and no other was found", "每个都是解，且没有找到别的解"),
    "all-solutions": (
        "it solves the system, with as many free parameters as it needs",
        "满足方程组，且自由参数的个数正确",
    ),
    "inconsistent": ("the equations do contradict each other", "方程组确实矛盾"),
    "searched": ("it meets the conditions, and a search found nothing else", "满足条件，且搜索未发现其他结果"),
    "satisfies": ("it satisfies the equation and its conditions", "满足方程及其条件"),
    "transforms": ("the transform's integral agrees at three values of s", "在 s 的三个取值处与变换积分一致"),
    "decay": ("its behaviour far out agrees", "与其远处的性态一致"),
    "flat": ("the gradient is zero there", "该处梯度为零"),
    "same-rows": ("it has the right form and the same row space", "形式正确，且行空间不变"),
    "spans": ("the vectors lie in the space and span it", "这些向量属于该空间并张成它"),
    "stretches": ("the matrix only stretches each vector", "矩阵把每个向量变为它的倍数"),
    "operated": ("the row operations give this matrix", "所写的行变换正好得到这个矩阵"),
    "equivalent": ("both matrices have the same row space", "两个矩阵的行空间相同"),
    # How it was refuted.
    "unequal": ("it should be {0}, but the answer is {1}", "应为 {0}，而答案是 {1}"),
    "unequal-at": ("at {2} it should be {0}, but the answer gives {1}", "取 {2}，应为 {0}，而答案给出 {1}"),
    "false": ("the statement is false: left is {0}, right is {1}", "命题不成立：左边为 {0}，右边为 {1}"),
    "false-at": (
        "the statement is false: at {2}, left is {0}, right is {1}",
        "命题不成立：取 {2}，左边为 {0}，右边为 {1}",
    ),
    "size": ("it should be {}, but the answer is {}", "应为 {} 的，而答案是 {} 的"),
    "slope-differs": (
        "at {2} the integrand is {0}, but the derivative of the answer is {1}",
        "取 {2}，被积函数为 {0}，而答案的导数为 {1}",
    ),
    "unsatisfied": (
        "put into {3}, the answer gives {0} on the left and {1} on the right",
        "把答案代入 {3}，左边为 {0}，右边为 {1}",
    ),
    "unsatisfied-at": (
        "put into {3} at {2}, the answer gives {0} on the left and {1} on the right",
        "把答案代入 {3} 并取 {2}，左边为 {0}，右边为 {1}",
    ),
    "not-exponential": ("the answer does not start at I and solve X′ = AX", "答案不满足 X(0) = I 与 X′ = AX"),
    "exists": ("there is a value, {}", "值是存在的，为 {}"),
    "has-none": ("there is no such value", "这个值并不存在"),
    "has-solution": ("the system does have a solution", "方程组是有解的"),
    "no-root": ("{} is not a solution", "{} 不是解"),
    "missing": ("the answer leaves out {}", "答案漏掉了 {}"),
    "too-few": (
        "it takes {} independent constants or vectors, and the answer has {}",
        "需要 {} 个独立的常数或向量，而答案有 {} 个",
    ),
    "leaves-out": ("{} belongs in the set, but the answer leaves it out", "{} 应在其中，而答案没有包含它"),
    "takes-in": ("{} does not belong in the set, but the answer takes it in", "{} 不应在其中，而答案包含了它"),
    "coefficient": (
        "the coefficient of power {} should be {}, but the answer has {}",
        "{} 次项的系数应为 {}，而答案为 {}",
    ),
    "transform": ("at s = {} the transform's integral is {}, not {}", "取 s = {}，变换积分为 {}，而不是 {}"),
    "ratio": ("with this answer, their ratio tends to {} and not to 1", "按此答案，两者之比趋于 {}，而不是 1"),
    "converges": ("it converges", "它是收敛的"),
    "diverges": ("it diverges", "它是发散的"),
    "jumps": ("the answer, or its slope, jumps at {}", "答案或其导数在 {} 处有跳跃"),
    "other-line": ("the answer is another line or plane", "答案是另一条直线或另一个平面"),
    "not-flat": ("the gradient is not zero there", "该处梯度不为零"),
    "is-saddle": ("the point is a saddle", "该点是鞍点"),
    "is-minimum": ("the point is a local minimum", "该点是极小值点"),
    "is-maximum": ("the point is a local maximum", "该点是极大值点"),
    "other-rows": ("no row operations lead to this matrix", "任何行变换都得不到这个矩阵"),
    "not-reduced": ("the answer is not in reduced echelon form", "答案不是行最简形"),
    "not-echelon": ("the answer is not in echelon form", "答案不是行阶梯形"),
    "not-in-space": ("{} is not in that space", "{} 不属于该空间"),
    "no-eigenvalue": ("{} is not the eigenvalue, or not one of them", "{} 不是所求的特征值"),
    "multiplicities": ("the wrong eigenvalue is repeated", "特征值的重数不对"),
    "no-eigenvector": (
        "the matrix takes {} to {}, which is not the right multiple of it",
        "矩阵把 {} 变为 {}，不是它应有的倍数",
    ),
    "other-option": ("option {} fails, and option {} holds", "选项 {} 不成立，选项 {} 成立"),
    "misoperated": ("the row operations give {}", "所写的行变换得到的是 {}"),
    # What is said with a refutation.
    "asked": ("the question asks for {0}, given {1}", "题意为“{0}”，已知 {1}"),
    "right": ("the right answer is {}", "正确答案是 {}"),
    "carried-answer": ("this follows from the wrong step before it", "这是前面的错误步骤造成的"),
    # Why nothing was decided.
    "unread": ("these words of the question are not understood: {}", "无法理解题目中的这些词语：{}"),
    "unread-part": ("a part of the question cannot be checked", "题目中有一部分无法检验"),
    "loose": (
        "the question has words that are not understood, and which may matter",
        "题目中有无法理解且可能影响结果的文字",
    ),
    "inexact": (
        "the question may not want the exact value in ordinary arithmetic",
        "题目要的可能不是通常意义下的精确值",
    ),
    "left-over": ("it is not clear what the question means by {}", "不清楚题目中 {} 的作用"),
    "unknown-name": ("the question does not give {} by a formula", "题目没有用公式给出 {}"),
    "circular": ("the question's definitions depend on each other", "题目中的定义互相依赖"),
    "other-operations": (
        "other row operations give this matrix, but not those written",
        "别的行变换能得到这个矩阵，但所写的不能",
    ),
    "no-subject": ("it is not clear which formula the question is about", "不清楚题目问的是哪个式子"),
    "no-variable": ("it is not clear which letters are the variables", "不清楚哪些字母是变量"),
    "no-interval": ("it is not clear which interval is meant", "不清楚所指的区间"),
    "no-centre": ("it is not clear where the series is centred", "不清楚级数的中心"),
    "no-point-given": ("no point on the curve was found in the question", "题目中没有找到曲线上的点"),
    "no-law": ("no single known distribution was found in the question", "题目中没有找到唯一且已知的分布"),
    "not-determined": ("the formulas of the question do not fix one value", "题目中的公式不能确定唯一的值"),
    "no-answer": ("no final answer of the right kind was found", "没有找到相应形式的最终答案"),
    "not-final": (
        "the last formula does not answer the question, but it may not be meant to",
        "最后的式子不是正确答案，但它未必就是最终答案",
    ),
    "not-worked-out": ("the answer is not worked out", "答案没有算出来"),
    "unfinished-form": ("it is equal, but may not be in the form that is asked for", "两者相等，但未必是所要求的形式"),
    "foreign": ("the answer uses {}, which the question does not explain", "答案中的 {} 在题目中没有说明"),
    "several": ("the answer says several things, and they do not all hold", "答案给出了几种说法，并非都成立"),
    "part-missing": ("the answer may cover only part of what is asked", "答案可能只回答了一部分"),
    "maybe-missing": ("the answer seems to leave out {}", "答案似乎漏掉了 {}"),
    "mispaired": ("it is not clear which vector goes with which eigenvalue", "不清楚各向量对应哪个特征值"),
    "not-reached": ("the extreme value is not reached at the place that is given", "所给位置处取不到该最值"),
    "only-flat": ("the gradient is zero there, but it may not be the lowest point", "该处梯度为零，但未必是最小值点"),
}


def reason(key: str, *details: str | Value) -> Words:
    """The checker of steps words the reasons that are not here."""
    return of_steps.filled(*_REASONS[key], *details) if key in _REASONS else of_steps.reason(key, *details)
