"""Where formulas begin and end."""

import pytest
from reading import body, formula_lines, formulas, sketch, warnings

from manual.read import ReadOptions, read_inlines, read_text
from manual.tex import Macro

FOUND = [
    r"So $⟨a+b⟩$ and $ ⟨c - d⟩ $, then \(⟨e⟩\).",
    r"设$⟨x=1⟩$，则$⟨y=2⟩$。",
    r"$⟨a⟩$$⟨b⟩$ touch.",
    r"The $⟨n⟩$th term, $⟨2⟩$ or $⟨3⟩$ times $⟨4x⟩$s.",
    r"It costs $⟨\$5⟩$ or $⟨5\%⟩$.",
    r"Let $⟨f = \text{one if $x$ is odd}⟩$ here.",
    r"于是$⟨面积=3⟩$。",
    "A $⟨x +\ny⟩$ wraps.",
    r"令 ⟨y=\sqrt{2+x}⟩ ，则 ⟨y⟩ 是正数，且 ⟨(3,4)=1⟩ 。",
    r"设⟨x=3⟩，则⟨x^2=9⟩。",
    r"准确率= ⟨\frac{3}{4}=0.75⟩ ，于是 ⟨=\frac{6}{8}⟩ 。",
    r"有 ⟨rank(A)\leq min( m, n)⟩ 和 ⟨\text{平均 值}=\frac{1}{2}⟩ 。",
    r"可得⟨2（x+1）=2x+2⟩，而⟨y^2＝4⟩。",
    r"The answer is ⟨\boxed{42}⟩.",
    r"We get ⟨2 + \frac{1}{3} - xy = 7 \cdot a⟩, a neat result.",
    r"It is a ⟨\frac{1}{2}⟩ chance (since ⟨p^2 = \frac{1}{4}⟩).",
    r"So the area = ⟨\pi r^2⟩ and ⟨total - 3 = \frac{1}{2}⟩ here.",
    r"Then ⟨v=\begin{pmatrix} 1 \\ 2 \end{pmatrix}⟩. Done.",
    r"(a) ⟨\frac12 = 0.5⟩ (b) ⟨\frac14 = 0.25⟩ and *⟨x^2⟩* too",
    r"周长 = ⟨2\pi r⟩，解得⟨-3=x^2⟩。",
    r"Take ⟨f(x, y) = \max(x, y)⟩; stop.",
]
PROSE = [
    "We get 3 * 4 * 5 = 60 and 2*3*4 = 24, or (1+2)*(3+4)*(5) = 105, and 2**3 + 2**4 = 24.",
    "She has $300 and $150, or $5-$8, or $1,200.50 + $3 = $1,203.50.",
    "It is 5$ here and 10$ there.",
    "句首记作$，一元：$|猫|追|狗|#；二元：$猫|猫追|狗#。",
    r"Open C:\Users\me or my_file_name.txt and call train_test_split.",
    "Here 2^10 = 1024, 3^2 + 4^2 = 25 and x^(n+1) = sqrt(2).",
    "使用 EM 算法和 K 近邻，见公式 (3.2) 。",
    "If a<b and c>d, the pair is ordered.",
    r"Thus 2 times \frac12 = 1, half of \frac12 = \frac14 and \frac12 = 50 percent.",
    r"总数-3=\frac12，共 5 个+\frac12=5.5。",
    "Pay US$ 5 and US$ 6.",
    "See https://example.org/a_b^2 for more.",
]


@pytest.mark.parametrize("file", ["a.md", "a.txt"])
@pytest.mark.parametrize("marked", FOUND)
def test_formulas_are_found_whole(marked, file):
    document = read_text(marked.replace("⟨", "").replace("⟩", ""), file)
    assert [formula.source for formula in formulas(document)] == [part.split("⟩")[0] for part in marked.split("⟨")[1:]]
    assert warnings(document) == []


@pytest.mark.parametrize("file", ["a.md", "a.txt"])
@pytest.mark.parametrize("text", PROSE)
def test_prose_stays_as_typed(text, file):
    document = read_text(text, file)
    assert (body(document), warnings(document)) == (text, [])


def test_money_does_not_swallow_a_formula():
    assert body(read_text("Pay $5. Let $x$ be $7 less.")) == "Pay $5. Let ⟨x⟩ be $7 less."


def test_the_rest_of_a_delimited_expression_is_no_formula():
    assert body(read_text(r"So $x$ + \frac{1}{2} = 1 holds.")) == r"So ⟨x⟩ + \frac{1}{2} = 1 holds."


def test_a_wrapped_bare_formula_is_one_formula():
    assert formula_lines(read_text("So 1 +\n\\frac{1}{2} = 1.5 here.", "a.txt")) == [(1, r"1+\frac{1}{2}=1.5")]


@pytest.mark.parametrize(
    ("typed", "tex"),
    [
        ("y 3 + 1 y^3+1 y3+1", "y^3+1"),
        (r"a b \frac{a}{b} ba", r"\frac{a}{b}"),
        (r"β \beta β", r"\beta"),
        ("K K K", "K"),
        ("9 = 3 2 9=3^2 9=32", "9=3^2"),
        (r"x \cdot x \cdot x", r"x \cdot x \cdot x"),
    ],
)
def test_only_the_tex_of_a_katex_copy_is_kept(typed, tex):
    assert body(read_text(f"考虑 {typed} 的值。", "a.txt")) == f"考虑 ⟨{tex}⟩ 的值。"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Fine.\n\nLet $x = 1 and stop.\n\nThen $y$.", "$ is not closed"),
        ("Fine.\n\nLet $x = 1 and then $y$.", "$ is not closed"),
        ("好。\n\n设$x=1，则$y$。", "$ is not closed"),
        ("Fine.\n\n$$ x = 1\n\nand then we see that\n\n$$y$$", "$$ is not closed"),
        ("好。\n\n$$ x = 1\n于是得到\n$$y$$", "$$ is not closed"),
        ("Fine.\n\nLet \\(x = 1 and \\(y\\).", "\\( is not closed"),
        ("Fine.\n\n\\begin{align}\n\n$y$", "\\begin{align} is not closed"),
        ("Fine.\n\n$\\frac{1}{2$ and $y$", "never closed"),
        ("\\newcommand{\\loopy}{\\loopy x}\n\n$\\loopy$ and $y$", "loopy"),
    ],
)
def test_a_bad_formula_is_reported_and_the_next_is_read(text, cause):
    document = read_text(text)
    ((line, message),) = warnings(document)
    assert line == 3 and cause in message
    assert formulas(document)[-1].tex == "y"


@pytest.mark.parametrize("definition", [r"\newcommand{\half}{0.5}", r"$\def\half{0.5}$", "$$\n\\def\\half{0.5}\n$$"])
def test_macros_are_defined_inside_or_outside_maths(definition):
    document = read_text(definition + "\n\nSo $\\half$.")
    assert body(document) == r"So ⟨\half⟩."
    assert formulas(document)[0].tex == "0.5"


def test_macros_do_not_leak_from_code_or_from_another_text():
    options = ReadOptions(macros={r"\k": Macro(0, "1")})
    assert formula_lines(read_text(r"$\k$ \renewcommand{\k}{2} $\k$", options=options)) == [(1, "1"), (1, "2")]
    assert formula_lines(read_text(r"`\renewcommand{\k}{3}` $\k$", options=options)) == [(1, "1")]


def test_read_inlines_sees_formulas_and_no_markup():
    assert sketch(read_inlines("Use *not* $a*b$,\nplease.")) == "Use *not* ⟨a*b⟩,\nplease."
