"""Pictures: local ones, unreachable ones, and those that are really formulas."""

import html
import os
import re
from pathlib import Path
from urllib.parse import unquote

from manual.model.document import Image, Inline, Lost
from manual.model.places import whereabouts
from manual.read.source import Source

PICTURES = (".pdf", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
# Services that draw the TeX at the end of their address.
FORMULA_ADDRESS = (
    r"(?:https?:)?//(?:latex\.codecogs\.com/[\w.]+\?|(?:i\.upmath\.me|tex\.s2cms\.ru)/(?:svg|png)/"
    r"|[\w./-]{1,80}\?(?:[\w=;&]{0,60}[&;])?(?:tex|latex|math|chl|formula)=)"
)
_FORMULA_ADDRESS = re.compile(FORMULA_ADDRESS)
_ADDRESS_ESCAPE = re.compile(
    r"(?:\\{1,2}|%5C)(?:inline|dpi(?:\{|%7B)\d+(?:\}|%7D)|bg_\w+|[lL]arge|LARGE|small)(?![A-Za-z])"
    r"|(?:%[0-9A-Fa-f]{2})+?(?!%[89ABab])|&(?:amp;)?#?\w+;|\\[\\()_*]|\+"
)


def formula_in_address(source: Source, start: int, end: int) -> list[Inline] | None:
    """The formula that a picture's address spells, if it spells one."""
    service = _FORMULA_ADDRESS.match(source.text, start, end)
    if service is None:
        return None
    form_encoded = service[0].endswith("=")
    if tail := re.compile(r'&(?:amp;)?\w+=| "' if form_encoded else ' "').search(source.text, service.end(), end):
        end = tail.start()
    typed = source.text[service.end() : end]
    plus = " " if form_encoded and "%" in typed else "+"
    # Markdown halves backslashes in an address, but an author who never doubled them means a new row.
    doubled = source.markdown and not re.search(r"(?<!\\)\\[A-Za-z]", typed)

    def meaning(escape: str) -> str:
        if escape == "+":
            return plus
        if escape[0] == "&":
            return html.unescape(escape.replace("&amp;", "&", escape != "&amp;").replace("&space;", " "))
        meant = unquote(escape)
        if meant[0] == "\\" and meant[-1] not in "\\()_*":
            return " "
        return meant[1] if len(escape) == 2 and (doubled or escape != "\\\\") else meant

    alone = (line := source.text.rfind("\n", max(0, start - 12), start)) >= 0 and source.text[line + 1] == "!"
    display = alone and source.text[end + 1 : end + 2] in ("", "\n")
    source.repair(start, "formula-picture", service[0])
    return source.formula(service.end(), end, display=display, escapes=(_ADDRESS_ESCAPE, meaning))


def picture(source: Source, target: str, alt: str, offset: int) -> Inline:
    """A picture inside the source folder, or the mark of its absence. Nothing is opened or fetched."""
    if data := source.prepared.pictures.get(target):
        return Image(data, alt)
    found = _locate(source, target)
    if isinstance(found, Path):
        return Image(str(found), alt)
    shown = target if len(target) <= 120 else target[:117] + "..."
    source.warn(offset, f"the picture {shown} {found}", "save it beside the text, and refer to it by a relative path")
    return Lost("figure", offset, alt or shown)


def _locate(source: Source, target: str) -> Path | str:
    if re.match(r"[A-Za-z][A-Za-z+.-]+:|//", target):
        return "is not a local file, and is not fetched"
    if source.options.root is None or "\0" in unquote(target):
        return "is missing"
    root = Path(os.path.realpath(source.options.root))
    names = dict.fromkeys([target, re.split("[?#]", unquote(target))[0].replace("\\", "/")])
    # Sites also count from their top folder.
    typed = [path for name in names for path in (Path(source.file).parent / name, root / name.lstrip("/"))]
    source.prepared.inputs |= {str(path): whereabouts(str(path)) for path in typed if not os.path.isdir(path)}
    places = [Path(os.path.realpath(path)) for path in typed]
    for path in places:
        if path.is_relative_to(root) and os.path.isfile(path):
            return path if path.suffix.lower() in PICTURES else "is not PNG, JPEG, GIF, SVG, WebP or PDF"
    return "is missing" if places[0].is_relative_to(root) else "lies outside the source folder"
