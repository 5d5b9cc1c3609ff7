"""From the settings of a run to its report, and to the manual."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from manual.app.config import Config
from manual.app.limits import refuse_long_tables, refuse_many_texts
from manual.app.pool import Task, check_all
from manual.app.run import Run
from manual.app.sources import Source, find_sources
from manual.cache.recent import FORGETFUL, Recent
from manual.model.choices import OUTPUTS
from manual.model.document import InputError, Message
from manual.model.findings import CheckedText
from manual.report import Report

if TYPE_CHECKING:
    from manual.render import Preview, RenderOptions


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


def build(run: Run) -> Report:
    """Check, then write the manual of every text that could be read. With none, the previous output stays."""
    config, out = run.config, run.config.out
    _require_templates(config)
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
    from manual.render import render

    messages = render(report.texts, out, config.formats, _render_options(run, report))
    outputs = tuple(out / OUTPUTS[name] for name in config.formats)
    return replace(report, build_messages=tuple(messages), outputs=outputs)


def preview(run: Run, recent: Recent) -> tuple[Report, Preview | None]:
    """As `build` does for the HTML, but in memory, and making anew only what `recent` does not hold."""
    from manual.render import preview

    _require_templates(run.config)
    recent.begin()
    report = check_sources(*find_sources(run.config, recent), run, recent=recent)
    if not report.texts:
        return report, None
    made = preview(report.texts, _render_options(run, report), recent)
    return replace(report, build_messages=made.warnings), made


def _require_templates(config: Config) -> None:
    if config.templates and not config.templates.is_dir():
        raise InputError(Message(str(config.templates), 0, "no such folder of templates"))


def _render_options(run: Run, report: Report) -> RenderOptions:
    from manual.render import RenderOptions

    return RenderOptions(
        title=run.config.title,
        language=run.config.language,
        edition=run.config.edition,
        templates=run.config.templates,
        cache=run.cache_folder(),
        unread=tuple(message.file for message in report.file_messages if message.severity == "error"),
    )


def check_sources(
    sources: Sequence[Source],
    messages: Sequence[Message],
    run: Run,
    meanwhile: Task | None = None,
    recent: Recent = FORGETFUL,
) -> Report:
    known = [_recall(source, run, recent) for source in sources]
    changed = [source for source, text in zip(sources, known, strict=True) if not text]
    # Read back from the cache, a result is the very object that the next build will be given.
    fresh = (
        (_recall(source, run, recent) if recent.keeps else None) or result
        for source, result in zip(changed, check_all(changed, run, meanwhile), strict=True)
    )
    results = [text or next(fresh) for text in known]
    report = Report(
        texts=tuple(result for result in results if isinstance(result, CheckedText)),
        file_messages=(*messages, *(result for result in results if isinstance(result, Message))),
    )
    if run.only is not None and report.texts and not any(text.exercises for text in report.texts):
        hint = "`manual check -v` shows the id of each exercise"
        raise InputError(Message(str(run.config.sources[0]), 0, f"no exercise has the id {run.only}", hint))
    return report


def _recall(source: Source, run: Run, recent: Recent) -> CheckedText | None:
    kept = run.kept(source)
    return kept.recall(recent) if kept else None
