"""TeX to MathML through pandoc, and the allow-list that keeps a formula from doing anything but print."""

import json
import math
import os
import re
import subprocess
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from unicodedata import normalize

from manual.cache.store import Store
from manual.model.document import InputError, Message
from manual.model.pandoc import pandoc
from manual.tex.vocabulary import BIG_SIZES, commands

MAX_SCRIPT_DEPTH = 8  # pandoc's time doubles with each level
_BATCH = 2000
_WORTH_A_PROCESS = 600  # formulas; starting pandoc costs as much as converting 150
_SECONDS = 20  # for 100,000 characters, which take about one

# These mean nothing by themselves, so pandoc cannot be asked whether it knows them.
_STRUCTURE = BIG_SIZES | commands("left right middle limits nolimits hline cr not choose")
_STRUCTURE |= commands(
    "overset underset implies longleftrightarrow longleftarrow longrightarrow textit text"
)  # put in later
# Pandoc skips over their arguments, where anything could hide.
_SKIPPED = commands("label tag nonumber")
# Commands of LaTeX and KaTeX that pandoc lacks, and the nearest that it has.
_NEAREST = {
    **dict.fromkeys(commands("dbinom tbinom"), "\\binom"),
    **dict.fromkeys(commands("thickspace space nobreakspace"), "\\ "),
    **dict.fromkeys(commands("mathstrut nobreak negthinspace mathinner mathllap mathrlap llap rlap displaylines"), " "),
    **dict.fromkeys(commands("Huge huge LARGE footnotesize scriptsize"), " "),
    **{"\\thinspace": "\\,", "\\hphantom": "\\phantom", "\\hdashline": "\\hline ", "\\overarc": "\\overparen"},
    **{"\\degree": "{}^{\\circ}", "\\textdollar": "\\$", "\\ldotp": ".", "\\thicksim": "\\sim "},
    **{"\\textcircled": "\\boxed", "\\textunderscore": "\\_"},
    **{"\\varlimsup": "\\overline{\\lim}", "\\varliminf": "\\underline{\\lim}"},
}
_LABELLED = {"xlongequal": "=", "xRightarrow": "\\implies", "xleftrightarrow": "\\longleftrightarrow"}
_ENVIRONMENTS = frozenset(
    {"aligned", "gathered", "array", "cases", "rcases", "matrix", "smallmatrix", "subarray"}
    | {f"{fence}matrix" for fence in "pbBvV"}
)
_COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)", re.DOTALL)
BRACED = r"\{((?:[^{}\\]|\\.|\{(?:[^{}\\]|\\.)*\})*+)\}"
_PARTS = re.compile(
    rf"\\(?P<text>text(?:bf|it|tt)?|(?:eq)?ref){BRACED}"
    r"|\\(?P<edge>begin|end)\{(?P<environment>[^{}]*)\}"
    rf"|(?P<colour>\\(?:textcolor|colorbox|color)(?:\[\w+\])?{BRACED})"
    rf"|(?P<space>\\[hm]space\*?{BRACED})"
    r"|(?P<command>\\(?:[A-Za-z]+|.|$))|(?P<quote>[\"`])|(?P<special>[$#%]|\^(?=\^))",
    re.DOTALL,
)
_LABEL = re.compile(rf"\\({'|'.join(_LABELLED)}){BRACED}")
_EDGE = re.compile(r"\\(left|right|middle)(?![A-Za-z])")
_TWO_LABELS = re.compile(rf"\\x(right|left)arrow\[([^\[\]]*)\]{BRACED}")
_STYLED = re.compile(rf"\\(text(?:bf|it|tt|rm)|emph){BRACED}")
_MARKS = dict(zip("\"'`^~", "\u0308\u0301\u0300\u0302\u0303", strict=True))
_ACCENTED = re.compile(r"""\\(["'`^~])\{?([A-Za-z])""")
_IN_TEXT = re.compile(r"\\([A-Za-z]+ ?|.)|([$#%&_])|([\^{}])", re.DOTALL)
CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")
_CELL = re.compile(r"<math [^>]*><semantics>(.*)<annotation ", re.DOTALL)
_SEPARATOR = "<!---->"


class Maths:
    def __init__(self, store: Store) -> None:
        self._store = store

    def save(self) -> None:
        self._store.save()

    def defuse(self, texs: Sequence[str], spell: Callable[[str], str]) -> list[tuple[str, list[str]]]:
        """Each formula with only commands that print, and the names of the others, which `spell` replaces."""
        known = self.known_commands(texs)
        return [_defused(tex, known, spell) for tex in texs]

    def known_commands(self, texs: Iterable[str]) -> frozenset[str]:
        names = sorted({name for tex in texs for name in _COMMAND.findall(tex)} - _SKIPPED)
        probes = self.convert([f"x{name}{{a}}{{b}}{{c}}" for name in names])
        return _STRUCTURE | {"\\\\"} | {name for name, mathml in zip(names, probes, strict=True) if mathml}

    def convert(self, texs: Sequence[str]) -> list[str]:
        """Pandoc's MathML for each formula; empty where it has none."""
        keys = {tex: f"{_pandoc_version()} {tex}" for tex in texs}
        missing = [tex for tex, key in keys.items() if self._store.get(key) is None and not _too_deep(tex)]
        workers = min(os.process_cpu_count() or 1, 1 + len(missing) // _WORTH_A_PROCESS)
        count = max(workers, math.ceil(len(missing) / _BATCH)) if missing else 0
        with ThreadPoolExecutor(workers) as pool:
            for batch in pool.map(_through_pandoc, (missing[index::count] for index in range(count))):
                for tex, mathml in batch:
                    self._store.put(keys[tex], mathml.encode())
        return [(self._store.get(keys[tex]) or b"").decode() for tex in texs]


def _defused(tex: str, known: frozenset[str], spell: Callable[[str], str]) -> tuple[str, list[str]]:
    unknown: list[str] = []

    def rewrite(part: re.Match[str]) -> str:
        if part["text"]:
            if styled := _STYLED.search(part[2]):
                before, after = part[2][: styled.start()], part[2][styled.end() :]
                inner = f"\\{styled[1].replace('emph', 'textit').replace('textrm', 'text')}{{{styled[2]}}}"
                outer = [f"\\{part['text']}{{{words}}}" * bool(words) for words in (before, after)]
                return "{" + _PARTS.sub(rewrite, inner.join(outer)) + "}"
            words = _IN_TEXT.sub(_printable, _ACCENTED.sub(_with_accent, part[2]))
            name = "text" if part["text"].endswith("ref") else part["text"]
            return f"\\text{{({words})}}" if part["text"] == "eqref" else f"\\{name}{{{words}}}"
        if part["edge"]:
            if part["environment"] in _ENVIRONMENTS:
                return part[0]
            unknown.append(f"\\begin{{{part['environment']}}}")
            return f"\\{part['edge']}{{matrix}}"
        if part["quote"]:
            return "\\text{”}" if part[0] == '"' else "\\text{‘}"
        if part["special"]:
            return "^{}" if part[0] == "^" else "\\" + part[0]
        if part["colour"] or part["space"]:  # pandoc refuses the first, and most lengths of the second
            return " " if part["colour"] or "-" in part[0] else "\\quad "
        if part[0] in known or part[0] in _NEAREST:
            return _NEAREST.get(part[0], part[0])
        unknown.append(part[0])
        name = part[0][1:]
        return spell(name) if name.isascii() and name.isalpha() else " "

    tex = re.sub(r"\\cline\{[^{}]*\}", r"\\hline ", tex).replace("{tabular}", "{array}")
    tex = _LABEL.sub(lambda found: f"\\overset{{{found[2]}}}{{{_LABELLED[found[1]]}}}", tex)
    tex = _TWO_LABELS.sub(r"\\overset{\3}{\\underset{\2}{\\long\1arrow}}", tex)
    edges = _EDGE.findall(tex)
    if edges.count("left") != edges.count("right"):
        tex = _EDGE.sub(r"\\big", re.sub(r"\\(?:left|right)\.", " ", tex))
    return _PARTS.sub(rewrite, CONTROL_CHARACTERS.sub("", tex)), unknown


def _with_accent(found: re.Match[str]) -> str:
    return "{" * ("{" in found[0]) + normalize("NFC", found[2] + _MARKS[found[1]])


def _printable(found: re.Match[str]) -> str:
    command, special, _ = found.groups()
    if special or (command and command in "$#%&_{}"):
        return "\\" + (special or command)
    if command:
        return command if command[0].isalpha() else " " if command in " ,;:\\" else ""
    return "ˆ" if found[0] == "^" else ""


def _too_deep(tex: str) -> bool:
    if tex.count("{") <= MAX_SCRIPT_DEPTH:
        return False
    depths = [0]
    for brace in re.findall(r"\\.|[\^_]?\{|\}", tex):
        if brace == "}":
            depths = depths[:-1] or [0]
        elif brace[0] != "\\":
            depths.append(depths[-1] + len(brace) - 1)
        if depths[-1] > MAX_SCRIPT_DEPTH:
            return True
    return False


def _through_pandoc(texs: list[str]) -> Iterable[tuple[str, str]]:
    """A formula that pandoc chokes on is found by halving, and left out."""
    separator = {"t": "RawInline", "c": ["html", _SEPARATOR]}
    inlines = [node for tex in texs for node in ({"t": "Math", "c": [{"t": "DisplayMath"}, tex]}, separator)]
    tree = {"pandoc-api-version": [1, 23], "meta": {}, "blocks": [{"t": "Plain", "c": [node]} for node in inlines]}
    options = ["--sandbox", "--quiet", "--wrap=none", "--from=json", "--to=html", "--mathml"]
    options += ["+RTS", "-H1m", "-A8m", "-RTS"]  # its usual heap takes longer to map than a batch takes to convert
    seconds = 2 + _SECONDS * sum(map(len, texs)) / 100_000
    try:
        done = subprocess.run(
            [pandoc(), *options], input=json.dumps(tree).encode(), capture_output=True, check=True, timeout=seconds
        )
    except subprocess.SubprocessError:
        half = len(texs) // 2
        return [*_through_pandoc(texs[:half]), *_through_pandoc(texs[half:])] if half else []
    except OSError as error:
        raise InputError(Message(str(pandoc()), 0, f"cannot run pandoc: {error.strerror}")) from error
    cells = map(_CELL.search, done.stdout.decode().split(_SEPARATOR))
    return [(tex, cell[1] if cell else "") for tex, cell in zip(texs, cells, strict=False)]


@cache
def _pandoc_version() -> int:
    return pandoc().stat().st_size
