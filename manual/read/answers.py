"""Part an exercise's question from its answer, where the text shows them apart."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from manual.model.document import Block, ItemList, Paragraph, Quote, Role, Styled
from manual.read.labels import (
    answer_mark,
    may_ask,
    narrow,
    opens_working,
    question_mark,
    reply_role,
    sounds_worked,
    surely_asks,
)
from manual.read.material import with_material
from manual.read.tree import plain, split, trimmed
from manual.read.units import Unit, flatten, without_opening

_OPTION = re.compile(r"[(（]?[B-E][.:：．、)）]")
_FIRST_OPTION = re.compile(r"[(（]?A[.:：．、)）]")
_INNER_MARK = re.compile(
    r"[(\[](?:(?i:answer|ans\.?|solution)|答案|答) ?:|\[(?:答案|解析|解答)\]|(?<=[.?] )(?:Answer|Solution):"
)
_REASONS = re.compile(r"因为|由于|所以|因此|显然|于是|可得|[，。]故|：由")


class Parted(NamedTuple):
    question: list[Unit]
    answer: list[Unit]
    role: Role = "solution"  # of the answer's start
    is_guessed: bool = False


def part_by_marks(units: list[Unit], titled: bool) -> Parted | None:
    """By a word such as "Solution", or by a question set as a quotation."""
    if units and (size := question_mark(units[0].words)):
        units = [*without_opening(units[0], size), *units[1:]]
        asked = True
    else:
        asked = False
    first = next((index for index, unit in enumerate(units) if unit.block != Paragraph(())), len(units))
    quoted = next((at for at in range(first, len(units)) if not isinstance(units[at].block, Quote)), len(units))
    for index, unit in enumerate(units):
        if mark := unit.mark:
            # 证明：… opens the question when nothing has been asked yet.
            is_question = mark.proof and index == first and not titled and not unit.words.isascii()
            if is_question and unit.words[mark.end :] and not _REASONS.search(unit.words):
                continue
            if unit.words[:2] in ("A:", "A：") and any(_OPTION.match(at.words) for at in units[index + 1 : index + 2]):
                continue
            if mark.proof and (first < quoted < index or _paragraphs(units[:index]) > 4):
                break
            role, _ = reply_role(unit.words, unit.emphasised, bool(unit.level)) or ("solution", 0)
            if role == "answer" and (start := _unmarked_working(units[:index])):
                return Parted(units[:start], units[start:], is_guessed=True)
            if not asked and _is_conclusion(units, index):
                if quoted == first and not titled and opens_with_question(units):
                    return part_after_opening(units, always=True)
                break
            return Parted(units[:index], [*without_opening(unit, mark.end), *units[index + 1 :]], role)
        if _holds_answer(unit.block) or ((index > first or titled) and quoted == first and _is_working(unit)):
            return Parted(units[:index], units[index:])
        if quoted == first and (at := _inner_mark(unit)) and any(may_ask(each.words) for each in units[: index + 1]):
            before, after = (flatten([Paragraph(trimmed(half))], unit.start) for half in split(unit.line, at))
            asking = [replace(each, joint=unit.joint) for each in before]
            return Parted([*units[:index], *asking], [*after, *units[index + 1 :]])
    if quoted > first and not (titled and quoted == len(units)):
        return Parted(units[:quoted], units[quoted:])
    return part_after_opening(units, always=True) if asked else None


def _is_working(unit: Unit) -> bool:
    """In a list, "Method 1" may be one of those that the question compares."""
    return opens_working(unit.words) and not isinstance(unit.block, ItemList)


def _inner_mark(unit: Unit) -> int:
    """Where an answer starts in the line of its question, as after "Find x. **Solution.**"; else 0."""
    if not isinstance(unit.block, Paragraph):
        return 0
    at = 0
    for node in unit.line:
        words = plain([node])
        is_set_off = isinstance(node, Styled) and narrow(unit.words[:at]).rstrip().endswith(tuple(".?。"))
        if is_set_off and (mark := answer_mark(words, len(words))) and not mark.proof:
            return at
        at += len(words)
    found = _INNER_MARK.search(narrow(unit.words))
    return found.start() if found else 0


def _unmarked_working(units: Sequence[Unit]) -> int:
    """Where working starts after the last line that asks for something; else 0."""
    last = max((index for index, unit in enumerate(units) if may_ask(unit.words)), default=len(units))
    return next((index for index in range(last + 1, len(units)) if sounds_worked(units[index].words)), 0)


def _with_options(units: Sequence[Unit], size: int) -> int:
    """The choices of a multiple-choice question belong to it."""
    if size == len(units) or not _FIRST_OPTION.match(units[size].words):
        return size
    end = next((at for at in range(size + 1, len(units)) if not _OPTION.match(units[at].words)), len(units))
    return end if end > size + 1 or _OPTION.search(units[size].words, 2) else size


def part_before_quotation(units: list[Unit]) -> Parted | None:
    """Some texts quote the answer, and not the question."""
    size = _opening(units)
    is_quoted = 0 < size < len(units) and all(isinstance(unit.block, Quote) for unit in units[size:])
    return Parted(units[:size], units[size:]) if is_quoted else None


def _paragraphs(units: Sequence[Unit]) -> int:
    return sum(unit.joint is None for unit in units)


def _holds_answer(block: Block) -> bool:
    """Each part of an exercise may have its own solution."""
    inner = block.items[0] if isinstance(block, ItemList) else block.blocks if isinstance(block, Quote) else ()
    return any(unit.mark for unit in flatten(inner)[1:])


def _is_conclusion(units: Sequence[Unit], index: int) -> bool:
    """ "Answer: 12" on the last line, after the working."""
    unit = units[index]
    if index != len(units) - 1 or index < 2 or not unit.words.lstrip("【[").lower().startswith(("ans", "答")):
        return False
    asked = max((at + 1 for at in range(index) if may_ask(units[at].words)), default=0)
    if asked and with_material(units, asked, is_answered=True) == index:
        return False
    return len(unit.words) < 60 and not _OPTION.match(units[index - 1].words)


def _opening(units: Sequence[Unit]) -> int:
    """How many units the first paragraph has."""
    first = next((index for index, unit in enumerate(units) if unit.words), len(units))
    if first == len(units) or not isinstance(units[first].block, Paragraph):
        return 0
    return next((index for index in range(first + 1, len(units)) if not units[index].joint), len(units))


def opens_with_question(units: Sequence[Unit]) -> bool:
    return any(may_ask(unit.words) for unit in units[: _opening(units)])


def part_after_opening(units: list[Unit], always: bool) -> Parted:
    """With no mark, the first paragraph is the question if it can be nothing else, or if that is the text's habit."""
    size = _opening(units)
    words = "".join(unit.words for unit in units[:size])
    if size < len(units):
        asks = always or surely_asks(words)
    else:
        # One paragraph may hold the answer too, and only an answer is checked.
        asks = surely_asks(units[-1].words) or (always and size == 1 and may_ask(words)) if units else False
        asks = asks and words.rstrip("。.？? ").count("。") + words.count(". ") == 0
    if not asks:
        return Parted([], units)
    # With nothing after them, the formulas are the answer.
    whole = with_material(units[:-1], size, is_answered=False)
    size = _unmarked_working(units[:size]) or _with_options(units, whole)
    return Parted(units[:size], units[size:], is_guessed=size < len(units))
