"""A pool of processes that never outlive the one that started them."""

import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import Pipe, get_context, get_start_method
from multiprocessing.connection import Connection
from threading import Thread, active_count


def start_method() -> str:
    """A fork where that is safe and the program has not asked to spawn, since a fork imports nothing again."""
    may_fork = sys.platform == "linux" and active_count() == 1 and get_start_method(allow_none=True) != "spawn"
    return "fork" if may_fork else "spawn"


@contextmanager
def process_pool(size: int) -> Iterator[Executor]:
    """Workers end when a pipe closes, which the system sees to however this process ends."""
    theirs, ours = Pipe(duplex=False)
    with theirs, ours, ProcessPoolExecutor(size, get_context(start_method()), _start, (theirs, ours)) as pool:
        try:
            yield pool
        except BaseException:
            ours.close()  # or the pool would wait for all its tasks
            raise


def _start(lifeline: Connection, parents_end: Connection) -> None:
    parents_end.close()  # A forked worker's copy would hold the pipe open.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)
