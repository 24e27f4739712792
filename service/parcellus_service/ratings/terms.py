"""Which games may be rated."""

from parcellus_engine.rules.options import Rules

from ..refusals.ratings import RatedPractice, RatedTarget, RatedTooFast, RatedWithoutClock
from ..refusals.values import BadValue, Invalid

LEAST_TARGET = 12
LEAST_TURN_SECONDS = 60


def check_may_be_rated(rules: Rules, turn_seconds: int | None, *, practice: bool = False) -> None:
    """Raises `Invalid` at `rated`."""
    faults: list[BadValue] = [RatedPractice()] if practice else []
    if rules.target < LEAST_TARGET:
        faults.append(RatedTarget(LEAST_TARGET))
    if turn_seconds is None:
        faults.append(RatedWithoutClock())
    elif turn_seconds < LEAST_TURN_SECONDS:
        faults.append(RatedTooFast(LEAST_TURN_SECONDS))
    if faults:
        raise Invalid({"rated": faults})
