"""A reply that answers a turn."""

from datetime import timedelta

from parcellus_engine.rules.actions import Accept, Decline

from ...games.seat_tokens import SeatToken
from ...games.setup.accepting import accept, holder_of
from ...games.store.card_table import CardTable
from ...games.submit import Move, submit
from ...players.mailboxes import mailbox_of
from ...refusals.channels import NoTurnNamed, NotYet
from ...refusals.games import GameOver
from ...storage.quotas import spend
from ...storage.store import Transaction
from ...wording import _
from ..letters.answers import Answer
from ..letters.deeds import deed
from ..reading.commands import TypedMove

_LONGER_THAN_ANY_GAME = timedelta(days=3650)


def make_move(
    tx: Transaction, table: CardTable, seat_token: SeatToken, typed: TypedMove, sender_name: str | None
) -> Answer | None:
    if seat_token.turn is None and table.game.over:
        raise GameOver(table.game.status)
    if seat_token.turn is None:
        raise NoTurnNamed(_("The mail that you replied to was not about a turn, so it cannot carry a move."))
    seat, move = seat_token.seat, Move(seat_token.turn, typed.action, typed.then)
    if table.game.turns[seat] != move.turn:
        submit(tx, table, seat, move)
        says = [f"That move was made already: you {deed(move.action)}."]
        return Answer("That turn is over", says, shows_game=True, failed=True)
    if isinstance(move.action, Accept):
        if holder_of(tx, table, seat_token) is None and mailbox_of(tx, seat_token.address).stopped:
            raise NotYet(_("You have turned mail off, so your cards could not reach you."))
        return _accept(tx, table, seat_token, move, sender_name)
    submit(tx, table, seat, move)
    if isinstance(move.action, Decline):
        return Answer("You have declined", ["The game is off, and the others have been told."])
    if spend(tx, f"acknowledged:{table.id}:{seat}", 1, _LONGER_THAN_ANY_GAME):
        return None
    later = "From now on we will not answer each move: the mail for your next turn shows what came of it."
    return Answer("Got it", [f"You {deed(move.action)}{'' if move.then is None else ', and left an order'}.", later])


def _accept(tx: Transaction, table: CardTable, seat_token: SeatToken, move: Move, sender_name: str | None) -> Answer:
    table, player = accept(tx, table, seat_token, move.turn, sender_name)
    when = "is on its way" if table.game.status == "playing" else "follows once every seat is taken"
    says = [
        f"You have joined the game. The mail with your first cards {when}.",
        f"You are called {player.name} here. To change that, reply (name Sam), or whatever you like.",
    ]
    return Answer("You are in", says)
