"""What a question asks, by its grammar: a verb or a blank, the noun that it governs, and the pieces that qualify it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from manual.discourse import goals
from manual.discourse.goals import Flag, Kind, Role
from manual.discourse.pieces import BLANK, MARKER, OPTION, Piece, Wording, pattern, sentences
from manual.tex import join

_VERB = "|".join(goals.VERBS.values())
_NOUN = "|".join(goals.NOUNS.values())
# A verb asks at the start of a clause, or after one of these.
_NEW_TASK = (
    rf"(?:[,;:(]|and|then|hence|to|并且?|再|试|^)(?: then| hence| also| only)? (?={goals.CHORES}|{_VERB})|(?=求|计算)"
)
_NEW_OTHER_TASK = r"(?:, and|and|then|;|,? 并且?) (?=show|prove|explain|describe|discuss|deduce|compare|[判说分讨解比])"
_TRAILING = "where|if|when|given(?= that| #)|such that|subject to|其中"
_GIVEN_NOUN = rf"(?:for|with|at|to) (?:the )?(?:given|indicated) (?:{_NOUN}|# -? value)"
_ENDS_OPEN = rf"(?:{BLANK}|(?<=[为是])|等于) [:.]? $"


@dataclass(slots=True)
class Ask:
    """`unread` holds the words of it that are not understood, and `kind` is None for a task that cannot be checked."""

    kind: Kind | None
    operands: list[Piece] = field(default_factory=list)
    unread: str = ""
    takes_of: bool = False  # "the inverse of B", and not "the inverse B"


class Question:
    """`is_loose`: outside what it asks, it has words that are not understood, and which may be conditions."""

    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self.asks: list[Ask] = []
        self.pieces: list[Piece] = []
        self.roles: dict[Role, list[Piece]] = {}
        self.flags: dict[Flag, list[Piece]] = {}  # each with the pieces of its clause
        self.is_loose = wording.has_gap
        self.runs_on = False  # some of those words follow what is asked, and may ask for more
        stem, *options = wording.text.split(OPTION)
        self.options = {option[0]: option[1:] for option in options} if len(options) > 1 else {}
        text = self._in_words(stem if self.options else wording.text)
        self.is_inexact = pattern(goals.INEXACT).search(text) is not None
        for sentence in sentences(text):
            self._sentence(sentence)
        if any(ask.kind not in (None, "convergence") for ask in self.asks):  # A value, or its absence, says it too.
            self.asks = [ask for ask in self.asks if ask.kind != "convergence"]
        # "Solve the problem. Find y." asks one thing.
        telling = [ask for ask in self.asks if ask.kind not in ("solve", "value") or ask.operands or ask.unread]
        self.asks = (
            telling
            if any(ask.kind for ask in telling)
            else list(dict(zip(map(repr, self.asks), self.asks, strict=True)).values())
        )

    @property
    def is_proof(self) -> bool:
        return all(ask.kind in (None, "claim") for ask in self.asks)

    def _in_words(self, text: str) -> str:
        """Formulas that are only parts of words, as in "the x-axis" and "a 2 × 2 matrix"."""

        def named(match: re.Match[str]) -> str:
            return self._wording.piece(match[1]).tex + match[2]

        def sized(match: re.Match[str]) -> str:
            return "" if re.fullmatch(r"\w+ ?\\times ?\w+", self._wording.piece(match[1]).tex) else match[0]

        text = re.sub(rf"({MARKER}) ?(?=matri|矩阵)", sized, text)
        return re.sub(rf"({MARKER}) ?(-? ?axis|轴)", named, text)

    def _sentence(self, sentence: str) -> None:
        if pattern(goals.ANNOUNCES).search(sentence) and not pattern(_VERB).match(sentence):
            self.pieces += self._wording.pieces_in(sentence)
            return
        sentence = pattern(goals.ASIDES).sub(" ", sentence).strip(" ,")
        is_open = pattern(_ENDS_OPEN).search(sentence) is not None
        self.pieces += self._wording.pieces_in(sentence)
        clauses = [each.strip(" ,;") for each in pattern(f"{_NEW_TASK}|{_NEW_OTHER_TASK}").split(sentence)]
        for clause in filter(None, clauses):
            if pattern(goals.CHORES).match(clause):
                continue
            if verb := _first(goals.VERBS, clause, at_start=True):
                self._task(verb[0], clause[verb[1].end() :])
            elif is_open and clause is clauses[-1]:
                self._blank(pattern(_ENDS_OPEN).sub("", clause))
            elif pattern(goals.OTHER_VERBS).match(clause) or clause.endswith("?"):
                self.asks.append(Ask(None, unread=_words(clause)))
            else:
                self._given(clause)

    def _blank(self, clause: str) -> None:
        """What stands before a blank is asked for, from "then" or the last comma on."""
        cuts = list(pattern("then|则|那么").finditer(clause)) or list(re.finditer("[,;]", clause))
        start = cuts[-1].end() if cuts else 0
        self._given(clause[:start])
        self._task("value", clause[start:])

    def _task(self, verb: Kind, phrase: str) -> None:
        if verb in ("classify", "properties"):
            self.asks.append(Ask(verb))
            return
        if verb == "convergence":
            phrase = pattern("converge(?:s|nt)?|diverge(?:s|nt)?").sub(" ", phrase)
            self.asks.append(Ask(verb, self._wording.pieces_in(phrase), _unknown(pattern("integral").sub(" ", phrase))))
            return
        if trailing := pattern(_TRAILING).search(phrase):
            self._given(phrase[trailing.start() :])
            phrase = phrase[: trailing.start()]
        phrase = self._qualified(pattern(_GIVEN_NOUN).sub(" ", phrase))
        conjuncts = pattern(
            rf"(?:,|and|以?及|与|和(?!函数))(?= (?:the|its|all|corresponding|对应的|其| )* (?:{_NOUN}))"
        )
        asks = [self._ask(verb, conjunct) for conjunct in conjuncts.split(phrase)]
        shared = next((ask.operands for ask in asks if ask.operands), [])
        self.asks += [replace(ask, operands=ask.operands or shared) for ask in asks]

    def _ask(self, verb: Kind, phrase: str) -> Ask:
        nouns = list(nouns_in(phrase))
        kinds = list(dict.fromkeys(kind for kind, _ in nouns))
        rest = pattern(_NOUN).sub(" problem ", phrase)
        if verb not in ("value", *kinds) and kinds != ["reduced"]:
            kinds.insert(0, verb)
        # One noun of another, as in "the derivative of the inverse", is more than either row checks.
        unread = " ".join(match[0] for _, match in nouns) if len(kinds) > 1 else _unknown(rest)
        heads = ("".join(match) for match in pattern(goals.GOVERNS).findall(rest))
        unread = unread or " ".join(
            head for head in heads if not (kinds and pattern(goals.FORMS_OF_GOALS).fullmatch(head))
        )
        if unread and not kinds and verb == "value":  # "Find an example" names no goal.
            return Ask(None, unread=unread)
        return Ask(
            kinds[0] if kinds else verb, self._wording.pieces_in(rest), unread, bool(pattern("of|的").search(rest))
        )

    def _given(self, clause: str) -> None:
        is_afterthought = bool(self.asks) and bool(_words(clause)) and not self._wording.pieces_in(clause)
        if _unknown(self._qualified(clause)) or is_afterthought:
            self.is_loose = True
            self.runs_on |= bool(self.asks)

    def _qualified(self, clause: str) -> str:
        """Note the flags and the roles of pieces, and return the rest."""
        for flag, source in goals.FLAGS.items():
            for part in re.split("[;]|,(?= ?[^ \ue100-\uf0ff])", clause):
                if pattern(source).search(part):
                    self.flags.setdefault(flag, []).extend(self._wording.pieces_in(part))
        clause = pattern("|".join(each for each in goals.FLAGS.values())).sub(_spaced, clause)
        for role, source in goals.ROLES.items():
            for match in list(pattern(source).finditer(clause)):
                pieces = self._wording.pieces_in(match[0])
                if role != "over" or len(pieces) == 1 or all(map(_is_bound, pieces)):
                    self.roles.setdefault(role, []).extend(pieces)
                    clause = clause.replace(match[0], " ")
        return clause


def _spaced(match: re.Match[str]) -> str:
    return " " if match[0] else ""


def _is_bound(piece: Piece) -> bool:
    """ "Between" also stands before two curves or two vectors."""
    is_name = not piece.signs and any(token.text.isalpha() or "\\vec" in token.text for token in piece.sides[0])
    return not is_name and not re.search(r"[,&xy]|\\mathbf", join(piece.sides[-1])) and piece.tex[0] != "y"


def _first[Key: str](table: Mapping[Key, str], text: str, *, at_start: bool) -> tuple[Key, re.Match[str]] | None:
    found = ((key, (pattern(each).match if at_start else pattern(each).search)(text)) for key, each in table.items())
    return min(((key, match) for key, match in found if match), key=lambda pair: pair[1].start(), default=None)


def nouns_in(text: str) -> Iterator[tuple[Kind, re.Match[str]]]:
    for match in pattern(_NOUN).finditer(text):
        yield next(kind for kind, each in goals.NOUNS.items() if pattern(each).match(text, match.start())), match


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|[=+^*/√<>]", text))


def _unknown(text: str) -> str:
    return unknown_words(pattern(goals.DESCRIBES).sub(" ", text), goals.FILLERS)


def unknown_words(text: str, known: str) -> str:
    longest_first = "|".join(sorted(re.split(r"\|(?![^(]*\))", known), key=len, reverse=True))
    return _words(pattern(longest_first).sub(" ", text))


def may_ask(text: str) -> bool:
    """A quick look at the lower-case words, before any formula is cut."""
    return pattern(f"{_VERB}|则|那么|等于|为|是").search(text) is not None
