"""Claims of the notes, which are asserted for all admissible values."""

import math

import pytest

from manual.check import curve, judge, judge_implication, setting_errors
from manual.check.decide import backstop
from manual.maths.evaluate.evaluator import Evaluator
from manual.model.verdicts import Setting

REGRESSION = Setting(
    symbols=(("X", "matrix D x N"), ("y", "vector N"), ("w", "vector D"), ("R", "diagonal matrix N x N"))
)
STATIONARY = r"\nabla_w (y-X^Tw)^TR(y-X^Tw)=0"
KERNEL = Setting(
    symbols=(("K", "odd integer >= 1"), ("D", "integer >= 1"), ("L", "integer >= 1"), ("P", "real >= 0")),
    assume=(r"L\ge KD",),
)


@pytest.mark.parametrize(
    ("claim", "setting", "verdict"),
    [
        (r"\sqrt{x^2}=x", Setting(), "refuted"),
        (r"\sqrt{x^2}=x", Setting(symbols=(("x", "positive"),)), "tested"),
        (r"x^2>0", Setting(), "refuted"),
        (r"1+1=2=3", Setting(), "refuted"),
        (r"g'(x)=2xe^{x^2}", Setting(let=(r"g(x)=e^{x^2}",)), "proved"),
        (r"\sum_{i=1}^4[t_i=2]=2", Setting(let=("t=(1,2,2,3)",)), "proved"),
        (r"p(x|y)=p(x)", Setting(), "refuted"),
        (r"p(x|y)=p(x)", Setting(assume=("p(x,y)=p(x)p(y)",)), "proved"),
        (r"\int_{-\infty}^{\infty}x^2p(x)\,dx=s^2", Setting(let=(r"p(x)=\mathcal{N}(x;0,s^2)",)), "proved"),
        (r"U^TU=I", Setting(symbols=(("U", "orthogonal matrix D x M"),), assume=(r"M\le D",)), "proved"),
        (r"\lim_{t\to0^+}-\ln t=\infty", Setting(), "tested"),
        (r"Xy=X^Ty", REGRESSION, "refuted"),
        (r"L_{ii}=S_{ii}+s", Setting(symbols=(("S", "matrix M x M"), ("s", "real")), let=("L=S+sI",)), "tested"),
        (r"x+", Setting(), "undecided"),
        (r"n=2", Setting(assume=("n>3", "n<1")), "undecided"),
        (r"\sum_{k=1}^nw_kp(x|k)=\sum_{j=1}^nw_jp(x|j)", Setting(), "proved"),
    ],
)
def test_claims(claim, setting, verdict):
    assert judge(claim, setting).verdict == verdict


@pytest.mark.parametrize(
    ("premise", "conclusion", "setting", "verdict"),
    [
        (r"w=(XRX^T)^{-1}XRy", STATIONARY, REGRESSION, "proved"),
        (r"w=(XX^T)^{-1}Xy", STATIONARY, REGRESSION, "refuted"),
        (r"2P=(K-1)D", r"L+2P-(K-1)D=L", KERNEL, "proved"),
        # It holds for K = 1, the only size that small values of L allow.
        (r"P^2=(K-1)D", r"L+2P-(K-1)D=L", KERNEL, "refuted"),
        (r"x^2=4", r"x=2", Setting(), "refuted"),
        (r"x^2=-1", r"x=5", Setting(), "undecided"),
    ],
)
def test_implications(premise, conclusion, setting, verdict):
    assert judge_implication(premise, conclusion, setting).verdict == verdict


def test_a_curve_has_gaps_where_it_has_no_value():
    name, heights = curve(r"\ln t", Setting(), [-1.0, 1.0, math.e])
    assert (name, heights) == ("t", [None, 0.0, pytest.approx(1.0)])
    assert curve("x+y", Setting(), [0.0]) is None


def test_each_unusable_entry_of_a_setting_is_named():
    setting = Setting(symbols=(("x", "whole"), ("x+y", "real"), ("n", "integer > 0")), let=("a+b=c+d",), assume=("x>",))
    assert [entry for entry, _ in setting_errors(setting)] == ["x", "x+y", "a+b=c+d", "x>"]


def test_what_the_clock_stops_is_undecided_and_never_cached(monkeypatch):
    def endless():
        while True:
            pass

    monkeypatch.setattr(backstop, "SECONDS", 0.01)
    stopped = backstop.guarded(endless, lambda judgement: judgement)
    assert stopped.verdict == "undecided"
    assert stopped.is_cut_short
    assert not judge("1=1").is_cut_short


def test_a_costly_claim_that_comes_again_is_not_evaluated_again_unless_its_setting_differs(monkeypatch):
    claim = r"\sum_{k=1}^{9}\sqrt{(x+k)^2}\sin(kx)=\sum_{k=1}^{9}(x+k)\sin(kx)"
    positive, real = (Setting(symbols=(("x", kind),)) for kind in ("real > 0", "real"))
    first = judge(claim, positive)
    assert first.verdict == "tested"
    with monkeypatch.context() as patch:
        patch.delattr(Evaluator, "value")
        assert judge(claim, positive) == first
    assert judge(claim, real).verdict == "refuted"


@pytest.mark.parametrize(
    "claim",
    [
        r"\frac{d}{dx}\int_1^x\frac{1}{t^3}\,dt=\frac{1}{x^3}",
        r"\frac{d}{dx}\int_0^\infty e^{-xt}\,dt=-\frac{1}{x^2}",
        r"\frac{d}{dx}\ln|x|=\frac{1}{x}",
        r"\frac{d}{dx}|x|e^{x^3}=(1+3x^3)e^{x^3}",
    ],
)
def test_a_steep_function_is_not_refuted_by_the_error_of_its_derivative(claim):
    setting = Setting(symbols=(("x", "real > 0"),))
    assert judge(claim, setting).holds
    assert judge(claim + "+x", setting).verdict == "refuted"


@pytest.mark.parametrize(
    "claim",
    [
        r"\int_0^1\max(0,t-0.999)\,dt=0.0000005",
        r"\sum_{k=0}^\infty\binom{k}{30}2^{-k}=2",
        r"\lim_{t\to\infty}\frac{\ln^{10}t}{t^{0.01}}=0",
        r"\lim_{t\to\infty}\frac{t}{t+10^{60}}=1",
        r"\frac{d}{dx}|x|\sin(x^5)=\sin(x^5)+5x^5\cos(x^5)",
    ],
)
def test_what_happens_between_or_beyond_the_samples_refutes_nothing(claim):
    assert judge(claim, Setting(symbols=(("x", "real > 0"),))).verdict != "refuted"


def test_bounds_that_leave_no_range_are_refused():
    ((name, why),) = setting_errors(Setting(symbols=(("n", "integer >= 2, <= 2"),)))
    assert (name, "no range" in why) == ("n", True)
