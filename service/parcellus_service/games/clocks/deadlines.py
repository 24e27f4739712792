"""A turn's clock. It is data beside the log, so it can be extended while `seq` stands still."""

from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta

from parcellus_engine.rules.state import Game

INVITATION_LIFETIME = timedelta(days=7)
# This long before its end, a waiting table reminds its creator and those who have not answered.
INVITATION_WARNING = timedelta(days=3)
IDLE_LIFETIME = timedelta(days=90)
# Or a player could put off a loss by letting the game pause.
RATED_PAUSE = timedelta(days=7)
SHORTEST_REMINDED_TURN = timedelta(hours=1)
_REMINDED_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class TurnClock:
    # When it began to run, or will begin for a player who is away.
    since: datetime
    deadline: datetime
    # The time of the reminder while one is owed, and from then on the deadline.
    due_at: datetime
    # An absence has given this turn its whole time again, which happens once.
    refilled: bool = False
    # The date of the turn's second mail. No later one holds the clock or starts it again.
    remailed_at: datetime | None = None
    # A deadline that was mailed during an absence, and so may yet move earlier.
    mailed_deadline: datetime | None = None

    def starting_at(self, start: datetime, game: Game, span: timedelta | None = None) -> "TurnClock":
        """With `span` to run, or as long as it had. A turn's new deadline is owed a reminder."""
        deadline = start + (self.deadline - self.since if span is None else span)
        if game.status == "waiting" and self.due_at == self.deadline:
            return self.extended_to(deadline)
        return replace(self, since=start, deadline=deadline, due_at=max(start, deadline - _warning(game)))

    def extended_to(self, deadline: datetime) -> "TurnClock":
        """For an invitation, which gets one reminder however long it stays open."""
        if deadline <= self.deadline:
            return self
        due_at = deadline if self.due_at == self.deadline else self.due_at
        return replace(self, since=self.since + (deadline - self.deadline), deadline=deadline, due_at=due_at)

    def reminded(self) -> "TurnClock":
        return replace(self, due_at=self.deadline)

    def waits_for_mail_of(self, queued_at: datetime) -> bool:
        return self.remailed_at is None or queued_at <= self.remailed_at


CLOCK_COLUMNS = tuple(field.name for field in fields(TurnClock))
_NO_CLOCK = {**dict.fromkeys(CLOCK_COLUMNS), "refilled": False}


def whole_turn(game: Game) -> timedelta | None:
    if game.status == "waiting":
        return INVITATION_LIFETIME
    return None if game.turn_seconds is None else timedelta(seconds=game.turn_seconds)


def start_clock(game: Game, now: datetime, away_until: datetime | None = None) -> TurnClock | None:
    """An invitation is not held, since it would keep two others from starting a game without it."""
    if (span := whole_turn(game)) is None:
        return None
    since = max(now, away_until) if away_until and game.status != "waiting" else now
    return TurnClock(since, since + span, since + span - _warning(game))


def clock_columns(clock: TurnClock | None) -> dict[str, object]:
    return {name: getattr(clock, name) for name in CLOCK_COLUMNS} if clock else {**_NO_CLOCK}


def expiry_columns(game: Game, since: datetime) -> dict[str, datetime | None]:
    """For a game that is made, or whose seats are offered afresh."""
    if game.status == "waiting":
        until = since + INVITATION_LIFETIME
        return {"expires_at": until - INVITATION_WARNING, "waits_until": until}
    return {"expires_at": None if game.over else since + idle_lifetime(game), "waits_until": None}


def idle_lifetime(game: Game) -> timedelta:
    return RATED_PAUSE if game.rated and game.paused else IDLE_LIFETIME


def _warning(game: Game) -> timedelta:
    if game.status == "waiting":
        return INVITATION_WARNING
    span = whole_turn(game) or timedelta()
    return span * _REMINDED_SHARE if span >= SHORTEST_REMINDED_TURN else timedelta()
