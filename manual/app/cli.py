"""The `manual` command's arguments and exit status. The work is imported only once they are parsed."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from manual.model.choices import FORMATS, Edition

EXIT_STATUS = "exit status: 0 when all is well, 1 on findings, 2 when the command could not run"


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    options = _parse(sys.argv[1:] if arguments is None else list(arguments))
    # A run builds large trees and frees little, so collecting at the default rate only costs time.
    gc.set_threshold(500_000, 20, 100)
    try:
        from manual.app.commands import run_command

        status = run_command(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `manual check | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    gc.freeze()  # The process is about to end, so its last collection would be wasted.
    return status


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="manual",
        description="Check worked solutions step by step, and set them as an annotated manual.",
        epilog=EXIT_STATUS,
    )
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")

    check = command("check", "check every step and every note")
    build = command("build", "write the annotated manual")
    serve = command("serve", "show the HTML manual, and rebuild it on every save")
    draft = command("draft", "write ready-to-edit errata for the refuted steps that have none")
    attempt = command("try", "say whether the formula at a place holds, and whether a proposed one does")
    repairs = command("repairs", "list every change between the files and what is checked")
    init = command("init", "start a small project")

    for each in (check, build, serve, draft, attempt, repairs):
        add = each.add_argument
        add("--notes", type=Path, metavar="DIR", help="a folder of notes on the texts")
        add("--config", type=Path, metavar="FILE", help="the settings to use (default: the nearest manual.toml)")
    for each in (check, build, serve, draft, repairs):
        add = each.add_argument
        add("paths", nargs="*", type=Path, metavar="PATH", help="a text, notes or a folder (default: see manual.toml)")
        add("-j", "--jobs", type=_positive, metavar="N", help="use at most N processes (default: one for each core)")
        add("--no-cache", dest="cache", action="store_false", help="neither read nor write the cache")
    for each in (check, draft, repairs):
        each.add_argument("--only", metavar="ID", help="only the exercises with this id")
    for each in (check, build, serve, attempt):
        each.add_argument("--lang", dest="language", choices=("en", "zh"), help="the language of labels and reasons")
    for each in (build, serve):
        each.add_argument(
            "--edition", choices=get_args(Edition), help="the manual, the errata alone or a problem sheet"
        )
        each.add_argument("--title", help="the manual's title")
        each.add_argument("--templates", type=Path, metavar="DIR", help="a folder of templates that override ours")

    check.epilog = EXIT_STATUS
    check.add_argument("--strict", action="store_const", const=True, help="an undecided step needs an excuse")
    check.add_argument("--format", choices=("text", "json", "github"), default="text", help="the kind of report")
    check.add_argument("-v", "--verbose", action="store_true", help="show how every step was read and decided")
    check.add_argument("--baseline", type=Path, metavar="FILE", help="the known findings, which do not fail the check")
    check.add_argument("--write-baseline", action="store_true", help="record the present findings in the baseline")
    attempt.epilog = "exit status: 0 when the proposal holds, 1 when it is not shown to, 2 when it could not be tried"
    attempt.add_argument("place", type=_place, metavar="FILE:LINE", help="where the formula is typed")
    attempt.add_argument("proposal", metavar="FORMULA", help="a whole relation, or a value for its right side")
    attempt.add_argument("--for", dest="quote", metavar="QUOTE", help="what it replaces, as the file spells it")
    build.add_argument("--to", dest="formats", type=_formats, metavar=",".join(FORMATS), help="(default: pdf,html)")
    build.add_argument("--out", type=Path, metavar="DIR", help="where to write (default: build)")
    serve.add_argument("--port", type=_port, default=8000, help="on 127.0.0.1; 0 takes any free one (default: 8000)")
    init.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="(default: here)")

    if arguments and arguments[0] in commands.choices:
        # A sub-parser on its own lets paths stand on both sides of an option.
        chosen = argparse.Namespace(command=arguments[0])
        rest = list(map(_shielded, arguments[1:])) if arguments[0] == "try" else arguments[1:]
        return commands.choices[arguments[0]].parse_intermixed_args(rest, chosen)
    if parser.parse_args(arguments).version:
        from importlib.metadata import version

        print(f"manual {version('errata-manual')}")
        raise SystemExit(0)
    parser.print_help(sys.stderr)
    raise SystemExit(2)


def _shielded(word: str) -> str:
    """A formula may start with a minus sign, and argparse takes no word with a space in it for an option."""
    return f" {word}" if word.startswith("-") and not word.startswith("--") and word != "-h" else word


def _place(word: str) -> tuple[Path, int]:
    file, _, line = word.rstrip(":").rpartition(":")
    if not file or not line.isdecimal():
        raise argparse.ArgumentTypeError(f"{word!r} is not a place such as answers.md:12")
    return Path(file), int(line)


def _positive(word: str) -> int:
    if not word.isdecimal() or int(word) < 1:
        raise argparse.ArgumentTypeError(f"{word!r} is not a whole number of 1 or more")
    return int(word)


def _port(word: str) -> int:
    if not word.isdecimal() or int(word) > 65535:
        raise argparse.ArgumentTypeError(f"{word!r} is not a port from 0 to 65535")
    return int(word)


def _formats(words: str) -> tuple[str, ...]:
    formats = tuple(dict.fromkeys(word.strip().lower() for word in words.split(",")))
    for name in formats:
        if name not in FORMATS:
            raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(FORMATS)}")
    return formats
