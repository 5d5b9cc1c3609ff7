"""A text made ready for its format's reader."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from manual.model.places import Origin
from manual.read.traced import Traced


class Problem(NamedTuple):
    offset: int
    text: str
    hint: str = ""
    severity: Literal["error", "warning"] = "error"


@dataclass(slots=True)
class Prepared:
    """Offsets index `typed`, which becomes the document's text. The reader sees `traced`."""

    typed: str
    traced: Traced
    origins: list[Origin] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    included: list[Path] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    inputs: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, str] = field(default_factory=dict)  # those that the file holds: data addresses, by name
