import re

import pytest

from parcellus_service.games.seat_tokens import find_seat_token, link_for
from parcellus_service.players.mailboxes import mark_bounced, register_mailbox, stop_mail
from parcellus_service.schemas.fields import Switch
from parcellus_service.schemas.players import PlayerChanges
from tests.service.web.guest import Guest, kept, led_to, reason
from tests.support.club import Member

ADDRESS = "ann@example.org"


@pytest.fixture
def database():
    return {}


@pytest.fixture
def ann(club):
    return Guest(club, club.join("ann", kind="human", email=ADDRESS))


def test_a_mailed_code_logs_in_once(club, ann):
    guest = Guest(club)
    answers = [guest.send("/login", email=address) for address in (ADDRESS, "nobody@example.org")]
    assert [led_to(answer) for answer in answers] == ["/login/code"] * 2
    code = club.code_for(ADDRESS)
    assert led_to(guest.send("/login/code", code=f" {code.upper()} ")) == "/"
    assert guest.me["name"] == "ann"
    assert "used" in reason(Guest(club).send("/login/code", code=code), "code")


def test_a_player_with_no_address_is_warned_before_losing_their_games(club, ann):
    guest = Guest(club)
    guest.send("/", name="bo")
    for path in ("/logout", "/settings"):
        assert "Only this browser holds" in guest.read(path)
        assert "Only this browser holds" not in ann.read(path)


def test_logging_out_revokes_the_browsers_token(ann):
    api = ann.api
    assert led_to(ann.send("/logout")) == "/"
    assert api.get("/v1/me").status == ann.client.get("/settings").status_code == 401


def test_the_name_can_be_changed(club, ann):
    club.join("bo")
    answer = ann.send("/settings", "name", name="Bo")
    assert "taken" in reason(answer, "name")
    assert (kept(answer)["name"], kept(answer)["email"]) == ("Bo", ADDRESS)
    ann.send("/settings", "name", name="アン")
    assert ann.me["name"] == "アン"


def test_an_address_is_changed_confirmed_and_removed(club, ann):
    ann.send("/settings", "email", email="new@example.org")
    assert not ann.me["email_confirmed"]
    assert f"<b>{ADDRESS}</b> is still the one that you log in with" in ann.read("/settings")
    assert "not a code" in reason(ann.send("/settings", "confirm", code="1234"), "code")
    ann.send("/settings", "confirm", code=club.code_for("new@example.org"))
    assert (ann.me["email"], ann.me["email_confirmed"]) == ("new@example.org", True)
    question = led_to(ann.send("/settings", "email", email=""))
    assert "your only way to log in" in ann.read(question)
    assert ann.me["email_confirmed"]
    ann.send(question)
    assert ann.me["email"] is None


def test_a_new_code_leaves_game_mail_off(club):
    guest = Guest(club, club.join("bo", email="bo@example.org", confirmed=False, notify_email=False))
    guest.send("/settings", "send_code")
    guest.send("/settings", "confirm", code=club.code_for("bo@example.org"))
    assert (len(club.notices("confirm_code")), guest.me["email_confirmed"], guest.me["notify_email"]) == (
        2,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("user_agent", "label"),
    [
        ("Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36", "(Chrome, Android)"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17_2 like Mac OS X) Version/17.2 Safari/604.1", "(Safari, iPhone)"),
        ("Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/120.0 Safari/537.36 Edg/120.0", "(Edge, Windows)"),
        ("<b>", ""),
    ],
)
def test_a_browsers_token_says_which_browser_it_is(club, user_agent, label):
    guest = Guest(club)
    guest.client.environ_base["HTTP_USER_AGENT"] = user_agent
    guest.send("/", name="bo")
    assert guest.api.get("/v1/me/tokens").ok["tokens"][0]["label"] == f"browser {label}".strip()


@pytest.mark.parametrize("trouble", ["stopped", "bounced"])
def test_blocked_mail_is_turned_on_again_by_a_code(club, ann, trouble):
    with club.store.write() as tx:
        mailbox = register_mailbox(tx, ADDRESS)
        stop_mail(tx, mailbox) if trouble == "stopped" else mark_bounced(tx, ADDRESS, tx.now)
    assert "No mail reaches you" in ann.read("/")
    assert trouble in ann.read("/settings")
    ann.send("/settings", "switches", auto_accept="on")
    assert len(club.notices("confirm_code")) == 1, "another setting asks for no code"

    ann.send("/settings", "send_code")
    ann.send("/settings", "confirm", code=club.code_for(ADDRESS))
    assert (ann.me["notify_email"], ann.me[f"email_{trouble}"]) == (True, False)


def test_a_stop_is_not_told_to_one_who_only_claims_the_address(club):
    with club.store.write() as tx:
        stop_mail(tx, register_mailbox(tx, ADDRESS))
    assert "stopped" not in Guest(club, club.join("eve", email=ADDRESS, confirmed=False)).read("/settings")


def test_each_switch_is_saved(ann):
    ann.send("/settings", "switches", notify_email=None, auto_pass=None, auto_accept="on")
    assert [ann.me[name] for name in ("notify_email", "auto_pass", "auto_accept")] == [False, False, True]
    ann.send("/settings", "switches", notify_email="on", auto_pass="on", auto_accept=None)
    assert [ann.me[name] for name in ("notify_email", "auto_pass", "auto_accept")] == [True, True, False]


def test_an_absence_ends_as_a_day_starts_in_the_players_zone(ann):
    assert "not a time zone" in reason(ann.send("/settings", "zone", time_zone="Mars/Base"), "time_zone")
    ann.send("/settings", "zone", time_zone="asia/tokyo")
    for day, why in (("0001-01-01", "past"), ("9999-12-31", "30 days"), ("soon", "year-month-day")):
        assert why in reason(ann.send("/settings", "away", away_until=day), "away_until")
    last_day = re.search(r'max="([\d-]+)"', ann.read("/settings"))[1]
    ann.send("/settings", "away", away_until=last_day)
    assert (ann.me["time_zone"], ann.me["away_until"]) == ("Asia/Tokyo", "2030-01-30T15:00:00Z")
    ann.send("/settings", "back")
    assert ann.me["away_until"] is None


def test_a_new_token_is_shown_once_and_can_be_revoked(club, ann):
    answer = ann.send("/settings", "token", label="<i>bot</i>")
    assert "pcl_" not in answer.location
    page = ann.client.get(led_to(answer)).text
    assert "&lt;i&gt;bot" in page
    bot = Member(club, token=re.search(r"pcl_[\w-]+", page)[0])
    assert bot.get("/v1/me").ok["name"] == "ann"
    assert "pcl_" not in ann.read("/settings")

    ann.send("/settings", "revoke", token=re.search(r'name="token" value="(\w+)"', page)[1])
    assert bot.get("/v1/me").status == 401
    assert "at most 64" in reason(ann.send("/settings", "token", label="x" * 65), "label")


def test_mailed_links_can_be_revoked(club, ann):
    game_id = ann.api.start("house:easy", "house:easy")
    with club.store.write() as tx:
        link = link_for(tx, game_id, 0, ADDRESS).rpartition("/")[2]
        assert find_seat_token(tx, link, "link")
    ann.send("/settings", "links")
    with club.store.read() as tx:
        assert find_seat_token(tx, link, "link") is None


def test_leaving_takes_the_players_name_typed_out(club, ann):
    api = ann.api
    assert "not your name" in reason(ann.send("/leave", name="bo"), "name")
    assert "You have left" in ann.read(ann.send("/leave", name="ANN").location)
    assert api.get("/v1/me").status == 401
    assert ADDRESS not in str(club.stored())


def test_the_page_has_every_switch_of_the_schema(club):
    guest = Guest(club, club.join("ann"))
    shown = re.findall(r'type="checkbox" name="(\w+)"', guest.read("/settings"))
    assert shown[:3] == ["notify_email", "auto_pass", "auto_accept"]
    assert set(shown) == {name for name, field in PlayerChanges().fields.items() if isinstance(field, Switch)}
    for name in shown:
        guest.send("/settings", "switches", **{**dict.fromkeys(shown), name: "on"})
        assert [each for each in shown if guest.me[each]] == [name]
