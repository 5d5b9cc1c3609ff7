"""The formulas of a question, sorted by what they do: definitions, values, equations, conditions and the rest."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from manual.discourse.pieces import Piece
from manual.maths.relations import ORDERS
from manual.maths.term import Term
from manual.syntax import names
from manual.syntax.tokens import bold
from manual.syntax.tree import Syntax, free_symbols, integer, walk

CONSTANTS = frozenset({"e", "\\pi", "i"})
_DOTS = {"\\dot{": 1, "\\ddot{": 2}


@dataclass(frozen=True, slots=True)
class Definition:
    """Its body is as the question writes it, or a term that an answer supplies."""

    body: Syntax | Term
    parameters: tuple[str, ...] = ()
    piece: Piece | None = None


class Scope:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.definitions: dict[str, Definition] = {}
        self.values: dict[str, Definition] = {}  # numbers, which are put in last, after any differentiating
        self.aliases: dict[str, Syntax] = {}  # `z` and `f(x, y)`, where the question says only that they are one
        self.recurrences: dict[str, Piece] = {}
        self.equations: list[Piece] = []
        self.conditions: list[Piece] = []
        self.bare: list[Piece] = []
        self.used: set[Piece] = set()
        self.trees = [tree for piece in pieces for at in range(len(piece.sides)) if (tree := piece.parsed(at))]
        self.has_matrices = any(part.op == "matrix" for part in walk(*self.trees))
        proposed = {piece: _defined_by(piece) for piece in pieces if piece.is_equation and not self._is_alias(piece)}
        for piece, found in list(proposed.items()):  # "At x = c", where a number is given for one of the two.
            letters = [
                tree.name
                for at in (0, 1)
                if (tree := piece.parsed(at)) and tree.op == "sym" and tree.name not in CONSTANTS
            ]
            numbers = [
                each[name] for each in proposed.values() for name in letters if name in each and _is_number(each[name])
            ]
            if found and len(letters) == len(piece.sides) and len(numbers) == 1:
                self.values |= dict.fromkeys(letters, numbers[0])
                self.used.add(piece)
                del proposed[piece]
        counts = Counter(name for found in proposed.values() for name in found)
        for piece, found in proposed.items():
            if found and all(counts[name] == 1 for name in found):
                for name, definition in found.items():
                    (self.values if _is_number(definition) else self.definitions)[name] = definition
            elif family := _recurring(piece):
                self.recurrences[family] = piece
            else:
                self.equations.append(piece)
        self.conditions = [piece for piece in pieces if piece.signs and set(piece.signs) <= ORDERS | {"\\ne"}]
        self.conditions += [piece for piece in pieces if piece.signs == ["\\in"] and _is_interval(piece.parsed())]
        self.used.update(piece for piece in pieces if piece.signs == ["\\in"] and _is_usual_range(piece))
        self.bare = [piece for piece in pieces if not piece.signs and not is_label(piece) and not piece.is_spelt]
        self._join_aliases()

    def _is_alias(self, piece: Piece) -> bool:
        left, right = piece.parsed(0), piece.parsed(1)
        if (
            len(piece.sides) != 2
            or not left
            or not right
            or left.op != "sym"
            or underived(left)[1]
            or not _parameters(right)
        ):
            return False
        self.aliases[left.name] = right
        self.used.add(piece)
        return True

    def _join_aliases(self) -> None:
        for name, call in self.aliases.items():
            function = call.args[0].name
            if known := self.definitions.get(function) or self.definitions.get(name):
                joined = Definition(known.body, known.parameters or _parameters(call), known.piece)
                self.definitions = {name: joined, function: joined} | self.definitions

    def find(self, name: str) -> Definition | None:
        """A matrix is typed now in bold and now not."""
        fonts = names.letter(name), bold(names.letter(name))
        twins = fonts if names.is_capital(name) and name in fonts else ()
        return next((self.definitions[each] for each in (name, *twins) if each in self.definitions), None)

    def use(self, piece: Piece | None) -> None:
        if piece:
            self.used.add(piece)

    def mentions(self, name: str) -> bool:
        return name in names.mentioned(*self.trees)


def is_label(piece: Piece) -> bool:
    """Does it only name something, as `A`, `f(x)` and `\\{a_n\\}` do?"""
    tree = None if piece.signs else piece.parsed()
    if tree and tree.op in ("set", "paren"):
        tree = tree.args[0]
    return tree is not None and (bool(_parameters(tree)) or (names.is_symbol(tree) and tree.name not in ("e", "\\pi")))


def underived(tree: Syntax) -> tuple[Syntax, int]:
    """A name without its primes, dots or bracketed order, and how many derivatives they stand for."""
    if tree.op == "sup" and (order := integer(tree.args[1])) is not None:
        return tree.args[0], order
    if tree.op not in ("sym", "sub"):
        return tree, 0
    for accent, order in _DOTS.items():
        if tree.name.startswith(accent):
            return tree._replace(name=tree.name[len(accent) : -1]), order
    return tree._replace(name=tree.name.rstrip("'")), tree.name.count("'")


def _parameters(tree: Syntax) -> tuple[str, ...]:
    """Of `f(x, y)`, `a_n` or `u_n(x)`; none for anything else."""
    if tree.op not in ("apply", "sub"):
        return ()
    slots = names.family(tree)[1]
    if tree.op == "apply" and names.is_literal_index(tree.args[0]):
        slots = names.arguments(tree)
    found = tuple(
        slot.name
        for slot in slots
        if slot.op == "sym" and slot.name not in CONSTANTS and not names.is_capital(slot.name)
    )
    is_index = tree.op == "apply" or set(found) <= set("nkmij")
    return found if len(set(found)) == len(slots) and is_index else ()


def key_of(subject: Syntax) -> str:
    head = subject.args[0] if subject.op == "apply" else subject
    return names.family(head)[0] if head.op == "sub" and not names.is_literal_index(head) else names.label(head)


def _unbraced(tree: Syntax | None) -> Syntax | None:
    """A sequence is written in braces."""
    return tree.args[0] if tree and tree.op == "paren" and tree.name == "\\{" else tree


def _defined_by(piece: Piece) -> dict[str, Definition]:
    body = _unbraced(piece.parsed())
    found: dict[str, Definition] = {}
    for subject in (_unbraced(piece.parsed(at)) for at in range(len(piece.sides) - 1)):
        if subject is None or body is None:
            return {}
        head, parameters = subject.args[0] if subject.op == "apply" else subject, _parameters(subject)
        is_name = subject.op == "sym" or (subject.op == "sub" and names.is_literal_index(subject))
        inside = [underived(part)[0] for part in walk(body) if names.is_symbol(part)]
        is_circular = key_of(subject) in map(key_of, inside) and (
            subject.op != "sym" or subject.name in {name.rstrip("'") for name in free_symbols(body)}
        )
        if not (is_name or parameters) or underived(head)[1] or head.name in CONSTANTS or is_circular:
            return found if len(piece.sides) > 2 else {}
        found[key_of(subject)] = Definition(body, parameters, piece)
    return found


def _is_interval(tree: Syntax | None) -> bool:
    return tree is not None and tree.op in ("tuple", "interval") and len(tree.args) == 2


def _is_usual_range(piece: Piece) -> bool:
    """Does it say only that a letter is real, or that an index counts?"""
    subject, last = piece.sides[0][0].text, piece.sides[-1][0].text
    return names.letter(last) == "R" or (names.letter(last) == "N" and subject in ("n", "k"))


def _is_number(definition: Definition) -> bool:
    body = definition.body
    if definition.parameters or not isinstance(body, Syntax):
        return False
    return names.is_closed(body) and all(part.op not in ("matrix", "tuple", "angle") for part in walk(body))


def _recurring(piece: Piece) -> str | None:
    """The family of which it relates two members with a running index."""
    trees = [tree for at in range(len(piece.sides)) if (tree := piece.parsed(at))]
    members = {part for part in walk(*trees) if part.op == "sub" and not names.is_literal_index(part)}
    families = {names.family(member)[0] for member in members}
    return families.pop() if len(members) > 1 and len(families) == 1 else None
