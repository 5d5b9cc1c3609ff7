"""The checker as a table of text, verdicts and reasons, and under mutation."""

import re

import pytest
from checking import TABLES, keys, steps, table, verdicts


@pytest.mark.parametrize(("text", "expected"), [row for path in sorted(TABLES.iterdir()) for row in table(path.stem)])
def test_verdicts_and_reasons(text, expected):
    assert " ".join(f"{step.judgement.verdict}:{step.judgement.key}" for step in steps(text)) == expected


def test_the_tables_accuse_every_slip_confirm_nothing_false_and_accuse_nothing_correct():
    assert not [text for text, expected in table("correct") + table("traps") if "refuted" in expected]
    assert not [text for text, expected in table("slips") if "refuted" not in expected]
    assert not [text for text, expected in table("false") if not re.search("refuted|undecided", expected)]


IDENTITIES = [
    r"(2x-5)^2=4x^2-20x+25",
    r"\frac{3}{4}+\frac{5}{6}=\frac{19}{12}",
    r"\sum_{k=1}^{n}(4k+3)=2n^2+5n",
    r"\frac{d}{dx}(x^3e^{2x})=(2x^3+3x^2)e^{2x}",
    r"\int_{2}^{5}(3t^2-4)\,dt=105",
    r"\frac{(n+3)!}{(n+2)!}=n+3",
    r"\nabla_{\mathbf{w}}\|3\mathbf{w}-2\mathbf{b}\|^2=18\mathbf{w}-12\mathbf{b}",
    r"\operatorname{Var}(3X-2Y)=9\operatorname{Var}(X)+4\operatorname{Var}(Y)-12\operatorname{Cov}(X,Y)",
    r"\sum_{i=2}^{n}(x_{i}-x_{i-1})=x_{n}-x_{1}",
]


def mutants(tex):
    """Every change of one sign or one digit. Each of these identities depends on all of them."""
    for match in re.finditer(r"[-+\d]", tex):
        changed = {"+": "-", "-": "+"}.get(match[0]) or str(int(match[0]) % 9 + 1)
        yield tex[: match.start()] + changed + tex[match.end() :]


@pytest.mark.parametrize("tex", IDENTITIES)
def test_no_mutant_of_an_identity_holds(tex):
    assert set(verdicts(f"${tex}$")) <= {"proved", "tested"}
    assert [mutant for mutant in mutants(tex) if {"proved", "tested"} & set(verdicts(f"${mutant}$"))] == []


def test_a_step_stands_at_its_own_row():
    text = "$$\\begin{aligned}\n(a+1)^2-1&=a^2+2a+1-1\\\\\n&=a^2+3a\\\\\n&=a(a+3)\n\\end{aligned}$$"
    found = [(text.count("\n", 0, step.at) + 1, step.judgement.verdict) for step in steps(text)]
    assert found == [(2, "proved"), (3, "refuted"), (4, "proved")]


def test_a_wrong_value_is_carried_on_without_a_second_report():
    assert keys("Then $s=7\\times8=54$, and so $t=s+6=60$.") == ["definition", "differs", "definition", "carried"]
    assert keys("Then $s=7\\times8=54$, and so $t=s+6=62$.") == ["definition", "differs", "definition", "exact"]


def test_a_formula_that_opens_with_a_relation_goes_on_from_the_last():
    assert verdicts("$$(u+2)(u-2)$$\n\nMultiplying out,\n\n$$=u^2-4$$") == ["proved"]


def test_a_display_goes_on_from_the_display_before_a_remark():
    text = "$$(a+1)^2-1=a^2+2a$$\n\nWe take out $a$, as in $3a+a^2$.\n\n$$=a(a+%d)$$"
    assert (verdicts(text % 2), verdicts(text % 3)) == (["proved", "proved"], ["proved", "refuted"])


def test_the_parts_of_a_question_may_give_a_symbol_different_ranges():
    question = "## Exercise 1\n\n" + r"Find the area (a) for $-1\le c\le0$, (b) for $0\le c\le1$."
    assert "refuted" not in verdicts(question + "\n\n**Solution.** First, " + r"$\int_c^0x^2\,dx=\int_0^{|c|}x^2\,dx$.")


def test_a_list_that_is_written_out_is_no_value_to_find():
    text = r"> Determine an $\text{SCS}$ of $(1,0,1)$ and $(0,1,1)$." + "\n\n$(1,0,1,1)$ or $(0,1,0,1)$."
    assert "refuted" not in [step.judgement.verdict for step in steps("## 1.1\n\n" + text, "answer")]


def test_a_final_answer_is_never_given():
    text = "## Exercise 1\n\nFind the height $h$.\n\n**Solution.** From the figure, $h=12$."
    assert verdicts(text) == ["undecided"]


def test_the_reading_names_a_convention_and_shows_every_bracket():
    (step,) = steps(r"$\log 8=3$")
    assert step.judgement.reading.endswith("read with logarithms to base 2")
    (step,) = steps(r"$a-(b-c)=a-b+c$")
    assert step.judgement.reading == "a - (b - c) = a - b + c"


def test_a_counterexample_meets_the_stated_bounds():
    *_, step = steps(r"For $x>5$, expanding gives $(x-5)^2=x^2-10x+20$.")
    ((name, value),) = step.judgement.counterexample.point
    assert (name.text, int(value.text) > 5) == ("x", True)
    assert "x: > 5" in step.judgement.assumptions


@pytest.mark.parametrize(
    ("text", "left", "right"),
    [
        (r"So $\frac{12.4+13.1+11.8+12.7}{4}=\frac{49}{4}$.", "25/2", "49/4"),
        (r"So $1\text{ km}=100\text{ m}$.", "1000", "100"),
        (r"So $(1+2i)^2=5+4i$.", "-3+4i", "5+4i"),
        (r"We solve $2x+6=10$, so $2x=16$.", "4", "16"),
    ],
)
def test_a_counterexample_gives_the_value_of_each_side(text, left, right):
    example = steps(text)[-1].judgement.counterexample
    assert (example.left.text, example.right.text) == (left, right)


def test_a_counterexample_gives_the_values_of_unknown_functions():
    (step,) = steps(r"We have $\frac{d}{dx}(f(x)g(x))=f'(x)g(x)-f(x)g'(x)$.")
    example = step.judgement.counterexample
    at = {name.text: float(value.text) for name, value in example.point if "(" in name.text}
    assert float(example.right.text) == pytest.approx(at["f'(x)"] * at["g(x)"] - at["f(x)"] * at["g'(x)"], rel=1e-3)
    assert example.sides[1].text == "f'(x)·g(x) - f(x)·g'(x)"


def test_a_slip_between_numbers_comes_with_its_fix():
    (step,) = steps(r"So $(5-2)^3+11=27-11$.")
    assert "27 + 11 in place of 27 - 11" in step.judgement.reason.en


def test_a_slip_of_one_sign_comes_with_its_fix():
    (step,) = steps(r"So $\ln\frac{f(x)}{g(x)^2}=\ln f(x)+2\ln g(x)$.")
    assert step.judgement.verdict == "refuted"
    assert "ln(f(x)) - 2·ln(g(x))" in step.judgement.reason.en
    assert "ln(f(x)) - 2·ln(g(x))" in step.judgement.reason.zh
