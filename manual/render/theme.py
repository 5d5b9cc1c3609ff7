"""Templates, styles and labels: ours, or the user's file of the same name."""

import tomllib
import traceback
from collections.abc import Callable
from importlib import import_module
from itertools import accumulate, takewhile
from pathlib import Path
from types import CodeType
from typing import Any, ClassVar
from unicodedata import east_asian_width

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined, TemplateSyntaxError
from jinja2.bccache import Bucket
from markupsafe import Markup

from manual.model.document import InputError, Message
from manual.model.verdicts import Language

BUILT_IN = Path(import_module("manual.templates").__path__[0])
Labels = dict[str, str]

# Braces are LaTeX's own.
_LATEX_SYNTAX: dict[str, Any] = {
    "block_start_string": "<%",
    "block_end_string": "%>",
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}


class Theme:
    def __init__(self, overrides: Path | None, language: Language) -> None:
        self.overrides = overrides
        self.language = language
        self.labels = _labels(BUILT_IN / "labels.toml", language)
        if (own := self.path("labels.toml")).parent != BUILT_IN:
            changed = _labels(own, language)
            if unknown := changed.keys() - self.labels.keys():
                raise InputError(Message(str(own), 0, f"no label is called {min(unknown)}"))
            self.labels |= changed
        self._environments: dict[str, Environment] = {}

    def path(self, name: str) -> Path:
        return self.overrides / name if self.overrides and (self.overrides / name).is_file() else BUILT_IN / name

    def fill(self, name: str, escape: Callable[[str], str], **values: Any) -> str:
        """Every value that a template prints goes through `escape`, unless a writer made it."""
        suffix = name.split(".")[1]
        if suffix not in self._environments:
            self._environments[suffix] = self._environment(suffix, escape)
        try:
            return self._environments[suffix].get_template(name).render(t=self.labels, lang=self.language, **values)
        except TemplateSyntaxError as error:
            raise InputError(Message(error.filename or name, error.lineno, f"bad template: {error.message}")) from error
        except Exception as error:  # A user's template can fail in any way that Python can.
            if not self.overrides or isinstance(error, InputError):
                raise
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".j2")]
            file, line = (frames[-1].filename, frames[-1].lineno or 0) if frames else (str(self.path(name)), 0)
            raise InputError(Message(file, line, f"bad template: {error}")) from error

    def _environment(self, suffix: str, escape: Callable[[str], str]) -> Environment:
        kind, folders = Environment, [BUILT_IN]
        if self.overrides:
            from jinja2.sandbox import ImmutableSandboxedEnvironment

            # They may have come with a downloaded folder of texts. `built-in/NAME` lets them extend ours.
            kind, folders = ImmutableSandboxedEnvironment, [self.overrides, BUILT_IN]
        environment = kind(
            loader=_Loader(folders, encoding="utf-8-sig"),
            autoescape=suffix == "html",
            finalize=lambda value: value if isinstance(value, Markup) else Markup(escape(str(value))),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            bytecode_cache=None if self.overrides else _Compiled(),
            **(_LATEX_SYNTAX if suffix == "tex" else {}),
        )
        environment.filters["clip"] = _clip
        return environment


def _clip(text: str, columns: int) -> str:
    """Shortened to a width, in which a Chinese character counts twice."""
    if 2 * len(text) <= columns:
        return text
    widths = accumulate(2 if east_asian_width(character) in "WF" else 1 for character in text)
    fitting = sum(1 for _ in takewhile(lambda width: width <= columns, widths))
    return text if fitting == len(text) else text[: fitting - 1] + "…"


class _Compiled(BytecodeCache):
    """Our templates are compiled once in a process. Code is never kept on disk, where the cache holds only data."""

    _code: ClassVar[dict[tuple[str, str], CodeType | None]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


class _Loader(FileSystemLoader):
    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        if template.startswith("built-in/"):
            return FileSystemLoader(BUILT_IN).get_source(environment, template.removeprefix("built-in/"))
        return super().get_source(environment, template)


def _labels(file: Path, language: Language) -> Labels:
    try:
        tables = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        table: Labels = {**tables.get("signs", {}), **tables.get(language, {})}
    except (OSError, ValueError, TypeError) as error:
        raise InputError(Message(str(file), 0, f"cannot read the labels: {error}")) from error
    if not all(isinstance(label, str) for label in table.values()):
        raise InputError(Message(str(file), 0, f"[{language}] must be a table of strings"))
    return table
