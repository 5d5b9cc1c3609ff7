"""The checker: a section in, a verdict for each of its steps out. It never sees a file."""

from collections.abc import Iterable

from manual.check import values
from manual.check.claims import curve, judge, judge_implication
from manual.check.reasons import reason
from manual.check.setting import scope_for, setting_errors
from manual.check.statements import read_section
from manual.check.walker import Walker
from manual.document import Section
from manual.verdicts import Setting, Step

__all__ = ["cacheable", "check_section", "curve", "judge", "judge_implication", "setting_errors"]


def check_section(section: Section, setting: Setting = Setting()) -> list[Step]:  # noqa: B008 (frozen)
    statements = read_section(section)
    if not statements.chains:
        return []
    with values.precision():
        return Walker(scope_for(statements, setting)).steps()


def cacheable(steps: Iterable[Step]) -> bool:
    """False if the clock cut a step short, since another run might not."""
    return all(step.judgement.reason != reason("clock") for step in steps)
