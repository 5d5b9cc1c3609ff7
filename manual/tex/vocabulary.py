"""The commands, names and characters that the normaliser knows."""


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


def pairs(table: str) -> dict[str, str]:
    words = table.split()
    return dict(zip(words[::2], words[1::2], strict=True))


GREEK = commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho varrho "
    "sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
ACCENTS = commands("hat widehat tilde widetilde bar overline vec overrightarrow dot ddot check breve underline")
BOLD_FONTS = commands("mathbf boldsymbol")
FONTS = BOLD_FONTS | commands("mathbb mathcal mathscr mathfrak mathsf mathtt mathit mathrm")
TEXT_COMMANDS = commands("text textrm textnormal textup textit textbf textsf texttt mbox hbox emph")
BIG_SIZES = frozenset(f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m"))
SPACES = commands(", ; : ! > thinspace enspace medspace thickspace negthinspace space") | {"\\ ", "~"}
OPERATORS = commands(
    "log ln lg exp sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth min max sup inf lim limsup liminf "
    "det dim ker deg gcd arg Pr"
)
# Names that TeX has no command for.
NAMES = frozenset(
    {"rank", "tr", "Tr", "trace", "diag", "var", "Var", "cov", "Cov", "KL", "lcm", "sgn", "sign", "erf", "softmax"}
    | {"Softmax", "sigmoid", "ReLU", "relu", "argmax", "argmin", "span", "Corr", "corr"}
)

ARGUMENTS = (
    dict.fromkeys(ACCENTS | FONTS | TEXT_COMMANDS | {"^", "_"}, 1)
    | dict.fromkeys(commands("sqrt boxed fbox operatorname pmod tag label hspace vspace phantom vphantom color"), 1)
    | dict.fromkeys(commands("underbrace overbrace cancel bcancel xcancel substack mathop ensuremath eqref ref"), 1)
    | dict.fromkeys(commands("frac dfrac tfrac cfrac binom dbinom tbinom overset underset stackrel textcolor"), 2)
)

SYNONYMS = pairs(
    r"""
    \bm \boldsymbol  \pmb \boldsymbol  \bold \mathbf  \Bbb \mathbb  \mathds \mathbb  \mathbbm \mathbb
    \leq \le  \geq \ge  \leqslant \le  \geqslant \ge  \leqq \le  \geqq \ge  \neq \ne  \lt <  \gt >
    \lbrace \{  \rbrace \}  \lbrack [  \rbrack ]  \vert |  \Vert \|  \ast *  \cr \\  \newline \\
    \intercal \top  \rarr \rightarrow  \larr \leftarrow  \Rarr \Rightarrow  \infin \infty  \sdot \cdot
    \dotsb \cdots  \dotsm \cdots  \dotsc \dots  \dotso \dots  \cfrac \dfrac  \nicefrac \frac  \sfrac \frac
    \varGamma \Gamma  \varSigma \Sigma  \varPhi \Phi  \varDelta \Delta  \varTheta \Theta  \varLambda \Lambda
    \varOmega \Omega  \empty \emptyset  \isin \in  \exist \exists  \fbox \boxed  \dollar \$  \coloneq \coloneqq
    \plusmn \pm
    """
)

UNICODE = pairs(
    r"""
    − -  – -  — -  × \times  ÷ \div  · \cdot  ⋅ \cdot  ∙ \cdot  ∗ *  ± \pm  ∓ \mp  ≤ \le  ≥ \ge  ⩽ \le  ⩾ \ge  ≠ \ne
    ≈ \approx  ≡ \equiv  ∝ \propto  ∼ \sim  ∞ \infty  ∑ \sum  ∏ \prod  ∫ \int  ∂ \partial  ∇ \nabla  √ \sqrt  ∈ \in
    ∉ \notin  ⊂ \subset  ⊆ \subseteq  ∪ \cup  ∩ \cap  → \to  ← \leftarrow  ⇒ \Rightarrow  ⇔ \Leftrightarrow  ∣ |  ‖ \|
    … \dots  ⋯ \cdots  ′ '  ’ '  ⊙ \odot  ⊗ \otimes  ⊤ \top  ∀ \forall  ∃ \exists  ∠ \angle  ⌊ \lfloor  ⌋ \rfloor
    ⌈ \lceil  ⌉ \rceil  ⟨ \langle  ⟩ \rangle  α \alpha  β \beta  γ \gamma  δ \delta  ε \varepsilon  ϵ \epsilon
    ζ \zeta  η \eta  θ \theta  κ \kappa  λ \lambda  μ \mu  ν \nu  ξ \xi  π \pi  ρ \rho  σ \sigma  τ \tau  φ \varphi
    ϕ \phi  χ \chi  ψ \psi  ω \omega  Γ \Gamma  Δ \Delta  Θ \Theta  Λ \Lambda  Σ \Sigma  Φ \Phi  Ψ \Psi  Ω \Omega
    。 .  、 ,  ％ \%  ｛ \{  ｝ \}
    """
)

# Environments that only lay out rows, and the ones that mean the same inside a formula.
ROW_ENVIRONMENTS = pairs(
    """
    align aligned  alignat aligned  alignedat aligned  flalign aligned  eqnarray aligned  split aligned
    aligned aligned  gather gathered  multline gathered  gathered gathered  dcases cases
    drcases rcases  multlined gathered  lgathered gathered
    """
)
BARE_ENVIRONMENTS = frozenset({"equation", "displaymath", "math", "subequations", "dmath"})
