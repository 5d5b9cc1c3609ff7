"""The rebuilds of `manual serve`: what a build from nothing gives, for the cost of the edit."""

import pytest

from manual.app import pipeline
from manual.app.config import configure
from manual.app.run import Run
from manual.cache.recent import FORGETFUL, Recent
from manual.render import html, maths

SLIP = "## Exercise {0}\n\nAdd.\n\n**Solution.** So $2+2={0}+9$, with $\\odd x$.\n\n"
PROSE = "## Exercise {0}\n\nThink.\n\n**Solution.** Words.\n\n"
NOTES = """version: 1
text: c.md
exercises:
  '5':
    errata: {quote: 5+9, correction: '4', kind: typo, why: A slip.}
"""


EDITS = {
    "words": lambda book: book.replace("b.md", "Words.", "Other words."),
    "an earlier erratum": lambda book: book.replace("a.md", "Words.", "So $1+1=3$."),
    "the first of a status": lambda book: book.replace("a.md", "Words.", "So $1+1=2$."),
    "lines above a warning": lambda book: book.replace("c.md", "## Exercise 5", "\n\n\n## Exercise 5"),
    "a title": lambda book: book.replace("a.md", "## Exercise 1", "# Sums\n\n## Exercise 1"),
    "a text that takes an anchor": lambda book: book.write("C.txt", PROSE.format(9)),
    "a text gone": lambda book: (book.folder / "b.md").unlink(),
    "a picture": lambda book: book.draw("dot.png", 80),
    "a damaged picture": lambda book: book.write("dot.png", b"no picture"),
    "notes": lambda book: book.write("c.yaml", NOTES),
    "the language": lambda book: book.write("manual.toml", "language = 'zh'\n"),
    "the edition": lambda book: book.write("manual.toml", "edition = 'questions'\n"),
}


@pytest.fixture
def book(project, monkeypatch):
    monkeypatch.setattr(html, "ONE_PAGE", 0)
    monkeypatch.chdir(project.folder)
    project.write("a.md", PROSE.format(1) + SLIP.format(2))
    project.write("b.md", PROSE.format(3) + "![A dot](dot.png)\n")
    project.write("c.md", SLIP.format(5) + PROSE.format(6))
    project.draw("dot.png", 40)
    return project


def built(book, recent, cache=True):
    report, made = pipeline.preview(Run(configure([book.folder]), jobs=1, cache=cache), recent)
    return made.files, report.messages


@pytest.mark.parametrize("edit", EDITS)
def test_a_rebuild_gives_what_a_first_build_would(book, edit):
    recent = Recent()
    before = built(book, recent)
    EDITS[edit](book)
    assert before != built(book, recent) == built(book, FORGETFUL, cache=False)


def test_edited_notes_are_read_again(book):
    recent = Recent()
    EDITS["notes"](book)
    built(book, recent)
    book.replace("c.yaml", "A slip.", "A blunder.")
    assert b"A blunder." in built(book, recent)[0]["text-c.html"]


@pytest.mark.parametrize("cache", [True, False])
def test_only_the_first_page_and_the_edited_one_are_made_again(book, cache):
    recent = Recent()
    before, _ = built(book, recent, cache)
    EDITS["words"](book)
    after, _ = built(book, recent, cache)
    made = [name for name, content in after.items() if name.endswith(".html") and content is not before[name]]
    assert made == ["index.html", "text-b.html"]


def test_small_pages_share_a_run_of_pandoc(book, monkeypatch):
    for number in range(10, 40):
        book.write(f"{number}.md", SLIP.format(number))
    runs, convert = [], maths._through_pandoc
    monkeypatch.setattr(maths, "_through_pandoc", lambda texs: runs.append(texs) or convert(texs))
    files, _ = built(book, FORGETFUL, cache=False)
    assert len(files) > 30
    assert 0 < len(runs) < 6
