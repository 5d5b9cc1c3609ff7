"""The HTML manual in a real Chromium, opened from a folder."""

import re
import shutil
from contextlib import contextmanager
from itertools import product

import pytest
from msgspec.structs import replace
from render_texts import PROVED, REFUTED, build, checked, squares, step

from manual.render import html

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")

TERMS = "+".join(rf"\frac{{a_{{{index}}}}}{{b+{index}}}" for index in range(12))
WIDE = rf"""# Wide

## Exercise 9

Inline $s={TERMS}$ and
$$\left({TERMS}\right)^2={TERMS}=\frac{{1}}{{2}}\left(\ln(2\pi s^2)+\frac{{a^2+b^2}}{{s}}\right)\tag{{4}}$$

| one | {"wide " * 30} |
|---|---|
| {"x" * 80} | 2 |

```python
print("{"y" * 120}")
```
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("browser")
    build(out, [squares(), checked(WIDE, file="wide.md")], "html")
    return out


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield driver.chromium.launch(executable_path=CHROMIUM, args=flags)


@contextmanager
def opened(browser, folder, width=1280, **options):
    """A page that must raise no error and ask for nothing but its own files."""
    with browser.new_context(viewport={"width": width, "height": 800}, offline=True, **options) as context:
        page, problems = context.new_page(), []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("requestfailed", lambda request: problems.append(request.url))
        page.on("request", lambda request: request.url.startswith(folder.as_uri()) or problems.append(request.url))
        page.goto((folder / "html/index.html").as_uri())
        yield page
        assert not problems


@pytest.mark.parametrize("width", [390, 1280])
def test_nothing_overflows_or_is_clipped(browser, folder, width):
    with opened(browser, folder, width) as page:
        assert page.evaluate("document.fonts.ready.then(() => [...document.fonts][0].status)") == "loaded"
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert page.locator("math").count() > 30
        assert page.locator(".wide").evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth + 1)")


def test_a_sized_bar_is_tall_and_a_marked_formula_stays_on_its_line(browser, tmp_path):
    source = "So $F\\bigg|_0^1$ and\n\n$$(x+1)^2=x^2+2x+3$$"
    build(tmp_path, checked(source, [step(source, "(x+1)^2=x^2+2x+3", REFUTED)]), "html")
    with opened(browser, tmp_path) as page:
        page.evaluate("document.fonts.ready")
        bar, letter = (page.locator(each).first.bounding_box() for each in ("mo[minsize]", "mi"))
        assert bar["height"] > 2.5 * letter["height"]
        left, right = (each.bounding_box() for each in page.locator(".display mark > span").all())
        assert right["x"] >= left["x"] + left["width"] - 1


def test_dark_mode(browser, folder):
    def lightness(scheme):
        with opened(browser, folder, color_scheme=scheme) as page:
            style = "const s = getComputedStyle(document.body); [s.color, s.backgroundColor]"
            return [int(colour[4:].split(",")[0]) for colour in page.evaluate(style)]

    (ink, paper), (dark_ink, dark_paper) = lightness("light"), lightness("dark")
    assert paper - ink > 150
    assert dark_ink - dark_paper > 150


def test_without_scripts_a_phone_has_contents_filter_folding_and_steps(browser, folder):
    with opened(browser, folder, 390, java_script_enabled=False) as page:
        expect(page.locator("#sidebar")).to_be_hidden()
        page.get_by_role("button", name="Contents").click()
        expect(page.locator("#search")).to_be_hidden()
        page.get_by_role("radio", name="corrected").check()
        page.keyboard.press("Escape")
        expect(page.locator("article:visible")).to_have_count(1)
        page.locator("button.over.refuted").click()
        expect(page.locator(".step:visible")).to_contain_text("the left side is 16")
        page.keyboard.press("Escape")
        page.locator("article:visible summary").first.click()
        expect(page.locator(".card")).to_be_hidden()
        page.locator("article:visible").get_by_text("Text as scraped").click()
        expect(page.locator(".scraped:visible")).to_contain_text("$(x+1)^2=x^2+1$")


def test_a_step_opens_by_keyboard_and_its_latex_is_copied(browser, folder):
    with opened(browser, folder, permissions=["clipboard-read", "clipboard-write"]) as page:
        page.locator(".pointer").focus()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator(".step:visible")).to_contain_text("by algebra")
        page.locator(".step:visible .copy").press("Enter")
        expect(page.locator(".copy:visible")).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == "2(a+b)=2a+2b"


def test_all_answers_fold_and_the_index_opens_the_one_with_its_erratum(browser, folder):
    with opened(browser, folder) as page:
        page.get_by_role("button", name="Fold answers").click()
        expect(page.locator("details.answer[open]")).to_have_count(0)
        page.locator("#index li a").click()
        expect(page.locator(".card")).to_be_in_viewport()


@pytest.mark.parametrize("split", [False, True])
def test_search_in_chinese(browser, tmp_path, monkeypatch, split):
    if split:
        monkeypatch.setattr(html, "ONE_PAGE", 0)
    build(tmp_path, squares(), "html")
    with opened(browser, tmp_path) as page:
        page.keyboard.press("/")
        page.keyboard.insert_text("双曲线")
        expect(page.locator("#results")).to_have_text("Nothing found")
        page.locator("#search").fill("物线")
        expect(page.locator("#results mark")).to_have_text(["物线"])
        page.keyboard.press("Enter")
        expect(page.locator("article:target h4")).to_contain_text("1.2")


def chapters(filler=0):
    """Three folders of two sections. Each first exercise has a step, and the others are prose."""
    texts = []
    for chapter, section in product((1, 2, 3), (1, 2)):
        lines = "Some words.\n\n" * (12 + filler * (chapter == 1))
        source = "".join(
            f"## {chapter}.{section}-{n}\n\n> Find it.\n\n{lines}"
            f"Word{chapter}{section}{n}x $\\frac{{a}}{{b}}+{n}=c$.\n\n"
            for n in range(1, 9)
        )
        text = checked(source, [step(source, "1=c", PROVED)], file=f"{chapter}.{section}.md")
        texts.append(replace(text, document=replace(text.document, chapter=f"Chap0{chapter}")))
    return texts


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.setattr(html, "ONE_PAGE", 0)
    build(tmp_path, chapters(), "html")
    return tmp_path


def test_a_book_has_chapters_and_a_sidebar_that_follows(browser, book):
    with opened(browser, book) as page:
        expect(page.locator("main h2").first).to_have_text("Contents")
        page.locator("#sidebar").get_by_text("Chapter 2").click()
        expect(page.locator("main h1, main h2")).to_have_text(["Chapter 2", "Section 2.1", "Section 2.2"])
        expect(page.locator(".turn a")).to_contain_text(["Chapter 1", "Chapter 3"])
        page.set_viewport_size({"width": 1280, "height": 300})
        page.locator("article").nth(12).evaluate("article => article.scrollIntoView()")
        expect(page.locator("[aria-current=location]")).to_contain_text("2.2-5")
        expect(page.locator("[aria-current=location]")).to_be_in_viewport()


def test_addresses_survive_a_chapter_that_outgrows_its_page(browser, book, monkeypatch):
    before = re.findall(r'"([^"]+html#[^"]+)"', (book / "html/search.js").read_text())
    monkeypatch.setattr(html, "PAGE", 15_000)
    build(book, chapters(filler=60), "html")
    after = (book / "html/search.js").read_text()
    moved = [address for address in before if address not in after]
    assert len(moved) == 8
    with opened(browser, book) as page:
        page.goto(f"{book.as_uri()}/html/{moved[2]}")
        expect(page.locator("article:target h4")).to_have_text("1.2-3")


def test_search_lands_on_the_match_unfolded_and_highlighted(browser, book):
    with opened(browser, book) as page:
        page.locator("#sidebar").get_by_text("Chapter 1").click()
        page.get_by_role("button", name="Fold answers").click()
        for word in ("Word127x", "Word325x"):  # on this page, then on another
            page.locator("#search").fill(word.lower())
            expect(page.locator("#results")).to_contain_text(f"{word} a/b+")
            page.keyboard.press("Enter")
            expect(page.locator("article").get_by_text(word).first).to_be_in_viewport()
            page.wait_for_function(f"[...CSS.highlights.get('found') ?? []].join() === '{word}'")
        for asked in ("Exercise 2.1-4", "习题2.1-4"):
            page.locator("#search").fill(asked)
            expect(page.locator("#results b")).to_have_text(["2.1-4"])
        page.locator("#search").fill("frac")
        expect(page.locator("#results")).to_have_text("Nothing found")


def test_the_filter_lasts_says_what_it_hides_and_blocks_no_link(browser, book):
    with opened(browser, book) as page:
        page.get_by_role("radio", name="steps hold").check()
        page.locator("a[rel=next]").click()
        page.wait_for_url("**/chapter-chap01.html*")
        page.reload()
        expect(page.locator("article:visible")).to_have_count(2)
        expect(page.locator(".filtering")).to_contain_text("14 hidden")
        page.locator("#search").fill("3.1-6")
        page.locator("#results a").click()
        expect(page.locator("article:target")).to_be_in_viewport()
        page.get_by_text("Show all", exact=True).click()
        expect(page.locator("article:visible")).to_have_count(16)


def test_reloading_with_answers_folded_keeps_the_place(browser, book):
    with opened(browser, book) as page:
        page.locator("a[rel=next]").click()
        page.get_by_role("button", name="Fold answers").click()
        page.locator("details.answer > summary").nth(2).click()
        article = page.locator("article").nth(7)
        article.evaluate("article => article.scrollIntoView()")
        top = article.bounding_box()["y"]
        page.reload()
        page.wait_for_function("history.scrollRestoration === 'auto'")
        expect(page.locator("details.answer[open]")).to_have_count(1)
        assert article.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_tap_outside_the_menu_only_closes_it(browser, book):
    with opened(browser, book, 375, has_touch=True) as page:
        page.locator("a[rel=next]").click()
        y = page.locator("details.answer > summary").first.bounding_box()["y"]
        page.get_by_role("button", name="Contents").tap()
        page.touchscreen.tap(350, y + 8)
        expect(page.locator("#sidebar")).to_be_hidden()
        expect(page.locator("details.answer:not([open])")).to_have_count(0)


def test_a_popup_keeps_the_focus_and_gives_it_back(browser, folder):
    with opened(browser, folder) as page:
        page.locator("button.over.refuted").press("Enter")
        for key in ("Tab",) * 6 + ("Shift+Tab",) * 7:
            page.keyboard.press(key)
            expect(page.locator(".step :focus")).to_have_count(1)
        page.keyboard.press("Escape")
        expect(page.locator("button.over.refuted")).to_be_focused()


@pytest.mark.parametrize("edition", ["full", "questions"])
def test_the_panel_of_serve(browser, project, edition):
    filler = "".join(f"## Exercise {n}\n\nAdd.\n\n**Solution.** Done.\n\n" for n in range(1, 20))
    source = project.write("a.md", filler + "## Exercise 20\n\nAdd. ![x](no.png)\n\n**Solution.** So $17+2=18$.\n")
    with project.start("serve", "a.md", "--port", "0", "--edition", edition) as server, browser.new_page() as page:
        try:
            home = next(line.split()[1] for line in server.stdout if line.startswith("Serving"))
            page.goto(home + "gone/page.html")
            assert page.url == home
            panel = page.locator("#serve-findings")
            expect(panel.locator("summary")).to_have_text("1 finding, 1 warning")
            assert ("17+2" in panel.inner_text()) == (edition == "full")
            panel.locator("a.warning").click()
            expect(page.locator("article:target h4")).to_have_text("20")
            page.evaluate("scrollTo(0, 1e6)")
            footer = page.locator("footer").bounding_box()
            assert footer["y"] + footer["height"] <= panel.bounding_box()["y"]
            panel.locator("summary").click()
            source.write_text(source.read_text().replace("Add.", "Sum."))
            expect(page.locator("article").last).to_contain_text("Sum.", timeout=30_000)
            expect(page.locator("#serve-findings:not([open])")).to_be_visible()
        finally:
            server.terminate()
