"""The parser's place in a list of tokens, and the productions that its parts call on each other."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from manual.model.document import Token
from manual.model.undecidable import Undecidable
from manual.syntax.tokens import DIFFERENTIALS, depth_change, symbol_name
from manual.syntax.tree import Syntax
from manual.tex.vocabulary import OPERATORS


class Grammar(ABC):
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.texts = [token.text for token in tokens] + [""] * 8
        self.position = 0
        self.depth = 0
        self.open_bars: list[str] = []
        self.open_integrals = 0
        self.differential: Syntax | None = None  # met in a numerator, as in `\int\frac{dx}{x}`

    def peek(self, ahead: int = 0) -> str:
        return self.texts[self.position + ahead]

    def take(self) -> str:
        text = self.texts[self.position]
        if not text:
            raise self.stuck()
        self.position += 1
        return text

    def accept(self, text: str) -> bool:
        if self.texts[self.position] == text:
            self.position += 1
            return True
        return False

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.stuck()

    def stuck(self) -> Undecidable:
        return Undecidable("unparsed", self.peek()) if self.peek() else Undecidable("unfinished")

    def group_end(self, start: int) -> int:
        """The position after the brace that closes the one at `start`."""
        depth = 0
        for position in range(start, len(self.tokens)):
            depth += (self.texts[position] == "{") - (self.texts[position] == "}")
            if depth == 0:
                return position + 1
        raise self.stuck()

    def group_texts(self, ahead: int = 0) -> list[str]:
        start = self.position + ahead
        return self.texts[start + 1 : self.group_end(start) - 1]

    def skip_group(self) -> list[str]:
        texts = self.group_texts()
        self.position += len(texts) + 2
        return texts

    def has_partner(self, bar: str) -> bool:
        """Does this bar open a pair, rather than separate a condition?"""
        depth = 0
        for position in range(self.position + 1, len(self.tokens)):
            depth += depth_change(self.texts[position])
            if depth < 0:
                return False
            if depth == 0 and self.texts[position] == bar:
                return True
        return False

    def at_differential(self) -> bool:
        """As `dx`; after an upright d, anything may follow."""
        if self.peek() not in DIFFERENTIALS:
            return False
        following = self.peek(1)
        return (
            bool(symbol_name(following))
            or following == "("
            or following in OPERATORS
            or (self.peek() != "d" and following[:1] in ("\\", "{"))
        )

    def group(self) -> Syntax:
        self.expect("{")
        return self.enclosed("}")

    def scripts(self) -> dict[str, Syntax]:
        found: dict[str, Syntax] = {}
        while self.peek() in ("_", "^") and self.peek() not in found:
            mark = self.take()
            if self.group_texts():
                found[mark] = self.group()
            else:
                self.skip_group()
        return found

    @abstractmethod
    def expression(self) -> Syntax: ...

    @abstractmethod
    def relation(self) -> Syntax: ...

    @abstractmethod
    def sum(self) -> Syntax: ...

    @abstractmethod
    def signed_term(self) -> Syntax: ...

    @abstractmethod
    def term(self) -> Syntax: ...

    @abstractmethod
    def product(self) -> Syntax: ...

    @abstractmethod
    def at_factor(self) -> bool: ...

    @abstractmethod
    def factor(self) -> Syntax: ...

    @abstractmethod
    def next_factor(self, previous: Syntax) -> Syntax: ...

    @abstractmethod
    def postfix(self, tree: Syntax) -> Syntax: ...

    @abstractmethod
    def enclosed(self, closer: str) -> Syntax: ...

    @abstractmethod
    def items(self) -> list[Syntax]: ...
