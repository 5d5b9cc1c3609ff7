"""The author's loop: init, the gate, draft, build and serve."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

TEXT, NOTES = "solutions/chapter-1.md", "notes/chapter-1.yaml"


@pytest.fixture
def book(project):
    project.run("init", status=0)
    return project


def test_a_new_project_passes_the_strict_gate_and_builds(book):
    report = book.report("--strict", status=0)
    assert report["messages"] == []
    assert [erratum["backed"] for erratum in report["errata"]] == [True]
    book.run("build", status=0)
    assert (book.folder / "build/manual.pdf").read_bytes().startswith(b"%PDF")
    assert "My solutions" in (book.folder / "build/html/index.html").read_text("utf-8")


def test_init_changes_no_existing_file(project):
    ignored, mine = project.write(".gitignore", "mine"), project.write(TEXT, "mine")
    assert "already exists" in project.run("init", status=2).stderr
    assert (mine.read_text(), (project.folder / "manual.toml").exists()) == ("mine", False)
    mine.unlink()
    project.run("init", status=0)
    assert ignored.read_text() == "mine"


@pytest.mark.parametrize(
    ("file", "old", "new", "blamed"),
    [
        (TEXT, "= 12x", "= 6x", TEXT),
        (NOTES, "+ 2x e^{2x}", "+ 3x e^{2x}", NOTES),
        (TEXT, "+ x e^{2x}.", "+ 5x e^{2x}.", NOTES),
        (TEXT, "+ x e^{2x}.", "+ 2x e^{2x}.", NOTES),
    ],
    ids=["a right step made wrong", "a correction made wrong", "an annotated formula edited", "the same fixed"],
)
def test_the_gate_fails_even_with_a_warm_cache(book, file, old, new, blamed):
    book.run("check", status=0)
    book.replace(file, old, new)
    assert re.search(rf"^{blamed}:\d+: error: ", book.run("check", status=1).stdout, re.MULTILINE)


def test_draft_adds_to_existing_notes_once(book):
    book.replace(TEXT, "= 12x", "= -12x")
    before = (book.folder / NOTES).read_text("utf-8").splitlines()
    assert f"{NOTES}: drafted 1 erratum" in book.run("draft", status=0).stdout
    assert set(before) < set((book.folder / NOTES).read_text("utf-8").splitlines())
    assert [erratum["backed"] for erratum in book.report()["errata"]] == [True, True]
    assert "Nothing to draft" in book.run("draft", status=0).stdout


@pytest.mark.parametrize("options", [[], ["--notes", "new/notes"]])
def test_draft_starts_notes_that_find_their_texts(project, options):
    other = project.write("texts/one/a.yaml", "not: notes\n")
    for folder in ("one", "two"):
        project.write(f"texts/{folder}/a.md", "## Exercise 1\n\nSo $2+2=5$.\n")
    project.run("draft", "texts", *options, status=0)
    assert [erratum["file"] for erratum in project.report("texts", *options)["errata"]] == [
        "texts/one/a.md",
        "texts/two/a.md",
    ]
    assert other.read_text() == "not: notes\n"


def test_draft_writes_nothing_while_notes_are_unreadable(book):
    book.write(NOTES, "version: 1\ntext: [\n")
    assert "Nothing was drafted" in book.run("draft", status=2).stderr
    assert [file.name for file in (book.folder / "notes").iterdir()] == ["chapter-1.yaml"]


def test_build_succeeds_on_mistakes_but_not_on_unreadable_files(project):
    project.write("a.md", "So $2+2=5$.\n")
    assert "Wrote out/manual.md" in project.run("build", "a.md", "--to", "md", "--out", "out", status=0).stdout
    written = (project.folder / "out/manual.md").read_bytes()
    project.write("b.md", bytes(range(256)))
    project.run("build", "b.md", "--to", "md", "--out", "out", status=2)
    assert (project.folder / "out/manual.md").read_bytes() == written
    assert "Wrote new/manual.md" in project.run("build", ".", "--to", "md", "--out", "new", status=1).stdout


def test_options_override_manual_toml(book):
    book.run("build", "--to", "html", "--title", "Another name", "--lang", "zh", status=0)
    page = (book.folder / "build/html/index.html").read_text("utf-8")
    assert "Another name" in page
    assert '<html lang="zh' in page
    assert not (book.folder / "build/manual.pdf").exists()


class Browser:
    def __init__(self, address):
        self.address = address

    def get(self, route, **headers):
        with build_opener(ProxyHandler({})).open(Request(self.address + route, headers=headers)) as response:
            return response.read().decode()

    def after(self, change):
        """The errors of the build that `change` sets off."""
        before = self.get("_status")
        change()
        for _ in range(1200):
            if (status := self.get("_status")) != before:
                return json.loads(status)["errors"]
            time.sleep(0.05)
        pytest.fail("no rebuild")


@pytest.fixture
def browser(book):
    with book.start("serve", "--port", "0") as server:
        try:
            yield Browser(next(line.split()[1] for line in server.stdout if line.startswith("Serving")))
        finally:
            server.terminate()
        assert server.communicate()[1] == ""
        assert server.returncode == 0


def test_serve_follows_edits_and_outlives_errors(book, browser):
    assert "/_reload.js" in browser.get("")
    assert "location.reload" in browser.get("_reload.js")
    (finding,) = browser.after(lambda: book.replace(TEXT, "= 12x", "= 6x"))
    assert finding.startswith(TEXT)
    (finding,) = browser.after(lambda: book.replace("manual.toml", "title = 'My", "titel = 'Renamed"))
    assert finding.startswith("manual.toml:2: error")
    assert "My solutions" in browser.get("")
    browser.after(lambda: book.replace("manual.toml", "titel", "title"))
    assert "Renamed solutions" in browser.get("index.html")


def test_serve_gives_only_the_manual_and_only_to_loopback(book, browser):
    assert browser.address.startswith("http://127.0.0.1:")
    for route, headers, code in (("", {"Host": "other.invalid"}, 403), ("../.manual-html.json", {}, 404)):
        with pytest.raises(HTTPError) as refused:
            browser.get(route, **headers)
        assert refused.value.code == code
    port = browser.address.rstrip("/").rpartition(":")[2]
    assert "--port" in book.run("serve", "--port", port, status=2).stderr


def test_serve_watches_pictures_and_new_folders(book, browser):
    browser.after(lambda: book.write("solutions/more/b.md", "## Exercise 7\n\n![A dot](../../art/dot.png)\n"))
    assert "figure\u00a0lost" in browser.get("")
    browser.after(lambda: book.draw("art/dot.png", 40))
    assert 'width="40"' in browser.get("")
    browser.after(lambda: book.draw("art/dot.png", 80))
    assert 'width="80"' in browser.get("")


def test_a_page_is_told_of_the_next_build_without_asking_again(book, browser):
    shown = json.loads(browser.get("_status"))["build"]
    with ThreadPoolExecutor() as pool:
        answers = (json.loads(browser.get(f"_status?{shown}")) for _ in range(60))
        waiting = pool.submit(next, (answer for answer in answers if answer["build"] != shown))
        book.replace(TEXT, "= 12x", "= 6x")
        assert len(waiting.result()["errors"]) == 1
