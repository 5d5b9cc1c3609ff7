"""The HTML manual in a real Chromium, opened from a folder."""

import shutil
from contextlib import contextmanager

import pytest
from render_texts import build, checked, squares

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
        expect(page.locator(".step:visible")).to_contain_text("the sides differ")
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
        expect(page.locator(".step:visible")).to_contain_text("((a + b) * 2)")
        for key in ("Tab", "Tab", "Enter"):
            page.keyboard.press(key)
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
