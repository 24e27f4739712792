"""Each gets one clear refusal as problem+json, and changes nothing."""

import json
import socket
from http.client import HTTPResponse

import pytest
from marshmallow import fields

from parcellus_service.api.all_routes import ALL_ROUTES
from tests.support.club import FIXED_DECK, Club, Member, Reply

KIB = 1024
HOUSE = ["house:easy", "house:easy"]
ROUTES = [route for routes in ALL_ROUTES for route in routes]


@pytest.fixture
def bo(club):
    """It is his turn. Whatever a test sends, the database must be as it was."""
    trio = club.trio(mail=True)
    trio[1].game_id = club.playing(trio)
    before = club.stored()
    yield trio[1]
    assert club.stored() == before


def good_calls(bo):
    """Every route that takes a body, with one that would be taken, and that has every field."""
    actions, turn = f"/v1/games/{bo.game_id}/actions", bo.turn(bo.game_id)["id"]
    rules = {"climb": "any_higher", "target": 9}
    setup = {"first_dealer": 0, "decks": [FIXED_DECK]}
    game = {"opponents": HOUSE, "preset": "shields", "rules": rules, "turn_seconds": 60, "setup": setup}
    return [
        ("POST", "/v1/players", {"name": "dee", "email": "d@example.org", "kind": "bot", "signup_code": "x"}),
        ("PATCH", "/v1/me", {"name": "bob", "email": "b@example.org", "auto_pass": True, "notify_email": False}),
        ("POST", "/v1/me/email/confirm", {"code": "x"}),
        ("POST", "/v1/logins", {"email": "bo@example.org"}),
        ("POST", "/v1/tokens", {"code": "x"}),
        ("POST", "/v1/me/tokens", {"label": "x"}),
        ("POST", "/v1/games", game),
        ("POST", actions, {"type": "play", "card": "QC", "turn": turn}),
        ("POST", actions, {"type": "give", "cards": ["QC", "9C", "KH"], "turn": turn}),
    ]


def spoiled(value, path=()):
    """Every way to put one bad value into a good body, with the name of the field that is then at fault."""
    wrong = {
        str: ["a\0b", "\ud800", 7, True, ["x"], {}],
        int: ["7", True, 1.5, -1, 2**63, 10**400, 1e308, [], {}],
        bool: ["true", 1, None],
        list: ["x", 7, {}, None, [None], [[[]]]],
        dict: ["x", 7, [], None],
    }
    for bad in wrong[type(value)]:
        yield ".".join(path) or "body", bad
    if isinstance(value, dict):
        yield ".".join((*path, "colour")), {**value, "colour": "red"}
        for key, inner in value.items():
            yield from ((field, {**value, key: bad}) for field, bad in spoiled(inner, (*path, key)))
    if isinstance(value, list):
        yield from ((field, [bad, *value[1:]]) for field, bad in spoiled(value[0], path))


def test_a_wrong_type_nul_surrogate_huge_number_or_unknown_field_is_named(bo):
    for method, path, good in good_calls(bo):
        for field, body in spoiled(good):
            refused = bo.call(method, path, raw=json.dumps(body))
            assert refused.refusal == (422, "invalid"), (path, body)
            assert list(refused.json["errors"]) == [field], (path, body)
            assert field in refused.json["detail"]


def test_a_body_that_is_not_json_or_is_nested_absurdly_is_malformed(bo):
    deep = ["[" * 30_000 + "]" * 30_000, '{"a":' * 9000 + "1" + "}" * 9000, '{"a":' + "[" * 99 + "]" * 99 + "}"]
    for method, path, _ in good_calls(bo):
        for raw in ("", "{", "name=ann", '{"a": NaN}', "{} {}", b'{"name": "\xff"}', b"\0", *deep):
            assert bo.call(method, path, raw=raw).refusal == (400, "malformed"), (path, raw[:20])


def test_values_out_of_bounds_are_named(bo):
    for field, change in [
        ("opponents", {"opponents": HOUSE[:1]}),
        ("opponents", {"opponents": HOUSE * 2}),
        ("preset", {"preset": "house"}),
        ("rules.bonus", {"rules": {"bonus": "none"}}),
        ("rules.target", {"rules": {"target": 0}}),
        ("rules.target", {"rules": {"target": 501}}),
        ("turn_seconds", {"turn_seconds": 0}),
        ("turn_seconds", {"turn_seconds": 2_592_001}),
        ("setup.first_dealer", {"setup": {"first_dealer": 3}}),
        ("setup.decks", {"setup": {"decks": [FIXED_DECK[1:]]}}),
        ("setup.decks", {"setup": {"decks": [["ks", *FIXED_DECK[1:]]]}}),
    ]:
        assert list(bo.post("/v1/games", {"opponents": HOUSE, **change}).json["errors"]) == [field]
    for number in ("9" * 5000, "1e999", "-" + "9" * 5000):
        raw = f'{{"opponents": {json.dumps(HOUSE)}, "turn_seconds": {number}}}'
        assert list(bo.post("/v1/games", raw=raw).json["errors"]) == ["turn_seconds"]
    long_key = {"Idempotency-Key": "k" * 256}
    assert list(bo.post("/v1/games", {"opponents": HOUSE}, long_key).json["errors"]) == ["Idempotency-Key"]


def test_what_is_not_a_card_or_a_gift_is_named(bo):
    for card in ("8C", "QX", "", "QC\n", "Aſ"):
        assert list(bo.act(bo.game_id, "play", card=card).json["errors"]) == ["card"]
    for cards in ([], ["QC", "9C"], ["QC", "qc", "9C"], ["QC", "9C", "KH", "AC"]):
        assert list(bo.act(bo.game_id, "give", cards=cards).json["errors"]) == ["cards"]
    assert list(bo.act(bo.game_id, "play").json["errors"]) == ["card"]
    assert list(bo.act(bo.game_id, "fold").json["errors"]) == ["type"]


def test_odd_keys_are_refused_and_shown_as_plain_text(bo):
    for raw in ('{"\\ud800": 1}', '{"\\u0000": 1}', '{"\\u001b[2J": 1}', '{"name": "a", "name": "b"}', '{"kind": 1}'):
        refused = bo.patch("/v1/me", raw=raw)
        assert refused.refusal == (422, "invalid")
        assert refused.json["detail"].isprintable()


def test_a_bad_query_is_named(bo):
    game = f"/v1/games/{bo.game_id}"
    for path, name, values in [
        ("/v1/games", "status", ["over", "%00"]),
        ("/v1/games", "limit", ["0", "-1", "x", "1.5", "1&limit=2"]),
        ("/v1/games", "cursor", ["x", "%00", "%ff"]),
        ("/v1/turns", "wait", ["-1", "nan", "inf", "soon"]),
        (game, "after", ["-1", "x", "-" + "9" * 5000]),
        (f"{game}/events", "after", ["-1", "%C2%B2"]),
    ]:
        for value in values:
            refused = bo.get(f"{path}?{name}={value}")
            assert (refused.refusal, list(refused.json["errors"])) == ((422, "invalid"), [name])


def test_errors_from_the_framework_are_problems_too(bo):
    for path in ("/v1/nothing", "/v1/games/", "/v1//me", "/v1/games/%00", "/v1/games/%ed%a0%80/events"):
        assert bo.get(path).refusal == (404, "not_found"), path
    refused = bo.call("PUT", "/v1/me")
    assert refused.refusal == (405, "method_not_allowed")
    assert "PATCH" in refused.headers["Allow"]


def test_every_route_but_the_open_ones_needs_a_token(bo):
    open_ones = {
        "/v1/players",
        "/v1/logins",
        "/v1/logins/check",
        "/v1/invites/<token>",
        "/v1/club-invites/<token>",
        *(f"/v1/shared/<token>{part}" for part in ("", "/events", "/story", "/record")),
        "/v1/tokens",
        "/v1/rules",
        "/v1/push-key",
        "/healthz",
    }
    for route in (route for route in ROUTES if route.path not in open_ones):
        for header in (None, "Bearer", "Bearer wrong", "Bearer é", f"Basic {bo.token}"):
            path, headers = route.path.replace("<game_id>", bo.game_id), {"Authorization": header} if header else {}
            refused = bo.club.stranger.call(route.method, path, {}, headers)
            assert (refused.refusal, refused.headers["WWW-Authenticate"]) == ((401, "unauthenticated"), "Bearer")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_may_have_64_kib_and_no_more(shared_server, chunked):
    def sign_up(size):
        body = json.dumps({"name": f"large {chunked}"}).encode().ljust(size)
        chunks = (body[start : start + KIB] for start in range(0, size, KIB))
        return Member(Club(url=shared_server.url)).post("/v1/players", raw=chunks if chunked else body)

    assert sign_up(64 * KIB + 1).refusal == sign_up(4096 * KIB).refusal == (413, "too_large")
    assert sign_up(64 * KIB).status == 201


@pytest.mark.parametrize(
    "sent",
    [
        b"hello\r\n\r\n",
        b"POST /v1/players HTTP/1.1\r\nContent-Length: many\r\n\r\n",
        b'POST /v1/players HTTP/1.1\r\nContent-Length: 99\r\n\r\n{"name": "cut short"}',
        b"POST /v1/players HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
    ],
)
def test_broken_http_is_malformed(shared_server, sent):
    with socket.create_connection(("127.0.0.1", shared_server.port), timeout=10) as connection:
        connection.sendall(sent)
        connection.shutdown(socket.SHUT_WR)
        with HTTPResponse(connection) as answer:
            answer.begin()
            assert Reply(answer.status, answer.headers, answer.read()).refusal == (400, "malformed")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"opponents": [1] * 20_000}, "opponents"),
        ({"opponents": ["bo"] * 10_000}, "opponents"),
        ({"opponents": HOUSE, "setup": {"decks": [[1] * 24] * 800}}, "setup.decks"),
        ({"opponents": HOUSE, "setup": {"decks": [FIXED_DECK * 400]}}, "setup.decks"),
        ({f"{number:x}": 1 for number in range(5000)}, "body"),
    ],
    ids=["bad items", "too many", "bad decks", "a long deck", "many fields"],
)
def test_a_long_body_is_refused_at_its_first_faults(bo, monkeypatch, body, field):
    looks, deserialize = [], fields.Field.deserialize
    monkeypatch.setattr(fields.Field, "deserialize", lambda *it, **more: looks.append(1) or deserialize(*it, **more))
    refused = bo.post("/v1/games", body)
    assert (refused.refusal, list(refused.json["errors"])) == ((422, "invalid"), [field])
    assert len(looks) < 50
