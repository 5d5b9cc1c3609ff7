"""Whatever went wrong, told as a message rather than as a traceback."""

import os

from manual.model.document import BUG_HINT, InputError, Message


def failure(file: str, error: Exception) -> Message:
    if isinstance(error, InputError):
        return error.message
    if isinstance(error, OSError) and error.strerror:
        return Message(str(error.filename or file), 0, error.strerror.lower())
    if os.environ.get("MANUAL_DEBUG"):
        raise error
    return Message(file, 0, f"internal error: {type(error).__name__}: {error}", BUG_HINT)
