"""The shapes of vectors and matrices, inferred from their use. Sizes that nothing ties together stay apart."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import assert_never

from manual.maths import term as t
from manual.maths.domains import ANY, Domain, Kind
from manual.maths.term import Term
from manual.maths.terms import integer
from manual.maths.topics.functions import FUNCTIONS

# A size is a number, a symbol, or "?n" when nothing names it.
Shape = tuple[str, str]
SCALAR: Shape = ("1", "1")
_SQUARE = frozenset({"symmetric", "definite", "diagonal"})


class ShapeClash(Exception):
    """`sizes` is set when both are named by the text, so that no other reading can help."""

    def __init__(self, sizes: tuple[str, str] | None = None) -> None:
        super().__init__(sizes)
        self.sizes = sizes


class Shapes:
    def __init__(self, kinds: Mapping[str, Kind] | None = None, domains: Mapping[str, Domain] | None = None) -> None:
        self._fresh = (f"?{number}" for number in count())
        self._same: dict[str, str] = {}
        self._symbols: dict[str, Shape] = {}
        self._bounds: dict[str, str] = {}
        self.consulted: set[str] = set()  # the symbols that the inference has met so far
        self.functions = frozenset(name for name in kinds or () if name.endswith(")"))  # whose values are no numbers
        known = domains or {}
        for name, kind in (kinds or {}).items():
            domain = known.get(name.removesuffix("[]"), ANY)
            stated = known.get(name, domain).shape if name in known or kind == "matrix" else None
            shape = stated or (next(self._fresh), next(self._fresh) if kind == "matrix" else "1")
            self._symbols[name] = shape
            if not stated and kind == "matrix" and not domain.traits.isdisjoint(_SQUARE):
                self._unite(*shape)

    def __bool__(self) -> bool:
        return bool(self._symbols)

    def size(self, size: str) -> str:
        while size in self._same:
            size = self._same[size]
        return size

    def of_symbol(self, name: str) -> Shape:
        shape = self._symbols.get(name)
        return (self.size(shape[0]), self.size(shape[1])) if shape else SCALAR

    def size_symbols(self) -> set[str]:
        return {size for name in self._symbols for size in self.of_symbol(name) if size[0] not in "?0123456789"}

    def _unite(self, first: str, second: str) -> None:
        first, second = self.size(first), self.size(second)
        if first == second:
            return
        if "1" in (first, second):
            raise ShapeClash
        if second[0] == "?":
            first, second = second, first
        if first[0] != "?":
            raise ShapeClash((first, second))
        self._same[first] = second

    def equate(self, terms: Iterable[Term], *, transposable: bool = False) -> Shape:
        shapes = [self.of(term) for term in terms if integer(term) != 0]
        for shape in shapes[1:]:
            flipped = transposable and shape != SCALAR and "1" in shape and (shape[0] == "1") != (shapes[0][0] == "1")
            for first, second in zip(shapes[0], shape[::-1] if flipped else shape, strict=True):
                self._unite(first, second)
        return shapes[0] if shapes else SCALAR

    def of(self, term: Term) -> Shape:
        match term:
            case t.Symbol():
                self.consulted.add(term.name)
                return self.of_symbol(term.name)
            case t.Member():
                self.consulted.add(term.family)
                return self.of_symbol(term.family)
            case t.Number() | t.Constant() | t.Unit() | t.Chance():
                return SCALAR
            case t.Product():
                return self._product(term)
            case t.Add():
                return self.equate(term.parts)
            case t.Negative() | t.Percent() | t.Antiderivative() | t.Cases():
                return self.of(term.parts[0])
            case t.Quotient() | t.Power():
                if self.of(term.parts[1]) != SCALAR:
                    raise ShapeClash
                return self._square(term.base) if isinstance(term, t.Power) else self.of(term.top)
            case t.Transpose():
                rows, columns = self.of(term.operand)
                return columns, rows
            case t.Apply():
                return self._function(term)
            case t.Norm():
                if "1" not in self.of(term.operand) and term.kind == "bars":
                    self._square(term.operand)
                return SCALAR
            case t.Call() | t.Density():
                if set(map(self.of, term.parts)) != {SCALAR} and isinstance(term, t.Density):
                    raise ShapeClash
                return self.of_symbol(term.function) if isinstance(term, t.Call) else SCALAR
            case t.Eye():
                size = term.size or next(self._fresh)
                return size, size
            case t.Matrix():
                return self._blocks([self.of(cell) for cell in term.parts], term.columns)
            case t.Entry():
                return self._entry(term)
            case t.Derivative():
                return self._derivative(term)
            case t.Series() | t.SumOver() | t.Integral() | t.NormalMean() | t.Limit():
                self._bounds.pop(term.variable, None)
                if isinstance(term, t.Series) and integer(term.lower) == 1 and (upper := _as_size(term.upper)):
                    self._bounds[term.variable] = upper
                return self.of(term.body)
            case t.At():
                self.equate((t.Symbol(term.variable), term.value))
                return self.of(term.body)
            case _:
                assert_never(term)

    def _square(self, term: Term) -> Shape:
        shape = self.of(term)
        self._unite(*shape)
        return shape

    def _product(self, product: t.Product) -> Shape:
        if product.kind == "entrywise":
            return self.equate(part for part in product.parts if self.of(part) != SCALAR)
        shape = SCALAR
        for factor in map(self.of, product.parts):
            if SCALAR in (shape, factor):
                shape = factor if shape == SCALAR else shape
            elif product.kind != "plain" and shape[1] == factor[1] == "1":
                self._unite(shape[0], factor[0])
                if product.kind == "cross" and shape[0][0] == factor[0][0] == "?":
                    self._unite(shape[0], "3")
                shape = shape if product.kind == "cross" else SCALAR
            else:
                self._unite(shape[1], factor[0])
                shape = (shape[0], factor[1])
        return shape

    def _blocks(self, cells: Sequence[Shape], columns: int | None) -> Shape:
        if all(cell == SCALAR for cell in cells):
            return str(len(cells) // (columns or 1)), str(columns or 1)
        width = columns or len(cells)
        for at, cell in enumerate(cells):
            self._unite(cell[0], cells[at - at % width][0])
            self._unite(cell[1], cells[at % width][1])
        return self._total([cell[0] for cell in cells[::width]]), self._total([cell[1] for cell in cells[:width]])

    def _total(self, sizes: list[str]) -> str:
        sizes = list(map(self.size, sizes))
        if len(sizes) > 1 and not all(map(str.isdigit, sizes)):
            raise ShapeClash
        return str(sum(map(int, sizes))) if len(sizes) > 1 else sizes[0]

    def _entry(self, entry: t.Entry) -> Shape:
        sizes = [size for size in self.of(entry.base) if size != "1"]
        if len(sizes) != len(entry.indices):
            raise ShapeClash
        for size, index in zip(sizes, entry.indices, strict=True):
            if isinstance(index, t.Symbol) and index.name in self._bounds:
                self._unite(size, self._bounds[index.name])
        kept = [size if index is None else "1" for size, index in zip(sizes, entry.indices, strict=True)]
        return (kept[0], kept[-1]) if len(kept) == 2 else SCALAR

    def _derivative(self, term: t.Derivative) -> Shape:
        body, target = self.of(term.body), self.of(term.target)
        if target == SCALAR:
            return body
        if body != SCALAR and ("1" not in body or "1" not in target):
            raise ShapeClash
        rows, columns = target if body == SCALAR else (target[0], max(body, key="1".__ne__))
        return (columns, rows) if term.is_row else (rows, columns)

    def _function(self, term: t.Apply) -> Shape:
        name, arguments = term.function, term.parts
        if name == "inner":
            self.equate(arguments)
            return SCALAR
        shape = self._square(arguments[0]) if name in ("det", "trace") else self.of(arguments[0])
        if name == "diag":
            size = str(len(arguments)) if len(arguments) > 1 else max(shape, key="1".__ne__)
            return (size, size) if "1" in shape else (size, "1")
        if name in ("correlation", "convolution"):
            sizes = list(zip(shape, self.of(arguments[1]), strict=True))
            if not all(size.isdigit() for pair in sizes for size in pair):
                raise ShapeClash
            rows, columns = (str(abs(int(first) - int(second)) + 1) for first, second in sizes)
            return rows, columns
        return shape if FUNCTIONS[name].entrywise or name == "softmax" or len(arguments) > 1 else SCALAR


def _as_size(term: Term) -> str | None:
    return term.name if isinstance(term, t.Symbol) else term.digits if isinstance(term, t.Number) else None
