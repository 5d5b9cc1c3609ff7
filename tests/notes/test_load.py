"""The notes format: what is accepted, and the message for what is not."""

import pytest

from manual.model.document import InputError
from manual.notes import load_notes
from manual.notes.load import parse_notes
from manual.notes.phrases import form_of
from manual.notes.python_line import NotMaths, python_to_latex
from manual.notes.quotes import occurrences
from manual.read import ReadOptions

HEAD = "version: 1\ntext: a.md\n"
ERRATUM = HEAD + "exercises:\n  1:\n    errata:\n      - kind: typo\n        why: 因为\n"  # the next line is 8
WHOLE = ERRATUM + "        quote: '1+1=3'\n        correction: '1+1=2'\n"


def test_every_scalar_is_a_string():
    notes = parse_notes(HEAD + "exercises:\n  1.1:\n  1.10:\n    problem: no\n  010:\n", "n.yaml")
    assert [(entry.id, entry.line) for entry in notes.entries] == [("1.1", 4), ("1.10", 5), ("010", 7)]
    assert notes.entries[1].problem["zh"].text == "no"


def test_repairs_and_macros_reach_the_reader():
    text = HEAD + "repairs:\n  replace: {teh: the, ad: ''}\n  drop: Share this\nmacros: \\newcommand{\\half}{0.5}\n"
    options = parse_notes(text, "n.yaml").read_options(ReadOptions(drop=("Subscribe",)))
    assert options.replacements == (("teh", "the"), ("ad", ""))
    assert options.drop == ("Subscribe", "Share this")
    assert options.macros["\\half"].body == "0.5"


@pytest.mark.parametrize(
    "saved",
    [
        WHOLE.replace("\n", "\r\n").encode("utf-8-sig"),
        WHOLE.encode("utf-16"),
        WHOLE.encode("gbk"),
        WHOLE.replace(" ", "\xa0").encode(),
        WHOLE.replace("  ", "\u3000").replace("quote", "\u200bquote").encode(),
    ],
)
def test_notes_as_people_save_them(saved, tmp_path):
    path = tmp_path / "n.yaml"
    path.write_bytes(saved)
    assert load_notes(path) == parse_notes(WHOLE, str(path))


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("", 1, "no `version`"),
        ("- a\n", 1, "`key: value`"),
        ("version: 2\nnew: thing\n", 1, "version 2"),
        ("version: 1\n", 1, "no `text`"),
        (HEAD + "exercise:\n  1:\n", 3, "did you mean `exercises`"),
        (HEAD + "text: b.md\n", 3, "already given on line 2"),
        (HEAD + "exercises:\n\t1:\n", 4, "not tabs"),
        (HEAD + "exercises：\n  1:\n", 3, "full-width colon"),
        (HEAD + "---\nversion: 1\n", 3, "second YAML document"),
        (HEAD + "let: &a [x]\nassume: *a\n", 3, "aliases"),
        (HEAD + "let: !!python/name:os.getcwd x\n", 3, "tags"),
        (HEAD + "let: " + "[" * 100_000, 3, "nest"),
        (HEAD + "let: a\x07\n", 3, "control character"),
        (HEAD + "macros: half\n", 3, "no macro"),
        (ERRATUM + '        quote: "\\frac12"\n', 8, "single quotes"),
        (ERRATUM + '        quote: "\\theta"\n', 8, "single quotes"),
        (ERRATUM + '        quote: "\\sum x"\n', 8, "single quotes"),
        (ERRATUM + "        quote: 'f'(x)'\n", 8, "prime"),
        (ERRATUM + "        quote: [0, 1]\n", 8, "one piece of text"),
        (ERRATUM + "        quote:\n", 8, "is empty"),
        (ERRATUM + "        quote: x\n", 6, "no `correction`"),
        (WHOLE.replace("typo", "slip"), 6, "one of result, step, typo, remark"),
        (WHOLE + "        equals: x\n        implies: x=1\n", 11, "both"),
        (WHOLE + "        holds: x=1\n", 10, "\\square"),
        (WHOLE + "        reads: x\n", 10, "without a condition"),
        (WHOLE + "        occurrence: 3 of 2\n", 10, "`2 of 3`"),
        (WHOLE + "        equals: x\n        plot: 2 to 1\n", 11, "interval"),
        (WHOLE.replace("1+1=3", "twice the width") + "        equals: x\n", 6, "`reads`"),
        (HEAD + "exercises:\n  1:\n    confirm:\n      - quote: x\n", 6, "no condition"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_malformed_notes_name_the_line_and_the_cause(text, line, said):
    with pytest.raises(InputError) as raised:
        parse_notes(text, "n.yaml")
    message = raised.value.message
    assert (message.file, message.line) == ("n.yaml", line)
    assert said in f"{message.text} {message.hint}"


@pytest.mark.parametrize("text", ["x", "ab+cd", r"\sin x \cos y", "log p(x)", r"3\text{ red balls}", "loss=0", "x dx"])
def test_formulas_are_known_by_their_spelling(text):
    assert form_of(text) == "formula"


@pytest.mark.parametrize("text", ["is convex", "两倍", "so $x$ is", "Huffman", "12 apples"])
def test_words_are_known_by_their_spelling(text):
    assert form_of(text) == "words"


@pytest.mark.parametrize(
    ("quote", "text", "spans"),
    [
        ("a + b", "a+b, a\xa0+\nb", [(0, 3), (5, 10)]),
        ("=3", "x=30, y=3.5, z=3.", [(14, 16)]),
        ("5", "15, 0.5, 5", [(9, 10)]),
        (r"\le", r"\left( \le", [(7, 10)]),
        ("pi", r"\pi pi", [(4, 6)]),
        ("y=2", r"x=1\\y=2", [(5, 8)]),
    ],
)
def test_a_quote_ignores_spacing_but_splits_no_number_or_command(quote, text, spans):
    assert occurrences(quote, text) == spans


@pytest.mark.parametrize(
    ("line", "latex"),
    [
        ("y = a - (b - c)", r"y=a-\left(b-c\right)"),
        ("return -x ** 2", "-x^{2}"),
        ("(-x) ** 2", r"\left(-x\right)^{2}"),
        ("a / b * np.pi  # note", r"\frac{a}{b}\cdot \pi"),
        ("math.log(x_max) * 1e-9", r"\ln\left(x_{\mathrm{max}}\right)\cdot 1\times 10^{-9}"),
    ],
)
def test_python_becomes_latex(line, latex):
    assert python_to_latex(line) == latex


@pytest.mark.parametrize(
    "line", ["x ^ 2", "open('f')", "logger.log(x)", "x = ", "a = 1; b = 2", "-" * 600 + "1", "True"]
)
def test_python_with_no_mathematical_meaning_is_refused(line):
    with pytest.raises(NotMaths):
        python_to_latex(line)
