"""Results of slow work, kept between runs as plain data, by the content that they came from."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec


class Store:
    """One sealed file. A damaged one counts as empty; with no folder, nothing outlasts the run."""

    def __init__(self, cache: Path | None, name: str, spare: int = 20_000) -> None:
        self._file = cache / name if cache else None
        self._spare = spare  # entries kept beyond those that this run used
        self._stored: dict[str, bytes] = {}
        self._used: dict[str, bytes] = {}
        self._learnt = False
        if self._file:
            with suppress(OSError, msgspec.DecodeError):
                content = self._file.read_bytes()
                if content[:32] == sha256(content[32:]).digest():
                    self._stored = msgspec.msgpack.decode(content[32:], type=dict[str, bytes])

    def get(self, key: str) -> bytes | None:
        if key in self._stored:
            self._used[key] = self._stored.pop(key)
        return self._used.get(key)

    def put(self, key: str, value: bytes) -> None:
        self._stored.pop(key, None)
        self._used[key] = value
        self._learnt = True

    def take_used(self) -> dict[str, bytes]:
        """What was got or put since the last call."""
        used, self._used = self._used, {}
        self._stored |= used
        return used

    def save(self) -> None:
        if self._file and self._learnt:
            unused = list(self._stored.items())
            data = msgspec.msgpack.encode(dict(unused[max(0, len(unused) - self._spare) :]) | self._used)
            with suppress(OSError):  # A cache that cannot be written only costs time.
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.unlink(missing_ok=True)  # never write through a link
                self._file.write_bytes(sha256(data).digest() + data)
                self._learnt = False
