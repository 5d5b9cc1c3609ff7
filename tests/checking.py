"""The checker's verdicts on a text, and the tables of cases."""

from pathlib import Path

import manual

TABLES = Path(__file__).parent / "check/steps"


def table(name):
    lines = (TABLES / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    rows = [line for line in lines if line and not line.startswith("# ")]
    return list(zip(rows[::2], (row.strip() for row in rows[1::2]), strict=True))


def steps(text, kind="step"):
    exercises = manual.check_text(text).texts[0].exercises
    return [each.step for exercise in exercises for each in exercise.steps if each.step.kind == kind]


def verdicts(text):
    return [step.judgement.verdict for step in steps(text)]


def keys(text):
    return [step.judgement.key for step in steps(text)]
