"""Which labels start exercises, and where the answer begins."""

import pytest
from reading import ids, outline, sketch

from manual.model.document import InputError
from manual.read import ReadOptions, read_text

LABELS = [
    ("## 习题1.{}", "1."),
    ("### 练习 2-{}：", "2-"),
    ("## 【习题３．{}】", "3."),
    ("## 第{}题", ""),
    ("### Question {}", ""),
    ("## Q{}.", ""),
    ("# Problem #{} (10 points)", ""),
    ("## **Ex. 4.{}**", "4."),
    ("## Exercise A.{}", "A."),
    ("## 📝 Exercise {}", ""),
    ("## [Exercise 5.{}](#top)", "5."),
    ("## Solution to Exercise 2.{}", "2."),
    ("## Chapter 3, Exercise {}", ""),
    ("## 3.2-{}", "3.2-"),
    ("## 1A.{}", "1A."),
    ("**2M{}.** Take a sum.", "2M"),
    ("###1.{} 求和", "1."),
    ("#### Exercise 1.{} (Page 30)", "1."),
    ("### Problems {} : Sorting", ""),
    ("__{}.__", ""),
    ("## <font color=red>习题{}</font>", ""),
    ("### <a name=here></a>Exercise {}", ""),
    ("P2.{} Find the sum.", "2."),
    ("#### {}、什么是梯度？", ""),
    ("### ({})", ""),
    ("## {}. Gradient descent", ""),
    ("**Exercise {}.** Take a sum.", ""),
    ("__Problem 6.{}__: Take a sum.", "6."),
    ("*Exercise {}*", ""),
    ("**2.{}** Take a sum.", "2."),
    ("**{}. Why is it so?**", ""),
    ("> **Exercise 1.{}** Take a sum.", "1."),
    ("Exercise {}: Take a sum.", ""),
    ("习题2.{} 设有一个和式。", "2."),
    ("例{}．设有一个和式。", ""),
    ("7-{}", "7-"),
    ("8.{}：", "8."),
    ("{}. Find the sum.", ""),
    ("{}、求这个和。", ""),
    ("（{}）证明这个等式。", ""),
    ("4.{} Show that the sum is even.", "4."),
    ("- **9.{}** Take a sum.", "9."),
    ("- Exercise {}: Take a sum.", ""),
    ("* p1{}, line 3. A remark.", "p1"),
]


@pytest.mark.parametrize(("label", "prefix"), LABELS)
def test_conventions(label, prefix):
    text = "".join(f"{label.format(number)}\n\nSome working, $x={number}$.\n\n" for number in (1, 2, 4))
    for file in (
        ["a.md"]
        if "*" in label or label[0] in "_>" or "<" in label or "###1" in label or "](" in label
        else ["a.md", "a.txt"]
    ):
        document = read_text(text, file)
        assert [(s.id, s.line) for s in document.sections] == [(f"{prefix}1", 1), (f"{prefix}2", 5), (f"{prefix}4", 9)]


TEXTS = {
    "restart": ("# A\n## Exercises\n### 1\na\n### 2\nb\n# B\n## Exercises\n### 1\nc", "1 2 1"),
    "restart in lists": ("## 1.1 Sets\n1. Find a.\n2. Show b.\n## 1.2 Maps\n1. Find c.\n2. Why?", "1 2 1 2"),
    "two named series": ("## Exercise 1\na\n## Problem 1\nb", "Exercise 1 Problem 1"),
    "two shapes": ("## Exercises\n### 2.1-1\na\n### 2.1-2\nb\n## Problems\n### 2-1 Sorting\nc", "2.1-1 2.1-2 2-1"),
    "two levels": ("## 习题\n### 习题1\na\n### 习题2\nb\n## 补充\n**思考题3** c", "1 2 3"),
    "Chinese numerals": ("## 第一题\na\n## 第十二题\nb\n## 习题二十\nc", "1 12 20"),
    "kinds of question": ("## 一、填空题\n1. 甲是__。\n2. 乙是__。\n## 二、计算题\n3. 求丙。\n4. 求丁。", "1 2 3 4"),
    "a list under its heading": ("## Notes\n1. a\n2. b\n## Exercises\n1. c\n2. d\n3. e", "1 2 3"),
    "lazy numbers": ("## 练习\n1. 求甲。\n\n答：a\n\n1. 求乙。\n\n答：b\n\n1. 求丙。\n\n答：c", "1 2 3"),
    "numbered sections": ("## 3.1 Lines\n### 练习3.1.1\na\n## 3.2 Planes\n### 练习3.2.1\nb", "3.1.1 3.2.1"),
    "sections over numbers": (
        "## 1.1 Lines\n#### 1、为什么？\na\n#### 2、斜率\nb\n## 1.2 Planes\n#### 1、是否？\nc",
        "1 2 1",
    ),
    "notes beside exercises": (
        "### 1.9 Definition\na\n### 1.10 Lemma\nProof: b\n## Exercises\n#### (1) c\n#### (3) d",
        "1 3",
    ),
    "a set": ("# Exercises 2.1\n## 1\na\n## 2\nb", "1 2"),
    "a set in Chinese": ("# 习题1.2\n\n1. 求甲。\n\n解：a\n\n2. 求乙。\n\n解：b", "1 2"),
    "a title with a number": ("# Exercise 3\n## Question 1\na\n## Question 2\nb", "1 2"),
    "parts": ("## Problem 1\n### 1.1\na\n### 1.2\nb\n## Problem 2\n**Question 1** c\n\n**Question 2** d", "1 2"),
    "named parts": ("## Problem 1\n### Q1\na\n### Q2\nb\n## Problem 2\nc", "1 2"),
    "lettered parts": ("## 5\na\n## 6(a)\nb\n## 6(b)\nc\n## (c)\nd\n## 7\ne", "5 6 7"),
    "answers at the end": ("## Problem 1\na\n## Problem 2\nb\n# Key\n## Solution 1\nc\n## Solution 2\nd", "1 2 1 2"),
    "two solutions": ("## Problem 1\na\n## Problem 2\nb\n## Solution 1\nc\n## Solution 2\nd\n## Problem 3\ne", "1 2 3"),
    "references": (
        "## Exercise 1\nExercise 2 shows it.\n\n习题3中的结论。\n## References\n1. How to Solve It\n2. Why?",
        "1",
    ),
    "references in prose": (
        "Exercise 1. Go.\n\nAs in\nExercise 7. We stop.\n\n问题（1）与此相同。\n\nExercise 2. Go.",
        "1 2",
    ),
    "a checklist": ("- [x] Exercise 1\n- [ ] Exercise 2\n- [x] 1.3\n- [ ] 1.4", ""),
    "contents": ("# Solutions\n- [Exercise 1](#a)\n- [Exercise 2](#b)\n## Exercise 1\na\n## Exercise 2\nb", "1 2"),
    "numbered contents": ("# Solutions\n1. [Sums](#a)\n2. [Maps](#b)\n## 1.1\na\n## 1.2\nb", "1.1 1.2"),
    "code comments": ("## Exercise 1\n```\n# Exercise 2\n## 3.1\n```\n\n    # Exercise 4", "1"),
    "steps": ("We go as follows:\n\n1. Find a.\n2. Compute b.", ""),
    "steps of an answer": (
        "Find a.\n\n**Solution.**\n\n1. Find b.\n2. Compute c.\n\n### 1. Check\nd\n### 2. End\ne",
        "",
    ),
    "steps between exercises": ("1. 求甲。\n\n解：\n\n1. 移项\n2. 化简\n3. 代入\n\n乙\n\n2. 求乙。\n\n解：略", "1 2"),
    "a plain list": ("Facts.\n\n1. Sums commute.\n2. So do products.", ""),
    "decimals": ("2-1\n\na\n\n3.14\n\n2-2\n\n答案为\n\n2.5\n\n2-3\n\n0.5", "2-1 2-2 2-3"),
    "values": ("The values are below.\n\nFirst\n\n1.5\n\nand then\n\n2.25", ""),
    "a dot among dashes": ("2-1\n\na\n\n2-2\n\nb\n\n2.3\n\nc\n\n2-4\n\nd", "2-1 2-2 2-3 2-4"),
    "no numbers": ("**Problem.** a\n\n**Solution.** b\n\n**Problem.** c\n\n**Solution.** d", "1 2"),
    "a slip in level": ("## Exercise 1\na\n### Exercise 2\nb\n\n**Exercise 3** c\n## Exercise 4\nd", "1 2 3 4"),
    "steps under numbers": ("## 2.1 梯度\n1. 计算导数\n2. 求解方程\n## 2.2 曲率\na\n## 2.3 极值\nb", "2.1 2.2 2.3"),
    "a chapter's set": ("# 习题2\n## 2.1 梯度\na\n## 2.2 曲率\nb", "2.1 2.2"),
    "a set without marks": ("# 习题2\n1. 求甲。\n\n   a\n2. 证明乙。\n\n   b", "1 2"),
    "terms": ("## L1 norm\na\n## L2 norm\nb\n## 3D plots\nc", ""),
    "exercises of a section": ("## 1 Sums\na\n## 2 Maps\nb\n## 3 Exercises\n1. c\n2. d", "1 2"),
    "dates": ("## 2024-01-02\na\n## 2024-01-03\nb", ""),
    "examples": ("## Example 1\na\n## Exercise 1\nb", "1"),
}


@pytest.mark.parametrize("name", TEXTS)
def test_series_and_look_alikes(name):
    text, expected = TEXTS[name]
    assert ids(read_text(text)) == expected


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("q\n\n**解答：**\n\na", "q", "a"),
        ("q\n【解析】a", "q", "a"),
        ("q\n\n解 a", "q", "a"),
        ("q\n\n*Solution*: a\n\nAnswer: b", "q", "a ¶ Answer: b"),
        ("### Q\nq\n### A\na", "q", "a"),
        ("Q: q\n\nA: a", "q", "a"),
        ("Pick one.\n\nA: b\nB: c\n\nAnswer: B", "Pick one. ¶ A: b\nB: c", "B"),
        ("q\n## Solution\na\n## Step 2\nb", "q", "a ¶ h1(Step 2) ¶ b"),
        ("> q\n\na\n\nProof. b", "quote(q)", "a ¶ Proof. b"),
        ("证明：甲等于乙。\n\n证明：显然。", "证明：甲等于乙。", "显然。"),
        ("证明：甲等于乙。\n\n由定义即得。", "证明：甲等于乙。", "由定义即得。"),
        ("Is it so?\n\nYes.", "Is it so?", "Yes."),
        ("Show that it is so.", "Show that it is so.", ""),
        ("解得甲。\n\n答案是乙。", "", "解得甲。 ¶ 答案是乙。"),
        ("Solution sets are closed.\n\nSo is this.", "", "Solution sets are closed. ¶ So is this."),
        ("We have $a=1$.\n\nSo $b=2$.\n\nAnswer: 2", "", "We have ⟨a=1⟩. ¶ So ⟨b=2⟩. ¶ Answer: 2"),
        ("证明：由于$a=1$，所以$b=2$。", "", "由于⟨a=1⟩，所以⟨b=2⟩。"),
        ("证明：由于$a=1$，所以$b=2$。\n\n证毕。", "", "由于⟨a=1⟩，所以⟨b=2⟩。 ¶ 证毕。"),
    ],
)
def test_question_and_answer(text, question, answer):
    assert outline(read_text(f"## Exercise 1\n{text}")) == [("1", question, answer)]


def test_titles_chapters_and_spans():
    text = "# Book\nHello.\n## Sums\n### Exercise 1: Warm-up\na\n### Exercise 2. Is $x$ odd?\nb\n## Reading\nc\n"
    sections = read_text(text).sections
    assert [(s.id, sketch(s.title), s.chapter, sketch(s.question)) for s in sections] == [
        (None, "", None, ""),
        ("1", "Warm-up", "Sums", ""),
        ("2", "", "Sums", "Is ⟨x⟩ odd?"),
        (None, "Reading", None, ""),
    ]
    assert text[sections[1].start : sections[1].end] == "### Exercise 1: Warm-up\na\n"


@pytest.mark.parametrize("pattern", [r"Aufgabe (\d+)", r"^## Aufgabe (?P<id>\d+)"])
def test_a_pattern_replaces_the_guess(pattern):
    document = read_text("## Aufgabe 4: Summe\na\n### Exercise 1\nb\n## Aufgabe 5\nc", options=ReadOptions({}, pattern))
    assert [(s.id, sketch(s.title)) for s in document.sections] == [("4", "Summe"), ("5", "")]


def test_a_bad_pattern_is_refused():
    with pytest.raises(InputError, match="pattern"):
        read_text("a", options=ReadOptions(exercise_pattern="("))
