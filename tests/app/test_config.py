"""manual.toml."""

import pytest

from manual.app.config import load_config
from manual.model.document import InputError
from manual.tex import Macro

CLEAN = "version = 1\ntitle = '习题解答，第一册'\nformats = ['pdf', 'md']\n\n[macros]\nhalf = '\\frac{#1}{2}'\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("gbk"),
        CLEAN.replace(" = ", "\u00a0=\u200b\u3000"),
        CLEAN.replace(" = ", " ＝ ").replace("['pdf', 'md']", "［“pdf”，‘md’］"),
        CLEAN.replace("'习题解答，第一册'", "“习题解答，第一册”"),
        CLEAN.replace("half =", "'\\half' ="),
        CLEAN.replace("version = 1\n", "# it's “mine”\n"),
    ],
)
def test_as_people_save_and_type_it(project, saved):
    config = load_config(project.write("manual.toml", saved))
    assert (config.title, config.formats) == ("习题解答，第一册", ("pdf", "md"))
    assert config.macros == {"\\half": Macro(1, "\\frac{#1}{2}")}


@pytest.mark.parametrize("saved", ["", "\n", "# nothing yet\n"])
def test_an_empty_file_means_the_defaults(project, saved):
    assert load_config(project.write("manual.toml", saved)).sources == (project.folder,)


@pytest.mark.parametrize(
    ("content", "line", "said"),
    [
        ("title = 'a'\n\nsource = ['a.md']", 3, "did you mean sources?"),
        ("title = 'a'\n[book]\nx = 1", 2, "book: unknown key"),
        ("novelty = 1\nversion = 2", 2, "reads version 1, not 2"),
        ("\nlanguage = 'fr'", 2, "not one of en, zh"),
        ("title = 3", 1, "text in quotes"),
        ("title = My book", 1, "not valid TOML"),
        ("\n\ntitle = 'open", 3, "not valid TOML"),
        ("title = 'a'\ntitle = 'b'\n", 2, "not valid TOML"),
        ("strict = 'yes'", 1, "true or false"),
        ("sources = []", 1, "empty"),
        ("\nsources = ['gone']", 2, "does not exist"),
        ("exercise_pattern = '(a'", 1, "not a regular expression"),
        ('[macros]\nR = "\\mathbb{R}"', 2, "single quotes"),
        ("[macros]\na = 'b'\nhalf = \"\\frac12\"", 3, "single quotes"),
        ("[macros]\nR = 'r'\ntitle = 'a'", 3, "move it above"),
    ],
)
def test_mistakes_name_their_line_and_cause(project, content, line, said):
    with pytest.raises(InputError) as raised:
        load_config(project.write("manual.toml", content))
    message = raised.value.message
    assert message.line == line
    assert said in f"{message.text} {message.hint}"


def test_it_names_the_sources_and_gives_macros_and_a_pattern(project):
    settings = "sources = 'texts'\nexercise_pattern = 'Puzzle ([A-Z])'\n[macros]\ntwice = '2 \\cdot #1'\n"
    project.write("manual.toml", settings)
    project.write("texts/a.md", "Puzzle Q\n\nSo $\\twice{4}=8$.\n")
    project.write("other.md", "So $1+1=3$.\n")
    (step,) = project.report(status=0)["steps"]
    assert (step["file"], step["exercise"], step["verdict"]) == ("texts/a.md", "Q", "proved")


def test_it_is_found_above_a_path_and_its_paths_count_from_its_folder(project):
    project.write("book/manual.toml", "strict = true\nexclude = ['texts/old']\n")
    project.write("book/texts/a.md", "Hence $2+\\frobnicate{3}=5$.\n")
    project.write("book/texts/old/b.md", "So $1+1=2$.\n")
    assert [step["file"] for step in project.report("book/texts", status=1)["steps"]] == ["book/texts/a.md"]


def test_a_bad_file_stops_the_command(project):
    project.write("manual.toml", "\ntitel = 'a'\n")
    assert project.run("check", status=2).stderr.startswith("manual.toml:2: error: titel: unknown key")
