"""Carrying out the one command that a reply holds, and finding what to say to it."""

from dataclasses import replace

from ...games.account_changes import change_player_in
from ...games.seat_tokens import SeatToken
from ...games.setup.rematch import rematch
from ...games.store.card_table import CardTable
from ...games.submit import submit
from ...players.mailboxes import register_mailbox, stop_mail
from ...players.names import read_name
from ...players.player import Player
from ...refusals import Refusal
from ...refusals.channels import NoTurnNamed, NotYet
from ...refusals.games import GameOver
from ...refusals.values import BadValue, Invalid
from ...storage.store import Transaction
from ...wording import _
from ...wording.formats import long_moment
from ...wording.refusals import explain, explain_fields
from ..letters.answers import Answer
from ..reading.commands import Away, Command, Keyword, Rename, TypedMove, Unclear, Word
from .make_move import make_move

_TITLES = {"turn_over": "That turn is over", "game_over": "That game is over"}


def run_command(
    tx: Transaction, table: CardTable, seat_token: SeatToken, command: Command | Unclear, sender_name: str | None
) -> Answer | None:
    """Raises `Refusal`, which undoes whatever was done."""
    if not seat_token.holds_at(table):
        # A house bot has the seat now, so nothing of the game may be shown. But `stop` always counts.
        too_late = Answer("The game went on without you", ["Your seat was given to a house bot."], failed=True)
        answer = _stop(tx, table, seat_token) if command == Word("stop") else too_late
        return answer and replace(answer, seatless=True)
    match command:
        case Unclear(why, typed):
            read = [f"We read: [{typed}]"] if typed else []
            late = seat_token.turn is not None and table.game.turns[seat_token.seat] != seat_token.turn
            over = ["The turn in the mail that you replied to is over."] if late else []
            return Answer("Nothing was played", [why, *read, *over], shows_game=True, failed=True)
        case TypedMove():
            return make_move(tx, table, seat_token, command, sender_name)
        case Word(word):
            return _word(tx, table, seat_token, word)
        case Rename(name):
            return _rename(tx, _player(table, seat_token), name)
        case Away(span):
            until = tx.now + span
            player = change_player_in(tx, _player(table, seat_token).id, {"away_until": until})
            says = [
                f"Your clocks are held until {long_moment(until, player.time_zone)}, and then you have a whole turn."
            ]
            return Answer("Enjoy the break", [*says, "The others can see this. You may still move whenever you like."])


def refused(refusal: Refusal) -> Answer:
    says = [" ".join(said) for said in explain_fields(refusal).values()] or [explain(refusal)]
    return Answer(_TITLES.get(refusal.code, "Nothing was done"), says, shows_game=True, failed=True)


def _word(tx: Transaction, table: CardTable, seat_token: SeatToken, word: Keyword) -> Answer | None:
    match word:
        case "status":
            return Answer("The game so far", [], shows_game=True)
        case "help":
            return Answer("How to play", [], shows_game=True, shows_rules=True)
        case "stop":
            return _stop(tx, table, seat_token)
        case "back":
            return _back(tx, table, seat_token)
        case "again":
            _player(table, seat_token)
            return _again(rematch(tx, table, seat_token.seat))
        case "cancel":
            submit(tx, table, seat_token.seat, "cancel_order")
            if table.chairs[seat_token.seat].order is None:
                return Answer("Nothing was changed", ["You do not have a standing order here."], shows_game=True)
            return Answer("Your order is cancelled", ["We will ask you at your next turn."], shows_game=True)
        case "resign":
            return _resign(tx, table, seat_token)


def _stop(tx: Transaction, table: CardTable, seat_token: SeatToken) -> Answer | None:
    mailbox = register_mailbox(tx, seat_token.address)
    if mailbox.stopped:
        return None
    stop_mail(tx, mailbox)
    says = ["This is our last mail to this address."]
    if table.chairs[seat_token.seat].player is None:
        says.append("You will not be seated in this game, and we will not invite you to another.")
    else:
        says += [
            "Your open games go on. When your time runs out a stand-in moves for you, and after two turns in a row it "
            "takes over, so the others can finish. Invitations lapse after 7 days.",
            "In a game without deadlines, the others will wait. To free them, reply (resign) to its last turn mail.",
            f"To get mail once more, log in at {tx.settings.public_url} with this address and turn mail on. "
            "We will send a code to confirm it.",
        ]
    return Answer("Mail is turned off", says, farewell=True)


def _back(tx: Transaction, table: CardTable, seat_token: SeatToken) -> Answer:
    player = _player(table, seat_token)
    submit(tx, table, seat_token.seat, "return")
    if table.game.seats[seat_token.seat].stand_in:
        return Answer("You have your seat", ["The stand-in has stepped down. We will write when it is your turn."])
    if player.away_at(tx.now):
        change_player_in(tx, player.id, {"away_until": None})
        return Answer("Good to see you", ["Your clocks are running once more."], shows_game=True)
    return Answer("You have your seat", ["It was yours all along."], shows_game=True)


def _again(new: CardTable) -> Answer:
    says = {
        "waiting": "The others are invited. Your first cards follow once they have joined.",
        "playing": "The rematch has begun. We will write when it is your turn.",
    }
    return Answer("One more game", [says.get(new.game.status, f"There was a rematch, and it is {new.game.status}.")])


def _resign(tx: Transaction, table: CardTable, seat_token: SeatToken) -> Answer:
    if table.game.over:
        raise GameOver(table.game.status)
    # It cannot be undone, so an old mail lying about must not be enough.
    if seat_token.turn is None or table.game.turns[seat_token.seat] != seat_token.turn:
        raise NoTurnNamed(_("To leave the game, reply to the mail of a turn that is still open."))
    if submit(tx, table, seat_token.seat, "resign").game.status == "abandoned":
        return Answer("You have resigned", ["The game is off."])
    return Answer("You have resigned", ["A stand-in has your seat for good, so that the others can finish."])


def _rename(tx: Transaction, player: Player, typed: str) -> Answer:
    try:
        name = read_name(typed)
    except BadValue as error:
        raise Invalid.at("name", error) from None
    change_player_in(tx, player.id, {"name": name})
    return Answer("You are renamed", [f"You are now called {name}."], shows_game=True)


def _player(table: CardTable, seat_token: SeatToken) -> Player:
    if player := table.chairs[seat_token.seat].player:
        return player
    raise NotYet(_("That is for players, so first join the game."))
