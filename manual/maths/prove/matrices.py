"""Normal forms of matrix expressions: sums of words in matrices that do not commute."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from manual.maths import term as t
from manual.maths.obligation import World
from manual.maths.prove.algebra import Algebra
from manual.maths.prove.ratios import NoForm, Ratio
from manual.maths.shapes import SCALAR, Shape, ShapeClash
from manual.maths.term import Term
from manual.maths.terms import forms, integer, unknowns

MAX_WORDS = 200


class Letter(NamedTuple):
    name: str
    transposed: bool
    rows: str
    columns: str
    symbols: tuple[str, ...]


Word = tuple[Letter, ...]
Form = dict[Word, Ratio]  # the empty word is a number, or a multiple of the identity


def plus(*forms: Form) -> Form:
    total: Form = {}
    for form in forms:
        for word, share in form.items():
            total[word] = total[word] + share if word in total else share
    if len(total) > MAX_WORDS:
        raise NoForm
    return {word: share for word, share in total.items() if share}


def scaled(form: Form, factor: Ratio) -> Form:
    return {word: share * factor for word, share in form.items() if factor}


class MatrixAlgebra(Algebra):
    def __init__(self, world: World) -> None:
        super().__init__(world.independences)
        self.world = world
        self.inverted: dict[Letter, Form] = {}  # what each inverse is the inverse of
        self.rewrites = 0

    def _shape(self, term: Term) -> Shape:
        try:
            return self.world.shapes.of(term)
        except ShapeClash:
            raise NoForm from None

    def _is_scalar(self, term: Term) -> bool:
        return self._shape(term) == SCALAR

    def _convert(self, term: Term) -> Ratio:
        if not self._is_scalar(term):
            raise NoForm
        if all(map(self._is_scalar, term.parts)):
            return super()._convert(term)
        match term:
            case t.Norm(operand, "" | "2" | "bars") if "1" in self._shape(operand):
                return self.power(self._inner(operand, operand), Ratio.of(1) / Ratio.of(2))
            case t.Apply("inner", (first, second)) if "1" in self._shape(first):
                return self._inner(first, second)
            case t.Apply("trace", (operand,)):
                terms = (share * self._trace(word) for word, share in self.form(operand).items())
                return reduce(Ratio.__add__, terms, Ratio.of(0))
            case t.Product(_, "plain" | "dot"):
                return self._product(term).get((), Ratio.of(0))
        return self.atom(("tree", term), unknowns(term))

    def _inner(self, first: Term, second: Term) -> Ratio:
        pair = (self.transposed(self.form(first)), self.form(second))
        return self.times(*(pair if self._shape(first)[1] == "1" else pair[::-1])).get((), Ratio.of(0))

    def _trace(self, word: Word) -> Ratio:
        if not word:
            raise NoForm
        turns = [each[at:] + each[:at] for each in (word, self._reversed(word)) for at in range(len(word))]
        if inner := next((turn for turn in turns if turn[0].rows == "1"), None):
            return self.times({inner[:1]: Ratio.of(1)}, {inner[1:]: Ratio.of(1)})[()]
        return self.atom(("trace", min(turns)), frozenset(name for letter in word for name in letter.symbols))

    def form(self, term: Term) -> Form:
        if self._is_scalar(term):
            return plus({(): self.ratio(term)})
        match term:
            case t.Eye():
                return {(): Ratio.of(1)}
            case t.Add(terms):
                return plus(*map(self.form, terms))
            case t.Negative(operand):
                return scaled(self.form(operand), Ratio.of(-1))
            case t.Quotient(top, bottom):
                return scaled(self.form(top), Ratio.of(1) / self.ratio(bottom))
            case t.Product(_, "plain" | "dot"):
                return self._product(term)
            case t.Transpose(operand):
                return self.transposed(self.form(operand))
            case t.Power(base, exponent) if (times := integer(exponent)) and abs(times) < 6:
                return self.times(*[self.form(base) if times > 0 else self.inverse(self.form(base))] * abs(times))
            case t.Derivative(body, t.Symbol() as target) if self._is_scalar(body):
                gradient = self._gradient(self.ratio(body), target)
                return self.transposed(gradient) if term.is_row else gradient
        # A diagonal matrix has a name of its own, which says that it is symmetric.
        is_diagonal = isinstance(term, t.Apply) and term.function == "diag"
        label = term.name if isinstance(term, t.Symbol) else "diag:" * is_diagonal + repr(term)
        rows, columns = map(self.world.shapes.size, self._shape(term))
        return {(Letter(label, False, rows, columns, tuple(sorted(unknowns(term)))),): Ratio.of(1)}

    def _product(self, product: t.Product) -> Form:
        factors = list(product.parts)
        vectors = [at for at, factor in enumerate(factors) if not self._is_scalar(factor)]
        are_columns = len(vectors) == 2 and all(self._shape(factors[at])[1] == "1" for at in vectors)
        if product.kind == "dot" and are_columns:
            factors[vectors[0]] = t.Transpose(factors[vectors[0]])
        return self.times(*map(self.form, factors))

    def _has(self, letter: Letter, *traits: str) -> bool:
        return not self.world.domain(letter.name).traits.isdisjoint(traits)

    def _flipped(self, letter: Letter) -> Letter:
        if letter in self.inverted:
            return self._inverse_letter(self.transposed(self.inverted[letter]))
        if self._has(letter, "symmetric", "definite", "diagonal") or (
            letter.name.startswith("diag:") and letter.columns != "1"
        ):
            return letter
        return Letter(letter.name, not letter.transposed, letter.columns, letter.rows, letter.symbols)

    def _reversed(self, word: Word) -> Word:
        return tuple(map(self._flipped, reversed(word)))

    def transposed(self, form: Form) -> Form:
        return plus(*({self._reversed(word): share} for word, share in form.items()))

    def _inverse_letter(self, form: Form) -> Letter:
        letters = [letter for word in form for letter in word]
        if not letters:
            raise NoForm
        name = "inverse:" + repr(sorted((word, share.key) for word, share in form.items()))
        symbols = {symbol for letter in letters for symbol in letter.symbols} | self.symbols(*form.values())
        letter = Letter(name, False, letters[0].rows, letters[0].rows, tuple(sorted(symbols)))
        self.inverted[letter] = form
        return letter

    def inverse(self, form: Form) -> Form:
        if len(form) == 1:
            ((word, share),) = form.items()
            if len(word) == 1 and word[0] in self.inverted:
                return scaled(self.inverted[word[0]], Ratio.of(1) / share)
            if all(letter.rows == letter.columns for letter in word) and (len(word) != 1 or share.constant != 1):
                return self.times(
                    {(): Ratio.of(1) / share}, *(self.inverse({(letter,): Ratio.of(1)}) for letter in word[::-1])
                )
        return {(self._inverse_letter(form),): Ratio.of(1)}

    def times(self, *forms: Form) -> Form:
        def product(first: Form, second: Form) -> Form:
            return plus(*(self._simplified(a + b, x * y) for a, x in first.items() for b, y in second.items()))

        return reduce(product, forms)

    def _simplified(self, word: Word, share: Ratio) -> Form:
        self.rewrites += 1
        if self.rewrites > 20 * MAX_WORDS:
            raise NoForm
        for at, letter in enumerate(word):
            if letter in self.inverted and (rewritten := self._cancelled(word, at)) is not None:
                return plus(*(self._simplified(new, share * factor) for new, factor in rewritten))
            if (
                self._has(letter, "orthogonal")
                and word[at + 1 : at + 2] == (self._flipped(letter),)
                and (letter.transposed or letter.rows == letter.columns)
            ):
                return self._simplified(word[:at] + word[at + 2 :], share)
        start = next((at for at, letter in enumerate(word) if letter.rows == "1"), len(word))
        end = next((at + 1 for at in range(start, len(word)) if word[at].columns == "1"), None)
        if end is None:
            return {word: share}
        inner = min(word[start:end], self._reversed(word[start:end]))
        number = self.atom(("word", inner), frozenset(name for letter in inner for name in letter.symbols))
        return self._simplified(word[:start] + word[end:], share * number)

    def _cancelled(self, word: Word, at: int) -> Iterable[tuple[Word, Ratio]] | None:
        """Beside (A + B)⁻¹, the leading word A is (A + B) - B."""
        form = self.inverted[word[at]]
        lead = max(form, key=lambda each: (len(each), each))
        others = [(other, -share / form[lead]) for other, share in form.items() if other != lead]
        one = Ratio.of(1) / form[lead]
        if word[at + 1 : at + 1 + len(lead)] == lead:
            after = word[at + 1 + len(lead) :]
            return [(word[:at] + after, one), *((word[: at + 1] + other + after, share) for other, share in others)]
        if at >= len(lead) and word[at - len(lead) : at] == lead:
            before = word[: at - len(lead)]
            return [(before + word[at + 1 :], one), *((before + other + word[at:], share) for other, share in others)]
        return None

    def _gradient(self, ratio: Ratio, variable: t.Symbol) -> Form:
        """By a vector that stands only at the ends of words, as in wᵀAw and aᵀw."""
        parts: list[Form] = []
        for place in sorted(ratio.atoms):
            atom = self.atoms[place]
            if variable.name not in atom.symbols:
                continue
            if atom.key[0] != "word" or self._shape(variable)[1] != "1":
                raise NoForm
            word: Word = atom.key[1]
            if any(variable.name in letter.symbols and letter.name != variable.name for letter in word):
                raise NoForm
            for turned in (word, self._reversed(word)):
                if turned[0].name == variable.name:
                    parts.append({turned[1:]: ratio.derivative(place)})
        return plus(*parts)


def holds_matrices(world: World, *terms: Term) -> bool:
    return bool(world.shapes) or not forms(*terms).isdisjoint({t.Matrix, t.Eye})
