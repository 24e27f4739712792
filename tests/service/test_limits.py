from dataclasses import replace
from ipaddress import ip_network

import pytest

from parcellus_service import limits
from parcellus_service.api import routing
from parcellus_service.games.setup import creation
from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.monitoring import requests
from parcellus_service.monitoring.requests import caller_at
from tests.support.club import Member
from tests.support.mailbox import read_maildir

LIMITED = (429, "rate_limited")


def sign_up(club, name, forwarded_for=None):
    return club.stranger.post(
        "/v1/players", {"name": name}, {"X-Forwarded-For": forwarded_for} if forwarded_for else {}
    )


def test_a_token_past_its_rate_waits_as_told_and_others_go_on(club, monkeypatch):
    monkeypatch.setattr(routing, "REQUESTS_OF_TOKEN", replace(limits.REQUESTS_OF_TOKEN, burst=3))
    ann, bo = club.join("ann"), club.join("bo")
    *allowed, refused = (ann.get("/v1/me") for _ in range(4))
    assert ([reply.status for reply in allowed], refused.refusal, bo.get("/v1/me").status) == ([200] * 3, LIMITED, 200)
    club.clock.advance(seconds=int(refused.headers["Retry-After"]))
    assert ann.get("/v1/me").ok


def test_an_address_is_limited_whatever_tokens_it_makes_up_but_may_ask_for_health(club, monkeypatch):
    monkeypatch.setattr(requests, "REQUESTS_OF_ADDRESS", replace(limits.REQUESTS_OF_ADDRESS, burst=3))
    assert [Member(club, token=f"guess{n}").get("/v1/me").status for n in range(4)] == [401, 401, 401, 429]
    assert club.stranger.get("/healthz").ok


@pytest.mark.parametrize(
    ("settings", "status"),
    [({}, 429), ({"PARCELLUS_TRUSTED_PROXIES": "127.0.0.1"}, 201), ({"PARCELLUS_RATE_LIMITS": "off"}, 201)],
)
def test_sign_ups_count_by_address_and_a_forwarded_one_only_from_a_proxy(open_club, settings, status):
    club = open_club(**settings)
    assert all(sign_up(club, f"p{n}", f"198.51.100.{n}").ok for n in range(limits.SIGN_UPS.burst))
    assert sign_up(club, "one more", "198.51.100.200").status == status


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "caller"),
    [
        ("198.51.100.1", "203.0.113.9", "198.51.100.1"),
        ("10.0.0.1", "192.0.2.66, 203.0.113.9, 10.0.0.2", "203.0.113.9"),
        ("::ffff:10.0.0.1", "2001:db8::1", "2001:db8::/64"),
        ("10.0.0.1", "nonsense", "10.0.0.1"),
    ],
)
def test_the_caller_is_the_last_address_that_is_not_a_proxy_of_ours(peer, forwarded_for, caller):
    assert caller_at(peer, forwarded_for, (ip_network("10.0.0.0/8"),)) == caller


def test_tries_at_a_code_run_out(club):
    statuses = [club.stranger.post("/v1/tokens", {"code": "guess"}).status for _ in range(limits.CODE_TRIES.burst + 1)]
    assert statuses[-2:] == [422, 429]


def test_one_address_gets_few_login_codes_and_the_answer_never_shows_it(club):
    club.join("ann", email="ann@example.org")
    assert {club.stranger.post("/v1/logins", {"email": "ann@example.org"}).status for _ in range(9)} == {202}
    assert len(club.notices("login_code")) == 5


def test_a_claimant_cannot_flood_an_address_nor_shut_out_its_owner(club):
    mallory = club.join("mallory")
    for _ in range(10):
        statuses = [mallory.patch("/v1/me", {"email": "ann@example.org"}).status for _ in range(6)]
        club.clock.advance(hours=1)
    assert (statuses, len(club.notices())) == ([429] * 6, 15)
    assert club.join("ann", email="ann@example.org").get("/v1/me").ok["email_confirmed"]


@pytest.mark.slow
def test_one_address_gets_thirty_invitations_a_day(club):
    club.join("bo", kind="human", email="bo@example.org")
    ann = club.join("ann")
    for _ in range(32):
        ann.start("bo", "house:easy")
    mail_courier(club.store).send_due()
    assert len(read_maildir(club.store.settings.maildir)) == 30


def test_only_games_that_i_started_and_that_are_not_over_use_my_quota(club, monkeypatch):
    monkeypatch.setattr(creation, "OPEN_GAMES", 2)
    ann, bo = club.join("ann"), club.join("bo")
    games = [ann.start("bo", "house:easy"), ann.start("bo", "open")]
    assert ann.post("/v1/games", {"opponents": ["bo", "open"]}).refusal == LIMITED
    assert bo.start("ann", "open")
    assert ann.post(f"/v1/games/{games[1]}/cancel").ok
    assert ann.start("bo", "open")


def test_a_player_has_only_so_many_long_polls(club, monkeypatch):
    monkeypatch.setattr(limits, "LONG_POLLS_AT_ONCE", 1)
    ann, bo = club.join("ann"), club.join("bo")
    anns_id = club.log(ann.start("open", "open"), "data")[0].data.split('"player":"')[1][:16]
    with club.store.limits.polling(anns_id):
        assert ann.get("/v1/turns?wait=0.01").refusal == LIMITED
        assert ann.get("/v1/turns").status == bo.get("/v1/turns?wait=0.01").status == 200
    assert ann.get("/v1/turns?wait=0.01").ok
