"""What holds of any text, however its markup is jumbled."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import all_leaves, formula_lines, formulas, ids

from manual.model.document import Code, Formula, InlineCode, Text
from manual.read import read_text

FILES = ["a.txt", "a.md", "a.tex", "a.html"]
MARKS = (
    '$¦$$¦\\(¦\\)¦\\[¦\\]¦{¦}¦[¦]¦(¦)¦*¦**¦_¦`¦```¦~~¦\\¦\\\\¦&¦%¦#¦|¦<¦>¦=¦+¦-¦^¦:¦.¦,¦!¦"¦---¦:::¦1¦2.3¦x¦word¦'
    "解：¦设¦，¦。¦（¦）¦ ¦  ¦\n¦\n\n¦\n> ¦\n- ¦\n1. ¦\n    ¦\t¦\n|-|-|\n¦\n## ¦\n!!! note ¦[!tip]¦Exercise 1¦习题2¦"
    "Solution.¦Q:¦\\frac¦\\item¦\\textbf¦\\section¦\\def\\m#1{#1 $x$}¦\\m¦\\begin{align}¦\\end{align}¦\\verb¦\\href¦"
    "\\begin{enumerate}¦\\end{enumerate}¦\\begin{tabular}¦\\end{tabular}¦\\'¦\\ex¦<p>¦</p>¦<b>¦</b>¦<sup>¦<br>¦<table>¦"
    "<tr>¦<td>¦<li>¦<ol>¦<pre>¦<!--¦-->¦&lt;¦<img src=a>¦![¦](u)¦<http://a.b>¦\u200b¦\xa0¦\u3000¦\\cite¦p12¦2-1¦"
    "\\iffalse¦\\ifx¦\\else¦\\fi¦\\let¦\\input¦\\label{k}¦\\ref{k}¦\\tag¦\\intertext¦"
    "\\begin{exercise}¦\\end{exercise}¦\\begin{solution}¦\\end{solution}¦\\newenvironment{e}¦\\begin{e}¦\\end{e}¦"
    "\\begin{document}¦\\SI¦\\csname¦\n(a) ¦(b)¦"
    "\n::: {#exr-a}\n¦\n```{math}\n¦{#eq-a}¦@eq-a¦[^1]¦\\|¦Hint."
)
PIECES = MARKS.split("¦")
jumbles = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def check_offsets(document):
    text = document.text
    for leaf in all_leaves(document):
        if isinstance(leaf, Text | Formula | InlineCode | Code):
            assert 0 <= leaf.start <= leaf.end <= len(text)
        if isinstance(leaf, Formula):
            assert text[leaf.start : leaf.end] == leaf.source
            assert all(0 <= token.start <= token.end <= len(leaf.source) for token in leaf.tokens)
        elif isinstance(leaf, Text) and len(leaf.text) == leaf.end - leaf.start:
            typed = text[leaf.start : leaf.end]
            assert all(a == b for a, b in zip(leaf.text, typed, strict=True) if b.isdigit()), (leaf, typed)
    starts = [section.start for section in document.sections]
    assert starts == sorted(starts)
    assert all(1 <= message.line <= text.count("\n") + 1 for message in document.messages)


@pytest.mark.parametrize("file", FILES)
@seeded
@given(jumbles)
def test_any_text_is_read_and_its_offsets_are_true(file, text):
    check_offsets(read_text(text, file))


@pytest.mark.parametrize("file", FILES)
@seeded
@given(jumbles, st.data())
def test_a_zero_width_space_changes_nothing(file, text, data):
    at = data.draw(st.integers(0, len(text)))
    clean, marked = read_text(text, file), read_text(text[:at] + "\u200b" + text[at:], file)
    assert (ids(marked), formula_lines(marked)) == (ids(clean), formula_lines(clean))


FRAMES = {
    "a.txt": ["{}", "• {}", "（1）{}"],
    "a.md": [
        "{}",
        "> {}",
        "- {}",
        "1. a\n\n   > {}",
        "**{}**",
        "### {}",
        "| h |\n|-|\n| {} |",
        "[{}](u)",
        "!!! note\n    {}",
    ],
    "a.tex": ["{}", "\\emph{{{}}}", "\\begin{{itemize}}\\item {}\\end{{itemize}}", "\\subsection{{{}}}", "% c\n{}"],
    "a.html": ["<p>{}</p>", "<ul><li>{}</ul>", "<h3>{}</h3>", "<div><b>{}</b></div>", "<!-- c -->{}<br>"],
}


@pytest.mark.parametrize("file", FILES)
@seeded
@given(st.data())
def test_no_word_or_formula_is_lost_or_moved(file, data):
    frames = data.draw(st.lists(st.sampled_from(FRAMES[file]), min_size=1, max_size=8))
    text = "\n\n".join(frame.format(f"word{n} has $x_{n}*y$ too") for n, frame in enumerate(frames))
    document = read_text(text, file)
    assert [formula.start for formula in formulas(document)] == [at.start() for at in re.finditer("x_", text)]
    texts = [leaf for leaf in all_leaves(document) if isinstance(leaf, Text)]
    words = [leaf.start + at.start() for leaf in texts for at in re.finditer("word", leaf.text)]
    assert words == [at.start() for at in re.finditer("word", text)]
