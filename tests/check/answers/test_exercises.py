"""Answers in whole exercises: parts, statuses, findings, drafts and row reductions."""

import random

import pytest
from checking import keys, steps

import manual


def exercise(question, answer, mark="Answer"):
    return f"## Exercise 1\n\n{question}\n\n**{mark}.** {answer}\n"


def outcome(text, **options):
    report = manual.check_text(text, **options)
    (found,) = report.texts[0].exercises
    return found.status, found.answer, len(report.findings)


PARTS = r"""## Exercise 1

Let $f(x)=x^3$.

(a) Find $f'(2)$.

(b) SECOND

**Solution.**

(a) $12$

(b) $\frac14$
"""


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        (r"Evaluate $\int_0^1f(x)\,dx$.", ("verified", "right", 0)),
        (r"Evaluate $\int_0^2f(x)\,dx$.", ("refuted", "wrong", 1)),
        ("Explain why it is odd.", ("unchecked", "not-checked", 0)),
    ],
)
def test_every_part_must_be_confirmed(second, expected):
    assert outcome(PARTS.replace("SECOND", second), strict=True) == expected


def test_an_instruction_may_stand_above_a_group():
    group = "".join(f"## Exercise {n}\n\n$f(x)=x^{n}$\n\n**Answer.** $2x$\n\n" for n in (2, 3))
    found = steps("In Exercises 2-3, find the derivative of the given function.\n\n" + group, "answer")
    assert [step.judgement.verdict for step in found] == ["proved", "refuted"]


@pytest.mark.parametrize("stage", ["manual.check.problems", "manual.check.answers.steps.mark"])
def test_a_fault_of_ours_costs_only_the_answer(monkeypatch, stage):
    monkeypatch.delenv("MANUAL_DEBUG", raising=False)
    monkeypatch.setattr(stage, lambda *_: 1 / 0)
    text = exercise("Evaluate $2+3$.", "$2+3=5$")
    assert (keys(text), [step.judgement.key for step in steps(text, "answer")]) == (["exact"], ["internal"])


def test_a_question_with_no_goal_gets_no_step():
    assert steps(exercise("Find an example of a group of order $6$.", "$S_3$"), "answer") == []


def test_steps_that_hold_do_not_make_the_answer_right():
    text = exercise("Find the girth of the curve $y=x^2$.", "$1+1=2$", "Solution")
    assert outcome(text, strict=True) == ("steps-hold", "not-checked", 0)


def test_a_wrong_answer_after_a_wrong_step_is_one_finding():
    text = exercise(r"Evaluate $\int_0^3 2x\,dx$.", "We have $3^2=6$. So the answer is $6$.", "Solution")
    (finding,) = manual.check_text(text).findings
    assert "3^2=6" in finding.text
    assert finding.text.endswith("the final answer is wrong as a result")
    assert outcome(text) == ("refuted", "wrong", 1)


@pytest.mark.parametrize(
    ("statement", "findings"),
    [(r"\int_0^1x^4\,dx=\frac15", 0), (r"\int_0^1x^4\,dx=\frac14", 1), ("(x+1)^2=x^2+1", 1), ("x+y=3", 0)],
)
def test_what_is_to_be_shown_is_a_claim(statement, findings):
    status, answer, found = outcome(exercise(f"Show that ${statement}$.", "Clear.", "Solution"))
    assert (status != "verified", answer, found) == (True, "not-checked", findings)


@pytest.mark.parametrize(
    ("question", "wrong", "right"),
    [
        (r"Evaluate $\int_1^2x\,dx$.", "$2$", r"\frac{3}{2}"),
        (r"Evaluate $\int\sin x\,dx$.", r"$\cos x+C$", r"-\cos x+C"),
    ],
)
def test_a_drafted_answer_is_ready_to_keep(project, question, wrong, right):
    project.write("a.md", exercise(question, wrong))
    project.run("draft", ".", status=0)
    (erratum,) = project.report(".", status=0)["errata"]
    assert (erratum["kind"], erratum["correction"], erratum["backed"]) == ("result", right, True)


@pytest.mark.parametrize(
    ("arrow", "after", "expected"),
    [
        (r"\xrightarrow{R_2-2R_1}", r"1&3&1\\0&-1&2", ["operated"]),
        (r"\xrightarrow{R_2\to R_2-2R_1,\ -R_2}", r"1&3&1\\0&1&-2", ["operated"]),
        (r"\overset{r_1\leftrightarrow r_2}{\longrightarrow}", r"2&5&4\\1&3&1", ["operated"]),
        (r"\xrightarrow{R_2-2R_1}", r"1&3&1\\0&-1&6", ["misoperated"]),
        (r"\xrightarrow{R_2-2R_1}", r"1&3&1\\0&1&-2", ["other-operations"]),
        (r"\to", r"1&0&7\\0&1&-2", ["equivalent"]),
        (r"\xrightarrow{C_2-3C_1}", r"1&0&1\\2&-1&4", []),
        (r"\to", r"1&0&7\\0&1&2", []),
    ],
)
def test_each_arrow_of_a_row_reduction_is_a_step(arrow, after, expected):
    assert (
        keys(rf"$\begin{{bmatrix}}1&3&1\\2&5&4\end{{bmatrix}}{arrow}\begin{{bmatrix}}{after}\end{{bmatrix}}$")
        == expected
    )


def test_a_bare_arrow_is_refuted_where_the_words_speak_of_rows():
    assert keys(r"Row-reducing, $\begin{bmatrix}1&2\\2&4\end{bmatrix}\to\begin{bmatrix}1&0\\0&1\end{bmatrix}$.") == [
        "other-rows"
    ]


@pytest.mark.parametrize("seed", range(8))
def test_a_made_answer_is_right_and_a_moved_one_is_wrong(seed):
    a, b, c = random.Random(seed).sample(range(2, 12), 3)
    made = [
        (f"Solve $x^2-{a + b}x+{a * b}=0$.", f"$x={b}$ or $x=?$", a),
        (rf"Evaluate $\int {a * b}e^{{{b}x}}\,dx$.", f"$?e^{{{b}x}}+{c}$", a),
        (f"Solve $y''+{a * a}y=0$, $y(0)={c}$, $y'(0)={a * b}$.", rf"$y={c}\cos{a}t+?\sin{a}t$", b),
        (rf"Find the determinant of $\begin{{pmatrix}}{a}&{b}\\1&{c}\end{{pmatrix}}$.", "$?$", a * c - b),
        (rf"Find the radius of convergence of $\sum_{{n=1}}^\infty\frac{{(x-{c})^n}}{{{a}^n}}$.", "$R=?$", a),
    ]
    for question, answer, number in made:
        assert outcome(exercise(question, answer.replace("?", str(number))))[1] == "right", question
        assert outcome(exercise(question, answer.replace("?", str(number + 20))))[1] == "wrong", question
