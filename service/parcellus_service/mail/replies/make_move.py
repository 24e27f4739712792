"""A reply that answers a turn."""

from datetime import datetime

from msgspec.structs import replace

from parcellus_engine.rules.actions import Accept, Decline

from ...games.account_changes import change_player_in
from ...games.play.auto_moves import auto_order
from ...games.setup.accepting import accept, holder_of
from ...games.submit import Move, submit
from ...games.views.game_view import game_view
from ...games.views.viewer import Viewer
from ...players.mailboxes import mailbox_of
from ...players.player import Player
from ...refusals.channels import NoTurnNamed, NotYet
from ...refusals.games import GameOver
from ...storage.store import Transaction
from ...wording import _
from ..reading.commands import Away, TypedMove
from .outcomes import Outcome, Question, StoredMove
from .reply import Reply

ASK_TO_STAND = Outcome("unclear", doubt="may_resign", question=Question("stand"))


def make_move(tx: Transaction, reply: Reply, typed: TypedMove) -> Outcome:
    table, turn = reply.table, reply.seat_token.turn
    if (
        isinstance(typed.action, Accept | Decline)
        and not reply.turn_is_open
        and (again := _answer_again(tx, reply, typed))
    ):
        return again
    if turn is None and table.game.over:
        raise GameOver(table.game.status)
    if turn is None:
        raise NoTurnNamed(_("The mail that you replied to was not about a turn, so it cannot carry a move."))
    if not reply.turn_is_open:
        # This refuses any other move than the one that was made.
        submit(tx, table, reply.seat, Move(turn, typed.action), by_mail=True)
        return Outcome("moved_already", StoredMove.of(TypedMove(typed.action)))
    if isinstance(typed.action, Accept) and table.game.deal is None:
        outcome, player = _join(tx, reply)
    else:
        then = auto_order(game_view(table, Viewer(reply.seat)).own.hand, typed.action) if typed.auto else typed.then
        submit(tx, table, reply.seat, Move(turn, typed.action, then, take=typed.auto), by_mail=True)
        made = StoredMove.of(TypedMove(typed.action, then, typed.auto))
        outcome, player = Outcome("declined" if isinstance(typed.action, Decline) else "moved", made), reply.player
    away = reply.reading.away
    return replace(outcome, away_until=go_away(tx, player, away)) if away and player else outcome


def _answer_again(tx: Transaction, reply: Reply, typed: TypedMove) -> Outcome | None:
    """A yes or no that comes after the first, for people change their minds. An "ok" is not read as one."""
    game, yes = reply.table.game, isinstance(typed.action, Accept)
    sitter = game.seats[reply.seat]
    if game.status == "abandoned" and game.deal is None and game.reseated:
        raise GameOver(game.status)
    if game.status == "playing" and game.reseated and reply.seat_token.turn and yes and not sitter.resigned:
        return Outcome("in_already")
    if game.status != "waiting" or sitter.resigned or sitter.invited:
        return None
    if reply.seat == 0:
        raise NoTurnNamed(_("The mail that you replied to did not ask for a yes or a no."))
    if sitter.declined:
        return _join(tx, reply)[0] if yes else Outcome("out_already")
    return Outcome("in_already") if yes else ASK_TO_STAND


def go_away(tx: Transaction, player: Player, away: Away) -> datetime:
    change_player_in(tx, player.id, {"away_until": tx.now + away.span})
    return tx.now + away.span


def _join(tx: Transaction, reply: Reply) -> tuple[Outcome, Player | None]:
    table, seat_token = reply.table, reply.seat_token
    newcomer = holder_of(tx, table, seat_token) is None
    if newcomer and mailbox_of(tx, seat_token.address).stopped:
        raise NotYet(_("You have turned mail off, so your cards could not reach you."))
    player = accept(tx, table, seat_token, reply.sender_name, by_mail=True)[1]
    question = Question("name") if player.needs_name else None
    return Outcome("joined", name=player.name if newcomer else "", question=question), player
