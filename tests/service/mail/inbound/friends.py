"""People who have only a mail program, and the routes that their replies take."""

import re
import smtplib

from parcellus_service.mail.outbound.sending import mail_courier
from tests.support.club import FIXED_DECK, Club
from tests.support.live import eventually
from tests.support.mailbox import read_maildir, reply_to

OTHER_MAIL = b"From: aunt@example.org\r\nTo: games@parcellus.test\r\nSubject: Lunch\r\n\r\nyes\r\n"

# Has the real server killed as soon as the handler has returned.
DYING = """
import os, signal
from parcellus_service.mail.inbound import arrival
receive = arrival.receive
arrival.receive = lambda *message: (receive(*message), os.kill(os.getpid(), signal.SIGKILL))
"""


class Typed:
    """What a mail program sends when someone presses Reply."""

    def __init__(self, mail, words):
        self.sender, self.recipient = mail.to, str(mail.message["Reply-To"])
        self.raw = reply_to(mail, words)
        self.token = re.search(r"\+(\w+)@", self.recipient)[1]


def by_smtp(port, reply):
    with smtplib.SMTP("127.0.0.1", port, "example.org", timeout=20) as smtp:
        smtp.sendmail(reply.sender, [reply.recipient], reply.raw)


def by_pipe(server, reply):
    envelope = ["--sender", reply.sender, "--recipient", reply.recipient]
    done = server.run("mail", "receive", *envelope, input=reply.raw, text=False)
    assert done.returncode == 0, done.stderr


def first_offer(mail):
    return re.search(r"^\* Reply “(.+?)”", mail.text, re.MULTILINE)[1]


def host_a_game(server, mails_to, **options):
    """Ann confirms her address and invites two strangers. Returns her, and the game's id."""
    ann = Club(url=server.url).join("ann", "human", "ann@example.org", confirmed=False)
    assert ann.post("/v1/me/email/confirm", {"code": eventually(lambda: mails_to("ann@example.org"))[0].code}).ok
    setup = {"first_dealer": 0, "decks": [FIXED_DECK]}
    return ann, ann.start("bo@example.org", "cy@example.org", setup=setup, **options)


def in_maildir(server):
    return lambda address: read_maildir(server.data_dir / "mail", address)


class Invitation:
    """A game in this process that waits for Bo and Cy to say yes."""

    def __init__(self, club):
        self.ann = club.join("ann", "human", "ann@example.org")
        self.game_id = self.ann.start("bo@example.org", "cy@example.org")
        mail_courier(club.store).send_due()
        mails = [read_maildir(club.store.settings.maildir, f"{name}@example.org")[-1] for name in ("bo", "cy")]
        self.yes, self.other_yes = (Typed(mail, "yes") for mail in mails)

    @property
    def accepted(self):
        return sum(seat["name"] is not None for seat in self.ann.game(self.game_id)["seats"][1:])
