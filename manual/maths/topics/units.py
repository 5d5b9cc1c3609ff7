"""Units of measure, from pint: each has a size in base units, and a dimension that both sides must share."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from flint import fmpq

from manual.maths import term as t
from manual.maths.terms import integer

_TRANSLATED = {
    **{"千米": "km", "公里": "km", "厘米": "cm", "毫米": "mm", "分米": "dm", "米": "m", "毫秒": "ms", "秒": "s"},
    **{"分钟": "min", "小时": "h", "天": "day", "周": "week", "千克": "kg", "公斤": "kg", "毫克": "mg", "克": "g"},
    **{"毫升": "mL", "升": "L", "元": "dollar", "平方": "square ", "立方": "cubic ", "·": " ", "\\cdot": " ", "\\": ""},
}
_COUNTS = {"dozen": 12, "hundred": 100, "thousand": 1000, "万": 10**4, "million": 10**6, "亿": 10**8, "billion": 10**9}
_MONEY = ("dollar = [money]", "cent = dollar / 100")
_SPELLING = re.compile(r"(?:[A-Za-zμΩ]{1,20}(?:\^-?\d)?[ /]{0,3}){1,6}")
# Other dimensions, and offsets as of temperatures, go with conventions that differ from text to text.
_DIMENSIONS = frozenset({"[length]", "[time]", "[mass]", "[current]", "[substance]", "[money]"})
_PREFIXES = tuple(base**power for base in (1000, 1024) for power in range(1, 5))
_CONVERSIONS = (12, 24, 36, 60, 100, 144, 3600, 5280, 10_000, *_PREFIXES)

Dimension = frozenset[tuple[str, int]]


class Measure(NamedTuple):
    size: fmpq
    dimension: Dimension


@cache
def _registry() -> Any:
    import pint  # It takes longer to load than most texts take to check.

    registry: Any = pint.UnitRegistry(non_int_type=Fraction, on_redefinition="ignore")
    for definition in _MONEY:
        registry.define(definition)
    return registry


def count(words: str) -> int | None:
    return _COUNTS.get(words.removesuffix("s"))


@cache
def measure(words: str) -> Measure | None:
    for spelling, name in _TRANSLATED.items():
        words = words.replace(spelling, name)
    if not _SPELLING.fullmatch(words := words.strip(". ")):
        return None
    try:
        quantity = _registry().Quantity(Fraction(1), words).to_base_units()
    except Exception:  # pint's parser raises errors of many kinds for words that are no units
        return None
    powers = dict(quantity.dimensionality)
    if not powers or not powers.keys() <= _DIMENSIONS or not isinstance(quantity.magnitude, Fraction | int):
        return None
    size = fmpq(quantity.magnitude.numerator, quantity.magnitude.denominator)
    return Measure(size, frozenset((name, int(power)) for name, power in powers.items()))


def dimension(term: t.Term) -> Dimension | None:
    """None where a symbol may have any, or the terms of a sum disagree."""
    match term:
        case t.Unit(name):
            return found.dimension if (found := measure(name)) else None
        case t.Number() | t.Constant() | t.Percent() | t.Apply():
            return frozenset()
        case t.Negative() | t.Add():
            each = set(map(dimension, term.parts))
            return each.pop() if len(each) == 1 else None
        case t.Product(factors):
            return _combined([(factor, 1) for factor in factors])
        case t.Quotient(top, bottom):
            return _combined([(top, 1), (bottom, -1)])
        case t.Power(base, exponent) if (times := integer(exponent)) is not None:
            return _combined([(base, times)])
    return None


def _combined(powers: list[tuple[t.Term, int]]) -> Dimension | None:
    total: Counter[str] = Counter()
    for term, times in powers:
        if (found := dimension(term)) is None:
            return None
        total.update({name: power * times for name, power in found})
    return frozenset((name, power) for name, power in total.items() if power)


def is_conversion(ratio: fmpq) -> bool:
    """Could two numbers in this ratio be one quantity in two units?"""
    return ratio > 0 and max(ratio, 1 / ratio) in _CONVERSIONS
