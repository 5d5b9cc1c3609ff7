"""LaTeX projects: the folder that each stays inside, and which files are read through another."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from manual.app.config import Config
from manual.model.document import InputError
from manual.read import ReadOptions, format_of, load_text

_INCLUDES = re.compile(r"\\(?:input|include(?!graphics)|sub(?:file|import|input|include)|import|InputIf|usepackage)")
_MATHS = re.compile(r"[$=<>]|\\[(\[]|\\begin")


class Main(NamedTuple):
    included: tuple[Path, ...]  # real paths
    length: int  # once it is expanded
    has_maths: bool  # of its own


def project_root(path: Path, config: Config) -> Path:
    """The folder of manual.toml, else the repository, else the folder given or the text's own."""
    own = path if os.path.isdir(path) else path.parent
    folder = own.resolve()
    if config.file and folder.is_relative_to(config.folder.resolve()):
        return config.folder
    return next((above for above in (folder, *folder.parents) if os.path.exists(above / ".git")), own)


def main_files(texts: Sequence[tuple[Path, Path]], config: Config) -> dict[Path, Main]:
    """Those of some texts, each given with its root, that include others."""
    typed: dict[tuple[Path, Path], str] = {}
    for path, root in texts:
        with suppress(InputError):  # It is reported when the file is checked.
            if format_of(path) == "latex" and _INCLUDES.search(text := load_text(path)):
                typed[path, root] = text
    mains: dict[Path, Main] = {}
    included: set[Path] = set()
    # Whole documents first, which spares reading their chapters again.
    for (path, root), text in sorted(typed.items(), key=lambda item: not _is_whole(item[1])):
        if path.resolve() in included:
            continue
        from manual.read.project import prepare_latex

        prepared = prepare_latex(text, path, ReadOptions(config.macros, root=root))
        if files := {file.resolve() for file in prepared.included}:
            body = text.rpartition("\\begin{document}")[2]
            mains[path] = Main(tuple(sorted(files)), len(prepared.traced.text), bool(_MATHS.search(body)))
            included |= files
    return mains


def _is_whole(text: str) -> bool:
    return "\\documentclass" in text and "]{subfiles}" not in text


def lesser_editions(mains: dict[Path, Main]) -> dict[Path, Path]:
    """Main files that only print less of what another prints, as a problem sheet does, each with that other."""
    ranked = sorted(mains, key=lambda path: -mains[path].length)
    return {
        path: other
        for index, path in enumerate(ranked)
        for other in reversed(ranked[:index])
        if not mains[path].has_maths and set(mains[path].included) <= set(mains[other].included)
    }
