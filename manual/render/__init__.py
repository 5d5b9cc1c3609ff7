"""Checked texts to a manual: PDF, HTML, Markdown and LaTeX."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from manual.document import Message
from manual.findings import CheckedText
from manual.render.job import Job
from manual.render.options import RenderOptions
from manual.render.output import publishing

__all__ = ["RenderOptions", "render"]

# Each module has `files(job)`, which yields the name and the content of every file of its format.
_MODULES = {"pdf": "pdf", "html": "html", "md": "markdown", "tex": "latex"}


def render(texts: Sequence[CheckedText], out: Path, formats: Sequence[str], options: RenderOptions) -> list[Message]:
    """Write the manual into `out` and return warnings. After an InputError, the previous output is as it was."""
    job = Job(texts, out, options)
    with publishing(out) as stage:
        for name in dict.fromkeys(formats):
            stage(name, import_module(f"{__name__}.{_MODULES[name]}").files(job))
    job.maths.save()
    return list(job.warnings)
