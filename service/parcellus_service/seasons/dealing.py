"""Making a round's games, each in a short transaction of its own."""

import logging
from collections.abc import Mapping

from sqlalchemy import delete, update

from parcellus_engine.rules.state import Seat

from ..games.setup.creation import Proposal, start_game
from ..games.setup.offers import Place
from ..games.store.card_table import Chair
from ..notices.failures import whereabouts
from ..players.player import get_player, hold_player
from ..refusals.seasons import NoSuchSeason
from ..storage.driver.outages import DATABASE_AWAY
from ..storage.models import SeasonTableRow
from ..storage.store import Store, Transaction
from .entrants import Entrant, entrants_of
from .season import Piece, Season, lock_season
from .tables import SeasonTable, seat_columns, tables_of, undealt

HOUSE_LEVEL = "medium"
# Then the round goes on without that table.
MOST_FAILURES = 10

log = logging.getLogger(__name__)


def deal_round(store: Store, season: Season, piece: Piece) -> bool:
    """Deals what is not dealt of the season's latest round. Returns False if a table has to be tried again."""
    with store.read() as tx:
        waiting = [table for table in tables_of(tx, season.id, season.round) if table.game_id is None]
    done = True
    for table in waiting:
        with piece():
            done &= _try_to_deal(store, season, table)
    return done


def _try_to_deal(store: Store, season: Season, table: SeasonTable) -> bool:
    try:
        with store.write() as tx:
            _deal(tx, season, table)
    except (NoSuchSeason, *DATABASE_AWAY):
        raise
    except Exception as error:
        log.error("A table of season %s could not be dealt. %s", season.id, whereabouts(error))
        with store.write() as tx:
            lock_season(tx, season.id)
            this = undealt(season.id, table)
            tx.execute(update(SeasonTableRow).where(*this).values(failures=SeasonTableRow.failures + 1))
            tx.execute(delete(SeasonTableRow).where(*this, SeasonTableRow.failures >= MOST_FAILURES))
        return False
    return True


def _deal(tx: Transaction, season: Season, table: SeasonTable) -> None:
    while True:
        entrants = entrants_of(tx, season)
        wanted = {entrants[it].player_id for it in table.seats if it is not None and entrants[it].state == "playing"}
        # If not, someone has just left or joined another player, and a second look tells which.
        if all(hold_player(tx, player_id) for player_id in sorted(wanted)):
            break
    lock_season(tx, season.id)
    of_round = tables_of(tx, season.id, table.round)
    if table not in of_round:
        return
    # A guest may have been dealt in since the round started, and then have joined a player at this table.
    free = wanted - {entrants[it].player_id for at in of_round if at.game_id for it in at.seats if it is not None}
    seats = [
        it if it is not None and entrants[it].state == "playing" and entrants[it].player_id in free else None
        for it in table.seats
    ]
    if seats == [None] * 3:
        tx.execute(delete(SeasonTableRow).where(*undealt(season.id, table)))
        return
    # Seat 0 is a player's in every game. The dealer is drawn by lot, so turning the table changes nothing.
    while seats[0] is None:
        seats.append(seats.pop(0))
    terms = Proposal((), season.rules, season.turn_seconds, rated=season.rated, season=season.id)
    game = start_game(tx, [_place(tx, entrants, number) for number in seats], terms)
    dealt = {"game_id": game.id, **seat_columns((seats[0], seats[1], seats[2]))}
    tx.execute(update(SeasonTableRow).where(*undealt(season.id, table)).values(dealt))


def _place(tx: Transaction, entrants: Mapping[int, Entrant], number: int | None) -> Place:
    if number is None:
        return Place(Seat(house=HOUSE_LEVEL, accepted=True), Chair(None))
    player = get_player(tx, entrants[number].player_id)
    return Place(Seat(player.id, accepted=True), Chair(player))
