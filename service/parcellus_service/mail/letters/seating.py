"""The letters of a table that waits: to its creator, and to someone whose invitation has ended."""

from ...addresses import address_key
from ...games.clocks.timeouts import StillWaiting
from ...games.notify import InvitationEnded, SeatToFill
from ...games.store.card_table import load_table
from ...notices.claims import Notice
from ...storage.store import Transaction
from ...wording import _, ngettext
from ...wording.seats import player_name
from .asking import before_the_deal, seats_to_be_taken
from .declaring import letter, seat_letter
from .letter import Block, Callout, Letter, Paragraph
from .passages import game_letter, sent_by, table_link
from .scene import Scene


@seat_letter(SeatToFill)
def seat_to_fill_letter(scene: Scene, details: SeatToFill) -> Letter | None:
    seat = scene.game.seats[details.place]
    if seat.by_link:
        title, says = _("A seat is free again"), _("Someone has stood up, so the link below has a seat to give.")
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
    return game_letter(scene, title, title, Callout(says), *_mending(scene))


@seat_letter(StillWaiting)
def still_waiting_letter(scene: Scene, details: StillWaiting) -> Letter:
    title, seats = _("Your table is still waiting"), [seat.seat for seat in scene.game.seats if not seat.accepted]
    says = Callout(ngettext("{n} seat is not taken yet.", "{n} seats are not taken yet.", len(seats)))
    return game_letter(scene, title, title, says, *_mending(scene))


def _mending(scene: Scene) -> list[Block]:
    return [
        *seats_to_be_taken(scene),
        Paragraph(_("At the table you can give a seat to someone else. Whoever is seated keeps their place.")),
        *table_link(scene),
        *before_the_deal(scene),
    ]


@letter(InvitationEnded)
def invitation_ended_letter(tx: Transaction, notice: Notice, details: InvitationEnded) -> Letter | None:
    """It shows nothing of the table, and has no token for it."""
    table = load_table(tx, notice.place[0])
    if not table.game.over and any(chair.replies_from == address_key(notice.address) for chair in table.chairs):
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
