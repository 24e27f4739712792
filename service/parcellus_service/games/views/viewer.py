"""Who is looking at a game. Every view is made for a viewer, and this is the one place that says who may be one."""

from dataclasses import dataclass

from sqlalchemy import select

from ...clubs.club import is_member
from ...refusals.games import NoSuchGame
from ...storage.models import SeasonRow
from ...storage.store import Transaction
from ..store.card_table import CardTable


@dataclass(frozen=True, slots=True)
class Viewer:
    """With no seat, someone who sees what lies face up."""

    seat: int | None
    may_join: bool = False

    @property
    def only_watches(self) -> bool:
        return self.seat is None and not self.may_join


ONLOOKER = Viewer(None)
# From the lobby or by a table's link. They are told more of the people whom they would sit with.
MAY_JOIN = Viewer(None, may_join=True)


def viewer_at(table: CardTable, player_id: str) -> Viewer:
    """A game is not there for a player who has no seat in it."""
    if (seat := table.find_seat(player_id)) is None:
        raise NoSuchGame
    return Viewer(seat)


def viewer_or_member(tx: Transaction, table: CardTable, player_id: str) -> Viewer:
    """Like `viewer_at`, but a season's game may also be watched by whoever is in its club now."""
    if table.game.season and table.find_seat(player_id) is None:
        club_id = tx.execute(select(SeasonRow.club_id).where(SeasonRow.id == table.game.season)).scalar()
        if club_id and is_member(tx, club_id, player_id):
            return ONLOOKER
    return viewer_at(table, player_id)
