"""The checker: a section in, a verdict for each of its steps out. It never sees a file."""

from manual.check.claims import curve, judge, judge_implication
from manual.check.setting import context_for, setting_errors
from manual.check.walker import Walker
from manual.discourse.references import backgrounds
from manual.discourse.section import read_section
from manual.maths import values
from manual.model.document import Section
from manual.model.verdicts import Setting, Step

__all__ = ["backgrounds", "check_section", "curve", "judge", "judge_implication", "setting_errors"]


def check_section(section: Section, setting: Setting = Setting()) -> list[Step]:  # noqa: B008 (frozen)
    discourse = read_section(section)
    if not discourse.statements:
        return []
    with values.precision():
        return Walker(context_for(discourse, setting)).steps()
