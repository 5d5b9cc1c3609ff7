"""The last defence against a step that the budgets, or we, did not foresee."""

from collections.abc import Callable

from manual.check.decide.clock import Expired, within
from manual.check.explain import judgements
from manual.model.undecidable import Undecidable, internal
from manual.model.verdicts import Judgement

SECONDS = 20  # of processor time, far above what a step within its budgets takes


def guarded[Result](judge: Callable[[], Result], wrap: Callable[[Judgement], Result]) -> Result:
    try:
        return within(SECONDS, judge)
    except Undecidable as error:
        return wrap(judgements.undecided(error))
    except RecursionError:
        return wrap(judgements.undecided(Undecidable("too-large")))
    except Expired:
        return wrap(judgements.undecided(Undecidable("clock")))
    except Exception as error:
        return wrap(judgements.undecided(internal(error)))
