"""Named distributions, one row each: the density at a value, the mean and the variance, from the parameters."""

from collections.abc import Callable
from typing import NamedTuple

from manual.maths import term as t
from manual.maths.term import Term
from manual.maths.terms import HALF, ONE, PI, TWO, add, apply, minus, mul, number


class Law(NamedTuple):
    """Where texts differ in their parameters, each way is a row of its own under the same names."""

    names: str
    parameters: int
    density: Callable[..., Term]
    mean: Callable[..., Term]
    variance: Callable[..., Term]


def _over(top: Term, *bottom: Term) -> Term:
    return t.Quotient(top, mul(*bottom))


def _decay(exponent: Term) -> Term:
    return apply("exp", t.Negative(exponent))


def _squared(term: Term) -> Term:
    return t.Power(term, TWO)


def _trials(successes: Term, trials: Term, p: Term) -> Term:
    return mul(t.Power(p, successes), t.Power(minus(ONE, p), minus(trials, successes)))


def _gamma(x: Term, shape: Term, rate: Term) -> Term:
    return _over(mul(t.Power(rate, shape), t.Power(x, minus(shape, ONE)), _decay(mul(rate, x))), apply("gamma", shape))


def _by_scale(by_rate: Law) -> Law:
    """The same law, with the inverse of its last parameter."""

    def inverted(formula: Callable[..., Term]) -> Callable[..., Term]:
        return lambda *given: formula(*given[:-1], _over(ONE, given[-1]))

    return Law(by_rate.names, by_rate.parameters, *map(inverted, by_rate[2:]))


def beta_function(a: Term, b: Term) -> Term:
    return _over(mul(apply("gamma", a), apply("gamma", b)), apply("gamma", add(a, b)))


_EXPONENTIAL = Law(
    "Exp Exponential", 1, lambda x, r: _gamma(x, ONE, r), lambda r: _over(ONE, r), lambda r: _over(ONE, r, r)
)
_GAMMA = Law("Gam Gamma Ga", 2, _gamma, _over, lambda a, b: _over(a, b, b))
LAWS = (
    Law("Bern Bernoulli Ber", 1, lambda x, p: _trials(x, ONE, p), lambda p: p, lambda p: mul(p, minus(ONE, p))),
    Law(
        "Bin Binomial Binom B",
        2,
        lambda x, n, p: mul(apply("binom", n, x), _trials(x, n, p)),
        mul,
        lambda n, p: mul(n, p, minus(ONE, p)),
    ),
    Law(
        "Poiss Poisson Pois Poi Po P",
        1,
        lambda x, r: _over(mul(t.Power(r, x), _decay(r)), apply("factorial", x)),
        lambda r: r,
        lambda r: r,
    ),
    Law(
        "U Unif Uniform",
        2,
        lambda x, a, b: _over(ONE, minus(b, a)),
        lambda a, b: _over(add(a, b), TWO),
        lambda a, b: _over(_squared(minus(b, a)), number(12)),
    ),
    Law(
        "Beta Bet",
        2,
        lambda x, a, b: _over(_trials(minus(a, ONE), minus(add(a, b), TWO), x), beta_function(a, b)),
        lambda a, b: _over(a, add(a, b)),
        lambda a, b: _over(mul(a, b), _squared(add(a, b)), add(a, b, ONE)),
    ),
    _EXPONENTIAL,
    _by_scale(_EXPONENTIAL),
    _GAMMA,
    _by_scale(_GAMMA),
)


def laws_named(name: str, parameters: int) -> list[Law]:
    return [law for law in LAWS if name in law.names.split() and law.parameters == parameters]


def multivariate_normal(x: Term, mean: Term, covariance: Term, size: Term) -> Term:
    gap = minus(x, mean)
    distance = mul(HALF, t.Transpose(gap), t.Power(covariance, number(-1)), gap)
    return _over(_decay(distance), t.Power(mul(t.Power(mul(TWO, PI), size), apply("det", covariance)), HALF))
