"""From the settings of a run to its report, and to the manual."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from manual.app.limits import refuse_long_tables, refuse_many_texts
from manual.app.pool import Task, check_all
from manual.app.run import Run
from manual.app.sources import Source, find_sources
from manual.model.choices import OUTPUTS
from manual.model.document import InputError, Message
from manual.model.findings import CheckedText
from manual.report import Report


def check(run: Run) -> Report:
    """The gate does not pass a run that checked nothing."""
    report = check_sources(*find_sources(run.config), run)
    has_checks = report.steps or any(exercise.errata for text in report.texts for exercise in text.exercises)
    if has_checks or run.only or not report.ok:
        return report
    hint = "a step is a relation, such as an equation, in a formula or in plain arithmetic"
    return replace(
        report, gate_messages=(Message(str(run.config.sources[0]), 0, "nothing was checked: no step was found", hint),)
    )


def build(run: Run, out: Path | None = None) -> Report:
    """Check, then write the manual of every text that could be read. With none, the previous output stays."""
    config, out = run.config, out or run.config.out
    if config.templates and not config.templates.is_dir():
        raise InputError(Message(str(config.templates), 0, "no such folder of templates"))
    if config.edition == "questions":
        from manual.render.output import formats_in

        # The folder may be handed out, so no earlier format may stay in it with its answers.
        config = replace(config, formats=tuple(dict.fromkeys((*config.formats, *formats_in(out)))))

    def rehearse() -> None:
        from manual.render import RenderOptions, rehearse

        rehearse(config.formats, RenderOptions(language=config.language, edition=config.edition))

    sources, unusable = find_sources(config)
    if "pdf" in config.formats:
        refuse_many_texts(len(sources), str(config.sources[0]))
    report = check_sources(sources, unusable, run, rehearse)
    if not report.texts:
        return report
    if "pdf" in config.formats and config.edition != "errata":
        refuse_long_tables(report.texts)
    from manual.render import RenderOptions, render

    options = RenderOptions(
        title=config.title,
        language=config.language,
        edition=config.edition,
        templates=config.templates,
        cache=run.cache_folder(),
        unread=tuple(message.file for message in report.file_messages if message.severity == "error"),
    )
    messages = render(report.texts, out, config.formats, options)
    outputs = tuple(out / OUTPUTS[name] for name in config.formats)
    return replace(report, build_messages=tuple(messages), outputs=outputs)


def check_sources(
    sources: Sequence[Source], messages: Sequence[Message], run: Run, meanwhile: Task | None = None
) -> Report:
    known = [_recall(source, run) for source in sources]
    fresh = iter(check_all([source for source, text in zip(sources, known, strict=True) if not text], run, meanwhile))
    results = [text or next(fresh) for text in known]
    report = Report(
        texts=tuple(result for result in results if isinstance(result, CheckedText)),
        file_messages=(*messages, *(result for result in results if isinstance(result, Message))),
    )
    if run.only is not None and report.texts and not any(text.exercises for text in report.texts):
        hint = "`manual check -v` shows the id of each exercise"
        raise InputError(Message(str(run.config.sources[0]), 0, f"no exercise has the id {run.only}", hint))
    return report


def _recall(source: Source, run: Run) -> CheckedText | None:
    kept = run.kept(source)
    return kept.recall() if kept else None
