"""Carrying out the one command that a reply to a club's mail holds."""

from parcellus_engine.rules.actions import Accept, Decline, Give, Pass, Play

from ...clubs.answering import Standing, accept, decline, standing_of
from ...clubs.membership import leave_club
from ...clubs.tokens import ClubToken
from ...games.account_changes import change_player_in
from ...players.mailboxes import mailbox_of
from ...players.names import read_name
from ...players.player import Player
from ...refusals.channels import NotYet
from ...refusals.values import BadValue, Invalid
from ...storage.store import Transaction
from ...wording import _
from ..reading.commands import Away, Reading, Rename, SetLanguage, TypedMove, Word, YesOrNo, is_for_club
from .club_outcomes import ClubOutcome
from .make_move import go_away
from .member_requests import run_member_request
from .outcomes import Outcome
from .reply import QUESTION_LIFETIME
from .set_language import set_language
from .stop_and_start import is_about_mail, switch_mail
from .turns_again import mail_turns_again


def run_club_command(
    tx: Transaction, token: ClubToken, reading: Reading, typed: str, sender_name: str | None
) -> ClubOutcome | Outcome | None:
    """`typed` is an excerpt of the reply. None if there is nothing to say. Raises `Refusal`."""
    fresh = tx.now - token.created_at < QUESTION_LIFETIME
    if is_about_mail(reading, token.question):
        return switch_mail(tx, token.address, reading, token.question, fresh)
    if reading.command == Word("help"):
        return ClubOutcome("help")
    if reading == Reading() and token.question in (None, "name"):
        # A bare thanks needs no answer, unless it leaves something undone.
        return None
    standing = standing_of(tx, token.club_id, token.address)
    if standing.refusal:
        raise standing.refusal
    if isinstance(reading.command, SetLanguage):
        return ClubOutcome("language_set", name=set_language(tx, standing.player, token.address, reading.command.typed))
    if standing.state == "member" and standing.player:
        done = _as_member(tx, token, standing.player, reading, token.question == "leave" and fresh)
    else:
        done = _as_guest(tx, token, standing, reading, sender_name)
    blank = reading.unclear is not None and reading.unclear.doubt == "blank"
    return done or ClubOutcome("unclear" if typed or blank else "unchanged", words=typed, topic=reading.topic)


def _as_guest(
    tx: Transaction, token: ClubToken, standing: Standing, reading: Reading, sender_name: str | None
) -> ClubOutcome | None:
    match reading.command:
        case TypedMove(Accept()):
            if standing.player is None and mailbox_of(tx, token.address).stopped:
                raise NotYet(_("You have turned mail off, so your cards could not reach you."))
            joined = accept(tx, token, sender_name)
            return ClubOutcome("joined", name=joined.player.name if joined.newcomer else "")
        case TypedMove(Decline()) if standing.state == "open":
            decline(tx, token)
            return ClubOutcome("declined")
    return None


def _as_member(
    tx: Transaction, token: ClubToken, player: Player, reading: Reading, asked_to_leave: bool
) -> ClubOutcome | None:
    command, club_id = reading.command, token.club_id
    match command:
        case Word(word) if word != "leave" and is_for_club(word):
            return run_member_request(tx, club_id, player.id, word)
        case Word("games" | "status"):
            return ClubOutcome("games")
        case TypedMove(Give() | Play() | Pass()):
            return ClubOutcome("not_a_game", turns=mail_turns_again(tx, club_id, player.id))
        case None if reading.topic == "move" and (turns := mail_turns_again(tx, club_id, player.id)):
            return ClubOutcome("not_a_game", turns=turns)
        case Word("back") if player.away_at(tx.now):
            change_player_in(tx, player.id, {"away_until": None})
            return ClubOutcome("clocks_back")
        case Word("again" | "back" | "cancel"):
            return ClubOutcome("not_a_game")
    try:
        if isinstance(command, Rename):
            return ClubOutcome("renamed", name=change_player_in(tx, player.id, {"name": read_name(command.name)}).name)
        if isinstance(command, Away):
            return ClubOutcome("away", away_until=go_away(tx, player, command))
    except BadValue as fault:
        raise Invalid.at("reply", fault) from None
    wants_out = command == Word("leave") or (command, token.question) == (YesOrNo(True), "leave")
    # Only the organiser can let them in again, so an old mail lying about must not be enough.
    if wants_out and asked_to_leave:
        leave_club(tx, club_id, player.id)
        return ClubOutcome("left")
    if wants_out or command == Word("resign") or (reading.unclear and reading.unclear.doubt == "may_resign"):
        return run_member_request(tx, club_id, player.id, "leave")
    return None
