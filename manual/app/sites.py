"""The order and the titles that a site gives its pages, from its navigation file."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from manual.model.document import InputError, Message
from manual.read import SUFFIXES, load_text

_LISTS = ("_sidebar.md", "SUMMARY.md")
_TABLES = ("mkdocs.yml", "mkdocs.yaml", "_toc.yml", "_quarto.yml", "myst.yml")
_FURNITURE = ("_navbar.md", "_coverpage.md", "_404.md")
_ITEM = re.compile(r"^([ \t]*)(?:[-*+] +|(#+) +|(?=\[))(?:\[(.*?)\]\(<?([^)>]*)>?\)|(.*))", re.MULTILINE)
_FILE_KEYS = ("root", "file", "href")
_TITLE_KEYS = ("title", "text", "caption", "part", "section")
_LIST_KEYS = ("book", "website", "project", "sidebar", "toc", "parts", "chapters", "appendices", "sections", "contents")
_MOST_NODES = 20_000  # YAML's aliases can describe an endless tree


class Page(NamedTuple):
    title: str
    above: tuple[str, ...]  # the titles that it stands under


class Site(NamedTuple):
    pages: dict[Path, Page]  # in order, by real path
    navigation: set[Path]  # the files that are no chapters


def read_site(folder: Path, files: Sequence[Path], messages: list[Message]) -> Site:
    """`files` are those under `folder`. MkDocs keeps its settings above its pages."""
    site = Site({}, {file for file in files if file.name in _FURNITURE})
    above = Path(os.path.normpath(folder / ".." / "mkdocs.yml"))
    for file in [*files, *[above] * (os.path.isfile(above) and not os.path.exists(folder / ".git"))]:
        try:
            entries = list(_listed(file) if file.name in _LISTS else _tabled(file) if file.name in _TABLES else ())
        except InputError as error:
            problem = f"the site's order is not used: {error.message.text}"
            messages.append(Message(str(file), error.message.line, problem, severity="warning"))
            continue
        if entries and file.name in _LISTS:
            site.navigation.update((file, file.with_name("index.html")))
        for name, page in entries:
            if path := _page_file(file.parent, name):
                site.pages.setdefault(path.resolve(), page)
    return site


def _page_file(folder: Path, name: str) -> Path | None:
    name = unquote(re.split(r"[#?]| ['\"]", name)[0]).lstrip("/")
    endings = ("", *SUFFIXES, ".Rmd", "/README.md", "/index.md") if name else ("README.md",)
    return next((path for ending in endings if os.path.isfile(path := folder / (name + ending))), None)


def _listed(file: Path) -> Iterator[tuple[str, Page]]:
    """A Markdown list of links, in which an item with none is the title of those under it."""
    above: list[tuple[int, str]] = []
    for index, (indent, hashes, title, target, words) in enumerate(_ITEM.findall(load_text(file))):
        depth = -1 if hashes else len(indent.expandtabs(4))
        above = [(outer, name) for outer, name in above if outer < depth]
        if target:
            yield target, Page(title.strip("*"), tuple(name for _, name in above))
        elif index or not hashes:
            above.append((depth, (title or words).strip("* ")))


def _tabled(file: Path) -> Iterator[tuple[str, Page]]:
    import yaml

    try:
        # This loader makes only strings, lists and tables, and ignores tags.
        table = yaml.load(load_text(file), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(Message(str(file), mark.line + 1 if mark else 1, "it is not valid YAML")) from error
    if not isinstance(table, dict):
        return
    is_mkdocs = file.name.startswith("mkdocs")
    folder = f"{table.get('docs_dir', 'docs')}/" if is_mkdocs else ""
    waiting: list[tuple[Any, str, tuple[str, ...]]] = [(table.get("nav") if is_mkdocs else table, "", ())]
    for _ in range(_MOST_NODES):
        if not waiting:
            return
        node, title, above = waiting.pop()
        if isinstance(node, str):
            yield folder + node, Page(title, above)
        elif isinstance(node, list):
            waiting += ((item, "", (*above, title) if title else above) for item in reversed(node))
        elif isinstance(node, dict) and is_mkdocs:
            waiting += ((value, str(key), above) for key, value in reversed(node.items()))
        elif isinstance(node, dict):
            waiting += ((value, name, above) for value, name in reversed(_members(node, is_top=node is table)))


def _members(node: dict[str, Any], is_top: bool) -> list[tuple[Any, str]]:
    """The file and the lists of one entry in the tables of Jupyter Book, MyST and Quarto, each with its title."""
    title = next((node[key] for key in _TITLE_KEYS if isinstance(node.get(key), str)), "")
    files = [node[key] for key in _FILE_KEYS if key in node]
    if title.endswith(SUFFIXES):  # A part of Quarto's is a title or a file.
        files, title = [title], ""
    is_whole = is_top or ("title" in node and not files and not node.keys() & {"children", "sections"})
    lists = [node[key] for key in (*_LIST_KEYS, "children") if isinstance(node.get(key), list | dict)]
    return [*((file, title) for file in files), *((inner, "" if is_whole else title) for inner in lists)]
