"""What a club's members are told of a season.

`telling.py` calls each function exactly once for each member and piece of news, a few members to a transaction. The
member is held and the season is locked, so queue a notice for that member, and leave the rest to its letter.
"""

from dataclasses import dataclass

from ..clubs.notify import ClubNotice, notify_member
from ..players.player import Player
from ..refusals.seasons import NoSuchSeason
from ..storage.store import Transaction
from .season import Season, get_season


@dataclass(frozen=True)
class SeasonNotice(ClubNotice):
    costly = True
    season_id: str

    def is_stale(self, season: Season) -> bool:
        return season.finished_at is not None


class SeasonStarted(SeasonNotice):
    name = "season_started"
    goes_first = True


@dataclass(frozen=True)
class RoundEnded(SeasonNotice):
    name = "season_round"
    goes_first = True
    round: int

    def is_stale(self, season: Season) -> bool:
        """Newer standings are on their way, or out."""
        return season.finished_at is not None or season.told_round > self.round


class SeasonEnded(SeasonNotice):
    name = "season_ended"

    def is_stale(self, season: Season) -> bool:
        return False


def tell_of_start(tx: Transaction, season: Season, member: Player) -> None:
    """The first round has been dealt."""
    notify_member(tx, member, SeasonStarted(season.club_id, season.id), as_of=season.round_started_at)


def tell_of_standings(tx: Transaction, season: Season, member: Player, round_number: int, *, final: bool) -> None:
    """This round's games are all counted, or the next has started without them. If `final`, the season has ended."""
    ids = season.club_id, season.id
    # People reply to their newest mail, so this goes ahead of the next round's turns.
    as_of = season.round_started_at if not final and round_number < season.round else None
    notify_member(tx, member, SeasonEnded(*ids) if final else RoundEnded(*ids, round_number), as_of)


def season_to_tell_of(tx: Transaction, details: SeasonNotice) -> Season | None:
    """None if it is gone, or this news of it has lost its point."""
    try:
        season = get_season(tx, details.season_id)
    except NoSuchSeason:
        return None
    return None if details.is_stale(season) else season
