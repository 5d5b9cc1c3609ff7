"""The settings of one run, and what follows from them."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from manual.app.config import Config
from manual.app.sources import Source
from manual.cache.results import KeptText
from manual.read import ReadOptions

CACHE_FOLDER = ".manual_cache"
WINDOWS_WORKERS = 61  # ProcessPoolExecutor refuses more there


@dataclass(frozen=True, slots=True)
class Run:
    """How to check. `jobs` is the most processes to use; None is one for each core."""

    config: Config
    only: str | None = None
    jobs: int | None = None
    cache: bool = True
    progress: bool = False

    def cache_folder(self) -> Path | None:
        """The cache's folder, made on first use; None when it is turned off or cannot be made."""
        folder = self.config.folder / CACHE_FOLDER
        if self.cache and not os.path.lexists(folder):
            with suppress(OSError):
                folder.mkdir()
                (folder / ".gitignore").write_text("*\n", encoding="utf-8")
        return folder if self.cache and folder.is_dir() and not folder.is_symlink() else None

    def read_options(self, source: Source) -> ReadOptions:
        base = ReadOptions(
            macros=self.config.macros,
            exercise_pattern=self.config.exercise_pattern,
            root=source.root,
            preamble=source.main,
            apart=tuple(map(str, source.apart)),
            title=source.page.title if source.page else "",
            chapter=" · ".join(source.page.above[-2:]) if source.page else "",
        )
        return source.notes.read_options(base) if source.notes else base

    def kept(self, source: Source) -> KeptText | None:
        if (folder := self.cache_folder()) is None:
            return None
        context = source.notes, self.read_options(source), self.config.strict, self.only
        return KeptText(folder, source.path, context)

    def workers(self) -> int:
        wanted = self.jobs or os.process_cpu_count() or 1
        return min(wanted, WINDOWS_WORKERS) if sys.platform == "win32" else wanted
