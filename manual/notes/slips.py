"""The small edits that undo common slips, the likeliest kinds first."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from manual.document import Token
from manual.notes.edits import Edit
from manual.notes.phrases import RELATIONS, nesting
from manual.tex.vocabulary import ARGUMENTS, GREEK

OPPOSITES = {"+": "-", "<": ">", r"\le": r"\ge", r"\sin": r"\cos", r"\min": r"\max", r"\sum": r"\prod"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
SCRIPTS = ("^", "_")
BEFORE_A_TERM = RELATIONS | {"+", "-", "&"}
Run = tuple[int, int]  # of tokens: the first, and one past the last


@dataclass(frozen=True)
class Side:
    """One side of a wrong step. Offsets, those of the tokens too, index `text`."""

    text: str
    tokens: Sequence[Token]
    symbols: Sequence[str]  # those of the whole step, as they are spelt
    values: Sequence[Fraction]  # numbers that the checker found for the step
    maths: bool  # LaTeX, as against arithmetic typed in prose

    def spelling(self, run: Run) -> str:
        return self.text[self.tokens[run[0]].start : self.tokens[run[1] - 1].end]

    def put(self, run: Run, text: str) -> Edit:
        """Replace some tokens, with the braces and spaces that LaTeX then needs."""
        start, end = self.tokens[run[0]].start, self.tokens[run[1] - 1].end
        opener = self.tokens[run[0] - 1] if run[0] else None
        if opener and opener.text == "{" and self.text[opener.start] != "{" and len(text) != 1:
            text = f"{{{text}}}"
        if re.search(r"\\[A-Za-z]+$", self.text[max(start - 20, 0) : start]) and text[:1].isalpha():
            text = f" {text}"
        if re.search(r"\\[A-Za-z]+$", text) and self.text[end : end + 1].isalpha():
            text += " "
        return Edit(start, end, text)

    def word(self, index: int) -> str:
        return self.tokens[index].text if 0 <= index < len(self.tokens) else ""

    def where(self, wanted: Callable[[str], object]) -> list[int]:
        return [index for index, token in enumerate(self.tokens) if token.start < token.end and wanted(token.text)]

    @cached_property
    def closers(self) -> dict[int, int]:
        """For each opening bracket, the index after its partner."""
        found, waiting = {}, []
        for index, token in enumerate(self.tokens):
            if nesting(token.text) > 0:
                waiting.append(index)
            elif nesting(token.text) < 0 and waiting:
                found[waiting.pop()] = index + 1
        return found

    @cached_property
    def factors(self) -> list[Run]:
        """Each symbol, number, bracket or fraction, with its scripts."""
        found = []
        for start in self.where(lambda text: _is_symbol(text) or _is_number(text) or text != "{"):
            word, end = self.word(start), start + 1
            if word in ARGUMENTS and word not in SCRIPTS:
                for _ in range(ARGUMENTS[word]):
                    end = self.closers.get(end, end)
            elif start in self.closers:
                end = self.closers[start]
            elif not (_is_symbol(word) or _is_number(word)):
                continue
            while self.word(end) in SCRIPTS and end + 1 in self.closers:
                end = self.closers[end + 1]
            found.append((start, end))
        return found

    @cached_property
    def term_starts(self) -> list[int]:
        """The first token of each term, outside subscripts."""
        hidden = {i for at in self.where(lambda text: text == "_") for i in range(at, self.closers.get(at + 1, at))}
        return [
            index
            for index in self.where(lambda text: text not in BEFORE_A_TERM and nesting(text) >= 0)
            if index not in hidden
            and (index == 0 or self.word(index - 1) in BEFORE_A_TERM or nesting(self.word(index - 1)) > 0)
        ]


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,15}(\.[0-9]{1,15})?", text))


def _is_symbol(text: str) -> bool:
    return text in GREEK or bool(re.fullmatch(r"[A-Za-z]|\\(mathbf|boldsymbol)\{.+\}", text))


def symbols_of(text: str, tokens: Sequence[Token]) -> list[str]:
    spellings = (text[token.start : token.end] for token in tokens if _is_symbol(token.text))
    return [
        spelling for spelling in dict.fromkeys(spellings) if spelling and spelling.count("{") == spelling.count("}")
    ]


def _as_typed(value: Fraction, like: str) -> str:
    """With as many decimals as the number that it replaces, or a few more if that makes it exact."""
    least = len(like.partition(".")[2])
    places = next((n for n in range(least, least + 3) if (value * 10**n).denominator == 1), least)
    return f"{float(value):.{places}f}"


def result(side: Side) -> Iterator[Edit]:
    """A side that is just a number becomes the value of the other side."""
    body = side.where(lambda text: text not in RELATIONS and text != "&")
    if not body or not all(_is_number(side.word(i)) or side.word(i) in ("-", "/", r"\frac", "{", "}") for i in body):
        return
    run, old = (body[0], len(side.tokens)), side.word(body[-1])
    for value in side.values:
        size = abs(value)
        if "." in old or size.denominator == 1:
            spelt = _as_typed(size, old)
        elif size.denominator > 10_000:
            spelt = f"{float(size):.4g}"
        else:
            spelt = rf"\frac{{{size.numerator}}}{{{size.denominator}}}" if "\\" in side.spelling(run) else str(size)
        yield side.put(run, "-" * (value < 0) + spelt)


def signs(side: Side) -> Iterator[Edit]:
    for index in side.where(OPPOSITES.__contains__):
        leading = index == 0 or side.word(index - 1) in BEFORE_A_TERM or nesting(side.word(index - 1)) > 0
        yield side.put((index, index + 1), "" if leading and side.word(index) == "-" else OPPOSITES[side.word(index)])
    for index in side.term_starts:
        if side.word(index - 1) not in ("+", "-"):
            yield side.put((index, index + 1), f"-{side.spelling((index, index + 1))}")


def numbers(side: Side) -> Iterator[Edit]:
    gap = abs(side.values[0] - side.values[1]) if len(side.values) == 2 else None
    ratio = abs(side.values[0] / side.values[1]) if gap and all(side.values) else None
    for index in side.where(_is_number):
        old = Fraction(side.word(index))
        guesses = [old + 1, old - 1, old * 2, old / 2, old * 10, old / 10, old * old]
        guesses += [old + gap, old - gap, old + 2 * gap, old - 2 * gap] if gap else []
        guesses += [old * ratio, old / ratio] if ratio else []
        whole = "." not in side.word(index)
        for guess in guesses:
            if 0 <= guess < 10**15 and (guess.denominator == 1 or not whole):
                yield side.put((index, index + 1), _as_typed(guess, side.word(index)))


def powers(side: Side) -> Iterator[Edit]:
    """A square, an inverse or a transpose that is missing or stray; an exponent that is off by one."""
    for start, end in side.factors if side.maths else ():
        raised = next((i for i in range(start, end) if side.word(i) == "^" and side.closers.get(i + 1) == end), None)
        if raised is not None and raised > start:
            yield side.put((start, end), side.spelling((start, raised)))
        else:
            for power in ("^2", "^T", "^{-1}"):
                yield side.put((start, end), side.spelling((start, end)) + power)


def order(side: Side) -> Iterator[Edit]:
    """Two factors, the terms of a difference, or a numerator and its denominator, the other way round."""
    ends = dict(side.factors)
    for start, end in side.factors:
        second = end + (side.word(end) in ("-", "|", r"\mid", ",", "/"))
        if second in ends:
            pair = (start, ends[second])
            between = side.text[side.tokens[end - 1].end : side.tokens[second].start]
            first, last = side.spelling((start, end)), side.spelling((second, ends[second]))
            yield side.put(pair, last + (between or " " * bool(re.search(r"\\[A-Za-z]+$", last))) + first)
        if side.word(start).endswith("frac") and (middle := side.closers.get(start + 1)) in side.closers:
            top, bottom = (start + 1, middle), (middle, side.closers[middle])
            yield side.put((top[0], bottom[1]), side.spelling(bottom) + side.spelling(top))


def factors(side: Side) -> Iterator[Edit]:
    for start, end in side.factors:
        if not _is_symbol(side.word(start)) or end - start == 1:
            yield side.put((start, end), "")
    for index in side.term_starts if side.maths else ():
        if not _is_number(side.word(index)):
            for factor in ("2", r"\frac{1}{2}", *side.symbols):
                space = " " * (factor in GREEK)
                yield side.put((index, index + 1), factor + space + side.spelling((index, index + 1)))


def indices(side: Side) -> Iterator[Edit]:
    """One symbol written for another, or off by one."""
    for index in side.where(_is_symbol):
        old = side.spelling((index, index + 1))
        alone = all(not _is_symbol(word) and not _is_number(word) for word in map(side.word, (index - 1, index + 1)))
        shifts = (f"{old}+1", f"{old}-1") if alone else (f"({old}+1)", f"({old}-1)")
        for new in (*side.symbols, *shifts):
            yield side.put((index, index + 1), new)
    for index in side.where(lambda text: text in ("+", "-")):
        if side.word(index + 1) == "1":
            yield side.put((index, index + 2), "")


KINDS = (result, signs, numbers, powers, order, factors, indices)
