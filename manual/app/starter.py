"""`manual init`: a small project that builds at once."""

import os
from importlib.resources import files
from pathlib import Path

from manual.model.document import InputError, Message


def start_project(folder: Path) -> list[Path]:
    """Copy the starter into `folder` and return the files written. No existing file is changed."""
    starter = Path(str(files("manual.templates") / "starter"))
    # Packaging leaves out hidden files, so the starter spells a leading dot as `dot-`.
    copies = {
        folder / file.relative_to(starter).as_posix().replace("dot-", "."): file
        for file in sorted(starter.rglob("*"))
        if file.is_file()
    }
    if os.path.lexists(folder / ".gitignore"):
        del copies[folder / ".gitignore"]
    for target in copies:
        if os.path.lexists(target):
            hint = "name a new folder, as in `manual init my-solutions`"
            raise InputError(Message(str(target), 0, "already exists, so nothing was written", hint))
    for target, file in copies.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(file.read_bytes())
    return list(copies)
