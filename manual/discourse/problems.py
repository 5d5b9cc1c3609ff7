"""Each part of an exercise as a question with its final answer."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from manual.discourse.pieces import MARKER, OPTION, Wording
from manual.discourse.questions import Question, may_ask
from manual.discourse.replies import Reply, final_reply, reply_in
from manual.model.document import Block, Formula, Paragraph, Section, Text, leaves
from manual.model.parts import Part, parts

MAX_QUESTION = 4000  # characters


class Problem(NamedTuple):
    question: Question | None  # None where nothing is asked that could be checked
    reply: Reply | None
    options: dict[str, Reply]
    span: tuple[int, int]  # of the part's working and answer


def problems(section: Section) -> list[Problem]:
    if section.id is None and not section.question:
        return []
    title = (Paragraph(section.title),) if any(isinstance(leaf, Formula) for leaf in leaves(section.title)) else ()
    found = parts(section)
    # What is said of all the parts at once is no question of its own.
    return [_problem(part, title, section) for part in found if part.label or len(found) == 1]


def _problem(part: Part, title: tuple[Block, ...], section: Section) -> Problem:
    asking = (*part.instruction, *title, *part.question)
    if not part.question and not title and part.answer and _only_asks(part.solution):
        asking, part = (*asking, *part.solution), part._replace(solution=())
    spans = _spans((*part.answer, *part.solution))
    span = (min(spans)[0], max(spans)[1]) if spans else (section.end, section.end)
    if not _is_worth_reading(asking):
        return Problem(None, None, {}, span)
    wording = Wording(asking)
    question = Question(wording)
    if not any(ask.kind for ask in question.asks):
        return Problem(None, None, {}, span)
    # A lone "A" is taken for the mark of an answer, and so belongs to no part.
    answer = Wording(part.answer or part.solution or (section.answer if question.options and not part.label else ()))
    reply = final_reply(answer, is_marked=bool(part.answer), has_options=bool(question.options))
    options = {letter: reply_in(wording, text, is_marked=True) for letter, text in question.options.items()}
    for option in options.values():
        option.is_option = True
    return Problem(question, reply, options, span)


def _spans(blocks: Sequence[Block]) -> list[tuple[int, int]]:
    return [(leaf.start, leaf.end) for leaf in leaves(blocks) if isinstance(leaf, Text | Formula)]


def _is_worth_reading(blocks: Sequence[Block]) -> bool:
    found = list(leaves(blocks))
    formulas = [leaf.tex for leaf in found if isinstance(leaf, Formula)]
    words = " ".join(leaf.text for leaf in found if isinstance(leaf, Text)).lower()
    if not formulas or len(words) + sum(map(len, formulas)) > MAX_QUESTION:
        return False
    return (
        may_ask(words)
        or "__" in words
        or any(re.search(r"=\W*(?:$|\\_|\\underline|\\q?quad)", tex) for tex in formulas)
    )


def _only_asks(blocks: Sequence[Block]) -> bool:
    """Text before a marked answer is its question if all that follows the first paragraph is data or options."""
    if not blocks or not _is_worth_reading(blocks):
        return False
    wording = Wording(blocks)
    rest = wording.text.split(OPTION)[0].partition("\n")[2]
    return not re.search(r"\w", re.sub(rf"{MARKER}|\b(?:and|where)\b", "", rest)) and all(
        len(piece.signs) < 2 for piece in wording.pieces_in(rest)
    )
