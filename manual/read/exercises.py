"""Decide which labels start exercises.

Labels of one form make a series. The surest forms are tried first, and what lies inside an exercise is a part of it.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from manual.model.document import ItemList, Quote
from manual.read.labels import (
    Label,
    heads_exercises,
    heads_part,
    may_ask,
    names_exercises,
    narrow,
    question_mark,
)
from manual.read.outline import Outline
from manual.read.source import Source
from manual.read.starts import Start, by_pattern, unify_ids
from manual.read.tree import OBJECT
from manual.read.units import Unit, flatten

_AWAITS_VALUE = re.compile(r"(?:[=为是得]|\bis|答案|[Aa]nswer):?$")


def find_exercises(source: Source, units: Sequence[Unit]) -> dict[int, Label]:
    """The label of each unit that starts an exercise."""
    if source.options.exercise_pattern and (found := by_pattern(source, units, source.options.exercise_pattern)):
        return found
    starts = _Chooser(units).choose()
    unify_ids(source, units, starts)
    return {start.index: start.label for start in starts}


def _succeeds(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    return other[-1] - one[-1] <= 5 if one[:-1] == other[:-1] else other[-1] <= 3


class _Chooser(Outline):
    def choose(self) -> list[Start]:
        named = [start for start in self.starts if start.label.kind == "keyword"]
        examples = [start for start in named if start.label.word.startswith(("example", "例"))]
        named = [start for start in named if not start.label.word.startswith(("example", "例"))]
        numbered = self._series(start for start in self.starts if start.label.kind == "number")
        headings = [series for series in numbered if series[0].form == "heading"]
        self._take(self._without_sets([start for start in named if start.form == "heading"]))
        if not self.chosen and not named and self._take_answered():
            return [self.chosen[index] for index in sorted(self.chosen)]
        for series in headings:
            if self._evident(series) and not self._holds(series, named) and not self._is_counted_through(series):
                self._take(series)
        self._take(start for start in named if start.form in ("styled", "alone"))
        self._take(start for start in named if start.form == "line" and not self._is_checklist(start))
        for series in headings:
            self._take(
                start for start in series if self._under(start, heads_exercises) and not self._has_chosen(start.index)
            )
        self._take_answers()
        if not self.chosen:
            self._take_repeated_word()
        if not self.chosen and headings and self._outnumber_lists(headings[0]):
            self._take_sections(headings)
            numbered = [] if self.chosen else numbered
        for series in numbered:
            if series[0].form in ("styled", "alone"):
                self._take(self._plausible(series))
        pages = [start for start in self.starts if start.label.kind == "page"]
        self._take(pages if len(pages) > 1 else [])
        if not self.chosen:
            self._take(examples)
        sure = bool(self.chosen)
        for series in numbered:
            if series[0].form in ("line", "item"):
                self._take(self._plausible(series))
        sure = sure or any(self._under(start, names_exercises) for start in self.chosen.values())
        self._take_sections([] if sure else headings)
        if not self.chosen:
            self._take(self._unnumbered())
        self._take_strays()
        return self._merge_parts([self.chosen[index] for index in sorted(self.chosen)])

    def _take_answered(self) -> bool:
        """An answer key: most numbers have an answer on their own line, in whatever form they are typed."""
        numbered = [start for start in self.starts if start.label.kind == "number"]
        answered = [start for start in numbered if start.is_answered]
        # Under a number of their own they are parts. Chinese numerals number the sections of a paper.
        is_outermost = answered and all(at.index >= answered[0].index or at.label.word == "一" for at in numbered)
        if len(answered) < 3 or 3 * len(answered) < len(numbered) or not is_outermost:
            return False
        kept: list[Start] = []
        for start, end in self._extents(numbered):
            follows = kept and start.label.word == kept[-1].label.word and start.numbers[-1] == kept[-1].numbers[-1] + 1
            if start.is_answered or (follows and self.answers[end] > self.answers[start.index]):
                kept.append(start)
        self._take(kept)
        return True

    def _take_repeated_word(self) -> None:
        """The same word before a run of numbers names exercises, in any language, if they ask or are answered."""
        series: dict[tuple[str, str], list[Start]] = defaultdict(list)
        for start in self.starts:
            series[start.label.word, start.form] += [start] * (start.label.kind == "word")
        for run in sorted(series.values(), key=len, reverse=True):
            if len(run) > 1 and not self.chosen and self._evident(run) and not self._holds_lists(run):
                self._take(run)

    def _holds_lists(self, series: Sequence[Start]) -> bool:
        """Is each a sheet of numbered exercises?"""
        inner = [start for start in self.starts if start.label.kind != "word" and start.label.word != "("]
        answered = [at.index for at, end in self._extents(inner) if self.answers[end] > self.answers[at.index]]
        return len(answered) > len(series) or sum(start.form == "heading" for start in inner) > len(series)

    def _take_sections(self, headings: Sequence[Sequence[Start]]) -> None:
        """With nothing better, numbered headings name the sections."""
        for series in headings:
            if not any(self._has_chosen(at.index) for at in series) and not self.answers[series[0].index]:
                self._take(series, nested=len(series[0].numbers) > 1)

    def _outnumber_lists(self, series: Sequence[Start]) -> bool:
        """Where only a few numbered headings have a numbered list under them, those are lists of steps."""
        listed = [start for start in self.starts if start.form != "heading"]
        holders = {self.parents[start.index] for start in listed}
        before = any(start.index < series[0].index for start in listed if len(listed) > 5)
        few = 2 * sum(start.index in holders for start in series) <= len(series) > 1
        return few and not before and not any(self._under(start, names_exercises) for start in listed)

    def _take_strays(self) -> None:
        """An exercise whose heading was typed at the wrong level fills a gap in the numbering."""
        taken = {start.label.id for start in self.chosen.values()}
        last = None
        for start in self.starts:
            if start.index in self.chosen:
                last = start
            elif last and start.form in ("heading", "styled") and start.label.id not in taken:
                alike = (start.label.kind, start.label.word) == (last.label.kind, last.label.word)
                follows = start.numbers[:-1] == last.numbers[:-1] and 0 < start.numbers[-1] - last.numbers[-1] <= 2
                if alike and follows and (start.label.kind == "keyword" or len(start.numbers) > 1):
                    last = self.chosen[start.index] = start

    def _unnumbered(self) -> list[Start]:
        """Several exercises that say only "Problem" or "Q:" are counted."""
        marked = [(index, size) for index, unit in enumerate(self.units) if (size := question_mark(unit.words))]
        counted = enumerate(marked if len(marked) > 1 else [], 1)
        return [Start(index, Label("keyword", str(n), "", False, size, True), "line") for n, (index, size) in counted]

    def _series(self, starts: Iterable[Start]) -> list[list[Start]]:
        """Outer headings first, then compound numbers before simple ones."""
        series: dict[tuple[int, bool, str, str], list[Start]] = defaultdict(list)
        for start in starts:
            level = self.units[start.index].level
            word = "" if level and start.label.word == "(" else start.label.word
            form = "line" if start.form == "item" else start.form
            series[level or 99, len(start.numbers) == 1, word, form].append(start)
        return [series[key] for key in sorted(series)]

    def _holds(self, series: Sequence[Start], named: Sequence[Start]) -> bool:
        """Are these numbered headings the sections in which the named exercises stand?"""
        places = [start.index for start in named]
        holding = sum(bisect_left(places, end) > bisect_left(places, at.index) for at, end in self._extents(series))
        return 2 * holding >= len(series) or any(self._has_chosen(at.index) for at in series)

    def _is_counted_through(self, series: Sequence[Start]) -> bool:
        """Do answered items run on from one of these headings to the next? Parts would start again."""
        inner: dict[int | None, list[Start]] = defaultdict(list)
        for start in self.starts:
            inner[self.parents[start.index]] += [start] * (start.form != "heading" and start.label.kind == "number")
        runs_on = [
            inner[after.index][0].numbers[-1] - 1 in [at.numbers[-1] for at in inner[before.index][1:]]
            and self.answers[after.index] > self.answers[before.index] + 1
            for before, after in pairwise(series)
            if inner[after.index]
        ]
        return bool(runs_on) and all(runs_on)

    def _without_sets(self, headings: list[Start]) -> list[Start]:
        """The outermost named headings, but for those that stand over a whole set of exercises."""
        children: dict[int | None, list[Start]] = defaultdict(list)
        for start in self.starts:
            children[self.parents[start.index]].append(start)
        words = Counter(start.label.word for start in headings)
        kept: list[Start] = []
        for start in headings:
            nested = kept and start.index < self._reach(kept[-1].index)
            if not nested and not self._is_set(start, children[start.index], words[start.label.word] == 1):
                kept.append(start)
        return kept

    def _is_set(self, start: Start, inner: list[Start], sole: bool) -> bool:
        """ "Exercises 2.1" and 习题2.1 may name one exercise with parts, or a set."""
        inner = [at for at in inner if at.label.kind in ("keyword", "number") and at.label.word != "("]
        if len(inner) < 2 or self.answers[inner[0].index] > self.answers[start.index]:
            return False
        plural = start.label.word.endswith(("s", "作业"))
        collective = plural or start.label.word.endswith(("习题", "练习"))
        headed = [at for at in inner if at.form == "heading"]
        if sum(at.label.kind == "keyword" for at in headed) > 1:
            return sole or collective
        if sole and not start.index:
            asking = sum(self._shows_exercise(at, end) for at, end in self._extents(inner))
            if sum(len(at.numbers) > 1 for at in headed) > 1 or (collective and max(asking, len(headed)) > 1):
                return True
        answered = sum(self.answers[end] > self.answers[at.index] for at, end in self._extents(inner))
        return (plural and len(headed) > 1) or (collective and answered > (1 if sole or plural else 2))

    def _evident(self, series: Sequence[Start]) -> bool:
        """Are these numbered headings exercises, and not sections?"""
        shown = 0
        for start, end in self._extents(series):
            body = range(start.index + 1, end)
            deeper = (at for at in body if self.units[at].level and not heads_part(self.units[at].words))
            own = next(deeper, end)
            title = self.units[start.index].words[start.label.end :].strip(OBJECT + " *★")
            quoted = bool(body) and isinstance(self.units[body[0]].block, Quote)
            untitled = not title and (own > start.index + 1 or own == end)
            shown += untitled or quoted or "-" in start.label.id or self._shows_exercise(start, own)
        return 2 * shown >= len(series)

    def _is_checklist(self, start: Start) -> bool:
        """A list of exercises by name, such as a table of contents."""
        unit = self.units[start.index]
        if not isinstance(unit.block, ItemList) or len(flatten(unit.block.items[0])) > 1:
            return False
        following = self.units[start.index + 1 : start.index + 2]
        among_items = unit.joint is not None or any(after.joint for after in following)
        return among_items and len(unit.words) < 60 and not may_ask(unit.words[start.label.end :])

    def _take_answers(self) -> None:
        """ "Solution 2" starts an exercise, unless it answers the one above or is its second solution."""
        answers = [start for start in self.starts if start.label.kind == "answer"]
        places = sorted(self.chosen)
        earlier: set[str] = {start.label.id for start in self.chosen.values()}
        for start in answers:
            above = self.chosen[places[at - 1]] if (at := bisect_left(places, start.index)) else None
            collected = len(answers) > 1 and answers[0].index > places[-1] and len(places) > 1 if places else False
            if (collected and start.label.id in earlier) or (
                start.label.word and above and above.label.id != start.label.id
            ):
                self.inside[start.index] = False
        self._take(answers)

    def _plausible(self, series: list[Start]) -> list[Start]:
        """Those of a series of bare numbers that are exercises, and not steps, values or references."""
        free = [start for start in series if not self.inside[start.index]]
        by_heading: dict[int | None, list[Start]] = defaultdict(list)
        for start in free:
            by_heading[self.parents[start.index]].append(start)
        kept: list[Start] = []
        for group in by_heading.values():
            kept += self._ascending(group) if len(group[0].numbers) > 1 else self._outermost(group)
        kept.sort(key=lambda start: start.index)
        if not kept:
            return []
        first = kept[0]
        if first.form in ("styled", "alone") and len(first.numbers) > 1 and (len(kept) > 1 or first.index <= 2):
            steps = (_succeeds(one.numbers, other.numbers) for one, other in pairwise(kept))
            return kept if first.index <= 1 or "-" in kept[-1].label.id or first.form == "styled" or any(steps) else []
        above = self.parents[first.index] or 0
        if self.answers[first.index] > self.answers[above + bool(self.units[above].level)]:
            return []
        extents = self._extents(kept)
        shown = {start.index for start, end in extents if self._shows_exercise(start, end)}
        answered = any(self.answers[end] > self.answers[start.index] for start, end in extents)
        if 2 * len(shown) >= len(kept) and (len(kept) > 1 or answered) and not self._follows_lead_in(first):
            return kept
        if len(kept) > 2 and (first.form in ("styled", "alone") or len(first.numbers) > 1):
            return kept
        headings = {self.parents[start.index] for start in kept if self._under(start, heads_exercises)}
        unused = {heading for heading in headings if heading is not None and not self._has_chosen(heading)}
        return [] if self._follows_lead_in(first) else [at for at in kept if self.parents[at.index] in unused]

    def _follows_lead_in(self, start: Start) -> bool:
        """ "We proceed as follows:" introduces steps."""
        before = narrow(self.units[start.index - 1].words) if start.index else ""
        return before.endswith(":") and not heads_exercises(before) and "following" not in before

    def _ascending(self, group: list[Start]) -> list[Start]:
        """The longest rising run of compound numbers. Others are decimals, unless they are typed with a dash."""
        group = [start for start in group if start.numbers[0] and not self._is_value(start)]
        ends: list[tuple[int, ...]] = []
        lengths = []
        for start in group:
            lengths.append(bisect_left(ends, start.numbers))
            ends[lengths[-1] : lengths[-1] + 1] = [start.numbers]
        wanted = len(ends) - 1
        chapters = Counter(start.numbers[0] for start in group)
        kept = []
        for start, length in zip(reversed(group), reversed(lengths), strict=True):
            if length == wanted or ("-" in start.label.id and chapters[start.numbers[0]] > 1):
                kept.append(start)
            wanted -= length == wanted
        return kept[::-1]

    def _is_value(self, start: Start) -> bool:
        before = narrow(self.units[start.index - 1].words[-12:]) if start.index else ""
        heading = start.index and self.units[start.index - 1].level
        return (
            start.form == "alone" and "-" not in start.label.id and not heading and bool(_AWAITS_VALUE.search(before))
        )

    def _outermost(self, group: list[Start]) -> list[Start]:
        """Simple numbers without the lists of steps that start again from 1 between them."""
        kept: list[Start] = []
        step = 0
        for start, end in self._extents(group):
            if start.form != "item" and not (start.label.punctuated or start.form == "styled"):
                continue
            number = start.numbers[0]
            last = kept[-1].numbers[0] if kept else 0
            answered = self.answers[end] > self.answers[start.index + 1]
            inner = kept and not answered and (number == 1 or (step and number == step + 1))
            if inner and not (number == last + 1 and self._shows_exercise(start, end)):
                step = number
            else:
                kept.append(start)
                step = 0
        # Markdown lets every item be typed as "1."
        if all(start.form == "item" and start.label.id == "1" for start in kept):
            for number, start in enumerate(kept, 1):
                start.label = start.label._replace(id=str(number))
        return kept

    @staticmethod
    def _merge_parts(starts: list[Start]) -> list[Start]:
        """ "6(b)" goes on with the exercise that "6(a)" began."""
        return [
            start
            for start, before in zip(starts, [None, *starts], strict=False)
            if not (before and start.label.part and before.label.id == start.label.id)
        ]
