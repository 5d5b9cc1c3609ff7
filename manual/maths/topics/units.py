"""Units of measure, as multiples of one base unit for each dimension."""

from __future__ import annotations

import re
from typing import NamedTuple

from flint import fmpq

_TABLE = {
    "length": "1 m meter metre 米, 1000 km kilometer kilometre 千米 公里, 1/100 cm centimeter centimetre 厘米, "
    "1/1000 mm millimeter millimetre 毫米, 1/10 dm 分米, 127/5000 in inch inches, 381/1250 ft foot feet, "
    "1143/1250 yd yard, 201168/125 mi mile",
    "time": "1 s sec second 秒, 1/1000 ms millisecond 毫秒, 60 min minute 分钟, 3600 h hr hour 小时, "
    "86400 day 天, 604800 week 周",
    "mass": "1 kg kilogram 千克 公斤, 1/1000 g gram 克, 1/1000000 mg milligram 毫克",
    "volume": "1 L l liter litre 升, 1/1000 mL ml milliliter millilitre 毫升",
    "money": "1 dollar 元, 1/100 cent",
    "": "12 dozen, 100 hundred, 1000 thousand, 10000 万, 1000000 million, 100000000 亿, 1000000000 billion",
}
_UNITS = {
    name: (fmpq(entry.split()[0]), dimension)
    for dimension, entries in _TABLE.items()
    for entry in entries.split(", ")
    for name in entry.split()[1:]
}
# Unrelated numbers stand for the base units, so that a quantity is one number.
_BASES = dict(zip(_TABLE, map(fmpq, (101, 103, 107, 109, 113, 1)), strict=True))
_PART = re.compile(r"(/|per )?\s*(square |cubic |平方|立方)?([^\s/^]+)(?:\^(-?\d))?\s*")
_POWERS = {"square ": 2, "cubic ": 3, "平方": 2, "立方": 3}
_PREFIXES = tuple(base**power for base in (1000, 1024) for power in range(1, 5))
_CONVERSIONS = (12, 24, 36, 60, 100, 144, 3600, 5280, 10_000, *_PREFIXES)


class Unit(NamedTuple):
    size: fmpq
    dimension: frozenset[tuple[str, int]]


def unit(words: str) -> Unit | None:
    size, dimension = fmpq(1), dict[str, int]()
    for divides, prefix, name, exponent in _PART.findall(words.strip(". ")):
        known = _UNITS.get(name) or (_UNITS.get(name.removesuffix("s")) if len(name) > 3 else None)
        if known is None:
            return None
        power = (-1 if divides else 1) * _POWERS.get(prefix, 1) * int(exponent or 1)
        size *= (known[0] * _BASES[known[1]]) ** power
        dimension[known[1]] = dimension.get(known[1], 0) + power
    return Unit(size, frozenset((name, power) for name, power in dimension.items() if name and power))


def is_conversion(ratio: fmpq) -> bool:
    """Could two numbers in this ratio be one quantity in two units?"""
    return ratio > 0 and max(ratio, 1 / ratio) in _CONVERSIONS
