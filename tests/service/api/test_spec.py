import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from parcellus_service.api.spec import openapi_yaml
from tests.service.clubs import founding
from tests.support.club import Member
from tests.support.push import ALLOW, Subscriber
from tests.support.ratings import lost_to_house
from tests.support.reviews import ask, review_of, think_at_hand

COMMITTED = Path(__file__).parents[3] / "openapi.yaml"
# What follows each of these in a path.
PARAMETERS = {
    **dict.fromkeys(("invites", "shared", "club-invites"), "token"),
    **dict.fromkeys(("mutes", "players", "members"), "name"),
    **{f"{it}s": f"{it}_id" for it in ("game", "message", "token", "club", "invitation", "season")},
    "push": "subscription_id",
}


@pytest.fixture(scope="module")
def spec():
    return yaml.safe_load(openapi_yaml())


def operations(spec):
    return {(method.upper(), path): found for path, item in spec["paths"].items() for method, found in item.items()}


def closed(schema):
    """Answers may grow in later releases, but today's hold no field that today's spec leaves out."""
    return {**schema, "additionalProperties": False} if "properties" in schema else schema


def check(spec, content, value):
    components = {"schemas": {name: closed(schema) for name, schema in spec["components"]["schemas"].items()}}
    schema = {**content["schema"], "components": components}
    Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER).validate(value)


@pytest.mark.slow
def test_the_committed_spec_is_the_one_that_the_server_gives(club):
    served = club.stranger.get("/openapi.yaml").text
    assert served == COMMITTED.read_text(encoding="utf-8"), "run: parcellus-server openapi > openapi.yaml"


@pytest.mark.slow
def test_it_is_valid_openapi_3_1(spec):
    assert spec["openapi"].startswith("3.1.")
    assert list(OpenAPIV31SpecValidator(spec).iter_errors()) == []


def test_every_body_has_an_example_that_fits_its_schema(spec):
    for operation in operations(spec).values():
        for part in (operation.get("requestBody", {}), *operation["responses"].values()):
            for content in part.get("content", {}).values():
                check(spec, content, content["example"])


def use_every_route(club):
    ann = club.join("ann", email="ann@example.org")
    bo = club.join("Бо", kind="human", auto_pass=False)
    club.stranger.post("/v1/players", {"name": "ann"})
    club.stranger.post("/v1/logins", {"email": "ann@example.org"})
    for path in ("/v1/logins/check", "/v1/tokens"):
        club.stranger.post(path, {"code": club.code_for("ann@example.org")})
    club.stranger.post("/v1/tokens", {"code": "wrong"})
    ann.delete("/v1/me/tokens/" + ann.post("/v1/me/tokens", {}).ok["id"])
    ann.post("/v1/games", {"opponents": []})
    declined, played = (ann.start("бо", "house:easy", rules={"finish": "end_of_deal", "target": 1}) for _ in range(2))
    alone = ann.start("house:easy", "house:easy", turn_seconds=None)
    think_at_hand(club)
    for game_id in (alone, played):
        ann.get(f"/v1/games/{game_id}/hint")
        ask(ann, game_id)
    bo.act(declined, "pass")
    bo.act(declined, "decline")
    ann.get(f"/v1/games/{played}/record")
    club.play_out([ann, bo], played)
    review_of(ann, played)
    shared = "/v1/shared/" + ann.post(f"/v1/games/{played}/share").ok["url"].rpartition("/")[2]
    for part in ("", "/events", "/story", "/record", "x"):
        club.stranger.get(shared + part)
    for member in (ann, bo):
        member.delete(f"/v1/games/{declined}/share")
    ann.post(f"/v1/games/{played}/rematch")
    ann.get(f"/v1/games/{played}/rematch")
    invite = ann.invite(linked := ann.start("invite:link", "new@example.org"))
    for _ in range(2):
        bo.get(invite)
        bo.post(f"{invite}/join")
    for member in (ann, bo):
        member.post(f"/v1/games/{linked}/stand")
    waiting, called_off = (ann.start("open", "open") for _ in range(2))
    bo.get("/v1/lobby")
    for member, game_id, deed in ((bo, waiting, "join"), (ann, waiting, "fill"), (ann, called_off, "cancel")):
        for _ in range(2):
            member.post(f"/v1/games/{game_id}/{deed}", {})
    ann.post(f"/v1/games/{played}/messages", {"text": "Again?"})
    bo.get(f"/v1/games/{played}/messages")
    for _ in range(2):
        ann.delete(f"/v1/games/{played}/messages/1")
    for method, path in (("PUT", "/ann"), ("PUT", "/nobody"), ("GET", ""), ("DELETE", "/ann")):
        for member in (ann, bo):
            member.call(method, f"/v1/me/mutes{path}")
    ann.delete("/v1/me/links")
    ann.patch("/v1/me", {"webhook_url": "https://hooks.invalid/ann"})
    ann.post("/v1/me/webhook/test")
    ann.get("/v1/me/webhook/deliveries")
    club.stranger.get("/v1/push-key")
    subscription = ann.post("/v1/me/push", Subscriber().json).ok["id"]
    ann.get("/v1/me/push")
    for _ in range(2):
        ann.delete(f"/v1/me/push/{subscription}")
    bo.delete("/v1/me")
    for game_id in (declined, played, waiting, "unknown"):
        for part in ("", "/events", "/story", "/record", "/rules"):
            ann.get(f"/v1/games/{game_id}{part}")
    for path in ("/v1/me", "/v1/me/tokens", "/v1/games?limit=2", "/v1/turns", "/v1/rules?preset=shields", "/healthz"):
        ann.get(path)
        Member(club).get(path)


def use_the_routes_of_ratings_clubs_and_seasons(club):
    di, ed, _ = members = [club.join(name, email=f"{name}@example.org") for name in ("di", "ed", "flo")]
    lost_to_house(di)
    for path in ("/v1/leaderboard?kind=bot", "/v1/players/di", "/v1/players/di/ratings", "/v1/players/nobody"):
        ed.get(path)
    path = founding.found(*members)
    club.stranger.get(founding.link_of(di, path))
    invitation = founding.invite(di, path, "gus@example.org").ok["invitations"][0]["id"]
    di.get("/v1/clubs")
    for member in (ed, di):
        member.patch(path, {"name": "Monday club"})
        member.post(f"{path}/link")
    started = [di.post(f"{path}/seasons", {"name": "Winter", "rounds": 2}) for _ in range(2)]
    season = "/v1/seasons/" + started[0].ok["id"]
    for method in ("PUT", "DELETE"):
        for what in (path, season):
            ed.call(method, f"{what}/sit-out")
    for what in (f"{path}/seasons", season, f"{season}/standings.csv", f"{season}/games.csv"):
        ed.get(what)
    for member in (ed, di, di):
        member.post(f"{season}/end")
    di.delete(f"{path}/invitations/{invitation}")
    di.delete(f"{path}/members/flo")
    ed.post(f"{path}/leave")


@pytest.mark.slow
def test_real_answers_fit_their_schemas_and_hold_no_undocumented_field(spec, open_club, monkeypatch):
    club = open_club(**ALLOW)
    send, answered = club.send, set()

    def checked_send(method, path, headers, data):
        reply = send(method, path, headers, data)
        template = path.partition("?")[0]
        for before, name in PARAMETERS.items():
            template = re.sub(rf"/{before}/\w+", f"/{before}/{{{name}}}", template)
        key = method, template
        response = operations(spec)[key]["responses"][str(reply.status)]
        if reply.text:
            content = response["content"][reply.headers["Content-Type"].partition(";")[0]]
            check(spec, content, reply.text if reply.json is None else reply.json)
        if reply.status < 300:
            answered.add(key)
        else:
            assert f"`{reply.refusal[1]}`" in response["description"]
        return reply

    monkeypatch.setattr(club, "send", checked_send)
    use_every_route(club)
    use_the_routes_of_ratings_clubs_and_seasons(club)
    assert answered == set(operations(spec))
