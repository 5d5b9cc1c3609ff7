"""The commands and environments of LaTeX prose that the reader knows, with their arguments."""

import re
from typing import Literal

from manual.read.tree import Style
from manual.read.words import word_set

HEADINGS = {"chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 5, "subparagraph": 6}
STYLES: dict[str, Style] = {
    **dict.fromkeys(("emph", "textit", "textsl", "underline", "uline"), "emphasis"),
    "textbf": "strong",
    "sout": "strike",
}
SWITCHES: dict[str, Style] = {
    **dict.fromkeys(("em", "it", "itshape", "sl"), "emphasis"),
    **dict.fromkeys(("bf", "bfseries"), "strong"),
}
LISTS = re.compile(
    r"\w*(?:itemize|enumerate|enum|description|list)\*?|compactitem|checkboxes|questions|thebibliography"
)
THEOREMS = word_set("theorem lemma corollary proposition definition remark example claim note proof abstract")


def _table(commands: dict[str, str]) -> dict[str, str]:
    return {name: arguments for arguments, names in commands.items() for name in names.split()}


# Layout, which says nothing.
SILENT = _table(
    {
        "": """
            maketitle tableofcontents listoffigures listoftables printbibliography noindent indent centering raggedright
            raggedleft raggedbottom newpage clearpage cleardoublepage pagebreak nopagebreak columnbreak samepage break
            nobreak goodbreak smallbreak medbreak bigbreak smallskip medskip bigskip vfill hfill hfil vfil hrule
            hrulefill dotfill hline toprule midrule bottomrule tiny scriptsize footnotesize small normalsize large Large
            LARGE huge Huge rm sf tt sc normalfont rmfamily sffamily ttfamily scshape upshape mdseries boldmath
            selectfont onehalfspacing doublespacing singlespacing protect relax qed qedhere unskip sloppy null strut
            phantomsection makeatletter makeatother xspace ignorespaces leavevmode printanswers noprintanswers addpoints
            allowdisplaybreaks FloatBarrier songti heiti kaishu fangsong big Big bigg Bigg - / !
            """,
        "*{": """
            vspace hspace index pagestyle thispagestyle pagenumbering bibliographystyle bibliography cline theoremstyle
            geometry hypersetup lstset color nocite phantom vphantom hphantom enlargethispage markright fillwithlines
            lhead chead rhead lfoot cfoot rfoot linespread date
            """,
        "[{": "fancyhead fancyfoot captionsetup",
        "{{": "setlength addtolength markboth fontsize",
        "[{{": "rule",
        "{{{": "addcontentsline definecolor",
    }
)
# Only the last argument is content.
WRAPPERS = _table(
    {
        "{": "text textrm textsf textsc textup textnormal texttt mbox hbox fbox centerline textmd underbar hl smash ",
        "[[{": "makebox framebox subfloat",
        "[{{": "textcolor colorbox parbox",
        "{{": "scalebox raisebox",
        "{{{": "multicolumn multirow resizebox",
    }
)
SYMBOLS = {"LaTeX": "LaTeX", "TeX": "TeX", "S": "§", "P": "¶", "pounds": "£"}  # that pylatexenc lacks
CITATIONS = _table({"*[[{": "cite citep citet parencite textcite autocite"})
FINDINGS = _table({"{": "manualexercise manualcaption manualitem", "{{": "manualgap"})
GAPS: dict[str, Literal["drawing", "formula", "content"]] = {
    "drawing": "drawing",
    "formula": "formula",
    "content": "content",
}
ARGUMENTS = {
    **SILENT,
    **WRAPPERS,
    **CITATIONS,
    **FINDINGS,
    **dict.fromkeys(HEADINGS, "[{"),
    **dict.fromkeys(STYLES, "{"),
    **_table({"{": "url title author thanks includegraphics caption", "{{": "href", "[{": "footnote marginpar"}),
}
