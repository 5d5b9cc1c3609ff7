"""Each rule of the normaliser, and what must hold for any input."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manual.tex import Macro, definitions, formula, unknown_commands

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=400)


@pytest.mark.parametrize(
    ("source", "tex", "rules"),
    [
        (r"\mathbb{v}^T\mathbb{E}", r"\mathbf{v}^{T}\mathbb{E}", "blackboard-as-bold"),
        (r"\mathbb{v^*}+\mathbb{\hat{u}}", r"\mathbf{v}^{*}+\hat{\mathbf{u}}", "blackboard-as-bold"),
        (r"\sum_{i=1}^Ktlogq", r"\sum_{i=1}^{K}t\log q", "bare-names"),
        (r"rank(B)\leq min(m,n)", r"\operatorname{rank}(B)\le\min(m,n)", "bare-names"),
        (r"cost+abcd+tr", r"\mathrm{cost}+abcd+tr", "bare-names"),
        (r"||v||^2", r"\lVert v\rVert^{2}", "doubled-bars"),
        (r"KL(a||b)", r"\operatorname{KL}(a\|b)", "bare-names doubled-bars"),
        (r"|a||b|", r"|a||b|", ""),
        (r"(u-v{)}^2+{w}_k", r"(u-v)^{2}+w_{k}", "needless-braces"),
        (r"{1}{2}", r"1{2}", "needless-braces"),
        (r"\mathrm{K}\mathrm{L}", r"\operatorname{KL}", "letter-by-letter"),
        ("α × 2²−（x）", r"\alpha\times 2^{2}-(x)", "unicode-symbols"),
        (r"a \over b", r"\frac{a}{b}", "infix-fractions"),
        (r"{\rm d}t", r"\mathrm{d}t", "font-switches needless-braces"),
        (r"\frac12+x^23+\sqrt(5)", r"\frac{1}{2}+x^{2}3+\sqrt{5}", ""),
        (r"a_1,...,a_n", r"a_{1},\dots,a_{n}", ""),
        (r"\mathop{\mathrm{rank}}A", r"\operatorname{rank}A", ""),
        (r"x_\text{$a$ b}", r"x_{a\text{ b}}", ""),
        (r"a&=b\\&=c\\", r"\begin{aligned}a&=b\\&=c\end{aligned}", ""),
        (r"\begin{eqnarray*}a&=&b\nonumber\end{eqnarray*}", r"\begin{aligned}a&=b\end{aligned}", ""),
        ("5% of", r"5\%of", ""),
    ],
)
def test_rules(source, tex, rules):
    read = formula(source)
    assert (read.tex, " ".join(read.rules)) == (tex, rules)


@pytest.mark.parametrize(
    ("source", "tex", "tags"),
    [
        (r"a=b\tag{2.1}", "a=b", ("2.1",)),
        (r"a=b+c\leftarrow(4)", "a=b+c", ("4",)),
        (r"a=b\text{\hspace{1em}(7)}", "a=b", ("7",)),
        (r"a=\exp(z)(3.12)", r"a=\exp(z)", ("3.12",)),
        (r"a=(2)(3.12)", "a=(2)(3.12)", ()),
        (r"a=b+f(1)", "a=b+f(1)", ()),
    ],
)
def test_equation_numbers_leave_the_formula_and_factors_stay(source, tex, tags):
    read = formula(source)
    assert (read.tex, read.tags) == (tex, tags)


def test_markdown_escapes_are_undone_only_in_markdown():
    assert formula(r"\\{a\_1\*b\\}", markdown=True).tex == r"\{a_{1}*b\}"
    assert formula(r"a\_1").tex == r"a\_1"


def test_a_percent_sign_is_a_comment_only_in_latex():
    assert formula("a % b\n+c", comments=True).tex == "a+c"


def test_macros_of_every_kind_expand():
    text = r"\newcommand{\pair}[2][0]{(#1,#2)} \def\sq#1{#1^2} \DeclareMathOperator{\rk}{rk}"
    macros = {each.name: each.macro for each in definitions(text)}
    assert formula(r"\pair{a}\pair[b]c\sq{y}\rk", macros=macros).tex == r"(0,a)(b,c)y^{2}\operatorname{rk}"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{a", "never closed"),
        ("a}", "closes nothing"),
        (r"\frac{1}", "lacks an argument"),
        (r"\begin{cases}a", "never closed"),
        (r"\loop", "recursive"),
        ("{" * 101 + "}" * 101, "nest"),
        ("x" * 20_001, "longer"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_names_its_cause(source, cause):
    assert cause in formula(source, macros={r"\loop": Macro(0, r"\loop\loop")}).error


def test_only_commands_that_latex_lacks_are_unknown():
    assert unknown_commands(formula(r"\myvec+\alpha\\a\heartsuit\myvec")) == [r"\myvec"]


PIECES = (
    r"a x 1 2 . + = ( ) | ^ _ { } \frac \sqrt \mathbb \text \left \right log \\ & α 中 \, \begin{align} \end{align}"
)
soup = st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=16).map("".join)


@seeded
@given(soup | st.text(max_size=30))
def test_every_token_keeps_a_place_in_the_source(source):
    read = formula(source)
    assert all(token.text and 0 <= token.start <= len(source) and token.end <= len(source) for token in read.tokens)
    assert [token.text for token in read.tokens].count("{") == [token.text for token in read.tokens].count("}")


@seeded
@given(soup)
def test_no_digit_is_lost_or_moved(source):
    read = formula(source)
    kept = "".join(filter(str.isdigit, read.tex + "".join(read.tags)))
    assert read.error or kept == "".join(filter(str.isdigit, source))
