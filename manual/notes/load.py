"""From a YAML file to Notes, refusing whatever the format does not define."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import cast, get_args
from unicodedata import normalize

from manual.model.findings import Credit, Kind
from manual.notes.format import (
    VERSION,
    Assertion,
    Condition,
    Context,
    Entry,
    Excuse,
    Form,
    Note,
    Notes,
    Occurrence,
    Phrase,
    Supplied,
    Wording,
    Written,
)
from manual.notes.phrases import HOLE, form_of
from manual.notes.yaml_tree import Node, parse
from manual.read import load_text
from manual.tex import Macro, definitions

Fields = dict[str, Node]

CONTEXT = ("symbols", "let", "assume", "same")
QUOTE = ("quote", "as", "occurrence")
TESTS = ("equals", "implies", "holds")
CONFIRMATION = (*QUOTE, "reads", *TESTS, "kind", "why", *CONTEXT)
ERRATUM = (*CONFIRMATION, "correction", "correction_reads", "plot")
ENTRY = ("at", "problem", *CONTEXT, "errata", "confirm", "claims", "supplied", "excuses")
FILE = ("version", "text", "credit", "repairs", "macros", *CONTEXT, "exercises")
DEFAULT_PLOT = (-5.0, 5.0)


def load_notes(path: Path) -> Notes:
    """Raises InputError, with the line, when the file is not notes."""
    return parse_notes(load_text(path), str(path))


def parse_notes(text: str, file: str) -> Notes:
    root = parse(text, file)
    version = root.mapping("a notes file").get("version")
    if version and version.string("`version`") != VERSION:
        version.fail(f"these notes are version {version.value}; this program reads version {VERSION}")
    fields = root.fields("a notes file", FILE, ("version", "text"))
    credit = _fields(fields, "credit", ("title", "author", "book"))
    repairs = _fields(fields, "repairs", ("replace", "drop", "articles"))
    return Notes(
        file=file,
        text=fields["text"].string("`text`"),
        entries=tuple(_entry(key, node) for key, node in _mapping(fields, "exercises").items()),
        credit=Credit(**{key: node.string(f"`{key}`") for key, node in credit.items()}),
        context=_context(fields),
        macros=_macros(fields),
        replacements=tuple(
            (old, "" if new.value == "" else new.string("a replacement"))
            for old, new in _mapping(repairs, "replace").items()
        ),
        drop=_each(repairs, "drop", lambda node: node.string("a line to drop")),
        articles=tuple((words, title.string("a title")) for words, title in _mapping(repairs, "articles").items()),
        text_line=fields["text"].key_line,
    )


def _entry(key: str, node: Node) -> Entry:
    fields = node.fields(f"exercise {key}", ENTRY)
    return Entry(
        id=key,
        line=node.key_line,
        at=_written(fields, "at"),
        problem=_wording(fields, "problem"),
        context=_context(fields),
        errata=_each(fields, "errata", _erratum),
        confirm=_each(fields, "confirm", _confirmation),
        claims=_each(fields, "claims", _assertion),
        excuses=_each(fields, "excuses", _excuse),
        supplied=_supplied(fields["supplied"]) if "supplied" in fields else None,
    )


def _erratum(node: Node) -> Note:
    fields = node.fields("an erratum", ERRATUM, ("quote", "kind", "why"))
    kind = _choice(fields, "kind", cast(tuple[Kind, ...], get_args(Kind)))
    quote, condition, correction = _quote(fields), _condition(fields), None
    if written := _written(fields, "correction"):
        form = quote.form if quote.form in ("code", "python") else form_of(written.text)
        correction = Phrase(*written, form, _written(fields, "correction_reads"))
    elif kind != "remark" or condition:
        node.fail("an erratum has no `correction`", "only a remark with no condition can do without one")
    if condition and correction:
        _require_formula(node, quote, "reads")
        _require_formula(node, correction, "correction_reads")
    for key in ("reads", "correction_reads", "plot", *CONTEXT):
        if key in fields and not condition:
            fields[key].fail(f"`{key}` has no use without a condition", "add equals, implies or holds", at_key=True)
    why = _wording(fields, "why")
    return Note(quote, _occurrence(fields), kind, why, _context(fields), condition, correction, _plot(fields))


def _confirmation(node: Node) -> Note:
    fields = node.fields("a confirmation", CONFIRMATION, ("quote",))
    quote, condition = _quote(fields), _condition(fields)
    if not condition:
        node.fail("a confirmation has no condition", "add equals, implies or holds")
    _require_formula(node, quote, "reads")
    kinds: tuple[Kind, ...] = ("result", "step")
    kind = _choice(fields, "kind", kinds)
    return Note(quote, _occurrence(fields), kind, _wording(fields, "why"), _context(fields), condition)


def _assertion(node: Node) -> Assertion:
    if isinstance(node.value, str):
        return Assertion(node.written("a claim"))
    fields = node.fields("a claim", ("claim", "implies", "why", *CONTEXT), ("claim",))
    statement = fields["claim"].written("`claim`")
    return Assertion(statement, _written(fields, "implies"), _wording(fields, "why"), _context(fields))


def _excuse(node: Node) -> Excuse:
    fields = node.fields("an excuse", (*QUOTE, "verdict", "why"), ("quote", "why"))
    refuted = _choice(fields, "verdict", ("undecided", "refuted")) == "refuted"
    return Excuse(_quote(fields), _occurrence(fields), "refuted" if refuted else "undecided", _wording(fields, "why"))


def _supplied(node: Node) -> Supplied:
    if isinstance(node.value, str):
        return Supplied(_languages(node, {}))
    fields = node.fields("a supplied answer", ("en", "zh", "confirm", "excuses"))
    return Supplied(
        _languages(node, fields), _each(fields, "confirm", _confirmation), _each(fields, "excuses", _excuse)
    )


def _quote(fields: Fields) -> Phrase:
    text, line = fields["quote"].written("`quote`")
    form = _choice(fields, "as", cast(tuple[Form, ...], get_args(Form))) if "as" in fields else form_of(text)
    return Phrase(text, line, form, _written(fields, "reads"))


def _require_formula(node: Node, phrase: Phrase, key: str) -> None:
    if phrase.form in ("words", "code") and not phrase.reads:
        node.fail(f"a condition needs a formula, and this is {phrase.form}: {phrase.text}", f"give one in `{key}`")


def _condition(fields: Fields) -> Condition | None:
    given = [key for key in fields if key in TESTS]
    if not given:
        return None
    if len(given) > 1:
        fields[given[1]].fail(f"both `{given[0]}` and `{given[1]}` are given", "keep one; put the other in `claims`")
    statement = fields[given[0]].written(f"`{given[0]}`")
    if given[0] != "holds":
        return Condition("equals" if given[0] == "equals" else "implies", statement)
    if statement.text == "itself":
        return Condition("itself", statement)
    if not HOLE.search(statement.text):
        fields["holds"].fail(
            "`holds` does not use the quote", "write \\square where the quote goes, or `holds: itself`"
        )
    return Condition("holds", statement)


def _occurrence(fields: Fields) -> Occurrence | None:
    if not (written := _written(fields, "occurrence")):
        return None
    if written.text == "all":
        return Occurrence(None)
    match = re.fullmatch(r"([1-9]\d{0,5})(?: of ([1-9]\d{0,5}))?", written.text)
    if not match or (match[2] and int(match[1]) > int(match[2])):
        fields["occurrence"].fail(f"`occurrence` cannot be {written.text}", "write `2`, `2 of 3` or `all`")
    return Occurrence(int(match[1]), int(match[2]) if match[2] else None)


def _plot(fields: Fields) -> tuple[float, float] | None:
    if not (written := _written(fields, "plot")):
        return DEFAULT_PLOT
    if written.text == "none":
        return None
    number = r"(-?\d{1,12}(?:\.\d+)?)"
    match = re.fullmatch(f"{number} to {number}", written.text)
    if not match or float(match[1]) >= float(match[2]):
        fields["plot"].fail(f"`plot` cannot be {written.text}", "write an interval such as `-2 to 0.5`, or `none`")
    return float(match[1]), float(match[2])


def _context(fields: Fields) -> Context:
    def pairs(key: str) -> tuple[tuple[Written, str], ...]:
        return tuple(
            (Written(name, node.key_line), node.string(f"`{name}`")) for name, node in _mapping(fields, key).items()
        )

    return Context(
        symbols=pairs("symbols"),
        let=_each(fields, "let", lambda node: node.written("a definition")),
        assume=_each(fields, "assume", lambda node: node.written("an assumption")),
        same=pairs("same"),
    )


def _macros(fields: Fields) -> dict[str, Macro]:
    macros = {}
    for node in _each(fields, "macros", lambda node: node):
        found = definitions(node.string("`macros`"))
        if not found:
            node.fail("no macro is defined here", "write it as in LaTeX: '\\newcommand{\\R}{\\mathbb{R}}'")
        macros.update({definition.name: definition.macro for definition in found})
    return macros


def _wording(fields: Fields, key: str) -> Wording:
    if not (node := fields.get(key)):
        return {}
    return _languages(node, {} if isinstance(node.value, str) else node.fields(f"`{key}`", ("en", "zh")))


def _languages(node: Node, fields: Fields) -> Wording:
    """Text that is not split by language serves for both."""
    if isinstance(node.value, str):
        return dict.fromkeys(("en", "zh"), node.written("the text"))
    english, chinese = _written(fields, "en"), _written(fields, "zh")
    if not (either := english or chinese):
        node.fail("neither `en` nor `zh` is given")
    return {"en": english or either, "zh": chinese or either}


def _choice[Word: str](fields: Fields, key: str, choices: tuple[Word, ...]) -> Word:
    """The first choice is the default."""
    if not (written := _written(fields, key)):
        return choices[0]
    word = normalize("NFKC", written.text).lower()
    if word not in choices:
        fields[key].fail(f"`{key}` cannot be {written.text}", f"write one of {', '.join(choices)}")
    return choices[choices.index(word)]


def _written(fields: Fields, key: str) -> Written | None:
    return fields[key].written(f"`{key}`") if key in fields else None


def _mapping(fields: Fields, key: str) -> Fields:
    return fields[key].mapping(f"`{key}`") if key in fields else {}


def _fields(fields: Fields, key: str, allowed: tuple[str, ...]) -> Fields:
    return fields[key].fields(f"`{key}`", allowed) if key in fields else {}


def _each[T](fields: Fields, key: str, read: Callable[[Node], T]) -> tuple[T, ...]:
    return tuple(map(read, fields[key].items())) if key in fields else ()
