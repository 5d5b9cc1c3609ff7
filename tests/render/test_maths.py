"""Formulas: how they are cut into pieces, and that all of them are set."""

import re
from unicodedata import normalize
from xml.etree.ElementTree import tostring

import pytest
import typst
from hypothesis import example, given, settings
from hypothesis import strategies as st
from render_texts import FORMATS, build, checked, needs_poppler, pdf_text, words

from manual.cache.store import Store
from manual.model.document import InputError
from manual.render import pdf, typst_writer
from manual.render.cards import Card
from manual.render.chains import lay_out
from manual.render.marks import UNMARKED, Marks
from manual.render.mathml import mend, prepare
from manual.render.maths import Maths
from manual.render.typst_math import translate
from manual.render.units import PHONE
from manual.tex import formula

SYMBOLS = """
alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho varrho sigma
varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega aleph beth ell
hbar imath jmath wp Re Im partial nabla infty emptyset varnothing forall exists nexists neg top bot angle triangle
square Box prime pm mp times div cdot ast star circ bullet oplus ominus otimes oslash odot cap cup sqcap sqcup uplus
vee wedge land lor setminus wr diamond bigtriangleup bigtriangledown triangleleft triangleright dagger
ddagger amalg ltimes rtimes
boxplus boxminus boxtimes leq geq neq equiv approx sim simeq cong propto prec succ preceq succeq ll gg subset supset
subseteq supseteq subsetneq supsetneq nsubseteq sqsubseteq sqsupseteq in ni notin vdash dashv models perp mid nmid
parallel nparallel asymp bowtie doteq triangleq coloneqq lesssim gtrsim leqslant geqslant nless ngtr nleq ngeq therefore
because leftarrow rightarrow to gets leftrightarrow Leftarrow Rightarrow Leftrightarrow longleftarrow longrightarrow
longleftrightarrow Longleftarrow Longrightarrow Longleftrightarrow implies impliedby iff mapsto longmapsto hookleftarrow
hookrightarrow uparrow downarrow updownarrow Uparrow Downarrow nearrow searrow swarrow nwarrow rightharpoonup
rightleftharpoons nrightarrow nRightarrow twoheadrightarrow sum prod coprod int iint iiint oint bigcup bigcap bigvee
bigwedge bigoplus bigotimes bigodot biguplus bigsqcup ldots cdots vdots ddots dots langle rangle lfloor rfloor lceil
rceil lvert rvert lVert rVert backslash sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp log ln lg
lim limsup liminf max min sup inf arg det dim ker hom deg gcd Pr bmod quad qquad colon clubsuit diamondsuit heartsuit
spadesuit flat natural sharp checkmark blacksquare displaystyle textstyle
"""
WITH_ARGUMENT = """
hat widehat tilde widetilde bar overline underline vec overrightarrow overleftarrow dot ddot check breve acute grave
mathring sqrt boxed cancel phantom overbrace underbrace mathbf boldsymbol mathit mathrm mathsf mathtt mathcal mathscr
mathfrak mathbb text textbf textit texttt operatorname pmod xrightarrow xleftarrow substack mathop mathrel mathbin
"""
CONSTRUCTS = [
    *(rf"\begin{{{kind}}}a&b\\c&d\end{{{kind}}}" for kind in ("pmatrix", "bmatrix", "vmatrix", "Vmatrix", "cases")),
    *(rf"\{name}{{a}}{{b}}" for name in ("frac", "dfrac", "tfrac", "binom", "overset", "underset", "textcolor")),
    r"\left[\begin{array}{cc|c}1&2&3\\\hline 4&5&6\\\hline\end{array}\right]",
    r"\left\{\begin{aligned}x&=1\\y&=2\end{aligned}\right.",
    r"\left\{x\middle|x>0\right\}",
    r"\left(a+b",
    r'\dbinom{a}{b}\thinspace\xlongequal{c}30\degree\text{,}1{,}000"T"',
    r"\begin{tabular}{cc}a&b\\\cline{1-2}c&d\end{tabular}",
    r"\sqrt[n+1]{x}",
    r"{\rm d}x {a\over b}\hspace{3mm}\color{red}c",
    r"\text{50\% of a_b}",
    r"f''(x){}^a_b\Big(x\Big)",
]


def test_a_sweep_of_commands_is_set(tmp_path):
    formulas = [rf"a \{name} b" for name in SYMBOLS.split()] + [rf"x\{name}{{AB}}" for name in WITH_ARGUMENT.split()]
    assert len(formulas) > 300
    source = "\n\n".join(f"So ${each}$ here." for each in formulas + CONSTRUCTS)
    assert build(tmp_path, checked(source), "pdf html tex") == []


def rows(tex, **options):
    chain = lay_out(formula(tex, **options), UNMARKED, may_display=True)
    return chain.display, [tuple("".join(piece.text for piece in cell) for cell in row) for row in chain.rows]


LONG = "+".join("abcdefgh")


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        ("a=b=c", (False, [("", "a=b=c")])),
        (f"y={LONG}={LONG}<{LONG}", (True, [("y", f"={LONG}"), ("", f"={LONG}"), ("", f"<{LONG}")])),
        (f"y={LONG},z={LONG}", (False, [("", f"y={LONG},z={LONG}")])),
        (r"\begin{array}{rl}a&=b\\&=c\end{array}", (True, [("a", "=b"), ("", "=c")])),
        (r"a=&b\\=&c", (True, [("a", "=b"), ("", "=c")])),
        (r"a=b\\ \qquad=c", (True, [("a", "=b"), ("", "=c")])),
        (r"\begin{gathered}a=b\\c=d\end{gathered}", (True, [("", "a=b"), ("", "c=d")])),
        (r"\begin{array}{cc}a&b\\c&d\end{array}", (False, [("", r"\begin{array}{cc}a&b\\c&d\end{array}")])),
    ],
)
def test_long_chains_are_displayed_and_aligned_at_their_relations(tex, expected):
    assert rows(tex) == expected


def test_a_relation_inside_brackets_or_scripts_is_no_place_to_align():
    pieces = lay_out(formula(r"P(X=1)=\sum_{i=1}^n p_i"), UNMARKED, may_display=False).rows[0].right
    assert [piece.role for piece in pieces] == ["side", "relation", "side"]


@pytest.mark.parametrize("tex", ["+".join([LONG] * 4), rf"2\left({LONG}+{LONG}+{LONG}\right)", "p(a|b)" * 15])
def test_long_sides_are_cut_to_fit_a_phone(tex):
    pieces = lay_out(formula(tex), UNMARKED, may_display=False).rows[0].right
    assert max(piece.width for piece in pieces) <= PHONE


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\mathbf{x}", "𝐱"),
        (r"\log x", '<mo class="name" lspace="0" rspace="0.1667em">log</mo>'),
        (r"|x|+y", "<mo>+</mo>"),
        (r"\overline{AB}", 'class="overlined"'),
        (r"(\frac{a}{b})", '<mo stretchy="true" form="prefix">(</mo>'),
        (r"\begin{array}{c|c}a&b\\\hline c&d\end{array}", '<mtr class="above">'),
        (r"\begin{array}{c|c}a&b\end{array}", '<mtd class="center before">'),
    ],
)
def test_what_pandoc_loses_is_mended(tex, expected):
    (mathml,) = Maths(Store(None, "")).convert([prepare(tex)])
    assert expected in tostring(mend(mathml), encoding="unicode")


@pytest.mark.parametrize("kind", FORMATS)
def test_an_unknown_macro_is_set_upright_and_reported_once(tmp_path, kind):
    (warning,) = build(tmp_path, checked("One.\n\nTwo $\\frac{\\risk(x)}{2}$.\n\nThree $\\risk$."), kind)
    assert (warning.file, warning.line, warning.severity) == ("text.md", 3, "warning")
    assert "\\risk" in warning.text
    upright = {
        "pdf": "risk(𝑥)",
        "html": "risk(x)2",
        "md": r"\mathord{\mathrm{risk}}(x)",
        "tex": r"\operatorname{risk}(x)",
    }
    assert upright[kind] in words(tmp_path, kind)


@needs_poppler
@pytest.mark.parametrize("bad", [r"\frac{1", "x^{" * 40 + "x" + "}" * 40, r"\begin{array}{?}a\end{array}"])
def test_a_bad_formula_is_printed_as_source_and_the_rest_is_set(tmp_path, bad):
    build(tmp_path, checked(f"Before $${bad}$$ and $y$ after."), "pdf html md tex")
    assert bad[:7] in words(tmp_path, "pdf")
    assert "𝑦 after" in words(tmp_path, "pdf")


@needs_poppler
def test_a_formula_that_typst_rejects_costs_only_itself(tmp_path, monkeypatch):
    translate = typst_writer.translate
    monkeypatch.setattr(typst_writer, "translate", lambda tree: translate(tree).replace("sqrt", "nonsense"))
    (warning,) = build(tmp_path, checked("So $y$, $z$\nand $\\sqrt{x}$."), "pdf")
    assert warning.line == 2
    assert r"𝑦, 𝑧 and \sqrt{x}" in words(tmp_path, "pdf")


@needs_poppler
def test_nothing_runs_off_the_page(tmp_path):
    terms = "+".join(f"a_{{{index}}}b" for index in range(40))
    matrix = r"\begin{pmatrix}" + "&".join(["123456"] * 20) + r"\end{pmatrix}"
    formulas = (terms, rf"y=\frac{{{terms}}}{{2}}", f"{terms}={terms}=0", matrix, ",".join(["xy"] * 90))
    source = "\n\n".join(f"$${each}$$\n\n- In a list ${each}$." for each in formulas)
    build(tmp_path, checked(f"{source}\n\n{'w' * 200}\n\n```\n{'m' * 200}\n```"), "pdf")
    edges = [float(edge) for edge in re.findall(r'xMax="([\d.]+)"', pdf_text(tmp_path, "-bbox"))]
    assert 500 < max(edges) < 527


def test_a_character_that_no_font_has_is_reported(tmp_path):
    (warning,) = build(tmp_path, checked("One.\n\nTwo \U00016ea0."), "pdf")
    assert (warning.line, "no font" in warning.text) == (3, True)


@pytest.mark.parametrize(
    "source",
    [
        "> " * 40 + "deep",
        "".join("  " * depth + "- item\n" for depth in range(40)),
        "*a **b " * 30 + "c" + "** d*" * 30,
        "$" + r"\frac{1}{1+" * 90 + "x" + "}" * 90 + "$",
        "$" + r"\left(" * 90 + r"\frac{a}{b}" + r"\right)" * 90 + "$",
        "$" + "(" * 2000 + r"\frac{a}{b}" + ")" * 2000 + "$",
        r"$$\begin{aligned}\end{aligned}$$ $$\begin{aligned}&\\&\end{aligned}$$ $\ $ $=$ ${}$ $\tag{1}$ $\text{}$",
    ],
    ids=range(7),
)
def test_deep_and_empty_things_do_not_stop_a_build(tmp_path, source):
    build(tmp_path, checked(f"{source}\n\nThe end."), "pdf html md tex")
    assert "The end." in words(tmp_path, "html")


def test_chinese_without_a_font_is_an_error_and_not_a_page_of_boxes(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "fonts", lambda with_system: typst.Fonts(include_system_fonts=False))
    with pytest.raises(InputError) as raised:
        build(tmp_path, checked("One.\n\n求导"), "pdf")
    assert (raised.value.message.line, "cjk" in raised.value.message.hint) == (3, True)


@needs_poppler
def test_a_wide_table_stays_on_the_page(tmp_path):
    row = "|" + "0.123456|" * 24
    build(tmp_path, checked(f"{row}\n|{'-|' * 24}\n{row}"), "pdf")
    cells = re.findall(r'xMin="([\d.]+)"[^>]*xMax="([\d.]+)"[^>]*>0.123456<', pdf_text(tmp_path, "-bbox"))
    assert len(cells) == 48
    assert sum(float(right) - float(left) for left, right in cells) < 2 * 453  # two rows, and no cell over another


PARTS = r"x 12 + - = < , ( ) [ ] | { } ^2 _i \frac{a}{b} \sqrt[3]{y} \sum \log \quad \not \overset{a}{=} \left(z\right)"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PARTS.split()), min_size=1, max_size=60))
@example(["x"] * 12 + ["(", "12", "12", r"\frac{a}{b}", r"\sqrt[3]{y}", r"\sqrt[3]{y}", ")"])
def test_cutting_a_formula_loses_and_reorders_nothing(parts):
    read = formula(" ".join(parts))
    chain = lay_out(read, UNMARKED, may_display=True)
    pieces = "".join(piece.text for row in chain.rows for cell in row for piece in cell)
    spaces_and_sizes = re.compile(r" |\\(?:left|right|[bB]igg?[lr])")  # A bracket may be given a fixed size.
    assert spaces_and_sizes.sub("", pieces) == spaces_and_sizes.sub("", read.tex)


def tree(tex):
    maths = Maths(Store(None, ""))
    ((safe, unknown),) = maths.defuse([formula(tex).tex], str)
    assert not unknown
    return mend(maths.convert([prepare(safe)])[0])


@pytest.mark.parametrize(
    ("tex", "printed"),
    [
        (r"\textcolor[rgb]{0,0,1}{k}+\color[gray]{0.5}m", "k+m"),
        (r"s\xrightarrow[k]{d}t", "s→kdt"),
        (r"\text{\textit{or} G\"odel}", "𝑜𝑟Gödel"),
        (r"2\not\mid 7,2\not| 7,\not\exists k,s\not\implies t", "2∤7,2∤7,∄k,s⇏t"),
        (r"\begin{matrix}1\displaystyle&2\displaystyle\end{matrix}", "12"),
    ],
)
def test_options_and_negations_print_what_they_mean(tex, printed):
    assert normalize("NFKC", "".join(tree(tex).itertext())) == normalize("NFKC", printed)


@pytest.mark.parametrize(("tex", "place"), [(r"\stackrel{?}{=}", "t"), (r"\underset{\sim}{k}", "b")])
def test_a_sign_set_over_or_under_another_is_no_accent(tex, place):
    assert re.fullmatch(rf"attach\(limits\(.*\),{place}:.*\)", translate(tree(tex)))


def test_a_sign_that_stands_alone_has_operands_for_firefox_to_space_it_by(tmp_path):
    build(tmp_path, checked("So $k=m$."), "html")
    assert "<mi></mi><mo>=</mo><mi></mi>" in (tmp_path / "html/index.html").read_text()


def test_an_accent_in_a_script_is_still_an_accent():
    assert translate(tree(r"q_{\hat{k}}")) == r"attach(q,b:accent(k,\u{302}))"


@pytest.mark.parametrize("around", ["[@]_0^1", r"\{@\}", "|@|", r"\left[1+(@)^2\right]", r"(\sqrt{@})", "P(a|@)"])
def test_brackets_grow_with_a_fraction(around):
    brackets = [sign for sign in tree(around.replace("@", r"\frac{k}{m}")).iter("mo") if sign.text in "()[]{}|"]
    assert [sign.text for sign in brackets if sign.get("stretchy") != "true"] == ["|"] * ("P" in around)


def test_brackets_that_a_line_may_part_are_tall_and_keep_their_coefficient():
    terms = "+".join([r"\frac{k+1}{m+2}"] * 6)
    tex = rf"2({terms})+{LONG}+\frac{{3}}{{7}}\left({LONG}+{LONG[:5]}\right)"
    pieces = [piece.text for piece in lay_out(formula(tex, display=True), UNMARKED, may_display=True).rows[0].right]
    assert pieces[0].startswith(r"2\biggl(")
    assert not [piece for piece in pieces if piece.startswith(r"\left")]


def test_brackets_that_the_mark_of_a_fault_parts_are_tall():
    whole = formula(r"g(-\frac{k}{m})", display=True)
    marks = Marks([whole], cards=[Card("backed", "", [], (whole.start + 3, whole.end - 1), is_fault=True)])
    pieces = lay_out(whole, marks, may_display=True).rows[0].right
    assert [piece.text for piece in pieces] == [r"g\biggl(-", r"\frac{k}{m}", r"\biggr)"]
