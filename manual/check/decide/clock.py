"""A limit on processor time: by a signal where there is one, and else by a watching thread."""

import signal
import threading
import time
from collections.abc import Callable

_POLL_SECONDS = 0.25
_of_thread = threading.local()


class Expired(BaseException):
    """Not an Exception, so that no library swallows it."""


def within[Result](seconds: float, work: Callable[[], Result]) -> Result:
    """Raises Expired inside `work` once it has taken `seconds`."""
    if hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread():
        return _signalled(seconds, work)
    if not hasattr(_of_thread, "watch"):
        _of_thread.watch = _Watch()
    watch: _Watch = _of_thread.watch
    return watch.over(seconds, work)


def _expire(*_: object) -> None:
    raise Expired


def _signalled[Result](seconds: float, work: Callable[[], Result]) -> Result:
    previous = signal.signal(signal.SIGVTALRM, _expire)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return work()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


class _Watch:
    """Over the thread that made it. Most steps take less than a thread takes to start, so one serves many."""

    def __init__(self) -> None:
        self._watched = threading.get_ident()
        self._lock = threading.Lock()
        self._deadline: float | None = None
        self._is_awake = False

    def over[Result](self, seconds: float, work: Callable[[], Result]) -> Result:
        with self._lock:
            self._deadline = time.process_time() + seconds
            if not self._is_awake:
                self._is_awake = True
                threading.Thread(target=self._watch, daemon=True).start()
        try:
            return work()
        finally:
            with self._lock:
                if self._deadline is None:  # It expired just as the work ended, and must not strike later.
                    self._raise(None)
                self._deadline = None

    def _watch(self) -> None:
        while True:
            time.sleep(_POLL_SECONDS)
            with self._lock:
                if self._deadline is None:
                    self._is_awake = False
                    return
                if time.process_time() > self._deadline:
                    self._deadline = None
                    self._raise(Expired)

    def _raise(self, error: type[BaseException] | None) -> None:
        """In the watched thread. None takes back an error that is still on its way."""
        import ctypes

        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._watched), error and ctypes.py_object(error))
