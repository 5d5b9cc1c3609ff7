"""A LaTeX project becomes one text in plain LaTeX: files included, macros expanded and every number written out.

Nothing is executed. The commands whose names start with `manual` tell the reader what was found.
"""

from pathlib import Path

from manual.read.prepared import Prepared
from manual.read.project.conditionals import Conditionals
from manual.read.project.counters import Counters
from manual.read.project.definers import Definers
from manual.read.project.environments import Environments
from manual.read.project.exercises import Exercises
from manual.read.project.expander import Expander, plain_body
from manual.read.project.files import Files, Layout
from manual.read.project.formulas import Formulas
from manual.read.project.headings import Headings
from manual.read.project.includes import Includes
from manual.read.project.labels import Labels
from manual.read.project.lists import Lists
from manual.read.source import ReadOptions
from manual.read.traced import Traced


def prepare_latex(text: str, path: Path, options: ReadOptions) -> Prepared:
    """With no `options.root`, no other file is opened."""
    tex, files = Expander(), Files(options.root)
    counters = Counters(tex)
    labels = Labels(tex, counters)
    lists = Lists(tex, labels)
    includes = Includes(tex, counters, Conditionals(tex, Definers(tex)), files, options)
    environments = Environments(tex, Formulas(tex, labels), lists, Exercises(tex, labels, lists))
    Headings(tex, labels, lists, environments)
    environments.document = {"\\begin": includes.begin_document, "\\end": includes.end_document}
    for name, macro in options.macros.items():
        tex.meanings.define(name, plain_body(macro.arguments, macro.body, macro.default))
    includes.start(path, text)
    tex.run()
    output = labels.resolved(Traced([*(piece for credit in includes.credits.values() for piece in credit), *tex.out]))
    layout = Layout(files.opened[0])
    return Prepared(
        typed=layout.text,
        traced=Traced(map(layout.piece, output.pieces)),
        origins=layout.origins if len(files.opened) > 1 else [],
        labels={key: layout.offset(target.offset) for key, target in labels.targets.items()},
        problems=[problem._replace(offset=layout.offset(problem.offset)) for problem in tex.problems],
        included=includes.included,
        missing=includes.missing,
        inputs=files.inputs,
    )
