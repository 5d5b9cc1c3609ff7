"""Local pictures, as PNG or JPEG files that every format can show and that hold no script."""

import struct
import tempfile
from base64 import b64decode
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from manual.cache.recent import Recent

MAX_BYTES = 20_000_000
_KEPT = {b"\x89PN": "png", b"\xff\xd8\xff": "jpg"}
_LARGEST = 1600  # points, for the longer side of a picture that has to be redrawn
_FITTED = f"""#set page(width: auto, height: auto, margin: 0pt, fill: none)
#context {{
  let size = measure(image("picture"))
  image("picture", width: size.width * calc.min(1, {_LARGEST}pt / calc.max(size.width, size.height)))
}}"""


class Picture(NamedTuple):
    name: str
    content: bytes
    width: int  # in the pixels of a screen


class Pictures:
    def __init__(self, recent: Recent) -> None:
        self._recent = recent
        self._loaded: dict[str, Picture | None] = {}

    def load(self, path: str) -> Picture | None:
        """None if it is too large, damaged or no picture."""
        if path not in self._loaded:
            content = _content(path)
            self._loaded[path] = self._recent.made(("picture", path), content, lambda: _drawn(content))
        return self._loaded[path]


def _content(path: str) -> bytes:
    try:
        if path.startswith("data:"):
            return b64decode(path.partition(",")[2])
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError, ValueError:
        return b""


def _drawn(content: bytes) -> Picture | None:
    import typst

    if not 0 < len(content) <= MAX_BYTES:
        return None
    try:
        suffix = _KEPT.get(content[:3])
        # Drawing it shows that it is whole. Alone in its folder, an SVG can refer to no other file.
        density = 1 / 4 if suffix else 2
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "picture").write_bytes(content)
            Path(folder, "main.typ").write_text(_FITTED)
            main = Path(folder, "main.typ")
            drawn = typst.compile(main, format="png", ppi=72 * density, ignore_system_fonts=bool(suffix))
    except OSError, RuntimeError, ValueError:
        return None
    assert isinstance(drawn, bytes)
    content = content if suffix else drawn
    (width,) = struct.unpack_from(">I", drawn, 16)
    return Picture(f"{sha256(content).hexdigest()[:16]}.{suffix or 'png'}", content, round(width / density))
