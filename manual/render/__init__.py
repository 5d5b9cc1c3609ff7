"""Checked texts to a manual: PDF, HTML, Markdown and LaTeX."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from manual.cache.recent import Recent
from manual.model.document import InputError, Message
from manual.model.findings import CheckedText
from manual.render.book import Book
from manual.render.job import Job
from manual.render.options import RenderOptions
from manual.render.output import STAGING, publishing

__all__ = ["Preview", "RenderOptions", "preview", "rehearse", "render"]

# Each module has `files(job)`, which yields the name and the content of every file of its format.
_MODULES = {"pdf": "pdf", "html": "html", "md": "markdown", "tex": "latex"}


class Preview(NamedTuple):
    files: dict[str, bytes]
    book: Book
    warnings: tuple[Message, ...]
    save: Callable[[], None]  # writes what was learnt to the cache, which nobody should have to wait for


def render(texts: Sequence[CheckedText], out: Path, formats: Sequence[str], options: RenderOptions) -> list[Message]:
    """Write the manual into `out` and return warnings. After an InputError, the previous output is as it was."""
    job = Job(texts, out, options)
    with publishing(out) as stage:
        job.scratch = out / STAGING
        for name in dict.fromkeys(formats):
            stage(name, _files(name, job))
    job.maths.save()
    return list(job.warnings)


def preview(texts: Sequence[CheckedText], options: RenderOptions, recent: Recent) -> Preview:
    """The HTML, written nowhere. What has not changed is taken from `recent`."""
    job = Job(texts, Path(), options, recent)
    files = {name.removeprefix("html/"): content for name, content in _files("html", job)}
    return Preview(files, job.book, tuple(job.warnings), job.maths.save)


def rehearse(formats: Sequence[str], options: RenderOptions) -> None:
    """Set an empty manual and write nothing, so that `render` finds its modules, templates and fonts loaded."""
    job = Job((), Path(), options)
    with suppress(InputError):  # `render` will say it
        for name in formats:
            list(_files(name, job))


def _files(name: str, job: Job) -> Iterator[tuple[str, bytes]]:
    files: Iterator[tuple[str, bytes]] = import_module(f"{__name__}.{_MODULES[name]}").files(job)
    return files
