"""What a build may be asked for, beyond its formats."""

from dataclasses import dataclass
from pathlib import Path

from manual.model.choices import Edition
from manual.model.verdicts import Language


@dataclass(frozen=True, slots=True)
class RenderOptions:
    title: str | None = None
    language: Language = "en"
    edition: Edition = "full"
    templates: Path | None = None  # a folder whose files take the place of ours
    cache: Path | None = None
    unread: tuple[str, ...] = ()  # the files that could not be used, which the manual must own up to
