"""The commands and environments of LaTeX prose that the reader knows, with their arguments."""

from __future__ import annotations

import re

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
EXERCISE = re.compile(
    r"(?i)(?:home(?:work)?|hw|my|x)?(?:ex|exo|exc|exer|exercise|prob|problem|question|task)\*?|习题|练习"
)
SOLUTION = re.compile(r"(?i)(?:my)?(?:sol|soln|solution(?:or\w+)?|answer|ans)\*?|解答?")
LISTS = re.compile(r"\w*(?:itemize|enumerate|enum|description|list)\*?|(?:sub)*parts|choices|questions|thebibliography")
ITEMS = frozenset(("item", "part", "subpart", "choice", "CorrectChoice", "bibitem"))
THEOREMS = word_set("theorem lemma corollary proposition definition remark example claim note hint proof")


def _table(commands: dict[str, str]) -> dict[str, str]:
    return {name: arguments for arguments, names in commands.items() for name in names.split()}


# Layout, which says nothing.
SILENT = _table(
    {
        "": "maketitle tableofcontents noindent indent centering raggedright raggedleft newpage clearpage pagebreak "
        "nopagebreak cleardoublepage smallskip medskip bigskip vfill hfill hrule hrulefill dotfill hline toprule "
        "midrule bottomrule tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf tt sc "
        "normalfont rmfamily sffamily ttfamily scshape upshape protect relax qed qedhere appendix frontmatter "
        "mainmatter backmatter "
        "makeatletter makeatother xspace ignorespaces leavevmode printanswers allowdisplaybreaks FloatBarrier "
        "printbibliography songti heiti kaishu fangsong - / @ !",
        "*{": "vspace hspace label index pagestyle thispagestyle pagenumbering bibliographystyle bibliography cline "
        "theoremstyle graphicspath geometry hypersetup lstset color nocite phantom lhead chead rhead lfoot cfoot rfoot "
        "linespread date",
        "[{": "documentclass usepackage fancyhead fancyfoot captionsetup",
        "{{": "setlength addtolength",
        "[{{": "rule",
        "{{{": "addcontentsline definecolor",
        "*{[[{{": "newenvironment renewenvironment",
    }
)
# Only the last argument is content.
WRAPPERS = _table(
    {
        "{": "text textrm textsf textsc textup textnormal texttt mbox hbox fbox centerline author",
        "[[{": "makebox framebox",
        "[{{": "textcolor colorbox parbox",
        "{{": "scalebox raisebox",
        "{{{": "multicolumn multirow resizebox",
    }
)
REFERENCES = _table({"*{": "ref eqref autoref cref Cref pageref exref", "*[[{": "cite citep citet"})
COUNTING = _table(
    {
        "{{": "setcounter addtocounter",
        "{": "stepcounter refstepcounter arabic",
        "{[": "newcounter",
        "*{{": "numberwithin counterwithin",
        "*{[{[": "newtheorem",
    }
)
ARGUMENTS = {
    **SILENT,
    **WRAPPERS,
    **REFERENCES,
    **COUNTING,
    **dict.fromkeys(HEADINGS, "*[{"),
    **dict.fromkeys(STYLES, "{"),
    **dict.fromkeys(ITEMS, "["),
    **_table(
        {
            "{": "url input include subfile ensuremath",
            "{{": "href",
            "*[{": "includegraphics caption footnote title lstinputlisting",
            "[": "question",
        }
    ),
}
