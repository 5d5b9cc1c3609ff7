"""How soon `manual serve` has a saved edit ready."""

import json
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from bench.timing import Command, Failed

_PATIENCE_SECONDS = 1800


def delays(serve: Command, folder: Path, edit: Callable[[int], None], repeat: int) -> Iterator[float]:
    """From each edit until the server tells of a new build, which is what makes a page reload."""
    log, local = folder / "serve.log", build_opener(ProxyHandler({}))
    with open(log, "wb") as output, subprocess.Popen([*serve, "--port", "0"], cwd=folder, stdout=output) as server:

        def until[T](found: Callable[[], T | None]) -> T:
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while not (value := found()):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise Failed("manual serve stopped, or did not build")
                time.sleep(0.02)
            return value

        def new_build() -> str | None:
            with local.open(f"{address}_status") as answer:
                return None if (build := json.load(answer)["build"]) == shown else str(build)

        try:
            address, shown = until(lambda: re.search(r"Serving (\S+)", log.read_text("utf-8", "replace")))[1], ""
            shown = until(new_build)
            for turn in range(repeat):
                edit(turn)
                saved = time.perf_counter()
                shown = until(new_build)
                yield time.perf_counter() - saved
        finally:
            server.terminate()
