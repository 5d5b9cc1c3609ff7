"""Whole exercises: scopes, references between them, and how far one slip reaches."""

import pytest
from checking import keys, verdicts

import manual
from manual.check.decide import referee
from manual.syntax import chains

REGRESSION = r"""## Exercise 1

Let $X$ be an $n\times d$ matrix. Minimise $J=\|Xw-y\|^2$.

**Solution.** Multiplying out,
$$\begin{aligned}
J&=(Xw-y)^T(Xw-y)\\
&=w^TX^TXw SIGN 2y^TXw+y^Ty\\
&=w^T(X^TXw-2X^Ty)+y^Ty.
\end{aligned}$$
"""
CITING = r"""## Exercise 1

Let $g$ satisfy $$g^2=3g+1\tag{1.4}$$

## Exercise 2

REASON $g^3=10g+3$.
"""


def test_a_right_derivation_holds_throughout():
    assert verdicts(REGRESSION.replace("SIGN", "-")) == ["given", "proved", "proved", "proved"]


def test_one_slip_in_a_chain_is_one_finding_at_its_row():
    text = REGRESSION.replace("SIGN", "+")
    assert keys(text)[2:] == ["differs", "carried-side"]
    assert [finding.line for finding in manual.check_text(text, strict=True).findings] == [8]


def test_a_typo_in_a_definition_is_not_blamed_on_every_step_that_uses_it():
    text = r"""Let $M=\begin{pmatrix}1&3\\0&1\end{pmatrix}$. Then $M^2=\begin{pmatrix}1&4\\0&1\end{pmatrix}$.
    Also $M^3=\begin{pmatrix}1&6\\0&1\end{pmatrix}$ and $2M=\begin{pmatrix}2&4\\0&2\end{pmatrix}$."""
    assert keys(text) == ["definition", "differs", "carried-again", "carried-again"]


def test_sizes_that_were_mistyped_accuse_no_identity():
    text = r"Let $A\in\mathbb{R}^{m\times n}$, $B\in\mathbb{R}^{m\times p}$. Then $(AB)^T=B^TA^T$."
    assert keys(text)[-1] == "charitable"


def test_an_equation_of_another_exercise_is_a_premise_only_where_it_is_cited():
    assert verdicts(CITING.replace("REASON", "By (1.4), we get"))[-1] == "proved"
    assert verdicts(CITING.replace("REASON", "We get"))[-1] == "undecided"


def test_an_edit_to_a_cited_equation_reaches_the_cached_verdict_that_used_it(project):
    project.write("a.md", CITING.replace("REASON", "By (1.4), we get"))
    assert project.report("a.md")["steps"][-1]["verdict"] == "proved"
    project.replace("a.md", "3g+1", "3g+2")
    assert project.report("a.md")["steps"][-1]["verdict"] != "proved"


def test_a_convention_of_the_preamble_holds_in_every_exercise():
    exercise = "## Exercise 1\n\nSo $\\log 1000=3$.\n"
    assert verdicts(exercise) == ["proved"]
    assert keys("# Notes\n\nAll logarithms here are to base 2.\n\n" + exercise) == ["charitable"]


def test_a_convention_is_settled_by_the_first_step_that_shows_it():
    assert keys(r"So $\log 16=4$. Also $\log 64=6$. But $\log 100=2$.") == ["exact", "exact", "charitable"]


@pytest.mark.parametrize(("second", "expected"), [("Then", "proved"), ("(b) Now", "undecided")])
def test_what_a_part_assumes_ends_with_it(second, expected):
    text = f"## Exercise 1\n\nTreat both cases.\n\n**Solution.**\n\n(a) Suppose $u+v=3$.\n\n{second} $2u+2v=6$.\n"
    assert verdicts(text)[-1] == expected


def test_a_step_is_not_proved_from_itself():
    text = r"So $\frac{\partial L}{\partial w}=3w-m$. Let $\frac{\partial L}{\partial w}=0$. Then $3w-m=0$, so $3w=m$."
    assert keys(text) == ["result", "definition", "repeats", "follows"]


@pytest.mark.parametrize(("module", "name"), [(referee, "standing"), (chains, "parse")])
def test_a_fault_of_ours_costs_one_step(module, name, monkeypatch):
    monkeypatch.delenv("MANUAL_DEBUG", raising=False)
    sound = getattr(module, name)
    monkeypatch.setattr(module, name, lambda tokens: sound(tokens) if tokens[0].text != "q" else 1 / 0)
    report = manual.check_text("So $q=r+s$.\n\nAlso $2+2=5$.")
    assert [step.verdict for step in report.steps] == ["undecided", "refuted"]
    assert [(each.line, each.text.split(":")[0]) for each in report.findings] == [(1, "internal error"), (3, "refuted")]
