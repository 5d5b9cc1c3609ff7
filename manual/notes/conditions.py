"""Putting a quote, a correction or a claim to the checker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from msgspec import structs

from manual import check
from manual.model.document import Formula, Section, Token
from manual.model.findings import Plot, Test
from manual.model.verdicts import Background, Judgement, Setting, Step, Words
from manual.notes.format import Context, Written
from manual.notes.givens import Definition, definitions_in, needed, symbols_in
from manual.notes.phrases import HOLE, Speller, sides, spelling
from manual.notes.spoiling import last_side
from manual.tex import join

PLOT_POINTS = 121
REPEATS = Judgement(
    "undecided", Words("the condition only repeats what it is meant to check", "条件只是重复了待核对的内容")
)
FLAWED = Judgement("undecided", Words("part of its setting cannot be used", "它的部分设定无法使用"))


class Remember(Protocol):
    """Returns `function(*arguments)`, perhaps from a cache."""

    def __call__[T](self, function: Callable[..., T], *arguments: Any) -> T: ...


def no_memory[T](function: Callable[..., T], *arguments: Any) -> T:
    return function(*arguments)


@dataclass(frozen=True, slots=True)
class Examiner:
    """The checker, under one context."""

    context: Context
    setting: Setting
    speller: Speller
    remember: Remember
    flawed: bool = False  # part of the setting is unusable, so a counterexample may not be admissible
    givens: tuple[Definition, ...] = ()  # the question's

    def under(self, inner: Context) -> Examiner:
        """With more taken for granted. Entries that the checker cannot use are reported."""
        if inner == Context():
            return self
        context = inner.within(self.context)

        def tex(written: Written) -> str:
            # Macros are the text's, which the checker does not know. Other spellings are left for its messages.
            read = self.speller.formula(written)
            return read.tex if any(name in written.text for name in self.speller.macros) else written.text

        setting = Setting(
            symbols=tuple((tex(name), description) for name, description in context.symbols),
            let=tuple(map(tex, context.let)),
            assume=tuple(map(tex, context.assume)),
            same=tuple((tex(other), tex(Written(symbol, other.line))) for other, symbol in context.same),
            background=self.setting.background,
        )
        lines = {tex(written): written.line for written in (*context.let, *context.assume)}
        for name, value in (*context.same, *context.symbols):
            lines |= dict.fromkeys((value, f"{tex(name)}: {value}", tex(name)), name.line)
        errors = check.setting_errors(setting)
        for entry, why in errors:
            self.speller.report(lines.get(entry, min(lines.values())), f"cannot use {entry}: {why}")
        return replace(self, context=context, setting=setting, flawed=self.flawed or bool(errors))._agreeing(inner.let)

    def knowing(self, givens: tuple[Definition, ...]) -> Examiner:
        """With the question's definitions. A `let` that contradicts one is reported."""
        return replace(self, givens=givens)._agreeing(self.context.let)

    def _agreeing(self, lets: Sequence[Written]) -> Examiner:
        flawed = self.flawed
        for written in lets if self.givens and not flawed else ():
            names = {each.name for each in definitions_in([self.speller.formula(written).tex])}
            for given in (each for each in self.givens if each.name in names):
                if self.claim(given.tex).verdict == "refuted":
                    hint = "delete it, since notes see the question's definitions; or write an erratum for the question"
                    self.speller.report(written.line, f"this `let` contradicts the text, which has {given.tex}", hint)
                    flawed = True
        return replace(self, flawed=flawed)

    def informed(self, formulas: Sequence[str], answer: str = "") -> Examiner:
        """With the question's definitions that these formulas need, and that the notes do not replace.

        A symbol of the `answer` stays free where the question only gives it a number, as in "at x = 1".
        """
        if not self.givens:
            return self
        own, free = list(definitions_in(self.setting.let)), symbols_in(answer)
        taken = {each.name for each in own}
        usable = [each for each in self.givens if each.name not in taken and not (each.is_number and each.name in free)]
        wanted = needed(symbols_in(*formulas, *self.setting.assume), [*own, *usable])
        let = (*(each.tex for each in usable if each in wanted), *self.setting.let)
        return replace(self, setting=structs.replace(self.setting, let=let), givens=())

    def after(self, background: Background | None) -> Examiner:
        """For a section that takes something from earlier ones."""
        return replace(self, setting=structs.replace(self.setting, background=background)) if background else self

    def steps(self, section: Section) -> list[Step]:
        return self.remember(check.check_section, section, self.setting)

    def claim(self, statement: str) -> Judgement:
        return FLAWED if self.flawed else self.remember(check.judge, statement, self.informed([statement]).setting)

    def implication(self, premise: Formula, conclusion: Formula) -> Judgement:
        if self._spellings(premise.tokens) == self._spellings(conclusion.tokens):
            return REPEATS
        if self.flawed:
            return FLAWED
        setting = self.informed([premise.tex, conclusion.tex], premise.tex).setting
        return self.remember(check.judge_implication, premise.tex, conclusion.tex, setting)

    def against(self, subject: Formula, test: Test, condition: Formula) -> Judgement:
        """Does the subject meet the condition?"""
        if test == "implies":
            return self.implication(subject, condition)
        if test == "equals":
            statement = f"{_value(subject)}={condition.tex}"
        elif test == "holds":
            statement = HOLE.sub(lambda _: f" {subject.tex} ", condition.tex)
        else:
            statement = subject.tex
        tokens = self.speller.formula(Written(statement, 0)).tokens
        spellings = self._spellings(tokens)
        assumed = [self._spellings(read.tokens) for read in self.speller.formulas(self.context.assume)]
        if (len(sides(tokens)) > 1 and len(spellings) == 1) or spellings in assumed:
            return REPEATS
        return self.informed([statement], subject.tex).claim(statement)

    def plot(self, original: Formula, correction: Formula, interval: tuple[float, float]) -> Plot | None:
        low, high = interval
        xs = tuple(round(low + (high - low) * i / (PLOT_POINTS - 1), 9) for i in range(PLOT_POINTS))
        wrong = self.remember(check.curve, _value(original), self.setting, xs)
        right = wrong and self.remember(check.curve, _value(correction), self.setting, xs)
        if not wrong or not right or wrong[0] != right[0] or wrong[1] == right[1]:
            return None
        return Plot(wrong[0], xs, tuple(wrong[1]), tuple(right[1]))

    def _spellings(self, tokens: Sequence[Token]) -> frozenset[str]:
        """The sides, in no order, with a side that is just a defined name replaced by its definition."""
        defined = [list(map(spelling, sides(read.tokens))) for read in self.speller.formulas(self.context.let)]
        meanings = {parts[0]: parts[-1] for parts in defined if parts}
        return frozenset(meanings.get(side, side) for side in map(spelling, sides(tokens)))


def _value(subject: Formula) -> str:
    """The last side: what an equation says that its subject is."""
    return join(tuple(last_side(subject.tokens)))
