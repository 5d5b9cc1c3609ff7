"""The commands of physics, siunitx, mathtools and their like, as plain TeX. A text's own macros come first."""

import re
from collections.abc import Callable
from functools import partial

from manual.model.document import Token
from manual.tex import quantities
from manual.tex.arguments import take_argument, take_enclosed, upcoming
from manual.tex.tokens import join

_FENCES = {"(": ")", "[": "]", "|": "|", "{": "}"}


class Call:
    """A command's use. Each argument that is taken is known by its `#n`."""

    def __init__(self, use: Token, pending: list[Token]) -> None:
        self.use = use
        self.pending = pending
        self.arguments: list[list[Token]] = []
        if pending and pending[-1].text == "*":  # It only picks a size or a font.
            pending.pop()

    def _keep(self, argument: list[Token]) -> str:
        self.arguments.append(argument)
        return f"#{len(self.arguments)}"

    def required(self) -> str:
        return self._keep(take_argument(self.pending, self.use))

    def optional(self, opener: str = "{") -> str:
        if upcoming(self.pending) != opener:
            return ""
        return self._keep(take_enclosed(self.pending, opener, _FENCES[opener], self.use))

    def spelt(self) -> str:
        """The next required argument as it was typed, past any options."""
        self.optional("[")
        self.required()
        return join(token for token in self.arguments[-1] if token.text)

    def fenced(self) -> tuple[str, str, str]:
        """An argument in any kind of bracket, between the two."""
        opener = upcoming(self.pending)
        if opener not in _FENCES:
            return "{", self.required(), "}"
        return opener, self.optional(opener), _FENCES[opener]


Command = Callable[[Call], str]


def _fixed(body: str, call: Call) -> str:
    for _ in range(int(max(re.findall(r"#([1-9])", body), default=0))):
        call.required()
    return body


def _derivative(sign: str, call: Call) -> str:
    power = f"^{{{order}}}" if (order := call.optional("[")) else ""
    first, second = call.required(), call.optional()
    if not second:
        return f"\\frac{{{sign}{power}}}{{{sign} {first}{power}}}"
    if sign == "\\partial" and (third := call.optional()):
        return f"\\frac{{{sign}^{{2}} {first}}}{{{sign} {second}{sign} {third}}}"
    return f"\\frac{{{sign}{power} {first}}}{{{sign} {second}{power}}}"


def _differential(call: Call) -> str:
    power = f"^{{{order}}}" if (order := call.optional("[")) else ""
    variable = call.optional()
    return "\\," * bool(variable) + f"\\mathrm{{d}}{power} {variable}"


def _quantity(call: Call) -> str:
    """Both physics and siunitx have `\\qty`. Only the latter's has a second argument in braces."""
    opener, inner, closer = call.fenced()
    if opener == "[" and upcoming(call.pending) == "{":
        return quantities.quantity(call.spelt(), call.spelt())
    if opener == "{" and upcoming(call.pending) == "{":
        return quantities.quantity(join(call.arguments[0][:-1]), call.spelt())
    escape = "\\" * (opener == "{")
    return f"\\left{escape}{opener} {inner}\\right{escape}{closer}"


def _matrix(call: Call) -> str:
    opener, inner, _ = call.fenced()
    name = {"(": "p", "[": "b", "|": "v", "{": ""}[opener] + "matrix"
    return f"\\begin{{{name}}}{inner}\\end{{{name}}}"


def _evaluated(call: Call) -> str:
    if (opener := upcoming(call.pending)) in ("(", "["):
        call.arguments.append(take_enclosed(call.pending, opener, "|", call.use))
        return f"\\left{opener} #1\\right|"
    return f"\\left. {call.required()}\\right|"


def _two_sided(body: str, call: Call) -> str:
    """Without a second argument, the first stands for both."""
    first = call.required()
    return body.replace("#2", call.optional() or first)


def _braket(call: Call) -> str:
    first, second = call.required(), call.optional()
    has_bar = any(token.text in ("|", "\\mid", ",") for token in call.arguments[0])  # as the package braket has it
    return f"\\langle {first}" + ("" if has_bar and not second else f"|{second or first}") + "\\rangle "


def _expectation(call: Call) -> str:
    operator, state = call.required(), call.optional()
    return f"\\langle {state}|{operator}|{state}\\rangle " if state else f"\\langle {operator}\\rangle "


def _rule(call: Call) -> str:
    """A blank to fill in, unless it has no width and only props a row open."""
    width, _ = call.spelt(), call.spelt()
    return "" if re.match(r"\s*0\s*[a-z]", width) else "\\underline{\\qquad}"


def _range(call: Call) -> str:
    low, high, unit = call.spelt(), call.spelt(), call.spelt()
    return f"{quantities.quantity(low, unit)}\\text{{ to }}{quantities.quantity(high, unit)}"


def _named(table: dict[str, Command]) -> dict[str, Command]:
    return {f"\\{name}": command for names, command in table.items() for name in names.split()}


_BODIES = {
    "abs absolutevalue vqty": r"\left|#1\right|",
    "norm": r"\left\|#1\right\|",
    "pqty": r"\left(#1\right)",
    "bqty": r"\left[#1\right]",
    "Bqty": r"\left\{#1\right\}",
    "order": r"\mathcal{O}\left(#1\right)",
    "comm commutator": r"\left[#1,#2\right]",
    "acomm anticommutator pb poissonbracket": r"\left\{#1,#2\right\}",
    "vb vectorbold": r"\mathbf{#1}",
    "va vectorarrow": r"\vec{\mathbf{#1}}",
    "vu vectorunit": r"\hat{\mathbf{#1}}",
    "vdot dotproduct": r"\cdot",
    "cross crossproduct cp": r"\times",
    "grad gradient": r"\nabla",
    "divergence": r"\nabla\cdot",
    "curl": r"\nabla\times",
    "laplacian": r"\nabla^{2}",
    "tr trace": r"\operatorname{tr}",
    "Tr Trace": r"\operatorname{Tr}",
    **{
        name: rf"\operatorname{{{name}}}"
        for name in ("rank", "erf", "Res", "sech", "csch", "arccot", "arcsec", "arccsc")
    },
    "bra Bra": r"\langle #1|",
    "ket Ket": r"|#1\rangle",
    "mel matrixel matrixelement": r"\langle #1|#2|#3\rangle",
    "pmqty": r"\begin{pmatrix}#1\end{pmatrix}",
    "bmqty": r"\begin{bmatrix}#1\end{bmatrix}",
    "vmqty mdet": r"\begin{vmatrix}#1\end{vmatrix}",
    "flatfrac": r"{#1}/{#2}",
    "qq qqtext": r"\quad\text{#1}\quad",
    "qc qcomma": r",\quad",
    **{
        f"q{word}": rf"\quad\text{{{word}}}\quad"
        for word in ("and", "or", "if", "then", "else", "otherwise", "unless", "given", "using", "since", "let", "for")
    },
    "cancelto": r"\overset{#1}{\cancel{#2}}",
    "prescript": r"{}^{#1}_{#2}{#3}",
    "splitfrac splitdfrac": "#1 #2",
    "Aboxed shoveleft shoveright mathllap mathrlap cramped": "#1",
    "underbar": r"\underline{#1}",
    "raisebox scalebox": r"\text{#2}",
    "vcentcolon": ":",
    "varoslash": r"\oslash",
}
COMMANDS = _named({names: partial(_fixed, body) for names, body in _BODIES.items()}) | _named(
    {
        "dv derivative odv": partial(_derivative, "\\mathrm{d}"),
        "pdv partialderivative pderivative": partial(_derivative, "\\partial"),
        "fdv functionalderivative": partial(_derivative, "\\delta"),
        "dd differential": _differential,
        "qty quantity": _quantity,
        "mqty matrixquantity smqty": _matrix,
        "eval evaluated": _evaluated,
        "braket Braket innerproduct ip": _braket,
        "ketbra outerproduct dyad": partial(_two_sided, r"|#1\rangle\langle #2|"),
        "expval expectationvalue ev": _expectation,
        "rule": _rule,
        "MoveEqLeft": lambda call: call.optional("[") and "",
        "num": lambda call: quantities.number(call.spelt()),
        "si unit": lambda call: quantities.unit(call.spelt()),
        "SI": lambda call: quantities.quantity(call.spelt(), call.spelt()),
        "ang": lambda call: quantities.angle(call.spelt()),
        "SIrange qtyrange": _range,
        "numrange": lambda call: f"{quantities.number(call.spelt())}\\text{{ to }}{quantities.number(call.spelt())}",
    }
)
