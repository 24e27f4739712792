"""What an SMTP server's reply means, and how much of it may be logged."""

import re

_STATUS = re.compile(r"[245]\.\d{1,3}\.\d{1,3}\b")
_ADDRESS = re.compile(r"\S+@\S+")
# Enhanced codes: no such mailbox, no such domain, bad syntax, moved, a domain that takes no mail, disabled.
_NO_RECIPIENT = re.compile(r"5\.1\.(1|2|3|6|10)|5\.2\.1")
# A bad sender, a full mailbox, the mail system, congestion, too many recipients, and security or policy.
_OTHER_TROUBLE = re.compile(r"5\.1\.[78]|5\.2\.[23]|5\.3\.[1-5]|5\.4\.5|5\.5\.3|5\.7\.\d+")
_ABOUT_US = re.compile(
    r"relay|rcpthosts|auth|log ?in|logged|sender|\bfrom\b|helo|client|tls|spam|block|[a-z]listed|blacklist|policy"
    r"|quota|limit|exceed|too many|\bfull\b|\brate\b",
    re.IGNORECASE,
)


def refuses_recipient(code: int, text: bytes | str) -> bool:
    """Whether a reply to RCPT is final. Servers also put off until RCPT what they have against the sender."""
    words = _words(text)
    status = found[0] if (found := _STATUS.match(words)) else ""
    if not 500 <= code <= 599:
        return False
    if _NO_RECIPIENT.fullmatch(status):
        return not re.search(r"sender (address|verify)|\brate\b|quota", words, re.IGNORECASE)
    return code in (550, 551, 553, 554, 556) and not _OTHER_TROUBLE.fullmatch(status) and not _ABOUT_US.search(words)


def reply_words(code: int, text: bytes | str) -> str:
    return f"{code} {_words(text)[:300]}"


def reply_status(code: int, text: bytes | str) -> str:
    """Only the numbers, for a reply that could repeat a password or the mail."""
    found = _STATUS.match(_words(text))
    return f"{code} {found[0]}" if found else str(code)


def _words(text: bytes | str) -> str:
    decoded = text.decode(errors="replace") if isinstance(text, bytes) else text
    printable = "".join(char if char.isprintable() else " " for char in decoded[:1000])
    return _ADDRESS.sub("<address>", printable).strip()
