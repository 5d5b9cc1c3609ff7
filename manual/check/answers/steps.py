"""The steps that the answers of a section add to those of its working."""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter

from msgspec.structs import replace

from manual.check.answers.marking import judgement, mark
from manual.check.answers.reasons import reason
from manual.check.answers.reductions import reduction_steps
from manual.check.decide.backstop import guarded
from manual.check.explain.reasons import joined
from manual.discourse.problems import Problem
from manual.discourse.questions import Question
from manual.discourse.reductions import Arrow
from manual.discourse.replies import Reply
from manual.model.verdicts import Judgement, Step


def with_answers(problems: Sequence[Problem], arrows: list[Arrow], working: list[Step]) -> list[Step]:
    """Once one part's answer is tested, each other part says why its own is not."""
    if reductions := reduction_steps(arrows):
        signs = {step.at for step in reductions}
        working = sorted([*reductions, *(step for step in working if step.at not in signs)], key=attrgetter("at"))
    steps, answers = list(working), []
    for problem in problems:
        question, reply = problem.question, problem.reply
        if question and question.is_proof:
            steps = _with_statement(question, steps)
        if question and reply and not question.is_proof:
            answers.append(_carried(_answer(question, reply, problem), problem, working))
        else:
            key = "no-answer" if question and not question.is_proof else "unread-part"
            answers.append(_step(problem.span, "", Judgement("undecided", reason(key), key=key)))
    is_tried = any(problem.question and problem.reply and not problem.question.is_proof for problem in problems)
    return [*steps, *answers] if is_tried else steps


def _step(span: tuple[int, int], tex: str, found: Judgement, right: str = "") -> Step:
    return Step(*span, span[0], tex, found, "answer", right)


def _answer(question: Question, reply: Reply, problem: Problem) -> Step:
    tex = reply.letter.upper() or ",\\ ".join(piece.tex for piece in reply.pieces)

    def decide() -> Step:
        ruling = mark(question, reply, problem.options)
        right = ruling.right.tex if ruling.right and (ruling.span or reply.letter) else ""
        return _step(ruling.span or reply.span, tex, judgement(question, ruling), right)

    return guarded(decide, partial(_step, reply.span, tex))


def _carried(answer: Step, problem: Problem, working: Sequence[Step]) -> Step:
    """A wrong answer after a wrong step is one fault, and not two."""
    slips = (step for step in working if step.judgement.verdict == "refuted")
    if answer.judgement.verdict != "refuted" or not any(problem.span[0] <= step.at < answer.end for step in slips):
        return answer
    words = joined(answer.judgement.reason, reason("carried-answer"))
    return replace(answer, judgement=replace(answer.judgement, reason=words, key="carried-answer"))


def _with_statement(question: Question, steps: list[Step]) -> list[Step]:
    """What is to be shown is a claim. That it is true says nothing of the proof, so only a false one is reported."""
    pieces = question.asks[0].operands
    if len(question.asks) > 1 or len(pieces) != 1:
        return steps
    start, end = pieces[0].span
    found = guarded(lambda: judgement(question, mark(question, Reply([], (start, end), True), {})), lambda each: each)
    inside = [step for step in steps if start <= step.at < end]
    if not (found.verdict == "refuted" or found.is_our_fault) or any(
        step.judgement.verdict == "refuted" for step in inside
    ):
        return steps
    return [replace(step, judgement=found) if step in inside[-1:] else step for step in steps]
