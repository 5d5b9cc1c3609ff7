"""Plain text, as typed or as scraped from a page."""

import re
from itertools import groupby

from manual.model.document import Block, Heading, Inline, ItemList, LineBreak, Paragraph, Text
from manual.read.labels import label_of
from manual.read.prose import MASK, Prose
from manual.read.source import Source
from manual.read.tree import CJK, paragraphs, table, trimmed

_BULLET = re.compile(r"[ \t]*(?:[•·●▪◦][ \t]*|[-*] +(?=[^\W\d]))")
_CHAPTER = re.compile(
    r"(?:第 ?[\d一二三四五六七八九十]+ ?[章节節讲]|(?:Chapter|CHAPTER|Section) \d+\b)[^，。；,;=]{0,50}(?<![.：:])"
)
_NUMBERED_TITLE = re.compile(
    r"[1-9]\d?((?:\.\d\d?)+) +[^\W\d][^，。；,;=（" + MASK + r"]{1,40}(?:（.*）.{0,12})?(?<![.：:])"
)
_HASHES = re.compile(r"(#{1,6}) +")
_SENTENCE_END = tuple("。！？；：.!?;:）)")
_NEW_POINT = re.compile(r"[(（]?\w{1,2}[)）.、] ?|[A-Z]")
_CJK = re.compile(f"[{CJK}]")
_RECORD = re.compile(r"\S+")

Line = tuple[int, str]  # its offset, and its masked text


def read_plain(source: Source) -> list[Block]:
    prose = Prose(source, 0, len(source.text), "plain")
    lines = [(match.start(), match[0]) for match in re.finditer(r"^.*$", prose.masked(), re.MULTILINE)]
    blocks: list[Block] = []
    for filled, group in groupby(lines, lambda line: bool(line[1].strip())):
        if filled:
            blocks += _blocks(prose, list(group), first=not blocks)
    return blocks


def _blocks(prose: Prose, lines: list[Line], first: bool) -> list[Block]:
    """The blocks in a run of lines with no blank one among them."""
    blocks: list[Block] = []
    items: list[tuple[Block, ...]] = []
    nodes: list[Inline] = []
    bulleted = False
    previous = ""

    def close(ends_list: bool) -> None:
        if bulleted:
            items.append(tuple(paragraphs(nodes)))
        else:
            blocks.extend(paragraphs(nodes))
        nodes.clear()
        if ends_list and items:
            blocks.append(ItemList(tuple(items)))
            items.clear()

    for start, line in lines:
        end = start + len(line)
        alone = len(lines) == 1
        if whole := _flattened_table(prose, start, line) or _heading(prose, start, line, alone, first and alone):
            close(ends_list=True)
            blocks += whole
            bulleted = False
        elif bullet := _BULLET.match(line):
            close(ends_list=False)
            nodes += prose.inlines(start + bullet.end(), end)
            bulleted = True
        else:
            wrapped = _is_wrapped(previous.rstrip(), line.lstrip())
            if bulleted and not wrapped and not line[0].isspace():
                close(ends_list=True)
                bulleted = False
            if nodes:
                displayed = any(span.kind == "display" for span in prose.within(start - 2, start + 1))
                nodes.append(Text("\n", start - 1, start) if wrapped or displayed else LineBreak())
                if wrapped and not displayed and _CJK.match(line):
                    prose.source.repair(start, "hard-wrap", "line break")
            nodes += trimmed(prose.inlines(start, end))
        previous = line
    close(ends_list=True)
    return blocks


def _is_wrapped(previous: str, line: str) -> bool:
    """Was a sentence broken only because the line was full?"""
    if previous.endswith((" +", " -", " =", " *", " /", "×")) or line.startswith(("= ", "+ ")):
        return True
    width = len(previous) + len(_CJK.findall(previous))
    if line[:1].islower() and line[1:2] not in ").":
        return width >= 50 and (line[1:2].isalpha() or previous[-1].isalpha())
    return width >= 70 and not previous.endswith(_SENTENCE_END) and not _NEW_POINT.match(line)


def _heading(prose: Prose, start: int, line: str, alone: bool, first: bool) -> list[Block]:
    words = line.strip()
    end = start + len(line)
    if hashes := _HASHES.match(line):
        level, start = len(hashes[1]) + 1, start + hashes.end()
    elif _CHAPTER.fullmatch(words):
        level = 2
    elif alone and (numbered := _NUMBERED_TITLE.fullmatch(words)):
        level = 2 + numbered[1].count(".")
    elif first and len(words) <= 80 and not re.search(f"[{MASK}=]|[。.：:？?]$", words) and not label_of(words):
        level = 1
    else:
        return []
    return [Heading(level, trimmed(prose.inlines(start, end)))]


def _flattened_table(prose: Prose, start: int, line: str) -> list[Block]:
    """Comma-separated rows that the scrape put on one line."""
    records = list(_RECORD.finditer(line)) if line.count(",") >= 6 and MASK not in line else []
    if len(records) < 3 or len({record[0].count(",") for record in records}) > 1 or records[0][0].count(",") < 2:
        return []
    if any(record[0].endswith(",") or record[0][0] in "([{" for record in records):
        return []
    prose.source.repair(start, "flattened-table", records[0][0], f"a table of {len(records)} rows")
    cells = (re.finditer(r"(?:^|(?<=,))[^,]*", record[0]) for record in records)
    return table(
        [
            [Paragraph(tuple(prose.inlines(*(start + record.start() + at for at in cell.span())))) for cell in row]
            for record, row in zip(records, cells, strict=True)
        ]
    )
