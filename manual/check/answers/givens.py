"""What a question gives, as terms. It keeps count of what was used: a formula left over means that we misread it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from manual.check.answers.notation import Notation, variables_of
from manual.check.answers.scope import Definition, Scope, is_label, key_of, underived
from manual.check.context.context import Context
from manual.check.reading.choices import Choices
from manual.discourse.goals import Flag, Role
from manual.discourse.pieces import Piece
from manual.discourse.questions import Question
from manual.maths import term as t
from manual.maths.compute.calculator import OPERATIONS, Calculator
from manual.maths.evaluate.evaluator import Budget
from manual.maths.obligation import World
from manual.maths.term import Term
from manual.maths.terms import INFINITY, free_symbols, integer, substitute
from manual.model.undecidable import Undecidable
from manual.syntax import names
from manual.syntax.tree import Syntax, walk
from manual.syntax.tree import free_symbols as free_names

Special = Callable[[Notation, Syntax], Term | None]
# Flags that only describe, so that no row need take them up.
_HARMLESS: frozenset[Flag] = frozenset({"real", "complex", "particular", "general"})


def _is_point(piece: Piece) -> bool:
    """Written as its coordinates, perhaps after its name."""
    tree = piece.parsed()
    return bool(tree and tree.op == "tuple") if piece.signs else not is_label(piece)


class Givens:
    def __init__(self, question: Question, context: Context, choices: Choices) -> None:
        self.question = question
        self.scope = Scope(question.pieces)
        self.specials: list[Special] = []
        self.implied: list[t.Relation] = []  # by words, as that probabilities are positive
        self._context, self.choices = context, choices
        self._flags_used: set[Flag] = set(_HARMLESS)
        is_complex = "complex" in question.flags or any("i" in free_names(tree) for tree in self.scope.trees)
        self.calculator = Calculator(World(imaginary=is_complex), Budget(OPERATIONS))
        placed = {piece for pieces in question.roles.values() for piece in pieces}
        self.scope.bare = [piece for piece in self.scope.bare if piece not in placed]
        self._name_the_unnamed()
        self._place_the_point()

    def _name_the_unnamed(self) -> None:
        """As in "A matrix A is given. Find A^{-1}", with the matrix then printed on its own."""
        operands = [piece for ask in self.question.asks for piece in ask.operands]
        loose = [piece for piece in self.scope.bare if piece not in operands and piece.parsed()]
        parts = walk(*(tree for piece in operands if not piece.signs and (tree := piece.parsed())))
        heads = {underived(part)[0].name for part in parts if names.is_symbol(part)}
        if len(loose) == 1 and not self.scope.definitions:
            is_matrix = loose[0].tree().op == "matrix"
            wanted = [name for name in heads - {"T", "I"} if (names.is_capital(name) if is_matrix else name in "fgh")]
            if len(wanted) == 1:
                self.scope.definitions[wanted[0]] = Definition(loose[0].tree(), (), loose[0])
                self.scope.bare.remove(loose[0])

    def _place_the_point(self) -> None:
        """ "At (1, 2)" gives the variables their values."""
        points = [piece for piece in self.question.roles.get("at", ()) if _is_point(piece)]
        if len(points) == 1 and (tree := points[0].parsed()):
            cells = tree.args if tree.op == "tuple" else (tree,)
            stated = (each.parameters for each in self.scope.definitions.values() if len(each.parameters) == len(cells))
            for name, cell in zip(next(stated, "xyz"), cells, strict=False):
                self.scope.values.setdefault(name, Definition(cell, (), points[0]))

    def term(self, tree: Syntax, *, sign: int = 1) -> Term:
        """With definitions put in, but not yet the numbers. `sign` is that of ±."""
        notation = Notation(self._context, self.choices, self.scope, tree, self._special)
        notation.sign = sign
        return notation.of(tree)

    def _special(self, notation: Notation, tree: Syntax) -> Term | None:
        return next(filter(None, (special(notation, tree) for special in self.specials)), None)

    def value(self, name: str) -> Term | None:
        """The number that the question gives to a name."""
        if (found := self.scope.values.get(name)) is None:
            return None
        self.scope.use(found.piece)
        return self.term(found.body) if isinstance(found.body, Syntax) else found.body

    def fixed(self, term: Term, *free: str) -> Term:
        """With the question's numbers put in, but for the `free` symbols."""
        return substitute(term, {name: value for name in free_symbols(term) - set(free) if (value := self.value(name))})

    def read(self, piece: Piece, side: int = -1) -> Term:
        self.scope.use(piece)
        return self.term(piece.tree(side))

    def relations(self, piece: Piece, *free: str) -> list[t.Relation]:
        if piece.signs == ["\\in"]:
            low, high = (self.fixed(self.term(end)) for end in piece.tree().args)
            first, last = ("<" if piece.sides[1][at].text in "()" else "\\le" for at in (0, -1))
            ends = t.Relation(first, low, self.read(piece, 0)), t.Relation(last, self.read(piece, 0), high)
            return [each for each in ends if not {INFINITY, t.Negative(INFINITY)}.intersection(each.parts)]
        sides = [self.fixed(self.read(piece, at), *free) for at in range(len(piece.sides))]
        return [t.Relation(sign, *sides[at : at + 2]) for at, sign in enumerate(piece.signs)]

    def conditions(self) -> list[t.Relation]:
        return [relation for piece in self.scope.conditions for relation in self.relations(piece)]

    def variables(self, term: Term) -> tuple[str, ...]:
        """Those that the question names, or that its function is written with, or that are usually such."""
        if stated := self.role("variable"):
            return tuple(names.label(piece.tree()) for piece in stated)
        defined = (each.parameters for each in self.scope.definitions.values() if each.piece in self.scope.used)
        return next(filter(None, defined), None) or variables_of(term, self.scope)

    def role(self, role: Role) -> list[Piece]:
        found = self.question.roles.get(role, [])
        self.scope.used.update(found)
        return found

    def count(self, role: Role) -> int | None:
        """A whole number such as an order, typed out or given a name."""
        if not (pieces := self.role(role)):
            return None
        if (found := integer(self.fixed(self.read(pieces[0])))) is None or len(pieces) > 1:
            raise Undecidable("left-over", pieces[-1].tex)
        return found

    def interval(self, variable: str) -> tuple[Term, Term] | None:
        """From "on [a, b]", "from a to b" or "a ≤ x ≤ b"."""
        for piece in self.scope.conditions:
            if len(piece.sides) == 3 and key_of(piece.tree(1)) == variable and set(piece.signs) <= {"<", "\\le"}:
                return self.fixed(self.read(piece, 0)), self.fixed(self.read(piece))
        stated = [each for each in self.scope.conditions if each.signs == ["\\in"] and key_of(each.tree(0)) == variable]
        self.scope.used.update(stated)
        ends = [piece.tree() for piece in stated or self.role("over")]
        if len(ends) == 1 and ends[0].op in ("tuple", "interval"):
            ends = list(ends[0].args)
        if len(ends) not in (0, 2):
            raise Undecidable("no-interval")
        return (self.fixed(self.term(ends[0])), self.fixed(self.term(ends[1]))) if ends else None

    def has(self, flag: Flag) -> bool:
        self._flags_used.add(flag)
        return flag in self.question.flags

    @contextmanager
    def defining(self, definitions: dict[str, Definition], *, without: frozenset[str] = frozenset()) -> Iterator[None]:
        """Read the question for a while with an answer put into it, or with some names as unknowns."""
        scope = self.scope
        outer = scope.definitions, scope.values
        scope.values = {name: each for name, each in scope.values.items() if name not in {*without, *definitions}}
        scope.definitions = {name: each for name, each in outer[0].items() if name not in without} | definitions
        try:
            yield
        finally:
            scope.definitions, scope.values = outer

    def left_over(self) -> str:
        """The first formula or flag that no check took up. A name, or a definition that is not needed, is none."""
        spare = {each.piece for each in self.scope.definitions.values()} | self.scope.used
        pieces = (piece for piece in self.question.pieces if piece not in spare and not piece.is_spelt)
        unused = [piece.tex for piece in pieces if not is_label(piece)]
        unused += [piece.tex for piece in self.question.roles.get("order", ()) if piece not in self.scope.used]
        return next(iter([*unused, *sorted(self.question.flags.keys() - self._flags_used)]), "")
