"""The letters about an account: one-time codes, a change of address, and a webhook that has been switched off."""

from ...addresses import address_key
from ...notices.claims import Notice
from ...players.address_changes import AddressChange
from ...players.codes import LIFETIME, ConfirmCode, LoginCode, code_to_send
from ...players.player import get_player
from ...players.webhooks import WebhookOff
from ...storage.store import Transaction
from ...wording import _
from ...wording.formats import exactly
from ...wording.language import from_library
from .declaring import letter
from .letter import Callout, Code, Command, Commands, Letter, Paragraph
from .passages import sent_by


@letter(ConfirmCode)
def confirmation_letter(tx: Transaction, notice: Notice, details: ConfirmCode) -> Letter | None:
    if (code := code_to_send(tx, details.code_id)) is None or notice.player_id is None:
        return None
    name = get_player(tx, notice.player_id).name
    blocks = (
        Paragraph(
            _("The player {name} asked to get Parcellus mail at this address. If that is you, confirm it.", name=name)
        ),
        Code(code),
        Paragraph(
            " ".join(
                [_("Type it on the page that asked for it, or in your settings. It does not log you in."), _terms()]
            )
        ),
        Commands((Command(_("If you use the command line, run:"), f"parcellus confirm {code}"),)),
    )
    footer = (_("If it was not you, ignore this mail and keep the code to yourself."), sent_by(tx.settings.public_url))
    return Letter(_("Confirm your address for Parcellus"), _("Confirm your address"), _for(name), blocks, footer)


@letter(LoginCode)
def login_letter(tx: Transaction, notice: Notice, details: LoginCode) -> Letter | None:
    if (code := code_to_send(tx, details.code_id)) is None or notice.player_id is None:
        return None
    name, url = get_player(tx, notice.player_id).name, tx.settings.public_url
    blocks = (
        Paragraph(_("Here is your code for logging in. Whoever has it can play your games, so keep it to yourself.")),
        Code(code),
        Paragraph(" ".join([_("Type it on the page or at the prompt that asked for it."), _terms()])),
        Commands((Command(_("If you use the command line, run:"), f"parcellus login --code {code} --url {url}"),)),
    )
    footer = (_("If you did not ask for it, ignore this mail. Nothing has changed."), sent_by(url))
    return Letter(_("Your code to log in to Parcellus"), _("Log in"), _for(name), blocks, footer)


@letter(AddressChange)
def address_change_letter(tx: Transaction, notice: Notice, details: AddressChange) -> Letter | None:
    if notice.player_id is None:
        return None
    player, url = get_player(tx, notice.player_id), tx.settings.public_url
    ask_host = _("If that was not you, ask this server's host to let you back in.")
    if details.step == "asked":
        # The address as it is now, since a quick run of changes may have used up the warnings.
        if (new := player.next_email) is None or player.confirmed_key != address_key(notice.address):
            return None
        title = _("Your address is about to change")
        says = _("Someone who is logged in as {name} has asked to move to {address}.", name=player.name, address=new)
        rest = _(
            "Until that address is confirmed, this one still logs in and gets your mail. If it was not you, log in, "
            "keep this address in your settings, and revoke the tokens that you do not know."
        )
    elif player.confirmed_key == address_key(notice.address):
        return None
    elif details.step == "made":
        title = _("Your address has changed")
        says = _("{name} has moved to {address}.", name=player.name, address=details.new)
        rest = " ".join([_("This address no longer logs in, and the links in its mail have ended."), ask_host])
    else:
        title = _("Your address is removed")
        says = _("{name} has removed this address.", name=player.name)
        rest = " ".join([_("This address no longer logs in, and the links in its mail have ended."), ask_host])
    subject = _("{subject} · Parcellus", subject=title)
    return Letter(subject, title, _for(player.name), (Callout(says), Paragraph(rest)), (sent_by(url),))


@letter(WebhookOff)
def webhook_off_letter(tx: Transaction, notice: Notice, details: WebhookOff) -> Letter | None:
    if notice.player_id is None:
        return None
    name, url = get_player(tx, notice.player_id).name, tx.settings.public_url
    reason = from_library(details.reason, _("it failed"))
    blocks = (
        Callout(_("We have stopped calling your webhook, because {reason}.", reason=reason)),
        Paragraph(_("Your games go on, and their clocks run. Once the receiver works, set its URL again.")),
        Commands((Command(_("To see what was tried, run:"), f"parcellus webhook deliveries --url {url}"),)),
    )
    return Letter(
        _("Your Parcellus webhook is switched off"), _("Your webhook is off"), _for(name), blocks, (sent_by(url),)
    )


def _for(name: str) -> str:
    return _("For the player {name}", name=name)


def _terms() -> str:
    return _("It works once, within {time} of being asked for.", time=exactly(LIFETIME.seconds))
