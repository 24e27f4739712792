"""The one way in: every channel hands a player's action to `submit`."""

from dataclasses import dataclass, replace
from typing import Literal

from parcellus_engine.rules import seating
from parcellus_engine.rules.actions import Action, Pass, Play
from parcellus_engine.rules.cards import Cards
from parcellus_engine.rules.course import Outcome, happen
from parcellus_engine.rules.decide import decide
from parcellus_engine.rules.events import Accepted
from parcellus_engine.rules.illegal import IllegalAction
from parcellus_engine.rules.view import view

from ..refusals.games import AgainstTheRules, GameOver, OrderNotHeld, OrderWithoutPlay, SecondSeat
from ..storage.store import Transaction
from .play.chance import shuffle
from .play.turns import check_repeat
from .store.card_table import CardTable
from .store.saving import save

AnyTime = Literal["resign", "return", "cancel_order"]


@dataclass(frozen=True, slots=True)
class Move:
    """The answer to a turn. `then` is a standing order for the rest of the parcel."""

    turn: int
    action: Action
    then: Cards | None = None


def submit(tx: Transaction, table: CardTable, seat: int, request: Move | AnyTime) -> CardTable:
    """`table` comes from `lock_table`. A repeat changes nothing, so a retry is safe."""
    try:
        return _move(tx, table, seat, request) if isinstance(request, Move) else _any_time(tx, table, seat, request)
    except IllegalAction as illegal:
        raise AgainstTheRules(illegal) from None


def _move(tx: Transaction, table: CardTable, seat: int, move: Move) -> CardTable:
    if table.game.turns[seat] != move.turn:
        check_repeat(tx, table, seat, move.turn, move.action)
        return table
    event = decide(table.game, seat, move.action)
    if move.then is not None:
        _check_order(table, seat, move.action, move.then)
    if isinstance(event, Accepted) and table.chairs[seat].invited:
        event = Accepted(seat, _newly_seated(table, seat))
    tx.moves += 1
    invited = None if isinstance(event, Accepted) else table.chairs[seat].invited
    chair = replace(table.chairs[seat], last_move=table.game.seq + 1, misses=0, order=move.then, invited=invited)
    return save(tx, table, happen(table.game, event, shuffle), {seat: chair})


def _any_time(tx: Transaction, table: CardTable, seat: int, request: AnyTime) -> CardTable:
    game, chair = table.game, table.chairs[seat]
    if game.over:
        raise GameOver(table.game.status)
    if request == "cancel_order":
        return table if chair.order is None else save(tx, table, Outcome(game, ()), {seat: replace(chair, order=None)})
    event = (seating.resign if request == "resign" else seating.come_back)(game, seat)
    if event is None:
        return table
    return save(tx, table, happen(game, event, shuffle), {seat: replace(chair, misses=0)})


def _check_order(table: CardTable, seat: int, action: Action, order: Cards) -> None:
    if not isinstance(action, Play | Pass):
        raise OrderWithoutPlay
    kept = tuple(card for card in view(table.game, seat).hand if Play(card) != action)
    if missing := tuple(card for card in order if card not in kept):
        raise OrderNotHeld(missing, kept)


def _newly_seated(table: CardTable, seat: int) -> str:
    player = table.chairs[seat].player
    if player is None:
        raise ValueError("a seat is accepted by a player")
    if any(chair.player == player for other, chair in enumerate(table.chairs) if other != seat):
        raise SecondSeat
    return player.id
