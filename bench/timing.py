"""What one whole process costs."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

Command = Sequence[str | Path]


class Failed(Exception):
    """A command that did not do its work, so its time means nothing."""


@dataclass(frozen=True, slots=True)
class Cost:
    wall: float
    cpu: float  # with the processes that it started
    megabytes: float  # the peak of its largest process


def measure(command: Command, folder: Path, repeat: int = 1, cwd: Path | None = None) -> Cost:
    """The median of `repeat` runs in `cwd`, or else `folder`. The last run's output stays in `folder/stdout`."""
    return typical([_run(command, folder, cwd or folder) for _ in range(repeat)])


def typical(costs: Sequence[Cost]) -> Cost:
    return Cost(median(c.wall for c in costs), median(c.cpu for c in costs), max(c.megabytes for c in costs))


def _run(command: Command, folder: Path, cwd: Path) -> Cost:
    with open(folder / "stdout", "wb") as output, open(folder / "stderr", "wb") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=cwd, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    found_mistakes = process.returncode == 1 and "check" in command and (folder / "stdout").stat().st_size
    if process.returncode and not found_mistakes:
        said = " ".join((folder / "stderr").read_text("utf-8", "replace").split())[-200:]
        raise Failed(f"{Path(command[0]).name} exited with {process.returncode}: {said}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)
