"""Files as people save them, bad files, limits and pictures."""

import os

import pytest
from reading import all_leaves, body, formula_lines, warnings

from manual.model.document import Formula, Image, InputError
from manual.read import ReadOptions, load_text, read_file, read_text
from manual.read.files import MAX_BYTES

TEXTS = {
    ".txt": "习题 1.2: 求和。\n\n解: 由定义 \\frac{12}{4} = 3 ，得 $x + 1$。\n",
    ".md": "## 习题 1.2\n\n- 求和。\n\n**解:** 由定义 \\frac{12}{4} = 3 ，得\n$$\nx + 1\n$$\n",
    ".tex": "\\section*{习题 1.2} 求和。\n\n\\textbf{解:} 由定义 $\\frac{12}{4} = 3$，得\n\\[x + 1\\]\n",
    ".html": "<h2>习题 1.2</h2>\n<p>求和。\n<p>解: 由定义 \\(\\frac{12}{4} = 3\\)，得\n$$x + 1$$\n",
}
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "gbk": lambda text: text.encode("gbk"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "zero-width spaces": lambda text: "\u200b".join(text).encode(),
    "full-width marks": lambda text: text.replace("1.2", "１．２").replace(":", "：").encode(),
}


def meaning(document):
    return [(s.id, s.line, len(s.question), len(s.answer)) for s in document.sections], formula_lines(document)


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("suffix", TEXTS)
def test_every_way_of_saving_gives_the_same_result(tmp_path, suffix, way):
    path = tmp_path / f"第一章 习题{suffix}"
    path.write_bytes(SAVED[way](TEXTS[suffix]))
    clean = read_text(TEXTS[suffix], path.name)
    assert meaning(clean)[0] == [("1.2", 1, 1, 1)] and len(meaning(clean)[1]) == 2
    assert meaning(read_file(path)) == meaning(clean)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"text\0\0\0", "binary"),
        (b"a" * (MAX_BYTES + 1), "limit of 5 MB"),
        (None, "No such file"),
    ],
    ids=["empty", "blank", "picture", "nul", "large", "missing"],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, data, cause):
    path = tmp_path / "a.md"
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(InputError, match=cause) as refusal:
        read_file(path)
    assert (refusal.value.message.file, refusal.value.message.line) == (str(path), 1)


def test_a_folder_or_a_pipe_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.md")
    for path in (tmp_path, tmp_path / "pipe.md"):
        with pytest.raises(InputError, match="not an ordinary file"):
            load_text(path)


@pytest.mark.parametrize(
    ("file", "opener", "closer"),
    [
        ("a.md", "> ", ""),
        ("a.md", "- ", ""),
        ("a.md", "**a ", " b**"),
        ("a.tex", "\\textbf{", "}"),
        ("a.tex", "\\begin{itemize}\\item ", "\\end{itemize}"),
        ("a.html", "<blockquote>", "</blockquote>"),
    ],
)
def test_nesting_is_read_up_to_the_limit_and_refused_past_it(file, opener, closer):
    assert formula_lines(read_text(f"a\n\n{opener * 100}$x${closer * 100}", file)) == [(3, "x")]
    with pytest.raises(InputError, match="nested more than 100") as refusal:
        read_text(f"a\n\n{opener * 300}$x${closer * 300}", file)
    assert refusal.value.message.line == 3


@pytest.mark.parametrize("suffix", TEXTS)
@pytest.mark.parametrize("opener", ["[0,1) ", "$a ", "\\( ", "\\[", "![", "<a ", "<!-- ", "`", "_a *b ", "&#1", "} "])
def test_thousands_of_unmatched_marks_lose_nothing_after_them(suffix, opener):
    document = read_text(f"a {opener * 2000}\n\n<p>Then $y$.", f"a{suffix}")
    assert formula_lines(document)[-1] == (3, "y")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "texts/图 片").mkdir(parents=True)
    (tmp_path / "texts/one").mkdir()
    for name in ("texts/图 片/a.png", "texts/secret.txt", "outside.png"):
        (tmp_path / name).write_bytes(b"x")
    (tmp_path / "texts/link.png").symlink_to(tmp_path / "outside.png")
    return tmp_path / "texts"


def read_in(folder, text, name="a.md"):
    (folder / name).write_text(text, encoding="utf-8")
    return read_file(folder / name, ReadOptions(root=folder))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "![](图%20片/a.png)"),
        ("a.md", "![](图 片/a.png)"),
        ("one/a.md", "![](<../图 片/a.png>)"),
        ("one/a.md", "![](/图%20片/a.png?raw=true)"),
        ("a.md", "![[图 片/a.png|300]]"),
        ("a.md", '<center><img src="图 片\\a.png" width="50%"></center>'),
        ("a.tex", "\\includegraphics[width=3cm]{图 片/a}"),
        ("a.html", "<img src='图 片/a.png'>"),
    ],
)
def test_a_local_picture_is_found(folder, name, text):
    assert all_leaves(read_in(folder, text, name)) == [Image(str((folder / "图 片/a.png").resolve()), "")]


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("gone.png", "is missing"),
        ("a%00.png", "is missing"),
        ("x" * 5000 + ".png", "is missing"),
        ("../outside.png", "outside the source folder"),
        ("{outside}", "outside the source folder"),
        ("link.png", "outside the source folder"),
        ("secret.txt", "is not PNG"),
        ("https://example.org/a.png", "is not fetched"),
    ],
    ids=lambda value: value[:20],
)
def test_any_other_picture_is_marked_as_lost(folder, target, cause):
    document = read_in(folder, f"a\n![]({target.format(outside=folder.parent / 'outside.png')})")
    ((line, message),) = warnings(document)
    assert body(document) == "a\nlost(figure)" and line == 2 and cause in message


def test_a_stray_control_character_is_a_listed_repair(tmp_path):
    (path := tmp_path / "a.md").write_bytes(b"First.\n\nSo $1+\x021=2$.\n")
    document = read_file(path)
    assert [(repair.line, repair.rule, repair.before) for repair in document.repairs] == [
        (3, "control-character", "U+0002")
    ]
    assert formula_lines(document) == [(3, "1+1=2")]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16"])
def test_a_short_text_is_decoded(tmp_path, encoding):
    (path := tmp_path / "a.md").write_bytes("That’s $4×5=20$".encode(encoding))
    assert read_file(path).text == "That’s $4×5=20$"


def test_a_terminals_colour_codes_hide_no_heading_and_no_formula():
    text = "\x1b[1m## Exercise 1\x1b[0m\n\nSo $1+1=\x1b[1;31m3\x1b[0m$ and $x$.\n"
    document = read_text(text)
    (section,) = document.sections
    formulas = [leaf for leaf in all_leaves(document) if isinstance(leaf, Formula)]
    assert (section.id, [formula.tex for formula in formulas]) == ("1", ["1+1=3", "x"])
    assert all(text[formula.start : formula.end] == formula.source for formula in formulas)
    assert {(repair.line, repair.rule) for repair in document.repairs} == {(1, "colour-code"), (3, "colour-code")}
