"""The last defence against a step that the budgets, or we, did not foresee."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable
from typing import TypeVar

from manual.check.explain import judgements
from manual.model.undecidable import Undecidable, internal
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
        return wrap(judgements.undecided(error))
    except RecursionError:
        return wrap(judgements.undecided(Undecidable("too-large")))
    except _Expired:
        return wrap(judgements.undecided(Undecidable("clock")))
    except Exception as error:
        return wrap(judgements.undecided(internal(error)))
    finally:
        if has_clock:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, previous)
