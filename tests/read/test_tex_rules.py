"""Definitions, groups, conditionals and numbers, as LaTeX has them."""

import pytest
from reading import body, formulas, ids, outline, warnings

from manual.read import read_text


def read(text):
    return read_text(text, "a.tex")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\newcommand\k{4}\providecommand\k{5}\providecommand\jj{6}$\k\jj$", "46"),
        (r"\def\v{1}{\def\v{2}$\v$}$\v$\begin{center}\gdef\v{3}\end{center}$\v$", "2 1 3"),
        (r"\def\p{7}\let\q\p\def\p{8}$\q$ $\p$", "7 8"),
        (r"\let\root\sqrt\renewcommand\sqrt[1]{\root{2#1}}$\sqrt x$", r"\sqrt{2x}"),
        (r"\def\pair(#1,#2){#2-#1}$\pair(a,b)$", "b-a"),
        (r"\def\w{ab}\def\g{\gamma}$\vec\w\g x$", r"\vec{ab}\gamma x"),
        (r"\DeclarePairedDelimiter\up{\lceil}{\rceil}$\up*{x}$", r"\left\lceil x\right\rceil"),
        (r"\NewDocumentCommand\f{o m}{\IfValueTF{#1}{#1}{0}+#2}$\f{a}$ $\f[b]{c}$", "0+a b+c"),
        (r"\expandafter\def\csname v2\endcsname{9}$\csname v2\endcsname$", "9"),
        (
            r"\newenvironment{col}{\begin{pmatrix}}{\end{pmatrix}}$\begin{col}1\end{col}$",
            r"\begin{pmatrix}1\end{pmatrix}",
        ),
        (r"\iffalse\ifx ab$1$\else$2$\fi $3\iff 4$\else$5$\fi", "5"),
        (r"\newif\iflong\longtrue\iflong$1$\else$2$\fi \unless\iflong$3$\fi", "1"),
        (r"\ifx\mine\undefined$1$\fi \def\mine{}\ifdefined\mine$2$\fi \ifcase1 $3$\or$4$\else$5$\fi", "1 2 4"),
        (r"\setcounter{section}{3}\ifnum\value{section}>2 $1$\else$2$\fi \ifthenelse{\equal{a}{b}}{$3$}{$4$}", "1 4"),
        (r"\ifluatex$1$ \else$2$\fi", "1 2"),
        ("\\[1 % \\] and $\n+2\\]\\begin{comment}$3$\\end{comment}", "1+2"),
        (r"It takes \SI{5}{\minute}.", r"5\,\text{min}"),
    ],
)
def test_formulas(text, expected):
    document = read(text)
    assert (" ".join(formula.tex for formula in formulas(document)), warnings(document)) == (expected, [])


def test_a_switch_that_hides_mathematics_is_told_of():
    assert "switch is off" in warnings(read(r"\newif\ifkey So \ifkey $1=2$\fi"))[0][1]


def test_equations_are_numbered_and_references_look_ahead():
    document = read(r"""\documentclass{book}\begin{document}\chapter{A}\chapter{B}
See \eqref{c}, $(\ref{s})$, \cref{t} and \Cref{f}.
\begin{align} a\\ b\nonumber\\ \begin{cases}1\\2\end{cases}\label{c}\\ d\label{s}\tag{$\star$}\end{align}
\begin{subequations}\begin{gather} e\\ f\end{gather}\end{subequations}
\begin{equation} g \label{t}\end{equation} \[h\tag{\ref{c}}\]
\begin{figure}\begin{tikzpicture}\draw;\end{tikzpicture}\caption{Axes}\label{f}\end{figure}
\end{document}""")
    displays = [formula for formula in formulas(document) if formula.display]
    assert [each.tags for each in displays] == [("2.1", "2.2", "*"), ("2.3a", "2.3b"), ("2.4",), ("2.2",)]
    assert displays[0].tag_rows == (0, 2, 3)
    for words in ("link((2.2) -> #c)", "link(eq. (2.4) -> #t)", "link(Figure 2.1", "lost(drawing) ¶ Figure 2.1: Axes"):
        assert words in body(document)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            r"\newtheorem{lem}{Lemma}[section]\newtheorem{x}[lem]{Problem}\section{S}\begin{lem}a\end{lem}"
            r"\begin{x}b\end{x}\appendix\section{T}\begin{x}c\end{x}",
            "1.2 A.1",
        ),
        (
            r"\newcounter{c}\setcounter{c}{6}\newenvironment{drill}{\refstepcounter{c}\textbf{\thec.}}{}"
            + r"\begin{drill}a\end{drill}\begin{solution}b\end{solution}" * 2,
            "7 8",
        ),
        (r"\begin{question}a\end{question}\begin{starquestion}b\end{starquestion}", "1 2"),
        (r"\newenvironment{problem}[2][Problem]{\textbf{#1 #2.}}{}\begin{problem}{4.2}a\end{problem}", "4.2"),
    ],
)
def test_exercise_numbers(text, expected):
    assert ids(read(text)) == expected


def test_items_have_their_labels_and_can_be_cited():
    text = r"\begin{enumerate}[label=\Roman*),start=3]\item\label{k} a\end{enumerate}"
    text += r"\begin{enumerate}[resume,label=\Roman*)]\item \ref{k}\end{enumerate}"
    assert body(read(text)) == "III) a ¶ IV) link(III) -> #k)"


def test_the_exam_class_keeps_its_answers_out_of_its_questions():
    text = r"\begin{questions}\question[1] Pick.\begin{choices}\choice x\CorrectChoice y\end{choices}\end{questions}"
    assert outline(read(text)) == [("1", "(1 point)  Pick. ¶ A. x ¶ B. y", "B.")]


def test_a_hidden_solution_is_read_and_credits_are_kept():
    document = read(
        r"\documentclass{article}\title{Sums\\Vol. 2}\author{Ann \and Bo}\excludecomment{solution}\begin{document}"
        r"\begin{exercise}Add.\end{exercise}\begin{solution}$1$\end{solution}\end{document}"
    )
    assert (document.title, document.author, outline(document)) == ("Sums · Vol. 2", "Ann, Bo", [("1", "Add.", "⟨1⟩")])
