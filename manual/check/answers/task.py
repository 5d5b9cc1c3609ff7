"""One thing that a question asks for, with the formulas that it is asked of and those that answer it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from manual.check.answers.givens import Givens
from manual.check.answers.scope import is_label, key_of, underived
from manual.discourse.goals import Kind
from manual.discourse.pieces import Piece
from manual.discourse.questions import Ask
from manual.discourse.replies import Reply
from manual.maths.compute.calculator import Calculator
from manual.maths.relations import APPROXIMATE
from manual.maths.term import Term
from manual.maths.terms import free_symbols
from manual.maths.values import Value
from manual.model.undecidable import Undecidable
from manual.syntax import names
from manual.syntax.tree import Syntax, walk

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Claim:
    """One value that an answer gives."""

    tree: Syntax
    span: Span
    label: Syntax | None = None
    sign: int = 1  # of ±
    is_approximate: bool = False


@dataclass
class Task:
    given: Givens
    ask: Ask
    reply: Reply
    taken: set[Piece] = field(default_factory=set)  # by the asks before this one
    is_firm: bool = False  # what was tested is surely the final answer

    def __post_init__(self) -> None:
        # With a part that is not understood, the answer may be to that one.
        self.is_firm = self.reply.is_plain and all(ask.kind and not ask.unread for ask in self.given.question.asks)

    @property
    def calculator(self) -> Calculator:
        return self.given.calculator

    @property
    def is_alone(self) -> bool:
        return sum(ask.kind is not None for ask in self.given.question.asks) == 1

    def sources(self) -> list[Piece]:
        """What it is asked of: its own operands, or else the formulas that stand alone, or else those defined."""
        scope = self.given.scope
        defining = list(dict.fromkeys(each.piece for each in scope.definitions.values() if each.piece))

        def is_source(piece: Piece) -> bool:
            if is_label(piece):
                head = piece.tree().args[0] if piece.tree().op in ("apply", "set") else piece.tree()
                return bool(scope.find(key_of(underived(head)[0])) or scope.find(head.name) or underived(head)[1])
            return piece in scope.bare or piece in defining

        operands = list(filter(is_source, self.ask.operands))
        if self.ask.kind == "value" and not operands:
            operands = list(filter(is_label, self.ask.operands))
        if self.ask.kind in ("limit", "integral") and all(map(is_label, operands)) and len(scope.bare) == 1:
            return scope.bare  # "The given limit of f" is printed after f.
        # "The limit of a_n, where a_n = ..." names one thing twice.
        return [piece for piece in operands if not piece.signs] or operands or scope.bare or defining

    def subjects(self, count: int | None = None) -> list[Term]:
        sources = self.sources()
        if not sources or count not in (None, len(sources)):
            raise Undecidable("no-subject")
        return [self.given.read(piece) for piece in sources]

    def subject(self) -> Term:
        return self.subjects(1)[0]

    def function(self) -> tuple[Term, str]:
        """The subject, as a function of one variable."""
        term = self.subject()
        variables = self.given.variables(term) or ("x",)
        if len(variables) != 1:
            raise Undecidable("no-variable")
        return self.given.fixed(term, *variables), variables[0]

    def offered(self, *kinds: Kind) -> list[Piece]:
        """The formulas of the answer, without those that only name something. Some may be called by these nouns."""
        reply = self.reply
        pieces = [piece for piece in reply.pieces if piece not in self.taken]
        pieces = [piece for piece in pieces if not is_label(piece)] or pieces
        named = [piece for piece in pieces if reply.nouns.get(piece) in (kinds or (self.ask.kind,))]
        return named if named and not self.is_alone else pieces

    def stated(self) -> list[Piece]:
        """What answers a question that wants one thing. Where there are several, each is said to be it."""
        pieces = self.offered()
        if not pieces:
            raise Undecidable("no-answer")
        if not self.is_alone:
            self.is_firm &= self.reply.is_marked or self.reply.nouns.get(pieces[0]) == self.ask.kind
            pieces = pieces[:1]
        elif not self.reply.is_marked:
            pieces = [piece for piece in pieces if _label(piece) == _label(pieces[-1])]
        self.taken.update(pieces)
        return pieces

    def labelled(self, target: Term) -> list[Piece]:
        """The formulas that open with the very thing that is asked for, in the working and in the answer."""

        def opens_with_it(piece: Piece) -> bool:
            try:
                return _gives_value(piece) and self.given.fixed(self.given.term(piece.tree(0))) == target
            except Undecidable:
                return False

        return list(filter(opens_with_it, [*self.reply.working, *self.reply.pieces]))

    def claims(self, target: Term) -> list[Claim]:
        """The values that the answer gives for one target."""
        reply, labelled = self.reply, self.labelled(target)
        is_concluded = bool(labelled) and labelled[-1] in reply.pieces
        if is_concluded and not (reply.is_marked and self.is_alone):
            # Among other words, a second such formula may be a condition, as in "it is flat where f'(x) = 0".
            is_clear = len(labelled) == 1 or not reply.has_other_words
            self.is_firm = reply.is_marked or (labelled[-1] is reply.pieces[-1] and is_clear)
        elif labelled and not (is_concluded or reply.is_plain or reply.says_none):
            self.is_firm = False
        else:
            return self.values()
        self.taken.add(labelled[-1])
        return claims_in(labelled[-1:])

    def values(self) -> list[Claim]:
        pieces = self.stated()
        usable = [piece for piece in pieces if not piece.signs or _gives_value(piece)]
        if not usable:
            raise Undecidable("no-answer")
        self.is_firm &= usable == pieces
        return claims_in(usable)

    def read(self, claim: Claim, *own: str, constants: bool = False) -> Term:
        """An answer may use the question's symbols, its `own`, and perhaps arbitrary constants."""
        scope = self.given.scope
        for part in walk(claim.tree):
            is_matrix = scope.has_matrices and part.op == "sym" and scope.find(part.name)
            if part.op in ("deriv", "gradient", "prime", "lim", "antiderivative") or is_matrix or underived(part)[1]:
                raise Undecidable("not-worked-out")
        term = self.given.term(claim.tree, sign=claim.sign)
        known = {*own, *names.mentioned(*scope.trees)}
        foreign = {name for name in free_symbols(term) - known if name.removeprefix("d") not in known}
        if strange := sorted(name for name in foreign if not (constants and is_constant(name))):
            raise Undecidable("foreign", strange[0])
        return term

    def number(self, tree: Syntax, sign: int = 1) -> Value:
        """The value of a part of the answer that has no symbols."""
        term = self.given.fixed(self.read(Claim(tree, self.reply.span, sign=sign)))
        if free_symbols(term):
            raise Undecidable("foreign", min(free_symbols(term)))
        return self.calculator.value(term)


def is_constant(name: str) -> bool:
    """Is it a letter that arbitrary constants and free parameters go by?"""
    return names.letter(name).lstrip("\\") in {*"ABCDEKabcdkrstuv", "alpha", "beta", "lambda", "mu"}


def _label(piece: Piece) -> Syntax | None:
    return piece.parsed(0) if piece.signs else None


def _gives_value(piece: Piece) -> bool:
    return bool(piece.signs) and set(piece.signs) <= {"=", *APPROXIMATE}


def claims_in(pieces: Sequence[Piece]) -> list[Claim]:
    """The last exact side of each that gives a value, with sets and ± spelt out."""
    found = []
    for piece in (each for each in pieces if not each.signs or each.signs == ["\\in"] or _gives_value(each)):
        exact = [at + 1 for at, sign in enumerate(piece.signs) if sign not in APPROXIMATE]
        has_exact = bool(exact) or any(map(names.is_closed, filter(None, [_label(piece)])))
        at = max(exact, default=0) if has_exact else len(piece.signs)
        tree, tokens = piece.tree(at), piece.sides[at]
        for member in tree.args if tree.op == "set" else (tree,):
            signs = (1, -1) if any(part.op in ("pm", "mp") for part in walk(member)) else (1,)
            span = tokens[0].start, tokens[-1].end
            found += [Claim(member, span, _label(piece), sign, bool(piece.signs) and not has_exact) for sign in signs]
    return found
