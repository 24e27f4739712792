"""Tying a letter to its kind of notice. Each decorator finds what its letters draw on, at the moment of sending."""

from collections.abc import Callable
from typing import Any, TypeVar

from ...addresses import address_key
from ...clubs.answering import standing_of
from ...clubs.notify import ClubNotice
from ...games.clocks.extensions import make_up_for_mail
from ...games.notify import SeatNotice
from ...games.store.card_table import load_table
from ...notices.claims import Notice
from ...notices.kinds import NoticeKind
from ...players.player import owner_of
from ...storage.store import Transaction
from .club_scene import ClubScene, club_scene_for
from .letter import Letter
from .scene import Scene, scene_for

Kind = TypeVar("Kind", bound=NoticeKind)
OfSeat = TypeVar("OfSeat", bound=SeatNotice)
OfClub = TypeVar("OfClub", bound=ClubNotice)

# None for a notice that has lost its point.
Write = Callable[[Transaction, Notice, Kind], Letter | None]
WriteToSeat = Callable[[Scene, OfSeat], Letter | None]
WriteToMember = Callable[[ClubScene, OfClub], Letter | None]

LETTERS: dict[type[NoticeKind], Write[Any]] = {}


def letter(kind: type[Kind]) -> Callable[[Write[Kind]], Write[Kind]]:
    def declare(write: Write[Kind]) -> Write[Kind]:
        LETTERS[kind] = write
        return write

    return declare


def seat_letter(kind: type[OfSeat], of_open_turn: bool = False) -> Callable[[WriteToSeat[OfSeat]], WriteToSeat[OfSeat]]:
    """For a letter about a game. It is written only if it is still true, and for the seat's address.

    With `of_open_turn`, a reply to it can move in whichever turn is open when it is sent.
    """

    def declare(write: WriteToSeat[OfSeat]) -> WriteToSeat[OfSeat]:
        @letter(kind)
        def if_current(tx: Transaction, notice: Notice, details: OfSeat) -> Letter | None:
            game_id, seat = notice.place
            table = load_table(tx, game_id)
            address = table.address_for(seat)
            if not address or address_key(address) != address_key(notice.address):
                return None
            if details.is_stale(table.game, seat, notice.turn):
                return None
            if details.holds_clock and make_up_for_mail(tx, table, seat, notice.created_at):
                table = load_table(tx, game_id)
            turn = table.game.turns[seat] if of_open_turn else notice.turn
            return write(scene_for(tx, table, seat, notice.address, turn), details)

        return write

    return declare


def club_letter(kind: type[OfClub]) -> Callable[[WriteToMember[OfClub]], WriteToMember[OfClub]]:
    """For a letter about a club. It is written only while its reader is a member, and takes mail at that address."""

    def declare(write: WriteToMember[OfClub]) -> WriteToMember[OfClub]:
        @letter(kind)
        def if_current(tx: Transaction, notice: Notice, details: OfClub) -> Letter | None:
            player = owner_of(tx, notice.address, hold=True)
            if player is None or not player.mail_to or notice.player_id not in (None, player.id):
                return None
            standing = standing_of(tx, details.club_id, notice.address)
            if standing.club is None or (standing.state == "member") != details.to_member:
                return None
            return write(club_scene_for(tx, notice, details.club_id, standing), details)

        return write

    return declare
