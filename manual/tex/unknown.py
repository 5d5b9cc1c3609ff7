"""Commands that neither LaTeX nor the text defines."""

import re
from functools import cache

from manual.model.document import Formula
from manual.tex.vocabulary import ARGUMENTS, BIG_SIZES, GREEK, OPERATORS, SPACES, UNICODE, commands

_COMMAND = re.compile(r"\\\\|(\\[A-Za-z]+)")
# The common ones, which spare most texts from loading pylatexenc's list, and those that it lacks.
_COMMON = frozenset({*ARGUMENTS, *BIG_SIZES, *GREEK, *OPERATORS, *SPACES, *UNICODE.values()}) | commands(
    "begin end left right middle quad qquad ldots vdots ddots circ mid lvert rvert lVert rVert displaystyle textstyle "
    "scriptstyle scriptscriptstyle limits nolimits bmod mod pod implies impliedby iff hline cline coloneqq eqqcolon "
    "colon mathrel mathbin mathord mathopen mathclose mathstrut hphantom xrightarrow xleftarrow overleftarrow not "
    "overleftrightarrow varnothing lnot land lor iint iiint idotsint checkmark square blacksquare triangle bigstar "
    "gets mapsto longmapsto rightarrow Longrightarrow Longleftrightarrow Longleftarrow top bot nmid ell atop brace "
    "brack sideset mathring dddot hom Re Im bigodot bigoplus bigotimes bigsqcup biguplus bigvee bigwedge sqcup kern "
    "heartsuit diamondsuit spadesuit clubsuit lhd rhd vartriangle lvertneqq overbracket underbracket nRightarrow "
    "hskip mkern mskip rule multicolumn intertext triangleq boxed lozenge dagger smallsetminus varlimsup varliminf "
    "neg imath jmath oiint xlongequal xRightarrow diagdown diagup textcircled textunderscore"
)


@cache
def _standard() -> frozenset[str]:
    from pylatexenc.latex2text import get_default_latex_context_db
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    symbols = _COMMAND.findall(" ".join(get_builtin_uni2latex_dict().values()))
    return frozenset(symbols) | {"\\" + spec.macroname for spec in get_default_latex_context_db().iter_macro_specs()}


def is_standard(name: str) -> bool:
    return name in _COMMON or name in _standard()


def unknown_commands(formula: Formula) -> list[str]:
    return [name for name in dict.fromkeys(_COMMAND.findall(formula.tex)) if name and not is_standard(name)]
