from datetime import datetime, timedelta

import pytest

from parcellus_engine.rules.state import Seat
from parcellus_service.games import pestering
from parcellus_service.games.setup import creation
from parcellus_service.games.setup.offers import Place
from parcellus_service.games.store.card_table import Chair
from parcellus_service.players.player import get_player
from tests.support.ratings import HOUSE, TERMS, board, dealt, faults, lost_to_house, resign

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@on_sqlite
def test_each_game_that_cannot_be_rated_has_its_own_refusal(club):
    ann = club.join("ann")
    for word, terms in {
        "practice": {"setup": {}},
        "12 points": {"rules": {"target": 11}},
        "time limit": {"turn_seconds": None},
        "60 seconds": {"turn_seconds": 59},
    }.items():
        refused = ann.post("/v1/games", {"opponents": HOUSE, **TERMS, **terms})
        (sentence,) = refused.json["errors"]["rated"]
        assert refused.refusal == (422, "invalid") and word in sentence
    hint = ann.get(f"/v1/games/{dealt(ann, *HOUSE, turn_seconds=60)}/hint")
    assert hint.refusal == (409, "no_hints") and "rated" in hint.json["detail"]


@on_sqlite
def test_a_rated_invitation_is_never_accepted_automatically_and_so_is_counted(club, monkeypatch):
    monkeypatch.setattr(pestering, "FROM_ONE_A_DAY", 1)
    ann, bo, _ = club.trio(auto_accept=True)
    games = [ann.game(ann.start("bo", "house:easy", **TERMS)) for _ in range(2)]
    assert [it["seats"][1]["invitation"].get("limited") for it in games] == [None, True]
    assert bo.patch("/v1/me", {"auto_accept": True}).ok and bo.game(games[0]["id"])["status"] == "waiting"
    assert ann.post(f"/v1/games/{games[0]['id']}/cancel").ok
    assert ann.get("/v1/players/ann").ok["games"] == 0


@pytest.mark.slow
def test_a_game_changes_its_players_ratings_and_records(club):
    ann, bo, cy = trio = club.trio()
    game = club.play_out(trio, dealt(*trio))
    changes = {seat["name"]: seat["rating_change"] for seat in game["seats"]}
    winner, rows = trio[game["winner"]], [it for it in board(ann) if it["player"]]
    assert {it["name"]: {"before": 1500, "after": it["rating"], "provisional": True} for it in rows} == changes
    assert (rows[0]["name"], rows[0]["wins"], rows[0]["rating"] > 1500) == (winner.name, 1, True)
    record = winner.get(f"/v1/players/{rows[2]['name']}").ok["record"]
    assert record == {"games": 1, "ahead": 1, "level": 0, "behind": 0}
    assert bo.post(f"/v1/games/{game['id']}/rematch").ok["rated"]
    assert board(cy, "human") == faults(club) == []


def test_resigning_against_the_house_is_a_loss_and_its_answer_says_so(club):
    ann = club.join("ann")
    game = lost_to_house(ann)
    mine, *theirs = (seat["rating_change"] for seat in game["seats"])
    assert (game["status"], mine["after"] < 1500, theirs, ann.game(game["id"])) == ("abandoned", True, [None] * 2, game)
    easy = ann.get("/v1/players/house:easy").ok
    assert (easy["games"], easy["record"]) == (1, {"games": 1, "ahead": 0, "level": 0, "behind": 1})


@on_sqlite
def test_a_paused_rated_game_counts_after_a_week(club):
    ann = club.join("ann")
    rated, unrated = dealt(ann, *HOUSE, turn_seconds=60), ann.start(*HOUSE, turn_seconds=60)
    club.wait(days=7)
    assert ann.game(rated)["paused"]
    club.wait(hours=1)
    assert ann.game(rated)["seats"][0]["rating_change"]["after"] < 1500
    assert "7 days" in ann.story(rated)[-1] and ann.game(unrated)["paused"]


@on_sqlite
def test_unfinished_rated_games_against_the_house_are_bounded(club, monkeypatch):
    monkeypatch.setattr(creation, "RATED_GAMES_ALONE", 1)
    ann = club.join("ann")
    first, waiting = dealt(ann, *HOUSE), ann.start("open", "house:easy", **TERMS)
    assert ann.post("/v1/games", {"opponents": HOUSE, **TERMS}).refusal == (409, "too_many")
    assert ann.fill(waiting, 1, "house:easy").refusal == (409, "too_many")
    assert ann.start(*HOUSE) and resign(ann, first) and ann.fill(waiting, 1, "house:easy").ok


def away(member, **span):
    assert member.patch("/v1/me", {"away_until": (member.club.clock.now + timedelta(**span)).isoformat()}).ok


def days_left(member, game_id):
    return round(member.game(game_id)["seats"][0]["absence_left"] / 86400, 2)


def misses(member, game_id):
    return sum(event["type"] == "timed_out" for event in member.events(game_id))


def test_absences_hold_a_rated_game_for_thirty_days_in_all(club):
    ann = club.join("ann")
    rated, unrated = dealt(ann, *HOUSE, turn_seconds=3600), ann.start(*HOUSE, turn_seconds=3600)
    away(ann, days=20)
    assert (days_left(ann, rated), ann.game(unrated)["seats"][0]["absence_left"]) == (10, None)
    club.wait(days=5)
    assert ann.patch("/v1/me", {"away_until": None}).ok and days_left(ann, rated) == 25
    away(ann, days=29)
    club.wait(days=10)
    # The next turn is held by what this one has not used.
    assert ann.send(rated, ann.turn(rated)["actions"][0]).ok
    away(ann, days=29)
    club.wait(days=15, minutes=50)
    assert (days_left(ann, rated), misses(ann, rated)) == (0, 0)
    away(ann, days=29)
    club.wait(minutes=20)
    assert (misses(ann, rated), misses(ann, unrated), faults(club)) == (1, 0, [])


@on_sqlite
def test_the_time_that_a_short_absence_gives_back_is_spent_too(club):
    ann = club.join("ann")
    game_id = dealt(ann, *HOUSE, turn_seconds=20 * 86400)
    for _ in range(2):
        club.wait(days=18)
        away(ann, seconds=1)
        assert days_left(ann, game_id) == 12
    club.wait(days=3)
    club.wait(days=18)
    away(ann, seconds=1)
    club.wait(days=12)
    assert (days_left(ann, game_id), misses(ann, game_id)) == (0, 1)
    club.wait(days=2)
    assert misses(ann, game_id) == 2


@on_sqlite
def test_a_hold_that_is_cut_short_keeps_its_length_when_the_clock_is_set_back(club):
    ann = club.join("ann")
    game_id = dealt(ann, *HOUSE, turn_seconds=3600)
    away(ann, days=20)
    club.wait(days=19)
    away(ann, days=29)
    before = datetime.fromisoformat(ann.turn(game_id)["deadline"])
    club.clock.advance(days=-1)
    club.timekeeper.tick()
    moved = before - datetime.fromisoformat(ann.turn(game_id)["deadline"])
    assert round(moved / timedelta(hours=1)) == 24
    assert ann.patch("/v1/me", {"away_until": None}).ok and days_left(ann, game_id) == 11


@on_sqlite
def test_a_seasons_games_are_in_nobodys_quota_and_limit_absences(club, monkeypatch):
    monkeypatch.setattr(creation, "OPEN_GAMES", 1)
    ann, _, _ = trio = club.trio()
    ids = [it.get("/v1/me").ok["id"] for it in trio]

    def in_season():
        with club.store.write() as tx:
            places = [Place(Seat(it, accepted=True), Chair(get_player(tx, it))) for it in ids]
            return creation.start_game(tx, places, creation.Proposal((), season="spring")).id

    away(ann, days=10)
    assert days_left(ann, in_season()) == 20
    assert ann.start(*HOUSE) and in_season()
    assert ann.post("/v1/games", {"opponents": HOUSE}).status == 429
