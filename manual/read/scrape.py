"""Drop a blog's furniture, and mark what a scrape lost."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from manual.model.document import Formula, Inline, Lost, Paragraph, Text, leaves
from manual.read.source import Source
from manual.read.tree import ARITHMETIC, HAN, OBJECT, part, split, wording
from manual.read.units import Unit

_BOILERPLATE = re.compile(
    r"(?:上一篇|下一篇|版权声明|原文链接|本文链接|(?:Previous|Next) (?:post|article)) ?[:：].*|\[(?:TOC|toc)\]"
    r"|本文为.{0,12}原创.*|.{0,12}转载请(?:注明|联系).*|(?:欢迎|扫码|记得|请)(?:关注|点赞|收藏|转发).{0,30}"
    r"|.{0,8}先收藏[再后]看.{0,4}|(?:不断|持续)更新(?:中|ing)?[。.…~！!]*|(?:发布|编辑)于 ?\d{4}-\d\d-\d\d.{0,20}"
)
# Harmless words by themselves, so they go only where they follow other furniture.
_BUTTON = re.compile(r"(?:点赞|收藏|转发|评论|分享|关注|打赏|举报|引用|不侵权)(?: ?\d+|[（(].{0,20}[）)])?")
_MISSING_FORMULA = re.compile(rf"(?<=[{HAN}]：)(?=[，。])")
_LEADS_TO_FORMULA = re.compile(r"(?:则|可得|得到|即|我们有)：$")
_STARTS_IN_CHINESE = re.compile(f"[{HAN}]{{2}}")
_CUT_FORMULA = re.compile(r"=\s*\\(?:int|sum|prod|frac)$")
_SHOWS_FIGURE = re.compile(
    r"如[下上]?图(?:所示|[，。：])|[下上]图(?:显示|所示|阐述|展示|给出)|(?:figure|diagram) below"
)
_CAPTION = re.compile(r"(?:图 ?\d[\d.-]* +|Fig(?:ure|\.) \d[\d.-]*[:.] )[^，。]{1,60}")


def without_boilerplate(source: Source, units: Sequence[Unit]) -> list[Unit]:
    kept: list[Unit] = []
    dropped = None
    for unit in units:
        words = unit.words.strip()
        general = len(words) < 200 and OBJECT not in words
        general = general and bool(_BOILERPLATE.fullmatch(words) or (dropped and _BUTTON.fullmatch(words)))
        listed = any(phrase and phrase in words for phrase in source.options.drop)
        if listed and _holds_maths(unit):
            listed = False
            hint = "take its words out of `repairs.drop`; if a step in it is wrong on purpose, excuse that"
            source.unread(unit.start, "the notes drop this line, but it holds a formula, so it is kept", hint)
        if (general or listed) and wording([unit.block]) == wording(unit.line):
            source.repair(unit.start, "boilerplate", wording(unit.line))
            dropped = unit
        else:
            kept.append(replace(unit, joint=None) if dropped else unit)
            dropped = None
    return kept


def _holds_maths(unit: Unit) -> bool:
    return any(isinstance(leaf, Formula) for leaf in leaves([unit.block])) or bool(ARITHMETIC.search(unit.words))


def with_losses_marked(source: Source, units: Sequence[Unit]) -> Iterator[Unit]:
    """Plain text cannot hold a figure, and a page's formulas may not have survived."""
    stripped = len(_MISSING_FORMULA.findall(source.text)) >= 3
    for unit, following in zip(units, [*units[1:], None], strict=False):
        if not isinstance(unit.block, Paragraph) or not unit.line:
            yield unit
            continue
        nodes = [piece for node in unit.line for piece in _mark_gaps(source, node)]
        last = nodes[-1]
        ahead = following.words if following and not following.joint else ""
        announced = _LEADS_TO_FORMULA.search(unit.words) and _STARTS_IN_CHINESE.match(ahead)
        if _CAPTION.fullmatch(unit.words):
            if unit.words.endswith("}") and "{" not in unit.words:
                source.repair(unit.start, "stray-brace", "}")
                nodes = split(nodes, len(unit.words) - 1)[0]
            nodes.insert(0, _lost(source, Lost("figure", unit.start)))
        elif _SHOWS_FIGURE.search(unit.words):
            nodes.append(_lost(source, Lost("figure", unit.end)))
        elif announced or (isinstance(last, Formula) and _CUT_FORMULA.search(last.source)):
            nodes.append(_lost(source, Lost("formula", unit.end)))
        elif stripped and unit.words.endswith("：") and not (following and following.joint):
            nodes.append(_lost(source, Lost("content", unit.end)))
        yield replace(unit, block=Paragraph(tuple(nodes)))


def _mark_gaps(source: Source, node: Inline) -> Iterator[Inline]:
    """A colon followed by a comma had a formula between them."""
    if not isinstance(node, Text):
        yield node
        return
    done = 0
    for gap in _MISSING_FORMULA.finditer(node.text):
        yield part(node, done, gap.start())
        yield _lost(source, Lost("formula", node.start + gap.start()))
        done = gap.start()
    yield part(node, done, len(node.text))


def _lost(source: Source, lost: Lost) -> Lost:
    source.repair(lost.start, f"lost-{lost.what}", "", "marked as lost")
    return lost
