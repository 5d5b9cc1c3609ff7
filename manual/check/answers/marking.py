"""One answer against all that its question asks, under each reading of their notation."""

from collections.abc import Iterator
from dataclasses import replace

from manual.check.answers.givens import Givens
from manual.check.answers.goals import GOALS, SUBJECTS
from manual.check.answers.reasons import reason
from manual.check.answers.rulings import Ruling, undecided, worst
from manual.check.answers.task import Task
from manual.check.context.context import Context
from manual.check.explain.reasons import joined
from manual.check.reading.choices import CHARITABLE, Choices, each_choice
from manual.check.setting import context_for
from manual.discourse.pieces import Piece
from manual.discourse.questions import Question
from manual.discourse.replies import Reply
from manual.discourse.section import read_claim
from manual.maths.values import Undefined
from manual.model.undecidable import Undecidable
from manual.model.verdicts import Judgement, Setting, Value, Words
from manual.tex import formula

MAX_GOAL = 400  # characters


def mark(question: Question, reply: Reply, options: dict[str, Reply]) -> Ruling:
    """An option is wrong only where another is right, which also shows that the question was read as it is meant."""
    if not reply.letter:
        return _over_readings(question, reply)
    if reply.letter not in options:
        return undecided("no-answer")
    ruling = replace(_over_readings(question, options[reply.letter]), span=None)
    if ruling.holds:
        return ruling
    right = [
        letter.upper()
        for letter, each in options.items()
        if letter != reply.letter and _over_readings(question, each).holds
    ]
    if len(right) == 1 and ruling.verdict == "refuted":
        return Ruling("refuted", "other-option", (reply.letter.upper(), right[0]), Value(right[0], right[0]))
    return undecided("not-determined") if ruling.verdict == "refuted" else ruling


def _over_readings(question: Question, reply: Reply) -> Ruling:
    """One reading that holds confirms it, and all must fail to refute it."""
    if question.is_inexact:
        return undecided("inexact")
    if reply.is_denied:
        return undecided("no-answer")
    context = context_for(read_claim(formula("0")), Setting())
    rulings: list[Ruling] = []
    for choices in each_choice(without=set()):
        ruling = _under(question, reply, context, choices)
        if ruling.holds:
            charities = " and ".join(label for label in choices.departures if label in CHARITABLE)
            return undecided("charitable", charities) if charities else ruling
        # Another reading that leaves a symbol over, or has no value, is not a plausible one.
        if not rulings or ruling.key not in ("foreign", "undefined", "no-point", "shapes"):
            rulings.append(ruling)
        if rulings[0].verdict == "undecided" and rulings[0].key in ("budget", "unread", "left-over", "loose"):
            break
    return next((each for each in rulings if each.verdict == "undecided"), rulings[0])


def _under(question: Question, reply: Reply, context: Context, choices: Choices) -> Ruling:
    given, taken = Givens(question, context, choices), set[Piece]()
    try:
        for prepare in SUBJECTS:
            prepare(given)
    except Undecidable as error:
        return undecided(error.reason, error.detail)
    except Undefined:
        return undecided("undefined")
    ruling = worst([each for ask in question.asks for each in _rulings(Task(given, replace(ask), reply, taken))])
    if ruling.verdict != "undecided" and (left_over := given.left_over()):
        return undecided("left-over", left_over)
    return ruling


def _rulings(task: Task) -> Iterator[Ruling]:
    ask, is_loose = task.ask, task.given.question.is_loose
    if ask.kind is None or ask.unread:
        yield undecided("unread", ask.unread) if ask.kind else undecided("unread-part")
        return
    if is_loose and GOALS[ask.kind].is_literal:
        yield undecided("loose")
        return
    found: list[Ruling] = []
    try:
        found.extend(GOALS[ask.kind].test(task))
    except Undecidable as error:
        found.append(undecided(error.reason, error.detail))
    except Undefined:
        found.append(undecided("undefined"))
    # The last ruling of a row sums it up, so it comes first among equals that hold.
    ruling = worst(found[::-1] if all(each.holds for each in found) else found)
    if ruling.verdict == "refuted" and not task.is_firm:
        ruling = undecided("not-final")
    elif ruling.verdict == "refuted" and is_loose and (task.given.question.runs_on or not ask.operands):
        ruling = undecided("loose")
    yield ruling


def judgement(question: Question, ruling: Ruling) -> Judgement:
    """A refutation says how the question was understood, so that a misreading shows."""
    goals = [GOALS[ask.kind] for ask in question.asks if ask.kind]
    pieces = {piece.text: piece.tex for piece in question.pieces if not piece.is_spelt}
    formulas = ", ".join(pieces)
    formulas = formulas if len(formulas) <= MAX_GOAL else formulas[:MAX_GOAL] + "…"
    english, chinese = " and ".join(goal.english for goal in goals), "并".join(goal.chinese for goal in goals)
    words = reason(ruling.key, *ruling.details)
    if ruling.verdict == "refuted":
        given = Value(formulas, ",\\ ".join(pieces.values()))
        en, zh = reason("asked", english, given), reason("asked", chinese, given)
        asked = Words(en.en, zh.zh, en.typeset and zh.typeset and Words(en.typeset.en, zh.typeset.zh))
        said = {each if isinstance(each, str) else each.text for each in ruling.details}
        is_new = ruling.right and ruling.right.text not in said
        words = joined(asked, words, *([reason("right", ruling.right)] if ruling.right and is_new else []))
    return Judgement(ruling.verdict, words, f"{english}: {formulas}", (), ruling.example, ruling.key)
