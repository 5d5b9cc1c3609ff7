"""Each finding of the gate, made by one change to a text and notes that pass."""

from pathlib import Path

import pytest
from noting import one_exercise, said

from manual.notes import load_notes
from manual.notes.checking import annotate
from manual.notes.load import parse_notes
from manual.read import read_text

TEXT = r"""## Exercise 1

Expand $(a+b)^2=a^2+2ab+b^2$. Also $6\cdot7=43$.

## Exercise 2

Differentiate $xe^{2x}$.

**Solution.** $(x+1)e^{2x}$

## Exercise 3

Find the area under the parabola.

**Solution.** It is $\frac13$.

## Exercise 4

Sum the first even numbers.

**Solution.**
"""
NOTES = r"""version: 1
text: a.md
exercises:
  1:
    errata:
      - {quote: '43', correction: '42', kind: typo, why: A slip.}
  2:
    errata:
      - quote: '(x+1)e^{2x}'
        equals: '\frac{d}{dx}(xe^{2x})'
        correction: '(2x+1)e^{2x}'
        kind: result
        why: The chain rule gives $2$.
  3:
    confirm:
      - {quote: '\frac13', equals: '\int_0^1x^2\,dx'}
    claims: '\int_0^2x\,dx=2'
  4:
    symbols: {n: integer >= 1}
    supplied:
      en: Pairing the terms gives $\sum_{k=1}^n2k=n(n+1)$.
      zh: 首尾配对，得 $\sum_{k=1}^n2k=n^2+n$。
"""
UNDECIDED = r"So $\oint_C\omega\wedge\eta=2+\aleph$."


def checked(text=TEXT, notes=NOTES, **options):
    return annotate(text and read_text(text, "a.md"), notes and parse_notes(notes, "a.yaml"), **options)


def test_sound_notes_pass_and_give_each_status():
    result = checked(strict=True)
    assert said(result) == ""
    assert [exercise.status for exercise in result.exercises] == ["corrected", "corrected", "verified", "steps-hold"]
    assert [(erratum.line, erratum.backed) for e in result.exercises for erratum in e.errata] == [(3, True), (9, True)]
    assert [exercise.status for exercise in checked(notes=None).exercises][:2] == ["refuted", "refuted"]


def test_notes_are_checked_without_their_text():
    result = checked(text=None, strict=True)
    assert result.notes_only
    assert said(result) == ""
    assert [erratum.backed for exercise in result.exercises for erratum in exercise.errata] == [False, True]
    whole = NOTES.replace("'43'", r"'6\cdot7=43'").replace("'42'", r"'6\cdot7=42'")
    assert checked(None, whole).exercises[0].errata[0].backed
    assert "correction does not hold" in said(checked(None, NOTES.replace("(2x+1)", "(2x+2)")))


@pytest.mark.parametrize(
    ("old", "new", "finding"),
    [
        ("+2ab", "+3ab", "a.md:3: refuted"),
        ("=43", "=42", "a.yaml:6: the quote is not in exercise 1"),
        ("=43", "=430", "a.yaml:6: the quote is not in exercise 1"),
        (r"6\cdot7", r"6\cdot8", "a.yaml:6: the step is still wrong"),
        ("(x+1)e", "(2x+1)e", "a.yaml:9: the quote is not in exercise 2"),
        ("(x+1)e^{2x}", "(x+1)e^{2x}+xe^{2x}", "a.yaml:9: the quote is only part of a side"),
        (r"$\frac13$", r"$-\frac13$", "a.yaml:16: the quote is only part of a side"),
        (r"$\frac13$", r"$\frac13$, yes, $\frac13$", "a.yaml:16: the quote stands 2 times"),
        ("Exercise 4", "Exercise 5", "a.yaml:18: a.md has no exercise 4"),
    ],
)
def test_a_change_to_the_text_fails_the_gate(old, new, finding):
    assert finding in said(checked(text=TEXT.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "finding"),
    [
        ("'42'", "'41'", "a.yaml:6: the step is still wrong"),
        ("'42'", "'43'", "a.yaml:6: the correction is the same"),
        ("kind: typo", "kind: remark", "a.md:3: refuted"),
        ("(2x+1)", "(2x-1)", "a.yaml:11: the correction does not hold"),
        (r"\frac{d}{dx}(xe^{2x})", "xe^{2x}+e^{2x}", "a.yaml:9: the original is not refuted"),
        (r"\frac{d}{dx}(xe^{2x})", r"\left(2x+1\right) e^{2x}", "only repeats"),
        (r"equals: '\frac{d}{dx}(xe^{2x})'", "equals: g\n        let: g=(2x+1)e^{2x}", "only repeats"),
        ("x^2", "x^3", "a.yaml:16: the answer is not confirmed"),
        ("dx=2", "dx=3", "a.yaml:17: the claim does not hold"),
        ("integer >= 1", "wholesome", "a.yaml:19: cannot use"),
        ("n(n+1)", "n(n-1)", "a.yaml:21: refuted"),
        ("n^2+n", "n^2-n", "a.yaml:22: refuted"),
        ("gives $2$", r"gives $\frac{2$", "a.yaml:13: cannot read the formula"),
    ],
)
def test_a_change_to_the_notes_fails_the_gate(old, new, finding):
    assert finding in said(checked(notes=NOTES.replace(old, new)))


def test_an_erratum_that_fails_corrects_nothing():
    first, second, *_ = checked(notes=NOTES.replace("'42'", "'41'").replace("(2x+1)", "(2x-1)")).exercises
    assert (first.status, first.errata[0].backed, second.status, second.errata[0].backed) == ("refuted", False) * 2


def test_an_equation_with_no_admissible_solution_backs_nothing():
    entry = """
        symbols: {P: positive}
        errata: {quote: P=3, implies: 2P+1=5, correction: P=-1, kind: result, why: Not so.}
    """
    assert "the correction does not hold" in said(one_exercise("We get $P=3$.", entry))
    assert said(one_exercise("We get $P=3$.", entry.replace("P=-1", "P=2"))) == ""


def test_strict_wants_an_excuse_for_an_undecided_step():
    assert said(one_exercise(UNDECIDED, "")) == ""
    assert "a.md:3: undecided" in said(one_exercise(UNDECIDED, "", strict=True))
    result = one_exercise(UNDECIDED, "excuses: {quote: '=2', why: Forms.}", strict=True)
    assert said(result) == ""
    assert [(step.step.judgement.verdict, bool(step.excuse)) for step in result.exercises[0].steps] == [
        ("undecided", True)
    ]


def test_an_excuse_covers_only_the_verdict_that_it_names():
    excuse = "excuses: {quote: '2+2=', why: A joke.}"
    assert "no longer needed" in said(one_exercise("$2+2=4$", excuse))
    assert "a.md:3: refuted" in said(one_exercise("$2+2=5$", excuse))
    assert said(one_exercise("$2+2=5$", excuse.replace("why", "verdict: refuted, why"))) == ""


def test_a_status_claims_no_more_than_was_checked():
    def status(text, entry=""):
        return one_exercise(text, entry).exercises[0].status

    assert status("$2+2=4$") == "steps-hold"
    assert status(f"$2+2=4$. {UNDECIDED}") == "unchecked"
    assert status("$2+2=4$", "confirm: {quote: '4', equals: '2^2', kind: step}") == "steps-hold"
    assert status("$2+2=4$", "confirm: {quote: '4', equals: '2^3'}") == "refuted"
    assert status("**Solution.** By symmetry.", "supplied: $2+2=4$") == "unchecked"


@pytest.mark.parametrize(
    ("condition", "verdict"), [("holds: itself, let: 'g(n)=n!'", "proved"), ("reads: '3!', equals: '6'", "tested")]
)
def test_a_confirmation_decides_the_step_that_it_quotes(condition, verdict):
    result = one_exercise("Hence $g(3)=6$.", f"confirm: {{quote: 'g(3)=6', {condition}}}", strict=True)
    assert (said(result), [step.step.judgement.verdict for step in result.exercises[0].steps]) == ("", [verdict])


def test_occurrences_are_counted():
    entry = "errata: {quote: '7', occurrence: 2 of 2, correction: '6', kind: typo, why: A slip.}"
    result = one_exercise("$3+4=7$ and\n$3+3=7$", entry)
    assert (said(result), result.exercises[0].errata[0].line) == ("", 4)
    assert "stands 3 times" in said(one_exercise("$3+4=7$, $3+3=7$, $2+5=7$", entry))


def test_words_find_an_exercise_whose_id_is_repeated_or_missing():
    erratum = "    errata: {quote: '9', correction: '8', kind: typo, why: A slip.}\n"
    head = "version: 1\ntext: a.md\nexercises:\n  1:\n"
    twice = "## Exercise 1\n\nApples: $1+1=2$\n\n## Exercise 1\n\nPears: $4+4=9$\n"
    assert "more than one exercise 1 (lines 1, 5)" in said(checked(twice, head + erratum))
    for text in (twice, "Pears: $4+4=9$\n"):
        assert said(checked(text, head + "    at: Pears\n" + erratum)) == ""


def test_python_is_checked_and_plotted():
    entry = r"""
        errata:
          quote: area = math.pi * r * 2
          as: python
          equals: '\int_0^r 2\pi s\,ds'
          correction: area = math.pi * r ** 2
          plot: 0 to 3
          kind: typo
          why: A star is missing.
    """
    (erratum,) = one_exercise("```python\narea = math.pi * r * 2\n```", entry).exercises[0].errata
    assert erratum.backed
    assert erratum.shown_correction[0].text == "area = math.pi * r ** 2"
    assert (erratum.plot.original[-1], erratum.plot.correction[-1]) == pytest.approx((18.84956, 28.27433))
    assert "part of a line" in said(one_exercise("```python\narea = math.pi * r * 2 * r\n```", entry))


def test_notes_may_use_the_macros_of_their_text():
    text = "$\\newcommand{\\half}{\\frac12}$ The area is $\\half$."
    assert said(one_exercise(text, r"confirm: {quote: '\half', occurrence: 1, equals: '\int_0^1x\,dx'}")) == ""


def test_only_checks_one_exercise():
    result = checked(TEXT.replace("+2ab", "+3ab"), only="2")
    assert ([exercise.section.id for exercise in result.exercises], said(result)) == (["2"], "")


@pytest.mark.parametrize("path", sorted(Path(__file__).parents[2].glob("sources/notes/*.yaml")), ids=lambda p: p.stem)
def test_the_notes_on_the_posts_are_in_both_languages(path):
    for entry in load_notes(path).entries:
        notes = (*entry.errata, *entry.confirm, *entry.claims, *entry.excuses)
        assert entry.problem or not entry.errata, entry.id
        for wording in filter(None, (entry.problem, entry.supplied and entry.supplied.text, *(n.why for n in notes))):
            assert wording["en"] != wording["zh"]
