"""What is printed as verified cannot be wrong: no way round the gate, and every wrong twin fails it."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace
from noting import one_exercise, said

from manual.notes import load_notes
from manual.notes.checking import annotate
from manual.notes.format import Notes
from manual.read import read_file

SOURCES = Path(__file__).parents[2] / "sources"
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


def spoilt(notes):
    """Each checked correction and confirmed answer, made wrong in notes of its own, with the note as it was."""

    def wrong(phrase):
        return replace(phrase, text=phrase.text + (" + 7" if re.search(r">|\\geq?\b", phrase.text) else " - 7"))

    for entry in notes.entries:
        alone = replace(entry, errata=(), confirm=(), claims=(), excuses=(), supplied=None)
        for note in (note for note in entry.errata if note.correction):
            twins = note, replace(note, correction=wrong(note.correction))
            yield [replace(notes, entries=(replace(alone, errata=(each,)),)) for each in twins]
        for note in (*entry.confirm, *(entry.supplied.confirm if entry.supplied else ())):
            twins = note, replace(note, quote=wrong(note.quote))
            yield [replace(notes, entries=(replace(alone, confirm=(each,)),)) for each in twins]


def is_wholly_checked(notes: Notes):
    (exercise,) = annotate(None, notes).exercises
    return any(each.backed for each in exercise.errata) or any(not each.limit for each in exercise.confirmations)


@pytest.mark.parametrize("path", sorted(SOURCES.glob("*/*.yaml")), ids=lambda path: path.stem)
def test_each_backed_correction_and_confirmed_answer_fails_the_gate_when_made_wrong(path):
    notes = load_notes(path)
    checked = [(right, wrong) for right, wrong in spoilt(notes) if is_wholly_checked(right)]
    assert [wrong.entries for _, wrong in checked if not annotate(None, wrong).messages] == []
    assert [right.entries for right, _ in checked if annotate(None, right).messages] == []
    assert checked or not any(note.condition and not note.quote.reads for e in notes.entries for note in e.errata)


@pytest.mark.parametrize("path", sorted(SOURCES.glob("sample/*.yaml")), ids=lambda path: path.stem)
def test_so_does_each_correction_in_its_text(path):
    notes = load_notes(path)
    document = read_file(path.with_name(notes.text))
    twins = [wrong for _, wrong in spoilt(notes) if wrong.entries[0].errata]
    assert twins
    for wrong in twins:
        assert any(message.file == str(path) for message in annotate(document, wrong).messages)
