"""`manual check`: exit status and the three reports."""

import json
import os
import re
import subprocess
import sys

import pytest

import manual

RIGHT = "## Exercise 1\n\nWe get $2+3=5$.\n\n## Exercise 2\n\nAlso $4 \\times 6=24$.\n"
WRONG = RIGHT.replace("24", "25")
UNDECIDED = "## Exercise 1\n\nHence $2+\\frobnicate{3}=5$.\n"


def test_a_right_text_passes(project):
    project.write("a.md", RIGHT)
    done = project.run("check", "a.md", status=0)
    assert (
        done.stdout == "1 file, 2 exercises: 2 steps-hold\n2 final answers: 2 not checked\n2 steps: 2 proved\n"
        "100% decided: 2 of 2 steps, the given ones aside\nNo findings.\n"
    )
    assert done.stderr == ""


def test_a_wrong_step_is_a_finding_with_place_formula_values_and_hint(project):
    project.write("a.md", WRONG)
    output = project.run("check", "a.md", status=1).stdout
    assert output.startswith("a.md:7: error: ")
    assert all(part in output for part in ("4 \\times 6=25", "24", "hint: ", "1 finding."))


def test_json_report(project):
    project.write("a.md", WRONG)
    report = project.report("a.md", status=1)
    assert report["version"] == 1
    assert report["exercises"] == [
        {"file": "a.md", "id": "1", "line": 1, "status": "steps-hold", "answer": "not-checked"},
        {"file": "a.md", "id": "2", "line": 5, "status": "refuted", "answer": "not-checked"},
    ]
    assert [(formula["line"], formula["source"]) for formula in report["formulas"]] == [
        (3, "2+3=5"),
        (7, "4 \\times 6=25"),
    ]
    expected = {"file": "a.md", "exercise": "2", "line": 7, "origin": "text", "verdict": "refuted"}
    assert report["steps"][1].items() >= expected.items()
    assert report["steps"][1]["counterexample"] == {"point": {}, "left": "24", "right": "25"}
    assert [message["line"] for message in report["messages"]] == [7]


def test_github_report_is_one_escaped_line_a_finding(project):
    project.write("a, b%.md", WRONG)
    first, *summary = project.run("check", ".", "--format", "github", status=1).stdout.splitlines()
    assert first.startswith("::error file=a%2C b%25.md,line=7::")
    assert "%0Ahint: " in first
    assert len(summary) == 5


def test_verbose_explains_every_step(project):
    project.write("a.md", RIGHT)
    output = project.run("check", "-v", "a.md", status=0).stdout
    assert "a.md:1: exercise 1: steps-hold\na.md:3: proved: 2+3=5\n  read as: " in output
    assert output.count("  reason: ") == 2


def test_strict_wants_an_excuse_for_an_undecided_step(project):
    project.write("a.md", UNDECIDED)
    project.run("check", "a.md", status=0)
    assert "a.md:3: error: " in project.run("check", "--strict", "a.md", status=1).stdout


def test_only_checks_one_exercise_and_refuses_an_unknown_id(project):
    project.write("a.md", WRONG)
    assert [exercise["id"] for exercise in project.report("a.md", "--only", "1", status=0)["exercises"]] == ["1"]
    assert "no exercise has the id 9" in project.run("check", "a.md", "--only", "9", status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["missing.md"], "missing.md: error: no such file"),
        (["a.md", "--notes", "nowhere"], "nowhere: error: no such file"),
        (["a.md", "--config", "none.toml"], "none.toml:1: error: cannot read"),
        (["empty"], "no texts or notes here"),
        ([], "manual init"),
        (["a.md", "--jobs", "0"], "1 or more"),
    ],
)
def test_status_2_when_it_cannot_run(project, arguments, said):
    project.write("a.md", RIGHT)
    (project.folder / "empty").mkdir()
    done = project.run("check", *arguments, status=2)
    assert said in done.stderr
    assert done.stdout == ""


def test_an_unreadable_file_is_a_finding_and_the_others_go_through(project):
    project.write("a.md", bytes(range(256)) * 4)
    project.write("b.md", RIGHT)
    (project.folder / "c.md").symlink_to("gone.md")
    report = project.report(".", status=1)
    assert [message["file"] for message in report["messages"]] == ["a.md", "c.md"]
    assert len(report["steps"]) == 2


@pytest.mark.parametrize("options", [["-v"], ["--format", "json"], ["--format", "github"]])
def test_users_text_is_inert_in_every_report(project, options):
    project.write("a\x1b[2J\u202e\x9b.md", "So $1+1\n=3$.\n")
    output = project.run("check", ".", *options, status=1).stdout
    assert not set(output) & set("\x1b\u202e\x9b")
    assert "a\\u001b[2J\\u202e\\u009b.md" in output


def test_output_is_utf8_whatever_the_locale(project):
    project.write("第一 章.md", WRONG)
    done = project.run("check", ".", "--format", "json", PYTHONIOENCODING="ascii")
    assert json.loads(done.stdout)["steps"][0]["file"] == "第一 章.md"


def test_a_closed_pipe_ends_the_run_quietly(project):
    project.write("a.md", RIGHT)
    with project.start("check", "-v", "a.md") as process:
        process.stdout.close()
        assert process.stderr.read() == ""


def test_repairs_are_listed_with_their_lines(project):
    project.write("a.md", "Intro.\n\nThe norm $||w||^2$ is small.\n")
    (line,) = project.run("repairs", "a.md", status=0).stdout.splitlines()
    assert line.startswith("a.md:3: ")
    assert "«||w||^2» -> «" in line


def test_a_fault_in_one_file_is_a_message_and_spares_the_others(project, monkeypatch):
    from manual.app import file_check

    read_file = file_check.read_file
    monkeypatch.delenv("MANUAL_DEBUG", raising=False)
    monkeypatch.setattr(file_check, "read_file", lambda path, how: read_file(path, how) if path.stem == "b" else 1 / 0)
    report = manual.check_files(project.write("a.md", RIGHT), project.write("b.md", RIGHT), cache=False)
    assert [finding.text for finding in report.findings] == ["internal error: ZeroDivisionError: division by zero"]
    assert len(report.steps) == 2


@pytest.mark.parametrize(
    ("arguments", "spared"),
    [
        (["--help"], {"manual.model.document", "markdown_it", "flint"}),
        (["check", "a.md"], {"sympy", "yaml", "jinja2", "typst", "tqdm", "multiprocessing"}),
    ],
)
def test_quick_commands_import_nothing_heavy(project, arguments, spared):
    project.write("a.md", RIGHT)
    command = [sys.executable, "-X", "importtime", "-m", "manual", *arguments]
    done = subprocess.run(command, cwd=project.folder, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "manual.app.cli" in imported
    assert not imported & spared


def test_colour_only_on_a_terminal(project):
    pty = pytest.importorskip("pty")
    project.write("a.md", WRONG)
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    subprocess.run([sys.executable, "-m", "manual", "check", "."], cwd=project.folder, stdout=theirs, env=environment)
    shown = os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)
    assert b"\x1b[1;31merror:" in shown
    assert "\x1b" not in project.run("check", ".").stdout


def test_the_github_job_summary_lists_every_finding_as_text(project):
    project.write("a.md", "".join(f"So ${n}+2={n}$.\n\n" for n in range(11, 23)) + "![x](```<b>.png)\n")
    summary = project.write("summary.out", "Earlier.\n")
    project.run("check", "a.md", "--format", "github", status=1, GITHUB_STEP_SUMMARY=str(summary))
    head, listing, _ = re.split(r"(?m)^`{3,}\w*$", summary.read_text())
    assert head.startswith("Earlier.\n")
    assert "12 findings" in head
    assert (listing.count("error: refuted"), listing.count("warning:")) == (12, 1)
