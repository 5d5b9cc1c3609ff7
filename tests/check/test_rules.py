"""Every named rule earns its place: without it, its case gets the other verdict."""

from typing import get_args

import pytest
from checking import verdicts

from manual.check.decide.evidence import EVIDENCE
from manual.check.decide.excuses import EXCUSES
from manual.check.reading.meaning import RULES
from manual.syntax.tree import Form

# A slip that only this evidence shows, and a near relation that is no slip.
SHOWN = {
    "all-numbers": ("So $6\\times7=43$.", "So $6\\times m=43$."),
    "one-edit": (r"So $2(f(x)-g(y))+f(y)=2f(x)+2g(y)+f(y)$.", r"So $2(f(x)-g(y))+f(y)=2f(x)+2g(x)+f(y)$."),
    "worked-out": (r"So $\frac{d}{dx}(x\sin x)=\cos x$.", r"So $x\sin x=\cos x$."),
    "rewriting": ("Expanding, $(u+v)^3=u^3+v^3$.", "We need $(u+v)^3=u^3+v^3$."),
    "law-of-chance": (r"So $P(A|B)=\frac{P(B|A)P(B)}{P(A)}$.", r"So $P(A|B)=P(A)$."),
    "general-inequality": (r"By the AM-GM inequality, $u+v\ge3\sqrt{uv}$.", r"So $u+v\ge3\sqrt{uv}$."),
    "for-all": (r"For all $t\ne0$, $|t|/t=1$.", r"For all $t\ne0$ to the right, $|t|/t=1$."),
    "odd-one-out": (
        r"So $(x+1)(x+4)=x^3+x=x^2+5x+4$. In the figure, $x=2$.",
        r"So $(x+1)(x+4)=x^3+x=7x+4$. In the figure, $x=2$.",
    ),
}
# A text that only this rule spares, and one like it that the rule must not spare.
SPARED = {
    "sets-a-constant": (r"Roughly, $\pi=3+\frac12$ will do, and so $2\pi=7$.", r"So $2\pi=3+\frac12$."),
    "other-values": (
        "Let $k=2$. Later we take $k=5$. So $y=k+1=3+1$.",
        "Let $k=5$. So $y=k+1=3+1$.",
    ),
    "equation-again": ("Let $x=4$. Next, $3x+1=7$.", "Let $m=4$. Next, $3m+1=7$."),
    "to-be-solved": ("So $2(x+1)=3x+2$, and hence $x=0$.", "So $2(x+1)=3x+2$."),
    "absurdity": ("So $3=4$.", "So $1+2=4$."),
    "pair-of-lists": ("Sorted, $(3,1)=(1,3)$.", "So $2(3,1)=(2,6)$."),
    "matrix-operation": (
        r"In echelon form, $2\begin{pmatrix}1&2\\0&3\end{pmatrix}=\begin{pmatrix}2&4\\0&1\end{pmatrix}$.",
        r"So $2\begin{pmatrix}1&2\\0&3\end{pmatrix}=\begin{pmatrix}2&4\\0&1\end{pmatrix}$.",
    ),
    "other-notation": (r"So $60-25\%=45$.", r"So $60-25\%=50$."),
    "other-units": (r"It lasts $2\times60=2$ hours.", r"It lasts $2\times60=3$ hours."),
    "cut-to-a-whole": ("There are $100/7=14$.", "There are $100/7=12$."),
    "congruence": ("Work modulo 9. Then $7+5=3$.", "Work modulo 9. Then $7+5=4$."),
    "clipped": ("After clipping, $3+4=5$.", "After adding, $3+4=5$."),
    "other-base": ("Work in octal. Then $6+5=13$.", "Work in octal. Then $6+5=14$."),
    "roughly-right": (r"Roughly, $31\times33=1000$.", r"Roughly, $31\times33=2000$."),
    "running-total": (r"So $3+4=7\times2=14$.", r"So $3+4=8\times2=16$."),
    "known-value": ("So $w=u^2+v^2+uv=4+uv$ and $u^2+v^2+uv+u+v=4+uv+u+v=m$.", "So $w=(u+v)^2=u^2+v^2+uv$."),
    "dropped-terms": ("Expanding to first order, $(1+h)^3=1+3h$.", "Expanding, $(1+h)^3=1+3h$."),
    "orthogonal": (r"So $m=\|3u+4w\|^2=\|3u\|^2+\|4w\|^2$.", r"Expanding, $m=\|3u+4w\|^2=\|3u\|^2+\|4w\|^2$."),
    "cited": (
        r"Putting in (3.2), $w=(u+v)^2=u^2+v^2+uv$.",
        r"Multiplying, $w=(u+v)^2=u^2+v^2+uv$.",
    ),
    "resumed": (
        "$$2a(a+1)-3(a-4)$$\n\nWe start with the first bracket alone:\n\n$$=2a^2+2a$$",
        "$$2a(a+1)-3(a-4)$$\n\nExpanding:\n\n$$=2a^2+2a$$",
    ),
    "symmetry": (
        r"So $2(h(-t)+g(t))=2h(t)+2g(t)$.",
        r"So $2(h(t)-t)=2h(t)+2t$.",
    ),
    "restricted": (
        r"The vectors $u$ and $v$ are perpendicular. Expanding, $\|u+v\|^2=\|u\|^2+\|v\|^2$.",
        r"The vectors $p$ and $q$ are perpendicular. Expanding, $\|u+v\|^2=\|u\|^2+\|v\|^2$.",
    ),
}


def test_every_rule_has_its_cases():
    assert (SHOWN.keys(), SPARED.keys()) == (EVIDENCE.keys(), EXCUSES.keys())


def test_every_form_of_notation_has_a_meaning():
    assert RULES.keys() == {form for group in get_args(Form) for form in get_args(group)}


@pytest.mark.parametrize("name", SHOWN)
def test_evidence(name, monkeypatch):
    slip, innocent = SHOWN[name]
    assert "refuted" in verdicts(slip)
    assert "refuted" not in verdicts(innocent)
    monkeypatch.delitem(EVIDENCE, name)
    assert "refuted" not in verdicts(slip)


@pytest.mark.parametrize("name", SPARED)
def test_excuse(name, monkeypatch):
    innocent, slip = SPARED[name]
    assert "refuted" in verdicts(slip)
    assert "refuted" not in verdicts(innocent)
    monkeypatch.delitem(EXCUSES, name)
    assert "refuted" in verdicts(innocent)
