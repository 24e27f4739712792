"""Carrying out the one command that a reply holds."""

from parcellus_engine.rules.actions import Accept, Decline
from parcellus_engine.rules.state import SEATS

from ...games.account_changes import change_player_in
from ...games.notify import mail_turn_again
from ...games.play.turns import ending_of
from ...games.setup.accepting import holder_of
from ...games.setup.mending import check_creator_waits, fill
from ...games.setup.rematch import rematch
from ...games.setup.standing_up import stand_up
from ...games.store.card_table import load_table
from ...games.submit import submit
from ...players.mutes import mute, unmute
from ...players.names import read_name
from ...players.player import owner_of
from ...players.times import read_time_zone, zone_of_city
from ...refusals.channels import NotYet
from ...refusals.games import GameOver, NoSeatYet, TurnAnswered
from ...refusals.values import BadValue, Invalid
from ...storage.store import Transaction
from ...wording import _
from ..reading.commands import (
    Away,
    ClubKeyword,
    Keyword,
    Mute,
    Rename,
    SetLanguage,
    TypedMove,
    Unclear,
    Word,
    YesOrNo,
    Zone,
    is_for_club,
)
from .make_move import ASK_TO_STAND, go_away, make_move
from .outcomes import Outcome, Question, StoredMove
from .refusal_words import in_words
from .reply import Reply
from .set_language import set_language
from .stop_and_start import is_about_mail, switch_mail

# Once the turn is over, clearer words would not have helped these.
_SECOND_TRIES = ("not_stated", "two_answers", "taken_back", "several_cards", "no_card_fits")


def run_command(tx: Transaction, reply: Reply) -> Outcome | None:
    """None if there is nothing to say. Raises `Refusal`, which undoes whatever was done."""
    about = reply.question.about if reply.question else None
    # These go by address, so they count even when someone else has the seat and nothing of the game may be shown.
    if is_about_mail(reply.reading, about):
        return _switch_mail(tx, reply, about)
    if not reply.seat_token.holds_at(reply.table):
        return Outcome("seat_lost")
    if unclear := reply.reading.unclear:
        return _ask(tx, reply, unclear)
    try:
        return _at_the_table(tx, reply)
    except BadValue as fault:
        raise Invalid.at("reply", fault) from None


def _switch_mail(tx: Transaction, reply: Reply, about: str | None) -> Outcome | None:
    address, table = reply.seat_token.address, reply.table
    outcome = switch_mail(tx, address, reply.reading, about, reply.question_is_fresh)
    # Someone who is only invited has no player, whose chores would mail the turn again.
    started = outcome == Outcome("started") and owner_of(tx, address) is None
    if started and reply.seat_token.holds_at(table) and table.game.turns[reply.seat]:
        mail_turn_again(tx, table, reply.seat)
    return outcome


def _at_the_table(tx: Transaction, reply: Reply) -> Outcome:
    question = reply.question
    match reply.reading.command:
        case TypedMove() as move:
            return make_move(tx, reply, move)
        case YesOrNo(True) if question and question.move:
            return make_move(tx, reply, question.move.typed)
        case YesOrNo(True) if question and question.about == "resign":
            return _resign(tx, reply, confirmed=reply.question_is_fresh)
        case YesOrNo(True) if question and question.about == "stand":
            stand_up(tx, reply.table, reply.seat)
            return Outcome("stood_up")
        case YesOrNo(True) if question and question.about == "fill":
            # A yes must not put out someone who was invited after the question.
            changed = reply.table.game.seq != question.seq
            return Outcome("table_changed") if changed else _seat_the_house(tx, reply, question.seats)
        case Word(word):
            return _word(tx, reply, word)
        case Rename(typed):
            return Outcome("renamed", name=change_player_in(tx, reply.own_player.id, {"name": read_name(typed)}).name)
        case Zone(typed):
            change_player_in(
                tx, reply.own_player.id, {"time_zone": (zone := read_time_zone(zone_of_city(typed) or typed))}
            )
            return Outcome("zone_set", name=zone)
        case SetLanguage(typed):
            player = holder_of(tx, reply.table, reply.seat_token)
            return Outcome("language_set", name=set_language(tx, player, reply.seat_token.address, typed))
        case Away() as away:
            return Outcome("away", away_until=go_away(tx, reply.own_player, away))
        case Mute(name, on=True):
            return Outcome("muted", name=mute(tx, reply.own_player.id, name).name)
        case Mute(name):
            return Outcome("unmuted", name=unmute(tx, reply.own_player.id, name).name)
    return Outcome("no_move", question=_name_if_still_wanted(reply))


def _ask(tx: Transaction, reply: Reply, unclear: Unclear) -> Outcome:
    question, likely = _name_if_still_wanted(reply), unclear.likely
    if unclear.doubt == "may_resign" and _can_resign(reply):
        question = Question("stand" if _can_stand(reply) else "resign")
    elif likely and reply.turn_is_open and not isinstance(likely.action, Accept | Decline):
        question = Question("move", StoredMove.of(likely))
    late = reply.seat_token.turn is not None and not reply.turn_is_open
    made = _move_made(tx, reply) if late and unclear.doubt in _SECOND_TRIES else ""
    return Outcome("unclear", doubt=unclear.doubt, words=unclear.words, late=late, refusal=made, question=question)


def _move_made(tx: Transaction, reply: Reply) -> str:
    turn = reply.seat_token.turn
    ending = ending_of(tx, reply.table, reply.seat, turn) if turn and reply.table.game.deal else None
    return in_words(ending) if isinstance(ending, TurnAnswered) else ""


def _name_if_still_wanted(reply: Reply) -> Question | None:
    asked = reply.question is not None and reply.question.about == "name"
    return reply.question if asked and reply.player and reply.player.needs_name else None


def _word(tx: Transaction, reply: Reply, word: Keyword | ClubKeyword) -> Outcome:
    match word:
        case "status" | "help":
            return Outcome(word)
        case "games":
            return Outcome("games" if reply.player else "status")
        case "back":
            return _back(tx, reply)
        case "again":
            status = rematch(tx, reply.table, reply.seat, by_mail=True).game.status
            return Outcome(
                "rematch_asked" if status == "waiting" else "rematch_begun" if status == "playing" else "rematch_over"
            )
        case "cancel":
            submit(tx, reply.table, reply.seat, "cancel_order", by_mail=True)
            return Outcome("no_order" if reply.table.chairs[reply.seat].order is None else "order_cancelled")
        case "bots":
            return _bots(tx, reply)
        case "stand" if not reply.table.game.seats[reply.seat].accepted:
            raise NoSeatYet
        case "stand":
            return _resign(tx, reply, confirmed=False)
        case "resign":
            # It cannot be undone, so an old mail lying about must not be enough.
            asked = reply.question == Question("resign") and reply.question_is_fresh
            return _resign(tx, reply, confirmed=reply.turn_is_open or asked)
    if is_for_club(word):
        # A member's request does not come this far.
        raise NotYet(_("You are no longer in the club whose season this game was dealt for."))
    raise ValueError(f"{word} is not for a table")


def _back(tx: Transaction, reply: Reply) -> Outcome:
    player, stood_in_for = reply.own_player, reply.table.game.seats[reply.seat].stand_in
    was_away = player.away_at(tx.now)
    if was_away:
        change_player_in(tx, player.id, {"away_until": None})
    if was_away and (reply.table.game.over or not stood_in_for):
        return Outcome("clocks_back")
    submit(tx, load_table(tx, reply.table.id), reply.seat, "return", by_mail=True)
    return Outcome("seat_back" if stood_in_for else "never_gone")


def _can_resign(reply: Reply) -> bool:
    game = reply.table.game
    return not game.over and game.seats[reply.seat].accepted and not game.seats[reply.seat].resigned


def _can_stand(reply: Reply) -> bool:
    return _can_resign(reply) and reply.table.game.status == "waiting" and reply.seat != 0


def _bots(tx: Transaction, reply: Reply) -> Outcome:
    """Seats that nobody may still take go at once. For any other it asks first."""
    table = reply.table
    check_creator_waits(table, reply.seat, "fill")
    free = tuple(seat for seat in SEATS if not table.game.seats[seat].accepted)
    if lost := tuple(seat for seat in free if table.game.seats[seat].declined or table.chairs[seat].undelivered):
        return _seat_the_house(tx, reply, lost)
    return Outcome("may_fill", question=Question("fill", seats=free, seq=table.game.seq))


def _seat_the_house(tx: Transaction, reply: Reply, seats: tuple[int, ...]) -> Outcome:
    fill(tx, reply.table, reply.seat, "house:medium", seats[0] if len(seats) == 1 else None, by_mail=True)
    return Outcome("filled")


def _resign(tx: Transaction, reply: Reply, confirmed: bool) -> Outcome:
    game = reply.table.game
    if game.over:
        raise GameOver(game.status)
    if _can_stand(reply):
        return ASK_TO_STAND
    if not confirmed and _can_resign(reply):
        return Outcome("unclear", doubt="may_resign", question=Question("resign"))
    submit(tx, reply.table, reply.seat, "resign", by_mail=True)
    return Outcome("resigned" if game.seats[reply.seat].accepted else "declined")
