"""Damage from scraping: what is mended, what is marked, and what must be left alone."""

from pathlib import Path

import pytest
from reading import body, formulas

from manual.model.document import Repair
from manual.read import SUFFIXES, ReadOptions, read_file, read_text

SIMPLIFIED = "这个问题的关键在于选择简单的变量，并对两边进行同样的运算。"


def read(text, **options):
    return read_text(text, "a.txt", ReadOptions(**options))


def test_radicals_and_stray_traditional_characters_are_mended_and_listed():
    document = read(f"{SIMPLIFIED}\n\n这是⼀個很⻓的证明，$\\text{{個}}$不变。")
    assert body(document).endswith("这是一个很长的证明，⟨\\text{個}⟩不变。")
    assert document.repairs == (
        Repair(3, "radical", "⼀", "一"),
        Repair(3, "radical", "⻓", "长"),
        Repair(3, "traditional", "個", "个"),
    )


@pytest.mark.parametrize(
    "text",
    [
        "這個問題的關鍵在於選擇簡單的變數，偶爾混入一个簡體字。",
        f"{SIMPLIFIED * 3}\n\n學而時習之，不亦說乎。",
        f"{SIMPLIFIED}不要囿于汾河边嘟囔的旧说法，也别嘚瑟。",
    ],
)
def test_sound_characters_are_left_alone(text):
    document = read(text)
    assert (body(document), document.repairs) == (text.replace("\n\n", " ¶ "), ())


def test_look_alikes_are_mended_in_a_text_that_is_full_of_them():
    assert body(read(f"{SIMPLIFIED}峩们鈳鉯看到，结果昰囿界的。")).endswith("我们可以看到，结果是有界的。")


def test_a_text_has_repairs_of_its_own():
    document = read(
        "求优惠券概率 $券$。\n\n点我领取奖品！", replacements=(("优惠券概率", "概率"), ("券", "")), drop=("领取",)
    )
    assert body(document) == "求概率 ⟨券⟩。"
    assert document.repairs == (
        Repair(1, "replacement", "优惠券概率", "概率"),
        Repair(3, "boilerplate", "点我领取奖品！", ""),
    )


def test_boilerplate_goes_but_its_look_alikes_stay():
    document = read("标题\n\n标题\n\n评论\n\n正文。\n\n版权声明：归作者所有\n\n• 点赞\n• 收藏（3）\n\n下一篇：别的")
    assert (document.title, body(document)) == ("标题", "评论 ¶ 正文。")
    assert [repair.line for repair in document.repairs] == [3, 9, 11, 12, 14]


@pytest.mark.parametrize("file", ["a.txt", "a.md"])
def test_unfenced_code_hides_its_dollars_and_comments(file):
    code = 'n = 4\n# 1.2 draw\nplt.title("$x$")\n\nfor k in range(n):\n    print(k)'
    document = read_text(f"So $a$.\n\n{code}\n\nThen $b$.", file)
    assert body(document) == f"So ⟨a⟩. ¶ code({code}) ¶ Then ⟨b⟩."
    assert [(repair.line, repair.rule) for repair in document.repairs] == [(3, "unfenced-code")]


def test_equations_are_not_code():
    assert body(read("x = 3\ny = f(x)\nz = max(x, y)")) == "x = 3⏎y = f(x)⏎z = max(x, y)"


def test_a_flattened_table_is_rebuilt():
    assert body(read("名,数,价 甲,2,3 乙,,5")) == "table(名 | 数 | 价 / 甲 | 2 | 3 / 乙 |  | 5)"
    assert body(read("(1,2,3) (4,5,6) (7,8,9).")) == "(1,2,3) (4,5,6) (7,8,9)."


def test_a_hard_wrap_is_joined_and_a_short_line_is_not():
    assert body(read(f"{SIMPLIFIED}所以我们最后得到\n结论。\n甲：1\n乙：2")).endswith("得到结论。⏎甲：1⏎乙：2")


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("曲线如图所示。", "曲线如图所示。lost(figure)"),
        ("好。\n\n图3 两条曲线}", "好。 ¶ lost(figure)图3 两条曲线"),
        ("定义为：，其中略。", "定义为：lost(formula)，其中略。"),
        ("代入可得：\n\n所以成立。", "代入可得：lost(formula) ¶ 所以成立。"),
        ("代入可得：\n\n$x$ 成立。", "代入可得： ¶ ⟨x⟩ 成立。"),
        ("于是 S=\\sum", "于是 ⟨S=\\sum⟩lost(formula)"),
    ],
)
def test_losses_are_marked(text, marked):
    document = read(text)
    assert body(document) == marked
    assert sum(repair.rule.startswith("lost") for repair in document.repairs) == marked.count("lost")


def test_the_sample_is_read_cleanly():
    documents = [
        read_file(path)
        for path in sorted((Path(__file__).parents[2] / "sources/sample").iterdir())
        if path.suffix in SUFFIXES
    ]
    sections = [section for document in documents for section in document.sections]
    assert len(sections) == 12 and all(section.id and section.question and section.answer for section in sections)
    assert not any(document.messages for document in documents)
    assert all(formula.tex for document in documents for formula in formulas(document))
