"""Checked texts with verdicts of a test's own choosing, and ways to read what was rendered."""

import re
import shutil
import subprocess
from html import unescape

import pytest
from msgspec.structs import replace

from manual.model.findings import CheckedStep, CheckedText, Erratum, Exercise, Prose
from manual.model.verdicts import Counterexample, Judgement, Step, Value, Words
from manual.read import read_inlines, read_text
from manual.render import RenderOptions, render

PROVED = Judgement("proved", Words("by algebra", "代数恒等"), reading="((a + b) * 2)")
REFUTED = Judgement(
    "refuted",
    Words("the sides differ", "两边不等"),
    counterexample=Counterexample(((Value("x", "x"), Value("3", "3")),), Value("16", "16"), Value("10", "10")),
)
UNDECIDED = Judgement("undecided", Words("too hard", "太难"))

TEXT = r"""# Squares

## Exercise 1.1

Expand the square of a sum.

**Solution.** We get $(x+1)^2=x^2+1$, and also $2(a+b)=2a+2b$.

Nothing more is needed.

## Exercise 1.2

求一条抛物线的顶点。

**解：** 配方得 $t^2+2t=(t+1)^2-1$，所以顶点在左侧。
"""

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext (poppler-utils) is not installed")


def span(source, quote):
    return source.index(quote), source.index(quote) + len(quote)


def step(source, quote, judgement, **more):
    start, end = span(source, quote)
    return CheckedStep(Step(start, end, start + quote.index("="), quote, judgement), 1, quote, **more)


def erratum(source, quote="(x+1)^2=x^2+1", **changes):
    backed = Erratum(
        kind="step",
        quote=quote,
        correction="(x+1)^2=x^2+2x+1",
        shown_quote=read_inlines(f"${quote}$"),
        shown_correction=read_inlines("$(x+1)^2=x^2+2x+1$"),
        why=Prose(read_inlines("The cross term is missing."), read_inlines("漏掉了交叉项。")),
        span=span(source, quote),
        line=1,
        original=REFUTED,
        corrected=PROVED,
        test="itself",
    )
    return replace(backed, **changes)


def checked(source, steps=(), errata=(), file="text.md"):
    return with_findings(read_text(source, file), steps, errata)


def with_findings(document, steps=(), errata=()):
    exercises = []
    for section in document.sections:
        own_steps = tuple(each for each in steps if section.start <= each.step.at < section.end)
        own_errata = tuple(each for each in errata if section.start <= each.span[0] < section.end)
        status = "corrected" if own_errata else "steps-hold" if own_steps else "unchecked"
        exercises.append(Exercise(section, status, own_steps, errata=own_errata))
    return CheckedText(document, tuple(exercises))


def squares(**changes):
    steps = [
        step(TEXT, "(x+1)^2=x^2+1", REFUTED, annotated=True),
        step(TEXT, "2(a+b)=2a+2b", PROVED),
        step(TEXT, "t^2+2t=(t+1)^2-1", PROVED),
    ]
    return checked(TEXT, steps, [erratum(TEXT, **changes)])


def build(out, text, formats, **options):
    return render(text if isinstance(text, list) else [text], out, formats.split(), RenderOptions(**options))


def pdf_text(out, *flags):
    done = subprocess.run(["pdftotext", *flags, out / "manual.pdf", "-"], capture_output=True, check=True)
    return done.stdout.decode()


def words(out, kind):
    """What a reader of one format sees, with white space made plain."""
    if kind == "pdf":
        text = pdf_text(out)
    elif kind == "html":
        text = unescape(re.sub("<[^>]*>", "", (out / "html/index.html").read_text("utf-8")))
    else:
        text = "".join(file.read_text("utf-8") for file in sorted(out.glob(f"*.{kind}")))
    return " ".join(text.split())


FORMATS = [pytest.param("pdf", marks=needs_poppler), "html", "md", "tex"]
