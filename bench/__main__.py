"""The benchmarks, printed as the Markdown tables of docs/speed.md."""

import argparse
import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from bench import commits
from bench.serving import delays
from bench.timing import Command, Cost, Failed, measure, typical

MANUAL = Path(sys.executable).with_name("manual")
COLD_CHECK = (MANUAL, "check", "--no-cache", "--format", "json")
USUAL_PARTS = ("start", "check", "build", "scale")
PARTS = (*USUAL_PARTS, "books", "serve", "cores", "memory")
IMPORT_SYMPY = (sys.executable, "-c", "import sympy")


def row(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def header(*names: str) -> str:
    return f"\n{row(*names)}\n{'|---' * len(names)}|"


def against(value: float, most: float, unit: str = "") -> str:
    return f"{value:.2f}{unit} (at most {most:.2g}{unit}: {'met' if value <= most else '**missed**'})"


def costs(cost: Cost) -> tuple[str, str, str]:
    return f"{cost.wall:.2f}", f"{cost.cpu:.2f}", f"{cost.megabytes:.0f}"


def verdicts(report: dict[str, Any]) -> str:
    counts = Counter(step["verdict"] for step in report["steps"])
    return ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()) or "no steps"


def internal_errors(report: dict[str, Any]) -> list[str]:
    messages = report.get("messages", ())
    return [f"{each['file']}: {each['text']}" for each in messages if each["text"].startswith("internal error")]


@dataclass(frozen=True)
class Bench:
    options: argparse.Namespace
    scratch: Path

    def time(self, command: Command) -> Cost:
        return measure(command, self.scratch, self.options.repeat)

    def last_report(self) -> dict[str, Any]:
        report = dict(json.loads((self.scratch / "stdout").read_bytes()))
        if faults := internal_errors(report):
            raise Failed(faults[0])
        return report

    def editable_copy(self, name: str) -> tuple[Path, Command]:
        """Of the texts, with the arguments that name it and the notes."""
        texts = shutil.copytree(self.options.texts, self.scratch / name, ignore=shutil.ignore_patterns(".*"))
        return texts, (texts, *(("--notes", self.options.notes) if self.options.notes else ()))

    def start(self) -> Iterator[str]:
        (self.scratch / "short.md").write_text("So $12 \\times 12 = 144$ and $1/2 + 1/3 = 5/6$.\n", encoding="utf-8")
        repeat = 3 * self.options.repeat
        sympy = measure(IMPORT_SYMPY, self.scratch, repeat)
        yield header("Start-up", "Wall s", "CPU s", "Peak MB", "Wall time against importing SymPy")
        yield row('`python -c "import sympy"`', *costs(sympy), "")
        for arguments in (("--help",), ("check", "--no-cache", "short.md"), ("check", "short.md")):
            cost = measure((MANUAL, *arguments), self.scratch, repeat)
            yield row(f"`manual {' '.join(arguments)}`", *costs(cost), against(cost.wall / sympy.wall, 1))

    def check(self) -> Iterator[str]:
        from bench.inputs import as_folder

        yield header("Cold check on one core", "Wall s", "CPU s", "Peak MB", "Verdicts", "CPU time against the peer")
        for solutions in self.options.solutions or [self.options.texts]:
            folder = as_folder(solutions, self.scratch)
            ours = self.time((*COLD_CHECK, "--jobs", "1", folder))
            line = (f"{solutions.name}: `manual check`", *costs(ours), verdicts(self.last_report()))
            if not self.options.peer:
                yield row(*line, "skipped: no `--peer` was given")
                continue
            try:
                peer = measure((*shlex.split(self.options.peer), "check", folder), self.scratch)
            except (Failed, OSError) as error:
                yield row(*line, f"skipped: {error}")
                continue
            yield row(f"{solutions.name}: {self.options.peer_name}", *costs(peer), verdicts(self.last_report()), "")
            yield row(*line, against(ours.cpu / peer.cpu, 0.1))

    def build(self) -> Iterator[str]:
        from bench.inputs import editor

        texts, given = self.editable_copy("texts")
        build = (MANUAL, "build", *given, "--out", "out", "--to")
        yield header(f"Building {self.options.texts.name}", "Wall s", "CPU s", "Peak MB", "Wall time")
        commands = {"check": (MANUAL, "check", *given), "PDF": (*build, "pdf"), "HTML": (*build, "html")}
        measure((*COLD_CHECK, *given), self.scratch)
        counts, absence = verdicts(self.last_report()), ""
        try:
            measure((*build, "md", "--no-cache"), self.scratch)
            measure(peer := pandoc_with_xelatex(self.scratch / "out"), self.scratch)
        except Failed as error:
            absence = f"pandoc with XeLaTeX skipped: {error}"
        edit = editor(texts, self.options.repeat)
        runs: defaultdict[str, list[Cost]] = defaultdict(list)
        # The commands take turns, so that a machine whose speed drifts treats them alike.
        for turn in range(self.options.repeat):
            runs["peer"] += [] if absence else [measure(peer, self.scratch)]
            for name in ("PDF", "HTML", "check"):
                runs[name].append(measure((*commands[name], "--no-cache"), self.scratch))
                measure(commands[name], self.scratch)
                edit(turn)
                runs[f"edited {name}"].append(measure(commands[name], self.scratch))
        cost = {name: typical(each) for name, each in runs.items() if each}

        def ratio(name: str, other: str, most: float) -> str:
            each = [ours.wall / theirs.wall for ours, theirs in zip(runs[name], runs[other], strict=True)]
            return f"{against(median(each), most)}; from {min(each):.2f} to {max(each):.2f}"

        yield row("Cold check", *costs(cost["check"]), counts)
        if not absence:
            yield row("Pandoc with XeLaTeX on `--to md`", *costs(cost["peer"]), "")
        yield row("Cold PDF", *costs(cost["PDF"]), absence or f"against XeLaTeX: {ratio('PDF', 'peer', 0.5)}")
        yield row("Cold HTML", *costs(cost["HTML"]), f"against the PDF: {ratio('HTML', 'PDF', 1)}")
        for name in commands:
            label = f"{name[0].upper()}{name[1:]} after one edit"
            share = ratio(f"edited {name}", name, 0.1 if name == "check" else 0.2)
            yield row(label, *costs(cost[f"edited {name}"]), f"against cold: {share}")

    def scale(self) -> Iterator[str]:
        from bench.inputs import multiply

        yield header("Copies, cold", "Wall s", "CPU s", "CPU time per exercise against 1×", "Peak memory", "Size")
        single: dict[str, float] = {}
        for times in sorted({1, *self.options.scale}):
            folder = self.scratch / f"times-{times}"
            multiply(self.options.texts, times, folder)
            repeat = self.options.repeat if times == 1 else 1
            build = (MANUAL, "build", folder, "--no-cache", "--out", f"out-{times}", "--to")
            commands = {"PDF": (*build, "pdf"), "HTML": (*build, "html"), "check": (*COLD_CHECK, folder)}
            for name, command in commands.items():
                cost = measure(command, self.scratch, repeat)
                growth = cost.cpu / times / single.setdefault(name, cost.cpu)
                memory = against(cost.megabytes / 1000, 3 if name == "PDF" else 1, " GB")
                size = extent(self.last_report()) if name == "check" else ""
                yield row(f"{times}× {name}", *costs(cost)[:2], against(growth, 1.5) if times > 1 else "", memory, size)

    def books(self) -> Iterator[str]:
        from bench.inputs import books

        old, totals = self.options.old, [0.0, 0.0]
        lost: set[str] = set()

        def cpu(book: Path, checkout: Path) -> float:
            return measure((*commits.COLD_CHECK, "--jobs", "1", book), self.scratch, cwd=checkout).cpu

        def cpu_then(book: Path, checkout: Path) -> float:
            """An earlier commit cannot be mended, so what it fails at is told. A book that it refuses costs it 0."""
            try:
                seconds = cpu(book, checkout)
            except Failed:
                return 0
            lost.update(internal_errors(json.loads((self.scratch / "stdout").read_bytes())))
            return seconds

        def compared(now: float, then: float, most: float) -> tuple[str, ...]:
            if not old:
                return (f"{now:.2f}",)
            return (f"{now:.2f}", f"{then:.2f}", against(now / then, most)) if then else (f"{now:.2f}", "refused", "")

        yield header("Cold check on one core", "CPU s", *((f"At {old}", "Ratio") if old else ()), "Verdicts now")
        with commits.checked_out(old) as earlier:
            for book in books(self.options.texts):
                # They take turns, and the working tree goes last, since its report is the one that is counted.
                turns = [
                    (cpu_then(book, earlier) if old else 0, cpu(book, commits.ROOT)) for _ in range(self.options.repeat)
                ]
                then, now = map(median, zip(*turns, strict=True))
                totals = [totals[0] + now, totals[1] + then]
                yield row(book.name, *compared(now, then, 1), verdicts(self.last_report()))
        yield row(
            "All", *compared(totals[0], totals[1], 2 / 3), f"Internal errors at {old}: {len(lost)}" if lost else ""
        )

    def serve(self) -> Iterator[str]:
        from bench.inputs import editor

        texts, given = self.editable_copy("served")
        repeat = self.options.repeat
        delay = median(delays((MANUAL, "serve", *given), self.scratch, editor(texts, repeat), repeat))
        sympy = measure(IMPORT_SYMPY, self.scratch, repeat)
        yield header(f"Serving {self.options.texts.name}", "Wall s", "Against importing SymPy")
        yield row("From a save to the new build", f"{delay:.2f}", against(delay / sympy.wall, 1))

    def cores(self) -> Iterator[str]:
        from bench.inputs import in_one_file

        yield header("Cold check", "One core: wall s", "Two: wall s", "Two: CPU s", "Wall time of two against one")
        texts = self.options.texts
        for name, path in ((texts.name, texts), ("In one file", in_one_file(texts, self.scratch))):
            turns = [
                [measure((*COLD_CHECK, "--jobs", jobs, path), self.scratch) for jobs in "12"]
                for _ in range(self.options.repeat)
            ]
            one, two = map(typical, zip(*turns, strict=True))
            yield row(name, f"{one.wall:.2f}", *costs(two)[:2], against(two.wall / one.wall, 1 / 1.7))

    def memory(self) -> Iterator[str]:
        from bench.inputs import long_table, tiny_files
        from manual.app.limits import MAX_PDF_CELLS, MAX_PDF_TEXTS

        yield header("Cold build", "Wall s", "CPU s", "Peak memory")
        for to, files, rows in (("html", 8000, 15_000), ("pdf", MAX_PDF_TEXTS, MAX_PDF_CELLS // 3 - 1)):
            for name, folder in (
                (f"{files:,} tiny files", tiny_files(files, self.scratch)),
                (f"a table of {rows:,} rows", long_table(rows, self.scratch)),
            ):
                cost = measure((MANUAL, "build", folder, "--no-cache", "--out", "large", "--to", to), self.scratch)
                yield row(f"{to.upper()} of {name}", *costs(cost)[:2], against(cost.megabytes / 1000, 1, " GB"))


def extent(report: dict[str, Any]) -> str:
    formulas = [formula["tex"] for formula in report["formulas"]]
    counts = f"{len(report['exercises'])} exercises, {len(formulas)} formulas ({len(set(formulas))} distinct)"
    return f"{counts}; {verdicts(report)}"


def pandoc_with_xelatex(out: Path) -> Command:
    from manual.model.pandoc import pandoc

    if not (shutil.which("xelatex") and shutil.which("fc-list")):
        raise Failed("XeLaTeX is not installed")
    fonts = subprocess.run(("fc-list", ":lang=zh", "family"), capture_output=True, text=True).stdout.splitlines()
    font = ("--variable", f"CJKmainfont={min(fonts).split(',')[0]}") if fonts else ()
    files = (out / "manual.md", "--resource-path", out, "--output", out / "peer.pdf")
    return (pandoc(), *files, "--toc", "--pdf-engine=xelatex", *font)


def hardware() -> str:
    about = Path("/proc/cpuinfo").read_text() if os.path.exists("/proc/cpuinfo") else ""
    name = found[1] if (found := re.search(r"model name\s*: (.*)", about)) else platform.machine()
    return f"{name}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


def existing(name: str) -> Path:
    if not os.path.exists(name):
        raise argparse.ArgumentTypeError(f"{name} does not exist")
    return Path(name).resolve()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    add = parser.add_argument
    add("texts", type=existing, help="a folder of texts")
    add("--notes", type=existing, metavar="DIR", help="notes on them")
    add("--solutions", type=existing, nargs="+", metavar="SET", help="folders, or JSON Lines with `text`, to check")
    add("--peer", metavar="COMMAND", help="run as `COMMAND check FOLDER`, with absolute paths; prints a JSON report")
    add("--peer-name", default="Math-Verify", metavar="NAME")
    add("--scale", type=int, nargs="+", default=[10], metavar="N", help="numbers of copies (default: 10)")
    add("--repeat", type=int, default=3, metavar="N", help="runs to take the median of (default: 3)")
    add("--parts", nargs="+", choices=PARTS, help=f"(default: {' '.join(USUAL_PARTS)}; with --old, books)")
    add("--old", metavar="COMMIT", help="an earlier commit with which to compare the check of each book")
    options = parser.parse_args()
    options.parts = options.parts or (("books",) if options.old else USUAL_PARTS)
    print(f"Measured on {hardware()}; medians of {options.repeat} runs (one for the checking peer and the copies).")
    with TemporaryDirectory(prefix="manual-bench-") as scratch:
        bench = Bench(options, Path(scratch))
        for part in (part for part in PARTS if part in options.parts):
            try:
                for line in getattr(bench, part)():
                    print(line, flush=True)
            except Failed as error:
                print(error, file=sys.stderr)
                return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
