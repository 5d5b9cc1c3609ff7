"""A symbol with the accents and scripts that belong to its name."""

from manual.model.document import Token
from manual.model.undecidable import Undecidable, unsupported
from manual.syntax.grammar import Grammar
from manual.syntax.tokens import bold, symbol_name
from manual.syntax.tree import Syntax, node, sym
from manual.tex import join

_ACCENTS = {"\\widehat": "\\hat", "\\widetilde": "\\tilde", "\\overline": "\\bar"} | {
    accent: accent for accent in ("\\hat", "\\tilde", "\\bar", "\\dot", "\\ddot", "\\check", "\\underline")
}
TRANSPOSES = frozenset({"\\top", "\\mathrm{T}", "\\mathsf{T}", "\\text{T}", "\\mathbf{T}"})
_INDICES = frozenset("ijkl")
_SUMMED = frozenset({"\\bullet"})
_FIGURES = frozenset({"\\angle", "\\triangle", "\\measuredangle"})


def name(parser: Grammar) -> Syntax:
    """A symbol with its accent, and the scripts that belong to its name."""
    text = parser.peek()
    if text in _ACCENTS or text in ("\\vec", "\\overrightarrow"):
        parser.take()
        inner = parser.group()
        if inner.op not in ("sym", "sub"):
            if text in ("\\overline", "\\bar"):
                return node("bar", inner)
            raise unsupported(text)
        tree = inner.named(f"{_ACCENTS[text]}{{{inner.name}}}" if text in _ACCENTS else bold(inner.name))
    elif text in _FIGURES or (text == "\\Delta" and symbol_name(parser.peek(1)) and parser.peek(1) != "\\Delta"):
        tree = sym(f"{parser.take()} {parser.take()}")
        while text in _FIGURES and len(parser.peek()) == 1 and parser.peek().isupper():
            tree = sym(tree.name + parser.take())
    elif text == "\\Pr":
        parser.take()
        tree = sym("\\Pr")
    elif spelled := symbol_name(text):
        parser.take()
        tree = sym(spelled)
    else:
        raise parser.stuck()
    while True:
        if parser.peek() == "_" and tree.op == "sym":
            tree = subscripted(parser, tree)
        elif parser.peek() == "." and tree.op == "sym" and symbol_name(parser.peek(1)):
            tree = sym(tree.name + parser.take() + parser.take())  # an attribute, as in `v.d`
        elif parser.accept("'"):
            tree = tree.named(tree.name + "'")
        elif parser.peek() != "^" or not (named := _superscripted(parser, tree)):
            return tree
        else:
            tree = named


def subscripted(parser: Grammar, base: Syntax) -> Syntax:
    parser.expect("_")
    start, state = parser.position, (parser.open_bars, parser.open_integrals, parser.depth)
    texts = parser.group_texts()
    label = sym(f"{base.name}_{{{join(Token(symbol_name(text) or text, 0, 0) for text in texts)}}}")
    marks = [text for text in texts if text != ","]
    if len(marks) > 1 and set(marks) <= _INDICES | _SUMMED and (len(marks) > 2 or not _SUMMED.isdisjoint(marks)):
        parser.skip_group()
        if _INDICES.isdisjoint(marks):
            return label
        # `y_{i\bullet}` is a family of its own, with one index.
        places = "".join(f"•{at}" for at, mark in enumerate(marks) if mark in _SUMMED)
        return node("sub", *(sym(mark) for mark in marks if mark in _INDICES), name=base.name + places)
    try:
        index = parser.group()
    except Undecidable:
        parser.position = start + len(texts) + 2
        parser.open_bars, parser.open_integrals, parser.depth = state
        return label
    if index.op == "mul" and all(part.op == "sym" for part in index.args) and len(index.args) == 2:
        return node("sub", *index.args, name=base.name) if "".join(texts) not in ("in", "ML") else label
    if index.op in ("given", "rel") or any(len(text) > 1 and text[-1] == "}" for text in texts):
        return label
    return node("sub", *(index.args if index.op == "tuple" else (index,)), name=base.name)


def _superscripted(parser: Grammar, base: Syntax) -> Syntax | None:
    """The symbol that a superscript names, as in `w^*` and `x^{(n)}`; None for a power."""
    texts = parser.group_texts(1)
    if texts and all(text == "\\prime" for text in texts):
        parser.position += len(texts) + 3
        return base.named(base.name + "'" * len(texts))
    if texts[:1] == ["\\prime"] and texts[-1].isdecimal() and set(texts[:-1]) == {"\\prime"}:  # y'^2
        parser.position += len(texts) - 1
        parser.texts[parser.position : parser.position + 2] = ["^", "{"]
        return base.named(base.name + "'" * (len(texts) - 1))
    is_word = len(texts) == 1 and texts[0].startswith(("\\mathrm{", "\\text{")) and texts[0] not in TRANSPOSES
    if is_word or texts in (["*"], ["\\star"], ["+"], ["-"], ["\\dagger"], ["\\perp"]):
        parser.position += len(texts) + 3
        return base.named(f"{base.name}^{{{texts[0].replace('star', 'ast')}}}".replace("\\ast", "*"))
    if texts[:1] == ["("] and texts[-1:] == [")"] and texts.count("(") == 1 and base.name != "e":
        parser.take()
        index = parser.group().args[:1]
        return Syntax("sup", (base, *index))
    return None
