"""Terms and their values, with no notation in between."""

import pytest
from flint import fmpq

from manual.maths import term as t
from manual.maths import values
from manual.maths.evaluate.evaluator import Budget, Evaluator
from manual.maths.evaluate.sampling import Point
from manual.maths.obligation import Obligation, World
from manual.maths.terms import INFINITY, ONE, TWO, ZERO, add, free_symbols, mul, number, substitute
from manual.maths.topics import units
from manual.maths.trial import Trial

K, N = t.Symbol("k"), t.Symbol("n")


def test_a_value_that_is_put_in_is_not_captured_by_an_index():
    series = substitute(t.Series(mul(K, N), "k", ONE, TWO), {"n": K})
    assert free_symbols(series) == {"k"}
    assert Evaluator(Point(World(), 0, "unit", {("k", ()): fmpq(10)}), Budget()).value(series) == 30


@pytest.mark.parametrize(("factor", "holds"), [(2, True), (3, False)])
def test_integrals_that_no_quadrature_can_take_are_compared_term_by_term(factor, holds):
    f = t.Call("f", (K,))
    left, right = t.Integral(add(f, f), "k", ZERO, INFINITY), mul(number(factor), t.Integral(f, "k", ZERO, INFINITY))
    with values.precision():
        assert Trial(Obligation("=", left, right, World(is_termwise=True)), Budget()).run(thorough=True).holds == holds


def test_a_unit_has_a_size_and_a_dimension():
    assert units.measure("km/h") == (fmpq(5, 18), {("[length]", 1), ("[time]", -1)})
    assert units.measure("平方千米") == (fmpq(10**6), {("[length]", 2)})
    assert units.dimension(add(t.Unit("m"), t.Unit("s"))) is None


@pytest.mark.parametrize("words", ["apples", "degC", "m^9^9^9", "__import__('os')", "per"])
def test_other_words_are_no_units(words):
    assert units.measure(words) is None
