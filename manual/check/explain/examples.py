"""A failing point and its values, spelt for a terminal and for a page."""

from __future__ import annotations

import re
from collections.abc import Sequence

from flint import fmpq

from manual.maths import values
from manual.maths.evaluate.draws import Key
from manual.maths.evaluate.sampling import Point
from manual.maths.trial import Sample
from manual.model.verdicts import Counterexample, Value
from manual.syntax.notation import plain

MAX_SHOWN = 16


def counterexample(sample: Sample) -> Counterexample:
    digits = 6
    while (left := shown(sample.left, digits)) == (right := shown(sample.right, digits)) and digits < 48:
        digits *= 2
    return Counterexample(_point(sample.point), left, right)


def _point(point: Point) -> tuple[tuple[Value, Value], ...]:
    families: dict[str, list[Key]] = {}
    for key in point.values:
        families.setdefault(key[0], []).append(key)
    found = []
    for name, keys in sorted(families.items()):
        keys.sort(key=lambda key: key[1])
        if name in point.world.random:
            found.append((Value(plain(name), name), _listed([point.values[key] for key in keys], "{", "}")))
        else:
            found += [(_member(key), shown(point.values[key])) for key in keys]
    for name, table in point.tables.items():
        tex = f"{name}({','.join(table.names)})"
        found.append((Value(plain(tex), tex), _listed(list(table.cells.values()), "(", ")")))
    return tuple(found)


def _member(key: Key) -> Value:
    name, indices = key
    listed = ",".join(map(str, indices))
    tex = (
        f"{{{name[:-3]}}}^{{({listed})}}" if name.endswith("^[]") else f"{name[:-2]}_{{{listed}}}" if indices else name
    )
    is_tex = not re.search(r"(?<!\^\{)\(|[∂′]", name)
    return Value(plain(tex), tex if is_tex else f"\\text{{{plain(tex).replace('_', ' ').replace('^', ' ')}}}")


def _listed(cells: Sequence[values.Value], opener: str, closer: str) -> Value:
    parts = [shown(cell) for cell in cells[:MAX_SHOWN]] + [Value("…", "\\dots")] * (len(cells) > MAX_SHOWN)
    escape = "\\" * (opener == "{")
    return Value(
        opener + ", ".join(part.text for part in parts) + closer,
        f"\\left{escape}{opener}{','.join(part.tex for part in parts)}\\right{escape}{closer}",
    )


def shown(value: values.Value, digits: int = 6) -> Value:
    if isinstance(value, values.Infinite):
        return Value("-" * (value.sign < 0) + "∞", "-" * (value.sign < 0) + "\\infty")
    if isinstance(value, values.Identity):
        scale = shown(value.scale, digits)
        return Value(scale.text + "·I", scale.tex + "I")
    if values.is_matrix(value):
        rows = [[shown(cell, digits) for cell in row] for row in value.tolist()]
        text = "; ".join(", ".join(cell.text for cell in row) for row in rows)
        tex = "\\\\".join("&".join(cell.tex for cell in row) for row in rows)
        return Value(f"[{text}]", f"\\begin{{pmatrix}}{tex}\\end{{pmatrix}}")
    if type(value) is fmpq and value.height_bits() < (64 if value.q == 1 else 14):
        sign = "-" * (value < 0)
        return Value(str(value), str(value) if value.q == 1 else f"{sign}\\frac{{{abs(value.p)}}}{{{value.q}}}")
    number = values.ball(value)
    text = _decimal(number.real, digits)
    if not number.imag.contains(0):
        text = f"{text}+{_decimal(number.imag, digits)}i".replace("+-", "-").removeprefix("0+")
    mantissa, _, exponent = text.partition("e")
    return Value(text, f"{mantissa}\\times10^{{{int(exponent)}}}" if exponent.lstrip("+-").isdigit() else text)


def _decimal(number: values.Value, digits: int) -> str:
    if number.contains(0):
        return "0"
    mantissa, mark, exponent = str(number.mid().str(digits, radius=False)).partition("e")
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + mark + exponent
