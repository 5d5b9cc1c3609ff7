"""Sources shared out between processes. The checker is imported by those that use it."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from manual.app.failures import failure
from manual.app.progress import Advance, progress_bar
from manual.app.run import Run
from manual.app.sources import Source
from manual.cache.results import Answers, Memory, is_known
from manual.model.document import Message
from manual.model.findings import CheckedText

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from manual.notes.checking import Batch, Reviewed

LARGE = 32_000  # bytes; less is checked sooner than a pool starts
SPLIT = 64_000  # bytes of one source; less is checked sooner than its exercises are sent round

Task = Callable[[], None]
Result = CheckedText | Message


def check_all(sources: Sequence[Source], run: Run, meanwhile: Task | None = None) -> list[Result]:
    """`meanwhile` is done only if a core would otherwise stand idle."""
    work = [_work(source, run) for source in sources]
    is_shared = sum(work) >= (LARGE if len(sources) > 1 else SPLIT)
    if sources and run.workers() > 1 and (is_shared or (meanwhile and _forks())):
        return _check_in_pool(sources, work, run, meanwhile)
    total = sum(source.size for source in sources)
    with progress_bar(total, shown=run.progress and total >= LARGE) as advance:
        return [_check(source, run, advance) for source in sources]


def _work(source: Source, run: Run) -> int:
    """In bytes. Notes count only at first: after that, most of their checks are remembered."""
    if source.has_text and source.notes_path and not is_known(run.cache_folder(), source.path):
        return source.size + source.notes_path.stat().st_size
    return source.size


def _forks() -> bool:
    """A forked worker starts at once; any other first imports the program again."""
    from manual.app.workers import start_method

    return start_method() == "fork"


def _check_in_pool(sources: Sequence[Source], work: Sequence[int], run: Run, meanwhile: Task | None) -> list[Result]:
    """Largest first, but one that would keep the others waiting goes last, in batches of exercises.

    It is then read while the workers are busy, and its small batches fill the gaps at the end.
    """
    from concurrent.futures import as_completed

    from manual.app.workers import process_pool

    workers = run.workers()
    longest = max(SPLIT, sum(work) // (2 * workers))
    size = min(workers, len(sources))
    if max(work) > longest:
        size = workers
        import_module("manual.app.file_check")  # This process needs it too, and forked workers then have it.
    results: dict[int, Callable[[], Result]] = {}
    shares: dict[Future[Any], float] = {}  # of the progress bar
    with process_pool(size) as pool:
        for index in sorted(range(len(sources)), key=lambda index: (work[index] > longest, -work[index])):
            # Enough to even out slow exercises. Each carries the whole text, so their number must not grow with it.
            batches = 8 * workers if work[index] > longest else 1
            futures, results[index] = _submit(pool, sources[index], run, batches)
            shares |= {future: work[index] / len(futures) for future in futures}
        with progress_bar(sum(work), shown=run.progress) as advance:
            finished = as_completed(shares)
            for unfinished in range(len(shares), 0, -1):
                if meanwhile and unfinished == min(workers - 1, len(shares)):
                    meanwhile()
                advance(shares[next(finished)])
    return [_unless_it_fails(source, results[index]) for index, source in enumerate(sources)]


def _submit(pool: Executor, source: Source, run: Run, batches: int) -> tuple[list[Future[Any]], Callable[[], Result]]:
    """The tasks for one source, and what gives its result once they are done."""
    if batches == 1:
        whole = pool.submit(_check, source, run)
        return [whole], whole.result
    from manual.app.file_check import FileCheck

    try:
        check = FileCheck(source, run)
    except Exception as error:
        return [], partial(failure, str(source.path), error)
    batch = check.annotation.batch
    step = math.ceil(len(batch.pairs) / batches) or 1
    parts = (batch._replace(pairs=batch.pairs[at : at + step]) for at in range(0, len(batch.pairs) or 1, step))
    futures = [pool.submit(_review, part, run.cache_folder(), source.path) for part in parts]

    def result() -> Result:
        done = [future.result() for future in futures]
        for _, answers in done:
            if check.memory and answers:
                check.memory.adopt(answers)
        return check.finished([reviewed for reviewed, _ in done])

    return list(futures), result


def _unless_it_fails(source: Source, result: Callable[[], Result]) -> Result:
    try:
        return result()
    except Exception as error:
        return failure(str(source.path), error)


def _check(source: Source, run: Run, advance: Advance | None = None) -> Result:
    """One source, or why it could not be checked: no file stops the others."""
    from manual.app.file_check import FileCheck

    return _unless_it_fails(source, lambda: FileCheck(source, run).whole(advance))


def _review(batch: Batch, folder: Path | None, file: Path) -> tuple[Reviewed, Answers | None]:
    if folder is None:
        return batch.reviewed(), None
    memory = _memory(folder, file)
    return batch.reviewed(memory), memory.hand_over()


@cache
def _memory(folder: Path, file: Path) -> Memory:
    """A worker loads it once for all its batches."""
    return Memory(folder, file)
