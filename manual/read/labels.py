"""The words by which authors number exercises, and mark questions and answers."""

import re
from typing import Literal, NamedTuple

from manual.model.document import Role
from manual.read.tree import OBJECT

_NARROW = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict(zip("\u3000\u2002\u2003–—−‑【】〔〕", "   ----[][]", strict=True))
)
_NUMERALS = "一二三四五六七八九"
_NUMBER = r"(?:[A-Z][.-]?)?\d{1,4}(?:[A-Z]\d{1,2}|[A-Z](?=[.-]\d))?(?:[.-]\d{1,3}){0,4}(?!\d)"
CHINESE_NUMBER = f"[{_NUMERALS}十]{{1,3}}"
_PART = r"(?P<part> ?\([a-z]\)|\.?[a-h](?![A-Za-z]))?"
_STARS = rf"[^\w({OBJECT}.+=<>$£€¥%~≈-]*"
_CHAPTER = r"(?:(?i:chapter|ch\.?|section) ?[\d.]+[ ,:-]*|第 ?\w{1,3} ?[章节][ ,:-]*(?=\w+ ?\d))?"
_EXERCISE = (
    r"p(?=\d+[.-]\d)|exercises?|exer\.?|exc?\.?|problems?|prob\.?|questions?|q\.?|task|example"
    r"|exerc[ií]cios?|exercices?|ejercicios?|esercizio|aufgabe|übung|opgave|zadanie|задача|упражнение|problème|problema|문제"
    r"|(?:课后|课堂|編程|编程|思考|复习|补充|练习|计算|证明|选择|作业)?[习習]?[题題]目?|练习|練習|问题|問題|作业|作業|例[题題]?"
)
_ANSWER = r"solución|solução|soluzione|lösung|corrigé|réponse|решение|"
_ANSWER += r"solutions?|soln?\.?|answers?|ans\.?|参考答案|参考解答|解答|答案|解析|题解|解|答"
_KEYWORD = re.compile(
    rf"{_STARS}{_CHAPTER}(?:(?P<answer>(?i:{_ANSWER}))(?: (?:to|for|of))? *)?(?P<word>(?i:{_EXERCISE}))?"
    rf" *(?:#|No\. ?|:(?= ?\d+[.-]\d+$))? *(?P<id>{_NUMBER}|{CHINESE_NUMBER}){_PART}"
)
_ORDINAL = re.compile(rf"{_STARS}第 *(?P<id>{_NUMBER}|{CHINESE_NUMBER}) *(?P<word>[题題]){_PART}")
_PAGE = re.compile(r"(?:[Pp]\.? ?|[Pp]age |第 ?(?=\d+ ?页))(?P<id>\d{1,4})(?: ?页)?(?![\dA-Za-z])")
_NUMERIC = re.compile(rf"{_STARS}(?P<open>\()?(?P<id>{_NUMBER}|{CHINESE_NUMBER}(?=、))(?(open)\)){_PART}")
_DATE = re.compile(r"(?:19|20)\d\d(?:[.-]|$)")
_SEPARATOR = re.compile(r"[\]*★☆]*(?: *(?:[.:、)。](?!\d)|[:、]|-+ ))?\s*")
_ANSWER_MARK = re.compile(
    rf"\s*[\[(]?(?:(?P<proof>(?i:proof)|证明|證明|证|推导|数学证明)|(?P<letter>A(?![A-Za-z]))"
    rf"|(?i:(?:my |our |sample |model |show )?(?:{_ANSWER})))"
    rf"(?: ?{_NUMBER})?(?P<end>[\])] ?:?| ?[:.。](?!\d)|\s*$|(?<=[解证答]) )?\s*"
)
_WORKING_MARK = re.compile(
    r"\s*\[?(?:(?i:workings?|work|worked solution|explanation|reasoning|derivation|(?:method|approach) (?:1|i)\b)"
    r"|(?:解题|思路|试题)?(?:分析|思路)|[详略精]解|解题(?:过程|步骤)|(?:[解证]法|方?法) ?[1一])"
    r"(?:\]| ?[:.]|\s*$)"
)
_CONCLUDES = re.compile(
    r"\s*(?:We (?:have|get|find|obtain|see|add|compute|calculate|first|start|begin|use|note)|So|Thus|Hence|Therefore"
    r"|Substituting|Expanding|Adding|Solving|Differentiating|Integrating|This gives|It follows)\b"
    r"|\s*(?:因为|所以|因此|于是|显然|由题意|代入得)"
)
_HINT = re.compile(r"\s*[\[(]?(?:(?i:hints?)|提示)(?:[\])] ?:?| ?[:.]|\s*$)\s*")
_FINAL = re.compile(r"\s*[\[(]?(?:(?i:ans)|答案)")
_ANY_WORD = re.compile(rf"(?P<word>[^\W\d_]{{2,20}})(?:\.? |(?<![A-Za-z]))(?P<id>{_NUMBER})")
_NOT_EXERCISE = re.compile(
    r"(?i:chap\w*|cap[ií]t\w+|kapitel|sec\w+|lecture|lesson|week|day|unit|appendix|version|th[eé]or\w+|lemma|corollary"
    r"|proposition|d[eé]finition|fig\w*|table|algorithm|equation|property|rule)|第\w*|[图表式]|定[理义]|公式|算法|附录"
)
_QUESTION_MARK = re.compile(
    r"\s*\[?(?:(?i:exercise|question|problem(?: statement)?)|Q|[题題]目|问题|问)(?:\]:?| ?[:.]|\s*$)\s*"
)
_ASKS = re.compile(
    r"\?|\b(?:Prove|Show|Find|Compute|Calculate|Derive|Determine|Evaluate|Explain|Verify|Give|Describe|Solve|Simplify|Differentiate|Integrate|Expand|Factor|Sketch|What|Why|How)\b"
    r"|, (?:prove|show|find|compute|calculate|derive|determine|evaluate)\b"
    r"|(?:^|[,。;:)]|并|请) ?(?:试|请|证明|求(?![导得出和])|计算|分析|验证"
    r"|推导|给出|说明|举例|写出|分别|为什么|如何|比较|简述)|什么|是否"
)
_ONLY_ASKS = re.compile(r"(?:Prove|Show that|试|请|证明|求证)|.*\?\s*$", re.DOTALL)
_EXERCISES_HEADING = re.compile(
    r"(?i:\b(?:exercises?|problems|questions|solutions|answers|homework|assignment|problem set|quiz)\b)"
    r"|[习習][题題]|练习|練習|作业|作業|思考题|答案|[选择填空计算解答证明简]{2}题"
)
_GROUP = re.compile(
    r"(?i:exercises|problems|questions|第|习题)\s*(\d+(?:\.\d+)*)\s*(?:through|to|and|[~至到]|-+(?=\s*[\d.]+\s*[,题]))"
    r"\s*(\d+(?:\.\d+)*)"
)
_REFERENCES_HEADING = re.compile(
    r"(?i:references|bibliography|contents|progress|to-?do)|参考(?:文献|资料|链接)|目录|进度"
)
_INNER_HEADING = re.compile(
    r"\(?[a-z]\)|[a-z]\.|\(?[ivx]+\)|[a-z]$|(?i:part|step|case|method|approach|hint|remark|note|final answer|conclusion"
    r"|verification|check|summary|explanation|discussion|code|analysis|solution|answer|proof)s?\b"
    rf"|第 ?(?:\d+|{CHINESE_NUMBER}) ?[步问]|步骤|方法|解法|情[况形]"
    r"|提示|注[:意]|备注|结论|思路|解题|解答|分析|代码|验证|小结"
)


class Label(NamedTuple):
    kind: Literal["keyword", "word", "answer", "page", "number"]
    id: str
    word: str  # the keyword, or for a bare number its punctuation: what tells one series from another
    part: bool  # "6(a)"
    end: int  # of the label and its punctuation
    punctuated: bool


class Mark(NamedTuple):
    """The word that opens an answer."""

    end: int
    proof: bool  # theorems have proofs too, and 证明 also opens questions


def narrow(words: str) -> str:
    """With full-width forms as ASCII, character for character."""
    return words if words.isascii() else words.translate(_NARROW)


def label_of(words: str) -> Label | None:
    """What a line's first words would mean as a label. Whether they are one depends on the rest of the text."""
    words = narrow(words[:80])
    kind: Literal["keyword", "answer", "page", "number"]
    match = _ORDINAL.match(words) or _KEYWORD.match(words)
    if match and (match["word"] or match["answer"]):
        kind = "answer" if match.groupdict().get("answer") else "keyword"
        word = (match["word"] or "").lower().rstrip(".")
    elif match := _PAGE.match(words):
        kind, word = "page", ""
    elif (match := _NUMERIC.match(words)) and not _DATE.match(match["id"]):
        kind, word = "number", match["open"] or ("一" if match["id"][0] in _NUMERALS + "十" else "")
    else:
        return None
    separator = _SEPARATOR.match(words, match.end())
    assert separator
    punctuated = bool(separator[0].strip()) or word == "("
    end = separator.end()
    if kind == "page":
        end = len(words) - len(words[end:].lstrip(", "))
        # "p12 - p14" is kept whole in the note.
        end = 0 if _PAGE.match(words, end) or (words[end : end + 1].isdigit() and "-" in separator[0]) else end
    number = "p" * (kind == "page") + arabic(match["id"])
    return Label(kind, number, word, bool(match.groupdict().get("part")), end, punctuated)


def group_named(words: str) -> tuple[str, str] | None:
    """The first and the last exercise that an instruction is for, as in "In Exercises 3-8, find"."""
    match = _GROUP.search(narrow(words[:400]))
    return (match[1], match[2]) if match else None


def opens_group(words: str) -> bool:
    match = _GROUP.search(narrow(words[:80]))
    return bool(match) and words[: match.start() if match else 0].strip().lower() in ("", "in", "for", "在", "对")


def arabic(number: str) -> str:
    if number.isascii():
        return number
    tens, ten, units = number.rpartition("十")
    return str(10 * bool(ten) * (_NUMERALS.find(tens) + 1) + (_NUMERALS.find(units) + 1 if units else 0))


def answer_mark(words: str, emphasised: int = 0, heading: bool = False) -> Mark | None:
    """`emphasised` counts the characters at the line's start that are set off by their style."""
    words = narrow(words[:80])
    match = _ANSWER_MARK.match(words)
    if match is None or (match["end"] is None and not 0 < emphasised <= match.end()):
        return None
    if match["letter"] and not ((heading and match.end() == len(words)) or match[0].strip() == "A:"):
        return None
    return Mark(match.end(), bool(match["proof"]))


def opens_working(words: str) -> bool:
    """With a word such as "Working:" or "Method 1", which is kept, since it says more than "Solution"."""
    return bool(_WORKING_MARK.match(narrow(words[:40])))


def sounds_worked(words: str) -> bool:
    """Does a line with no mark start as working does, and ask for nothing?"""
    return bool(_CONCLUDES.match(words)) and not may_ask(words)


def reply_role(words: str, emphasised: int = 0, heading: bool = False) -> tuple[Role, int] | None:
    """What the word that opens a line announces, and its length."""
    if hint := _HINT.match(narrow(words[:20])):
        return "hint", hint.end()
    mark = answer_mark(words, emphasised, heading)
    return mark and ("answer" if _FINAL.match(narrow(words[:20])) else "solution", mark.end)


def any_word_label(words: str) -> Label | None:
    """A word that is not known, and a number. Only its repetition can show that it names exercises."""
    match = _ANY_WORD.match(words := narrow(words[:80]))
    if match is None or _NOT_EXERCISE.fullmatch(match["word"]) or heads_part(words):
        return None
    separator = _SEPARATOR.match(words, match.end())
    return Label("word", match["id"], match["word"].lower(), False, (separator or match).end(), True)


def question_mark(words: str) -> int:
    """The length of a word such as "Question:" that opens a line."""
    match = _QUESTION_MARK.match(narrow(words[:80]))
    return match.end() if match else 0


def may_ask(words: str) -> bool:
    return bool(_ASKS.search(narrow(words)))


def surely_asks(words: str) -> bool:
    return bool(_ONLY_ASKS.match(narrow(words)))


def heads_exercises(words: str) -> bool:
    return bool(_EXERCISES_HEADING.search(words)) and not heads_references(words)


def names_exercises(words: str) -> bool:
    """Is this all that a heading says, as in "2.5 Exercises"?"""
    return len(words) < 30 and len(_EXERCISES_HEADING.sub("", words).strip()) < min(4, len(words.strip()))


def heads_references(words: str) -> bool:
    return bool(_REFERENCES_HEADING.search(words))


def heads_part(words: str) -> bool:
    """Is this heading a part, a step or the answer of the exercise above it, whatever its level?"""
    words = narrow(words).strip()
    marked = answer_mark(words, heading=True) or question_mark(words)
    return bool(marked or _INNER_HEADING.match(words) or words == OBJECT) and not words.lower().startswith("solutions")
