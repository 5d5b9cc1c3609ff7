"""The final answer of a solution: marked as one, boxed, an option's letter, or the conclusion of the working."""

import re
from dataclasses import dataclass, field

from manual.discourse import goals
from manual.discourse.goals import Kind
from manual.discourse.pieces import MARKER, OPTION, Piece, Wording, pattern, sentences
from manual.discourse.questions import nouns_in, unknown_words


@dataclass(slots=True)
class Reply:
    """`is_plain`: it is put forward as the answer, with no words round it that could change it."""

    pieces: list[Piece]
    span: tuple[int, int]
    is_plain: bool
    is_marked: bool = False  # the whole answer, and not just the last sentence of a longer text
    nouns: dict[Piece, Kind] = field(default_factory=dict)  # what the words before each piece call it
    kinds: list[Kind] = field(default_factory=list)  # all that its words name
    properties: list[str] = field(default_factory=list)  # such as "symmetric"
    natures: list[str] = field(default_factory=list)  # of critical points, in order
    is_option: bool = False  # one of those that the question offers
    has_other_words: bool = False
    says_and: bool = False
    says_converges: bool = False
    says_none: bool = False  # no solution, no limit, no inverse
    is_denied: bool = False
    letter: str = ""
    working: list[Piece] = field(default_factory=list)  # all that stands before it


def reply_in(wording: Wording, text: str, *, is_marked: bool) -> Reply:
    pieces = [piece for piece in wording.pieces_in(text) if not piece.is_spelt]
    nouns = list(nouns_in(text))
    said = pattern(goals.NOTHING).sub(" ", text)
    bare = pattern("|".join([goals.PROPERTIES, goals.SADDLE, *goals.NOUNS.values()])).sub(" ", said)
    is_announced = is_marked or bool(nouns) or said != text or pattern(goals.CONCLUDES).search(text) is not None
    has_other_words = bool(unknown_words(bare, f"{goals.FILLERS}|{goals.ANSWER_FILLERS}"))
    is_plain = is_announced and not has_other_words
    telling = [piece for piece in pieces if piece.signs or not re.fullmatch("[A-Z]", piece.tex)]
    spans = [piece.span for piece in telling or pieces] or wording.spans[-1:]
    reply = Reply(
        pieces,
        (min(spans)[0], max(spans)[1]),
        is_plain,
        is_marked,
        has_other_words=has_other_words,
        says_none=said != text,
    )
    reply.kinds = [kind for kind, _ in nouns]
    reply.is_denied = pattern(goals.DENIES).search(said) is not None
    reply.says_converges = pattern(goals.CONVERGES).search(said) is not None
    reply.says_and = pattern("and|且").search(text) is not None
    reply.properties = [re.sub(r"[- ]+", "-", word) for word in pattern(goals.PROPERTIES).findall(text)]
    natures = [(match.start(), str(kind)) for kind, match in nouns if kind in ("maximum", "minimum")]
    natures += [(match.start(), "saddle") for match in pattern(goals.SADDLE).finditer(text)]
    reply.natures = [nature for _, nature in sorted(natures)]
    for marker in re.finditer(MARKER, text):
        if before := [kind for kind, match in nouns if match.end() <= marker.start()]:
            reply.nouns[wording.piece(marker[0])] = before[-1]
    return reply


def final_reply(wording: Wording, *, is_marked: bool, has_options: bool) -> Reply | None:
    text = re.sub(r"^(?:answer|答案?)\s*[.:]", "", wording.text)
    said = sentences(text)
    if not said:
        return None
    if has_options:
        return _choice(wording, [said[0], said[-1]])
    if boxed := "".join(marker for marker in re.findall(MARKER, text) if wording.piece(marker).is_boxed):
        reply = reply_in(wording, boxed, is_marked=True)
    elif len(said) == 1 or (is_marked and len(said) < 4):
        reply = reply_in(wording, text, is_marked=is_marked or len(wording.pieces) == 1)
    else:
        telling = [each for each in said if re.search(MARKER, each) or pattern(goals.NOTHING).search(each)]
        reply = reply_in(wording, (telling or said)[-1], is_marked=False)
    reply.working = [piece for piece in wording.pieces if piece.span[1] <= reply.span[0]]
    return reply


def _choice(wording: Wording, said: list[str]) -> Reply | None:
    """The letter stands at the start or at the end, perhaps set as a formula."""

    def spelt(match: re.Match[str]) -> str:
        return re.sub(r"\\(?:mathrm|text|mathbf)|[{}]", "", wording.piece(match[0]).tex).lower()

    for sentence, span in zip(said, (wording.spans[0], wording.spans[-1]), strict=True):
        if chosen := re.search(goals.CHOOSES, re.sub(MARKER, spelt, sentence).replace(OPTION, "")):
            span = wording.spans[-1] if said[0] == said[1] else span
            return Reply([], span, is_plain=True, is_marked=True, letter=chosen[1] or chosen[2])
    return None
