import pytest

from parcellus_service.settings import CannotStart, ImapAccount, MailServer, load_settings

SMTP = {"SMTP_URL": "smtp://localhost", "MAIL_ADDRESS": "games@example.org"}


@pytest.fixture
def load(tmp_path):
    return lambda **given: load_settings({f"PARCELLUS_{k}": v for k, v in {"DATA_DIR": str(tmp_path), **given}.items()})


def test_the_routes_are_read(load):
    server = MailServer("imaps", "a.test", 993, "me@a.test", "p/w")
    assert load(IMAP_URL="imaps://me@a.test:p%2Fw@a.test").imap == ImapAccount(server, "INBOX")
    assert load(IMAP_URL="imap://me:pw@[::1]/Games/Our%20club").imap.folder == "Games/Our club"
    assert load(SMTP_LISTEN="[::1]:2525").smtp_listen == ("::1", 2525)
    assert (load().rate_limits, load(RATE_LIMITS="OFF").rate_limits) == (True, False)


def test_replies_are_taken_by_any_route_or_with_no_smtp(load):
    routes = [{"IMAP_URL": "imaps://me:pw@a.test"}, {"SMTP_LISTEN": "localhost:25"}, {"MAIL_PIPE": "on"}]
    assert all(load(**SMTP, **route).takes_replies for route in routes)
    assert load().takes_replies
    assert not load(**SMTP).takes_replies


def test_the_longest_address_leaves_room_for_a_token(load):
    assert load(MAIL_ADDRESS=f"{'a' * 43}@example.org").mail_address.index("@") + len("+") + 20 == 64


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("IMAP_URL", "imap://me:hunter2@a.test"),
        ("IMAP_URL", "imaps://a.test"),
        ("IMAP_URL", "imaps://me:hunter2%0D%0A@a.test"),
        *(("SMTP_LISTEN", value) for value in ("2525", ":2525", "localhost", "localhost:0", "smtp://localhost:25")),
        ("MAIL_PIPE", "yes"),
        ("RATE_LIMITS", "0"),
        ("MAIL_ADDRESS", "me+games@example.org"),
        ("MAIL_ADDRESS", f"{'a' * 44}@example.org"),
    ],
)
def test_a_bad_setting_is_named_and_its_secret_is_not(load, name, value):
    with pytest.raises(CannotStart, match=f"PARCELLUS_{name}") as refused:
        load(**{name: value})
    assert "hunter2" not in str(refused.value)
