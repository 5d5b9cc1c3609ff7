"""The examples in README.md and docs/ are run, page by page, in one folder with a copy of sources/.

A `console` block is a shell session and a `pycon` block a Python one; `...` stands for any output.
A block under `<!-- file: NAME -->` is saved as that file.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\s*)?(`{3,})(\w*)\n(.*?)^\2$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_session(session):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        done = subprocess.run(
            command, shell=True, env=os.environ | {"PATH": path}, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        output = done.stdout.decode()
        if expected:
            assert doctest.OutputChecker().check_output(expected, output, FLAGS), f"$ {command}\n{output}"
        else:
            assert done.returncode == 0, f"$ {command}\n{output}"


def run_examples(page, project):
    names = {}
    for file, _, language, body in BLOCK.findall(page):
        if file:
            project.write(file, body)
        elif language == "console":
            run_session(body)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(body, names, "example", None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
            names = example.globs


@pytest.mark.parametrize(
    "page", [page for page in PAGES if re.search("```(console|pycon)", page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples_print_what_the_page_shows(page, project, monkeypatch):
    shutil.copytree(ROOT / "sources", project.folder / "sources", ignore=shutil.ignore_patterns("scraped"))
    monkeypatch.chdir(project.folder)
    run_examples(page.read_text("utf-8"), project)


@pytest.mark.parametrize("page", ["```console\n$ echo one\ntwo\n```", "```pycon\n>>> 1 + 1\n3\n```"])
def test_a_wrong_example_fails(page, project):
    with pytest.raises(AssertionError):
        run_examples(page, project)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    targets = re.findall(r"\]\((?!\w+:|#)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
