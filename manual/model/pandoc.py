"""Where the program pandoc is, which both reads Word files and sets formulas."""

import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from manual.model.document import InputError, Message


def package_folder(name: str) -> Path | None:
    """Found without the import, which would take longer than a small build."""
    spec = find_spec(name)
    return Path(spec.origin).parent if spec and spec.origin else None


@cache
def pandoc() -> Path:
    """Only the bundled one. `shutil.which` would take one from the current folder first on Windows."""
    folder = package_folder("pypandoc")
    name = "pandoc.exe" if sys.platform == "win32" else "pandoc"
    if not (folder and (program := folder / "files" / name).is_file()):
        raise InputError(Message("pandoc", 0, "not found", "pip install pypandoc-binary"))
    return program
