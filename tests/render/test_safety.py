"""Untrusted text stays text, and a build touches only its own files."""

import json
import re
import struct
import subprocess
import zlib
from html.parser import HTMLParser
from pathlib import Path

import pikepdf
import pytest
import typst
from markdown_it import MarkdownIt
from msgspec.structs import replace
from render_texts import TEXT, build, checked, needs_poppler, squares, with_findings, words

from manual.model.document import Code, Document, Image, InlineCode, InputError, Link, Paragraph, Section, Table, Text
from manual.model.findings import Credit
from manual.render import html, pdf
from manual.tex import formula

SECRET = "swordfish"
HOSTILE = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "[a](javascript:alert(1))",
    '" + read("secret.txt") + "',
    '\\"); #read("secret.txt") //',
    '#include "secret.txt" ] $ `',
    "\\input{secret.txt} ^^5cinput{secret.txt}",
    "{{ 7 * 191 }} << 7 * 191 >> \x000\x00 \x1b[2J",
]
HOSTILE_FORMULAS = [
    r"\input{secret.txt}",
    r"\text{\input{secret.txt}}",
    r"\text{{{{\input{secret.txt}}}}}",
    r"\csname input\endcsname{secret.txt}",
    r"{x\tag{\input{secret.txt}}}",
    r"\begin{filecontents}{x.txt}y\end{filecontents}",
    r"\href{javascript:alert(1)}{x}",
    r"\text{<script>alert(1)</script>}<img/src=x>[a](javascript:b)",
    r'\text{" + read("secret.txt") + "}\#read("secret.txt")',
    r"\operatorname{#read(x)}$\text{^^5cinput}",
]


def document_of(*blocks, name="1"):
    section = Section(name, (Text(name, 0, 0),), name, 0, 0, 1, (), blocks)
    return with_findings(Document("text.md", "", name, (section,)))


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    """A manual with every hostile string in every place that takes text. No reader has cleaned it."""
    out = tmp_path_factory.mktemp("hostile")
    (out / "secret.txt").write_text(SECRET)
    texts = [document_of(*(Paragraph((Text("So ", 0, 0), formula(tex))) for tex in HOSTILE_FORMULAS))]
    for words_ in HOSTILE:
        text = Text(words_, 0, 0)
        links = [Link(target, (text,)) for target in (words_, "javascript:x", " JaVaScript:x", "file:///x", "data:,x")]
        blocks = (
            Paragraph((text, InlineCode(words_, 0, 0), Image(str(out / "secret.txt"), words_), *links)),
            Paragraph((Link("https://example.org/" + words_.replace(" ", ""), (text,)),)),
            Code(f"```\n{words_}", words_, 0, 0),
            Table(((Paragraph((text,)),),)),
        )
        texts.append(replace(document_of(*blocks, name=words_), credit=Credit(words_, words_, words_)))
    build(out, texts, "pdf html md tex", title=HOSTILE[0])
    return out


def elements(markup):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(markup)
    return found


def assert_inert(markup, scripts):
    found = elements(markup)
    assert [attributes for tag, attributes in found if tag == "script"] == scripts
    assert not [tag for tag, attributes in found if tag == "img" or any(name.startswith("on") for name in attributes)]
    links = [attributes["href"] for tag, attributes in found if tag == "a"]
    assert any(link.startswith("https://example.org/") for link in links)
    assert all(link.startswith(("#", "https://example.org/")) for link in links)
    assert "1337" not in markup
    assert not re.search("[\x00\x1b]", markup)


def test_hostile_text_is_inert_in_html(hostile):
    assert_inert((hostile / "html/index.html").read_text(), [{"src": "manual.js", "defer": None}])
    assert HOSTILE[0] in words(hostile, "html")


def test_hostile_text_is_inert_in_markdown_even_where_formulas_are_not_understood(hostile):
    assert_inert(MarkdownIt("commonmark").enable("table").render((hostile / "manual.md").read_text()), [])


@needs_poppler
def test_hostile_text_is_printed_in_the_pdf(hostile):
    printed = words(hostile, "pdf")
    assert SECRET not in printed
    assert all(text in printed for text in HOSTILE[:-1])
    with pikepdf.open(hostile / "manual.pdf") as document:
        actions = [link.A for page in document.pages for link in page.get("/Annots", []) if "/A" in link]
        assert {str(action.URI)[:20] for action in actions} == {"https://example.org/"}


def test_hostile_text_is_inert_in_latex(hostile):
    source = (hostile / "manual.tex").read_text()
    assert not re.search(r"\\(input|csname|tag|begin\{filecontents)|\^\^|\\href\{(?!https)", source)


def png(width=4):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, 1, 8, 0, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(bytes(width + 1))) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def test_pictures_are_copied_an_svg_loses_its_script_and_a_damaged_one_is_marked_lost(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>alert(1)</script><circle r="4"/></svg>'
    pictures = {"图 1.png": png(), "b.svg": svg.encode(), "cut.png": png()[:40]}
    for name, content in pictures.items():
        (tmp_path / name).write_bytes(content)
    text = document_of(Paragraph(tuple(Image(str(tmp_path / name), name) for name in pictures)))
    (warning,) = build(tmp_path / "out", text, "pdf html md tex")
    assert warning.file.endswith("cut.png")
    assert "figure lost: cut.png" in words(tmp_path / "out", "html")
    for folder in ("html/images", "md-images", "tex-images"):
        copies = [file.read_bytes() for file in (tmp_path / "out" / folder).iterdir()]
        assert [copy[:4] for copy in copies] == [b"\x89PNG"] * 2
        assert png() in copies


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("name", ["manual.md", "html/index.html", "html/manual.css"])
@pytest.mark.parametrize("built_before", [False, True])
def test_a_file_that_no_build_wrote_is_never_overwritten(tmp_path, name, built_before):
    if built_before:
        build(tmp_path, checked("Old words."), "md html")
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("my own work")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="will not overwrite") as raised:
        build(tmp_path, squares(), "md html")
    assert raised.value.message.file == str(tmp_path / name)
    assert contents(tmp_path) == before


def test_a_link_is_not_written_through(tmp_path):
    (tmp_path / "manual.md").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="will not overwrite"):
        build(tmp_path, squares(), "md")
    assert not (tmp_path / "elsewhere").exists()


def test_only_its_own_stale_files_are_deleted(tmp_path):
    out = tmp_path / "out"
    build(out, squares(), "md html")
    (out / "html/notes.txt").write_text("mine")
    (tmp_path / "outside.md").write_bytes((out / "errata.md").read_bytes())
    record = json.loads((out / ".manual-md.json").read_text())
    record |= dict.fromkeys(["../outside.md", str(tmp_path / "outside.md")], record["errata.md"])
    (out / ".manual-md.json").write_text(json.dumps(record))
    build(out, checked(TEXT), "md html")
    assert not (out / "errata.md").exists()
    assert (out / "html/notes.txt").exists()
    assert (tmp_path / "outside.md").exists()


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
def test_a_failed_build_leaves_the_previous_output_whole(tmp_path, monkeypatch, failure):
    build(tmp_path, checked("Old words."), "md html")
    before = contents(tmp_path)

    def half(job):
        yield "html/index.html", b"half"
        raise failure

    monkeypatch.setattr(html, "files", half)
    with pytest.raises((KeyboardInterrupt, InputError)):
        build(tmp_path, squares(), "md html")
    assert contents(tmp_path) == before


def test_an_interrupt_while_files_move_does_not_leave_half_of_them(tmp_path, monkeypatch):
    build(tmp_path / "whole", squares(), "html")
    build(tmp_path / "out", checked("Old words."), "html")
    move, interrupts = Path.replace, [KeyboardInterrupt]

    def interrupted(source, target):
        if target.name == "search.js" and interrupts:
            raise interrupts.pop()
        return move(source, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        build(tmp_path / "out", squares(), "html")
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


def test_an_output_folder_that_is_a_file_is_an_input_error(tmp_path):
    (tmp_path / "out").write_text("")
    with pytest.raises(InputError, match="cannot write"):
        build(tmp_path / "out", squares(), "md")


def test_a_rebuild_converts_only_what_changed_and_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch):
    out, cache = tmp_path / "out", tmp_path / "cache"
    build(out, checked(TEXT), "html pdf", cache=cache)
    run, sent = subprocess.run, []
    monkeypatch.setattr(subprocess, "run", lambda *a, **k: sent.append(k["input"].decode()) or run(*a, **k))
    edited = checked(TEXT.replace("2a+2b", "2b+2a"))
    build(out, edited, "html pdf", cache=cache)
    assert [re.findall(r'"DisplayMath"\}, "(.*?)"', tree) for tree in sent] == [["2b+2a"]]
    before = contents(out)
    for file in (cache / "render").iterdir():
        file.write_bytes(file.read_bytes().replace(b"<mi>", b"<mn>")[:-1])
    build(out, edited, "html pdf", cache=cache)
    assert len(sent) > 1
    assert contents(out) == before


def test_a_rebuild_of_a_large_pdf_sets_only_the_volume_that_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "AT_ONCE", 0)
    monkeypatch.setattr(pdf, "VOLUME", 600)
    build(tmp_path, checked(TEXT), "pdf", cache=tmp_path / "cache")
    compiler, sources = typst.Compiler, []
    monkeypatch.setattr(typst, "Compiler", lambda main, **k: sources.append(main.read_text()) or compiler(main, **k))
    build(tmp_path, checked(TEXT.replace("Nothing more", "No more")), "pdf", cache=tmp_path / "cache")
    assert ["No more" in source for source in sources] == [True]
