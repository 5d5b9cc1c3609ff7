import pytest
from reading import body, formula_lines, formulas, outline, warnings

from manual.read import read_text

ANNOTATED = '<math><semantics><mi>x</mi><annotation encoding="application/x-tex">{}</annotation></semantics></math>'
KATEX = (
    '<span class="katex"><span class="katex-mathml">{}</span><span class="katex-html"><span>x&lt;1</span></span></span>'
)


def read(text):
    return read_text(text, "a.html")


@pytest.mark.parametrize(
    ("markup", "display"),
    [
        (KATEX.format(ANNOTATED.format("x &lt; 1")), False),
        (f'<span class="katex-display">{KATEX.format(ANNOTATED.format("x &lt; 1"))}</span>', True),
        (
            '<span class="MathJax_Preview">x</span><span class="MathJax">x</span><script type="math/tex">x<1</script>',
            False,
        ),
        ('<script type="math/tex; mode=display">% <![CDATA[ x<1 %]]></script>', True),
        (
            '<mjx-container class="MathJax" display="true"><mjx-math data-latex="x&lt;1">x</mjx-math></mjx-container>',
            True,
        ),
        ('<span class="mwe-math-element"><math alttext="{\\displaystyle x&lt;1}"></math><img alt="x"></span>', False),
        ('<img class="latex" src="f.png" alt="$x&lt;1$">', False),
        ('<img src="https://latex.codecogs.com/png.latex?x%3C1">', False),
        ('<span class="ztext-math" data-tex="x&lt;1">drawn</span>', False),
        ('<span class="math inline">\\(x&nbsp;&lt; 1\\)</span>', False),
        ("$$x<br>&lt;1$$", True),
    ],
)
def test_tex_is_recovered(markup, display):
    document = read(f"<p>So\n{markup} holds.</p>")
    assert formula_lines(document) == [(2, "x<1")]
    (formula,) = formulas(document)
    assert formula.display == display
    assert body(document).replace(formula.source, "") in ("So ⟨⟩ holds.", "So ⟦⟧ holds.")
    assert formula.source[formula.tokens[-1].start : formula.tokens[-1].end] == "1"


def test_katex_whose_mathml_was_stripped():
    assert formula_lines(read(KATEX.format("\n x\n &lt;\n 1\n x&lt;1\n "))) == [(5, "x<1")]


def test_a_formula_without_tex_is_marked_as_lost():
    document = read("<p>So\n<mjx-container><mjx-math><mjx-c></mjx-c></mjx-math></mjx-container></p>")
    assert body(document) == "So lost(formula)"
    assert warnings(document) == [(2, "the page holds no TeX for this formula")]


def test_a_page():
    document = read("""<!DOCTYPE html><html><head><title>Sums &amp; more</title>
<style>p { color: red }</style><script>let a = "$b$ <p>";</script></head>
<body><nav><a href="/">Home</a></nav><!-- <p>hidden</p> -->
<h2>Exercise 1<a href="#1">¶</a></h2><p onclick="run()">Find <i>it</i>.
<p><b>Solution:</b> 2<sup>3</sup> &gt; 7<ul><li>a<li>b</ul>
<pre><code class="language-r">x &lt;- $y$</code></pre>
<table><tr><th>k<td>v<tr><td>1<td>2</table><footer>Bye</footer></body></html>""")
    assert (document.title, document.sections[0].line) == ("Sums & more", 4)
    answer = "2^3 > 7 ¶ list(a • b) ¶ code(x <- $y$) ¶ table(k | v / 1 | 2)"
    assert outline(document) == [("1", "Find emphasis(it).", answer)]
