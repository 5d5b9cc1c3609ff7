"""Another commit's `manual`, with the libraries that it pinned."""

import compileall
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
# `-m` takes the package from the current folder.
COLD_CHECK = (sys.executable, "-m", "manual", "check", "--no-cache", "--format", "json")


@contextmanager
def checked_out(commit: str | None) -> Iterator[Path]:
    """The folder in which to run `COLD_CHECK`: a copy of the commit, or else the working tree."""
    if not commit:
        yield ROOT
        return
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if archive.returncode:
        sys.exit(f"{commit} could not be checked out")
    with TemporaryDirectory() as folder:
        with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        _install_its_libraries(Path(folder))
        compileall.compile_dir(Path(folder, "manual"), quiet=1)  # or its first run would pay for that
        yield Path(folder)


def _install_its_libraries(folder: Path) -> None:
    """Those that the working tree does not pin alike. Beside the package, they come before the installed ones."""
    ours, theirs = ((top / "requirements.lock").read_text("utf-8").splitlines() for top in (ROOT, folder))
    pins = {line.partition(" ")[0] for line in ours}
    if others := [line for line in theirs if line.partition(" ")[0] not in pins]:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", str(folder), *others]
        if (done := subprocess.run(pip, capture_output=True, text=True, check=False)).returncode:
            sys.exit(done.stderr)
