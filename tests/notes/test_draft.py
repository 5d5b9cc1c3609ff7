"""Drafting: the proposed corrections, and what happens to the notes file."""

import pytest

from manual.model.document import InputError
from manual.notes import load_notes
from manual.notes.checking import annotate
from manual.notes.draft import draft
from manual.read import ReadOptions, read_file

TWO = "## Exercise 1\n\n$2+3=6$ and $4+4=9$\n\n## Exercise 2\n\n$5+5=11$\n"
HEAD = "version: 1\ntext: a.md\n"


@pytest.fixture
def drafted(tmp_path):
    """Draft, and return the count, the notes' text, and the text as checked with them."""
    text_path, notes_path = tmp_path / "a.md", tmp_path / "a.yaml"

    def check():
        return annotate(read_file(text_path), load_notes(notes_path) if notes_path.exists() else None)

    def run(text, notes=None):
        text_path.write_text(text, "utf-8")
        if notes:
            notes_path.write_bytes(notes.encode())
        count = draft(check(), notes_path, ReadOptions())
        return count, notes_path.read_bytes().decode() if notes_path.exists() else None, check()

    return run


@pytest.mark.parametrize(
    ("text", "correction"),
    [
        ("$19+24=33$", "43"),
        ("So 12 × 12 = 124 in all.", "144"),
        (r"$\frac12+\frac13=\frac25$", r"\frac{5}{6}"),
        (r"$\sqrt{3}\approx1.632$", "1.732"),
        ("$(u-v)^2=u^2+2uv+v^2$", "u^2-2uv+v^2"),
        ("$(u+v)^2=u^2+uv+v^2$", "u^2+2uv+v^2"),
        (r"$\frac{d}{dt}t^9=9t^9$", "9t^8"),
        (r"$\frac{d}{dt}\sin(t^2)=2\cos(t^2)$", r"2t\cos(t^2)"),
        (r"$\sum_{k=0}^{n}2^k=2^n-1$", "2^{n+1}-1"),
        (r"Let $A,B\in\mathbb{R}^{n\times n}$. Then $(A+B)(A-B)=AA-AB+AB-BB$.", "AA-AB+BA-BB"),
        ("Expanding gives $$\\begin{aligned}(u+1)^2-1&=u^2+2u+1-1\\\\\n&=u^2+3u\\end{aligned}$$", "u^2+2u"),
    ],
)
def test_a_small_edit_is_proposed_and_passes_the_gate(drafted, text, correction):
    count, _, checked = drafted(text)
    (erratum,) = checked.exercises[0].errata
    assert (count, erratum.correction, erratum.backed, checked.messages) == (1, correction, True, ())


def test_a_step_that_no_small_edit_mends_stays_a_finding(drafted):
    text = "Expanding gives $(u+v)^5=u^5+v^5$."
    count, notes, checked = drafted(text)
    assert (count, checked.exercises[0].status, len(checked.messages)) == (1, "refuted", 1)
    assert drafted(text)[:2] == (0, notes)


def test_nothing_is_written_for_a_sound_text(drafted):
    assert drafted("$2+3=5$")[:2] == (0, None)


@pytest.mark.parametrize(
    "notes",
    [
        HEAD + "# no exercises yet",
        HEAD + "exercises:\n# none\ncredit:\n  title: T\n",
        HEAD + "exercises:\n    1:\n        problem: |\n            Add.\n\n            # still the problem\n    2:\n",
        HEAD + "exercises:\n  1:\n    errata:\n    - quote: '6'  # mine\n      correction: '5'\n      kind: typo\n"
        "      why: Mine.\n    problem: Add.\n",
        (HEAD + "exercises:\n  2:\n    errata:\n").replace("\n", "\r\n"),
    ],
)
def test_existing_notes_are_kept_line_for_line(drafted, notes):
    _, after, checked = drafted(TWO, notes)
    remaining = iter(after.splitlines())
    assert all(line in remaining for line in notes.splitlines())
    assert ("\r\n" in after) == ("\r\n" in notes)
    assert [[erratum.correction for erratum in e.errata] for e in checked.exercises] == [["5", "8"], ["10"]]
    assert checked.messages == ()


def test_repeated_ids_and_quotes_are_told_apart(drafted):
    count, notes, checked = drafted(TWO.replace("Exercise 2", "Exercise 1").replace("4+4=9", "3+4=6"))
    assert (count, checked.messages) == (3, ())
    assert "occurrence: 2 of 2" in notes


def test_notes_in_brackets_are_left_alone(drafted, tmp_path):
    notes = HEAD + "exercises: {1: {problem: Add.}}\n"
    with pytest.raises(InputError):
        drafted(TWO, notes)
    assert (tmp_path / "a.yaml").read_text() == notes
