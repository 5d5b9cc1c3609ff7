"""The small edits that undo common slips, the likeliest kinds first."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from manual.model.document import Token
from manual.notes.edits import Edit
from manual.notes.phrases import RELATIONS, nesting
from manual.tex.vocabulary import ARGUMENTS, GREEK, OPERATORS

OPPOSITES = {"+": "-", "<": ">", r"\le": r"\ge", r"\sin": r"\cos", r"\min": r"\max", r"\sum": r"\prod"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
SCRIPTS = ("^", "_")
BEFORE_A_TERM = RELATIONS | {"+", "-", "&", "\\\\"}
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
Run = tuple[int, int]  # of tokens: the first, and one past the last


@dataclass(frozen=True)
class Side:
    """One side of a wrong step. Offsets, those of the tokens too, index `text`."""

    text: str
    tokens: Sequence[Token]
    symbols: Sequence[str]  # those of the whole step, as they are spelt
    values: Sequence[Fraction]  # numbers that the checker found for the step
    entries: Sequence[Fraction]  # and the entries of its matrices
    maths: bool  # LaTeX, as against arithmetic typed in prose

    def spelling(self, run: Run) -> str:
        return self.text[self.tokens[run[0]].start : self.tokens[run[1] - 1].end]

    def put(self, run: Run, text: str) -> Edit:
        """Replace some tokens, with the braces and spaces that LaTeX then needs."""
        start, end = self.tokens[run[0]].start, self.tokens[run[1] - 1].end
        opener = self.tokens[run[0] - 1] if run[0] else None
        if opener and opener.text == "{" and self.text[opener.start] != "{" and len(text) != 1:
            text = f"{{{text}}}"
        if _ENDS_IN_COMMAND.search(self.text[max(start - 20, 0) : start]) and text[:1].isalpha():
            text = f" {text}"
        if _ENDS_IN_COMMAND.search(text) and self.text[end : end + 1].isalpha():
            text += " "
        return Edit(start, end, text)

    def word(self, index: int) -> str:
        return self.tokens[index].text if 0 <= index < len(self.tokens) else ""

    def opens_term(self, index: int) -> bool:
        return index == 0 or self.word(index - 1) in BEFORE_A_TERM or nesting(self.word(index - 1)) > 0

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
        for start in self.where(lambda text: text != "{" and not text.startswith(r"\begin")):
            word, end = self.word(start), start + 1
            if word in ARGUMENTS and word not in SCRIPTS:
                for _ in range(ARGUMENTS[word]):
                    end = self.closers.get(end, end)
            elif start in self.closers:
                end = self.closers[start]
            elif not (_is_symbol(word) or _is_number(word) or word in OPERATORS):
                continue
            while self.word(end) in SCRIPTS and end + 1 in self.closers:
                end = self.closers[end + 1]
            found.append((start, end))
        return found

    @cached_property
    def subscripts(self) -> set[int]:
        return {i for at in self.where(lambda text: text == "_") for i in range(at, self.closers.get(at + 1, at))}

    @cached_property
    def term_starts(self) -> list[int]:
        """The first token of each term, outside subscripts."""
        return [
            index
            for index in self.where(lambda text: text not in BEFORE_A_TERM and nesting(text) >= 0)
            if index not in self.subscripts and self.opens_term(index)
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
    """With as many decimals as the number that it replaces."""
    return f"{float(value):.{len(like.partition('.')[2])}f}"


def result(side: Side) -> Iterator[Edit]:
    """A side that is just a number becomes the value of the other side."""
    body = side.where(lambda text: text not in RELATIONS)
    if not body or not all(_is_number(side.word(i)) or side.word(i) in ("-", "/", r"\frac", "{", "}") for i in body):
        return
    run, old = (body[0], len(side.tokens)), side.spelling((body[0], len(side.tokens)))
    if "." in old and len(side.where(_is_number)) > 1:
        return
    for value in side.values:
        size = abs(value)
        if size.denominator == 1 or "." in old:
            spellings = [_as_typed(size, old), f"{float(size):.4g}"]
        elif size.denominator > 200 and "/" not in old and "frac" not in old:
            spellings = [_as_typed(size, old), f"{float(size):.6g}"]
        else:
            spellings = [rf"\frac{{{size.numerator}}}{{{size.denominator}}}" if "\\" in old else str(size)]
        for spelling in spellings:
            yield side.put(run, "-" * (value < 0) + spelling)


def signs(side: Side) -> Iterator[Edit]:
    for index in reversed(side.where(OPPOSITES.__contains__)):
        is_negation = side.word(index) == "-" and side.opens_term(index)
        yield side.put((index, index + 1), "" if is_negation else OPPOSITES[side.word(index)])


def negations(side: Side) -> Iterator[Edit]:
    for index in reversed(side.term_starts):
        if side.word(index - 1) not in ("+", "-"):
            yield side.put((index, index + 1), f"-{side.spelling((index, index + 1))}")


def near_numbers(side: Side) -> Iterator[Edit]:
    return _renumbered(side, lambda old: (old + 1, old - 1, old * 2, old / 2, old * 10, old / 10, old * old))


def fitted_numbers(side: Side) -> Iterator[Edit]:
    """A number that closes the gap between the sides. One can nearly always be found, so these come late."""
    if len(side.values) == 2:
        gap = side.values[0] - side.values[1]
        ratio = side.values[0] / side.values[1] if all(side.values) else Fraction(1)
        yield from _renumbered(side, lambda old: (old + gap, old - gap, old * ratio, old / ratio))
        yield from _renumbered(side, lambda old: (old + 2 * gap, old - 2 * gap, old + gap / 2, old - gap / 2))
    yield from _renumbered(side, lambda old: side.entries)


def _renumbered(side: Side, guesses: Callable[[Fraction], Sequence[Fraction]]) -> Iterator[Edit]:
    for index in reversed(side.where(_is_number)):
        old = side.word(index)
        # A factor or a power of 1 is written by leaving it out, which other kinds of edit do.
        is_silent = side.word(index - 2) == "^" or _is_symbol(side.word(index + 1))
        for guess in guesses(Fraction(old)):
            is_like = 0 < guess < 10 ** (len(old) + 1) and (guess.denominator == 1 or "." in old)
            if is_like and not (guess == 1 and is_silent):
                yield side.put((index, index + 1), _as_typed(guess, old))


def powers(side: Side) -> Iterator[Edit]:
    """A square, an inverse or a transpose that is missing, stray, or on the wrong side of a bracket."""
    for start, end in side.factors if side.maths else ():
        raised = next((i for i in range(start, end) if side.word(i) == "^" and side.closers.get(i + 1) == end), None)
        if raised is None:
            for power in ("^2", "^T", "^{-1}"):
                yield side.put((start, end), side.spelling((start, end)) + power)
            continue
        base, power = side.spelling((start, raised)), side.spelling((raised, end))
        yield side.put((start, end), base)
        if side.closers.get(start) == raised and raised - start > 2:
            moved = side.spelling((start, raised - 1)) + power + side.spelling((raised - 1, raised))
            yield side.put((start, end), moved)
        if following := dict(side.factors).get(end):
            yield side.put((start, following), base + side.spelling((end, following)) + power)


def order(side: Side) -> Iterator[Edit]:
    """Two factors, the terms of a difference, or a numerator and its denominator, the other way round."""
    ends = dict(side.factors)
    for start, end in side.factors:
        second = end + (side.word(end) in ("-", "|", r"\mid", ",", "/"))
        if second in ends:
            between = side.text[side.tokens[end - 1].end : side.tokens[second].start]
            first, last = side.spelling((start, end)), side.spelling((second, ends[second]))
            yield side.put((start, ends[second]), _product(last + between, first))
        if side.word(start).endswith("frac") and (middle := side.closers.get(start + 1)) in side.closers:
            top, bottom = (start + 1, middle), (middle, side.closers[middle])
            yield side.put((top[0], bottom[1]), side.spelling(bottom) + side.spelling(top))


def stray_factors(side: Side) -> Iterator[Edit]:
    for start, end in side.factors:
        yield side.put((start, end + (side.word(end) in (r"\cdot", r"\times"))), "")


def shifts(side: Side) -> Iterator[Edit]:
    """A symbol that is off by one."""
    for index in side.where(lambda text: text in ("+", "-")):
        if side.word(index + 1) == "1":
            yield side.put((index, index + 2), "")
    for index in side.where(_is_symbol):
        old = side.spelling((index, index + 1))
        ends_term = side.word(index + 1) in ("", "+", "-") or nesting(side.word(index + 1)) < 0
        is_term = side.opens_term(index) and side.word(index - 1) != "-" and ends_term
        for shift in ("+1", "-1"):
            yield side.put((index, index + 1), old + shift if is_term else f"({old}{shift})")


def lost_factors(side: Side) -> Iterator[Edit]:
    if not side.maths:
        return
    for factor in ("2", r"\frac{1}{2}"):
        for index in sorted(side.term_starts, key=lambda at: (side.word(at - 1) not in ("+", "-"), -at)):
            if not _is_number(side.word(index)):
                yield side.put((index, index + 1), factor + side.spelling((index, index + 1)))
    first = int(side.word(0) in RELATIONS)
    if first < len(side.tokens):
        whole = (first, len(side.tokens))
        yield from (side.put(whole, f"{factor}({side.spelling(whole)})") for factor in (r"\frac{1}{2}", "2"))
    for start, end in reversed(side.factors):
        old = side.spelling((start, end))
        for symbol in (symbol for symbol in side.symbols if not old.startswith(symbol)):
            if old == "1":
                yield from (side.put((start, end), new) for new in (symbol, f"2{symbol}"))
            elif not _is_number(side.word(start)):
                yield side.put((start, end), _product(symbol, old))


def wrong_indices(side: Side) -> Iterator[Edit]:
    places = sorted(side.subscripts.intersection(side.where(str.isalnum)), reverse=True)
    for index in places:
        yield from (side.put((index, index + 1), other) for other in dict.fromkeys(map(side.word, places)))


def wrong_symbols(side: Side) -> Iterator[Edit]:
    for index in side.where(_is_symbol):
        yield from (side.put((index, index + 1), symbol) for symbol in side.symbols)


def _product(first: str, second: str) -> str:
    return f"{first} {second}" if _ENDS_IN_COMMAND.search(first) and second[:1].isalpha() else first + second


KINDS = (
    result,
    signs,
    order,
    wrong_indices,
    near_numbers,
    negations,
    powers,
    stray_factors,
    shifts,
    lost_factors,
    wrong_symbols,
    fitted_numbers,
)
