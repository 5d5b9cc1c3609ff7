"""Why the checker cannot go on with a step."""

import os


class Undecidable(Exception):
    """`reason` is a key of the table in `check.reasons`."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail


def unsupported(what: str) -> Undecidable:
    return Undecidable("unsupported", what)


def internal(error: Exception) -> Undecidable:
    """A fault of ours, which costs only the step that met it."""
    if os.environ.get("MANUAL_DEBUG"):
        raise error
    return Undecidable("internal", f"{type(error).__name__}: {error}")
