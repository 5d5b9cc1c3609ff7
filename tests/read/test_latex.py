import pytest
from reading import body, formula_lines, formulas, ids, outline, warnings

from manual.read import read_text


def read(text):
    return read_text(text, "a.tex")


TREES = [
    (r"A \emph{b} {\bf c $x$} d~e --- 5\% \$3 \& \'e\ldots", "A emphasis(b) strong(c ⟨x⟩) d e — 5% $3 & é…"),
    ("a % $ b\nc\n% d\ne\n\nf\\\\g", "a c\ne ¶ f⏎g"),
    (r"\begin{itemize}\item a \item $b$\end{itemize}", "list(a • ⟨b⟩)"),
    (r"So \begin{enumerate}\setcounter{enumi}{2}\item a \item b\end{enumerate}", "So ¶ list3(a • b)"),
    (r"\begin{enumerate}[(a)]\item x \item[*] y \item z\end{enumerate}", "(a) x ¶ strong(*) y ¶ (b) z"),
    ("\\begin{tabular}{l|l}\\hline a & $b$ \\\\ c & d \\\\ \\hline\\end{tabular}", "table(a | ⟨b⟩ / c | d)"),
    (
        "\\begin{lstlisting}[language=Python]\nx = '$' % 2\n\\end{lstlisting} \\verb|$a%|",
        "code(x = '$' % 2) ¶ code($a%)",
    ),
    (r"\href{http://a.org/%20}{A} \cite[p.~3]{k}\label{x}", "link(A -> http://a.org/%20) [k, p. 3]"),
    (r"\newcommand{\say}[1]{Say \textbf{#1}!}\say{$x$ now}", "Say strong(⟨x⟩ now)!"),
    (r"\newcommand{\eq}[1]{\[#1\]}So \eq{a=b}", "So ⟦a=b⟧"),
    (r"\def\be{\begin{equation}}\def\ee{\end{equation}}So \be a_1=b \ee ends", r"So ⟦\be a_1=b \ee⟧ ends"),
    (r"On [0,1) and \textbf{(0,1]} \iffalse $ \fi", "On [0,1) and strong((0,1])"),
    ("\\noindent 解法如下\\footnote{见书}。", "解法如下 (见书)。"),
]


@pytest.mark.parametrize(("text", "tree"), TREES)
def test_tree(text, tree):
    document = read(text)
    assert (body(document), warnings(document)) == (tree, [])


def test_a_whole_document():
    document = read(r"""\documentclass[12pt]{article}
\usepackage{amsmath}
\newcommand{\twice}[1]{2#1}
\def\one{1}
\DeclareMathOperator{\spur}{tr}
\newtheorem{exc}{Exercise}[section]
\newenvironment{solution}{\begin{proof}[Solution]}{\end{proof}}
\title{Sums}
\begin{document}
\maketitle
\setcounter{section}{2}
\section{Traces}
\begin{exc}[Easy] Find $\twice{x}$. \end{exc}
\begin{solution}
  \[ \spur A % the trace
     = \one \]
\end{solution}
\begin{exc} Why? \end{exc}
\begin{proof} So. \end{proof}
\end{document}
ignored $""")
    assert (document.title, warnings(document)) == ("Sums", [])
    assert [(s.id, s.line, s.chapter) for s in document.sections] == [("3.1", 13, "3 Traces"), ("3.2", 18, "3 Traces")]
    assert outline(document)[1] == ("3.2", "Why?", "So.")
    assert [line for line, _ in formula_lines(document)] == [13, 15]
    assert formulas(document)[0].tex.replace(" ", "") == "2x" and formulas(document)[1].tex.endswith("1")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\subsection{Exercise 3.1} a \subsection*{Exercise 3.4} b", "3.1 3.4"),
        (r"\begin{problem}{2.7} a \end{problem} \begin{problem}[2.9] b \end{problem}", "2.7 2.9"),
        (r"\setcounter{exercise}{4}\begin{exercise} a \end{exercise} \begin{exercise} b \end{exercise}", "5 6"),
        (r"\ex{Limits} a \ex{Sums} b", "1 2"),
        (r"\begin{questions}\question[5] a \begin{parts}\part b\end{parts} \question c\end{questions}", "1 2"),
        (r"\newcounter{n}\newcommand{\nxt}{\stepcounter{n}\section*{Problem \then}}\nxt a \nxt b", "1 2"),
        (r"\newcommand{\prob}[1]{\paragraph{Problem #1}}\prob{4} a \prob{7} b", "4 7"),
        ("\\noindent\\textbf{1.2} a\n\n\\noindent\\textbf{1.3} b", "1.2 1.3"),
        (r"\begin{enumerate}\item Find a. \item Show b.\end{enumerate}", "1 2"),
        (r"\section{Exercises}\begin{enumerate}\item[2.1] a \item[2.5] b\end{enumerate}", "2.1 2.5"),
        (
            r"\begin{enumerate}\item a \begin{solution}x\end{solution}\item b \begin{sol}y\end{sol}\end{enumerate}",
            "1 2",
        ),
    ],
)
def test_exercises(text, expected):
    assert ids(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"\textbf{open", "{ is not closed"),
        ("shut}", "} closes nothing"),
        (r"\begin{itemize} a", r"\begin{itemize} is not closed"),
        ("costs $5", "$ is not closed"),
        (r"\mystery{a} \mystery{b}", r"unknown command \mystery"),
        (r"\def\again{\again\again}\again", r"\again is recursive"),
        (r"\input{/etc/hostname}", "is not read"),
    ],
)
def test_a_fault_is_reported_and_the_rest_is_read(text, cause):
    document = read(f"Fine.\n\n{text}\n\nThen $y$.")
    ((line, message),) = warnings(document)
    assert line == 3 and cause in message
    assert formula_lines(document) == [(5, "y")]
