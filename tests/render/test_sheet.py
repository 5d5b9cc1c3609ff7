"""The problem sheet holds every question and part, and no working."""

import pytest
from render_texts import build, checked, words

from manual.model.document import leaves
from manual.read import read_text

MARKED = "## Exercise 8\n\nFind $p$.\n\n**Solution.** SECRET\n\n## Exercise 9\n\nFind $q$.\n\n**Solution.** SECRET\n"


def sheet(folder, body, file="text.md"):
    source = f"## Exercise 1\n\n{body}\n\n{MARKED}" if file.endswith(".md") else body
    warnings = build(folder, checked(source, file=file), "html md", edition="questions")
    assert not [path.name for path in folder.rglob("*.*") if b"SECRET" in path.read_bytes()]
    return words(folder, "md"), [warning.text for warning in warnings]


@pytest.mark.parametrize(
    ("body", "asked"),
    [
        ("Find the mean. (Answer: SECRET)", ["Find the mean."]),
        ("Find the mean. **Solution.** SECRET", ["Find the mean."]),
        ("Find the mean.\n\n**Working:** SECRET\n\n**Answer:** 5\n\nSECRET", ["Find the mean."]),
        ("Find the mean.\n\n### Method 1\n\nSECRET\n\n### Answer\n\n5", ["Find the mean."]),
        ("求平均数。\n\n【分析】SECRET\n\n【解答】SECRET", ["求平均数"]),
        ("求平均数。\n\n解法一：SECRET\n\n答：5", ["求平均数"]),
        ("Toss a coin.\n\n(a) Find the mean.\n\n**Solution.** SECRET\n\n(b) Find the mode.\n\n**Solution.** SECRET",
         ["Toss a coin.", "(a) Find the mean.", "(b) Find the mode."]),
        ("Find the mean.\n\n$(3,41)$\n\n**Answer:** SECRET", ["3,41"]),
        ("A vector $v$ is given. Find $v^2$.\n\n$v=(3,41)$\n\n**Answer:** SECRET", ["3,41"]),
        ("求下列方程的根。\n\n$$x+41=0$$\n\n答：SECRET", ["41"]),
        ("Find the mean.\n\n*Hint.* Add first.\n\n**Solution.** SECRET", ["Find the mean.", "Add first."]),
    ],
)  # fmt: skip
def test_marked_questions_are_whole(tmp_path, body, asked):
    printed, warnings = sheet(tmp_path, body)
    assert [each for each in asked if each not in printed] == []
    assert warnings == []


@pytest.mark.parametrize(
    ("body", "asked"),
    [
        ("Find the mean.\n\nIt is SECRET.", "Find the mean."),
        ("Find the mean.\nWe get SECRET.\n\n**Answer:** 5\n\nSECRET", "Find the mean."),
        ("Find the mean.\n\nA. one\n\nB. two\n\nIt is SECRET.", "B. two"),
        ("(a) Find the mean.\n\n**Solution.** SECRET\n\n(b) SECRET", "Find the mean."),
        ("Solve this equation.\n\n$x+41=0$\n\n$x=SECRET$\n\n**Answer:** 5", "41"),
        ("Solve this equation: $x+41=0$.\n\n$x=SECRET$\n\n**Answer:** 5", "41"),
        ("Find the given mean.\n\n$SECRET$", "Find the given mean."),
        ("The mean is SECRET.", "Left out"),
    ],
)
def test_doubtful_text_is_left_out_with_a_warning(tmp_path, body, asked):
    printed, (warning,) = sheet(tmp_path, body)
    assert asked in printed
    assert "may lack some of 1:" in warning


def test_the_parts_of_an_exam_and_the_instruction_of_a_group(tmp_path):
    exam = r"""\documentclass{exam}\begin{document}\begin{questions}\question Roll a die.\begin{parts}
        \part Odd?\begin{solution}SECRET\end{solution}\part Even?\begin{solution}SECRET\end{solution}
        \end{parts}\end{questions}\end{document}"""
    assert "(a) Odd? (b) Even?" in sheet(tmp_path / "exam", exam, "exam.tex")[0]
    build(tmp_path, checked(f"# Drill\n\nIn Exercises 8-9, use radians.\n\n{MARKED}"), "md", edition="questions")
    assert words(tmp_path, "md").count("use radians") == 1


def test_working_before_the_answer_is_where_the_checker_looks():
    (section,) = read_text("## Exercise 1\n\nFind $y$.\n\n**Working:** $2+5=8$\n\n**Answer:** 8\n\nDone.").sections
    assert "2+5=8" in [getattr(leaf, "source", "") for leaf in leaves(section.answer)]


@pytest.mark.parametrize(
    ("typed", "live"),
    [
        ("&lt;b&gt;x", "<b"),
        ("&#60;img src=x>", "<img"),
        ("&lt;[b](nowhere)>", "<b"),
        (r"\![a](https://a.invalid)", "!["),
    ],
)
def test_markdown_makes_no_markup_of_neighbouring_words(tmp_path, typed, live):
    build(tmp_path, checked(f"Type {typed} here."), "md")
    assert "Type" in words(tmp_path, "md")
    assert live not in words(tmp_path, "md")


def test_a_sheet_leaves_no_earlier_answers_in_its_folder(project):
    project.write("a.md", "## Exercise 1\n\nFind the mean.\n\n**Solution.** SECRET\n")
    project.run("build", "a.md", "--to", "md,tex", status=0)
    done = project.run("build", "a.md", "--to", "html", "--edition", "questions", status=0)
    files = [file for file in (project.folder / "build").rglob("*") if file.is_file()]
    assert [file.name for file in files if b"SECRET" in file.read_bytes()] == []
    assert "Find the mean." in (project.folder / "build/manual.md").read_text()
    assert "manual.tex" in done.stdout
