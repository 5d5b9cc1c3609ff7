"""A precedence parser that reads all of a side or none of it."""

from collections.abc import Sequence

from manual.model.document import Token
from manual.model.undecidable import Undecidable
from manual.syntax import atoms, numerals, operators
from manual.syntax.grammar import Grammar
from manual.syntax.patterns import close_product, close_sum
from manual.syntax.tokens import RELATIONS, is_number
from manual.syntax.tree import DOTS, Form, Syntax, either, fn, mul, node

MAX_DEPTH = 40
MAX_TOKENS = 3000
_SIGNS: dict[str, Form | None] = {"+": None, "-": "neg", "\\pm": "pm", "\\mp": "mp"}
_TIMES: dict[str, Form] = {"\\cdot": "dot", "\\times": "times", "*": "star", "\\odot": "hadamard", "\\bullet": "dot"}
_SHIFTS = {"<<": "shift-left", ">>": "shift-right"}
_JOINS: dict[str, Form] = {
    "\\cup": "or",
    "\\cap": "and",
    "\\vee": "or",
    "\\wedge": "and",
    "\\lor": "or",
    "\\land": "and",
}
_ENDS_PRODUCT = (
    frozenset({"", ")", "]", "}", "\\}", ",", ";", ":", "&", "\\\\", "/", "\\div", "\\bmod", "\\mod", "\\mid"})
    | {"\\rvert", "\\rVert", "\\rfloor", "\\rceil", "\\rangle", "\\to", "\\pmod", "\\evaluated"}
    | {*_SIGNS, *_TIMES, *_JOINS, *_SHIFTS, *RELATIONS}
)


def parse(tokens: Sequence[Token]) -> Syntax:
    if len(tokens) > MAX_TOKENS:
        raise Undecidable("too-large")
    parser = Parser(tokens)
    tree = parser.expression()
    if parser.peek():
        raise parser.stuck()
    return tree


class Parser(Grammar):
    def expression(self) -> Syntax:
        tree = self.sum()
        while self.peek() in _JOINS:
            tree = node(_JOINS[self.take()], tree, self.sum())
        return fn(_SHIFTS[self.take()], tree, self.sum()) if self.peek() in _SHIFTS else tree

    def relation(self) -> Syntax:
        """An expression, or a condition such as `0<x<1`."""
        left = self.expression()
        links = []
        while self.peek() in RELATIONS:
            sign = self.take()
            right = self.expression()
            links.append(node("rel", left, right, name=sign))
            left = right
        return left if not links else links[0] if len(links) == 1 else node("and", *links)

    def sum(self) -> Syntax:
        terms = [self.signed_term()]
        start = 0  # of the terms that a bar may evaluate
        while self.peek() in _SIGNS or self.peek() == "\\evaluated":
            if self.accept("\\evaluated"):
                terms[start:] = [operators.barred(self, terms[start:])]
                start = len(terms)
                continue
            term = self.signed_term()
            # A sum reaches over a `+` when its index is still in use there.
            if wider := operators.reaching(terms[-1], term):
                terms[-1] = wider
            else:
                terms.append(term)
        return close_sum(terms) if len(terms) > 1 else terms[0]

    def signed_term(self) -> Syntax:
        signs: list[Form | None] = []
        while self.peek() in _SIGNS:
            signs.append(_SIGNS[self.take()])
        if len(signs) > 3:
            raise self.stuck()
        tree = self.term()
        for sign in filter(None, reversed(signs)):
            tree = node(sign, tree)
        return tree

    def term(self) -> Syntax:
        factors = [self.quotient()]
        kinds: set[Form] = set()
        while (sign := self.peek()) in _TIMES or sign in ("\\div", "\\bmod", "\\mod"):
            self.take()
            operand = node("neg", self.quotient()) if self.accept("-") else self.quotient()
            if sign in _TIMES:
                kinds.add(_TIMES[sign])
                factors.append(operand)
                continue
            left = _product(factors, kinds)
            factors, kinds = [_divided(left, operand) if sign == "\\div" else fn("mod", left, operand)], set()
        return _product(factors, kinds)

    def quotient(self) -> Syntax:
        parts = [self.product()]
        while self.accept("/"):
            parts.append(node("neg", self.product()) if self.accept("-") else self.product())
        if len(parts) > 5:
            raise Undecidable("too-large")
        tree = parts[0]
        for part in parts[1:]:
            tree = _divided(tree, part)
        if len(parts) == 2 and parts[0].op == "fn" and parts[0].name in atoms.TRIGONOMETRIC:
            return either("the quotient as the angle", tree, fn(parts[0].name, node("div", *parts[0].args, parts[1])))
        if len(parts) == 4:
            return either("a fraction over a fraction", tree, node("div", _divided(*parts[:2]), _divided(*parts[2:])))
        if len(parts) == 3:
            return either("the last fraction first", tree, node("div", parts[0], _divided(*parts[1:])))
        return tree

    def product(self) -> Syntax:
        factors = [self.factor()]
        while self.at_factor():
            factors.append(self.next_factor(factors[-1]))
        return mul(*factors) if DOTS not in factors else Syntax("mul", tuple(factors), "dots")

    def next_factor(self, previous: Syntax) -> Syntax:
        text = self.peek()
        if is_number(text):
            last = self.tokens[self.position - 1]
            unbraced_digit = last.text == "}" and is_number(self.texts[self.position - 2])
            glued = unbraced_digit and self.tokens[self.position - 2].end == self.tokens[self.position].start
            # `x2` and `2^10` are typed for a script more often than for a product.
            if previous.op in ("sym", "num") or (glued and previous.op in ("pow", "sub", "fn")):
                raise self.stuck()
        elif previous.op != "sym" and numerals.at_unit(self, previous):
            return numerals.unit(self)
        return self.factor()

    def at_factor(self) -> bool:
        text = self.peek()
        if text in _ENDS_PRODUCT or text.startswith("\\end{"):
            return False
        if text in ("|", "\\|"):
            return self.open_bars[-1:] != [text] and self.has_partner(text)
        return not (self.open_integrals and self.at_differential())

    def factor(self) -> Syntax:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Undecidable("too-large")
        core = atoms.primary(self)
        tree = self.postfix(core)
        self.depth -= 1
        # In `a(x+1)^2` the power is of the bracket alone, if `a` turns out to be a factor.
        return node("after-call", tree) if tree is not core and core.op.startswith("apply") else tree

    def postfix(self, tree: Syntax) -> Syntax:
        for _ in range(MAX_DEPTH):
            text = self.peek()
            if text == "^":
                tree = atoms.raised(self, tree)
            elif text == "_":
                tree = atoms.lowered(self, tree)
            elif self.accept("!"):
                tree = fn("factorial2" if self.accept("!") else "factorial", tree)
            elif self.accept("\\%"):
                tree = node("percent", tree)
            elif self.accept("'"):
                tree = node("prime", tree)
            elif text == "{" and self.peek(1) == "}":
                self.position += 2
            else:
                return tree
        raise Undecidable("too-large")

    def enclosed(self, closer: str) -> Syntax:
        """What stands before `closer`: one expression, a `tuple`, or two tuples `given` one another."""
        outer = self.open_bars, self.open_integrals
        self.open_bars, self.open_integrals = [], 0
        items = self.items()
        tree = items[0] if len(items) == 1 else node("tuple", *items)
        if self.peek() in ("|", "\\mid", ";", "\\|"):
            separator = self.take()
            conditions = self.items()
            while self.peek() in (";", "|", "\\mid"):
                self.take()
                conditions += self.items()
            tree = node("given", node("tuple", *items), node("tuple", *conditions), name=separator)
        self.expect(closer)
        self.open_bars, self.open_integrals = outer
        return tree

    def items(self) -> list[Syntax]:
        items = [self.item()]
        while self.accept(","):
            items.append(self.item())
        return items

    def item(self) -> Syntax:
        if self.peek() in (":", "\\cdot") and self.peek(1) in (",", "}", ")"):
            self.take()
            return Syntax("all")
        return self.relation()


def _product(factors: list[Syntax], kinds: set[Form]) -> Syntax:
    if any(factor == DOTS or (factor.op == "mul" and factor.name == "dots") for factor in factors):
        flat = [part for factor in factors for part in (factor.args if factor.name == "dots" else (factor,))]
        return DOTS if all(part == DOTS for part in flat) else close_product(flat)
    if len(factors) == 1:
        return factors[0]
    if len(kinds) > 1 and "hadamard" in kinds:
        raise Undecidable("unparsed", "\\odot")
    return Syntax(kinds.pop() if len(kinds) == 1 else "dot", tuple(factors))


def _divided(top: Syntax, bottom: Syntax) -> Syntax:
    """`1/2x` is typed for either of two things."""
    whole = node("div", top, bottom)
    if bottom.op == "apply" and bottom.args[1].op == "add":
        return either("one factor below the slash", whole, mul(node("div", top, bottom.args[0]), bottom.args[1]))
    if bottom.op != "mul" or bottom.name:
        return whole
    first_only = mul(node("div", top, bottom.args[0]), *bottom.args[1:])
    if bottom.args[-1].op == "unit":
        return first_only
    if top.op == "num":
        return either("the whole product below the slash", first_only, whole)
    return either("one factor below the slash", whole, first_only)
