"""The commands that define commands and environments."""

import re

from manual.read import latex_commands as known
from manual.read.project.expander import NO_VALUE, Expander, Use, filled, named, plain_body
from manual.read.project.meanings import Body, Meaning, Parameter
from manual.read.words import word_set
from manual.tex import is_standard, operator_body, paired_body

# Authors redefine these for their looks, and the reader needs their meaning.
_FIXED = word_set(
    "begin end item label ref caption maketitle title author par emph textbf footnote input include left right"
) | {*known.HEADINGS}
_PARAMETER_TEXT = re.compile(r"[^{}]{0,200}(?=\{)")
_SPECIFIER = re.compile(r"([mvso])|O\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
_COUNTER_STYLE = re.compile(r"\\@(arabic|[aA]lph|[rR]oman)\s*\\c@([A-Za-z]+)")  # as classes spell \arabic{...}
_BODY = re.compile(r"\\BODY\b")


def environment_keys(name: str) -> tuple[str, str]:
    """Where the code of an environment is kept among the meanings. No command can have such a name."""
    return f"begin {name}", f"end {name}"


class Definers:
    def __init__(self, tex: Expander) -> None:
        self.tex = tex
        self.stream = tex.stream
        self.is_global = False
        tex.anywhere |= named(
            {
                "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd": self.command,
                "NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand DeclareDocumentCommand": self.command,
                "newenvironment renewenvironment NewEnviron RenewEnviron": self.environment,
                "NewDocumentEnvironment RenewDocumentEnvironment DeclareDocumentEnvironment": self.environment,
                "def gdef edef xdef": self.primitive,
                "let": self.let,
                "NewCommandCopy LetLtxMacro": self.copy,
                "DeclareMathOperator": self.operator,
                "DeclarePairedDelimiter DeclarePairedDelimiterX": self.delimiter,
                "global": self.globally,
                "long protected outer": lambda use: None,
                "csname": lambda use: tex.push(use, self.built_name(use)),
                "expandafter": self.expand_after,
                "begingroup bgroup": lambda use: tex.push(use, "{"),
                "endgroup egroup": lambda use: tex.push(use, "}"),
            }
        )

    def define(self, name: str, meaning: Meaning, everywhere: bool = False) -> None:
        if isinstance(meaning, Body):
            meaning = meaning._replace(text=_COUNTER_STYLE.sub(r"\\\1{\2}", meaning.text))
        is_known = (
            name.startswith(("\\the", "\\label"))
            or name in self.tex.in_body
            or name in self.tex.anywhere
            or name[1:] in known.ARGUMENTS
        )
        # A class's own version of a known command is built on TeX's internals, which are not followed.
        is_internal = isinstance(meaning, Body) and "@" in meaning.text and (is_known or is_standard(name))
        if name.startswith("\\") and name[1:] not in _FIXED and not is_internal:
            self.tex.meanings.define(name, meaning, everywhere or self.is_global)
        self.is_global = False

    def globally(self, use: Use) -> None:
        self.is_global = self.stream.upcoming() in ("\\def", "\\edef", "\\let", "\\long", "\\expandafter")

    def parameters(self, use: Use) -> tuple[Parameter, ...]:
        if "Document" not in use.name:
            count, default = self.stream.option(), self.stream.option()
            number = int(count.text) if count and re.fullmatch(r"\s*[0-9]\s*", count.text) else 0
            return plain_body(number, "", default.text if default else None).parameters
        kinds = {"m": Parameter("required"), "v": Parameter("required"), "s": Parameter("star")}
        return tuple(
            kinds.get(found[1]) or Parameter("option", NO_VALUE if found[1] else found[2])
            for found in _SPECIFIER.finditer(self.stream.argument().text)
        )

    def command(self, use: Use) -> None:
        self.stream.flag()
        name = self.stream.argument().text.strip()
        parameters = self.parameters(use)
        body = Body(self.stream.argument().text, parameters)
        if "rovide" not in use.name or not (name in self.tex.meanings.table or is_standard(name)):
            self.define(name, body)

    def environment(self, use: Use) -> None:
        self.stream.flag()
        opener, closer = environment_keys(self.tex.word(use))
        parameters = self.parameters(use)
        before = self.stream.argument().text
        if use.name.endswith("Environ"):
            before, *rest = _BODY.split(before, maxsplit=1)
            # Code that holds the body in an argument cannot be cut in two.
            before, after = (before, "".join(rest)) if before.count("{") == before.count("}") else ("", "")
        else:
            after = self.stream.argument().text
        self.tex.meanings.define(opener, Body(before, parameters))
        self.tex.meanings.define(closer, Body(after))

    def primitive(self, use: Use) -> None:
        name = self.stream.token()
        if not (typed := self.stream.match(_PARAMETER_TEXT)):
            return
        prefix, *delimiters = (part.strip() for part in re.split("#[1-9]", typed[0]))
        parameters = [Parameter("prefix", prefix)] * bool(prefix)
        parameters += (Parameter("delimited" if delimiter else "required", delimiter) for delimiter in delimiters)
        body = self.stream.argument()
        is_global = self.is_global or use.name in ("\\gdef", "\\xdef")
        if use.name in ("\\edef", "\\xdef"):
            body = self.tex.expanded(use, body)
        self.define(name, Body(body.text, tuple(parameters)), is_global)

    def let(self, use: Use) -> None:
        name = self.stream.token()
        self.stream.flag("=")
        self._alias(name, self.stream.token())

    def copy(self, use: Use) -> None:
        self._alias(self.stream.argument().text.strip(), self.stream.argument().text.strip())

    def _alias(self, name: str, other: str) -> None:
        self.define(name, self.tex.meanings.table.get(other, other))

    def operator(self, use: Use) -> None:
        starred = self.stream.flag()
        self.define(self.stream.argument().text.strip(), Body(operator_body(self.stream.argument().text, starred)))

    def delimiter(self, use: Use) -> None:
        name = self.stream.argument().text.strip()
        parameters = self.parameters(use) or (Parameter("required"),)
        left, right = self.stream.argument().text, self.stream.argument().text
        inner = self.stream.argument().text if use.name.endswith("X") else "#1"
        # A star and a size come before the arguments.
        shifted = filled(inner.replace("\\delimsize", "\\middle"), [f"#{number}" for number in range(3, 10)])
        body = paired_body(left, "".join(map(str, shifted)), right)
        self.define(name, Body(body, (Parameter("star"), Parameter("option"), *parameters)))

    def built_name(self, use: Use) -> str:
        spelt = self.stream.until("\\endcsname")
        name = self.tex.expanded(use, spelt).text.strip() if spelt else "relax"
        # Only letters can be read again as one name.
        return "\\" + re.sub(
            "[^A-Za-z@]", lambda other: "@" + "".join(chr(97 + int(d)) for d in str(ord(other[0]))), name
        )

    def expand_after(self, use: Use) -> None:
        first, second = self.stream.token(), self.stream.upcoming()
        if second == "\\csname":
            self.stream.token()
            self.tex.push(use, self.built_name(use))
        elif self.tex.meanings.body(second):
            self.tex.expand(use._replace(name=self.stream.token()))
        self.tex.push(use, first)
