"""Pandoc's MathML, mended into the one tree that the HTML prints and the PDF is translated from."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring

_TAGS = frozenset(
    {"mi", "mn", "mo", "mtext", "mspace", "mrow", "mstyle", "mphantom", "mfrac", "msqrt", "mroot", "menclose"}
    | {"msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"}
)
_ATTRIBUTES = frozenset(
    {"stretchy", "form", "accent", "minsize", "maxsize", "width", "linethickness", "displaystyle", "mathvariant"}
    | {"columnalign", "notation", "style"}
)
_SCRIPTED = frozenset({"msub", "msup", "msubsup", "munder", "mover", "munderover"})
_ROWS = frozenset({"mrow", "mtd", "mstyle", "msqrt", "mphantom"})
_APPLY = "\u2061"
# On one letter, Chromium places spacing accents well and combining ones badly. Only the latter stretch.
_ACCENTS = dict(zip("\u0302\u0303\u0307\u0308\u030c\u0306\u0301\u0300\u030a‾", "ˆ˜˙¨ˇ˘´`˚¯", strict=True))
_ACCENTS["\u20db"] = "˙˙˙"
_RIGID = frozenset("\u0303\u0307\u0308\u20db")  # no wider form of these is to be had
_PAIRS = {"(": ")]", "[": ")]", "{": "}", "|": "|", "‖": "‖", "⌊": "⌋", "⌈": "⌉"}
PRIMES = frozenset("′″‴⁗")
_SIGNS = frozenset("−+±∓*×⋅∘÷⊙⊗⊕∪∩")
ARROWS = frozenset("→←⇒⇐↔⇔")
LARGE = frozenset("∑∏∐⋃⋂⋀⋁⨁⨂⨀⨄⨆∫∬∭∮")
_LOOK_ALIKES = {"*": "∗", "▫": "□"}
_ENCLOSURES = {"box": "boxed", "downdiagonalstrike": "back-cancelled"}
THIN = "0.1667em"

# Pandoc drops an array's rules, so they travel through it as words in the cells.
_RULE = "\ue000"
_ARRAY = re.compile(r"\\begin\{array\}\{([lcr| ]*)\}")
# It refuses a style with nothing after it, and some negations; others it strikes through at the wrong end.
_IDLE_STYLE = re.compile(r"\\(?:display|text|script)style(?=\s*(?:\\end|\\right(?![a-z])|\\\\|[&}]|$))")
_NEGATED = {
    **{"\\mid": "\\nmid", "|": "\\nmid", "\\exists": "\\nexists", "\\longrightarrow": "\\nrightarrow"},
    **dict.fromkeys(("\\implies", "\\Longrightarrow"), "\\nRightarrow"),
    **dict.fromkeys(("\\impliedby", "\\Longleftarrow"), "\\nLeftarrow"),
}
_NOT = re.compile(rf"\\not ?({'|'.join(map(re.escape, _NEGATED))})(?:(?<=\|)|(?![A-Za-z]))")
_BOLD = re.compile(r"\\mathbf\{([A-Za-z]+)\}")


def prepare(tex: str) -> str:
    """Say, in a way that survives pandoc, what it would lose or get wrong."""
    tex = tex.replace(",", "{,}") if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", tex) else tex
    tex = _IDLE_STYLE.sub("{}", tex)
    tex = _NOT.sub(lambda found: _NEGATED[found[1]] + " ", tex)
    tex = re.sub(r"\\right\.\s*(?=\\left\.)", r"\g<0>\\;", tex)  # TeX leaves room for the brackets that are not there
    tex = _BOLD.sub(lambda bold: "{" + "".join(map(_bold, bold[1])) + "}", tex)
    tex = re.sub(r"\\operatorname(\{arg ?m(?:ax|in)\})", r"\\operatorname*\1", tex)
    tex = re.sub(r"(?<=\d)\{,\}", r"\\text{,}", tex)
    tex = re.sub(r"(?<=\\[$#%&_]) ", "{} ", tex)
    tex = re.sub(r"(?<!left)(?<!right)\\[lr]([Vv])ert(?![a-zA-Z])", r"\\\1ert ", tex)
    if "\\begin{array}" in tex:
        tex = re.sub(r"(?:\\\\)?\s*\\hline\s*(?=\\end)", rf"\\text{{{_RULE}below}}", tex)
        tex = tex.replace("\\hline", f"\\text{{{_RULE}above}}")
        tex = _ARRAY.sub(lambda array: f"{array[0]}\\text{{{_RULE}{array[1].replace(' ', '')}}}", tex)
    return tex


def _bold(letter: str) -> str:
    return chr(ord(letter) + (0x1D400 - ord("A") if letter.isupper() else 0x1D41A - ord("a")))


def mend(mathml: str) -> Element | None:
    """A `math` element with only the tags and attributes of the allow-list; None if there is no formula."""
    try:
        root = fromstring(f"<mrow>{mathml}</mrow>") if mathml else None
    except ParseError:
        return None
    if root is None or any(node.tag not in _TAGS for node in root.iter()):
        return None
    if len(root) == 1 and root[0].tag == "mrow" and not is_fenced(root[0]) and not _is_name(root[0]):
        root = root[0]
    if len(root) == 1 and root[0].text in _SIGNS:
        root[0].tag = "mo"
    for node in reversed(list(root.iter())):  # children before their parents
        _mend_node(node)
    root.tag = "math"
    return root


def is_fenced(row: Element) -> bool:
    return len(row) > 1 and (is_stretchy(row[0]) or is_stretchy(row[-1]))


def is_stretchy(node: Element) -> bool:
    return node.tag == "mo" and node.get("stretchy") == "true" and "minsize" not in node.attrib


def _is_name(row: Element) -> bool:
    return len(row) == 2 and row[1].text == _APPLY


def _mend_node(node: Element) -> None:
    style = node.get("style", "")
    attributes = node.attrib = {name: value for name, value in node.items() if name in _ATTRIBUTES}
    attributes.pop("style", None)
    if attributes.get("accent") == "false":
        del attributes["accent"]
    if "minsize" in attributes:
        attributes["symmetric"] = "true"  # or a bar grows downwards only
    if attributes.get("mathvariant") != "normal" or node.tag != "mi":
        attributes.pop("mathvariant", None)  # the characters are styled already
    if node.tag in ("mi", "mo"):
        _mend_symbol(node)
    elif node.tag == "mtext":
        node.text = (node.text or "").strip(" ")  # pandoc puts an mspace beside each outer space as well
    elif node.tag == "mrow" and _is_name(node):
        _make_name(node, "".join(node[0].itertext()))
    elif node.tag == "menclose":
        node.tag, node.attrib = "mrow", {"class": _ENCLOSURES.get(node.get("notation", ""), "cancelled")}
    elif node.tag == "mtd":
        align = attributes.pop("columnalign", "center")
        tight = " tight" if "padding" in style else ""
        node.set("class", (align if align in ("left", "right") else "center") + tight)
    elif node.tag == "mtable":
        _mend_table(node)
    elif node.tag in _SCRIPTED and len(node) > 1:
        _mend_scripts(node)
    if node.tag in _ROWS:
        _space_row(node)
        _grow_brackets(node)
    if node.tag == "mrow" and is_fenced(node) and all(map(_is_flat, node)):
        for fence in filter(is_stretchy, node):  # Chromium leaves room for the widest form of one that may stretch
            fence.set("stretchy", "false")


def _mend_symbol(node: Element) -> None:
    text = node.text or ""
    if text in PRIMES:
        node.tag, node.attrib = "mo", {"class": "prime", "lspace": "0", "rspace": "0"}
    elif text in _LOOK_ALIKES:
        node.text = _LOOK_ALIKES[text]
    elif node.tag == "mi" and len(text) > 1 and node.get("mathvariant"):
        _make_name(node, text)
    elif node.get("accent"):
        node.set("stretchy", "true")
    elif text in ("∥", "∣") and "form" in node.attrib:
        node.text = "‖" if text == "∥" else "|"
    elif node.tag == "mo" and text == "∣":
        node.set("stretchy", "false")
    if node.text in ("|", "‖") and node.get("form") != "infix":
        node.attrib |= {"lspace": "0", "rspace": "0"}


def _make_name(node: Element, name: str) -> None:
    node.clear()
    node.tag, node.text, node.attrib = "mo", name, {"class": "name", "lspace": "0", "rspace": "0"}


def _mend_scripts(node: Element) -> None:
    base, script = node[0], node[1]
    if node.tag in ("munder", "munderover") and base.get("class") == "name":
        base.set("movablelimits", "true")
    if script.tag == "mo" and script.attrib.pop("accent", ""):
        _mend_accent(node, base, script)
        return
    if base.tag == "mo" and base.text in ARROWS:
        base.set("stretchy", "true")
    for operator in (operator for script in node[1:] for operator in script.iter("mo")):
        if operator.get("class") != "name":  # as in TeX, a script has no space around its operators
            operator.attrib |= {"lspace": "0", "rspace": "0"}


def _mend_accent(node: Element, base: Element, accent: Element) -> None:
    text = accent.text or ""
    if text in ("¯", "_") or (text == "‾" and base.tag not in ("mi", "mn")):  # Chromium stretches no bar
        node.tag, node.attrib = "mrow", {"class": "underlined" if text == "_" else "overlined"}
        node.remove(accent)
        return
    node.set("accent" if node.tag == "mover" else "accentunder", "true")
    if text in _RIGID or (base.tag in ("mi", "mn") and (text in _ACCENTS or text == "→")):
        accent.text, accent.attrib = _ACCENTS.get(text, text), {"stretchy": "false"}
        accent.attrib |= {"class": "vector"} if text == "→" else {}


def _mend_table(table: Element) -> None:
    if any("tight" in cell.get("class", "") for row in table[:1] for cell in row):
        table.attrib = {"displaystyle": "true", "class": "aligned"}
    for row in table:
        for note in [word for word in row.iter("mtext") if (word.text or "").startswith(_RULE)]:
            rule = (note.text or "")[1:]
            note.tag, note.text = "mrow", None
            if rule in ("above", "below"):
                row.set("class", f"{row.get('class', '')} {rule}".strip())
                continue
            columns = re.findall(r"(\|*)[lcr](\|*$)?", rule)
            for each in table:
                for cell, (before, after) in zip(each, columns, strict=False):
                    cell.set("class", cell.get("class", "") + " before" * bool(before) + " after" * bool(after))


def core(node: Element) -> Element:
    while node.tag in _SCRIPTED and len(node):
        node = node[0]
    return node


def _is_flat(node: Element) -> bool:
    if node.tag in ("msub", "msup", "msubsup", "mrow"):
        return all(map(_is_flat, node))
    return node.tag in ("mi", "mn", "mtext", "mspace") or (node.tag == "mo" and node.text not in LARGE)


def _grow_brackets(row: Element) -> None:
    """Plain brackets around a fraction grow with it, as if their author had typed \\left and \\right."""
    if row.find(".//mfrac") is None:
        return
    children: list[Element] = []
    opened: list[int] = []
    for child in row:
        children.append(child)
        bracket = child[0] if child.tag in ("msub", "msup", "msubsup") and len(child) else child
        if bracket.tag != "mo" or is_stretchy(bracket) or "minsize" in bracket.attrib or not bracket.text:
            continue
        # A bar with no partner, as in P(a|b), ends with the brackets around it.
        while opened and bracket.text in ")]}" and children[opened[-1]].text in ("|", "‖"):
            opened.pop()
        if opened and bracket.text in _PAIRS[children[opened[-1]].text or ""]:
            start = opened.pop()
            inner = children[start + 1 : -1]
            if any(map(_is_tall, inner)):
                fenced = Element("mrow")
                fenced.extend([children[start], *inner, bracket])
                fenced[0].attrib |= {"stretchy": "true", "form": "prefix"}
                fenced[-1].attrib |= {"stretchy": "true", "form": "postfix"}
                if bracket is not child:
                    child[0] = fenced
                children[start:] = [fenced if bracket is child else child]
        elif bracket is child and bracket.text in _PAIRS:
            opened.append(len(children) - 1)
    row[:] = children


def _is_tall(node: Element) -> bool:
    node = core(node)
    return node.tag == "mfrac" or (node.tag in ("mrow", "mstyle", "msqrt") and any(map(_is_tall, node)))


def _space_row(row: Element) -> None:
    """TeX's thin space between a name such as `log` and its neighbours, and its space after an absolute value."""
    bars = 0
    for index, child in enumerate(row):
        name = core(child)
        bars += name.text in ("|", "‖")
        if index and child.text in _SIGNS and core(row[index - 1]).text in ("|", "‖") and bars % 2 == 0:
            child.tag = "mo"  # pandoc takes every bar for an opening one
        if index and child.text in _SIGNS and row[index - 1].text in ("(", "[", "{"):
            child.tag = "mi"  # and no sized bracket for one
        if name.get("class") == "name":
            before = core(row[index - 1]) if index else None
            after = core(row[index + 1]) if index + 1 < len(row) else None
            if before is not None and (before.tag not in ("mo", "mspace") or before.get("form") == "postfix"):
                name.set("lspace", THIN)
            if after is not None and (after.tag not in ("mo", "mspace") or after.get("class") == "name"):
                name.set("rspace", THIN)
