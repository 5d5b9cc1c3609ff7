"""One source on its way through the reader, the notes, the checker and the cache."""

from collections.abc import Sequence

from manual.app.progress import Advance
from manual.app.run import Run
from manual.app.sources import Source
from manual.cache.results import Memory
from manual.model.findings import CheckedText
from manual.notes.checking import Annotation, Reviewed
from manual.read import read_file


class FileCheck:
    def __init__(self, source: Source, run: Run) -> None:
        self._source, self._run = source, run
        options = run.read_options(source)
        document = read_file(source.path, options) if source.has_text else None
        self.annotation = Annotation(document, source.notes, strict=run.config.strict, only=run.only, options=options)
        self.memory = Memory(folder, source.path) if (folder := run.cache_folder()) else None

    def whole(self, advance: Advance | None) -> CheckedText:
        by_share = advance and (lambda share: advance(self._source.size * share))
        return self.finished([self.annotation.batch.reviewed(self.memory, by_share)])

    def finished(self, parts: Sequence[Reviewed]) -> CheckedText:
        checked = self.annotation.finished(parts)
        if self.memory:
            self.memory.save()
            if self.memory.complete and (kept := self._run.kept(self._source)):
                kept.keep(checked)
        return checked
