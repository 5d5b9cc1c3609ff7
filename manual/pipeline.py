"""Read, check and annotate every source, on one core or on several."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from manual.choices import OUTPUTS
from manual.config import Config
from manual.document import Document, InputError, Message, Section
from manual.failures import failure
from manual.findings import CheckedText
from manual.notes import annotate
from manual.progress import Advance, progress_bar
from manual.read import ReadOptions, read_file
from manual.report import Report
from manual.sources import Source, find_sources

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from manual.cache import Memory

CACHE_FOLDER = ".manual_cache"
LARGE = 32_000  # bytes of text; less is checked sooner than a pool starts

T = TypeVar("T")
Call = tuple[Callable[..., Any], tuple[Any, ...]]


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
        base = ReadOptions(macros=self.config.macros, exercise_pattern=self.config.exercise_pattern, root=source.root)
        return source.notes.read_options(base) if source.notes else base


def check(run: Run) -> Report:
    return check_sources(*find_sources(run.config), run)


def build(run: Run, out: Path | None = None) -> Report:
    """Check, then write the manual of every text that could be read. With none, the previous output stays."""
    from manual.render import RenderOptions, render

    config, out = run.config, out or run.config.out
    if config.templates and not config.templates.is_dir():
        raise InputError(Message(str(config.templates), 0, "no such folder of templates"))
    report = check(run)
    if not report.texts:
        return report
    options = RenderOptions(
        title=config.title,
        language=config.language,
        edition=config.edition,
        templates=config.templates,
        cache=run.cache_folder(),
    )
    messages = render(report.texts, out, config.formats, options)
    outputs = tuple(out / OUTPUTS[name] for name in config.formats)
    return replace(report, build_messages=tuple(messages), outputs=outputs)


def check_sources(sources: Sequence[Source], messages: Sequence[Message], run: Run) -> Report:
    total = sum(source.size for source in sources)
    workers = (run.jobs or _cores()) if total >= LARGE else 1
    if workers > 1:
        results = _check_in_pool(sources, run, workers, total)
    else:
        with progress_bar(total, shown=run.progress and total >= LARGE) as advance:
            results = [_check(source, run, advance) for source in sources]
    report = Report(
        texts=tuple(result for result in results if isinstance(result, CheckedText)),
        file_messages=(*messages, *(result for result in results if isinstance(result, Message))),
    )
    if run.only is not None and report.texts and not any(text.exercises for text in report.texts):
        hint = "`manual check -v` shows the id of each exercise"
        raise InputError(Message(str(run.config.sources[0]), 0, f"no exercise has the id {run.only}", hint))
    return report


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _check_in_pool(sources: Sequence[Source], run: Run, workers: int, total: int) -> list[CheckedText | Message]:
    """Files go to the pool, largest first. A file that would keep the others waiting is split by section instead."""
    from concurrent.futures import ProcessPoolExecutor

    order = sorted(range(len(sources)), key=lambda index: -sources[index].size)
    split = [index for index in order if sources[index].size > max(LARGE, total / workers)]
    whole = order[len(split) :]
    pool = ProcessPoolExecutor(workers if split else min(workers, len(whole)), initializer=_leave_interrupts_to_parent)
    try:
        chunk = max(1, len(whole) // (16 * workers))
        finished = pool.map(_check, [sources[index] for index in whole], [run] * len(whole), chunksize=chunk)
        with progress_bar(total, shown=run.progress) as advance:
            results = {index: _check(sources[index], run, advance, pool) for index in split}
            for index, result in zip(whole, finished, strict=True):
                results[index] = result
                advance(sources[index].size)
    finally:
        pool.shutdown(cancel_futures=True)
    return [results[index] for index in range(len(sources))]


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, lambda *_: os._exit(1))


def _check(
    source: Source, run: Run, advance: Advance | None = None, pool: Executor | None = None
) -> CheckedText | Message:
    """One source, or why it could not be checked: no file stops the others."""
    try:
        options = run.read_options(source)
        document = read_file(source.path, options) if source.has_text else None
        return _annotate(document, source, run, options, advance, pool)
    except Exception as error:
        return failure(str(source.path), error)


def _annotate(
    document: Document | None,
    source: Source,
    run: Run,
    options: ReadOptions,
    advance: Advance | None,
    pool: Executor | None,
) -> CheckedText:
    def annotate_with(remember: Callable[..., Any]) -> CheckedText:
        strict = run.config.strict
        return annotate(document, source.notes, strict=strict, only=run.only, options=options, remember=remember)

    memory: Memory | None = None
    if (folder := run.cache_folder()) or pool:
        from manual.cache import Memory

        memory = Memory(folder, source.path)

    def report_progress(arguments: Sequence[Any]) -> None:
        if advance and document and isinstance(section := arguments[0], Section):
            advance(source.size * (section.end - section.start) / max(1, len(document.text)))

    def remember(function: Callable[..., T], *arguments: Any) -> T:
        answer = memory(function, *arguments) if memory else function(*arguments)
        if not pool:
            report_progress(arguments)
        return answer

    if pool and memory:
        calls = _unanswered_sections(annotate_with, memory)
        for (function, arguments), answer in zip(calls, pool.map(_answer, calls, chunksize=4), strict=True):
            memory.learn(function, arguments, answer)
            report_progress(arguments)
    checked = annotate_with(remember)
    if memory:
        memory.save()
    return checked


def _unanswered_sections(annotate_with: Callable[[Callable[..., Any]], object], memory: Memory) -> list[Call]:
    """Only the notes know in which setting a section is checked, so a dry run collects the questions."""
    calls: list[Call] = []

    def collect(function: Callable[..., Any], *arguments: Any) -> Any:
        if isinstance(arguments[0], Section) and not memory.knows(function, arguments):
            calls.append((function, arguments))
            return []
        return memory(function, *arguments)

    annotate_with(collect)
    return calls


def _answer(call: Call) -> Any:
    function, arguments = call
    return function(*arguments)
