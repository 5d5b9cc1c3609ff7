"""Exercises that only their structure shows, and the parts of exercises."""

import pytest
from reading import ids, outline, sketch

from manual.model.parts import parts
from manual.read import read_text


def table(text, file="a.md"):
    sections = [section for section in read_text(text, file).sections if section.id]
    return [(part.label, *map(sketch, part[1:])) for section in sections for part in parts(section)]


@pytest.mark.parametrize(
    ("text", "file", "expected"),
    [
        ("### Oppgave 2.1\n\n$a$\n\n### Oppgave 2.2\n\n$b$", "a.md", "2.1 2.2"),
        ("## Lecture 1\n\n$a$\n\n## Lecture 2\n\n$b$", "a.md", ""),
        ("> 前言\n\n#### 1、 定义\n\n甲。\n\n#### 2、 性质\n\n乙。", "a.md", "1 2"),
        ("# 一、填空\n\n(1)【答案】3\n\n(1) 注\n\n(2)【答案】4\n\n# 二、解答\n\n(3)（I）【解】略", "a.md", "1 2 3"),
        ("> Show that it ends.\n\nIt does.", "7-2.md", "7-2"),
        ("> A motto.\n\nThe text.", "7.md", ""),
    ],
)
def test_ids(text, file, expected):
    assert ids(read_text(text, file)) == expected


def test_quoted_answers():
    assert outline(read_text("1. $3+4$\n   > $7$\n2. $5+6$\n   > $11$"))[1] == ("2", "⟨5+6⟩", "quote(⟨11⟩)")


def test_each_reply_goes_through_the_parts_again():
    text = r"""\begin{exercise}Halve:\begin{enumerate}[(a)]\item 8 \item 6\end{enumerate}\end{exercise}
\begin{hint}Divide.\end{hint}\begin{answer}(a) 4, (b) 3\end{answer}
\begin{solution}(a) Easy, unlike (b) below.

(b) Hard.\end{solution}"""
    assert table(text, "a.tex") == [
        ("", "Halve:", "", "Divide.", "", ""),
        ("a", "Halve:", "(a) 8", "", "(a) 4,", "(a) Easy, unlike (b) below."),
        ("b", "Halve:", "(b) 6", "", "(b) 3", "(b) Hard."),
    ]


def test_parts_that_are_answered_one_by_one():
    text = "## Problem 1\n\nStem.\n\n(a) One?\n\nHint: look.\n\nSolution: Yes.\n\n(b) Two?\n\nSolution: No."
    assert table(text) == [
        ("a", "Stem.", "(a) One?", "Hint: look.", "", "Yes."),
        ("b", "Stem.", "(b) Two?", "", "", "Solution: No."),
    ]


def test_an_instruction_holds_for_the_exercises_that_it_names():
    exercise = "**Exercise {}.** $x$\n\nAnswer: 0\n\n".format
    text = exercise(1) + "In Exercises 2-3, find the limit.\n\n" + exercise(2) + exercise(3) + exercise(4)
    assert [bool(row[1]) for row in table(text)] == [False, True, True, False]
    assert {row[4] for row in table(text)} == {"0"}
