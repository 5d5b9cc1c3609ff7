"""Waiting for a file that a build reads to change."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from manual.app.config import Config
from manual.app.folders import walk
from manual.model.document import InputError

Stamps = dict[Path, tuple[int, int]]  # the time and the size of each file
PAUSE_SECONDS = 0.03
PAUSE_PER_FILE = 0.00005  # so that thousands of files do not keep a core busy
GLANCES = 15  # at the known files, between two searches for new ones, which cost ten times as much


def watched(config: Config, inputs: Iterable[Path]) -> Iterator[Path]:
    """Every file that a build can read. `inputs` are those that the last one read or looked for."""
    for top in filter(None, (*config.sources, config.notes, config.templates, config.file)):
        with suppress(InputError):  # Editors remove a file for a moment as they save it.
            yield from walk(top, config, [])
    yield from inputs


def stamps(files: Iterable[Path]) -> Stamps:
    found = {}
    for file in files:
        with suppress(OSError, ValueError):
            status = os.stat(file)
            found[file] = (status.st_mtime_ns, status.st_size)
    return found


def next_change(seen: Stamps, search: Callable[[], Iterable[Path]]) -> Stamps:
    """The state of the files, once it differs from `seen`."""
    while True:
        for _ in range(GLANCES):
            time.sleep(max(PAUSE_SECONDS, PAUSE_PER_FILE * len(seen)))
            if (now := stamps(seen)) != seen:
                return now
        if (now := stamps(search())) != seen:
            return now
