"""Members and partial sums of a sequence that is arithmetic, geometric, or given by a recurrence."""

from flint import fmpq

from manual.check.answers.givens import Givens
from manual.check.answers.notation import Notation, unknown_name
from manual.check.answers.scope import is_label
from manual.maths import term as t
from manual.maths import values
from manual.maths.term import Term
from manual.maths.terms import ZERO, add, free_symbols, mul, number
from manual.syntax import names, tree
from manual.syntax.tree import Syntax

MAX_INDEX = 100
_FIRST = t.Symbol("first")


class _Sequence:
    def __init__(self, given: Givens, letter: str) -> None:
        self.given, self.letter = given, letter
        self.step = t.Symbol("d") if given.has("arithmetic") else t.Symbol("q") if given.has("geometric") else None
        self.known: dict[int, Term] = {}

    def __call__(self, notation: Notation, part: Syntax) -> Term | None:
        if part.op != "sub" or (index := tree.integer(part.args[0])) is None or not 0 <= index <= MAX_INDEX:
            return None
        if part.name == self.letter:
            return self.member(index)
        return self.total(index) if part.name == "S" and self.given.has("partial-sums") else None

    def total(self, count: int) -> Term:
        return add(ZERO, *map(self.member, range(1, count + 1)))

    def member(self, index: int) -> Term:
        if self.step:
            steps = number(index - 1)
            return (
                add(_FIRST, mul(steps, self.step)) if self.step.name == "d" else mul(_FIRST, t.Power(self.step, steps))
            )
        if index not in self.known:
            self.known[index] = self.given.value(f"{self.letter}_{{{index}}}") or self._unrolled(index)
        return self.known[index]

    def _unrolled(self, index: int) -> Term:
        given, rule = self.given, self.given.scope.recurrences[self.letter + "[]"]
        subject, symbols = rule.tree(0), tree.free_symbols(rule.tree(0))
        if subject.op != "sub" or len(symbols) != 1 or index < 1:
            raise unknown_name(subject)
        (running,) = symbols

        def place(part: Syntax, at: int) -> int:
            return values.whole(given.calculator.value(given.term(part.args[0]), {running: fmpq(at)}))

        def counted(part: Syntax) -> Syntax:
            if part.op != "sub":
                return part.rebuilt(counted)
            if not 0 <= (earlier := place(part, at)) < index:
                raise unknown_name(part)
            return part.of(tree.num(earlier))

        at = index - place(subject, 0)
        given.scope.use(rule)
        term = given.fixed(given.term(tree.with_value(counted(rule.tree()), running, tree.num(at))))
        value = None if free_symbols(term) else given.calculator.value(term)
        if type(value) is not fmpq:
            raise unknown_name(subject)
        return number(value)


def prepare(given: Givens) -> None:
    scope, flags = given.scope, given.question.flags
    letters = {part.name for part in tree.walk(*scope.trees) if part.op == "sub"} - {"S"}
    asks_for_formula = any(
        ask.kind == "solve" or any(is_label(each) and not names.is_literal_index(each.tree()) for each in ask.operands)
        for ask in given.question.asks
    )
    is_patterned = len({"arithmetic", "geometric"} & flags.keys()) == 1
    if len(letters) != 1 or not (is_patterned or (scope.recurrences and not asks_for_formula)):
        return
    sequence = _Sequence(given, letters.pop())
    given.specials.append(sequence)
    if not is_patterned:
        return
    # What looked like the value of a name is now an equation for the first term and the step.
    for table in (scope.values, scope.definitions):
        for name in [name for name in table if name.startswith((sequence.letter + "_", "S_"))]:
            scope.equations += filter(None, [table.pop(name).piece])
    numbers = [piece for piece in flags.get("partial-sums", ()) if piece in scope.bare]
    if (
        len(numbers) == 2
        and given.has("partial-sums")
        and 0 < (count := tree.integer(numbers[0].tree()) or 0) <= MAX_INDEX
    ):
        scope.used.update(numbers)  # "The sum of the first 4 terms is 15."
        given.implied.append(t.Relation("=", sequence.total(count), given.read(numbers[1])))
    for piece in given.role("step") if sequence.step else ():
        given.implied.append(t.Relation("=", sequence.step or ZERO, given.read(piece)))
    if sequence.step == t.Symbol("q"):
        sign = ">" if given.has("positive") else "\\ne"
        given.implied += [t.Relation(sign, each, ZERO) for each in (_FIRST, sequence.step)]
