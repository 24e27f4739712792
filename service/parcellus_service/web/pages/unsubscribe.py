"""One-click unsubscribe (RFC 8058). GET changes nothing, because scanners open every link."""

from flask import Blueprint, render_template, request

from ...games.setup.invitations import stop_address
from ...players.mailboxes import find_mailbox
from ...refusals.channels import NothingThere
from ...wording import _
from ..session import store

blueprint = Blueprint("unsubscribe", __name__)


@blueprint.route("/unsubscribe/<mailbox_id>", methods=["GET", "POST"])
def unsubscribe(mailbox_id: str) -> str:
    with store().read() as tx:
        mailbox = find_mailbox(tx, mailbox_id)
    if mailbox is None:
        raise NothingThere(_("This link is not known. Use the one in a newer mail, or reply with the word stop."))
    if request.method == "POST":
        with store().write() as tx:
            stop_address(tx, mailbox)
    return render_template("unsubscribe.html", stopped=mailbox.stopped or request.method == "POST")
