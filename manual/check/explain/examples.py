"""A failing point and its values, spelt for a terminal and for a page."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from flint import fmpq
from msgspec.structs import replace

from manual.check.explain.reasons import reason
from manual.check.explain.spelling import primed, spell
from manual.check.explain.typesetting import as_value, term_tex
from manual.check.reading.readings import Reading
from manual.maths import term as t
from manual.maths import values
from manual.maths.evaluate.draws import Key
from manual.maths.evaluate.evaluator import Budget, Evaluator
from manual.maths.evaluate.sampling import Point
from manual.maths.relations import ORDERS
from manual.maths.topics.probability import Table
from manual.maths.trial import Sample
from manual.model.undecidable import Undecidable
from manual.model.verdicts import Counterexample, Value, Words, set_off
from manual.syntax.notation import plain

MAX_SHOWN = 16
MAX_CELLS = 81
MAX_SIDE = 160  # characters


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
        found += _chances(name, table)
    return tuple(found)


def _chances(name: str, table: Table) -> Iterator[tuple[Value, Value]]:
    """Each cell under its own event: x is the outcome that the formula speaks of, and x' and x'' are the others."""
    for row, share in islice(table.cells.items(), MAX_CELLS):
        events = (variable + "'" * outcome for variable, outcome in zip(table.names, row, strict=True))
        tex = f"{name}({','.join(events)})"
        yield Value(plain(tex), tex), shown(share)


def with_sides(example: Counterexample, reading: Reading) -> Counterexample:
    """Say which expression has which value, since they need not be the two sides that the text prints."""
    goal, claim = reading.goal, reading.claim
    if goal.world.is_termwise:  # the values are those of what stands under the signs
        return example
    if reading.definitions:
        left, right = as_value(claim.left), as_value(claim.right)
    else:
        left, right = (Value(spell(side), term_tex(side)) for side in (goal.left, goal.right))
    return replace(example, sides=(left, right), relation=goal.relation)


def with_functions(example: Counterexample, point: Point, reading: Reading) -> Counterexample:
    """An unknown function is one of ours, so a reader needs its values to work the sides out."""
    found = []
    for term in islice(dict.fromkeys(_function_values(reading.goal.left, reading.goal.right)), MAX_SHOWN):
        with suppress(values.Undefined, Undecidable):
            found.append((Value(spell(term), term_tex(term)), shown(Evaluator(point, Budget()).value(term))))
    return replace(example, point=(*example.point, *found))


def _function_values(*terms: t.Term) -> Iterator[t.Term]:
    """Under a sum or an integral, a function has no one value."""
    for term in terms:
        core = term
        while isinstance(core, t.Derivative):
            core = core.parts[0]
        if isinstance(core, t.Call) or (isinstance(core, t.At) and primed(core)):
            yield term
        elif not isinstance(term, t.Binder | t.Antiderivative):
            yield from _function_values(*term.parts)


def in_words(example: Counterexample) -> Words:
    """The one sentence that the terminal, a box and a popup all give. A terminal has no room for a long side."""
    is_short = example.sides and all(len(side.text) <= MAX_SIDE for side in example.sides)
    said = _sentence(example if is_short else replace(example, sides=None), lambda value: value.text)
    return replace(said, typeset=_sentence(example, lambda value: set_off(value.tex)))


def _sentence(example: Counterexample, spelt: Callable[[Value], str]) -> Words:
    left, right = spelt(example.left), spelt(example.right)
    if not example.sides:
        said = reason("differs", left, right)
    else:
        # A side that is a number is its own value.
        pairs = zip(example.sides, (example.left, example.right), strict=True)
        named = [(spelt(side), spelt(value)) for side, value in pairs if side.text != value.text]
        if len(named) == 2:
            said = reason("both-are" if left == right else "values", *named[0], *named[1])
        elif named and example.relation == "=":
            said = reason("value-not", *named[0], right if named[0][1] == left else left)
        else:
            said = reason("value", *named[0]) if named else Words()
        if example.relation in ORDERS or example.relation == "\\ne" or not said.en:
            sign = example.relation
            claimed = spelt(
                Value(
                    f"{example.left.text} {plain(sign)} {example.right.text}",
                    f"{example.left.tex} {sign} {example.right.tex}",
                )
            )
            false = reason("false", claimed)
            said = Words(f"{said.en}, and {false.en}", f"{said.zh}，而 {false.zh}") if said.en else false
    point = [spelt(Value(f"{name.text} = {value.text}", f"{name.tex}={value.tex}")) for name, value in example.point]
    if not point:
        return said
    return Words(reason("at", ", ".join(point), said.en).en, reason("at", "，".join(point), said.zh).zh)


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
        plain, tex = {1: ("", ""), -1: ("-", "-"), 0: ("±", "\\pm")}[value.sign]
        return Value(plain + "∞", tex + "\\infty")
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
