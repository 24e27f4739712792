"""Playing again with the same players and rules."""

from dataclasses import replace

from sqlalchemy import update

from parcellus_engine.rules.actions import Decline
from parcellus_engine.rules.state import Seat

from ...players.player import hold_player
from ...refusals.games import NoRematch, RematchTooEarly
from ...refusals.players import PlayerGone
from ...storage.models import GameRow
from ...storage.store import Transaction
from ...storage.wakeups import game_topic
from ..store.card_table import CardTable, Chair, lock_table
from ..submit import Move, submit
from ..talk.titles import hand_down
from .accepting import take_seat
from .creation import Proposal, start_game
from .offers import Place


def rematch(
    tx: Transaction, table: CardTable, seat: int, *, only_joining: bool = False, by_mail: bool = False
) -> CardTable:
    """The first to ask makes the game and invites the others. For them, asking too is accepting.

    One that never came about does not stand in the way of another, but for someone who is `only_joining`.
    """
    game, asker = table.game, table.known_player(seat)
    if asker is None:
        raise NoRematch("never_seated")
    if not game.over:
        raise RematchTooEarly
    if table.rematch and ((asked := lock_table(tx, table.rematch)).game.deal or not asked.game.over):
        # Whoever asks wants this game, even if a player whom they have muted asked first.
        if (kept := asked.seat_kept_for(asker.id)) is None:
            raise NoRematch("seat_given_away")
        return asked if asked.game.over else take_seat(tx, asked, kept, asker, by_mail=by_mail)
    if only_joining:
        raise NoRematch("called_off")
    if not hold_player(tx, asker.id):
        raise PlayerGone
    # Everyone keeps their neighbours.
    mine = Place(Seat(asker.id, accepted=True), Chair(asker, at_table_at=None if by_mail else tx.now))
    places = [mine, *(_same_place(tx, table, (seat + step) % 3) for step in (1, 2))]
    terms = Proposal((), game.rules, game.turn_seconds, on_decline=game.on_decline, rated=game.rated)
    new = start_game(tx, places, terms)
    tx.execute(update(GameRow).where(GameRow.id == table.id).values(rematch=new.id))
    tx.execute(update(GameRow).where(GameRow.id == new.id).values(rematch_of=table.id))
    tx.wake(game_topic(table.id))
    return hand_down(tx, table, replace(new, rematch_of=table.id))


def decline_rematch(tx: Transaction, table: CardTable, seat: int) -> None:
    """From the table of the game before. With no open invitation to it, there is nothing to do."""
    if table.rematch and (player := table.known_player(seat)):
        asked = lock_table(tx, table.rematch)
        mine = asked.seat_kept_for(player.id)
        if mine is not None and asked.game.status == "waiting" and (turn := asked.game.turns[mine]):
            submit(tx, asked, mine, Move(turn, Decline()))


def _same_place(tx: Transaction, table: CardTable, seat: int) -> Place:
    if house := table.game.seats[seat].house:
        return Place(Seat(house=house, accepted=True), Chair(None))
    player = table.known_player(seat)
    if player is None or not hold_player(tx, player.id):
        raise NoRematch("player_left" if player else "seat_empty")
    return Place(Seat(player.id), Chair(player))
