"""Each answer of the table gets its verdict, for its reason."""

from pathlib import Path

import pytest
from checking import steps


def _cases():
    question = ""
    for line in (Path(__file__).parent / "goals.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            yield question, *line.split(maxsplit=2)
        elif line and not line.startswith("# "):
            question = line


@pytest.mark.parametrize(("question", "verdict", "key", "answer"), list(_cases()))
def test_answer(question, verdict, key, answer):
    reply = f"**Solution.** {answer[2:]}" if answer.startswith("> ") else f"**Answer.** {answer}"
    found = steps(f"## Exercise 1\n\n{question}\n\n{reply}\n".replace("¶", "\n\n"), "answer")
    (judgement,) = (step.judgement for step in found)
    assert (judgement.verdict, judgement.key) in ((verdict, key), ("refuted", "carried-answer"))
    assert judgement.verdict == verdict
