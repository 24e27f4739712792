"""The one way in: every channel hands a player's action to `submit`."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from parcellus_engine.rules import seating
from parcellus_engine.rules.actions import Action, Pass, Play
from parcellus_engine.rules.cards import Cards
from parcellus_engine.rules.course import Outcome, happen
from parcellus_engine.rules.decide import decide
from parcellus_engine.rules.events import Accepted, Declined
from parcellus_engine.rules.illegal import IllegalAction
from parcellus_engine.rules.view import view

from ..refusals.games import AgainstTheRules, GameOver, OrderNotHeld, OrderWithoutPlay, SecondSeat
from ..refusals.values import Invalid, TakeWithoutOrder
from ..storage.store import Transaction
from .play.chance import shuffle
from .play.turns import check_repeat
from .store.card_table import CardTable
from .store.saving import save

AnyTime = Literal["resign", "return", "cancel_order"]


@dataclass(frozen=True, slots=True)
class Move:
    """The answer to a turn. `then` is a standing order for the rest of the parcel, which may `take` it when it can."""

    turn: int
    action: Action
    then: Cards | None = None
    take: bool = False


def submit(
    tx: Transaction, table: CardTable, seat: int, request: Move | AnyTime, *, by_mail: bool = False
) -> CardTable:
    """`table` comes from `lock_table`. A repeat changes nothing, so a retry is safe."""
    at_table_at = None if by_mail or table.chairs[seat].player is None else tx.now
    try:
        if isinstance(request, Move):
            return _move(tx, table, seat, request, at_table_at)
        return _any_time(tx, table, seat, request, at_table_at)
    except IllegalAction as illegal:
        raise AgainstTheRules(illegal) from None


def _move(tx: Transaction, table: CardTable, seat: int, move: Move, at_table_at: datetime | None) -> CardTable:
    if move.take and move.then is None:
        raise Invalid.at("take", TakeWithoutOrder())
    if table.game.turns[seat] != move.turn:
        check_repeat(tx, table, seat, move.turn, move.action)
        return table
    event = decide(table.game, seat, move.action)
    if move.then is not None:
        _check_order(table, seat, move.action, move.then)
    if isinstance(event, Accepted):
        event = _naming_the_player(table, seat)
    tx.moves += 1
    invited = None if isinstance(event, Accepted) else table.chairs[seat].invited
    chair = replace(
        table.chairs[seat],
        last_move=table.game.seq + 1,
        misses=0,
        order=move.then,
        order_takes=move.take,
        at_table_at=at_table_at,
        invited=invited,
    )
    return save(tx, table, happen(table.game, event, shuffle), {seat: chair})


def _any_time(
    tx: Transaction, table: CardTable, seat: int, request: AnyTime, at_table_at: datetime | None
) -> CardTable:
    game, chair = table.game, table.chairs[seat]
    if game.over:
        raise GameOver(table.game.status)
    if request == "cancel_order":
        return table if chair.order is None else save(tx, table, Outcome(game, ()), {seat: chair.without_order()})
    event = (seating.resign if request == "resign" else seating.come_back)(game, seat)
    if event is None:
        return table
    if isinstance(event, Declined):
        chair = replace(chair, last_move=game.seq + 1)
    return save(tx, table, happen(game, event, shuffle), {seat: replace(chair, misses=0, at_table_at=at_table_at)})


def _check_order(table: CardTable, seat: int, action: Action, order: Cards) -> None:
    if not isinstance(action, Play | Pass):
        raise OrderWithoutPlay
    kept = tuple(card for card in view(table.game, seat).hand if Play(card) != action)
    if missing := tuple(card for card in order if card not in kept):
        raise OrderNotHeld(missing, kept)


def _naming_the_player(table: CardTable, seat: int) -> Accepted:
    """An invitation may be taken up by another player than the log has for it, or it may have had none."""
    player = table.chairs[seat].player
    if player is None:
        raise ValueError("a seat is accepted by a player")
    if any(chair.player == player for other, chair in enumerate(table.chairs) if other != seat):
        raise SecondSeat
    return Accepted(seat, None if player.id == table.game.seats[seat].player else player.id)
