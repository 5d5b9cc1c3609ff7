"""One look over a whole section, for what its notation and its words say about each symbol."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from manual.discourse import cues
from manual.discourse.statements import Side, Statements
from manual.maths.expr import Expr, fn, free_symbols, integer, unwrapped, walk
from manual.syntax import names
from manual.syntax.clauses import clauses
from manual.syntax.cursor import bold, is_bold
from manual.tex import formula

_USUAL_INDICES = frozenset("ijklmnt")
_PROBABILITY_HEADS = frozenset({"p", "P", "q", "\\Pr", "\\mathbb{P}"})
_SYMBOLS = r"(?:⟦[^⟧]{1,60}⟧[\s,，、]*(?:and|和|与|及)?\s*){1,8}"
_SIZE = r"⟦(\w|\d+)\\times ?(\w|\d+)⟧"
_DESCRIPTION = rf"(?:{_SIZE}|[^⟦⟧\ue000,，.。;；:：\n]){{1,45}}"
_DESCRIBED_AFTER = re.compile(
    rf"(?P<symbols>{_SYMBOLS})(?:is |are |be |[都均]?[是为]|都|相互)(?P<words>{_DESCRIPTION})"
)
_DESCRIBED_BEFORE = re.compile(
    rf"(?P<words>(?:{_SIZE}\s*)?(?:(?:[A-Za-z-]+ ){{0,2}}(?:matri(?:x|ces)|vectors?|integers?"
    r"|numbers?|variables?|scalars?|functions?|positive|negative|odd|even) "
    rf"|[一-鿿]{{0,4}}(?:矩阵|方阵|向量|整数|正数|实数|变量|函数)\s*))(?P<symbols>{_SYMBOLS})"
)
_MOMENT = re.compile(r"(mean|variance|均值|期望|方差)(?: matrix|矩阵)?\s*[为是]?\s*⟦([^⟧]{1,40})⟧")
_WITH_MOMENTS = re.compile(
    r"⟦([^⟧]{1,40})⟧[^⟦\ue000.。]{1,40}?((?:(?:mean|均值|期望|variance|方差)[^⟦]{0,9}⟦[^⟧]{1,40}⟧(?:[^⟦]{0,9}?(?=variance|方差))?){1,2})"
)
_DESCRIBING = re.compile(r"⟧\s*(?:is|are|be|[都均是为相])|(?:[xsredn] |[阵量数]\s*)⟦")
_ENDS_DESCRIPTION = re.compile(
    r" (?:and|of|with|that|which|such|so|in|for|to|when|if|then|whose|on|than|or) .*|的(?=.*的).*"
)


@lru_cache(maxsize=1024)
def _expressions(tex: str) -> tuple[Expr, ...]:
    sides = [part.sides[0] for part in clauses(formula(tex).tokens) if not isinstance(part, str)]
    return tuple(expr for side in sides if (expr := Side(side).expr))


class Survey:
    def __init__(self, statements: Statements, extra: Iterable[Expr] = ()) -> None:
        self.statements = statements
        self.exprs = [side.expr for chain in statements.chains for side in chain.sides if side.expr] + list(extra)
        self.parts: dict[str, list[Expr]] = defaultdict(list)
        for part in walk(*self.exprs):
            self.parts[part.op].append(part)
        self._said: dict[cues.Cue, bool] = {}

    def says(self, cue: cues.Cue) -> bool:
        if cue not in self._said:
            self._said[cue] = cue.found_in(self.statements.lowered)
        return self._said[cue]

    def mentioned_in(self, tex: str) -> set[str]:
        return names.mentioned(*_expressions(tex))

    def of(self, *ops: str) -> list[Expr]:
        return [part for op in ops for part in self.parts.get(op, ())]

    @cached_property
    def symbols(self) -> set[str]:
        return {part.name for part in self.of("sym")}

    @cached_property
    def summed(self) -> set[str]:
        return {part.args[1].name for part in self.of("sum", "prod", "over", "extreme") if part.args[1].op == "sym"}

    @cached_property
    def index_symbols(self) -> set[str]:
        shifted = [index for part in self.of("sub", "sup") for index in names.family(part)[1] if index.op == "add"]
        bounds = [bound for part in self.of("sum", "prod") for bound in part.args[2:]]
        return self.summed.union(_USUAL_INDICES, *map(free_symbols, shifted + bounds))

    def is_indexed(self, expr: Expr) -> bool:
        return all(names.mentioned(index) <= self.index_symbols or index.op == "sub" for index in names.family(expr)[1])

    @cached_property
    def families(self) -> set[str]:
        scripted = self.of("sub", "sup")
        return {
            names.family(part)[0] for part in scripted if self.is_indexed(part) and not names.is_literal_index(part)
        }

    @cached_property
    def ranges(self) -> dict[str, tuple[Expr, ...]]:
        """The bounds that an index, or an indexed family, is summed between, if they are always the same."""
        found: dict[str, set[tuple[Expr, ...]]] = defaultdict(set)
        for part in self.of("sum"):
            index = part.args[1]
            used = {
                names.family(inner)[0] for inner in walk(part.args[0]) if inner.op == "sub" and inner.args == (index,)
            }
            for name in {index.name, *used}:
                found[name].add(part.args[2:])
        return {name: bounds.pop() for name, bounds in found.items() if len(bounds) == 1}

    @cached_property
    def called(self) -> set[str]:
        """Heads that are functions wherever they stand before a bracket."""
        calls = self.of("apply", "apply-power")
        return {
            names.label(call.args[0]) for call in calls if call.args[1].op in ("sym", "sub", "sup", "tuple", "given")
        }

    def is_probability(self, call: Expr) -> bool:
        head, inner = call.args[:2]
        if head.op != "sym" or head.name not in _PROBABILITY_HEADS:
            return False
        if head.name in ("\\Pr", "\\mathbb{P}") or inner.op in ("given", "and", "or", "not", "rel"):
            return True
        return (
            self._speaks_of_chance
            and all(part.op != "num" or part is not inner for part in walk(inner))
            and inner.op != "add"
        )

    @cached_property
    def _speaks_of_chance(self) -> bool:
        marked = any(call.args[1].op in ("given", "and", "or", "tuple") for call in self.of("apply"))
        return not self.says(cues.POLYNOMIALS) and (
            marked or bool(self.of("moment", "over")) or self.says(cues.PROBABILITY)
        )

    @cached_property
    def random(self) -> set[str]:
        alone = [unwrapped(argument) for moment in self.of("moment") for argument in moment.args]
        alone += [condition for each in alone if each.op == "given" for condition in each.args[1].args]
        chances = [part for call in self.of("apply") if self.is_probability(call) for part in names.arguments(call)]
        drawn = [chain.sides[0].expr for chain in self.statements.chains if chain.signs[0].text == "\\sim"]
        found = {names.label(part) for part in (*alone, *chances, *drawn) if part and names.is_symbol(part)}
        return found | {name for name, traits in self.traits.items() if "random" in traits}

    @cached_property
    def linear(self) -> dict[str, str]:
        """Symbols that are used as only a vector or a matrix can be."""
        operands = [part.args[0] for part in self.of("transpose", "norm")]
        operands += [part.args[0] for part in self.of("pow") if self.is_transpose(part)]
        operands += [part.args[0] for part in self.of("fn") if part.name in ("det", "trace", "rank")]
        # The trace of a power or of an inverse, and its diagonal, are those of a matrix.
        inner = (part.args[0] for part in self.of("fn") if part.name in ("det", "trace", "rank", "diag"))
        powers = (each.args[0] for each in map(unwrapped, inner) if each.op == "pow")
        operands += [base for base in powers if base.op == "sym" and names.is_capital(base.name)]
        return {
            key: "matrix" if names.is_capital(key) else "vector"
            for operand in map(unwrapped, operands)
            if names.is_symbol(operand)
            for key in (
                [names.family(operand)[0]] if names.family(operand)[0] in self.families else [names.label(operand)]
            )
        }

    def is_transpose(self, power: Expr) -> bool:
        base, exponent = power.args
        return exponent.op == "sym" and exponent.name == "T" and base.op != "num" and base.name != "e"

    @cached_property
    def aliases(self) -> dict[str, str]:
        """A letter typed now in bold and now not is one symbol, unless the plain one gets a meaning of its own."""
        bolds = {name for name in self.symbols if is_bold(name)}
        if not bolds:
            return {}
        own = {cell.name for part in self.of("tuple", "matrix") for cell in part.args if part.name}
        for chain in self.statements.chains:
            sides = [side.expr for side in chain.sides if side.expr]
            if any(side.op in ("abs", "norm") for side in sides) or any(is_bold(side.name) for side in sides):
                own.update(side.name for side in sides if side.op == "sym")
        return {name: bold(name) for name in self.symbols - own - self.index_symbols if bold(name) in bolds}

    @cached_property
    def descriptions(self) -> list[tuple[tuple[Expr, ...], str]]:
        script = self.statements.script
        if not _DESCRIBING.search(script):
            return []
        matches = [*_DESCRIBED_AFTER.finditer(script), *_DESCRIBED_BEFORE.finditer(script)]
        return [
            (
                tuple(
                    expr
                    for tex in re.findall("⟦(.*?)⟧", match["symbols"])
                    for expr in _expressions(tex)
                    if names.is_symbol(expr)
                ),
                match["words"],
            )
            for match in matches
        ]

    @cached_property
    def traits(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = defaultdict(set)
        for symbols, words in self.descriptions:
            words = _ENDS_DESCRIPTION.sub("", words.lower())
            if symbols and not re.search(r"\bnot\b|n't|不", words):
                traits = {trait for trait, cue in cues.TRAITS.items() if cue.found_in(words)}
                for symbol in symbols:
                    found[names.label(symbol)] |= traits
        # Each of a pair of opposites belongs to a case of its own.
        for traits in found.values():
            for opposites in ({"odd", "even"}, {"positive", "negative"}, {"nonnegative", "negative"}):
                if opposites <= traits:
                    traits -= opposites
        return found

    @cached_property
    def described_in_words(self) -> set[str]:
        """Symbols of which the text says more than was understood, as in "H is the hat matrix"."""
        found: set[str] = set()
        for symbols, words in self.descriptions:
            rest = words.lower()
            for cue in (*cues.TRAITS.values(), cues.HARMLESS):
                rest = cue.pattern.sub(" ", rest)
            found |= names.mentioned(*symbols) if rest.strip() else set()
        return found

    @cached_property
    def stated_shapes(self) -> dict[str, tuple[str, str]]:
        return {
            names.label(symbol): (size[1], size[2])
            for symbols, words in self.descriptions
            if (size := re.search(_SIZE, words))
            for symbol in symbols
        }

    @cached_property
    def independent(self) -> list[list[str]]:
        conditional = re.compile(r"conditional|given|\bnot\b|linear|线性")
        return [
            [names.label(symbol) for symbol in symbols]
            for symbols, words in self.descriptions
            if cues.INDEPENDENT.found_in(words) and not conditional.search(words)
        ]

    @cached_property
    def dependents(self) -> dict[str, str]:
        """Each symbol whose derivative is written as a name, as in dy/dx, with its variable."""
        found = {
            part.args[0].name: part.args[1].name
            for part in self.of("deriv")
            if part.args[0].op == part.args[1].op == "sym"
        }
        variables = {part.args[1].name for part in self.of("deriv")}
        if len(variables) == 1:
            found |= dict.fromkeys((name[:-1] for name in self.symbols if name.endswith("'")), *variables)
        return found

    @cached_property
    def allows_dependence(self) -> bool:
        """Nobody who takes variables for independent writes down their covariance."""
        covariance = any(moment.name == "Cov" and len(moment.args) == 2 for moment in self.of("moment"))
        return self.says(cues.NO_INDEPENDENCE) or (covariance and not self.says(cues.INDEPENDENCE))

    @cached_property
    def named_moments(self) -> list[tuple[Expr, Expr]]:
        """ "x has mean μ and variance σ²", as definitions of μ and σ."""
        found = []
        for match in _WITH_MOMENTS.finditer(self.statements.script) if self.of("moment") else ():
            for word, tex in _MOMENT.findall(match[2]):
                for variable, name in zip(_expressions(match[1]), _expressions(tex), strict=False):
                    moment = Expr("moment", (variable,), "E" if word in ("mean", "均值", "期望") else "Var")
                    if name.op == "pow" and integer(name.args[1]) == 2:
                        name, moment = name.args[0], fn("sqrt", moment)
                    found += [(name, moment)] * (name.op == "sym" and variable.op == "sym")
        return found

    @cached_property
    def constants(self) -> set[str]:
        """Which of e, π and i have their usual meaning."""
        notation = self.statements.notation
        found = set()
        raised = any(part.args[0].name == "e" and integer(part.args[1]) != 2 for part in self.of("pow"))
        if (
            raised
            or "\\ln" in notation
            or "\\lim" in notation
            or (not {"d", "f"} & self.symbols and "\\approx" in notation)
        ):
            found.add("e")
        if "1-\\pi" not in notation and not (
            "\\pi" in self.symbols and self.says(cues.PI_AS_NAME) and "2\\pi" not in notation
        ):
            found.add("\\pi")
        if (
            "i" in self.symbols
            and "i" not in self.summed
            and "_{i" not in notation
            and (self.says(cues.COMPLEX) or re.search(r"\d[+-]\d+i|i\\sin|i\\pi|\\pi i|i\\sqrt|i\^\{2\}=-1", notation))
        ):
            found.add("i")
        return found
