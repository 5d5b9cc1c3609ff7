"""Rules for the habits of authors and converters. None changes what a formula means."""

import re
from itertools import groupby
from string import ascii_lowercase

from manual.model.document import Token
from manual.tex.tokens import Group, Node, group, inside, retext, spelled, text_at
from manual.tex.vocabulary import ACCENTS, ARGUMENTS, BOLD_FONTS, FONTS, GREEK, NAMES, OPERATORS, SPACES

_GLUED_NAME = re.compile(r"([a-zA-Z]?)(log|exp|ln|sin|cos|tan)([a-zA-Z]?)")
_NOT_GLUED = frozenset({"cost", "sine", "sing", "sink", "tank", "blog", "logs", "using", "expr", "stand"})
_WORD = re.compile(r"(?=.*[aeiou])(?=.*[f-w])[A-Z]?[a-w]{3,}y?")
_ONE_NAME = re.compile(r"\\(?:mathrm|text|operatorname)\{(\w+)\}|\\(" + "|".join(name[1:] for name in OPERATORS) + ")")
_OPENERS = frozenset({"(", "[", "\\{", "\\left(", "\\left[", "\\left\\{"})
_CLOSERS = frozenset({")", "]", "\\}", "\\right)", "\\right]", "\\right\\}"})
_SCRIPTS = ("^", "_")


def _operator(name: str) -> str | None:
    if "\\" + name in OPERATORS:
        return "\\" + name
    return f"\\operatorname{{{name}}}" if name in NAMES else None


def blackboard_as_bold(nodes: list[Node]) -> list[Node]:
    """There are no small blackboard letters, so `\\mathbb{w}` was meant as bold."""

    def small(argument: Node) -> bool:
        first = next((node for node in inside(argument) if node.text != " " and node.text not in ACCENTS), None)
        if isinstance(first, Group):
            return small(first)
        return first is not None and (first.text in GREEK or (len(first.text) == 1 and first.text.islower()))

    return [
        retext(node, "\\mathbf") if node.text == "\\mathbb" and small(nodes[index + 1]) else node
        for index, node in enumerate(nodes)
    ]


def font_on_letters(nodes: list[Node]) -> list[Node]:
    """A font joins each letter or name that it holds; scripts and accents move out of it."""
    out: list[Node] = []
    for node in nodes:
        if not isinstance(node, Group) or not out or out[-1].text not in FONTS | {"\\operatorname"}:
            out.append(node)
            continue
        font = out.pop()
        name = "".join(part.text for part in node.children if part.text != " " and part.text not in SPACES)
        is_word = name.isascii() and name.isalnum() and not name.isdigit()
        if is_word and (operator := _operator(name)):
            out.append(retext(font, operator, node))
        elif font.text in ("\\mathrm", "\\operatorname") or (is_word and len(name) > 3 and name[1:].islower()):
            out += [retext(font, f"{font.text}{{{name}}}", node)] if is_word else [font, node]
        elif parts := _in_font(font.text, node.children):
            parts[0] = parts[0]._replace(start=font.start)
            parts[-1] = parts[-1]._replace(end=node.end)
            out += parts
    return out


def _in_font(font: str, nodes: list[Node]) -> list[Node]:
    out: list[Node] = []
    for index, node in enumerate(nodes):
        if text_at(nodes, index - 1) in _SCRIPTS:
            out.append(node)
        elif isinstance(node, Group):
            out.append(group(_in_font(font, node.children), node.start, node.end))
        elif node.text in GREEK:
            out.append(retext(node, f"\\boldsymbol{{{node.text}}}") if font in BOLD_FONTS else node)
        elif node.text.isalpha() or (len(nodes) == 1 and node.text in ("0", "1")):
            out.append(retext(node, f"{font}{{{node.text}}}"))
        else:
            out.append(node)
    return out


def letter_by_letter(nodes: list[Node]) -> list[Node]:
    """`\\mathrm{K}\\mathrm{L}` is one name, if it is a name that we know."""
    out: list[Node] = []
    for upright, members in groupby(nodes, lambda node: len(node.text) == 10 and node.text.startswith("\\mathrm{")):
        run = list(members)
        operator = upright and _operator("".join(node.text[8] for node in run))
        out += [retext(run[0], operator, run[-1])] if operator else run
    return out


def operators_by_hand(nodes: list[Node]) -> list[Node]:
    """`\\mathop{\\mathrm{rank}}` is how `\\operatorname{rank}` is typed where that is not allowed."""
    out: list[Node] = []
    for node in nodes:
        name = text_at(out, len(out) - 1) == "\\mathop" and _ONE_NAME.fullmatch(spelled(node).strip())
        if name:
            word = name[1] or name[2]
            out[-1] = retext(out[-1], _operator(word) or f"\\operatorname{{{word}}}", node)
        else:
            out.append(node)
    return out


def bare_names(nodes: list[Node]) -> list[Node]:
    """`log`, `rank` and `loss` without a backslash, also glued to a letter as in `ylogP`."""
    out: list[Node] = []
    index = 0
    while index < len(nodes):
        end = index
        while end < len(nodes) and nodes[end].text.isalpha():
            end += 1
        if end - index < 2:
            if "".join(node.text for node in nodes[index : index + 4]) == "s.t.":
                out.append(retext(nodes[index], "\\text{ s.t. }", nodes[index + 3]))
                index += 4
            else:
                out.append(nodes[index])
                index += 1
            continue
        run = nodes[index:end]
        out += _named(run, "".join(node.text for node in run), text_at(nodes, end + (text_at(nodes, end) == " ")))
        index = end
    return out


def _named(run: list[Node], word: str, following: str) -> list[Node]:
    # Two letters may well be a product, unless an argument follows.
    could_be_product = word in ("tr", "Tr", "KL", "Pr", "lg") and following not in _OPENERS
    if (operator := _operator(word)) and not could_be_product:
        return [retext(run[0], operator, run[-1])]
    if word[1:] in NAMES and len(word) > 3 and following in _OPENERS:
        return [run[0], retext(run[1], f"\\operatorname{{{word[1:]}}}", run[-1])]
    if (glued := _GLUED_NAME.fullmatch(word)) and word not in _NOT_GLUED:
        start, end = glued.span(2)
        return [*run[:start], retext(run[start], "\\" + glued[2], run[end - 1]), *run[end:]]
    if _WORD.fullmatch(word) and word not in ascii_lowercase and not re.search(r"d[a-z]d[a-z]$", word):
        return [retext(run[0], f"\\mathrm{{{word}}}", run[-1])]
    return run


def needless_braces(nodes: list[Node]) -> list[Node]:
    """Converters leave `{w}_j`, and `(x{)}^2` with its bracket split from its partner."""
    if any(
        node.text in ("\\xrightarrow", "\\xleftarrow") and text_at(nodes, at + 1) == "["
        for at, node in enumerate(nodes)
    ):
        return nodes  # the braces after the option hold the arrow's label
    out: list[Node] = []
    owed = 0  # arguments that the last command still takes
    for index, node in enumerate(nodes):
        if not isinstance(node, Group):
            is_command = node.text[0] == "\\" and node.text[1:].isalpha()
            keeps = node.text.startswith("\\begin{") and "array" in node.text
            if node.text == "]" and "\\sqrt" in (part.text for part in nodes[max(0, index - 12) : index]):
                keeps = True
            owed = ARGUMENTS.get(node.text) or int(keeps or (is_command and node.text in _TAKE_UNBRACED))
        elif owed:
            owed -= 1
        elif len(node.children) == 1 and not isinstance(only := node.children[0], Group):
            glued = only.text[0].isdigit() and (text_at(out, len(out) - 1)[-1:] + "x")[0].isdigit()
            if only.text == ",":
                node = retext(node, "{,}")
            elif not glued and not text_at(nodes, index + 1)[:1].isdigit() and _is_atom(only.text):
                node = retext(node, only.text)
        out.append(node)
    return out


# Commands with arguments that authors always brace, so that no rule needs their number.
_TAKE_UNBRACED = frozenset({"\\xrightarrow", "\\xleftarrow", "\\mathrel", "\\mathbin", "\\mod", "\\hphantom"})


def _is_atom(text: str) -> bool:
    return (
        text.replace(".", "").isalnum()
        or text in GREEK | OPERATORS | {"(", ")", "[", "]", "\\}", "|", "\\|", "\\sum", "\\prod", "\\int"}
        or text.partition("{")[0] in FONTS | {"\\operatorname"}
    )


def doubled_bars(nodes: list[Node]) -> list[Node]:
    """`||w||` is a norm and `KL(p||q)` a separator, but `|a||b|` is two absolute values."""
    out = list(nodes)
    pending: list[list[int]] = [[]]  # the places of the bars within each open bracket
    for index, node in enumerate(nodes):
        if node.text in _OPENERS:
            pending.append([])
        elif node.text in _CLOSERS and len(pending) > 1:
            _pair_bars(out, pending.pop())
        elif node.text == "|":
            pending[-1].append(index)
    for bars in pending:
        _pair_bars(out, bars)
    return [node for node in out if node.text]


def _pair_bars(nodes: list[Node], bars: list[int]) -> None:
    firsts = bars[::2]
    if len(bars) % 2 or any(second != first + 1 for first, second in zip(firsts, bars[1::2], strict=True)):
        return
    for number, first in enumerate(firsts):
        text = "\\|" if len(firsts) % 2 else "\\rVert" if number % 2 else "\\lVert"
        nodes[first : first + 2] = [retext(nodes[first], text, nodes[first + 1]), Token("", 0, 0)]


def negated_relations(nodes: list[Node]) -> list[Node]:
    out: list[Node] = []
    for node in nodes:
        joined = {("\\not", "="): "\\ne", ("\\not", "\\in"): "\\notin", ("<", "="): "\\le", (">", "="): "\\ge"}.get(
            (text_at(out, len(out) - 1), node.text)
        )
        if joined:
            out[-1] = retext(out[-1], joined, node)
        else:
            out.append(node)
    return out


_ROW_ENDS = ("", "\\\\", "\\end{aligned}", "\\end{gathered}", "\\end{array}", "\\end{cases}")
_GAPS = SPACES | {"\\quad", "\\qquad", "&"}
_LEADERS = frozenset({"\\leftarrow", "\\cdots", "\\dots", "\\ldots"})
_TAG_SIGNS = {"star": "*", "dagger": "†", "ddagger": "‡", "prime": "′"}
_TEXT_TAG = re.compile(r"\\text\{\s*[(（](\d+(?:[.-]\d+)*[a-z]?)[)）]\s*\}")


def take_tags(nodes: list[Node], tags: list[str], rows: list[int]) -> list[Node]:
    """Move equation numbers, however they were typed, from the ends of rows into `tags`, and their rows into `rows`."""
    out: list[Node] = []
    row = depth = 0
    for index, node in enumerate(nodes):
        out.append(node)
        depth += node.text.startswith("\\begin{") - node.text.startswith("\\end{")
        row += node.text == "\\\\" and depth <= nodes[0].text.startswith("\\begin{")
        if len(out) > 1 and out[-2].text == "\\tag":
            tags.append(_tag_words(spelled(node)))
            del out[-2:]
        elif text_at(nodes, index + 1) in _ROW_ENDS and (tag := _trailing_tag(out, tags)):
            number, length = tag
            tags.append(number)
            del out[-length:]
            while out and out[-1].text in _GAPS | _LEADERS:
                out.pop()
        rows += [row] * (len(tags) - len(rows))
    return out


def _tag_words(tex: str) -> str:
    """A tag is printed as plain text."""
    words = re.sub(r"\\(?:text[a-z]*|mathrm|operatorname)\{([^{}]*)\}", r"\1", tex).replace("$", "")
    return re.sub(r"\\([a-z]+) ?", lambda name: _TAG_SIGNS.get(name[1], name[0]), words)


def _trailing_tag(row: list[Node], tags: list[str]) -> tuple[str, int] | None:
    if len(row) > 1 and (words := _TEXT_TAG.fullmatch(row[-1].text)):
        return words[1], 1
    if len(row) < 6 or (row[-3].text, row[-1].text) != ("(", ")") or not row[-2].text[0].isdigit():
        return None
    before, number = row[-4], row[-2].text
    if before.text in {"\\quad", "\\qquad", "\\leftarrow"} or (before.text in _GAPS and row[-5].text in _GAPS):
        return number, 3
    # Rows that end in (1), (2), ... after a space are numbered; `2 (1)` alone is a product.
    last = text_at(row, len(row) - 5)
    counts_rows = number == str(len(tags) + 1) and row[0].text.startswith("\\begin") and last == "="
    if counts_rows and before.end < row[-3].start and before.text[-1].isdigit():
        return number, 3
    # A section number glued to the bracket that closes a function of letters, as in `\\log(z^2)(9.14)`.
    if before.text == ")" and re.fullmatch(r"[1-9]\d?\.\d{1,3}", number) and _closes_function(row, len(row) - 4):
        return number, 3
    return None


def _closes_function(row: list[Node], closer: int) -> bool:
    depth = 0
    for index in range(closer, 0, -1):
        depth += (row[index].text == ")") - (row[index].text == "(")
        if depth == 0:
            return row[index - 1].text in OPERATORS and any(node.text.isalpha() for node in row[index:closer])
    return False
