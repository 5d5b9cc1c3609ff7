"""What the checker says of a claim or a step."""

from typing import Literal

from manual.model.record import Record

Verdict = Literal["proved", "tested", "refuted", "given", "undecided"]
Language = Literal["en", "zh"]
Convention = Literal["angle", "logarithm", "layout"]
FORMULA_MARK = "\x1f"


def set_off(tex: str) -> str:
    """A formula among words. A dollar sign could be one of the words."""
    return FORMULA_MARK + tex + FORMULA_MARK


class Words(Record, frozen=True):
    """Plain text in English, Chinese or both. Words from notes may hold `$...$` formulas."""

    en: str = ""
    zh: str = ""
    typeset: Words | None = None  # the same for a page, with each formula `set_off`

    def say(self, language: Language) -> str:
        return (self.zh or self.en) if language == "zh" else (self.en or self.zh)


class Value(Record, frozen=True):
    """A computed value or a symbol's name, for a terminal and for a page."""

    text: str
    tex: str


class Counterexample(Record, frozen=True):
    point: tuple[tuple[Value, Value], ...]  # each symbol with its value; empty for plain arithmetic
    left: Value
    right: Value
    sides: tuple[Value, Value] | None = None  # the expressions that have these two values
    relation: str = "="  # that they should stand in


class Judgement(Record, frozen=True):
    verdict: Verdict
    reason: Words  # the method, the counterexample in words, or why nothing was decided
    reading: str = ""  # how the claim was parsed, as plain text with every bracket shown
    assumptions: tuple[str, ...] = ()  # as plain text
    counterexample: Counterexample | None = None
    key: str = ""  # names the reason, whatever its wording
    # The reading and the assumptions once more, for a page, with each formula `set_off`.
    read_as: Words = Words()
    premises: tuple[Words, ...] = ()
    kinds: tuple[Words, ...] = ()  # what each symbol stands for

    @property
    def is_cut_short(self) -> bool:
        """By the clock, so that another run might decide otherwise."""
        return self.key == "clock"

    @property
    def is_our_fault(self) -> bool:
        return self.key == "internal"

    @property
    def carries_a_slip(self) -> bool:
        """It is undecided only because of a refuted step, which is the finding."""
        return self.key.startswith("carried")

    @property
    def holds(self) -> bool:
        return self.verdict in ("proved", "tested")


class Step(Record, frozen=True):
    """One relation between two adjacent sides, one passage from an equation to the next, or a final answer.

    Offsets index the text of the document that holds the step. `at` is where its relation sign starts.
    """

    start: int
    end: int
    at: int
    tex: str
    judgement: Judgement
    kind: Literal["step", "answer"] = "step"
    right_answer: str = ""  # as TeX, to stand in the place of a refuted answer, where it could be computed


class Background(Record, frozen=True):
    """What a section takes from earlier ones, in whichever file they stand."""

    equations: tuple[tuple[str, str], ...] = ()  # those that it cites: each number, with its LaTeX
    conventions: tuple[tuple[Convention, str], ...] = ()


class Setting(Record, frozen=True):
    """What is known beyond a section, all of it as LaTeX or words."""

    symbols: tuple[tuple[str, str], ...] = ()  # ("K", "odd integer >= 1"), ("X", "matrix D x N")
    let: tuple[str, ...] = ()  # definitions, such as "f(x)=x^2"
    assume: tuple[str, ...] = ()  # conditions, such as "K<L" or "p(x,y)=p(x)p(y)"
    same: tuple[tuple[str, str], ...] = ()  # a spelling, and the symbol that it stands for
    background: Background = Background()
