"""All that the words of a section say of its formulas."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import pairwise

from manual.discourse import conventions, descriptions, roles, subjects
from manual.discourse.cue import CHAIN, Cue
from manual.discourse.descriptions import Description
from manual.discourse.script import Script, script_of
from manual.discourse.statements import Statement, Words
from manual.discourse.subjects import Subject
from manual.model.document import Formula, Section
from manual.model.verdicts import Convention
from manual.syntax import names
from manual.syntax.tree import Syntax

WINDOW = 400  # characters of context on each side
_SENTENCE_END = re.compile(
    r"(?<!i\.e)(?<!e\.g)(?<!s\.t)[.!?](?![^\s\ue000])|[。！？]|(?<![:：,，\n])\n+(?![\n\ue000a-z]|其中|式中)"
)
_BARE = re.compile(r"⟦[^⟧]*⟧")
_LABEL = r"(?:[a-z]|[ivxⅰ-ⅹ]{1,4}|\d{1,2}|[一二三四五六])"
_NEW_PART = re.compile(
    rf"(?m)^[ \t]*(?:(?:图|问题|第)?[(（]{_LABEL}[)）]|[a-h][.)]\s)"
    rf"|(?:^|(?<=[.。;；]))\s*(?:(?:in |for )?(?:part|case|example|method)\s*[(（⟦]?{_LABEL}\b"
    rf"|(?:情[况形]|[方解]法|例)\s*{_LABEL})"
)
_ASKS_FOR_A_FORM = Cue(
    "simplify expand factor(?:i[sz]e)? differentiate integrate identity", "化简 展开 因式分解 求导 恒等"
)
_ASKS_FOR_A_VALUE = Cue("solve find what if given equation", "解方程 已知 若 方程 的值")


class Discourse:
    def __init__(self, script: Script) -> None:
        self.notation = script.notation
        self.has_question = script.has_question
        self._text = text = "".join(script.pieces)
        self._lowered = lowered = text.replace("İ", "I").lower()
        self._question_end = script.question_end
        # Punctuation inside a bare expression ends no sentence.
        masked = _BARE.sub(lambda bare: "x" * len(bare[0]), text)
        self._ends = ends = [0, *(match.end() for match in _SENTENCE_END.finditer(masked)), len(text), len(text)]
        self._parts = [match.start() for match in _NEW_PART.finditer(lowered, script.question_end)]
        self._marks = [match.start() for match in re.finditer(CHAIN, text)]
        self._subjects: dict[Subject, bool] = {}
        self.statements: list[Statement] = []
        previous, question = 0, lowered[: script.question_end]
        for place, (chain, at) in enumerate(zip(script.chains, self._marks, strict=True)):
            sentence = bisect_right(ends, at)
            start, end, next_end = ends[sentence - 1 : sentence + 2]
            words = Words(
                gap=lowered[max(previous, at - WINDOW) : at],
                before=lowered[max(start, at - WINDOW) : at],
                after=lowered[at + 1 : min(end, at + WINDOW)],
                following=lowered[end : min(next_end, end + WINDOW)],
                question=question,
                typed=text[max(start, at - WINDOW) : at],
            )
            part = bisect_right(self._parts, at)
            self.statements.append(Statement(chain, words, place, sentence, part, in_question=chain in script.asked))
            previous = at + 1
        for statement, following in pairwise([*self.statements, None]):
            if statement:
                statement.closes_part = following is None or following.part > statement.part > 0

    @cached_property
    def _sentences(self) -> dict[int, str]:
        """Those that hold a formula, and those of the question, by their number."""
        spans = enumerate(pairwise(self._ends), 1)
        found = {number: self._lowered[start:end] for number, (start, end) in spans}
        return {
            number: words
            for number, words in found.items()
            if CHAIN in words or "⟦" in words or self._ends[number] <= self._question_end
        }

    def is_about(self, subject: Subject) -> bool:
        if subject not in self._subjects:
            self._subjects[subject] = any(map(subject.value.found_in, self._sentences.values()))
        return self._subjects[subject]

    @cached_property
    def moduli(self) -> set[int]:
        return subjects.moduli(self._lowered + self.notation.lower())

    @cached_property
    def bases(self) -> set[int]:
        return subjects.bases(self._lowered)

    @cached_property
    def declarations(self) -> dict[int, dict[Convention, str]]:
        """The conventions that words declare, by the number of their sentence."""
        return {number: found for number, words in self._sentences.items() if (found := conventions.declared(words))}

    @cached_property
    def descriptions(self) -> list[tuple[int, Description]]:
        """Each with the place of the first statement that may rely on it. That is the first of its sentence, unless it
        is drawn as a conclusion or describes a symbol anew.
        """
        found = []
        seen: set[Syntax] = set()
        for description in sorted(descriptions.descriptions(self._text), key=lambda each: each.position):
            sentence = bisect_right(self._ends, description.position)
            start = self._ends[sentence - 1]
            before = self._lowered[max(start, description.position - WINDOW) : description.position]
            if roles.role_of(before, "") in ("claim", "goal") or not seen.isdisjoint(description.symbols):
                start = description.position
            elif sentence > 1 and before.lstrip().startswith(("where", "here", "其中", "式中", "这里")):
                start = self._ends[sentence - 2]
            found.append((bisect_left(self._marks, start), description))
            seen.update(description.symbols)
        return sorted(found, key=lambda pair: pair[0])

    @cached_property
    def restricted(self) -> set[str]:
        """Symbols of which the words say something that the checker does not model."""
        numbers = {number for number, words in self._sentences.items() if descriptions.RESTRICTS.found_in(words)}
        bare = " ".join(self._text[self._ends[number - 1] : self._ends[number]] for number in numbers)
        trees = (tree for each in self.statements if each.sentence in numbers for tree in each.chain.trees)
        return descriptions.bare_symbols(bare) | names.mentioned(*trees)

    @cached_property
    def asked(self) -> set[str]:
        """The symbols whose value the question wants, or which its words may tie together."""
        question = self._lowered[: self._question_end]
        if _ASKS_FOR_A_FORM.found_in(question) and not _ASKS_FOR_A_VALUE.found_in(question):
            return set()
        return descriptions.bare_symbols(self._text[: self._question_end])

    @property
    def named_moments(self) -> list[tuple[Syntax, Syntax]]:
        return list(descriptions.named_moments(self._text))


def read_section(section: Section) -> Discourse:
    return Discourse(script_of(section))


def read_claim(formula: Formula) -> Discourse:
    """A formula on its own, where adjacent capitals are always a product."""
    script = Script(formula.tex, linear=True)
    script.read([formula])
    return Discourse(script)
