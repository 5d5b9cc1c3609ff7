"""Notebooks, Word files, and what Quarto, MyST and GitHub add to Markdown."""

import json
import subprocess

import pytest
from reading import body, formulas, outline

from manual.model.document import InputError
from manual.model.pandoc import pandoc
from manual.read import read_file, read_text


def places(document):
    return [(span.line, span.place) for span in (document.span(each.start, each.end) for each in formulas(document))]


@pytest.mark.parametrize("indent", [None, 1])
def test_a_notebook(indent):
    outputs = [{"text": ["$1$\n"]}, {"data": {"image/png": "AAAA", "text/plain": "<Figure>"}}]
    cells = [
        {"cell_type": "code", "source": "print('$1$')", "outputs": outputs, "metadata": {"source": ["no"]}},
        {"cell_type": "markdown", "source": ["所以\n", "\n", "$\\frac12$"]},
    ]
    text = json.dumps({"cells": cells}, indent=indent)
    document = read_text(text, "a.ipynb")
    assert body(document) == "code(print('$1$')) ¶ code($1$) ¶ image() ¶ 所以 ¶ ⟨\\frac12⟩"
    assert places(document) == [(text.count("\n", 0, text.index("frac")) + 1, "cell 2")]


@pytest.mark.parametrize(("name", "cause"), [("a.ipynb", "not a notebook"), ("a.docx", "not a Word file")])
def test_a_damaged_file_is_refused(tmp_path, name, cause):
    (tmp_path / name).write_text('{"cells": 1}')
    with pytest.raises(InputError) as caught:
        read_file(tmp_path / name)
    assert cause in caught.value.message.text


def test_a_word_file(tmp_path):
    text = "# Exercise 5\n\nAdd them.\n\n**Solution.** It is $\\frac{3}{4}$."
    subprocess.run([pandoc(), "-o", tmp_path / "a.docx"], input=text.encode(), check=True)
    document = read_file(tmp_path / "a.docx")
    assert outline(document) == [("5", "Add them.", "It is ⟨\\frac{3}{4}⟩.")]
    assert places(document) == [(3, "exercise 5, paragraph 3")]


@pytest.mark.parametrize(
    "text",
    [
        "::: {#exr-e}\nAsk.\n:::\n\n::: {.solution}\n$$y$$ {#eq-k}\n\nSo [-@eq-k].\n:::",
        "```{exercise}\n:label: e\nAsk.\n```\n\n"
        "````{solution} e\n```{math}\n:label: eq-k\ny\n```\n\nSo {eq}`eq-k`.\n````",
        "## Exercise 1\nAsk.\n\nSolution:\n$$\\label{eq-k} y$$\n\nSo $\\eqref{eq-k}$.",
    ],
)
def test_exercises_labels_and_references(text):
    document = read_text(text)
    ((name, question, answer),) = outline(document)
    assert (name, question) == ("1", "Ask.")
    assert answer.endswith(("So link(1 -> #eq-k).", "So link((1) -> #eq-k)."))
    assert [(formula.tex, formula.tags) for formula in formulas(document)] == [("y", ("1",))]


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("See[^n].\n\n[^n]: There.", "See[1]. ¶ [1] There."),
        ("- [ ] a\n- [x] b", "list(☐ a • ☑ b)"),
        ("[a][k]\n\n[k]: next\n[//]: # ($1=2$)", "link(a -> ./next)"),
        ("| h |\n|-|\n| a \\| b |", "table(h / a | b)"),
        ("`@eq-k [^n]`\n\n```\n::: {#exr-a}\n```", "code(@eq-k [^n]) ¶ code(::: {#exr-a})"),
        ("---\n# Rule\n\n$x$\n\n---", "⟨x⟩"),
    ],
)
def test_github_additions(text, tree):
    assert body(read_text(text)) == tree


def test_a_less_than_sign_opens_no_tag():
    assert body(read_text("<p>If $1<n$ then $m>2$.</p>", "a.html")) == "If ⟨1<n⟩ then ⟨m>2⟩."
