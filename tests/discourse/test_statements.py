"""What the words around a formula make of it."""

import pytest

from manual.discourse.hints import Hint
from manual.discourse.references import backgrounds
from manual.discourse.section import read_section
from manual.discourse.subjects import Subject
from manual.read import read_text


def discourse(text):
    return read_section(read_text(text).sections[-1])


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Let $a=1$. Then $b=2$. $c=3$.", "assume claim state"),
        ("Let us expand: $a=b$.", "state"),
        ("Define $a=1$, and show that $b=2$.", "define goal"),
        ("If $a=1$, $b=2$.", "assume state"),
        ("If $a=1$, $b=2$, then $c=3$.", "assume assume claim"),
        ("Substituting $a=1$ into the second one, $b=2$.", "assume state"),
        ("So $a=1$. This is a contradiction.", "quote"),
        ("So $a=1$. This is where many readers go wrong.", "claim"),
        ("设 $a=1$，则 $b=2$。这与已知矛盾。", "quote quote"),
    ],
)
def test_roles(text, roles):
    assert [statement.role for statement in discourse(text).statements] == roles.split()


def test_a_hint_counts_only_in_its_own_sentence():
    statements = discourse("Roughly, $a=1$. Then $b=2$.").statements
    assert [statement.says(Hint.ROUNDS) for statement in statements] == [True, False]


def test_a_subject_counts_only_beside_a_formula():
    assert discourse("For these matrices, $a=1$.").is_about(Subject.MATRICES)
    assert not discourse("So $a=1$.\n\nMatrices come later.").is_about(Subject.MATRICES)


def test_parts_and_cases_are_scopes():
    text = "So $a=1$.\n\n(a) Now $b=2$. Then $c=3$.\n\nCase 2: $d=4$."
    assert [statement.part for statement in discourse(text).statements] == [0, 1, 1, 2]


def test_a_section_takes_only_the_equations_that_it_cites():
    text = "## Exercise 1\n\n$$a=1\\tag{1}$$\n$$b=2\\tag{2}$$\n\n## Exercise 2\n\n(1) By (2), $c=3$.\n"
    assert [background.equations for background in backgrounds(read_text(text)).values()] == [(("2", "b=2"),)]
