"""Only a final failure of delivery is a bounce."""

import base64

import pytest

from parcellus_service.mail.parsing.bounces import Bounce
from parcellus_service.mail.parsing.incoming import parse
from tests.service.mail.reading.replies import OURS
from tests.support.needs import public_mail

NOTICE = "0123456789abcdef"
COPY = f"From: {OURS}\nTo: Ann@example.org\nMessage-ID: <{'t' * 20}.{NOTICE}@parcellus.test>\n"
COPY += "References: <game.abcdefgh01234567@parcellus.test>\n"
DAEMON = f"From: MAILER-DAEMON@example.org\nTo: {OURS}\n"
ANN = Bounce((NOTICE,), ("ann@example.org",))


def bounce(message):
    return parse(message.encode(), OURS).bounce()


def report(**actions):
    status = "".join(
        f"\nFinal-Recipient: rfc822; {to}@example.org\nAction: {action}\n" for to, action in actions.items()
    )
    return (
        f"{DAEMON}Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n--b\n\nUndelivered\n"
        f"--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n{status}--b\n"
        f"Content-Type: text/rfc822-headers\nContent-Transfer-Encoding: base64\n\n"
        f"{base64.encodebytes(COPY.encode()).decode()}--b--\n"
    )


def test_a_status_report_names_our_mail_and_those_who_failed():
    assert bounce(report(Ann="failed", bo="delayed", cy="delivered")) == ANN


@pytest.mark.parametrize("action", ["delayed", "delivered", "relayed", "expanded"])
def test_other_statuses_are_no_bounce(action):
    assert bounce(report(ann=action)) is None


def test_a_report_in_words():
    assert bounce(f"{DAEMON}Subject: failure notice\n\n<ann@example.org>: no such user\n\n{COPY}") == ANN
    assert bounce(f"{DAEMON}Subject: failure notice\n\nSorry.\n\n{COPY}") == ANN
    assert bounce(f"{DAEMON}X-Failed-Recipients: ann@example.org\n\n{COPY}") == ANN


@pytest.mark.parametrize(
    "start",
    [
        f"{DAEMON}Subject: Warning: message delayed\n\nIt could not be delivered to ann@example.org yet.",
        f"{DAEMON}Subject: Delivery report\n\nYour mail reached ann@example.org.",
        "From: ann@example.org\nReturn-Path: <>\nSubject: Re: Undeliverable invites you\n\nMail is not delivered.",
        "From: ann@example.org\nSubject: Undeliverable\n\nA person wrote this.",
    ],
)
def test_words_of_failure_are_not_enough(start):
    assert bounce(f"{start}\n\n{COPY}") is None


def test_the_public_bounces():
    """The others are complaints, auto-replies, two delays and a mailing list's answer."""
    others = ("arf-", "rfc3834-", "rfc3464-07", "rfc3464-09", "lhost-fml-")
    for path in public_mail("sisimai/*/*.eml"):
        found = parse(path.read_bytes(), OURS).bounce()
        assert (found is None) == path.name.startswith((*others, "is-not-bounce")), path.name
        assert found is None or (found.recipients and not found.notice_ids), path.name
