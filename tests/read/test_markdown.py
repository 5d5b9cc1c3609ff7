import pytest
from reading import body, formula_lines, formulas, outline

from manual.read import read_text

TREES = [
    (
        "A *b* **c** ~~d~~ `e $x$` [f](http://g.org)",
        "A emphasis(b) strong(c) strike(d) code(e $x$) link(f -> http://g.org)",
    ),
    ("**注意：**这里**（重要）**很好", "strong(注意：)这里strong(（重要）)很好"),
    ("- a *b*\n- **$x$**\n\n3. c", "list(a emphasis(b) • strong(⟨x⟩)) ¶ list3(c)"),
    ("$$\na\n- b\n\n+ c\n$$", "⟦a\n- b\n\n+ c⟧"),
    ("Let $$x$$ be $`y_1`$ or \\\\(z\\\\).", "Let ⟨x⟩ be ⟨y_1⟩ or ⟨z⟩."),
    ("See \\[1\\] and a \\* b &lt; c.", "See [1] and a * b < c."),
    ("```math\nx=1\n```", "⟦x=1⟧"),
    ("```python\n# $a$\nb = 2*3*4\n```", "code(# $a$\nb = 2*3*4)"),
    ("- a\n\n  ```\n  b\n   c\n  ```", "list(a ¶ code(b\n c))"),
    ("Out:\n\n    [1] 4\n\n    [2] 5", "Out: ¶ code([1] 4\n\n[2] 5)"),
    ("So\n\n    $$\n    x=1\n    $$\n\n    \\begin{align}y\\end{align}", "So ¶ ⟦x=1⟧ ¶ ⟦\\begin{align}y\\end{align}⟧"),
    ("甲\n\n    这是缩进的一段话。\n\n    3 + 4 = 7", "甲 ¶ 这是缩进的一段话。 ¶ 3 + 4 = 7"),
    ("| a | $|x|$ |\n|---|---|\n| *b* | c | d |", "table(a | ⟨|x|⟩ |  / emphasis(b) | c | d)"),
    ("第一行\n第二行  \nthird\nfourth<br>fifth", "第一行第二行⏎third\nfourth⏎fifth"),
    ("2<sup>3</sup> = 8, a<sub>n+1</sub>, <b>c</b>", "2^3 = 8, a_(n+1), strong(c)"),
    ("a <!-- $x --> b<script>alert('$')</script>", "a  b"),
    (
        "[Note]: words stay\n\n[a][r] <http://b.org>\n\n[r]: http://a.org",
        "[Note]: words stay ¶ link(a -> http://a.org) link(http://b.org -> http://b.org)",
    ),
    ("<table><tr><td>$a<b$</td></tr>\n<tr><td>c</td></tr></table>", "table(⟨a<b⟩ / c)"),
    ("  314\n+  12\n-----\n  326", "314\n+  12\n-----\n326"),
    ("12\n- 3 = 9", "12\n- 3 = 9"),
    ("$$a$$\n=\n$$b$$\n---\nc", "⟦a⟧\n=\n⟦b⟧ ¶ c"),
    ("[x](javascript:alert(1))", "[x](javascript:alert(1))"),
    ('[asy]\ndraw((0,0)--(1,1));\nlabel("$A$");\n[/asy]', 'code([asy]\ndraw((0,0)--(1,1));\nlabel("$A$");\n[/asy])'),
]


@pytest.mark.parametrize(("text", "tree"), TREES)
def test_tree(text, tree):
    assert body(read_text(text)) == tree


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("> a\n>\n> $$\n> x\n> >1\n> $$".replace("> >", "> \\gt "), 4),
        ("1. a\n\n   $$\n   x\n   \\gt 1\n   $$", 4),
        ("> ```math\n> x \\gt\n> 1\n> ```", 2),
        ("---\ntitle: T\nprice: $3\n---\n$x \\gt 1$", 5),
        ("a\n\n![](https://latex.codecogs.com/svg.latex?\\inline&space;x%5Cgt&space;1)", 3),
        ("a ![f](https://www.zhihu.com/equation?tex=x+%5Cgt+1&preview=true)", 1),
        ('a\n<img src="https://render.githubusercontent.com/render/math?math=x \\gt 1">', 2),
    ],
)
def test_a_formula_keeps_its_line_and_loses_its_wrapping(text, line):
    assert formula_lines(read_text(text)) == [(line, "x>1")]


def test_markdown_escapes_in_maths_are_undone():
    escaped, clean = r"$\\{a\_1\\} \\\\ b$", r"$\{a_1\} \\ b$"
    assert formula_lines(read_text(escaped)) == formula_lines(read_text(clean, "a.txt"))


@pytest.mark.parametrize(
    "text",
    [
        '!!! question "Exercise 2"\n    Find $x$.\n\n??? success "Solution"\n    It is $1$.',
        "> [!question] Exercise 2\n> Find $x$.\n\n> [!solution]-\n> It is $1$.",
        "::: exercise Exercise 2\nFind $x$.\n:::\n\n::: {.solution}\nIt is $1$.\n:::",
        "## Exercise 2 {#two}\nFind $x$.\n\n<details>\n<summary>Solution</summary>\n\nIt is $1$.\n\n</details>",
        "Exercise 2\n----------\nFind $x$.\n### `Answer`\nIt is $1$.",
    ],
)
def test_boxes_show_question_and_answer(text):
    assert outline(read_text(text)) == [("2", "Find ⟨x⟩.", "It is ⟨1⟩.")]


def test_the_title_comes_from_front_matter_or_the_top_heading_or_the_name():
    texts = ['---\ntitle: "Sums"\n---\nText.', "# Sums\n\nText.", "Text."]
    assert [read_text(text, "Sums.md" if text == "Text." else "a.md").title for text in texts] == ["Sums"] * 3


@pytest.mark.parametrize(
    "text", ["> $$\n> a\n> > b\n> $$", "- 1. > $$\n     > a > b\n     > $$", "> So\n$$\n> a >\n> b\n> $$"]
)
def test_the_marks_of_a_quotation_are_no_relations(text):
    assert [formula.tex for formula in formulas(read_text(text))] == ["a>b"]


def test_the_output_under_a_listing_stays_code():
    text = "```python\nrun()\n```\n\n    结果如下：\n    p_1 = 0.3 * 0.3 = 0.1\n"
    assert body(read_text(text)) == "code(run()) ¶ code(结果如下：\np_1 = 0.3 * 0.3 = 0.1)"
