"""A project's settings: manual.toml, found and validated."""

import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, get_args

from manual.model.choices import FORMATS, Edition
from manual.model.document import InputError, Message
from manual.model.verdicts import Language
from manual.read import load_text
from manual.tex import Macro

FILE_NAME = "manual.toml"
VERSION = 1
QUOTE_HINT = "put LaTeX, patterns and Windows paths in single quotes: in double quotes a backslash is an escape"


@dataclass(frozen=True, slots=True)
class Config:
    """Paths are ready to open from the working directory."""

    file: Path | None = None
    title: str | None = None
    language: Language = "en"
    edition: Edition = "full"
    formats: tuple[str, ...] = ("pdf", "html")
    sources: tuple[Path, ...] = ()
    exclude: tuple[str, ...] = ()
    notes: Path | None = None
    absent_texts: bool = False  # some notes are rightly on texts that are not here
    baseline: Path | None = None
    out: Path = Path("build")
    templates: Path | None = None
    strict: bool = False
    exercise_pattern: str | None = None
    macros: Mapping[str, Macro] = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        return self.file.parent if self.file else Path()


def configure(paths: Sequence[Path], file: Path | None = None, **overrides: Any) -> Config:
    """The project's settings, with the given paths and with every override that is not None."""
    config = load_config(file) if file else _find_config(paths)
    if not paths and not config.file:
        hint = "name a text or a folder, as in `manual check .`, or start a project with `manual init`"
        raise InputError(Message(FILE_NAME, 0, "not found, and no PATH was given", hint))
    chosen = {name: value for name, value in overrides.items() if value is not None}
    return replace(config, sources=tuple(paths) or config.sources, **chosen)


def _find_config(paths: Sequence[Path]) -> Config:
    """The nearest manual.toml at or above the first path, else at or above the working directory."""
    for start in (*paths[:1], Path()):
        absolute = Path(os.path.abspath(start))
        for folder in (absolute, *absolute.parents):
            if os.path.isfile(folder / FILE_NAME):
                return load_config(Path(os.path.relpath(folder / FILE_NAME)))
            if os.path.exists(folder / ".git"):
                break
    return Config()


def load_config(path: Path) -> Config:
    import tomllib

    text = _plain_punctuation(load_text(path))
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        line = int(found[0]) if (found := re.search(r"\d+", place)) else text.rstrip().count("\n") + 1
        hint = QUOTE_HINT if "\\" in text.split("\n")[line - 1] else "a setting looks like: title = 'My solutions'"
        raise InputError(Message(str(path), line, f"not valid TOML: {cause}", hint)) from None
    settings: dict[str, Any] = {"sources": (path.parent,), "out": path.parent / "build"}
    # The version comes first, since a later one may have keys that this one does not know.
    for key, value in sorted(table.items(), key=lambda item: item[0] != "version"):
        try:
            settings[key] = _setting(key, value, path.parent)
        except _Invalid as error:
            line = _line_of(error.key or key, text)
            raise InputError(Message(str(path), line, f"{error.key or key}: {error.cause}", error.hint)) from None
    settings.pop("version", None)
    return Config(file=path, **settings)


@dataclass
class _Invalid(Exception):
    cause: str
    hint: str = ""
    key: str = ""


_KEYS = ("version", *(name for name in Config.__slots__ if name != "file"))


def _setting(key: str, value: object, folder: Path) -> object:
    match key:
        case "version":
            if str(value) != str(VERSION):
                raise _Invalid(f"this program reads version {VERSION}, not {value}", "upgrade errata-manual")
            return VERSION
        case "title":
            return _string(value)
        case "language":
            return _choice(value, get_args(Language))
        case "edition":
            return _choice(value, get_args(Edition))
        case "formats":
            return tuple(_choice(item, FORMATS) for item in _some(value))
        case "sources":
            return tuple(_existing(_path(item, folder)) for item in _some(value))
        case "exclude":
            return tuple(_string(item) for item in _list(value))
        case "notes" | "out" | "baseline":
            return _path(value, folder)
        case "templates":
            return _existing(_path(value, folder))
        case "strict" | "absent_texts":
            if not isinstance(value, bool):
                raise _Invalid("must be true or false, without quotes")
            return value
        case "exercise_pattern":
            return _pattern(_string(value))
        case "macros":
            if not isinstance(value, dict):
                raise _Invalid("must be a table", r"write [macros], then lines such as R = '\mathbb{R}'")
            return dict(_macro(name, body) for name, body in value.items())
    import difflib

    close = difflib.get_close_matches(key.lower(), _KEYS, 1)
    raise _Invalid("unknown key", f"did you mean {close[0]}?" if close else f"the keys are {', '.join(_KEYS)}")


def _string(value: object, key: str = "") -> str:
    if not isinstance(value, str):
        raise _Invalid("must be text in quotes", key=key)
    if re.search(r"[\x00-\x1f]", value):
        raise _Invalid("holds a control character", QUOTE_HINT, key)
    return value


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _some(value: object) -> list[object]:
    if value == []:
        raise _Invalid("the list is empty", "name at least one, or remove the line")
    return _list(value)


def _choice(value: object, choices: Sequence[str]) -> str:
    if (word := unicodedata.normalize("NFKC", _string(value)).strip().lower()) not in choices:
        raise _Invalid(f"'{value}' is not one of {', '.join(choices)}")
    return word


def _path(value: object, folder: Path) -> Path:
    return Path(os.path.normpath(folder / os.path.expanduser(_string(value).replace("\\", "/"))))


def _existing(path: Path) -> Path:
    if not os.path.exists(path):
        raise _Invalid(f"{path} does not exist", f"paths count from the folder of {FILE_NAME}")
    return path


def _pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise _Invalid(f"not a regular expression: {error}") from None
    return pattern


def _macro(name: str, value: object) -> tuple[str, Macro]:
    bare = name.removeprefix("\\")
    if bare in _KEYS:
        raise _Invalid("this setting stands under [macros]", "move it above that line", name)
    if not re.fullmatch(r"[A-Za-z]+|[!-~]", bare):
        raise _Invalid("a macro's name is made of letters", QUOTE_HINT, name)
    body = _string(value, name)
    return "\\" + bare, Macro(max(map(int, re.findall(r"(?<!\\)#([1-9])", body)), default=0), body)


def _line_of(key: str, text: str) -> int:
    """tomllib keeps no positions, so look for where the key is set."""
    found = re.search(rf"""(?m)(?:^|[{{,.])[ \t\[]*["']?\\*{re.escape(key)}["']?[ \t]*[=\].]""", text)
    return text.count("\n", 0, found.start()) + 1 if found else 1


_PIECE = re.compile(r"""(?s:'{3}.*?'{3}|"{3}.*?"{3})|'.*?'|"(?:\\.|[^"\n])*"|#.*|[“”‘’](.*?)[“”‘’]|([^\x00-\x7f])""")


def _plain_punctuation(text: str) -> str:
    """Outside strings, read what a Chinese keyboard or a word processor types as the ASCII that was meant."""

    def plain(piece: re.Match[str]) -> str:
        if piece[1] is not None:
            return f"'''{piece[1]}'''"
        if piece[2]:
            invisible = unicodedata.category(piece[2]) == "Cf"
            return (
                "" if invisible else unicodedata.normalize("NFKC", piece[2]).translate(str.maketrans("【】、", "[],"))
            )
        return piece[0]

    return _PIECE.sub(plain, text)
