import pytest

from manual.syntax.chains import expressions
from manual.syntax.cores import core


@pytest.mark.parametrize(
    ("sides", "expected"),
    [
        ("a+bc+d, d+cb+a", "bc, cb"),
        (r"A\cdot(x+y)\cdot B, A\cdot(y+z)\cdot B", "x, z"),
        (r"\frac{e^{x-1}}{n}, \frac{e^{y}}{n}", "x-1, y"),
        ("ABC, CBA", None),
        ("(a-b)^2, (b-a)^2", None),
        (r"\cos(x), \cos(-x)", None),
        (r"\int_{-1}^1 f(x)dx, \int_{-1}^1 f(-x)dx", None),
        (r"a\pm b\pm c, a\pm b\mp c", None),
    ],
)
def test_only_what_keeps_a_difference_comes_off(sides, expected):
    assert core(*expressions(sides)) == (expected and expressions(expected))
