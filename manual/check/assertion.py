"""Whether the text asserts a relation that fails. Each guard names a way in which the author may still be right."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from flint import fmpq

from manual.check import cues, names, prove, units, values
from manual.check.evaluate import Budget, Evaluator
from manual.check.expr import Expr, Undecidable, integer, num, unwrapped, walk
from manual.check.links import Link
from manual.check.probability import stated_independence
from manual.check.problems import Problem, unit_names
from manual.check.sampling import Point
from manual.check.scope import Definition, Scope
from manual.check.trial import ORDERS, Outcome

_OPERATORS = frozenset({"deriv", "int", "lim", "sum", "prod", "over", "at"})
_MODULUS = re.compile(r"(?:mod(?:ulo)?|模|\\mathbb\{[zf]\}_)\W{0,4}(\d{1,9})")
_POINTS_BACK = re.compile(
    r"\W*(?:this|that|but|which|however|it|these|a |so |hence|thus|since|这|但|然而|显然|矛盾|上式)"
)


class Assertions:
    """What a whole section shows of how its relations are meant."""

    def __init__(self, scope: Scope, links: list[Link]) -> None:
        self.scope = scope
        self.survey = scope.survey
        self.links = links
        self.by_sentence: dict[int, list[Link]] = {}
        for link in links:
            self.by_sentence.setdefault(link.chain.sentence, []).append(link)

    @cached_property
    def _values(self) -> dict[str, list[tuple[Link, Expr | None]]]:
        """Every assignment to each name, with the side that its chain ends in."""
        found: dict[str, list[tuple[Link, Expr | None]]] = {}
        for link in self.links:
            if assignment := link.assignment:
                value = link.chain.sides[-1].expr if assignment[0] == unwrapped(link.left) else assignment[1]
                found.setdefault(self.scope.key(assignment[0]), []).append((link, value))
        return found

    @cached_property
    def _restricted(self) -> set[str]:
        """Symbols that share a sentence with words that restrict them in ways that are not modelled."""
        statements = self.survey.statements
        if not self.survey.says(cues.RESTRICTS):
            return set()
        found: set[str] = set()
        position = 0
        chains = iter(statements.chains)
        for sentence in re.split(r"(?<=[。！？])|(?<=[.!?])(?=\s)", statements.script):
            own = [next(chains) for _ in range(sentence.count(cues.CHAIN))]
            if cues.RESTRICTS.found_in(statements.lowered[position : position + len(sentence)]):
                found.update(*map(self.survey.mentioned_in, re.findall("⟦(.*?)⟧", sentence)))
                found.update(*(names.mentioned(side.expr) for chain in own for side in chain.sides if side.expr))
            position += len(sentence)
        return found

    def in_words(self, link: Link) -> str | None:
        """The guards that need no mathematics."""
        chain = link.chain
        if chain.in_question:
            return "outside"
        answered = (
            _POINTS_BACK.match(chain.following)
            or (chain.display and not chain.after.strip() and len(chain.following) < 40)
        ) and cues.REJECTS.found_in(chain.following)
        if (
            answered
            or cues.REJECTS.found_in(chain.before)
            or cues.REJECTS.found_in(chain.after)
            or cues.DENIES.found_in(chain.after)
            or chain.after.strip().endswith(("?", "？"))
        ):
            return "rejected"
        if self.survey.says(cues.OTHER_ALGEBRA) or self._redefines_operator:
            return "other-algebra"
        if chain.display:
            return None
        if (link.is_first and cues.PHRASE_BEFORE.found_in(chain.before[-40:])) or (
            link.is_last
            and (chain.remainder is None or link.right.op == "num")
            and cues.PHRASE_AFTER.found_in(chain.after[:40])
        ):
            return "fragment"
        return None

    @cached_property
    def _redefines_operator(self) -> bool:
        """As in `a*b = a+b-ab`."""
        return any(
            link.is_first
            and link.left.op == "mul"
            and any(token.text == "*" for token in link.chain.sides[0].tokens)
            and not link.chain.is_plain
            and all(part.op == "sym" for part in link.left.args)
            and not names.is_closed(link.right)
            for link in self.links
        )

    def is_firm(self, definition: Definition, link: Link) -> bool:
        if definition.chain is None:
            return True
        is_near = (
            0 <= link.chain.sentence - definition.chain.sentence <= 1
            or link.chain.sentence == definition.chain.sentence - 1
        )
        is_case = (
            definition.chain.is_supposed and not definition.chain.in_question and names.is_closed(definition.first)
        )
        if is_case and not is_near:
            return False
        stated = {
            value
            for other, value in self._values.get(self.scope.key(definition.subject), ())
            if other is not link and value and names.is_closed(value)
        }
        return definition.is_firm and len(stated) < 2

    def is_solved_later(self, link: Link, symbols: set[str]) -> bool:
        return any(
            other.place > link.place and other.chain.mode != "stipulated"
            for name in symbols
            for other, _ in self._values.get(name, ())
        )

    def doubt(self, link: Link, plain: Outcome, outcome: Outcome) -> str | None:
        """`plain` is the failure with no values put in, and `outcome` the one with all that is known."""
        if link.chain.in_question:
            return "outside"
        problem = plain.problem if plain.problem.is_closed else outcome.problem
        doubt = self._of_numbers(link, outcome) if problem.is_closed else self._of_symbols(link, plain, outcome)
        if doubt or all(self.is_firm(definition, link) for definition in problem.definitions):
            return doubt or self.in_words(link)
        return "reused"

    def is_known(self, subject: Expr) -> bool:
        """Has the name come up before, in a relation or in the question?"""
        own = {self.scope.key(subject)} if names.is_symbol(subject) else {names.label(subject.args[0])}
        return (
            subject.op in ("deriv", "moment")
            or self._is_asked_about(own)
            or any(not own.isdisjoint(fact.symbols) for fact in self.scope.facts)
        )

    def _of_numbers(self, link: Link, outcome: Outcome) -> str | None:
        chain, problem, witness = link.chain, outcome.problem, outcome.witness
        if problem.definitions and (doubt := self._of_values(link, problem)):
            return doubt
        if integer(link.left) is not None and integer(link.right) is not None and link.is_alone:
            return "rejected"  # `0 = 1` is how a contradiction ends
        if chain.mode == "stipulated" and re.search(r"\b(?:if|suppose|assume)\b|若|如果|假设", chain.before[-30:]):
            return "rejected"
        if witness is None or not (values.is_scalar(witness.left) and values.is_scalar(witness.right)):
            return None
        left, right = witness.left, witness.right
        if problem.relation not in ("=", "\\approx", "\\simeq"):
            return "rejected" if chain.is_supposed or problem.definitions else None
        if doubt := self._of_units(link, left, right):
            return doubt
        if type(right) is fmpq and right.q == 1:
            sentence = chain.before + chain.after
            if values.magnitude(values.subtracted(left, right)) < 1 and (
                cues.WHOLE_DIVISION.found_in(sentence) or cues.ROUNDS.found_in(sentence)
            ):
                return "last-digit"
            if type(left) is fmpq and self._is_congruence(link, left - right):
                return "other-algebra"
        if self.survey.says(cues.BASES) and _holds_in_a_base(problem):
            return "other-algebra"
        if (
            cues.ROUNDS.found_in(chain.before + chain.after)
            and values.magnitude(values.subtracted(left, right)) < values.magnitude(left) / 20
        ):
            return "approximation"
        return "running" if not link.is_last and _carries_on(problem, left) else None

    def _of_values(self, link: Link, problem: Problem) -> str | None:
        """Sides that are numbers only because their names were given values."""
        assignment = link.assignment
        if link.chain.mode == "stipulated" and link.is_first and not (link.chain.is_supposed and not link.is_last):
            return "condition"
        if assignment and (earlier := self.scope.lookup(*assignment)):
            is_result = not names.is_closed(earlier.first) and earlier.first == earlier.last
            return None if is_result and not link.chain.is_supposed else "reused"
        # A letter that was the unknown of an equation goes on being one, whatever values it took on the way.
        given = {self.scope.key(definition.subject) for definition in problem.definitions if not definition.parameters}
        if (
            link.is_alone
            and not assignment
            and (
                given & {"x", "y", "z"}
                or any(given & fact.symbols for fact in self.scope.facts if not fact.is_definition)
            )
        ):
            return "equation"
        if (
            link.is_alone
            and not names.is_closed(link.right)
            and not names.is_name(link.left)
            and "matrix" not in problem.ops
        ):
            return "equation"
        return None

    def _of_units(self, link: Link, left: values.Value, right: values.Value) -> str | None:
        stated = unit_names(link.left), unit_names(link.right)
        if stated[0] or stated[1]:
            known = [{found and found.dimension for found in map(units.unit, side)} for side in stated]
            converts = None not in known[0] and known[0] == known[1]
            if not converts and (len(stated[0] | stated[1]) > 1 or (stated[0] and not stated[1])):
                return "units"
            if (not converts and integer(link.left) is not None) or (
                stated[0] != stated[1] and self.survey.says(cues.SCALES)
            ):
                return "units"
        worded = stated[0] != stated[1] or (link.is_last and re.match(r"\s*[^\W\d]", link.chain.after))
        if worded and type(left) is fmpq and type(right) is fmpq and right and units.is_conversion(left / right):
            return "units"
        return None

    def _is_congruence(self, link: Link, difference: fmpq) -> bool:
        if self.survey.says(cues.CLOCKS) and difference.q == 1 and any(difference.p % cycle == 0 for cycle in (7, 12)):
            return True
        if not self.survey.says(cues.MODULAR) and "mod" not in self.survey.statements.notation:
            return False
        statements = self.survey.statements
        moduli = [int(found) for found in _MODULUS.findall(statements.lowered + statements.notation.lower())] or [10]
        nearby = cues.MODULAR.found_in(link.chain.before + link.chain.after) and not _MODULUS.search(statements.lowered)
        return nearby or difference.q != 1 or any(modulus and difference.p % modulus == 0 for modulus in moduli)

    def _of_symbols(self, link: Link, plain: Outcome, outcome: Outcome) -> str | None:
        chain, problem = link.chain, outcome.problem
        balanced = next((each.problem for each in (plain, outcome) if _is_balanced(each.problem)), None)
        if balanced is None and not link.is_first and prove.compare_terms(plain.problem).shared > 2:
            balanced = plain.problem if prove.compare_terms(plain.problem).is_near_miss else None
        if balanced is None:
            return "outside"
        terms = prove.compare_terms(balanced)
        if terms.is_substitution or _puts_in_a_number(link.left, link.right):
            return "in-words"
        symbols = balanced.unknown[0] | balanced.unknown[1] | problem.unknown[0] | problem.unknown[1]
        mentioned = symbols | names.mentioned(link.left, link.right)
        if cues.UP_TO_CONSTANT.found_in(chain.gap + chain.before + chain.after + chain.following):
            return "up-to-constant"
        # A derivative is taken over all values, whatever they are restricted to afterwards.
        is_restricted = "deriv" not in problem.ops and not (mentioned - self.scope.declared).isdisjoint(
            self._restricted
        )
        rewrites = cues.REWRITES.found_in(chain.before + chain.after)
        is_plain_slip = (
            rewrites
            and terms.is_near_miss
            and terms.shared > 1
            and not cues.MODULAR.found_in(chain.before + chain.after)
        )
        if is_restricted or not (is_plain_slip or mentioned.isdisjoint(self.scope.tangled)):
            return "in-words"
        if "prob" in problem.ops:
            return self._of_chances(link, problem)
        if ("call" in problem.ops and _differ_in(problem, "call")) or (
            names.is_name(link.left) and names.is_name(link.right)
        ):
            return "outside"
        # Other members of a sequence may be tied to these by a recurrence.
        if (
            "idx" in balanced.ops
            and balanced.ops.isdisjoint(_OPERATORS)
            and _differ_in(balanced, "idx")
            and terms.shared < 2
        ):
            return "outside"
        if problem.relation in ORDERS:
            return self._of_inequality(link, symbols)
        computes = _computes(link, balanced)
        is_solved = self.is_solved_later(link, symbols)
        if link.is_alone:
            if (
                is_plain_slip
                and _is_factored(link.left) != _is_factored(link.right)
                and chain.mode != "stipulated"
                and not link.assignment
            ):
                return None
            if chain.mode == "stipulated" or (is_solved and not computes) or link.is_option:
                return "condition"
            if link.assignment and not computes:
                return "definition"
            if computes and (not is_solved or not balanced.ops.isdisjoint(_OPERATORS)):
                return None
            rewrites = rewrites or self._follows_identity(link, symbols)
            if is_solved or self._is_asked_about(symbols):
                return None if not is_solved and rewrites and terms.is_near_miss else "equation"
            return None if rewrites or (chain.mode == "stated" and terms.is_near_miss) else "equation"
        if link.is_first and link.assignment and not computes:
            return "definition"
        is_calculation = len(chain.signs) > 2 and not link.is_last and not link.is_first
        if (
            is_solved or chain.mode == "stipulated" or (self._is_asked_about(symbols) and not is_calculation)
        ) and not computes:
            return None if terms.is_near_miss and not (link.is_first and is_solved) else "equation"
        return None

    def _is_asked_about(self, symbols: set[str]) -> bool:
        """A question's words may tie its symbols together."""
        statements = self.survey.statements
        question = statements.lowered[: statements.question_end]
        if cues.ASKS_FOR_A_FORM.found_in(question) and not cues.ASKS_FOR_A_VALUE.found_in(question):
            return False
        asked = re.findall("⟦(.*?)⟧", statements.script[: statements.question_end])
        return any(not symbols.isdisjoint(self.survey.mentioned_in(tex)) for tex in asked)

    def _follows_identity(self, link: Link, symbols: set[str]) -> bool:
        return link.chain.mode == "concluded" and not symbols.isdisjoint(self.scope.in_identities)

    def _of_inequality(self, link: Link, symbols: set[str]) -> str | None:
        chain = link.chain
        if (
            any(not fact.is_definition for fact in self.scope.connected(symbols, equations=False))
            or link.is_option
            or (chain.mode == "stipulated" and link.is_first)
        ):
            return "condition"
        is_estimate = any(sign.text == "=" for sign in chain.signs) and not self._is_asked_about(symbols)
        is_named = cues.NAMED_INEQUALITY.found_in(chain.before + chain.after)
        return (
            None
            if is_estimate or is_named or (link.is_alone and self._follows_identity(link, symbols))
            else "condition"
        )

    def _of_chances(self, link: Link, problem: Problem) -> str | None:
        if (link.chain.mode == "stipulated" and link.is_first) or stated_independence(problem.left, problem.right):
            return "condition"
        sides = [
            {part.name for side in walk(tree) if side.op == "prob" for part in walk(*side.args) if part.op == "sym"}
            for tree in (problem.left, problem.right)
        ]
        conditional = any(part.op == "prob" and part.args[1].args for part in problem.parts) or "over" in problem.ops
        is_value_list = problem.right.op == "add" and problem.ops.isdisjoint({"over", "fn"})
        if not conditional or is_value_list or not (sides[0] <= sides[1] or sides[1] <= sides[0]) or not all(sides):
            return "outside"
        # Values or laws given to these variables elsewhere are not in the table.
        if any(
            not names.mentioned(definition.subject).isdisjoint(problem.world.random)
            for definition in self.scope.definitions.values()
            if definition.subject.op in ("moment", "apply") and names.is_closed(definition.last)
        ):
            return "in-words"
        return None


def _is_balanced(problem: Problem) -> bool:
    """Do both sides depend on the same things? A side that lacks one may have had a value put in for it."""
    left, right = (side - problem.world.shapes.size_symbols() for side in problem.unknown)
    if problem.clash or left == right:
        return bool(left)
    if problem.relation in ORDERS:
        return bool(left) and left < right and right - left <= problem.world.domains.keys()  # a bound with a parameter
    if problem.world.random:
        return left - set(problem.world.random) == right - set(problem.world.random)
    # An operator may well remove a symbol, and its result cannot bring in a new one.
    return bool(right) and right < left and problem.left.op in _OPERATORS and problem.left.op != "sum"


def _is_factored(side: Expr) -> bool:
    side = unwrapped(side)
    return side.op not in ("add", "div") and any(part.op == "add" for part in walk(side))


def _puts_in_a_number(left: Expr, right: Expr) -> bool:
    """Is the right side the left one with a number in place of a part, whose value words may have given?"""
    left, right = unwrapped(left), unwrapped(right)
    if names.is_closed(right):
        return not names.is_closed(left)
    if left.op != right.op or not left.args:
        return False
    gone, new = ([part for part in a.args if part not in b.args] for a, b in ((left, right), (right, left)))
    if len(gone) == len(new):
        return bool(gone) and all(map(_puts_in_a_number, gone, new))
    return len(new) == 1 and names.is_closed(new[0]) and not any(map(names.is_closed, gone))


def _holds_in_a_base(problem: Problem) -> bool:
    """With the numerals of either side, or of both, read in some base other than ten."""

    def value(side: Expr, base: int) -> values.Value:
        def read(expr: Expr) -> Expr:
            if expr.op != "num":
                return expr.rebuilt(read)
            whole, _, decimals = expr.name.rstrip("…").partition(".")
            return num(fmpq(int(whole + decimals, base), base ** len(decimals)))

        return Evaluator(Point(problem.world, 0, "unit"), budget).value(read(side))

    budget = Budget()
    for base in range(2, 21):
        for bases in ((base, base), (10, base), (base, 10)):
            with suppress(ValueError, values.Undefined):
                if values.agree(*map(value, (problem.left, problem.right), bases)):
                    return True
    return False


def _differ_in(problem: Problem, op: str) -> bool:
    left, right = ({part for part in walk(side) if part.op == op} for side in (problem.left, problem.right))
    return left != right


def _computes(link: Link, problem: Problem) -> bool:
    """Is the left side something to be worked out, such as a derivative, a sum or a defined function's value?"""
    left = unwrapped(link.left)
    is_instance = left.op in ("apply", "sub") and any(definition.parameters for definition in problem.definitions)
    named = {names.label(definition.subject) for definition in problem.definitions}
    is_combination = (
        not names.is_name(left) and len(named & names.mentioned(left)) > 1 and names.mentioned(left) <= named
    )
    return (
        is_instance
        or is_combination
        or bool(problem.clash)
        or any(part.op in _OPERATORS for part in walk(problem.left))
    )


def _carries_on(problem: Problem, left: values.Value) -> bool:
    """`3 + 4 = 7 × 2 = 14`: is the left side's value the first operand of the right?"""
    operand = problem.right
    evaluate: Callable[[Expr], values.Value] = Evaluator(Point(problem.world, 0, "unit"), Budget()).value
    while operand.op in ("add", "mul", "dot", "times", "div", "pow"):
        operand = operand.args[0]
        try:
            if values.agree(evaluate(operand), left):
                return True
        except (values.Undefined, Undecidable):
            return False
    return False
