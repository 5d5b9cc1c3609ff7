"""Which files are read, in which order, and with which notes."""

import pytest

from manual.app.folders import natural_order

WRONG = "## Exercise 1\n\nSo $2+2=5$.\n"


def notes_on(text):
    erratum = "{quote: '2+2=5', correction: '2+2=4', kind: result, why: {en: Count again.}}"
    return f"version: 1\ntext: {text}\nexercises:\n  1:\n    errata:\n      - {erratum}\n"


def files(report):
    return [exercise["file"] for exercise in report["exercises"]]


@pytest.mark.parametrize(
    "names",
    [
        ["README.md", "2.md", "10.md", "ch1.md", "Ch2.md", "ch2-b.md", "ch10.md"],
        ["1.md", "1.2.md", "1.10.md", "2.1.md"],
        ["第一章", "第二章", "第三章", "第九章", "第十章", "第十一章", "第二十章", "第二十三章"],
    ],
)
def test_natural_order(names):
    assert sorted(set(names), key=natural_order) == names


def test_paths_keep_their_order_and_are_read_once(project):
    for name in ("z.md", "d/ch10/a.md", "d/ch2/a.md"):
        project.write(name, WRONG)
    assert files(project.report("z.md", "--no-cache", "d", "d/ch2/a.md")) == ["z.md", "d/ch2/a.md", "d/ch10/a.md"]


def test_a_repositorys_other_files_are_passed_over(project):
    others = ".github/a.md node_modules/x/a.md env/pyvenv.cfg env/a.txt requirements.txt LICENSE.md build/a.md a.py"
    for name in ("a.md", *others.split()):
        project.write(name, WRONG)
    project.write("mkdocs.yml", "site_name: Solutions\nversion: 3\n")
    report = project.report(".")
    assert files(report) == ["a.md"]
    assert {message["file"] for message in report["messages"]} == {"a.md"}


@pytest.mark.parametrize("out", ["site", "."])
def test_earlier_outputs_are_not_read_as_texts(project, out):
    project.write("a.md", WRONG)
    project.run("build", ".", "--to", "md,tex,html", "--out", out, status=0)
    assert files(project.report(".")) == ["a.md"]


def test_a_link_out_of_the_folder_is_not_followed(project):
    project.write("texts/a.md", "So $1+1=2$.\n")
    (project.folder / "texts/b.md").symlink_to(project.write("private.md", WRONG))
    report = project.report("texts", status=0)
    assert files(report) == ["texts/a.md"]
    assert [(message["file"], message["severity"]) for message in report["messages"]] == [("texts/b.md", "warning")]


@pytest.mark.parametrize("arguments", [["."], ["a.md", "n/a.yaml"], ["n", "a.md"], ["a.md", "--notes", "n"]])
def test_notes_attach_to_the_text_that_they_name(project, arguments):
    project.write("a.md", WRONG)
    project.write("n/a.yaml", notes_on("a.md"))
    report = project.report(*arguments, status=0)
    assert report["exercises"] == [{"file": "a.md", "id": "1", "line": 1, "status": "corrected", "answer": "wrong"}]
    expected = {"file": "a.md", "exercise": "1", "line": 3, "quote": "2+2=5", "correction": "2+2=4", "backed": True}
    assert report["errata"][0].items() >= expected.items()


def test_notes_without_their_text_count_only_when_given_as_a_path(project):
    project.write("b.md", "So $1+1=2$.\n")
    project.write("n/a.yaml", notes_on("a.md"))
    assert project.report("b.md", "--notes", "n", status=0)["errata"] == []
    (erratum,) = project.report("b.md", "n", status=0)["errata"]
    assert (erratum["file"], erratum["line"], erratum["quote"]) == ("n/a.yaml", 6, "2+2=5")


def test_texts_of_one_name_are_told_apart_by_their_folder(project):
    project.write("ch1/README.md", WRONG)
    project.write("ch2/README.md", WRONG)
    project.write("ch1/notes.yaml", notes_on("README.md"))
    project.write("n/two.yaml", notes_on("README.md"))
    assert "could be ch1/README.md or ch2/README.md" in project.run("check", ".", status=1).stdout
    project.write("n/two.yaml", notes_on("ch2/README.md"))
    assert [erratum["file"] for erratum in project.report(".", status=0)["errata"]] == files(project.report("."))


def test_a_text_has_one_file_of_notes(project):
    project.write("a.md", WRONG)
    project.write("a.yaml", notes_on("a.md"))
    project.write("b.yaml", notes_on("a.md"))
    assert "b.yaml:1: error: a.md already has notes in a.yaml" in project.run("check", ".", status=1).stdout


def test_malformed_notes_are_a_finding_and_the_text_is_still_checked(project):
    project.write("a.md", WRONG)
    project.write("a.yaml", "version: 1\ntext: a.md\nexercizes: {}\n")
    places = [(message["file"], message["line"]) for message in project.report(".", status=1)["messages"]]
    assert places == [("a.yaml", 3), ("a.md", 3)]


def test_macros_and_definitions_stay_in_their_file(project):
    project.write("a.md", "$\\newcommand{\\two}{2}$ Let $k=3$. So $\\two+k=5$.\n")
    project.write("b.md", "So $\\two+k=5$.\n")
    together = project.report(".")["steps"]
    assert together == project.report("a.md")["steps"] + project.report("b.md")["steps"]
    assert [step["verdict"] == "proved" for step in together[-2:]] == [True, False]
