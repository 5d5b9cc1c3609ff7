"""What a build can be asked for. This module imports nothing heavy, so that `--help` is quick."""

from typing import Literal

Edition = Literal["full", "errata", "questions"]
OUTPUTS = {"pdf": "manual.pdf", "html": "html/index.html", "md": "manual.md", "tex": "manual.tex"}
FORMATS = tuple(OUTPUTS)
