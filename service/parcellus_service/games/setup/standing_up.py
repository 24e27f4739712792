"""A guest gives up their seat before the deal."""

from datetime import timedelta

from parcellus_engine.rules.course import happen
from parcellus_engine.rules.events import GameCreated, SeatOffered, StoodUp
from parcellus_engine.rules.illegal import SeatResigned
from parcellus_engine.rules.state import Seat

from ...players.player import Player
from ...refusals.games import AgainstTheRules, CreatorCannotStand, GameOver, GameStarted, NoSeatYet, StoodUpTooOften
from ...storage.quotas import spend, tally
from ...storage.store import Transaction
from ..play.chance import shuffle
from ..store import event_log
from ..store.card_table import CardTable, Chair
from ..store.saving import save
from ..talk.messages import forget_talk_of

# Each time mails the creator and keeps the table waiting.
MOST_STANDS = 3
# With a log this long, only a house bot can fill a seat. That bounds what a crowd of accounts can do to a table.
MOST_EVENTS_BEFORE_DEAL = 100
_LONGER_THAN_ANY_WAIT = timedelta(days=730)


def stand_up(tx: Transaction, table: CardTable, seat: int) -> CardTable:
    """A seat from the lobby or a link is offered there again. For any other, the creator is asked."""
    game, player = table.game, table.chairs[seat].player
    if game.over:
        raise GameOver(game.status)
    if game.status != "waiting":
        raise GameStarted("stand")
    if seat == 0:
        raise CreatorCannotStand
    if game.seats[seat].declined:
        return table
    if player is None or not game.seats[seat].accepted:
        raise NoSeatYet
    if game.seats[seat].resigned:
        raise AgainstTheRules(SeatResigned())
    spend(tx, _stands(table, player), MOST_STANDS, _LONGER_THAN_ANY_WAIT)
    forget_talk_of(tx, table, seat)
    first = _how_it_was_offered(tx, table, seat)
    if game.seq < MOST_EVENTS_BEFORE_DEAL and (first.open or first.link):
        # A table has one link at a time.
        offer, chair = first if first.open else Seat(link=game.link or first.link), Chair(None)
    else:
        offer, chair = Seat(player.id, declined=True), Chair(player, last_move=game.seq + 1)
    return save(tx, table, happen(game, StoodUp(seat, offer), shuffle), {seat: chair})


def check_may_sit(tx: Transaction, table: CardTable, player: Player) -> None:
    if table.game.reseated and tally(tx, _stands(table, player)) >= MOST_STANDS:
        raise StoodUpTooOften(MOST_STANDS)


def _how_it_was_offered(tx: Transaction, table: CardTable, seat: int) -> Seat:
    offer = Seat()
    for _seq, _at, event in event_log.entries(tx, table.id):
        if isinstance(event, GameCreated):
            offer = event.seats[seat]
        elif isinstance(event, SeatOffered) and event.seat == seat:
            offer = event.offer
    return offer


def _stands(table: CardTable, player: Player) -> str:
    return f"stood-up:{table.id}:{player.id}"
