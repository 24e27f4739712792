"""A letter in its envelope: the headers and the two parts."""

from datetime import datetime
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.quoprimime import body_encode
from email.utils import format_datetime
from typing import NamedTuple

from ...addresses import reply_address
from ...notices.claims import Notice
from ..letters.as_html import as_html
from ..letters.as_text import as_text
from ..letters.languages import language_tag
from ..letters.letter import Letter

# Headers are written as given, since refolding would encode a long message id into nonsense.
_POLICY = SMTP.clone(max_line_length=76, refold_source="none")
# No text can hold this once it is quoted-printable, in which `=_` never occurs.
_BOUNDARY = "=_parcellus"


class Rendered(NamedTuple):
    subject: str
    text: str
    html: str
    language: str


def render(letter: Letter) -> Rendered:
    subject = f"{letter.subject} [{letter.token}]" if letter.token else letter.subject
    return Rendered(subject, as_text(letter), as_html(letter), language_tag())


def as_message(
    letter: Letter, parts: Rendered, notice: Notice, sender: str, unsubscribe_url: str, now: datetime
) -> bytes:
    """The token is there three times, for hosts and programs that lose the part after the plus."""
    token, domain = letter.token, sender.rpartition("@")[2]
    headers = {
        "From": f"Parcellus <{sender}>",
        "To": notice.address,
        "Subject": _subject(parts.subject),
        "Date": format_datetime(now),
        "Message-ID": f"<{token}.{notice.id}@{domain}>" if token else f"<{notice.id}@{domain}>",
        "Content-Language": parts.language,
        "Auto-Submitted": "auto-replied" if letter.is_answer else "auto-generated",
        # "All" would ask Exchange for no bounces too.
        "X-Auto-Response-Suppress": "DR, RN, NRN, OOF, AutoReply",
        # For a bounce to return, since Amazon SES replaces the Message-ID and some mail has no token.
        "X-Parcellus-Id": f"<{notice.id}@{domain}>",
        "List-Unsubscribe": f"<{unsubscribe_url}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    if token:
        headers["Reply-To"] = reply_address(sender, token)
    if notice.game_id:
        headers["References"] = f"<game.{notice.game_id}@{domain}>"
    if answered := letter.in_reply_to:
        headers["In-Reply-To"] = answered
        headers["References"] = f"{headers.get('References', '')} {answered}".lstrip()
    headers["MIME-Version"] = "1.0"
    headers["Content-Type"] = f'multipart/alternative; boundary="{_BOUNDARY}"'
    message = EmailMessage(_POLICY)
    for name, value in headers.items():
        message.set_raw(name, value)
    message.set_payload(f"{_part('plain', parts.text)}{_part('html', parts.html)}--{_BOUNDARY}--\r\n")
    return message.as_bytes()


def _part(subtype: str, text: str) -> str:
    """What `set_content` would write, without its parsing of each header again and again."""
    lines = b"\n".join(text.encode().splitlines()) + b"\n"
    # Seven bits get through any relay, and short ASCII lines, such as a code's, stay as they are.
    body = body_encode(lines.decode("latin-1"), maxlinelen=76, eol="\r\n")
    head = f'Content-Type: text/{subtype}; charset="utf-8"\r\nContent-Transfer-Encoding: quoted-printable\r\n'
    return f"--{_BOUNDARY}\r\n{head}\r\n{body}\r\n"


def _subject(text: str) -> str:
    """A title may hold `=?`, which a mail program would decode into other text unless it is itself encoded."""
    charset = "utf-8" if "=?" in text else None
    return Header(" ".join(text.split()), charset, header_name="Subject").encode(maxlinelen=76)
