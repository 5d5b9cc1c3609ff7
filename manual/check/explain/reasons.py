"""Every reason that a verdict can give, in English and Chinese. `{}` takes the detail."""

from manual.model.verdicts import Value, Words, set_off

_REASONS = {
    # How a step was confirmed.
    "exact": ("exact arithmetic", "精确算术"),
    "balls": ("computed to enough digits to be sure", "算到足以确定的位数"),
    "rounds": ("right to the digits shown", "在所示位数内正确"),
    "close": ("the sides agree to one part in a thousand", "两边相差不到千分之一"),
    "digits": ("both sides agree to every digit that was computed", "两边算出的各位数字都一致"),
    "algebra": ("both sides simplify to the same expression", "两边化简后完全相同"),
    "induction": ("by induction on the upper bound", "对上限作归纳"),
    "sympy": ("the difference of the sides simplifies to zero", "两边之差化简为零"),
    "signs": ("by the signs between the roots, found exactly", "由各根之间的符号精确判定"),
    "follows": ("follows by exact algebra from {}", "由 {} 经精确代数运算推出"),
    "follows-all": (
        "follows by exact algebra from the relations that it assumes",
        "由所依据的关系式经精确代数运算推出",
    ),
    "congruent": ("the difference is a multiple of {}", "两边之差是 {} 的倍数"),
    "points": ("true for all {} sets of values that were tried", "代入 {} 组数值都成立"),
    "new-constant": ("holds, with a new value for the constant", "把任意常数换一个值即成立"),
    # How it was refuted.
    "termwise": ("what stands under the integrals, sums or limits differs", "积分号、求和号或极限号下的式子不同"),
    "consequences": ("the slip is carried into {}", "后面的 {} 沿用了这个错误"),
    "core": ("what both sides have in common is left out", "两边相同的部分已略去"),
    "fix": ("it would hold with {} in place of {}", "把 {1} 改为 {0} 即成立"),
    "dimensions": ("the units of the two sides measure different things", "两边的量纲不同"),
    "differs": ("left is {}, right is {}", "左边为 {}，右边为 {}"),
    "at": ("at {}: {}", "取 {}：{}"),
    "values": ("{} is {}, but {} is {}", "{} 等于 {}，而 {} 等于 {}"),
    "both-are": ("{0} and {2} are both {1}", "{0} 和 {2} 都等于 {1}"),
    "value": ("{} is {}", "{} 等于 {}"),
    "value-not": ("{} is {}, not {}", "{} 等于 {}，而不是 {}"),
    "false": ("{} is false", "{} 不成立"),
    "primes": ("a prime (′) marks another outcome of the same variable", "带撇号（′）的是同一变量的另一个取值"),
    "incongruent": ("modulo {}, left is {} and right is {}", "模 {} 时左边为 {}，右边为 {}"),
    "sizes": ("the sizes of its matrices do not fit: {}", "矩阵的大小不匹配：{}"),
    # Why nothing is asserted.
    "definition": ("a definition, or a value given to a name", "定义或赋值"),
    "condition": ("a condition, or an equation to be solved", "条件或待解的方程"),
    "repeats": ("repeats what was stated earlier", "重复前文"),
    "describes": ("says what kind of thing a symbol is", "说明符号的类型或分布"),
    "asks": ("asks whether the sides are equal", "只是在问两边是否相等"),
    # Why a step gets no tick, though it is no mistake of its own.
    "carried": ("it follows only from an earlier step that is wrong", "只有沿用前面的错误步骤才成立"),
    "carried-side": (
        "its left side already holds the slip of the step before",
        "左边正是上一步写错的式子",
    ),
    "carried-again": ("it fails for the same cause as an earlier step", "不成立的原因与前面某一步相同"),
    # Why nothing was decided.
    "internal": ("internal error: {}", "内部错误：{}"),
    "described": (
        "statements about sets, distributions and figures are not checked",
        "不检验关于集合、分布和图形的结论",
    ),
    "commuting": (
        "it holds for numbers but not for matrices, and the text does not say which these are",
        "对数成立，对矩阵不成立，而文中没有说明是哪一种",
    ),
    "extraneous": ("this value does not satisfy the equation that the text started from", "这个值不满足最初的方程"),
    "one-sided": (
        "for some of the values that it is claimed for, only one side is defined",
        "在所说的某些取值处，只有一边有定义",
    ),
    "maybe-constant": ("it holds only if its constant takes a new value", "只有其中的常数换一个值才成立"),
    "unparsed": ("the notation at {} is not understood", "无法理解 {} 处的记号"),
    "unfinished": ("a side is missing or breaks off", "缺少一边，或公式未写完"),
    "unsupported": ("{} cannot be evaluated", "无法求值：{}"),
    "ambiguous": ("the notation has too many readings", "记号的读法过多"),
    "asymptotic": ("orders of growth are not checked", "不检验增长阶"),
    "proportional": ("a proportion leaves its factor unstated", "正比关系没有给出比例因子"),
    "approximation": ("an approximation that states no error bound", "近似式没有给出误差界"),
    "too-large": ("a number or a formula is past the size limit", "数或公式超出规模上限"),
    "budget": ("it needs more operations than a step may use", "所需运算量超出单步上限"),
    "clock": ("it was stopped by the clock", "因超时而中止"),
    "shapes": ("no shapes were found that fit its vectors and matrices", "找不到相容的向量与矩阵形状"),
    "integral": ("the integral could not be computed reliably", "无法可靠地算出积分值"),
    "limit": ("the values did not settle on a limit", "数值没有收敛到极限"),
    "undefined": ("a side has no value that can be computed", "有一边无法算出数值"),
    "no-point": ("too few points were found where both sides have a value", "两边都有定义的取样点太少"),
    "unmet": ("no values were found that meet the assumptions", "找不到满足假设的取值"),
    "only-positive": (
        "it holds for larger positive values, but not for all that the text allows",
        "对较大的正数成立，但并非对文中允许的所有取值成立",
    ),
    "large-bound": ("its constants lie beyond the range that is sampled", "常数超出取样范围"),
    "partly": ("it holds for some values and fails for others", "对部分取值成立，对其余不成立"),
    "some-roots": ("it holds for some solutions of the equation before, not for all", "只对前一方程的部分解成立"),
    "last-digit": (
        "it is off only in the last digit, so it may be chopped or rounded loosely",
        "仅末位不同，可能是截断或粗略舍入",
    ),
    "rounded-inputs": ("rounding in its decimals may explain the difference", "差异可能来自小数的舍入"),
    "charitable": (
        "it holds only when read with {}, which the text does not state",
        "只有按“{}”理解才成立，而文中没有说明",
    ),
    "result": ("it states a result that the formulas before it do not determine", "所述结果无法由前面的公式确定"),
    "outside": ("it rests on something that is not in the formulas", "依赖公式之外的信息"),
    "in-words": (
        "it fails in general, but a condition in words may make it hold",
        "一般不成立，但文字给出的条件可能使它成立",
    ),
    "equation": ("it is no identity, and may be meant as an equation", "不是恒等式，可能是方程"),
    "rejected": ("it is false, but the text may quote it only to reject it", "不成立，但文中可能只是引用后加以否定"),
    "other-algebra": ("the text may use another base, modulus or operation", "文中可能使用了别的进制、模或运算"),
    "other-notation": ("its notation may not be that of arithmetic", "这里的记号可能不是算术的写法"),
    "up-to-constant": ("the text may be dropping terms on purpose", "文中可能有意略去了某些项"),
    "fragment": ("it may be part of a longer phrase", "可能只是一句话的片段"),
    "running": (
        "the sign may only carry a running total to the next operation",
        "等号可能只是把中间结果带入下一步运算",
    ),
    "units": ("the sides may be in different units", "两边的单位可能不同"),
    "reused": ("a name in it has more than one value in the text", "其中的符号在文中有不止一个取值"),
    "not-one-claim": ("it is not one relation or chain of relations", "不是单个关系式或连等式"),
}


def reason(key: str, *details: str | Value) -> Words:
    return filled(*_REASONS[key], *details)


def filled(english: str, chinese: str, *details: str | Value) -> Words:
    """A detail that is a `Value` is a formula, which a page sets as one."""
    texts = [each if isinstance(each, str) else each.text for each in details]
    texs = [each if isinstance(each, str) else set_off(each.tex) for each in details]
    typeset = Words(english.format(*texs), chinese.format(*texs)) if texs != texts else None
    return Words(english.format(*texts), chinese.format(*texts), typeset)


def joined(*parts: Words) -> Words:
    typeset = joined(*(part.typeset or part for part in parts)) if any(part.typeset for part in parts) else None
    return Words("; ".join(part.en for part in parts), "；".join(part.zh for part in parts), typeset)
