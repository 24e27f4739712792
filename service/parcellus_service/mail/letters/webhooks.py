"""The mail for a webhook that has been switched off."""

from ...notices.claims import Notice
from ...players.player import get_player
from ...players.webhooks import WebhookOff
from ...storage.store import Transaction
from .declaring import letter
from .letter import Callout, Choice, Choices, Letter, Paragraph


@letter(WebhookOff)
def webhook_off_letter(tx: Transaction, notice: Notice, details: WebhookOff) -> Letter | None:
    if notice.player_id is None:
        return None
    name, url = get_player(tx, notice.player_id).name, tx.settings.public_url
    blocks = (
        Callout(f"We have stopped calling your webhook, because {details.reason}."),
        Paragraph("Your games go on, and their clocks run. Once the receiver works, set its URL once more."),
        Choices((Choice("See what was tried", f"parcellus webhook deliveries --url {url}"),)),
    )
    footer = (f"Sent by the Parcellus server at {url}",)
    return Letter(
        "Your Parcellus webhook is switched off", "Your webhook is off", f"For the player {name}", blocks, footer
    )
