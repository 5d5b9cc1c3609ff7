"""Read, check and annotate every source, on one core or on several."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from manual.choices import OUTPUTS
from manual.config import Config
from manual.document import InputError, Message, Section
from manual.failures import failure
from manual.findings import CheckedText
from manual.progress import Advance, progress_bar
from manual.read import ReadOptions, load_text, read_file
from manual.report import Report
from manual.sources import Source, find_sources

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from manual.cache import KeptText, Memory

CACHE_FOLDER = ".manual_cache"
LARGE = 32_000  # bytes of text; less is checked sooner than a pool starts
SPLIT = 64_000  # bytes of one text; less is checked sooner than its sections are sent round
FEW = 4  # sections; as many as an edit leaves to check are not worth sending to it

T = TypeVar("T")
Task = Callable[[], None]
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
    config, out = run.config, out or run.config.out
    if config.templates and not config.templates.is_dir():
        raise InputError(Message(str(config.templates), 0, "no such folder of templates"))

    def rehearse() -> None:
        from manual.render import RenderOptions, rehearse

        rehearse(config.formats, RenderOptions(language=config.language, edition=config.edition))

    report = check_sources(*find_sources(config), run, rehearse)
    if not report.texts:
        return report
    from manual.render import RenderOptions, render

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


def check_sources(
    sources: Sequence[Source], messages: Sequence[Message], run: Run, meanwhile: Task | None = None
) -> Report:
    """`meanwhile` is done only if a core would otherwise stand idle."""
    known = [_recall(source, run) for source in sources]
    fresh = iter(_check_all([source for source, text in zip(sources, known, strict=True) if not text], run, meanwhile))
    results = [text or next(fresh) for text in known]
    report = Report(
        texts=tuple(result for result in results if isinstance(result, CheckedText)),
        file_messages=(*messages, *(result for result in results if isinstance(result, Message))),
    )
    if run.only is not None and report.texts and not any(text.exercises for text in report.texts):
        hint = "`manual check -v` shows the id of each exercise"
        raise InputError(Message(str(run.config.sources[0]), 0, f"no exercise has the id {run.only}", hint))
    return report


def _kept(source: Source, run: Run) -> KeptText | None:
    if (folder := run.cache_folder()) is None:
        return None
    from manual.cache import KeptText

    text = load_text(source.path) if source.has_text else ""
    return KeptText(folder, source.path, text, (source.notes, run.read_options(source), run.config.strict, run.only))


def _recall(source: Source, run: Run) -> CheckedText | None:
    try:
        kept = _kept(source, run)
    except InputError:  # It is reported when the file is checked.
        return None
    return kept.recall() if kept else None


def _check_all(sources: Sequence[Source], run: Run, meanwhile: Task | None) -> list[CheckedText | Message]:
    total, workers = sum(source.size for source in sources), run.jobs or _cores()
    is_shared = total >= (LARGE if len(sources) > 1 else SPLIT)
    if sources and workers > 1 and (is_shared or (meanwhile and _forks())):
        return _check_in_pool(sources, run, workers, total, meanwhile)
    with progress_bar(total, shown=run.progress and total >= LARGE) as advance:
        return [_check(source, run, advance) for source in sources]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _forks() -> bool:
    """A forked worker starts at once; any other first imports the program again."""
    from multiprocessing import get_start_method

    return get_start_method() == "fork"


def _check_in_pool(
    sources: Sequence[Source], run: Run, workers: int, total: int, meanwhile: Task | None
) -> list[CheckedText | Message]:
    """Files go to the pool, largest first. A file that would keep the others waiting is split by section instead."""
    from concurrent.futures import ProcessPoolExecutor, as_completed

    order = sorted(range(len(sources)), key=lambda index: -sources[index].size)
    split = [index for index in order if sources[index].size > max(SPLIT, total / workers)]
    whole = order[len(split) :]
    pool = ProcessPoolExecutor(workers if split else min(workers, len(whole)), initializer=_leave_interrupts_to_parent)
    try:
        pending = {pool.submit(_check, sources[index], run): index for index in whole}
        with progress_bar(total, shown=run.progress) as advance:
            results = {index: _check(sources[index], run, advance, pool) for index in split}
            finished = as_completed(list(pending))
            while pending:
                if meanwhile and len(pending) < workers:  # a core is free
                    meanwhile()
                    meanwhile = None
                future = next(finished)
                results[index := pending.pop(future)] = future.result()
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
        checking = _Checking(source, run, advance, pool)
        checked = checking.result()
        if memory := checking.memory:
            memory.save()
            if memory.complete and (kept := _kept(source, run)):
                kept.keep(checked)
    except Exception as error:
        return failure(str(source.path), error)
    return checked


class _Checking:
    """One source on its way through the notes and the checker."""

    def __init__(self, source: Source, run: Run, advance: Advance | None, pool: Executor | None) -> None:
        self.source, self.run, self.advance, self.pool = source, run, advance, pool
        self.options = run.read_options(source)
        self.document = read_file(source.path, self.options) if source.has_text else None
        self.memory: Memory | None = None
        if (folder := run.cache_folder()) or pool:
            from manual import cache

            self.memory = cache.Memory(folder, source.path)

    def result(self) -> CheckedText:
        if self.pool and self.memory:
            return self._by_section(self.pool, self.memory)
        return self._annotate(self._answer)

    def _annotate(self, remember: Callable[..., Any]) -> CheckedText:
        from manual.notes.checking import annotate  # with the checker, which an unchanged text does not need

        notes, strict, only = self.source.notes, self.run.config.strict, self.run.only
        return annotate(self.document, notes, strict=strict, only=only, options=self.options, remember=remember)

    def _answer(self, function: Callable[..., T], *arguments: Any) -> T:
        answer = self.memory(function, *arguments) if self.memory else function(*arguments)
        self._count(arguments)
        return answer

    def _count(self, arguments: Sequence[Any]) -> None:
        if self.advance and self.document and isinstance(section := arguments[0], Section):
            self.advance(self.source.size * (section.end - section.start) / len(self.document.text))

    def _by_section(self, pool: Executor, memory: Memory) -> CheckedText:
        """Only the notes know in which setting a section is checked, so a first pass collects the questions."""
        unknown = count()
        calls: list[Call] = []

        def collect(function: Callable[..., Any], *arguments: Any) -> Any:
            if isinstance(arguments[0], Section) and not memory.knows(function, arguments) and next(unknown) >= FEW:
                calls.append((function, arguments))
                return []
            return self._answer(function, *arguments)

        checked = self._annotate(collect)
        for (function, arguments), answer in zip(calls, pool.map(_call, calls, chunksize=FEW), strict=True):
            memory.learn(function, arguments, answer)
            self._count(arguments)
        return self._annotate(memory) if calls else checked


def _call(call: Call) -> Any:
    function, arguments = call
    return function(*arguments)
