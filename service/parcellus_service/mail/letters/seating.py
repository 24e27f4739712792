"""The letters of a table that waits: to its creator, and to someone whose invitation has ended."""

import msgspec

from parcellus_engine.rules.state import SEATS

from ...addresses import address_key
from ...games.clocks.timeouts import StillWaiting
from ...games.notify import InvitationEnded, SeatToFill
from ...games.store.card_table import CardTable, load_table
from ...notices.claims import Notice
from ...storage.store import Transaction
from ...wording import _, ngettext, npgettext
from ...wording.seats import player_name
from ..replies.outcomes import Question
from .asking import seats_to_be_taken
from .declaring import letter, seat_letter
from .letter import Block, Callout, Letter, Paragraph
from .passages import Option, game_letter, options, sent_by, table_link
from .scene import Scene


def _house_takes(table: CardTable, seats: list[int]) -> str:
    return msgspec.json.encode(Question("fill", seats=tuple(seats), seq=table.game.seq)).decode()


def _ask_about_one(table: CardTable, details: SeatToFill) -> str:
    return _house_takes(table, [details.place])


def _ask_about_all(table: CardTable, details: StillWaiting) -> str:
    return _house_takes(table, [seat for seat in SEATS if not table.game.seats[seat].accepted])


@seat_letter(SeatToFill, asks=_ask_about_one)
def seat_to_fill_letter(scene: Scene, details: SeatToFill) -> Letter | None:
    seat = scene.game.seats[details.place]
    if seat.by_link:
        title, says = _("A seat is free again"), _("Someone has stood up, so your link has a seat to give again.")
    elif seat.invitation and seat.invitation.state == "undelivered":
        title = _("An invitation did not arrive")
        says = _("We cannot write to {address}. Is it spelt right?", address=seat.invitation.to)
    elif seat.declined:
        title = _("A seat is empty")
        says = (
            _("{name} will not play this time.", name=scene.names[seat.seat])
            if seat.known_as
            else _("One of your guests will not play this time.")
        )
    else:
        return None
    return game_letter(scene, title, title, Callout(says), *_mending(scene, [seat.seat]))


@seat_letter(StillWaiting, asks=_ask_about_all)
def still_waiting_letter(scene: Scene, details: StillWaiting) -> Letter:
    title, seats = _("Your table is still waiting"), [seat.seat for seat in scene.game.seats if not seat.accepted]
    says = Callout(ngettext("{n} seat is not taken yet.", "{n} seats are not taken yet.", len(seats)))
    return game_letter(scene, title, title, says, *_mending(scene, seats))


def _mending(scene: Scene, seats: list[int]) -> list[Block]:
    purpose = npgettext(
        "Reply “…” …", "to give that seat to a house bot", "to give both seats to house bots", len(seats)
    )
    bots = Option(purpose, "yes", f"fill house:medium --seat {seats[0]}" if len(seats) == 1 else "fill house:medium")
    return [
        *seats_to_be_taken(scene),
        Paragraph(_("At the table you can give a seat to someone else. Whoever is seated keeps their place.")),
        *table_link(scene),
        options(scene, bots),
    ]


@letter(InvitationEnded)
def invitation_ended_letter(tx: Transaction, notice: Notice, details: InvitationEnded) -> Letter | None:
    """It shows nothing of the table, and has no token for it."""
    game_id, seat = notice.place
    table = load_table(tx, game_id)
    if not table.game.over and table.chairs[seat].replies_from == address_key(notice.address):
        return None
    host = player_name(table.name_at(0) or "")
    if details.why == "replaced":
        says = _("{name} has withdrawn your invitation to a game of Parcellus.", name=host)
    else:
        says = _("The game of Parcellus to which {name} invited you is off.", name=host)
    blocks = (Callout(says), Paragraph(_("There is nothing that you need to do.")))
    title = _("Your invitation has ended")
    subject = _("The invitation from {name} has ended · Parcellus", name=host)
    return Letter(subject, title, _("From {name}", name=host), blocks, (sent_by(tx.settings.public_url),))
