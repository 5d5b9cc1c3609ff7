"""Explanations from the real checker, as a student meets them."""

import re
from html import unescape
from pathlib import Path

import pytest
from render_texts import build

from manual.cache.store import Store
from manual.check import judge, judge_implication
from manual.model.verdicts import FORMULA_MARK, Setting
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
        ("p(u,v)=p(u)p(v)", r"at p\(u,v\) = \S+, p\(u,v'\) = \S+, p\(u',v\) = .*"),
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
