"""Refusals about clubs, in words."""

from ...quoting import quoted
from ...refusals import Refusal, clubs
from ...refusals.values import BadValue
from ..language import _, ngettext


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case clubs.NoSuchClub():
            return _("You are in no such club.")
        case clubs.NotOrganiser():
            return _("Only the club's organiser can do that.")
        case clubs.IsOrganiser():
            return _("You organise this club. Hand it on to another member before you leave.")
        case clubs.NoSuchMember(name):
            return _no_member(name)
        case clubs.NoSuchClubLink():
            return _("This is not a link to a club here. Part of it may be cut off: ask whoever sent it for it again.")
        case clubs.ClubLinkEnded():
            return _("This link to a club has ended. Ask whoever sent it for a new one.")
        case clubs.SignupClubLinkEnded():
            return _("That link to a club has ended, so it no longer lets anyone in. Ask for a new one.")
        case clubs.RemovedFromClub():
            return _(
                "You were removed from this club. To come back, ask its organiser to renew the club's link, "
                "or to invite your address."
            )
        case clubs.ClubFull(most):
            return ngettext(
                "This club is full: it may have {n} member.", "This club is full: it may have {n} members.", most
            )
        case clubs.InTooManyClubs(most):
            return ngettext(
                "You may be in {n} club. Leave one first.", "You may be in {n} clubs. Leave one first.", most
            )
        case clubs.TooManyInvitations(most):
            return ngettext(
                "A club may have {n} open invitation. Withdraw some, or send people the club's link.",
                "A club may have {n} open invitations. Withdraw some, or send people the club's link.",
                most,
            )
        case clubs.InvitedTooOften(address):
            return _(
                "{address} has had enough invitations to clubs for now, so nobody was invited. "
                "Leave it out, and send them the club's link yourself.",
                address=quoted(address),
            )
        case clubs.NoSuchInvitation():
            return _("There is no such invitation, or its link has ended.")
        case clubs.InvitationClosed("expired"):
            return _("This invitation has expired. Ask the club's organiser for a new one.")
        case clubs.InvitationClosed("withdrawn"):
            return _("The club's organiser has withdrawn this invitation.")
        case clubs.InvitationClosed():
            return _("You are not in this club, and have no open invitation to it.")
    return None


def what_is_wrong(fault: BadValue) -> str | None:
    match fault:
        case clubs.NotAMember(name):
            return _no_member(name)
        case clubs.NotAnAddress(text):
            return _(
                "{text} is not an e-mail address. To invite someone without one, send them the club's link.",
                text=quoted(text),
            )
        case clubs.OwnAddress(text):
            return _("{text} is your own address, and you are in the club.", text=quoted(text))
        case clubs.JoinedAlready(text):
            return _("{text} has accepted an invitation, and is in the club already.", text=quoted(text))
        case clubs.KeyUsedForClub():
            return _("You have used this key for a different club. Take a new one.")
    return None


def _no_member(name: str) -> str:
    return _("No member of this club is called {name}.", name=quoted(name))
