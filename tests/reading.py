"""Views of a document that the reader's tests compare with what they expect."""

from manual.model.document import (
    Code,
    Formula,
    Heading,
    Image,
    InlineCode,
    ItemList,
    LineBreak,
    Link,
    Lost,
    Paragraph,
    Quote,
    Styled,
    Table,
    Text,
    leaves,
)
from manual.read import Lines


def sketch(node):
    """A tree on one line, with ⟨inline⟩ and ⟦display⟧ formulas."""
    match node:
        case tuple():
            blocks = node and isinstance(node[0], Paragraph | Heading | Code | Quote | ItemList | Table)
            return (" ¶ " if blocks else "").join(map(sketch, node))
        case Text():
            return node.text
        case Formula():
            return f"⟦{node.source}⟧" if node.display else f"⟨{node.source}⟩"
        case Paragraph():
            return sketch(node.children)
        case Heading():
            return f"h{node.level}({sketch(node.children)})"
        case Styled():
            return f"{node.style}({sketch(node.children)})"
        case Link():
            return f"link({sketch(node.children)} -> {node.target})"
        case Quote():
            return f"quote({sketch(node.blocks)})"
        case ItemList():
            return f"list{node.first or ''}({' • '.join(map(sketch, node.items))})"
        case Table():
            return f"table({' / '.join(' | '.join(map(sketch, row)) for row in node.rows)})"
        case Code() | InlineCode():
            return f"code({node.text})"
        case Image():
            return f"image({node.alt})"
        case Lost():
            return f"lost({node.what})"
        case LineBreak():
            return "⏎"


def body(document):
    return " § ".join(sketch(section.question + section.answer) for section in document.sections)


def outline(document):
    return [(section.id, sketch(section.question), sketch(section.answer)) for section in document.sections]


def ids(document):
    return " ".join(section.id for section in document.sections if section.id)


def all_leaves(document):
    parts = (part for section in document.sections for part in (section.title, section.question, section.answer))
    return [leaf for part in parts for leaf in leaves(part) if leaf]


def formulas(document):
    return [leaf for leaf in all_leaves(document) if isinstance(leaf, Formula)]


def formula_lines(document):
    lines = Lines(document.text)
    return [(lines.at(formula.start), formula.tex.replace(" ", "")) for formula in formulas(document)]


def warnings(document):
    return [(message.line, message.text) for message in document.messages]
