import pytest

from parcellus_service.mail.inbound import arrival
from parcellus_service.mail.replies.handler import TryLater
from parcellus_service.settings import load_settings
from tests.service.mail.inbound.dovecot import Dovecot
from tests.service.mail.inbound.friends import Invitation
from tests.support.club import Club
from tests.support.mailbox import SENDER
from tests.support.reuse import quick_app


@pytest.fixture
def dovecot():
    with Dovecot() as running:
        yield running


@pytest.fixture
def store(home):
    return home.store


@pytest.fixture
def home(tmp_path):
    """The app in this process, on SQLite and the real clock."""
    settings = load_settings({"PARCELLUS_DATA_DIR": str(tmp_path / "data"), "PARCELLUS_MAIL_ADDRESS": SENDER})
    club = Club(*quick_app(settings))
    yield club
    club.store.engine.dispose()


@pytest.fixture
def invitation(home):
    return Invitation(home)


class Handler:
    """Keeps what the real handler is given. It puts off each message for which `put_off` is true."""

    def __init__(self, receive):
        self.receive, self.given, self.put_off = receive, [], lambda raw: False

    def __call__(self, store, raw, recipients, sender):
        self.given.append((raw, list(recipients), sender))
        if self.put_off(raw):
            raise TryLater
        return self.receive(store, raw, recipients, sender)


@pytest.fixture
def handler(monkeypatch):
    monkeypatch.setattr(arrival, "receive", Handler(arrival.receive))
    return arrival.receive
