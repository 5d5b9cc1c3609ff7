"""The numbers and units of siunitx, in plain TeX."""

import re

from manual.tex.vocabulary import pairs

_SYMBOLS = pairs(
    """
    femto f  pico p  nano n  micro µ  milli m  centi c  deci d  deca da  hecto h  kilo k  mega M  giga G  tera T  peta P
    metre m  meter m  second s  gram g  kilogram kg  ampere A  kelvin K  mole mol  candela cd  hertz Hz  newton N
    pascal Pa  joule J  watt W  coulomb C  volt V  farad F  ohm Ω  siemens S  weber Wb  tesla T  henry H  lumen lm
    lux lx  becquerel Bq  gray Gy  sievert Sv  katal kat  radian rad  steradian sr  litre L  liter L  minute min  hour h
    day d  tonne t  hectare ha  electronvolt eV  dalton Da  astronomicalunit au  angstrom Å  bel B  decibel dB  neper Np
    degree °  arcminute ′  arcsecond ″  degreeCelsius °C  celsius °C  percent \\%  byte B  um µm  us µs  ug µg  uA µA
    uF µF  uL µL  kohm kΩ  Mohm MΩ
    """
)
_PREFIXES = frozenset(list(_SYMBOLS)[: list(_SYMBOLS).index("metre")])
_POWERS_BEFORE = {"square": "2", "cubic": "3"}
_POWERS_AFTER = {"squared": "2", "cubed": "3"}
_UNIT_PART = re.compile(r"(?:\^|\\tothe)\s*(?:\{([^{}]*)\}|(\w))|\\([A-Za-z]+)|(/)|(\\%|[^\s\\^/.~{}]+)")
_NUMBER = re.compile(r"([-+]?[\d.,]*)(?:\((\d+)\))?(?:[eEdD]\+?(-?)0*(\d+))?")


def number(typed: str) -> str:
    typed = re.sub(r"\s|\\,", "", typed)
    parts = _NUMBER.fullmatch(typed)
    if not parts:
        return typed.replace("+-", "\\pm ").replace("x", "\\times ")
    digits = parts[1].replace(",", ".")
    if parts[2]:  # an uncertainty in the last digits
        places = len(digits.partition(".")[2])
        spread = parts[2].zfill(places + 1)
        digits = f"({digits}\\pm {spread[:-places]}.{spread[-places:]})" if places else f"({digits}\\pm {spread})"
    if not parts[4]:
        return digits
    return digits + "\\times " * bool(digits.strip("+-")) + f"10^{{{parts[3]}{parts[4]}}}"


def unit(typed: str) -> str:
    """Upright, with a slash for `\\per`, and with its powers outside the text."""
    spelt = prefix = power = ""
    for part in _UNIT_PART.finditer(typed):
        name = part[3] or ""
        if exponent := part[1] or part[2] or _POWERS_AFTER.get(name):
            spelt += f"\0{exponent}\0"
        elif name == "per" or part[4]:
            spelt += "/" if spelt else "1/"
        elif name in _POWERS_BEFORE:
            power = f"\0{_POWERS_BEFORE[name]}\0"
        elif name in _PREFIXES:
            prefix = _SYMBOLS[name]
        elif name != "cdot":
            spelt += " " * (spelt[-1:] not in "/") + prefix + (part[5] or _SYMBOLS.get(name, name)) + power
            prefix = power = ""
    if spelt in ("°", "\\%"):
        return spelt.replace("°", "^{\\circ}")
    pieces = enumerate(spelt.split("\0"))
    return "".join(f"^{{{piece}}}" if index % 2 else f"\\text{{{piece}}}" for index, piece in pieces if piece)


def quantity(value: str, typed_unit: str) -> str:
    spelt = unit(typed_unit)
    return number(value) + "\\," * spelt.startswith("\\text") + spelt


def angle(typed: str) -> str:
    parts = zip(typed.split(";"), ("^{\\circ}", "'", "''"), strict=False)
    return "".join(number(value) + sign for value, sign in parts if value.strip())
