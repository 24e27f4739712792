"""People reply to their newest mail, so a move that is sent to the club brings the mail that can take it."""

from ...games.notify import mail_turn_again
from ...games.store.card_table import CardTable, lock_table
from ...games.store.listing import has_turn, tables_to_move_at
from ...seasons.own_part import fixture_of
from ...storage.quotas import spend_quota
from ...storage.store import Transaction

MOST_TURNS = 3
TIMES_A_DAY = 3
_MOST_LOOKED_AT = 20


def mail_turns_again(tx: Transaction, club_id: str, player_id: str) -> int:
    """Those of this locked player in the club's seasons. Returns how many."""
    found = [it.id for it in tables_to_move_at(tx, player_id, _MOST_LOOKED_AT) if _is_of(tx, it, club_id, player_id)]
    if not 0 < len(found) <= MOST_TURNS or spend_quota(tx, f"club-remails:{player_id}", TIMES_A_DAY):
        return 0
    count = 0
    for table in (lock_table(tx, game_id) for game_id in sorted(found)):
        if has_turn(table, player_id) and (seat := table.find_seat(player_id)) is not None and table.address_for(seat):
            mail_turn_again(tx, table, seat)
            count += 1
    return count


def _is_of(tx: Transaction, table: CardTable, club_id: str, player_id: str) -> bool:
    seat = table.find_seat(player_id)
    fixture = None if seat is None else fixture_of(tx, table, seat)
    return fixture is not None and fixture.season.club_id == club_id
