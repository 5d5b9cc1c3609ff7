"""The checker: a section in, a verdict for each of its steps out. It never sees a file."""

from manual.check.claims import curve, judge, judge_implication
from manual.check.setting import scope_for, setting_errors
from manual.check.walker import Walker
from manual.discourse.references import backgrounds
from manual.discourse.statements import read_section
from manual.maths import values
from manual.model.document import Section
from manual.model.verdicts import Setting, Step

__all__ = ["backgrounds", "check_section", "curve", "judge", "judge_implication", "setting_errors"]


def check_section(section: Section, setting: Setting = Setting()) -> list[Step]:  # noqa: B008 (frozen)
    statements = read_section(section)
    if not statements.chains:
        return []
    with values.precision():
        return Walker(scope_for(statements, setting)).steps()
