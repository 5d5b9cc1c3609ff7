"""What the last build of a long-lived process made, so that the next one costs by the edit and not by the book."""

from collections.abc import Callable, Hashable
from typing import Any, cast


class Recent:
    """Things by name, each with all that it was made from. That is compared by value, at once if it is one object."""

    def __init__(self, *, keeps: bool = True) -> None:
        self.keeps = keeps
        self._before: dict[Hashable, tuple[object, Any]] = {}
        self._now: dict[Hashable, tuple[object, Any]] = {}

    def begin(self) -> None:
        """Start a build, and drop whatever the last one did not ask for."""
        self._before, self._now = self._now, {}

    def made[T](
        self, name: Hashable, sources: object, make: Callable[[], T], is_fresh: Callable[[T], bool] = lambda _: True
    ) -> T:
        """`is_fresh` tests what only making it showed that it depends on, such as the files that it read."""
        known = self._now.get(name) or self._before.get(name)
        thing = cast(T, known[1]) if known and known[0] == sources and is_fresh(known[1]) else make()
        if self.keeps:
            self._now[name] = sources, thing
        return thing


FORGETFUL = Recent(keeps=False)  # for a process that builds once
