"""What an organiser may ask for, and who is told of a season."""

import pytest
from sqlalchemy import update

from parcellus_service.seasons import starting
from parcellus_service.storage.models import ClubMemberRow, PlayerRow
from tests.support.seasons import League

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
TRIO = ["ann", "bo", "cy"]


@pytest.fixture
def league(club):
    """`di` sits the next season out, and `ed` is blocked."""
    league = League(club, [*TRIO, "di", "ed"])
    di_id = league.members["di"].get("/v1/me").ok["id"]
    with club.store.write() as tx:
        tx.execute(update(ClubMemberRow).filter_by(player_id=di_id).values(sits_out=True))
        tx.execute(update(PlayerRow).filter_by(name="ed").values(blocked=True))
    return league


def test_bad_input_is_refused_with_its_cause_and_changes_nothing(club, league):
    club.join("zed")
    before = club.stored()
    for field, value, cause in [
        ("players", [], "at least 3 players, and this one would have 0"),
        ("players", TRIO[:2], "at least 3 players, and this one would have 2"),
        ("players", [f"p{n}" for n in range(500)], "room for 60"),
        ("players", [*TRIO, "zed"], "No member of this club is called"),
        ("players", [*TRIO, " BO"], "more than once"),
        ("players", [*TRIO, "di"], "sit this season out"),
        ("players", [*TRIO, "ed"], "cannot play"),
        ("players", "ann", "Not a valid list"),
        ("rounds", 0, "from 1 to 12"),
        ("rounds", 13, "from 1 to 12"),
        ("turn_seconds", None, "needs a time limit"),
        ("round_seconds", 0, "from 1 to"),
        ("name", "x" * 61, "60"),
        ("name", " ", "60"),
        ("rated", True, "12"),
    ]:
        reply = league.try_to_start(**{field: value})
        assert reply.refusal == (422, "invalid"), field
        assert cause in reply.json["errors"][field][0]
    assert club.stored() == before


def test_all_who_can_play_are_seated_and_sitting_out_lasts_one_season(league):
    season = league.start(rated=True, rules={"target": 12}, turn_seconds=3600)
    assert (league.seated(), season["round_seconds"]) == (TRIO, 14 * 24 * 3600)
    assert [(row["name"], row["place"], repr(row["points"])) for row in season["standings"]] == [
        (name, 1, "0") for name in TRIO
    ]
    game = league.organiser.game(league.games()[0]["id"])
    assert (game["season"], game["rated"], game["turn_seconds"]) == (season["id"], True, 3600)
    assert league.members["di"].call("PUT", f"{league.path}/sit-out").refusal == (409, "not_seated")
    assert league.organiser.post(f"{league.path}/end").ok
    league.start()
    assert league.seated() == [*TRIO, "di"]


def test_a_double_tap_starts_one_season(league):
    key = {"Idempotency-Key": "tap"}
    season = league.start(headers=key)
    assert league.start(headers=key) == season
    assert league.try_to_start().refusal == (409, "season_running")
    assert league.try_to_start(key, rounds=3).refusal == (422, "invalid")


def test_only_the_organiser_starts_and_outsiders_learn_nothing(club, league):
    zed, seasons, body = club.join("zed"), f"/v1/clubs/{league.club_id}/seasons", {"name": "Mine", "rounds": 1}
    assert league.members["bo"].post(seasons, body).refusal == (403, "not_organiser")
    assert zed.post(seasons, body).refusal == zed.get(seasons).refusal == (404, "not_found")
    league.start()
    for call in ("GET ", "GET /standings.csv", "GET /games.csv", "POST /end", "PUT /sit-out", "DELETE /sit-out"):
        method, end = call.split(" ")
        real, none = (zed.call(method, path + end) for path in (league.path, "/v1/seasons/0123456789"))
        assert (real.refusal, real.json) == ((404, "not_found"), none.json)


def test_seasons_are_listed_newest_first_and_bounded_by_the_day(league):
    for number in range(starting.SEASONS_A_DAY):
        league.start(name=f"S{number}", players=TRIO)
        assert league.organiser.post(f"{league.path}/end").ok
    assert league.try_to_start().refusal == (429, "rate_limited")
    path = f"/v1/clubs/{league.club_id}/seasons?limit=6"
    first = league.members["bo"].get(path).ok
    second = league.members["bo"].get(f"{path}&cursor={first['next']}").ok
    assert [it["name"] for it in first["seasons"] + second["seasons"]] == [f"S{n}" for n in range(9, -1, -1)]
    assert second["next"] is None
    assert league.organiser.get(f"{path}&cursor=0123456789").refusal == (404, "not_found")


@pytest.mark.slow
def test_games_from_seasons_that_were_ended_cannot_pile_up(league):
    league.start(rounds=12, round_seconds=1)
    for _ in range(11):
        league.after_work(seconds=1)
    assert league.organiser.post(f"{league.path}/end").ok
    assert league.try_to_start().refusal == (409, "too_many")
    league.play(*league.games())
    assert league.start()
