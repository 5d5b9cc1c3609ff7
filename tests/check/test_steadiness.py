"""Seeded properties: what has no bearing on a step changes no verdict."""

import re

from checking import table, verdicts
from hypothesis import given, settings
from hypothesis import strategies as st

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
texts = st.sampled_from([text for name in ("correct", "slips", "traps", "false") for text, _ in table(name)])
asides = st.lists(
    st.sampled_from(
        [
            "Matrices and their eigenvalues come later in the course.",
            "It would be wrong of us to skip the history of the subject.",
            "This is where many students go wrong.",
            "Complex problems need a binary attitude: try, or rest.",
            "The probability of a quiz on Friday is small.",
            "Rounding off the chapter, we thank our readers.",
            "Modular furniture is a different operation altogether.",
            "矩阵和概率的内容以后再讲。",
            "这一节有几处错别字已经改正。",
        ]
    ),
    min_size=1,
    max_size=4,
).map("\n\n".join)
# Letters with no customary meaning, so that one may stand for another.
NEUTRAL = "abcrs"
ALGEBRA = [
    "Expanding, $(a+2b)^2=a^2+4ab+4b^2$.",
    "Expanding, $(a+2b)^2=a^2+2ab+4b^2$.",
    "Solve $3a+b=c$. Then $a=(c-b)/3$.",
    "Solve $3a+b=c$. Then $a=(c+b)/3$.",
    "Let $a=4$ and $b=a+1$. Then $c=ab=21$.",
    "If $a>2$, then $r=|a-2|+s=a-2+s$.",
    "We need $a^2+b^2=c^2$, so $r=s$.",
]


@seeded
@given(texts, asides, asides)
def test_unrelated_prose_changes_no_verdict(text, before, after):
    assert verdicts(f"{before}\n\nHere is the working.\n\n{text}\n\n{after}") == verdicts(
        f"Here is the working.\n\n{text}"
    )


@seeded
@given(texts, st.text(" \t", min_size=1, max_size=4))
def test_trailing_spaces_change_no_verdict(text, spaces):
    assert verdicts(f"{text}{spaces}\n{spaces}\n") == verdicts(text)


@seeded
@given(texts, texts)
def test_joining_two_texts_changes_no_verdict(first, second):
    exercises = [f"## Exercise {number}\n\n**Solution.** {text}\n\n" for number, text in enumerate((first, second), 1)]
    assert verdicts("".join(exercises)) == [verdict for each in exercises for verdict in verdicts(each)]


@seeded
@given(st.sampled_from(ALGEBRA), st.permutations(NEUTRAL))
def test_renaming_letters_changes_no_verdict(text, letters):
    renaming = str.maketrans(NEUTRAL, "".join(letters))
    assert verdicts(re.sub(r"\$.*?\$", lambda formula: formula[0].translate(renaming), text)) == verdicts(text)
