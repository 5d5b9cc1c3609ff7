"""Mend the characters of prose. Formulas and code are never touched."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from manual.model.document import Inline, Text
from manual.read.source import Source
from manual.read.tree import ARITHMETIC, CJK, HAN, part

_HAN = re.compile(f"[{HAN}]")
_CJK = re.compile(f"[{CJK}]")
_RADICAL = re.compile("[\u2e80-\u2fd5\uf900-\ufaff]")
# Unicode gives these radicals no equivalent, though PDF extraction uses them for whole characters.
_SIMPLIFIED_RADICALS = dict(
    zip("⻅⻆⻉⻋⻓⻔⻘⻚⻛⻜⻢⻥⻦⻩⻬⻰⺠⻄⻝⻣", "见角贝车长门青页风飞马鱼鸟黄齐龙民西食骨", strict=True)
)
# Sites that resist copying swap a common character for a rare one that contains or resembles it.
_RARE_DISGUISES = dict(
    zip(
        "嘚昰鈳鉯峩慥鈈萣佷噵絀囷莋凊偠朂唍囸菦岼戓喥鼡仩丅夶尛恏吔潒苼笁媔怹伱姩朤惢甴洏箌咑紦苐鉮哃",
        "的是可以我造不定很道出和做情要最完正近平或度用上下大小好也像生工面他你年月心由而到打把第神同",
        strict=True,
    )
)
# These are words in their own right, so only a text full of the rare ones is taken to have them.
_COMMON_DISGUISES = dict(
    zip("囿洳汾呔嘟叻咣茬僦孓洎彡荇芓攵悝湔┅", "有如分太都了光在就子自三行字文理前一", strict=True)
)
_DISGUISED = 4  # different rare characters that show a text to have been treated so


def _encodes(character: str, encoding: str) -> bool:
    return bool(character.encode(encoding, "ignore"))


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


def _is_arithmetic(text: str, start: int, end: int) -> bool:
    """Does the stretch reach into a relation between numbers? To rewrite one would hide it from the checker."""
    near = max(start - 80, 0)
    return any(each.start() < end and start < each.end() for each in ARITHMETIC.finditer(text, near, end + 80))


class Mender:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.replacements = {wrong: right for wrong, right in source.options.replacements if wrong}
        longest_first = sorted(self.replacements, key=len, reverse=True)
        self.replaceable = re.compile("|".join(map(re.escape, longest_first)))
        used = set() if source.text.isascii() else set(_HAN.findall(source.text))
        self.simplified = {each for each in used if _encodes(each, "gb2312") and not _encodes(each, "big5")}
        self.unsimplified = {each for each in used if not _encodes(each, "gb2312") and _encodes(each, "big5")}
        counts = self._counts(source.text) if self.unsimplified else (1, 0)
        mainly_simplified = counts[0] > 4 * counts[1]
        self.has_strays = mainly_simplified and bool(self.unsimplified)
        disguised = mainly_simplified and len(used & _RARE_DISGUISES.keys()) >= _DISGUISED
        self.disguises = str.maketrans(_RARE_DISGUISES | _COMMON_DISGUISES) if disguised else {}
        self.has_radicals = any(map(_RADICAL.match, used))

    def _counts(self, text: str) -> tuple[int, int]:
        return sum(map(self.simplified.__contains__, text)), sum(map(self.unsimplified.__contains__, text))

    def __call__(self, nodes: Sequence[Inline]) -> Iterator[Inline]:
        for node in joined(nodes):
            if not isinstance(node, Text):
                yield node
                continue
            done = 0
            for match in self.replaceable.finditer(node.text) if self.replacements else ():
                wrong, right = part(node, *match.span()), self.replacements[match[0]]
                if _is_arithmetic(node.text, *match.span()):
                    hint = "take it out of `repairs.replace`, and write an erratum"
                    self.source.unread(wrong.start, f"the notes replace {match[0]}, which is part of a formula", hint)
                    continue
                self.source.repair(wrong.start, "replacement", match[0], right)
                pieces = self._mended(part(node, done, match.start())), Text(right, wrong.start, wrong.end)
                yield from (piece for piece in pieces if piece.text)
                done = match.end()
            if done < len(node.text):
                yield self._mended(part(node, done, len(node.text)) if done else node)

    def _mended(self, node: Text) -> Text:
        if self.has_radicals:
            node = self._changed(node, "radical", _RADICAL.sub(_whole_character, node.text))
        if self.disguises:
            node = self._changed(node, "look-alike", node.text.translate(self.disguises))
        if self.has_strays and not node.text.isascii():
            simplified, traditional = self._counts(node.text)
            # A passage quoted in traditional characters stays as it is.
            if traditional <= max(simplified, 1):
                node = self._changed(node, "traditional", _simplifier()(node.text))
        return node

    def _changed(self, node: Text, rule: str, text: str) -> Text:
        if text == node.text or len(text) != len(node.text):
            return node
        for index, (before, after) in enumerate(zip(node.text, text, strict=True)):
            if before != after:
                self.source.repair(min(node.start + index, node.end), rule, before, after)
        return Text(text, node.start, node.end)


def _whole_character(radical: re.Match[str]) -> str:
    return _SIMPLIFIED_RADICALS.get(radical[0]) or unicodedata.normalize("NFKC", radical[0])


def joined(nodes: Sequence[Inline]) -> Iterator[Inline]:
    """Adjacent texts as one, without the line ends that fall inside a Chinese sentence."""
    run: list[Text] = []
    for index, node in enumerate([*nodes, None]):
        if isinstance(node, Text) and not node.text:
            continue
        exact = isinstance(node, Text) and len(node.text) == node.end - node.start
        if isinstance(node, Text) and node.text == "\n" and run and _CJK.match(run[-1].text[-1:]):
            after = nodes[index + 1] if index + 1 < len(nodes) else None
            if isinstance(after, Text) and _CJK.match(after.text):
                continue
        if run and not (exact and isinstance(node, Text) and node.start == run[-1].end):
            yield Text("".join(text.text for text in run), run[0].start, run[-1].end) if len(run) > 1 else run[0]
            run = []
        if exact and isinstance(node, Text):
            run.append(node)
        elif node is not None:
            yield node
