"""Where the program pandoc is, which both reads Word files and sets formulas."""

from __future__ import annotations

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from shutil import which

from manual.model.document import InputError, Message


def package_folder(name: str) -> Path | None:
    """Found without the import, which would take longer than a small build."""
    spec = find_spec(name)
    return Path(spec.origin).parent if spec and spec.origin else None


@cache
def pandoc() -> Path:
    folder = package_folder("pypandoc")
    if not (folder and (program := which("pandoc", path=folder / "files"))):
        raise InputError(Message("pandoc", 0, "not found", "pip install pypandoc-binary"))
    return Path(program)
