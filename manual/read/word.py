"""A Word file, through pandoc. It has no lines, so its paragraphs are counted instead."""

import re
import subprocess
from base64 import b64encode
from bisect import bisect_right
from io import BytesIO
from mimetypes import guess_type
from zipfile import BadZipFile, ZipFile

from msgspec.structs import replace

from manual.model.document import Document, InputError, Message
from manual.model.pandoc import pandoc
from manual.model.places import Origin
from manual.read.cells import Cells
from manual.read.prepared import Prepared, Problem

MAX_UNPACKED = 200 * 2**20
_SECONDS = 60
_MARKDOWN = "commonmark+tex_math_dollars+pipe_tables+strikeout+footnotes+fancy_lists+yaml_metadata_block"
_MEDIA = re.compile(r'(?:(?<=src=")|(?<=\]\())(?:\./)?(media/[\w.-]+)')
_OLD_EQUATION = re.compile(rb'ProgID="Equation\.')
_BLOCK_END = re.compile(r"\n\n+|\n(?= *(?:\(?\w{1,3}[.)]|-) )")


def read_word(data: bytes, file: str) -> Prepared:
    def refusal(problem: str) -> InputError:
        return InputError(Message(file, 0, problem, "save it again from Word as .docx, with no password"))

    cells = Cells(file)
    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise refusal(f"the file unpacks to more than the limit of {MAX_UNPACKED // 2**20} MB")
            command = [
                str(pandoc()),
                "--sandbox",
                "--quiet",
                "--standalone",
                "--wrap=none",
                "--from=docx",
                f"--to={_MARKDOWN}",
            ]
            markdown = subprocess.run(command, input=data, capture_output=True, check=True, timeout=_SECONDS).stdout
            names = set(archive.namelist())

            def kept(found: re.Match[str]) -> str:
                kind, name = guess_type(found[1])[0], f"word/{found[1]}"
                return (
                    cells.picture(kind, b64encode(archive.read(name)).decode()) if kind and name in names else found[0]
                )

            text = _MEDIA.sub(kept, markdown.decode().replace("\r\n", "\n"))
            bodies = (archive.read(name) for name in names if re.fullmatch(r"word/document\d*\.xml", name))
            unread = sum(len(_OLD_EQUATION.findall(body)) for body in bodies)
    except subprocess.TimeoutExpired as error:
        raise refusal(f"the file was not read within the limit of {_SECONDS} seconds") from error
    except (BadZipFile, subprocess.CalledProcessError) as error:
        raise refusal("this is not a Word file, or it is damaged") from error
    blocks = _BLOCK_END.split(text.strip("\n"))
    has_front = text.startswith("---\n")
    for number, block in enumerate(blocks, not has_front):
        cells.add(block, [max(number, 1)], f"paragraph {max(number, 1)}")
    prepared = cells.prepared()
    if unread:
        problem = f"equations that are pictures, as those of MathType are, cannot be checked: there are {unread}"
        prepared.problems.append(Problem(0, problem, "convert them to Word's own equations"))
    return prepared


def by_exercise(document: Document) -> Document:
    """With each paragraph's exercise named in its place."""
    lines = [section.line for section in document.sections]

    def named(origin: Origin) -> Origin:
        index = bisect_right(lines, origin.line)
        name = document.sections[index - 1].id if index else None
        return replace(origin, place=f"exercise {name}, {origin.place}") if name else origin

    return replace(document, origins=tuple(map(named, document.origins)))
