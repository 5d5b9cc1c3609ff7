"""What is printed as verified cannot be wrong: there is no way round the gate."""

import pytest
from noting import one_exercise, said

from manual.report.data import step_records

CUBE = r"Here is a shear: $B=\begin{pmatrix}1&0\\2&1\end{pmatrix}$. Apply it thrice." "\n\n**Solution.** "
CUBED = r"\begin{pmatrix}1&0\\6&1\end{pmatrix}"


def erratum(text, quote, correction, more=""):
    return one_exercise(text, f"errata: {{quote: '{quote}', correction: '{correction}', kind: step, why: x{more}}}")


def confirmed(text, quote, condition):
    return one_exercise(text, f"confirm: {{quote: '{quote}', {condition}}}")


@pytest.mark.parametrize(
    ("text", "quote", "correction", "finding"),
    [
        (r"$7\cdot8=56$", "56", "58", "breaks a step that held"),
        (r"$7\cdot8=56$", "56", "56y", "breaks a step that held"),
        (r"Let $a=3$. Then $a+5=8$.", "3", "4", "breaks a step that held"),
        (r"$7\cdot8=54=108/2$", "54", "56", "breaks a step that held"),
        (r"$7\cdot8=54$", "54", "58y", "leaves the step undecided"),
        (r"$7\cdot8=54$", "54", "56=2^6", "still wrong"),
        (r"$7\cdot8=54$", r"7\cdot8=54", "3=3", "equals itself"),
        (r"$7\cdot8=54$", "54", r"7\cdot8", "equals itself"),
        (r"$7\cdot8=54$", r"7\cdot8=54", "56", "takes the step away"),
    ],
)
def test_a_correction_is_checked_in_the_text(text, quote, correction, finding):
    result = erratum(text, quote, correction)
    assert finding in said(result)
    assert result.exercises[0].errata[0].standing == "failing"
    assert result.exercises[0].status != "corrected"


def test_a_true_relation_that_is_beside_the_point_is_not_backed():
    standings = [
        erratum(r"$7\cdot8=54$", r"7\cdot8=54", correction).exercises[0].errata[0].standing
        for correction in ("2+3=5", r"7\cdot8=56", r"6\cdot9=54")
    ]
    assert standings == ["editorial", "backed", "backed"]


def test_a_value_does_not_back_a_new_left_side():
    standings = [
        erratum("So $y=5$.", "y=5", correction, r", equals: '\int_0^2 3\,dt'").exercises[0].errata[0].standing
        for correction in ("y=6", "2y=6", r"y\ne6")
    ]
    assert standings == ["backed", "partial", "partial"]


def test_a_formula_is_checked_as_printed_whatever_it_is_said_to_read():
    more = r", equals: '\int_0^t2s\,ds', correction_reads: 't^2'"
    assert erratum("It is $2t$.", "2t", "t^2", more).exercises[0].errata[0].backed
    assert "checked as printed" in said(erratum("It is $2t$.", "2t", "t^2-7", more))
    in_words = erratum("It is $2t$.", "2t", "the square of the time", more)
    assert (said(in_words), in_words.exercises[0].errata[0].standing) == ("", "partial")


@pytest.mark.parametrize(
    ("quote", "condition", "finding"),
    [
        ("y=17", "implies: '3y=y+2y'", "wrong answers meet"),
        ("17", r"holds: '0\cdot\square=0'", "wrong answers meet"),
        ("17", r"holds: '(\square)^2\ge0'", "wrong answers meet"),
        ("17", "equals: '17+0'", "only repeats"),
        ("17", r"holds: '\square=17+0'", "only repeats"),
        ("y=17", "implies: 'y-17=0'", "only repeats"),
        ("17", r"equals: '\frac{3\cdot17}{3}'", "only repeats"),
    ],
)
def test_a_condition_must_tell_right_from_wrong(quote, condition, finding):
    result = confirmed(f"We get ${quote}$.", quote, condition)
    assert finding in said(result)
    assert result.exercises[0].status != "verified"


@pytest.mark.parametrize(
    ("quote", "condition", "limit"),
    [
        ("y=17", "implies: '2y-4=30'", None),
        ("x^3", r"holds: '\frac{d}{dx}(\square)=3x^2'", None),
        ("e^x", r"equals: '\frac{d}{dx}e^x'", None),
        (r"\binom{1}{1}", "equals: '1^5'", None),
        ("y=17", "implies: 'y>0'", "bound"),
        ("y<17", "equals: '34/2'", "bound"),
        ("2n", "equals: 'n^2', let: n=2", "case"),
        ("2n", "equals: 'n^2', assume: n=2", "case"),
        ("2n", "equals: 'n^2', assume: n-2=0", "case"),
        ("y=17", "holds: itself, assume: 2y=34", None),
        ("y=5, z=3", "equals: 6/2", "bound"),
        ("y=1+2=3", "equals: 6/2", None),
        ("2n", "equals: 'n^2', let: [k=1, n=k+1]", "case"),
        ("2n", "equals: '3!', reads: '6'", "reading"),
        ("Q^TQ", "equals: 'QQ^T', symbols: {Q: orthogonal matrix 2 x 2}", "case"),
    ],
)
def test_only_a_whole_check_verifies(quote, condition, limit):
    result = confirmed(f"We get ${quote}$.", quote, condition)
    (exercise,) = result.exercises
    assert (said(result), exercise.confirmations[0].limit) == ("", limit)
    assert (exercise.status == "verified") == (limit is None)


def test_the_equation_of_the_problem_may_hold_its_own_root():
    text = "Name the positive zero of $(y-17)(y+2)$.\n\n**Solution.** $y=17$"
    assert said(confirmed(text, "y=17", "implies: '(y-17)(y+2)=0'")) == ""


def test_a_fragment_of_an_answer_verifies_nothing():
    statuses = [
        confirmed(f"We get ${answer}$.", "18", r"holds: '\square=3\cdot6'").exercises[0].status
        for answer in ("18", "18+z")
    ]
    assert statuses == ["verified", "unchecked"]


def test_notes_see_the_definitions_of_the_question():
    result = confirmed(f"{CUBE}${CUBED}$", CUBED, "equals: B^3")
    assert (said(result), result.exercises[0].status) == ("", "verified")
    assert "not confirmed" in said(confirmed(f"{CUBE}${CUBED}$".replace("2&1", "5&1"), CUBED, "equals: B^3"))
    assert said(one_exercise(CUBE, f"supplied: '$B^3={CUBED}$'", strict=True)) == ""


def test_a_value_in_the_question_does_not_make_a_general_answer_right():
    text = "Think of the point $x=2$.\n\n**Solution.** In general it is $2x$."
    assert "not confirmed" in said(confirmed(text, "2x", "equals: x^2"))


@pytest.mark.parametrize("entry", ["let: {let}\nconfirm: {{{check}}}", "confirm: {{{check}, let: {let}}}"])
def test_a_let_must_agree_with_the_question(entry):
    notes = entry.format(let=r"'B=\begin{pmatrix}1&0\\2&1\end{pmatrix}'", check=f"quote: '{CUBED}', equals: B^3")
    assert one_exercise(f"{CUBE}${CUBED}$", notes).exercises[0].status == "verified"
    stale = one_exercise(f"{CUBE}${CUBED}$".replace("2&1", "5&1"), notes)
    assert "contradicts the text" in said(stale)
    assert stale.exercises[0].status != "verified"


OPEN_STEP = r"g(t)\propto t^2+h(t)"


def read_as(quote):
    entry = f"confirm: {{quote: '{quote}', reads: 't+t=2t', holds: itself, kind: step}}"
    return one_exercise(f"It follows that ${OPEN_STEP}$.", entry, strict=True)


def test_a_step_that_only_a_reading_decides_is_counted_apart():
    result = read_as(OPEN_STEP)
    (exercise,) = result.exercises
    assert (said(result), exercise.status) == ("", "unchecked")
    assert [(step.verdict, step.limit) for step in step_records(result, [exercise]) if step.origin == "text"] == [
        ("tested", "reading")
    ]


def test_a_reading_of_a_piece_decides_no_step():
    assert "does not quote both of its sides" in said(read_as(r"\propto t^2"))
