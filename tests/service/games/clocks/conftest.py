import pytest

from tests.service.games.clocks.post import Post
from tests.service.mail.inbound.conftest import dovecot  # noqa: F401


@pytest.fixture
def club(open_club, smtp):
    return open_club(**smtp.settings(), PARCELLUS_MAIL_PIPE="on")


@pytest.fixture
def post(club, smtp):
    return Post(club, smtp)


@pytest.fixture
def trio(club):
    return club.trio(mail=True)
