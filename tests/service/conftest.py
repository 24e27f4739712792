import pytest

from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.mail.replies.handler import receive
from tests.support.mailbox import SmtpServer, read_maildir, reply_to


@pytest.fixture
def smtp():
    with SmtpServer() as running:
        yield running


@pytest.fixture
def post(club):
    """Sends what is due to the Maildir, and returns the mail that is new since the last call."""
    courier, seen = mail_courier(club.store), set()

    def send(to=None):
        courier.send_due()
        new = [mail for mail in read_maildir(club.store.settings.maildir) if mail.id not in seen]
        seen.update(mail.id for mail in new)
        return [mail for mail in new if to in (None, mail.to)]

    return send


@pytest.fixture
def reply(club, post):
    """Replies to a mail, and returns the answers that it gets."""

    def send(mail, typed, **options):
        receive(club.store, reply_to(mail, typed, **options))
        send.mails = post()
        return [mail for mail in send.mails if mail.message["Auto-Submitted"] == "auto-replied"]

    return send


@pytest.fixture
def turn(club, post):
    """A game in which bo is to play on JS, holding 9C QC AC JD 10H KH: the players, its id, and bo's mail."""
    trio = club.trio(mail=True)
    game_id = club.playing(trio)
    (mail,) = post()
    return trio, game_id, mail
