"""`manual try`: does the formula at a place hold, and does the one that a reader proposes?"""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from manual.app.run import Run
from manual.app.sources import find_sources
from manual.model.document import InputError, Message
from manual.model.verdicts import Language
from manual.notes.proposal import Tried, try_proposal
from manual.read import read_file
from manual.report.terminal import one_line


def try_fix(run: Run, file: Path, line: int, proposal: str, quote: str | None) -> Tried:
    """A file that another includes is read through that one, if the project or its folder has it."""
    sources, messages = find_sources(run.config)
    if error := next((message for message in messages if message.severity == "error"), None):
        raise InputError(error)
    if file.suffix.lower() == ".tex":
        around, _ = find_sources(replace(run.config, sources=(run.config.folder if run.config.file else file.parent,)))
        sources = [source for source in around if file.resolve() in source.included] or sources
    source = next((source for source in sources if source.has_text), None)
    if source is None:
        raise InputError(Message(str(file), line, "this is not a text", "give the place in the text, not in its notes"))
    options = run.read_options(source)
    document = read_file(source.path, options)
    names = (origin.file for origin in document.origins)
    name = next((name for name in names if os.path.realpath(name) == os.path.realpath(file)), document.file)
    return try_proposal(document, source.notes, options, Message(name, line, ""), proposal.strip("$ "), quote)


def account(tried: Tried, language: Language) -> Iterator[str]:
    yield f"Replacing {one_line(tried.replaced)}"
    for label, steps in (("original", tried.original), ("proposal", tried.proposed), ("it breaks", tried.broken)):
        for step in steps:
            verdict, reason = step.judgement.verdict, one_line(step.judgement.reason.say(language), 1000)
            yield f"{label}: {verdict}: {one_line(step.tex)} ({reason})"
    original = {step.judgement.verdict for step in tried.original} - {"given"}
    if "refuted" in original:
        before = "The original is wrong."
    else:
        before = "The original holds." if original and "undecided" not in original else "The original is undecided."
    if tried.holds:
        after = "The proposal holds."
    elif any(step.judgement.verdict == "refuted" for step in tried.proposed):
        after = "The proposal is wrong."
    elif any(step.judgement.verdict == "undecided" for step in tried.proposed):
        after = "The proposal is undecided."
    elif tried.objection:
        after = f"The proposal is no fix: {tried.objection}."
    elif tried.broken:
        after = "The proposal holds in its place, but another step would have to change too."
    else:
        after = "The proposal is undecided."
    yield f"{before} {after}"
