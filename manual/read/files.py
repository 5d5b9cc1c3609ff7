"""Bytes to text."""

from __future__ import annotations

import re
import stat
from itertools import islice
from pathlib import Path

from manual.model.document import InputError, Message

MAX_BYTES = 5 * 1024 * 1024
_CONTROL = re.compile("[\x00-\x06\x0e-\x19]")
_STRAYS = 20  # control characters; a file with more is no text


def load_text(path: Path) -> str:
    """A file's text with "\\n" line ends and no byte order mark."""
    from charset_normalizer import from_bytes

    def refusal(text: str, hint: str = "") -> InputError:
        return InputError(Message(str(path), 1, text, hint))

    try:
        # Opening a pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise refusal("this is not an ordinary file")
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise refusal(f"cannot read the file: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise refusal(f"the file is larger than the limit of {MAX_BYTES // 2**20} MB", "split it into several files")
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "gb18030"], threshold=1.0).best()
    text = unix_lines(str(best or ""))
    controls = list(islice(_CONTROL.finditer(text), _STRAYS + 1))
    if best is None or len(controls) > min(_STRAYS, len(text) // 20):
        raise refusal("the file is binary, or not in UTF-8, UTF-16 or GBK", "save it as UTF-8 text")
    if controls:
        line, code = text.count("\n", 0, controls[0].start()) + 1, ord(controls[0][0])
        raise InputError(Message(str(path), line, f"a control character, U+{code:04X}, is in the text", "delete it"))
    return text


def unix_lines(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
