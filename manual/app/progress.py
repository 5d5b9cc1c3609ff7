"""A bar on the terminal, for work that lasts more than a second."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock

Advance = Callable[[float], object]


@contextmanager
def progress_bar(total: int, *, shown: bool) -> Iterator[Advance]:
    if not shown:
        yield lambda _: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its watching thread is unsafe in a process that forks.
    tqdm.set_lock(RLock())  # Its own lock is shared between processes, and starts one more to watch it.
    layout = "checking {percentage:3.0f}% |{bar}| {elapsed}, {remaining} left"
    with tqdm(total=total, delay=1, leave=False, bar_format=layout) as bar:
        yield lambda amount: bar.update(min(amount, total - bar.n))
