"""Notes are never passed over; a reader's fix can be tried; old findings can be recorded."""

import json

import pytest

RIGHT = "## Exercise 1\n\nSo $3+4=7$.\n"
FALSE = "version: 1\ntext: {}\nexercises:\n  1:\n    claims: ['3+4=9']\n"
SETTINGS = "sources = ['texts']\nnotes = 'notes'\n"


@pytest.mark.parametrize(
    "content",
    [
        "".join(f"   {line}\n" for line in FALSE.format("sums.md").splitlines()),
        ("# Poincaré’s idea\n" + FALSE.format("sums.md")).encode("cp1252"),
        FALSE.format("sums.md").encode("utf-16"),
        json.dumps({"version": 1, "text": "sums.md", "exercises": {"1": {"claims": ["3+4=9"]}}}),
        "exercises:\n  1:\n    claims: ['3+4=9']\n",
        FALSE.format("sum.md"),
        FALSE.format("Sums.md"),
    ],
)
@pytest.mark.parametrize(("name", "path"), [("sums.yaml", "sums.md"), ("other.yaml", ".")])
def test_notes_beside_a_text_are_used_or_named(project, content, name, path):
    project.write("sums.md", RIGHT)
    project.write(name, content)
    report = project.report(path, "--no-cache", status=1)
    assert [message["file"] for message in report["messages"]] == [name]
    assert [exercise["file"] for exercise in report["exercises"]] == ["sums.md"]


def test_a_named_text_leaves_the_notes_of_its_neighbours_alone(project):
    project.write("a.md", RIGHT)
    project.write("data.md", RIGHT)
    project.write("data.yaml", FALSE.format("data.md"))
    project.write("a.yaml", "title: Sums\nnav:\n  - text: a.md\n    version: 2\n")
    assert project.report("a.md", status=0)["messages"] == []


def test_notes_for_a_renamed_text_are_a_finding_unless_the_project_says_otherwise(project):
    project.write("manual.toml", SETTINGS)
    project.write("texts/sums.md", RIGHT)
    project.write("notes/old.yaml", FALSE.format("week-3.md"))
    assert "notes/old.yaml:2: error: these notes find no text week-3.md" in project.run("check", status=1).stdout
    (warning,) = project.report("texts/sums.md", status=0)["messages"]
    assert "old.yaml" in warning["text"]
    project.write("manual.toml", SETTINGS + "absent_texts = true\n")
    assert project.report(status=0)["messages"] == []
    project.write("notes/old.yaml", FALSE.format("SUMS.md"))
    assert "write text: sums.md" in project.run("check", status=1).stdout


def test_drafting_twice_makes_one_file(project):
    project.write("a.md", RIGHT.replace("=7", "=8"))
    project.run("draft", "a.md", status=0)
    project.run("draft", "a.md", status=0)
    assert [path.name for path in project.folder.glob("*.yaml")] == ["a.yaml"]
    project.run("check", "a.md", status=0)


@pytest.mark.parametrize("line", ["$3+4=9$", "3 + 4 = 9"])
@pytest.mark.parametrize("repair", ["drop: Plainly", "replace: {'9': '7'}"])
def test_a_repair_cannot_hide_a_step(project, line, repair):
    project.write("a.md", f"{RIGHT}\nPlainly {line}.\n")
    project.write("a.yaml", f"version: 1\ntext: a.md\nrepairs:\n  {repair}\n")
    assert "a.md:5: error: refuted" in project.run("check", ".", status=1).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "verdict"),
    [
        (["a.md:3", "-12"], 0, "The original is wrong. The proposal holds."),
        (["a.md:3", "$3(1-5)=-12$"], 0, "The original is wrong. The proposal holds."),
        (["a.md:3", "-13"], 1, "The original is wrong. The proposal is wrong."),
        (["a.md:3", "3(1-5)"], 1, "equals itself"),
        (["a.md:3", "1+1=2"], 1, "keeps neither side"),
        (["a.md:5", "7"], 2, "could replace any of"),
        (["a.md:5", "7", "--for", "6"], 1, "The original holds. The proposal is wrong."),
        (["a.md:1", "7"], 2, "a.md:1: error: no step"),
        (["a.md:3", r"\frac{1"], 2, "cannot read the formula"),
        (["a.md", "7"], 2, "not a place"),
    ],
)
def test_a_proposed_fix_is_tried(project, arguments, status, verdict):
    project.write("a.md", "## Exercise 1\n\nSo $3(1-5)=12$.\n\nAlso $2+4=6=12/2$.\n")
    done = project.run("try", *arguments, status=status)
    assert verdict in done.stdout + done.stderr
    assert [path.name for path in project.folder.iterdir() if path.name != ".git"] == ["a.md"]


def test_a_slip_that_runs_on_needs_a_second_correction(project):
    project.write("a.md", "So $6(3+4)=41=40+1$.\n")
    assert "another step would have to change" in project.run("try", "a.md:1", "42", status=1).stdout
    assert "drafted 2 errata" in project.run("draft", "a.md", status=0).stdout
    project.run("check", "a.md", status=0)


def test_a_fix_is_tried_in_an_included_file(project):
    project.write(
        "main.tex", "\\documentclass{article}\\newcommand{\\six}{6}\\begin{document}\\input{a}\\end{document}"
    )
    project.write("a.tex", "Count them.\n\nSo $\\six+1=8$.\n")
    assert "The original is wrong. The proposal holds." in project.run("try", "a.tex:3", "7", status=0).stdout


def test_a_baseline_fails_only_new_findings(project):
    project.write("manual.toml", "baseline = 'known.json'\n")
    project.write("a.md", "## Exercise 1\n\nSo $3+4=8$.\n")
    project.write("b.md", "## Exercise 1\n\nSo $5+5=11$.\n")
    assert "no such baseline" in project.run("check", status=2).stderr
    project.run("check", "--write-baseline", status=0)
    project.replace("a.md", "So", "A new paragraph.\n\nSo")
    assert "2 known findings" in project.run("check", status=0).stdout
    assert "no longer needed" not in project.run("check", "a.md", "--write-baseline", status=0).stdout
    project.run("check", status=0)
    project.replace("a.md", "=8$.", "=8$.\n\nAgain $3+4=8$.")
    assert "1 finding" in project.run("check", status=1).stdout
    project.replace("a.md", "=8", "=7")
    assert "known.json:2: warning: no longer needed: a.md: refuted: 3+4=8" in project.run("check", status=0).stdout


@pytest.mark.parametrize("content", ["{", "[]", '{"version": 2, "findings": []}', '{"version": 1, "findings": [{}]}'])
def test_a_malformed_baseline_is_an_error(project, content):
    project.write("a.md", RIGHT)
    project.write("known.json", content)
    assert "known.json:1: error" in project.run("check", ".", "--baseline", "known.json", status=2).stderr


def test_notes_can_part_the_articles_of_one_file(project):
    project.write("a.md", f"{RIGHT}\nA second author begins here: $1+1=2$.\n")
    project.write("a.yaml", "version: 1\ntext: a.md\nrepairs:\n  articles: {second author: Doubling}\n")
    assert [step["exercise"] for step in project.report(".", status=0)["steps"]] == ["1", None]
    project.replace("a.yaml", "second", "third")
    assert "no line has: third author" in project.run("check", ".", status=1).stdout
