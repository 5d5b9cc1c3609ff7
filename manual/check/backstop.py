"""The last defence against a step that the budgets did not foresee."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable
from typing import TypeVar

from manual.check import explain
from manual.maths.expr import Undecidable
from manual.model.verdicts import Judgement

Result = TypeVar("Result")
SECONDS = 20  # of processor time, far above what a step within its budgets takes


class _Expired(BaseException):
    """Not an Exception, so that no library swallows it."""


def _expire(*_: object) -> None:
    raise _Expired


def guarded(judge: Callable[[], Result], wrap: Callable[[Judgement], Result]) -> Result:
    has_clock = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    if has_clock:
        previous = signal.signal(signal.SIGVTALRM, _expire)
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        return judge()
    except Undecidable as error:
        return wrap(explain.undecided(error))
    except RecursionError:
        return wrap(explain.undecided(Undecidable("too-large")))
    except _Expired:
        return wrap(explain.undecided(Undecidable("clock")))
    finally:
        if has_clock:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, previous)
