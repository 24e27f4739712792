from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest


@pytest.mark.parametrize(
    ("words", "hours"),
    [
        (("away", "36h"), 36),
        (("away", "2", "weeks"), 336),
        (("set", "away_until", "30d"), 720),
        (("set", "away_until", "a", "day"), 24),
    ],
)
def test_an_absence_is_a_duration_that_the_others_see_until_it_is_off(ann, friends, words, hours):
    _, bob, _ = friends()
    ann(*words, "--url", ann.client.url)
    assert abs(ann.client.me().away_until - datetime.now(UTC) - timedelta(hours=hours)) < timedelta(minutes=1)
    assert "away until" in bob("show").stdout
    assert ann.json("away", "off")["away_until"] is None


def test_a_date_lasts_to_its_end_in_my_zone(ann):
    ann.client.update_me(time_zone="Asia/Tokyo")
    day = datetime.now(UTC).date() + timedelta(days=5)
    assert "23:59 JST" in ann("away", day.isoformat()).stdout
    assert ann.client.me().away_until.astimezone(ZoneInfo("Asia/Tokyo")).date() == day


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [("7", 2, "3d"), ("9" * 12 + "w", 2, "3d"), ("31d", 1, "30 days"), (date(2020, 1, 1).isoformat(), 1, "past")],
)
def test_a_bad_absence_is_refused(ann, text, status, cause):
    assert cause in ann("away", text, status=status).stderr
    assert ann.client.me().away_until is None


def test_deadlines_are_shown_in_my_zone(ann):
    deadline = ann.sorted_game().turn.deadline
    assert "not a time zone" in ann("set", "time_zone", "Mars", status=1).stderr
    ann("set", "time_zone", "pacific/chatham")
    due = f"{deadline.astimezone(ZoneInfo('Pacific/Chatham')):%H:%M %Z}"
    assert due in ann("show").stdout
    ann("set", "time_zone", "off")
    assert due not in ann("show").stdout


def test_after_a_bounce_setting_the_address_leads_on_to_the_code(ann, scripted, monkeypatch):
    bounced = {**ann.client.me().raw, "email": "ann@example.org", "email_confirmed": True, "email_bounced": True}
    scripted.answers += [(200, bounced, {})] * 3
    monkeypatch.setenv("PARCELLUS_TOKEN", "any")
    assert "set email ADDRESS" in ann("me", "--url", scripted.url).stdout
    shown = ann("set", "email", "ann@example.org", "--url", scripted.url).stdout
    assert "confirm CODE" in shown and "set email" not in shown


@pytest.mark.parametrize("detail", ["Too many.", "Too many. Try again in 24 h."])
def test_the_wait_after_a_limit_is_given_once(ann, scripted, monkeypatch, detail):
    scripted.answers += [(429, {"status": 429, "code": "rate_limited", "detail": detail}, {"Retry-After": "86396"})]
    monkeypatch.setenv("PARCELLUS_TOKEN", "any")
    assert ann("me", "--url", scripted.url, status=1).stderr.count("Try again") == 1


def test_a_language_is_set_as_an_option_or_like_any_setting(ann):
    assert ann.json("set", "--language", "German")["language"] == "de"
    assert ann.json("set", "language", "RU")["language"] == "ru"
    assert ann.json("signup", "bea", "--language", "de")["player"]["language"] == "de"
