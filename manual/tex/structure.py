"""Rules that give a formula one shape: braced arguments, whole numbers, plain environments."""

import re
import unicodedata
from itertools import groupby, pairwise

from manual.model.document import Token
from manual.tex.tokens import (
    MAX_NESTING,
    Group,
    Node,
    TexError,
    flatten,
    group,
    inside,
    join,
    lex,
    nest,
    retext,
    skip_spaces,
    spelled,
    text_at,
    wrap,
)
from manual.tex.vocabulary import (
    ARGUMENTS,
    BARE_ENVIRONMENTS,
    BIG_SIZES,
    ROW_ENVIRONMENTS,
    SPACES,
    TEXT_COMMANDS,
    UNICODE,
    commands,
)

INFIX = {"\\over": "\\frac", "\\choose": "\\binom", "\\atop": "\\substack"}
SWITCHES = {"\\rm": "\\mathrm", "\\bf": "\\mathbf", "\\it": "\\mathit", "\\cal": "\\mathcal", "\\sf": "\\mathsf"}
SILENT = commands("nonumber notag allowbreak displaybreak qedhere hfill relax strut protect xspace boldmath")
SILENT |= commands("tiny small normalsize large Large")
SILENT_WITH_ARGUMENT = commands("label vspace vphantom")
TRANSPARENT = commands("ensuremath mathnormal mathclap smash lefteqn")
SIZED = BIG_SIZES | {"\\left", "\\right", "\\middle"}
_RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀ", "0123456789+-nT", strict=True))
_LOWERED = dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
_ROW_GAP = re.compile(
    r"\[\s*-?[\d.]+\s*(?:pt|em|ex|mm|cm|in|bp|pc|mu)\s*\]|\[\s*-?[\d.]*\s*\\[a-z]*(?:skip|amount|jot)\s*\]"
)
_PLACEMENT = re.compile(r"\[[tbclr]\]")
_OPENS_GROUP = re.compile(r"\\(?:left(?![A-Za-z])|begin\{)")
_CLOSES_GROUP = re.compile(r"\\(?:right(?![A-Za-z])|end\{)")
_DIGITS = frozenset("0123456789")


def markdown_escapes(tokens: list[Token]) -> list[Token]:
    """Undo the backslashes that keep a Markdown parser from eating TeX's own."""
    pairs = {(first.text, second.text) for first, second in pairwise(tokens)}
    has_rows = any(token.text.startswith("\\begin") for token in tokens)
    escaped = {"\\\\"}
    # A set's braces may lie in two formulas, with words between them.
    is_unbalanced = sum((token.text == "{") - (token.text == "}") for token in tokens) != 0
    if is_unbalanced or (("\\\\", "{") in pairs and not pairs.isdisjoint({("\\\\", "}"), ("\\\\", "\\}")})):
        escaped |= {"{", "}", "\\}"}
    if not has_rows or ("\\\\", "\\\\") in pairs:
        escaped |= {",", ";", "!", "\\%"} | ({"|"} if ("\\\\", "\\\\") in pairs else set())
    out: list[Token] = []
    fresh = False
    for token in tokens:
        if fresh and token.text in escaped:
            out[-1] = retext(out[-1], token.text if token.text[0] == "\\" else "\\" + token.text, token)
            fresh = False
        else:
            out.append(retext(token, "*") if token.text == "\\*" else token)
            fresh = token.text == "\\\\"
    return out


def escaped_underscores(nodes: list[Node]) -> list[Node]:
    """`x\\_1` is a subscript that Markdown made its author escape; `learning\\_rate` is a name."""

    def in_word(index: int) -> bool:
        return all(text_at(nodes, index + step).isalpha() for step in (-2, -1, 1, 2))

    return [
        retext(node, "_")
        if node.text == "\\_"
        and "\\_" not in (text_at(nodes, index - 1), text_at(nodes, index + 1) or "\\_")
        and not in_word(index)
        else node
        for index, node in enumerate(nodes)
    ]


def text_runs(nodes: list[Node]) -> list[Node]:
    """`\\text{...}` becomes one token, and maths inside it comes out between two."""
    out: list[Node] = []
    for node in nodes:
        head = len(out) - 1 - (text_at(out, len(out) - 1) == " ")
        if not isinstance(node, Group) or text_at(out, head) not in TEXT_COMMANDS:
            out.append(node)
            continue
        command = out[head]
        del out[head:]
        name = command.text if command.text in ("\\textbf", "\\textit", "\\texttt") else "\\text"
        parts: list[list[Node]] = [[]]
        for child in node.children:
            if child.text in ("$", "\\(", "\\)"):
                parts.append([])
            else:
                parts[-1].append(child)
        first = len(out)
        for index, part in enumerate(parts):
            if index % 2:
                out += part
            elif words := _plain_words(part):
                start = command.start if index == 0 else part[0].start
                out.append(Token(f"{name}{{{words}}}", start, node.end if index == len(parts) - 1 else part[-1].end))
        if len(out) != first + 1 and text_at(out, first - 1) in ARGUMENTS:
            out[first:] = [group(out[first:], command.start, node.end)]
    return out


def _plain_words(nodes: list[Node]) -> str:
    words = join(retext(token, " ") if token.text in SPACES else token for token in flatten(nodes))
    return re.sub(r"\\hspace\*?\{[^{}]*\}|\\q?quad\b", " ", words)


def unicode_symbols(nodes: list[Node]) -> list[Node]:
    out: list[Node] = []
    for kind, members in groupby(nodes, _character_kind):
        run = list(members)
        if kind in ("^", "_"):
            digits: list[Node] = [retext(node, (_RAISED | _LOWERED)[node.text]) for node in run]
            out += [Token(kind, run[0].start, run[0].start), wrap(digits)]
        elif kind == "words":
            out.append(retext(run[0], "\\text{" + "".join(node.text for node in run) + "}", run[-1]))
        elif kind == "symbol":
            for node in run:
                tex = UNICODE.get(node.text) or _compatible(node.text)
                out += nest(retext(node, piece.text) for piece in lex(tex))
        else:
            out += run
    return out


def _compatible(character: str) -> str:
    if character == "°":
        return "^{\\circ}"
    plain = unicodedata.normalize("NFKC", character)
    if "⁄" in plain:
        return "\\frac{" + plain.replace("⁄", "}{") + "}"
    return plain if "！" <= character <= "～" and plain not in "\\#$&^_" else character


def _character_kind(node: Node) -> str:
    if len(node.text) > 1 or node.text.isascii():
        return ""
    if node.text in _RAISED or node.text in _LOWERED:
        return "^" if node.text in _RAISED else "_"
    return "words" if "\u3400" <= node.text <= "\u9fff" else "symbol"


def infix_fractions(nodes: list[Node]) -> list[Node]:
    """`\\over` reaches to the ends of its group: braces, a `\\left` and its `\\right`, or a cell."""
    levels: list[list[Node]] = [[]]
    done: list[list[Node]] = [[]]  # the finished cells of each level
    for node in nodes:
        if len(levels) > 1 and _CLOSES_GROUP.match(node.text):
            inner = [*done.pop(), *_as_fraction(levels.pop()), node]
            levels[-1] += inner
        elif _OPENS_GROUP.match(node.text):
            done.append([node])
            levels.append([])
        elif node.text in ("&", "\\\\"):
            done[-1] += [*_as_fraction(levels[-1]), node]
            levels[-1] = []
        else:
            levels[-1].append(node)
    return [node for cells, rest in zip(done, levels, strict=True) for node in (*cells, *_as_fraction(rest))]


def _as_fraction(nodes: list[Node]) -> list[Node]:
    for index, node in enumerate(nodes):
        if node.text in INFIX and 0 < index < len(nodes) - 1:
            head = Token(INFIX[node.text], nodes[0].start, nodes[0].start)
            if node.text == "\\atop":
                return [head, wrap([*nodes[:index], retext(node, "\\\\"), *nodes[index + 1 :]])]
            return [head, wrap(nodes[:index]), wrap(nodes[index + 1 :])]
    return nodes


def font_switches(nodes: list[Node]) -> list[Node]:
    """`{\\rm d}` is `\\mathrm{d}`. A switch without braces is taken to mean the next word."""
    out: list[Node] = []
    index = 0
    while index < len(nodes):
        node = nodes[index]
        first = skip_spaces(nodes, index + 1) if node.text in SWITCHES else len(nodes)
        if first == len(nodes):
            out += [] if node.text in SWITCHES else [node]
            index += 1
            continue
        index = first + 1
        while text_at(nodes, index).isalpha() and nodes[first].text.isalpha():
            index += 1
        word = nodes[first] if isinstance(nodes[first], Group) else wrap(nodes[first:index])
        out += [retext(node, SWITCHES[node.text]), word]
    return out


def braced_arguments(nodes: list[Node]) -> list[Node]:
    out: list[Node] = []
    index = 0
    while index < len(nodes):
        if nodes[index].text in ARGUMENTS:
            index = _with_arguments(nodes, index, out, 0)
        else:
            out.append(nodes[index])
            index += 1
    return out


def _with_arguments(nodes: list[Node], index: int, out: list[Node], depth: int) -> int:
    head = nodes[index]
    if depth > MAX_NESTING:
        raise TexError(f"commands nest more than {MAX_NESTING} deep")
    out.append(head)
    index += 1
    if head.text in ("\\operatorname", "\\tag", "\\hspace") and text_at(nodes, index) == "*":
        index += 1
    if head.text == "\\sqrt" and text_at(nodes, start := skip_spaces(nodes, index)) == "[":
        index = _after_closer(nodes, start, "[", "]") or index
        out += nodes[start:index]
    if head.text in ("\\color", "\\textcolor") and text_at(nodes, start := skip_spaces(nodes, index)) == "[":
        index = _after_closer(nodes, start, "[", "]") or index  # the colour's model, of no use since it is dropped
    for _ in range(ARGUMENTS.get(head.text, 0)):
        index = skip_spaces(nodes, index)
        if text_at(nodes, index) in ("", "&", "\\\\", "^", "_") or nodes[index].text.startswith("\\end"):
            raise TexError(f"{head.text} lacks an argument")
        if isinstance(nodes[index], Group):
            out.append(nodes[index])
            index += 1
        elif head.text in ("\\sqrt", "^") and (end := _after_closer(nodes, index, "(", ")")):
            # Typed as on a calculator. A superscript keeps its brackets, which may mark an index.
            kept = nodes[index:end] if head.text == "^" else nodes[index + 1 : end - 1]
            out.append(group(kept, nodes[index].start, nodes[end - 1].end))
            index = end
        else:
            taken: list[Node] = []
            index = _with_arguments(nodes, index, taken, depth + 1)
            out.append(wrap(taken))
    return index


def _after_closer(nodes: list[Node], index: int, opener: str, closer: str) -> int | None:
    depth = 0
    for position in range(index, min(len(nodes), index + 200)):
        depth += (nodes[position].text == opener) - (nodes[position].text == closer)
        if depth == 0:
            return position + 1 if position > index else None
    return None


def silent_commands(nodes: list[Node]) -> list[Node]:
    out: list[Node] = []
    for node in nodes:
        previous = text_at(out, len(out) - 1)
        if previous in SILENT_WITH_ARGUMENT:
            out.pop()
        elif previous in TRANSPARENT:
            out[-1:] = inside(node)
        elif node.text not in SILENT:
            out.append(node)
    return out


def environments(nodes: list[Node]) -> list[Node]:
    out: list[Node] = []
    opened: list[str] = []
    index = 0
    while index < len(nodes):
        node = nodes[index]
        index += 1
        if node.text == "\\\\":
            index += text_at(nodes, index) == "*" and nodes[index].start <= node.end
            index = _after_option(nodes, index, _ROW_GAP)
        if node.text == "&" and opened[-1:] == ["eqnarray"] and "&" in (text_at(out, len(out) - 2), _before_space(out)):
            continue  # the second mark of `&=&`
        if not node.text.startswith(("\\begin{", "\\end{")):
            out.append(node)
            continue
        command, name = node.text[:-1].split("{")
        name = name.rstrip("*")
        if command == "\\begin":
            opened.append(name)
            index = _after_option(nodes, index, _PLACEMENT)
            index += name.startswith("align") and name.endswith("at")
        elif not opened or opened.pop() != name:
            raise TexError(f"{node.text} closes nothing")
        while command == "\\end" and text_at(out, len(out) - 1) in (" ", "\\\\"):
            out.pop()
        if name not in BARE_ENVIRONMENTS:
            out.append(retext(node, f"{command}{{{ROW_ENVIRONMENTS.get(name, name)}}}"))
    if opened:
        raise TexError(f"\\begin{{{opened[-1]}}} is never closed")
    return out


def _after_option(nodes: list[Node], index: int, option: re.Pattern[str]) -> int:
    start = skip_spaces(nodes, index)
    end = _after_closer(nodes, start, "[", "]") if text_at(nodes, start) == "[" else None
    return end if end and option.fullmatch("".join(node.text for node in nodes[start:end])) else index


def _before_space(out: list[Node]) -> str:
    last = [node.text for node in out[-4:] if node.text != " "]
    return last[-2] if len(last) > 1 and last[-1] != "\\\\" else ""


def sized_delimiters(nodes: list[Node]) -> list[Node]:
    out: list[Node] = []
    for node in nodes:
        if not out or out[-1].text not in SIZED:
            out.append(node)
        elif node.text != " ":
            delimiter = spelled(node).strip() or "."
            out[-1] = retext(out[-1], join([Token(out[-1].text, 0, 0), Token(delimiter, 0, 0)]), node)
    return out


def whole_numbers(nodes: list[Node]) -> list[Node]:
    """Digits join into numbers and dots into an ellipsis. White space goes, except between two numbers."""
    out: list[Node] = []
    index = 0
    while index < len(nodes):
        node = nodes[index]
        end = index + 1
        if node.text in _DIGITS or (node.text == "." and text_at(nodes, end) in _DIGITS):
            point = node.text == "."
            while text_at(nodes, end) in _DIGITS or (
                not point and text_at(nodes, end) == "." and (point := text_at(nodes, end + 1) in _DIGITS)
            ):
                end += 1
            if out and text_at(nodes, index - 1) == " " and out[-1].text[-1] in _DIGITS:
                out.append(retext(nodes[index - 1], "\\ "))
            out.append(retext(node, "".join(part.text for part in nodes[index:end]), nodes[end - 1]))
        elif node.text == "." and text_at(nodes, end) == "." == text_at(nodes, end + 1):
            while text_at(nodes, end) == ".":
                end += 1
            out.append(retext(node, "\\dots", nodes[end - 1]))
        elif node.text != " ":
            out.append(node)
        index = end
    return out


def double_scripts(nodes: list[Node]) -> list[Node]:
    """TeX refuses `w^*^T`; an empty group between the two sets it as meant."""
    out: list[Node] = []
    seen: set[str] = set()
    for index, node in enumerate(nodes):
        if node.text in ("^", "_"):
            if node.text in seen:
                out.append(group([], node.start, node.start))
                seen = set()
            seen.add(node.text)
        elif text_at(nodes, index - 1) not in ("^", "_"):
            seen = set()
        out.append(node)
    return out
