"""Every backed correction and confirmed answer of the edition and the sample, made wrong in turn, fails the gate."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from manual.check import judge
from manual.notes import load_notes
from manual.notes.checking import annotate
from manual.notes.format import Occurrence
from manual.notes.spoiling import last_side
from manual.read import ReadOptions, read_text
from manual.tex import formula

SOURCES = Path(__file__).parents[2] / "sources"
NOTES = sorted(SOURCES.glob("*/*.yaml"))
# The posts are not in the repository. Whoever puts them in sources/scraped has them tested too.
WITH_TEXTS = [
    (path, text)
    for path in NOTES
    for folder in (path.parent, SOURCES / "scraped")
    if (text := folder / load_notes(path).text).exists()
]


def wrong_twins(phrase):
    """Shifted, and doubled where that must change it."""
    text = phrase.text
    if text.endswith(r"+\infty"):  # which neither would change
        yield text.removesuffix(r"+\infty") + r"-\infty"
        return
    yield text + (" + 7" if re.search(r">|\\geq?\b", text) else " - 7")
    start = last_side(formula(text).tokens)[0].start
    if not re.search(r"[<>]|\\[lgn]eq?(?![a-z])", text) and not judge(f"{text[start:]}=0").holds:
        yield f"{text[:start]} 2{' * ' * (phrase.form == 'python')}({text[start:]})"


def only(notes, entry):
    return replace(notes, entries=(entry,))


def bare(entry, **notes):
    return replace(replace(entry, errata=(), confirm=(), claims=(), excuses=(), supplied=None), **notes)


def is_shown_as_verified(result):
    return any(
        any(erratum.backed for erratum in exercise.errata)
        or any(each.judgement.holds and not each.limit for each in exercise.confirmations)
        for exercise in result.exercises
    )


def twins_on_their_own(entry):
    """Each phrase, with its note as an entry of its own and then the same with each wrong twin in its place."""
    for note in (note for note in entry.errata if note.correction):
        twins = [replace(note, correction=replace(note.correction, text=text)) for text in wrong_twins(note.correction)]
        yield note.correction, [bare(entry, errata=(each,)) for each in (note, *twins)]
    for note in (*entry.confirm, *(entry.supplied.confirm if entry.supplied else ())):
        twins = [replace(note, quote=replace(note.quote, text=text)) for text in wrong_twins(note.quote)]
        yield note.quote, [bare(entry, confirm=(each,)) for each in (note, *twins)]


def assert_all_fail(results, phrase):
    """A vector less 7 fails only because it has no meaning, so one twin must be refuted. A zero vector has no other."""
    assert all(result.messages for result in results), phrase
    is_refuted = any("(refuted: " in message.text for result in results for message in result.messages)
    assert is_refuted or phrase.text.endswith("=0"), phrase


def test_without_the_text():
    tried = 0
    for notes in map(load_notes, NOTES):
        for phrase, (right, *twins) in (found for entry in notes.entries for found in twins_on_their_own(entry)):
            if is_shown_as_verified(result := annotate(None, only(notes, right))):
                results = [annotate(None, only(notes, wrong)) for wrong in twins]
                assert not result.messages
                assert not any(map(is_shown_as_verified, results)), phrase
                assert_all_fail(results, phrase)
                tried += 1
    assert tried >= 80  # The edition has more than that.


@pytest.mark.parametrize(("path", "text_path"), WITH_TEXTS, ids=lambda path: path.name)
def test_in_the_text(path, text_path):
    notes = load_notes(path)
    options = notes.read_options(ReadOptions())
    document = read_text(text_path.read_text(encoding="utf-8"), text_path.name, options)

    def check(entry, document=document):
        return annotate(document, only(notes, entry), only=entry.id)

    def miscorrected(entry, note, text):
        twin = replace(note, correction=replace(note.correction, text=text))
        return check(replace(entry, errata=tuple(twin if each is note else each for each in entry.errata)))

    def misanswered(entry, note, span, text):
        """The quote follows the text, so that only the mathematics is left to object."""
        twin = replace(note, quote=replace(note.quote, text=text), occurrence=Occurrence(None))
        spoiled = document.text[: span[0]] + text + document.text[span[1] :]
        return check(bare(entry, confirm=(twin,)), read_text(spoiled, text_path.name, options))

    for entry in notes.entries:
        result = check(entry)
        assert not result.messages
        (exercise,) = result.exercises
        for note, erratum in zip(entry.errata, exercise.errata, strict=True):
            if erratum.backed:
                results = [miscorrected(entry, note, text) for text in wrong_twins(note.correction)]
                assert_all_fail(results, note.correction)
        for note, answer in zip(entry.confirm, exercise.confirmations, strict=True):
            if not answer.limit:
                results = [misanswered(entry, note, answer.span, text) for text in wrong_twins(note.quote)]
                assert_all_fail(results, note.quote)
