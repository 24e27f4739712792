"""The letters of a club: an invitation, and word of being removed or made its organiser."""

from dataclasses import replace

from ...clubs.answering import standing_of
from ...clubs.invitations import ClubInvitation
from ...clubs.notify import NowOrganiser, Removed
from ...notices.claims import Notice
from ...players.mutes import has_muted
from ...players.player import get_player, owner_of
from ...storage.store import Transaction
from ...wording import _
from ...wording.seats import player_name
from .club_scene import ClubScene, club_page, club_scene_for, framed, invited_options, what_parcellus_is
from .declaring import club_letter, letter
from .letter import Callout, Letter, Paragraph


@letter(ClubInvitation)
def invitation_letter(tx: Transaction, notice: Notice, details: ClubInvitation) -> Letter | None:
    """Whose the address is counts only now, where the organiser cannot see it."""
    owner, host = owner_of(tx, notice.address, hold=True), get_player(tx, details.by)
    standing = standing_of(tx, details.club_id, notice.address)
    if standing.state != "open" or not standing.invitation or standing.invitation.id != details.invitation_id:
        return None
    if host.left or host.blocked or (owner and (not owner.mail_to or has_muted(tx, owner.id, host.id))):
        return None
    scene, name = club_scene_for(tx, notice, details.club_id, standing, "join"), player_name(host.name)
    says = (
        _("{name} invites you to “{club}”, a club that plays Parcellus.", name=name, club=scene.name)
        if scene.name
        else _("{name} invites you to a club that plays Parcellus.", name=name)
    )
    blocks = [Callout(says), *([] if owner else [what_parcellus_is()]), *invited_options(scene)]
    subject = _("{name} invites you to a Parcellus club", name=name)
    if scene.name:
        subject = _("{name} invites you to the Parcellus club “{club}”", name=name, club=scene.name)
    return replace(framed(scene, subject, _("An invitation to a club"), *blocks), subject=subject)


@club_letter(NowOrganiser)
def now_organiser_letter(scene: ClubScene, details: NowOrganiser) -> Letter | None:
    if not (scene.standing.club and scene.player and scene.standing.club.organiser_id == scene.player.id):
        return None
    title = _("You are now the organiser")
    rest = _(
        "On its page you can start seasons, invite and remove members, and hand the club on to another member. "
        "It has a new link for joining, which only you can see there."
    )
    return framed(scene, title, title, Callout(_("The club has passed to you.")), Paragraph(rest), club_page(scene))


@club_letter(Removed)
def removed_letter(scene: ClubScene, details: Removed) -> Letter:
    title = _("You are no longer in the club")
    rest = _("You will not be seated in its later seasons. Any game that you have begun goes on.")
    return framed(scene, title, title, Callout(_("Its organiser has removed you.")), Paragraph(rest))
