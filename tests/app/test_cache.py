"""The cache and the process pool change how long a run takes, and nothing else."""

import functools
import os
import sys
from pathlib import Path

import pytest

import manual
from manual.app import file_check, pool
from manual.app.run import CACHE_FOLDER
from manual.cache import results as cache
from manual.check import check_section
from manual.model.verdicts import Setting
from manual.read import read_text
from manual.render import writer

TEXT = "".join(f"## Exercise {n}\n\nLet $a={n}$. Then $a+10={n + 10}$, and $2 \\cdot 3=7$.\n\n" for n in (1, 2, 3))


@pytest.fixture
def check(project):
    """Check a text through a new Memory, as a new run would. Gives the ids that the checker itself was asked."""

    def run(text, setting=None):
        asked, setting = [], setting or Setting()

        @functools.wraps(check_section)
        def spy(section, setting):
            asked.append(section.id)
            return check_section(section, setting)

        memory = cache.Memory(project.folder, project.folder / "a.md")
        for section in read_text(text).sections:
            assert memory(spy, section, setting) == check_section(section, setting)
        memory.save()
        return asked

    assert run(TEXT) == ["1", "2", "3"]
    return run


def test_an_edit_rechecks_only_its_exercise_though_the_others_move(check):
    assert check(TEXT) == []
    assert check(TEXT.replace("Let $a=1$.", "At first,\n\nlet $a=100$.")) == ["1"]
    assert check(TEXT) == []


def test_the_words_around_a_formula_and_the_setting_are_part_of_the_key(check):
    assert check(TEXT.replace("Then $a+10=12", "Were $a+10=12")) == ["2"]
    assert check(TEXT, Setting(assume=("b>0",))) == ["1", "2", "3"]


def test_another_checker_trusts_nothing(check, monkeypatch):
    monkeypatch.setattr(cache, "program_version", lambda: b"another")
    assert check(TEXT) == ["1", "2", "3"]


def test_the_version_follows_the_checkers_code(project, monkeypatch):
    monkeypatch.setattr(cache, "__file__", str(project.write("cache/results.py", "")))
    project.write("check/rules.py", "one")
    before = cache.program_version.__wrapped__()
    assert cache.program_version.__wrapped__() == before
    project.write("check/rules.py", "two")
    assert cache.program_version.__wrapped__() != before


def test_what_the_clock_cut_short_is_not_kept(check, monkeypatch):
    monkeypatch.setattr("manual.model.verdicts.Judgement.is_cut_short", True)
    edited = TEXT.replace("a=1", "a=5")
    assert check(edited) == check(edited) == ["1"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"\xa6proved", b"\xa6tested")],
    ids=["emptied", "cut short", "a verdict changed"],
)
def test_a_damaged_cache_is_rebuilt(check, project, damage):
    (file,) = project.folder.glob("verdicts/*")
    file.write_bytes(damage(file.read_bytes()))
    assert check(TEXT) == ["1", "2", "3"]
    assert check(TEXT) == []


def test_a_changed_macro_changes_the_verdict(project):
    project.write("a.md", "So $\\size+1=3$.\n")
    for body, status in (("2", 0), ("5", 1), ("2", 0)):
        project.write("manual.toml", f"[macros]\nsize = '{body}'\n")
        project.run("check", status=status)


def test_no_cache_writes_nothing_and_warm_runs_agree_with_it(project):
    project.run("init", status=0)
    cold = project.report("--no-cache")
    assert not (project.folder / CACHE_FOLDER).exists()
    assert project.report() == project.report() == cold
    assert list(project.folder.glob(f"{CACHE_FOLDER}/verdicts/*"))


def test_a_cache_that_cannot_be_written_only_costs_time(project):
    project.write(CACHE_FOLDER, "mine")
    project.write("a.md", "So $1+1=2$.\n")
    project.run("check", "a.md", status=0)
    assert (project.folder / CACHE_FOLDER).read_text() == "mine"


@pytest.mark.parametrize("sizes", [[4] * 12, [70, 2, 1]], ids=["many files", "one large file"])
def test_the_pool_gives_the_output_of_one_core(project, sizes):
    project.run("init", status=0)
    project.write("solutions/binary.md", bytes(range(256)))
    padding = "Words that take up room. " * 40
    for file, size in enumerate(sizes):
        exercises = (f"## Exercise {n}\n\n{padding}So ${n} \\cdot {file}={n + file}$.\n\n" for n in range(1, size + 1))
        project.write(f"solutions/{file}.md", "".join(exercises))
    assert sum(sizes) * len(padding) > pool.LARGE
    alone = project.report("--jobs", "1", "--no-cache")
    assert {"proved", "refuted"} <= {step["verdict"] for step in alone["steps"]}
    assert project.report("--jobs", "3", "--no-cache") == alone
    assert project.report("--jobs", "2") == project.report("--jobs", "2") == alone


def test_a_text_in_batches_keeps_its_notes_and_findings_and_its_verdicts_are_remembered(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    padding = "Words that take up room. " * 50
    text = "".join(f"## Exercise {n}\n\n{padding}So $2 \\cdot 3=7$ and ${n}+1={n + 1}$.\n\n" for n in range(1, 61))
    assert len(text) > pool.SPLIT
    project.write("a.md", text)
    project.write("a.yaml", NOTES % "Count again." + "  '59': {claims: ['1=2']}\n  '99': {claims: ['1=1']}\n")
    shared = manual.check_files(".", jobs=2)
    assert shared.as_dict() == manual.check_files(".", jobs=1, cache=False).as_dict()
    assert len(shared.findings) == 59 + 2
    project.write("a.md", "A title\n\n" + text)
    monkeypatch.setattr("manual.check.Walker", None)
    assert [step.judgement for step in manual.check_files(".").steps] == [step.judgement for step in shared.steps]


def test_the_api_gives_the_commands_report(project, monkeypatch):
    project.write("a.md", TEXT)
    monkeypatch.chdir(project.folder)
    assert manual.check_files("a.md").as_dict() == manual.check_text(TEXT, name="a.md").as_dict() == project.report(".")
    with pytest.raises(manual.InputError):
        manual.check_files("missing.md")
    with pytest.raises(ValueError, match="docx"):
        manual.build("a.md", to="docx")


def test_an_unchanged_text_is_not_read_again_and_comes_back_the_same(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    sample = Path(__file__).parents[2] / "sources/sample"
    cold = manual.check_files(sample)
    monkeypatch.delattr(file_check, "read_file")
    assert repr(manual.check_files(sample).texts) == repr(cold.texts)


def test_a_text_that_the_clock_cut_short_is_checked_again(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    monkeypatch.setattr("manual.model.verdicts.Judgement.is_cut_short", True)
    assert manual.check_files(project.write("a.md", TEXT)).steps
    assert not list(project.folder.glob(f"{CACHE_FOLDER}/*/*"))


def test_a_picture_may_come_and_go_while_its_text_stays(project):
    project.write("a.md", "![A plot](plot.svg) of $1+1=2$.\n")
    assert len(project.report("a.md")["messages"]) == 1
    picture = project.write("plot.svg", "<svg/>")
    assert project.report("a.md")["messages"] == []
    picture.unlink()
    assert len(project.report("a.md")["messages"]) == 1


def test_a_text_with_a_picture_is_read_again_only_when_the_picture_moves(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    project.write("a.md", "![A plot](plot.svg) of $1+1=2$.\n")
    link = project.folder / "plot.svg"
    for target in ("../outside.svg", "one.svg", "two.svg"):
        link.unlink(missing_ok=True)
        link.symlink_to(project.write(target, "<svg/>"))
        cold = manual.check_files("a.md", cache=False).texts
        assert manual.check_files("a.md").texts == cold
        with monkeypatch.context() as patch:
            patch.delattr(file_check, "read_file")
            assert manual.check_files("a.md").texts == cold


def pages(folder):
    return {file.name: file.read_bytes() for file in folder.glob("html/*")}


NOTES = """version: 1
text: a.md
exercises:
  '2':
    errata:
      - {quote: '2 \\cdot 3=7', correction: '2 \\cdot 3=6', kind: step, why: %s}
"""
EDITS = {
    "a line before": ("a.md", "Let $a=1$.", "At first,\n\nlet $a=1$."),
    "one erratum fewer before": ("a.md", "11$, and $2 \\cdot 3=7$", "11$"),
    "a spelling that is only repaired": ("a.md", "Let $a=2$", "Let\u00a0$a=2$"),
    "the quoted formula": ("a.md", "12$, and $2 \\cdot 3=7$", "12$, and $2 \\cdot 3=6$"),
    "the correction": ("a.yaml", "3=6", "3=5"),
    "a reason": ("a.yaml", "Count again.", "Count once more."),
    "the language": ("manual.toml", "'en'", "'zh'"),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_a_rebuild_gives_the_pages_and_warnings_of_a_cold_build(project, monkeypatch, edit):
    monkeypatch.chdir(project.folder)
    project.write("a.md", TEXT + "## Exercise 4\n\nSee $\\unheard x$ and $\\begin{matrix}$.\n")
    project.write("a.yaml", NOTES % "Count again.")
    project.write("manual.toml", "language = 'en'\n")
    manual.build("a.md", "a.yaml", to="html", out="warm")
    before = pages(project.folder / "warm")
    project.replace(*edit)
    warm = manual.build("a.md", "a.yaml", to="html", out="warm")
    cold = manual.build("a.md", "a.yaml", to="html", out="cold", cache=False)
    assert pages(project.folder / "warm") == pages(project.folder / "cold") != before
    assert warm.build_messages == cold.build_messages != ()
    assert warm.texts == cold.texts


@pytest.mark.parametrize("to", ["html", "pdf"])
def test_a_rebuild_lays_out_only_the_edited_exercise(project, monkeypatch, to):
    monkeypatch.chdir(project.folder)
    text = "".join(f"## Exercise {n}\n\nSo ${n}+{n}={2 * n}$.\n\n" for n in (1, 2, 3))
    manual.build(project.write("a.md", text), to=to)
    project.replace("a.md", "So $2+2=4", "A new line.\n\nSo $2+2+0=4")
    laid_out, lay_out = set(), writer.lay_out
    monkeypatch.setattr(writer, "lay_out", lambda it, *rest, **more: laid_out.add(it.tex) or lay_out(it, *rest, **more))
    manual.build("a.md", to=to)
    assert laid_out == {"2+2+0=4"}


def test_a_rebuild_shows_the_picture_as_it_is_now(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    project.write("a.md", "![A plot](plot.svg) of $1+1=2$.\n")
    names = set()
    for width in (10, 20):
        project.write("plot.svg", f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="10"/>')
        manual.build("a.md", to="html", out="out")
        (picture,) = project.folder.glob("out/html/images/*")
        assert picture.name in (project.folder / "out/html/index.html").read_text(encoding="utf-8")
        names.add(picture.name)
    assert len(names) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_whose_name_is_not_unicode_is_checked_and_built(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    file = project.write(os.fsdecode(b"\xcf.md"), TEXT)
    assert manual.check_files(file).steps == manual.check_files(file, cache=False).steps != ()
    assert len(manual.build(file, to="pdf,html,md,tex").outputs) == 4
