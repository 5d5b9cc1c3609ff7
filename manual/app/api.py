"""The Python interface: what `manual check` and `manual build` do, without the printing."""

import os
from collections.abc import Sequence
from pathlib import Path

from manual.app import baseline, pipeline
from manual.app.config import configure
from manual.app.run import Run
from manual.model.choices import FORMATS, Edition
from manual.model.verdicts import Language
from manual.notes.checking import annotate
from manual.read import read_text
from manual.report import Report

StrPath = str | os.PathLike[str]


def check_text(text: str, *, name: str = "text.md", strict: bool = False) -> Report:
    """Check a string, in the format that the suffix of `name` gives. No file is read or written."""
    return Report((annotate(read_text(text, name), None, strict=strict),))


def check_files(
    *paths: StrPath,
    notes: StrPath | None = None,
    strict: bool | None = None,
    only: str | None = None,
    jobs: int | None = 1,
    cache: bool = True,
) -> Report:
    """Check texts, notes and folders of them. manual.toml supplies what is not given; `jobs=None` uses every core.

    Raises InputError where the command exits with 2.
    """
    config = configure([Path(path) for path in paths], notes=_path(notes), strict=strict)
    report = pipeline.check(Run(config, only, jobs, cache))
    return baseline.without_known(report, config.baseline, is_partial=only is not None) if config.baseline else report


def build(
    *paths: StrPath,
    to: str | Sequence[str] | None = None,
    out: StrPath | None = None,
    notes: StrPath | None = None,
    title: str | None = None,
    language: Language | None = None,
    edition: Edition | None = None,
    templates: StrPath | None = None,
    jobs: int | None = 1,
    cache: bool = True,
) -> Report:
    """Check as `check_files` does, then write the manual; the report's `outputs` are the files to open."""
    formats = tuple(to.split(",") if isinstance(to, str) else to) if to else None
    if unknown := set(formats or ()) - set(FORMATS):
        raise ValueError(f"unknown format {min(unknown)!r}: the formats are {', '.join(FORMATS)}")
    config = configure(
        [Path(path) for path in paths],
        formats=formats,
        out=_path(out),
        notes=_path(notes),
        title=title,
        language=language,
        edition=edition,
        templates=_path(templates),
    )
    return pipeline.build(Run(config, jobs=jobs, cache=cache))


def _path(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path)
