"""The commands that read other files, and the edges of the preamble and the document."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from manual.model.document import InputError
from manual.read.files import load_text
from manual.read.images import PICTURES
from manual.read.project.conditionals import Conditionals
from manual.read.project.counters import Counters
from manual.read.project.expander import Expander, Use, named
from manual.read.project.files import File, Files
from manual.read.project.stream import Frame
from manual.read.source import ReadOptions
from manual.read.traced import Piece
from manual.read.words import word_set

MAX_FILES = 2000
MAX_DEPTH = 16
MAX_CHARACTERS = 20_000_000
# A project's copy of one of these is not read: their commands are known, and their code is TeX's internals.
_KNOWN_PACKAGES = word_set(
    "amsmath amssymb amsthm amsart article book report exam physics siunitx mathtools nicefrac bm cancel enumitem "
    "enumerate cleveref hyperref graphicx xcolor tikz ifthen etoolbox xparse comment import subfiles braket"
)
_DISTRIBUTED = word_set("glyphtounicode xy xypic epsf pictex insbox binhex amssym")  # come with TeX, not the project
_WITH_CHAPTERS = re.compile("book|rep(?:or|r)?t?$|memoir|thesis")
_BARE_NAME = re.compile(r"[^\s{}\\]+")
_ROOT_COMMENT = re.compile(r"(?im)^%\s*!\s*TeX root\s*=\s*(.+?)\s*$")


@dataclass(slots=True)
class _Reading:
    file: File
    folder: Path  # that `\import` named, from which its own paths count
    frame: Frame
    options: tuple[str, ...] = ()
    preamble_only: bool = False


class Includes:
    def __init__(self, tex: Expander, counters: Counters, tests: Conditionals, files: Files, options: ReadOptions):
        self.tex = tex
        self.counters = counters
        self.files = files
        self.options = options
        self.reading: list[_Reading] = []
        self.missing: list[str] = []
        self.included: list[Path] = []  # but for a borrowed preamble
        self.credits: dict[str, list[Piece]] = {}
        self._packages: set[Path] = set()
        self._picture_folders: list[str] = []
        self._preamble_start = 0  # in the output
        self._has_begun = False
        tex.anywhere |= named(
            {
                "input include subfile subfileinclude": self.input,
                "import subimport inputfrom subinputfrom includefrom subincludefrom": self.import_,
                "usepackage RequirePackage LoadClass LoadClassWithOptions": self.packages,
                "documentclass": self.document_class,
                "DeclareOption": self.declare_option,
                "IfFileExists": lambda use: tests.choose(use, bool(self._find(tex.word(use), ("", ".tex")))),
                "InputIfFileExists": self.input_if_there,
                "endinput": lambda use: self._stop(self.reading[-1:]),
                "graphicspath": self.picture_path,
                "title author": self.credit,
            }
        )
        tex.in_body |= named({"includegraphics": self.picture, "lstinputlisting verbatiminput": self.listing})

    def start(self, path: Path, text: str) -> None:
        main = self.files.add(path, text)
        self._enter(main, path.parent)
        self.tex.in_preamble = "\\begin{document}" in self.reading[0].frame.traced.text
        root = _ROOT_COMMENT.search(text[:1000])
        if not self.tex.in_preamble and (root or self.options.preamble):
            self._borrow_preamble(
                Use("", 0, 0), root[1] if root else os.path.relpath(self.options.preamble or "", path.parent)
            )

    def _borrow_preamble(self, use: Use, name: str) -> None:
        """A chapter that is read by itself takes its macros from its main file."""
        if (path := self._find(name, ("", ".tex"))) and self._open(use, name, path, path.parent):
            self.included.pop()
            self.reading[-1].preamble_only = self.tex.in_preamble = True
            self._preamble_start = len(self.tex.out)

    def _enter(self, file: File, folder: Path, options: tuple[str, ...] = ()) -> None:
        self.tex.budget += 20 * len(file.text)
        reading = _Reading(file, folder, Frame(file.readable(), 0, lambda: self.reading.remove(reading)), options)
        self.reading.append(reading)
        self.tex.stream.frames.append(reading.frame)

    def _stop(self, readings: list[_Reading]) -> None:
        for reading in readings:
            reading.frame.at = len(reading.frame.traced.text)

    def _folders(self) -> list[Path]:
        """TeX looks where it is run, which is beside the main file or, for a fragment, somewhere above it."""
        main = self.files.opened[0].path.parent
        above = (main / os.path.join(*[".."] * count) for count in range(1, 5))
        inner = self.reading[-1:]
        return [*(each.folder for each in inner), main, *(each.file.path.parent for each in inner), *above]

    def _find(self, name: str, endings: tuple[str, ...]) -> Path | None:
        return self.files.find(folder / (name + ending) for folder in self._folders() for ending in endings)

    def _refuse(self, use: Use, name: str, why: str, hint: str = "") -> None:
        self.tex.report(use, f"{name} is not read: {why}", hint)
        self.missing.append(name)
        if not self.tex.maths:
            shown = re.sub(r"[^\w./ -]", "", name)
            self.tex.say(use, f"\\manualgap{{content}}{{{shown}}}")

    def _load(self, use: Use, name: str, path: Path | None) -> str | None:
        wanted = (self._folders()[0] / (name + ending) for ending in ("", ".tex"))
        if path is None and self.files.root and not all(map(self.files.is_inside, wanted)):
            hint = "the project is the folder of manual.toml, else the repository, else the folder that was named"
            self._refuse(use, name, "it lies outside the project", hint)
        elif path is None:
            self._refuse(use, name, "there is no such file")
        elif any(os.path.realpath(path) == os.path.realpath(each.file.path) for each in self.reading):
            self._refuse(use, name, "it includes itself")
        elif len(self.reading) > MAX_DEPTH:
            self._refuse(use, name, f"files are included more than {MAX_DEPTH} deep")
        elif len(self.files.opened) > MAX_FILES or self.files.size > MAX_CHARACTERS:
            self._refuse(use, name, f"the project is past {MAX_FILES} files or {MAX_CHARACTERS:,} characters")
            self._stop(self.reading)
        else:
            try:
                return load_text(path)
            except InputError as error:
                self._refuse(use, name, error.message.text, error.message.hint)
        return None

    def _open(self, use: Use, name: str, path: Path | None, folder: Path, options: tuple[str, ...] = ()) -> bool:
        if path and os.path.realpath(path) in self.options.apart:
            return False
        if (text := self._load(use, name, path)) is None or path is None:
            return False
        self.included += [path] * (not any(each.preamble_only for each in self.reading))
        self._enter(self.files.add(path, text, self.tex.whole(use).end), folder, options)
        return True

    def input(self, use: Use) -> None:
        bare = self.tex.stream.match(_BARE_NAME)
        name = (bare[0] if bare else self.tex.word(use)).strip('"')
        path = self._find(name, (".tex", ""))
        if name.endswith((".tikz", ".pgf", ".pdf_tex", ".pstex_t")):
            self.tex.say(use, "\\manualgap{drawing}{}")
        elif path or not (self._is_in_package() or name.partition(".")[0] in _DISTRIBUTED):
            self.tex.say(use, "\\par " * (use.name != "\\input"))
            self._open(use, name, path, path.parent if path and "subfile" in use.name else self._folders()[0])

    def _is_in_package(self) -> bool:
        """What a package reads and the project lacks comes with TeX."""
        return any(each.file.path.suffix in (".sty", ".cls") for each in self.reading) and self.tex.in_preamble

    def import_(self, use: Use) -> None:
        self.tex.stream.flag()
        folder, name = self.tex.word(use), self.tex.word(use)
        path = self._find(os.path.join(folder, name), (".tex", ""))
        self._open(use, os.path.join(folder, name), path, path.parents[name.count("/")] if path else Path())

    def input_if_there(self, use: Use) -> None:
        name, yes, no = self.tex.word(use), self.tex.stream.argument(), self.tex.stream.argument()
        if path := self._find(name, (".tex", "")):
            self._open(use, name, path, self._folders()[0])
        self.tex.push(use, yes if path else no)

    def packages(self, use: Use) -> None:
        options, names = self.tex.option(use), self.tex.word(use).split(",")
        self.tex.stream.option()
        if len(names) > 1:
            self.tex.push(self.tex.whole(use), *(f"{use.name}[{options}]{{{name}}}" for name in names))
        else:
            self._package(use, names[0], ".cls" if "Class" in use.name else ".sty", options)

    def _package(self, use: Use, name: str, ending: str, options: str) -> None:
        if ending == ".cls" and _WITH_CHAPTERS.search(name):
            self.counters.use_chapters()
        path = None if name in _KNOWN_PACKAGES else self._find(name, (ending,))
        if path in self._packages or not (path or "/" in name):
            return
        self._packages.update([path] if path else [])
        was_in_preamble, start = self.tex.in_preamble, len(self.tex.out)
        if self._open(use, name + ending, path, self._folders()[0], tuple(map(str.strip, options.split(",")))):
            # All that a package prints is the rubble of the internals that were not followed.
            stream, self.tex.in_preamble = self.tex.stream, True
            floor, stream.floor = stream.floor, len(stream.frames) - 1
            self.tex.run()
            stream.floor, self.tex.in_preamble = floor, was_in_preamble
            del self.tex.out[start:]

    def declare_option(self, use: Use) -> None:
        name = "*" if self.tex.stream.flag() else self.tex.word(use)
        code = self.tex.stream.argument()
        if self.reading and name in self.reading[-1].options:
            self.tex.push(use, code)

    def document_class(self, use: Use) -> None:
        options, name = self.tex.option(use), self.tex.word(use)
        self.tex.in_preamble, self._preamble_start = True, len(self.tex.out) * self._has_begun
        if name != "subfiles":
            self._package(use, name, ".cls", options)
        elif len(self.reading) == 1:
            self._borrow_preamble(use, options)

    def begin_document(self, use: Use) -> None:
        del self.tex.out[self._preamble_start :]
        borrowed = [index for index, each in enumerate(self.reading) if each.preamble_only]
        self._stop(self.reading[borrowed[0] :] if borrowed else [])
        self.tex.in_preamble = bool(borrowed) and "\\begin{document}" in self.reading[0].frame.traced.text
        self._has_begun, self._preamble_start = not borrowed, len(self.tex.out)

    def end_document(self, use: Use) -> None:
        is_subfile = len(self.reading) > 1 and "\\documentclass" in self.reading[-1].file.text
        self._stop(self.reading[-1:] if is_subfile else self.reading)

    def credit(self, use: Use) -> None:
        self.tex.stream.option()
        words = self.tex.expanded(use, self.tex.stream.argument())
        self.credits.setdefault(
            use.name, [self.tex.piece(use, use.name + "{"), *words.pieces, self.tex.piece(use, "}")]
        )

    def picture_path(self, use: Use) -> None:
        self._picture_folders = re.findall(r"\{([^{}]*)\}", self.tex.word(use))

    def picture(self, use: Use) -> None:
        self.tex.stream.skip("*[[")
        name = re.sub('[{}"]', "", self.tex.word(use))
        folders = (folder / inner for inner in ("", *self._picture_folders) for folder in self._folders())
        if path := self.files.find(folder / (name + ending) for folder in folders for ending in ("", *PICTURES)):
            name = Path(os.path.relpath(path, self.files.opened[0].path.parent)).as_posix()
        self.tex.say(self.tex.whole(use), f"\\includegraphics{{{name}}}")

    def listing(self, use: Use) -> None:
        self.tex.stream.option()
        name = self.tex.word(use)
        if (code := self._load(use, name, self._find(name, ("",)))) is not None:
            code = code.replace("\0", "").replace("\\end{verbatim}", "\\end {verbatim}")
            self.tex.say(self.tex.whole(use), f"\\begin{{verbatim}}\n{code}\\end{{verbatim}}")
