"""Telling a final failure of delivery from the other things that machines send."""

import re
from dataclasses import dataclass

from .auto_replies import STATUS_TYPES, is_auto_reply, is_daemon, is_no_reply, is_ours
from .headers import addresses, decoded
from .html_text import reduced
from .parts import Part
from .tokens import notice_ids

_LONGEST_PART = 200_000
_MOST_PARTS = 10
_LONGEST_REPORT = 20_000
_MOST_RECIPIENTS = 20
_REPORT_TYPES = tuple(kind.removeprefix("message/") for kind in STATUS_TYPES)

_ACTION = re.compile(r"^action ?: ?(\w+)", re.MULTILINE)
_RECIPIENT = re.compile(r"^(?:final|original)-recipient ?:(.*(?:\n[ \t].*)?)", re.MULTILINE)
_RETURNED_COPY = re.compile(r"^[ >]{0,9}(?:received|return-path|dkim-signature|message-id|from):", re.MULTILINE)
_RETURNED_TO = re.compile(r"^[ >]{0,9}to:(.*)", re.MULTILINE)
_FAILED = re.compile(
    r"undeliver|unzustellbar|non remis|returned mail|failure notice|(?:mail )?delivery (?:has )?fail|mail system error"
    r"|(?:not|n't) (?:be )?delivered|(?:unable|not able|failed) to deliver|permanent (?:fatal )?(?:error|fail)"
    r"|was (?:rejected|aborted)"
    r"|user unknown|unknown user|no such user|invalid (?:user|recipient)|delivery status notification \(failure"
    r"|did not reach|error sending your mail|\b5\.\d\.\d\b|\b55\d[ -]"
)
_DELAYED = re.compile(
    r"warning\b|\(delay\)|(?:has been|is|was|delivery) delayed|delayed mail|not yet been delivered"
    r"|will (?:retry|keep trying|continue|be retried)|still being retried|need (?:to )?resend"
)
_CERTAINLY_FINAL = re.compile(r"permanent|given up")


@dataclass(frozen=True, slots=True)
class Bounce:
    notice_ids: tuple[str, ...]
    recipients: tuple[str, ...]
    """The addresses that failed, in lower case. From a report with no fixed form, those that it names."""


def find_bounce(message: Part, author: str, own_address: str) -> Bounce | None:
    """`message` is known to be from a machine."""
    if message.headers.parameter("content-type", "report-type").lower() not in ("", *_REPORT_TYPES):
        return None
    parts = [part for part in message.leaves() if part.type.startswith(("text/", "message/", "multipart/"))]
    texts = [(part.type, part.text()[:_LONGEST_PART].lower()) for part in parts[:_MOST_PARTS]]
    whole = "\n\n".join(text for _, text in texts)
    status = "\n\n".join(text for kind, text in texts if kind in STATUS_TYPES)
    if not status and is_auto_reply(message.headers):
        return None
    if _ACTION.search(status or whole) and _RECIPIENT.search(status or whole):
        failed = _failed_in_status(status or whole)
    else:
        failed = _failed_in_words(message, author, texts, whole)
    if failed is None:
        return None
    # The returned copy says which mail failed. The report's own header counts too, as some return no copy.
    cited = " ".join(map(message.headers.first, ("in-reply-to", "references")))
    others = (address for address in failed if not is_ours(address, own_address))
    return Bounce(notice_ids(f"{whole}\n{cited}", own_address), tuple(dict.fromkeys(others))[:_MOST_RECIPIENTS])


def _failed_in_status(status: str) -> list[str] | None:
    blocks = [block for block in status.split("\n\n") if "failed" in _ACTION.findall(block)]
    return addresses(" ".join(line for block in blocks for line in _RECIPIENT.findall(block))) if blocks else None


def _failed_in_words(message: Part, author: str, texts: list[tuple[str, str]], whole: str) -> list[str] | None:
    subject = decoded(message.headers.first("subject")).lower()
    words = next((reduced(text) if kind == "text/html" else text for kind, text in texts), "")
    report = _RETURNED_COPY.split(words[:_LONGEST_REPORT], maxsplit=1)[0]
    said = " ".join(f"{subject} {report}".split())
    if _DELAYED.search(said) and not _CERTAINLY_FINAL.search(said):
        return None
    if named := addresses(message.headers.first("x-failed-recipients")):
        return named
    # Anyone's auto-reply may use these words, or quote a player who is called so.
    from_server = is_daemon(author) or (is_no_reply(author) and any(kind == "message/rfc822" for kind, _ in texts))
    if not (_FAILED.search(said) if from_server else _FAILED.match(subject)):
        return None
    report_to = addresses(message.headers.first("to"))
    for place in (report, " ".join(_RETURNED_TO.findall(whole)[:1]), words[:_LONGEST_REPORT]):
        if named := [address for address in addresses(place) if address not in (author, *report_to)]:
            break
    return named
