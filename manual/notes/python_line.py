"""One line of numerical Python as LaTeX. The line is parsed, never run."""

import ast
import warnings

MAX_LENGTH = 500
LIBRARIES = {"math", "np", "numpy", "scipy", "scipy.special", "special", "sp", "sympy", "torch", "jnp"}
CONSTANTS = {"pi": r"\pi", "e": "e", "inf": r"\infty"}
GREEK = {"alpha", "beta", "gamma", "delta", "epsilon", "eta", "theta", "mu", "nu", "rho", "sigma", "tau", "phi", "pi"}
POWER = r"\left({0}\right)^{{{1}}}"
FUNCTIONS = {
    **{(name, 1): rf"\{name}\left({{0}}\right)" for name in ("exp", "sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{(f"{a}{name}", 1): rf"\arc{name}\left({{0}}\right)" for name in ("sin", "cos", "tan") for a in ("a", "arc")},
    **dict.fromkeys([("abs", 1), ("fabs", 1)], r"\left|{0}\right|"),
    **dict.fromkeys([("comb", 2), ("binom", 2)], r"\binom{{{0}}}{{{1}}}"),
    **dict.fromkeys([("pow", 2), ("power", 2)], POWER),
    ("log", 1): r"\ln\left({0}\right)",
    ("log2", 1): r"\log_2\left({0}\right)",
    ("log10", 1): r"\log_{{10}}\left({0}\right)",
    ("sqrt", 1): r"\sqrt{{{0}}}",
    ("gamma", 1): r"\Gamma\left({0}\right)",
    ("erf", 1): r"\operatorname{{erf}}\left({0}\right)",
    ("factorial", 1): r"\left({0}\right)!",
    ("floor", 1): r"\lfloor {0}\rfloor",
    ("ceil", 1): r"\lceil {0}\rceil",
    ("maximum", 2): r"\max\left({0},{1}\right)",
    ("minimum", 2): r"\min\left({0},{1}\right)",
}
SUM, PRODUCT, ATOM = range(3)


class NotMaths(ValueError):
    """The line has no reading as a formula."""


def python_to_latex(line: str) -> str:
    """An assignment becomes an equation; an expression, or the one that is returned, stays an expression."""
    if len(line) > MAX_LENGTH:
        raise NotMaths(f"it is longer than {MAX_LENGTH} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(line.strip()).body
        match statements:
            case [ast.Assign(targets=[ast.Name(name)], value=value)]:
                return f"{_name(name)}={_latex(value)}"
            case [ast.Expr(value) | ast.Return(ast.expr() as value)]:
                return _latex(value)
    except (SyntaxError, RecursionError) as error:
        raise NotMaths("it is not valid Python") from error
    raise NotMaths("it is not one assignment or expression")


def _latex(node: ast.expr, needed: int = SUM) -> str:
    latex, binding = _bound(node)
    return latex if binding >= needed else rf"\left({latex}\right)"


def _bound(node: ast.expr) -> tuple[str, int]:
    """The LaTeX, and how tightly it binds."""
    match node:
        case ast.Constant(value=int() | float() as value) if not isinstance(value, bool) and value < float("inf"):
            digits, _, exponent = repr(value).partition("e")
            return (rf"{digits}\times 10^{{{int(exponent)}}}", PRODUCT) if exponent else (digits, ATOM)
        case ast.Name(name):
            return _name(name), ATOM
        case ast.Attribute() if _library_name(node) in CONSTANTS:
            return CONSTANTS[node.attr], ATOM
        case ast.UnaryOp(ast.USub(), operand):
            return f"-{_latex(operand, PRODUCT)}", SUM
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            return f"{_latex(left)}{'+' if isinstance(sign, ast.Add) else '-'}{_latex(right, PRODUCT)}", SUM
        case ast.BinOp(left, ast.Mult(), right):
            return rf"{_latex(left, PRODUCT)}\cdot {_latex(right, PRODUCT)}", PRODUCT
        case ast.BinOp(left, ast.Div(), right):
            return rf"\frac{{{_latex(left)}}}{{{_latex(right)}}}", PRODUCT
        case ast.BinOp(left, ast.FloorDiv(), right):
            return rf"\lfloor\frac{{{_latex(left)}}}{{{_latex(right)}}}\rfloor", PRODUCT
        case ast.BinOp(left, ast.Pow(), right):
            return f"{_latex(left, ATOM)}^{{{_latex(right)}}}", PRODUCT
        case ast.Call(function, arguments, []) if form := FUNCTIONS.get((_library_name(function), len(arguments))):
            return form.format(*map(_latex, arguments)), PRODUCT
    raise NotMaths(f"`{ast.unparse(node)}` has no known meaning as a formula")


def _library_name(node: ast.expr) -> str:
    library, _, name = ast.unparse(node).rpartition(".")
    return name if not library or library in LIBRARIES else ""


def _name(name: str) -> str:
    def part(word: str) -> str:
        return rf"\{word} " if word in GREEK else word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"

    base, *scripts = [word for word in name.split("_") if word] or ["x"]
    return f"{part(base)}_{{{','.join(map(part, scripts))}}}" if scripts else part(base)
