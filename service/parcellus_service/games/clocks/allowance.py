"""How long absences may hold a seat's clocks in a rated game or a season's, which must end."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from parcellus_engine.rules.state import Game

ABSENCE_ALLOWED = timedelta(days=30)
_MICROSECOND = timedelta(microseconds=1)


def limits_absence(game: Game) -> bool:
    return game.rated or game.season is not None


@dataclass(frozen=True, slots=True)
class Allowance:
    """A hold is paid for in advance, up to `held_until`, and what it does not use is given back."""

    spent: timedelta = timedelta()
    held_until: datetime | None = None

    @classmethod
    def stored(cls, away_spent: int, held_until: datetime | None) -> "Allowance":
        return cls(away_spent * _MICROSECOND, held_until)

    @property
    def columns(self) -> dict[str, object]:
        return {"away_spent": self.spent // _MICROSECOND, "held_until": self.held_until}

    @property
    def left(self) -> timedelta:
        return max(ABSENCE_ALLOWED - self.spent, timedelta())

    def released(self, now: datetime) -> "Allowance":
        """With no hold any more, as when its turn ends."""
        if self.held_until is None:
            return self
        unused = max(self.held_until - now, timedelta())
        return Allowance(max(self.spent - unused, timedelta()))

    def holding(self, now: datetime, away_until: datetime | None) -> "Allowance":
        """For as much of this absence as it can pay for, in place of any hold before."""
        free = self.released(now)
        if away_until is None or away_until <= now:
            return free
        span = min(away_until - now, free.left)
        return Allowance(free.spent + span, now + span)

    def reach(self, now: datetime, away_until: datetime | None) -> datetime | None:
        """Until when this absence would hold a clock. None if not at all."""
        until = self.holding(now, away_until).held_until
        return until if until and until > now else None


UNTOUCHED = Allowance()
