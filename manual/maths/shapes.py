"""The shapes of vectors and matrices, inferred from their use. Sizes that nothing ties together stay apart."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import count

from manual.maths.domains import ANY, Domain
from manual.maths.expr import Expr, integer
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
    def __init__(self, kinds: Mapping[str, str], domains: Mapping[str, Domain]) -> None:
        self._fresh = (f"?{number}" for number in count())
        self._same: dict[str, str] = {}
        self._symbols: dict[str, Shape] = {}
        self._bounds: dict[str, str] = {}
        for name, kind in kinds.items():
            domain = domains.get(name.removesuffix("[]"), ANY)
            stated = domains.get(name, domain).shape if name in domains or kind == "matrix" else None
            shape = stated or (next(self._fresh), next(self._fresh) if kind == "matrix" else "1")
            self._symbols[name] = shape
            if not stated and not domain.traits.isdisjoint(_SQUARE):
                self._unite(*shape)

    def __bool__(self) -> bool:
        return bool(self._symbols)

    def size(self, size: str) -> str:
        while size in self._same:
            size = self._same[size]
        return size

    def of_symbol(self, name: str) -> Shape:
        rows, columns = self._symbols.get(name, SCALAR)
        return self.size(rows), self.size(columns)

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

    def equate(self, exprs: Iterable[Expr], *, transposable: bool = False) -> Shape:
        shapes = [self.of(expr) for expr in exprs if integer(expr) != 0]
        for shape in shapes[1:]:
            flipped = transposable and shape != SCALAR and "1" in shape and (shape[0] == "1") != (shapes[0][0] == "1")
            for first, second in zip(shapes[0], shape[::-1] if flipped else shape, strict=True):
                self._unite(first, second)
        return shapes[0] if shapes else SCALAR

    def _square(self, expr: Expr) -> Shape:
        shape = self.of(expr)
        self._unite(*shape)
        return shape

    def _product(self, op: str, factors: tuple[Expr, ...]) -> Shape:
        shape = SCALAR
        for factor in map(self.of, factors):
            if SCALAR in (shape, factor):
                shape = factor if shape == SCALAR else shape
            elif op != "mul" and shape[1] == factor[1] == "1":
                self._unite(shape[0], factor[0])
                shape = shape if op == "times" else SCALAR
            else:
                self._unite(shape[1], factor[0])
                shape = (shape[0], factor[1])
        return shape

    def _entry(self, base: Expr, indices: tuple[Expr, ...]) -> Shape:
        shape = self.of(base)
        sizes = [size for size in shape if size != "1"]
        if len(sizes) != len(indices):
            raise ShapeClash
        for size, index in zip(sizes, indices, strict=True):
            if index.op == "sym" and index.name in self._bounds:
                self._unite(size, self._bounds[index.name])
        kept = [size if index.op == "all" else "1" for size, index in zip(sizes, indices, strict=True)]
        return (kept[0], kept[-1]) if len(kept) == 2 else SCALAR

    def of(self, expr: Expr) -> Shape:
        op, args, name = expr
        match op:
            case "sym" | "idx":
                return self.of_symbol(name)
            case "eye":
                size = name or next(self._fresh)
                return size, size
            case "matrix":
                if any(self.of(cell) != SCALAR for cell in args):
                    raise ShapeClash
                return str(len(args) // int(name)), name
            case "add":
                return self.equate(args)
            case "hadamard":
                return self.equate(part for part in args if self.of(part) != SCALAR)
            case "mul" | "dot" | "times":
                return self._product(op, args)
            case "transpose":
                rows, columns = self.of(args[0])
                return columns, rows
            case "div" | "pow":
                if self.of(args[1]) != SCALAR:
                    raise ShapeClash
                return self._square(args[0]) if op == "pow" else self.of(args[0])
            case "entry":
                return self._entry(args[0], args[1:])
            case "deriv":
                body, variable = self.of(args[0]), self.of(args[1])
                if SCALAR not in (body, variable) and ("1" not in body or "1" not in variable):
                    raise ShapeClash
                shape = (
                    body
                    if variable == SCALAR
                    else variable
                    if body == SCALAR
                    else (variable[0], max(body, key="1".__ne__))
                )
                return shape[::-1] if name and variable != SCALAR else shape
            case "sum" | "prod" | "extreme" | "over":
                self._bounds.pop(args[1].name, None)
                if len(args) == 4 and integer(args[2]) == 1 and args[3].op in ("sym", "num"):
                    self._bounds[args[1].name] = args[3].name
                return self.of(args[0])
            case "at":
                self.equate(args[1:])
                return self.of(args[0])
            case "neg" | "int" | "lim" | "cases":
                return self.of(args[0])
            case "fn":
                return self._function(name, args)
            case "abs" if "1" not in self.of(args[0]):
                self._square(args[0])
            case "norm" | "call":
                for argument in args:
                    self.of(argument)
        return SCALAR

    def _function(self, name: str, args: tuple[Expr, ...]) -> Shape:
        shape = self._square(args[0]) if name in ("det", "trace") else self.of(args[0])
        if name == "diag":
            size = str(len(args)) if len(args) > 1 else max(shape, key="1".__ne__)
            return (size, size) if "1" in shape else (size, "1")
        return shape if FUNCTIONS[name].entrywise or name == "softmax" or len(args) > 1 else SCALAR
