"""One look over a whole section, for what the use of each symbol shows of it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from manual.discourse.section import Discourse
from manual.discourse.subjects import Subject
from manual.maths.relations import ORDERS
from manual.maths.topics.functions import SPELLINGS
from manual.syntax import names
from manual.syntax.tokens import bold, is_bold
from manual.syntax.tree import Form, Syntax, free_symbols, integer, unwrapped, walk

_USUAL_INDICES = frozenset("ijklmnt")
_PROBABILITY_HEADS = frozenset({"p", "P", "q", "\\Pr", "\\mathbb{P}"})
_OF_MATRICES = frozenset({"det", "trace", "rank"})


class Usage:
    def __init__(self, discourse: Discourse, extra: Iterable[Syntax] = ()) -> None:
        self.discourse = discourse
        self._chains = [statement.chain for statement in discourse.statements]
        self._parts: dict[Form, list[Syntax]] = defaultdict(list)
        for part in walk(*(each for chain in self._chains for each in chain.trees), *extra):
            self._parts[part.op].append(part)

    def of(self, *ops: Form) -> list[Syntax]:
        return [part for op in ops for part in self._parts.get(op, ())]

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

    def is_indexed(self, tree: Syntax) -> bool:
        return all(names.mentioned(index) <= self.index_symbols or index.op == "sub" for index in names.family(tree)[1])

    @cached_property
    def families(self) -> set[str]:
        scripted = self.of("sub", "sup")
        return {
            names.family(part)[0] for part in scripted if self.is_indexed(part) and not names.is_literal_index(part)
        }

    @cached_property
    def ranges(self) -> dict[str, tuple[Syntax, ...]]:
        """The bounds that an index, or an indexed family, is summed between, if they are always the same."""
        found: dict[str, set[tuple[Syntax, ...]]] = defaultdict(set)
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

    def is_probability(self, call: Syntax) -> bool:
        head, inner = call.args[:2]
        if head.op != "sym" or head.name not in _PROBABILITY_HEADS:
            return False
        if head.name in ("\\Pr", "\\mathbb{P}") or inner.op in ("given", "and", "or", "not", "bar", "rel"):
            return True
        return (
            self._speaks_of_chance
            and all(part.op != "num" or part is not inner for part in walk(inner))
            and inner.op != "add"
        )

    @cached_property
    def _speaks_of_chance(self) -> bool:
        marked = any(call.args[1].op in ("given", "and", "or", "tuple") for call in self.of("apply"))
        return not self.discourse.is_about(Subject.POLYNOMIALS) and (
            marked or bool(self.of("moment", "over")) or self.discourse.is_about(Subject.PROBABILITY)
        )

    def has_probability(self, tree: Syntax) -> bool:
        return any(part.op == "apply" and self.is_probability(part) for part in walk(tree))

    @cached_property
    def random(self) -> set[str]:
        alone = [unwrapped(argument) for moment in self.of("moment") for argument in moment.args]
        alone += [condition for each in alone if each.op == "given" for condition in each.args[1].args]
        chances = [part for call in self.of("apply") if self.is_probability(call) for part in names.arguments(call)]
        drawn = [chain.sides[0].tree for chain in self._chains if chain.signs[0].text == "\\sim"]
        found = {names.label(part) for part in (*alone, *chances, *drawn) if part and names.is_symbol(part)}
        described = (each for _, each in self.discourse.descriptions if "random" in each.traits)
        return found | {names.label(symbol) for each in described for symbol in each.symbols}

    @cached_property
    def integrated(self) -> set[str]:
        return {part.args[1].name for part in self.of("antiderivative")}

    @cached_property
    def arrays(self) -> set[str]:
        """Symbols that are used as only a vector or a matrix can be."""
        operands = [part.args[0] for part in self.of("transpose", "norm")]
        operands += [part.args[0] for part in self.of("pow", "apply-power") if self.is_transpose(part)]
        operands += [
            side for part in self.of("angle") if not any(map(names.is_closed, part.args)) for side in part.args
        ]
        for part in self.of("fn"):
            name, inner = SPELLINGS.get(part.name), unwrapped(part.args[0])
            operands += [inner] * (name in _OF_MATRICES)
            # The trace of a power or of an inverse, and its diagonal, are those of a matrix.
            if inner.op == "pow" and name in {*_OF_MATRICES, "diag"} and names.is_capital(inner.args[0].name):
                operands.append(inner.args[0])
        symbols = (term for operand in operands for term in _terms(operand) if names.is_symbol(term))
        calls = (
            term for operand in operands for term in _terms(operand) if term.op == "apply" and term.args[0].op == "sym"
        )
        return {call.args[0].name + "()" for call in calls if call.args[0].name in self.called} | {
            family if (family := names.family(each)[0]) in self.families else names.label(each) for each in symbols
        }

    @cached_property
    def has_arrays(self) -> bool:
        return bool(self.arrays or self.of("matrix")) or any(map(is_bold, self.symbols))

    @cached_property
    def scalars(self) -> set[str]:
        """Symbols that are used as only a number can be."""
        operands = [part.args[1] for part in self.of("div", "pow")]
        operands += [each for part in self.of("sub", "moment", "deriv") for each in part.args]
        operands += [bound for part in self.of("sum", "prod", "int") for bound in part.args[1:]]
        operands += [
            each for part in self.of("fn") if SPELLINGS.get(part.name) not in _OF_MATRICES for each in part.args
        ]
        operands += [each for part in self.of("add") if any(map(integer, part.args)) for each in part.args]
        for chain in self._chains:
            if any(sign.text in ORDERS for sign in chain.signs) or any(map(integer, chain.trees)):
                operands += chain.trees
        return set().union(*map(free_symbols, operands)) | self.random

    @cached_property
    def is_complex(self) -> bool:
        has_conjugates = any(bar.args[0].op in ("angle", "apply") for bar in self.of("bar")) or (
            "\\bar{z}" in self.symbols and "z" in self.symbols and "z[]" not in self.families
        )
        return (
            has_conjugates
            or "i" in self.constants
            or "\\mathbb{C}" in self.discourse.notation
            or self.discourse.is_about(Subject.COMPLEX)
        )

    def is_transpose(self, power: Syntax) -> bool:
        base, exponent = power.args[0], power.args[-1]
        return exponent.op == "sym" and exponent.name == "T" and base.op != "num" and base.name != "e"

    @cached_property
    def aliases(self) -> dict[str, str]:
        """A letter typed now in bold and now not is one symbol, unless the plain one gets a meaning of its own."""
        bolds = {name for name in self.symbols if is_bold(name)}
        scripted = {part for part in self.of("sub") if names.is_capital(part.name) and names.is_literal_index(part)}
        numbered = {
            names.label(part): names.label(twin)
            for part in scripted
            if (twin := part.named(bold(part.name))) in scripted
        }
        if not bolds:
            return numbered
        own = {cell.name for part in self.of("tuple", "matrix") for cell in part.args if part.name}
        for chain in self._chains:
            sides = chain.trees
            if any(side.op in ("abs", "norm") for side in sides) or any(is_bold(side.name) for side in sides):
                own.update(side.name for side in sides if side.op == "sym")
        return numbered | {name: bold(name) for name in self.symbols - own - self.index_symbols if bold(name) in bolds}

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
        return self.discourse.is_about(Subject.NO_INDEPENDENCE) or (
            covariance and not self.discourse.is_about(Subject.INDEPENDENCE)
        )

    @cached_property
    def constants(self) -> set[str]:
        """Which of e, π and i have their usual meaning."""
        notation = self.discourse.notation
        found = set()
        raised = any(part.args[0].name == "e" and integer(part.args[1]) != 2 for part in self.of("pow"))
        if (
            raised
            or "\\ln" in notation
            or "\\lim" in notation
            or (not {"d", "f"} & self.symbols and "\\approx" in notation)
        ):
            found.add("e")
        if not re.search(r"1-\\pi(?![/^])", notation) and not (
            "\\pi" in self.symbols and self.discourse.is_about(Subject.PI_AS_NAME) and "2\\pi" not in notation
        ):
            found.add("\\pi")
        if (
            "i" in self.symbols
            and "i" not in self.summed
            and "_{i" not in notation
            and (
                self.discourse.is_about(Subject.COMPLEX)
                or re.search(r"\d[+-]\d+i|i\\sin|i\\pi|\\pi i|i\\sqrt|i\^\{2\}=-1", notation)
            )
        ):
            found.add("i")
        return found


def _terms(tree: Syntax) -> list[Syntax]:
    """The terms of a sum are all of one kind."""
    is_sum = tree.op in ("add", "neg", "paren")
    return [term for part in tree.args for term in _terms(part)] if is_sum else [tree]
