"""Compare the verdicts of two commits on a folder of texts, and list those that moved."""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bench.commits import COLD_CHECK, checked_out


class Place(NamedTuple):
    file: str
    line: int
    source: str
    repeat: int  # among the steps of that line that are spelt the same


class Said(NamedTuple):
    verdict: str
    reason: str


ABSENT = Said("no step", "")


def verdicts(commit: str | None, texts: Path) -> dict[Place, Said]:
    """What a commit, or else the working tree, says of each step."""
    with checked_out(commit) as folder:
        done = subprocess.run([*COLD_CHECK, texts.resolve()], cwd=folder, stdout=subprocess.PIPE, check=False)
    if not done.stdout:
        sys.exit(f"{commit or 'the working tree'} could not check {texts}")
    seen: Counter[tuple[str, int, str]] = Counter()
    found = {}
    for step in json.loads(done.stdout)["steps"]:
        file = os.path.relpath(Path(folder, step["file"]))
        key = file, step["line"], " ".join(step["source"].split())
        seen[key] += 1
        found[Place(*key, seen[key])] = Said(step["verdict"], step["reason"])
    return found


def report(before: dict[Place, Said], after: dict[Place, Said]) -> Iterator[str]:
    moves: Counter[str] = Counter()
    for place in sorted(before.keys() | after.keys()):
        old, new = before.get(place, ABSENT), after.get(place, ABSENT)
        if old.verdict != new.verdict:
            moves[move := f"{old.verdict} -> {new.verdict}"] += 1
            yield f"{place.file}:{place.line}: {move}: {place.source}"
            yield from (f"    {when}: {said.reason}" for when, said in (("was", old), ("now", new)) if said.reason)
    yield from (f"{count:6} {move}" for move, count in moves.most_common())
    yield f"{moves.total()} of {len(after)} verdicts moved."


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.primer", description=__doc__)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--old", default="HEAD", help="a commit; by default HEAD")
    parser.add_argument("--new", help="a commit; by default the working tree")
    options = parser.parse_args()
    print(*report(verdicts(options.old, options.texts), verdicts(options.new, options.texts)), sep="\n")


if __name__ == "__main__":
    main()
