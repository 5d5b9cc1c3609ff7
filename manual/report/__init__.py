"""What a run found. The text, JSON and GitHub reports are views of this one value."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from manual.model.document import Message
from manual.model.findings import CheckedText
from manual.model.verdicts import Language
from manual.report.data import StepRecord, report_data, step_records


@dataclass(frozen=True)
class Report:
    texts: tuple[CheckedText, ...]
    file_messages: tuple[Message, ...] = ()  # on files that could not be used or were passed over
    build_messages: tuple[Message, ...] = ()
    outputs: tuple[Path, ...] = ()  # what a build wrote: the file to open for each format
    gate_messages: tuple[Message, ...] = ()  # on the run as a whole

    @cached_property
    def messages(self) -> tuple[Message, ...]:
        """Every finding and warning, text by text and line by line."""
        on_texts = (message for text in self.texts for message in text.messages)
        return (*self.file_messages, *on_texts, *self.build_messages, *self.gate_messages)

    @property
    def findings(self) -> tuple[Message, ...]:
        return tuple(message for message in self.messages if message.severity == "error")

    @property
    def ok(self) -> bool:
        """Whether the gate passes."""
        return not self.findings

    @property
    def complete(self) -> bool:
        """Whether every file could be used, mistakes or not."""
        lacks_none = not any(text.document.missing for text in self.texts)
        return lacks_none and all(message.severity != "error" for message in self.file_messages)

    @cached_property
    def steps(self) -> tuple[StepRecord, ...]:
        return tuple(step for text in self.texts for step in step_records(text, text.exercises))

    def as_dict(self, language: Language = "en") -> dict[str, Any]:
        """The JSON report."""
        return report_data(self, language)
