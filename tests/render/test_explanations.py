"""Explanations from the real checker, as a student meets them."""

import re
import shutil
from html import unescape
from pathlib import Path

import pytest
from render_texts import FORMATS, build, words

from manual.cache.store import Store
from manual.check import judge, judge_implication
from manual.model.verdicts import FORMULA_MARK, Setting, Words
from manual.notes.checking import annotate
from manual.read import read_text
from manual.render.mathml import mend, prepare
from manual.render.maths import Maths
from manual.tex import formula

NOTES = """version: 1
text: a.md
exercises:
  '1':
    errata:
      - quote: 'w=2s'
        correction: 'w=4s'
        kind: result
        implies: 'w-3s=s'
        why: A square has four sides.
"""


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("7+8=16", r"7 \+ 8 is 15, not 16"),
        ("(k+2)^2=k^2+4", r"at k = \d+: \(k \+ 2\)² is \d+, but k² \+ 4 is \d+"),
        ("3-3>0", r"3 - 3 is 0, and 0 > 0 is false"),
        ("2+4<3+3", r"2 \+ 4 and 3 \+ 3 are both 6, and 6 < 6 is false"),
        ("p(u,v)=p(u)p(v)", r"at p\(u,v\) = \S+, p\(u,v'\) = \S+, p\(u',v\) = .*; a prime \(′\) marks another .*"),
    ],
)
def test_each_value_stands_beside_its_expression(claim, said):
    assert re.fullmatch(said, judge(claim).reason.en)


def test_the_values_of_an_implication_are_named_after_its_conclusion():
    assert re.search(r"w - 3·s is \S+, but s is", judge_implication("w=2s", "w-3s=s").reason.en)


def test_every_formula_in_an_explanation_can_be_set():
    claims = [
        r"\sum_{n=1}^N r^{(n)}x_n=\prod_{n=1}^N x_n",
        r"\frac{d}{dx}\sqrt{x}\,e^{-x}=\int_0^x |t|\,dt",
        r"\lim_{x\to 0^+}\frac{\sin x}{x}=\binom{4}{2}+3!",
        r"\|A^Tv\|_2=\det A+g(2)",
    ]
    setting = Setting((("A", "matrix 2 x 2"), ("v", "vector 2"), ("N", "odd integer >= 1")), (r"g(y)=y^{(1)}+\frac1y",))
    judgements = [judge(claim, setting) for claim in claims]
    said = [each for j in judgements for each in (j.reason.typeset or j.reason, j.read_as, *j.premises, *j.kinds)]
    texs = [formula(tex).tex for each in said for tex in each.en.split(FORMULA_MARK)[1::2]]
    assert len(texs) > 20
    assert not re.search(r"sup\(|[Σ∂·]|\.\.", "".join(texs))
    converted = Maths(Store(None, "")).convert([prepare(tex) for tex in texs])
    assert [tex for tex, mathml in zip(texs, converted, strict=True) if mend(mathml) is None] == []


def test_a_popup_and_its_box_give_one_explanation_and_link_to_each_other(project):
    project.write("a.md", "## Exercise 1\n\nFind the perimeter.\n\n**Solution.** So $w=2s$.\n")
    project.write("a.yaml", NOTES)
    project.run("build", ".", "--to", "html", status=0)
    page = Path(project.folder, "build/html/index.html").read_text()
    box, popup = (re.search(f"{start}.*?</dl>", page, re.DOTALL)[0] for start in ("<aside", '<div class="step"'))
    in_box, in_popup = (re.search("Counterexample</dt>(.*?)</dd>", each)[1] for each in (box, popup))
    assert in_box == in_popup
    assert re.search(r"w−3s is \S+, but s is", unescape(re.sub("<[^>]*>", "", in_box)))
    assert in_box.endswith("although the original formula holds there")
    assert re.findall("<dt>(.*?)</dt>", box) == ["Original", "Correction", "Why", "Counterexample"]
    assert 'href="#text-a-ex-1-erratum-1"' in popup
    assert 'href="#text-a-ex-1-erratum-1-place"' in box


@pytest.mark.parametrize(("language", "expected"), [("en", "is an integer"), ("zh", "是整数")])
def test_a_popup_says_what_was_assumed_in_words(tmp_path, language, expected):
    text = annotate(read_text(r"For every integer $m$, $(m+1)^2=m^2+2m+1$."), None)
    build(tmp_path, text, "html", language=language)
    page = (tmp_path / "html/index.html").read_text()
    assert expected in page
    assert not re.search("normal form|seeded|标准形", page)


def typeset(said):
    return (said.typeset or said).en.replace(" ", "").replace(FORMULA_MARK, "$")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (r"\log_2 x=\log_3 x", r"\log_{2}\left(x\right)"),
        (r"\sqrt{x+1}=\sqrt{x}+1", r"\sqrt{x+1}"),
        (r"\sum_{i=1}^3[i=2]=2", "[i=2]"),
        (r"\sum_{r=1}^R p(m_r|X_r)=\sum_{r=1}^R 2p(m_r|X_r)", r"p(m_{r}|X_{r})}$"),
    ],
)
def test_an_explanation_writes_functions_as_a_textbook_does(claim, expected):
    assert expected in typeset(judge(claim).reason)


def test_a_suggested_fix_leaves_the_counterexample_typeset():
    (exercise,) = annotate(read_text("Expanding, $(a-b)^2=a^2+2ab+b^2$."), None).exercises
    assert re.search(r"\$\{\(a-b\)\}\^\{2\}\$is\$.*itwouldholdwith", typeset(exercise.steps[0].step.judgement.reason))


@pytest.mark.parametrize(
    ("kind", "english", "chinese"),
    [
        ("odd integer >= 1", r"$K$isanoddintegerwith$K\ge1$", r"$K$是奇数，且$K\ge1$"),
        ("> 0", "$K>0$", "$K>0$"),
        ("vector 3 > 0", "$K$isavectoroflength$3$with${K}_{i}>0$", "$K$是$3$维向量，且${K}_{i}>0$"),
        ("orthogonal matrix 2 x 2", r"$K$isanorthogonalmatrixofsize$2\times2$", r"$K$是$2\times2$的正交矩阵"),
    ],
)
def test_a_symbol_is_described_in_a_sentence(kind, english, chinese):
    (said,) = judge("K+K=2K", Setting((("K", kind),))).kinds
    assert (typeset(said), typeset(Words(said.say("zh")))) == (english, chinese)


QUIZ = r"""## Exercise 1

Solve $y'=5y$, $y(0)=3$.

**Answer.** $y=3e^{5t}$

## Exercise 2

Expand $(a-b)^2$.

**Solution.** $(a-b)^2=a^2+2ab+b^2$.

## Exercise 3

How many pears are left at dusk?

**Solution.** $9-2=7$.

## Exercise 4

Why is the sky blue?

**Solution.** It scatters.
"""


@pytest.mark.parametrize("kind", FORMATS[:2])
def test_each_exercise_says_how_its_answer_stands(tmp_path, kind):
    build(tmp_path, annotate(read_text(QUIZ), None), kind)
    said = re.findall(
        r"(verified|refuted|hold) (?:· )?((?:author’s )?answer (?:right|wrong|not checked))", words(tmp_path, kind)
    )
    assert said == [("verified", "answer right"), ("refuted", "author’s answer wrong"), ("hold", "answer not checked")]


def test_the_mark_of_an_answer_follows_it_and_one_fault_has_one_mark(tmp_path):
    build(tmp_path, annotate(read_text(QUIZ), None), "html")
    assert re.search(r"y=3e5t✓ .*\(a−b\)2=✗a2\+2ab\+b21\. ", words(tmp_path, "html"))


def test_the_counts_keep_the_text_apart_from_the_notes_and_errata_from_remarks(project):
    project.write("a.md", "## Exercise 1\n\nFind the perimeter.\n\n**Solution.** So $w=2s$, as $1+1=2$.\n")
    more = "      - {quote: as, kind: remark, why: Terse.}\n    claims: ['2+2=4', '3+3=6']\n"
    project.write("a.yaml", NOTES + more)
    printed = project.run("build", ".", status=0).stdout
    assert "\n2 steps: 1 proved, 1 refuted\n" in printed
    assert "\n2 checks in the notes: 2 proved\n1 erratum: 1 backed; 1 remark\n" in printed
    if shutil.which("pdftotext"):
        text = words(project.folder / "build", "pdf")
        assert "Checks by the editors: 2 confirmed by computation (see the appendix)" in text
        assert "holds there (see the appendix)" in text


def test_a_counterexample_has_unequal_weights():
    setting = Setting((("r", "vector 2 > 0"), ("y", "vector 2")))
    example = judge(r"\sum_{n=1}^2 r_n y_n=\sum_{n=1}^2 r_n\sum_{n=1}^2 y_n", setting).counterexample
    assert [len(set(value.text.strip("[]").split("; "))) for _, value in example.point] == [2, 2]


def test_a_wrong_answer_and_a_suggested_fix_are_typeset(tmp_path):
    source = QUIZ + "\n## Exercise 5\n\nEvaluate $\\int_0^1 x^2\\,dx$.\n\n**Answer.** $\\frac12$\n"
    build(tmp_path, annotate(read_text(source), None), "html")
    boxes = re.findall("<aside.*?</aside>", (tmp_path / "html/index.html").read_text(), re.DOTALL)
    prose = [re.sub("<[^>]*>", "", re.sub("<math.*?</math>", "#", box)) for box in boxes]
    assert re.search("it would hold with #+ in place of #+", prose[0])
    assert re.search("given #+; it should be #, but the answer is #", prose[1])
