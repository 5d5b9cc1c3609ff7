"""The inputs that the benchmarks derive from a folder of texts."""

import json
import random
import shutil
from collections.abc import Callable
from itertools import count
from pathlib import Path

import manual
from manual.model.findings import CheckedText
from manual.read import SUFFIXES, load_text

# Letters with a fixed meaning (d, e, i, p, E, T and so on) keep their names.
INTERCHANGEABLE = (
    "abchrsuvwxyz",
    "jklmn",
    "ABDKMNUWXYZ",
    (r"\alpha", r"\beta", r"\eta", r"\lambda", r"\mu", r"\theta"),
)


def as_folder(solutions: Path, scratch: Path) -> Path:
    """A folder as it is, or a JSON Lines file with each row's `text` as a Markdown file."""
    if solutions.is_dir():
        return solutions
    folder = scratch / solutions.stem
    folder.mkdir()
    with open(solutions, encoding="utf-8") as rows:
        for number, row in enumerate(rows):
            (folder / f"{number}.md").write_text(json.loads(row)["text"] + "\n", encoding="utf-8")
    return folder


def books(folder: Path) -> list[Path]:
    """The folders in one that holds no text itself; any other is one book."""
    inside = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    has_texts = any(path.is_file() and path.suffix.lower() in SUFFIXES for path in inside)
    return [folder] if has_texts else [path for path in inside if path.is_dir()] or [folder]


def in_one_file(folder: Path, scratch: Path) -> Path:
    """The Markdown texts of a folder, joined."""
    if not (texts := sorted(folder.rglob("*.md"))):
        raise SystemExit(f"{folder.name} holds no Markdown to join")
    (file := scratch / "joined.md").write_text("\n\n".join(map(load_text, texts)), encoding="utf-8")
    return file


def tiny_files(number: int, scratch: Path) -> Path:
    (folder := scratch / f"files-{number}").mkdir()
    for n in range(number):
        (folder / f"{n}.md").write_text(f"## Exercise {n}\n\nSo ${n}+1={n + 1}$.\n", encoding="utf-8")
    return folder


def long_table(rows: int, scratch: Path) -> Path:
    """Of three columns, with a step in each row."""
    lines = "".join(f"| {n} | ${n}^2={n * n}$ | row {n} |\n" for n in range(rows))
    (file := scratch / f"table-{rows}.md").write_text(f"| n | square | note |\n|-|-|-|\n{lines}", encoding="utf-8")
    return file


def _read(folder: Path) -> list[CheckedText]:
    return [text for text in manual.check_files(folder, cache=False).texts if not text.notes_only]


def editor(folder: Path, places: int) -> Callable[[int], None]:
    """A function that changes one of `places` exercises, evenly spread over `folder`, differently on each call."""
    ends = [(text.document, each.steps[-1].step.end) for text in _read(folder) for each in text.exercises if each.steps]
    if not ends:
        raise SystemExit(f"{folder.name} holds no step to edit")
    numbers, added = count(2), dict[str, dict[int, str]]()

    def edit(place: int) -> None:
        document, end = ends[(2 * place + 1) * len(ends) // (2 * places)]
        text, number = document.text, next(numbers)
        added.setdefault(document.file, {})[end] = f"+{number}-{number}"
        for at, terms in sorted(added[document.file].items(), reverse=True):
            text = text[:at] + terms + text[at:]
        Path(document.file).write_text(text, encoding="utf-8")

    return edit


def multiply(folder: Path, times: int, target: Path) -> None:
    """Copy the texts `times` times. Each copy after the first renames the variables, so its formulas are new."""
    from manual.report.data import formulas

    texts = _read(folder)
    for copy in range(times):
        shutil.copytree(folder, target / str(copy), ignore=shutil.ignore_patterns("*.yaml", "*.yml", "*.toml", ".*"))
        shuffle = random.Random(copy).sample
        names = {old: new for kin in INTERCHANGEABLE for old, new in zip(kin, shuffle(kin, len(kin)), strict=True)}
        for text in texts if copy else ():
            letters = list(text.document.text)
            for formula in (formula for exercise in text.exercises for formula in formulas(exercise)):
                for token in formula.tokens:
                    name = token.text.rstrip("}").rpartition("{")[2]  # x, or the x of \mathbf{x}
                    if name in names and (at := formula.source.rfind(name, token.start, token.end)) >= 0:
                        at += formula.start
                        letters[at : at + len(name)] = [names[name], *[""] * (len(name) - 1)]
            file = target / str(copy) / Path(text.document.file).relative_to(folder)
            file.write_text("".join(letters), encoding="utf-8")
