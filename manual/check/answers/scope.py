"""The formulas of a question, sorted by what they do: definitions, values, equations, conditions and the rest."""

import re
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
_IS_NO_NAME = re.compile(r"e$|\\pi$|\\mathbb\{(?!R)")  # a number, or a set to calculate in
_DOTS = {"\\dot{": 1, "\\ddot{": 2}


@dataclass(frozen=True, slots=True)
class Definition:
    """Its body is as the question writes it, or a term that an answer supplies."""

    body: Syntax | Term
    parameters: tuple[str, ...] = ()
    piece: Piece | None = None


class Scope:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.definitions: dict[str, Definition] = {}
        self.values: dict[str, Definition] = {}  # numbers, which are put in last, after any differentiating
        self.aliases: dict[str, Syntax] = {}  # `z` and `f(x, y)`, where the question says only that they are one
        self.recurrences: dict[str, Piece] = {}
        self.equations: list[Piece] = []
        self.used: set[Piece] = set()
        self.trees = [tree for piece in pieces for tree in piece.trees]
        self.has_matrices = any(part.op == "matrix" for part in walk(*self.trees))
        self._sort_equations([piece for piece in pieces if piece.is_equation and not self._is_alias(piece)])
        self.conditions = [piece for piece in pieces if piece.signs and set(piece.signs) <= ORDERS | {"\\ne"}]
        self.conditions += [piece for piece in pieces if piece.signs == ["\\in"] and _is_interval(piece.parsed())]
        self.used.update(piece for piece in pieces if piece.signs == ["\\in"] and _is_usual_range(piece))
        self.bare = [piece for piece in pieces if not piece.signs and not is_label(piece) and not piece.is_spelt]
        self._join_aliases()

    def _sort_equations(self, pieces: list[Piece]) -> None:
        """A letter that is set equal to two things is in two equations. A function keeps its first definition."""
        proposed = {piece: _defined_by(piece) for piece in pieces}
        derived = {underived(part)[0].name for piece in pieces for part in walk(*piece.trees) if underived(part)[1]}
        for piece in pieces:
            if any(name in derived and _is_at_a_point(each) for name, each in proposed[piece].items()):
                proposed[piece] = {}
            elif self._shares_a_number(piece, proposed):
                del proposed[piece]
        counts = Counter(name for found in proposed.values() for name in found)
        for piece, found in proposed.items():
            are_new = (counts[name] == 1 or (each.parameters and not self.find(name)) for name, each in found.items())
            if found and all(are_new):
                for name, definition in found.items():
                    (self.values if _is_number(definition) else self.definitions)[name] = definition
            elif family := _recurring(piece):
                self.recurrences[family] = piece
            else:
                self.equations.append(piece)

    def _shares_a_number(self, piece: Piece, proposed: dict[Piece, dict[str, Definition]]) -> bool:
        """As "at x = c" does, where a number is given for one of the two."""
        letters = [tree.name for tree in piece.trees if tree.op == "sym" and tree.name not in CONSTANTS]
        defined = (found[name] for found in proposed.values() for name in letters if name in found)
        numbers = list(filter(_is_number, defined))
        if len(letters) != len(piece.sides) or len(numbers) != 1:
            return False
        self.values |= dict.fromkeys(letters, numbers[0])
        self.used.add(piece)
        return True

    def _is_alias(self, piece: Piece) -> bool:
        if len(piece.sides) != 2 or len(piece.trees) != 2:
            return False
        left, right = piece.trees
        if left.op != "sym" or underived(left)[1] or not _parameters(right):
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
    return tree is not None and (
        bool(_parameters(tree)) or (names.is_symbol(tree) and not _IS_NO_NAME.match(tree.name))
    )


def underived(tree: Syntax) -> tuple[Syntax, int]:
    """A name without its primes, dots or bracketed order, and how many derivatives they stand for."""
    if tree.op == "sup" and (order := integer(tree.args[1])) is not None:
        return tree.args[0], order
    if tree.op not in ("sym", "sub"):
        return tree, 0
    for accent, order in _DOTS.items():
        if tree.name.startswith(accent):
            return tree.named(tree.name[len(accent) : -1]), order
    return tree.named(tree.name.rstrip("'")), tree.name.count("'")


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


def _is_at_a_point(definition: Definition) -> bool:
    """Beside a differential equation, `y(a) = b` is its condition."""
    body, parameters = definition.body, definition.parameters
    return bool(parameters) and isinstance(body, Syntax) and free_symbols(body).isdisjoint(parameters)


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
    members = {part for part in walk(*piece.trees) if part.op == "sub" and not names.is_literal_index(part)}
    families = {names.family(member)[0] for member in members}
    return families.pop() if len(members) > 1 and len(families) == 1 else None
