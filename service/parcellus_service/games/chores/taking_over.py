"""What a guest's joining a player does in one game, which is locked. Only the seats' rows change hands."""

from contextlib import suppress

from sqlalchemy import bindparam, exists, update
from sqlalchemy.orm import aliased

from ...players.chores import Chore
from ...refusals.games import GameDamaged
from ...storage.batches import update_some
from ...storage.models import GameRow, MessageRow, ReviewRow, SeatRow, TalkReceiptRow
from ...storage.store import Transaction
from ...storage.wakeups import game_topic, player_topic
from ..notify import call_webhook_for_turn, mail_turn_again
from ..store.card_table import CardTable, load_table
from ..store.ladder_tables import mark_again
from .leaving import give_up
from .turns import follow_absence

_OTHER = aliased(SeatRow)
# In a game that is over and had them both, the player has a seat already, and the guest's keeps its name.
_HAND_OVER = (
    update(SeatRow)
    .where(SeatRow.game_id == bindparam("game"), SeatRow.player_id == bindparam("guest"))
    .where(~exists().where(_OTHER.game_id == SeatRow.game_id, _OTHER.player_id == bindparam("player")))
    .values(player_id=bindparam("player"))
    .returning(SeatRow.seat, SeatRow.turn, SeatRow.status)
)
_RETITLE = update(GameRow).filter_by(id=bindparam("game"), title_by=bindparam("guest"))


def take_seat(tx: Transaction, chore: Chore, game_id: str) -> None:
    """The player is told of a turn that is now theirs, and its clock goes by their absence."""
    who = {"game": game_id, "guest": chore.subject, "player": chore.player_id}
    if (taken := tx.execute(_HAND_OVER, who).first()) is None:
        _leave_one_seat(tx, load_table(tx, game_id), chore.subject, chore.player_id)
        taken = tx.execute(_HAND_OVER, who).first()
    if taken and taken.status == "waiting":
        # One of the two may be a bot, and the other a person.
        with suppress(GameDamaged):
            mark_again(tx, load_table(tx, game_id))
    if taken and taken.turn is not None:
        with suppress(GameDamaged):
            table = load_table(tx, game_id)
            if not table.hides(taken.seat):
                follow_absence(tx, table, taken.seat)
                mail_turn_again(tx, table, taken.seat)
                call_webhook_for_turn(tx, table, taken.seat)
    tx.wake(game_topic(game_id))
    tx.wake(player_topic(chore.player_id))


def _leave_one_seat(tx: Transaction, table: CardTable, guest_id: str, player_id: str) -> None:
    """If both have one at a table that is not over, one that was turned down is let go."""
    guests, players = table.seat_kept_for(guest_id), table.seat_kept_for(player_id)
    if table.game.over or guests is None or players is None:
        return
    for seat in (guests, players):
        if table.game.seats[seat].declined and (sitter := table.chairs[seat].player):
            let_go = {"player_id": None, "invited_as": table.chairs[seat].invited_as or sitter.name}
            tx.execute(update(SeatRow).filter_by(game_id=table.id, seat=seat).values(let_go))
            return
    # The player has got their seat since the two were joined. Nobody can play the guest's any more.
    give_up(tx, table, guests)


def take_title(tx: Transaction, chore: Chore, game_id: str) -> None:
    tx.execute(_RETITLE, {"game": game_id, "guest": chore.subject, "title_by": chore.player_id})


def take_some_talk(tx: Transaction, chore: Chore) -> bool:
    """And reviews, which likewise need no game's lock."""
    return any(
        update_some(tx, model, model.player_id == chore.subject, player_id=chore.player_id)
        for model in (MessageRow, TalkReceiptRow, ReviewRow)
    )
