"""Games that wait for their seats to be taken."""

from dataclasses import replace

from sqlalchemy import select

from parcellus_engine.rules import events as ev
from parcellus_engine.rules.actions import Accept
from parcellus_engine.rules.course import Outcome, happen
from parcellus_engine.rules.state import SEATS

from ...players.player import Player
from ...refusals.games import AlreadySeated, CreatorsChoice, GameOver, GameStarted, NoOpenSeat, NotCreator, SeatTaken
from ...storage.models import SeatRow
from ...storage.store import Transaction
from ..play.chance import shuffle
from ..store.card_table import CardTable, Chair, load_tables
from ..store.saving import save
from ..submit import Move, submit


def open_tables(tx: Transaction, limit: int) -> list[CardTable]:
    """Those that have waited longest come first."""
    waiting = select(SeatRow.game_id).where(SeatRow.open).order_by(SeatRow.created_at).limit(2 * limit)
    tables = load_tables(tx, list(dict.fromkeys(tx.execute(waiting).scalars()))[:limit])
    # A seat may have been taken between the two reads.
    return [table for table in tables if any(map(table.game.offers, SEATS))]


def join(tx: Transaction, table: CardTable, player: Player) -> CardTable:
    seat = next(filter(table.game.offers, SEATS), None)
    if table.find_seat(player.id) is not None:
        raise AlreadySeated
    if seat is None:
        raise NoOpenSeat
    # An invitation that was hidden from them is their seat, since nobody may hold two.
    if (kept := table.seat_kept_for(player.id)) is not None and (turn := table.game.turns[kept]):
        return submit(tx, table, kept, Move(turn, Accept()))
    joined = happen(table.game, ev.Joined(seat, player=player.id), shuffle)
    return save(tx, table, joined, {seat: Chair(player, at_table_at=tx.now)})


def call_off(tx: Transaction, table: CardTable, by_seat: int) -> CardTable:
    _check_creator_waits(table, by_seat, "call_off")
    return save(tx, table, happen(table.game, ev.GameAbandoned("called_off"), shuffle))


def fill(tx: Transaction, table: CardTable, by_seat: int, level: str, seat: int | None) -> CardTable:
    """With no `seat`, the house bot takes every seat that is empty or unanswered."""
    _check_creator_waits(table, by_seat, "fill")
    empty = [other for other in SEATS if not table.game.seats[other].accepted and seat in (None, other)]
    if not empty:
        raise SeatTaken(seat)
    outcome = Outcome(table.game, ())
    for other in empty:
        outcome = outcome.then(happen(outcome.game, ev.Joined(other, house=level), shuffle))
    creator = replace(table.chairs[by_seat], at_table_at=tx.now)
    return save(tx, table, outcome, {by_seat: creator, **dict.fromkeys(empty, Chair(None))})


def _check_creator_waits(table: CardTable, seat: int, choice: CreatorsChoice) -> None:
    if seat != 0:
        raise NotCreator(choice)
    if table.game.over:
        raise GameOver(table.game.status)
    if table.game.status != "waiting":
        raise GameStarted(choice)
