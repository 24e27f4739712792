"""A turn's clock. It is data beside the log, so it can be extended while `seq` stands still."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from parcellus_engine.rules.state import Game

INVITATION_LIFETIME = timedelta(days=7)
IDLE_LIFETIME = timedelta(days=90)
SHORTEST_REMINDED_TURN = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class TurnClock:
    # When it began to run, or will begin for a player who is away.
    since: datetime
    deadline: datetime
    # The time of the reminder while one is owed, and from then on the deadline.
    due_at: datetime

    def starting_at(self, start: datetime) -> "TurnClock":
        return TurnClock(start, self.deadline + (start - self.since), self.due_at + (start - self.since))

    def reminded(self) -> "TurnClock":
        return replace(self, due_at=self.deadline)


def start_clock(game: Game, now: datetime, away_until: datetime | None = None) -> TurnClock | None:
    if game.status == "waiting":
        return TurnClock(now, now + INVITATION_LIFETIME, now + INVITATION_LIFETIME)
    if game.turn_seconds is None:
        return None
    since, span = max(now, away_until or now), timedelta(seconds=game.turn_seconds)
    return TurnClock(since, since + span, since + (span * 0.8 if span >= SHORTEST_REMINDED_TURN else span))


def clock_columns(clock: TurnClock | None) -> dict[str, datetime | None]:
    if clock is None:
        return {"since": None, "deadline": None, "due_at": None}
    return {"since": clock.since, "deadline": clock.deadline, "due_at": clock.due_at}


def first_expiry(game: Game, created_at: datetime) -> datetime | None:
    """When to look next at whether the game as a whole has been left hanging."""
    if game.over:
        return None
    return created_at + (INVITATION_LIFETIME if game.status == "waiting" else IDLE_LIFETIME)
