"""The words of questions, in English and Chinese: what is asked for, what qualifies it, and what changes nothing.

In a pattern, a space stands for any or none, and `#` for a piece of mathematics.
"""

from typing import Literal

Kind = Literal[
    "value", "simplify", "expand", "factor", "solve", "claim", "convergence", "directional", "coefficient",
    "limit", "sum", "product", "derivative", "gradient", "differential", "integral", "tangent", "normal",
    "extrema", "maximum", "minimum", "critical", "classify", "minimiser", "area", "length", "average", "rms",
    "taylor", "radius", "interval", "open-interval", "laplace", "inverse-laplace",
    "inverse", "transpose", "determinant", "trace", "rank", "nullity", "kernel", "column-space", "row-space",
    "echelon", "reduced", "eigenvalues", "eigenvectors", "characteristic", "properties",
    "dot", "cross", "norm", "angle", "direction", "projection", "volume", "real-part", "imaginary-part", "conjugate",
    "variance", "deviation", "probability",
]  # fmt: skip
Role = Literal["at", "over", "order", "terms", "variable", "near", "direction", "step"]
Flag = Literal[
    "general", "particular", "positive", "real", "complex", "local", "x-axis", "y-axis", "binomial",
    "triangle", "parallelogram", "parallelepiped", "arithmetic", "geometric", "partial-sums", "unit",
    "angled", "singular", "perpendicular", "parallel", "even", "odd", "equivalent",
    "density", "distribution", "independent", "exclusive", "uniform", "poisson", "exponential",
]  # fmt: skip

# A verb that asks, and what it asks for unless a noun says more.
VERBS: dict[Kind, str] = {
    "claim": "(?:show|prove|verify|check) that|证明|求证|验证",
    "simplify": "simplify|化简",
    "expand": "expand|multiply out|展开(?!式)",
    "factor": "factor(?:i[sz]e)?|因式分解|分解因式",
    "derivative": "differentiate|求导",
    "integral": "integrate",
    "inverse": "invert",
    "echelon": "row-? reduce",
    "minimiser": "minimi[sz]e|最小化",
    "classify": "classify|(?:determine|decide) (?:if|whether)(?=.*saddle)",
    "properties": "(?:determine|decide|state|say|(?:make )?note) (?:if|whether)(?=.*(?:symmetric|triangular))",
    "convergence": "(?:(?:determine|decide) (?:if|whether)|does)(?=.*(?:converge|diverge))",
    "solve": "solve|for (?:which|what)|求解|解(?=[方不微线下关])",
    "value": "find|compute|evaluate|calculate|determine|give|state|obtain|create|guess|form|list|perform|work out"
    "|write(?: out| down)?|express(?=.*power series)|(?:put|convert|reduce)(?=.*(?:form|rref))|what (?:is|are)"
    "|to what(?: value)? does|(?<![要需所])求出?|计算|写出",
}
# What else may be asked, and cannot be checked.
OTHER_VERBS = (
    "show|prove|explain|describe|discuss|decide|compare|deduce|derive|express|interpret|identify|estimate|approximate"
    "|construct|set up|how|why|which|is|are|does|do|can|what|判断|判定|说明|分析|讨论|解释|比较|推导|估计|问"
)
# Tasks on the way to the answer, which have none of their own.
CHORES = (
    "sketch|draw|graph|plot|rewrite|画出|作出"
    "|(?:check|verify|justify|explain|simplify|show|leave|express|give|write|state) (?:all )?your"
)

# Where two match at one place, the earlier wins.
NOUNS: dict[Kind, str] = {
    "inverse-laplace": "inverse laplace transforms?|拉(?:普拉斯|氏)[逆反]变换",
    "laplace": "laplace transforms?|拉(?:普拉斯|氏)变换",
    "tangent": "tangent(?: lines?| planes?)?|lines? tangent|切线(?!的?斜率)|切平面",
    "normal": "normal lines?|法线",
    "taylor": "(?:taylor|maclaurin|binomial(?= series))(?: series| expansion)?|power series (?:representation"
    "|expansion)|(?<=as.a.)power series"
    "|(?:泰勒|麦克劳林)(?:级数|展开式|公式)?|幂级数展开式",
    "radius": "radius(?: of convergence)?|收敛半径",
    "interval": "interval of convergence|收敛域",
    "open-interval": "收敛区间",
    "critical": "(?:critical|stationary) (?:points?|numbers?|values?)|驻点",
    "extrema": "extreme values?|extrema|最值|极值",
    "minimiser": "minimi[sz]er|optimal (?:parameters?|weights?)|最优参数|最优解|最小值点",
    "maximum": "max(?:imum|ima)?|(?:largest|greatest) value|最大值|极大值",
    "minimum": "min(?:imum|ima)?|(?:smallest|least) value|最小值|极小值",
    "area": "areas?|面积",
    "volume": "volumes?|体积",
    "length": "(?:arc ?)?lengths?|弧长|长度",
    "rms": "root mean square|均方根",
    "average": "average|mean|expected value|expectation|平均值|均值|(?:数学)?期望",
    "variance": "variance|方差",
    "deviation": "standard deviation|标准差",
    "probability": "probability(?! density)|概率(?!密度)",
    "directional": "directional derivative|方向导数",
    "derivative": "derivatives?|slope(?: of the tangent(?: line)?)?|导函?数|(?:切线的?)?斜率",
    "gradient": "gradient|梯度",
    "differential": "(?:total )?differential(?! equation)|全?微分(?!方程)",
    "integral": "anti-?derivatives?|integrals?|(?:double|triple) integrals?|(?:不?定|反常|广义)?积分|原函数",
    "limit": "limits?|极限",
    "reduced": "reduced (?:row)?[- ]*echelon form|rref|行最简形",
    "echelon": "(?:row)?[- ]*echelon form|行?阶梯形",
    "characteristic": "characteristic polynomial|特征多项式",
    "eigenvalues": "eigenvalues?|特征值",
    "eigenvectors": "eigenvectors?|特征向量",
    "inverse": "inverses?|逆矩?阵",
    "transpose": "transposes?|转置",
    "determinant": "determinants?|行列式",
    "trace": "traces?|迹",
    "rank": "ranks?|秩",
    "nullity": "nullity",
    "kernel": "kernel|null ?space|零空间|基础解系",
    "column-space": "column space|列空间",
    "row-space": "row space|行空间",
    "dot": "(?:dot|scalar|inner) products?|数量积|内积|点积",
    "cross": "(?:cross|vector) products?|向量积|叉积",
    "norm": "norm|magnitude|modulus|absolute value|模长?",
    "angle": "angle|夹角",
    "direction": "(?:the|an?) unit vector",
    "projection": "(?:orthogonal )?projection|投影向量",
    "real-part": "real part|实部",
    "imaginary-part": "imaginary part|虚部",
    "conjugate": "conjugate|共轭复数",
    "coefficient": "coefficient|constant term|系数|常数项",
    "product": "products?|乘积",
    "sum": "sums?|和函数|(?<=的)和",
    "solve": "solutions?|solution set|roots?|zeros|closed form|general term|[通特]解|解集|(?<=的)[解根]|零点|通项公式",
}
# What a piece is there for. Each group holds one.
ROLES: dict[Role, str] = {
    "terms": "first (#) (?:non-?zero )?terms|前(#)项(?!的?和)",
    "order": "(?:degree|order) (#)|(#) (?:-? th)? -? (?:degree|order|(?=derivative|partial|taylor|maclaurin))"
    "|(#) [阶次]",
    "direction": "in the direction(?: of)?(?: the vector)? (#)|沿(?:向量|方向)?(#)(?:方向)?",
    "step": "common (?:difference|ratio)(?: is| of)? (#)|公[差比][为是]?(#)",
    "near": "(?:当|as) (#) → (#)",
    "variable": "with respect to (#)|关于(#)|对(#)",
    "at": "(?:at|about|around|near)(?: the)?(?: point)? (#)|在点?(#)处|在点(#)",
    "over": "between (#) and (#)|from (#) to (#)|(?:on|over|in(?= the interval))(?: the)?(?: interval)? (#)"
    "|在(?:区间)?(#)[上内]",
}
FLAGS: dict[Flag, str] = {
    "general": "general(?! term)|(?=通解)",
    "particular": "particular|an? (?=solution|eigenvector|root)|(?=特解)",
    "positive": "positive|各项均?为正数?|正项|正数",
    "real": "real(?! part)|实数?(?!部)",
    "complex": "complex|复数",
    "local": "local|relative|(?=极[大小]?值)",
    "x-axis": "x-? axis|x轴|under(?:neath)?(?= the (?:curve|graph)| #)",
    "y-axis": "y-? axis|y轴",
    "binomial": "(?=binomial series)",
    "triangle": "triangle|三角形",
    "parallelogram": "parallelogram|平行四边形",
    "parallelepiped": "parallelepiped|平行六面体",
    "partial-sums": "前#项的?和|sum of (?:the|its) first # terms",
    "arithmetic": "arithmetic (?:sequence|progression)|等差数列",
    "geometric": "geometric (?:sequence|progression)|等比数列",
    "unit": "(?<!the.)(?<!a.)unit vectors?|单位向量",
    "angled": "夹角[为是](?=#)|angle(?= between # and # is)",
    "singular": "singular|not invertible|不可逆",
    "perpendicular": "perpendicular|orthogonal(?! projection)|垂直|正交",
    "parallel": "parallel|平行|共线",
    "even": "even function|偶函数",
    "odd": "odd function|奇函数",
    "equivalent": "等价的?无穷小量?|equivalent infinitesimals?",
    "density": "(?:probability )?density|pdf|概率密度|密度",
    "distribution": "(?:cumulative )?distribution function|cdf|分布函数",
    "independent": "independent|(?:相互)?独立",
    "exclusive": "mutually exclusive|disjoint|互斥|互不相容",
    "uniform": "uniform(?:ly)?|均匀",
    "poisson": "poisson|泊松",
    "exponential": "exponential(?:ly)?(?= distribut)|指数(?=分布)",
}
# Words that say how to work, or what to do if there is no answer.
ASIDES = (
    r"^ \(? (?:hint|note|remark|recall|you may|you can|you do not|do not|提示|注)(?! if| whether).*"
    r"|^ (?:use|using|apply|by) (?:.*? (?<![a-z])to(?![a-z])|[^#,]*? (?=solve|find|compute|evaluate)|.*?,(?! where"
    r"| when| if))|^ (?:use|apply) [^#]*$"
    r"|(?:利?用|根据)[^#,]*?(?=求|计算|解[方不微线下])"
    r"|(?:using|via|by (?:[a-z]+ly )?[a-z]+ing|by (?:hand|parts|substitution|inspection)|without|to (?:develop"
    r"|practi[cs]e)"
    r"|involving)(?![a-z])[^#,:;]*?(?=$|[,:;]| (?:if|where|when|for|and) | #)"
    r"|(?:if|where|when) (?:possible|appropriate|necessary|any|(?:it|they) (?:exists?|converges?|is defined"
    r"|are defined))"
    r"|,? or (?:else )?(?:state|show|explain|say|determine)[^#]*?(?=$|[:;]| #)|[^,#]* (?:will suffice|suffices?)"
    r"|\( (?:本题满分)? # (?:points?|marks?|pts|分) \)"
    r"|\( 用数字[^)]* \)|(?:#|[a-z]) 阶(?=[方矩行实])|if (?:so|convergent)|in radians"
    r"|(?:in|for) (?:exercises|problems|questions) #(?:[-–, ]*(?:to|through|and)? #)*"
    r"|(?:theorem|example|exercise|section|key idea|definition) #(?:\.#)?"
)
# A sentence that only announces the formulas.
ANNOUNCES = "(?:is|are) (?:given|defined)(?: below)? :? $"
# Whatever else it says, such a question does not want the exact value in ordinary arithmetic.
INEXACT = (
    "approximat[a-z]*|estimat[a-z]*|trapezoid[a-z]*|simpson|midpoint|riemann|euler's method|newton's method"
    "|mod(?:ulo)?|field|binary|base #|wrong|error|mistakes?|student|nearest|rounded|round (?:to|your|off)|近似|估算"
    "|估计|精确到|进制|错误|定义运算"
)
# Whatever describes a formula that is printed, as in "the following separable equation", adds nothing to it.
_THINGS = "functions?|matri(?:x|ces)|equations?|systems?|integrals?|expressions?|sequences?|series|problems?|limits?"
DESCRIBES = (
    rf"(?:given|following|this|these)(?:\s+[a-z-]+){{1,3}}?(?=\s+(?:{_THINGS}))"
    rf"|the(?:\s+(?!of|and|to)[a-z-]+){{1,3}}?(?=\s+(?:{_THINGS}|exponential) :? #)"
)
# A noun that governs a formula, as in "the matrix of T", asks for something new, unless it is one of these.
GOVERNS = "(?!values?|the(?![a-z])|each|all|both|any|problem)([a-z]+) of|(basis) for|的(?!值)([\u4e00-\u9fff]+) $"
# With a goal that is named, as in "the equation of the tangent", these ask for nothing more.
FORMS_OF_GOALS = "equations?|basis|graphs?|expansion|measure|formula|terms|polynomials?|function|方程|展开式|.*[项中]"
# Words that change nothing of what is asked.
FILLERS = (
    "the|a|an|of|its|their|this|these|that|given|following|indicated|below|above|each|all|any|both|and|or|for|to|in"
    "|into|as"
    "|with|is|are|be|has|have|by|let|put|suppose|assume|consider|if|where|when|then|such|so|also|hence|only"
    "|exact(?:ly)?"
    "|values?|numbers?|constants?|functions?|expressions?|quantit(?:y|ies)|matri(?:x|ces)|vectors?|equations?|systems?"
    "|inequalit(?:y|ies)|linear|quadratic|differential|initial|boundary|conditions?|problems?|ivp|ode|odes|recurrence"
    "|relation|sequence|series|power|infinite|definite|indefinite|improper|iterated|exercises?"
    "|new|converge|curves?"
    "|graphs?|lines?|regions?|finite|total|bounded|enclosed|between|defined|satisf(?:y|ies|ying)|subject|explicit"
    "|implicit"
    "|implicitly|parametric|partial|first|points?|cent(?:re|er)e?d|interval|absolute|global|basis|corresponding"
    "|vertices"
    "|completely|fully|expansion|formula|random|variable|events?|distribut(?:ion|ed)|parameter|onto|surface|it|what"
    "|converges|described|measure|polar|polynomials?|exponential|terms?|at|on"
    "|设|已知|若|如果|则|那么|且|其中|当|时|的|为|是|等于|与|和|及|以及|并|记|令|有|均|都|满足|条件|初始|下列|下面"
    "|以下|该|其|此|试"
    "|函数|矩阵|向量|方程组?|微分|线性|齐次|不等式|曲线|曲面|直线|幂?级数|数列|常数|参数|值|由|所|确定|围成?|平面"
    "|图形|区域|封闭|全部|所有"
    "|展开式|中|项|在|随机|变量|事件|服从|分布|两个|一个|上|虚数单位|隐|偏|对应|分别|表示|二项式|多项式"
)

# The words of answers.
ANSWER_FILLERS = (
    "answers?|ans|solution|final|therefore|thus|we|get|obtain|find|it|there|one|namely|or|which|equals?|i\\.e|gives"
    "|result"
    "|free|arbitrary|converges|units?|square|cubic|答案?|解|故|所以|因此|即|得|或|任意|应?[选填]|综上|于是|从而|所求"
)
CONCLUDES = "answers?|result|答案|应填|故填|所求"
NOTHING = (
    "no (?:real )?(?:solutions?|roots?|inverse|limit|critical points?)|does not (?:exist|converge)|dne|diverge(?:s|nt)"
    "|not (?:invertible|defined|possible)|undefined|singular|inconsistent|无实?[解根]|不存在|发散|不可逆"
)
DENIES = "not|never|cannot|wrong|incorrect|instead|unless|不是|不等于|错误|舍去"
CHOOSES = r"^\W*(?:answer|答案)?\W*([a-e])\W*$|(?:答案[为是]?|选|answer is)\W*([a-e])(?![a-z])\W*$"
PROPERTIES = "skew[- ]*symmetric|symmetric|diagonal|upper triangular|lower triangular"
CONVERGES = "converge(?:s|nt)|收敛"
SADDLE = "saddle|鞍点"
