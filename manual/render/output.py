"""Replacing a build's files: only when all are ready, and only those that an earlier build wrote."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from manual.model.choices import OUTPUTS
from manual.model.document import InputError, Message

Files = Iterable[tuple[str, bytes]]
LOCK = ".manual.lock"
STAGING = ".manual-staging"
WAIT_SECONDS = 600


@contextmanager
def publishing(out: Path) -> Iterator[Callable[[str, Files], None]]:
    """Gives a function that stages the files of one format. They move into `out` if the block ends well."""
    batches: list[_Batch] = []
    try:
        out.mkdir(parents=True, exist_ok=True)
        with _alone_in(out), _emptied(out / STAGING) as staging:
            yield lambda name, files: batches.append(_Batch(out, staging, name, files))
            for batch in batches:
                batch.prepare()
            try:
                for batch in batches:
                    batch.commit()
            except KeyboardInterrupt:  # Only renames are left, and half of them would be a broken manual.
                for batch in batches:
                    batch.commit()
                raise
    except OSError as error:
        place = error.filename2 or error.filename or out
        why = error.strerror or error
        raise InputError(Message(str(place), 0, f"cannot write the manual: {why}", "choose another --out")) from error


@contextmanager
def _alone_in(out: Path) -> Iterator[None]:
    """Waits for any other build into `out`. The system frees the lock of one that is killed."""
    from filelock import FileLock, Timeout

    try:
        held = FileLock(out / LOCK).acquire(timeout=WAIT_SECONDS)
    except Timeout:
        text = f"another build has been writing here for {WAIT_SECONDS} seconds"
        raise InputError(Message(str(out), 0, text, "wait for it, stop it, or choose another --out")) from None
    with held:
        try:
            yield
        finally:
            # A waiting build sees that the file is gone, and locks a new one. On Windows the release removes it.
            with suppress(OSError):
                (out / LOCK).unlink()


@contextmanager
def _emptied(folder: Path) -> Iterator[Path]:
    """Under the lock, whatever is there was left by a killed build."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


class _Batch:
    """One format's files. Its record holds the digests of what was written, which is all that may be replaced."""

    def __init__(self, out: Path, staging: Path, name: str, files: Files) -> None:
        self._out = out
        self._staging = staging / name
        self._record = _record(out, name)
        self._old = _read_record(self._record)
        self._new: dict[str, list[str]] = {}
        self._staging.mkdir()
        for file, content in files:
            self._new[file] = [sha256(content).hexdigest()]
            self._staged(file).write_bytes(content)

    def prepare(self) -> None:
        for file, digests in self._new.items():
            target = self._out / file
            if os.path.lexists(target) and not self._is_ours(file, self._old.get(file, []) + digests):
                why = "it was changed after the last build" if file in self._old else "no build wrote it"
                hint = "move or delete it, or choose another --out"
                raise InputError(Message(str(target), 0, f"will not overwrite this file: {why}", hint))
            target.parent.mkdir(parents=True, exist_ok=True)

    def commit(self) -> None:
        # Both generations are on record while files move, so a build that is killed here can be run again.
        self._write_record({file: self._old.get(file, []) + self._new.get(file, []) for file in self._old | self._new})
        for file in self._new:
            if self._staged(file).exists():
                self._staged(file).replace(self._out / file)
        for file in self._old.keys() - self._new.keys():
            if self._is_ours(file, self._old[file]):
                (self._out / file).unlink()
        self._write_record(self._new)

    def _staged(self, file: str) -> Path:
        return self._staging / sha256(file.encode()).hexdigest()

    def _is_ours(self, file: str, digests: list[str]) -> bool:
        path = self._out / file
        return (
            not path.is_symlink()
            and path.is_file()
            and path.resolve().is_relative_to((self._out / Path(file).parts[0]).resolve())
            and sha256(path.read_bytes()).hexdigest() in digests
        )

    def _write_record(self, files: dict[str, list[str]]) -> None:
        draft = self._staging / "record"
        draft.write_text(json.dumps(files, indent=1), encoding="utf-8")
        draft.replace(self._record)


def formats_in(out: Path) -> list[str]:
    """Those of which an earlier build has left files."""
    return [name for name in OUTPUTS if any(os.path.lexists(out / file) for file in _read_record(_record(out, name)))]


def _record(out: Path, name: str) -> Path:
    return out / f".manual-{name}.json"


def _read_record(record: Path) -> dict[str, list[str]]:
    with suppress(OSError, ValueError, AttributeError, TypeError):
        files = json.loads(record.read_bytes())
        return {file: list(digests) for file, digests in files.items() if _is_inside(Path(file))}
    return {}


def _is_inside(file: Path) -> bool:
    return bool(file.parts) and not file.anchor and ".." not in file.parts
