import hashlib

from tests.support.club import Member


def test_only_a_hash_of_a_token_is_stored(club):
    token = club.join("ann").token
    stored = str(club.stored())
    assert hashlib.sha256(token.encode()).hexdigest() in stored
    assert token[-20:] not in stored


def test_logging_in_leaves_other_tokens_valid_until_they_are_revoked(club):
    first = club.join("ann", email="ann@example.org")
    assert club.stranger.post("/v1/logins", {"email": "ann@example.org"}).ok
    second = Member(
        club, token=club.stranger.post("/v1/tokens", {"code": club.code_for("ann@example.org")}).ok["token"]
    )
    assert first.get("/v1/me").ok == second.get("/v1/me").ok

    listed = second.get("/v1/me/tokens")
    assert [token["current"] for token in listed.ok["tokens"]] == [False, True]
    assert first.token not in listed.text
    assert second.delete(f"/v1/me/tokens/{listed.ok['tokens'][0]['id']}").status == 204
    assert first.get("/v1/me").refusal == (401, "unauthenticated")
    assert second.get("/v1/me").status == 200


def test_nobody_sees_or_revokes_the_token_of_another(club):
    ann, bo = club.join("ann"), club.join("bo")
    made = ann.post("/v1/me/tokens", {"label": "laptop"}).ok
    assert made["id"] not in bo.get("/v1/me/tokens").text
    assert bo.delete(f"/v1/me/tokens/{made['id']}").refusal == (404, "not_found")
    assert Member(club, token=made["token"]).get("/v1/me").ok["name"] == "ann"
