"""The checker: a section in, a verdict for each of its steps out. It never sees a file."""

from manual.check.claims import curve, judge, judge_implication
from manual.check.decide.backstop import guarded
from manual.check.setting import context_for, setting_errors
from manual.check.walker import Walker
from manual.discourse.problems import problems
from manual.discourse.reductions import arrows
from manual.discourse.references import backgrounds
from manual.discourse.section import read_section
from manual.maths import values
from manual.model.document import Section
from manual.model.verdicts import Setting, Step

__all__ = ["backgrounds", "check_section", "curve", "judge", "judge_implication", "setting_errors"]


def check_section(section: Section, setting: Setting = Setting()) -> list[Step]:  # noqa: B008 (frozen)
    discourse = read_section(section)
    with values.precision():
        steps = Walker(context_for(discourse, setting)).steps() if discourse.statements else []
        at = section.start
        asked, reductions, faults = guarded(
            lambda: (problems(section), arrows(section), list[Step]()),
            lambda fault: ([], [], [Step(at, at, at, "", fault, "answer")]),
        )
        if not reductions and not any(problem.question for problem in asked):
            return steps + faults
        from manual.check.answers.steps import with_answers  # Many texts ask nothing that can be checked.

        return with_answers(asked, reductions, steps)
