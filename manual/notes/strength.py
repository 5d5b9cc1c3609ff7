"""How much it shows that an answer meets a condition: all, a part, or nothing."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from manual.model.document import Formula, Token
from manual.model.findings import Limit, Test
from manual.model.verdicts import Judgement, Words
from manual.notes import spoiling
from manual.notes.conditions import REPEATS, Examiner
from manual.notes.givens import definitions_in, needed, symbols_in
from manual.notes.phrases import HOLE, RELATIONS, sides, spelling
from manual.tex import formula, join

BLIND = Judgement("undecided", Words("wrong answers meet the condition too", "错误的答案也满足这个条件"))
_SIZE = re.compile(r"(?:vector|matrix)\s+(\w+)(?:\s*[x×]\s*(\w+))?")
_NONZERO = re.compile(r"-?[\d.]*[1-9][\d.]*")
_UNKNOWNS = (r"\kappa", r"\chi", r"\xi", r"\upsilon")


class Strength(NamedTuple):
    failure: Judgement | None = None  # when it shows nothing
    limit: Limit | None = None


def strength(
    examiner: Examiner, subject: Formula, test: Test, condition: Formula, text: str, *, has_refuted: bool
) -> Strength:
    """For a subject that meets its condition, which may have refuted another. `text` is the exercise's, if at hand."""

    def verdicts(wrong: Iterable[str]) -> set[str]:
        found: set[str] = set()
        for tex in wrong:
            judgement = examiner.against(formula(tex), test, condition)
            found.add("holds" if judgement.holds else judgement.verdict)
            if "refuted" in found:
                break
        return found - {"undecided"}

    if _restates(examiner, subject, test, condition, text):
        return Strength(REPEATS)
    if test == "equals" and (_is_comparison(subject) or _has_unchecked_middle(examiner, subject)):
        return Strength(limit="bound")
    if test in ("implies", "holds"):
        tokens = subject.tokens
        near = verdicts(spoiling.spoiled(tokens, spoiling.SHIFTS)) or verdicts(spoiling.miscopied(tokens))
        if "refuted" not in near and test == "implies" and _always_holds(examiner, subject, condition):
            return Strength(BLIND)
        if "refuted" not in near and near | verdicts(spoiling.spoiled(tokens, [spoiling.SCALED])) == {"holds"}:
            far = (*spoiling.spoiled(tokens, spoiling.FAR), *spoiling.miscopied(tokens))
            is_bound = has_refuted or "refuted" in verdicts(far)
            return Strength(limit="bound") if is_bound else Strength(BLIND)
    statement = "" if test == "itself" else HOLE.sub(lambda _: f" {subject.tex} ", condition.tex)
    is_case = (
        _fixes_a_symbol(examiner, subject)
        or _solves_for_a_symbol(examiner, subject, text)
        or _fixes_a_size(examiner, symbols_in(subject.tex, statement), text)
    )
    return Strength(limit="case" if is_case else None)


def _always_holds(examiner: Examiner, subject: Formula, condition: Formula) -> bool:
    return examiner.informed([condition.tex], subject.tex).claim(condition.tex).holds


def _is_comparison(subject: Formula) -> bool:
    """`equals` looks at the last side alone, so it cannot tell `x<3` from `x>3`."""
    inside = {token for side in sides(subject.tokens) for token in side}
    return any(token.text in RELATIONS - {"=", r"\equiv"} and token not in inside for token in subject.tokens)


def _has_unchecked_middle(examiner: Examiner, subject: Formula) -> bool:
    """Nor does it see the 5 in `y=5, z=3`, or in `y=5=3`."""
    later = [join(tuple(side)) for side in sides(subject.tokens)[1:]]
    return len(later) > 1 and not examiner.claim("=".join(later)).holds


def renames(examiner: Examiner, quote: Formula, correction: Formula) -> bool:
    """Does a correction change the left side too, which `equals` does not look at, and is that not shown true?"""
    old, new = ([spelling(side) for side in sides(each.tokens)[:-1]][:1] for each in (quote, correction))
    return bool(new) and new != old and not examiner.claim(correction.tex).holds


def _restates(examiner: Examiner, subject: Formula, test: Test, condition: Formula, text: str) -> bool:
    """As `41+0` does 41: the condition holds the answer, and would be met by anything that stood in its place."""
    value = spoiling.last_side(subject.tokens)
    unknown = next((name for name in _UNKNOWNS if name not in f"{condition.tex}{examiner.setting}{text}"), None)
    general = unknown and spoiling.with_unknown(condition.tokens, value, unknown)
    if not (unknown and general) or test == "itself":
        return False
    if test == "equals":
        return not _is_posed(condition.tokens, text) and examiner.claim(f"{unknown}={general}").holds
    # A problem's equation may well hold a symbol, a zero or a root of its own, and only the text can tell.
    if not (text and _NONZERO.fullmatch(join(tuple(value)))):
        return False
    if any(_is_posed(side, text) for side in sides(condition.tokens) if len(side) > len(value) + 1):
        return False
    anything = formula(spoiling.with_unknown(subject.tokens, value, unknown) or unknown)
    return examiner.against(anything, test, formula(general)).holds


def _is_posed(tokens: Sequence[Token], text: str) -> bool:
    return spelling(tokens).replace(" ", "") in re.sub(r"\\(?:left|right|cdot|times|,)|\s", "", text)


def _solves_for_a_symbol(examiner: Examiner, subject: Formula, text: str) -> bool:
    """As `assume: n-2=0` does for the answer 2n, unless the text has that equation too."""
    free = symbols_in(join(tuple(spoiling.last_side(subject.tokens))))
    assumed = (formula(tex) for tex in examiner.setting.assume)
    equations = (each for each in assumed if len(sides(each.tokens)) > 1 and not _is_comparison(each))
    return any(
        len(symbols := symbols_in(each.tex)) == 1 and symbols <= free and not _is_posed(each.tokens, text)
        for each in equations
    )


def _fixes_a_symbol(examiner: Examiner, subject: Formula) -> bool:
    """Do the notes give one value, or one matrix, to a symbol of the answer that the question leaves free?"""
    setting, posed = examiner.setting, {each.name for each in examiner.givens}
    own = [each for each in definitions_in((*setting.let, *setting.assume)) if each.name not in posed]
    fixed = {each.name for each in own if not each.is_function and (not each.uses or "matrix}" in each.tex)}
    aliases = dict(setting.same)
    symbols = {aliases.get(name, name) for name in symbols_in(subject.tex)} | symbols_in(subject.tex)
    return any(each.name in fixed for each in needed(symbols, own))


def _fixes_a_size(examiner: Examiner, symbols: set[str], text: str) -> bool:
    """Do the notes give a vector or a matrix a size that the text does not?"""
    symbols = symbols.union(*(each.uses for each in needed(symbols, list(definitions_in(examiner.setting.let)))))
    posed = {each.name for each in examiner.givens}
    for name, description in examiner.setting.symbols:
        size = _SIZE.search(description)
        if size and any(part and part.isdecimal() for part in size.groups()) and symbols_in(name) & (symbols - posed):
            stated = (
                rf"{size[1]}\W*(?:x|×|times|by)\W*{size[2]}"
                if size[2]
                else rf"R\W*\^\W*{size[1]}|{size[1]}\W*(?:dim|维)"
            )
            if not re.search(stated, text):
                return True
    return False
