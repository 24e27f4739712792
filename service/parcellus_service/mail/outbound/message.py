"""A letter in its envelope: the headers and the two parts."""

from datetime import datetime
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime

from ...addresses import reply_address
from ...notices.claims import Notice
from ...settings import Settings
from ..letters.as_html import as_html
from ..letters.as_text import as_text
from ..letters.bracketing import inert
from ..letters.letter import Letter

# Headers are written as given, since refolding would encode a long message id into nonsense.
_POLICY = SMTP.clone(max_line_length=76, refold_source="none")


def as_message(letter: Letter, notice: Notice, settings: Settings, mailbox_id: str, now: datetime) -> bytes:
    """The token is there three times, for hosts and programs that lose the part after the plus."""
    sender, token = settings.mail_address, letter.token
    domain = sender.rpartition("@")[2]
    # Some programs quote the subject in the body of a reply.
    subject = inert(letter.subject) + (f" [{token}]" if token else "")
    headers = {
        "From": f"Parcellus <{sender}>",
        "To": notice.address,
        "Subject": Header(subject, header_name="Subject").encode(maxlinelen=76),
        "Date": format_datetime(now),
        "Message-ID": f"<{token}.{notice.id}@{domain}>" if token else f"<{notice.id}@{domain}>",
        "Auto-Submitted": "auto-replied" if letter.is_answer else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "List-Unsubscribe": f"<{settings.public_url}/unsubscribe/{mailbox_id}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    if token:
        headers["Reply-To"] = reply_address(sender, token)
    if notice.game_id:
        headers["References"] = f"<game.{notice.game_id}@{domain}>"
    if answered := letter.in_reply_to:
        headers["In-Reply-To"] = answered
        headers["References"] += f" {answered}"
    message = EmailMessage(_POLICY)
    for name, value in headers.items():
        message.set_raw(name, value)
    # Seven bits get through any relay, and short ASCII lines, such as a code's, stay as they are.
    message.set_content(as_text(letter), cte="quoted-printable")
    message.add_alternative(as_html(letter), subtype="html", cte="quoted-printable")
    return message.as_bytes()
