"""Check worked solutions and set them as an annotated manual."""

from typing import TYPE_CHECKING

__all__ = ["InputError", "Report", "build", "check_files", "check_text"]

if TYPE_CHECKING:
    from manual.app.api import build, check_files, check_text
    from manual.model.document import InputError
    from manual.report import Report
else:

    def __getattr__(name):
        # Imported on first use, so that `manual --help` does not pay for them.
        if name not in __all__:
            raise AttributeError(f"module 'manual' has no attribute {name!r}")
        from manual.app import api
        from manual.model import document

        return getattr(document if name == "InputError" else api, name)
