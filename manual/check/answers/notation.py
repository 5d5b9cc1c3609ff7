"""What a formula means inside a question, where every name is either defined or an unknown number."""

from collections.abc import Callable
from functools import partial

from manual.check.answers.scope import Definition, Scope, key_of, underived
from manual.check.context.context import Context
from manual.check.reading.choices import Choices, Level
from manual.check.reading.meaning import Meaning
from manual.discourse.pieces import Piece
from manual.maths import term as t
from manual.maths.derivatives import derivative, gradient, implicit_slope
from manual.maths.term import Term
from manual.maths.terms import (
    EULER,
    HALF,
    ONE,
    PI,
    TWO,
    ZERO,
    add,
    apply,
    forms,
    free_symbols,
    minus,
    mul,
    number,
    substitute,
)
from manual.model.undecidable import Undecidable
from manual.syntax import names
from manual.syntax.atoms import TRIGONOMETRIC
from manual.syntax.notation import show
from manual.syntax.tokens import UPRIGHT_D, bold, is_bold
from manual.syntax.tree import Form, Syntax, integer, node, replaced, sym, unwrapped

MAX_ORDER = 8
_CONSTANTS: dict[str, Term] = {"e": EULER, "\\pi": PI, "i": t.Constant("i"), "\\mathbf{0}": ZERO}
_AXES = {spelling: at for at, axis in enumerate("ijk") for spelling in (bold(axis), f"\\hat{{{axis}}}")}
_OF_MATRICES = frozenset({"det", "tr", "Tr", "trace", "rank"})


def _hyperbolic(sign: int) -> Callable[[Term], Term]:
    return lambda u: apply("ln", add(u, t.Power(add(t.Power(u, TWO), number(sign)), HALF)))


_INVERSES: dict[str, Callable[[Term], Term]] = {
    **{name: partial(apply, "arc" + name) for name in ("sin", "cos", "tan")},
    "sec": lambda u: apply("arccos", t.Quotient(ONE, u)),
    "csc": lambda u: apply("arcsin", t.Quotient(ONE, u)),
    "cot": lambda u: minus(t.Quotient(PI, TWO), apply("arctan", u)),
    "sinh": _hyperbolic(1),
    "cosh": _hyperbolic(-1),
    "tanh": lambda u: mul(HALF, apply("ln", t.Quotient(add(ONE, u), minus(ONE, u)))),
}


def angle_between(first: Term, second: Term) -> Term:
    return apply("arccos", t.Quotient(apply("inner", first, second), mul(t.Norm(first, ""), t.Norm(second, ""))))


def unknown_name(tree: Syntax) -> Undecidable:
    return Undecidable("unknown-name", show(tree))


class Notation(Meaning):
    """`special` may read a part first: a probability, say, or a member of a sequence."""

    def __init__(
        self,
        context: Context,
        choices: Choices,
        scope: Scope,
        root: Syntax,
        special: Callable[[Notation, Syntax], Term | None],
    ) -> None:
        super().__init__(context, choices, Level.FUNCTIONS, root)
        self.scope = scope
        self.special = special

    def of(self, syntax: Syntax) -> Term:
        rule = _RULES.get(syntax.op)
        return self.special(self, syntax) or (rule and rule(self, syntax)) or super().of(syntax)

    def opaque(self, syntax: Syntax) -> Term:
        raise unknown_name(syntax)

    def body(self, name: str) -> tuple[Term, tuple[str, ...]] | None:
        """The value of a defined name, and the variables that it is a function of."""
        found = None if name in self.bound else self.scope.find(name)
        if found is None:
            return None
        if name in self.hidden:
            raise Undecidable("circular")
        self.scope.use(found.piece)
        value = self._read(found, name)
        return value, found.parameters or variables_of(value, self.scope)

    def _read(self, definition: Definition, name: str) -> Term:
        if not isinstance(definition.body, Syntax):
            return definition.body
        with self.binding(*definition.parameters, hiding=name):
            return self.of(definition.body)

    def _named(self, tree: Syntax) -> tuple[Term, tuple[str, ...]] | None:
        """A defined name, with the derivatives that its primes or its subscript stand for."""
        base, order = underived(tree)
        if found := self.body(key_of(base)):
            if order and (len(found[1]) > 1 or order > MAX_ORDER):
                raise unknown_name(tree)
            return self._differentiated(found[0], (found[1] or ("x",)) * order), found[1]
        if base.op == "sub" and (found := self.body(base.name)):
            by = tuple(part.name for index in base.args for part in (index.args or (index,)))
            if set(by) <= {*found[1], *"xyz"}:
                return self._differentiated(found[0], by), found[1]
        return None

    @staticmethod
    def _differentiated(term: Term, variables: tuple[str, ...]) -> Term:
        for variable in variables:
            term = derivative(term, variable)
        return term

    def _symbol(self, tree: Syntax) -> Term:
        name, (base, order) = names.label(tree), underived(tree)
        if name in self.bound:
            return t.Symbol(name)
        if name in self.placed:
            return self.placed[name]
        is_parametric = base.name == "y" and (across := self.scope.find("x")) and not across.parameters
        if order and tree.op == "sym" and (is_parametric or self._is_implicit(base.name, "x")):
            return self._slope([sym("x")] * order, base)
        if found := self._named(tree):
            is_member = tree.op == "sub" and key_of(base).endswith("[]") and self.scope.find(key_of(base))
            return (
                substitute(found[0], dict(zip(found[1], self.all_of(tree.args), strict=False)))
                if is_member
                else found[0]
            )
        if tree.op == "sup":
            return self.of(node("pow", *tree.args))
        if name.startswith("\\bar{"):
            return apply("conjugate", self.of(sym(name[len("\\bar{") : -1])))
        if order or (tree.op == "sub" and not self.bound.isdisjoint(names.mentioned(*tree.args))):
            raise unknown_name(tree)
        return self._undefined(name)

    def _undefined(self, name: str) -> Term:
        if name in _CONSTANTS and name not in self.scope.values:
            return _CONSTANTS[name]
        if self.scope.has_matrices and (names.letter(name) in ("I", "E")):
            return t.Eye()
        if name in _AXES:
            return t.Matrix(tuple(ONE if at == _AXES[name] else ZERO for at in range(3)))
        if is_bold(name) and (self.scope.has_matrices or names.is_capital(name)):
            raise unknown_name(sym(name))
        return t.Matrix(tuple(t.Symbol(f"{name}_{at}") for at in (1, 2, 3))) if is_bold(name) else t.Symbol(name)

    def _is_call(self, call: Syntax) -> bool:
        head, inner = call.args[:2]
        base, order = underived(head)
        is_simple = inner.op in ("sym", "num", "tuple", "given")
        if head.name in _CONSTANTS or names.label(head) in self.bound or head.name in self.scope.values:
            return False
        if found := self.scope.find(key_of(base)):
            return bool(found.parameters or order or (is_simple and not self.scope.has_matrices))
        is_word = head.name.startswith("\\math") and not is_bold(head.name)
        return bool(order) or is_word or base.name in names.USUAL_FUNCTIONS or (is_simple and call.op == "apply")

    def _applied(self, call: Syntax) -> Term:
        head, inner, *power = call.args
        if not self._is_call(call):
            return mul(self.of(node("pow", head, *power) if power else head), self.of(inner))
        if power:
            if (integer(power[0]) or 0) < 2:
                raise unknown_name(call)
            return t.Power(self._applied(node("apply", head, inner)), self.of(power[0]))
        found, arguments = self._named(head), names.arguments(call)
        if head.op == "sub" and self.scope.find(key_of(head)) and not names.is_literal_index(head):
            arguments = (*head.args, *arguments)
        if found is None and underived(head)[1] and len(arguments) == 1:
            self.scope.values.setdefault("x", Definition(arguments[0]))  # The curve then fixes the other coordinate.
            if self.scope.values["x"].body != arguments[0]:
                raise unknown_name(call)
            return self._symbol(head)
        if found is None or len(found[1]) != len(arguments):
            raise unknown_name(call)
        return substitute(found[0], dict(zip(found[1], self.all_of(arguments), strict=True)))

    def _after_call(self, syntax: Syntax) -> Term:
        whole = core = syntax.args[0]
        while not core.op.startswith("apply"):
            core = core.args[0]
        if value := self.special(self, core) or (self._is_call(core) and self.of(core)):
            return self.of(replaced(whole, core, self.place(value)))
        head, inner, *power = core.args
        return mul(
            self.of(node("pow", head, *power) if power else head), self.of(replaced(whole, core, node("paren", inner)))
        )

    def _is_implicit(self, dependent: str, variable: str) -> bool:
        return not self.scope.find(dependent) and self._curve(dependent, variable) is not None

    def _curve(self, dependent: str, variable: str) -> Piece | None:
        """The equation that ties the two together."""
        tying = [
            each for each in self.scope.equations if {dependent, variable} <= names.mentioned(each.tree(0), each.tree())
        ]
        return tying[0] if len(tying) == 1 else None

    def _derivative(self, syntax: Syntax) -> Term:
        variables = []
        while syntax.op == "deriv":
            syntax, variable = syntax.args
            variables.append(variable)
        return self._slope(variables[::-1], syntax)

    def _slope(self, variables: list[Syntax], body: Syntax) -> Term:
        """Of an explicit function, of an implicit one, or along a curve whose coordinates share a parameter."""
        with self.binding(*(name for each in variables if not self.scope.find(name := names.label(each)))):
            term = self.of(body)
        dependent = term.name if isinstance(term, t.Symbol) and term.name not in map(names.label, variables) else ""
        for name in map(names.label, variables):
            if is_bold(name):
                raise unknown_name(sym(name))
            if along := self.body(name):
                if len(along[1]) != 1:
                    raise unknown_name(sym(name))
                term = t.Quotient(derivative(term, along[1][0]), derivative(along[0], along[1][0]))
            elif not dependent:
                term = derivative(term, name)
            elif curve := self._curve(dependent, name):
                self.scope.use(curve)
                level = minus(self.of(curve.tree(0)), self.of(curve.tree()))
                term = derivative(term, name, {dependent: implicit_slope(level, dependent, name)})
            else:
                raise unknown_name(body)
        return term

    def _gradient(self, syntax: Syntax) -> Term:
        operand = syntax.args[0]
        found = self._named(operand.args[0] if operand.op == "apply" else operand)
        if found is None:
            raise unknown_name(syntax)
        at = self.all_of(names.arguments(operand)) if operand.op == "apply" else ()
        return substitute(gradient(found[0], list(found[1])), dict(zip(found[1], at, strict=False)))

    def _prime(self, syntax: Syntax) -> Term:
        inner = self.of(syntax.args[0])
        variables = variables_of(inner, self.scope)
        if len(variables) != 1:
            raise unknown_name(syntax)
        return derivative(inner, variables[0])

    def _differentials(self, syntax: Syntax) -> Term | None:
        """A product that ends in one such as `dx`, which is then a symbol of its own."""
        *factors, mark, last = syntax.args
        if mark.op != "sym" or mark.name not in ("d", UPRIGHT_D) or last.op != "sym":
            return None
        found = self._named(last)
        return mul(*self.all_of(tuple(factors)), differential(*found) if found else t.Symbol("d" + last.name))

    def _known_function(self, syntax: Syntax) -> Term | None:
        """Angles are in radians, unless one is a bare number."""
        name, argument = syntax.name, unwrapped(syntax.args[0])
        if name.startswith("ar") and (inverse := _INVERSES.get(name.removeprefix("arc").removeprefix("ar"))):
            return inverse(self.of(argument))
        if name in TRIGONOMETRIC and argument.op == "angle":
            return apply(name, angle_between(*self.all_of(argument.args)))
        if name in TRIGONOMETRIC and (integer(argument) or 0) < 15:
            return apply(name, self.of(argument))
        return self._of_array(syntax) if name in _OF_MATRICES else None

    def _of_array(self, syntax: Syntax) -> Term:
        term = super().of(syntax)
        if t.Matrix not in forms(term):
            raise unknown_name(syntax)
        return term

    def _raised(self, syntax: Syntax) -> Term | None:
        base, exponent = syntax.args
        if base.op == "fn" and base.name in _INVERSES and integer(exponent) == -1:
            return _INVERSES[base.name](self.of(base.args[0]))
        return self._of_array(node("transpose", base)) if exponent == sym("T") else None

    def _angle_brackets(self, syntax: Syntax) -> Term:
        sides = self.all_of(syntax.args)
        return t.Apply("inner", sides) if all(t.Matrix in forms(side) for side in sides) else t.Matrix(sides)


def variables_of(term: Term, scope: Scope) -> tuple[str, ...]:
    """The letters that are usually variables, if it has any, and otherwise all that have no value."""
    free = free_symbols(term)
    for usual in (("x", "y", "z"), ("t",), ("\\theta",)):
        if found := tuple(name for name in usual if name in free):
            return found
    return tuple(sorted(free - scope.values.keys() or free))


def differential(term: Term, variables: tuple[str, ...]) -> Term:
    return add(ZERO, *(mul(derivative(term, name), t.Symbol("d" + name)) for name in variables))


_RULES: dict[Form, Callable[[Notation, Syntax], Term | None]] = {
    "sym": Notation._symbol,
    "sub": Notation._symbol,
    "sup": Notation._symbol,
    "apply": Notation._applied,
    "apply-power": Notation._applied,
    "after-call": Notation._after_call,
    "deriv": Notation._derivative,
    "gradient": Notation._gradient,
    "prime": Notation._prime,
    "mul": Notation._differentials,
    "fn": Notation._known_function,
    "pow": Notation._raised,
    "angle": Notation._angle_brackets,
    "transpose": Notation._of_array,
    "norm": Notation._of_array,
    "bar": lambda n, x: apply("conjugate", n.of(x.args[0])),
    "degree": lambda n, x: mul(n.of(x.args[0]), t.Quotient(PI, number(180))),
    "moment": Notation.opaque,
}
