"""Settle the ambiguous notation of a tree for one reading, and put definitions in place of their names."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

from manual.check import calls, chance
from manual.check.scope import Definition, Scope
from manual.maths.expr import (
    INFINITY,
    ONE,
    PI,
    TWO,
    Expr,
    Undecidable,
    add,
    fn,
    free_symbols,
    integer,
    mul,
    node,
    num,
    substitute,
    sym,
    unknowns,
    unsupported,
    walk,
)
from manual.maths.notation import show
from manual.maths.topics import units
from manual.syntax import names
from manual.syntax.atoms import TRIGONOMETRIC
from manual.syntax.cursor import bold, is_bold

MAX_NODES = 6000
MAX_UNROLLED = 24
EULER = Expr("const", (), "e")
_CONSTANTS = {"e": EULER, "\\pi": PI, "i": Expr("const", (), "i")}
_DEGREE = node("div", PI, num(180))


class Level(IntEnum):
    """How far definitions are put in."""

    FUNCTIONS = 0  # only patterns such as f(x) and a_n
    LAST = 1  # every name, as the author last wrote it, so that one slip is reported once
    FIRST = 2  # every name, as it was introduced


class Choices:
    """One reading: the option taken for each ambiguity, and the ambiguities met."""

    def __init__(self, picks: dict[str, int] | None = None) -> None:
        self.picks = picks or {}
        self.met: dict[str, int] = {}

    def pick(self, label: str, count: int = 2) -> int:
        self.met[label] = max(count, self.met.get(label, 0))
        return min(self.picks.get(label, 0), count - 1)


class Meaning:
    def __init__(self, scope: Scope, choices: Choices, level: Level, *, hidden: frozenset[str] = frozenset()) -> None:
        self.scope = scope
        self.survey = scope.survey
        self.choices = choices
        self.level = level
        self.hidden = hidden  # keys whose definitions are not used
        self.bound: frozenset[str] = frozenset()
        self.used: dict[str, Definition] = {}
        self.roots: tuple[Expr, ...] = ()
        self.drops_units = False
        self.sign = 1  # of ±
        self.nodes = 0

    def read(self, *exprs: Expr) -> list[Expr]:
        """The trees are read together, since a letter's use in one bears on the others."""
        self.roots = exprs
        return [self.of(expr) for expr in exprs]

    def of(self, expr: Expr) -> Expr:
        if expr.op == "num":
            return expr
        self.nodes += 1
        if self.nodes > MAX_NODES:
            raise Undecidable("too-large")
        rule = _RULES.get(expr.op)
        return rule(self, expr) if rule else expr.rebuilt(self.of)

    @contextmanager
    def binding(self, *variables: str, hiding: str = "") -> Iterator[None]:
        outer = self.bound, self.hidden
        self.bound, self.hidden = self.bound.union(variables), self.hidden | {hiding}
        try:
            yield
        finally:
            self.bound, self.hidden = outer

    def definition(self, key: str) -> Definition | None:
        found = self.scope.definitions.get(key)
        if found is None or key in self.hidden or key in self.bound:
            return None
        return found if found.parameters or self.level or found.chain is None else None

    def defined(self, key: str, arguments: tuple[Expr, ...] = ()) -> Expr | None:
        """The value of a name, given its arguments, which are already read."""
        definition = self.definition(key)
        if definition is None:
            return None
        self.used[key] = definition
        with self.binding(*definition.parameters, hiding=key):
            body = self.of(definition.first if self.level is Level.FIRST else definition.last)
        if not arguments:
            return body
        value = substitute(body, dict(zip(definition.parameters, arguments, strict=True)))
        self.nodes += sum(1 for _ in walk(value))
        return value

    def opaque(self, expr: Expr) -> Expr:
        """A quantity known only by its name. It still varies with the variables that are bound around it."""
        varying = sorted(self.bound & names.mentioned(expr))
        if varying:
            return node("call", *map(sym, varying), name=show(expr))
        return self.defined(show(expr)) or sym(show(expr))

    def symbol(self, expr: Expr) -> Expr:
        name = self.scope.aliases.get(expr.name, expr.name)
        if name in self.bound:
            return sym(name)
        if value := self.defined(name):
            return value
        if name in _CONSTANTS and name not in self.scope.definitions and name not in self.scope.declared:
            usual = name in self.survey.constants
            if usual or (name not in self.survey.summed and self.choices.pick(f"{show(expr)} as the constant")):
                return _CONSTANTS[name]
        if name in ("I", "\\mathbf{I}") and name not in self.scope.domains and self._is_linear():
            return Expr("eye")
        variable = self.survey.dependents.get(name.rstrip("'"))
        if (
            variable
            and not self.scope.kind(name)
            and name.rstrip("'") not in self.scope.definitions
            and self.choices.pick("a name as a function of the variable")
        ):
            function = node("call", sym(variable), name=name.rstrip("'") + "()")
            return node("deriv", function, sym(variable)) if name.endswith("'") else function
        if name == "\\mathbf{0}":
            return num(0)
        if name.endswith("'") and (base := self.defined(name[:-1])) and len(variables := free_symbols(base)) == 1:
            return node("deriv", base, sym(variables.pop()))
        if (
            name.startswith("\\bar{")
            and (bounds := self.survey.ranges.get(name[5:-1] + "[]"))
            and integer(bounds[0]) == 1
        ):
            index = sym("i′")
            return node("div", node("sum", node("idx", index, name=name[5:-1] + "[]"), index, *bounds), bounds[1])
        return sym(name)

    def _is_linear(self) -> bool:
        survey = self.survey
        known = survey.linear or survey.of("matrix") or any(map(is_bold, survey.symbols))
        return bool(known) or any(domain.is_matrix for domain in self.scope.domains.values())

    def scripted(self, expr: Expr) -> Expr:
        """`x_i` and `x^{(n)}`: a name, a member of a family, an entry of a vector, or for the second a power."""
        family, slots = names.family(expr)
        base, key = names.stem(family), self.scope.key(expr)
        if key != names.label(expr):
            return self.symbol(sym(key))
        if self.bound.isdisjoint(names.mentioned(*slots)) and (value := self.defined(key)):
            return value
        if (
            key in self.bound
            or key in self.scope.declared
            or (key in self.survey.random and names.is_literal_index(expr))
        ):
            return sym(key)
        pattern = f"{family}/{len(slots)}"
        if expr.op == "sup" and pattern not in self.scope.definitions and not self._container(base, len(slots)):
            stands_alone = any(part.op in ("add", "neg") and expr.args[0] in part.args for part in walk(*self.roots))
            if self.choices.pick("a bracketed superscript read the other way") != stands_alone:
                return self.of(node("pow", *expr.args))
        if base in ("I", "\\mathbf{I}") and len(slots) == 1 and slots[0].op in ("sym", "num") and self._is_linear():
            return Expr("eye", (), slots[0].name)
        if not self.survey.is_indexed(expr) and not self.bound.issuperset(names.mentioned(*slots)):
            return sym(key)
        indices = tuple(map(self.of, slots))
        if value := self.defined(pattern, indices):
            return value
        if base == "\\delta" and len(indices) == 2 and not self.choices.pick("δ as a name"):
            return fn("delta", *indices)
        container = self._container(base, len(indices))
        if (
            container
            and family not in self.survey.linear
            and family not in self.scope.declared
            and (container in self.scope.declared or not self.choices.pick("an indexed symbol as a name of its own"))
        ):
            return node("entry", self.symbol(sym(container)), *indices)
        if (
            len(indices) == 1
            and names.is_capital(base)
            and base in self._plain()
            and self.choices.pick("an indexed matrix as its column")
        ):
            return node("entry", self.symbol(sym(base)), Expr("all"), *indices)
        if family in self.survey.families or not names.is_literal_index(expr):
            return node("idx", *indices, name=family)
        return sym(key)

    def _container(self, base: str, rank: int) -> str | None:
        """The vector or matrix that `base` with so many indices is an entry of."""
        capital = base.upper() if rank == 2 and len(base) == 1 else base
        for name in (base, bold(base), capital, bold(capital)) if not is_bold(base) or rank == 2 else ():
            definition = self.scope.definitions.get(name)
            if definition and (definition.last.op in ("tuple", "matrix") or self._is_array(definition, rank)):
                return name
            kind = self.scope.kind(name) if name in self.survey.symbols or name in self.scope.declared else None
            if kind == ("vector" if rank == 1 else "matrix"):
                return name
        return None

    def _is_array(self, definition: Definition, rank: int) -> bool:
        kinds = set(map(self.scope.kind, names.mentioned(definition.last)))
        return ("matrix" if rank == 2 else "vector") in kinds and names.is_capital(definition.subject.name) == (
            rank == 2
        )

    def power(self, expr: Expr) -> Expr:
        base, exponent = expr.args
        if self.survey.is_transpose(expr) and "T" not in self.bound:
            is_power = (
                base.op != "paren"
                and not is_bold(base.name)
                and not names.is_capital(base.name)
                and "T" in self._plain()
            )
            if (
                "T" not in self.survey.index_symbols | self._plain()
                or self.choices.pick("T read the other way") == is_power
            ):
                return node("transpose", self.of(base))
        return node("pow", self.of(base), self.of(exponent))

    def _plain(self) -> set[str]:
        operands = (argument for part in walk(*self.roots) if part.op != "pow" for argument in part.args)
        return {operand.name for operand in (*operands, *self.roots) if operand.op == "sym"}

    def function(self, expr: Expr) -> Expr:
        arguments = tuple(map(self.of, expr.args))
        match expr.name:
            case "sqrt" | "root":
                return node("pow", arguments[0], node("div", ONE, arguments[1] if arguments[1:] else TWO))
            case "exp":
                return fn("exp", *arguments)
            case "log" | "lg":
                usual, *others = (EULER, TWO, num(10)) if expr.name == "log" else (num(10), TWO)
                base = (usual, *others)[self.choices.pick("logarithms to another base", 1 + len(others))]
                return fn("ln", *arguments) if base is EULER else fn("logb", *arguments, base)
            case name if name in TRIGONOMETRIC and self._in_degrees():
                return fn(name, mul(*arguments, _DEGREE))
            case "arcsin" | "arccos" | "arctan" if self._in_degrees():
                return node("div", fn(expr.name, *arguments), _DEGREE)
        return fn(expr.name, *arguments)

    def _in_degrees(self) -> bool:
        return bool(self.choices.pick("angles as numbers of degrees"))

    def binder(self, expr: Expr) -> Expr:
        body, variable, *bounds = expr.args
        name = self.scope.key(variable)
        if expr.op == "extreme" or (expr.op == "over" and name not in self.survey.random):
            stated = self.survey.ranges.get(name)
            if expr.op == "extreme" and not stated:
                raise unsupported(f"{expr.name} over a set")
            if stated:
                op, bounds = ("sum", list(stated)) if expr.op == "over" else ("extreme", [stated[1]])
                expr = expr._replace(op=op)
        limits = list(map(self.of, bounds))
        if expr.op in ("sum", "prod") and (terms := self._unrolled(body, name, limits)):
            return add(*terms) if expr.op == "sum" else mul(*terms)
        with self.binding(name):
            inner = self.of(body)
        if (expr.op == "antiderivative" or (expr.op == "int" and limits == [node("neg", INFINITY), INFINITY])) and (
            mean := chance.integral(inner, name)
        ):
            return mean
        return Expr(expr.op, (inner, sym(name), *limits), expr.name)

    def _unrolled(self, body: Expr, index: str, limits: list[Expr]) -> list[Expr]:
        """A short sum term by term, so that values given to x_1, x_2, ... reach it."""
        lower, upper = map(integer, limits)
        if lower is None or upper is None or not 0 <= upper - lower < MAX_UNROLLED or not self.level:
            return []
        if not any(part.op in ("sub", "sup") for part in walk(body)):
            return []
        return [self.of(substitute(body, {index: num(value)})) for value in range(lower, upper + 1)]

    def sum_of_all(self, expr: Expr) -> Expr:
        indices = {
            slot.name
            for part in walk(expr)
            if part.op in ("sub", "sup")
            for slot in names.family(part)[1]
            if slot.op == "sym"
        }
        if len(indices := indices - self.bound) != 1:
            raise unsupported("a sum without an index")
        return self.of(node("over", expr.args[0], sym(indices.pop())))

    def derivative(self, expr: Expr) -> Expr:
        body, variable = expr.args
        if (
            self.level is Level.LAST
            and self.bound.isdisjoint(names.mentioned(expr))
            and (value := self.defined(show(expr)))
        ):
            return value
        # ∂L/∂w for a function that was defined as L(w).
        function = next((each for key, each in self.scope.definitions.items() if key.startswith(body.name + "/")), None)
        if body.op == "sym" and function and body.name not in self.scope.definitions:
            body = function.subject
        name = self.scope.key(variable)
        is_member = variable.op != "sym" and self.scope.domain_key(variable) != name
        with self.binding(*([] if is_member else [name])):
            inner, target = self.of(body), self.of(variable)
        # A name may depend on the variable in a way that the text does not show.
        is_hidden = unknowns(inner).isdisjoint({target.name, target.args[0].name if target.op == "entry" else name})
        if is_hidden and (names.is_name(body) or not names.is_closed(body)):
            return self.opaque(expr)
        is_array = self.scope.kind(target.name) is not None or self._is_linear()
        layout = "T" * (is_array and self.choices.pick("gradients in numerator layout"))
        slope = node("deriv", inner, target, name=layout)
        value = None if is_member else self.defined(name)
        return node("at", slope, target, value) if value else slope

    def gradient(self, expr: Expr) -> Expr:
        """∇f(x) with no subscript is by the function's one argument."""
        operand = expr.args[0]
        if operand.op == "apply" and operand.args[1].op == "sym":
            return self.of(node("deriv", operand, operand.args[1]))
        return self.opaque(expr)

    def prime(self, expr: Expr) -> Expr:
        inner = self.of(expr.args[0])
        if self._is_linear():
            return node("transpose", inner)
        variables = free_symbols(inner)
        if len(variables) != 1 and "x" not in variables:
            raise unsupported("a prime whose variable is unclear")
        return node("deriv", inner, sym("x" if "x" in variables else variables.pop()))

    def unit(self, expr: Expr) -> Expr:
        if expr.name.startswith(("degree", "度")):
            return self.of(node("degree", ONE))
        known = units.unit(expr.name)
        if known and (not self.drops_units or not known.dimension):
            return num(known.size)
        return ONE if self.drops_units else sym(expr.name.removesuffix("s"))

    def signed(self, expr: Expr) -> Expr:
        inner = self.of(expr.args[0])
        return inner if (self.sign > 0) == (expr.op == "pm") else node("neg", inner)

    def alternatives(self, expr: Expr) -> Expr:
        return self.of(expr.args[self.choices.pick(expr.name or "a number of selections", len(expr.args))])

    def braces(self, expr: Expr) -> Expr:
        if expr.name == "[" and expr.args[0].op == "sym" and not self.bound:
            return self.opaque(expr)
        raise unsupported("a set")


def _refuse(what: str) -> Callable[[Meaning, Expr], Expr]:
    def rule(meaning: Meaning, expr: Expr) -> Expr:
        raise unsupported(what)

    return rule


_RULES: dict[str, Callable[[Meaning, Expr], Expr]] = {
    "sym": Meaning.symbol,
    "paren": lambda m, x: m.of(x.args[0]),
    "pow": Meaning.power,
    "fn": Meaning.function,
    "apply": calls.applied,
    "after-call": calls.after_call,
    "read": lambda m, x: x.args[0],
    "apply-power": calls.applied_power,
    "moment": chance.moment,
    "deriv": Meaning.derivative,
    "gradient": Meaning.gradient,
    "prime": Meaning.prime,
    "unit": Meaning.unit,
    "set": Meaning.braces,
    "sum-all": Meaning.sum_of_all,
    "pattern": lambda m, x: m.of(x.args[0]._replace(name="pattern")),
    "tuple": lambda m, x: node("matrix", *map(m.of, x.args), name="1"),
    "degree": lambda m, x: m.of(x.args[0]) if m._in_degrees() else mul(m.of(x.args[0]), _DEGREE),
    "percent": lambda m, x: (
        m.of(x.args[0]) if m.choices.pick("% as a mere label") else node("div", m.of(x.args[0]), num(100), name="%")
    ),
    "dots": _refuse("the pattern behind the dots"),
    "not": _refuse("a bar over an expression"),
    **dict.fromkeys(("or", "interval", "given"), _refuse("a set")),
    **dict.fromkeys(("sub", "sup"), Meaning.scripted),
    **dict.fromkeys(("pm", "mp"), Meaning.signed),
    **dict.fromkeys(("either", "counted"), Meaning.alternatives),
    **dict.fromkeys(("sum", "prod", "over", "int", "antiderivative", "lim", "at", "extreme"), Meaning.binder),
}
