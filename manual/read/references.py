"""What a reference to a label prints, in LaTeX and in the Markdown of Quarto, MyST and MathJax."""

import re
from typing import NamedTuple

_SHORT = {"equation": "eq.", "figure": "fig."}


class Target(NamedTuple):
    number: str
    kind: str  # "equation", "Theorem"
    offset: int


def link_key(label: str) -> str:
    """A label without the characters that are markup in a link's address."""
    return re.sub(r"[\s\\${}%#\[\]()<>\0]+", "-", label.strip())


def printed(command: str, target: Target) -> str:
    """`command` is LaTeX's, or the nearest to it."""
    kind = re.sub(r"^(?:sub)+(?=section)", "", target.kind)
    is_bracketed = command == "eqref" or (kind == "equation" and command in ("cref", "Cref"))
    number = f"({target.number})" if is_bracketed else target.number
    if not kind or command not in ("cref", "Cref", "autoref"):
        return number
    return f"{_SHORT.get(kind, kind.lower()) if command == 'cref' else kind.capitalize()} {number}"
