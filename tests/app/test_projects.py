"""Projects of many files, sites, and the gate on what was not read."""

import pytest

from manual.read.project.includes import MAX_DEPTH

RIGHT = "$3+4=7$\n"


def document(body, preamble=""):
    return f"\\documentclass{{article}}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def steps(report):
    return [(step["file"], step["line"], step["verdict"]) for step in report["steps"]]


@pytest.fixture
def book(project):
    project.write("main.tex", document("\\subimport{ch/}{one} $\\dbl{1}=2$\n\\subfile{two}", "\\usepackage{own}"))
    project.write("own.sty", "\\newcommand{\\dbl}[1]{2\\cdot#1}\\def\\load#1{\\input{#1}}")
    project.write("ch/one.tex", "% first\r\n\\load{inner}\r\n$\\dbl{3}=7$\r\n")
    project.write("ch/inner.tex", "\n\n\n" + RIGHT)
    project.write("two.tex", "\\documentclass[main]{subfiles}\n\\begin{document}\n$\\dbl{4}=8$\n\\end{document}")
    return project


@pytest.mark.parametrize("path", [".", "main.tex"])
def test_each_step_is_found_once_where_it_is_typed(book, path):
    report = book.report(path, status=1)
    assert steps(report) == [
        ("ch/inner.tex", 4, "proved"),
        ("ch/one.tex", 3, "refuted"),
        ("main.tex", 3, "proved"),
        ("two.tex", 3, "proved"),
    ]
    assert [(message["file"], message["line"]) for message in report["messages"]] == [("ch/one.tex", 3)]


def test_a_subfile_takes_its_macros_from_its_main_file(book):
    assert steps(book.report("two.tex", status=0)) == [("two.tex", 3, "proved")]


def test_a_chapter_that_names_its_main_file_does_not_hide_it(book):
    book.write("spare.tex", "% !TeX root = main.tex\n\\input{ch/inner} $\\dbl{5}=10$")
    assert {("spare.tex", 2, "proved"), ("main.tex", 3, "proved")} <= set(steps(book.report(".")))


def test_an_edit_to_an_included_file_renews_the_cache(book):
    book.run("check", "main.tex", status=1)
    book.replace("ch/one.tex", "=7", "=6")
    book.run("check", "main.tex", status=0)
    book.replace("own.sty", "2\\cdot", "5\\cdot")
    book.run("check", "main.tex", status=1)


def test_a_draft_settles_a_slip_in_an_included_file(book):
    book.run("draft", ".", status=0)
    assert [(each["file"], each["line"]) for each in book.report(".")["errata"]] == [("ch/one.tex", 3)]


def test_an_included_file_keeps_notes_of_its_own(book):
    book.write("one.yaml", "version: 1\ntext: one.tex\n")
    assert steps(book.report(".")).count(("ch/one.tex", 3, "refuted")) == 1


def test_of_two_editions_the_fuller_is_read(project):
    project.write("body.tex", f"{RIGHT}\\ifkey $1+1=3$\\fi")
    for name, switch in (("sheet", "false"), ("with-key", "true")):
        project.write(f"{name}.tex", document("\\input{body}", f"\\newif\\ifkey\\key{switch}"))
    assert steps(project.report(".")) == [("body.tex", 1, "proved"), ("body.tex", 2, "refuted")]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone", "no such file"), ("../far", "outside"), ("link", "outside"), ("main", "itself"), ("d0", "deep")],
)
def test_an_include_is_refused_with_a_finding(project, name, cause):
    (project.folder / "link.tex").symlink_to(project.write("../far.tex", "Secret $5=6$"))
    for depth in range(MAX_DEPTH + 1):
        project.write(f"d{depth}.tex", f"\\input{{d{depth + 1}}}")
    project.write("main.tex", document(f"\\input{{{name}}} {RIGHT}"))
    report = project.report("main.tex", status=1)
    assert [cause in message["text"] for message in report["messages"]] == [True]
    assert steps(report) == [("main.tex", 3, "proved")]


def test_a_manual_says_what_it_lacks_and_links_its_references(project):
    exercises = "\\section*{Exercise 1}\\begin{equation}x\\label{k}\\end{equation}\\section*{Exercise 2}By \\eqref{k}"
    project.write("a.tex", document(exercises + "\\[f(x)\\color{red}=1\\]\\input{annex}"))
    project.run("build", "a.tex", "--to", "html,pdf", status=1)
    page = (project.folder / "build/html/index.html").read_text("utf-8")
    assert "could not be read: annex" in page
    assert '<a href="#text-a-ex-1">(1)</a>' in page


@pytest.mark.parametrize("text", ["Only words.", RIGHT + "\n$x = 1", RIGHT + "\n```\ncode", RIGHT + "\n$\\frac{1$"])
def test_the_gate_does_not_pass_what_it_did_not_check(project, text):
    project.write("a.md", text)
    project.run("check", "a.md", status=1)


def test_texts_of_other_kinds_are_named(project):
    for name in ("a.md", "b.rst", "c.mdx"):
        project.write(name, RIGHT)
    (message,) = project.report(".", status=0)["messages"]
    assert message["text"].endswith("b.rst, c.mdx")


@pytest.mark.parametrize(
    ("name", "navigation", "title"),
    [
        ("docs/_sidebar.md", "- Basics\n  - [Zeros](z.md)\n- [Areas](a)", "Basics · Zeros"),
        ("docs/SUMMARY.md", "# Summary\n\n- [Zeros](./z.md)\n- [Areas](a.md)", "Zeros"),
        ("mkdocs.yml", "x: !!python/name:a.b\nnav:\n- Basics:\n  - Zeros: z.md\n- a.md", "Basics · Zeros"),
        ("docs/_toc.yml", "parts:\n- caption: Basics\n  chapters:\n  - file: z\n  - file: a", "Basics · z"),
        (
            "docs/_quarto.yml",
            "book:\n  title: T\n  chapters:\n  - part: Basics\n    chapters: [z.md, a.md]",
            "Basics · z",
        ),
    ],
)
def test_a_site_gives_the_order_and_the_titles(project, name, navigation, title):
    for file, text in (("docs/a.md", RIGHT), ("docs/z.md", RIGHT), (name, navigation)):
        project.write(file, text)
    project.run("build", "docs", "--to", "md", status=0)
    lines = (project.folder / "build/manual.md").read_text("utf-8").split("\n")
    headings = [line for line in lines if line.startswith("## ")]
    assert (len(headings), headings[0]) == (2, f"## {title}")
