"""Rows, columns and numerals, before anything is parsed."""

import pytest

from manual.syntax.chains import expressions
from manual.syntax.clauses import clauses
from manual.syntax.digits import has_decimal_comma
from manual.syntax.edits import small_edits
from manual.syntax.notation import show
from manual.syntax.tree import replaced
from manual.tex import formula, join


def chains(tex, **options):
    parts = clauses(formula(tex).tokens, **options)
    return [[join(side) for side in part.sides] for part in parts if not isinstance(part, str)]


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"a&=b&c&=d", [["a", "b"], ["c", "d"]]),
        (r"a&=&b\\&=&c", [["a", "b", "c"]]),
        (r"a&=b&c&=d\\&=e&&=f", [["a", "b", "e"], ["c", "d", "f"]]),
        (r"a&=b&&\text{by (1)}\\&=c", [["a", "b", "c"]]),
        (r"a&=b\quad(n>0)\\&+c", [["a", "b+c"], ["(n>0)"]]),
        (r"a&=(b\\&+c)", [["a", "(b+c)"]]),
        (r"a=b\hspace{2em}c=d", [["a", "b"], ["c", "d"]]),
        (r"a=b\hspace{1pt}c", [["a", "bc"]]),
        (r"25,600=(25,600)", [["25600", "(25,600)"]]),
        (r"1\,000=1,\!000", [["1000", "1000"]]),
        (r"2. 4=x.d", [["2.4", "x.d"]]),
    ],
)
def test_cutting(tex, expected):
    assert chains(tex) == expected


@pytest.mark.parametrize(
    ("tex", "expected"),
    [("0{,}125", True), ("3{,}5", True), ("2,5+1=3,5", True), ("1{,}250", False), ("i=1,2", False), ("1+1=2,3", False)],
)
def test_what_shows_a_decimal_comma(tex, expected):
    assert has_decimal_comma([tex]) == expected


def test_a_decimal_comma_leaves_the_commas_of_a_list():
    assert chains("1,250=f(1,2)", decimal_comma=True) == [["1.250", "f(1,2)"]]


def test_small_edits_write_nothing_that_nobody_would():
    (tree,) = expressions("2x_1^2-1")
    edited = {show(replaced(tree, edit.old, edit.new)) for edit in small_edits(tree)}
    assert edited == {"-2·x[1]² - 1", "2·x[1]² + 1", "3·x[1]² - 1", "2·x[1]³ - 1", "2·x[1]^(-2) - 1", "2·x[1]² - 2"}
