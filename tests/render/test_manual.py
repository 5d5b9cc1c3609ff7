"""What the manual says, in every format."""

import math
import re
import shutil
import subprocess

import pikepdf
import pytest
from msgspec.structs import replace
from render_texts import (
    FORMATS,
    PROVED,
    REFUTED,
    TEXT,
    UNDECIDED,
    build,
    checked,
    erratum,
    needs_poppler,
    pdf_text,
    squares,
    step,
    words,
)

from manual.model.document import InputError, Repair
from manual.model.findings import Claim, Confirmation, Credit, Plot, Prose
from manual.read import read_inlines
from manual.render import html, pdf
from manual.render.plots import draw
from manual.render.theme import Theme

XS = tuple(index / 10 for index in range(-30, 31))
PLOT = Plot("x", XS, tuple(x * x + 1 for x in XS), tuple((x + 1) ** 2 for x in XS))


@pytest.mark.parametrize("kind", FORMATS)
def test_an_erratum_gives_its_reason_and_both_values(tmp_path, kind):
    text = replace(squares(plot=PLOT), credit=Credit("Squares", "The editors", "A Book of Squares"))
    assert build(tmp_path, text, kind) == []
    printed = words(tmp_path, kind)
    assert re.search(r"the left side is \W*16\W*, the right side is \W*10", printed)
    for expected in ("The cross term is missing.", "verified by computation", "A Book of Squares", "顶点"):
        assert expected in printed


def test_the_cover_tells_the_book_from_the_author(tmp_path):
    assert build(tmp_path, replace(squares(), credit=Credit("Squares", "A. Solver", "B. Writer, Shapes")), "pdf") == []
    assert "Author: A. Solver · Book: B. Writer, Shapes" in pdf_text(tmp_path).split("\f")[0]


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize(
    ("changes", "standing"),
    [
        ({"original": None, "corrected": None, "test": None}, "editorial, not verified"),
        ({"corrected": REFUTED}, "fails its check"),
        ({"corrected": UNDECIDED}, "fails its check"),
        ({"original": PROVED}, "fails its check"),
    ],
)
def test_an_erratum_that_is_not_backed_is_never_printed_as_verified(tmp_path, kind, changes, standing):
    build(tmp_path, squares(**changes), kind)
    assert standing in words(tmp_path, kind)
    assert "verified by computation" not in words(tmp_path, kind)


@pytest.mark.parametrize(("judgement", "holds"), [(PROVED, 1), (REFUTED, 0), (UNDECIDED, 0)])
def test_claims_and_answers_are_confirmed_only_if_they_hold(tmp_path, judgement, holds):
    text, shown = checked(TEXT), read_inlines("$1=1$")
    exercise = replace(
        text.exercises[-1],
        claims=(Claim(shown, "1=1", 1, judgement),),
        confirmations=(Confirmation("1=1", shown, None, 1, shown, judgement),),
    )
    build(tmp_path, replace(text, exercises=(exercise,)), "html")
    assert words(tmp_path, "html").count("confirmed by computation") == holds
    assert words(tmp_path, "html").count("fails its check") == 1 - holds


def test_the_fault_is_marked_where_it_stands_and_its_card_follows_the_paragraph(tmp_path):
    build(tmp_path, checked(TEXT, errata=[erratum(TEXT, "x^2+1")]), "tex")
    source = (tmp_path / "manual.tex").read_text()
    assert r"\((x+1)^{2} =" in source.replace("{}", "")
    assert r"\fault{x^{2}+1}" in source
    assert source.index("2a+2b") < source.index(r"\begin{card}") < source.index("Nothing more")


def test_words_and_code_are_marked_too(tmp_path):
    source = "## Exercise 1\n\nThe mean is biased, and 2+2=4.\n\n```python\na = 1\nb = a * 2\n```\n"
    errata = [erratum(source, "is biased"), erratum(source, "a * 2")]
    build(tmp_path, checked(source, [step(source, "2+2=4", PROVED)], errata), "html pdf")
    page = (tmp_path / "html/index.html").read_text()
    marked = [re.sub("<[^>]*>", "", inner) for inner in re.findall('<mark class="words">(.*?)</mark>', page)]
    assert marked == ["is biased", "b = a * 2"]
    assert re.search(r'2\+2<button class="over proved"[^>]*>=<sup>✓</sup></button>4', page)


def test_a_refuted_step_is_annotated_unless_it_is_excused(tmp_path):
    wrong = step(TEXT, "(x+1)^2=x^2+1", REFUTED)
    build(tmp_path, checked(TEXT, [wrong]), "html")
    assert "found by the checker" in words(tmp_path, "html")
    reason = read_inlines("It shows a common slip.")
    build(tmp_path, checked(TEXT, [replace(wrong, excuse=Prose(reason, reason))]), "html")
    assert "found by the checker" not in words(tmp_path, "html")
    assert "It shows a common slip." in words(tmp_path, "html")


@pytest.mark.parametrize("kind", FORMATS)
def test_editions(tmp_path, kind):
    build(tmp_path, squares(), kind, edition="questions")
    sheet = words(tmp_path, kind)
    assert "Expand the square" in sheet
    assert not re.search("We get|配方|cross term|corrected", sheet)
    build(tmp_path, squares(), kind, edition="errata")
    errata = words(tmp_path, kind)
    assert "cross term" in errata
    assert not re.search("We get|抛物线", errata)


def test_a_problem_sheet_leaks_no_answer_to_search_and_says_what_it_left_out(tmp_path):
    texts = [squares(), checked("All of it is $1+1=2$.", file="bare.md")]
    (warning,) = build(tmp_path, texts, "html", edition="questions")
    assert (warning.file, warning.severity) == ("bare.md", "warning")
    assert "We get" not in (tmp_path / "html/search.js").read_text()


@pytest.mark.parametrize("kind", FORMATS)
def test_chinese_labels_and_reasons(tmp_path, kind):
    build(tmp_path, squares(), kind, language="zh")
    printed = words(tmp_path, kind)
    assert all(expected in printed for expected in ("经计算验证", "漏掉了交叉项", "代数恒等"))
    assert "cross term" not in printed


def test_both_languages_have_every_label_and_none_hides_behind_a_method_of_dict():
    english, chinese = Theme(None, "en").labels, Theme(None, "zh").labels
    assert english.keys() == chinese.keys()
    assert not english.keys() & set(dir(dict))


def bookmarks(items):
    return [title for item in items for title in (item.title, *bookmarks(item.children))]


@needs_poppler
@pytest.mark.parametrize("in_volumes", [False, True])
def test_bookmarks_and_links_lead_to_the_right_pages(tmp_path, monkeypatch, in_volumes):
    if in_volumes:
        monkeypatch.setattr(pdf, "AT_ONCE", 0)
        monkeypatch.setattr(pdf, "VOLUME", 600)
    build(tmp_path, [checked("# Preface\n\nA few words.", file="a.md"), squares()], "pdf")
    pages = pdf_text(tmp_path, "-layout").split("\f")
    (erratum_page,) = (number for number, page in enumerate(pages) if "cross term" in page)
    with pikepdf.open(tmp_path / "manual.pdf") as document:
        assert {"Squares", "1.1", "1.2", "Index of errata"} <= set(bookmarks(document.open_outline().root))
        targets = {document.pages.index(pikepdf.Page(link.Dest[0])) for link in document.pages[-1].Annots}
        assert targets == {erratum_page}
        assert document.pages[erratum_page].label == "2"
    assert pages[erratum_page].split()[0] == "Squares"  # the running head
    assert pages[erratum_page].split()[-1] == "2"
    assert re.search(r"Squares[ .]+2\n", pages[1])


def test_a_large_html_manual_is_split_and_all_its_links_resolve(tmp_path, monkeypatch):
    monkeypatch.setattr(html, "ONE_PAGE", 0)
    monkeypatch.setattr(html, "PAGE", 600)
    build(tmp_path, [squares(), squares()], "html")
    pages = {file.name: file.read_text() for file in tmp_path.glob("html/*.html")}
    assert len(pages) >= 3
    assert sum(page.count("<article") for page in pages.values()) == 2 * len(squares().exercises)
    for name, page in pages.items():
        for target, anchor in re.findall(r'<a [^>]*href="([^"#]*)#([^"]*)"', page):
            assert pages[target or name].count(f' id="{anchor}"') == 1, (name, target, anchor)
    monkeypatch.undo()
    build(tmp_path, squares(), "html")
    assert [file.name for file in tmp_path.glob("html/*.html")] == ["index.html"]


def test_a_long_text_is_split_by_its_chapters_and_then_by_its_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr(html, "ONE_PAGE", 0)
    monkeypatch.setattr(html, "PAGE", 20_000)

    def addresses(first, extra):
        def chapter(title, numbers):
            return f"## {title}\n\n" + "".join(f"### Exercise {n}\n\nFind it.{extra * (n == 1)}\n\n" for n in numbers)

        source = "# Book\n\n" + first + chapter("极限", range(1, 6)) + chapter("积分", range(6, 120))
        build(tmp_path, checked(source), "html")
        return set(re.findall(r'"([^"]+html)#([^"]+)"', (tmp_path / "html/search.js").read_text()))

    before = addresses("## Sets\n\nWords.\n\n", "")
    assert len({page for page, _ in before}) == 5
    assert before <= addresses("## Sets\n\nWords.\n\n## Maps\n\nWords.\n\n", " More." * 900)
    assert "SIL OPEN FONT LICENSE" in (tmp_path / "html/STIXTwoMath-LICENSE.txt").read_text()


def test_search_holds_only_what_is_printed(tmp_path):
    text, restated = checked(TEXT), read_inlines("A binomial.")
    exercises = tuple(replace(each, problem=Prose(restated, restated)) for each in text.exercises)
    build(tmp_path, replace(text, exercises=exercises), "html")
    index = (tmp_path / "html/search.js").read_text()
    assert "binomial" not in index
    assert "We get (x+1)²=x²+1, and" in index


def test_counts_keep_the_editors_checks_and_remarks_apart(tmp_path):
    text, shown = squares(), read_inlines("$1=1$")
    remark = erratum(TEXT, "2(a+b)", kind="remark", original=None, corrected=None, test=None)
    first = next(each for each in text.exercises if each.errata)
    first = replace(first, claims=(Claim(shown, "1=1", 1, PROVED),) * 4, errata=(*first.errata, remark))
    first = replace(first, steps=(replace(first.steps[0], limit="reading"), *first.steps[1:]))
    document = replace(text.document, repairs=(Repair(1, "a-rule", "a", "b"),))
    build(tmp_path, replace(text, document=document, exercises=(first, text.exercises[-1])), "html")
    printed = words(tmp_path, "html")
    for expected in ("3 Steps", "2 proved", "1 Errata", "1 Remarks", "counted apart: 4 proved", "were repaired"):
        assert expected in printed
    assert "in a special case: 1." in printed


@needs_poppler
@pytest.mark.parametrize("in_volumes", [False, True])
def test_the_details_stand_in_an_appendix_and_a_split_box_says_so(tmp_path, monkeypatch, in_volumes):
    if in_volumes:
        monkeypatch.setattr(pdf, "AT_ONCE", 0)
    why = read_inlines("The cross term is missing. " * 200)
    build(tmp_path, squares(why=Prose(why, why)), "pdf")
    front, body, appendix = re.split(
        r"Expand the square|(?<=\f)Appendix: how it was checked", pdf_text(tmp_path), maxsplit=2
    )
    assert front.index("Contents") < front.index("What was checked")
    assert body.count("Erratum 1 (continued)") == 1
    assert "Counterexample" in body
    assert ("by algebra" in body, "by algebra" in appendix) == (False, True)


def test_a_pole_does_not_flatten_a_plot_and_a_gap_breaks_the_curve():
    pole = tuple(1 / x**3 if x else None for x in XS)
    drawing = draw(Plot("x", XS, pole, tuple(map(math.sin, XS))))
    assert len(drawing.original) == 2
    heights = [y for _, y in drawing.correction[0]]
    assert max(heights) - min(heights) > 0.05
    assert draw(Plot("x", XS, (None,) * len(XS), (math.nan,) * len(XS))) is None


@pytest.mark.skipif(not shutil.which("xelatex"), reason="XeLaTeX is not installed")
def test_the_latex_compiles(tmp_path):
    source = "# 50% & more\n\n## Exercise 1\n\n- a_b #1 α ≤ Xᵀ x₁ $\\foo x$\n\n"
    source += "|a|b|\n|-|-|\n|[1]|$x$|\n\n```\n\\end{listing}\n```"
    build(tmp_path, [squares(plot=PLOT), checked(source)], "tex")
    done = subprocess.run(["xelatex", "-halt-on-error", "manual.tex"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:]
    assert "Missing character" not in (tmp_path / "manual.log").read_text()


def test_templates_styles_and_labels_can_be_overridden(tmp_path):
    own = tmp_path / "own"
    own.mkdir()
    (own / "page.html.j2").write_text('{% extends "built-in/page.html.j2" %}{% block footer %}Our school{% endblock %}')
    (own / "manual.css").write_text("body { color: teal }")
    (own / "labels.toml").write_text('[en]\nerratum = "Slip"')
    build(tmp_path, squares(), "html pdf md tex", templates=own)
    assert "Our school" in words(tmp_path, "html")
    assert "Slip 1" in words(tmp_path, "html")
    assert (tmp_path / "html/manual.css").read_text() == "body { color: teal }"


@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        ("manual.md.j2", "fine\n{% if %}", 2, "bad template"),
        ("manual.md.j2", "\n\n{{ nothing.here }}", 3, "nothing"),
        ("manual.md.j2", "{{ book.__class__.__init__.__globals__ }}", 1, "unsafe"),
        ("manual.md.j2", "{{ write.job.out.mkdir() }}", 1, "no attribute"),
        ("labels.toml", "[en]\nerata = 'x'", 0, "no label is called erata"),
        ("labels.toml", "[en", 0, "cannot read"),
        ("style.typ", "#let = ", 0, "Typst cannot set"),
    ],
)
def test_a_bad_override_is_named(tmp_path, name, content, line, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError) as raised:
        build(tmp_path / "out", squares(), "md pdf", templates=tmp_path)
    assert cause in raised.value.message.text
    assert raised.value.message.line == line
    assert raised.value.message.file.startswith(str(tmp_path))


def test_the_markdown_checks_to_the_same_verdicts(project):
    source = r"""
        \newcommand{\half}{\frac12}
        \subsection{Exercise 1}
        Simplify. \begin{solution} We have $2*3\,000=6\,000$, $|{-2}|<3$ and $\half+\half=2$.
        \begin{align} (a_1+b_1)^2 &= \{a_1+b_1\}\,(a_1+b_1) \\ &= a_1^2+b_1^2 \end{align}
        Also $\operatorname{lcm}(4,6)=12$, and $(\w+1)^2=\w^2+1$. \end{solution}
        \subsection{Exercise 2}
        Add. \begin{solution} The $n$th sum is
        2 + 3 = 5
        10 - 4 = 6 \end{solution}
    """
    project.write("text.tex", source)
    project.run("build", "text.tex", "--to", "md", status=0)
    before, after = (
        [step["verdict"] for step in project.report(name)["steps"]] for name in ("text.tex", "build/manual.md")
    )
    assert before == after
    assert {"proved", "refuted"} <= set(before)
    assert "operatorname" not in (project.folder / "build/manual.md").read_text()


@pytest.mark.parametrize("edition", ["full", "errata", "questions"])
def test_an_edition_with_nothing_in_it_still_builds(tmp_path, edition):
    build(
        tmp_path, [replace(checked("Words."), exercises=()), checked("More words.")], "pdf html md tex", edition=edition
    )
    assert ("More words." in words(tmp_path, "html")) == (edition == "full")
