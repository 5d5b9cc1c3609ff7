"""A plot's curves and ticks, placed in a unit square so that each format only has to draw lines."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from manual.model.document import Formula
from manual.model.findings import Plot
from manual.tex import formula

Stroke = list[tuple[float, float]]
_FAR = 1e100


@dataclass(frozen=True, slots=True)
class Drawing:
    """x runs to the right and y upwards, both from 0 to 1."""

    variable: Formula
    original: list[Stroke]
    correction: list[Stroke]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def draw(plot: Plot) -> Drawing | None:
    """None if there is nothing to see."""
    curves = [[y if y is not None and abs(y) < _FAR else None for y in ys] for ys in (plot.original, plot.correction)]
    ranges = [_range(values) for curve in curves if (values := sorted(y for y in curve if y is not None))]
    if not ranges or min(plot.xs) == max(plot.xs):
        return None
    left, right = min(plot.xs), max(plot.xs)
    low, high = min(low for low, _ in ranges), max(high for _, high in ranges)
    margin = (high - low) / 16 or abs(high) or 1
    low, high = low - margin, high + margin

    def strokes(ys: Sequence[float | None]) -> list[Stroke]:
        points = [
            (round((x - left) / (right - left), 4), round((y - low) / (high - low), 4))
            if y is not None and low <= y <= high
            else None
            for x, y in zip(plot.xs, ys, strict=True)
        ]
        runs = ([point for point in run if point] for _, run in groupby(points, bool))
        return [run for run in runs if len(run) > 1]

    return Drawing(
        formula(plot.variable), strokes(curves[0]), strokes(curves[1]), _ticks(left, right), _ticks(low, high)
    )


def _range(values: list[float]) -> tuple[float, float]:
    """All of the sorted values, but for a pole or a blow-up that would flatten the rest."""
    tenth = len(values) // 10
    low, high = values[tenth], values[-1 - tenth]
    reach = 2 * (high - low) or math.inf
    return max(values[0], low - reach), min(values[-1], high + reach)


def _ticks(low: float, high: float) -> list[tuple[float, str]]:
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 6.001 >= high - low)
    values = (index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1))
    return [(round((value - low) / (high - low), 4), f"{value:.6g}".replace("-", "−")) for value in values]
