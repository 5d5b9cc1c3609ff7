"""What each command does with its parsed arguments. Each returns the exit status."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from manual.app import baseline, pipeline
from manual.app.config import Config, configure
from manual.app.failures import failure
from manual.app.run import Run
from manual.app.sources import Source, find_sources
from manual.model.document import InputError, Message
from manual.report import github, text
from manual.report.terminal import Style, as_json, place


def run_command(options: Namespace) -> int:
    commands = {
        "check": _check,
        "build": _build,
        "serve": _serve,
        "draft": _draft,
        "try": _try,
        "repairs": _repairs,
        "init": _init,
    }
    try:
        return commands[options.command](options)
    except BrokenPipeError:
        raise
    except Exception as error:
        message = failure("manual", error)
        if getattr(options, "format", None) == "github":
            print(github.annotation(message))
        print(Style.of(sys.stderr).message(message), file=sys.stderr)
        return 2


def _run(options: Namespace) -> Run:
    overrides = {name: value for name, value in vars(options).items() if name in Config.__slots__}
    config = configure(options.paths, options.config, **overrides)
    return Run(config, getattr(options, "only", None), options.jobs, options.cache, progress=sys.stderr.isatty())


def _print(lines: Iterable[str]) -> None:
    sys.stdout.write("".join(f"{line}\n" for line in lines))


def _check(options: Namespace) -> int:
    run, style = _run(options), Style.of(sys.stdout)
    known = run.config.baseline
    if options.write_baseline and (run.only or not known):
        hint = "give --baseline FILE, or set `baseline` in manual.toml; leave out --only"
        raise InputError(Message("manual", 0, "--write-baseline needs a file to write, and whole texts", hint))
    report = pipeline.check(run)
    if known and options.write_baseline:
        print(f"Wrote {place(known)}: {text.counted(baseline.record(report, known), 'finding')}", file=sys.stderr)
    if known:
        report = baseline.without_known(report, known, is_partial=run.only is not None)
    if options.format == "json":
        print(as_json(report.as_dict(run.config.language)))
    elif options.format == "github":
        _print(github.findings(report))
        github.write_summary(report)
    else:
        if options.verbose:
            _print(text.explanations(report, style, run.config.language))
        _print(text.findings(report, style))
    return 0 if report.ok else 1


def _build(options: Namespace) -> int:
    report = pipeline.build(_run(options))
    _print(text.findings(report, Style.of(sys.stdout)))
    if not report.outputs:
        print("Nothing was written: no file could be read.", file=sys.stderr)
        return 2
    _print(f"Wrote {place(path)}" for path in report.outputs)
    return 0 if report.complete else 1


def _serve(options: Namespace) -> int:
    from manual.app.serve import serve

    serve(lambda: _run(options), options.port)
    return 0


def _draft(options: Namespace) -> int:
    from manual.notes.draft import draft

    run, style = _run(options), Style.of(sys.stdout)
    if run.config.notes and not run.config.notes.exists() and run.config.notes.suffix not in (".yaml", ".yml"):
        run.config.notes.mkdir(parents=True)
    sources, messages = find_sources(run.config)
    report = pipeline.check_sources(sources, messages, run)
    if any(message.severity == "error" for message in report.file_messages):  # Unread notes may hold the errata.
        _print(map(style.message, report.file_messages))
        print("Nothing was drafted: mend these files first.", file=sys.stderr)
        return 2
    written = 0
    for source, checked in zip(sources, report.texts, strict=True):
        if source.has_text:
            path = source.notes_path or _new_notes_path(source, run.config)
            if count := draft(checked, path, run.read_options(source)):
                print(f"{place(path)}: drafted {text.counted(count, 'erratum', 'errata')}")
                written += count
    if not written:
        print("Nothing to draft: no refuted step lacks an erratum.")
    else:
        print("Edit the drafts, then run `manual check`.")
    return 0


def _new_notes_path(source: Source, config: Config) -> Path:
    """In the notes folder, or else beside the text, under a name that no file has."""
    folder = config.notes if config.notes and config.notes.is_dir() else source.path.parent
    path, number = folder / f"{source.path.stem}.yaml", 1
    while path.exists() or path.is_symlink():
        number += 1
        path = folder / f"{source.path.stem}-{number}.yaml"
    return path


def _try(options: Namespace) -> int:
    from manual.app.trying import account, try_fix

    file, line = options.place
    config = configure([file], options.config, notes=options.notes, language=options.language)
    tried = try_fix(Run(config, cache=False), file, line, options.proposal, options.quote)
    _print(account(tried, config.language))
    return 0 if tried.holds else 1


def _repairs(options: Namespace) -> int:
    report = pipeline.check(_run(options))
    for message in report.file_messages:
        print(Style.of(sys.stderr).message(message), file=sys.stderr)
    _print(text.repairs(report.texts, Style.of(sys.stdout)))
    return 0 if report.complete else 1


def _init(options: Namespace) -> int:
    from manual.app.starter import start_project

    _print(f"Wrote {place(path)}" for path in start_project(options.folder))
    there = "" if options.folder == Path() else f" in {place(options.folder)}"
    print(f"Next, run `manual check`, `manual build` or `manual serve`{there}.")
    return 0
