"""Members go while a round is dealt and rated games end. Only PostgreSQL lets those overlap."""

from contextlib import nullcontext
from functools import partial
from types import SimpleNamespace

import pytest
from sqlalchemy import text

from parcellus_service.clubs import membership
from parcellus_service.games import account_changes, joining
from parcellus_service.games.store import rated_results
from parcellus_service.seasons import dealing, telling
from tests.support.live import race
from tests.support.ratings import TERMS, faults, resign
from tests.support.seasons import League, run_worker

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("database", ["postgresql"], indirect=True)]
JO = "jo@example.net"
# Where each is held up, with its locks taken.
STOPS = {
    "dealing": (dealing, "start_game"),
    "ending": (rated_results, "record_result"),
    "erasing": (account_changes, "unlist_rating"),
    "joining": (joining, "hand_over_rating"),
    "leaving": (membership, "drop_member"),
}


@pytest.fixture(autouse=True)
def as_on_several_nodes(club, caplog):
    club.store.seasons_lane = SimpleNamespace(turn=nullcontext)
    yield
    # The worker logs a deadlock, and tries again later.
    assert [it.getMessage() for it in caplog.get_records("call") if it.levelname in ("WARNING", "ERROR")] == []


def joining_jo(club, guest):
    assert club.stranger.post("/v1/logins", {"email": JO}).ok
    return partial(guest.post, "/v1/tokens", {"code": club.code_for(JO), "join": True})


def last_resignations(league):
    """Each game of the first round is left one resignation short of its end."""
    for game in league.games():
        *others, last = sorted(game["players"], key=lambda name: name not in ("erased", "guest"))
        for name in others:
            resign(league.members[name], game["id"])
        yield partial(resign, league.members[last], game["id"])


@pytest.mark.parametrize("ahead", STOPS)
def test_members_go_while_a_round_is_dealt_and_rated_games_end(club, overlap, ahead):
    league = League(club, ["ann", "bo", "cy", "erased", "guest", "leaver"])
    club.join("jo", "human", JO)
    league.start(**TERMS, round_seconds=60)
    end_one, end_other = last_resignations(league)
    club.clock.advance(seconds=61)
    join = joining_jo(club, league.members["guest"])
    deeds = {
        "dealing": partial(run_worker, club),
        "ending": end_one,
        "erasing": lambda: league.members["erased"].delete("/v1/me").ok,
        "joining": lambda: join().ok,
        "leaving": lambda: league.members["leaver"].post(f"/v1/clubs/{league.club_id}/leave").ok,
    }
    overlap(deeds.pop(ahead), *STOPS[ahead], partial(race, [*deeds.values(), end_other]))

    assert [game["status"] for game in league.after_work()["rounds"][0]["games"]] == ["abandoned"] * 2
    seated = [name for game in league.games(2) for name in game["players"] if not name.startswith("house:")]
    assert len(seated) == len(set(seated)) and {"ann", "bo", "cy", "jo"} <= set(seated)
    season = league.organiser.post(f"{league.path}/end").ok
    assert [it["played"] for it in season["standings"]] == [1] * 6
    assert sum(it["points"] for it in season["standings"]) == 6
    assert [league.organiser.get(f"/v1/players/{name}").ok["games"] for name in ("ann", "jo")] == [1, 1]
    assert faults(club) == []


def test_a_placeholder_takes_a_guests_name_while_both_are_told_of_a_season(club, overlap, monkeypatch):
    league = League(club, ["ann", "bo", "cy", "di", "ed"])
    ids = {it.get("/v1/me").ok["id"]: it for it in map(league.members.get, ("di", "ed"))}
    (player_id, player), (guest_id, guest) = sorted(ids.items())
    assert player.patch("/v1/me", {"email": JO}).ok
    assert player.post("/v1/me/email/confirm", {"code": club.code_for(JO)}).ok
    with club.store.write() as tx:
        tx.execute(text("UPDATE players SET needs_name = true WHERE id = :id"), {"id": player_id})
    league.start(players=["ann", "bo", "cy"])
    hold = telling.hold_player
    of_guest = SimpleNamespace(hold=hold)
    monkeypatch.setattr(telling, "hold_player", lambda tx, it: (of_guest.hold if it == guest_id else hold)(tx, it))
    assert overlap(partial(run_worker, club), of_guest, "hold", joining_jo(club, guest)) == (None, 201)
    assert player.get("/v1/me").ok["name"] == guest.name
