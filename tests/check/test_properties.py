"""Seeded properties of the parser and the checker, against Python's own fractions."""

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from manual.check import check_section, judge
from manual.model.undecidable import Undecidable
from manual.read import read_text
from manual.syntax.parser import parse
from manual.syntax.tree import walk
from manual.tex import formula

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=120)


def combined(parts):
    """Pairs of TeX and its value at x = 7/3, typed with as few brackets as people use."""
    pairs = st.tuples(parts, parts)
    return st.one_of(
        pairs.map(lambda p: (f"{p[0][0]}+{p[1][0]}", p[0][1] + p[1][1])),
        pairs.map(lambda p: (f"{p[0][0]}-({p[1][0]})", p[0][1] - p[1][1])),
        pairs.map(lambda p: (rf"\left({p[0][0]}\right)({p[1][0]})", p[0][1] * p[1][1])),
        pairs.filter(lambda p: p[1][1]).map(lambda p: (rf"\frac{{{p[0][0]}}}{{{p[1][0]}}}", p[0][1] / p[1][1])),
        parts.map(lambda p: (f"3({p[0]})^2", 3 * p[1] ** 2)),
        parts.map(lambda p: (rf"2\times({p[0]})\div5", 2 * p[1] / 5)),
    )


numbers = st.integers(1, 99).map(lambda n: (str(n), Fraction(n)))
arithmetic = st.recursive(numbers, combined, max_leaves=6)
algebra = st.recursive(numbers | st.just(("x", Fraction(7, 3))), combined, max_leaves=6)
PIECES = r"x y A 1 23 0.5 + - = < ( ) [ ] | ^ _ { } , ! ' & \\ \frac \sqrt \sum \int \lim \log \sin \cdots \pm d \infty"
soup = st.lists(st.sampled_from(PIECES.split()), max_size=14).map(" ".join)


def tex(value):
    return rf"\frac{{{value.numerator}}}{{{value.denominator}}}"


@seeded
@given(arithmetic)
def test_arithmetic_has_its_exact_value_and_no_other(case):
    source, value = case
    assert judge(f"{source}={tex(value)}").verdict == "proved"
    assert judge(f"{source}={tex(value + Fraction(1, 10**30))}").verdict == "refuted"


@seeded
@given(algebra)
def test_a_value_given_in_the_text_is_put_in(case):
    source, value = case
    (section,) = read_text(rf"Let $x=\frac73$. Then $y=1+{source}={tex(value + 1)}$.").sections
    assert check_section(section)[-1].judgement.verdict == "proved"


@seeded
@given(algebra, algebra)
def test_a_square_expands_only_with_its_cross_term(first, second):
    a, b = f"({first[0]})", f"({second[0]})"
    assert judge(f"({a}+{b})^2={a}^2+2{a}{b}+{b}^2").verdict == "proved"
    assert judge(f"({a}+{b})^2={a}^2+2{a}{b}+{b}^2+1").verdict == "refuted"


@seeded
@given(soup)
def test_the_parser_reads_every_number_or_gives_up(source):
    tokens = formula(source).tokens
    try:
        tree = parse(tokens)
    except Undecidable:
        return
    if "\\cdots" not in source and "_" not in source:
        assert {token.text for token in tokens if token.text[0].isdigit()} <= {part.name for part in walk(tree)}


@seeded
@given(soup, soup)
def test_any_relation_gets_the_same_verdict_twice_and_a_place_in_the_text(left, right):
    text = f"So ${left} = {right}$."
    for section in read_text(text).sections:
        found = check_section(section)
        assert found == check_section(section)
        assert all(0 <= step.start <= step.at < step.end <= len(text) and step.judgement.reason.en for step in found)
