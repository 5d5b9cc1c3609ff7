"""Manuals that Typst could not set in a gigabyte, because no cut into volumes makes them smaller."""

from collections.abc import Iterable, Sequence

from manual.model.document import Block, InputError, ItemList, Message, Quote, Table
from manual.model.findings import CheckedText

MAX_PDF_TEXTS = 3000  # each has its lines in the chart and the contents, which are set at once
MAX_PDF_CELLS = 12_000  # in the tables of one exercise


def refuse_many_texts(count: int, folder: str) -> None:
    if count > MAX_PDF_TEXTS:
        text = f"{count:,} texts are more than the limit of {MAX_PDF_TEXTS:,} for one PDF"
        raise InputError(Message(folder, 0, text, "build a part at a time, join some files, or use --to html"))


def refuse_long_tables(texts: Sequence[CheckedText]) -> None:
    for checked in texts:
        for section in (exercise.section for exercise in checked.exercises):
            if (cells := _cells((*section.question, *section.answer))) > MAX_PDF_CELLS:
                text = f"{cells:,} table cells in one exercise are more than the limit of {MAX_PDF_CELLS:,} for a PDF"
                message = Message(checked.document.file, section.line, text, "share them out, or use --to html")
                raise InputError(checked.document.placed(message))


def _cells(blocks: Iterable[Block]) -> int:
    total = 0
    for block in blocks:
        match block:
            case Table():
                total += len(block.rows) * max(map(len, block.rows), default=0)
            case Quote():
                total += _cells(block.blocks)
            case ItemList():
                total += sum(map(_cells, block.items))
    return total
