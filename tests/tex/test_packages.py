import pytest

from manual.tex import Macro, formula

SAME = [
    (r"\dv{t}", r"\frac{\mathrm{d}}{\mathrm{d}t}"),
    (r"\dv[3]{y}{t}", r"\frac{\mathrm{d}^3 y}{\mathrm{d}t^3}"),
    (r"\pdv{g}{u}{v}", r"\frac{\partial^2 g}{\partial u\partial v}"),
    (r"\pdv{u}(u^2)", r"\frac{\partial}{\partial u}(u^2)"),
    (r"\int t\dd{t}", r"\int t\,\mathrm{d}t"),
    (r"\qty(a+\qty[b])\qty{c}", r"\left(a+\left[b\right]\right)\left\{c\right\}"),
    (r"\abs*{\norm{v}}", r"\left|\left\|v\right\|\right|"),
    (r"\eval{t^2}_0^1", r"\left.t^2\right|_0^1"),
    (r"\mqty(1&2\\3&4)", r"\begin{pmatrix}1&2\\3&4\end{pmatrix}"),
    (r"\braket{a}+\braket{a|b}", r"\langle a|a\rangle+\langle a|b\rangle"),
    (r"\qty{9.8}{\metre\per\second\squared}", r"9.8\,\text{m/s}^2"),
    (r"\SI[round-mode=places]{3e-4}{\kilo\gram\square\centi\metre}", r"3\times10^{-4}\,\text{kg cm}^2"),
    (r"\si{km/h}\num{1,5}\ang{30;15}", r"\text{km/h}1.5 30^\circ15'"),
    (r"\num{2.50(3)}\SI{40}{\percent}", r"(2.50\pm0.03)40\%"),
    (r"\sum_{i\atop j}\rule{0pt}{9pt}\rule{1cm}{1pt}", r"\sum_{\substack{i\\j}}\underline{\qquad}"),
    (r"\nicefrac{1}{3}\bm{x}", r"\frac13\boldsymbol{x}"),
    (r"3\left(a\over b\right)+1", r"3\left(\frac{a}{b}\right)+1"),
    (r"\begin{matrix}1\over2&3\\4&5\over6\end{matrix}", r"\begin{matrix}\frac12&3\\4&\frac56\end{matrix}"),
    ("\\begin{aligned}[t]a&=b\\\\*\nc&=d\\\\ [2pt]e&=f\\end{aligned}", r"a&=b\\c&=d\\e&=f"),
    ("a&=b\\\\\n% &=c\\\\\n&=d % an old remark\n", r"a&=b\\&=d"),
    ("12% + 23 % 7 + a % b\n", r"12\%+23\%7+a\%b"),
]


@pytest.mark.parametrize(("typed", "plain"), SAME)
def test_it_reads_as_plain_tex(typed, plain):
    assert formula(typed).tex.replace("\\ ", "") == formula(plain).tex.replace("\\ ", "") != ""


def test_a_macro_of_the_text_comes_first():
    assert formula(r"\norm{v}", macros={"\\norm": Macro(1, "N(#1)")}).tex == "N(v)"


def test_doubling_arguments_is_refused():
    assert "expands past" in formula(r"\braket{" * 40 + "a" + "}" * 40).error
