"""The rules, in the order in which they run."""

import re
from collections.abc import Callable, Mapping, Set
from functools import lru_cache
from typing import NamedTuple

from manual.model.document import Formula, Token
from manual.tex import dialects, structure
from manual.tex.macros import Macro, expand
from manual.tex.packages import COMMANDS
from manual.tex.tokens import Group, Node, TexError, flatten, join, lex, nest, retext
from manual.tex.vocabulary import ARGUMENTS, FONTS, SYNONYMS, TEXT_COMMANDS

MAX_LENGTH = 20_000


class Rule(NamedTuple):
    """`rewrite` sees each level of braces, innermost first, in formulas that hold one of its triggers."""

    rewrite: Callable[[list[Node]], list[Node]]
    triggers: Set[str]
    is_repair: bool = True  # False if it only tidies what TeX reads the same way


# Triggers that stand for a kind of token.
_UNICODE, _ENVIRONMENT, _LETTERS, _MARKDOWN, _ANY = "<unicode>", "<environment>", "<letters>", "<markdown>", "<any>"
_TWO_LETTERS = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{2}|s\.t\.")

RULES = (
    Rule(structure.text_runs, TEXT_COMMANDS, is_repair=False),
    Rule(structure.escaped_underscores, {_MARKDOWN}),
    Rule(structure.unicode_symbols, {_UNICODE}),
    Rule(structure.sized_delimiters, structure.SIZED, is_repair=False),
    Rule(structure.infix_fractions, structure.INFIX.keys()),
    Rule(structure.font_switches, structure.SWITCHES.keys()),
    Rule(structure.braced_arguments, ARGUMENTS.keys() | {_UNICODE, *structure.SWITCHES}, is_repair=False),
    Rule(structure.silent_commands, structure.SILENT | structure.SILENT_WITH_ARGUMENT | structure.TRANSPARENT, False),
    Rule(structure.environments, {_ENVIRONMENT, "\\\\"}, is_repair=False),
    Rule(dialects.blackboard_as_bold, {"\\mathbb"}),
    Rule(dialects.font_on_letters, FONTS | {"\\operatorname", *structure.SWITCHES}, is_repair=False),
    Rule(dialects.letter_by_letter, {"\\mathrm"}),
    Rule(dialects.operators_by_hand, {"\\mathop"}, is_repair=False),
    Rule(dialects.bare_names, {_LETTERS}),
    Rule(structure.whole_numbers, {_ANY}, is_repair=False),
    Rule(dialects.needless_braces, {"<group>"}),
    Rule(dialects.doubled_bars, {"|"}),
    Rule(dialects.negated_relations, {"\\not", "<", ">"}, is_repair=False),
    Rule(structure.double_scripts, FONTS | {"<two scripts>"}, is_repair=False),
)
_LOOSE_GROUP = re.compile(r"(?<![\^_])(?<!\\frac)\{")
_TWO_SCRIPTS = re.compile(r"([\^_])(?:\{[^{}]*\}|\\?\w+|\*)\s*\1")


class _Normal(NamedTuple):
    tokens: tuple[Token, ...]
    tex: str
    tags: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    error: str | None = None
    tag_rows: tuple[int, ...] = ()


def formula(
    source: str,
    start: int = 0,
    *,
    display: bool = False,
    macros: Mapping[str, Macro] | None = None,
    markdown: bool = False,
    comments: bool = False,
) -> Formula:
    """Normalise one formula. What cannot be read comes back with `error` set."""
    if macros and "\\" in source:
        normal = _normalise(source, macros, markdown, comments)
    else:
        normal = _without_macros(source, markdown, comments)
    return Formula(source, start, display, *normal)


@lru_cache(maxsize=4096)
def _without_macros(source: str, markdown: bool, comments: bool) -> _Normal:
    return _normalise(source, {}, markdown, comments)


def _normalise(source: str, macros: Mapping[str, Macro], markdown: bool, comments: bool) -> _Normal:
    try:
        if len(source) > MAX_LENGTH:
            raise TexError(f"the formula is longer than {MAX_LENGTH} characters")
        applied: list[str] = []
        tokens = lex(source, comments=comments)
        if markdown and ("\\\\" in source or "\\*" in source):
            unescaped = structure.markdown_escapes(tokens)
            applied += ["markdown-escapes"] * (unescaped != tokens)
            tokens = unescaped
        if any(token.text in macros or token.text in COMMANDS for token in tokens):
            tokens = expand(tokens, macros, comments=comments)
            source = join(tokens)
        tokens = [retext(token, SYNONYMS[token.text]) if token.text in SYNONYMS else token for token in tokens]
        present = _triggers(tokens, source, markdown)
        nodes = nest(tokens)
        for rule in RULES:
            if not present.isdisjoint(rule.triggers):
                before, nodes = nodes, _rewrite(rule.rewrite, nodes, outer_first=rule.rewrite is structure.text_runs)
                if rule.is_repair and nodes != before:
                    applied.append(rule.rewrite.__name__.replace("_", "-"))
        tags: list[str] = []
        rows: list[int] = []
        if not present.isdisjoint({"(", "（", "\\tag"}):
            nodes = dialects.take_tags(nodes, tags, rows)
            applied += ["equation-tags"] * bool(tags and "\\tag" not in present)
        tokens = list(flatten(_in_rows(nodes) if "\\\\" in present or "&" in present else nodes))
    except TexError as error:
        return _Normal((), "", error=str(error))
    except RecursionError:
        return _Normal((), "", error="the formula nests too deeply")
    return _Normal(tuple(tokens), join(tokens), tuple(tags), tuple(applied), None, tuple(rows))


def _triggers(tokens: list[Token], source: str, markdown: bool) -> set[str]:
    present = {token.text for token in tokens}
    kinds = {
        _UNICODE: not source.isascii(),
        _ENVIRONMENT: "\\begin" in source or "\\end" in source,
        _LETTERS: _TWO_LETTERS.search(source),
        _MARKDOWN: markdown and "\\_" in present,
        "<group>": "{" in present and _LOOSE_GROUP.search(source),
        "<two scripts>": _TWO_SCRIPTS.search(source),
        _ANY: True,
    }
    present.update(kind for kind, found in kinds.items() if found)
    if _UNICODE in present:
        present.add("|")
    if _MARKDOWN in present:
        present.add("_")
    return present


def _rewrite(rewrite: Callable[[list[Node]], list[Node]], nodes: list[Node], *, outer_first: bool) -> list[Node]:
    if outer_first:
        nodes = rewrite(nodes)
    nodes = [
        Group("{}", node.start, node.end, _rewrite(rewrite, node.children, outer_first=outer_first))
        if type(node) is Group
        else node
        for node in nodes
    ]
    return nodes if outer_first else rewrite(nodes)


def _in_rows(nodes: list[Node]) -> list[Node]:
    """Put an environment around row breaks and alignment marks that stand in none."""
    while nodes and nodes[-1].text == "\\\\":
        nodes = nodes[:-1]
    depth = 0
    loose: set[str] = set()
    for node in nodes:
        depth += node.text.startswith("\\begin{") - node.text.startswith("\\end{")
        if depth == 0 and node.text in ("&", "\\\\"):
            loose.add(node.text)
    if not loose:
        return nodes
    name = "aligned" if "&" in loose else "gathered"
    start, end = nodes[0].start, nodes[-1].end
    return [Token(f"\\begin{{{name}}}", start, start), *nodes, Token(f"\\end{{{name}}}", end, end)]
