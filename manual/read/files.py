"""Bytes to text."""

import re
import stat
from pathlib import Path

from manual.model.document import InputError, Message

MAX_BYTES = 5 * 1024 * 1024
MAX_CONTAINER_BYTES = 50 * 1024 * 1024  # of a notebook or a Word file, which holds its pictures too
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gb18030", "cp1252"]
# A few stray control characters would make a short text look binary.
_STRAY = re.compile(rb"[\x01-\x08\x0e-\x1f]")
_STRAYS = 8


def load_text(path: Path, limit: int = MAX_BYTES) -> str:
    """A file's text with "\\n" line ends and no byte order mark."""
    import chardet

    data = load_bytes(path, limit)
    encoding = chardet.detect(_STRAY.sub(b" ", data, count=_STRAYS), include_encodings=_ENCODINGS, max_bytes=limit)[
        "encoding"
    ]
    if encoding is None:
        problem = "the file is binary, or not in UTF-8, UTF-16, GBK or Windows-1252"
        raise InputError(Message(str(path), 1, problem, "save it as UTF-8 text"))
    return unix_lines(data.decode(encoding, "replace"))


def load_bytes(path: Path, limit: int) -> bytes:
    def refusal(text: str, hint: str = "") -> InputError:
        return InputError(Message(str(path), 1, text, hint))

    try:
        # Opening a pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise refusal("this is not an ordinary file")
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise refusal(f"cannot read the file: {error.strerror}") from error
    if len(data) > limit:
        raise refusal(f"the file is larger than the limit of {limit // 2**20} MB", "split it into several files")
    return data


def unix_lines(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
