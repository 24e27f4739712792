import json
import logging

import pytest
from sqlalchemy import text

from parcellus_engine.rules.view import legal_actions
from parcellus_service.games.play.house_moves import make_house_moves
from parcellus_service.games.store import audit, card_table, snapshots
from parcellus_service.mail.replies.handler import Receipt, receive
from tests.service.web.guest import Guest
from tests.support.mailbox import reply_to

SNAPSHOT = "UPDATE games SET snapshot = :text WHERE id = :id"
LOGS = [
    "UPDATE events SET data = '{' WHERE game_id = :id AND seq = 1",
    "DELETE FROM events WHERE game_id = :id",
    "DELETE FROM events WHERE game_id = :id AND seq > 1",
]


def run(club, sql, game_id, **values):
    with club.store.write() as tx:
        done = tx.execute(text(sql), {"id": game_id, **values})
        return done.scalar() if done.returns_rows else None


def ruin(club, *game_ids, log=LOGS[0]):
    for game_id in game_ids:
        run(club, SNAPSHOT, game_id, text="")
        run(club, log, game_id)


def complaints(caplog):
    return [it.getMessage() for it in caplog.records if it.levelno >= logging.WARNING]


def listed(member, path):
    return [game["id"] for game in member.get(path).ok["games"]]


def first_choice(level, seen, events):
    return legal_actions(seen)[0]


@pytest.mark.slow
def test_a_damaged_snapshot_is_made_again_from_the_log_and_logged_once(club, caplog):
    ann, bo, _ = trio = club.trio()
    game_id = club.playing(trio)
    sound, before = json.loads(run(club, "SELECT snapshot FROM games WHERE id = :id", game_id)), bo.game(game_id)
    misshapen = [{}, [], None, {**sound, "seats": []}, {**sound, "turns": [None]}, {**sound, "deal": None}]
    for damage in ("", "rubbish", json.dumps(sound)[:99], *map(json.dumps, misshapen)):
        run(club, SNAPSHOT, game_id, text=damage)
        assert bo.get("/v1/turns").ok["games"] == [before] == [bo.game(game_id)]
        assert audit.verify(club.store, game_id) == "its snapshot cannot be read"
    assert game_id in Guest(club, ann).read("/")
    assert [game_id in line for line in complaints(caplog)] == [True]
    assert bo.send(game_id, before["you"]["turn"]["actions"][0]).ok
    assert audit.verify(club.store, game_id) is None


@pytest.mark.parametrize("database", [{}])
def test_so_is_one_that_is_not_even_text(club):
    game_id = club.join("ann").start("open", "open")
    run(club, "UPDATE games SET snapshot = CAST(x'7bfffe' AS TEXT) WHERE id = :id", game_id)
    bo = club.join("bo")
    assert listed(bo, "/v1/lobby") == [game_id]
    assert game_id in Guest(club, bo).read("/lobby")
    assert audit.verify(club.store, game_id) == "its snapshot cannot be read"


@pytest.mark.slow
def test_mail_clocks_and_the_house_go_by_the_log_too(club, post):
    trio = club.trio(mail=True)
    timed, thinking = club.playing(trio, turn_seconds=3600), club.join("di").start("house:hard", "house:easy")
    for game_id in (timed, thinking):
        run(club, SNAPSHOT, game_id, text="{")
    assert [mail.to for mail in post()] == ["bo@example.org"]
    make_house_moves(club.store, first_choice)
    club.wait(seconds=3601)
    assert "timed_out" in [row.type for row in club.log(timed, "type")]
    assert [audit.verify(club.store, game_id) for game_id in (timed, thinking)] == [None, None]


def test_a_log_is_read_once_however_often_its_game_is(club, monkeypatch):
    ann = club.join("ann")
    sound, damaged, replayed, replay = ann.start("open", "open"), ann.start("open", "open"), [], snapshots.replay
    run(club, SNAPSHOT, damaged, text="")
    monkeypatch.setattr(snapshots, "replay", lambda tx, game_id: replayed.append(game_id) or replay(tx, game_id))
    for _ in range(3):
        assert listed(ann, "/v1/games") == [damaged, sound]
    assert replayed == [damaged]


@pytest.mark.parametrize("database", [{}])
def test_a_move_made_while_the_log_is_read_is_seen_whole(club, monkeypatch):
    _, bo, cy = trio = club.trio()
    game_id = club.playing(trio, turn_seconds=3600)
    action = bo.turn(game_id)["actions"][0]
    run(club, SNAPSHOT, game_id, text="")

    def move_first(tx, game_id):
        monkeypatch.undo()
        assert bo.send(game_id, action).ok
        return snapshots.game_from_log(tx, game_id)

    monkeypatch.setattr(card_table, "game_from_log", move_first)
    assert cy.game(game_id) == cy.game(game_id)


@pytest.mark.slow
@pytest.mark.parametrize("log", LOGS)
def test_with_its_log_damaged_too_only_that_game_fails(club, caplog, log):
    ann, bo, _ = trio = club.trio()
    lost, sound = club.playing(trio), club.playing(trio)
    ruin(club, lost, log=log)
    refused = bo.get(f"/v1/games/{lost}")
    assert refused.refusal == (500, "internal")
    assert f"game {lost} is damaged" in refused.json["detail"]
    assert f"game {lost} is damaged" in Guest(club, bo).read(f"/games/{lost}")
    assert listed(ann, "/v1/games") == listed(bo, "/v1/turns") == [sound]
    assert sound in Guest(club, bo).read("/")
    assert Guest(club, bo).client.get("/next").location == f"/games/{sound}"
    assert [lost in line for line in complaints(caplog)] == [True]


@pytest.mark.slow
def test_workers_and_changes_to_an_account_go_on_without_it(club, post, caplog):
    ann, bo, _ = trio = club.trio(mail=True)
    lost, sound = club.playing(trio, turn_seconds=3600), club.playing(trio, turn_seconds=3600)
    stuck, thinking = ann.start("house:hard", "house:easy"), ann.start("house:hard", "house:easy")
    unlisted, seq = bo.start("open", "open"), ann.game(thinking)["seq"]
    ruin(club, lost, stuck, unlisted)
    assert sorted(mail.to for mail in post()) == ["ann@example.org", "bo@example.org"]
    caplog.clear()
    club.clock.advance(seconds=5)
    assert (post(), complaints(caplog)) == ([], [])
    assert (make_house_moves(club.store, first_choice) - club.clock.now).total_seconds() > 60
    assert ann.game(thinking)["seq"] > seq
    assert listed(ann, "/v1/lobby") == []
    club.wait(seconds=3601)
    assert "timed_out" in [row.type for row in club.log(sound, "type")]
    assert bo.patch("/v1/me", {"auto_pass": True, "away_until": "2030-01-03T00:00:00Z"}).ok
    assert bo.delete("/v1/me").status == 204
    assert ann.game(sound)["seats"][1]["stand_in"]
    assert [line for line in complaints(caplog) if stuck in line] == []


def test_a_guest_brings_their_other_games_along(club):
    club.join("ann", email="ann@example.org")
    guest = club.join("guest")
    lost, sound = guest.start("open", "open"), guest.start("open", "open")
    ruin(club, lost)
    club.clock.advance(hours=1)
    assert club.stranger.post("/v1/logins", {"email": "ann@example.org"}).ok
    login = {"code": club.code_for("ann@example.org"), "join": True}
    guest.token = guest.post("/v1/tokens", login).ok["token"]
    assert listed(guest, "/v1/games") == [sound]


@pytest.mark.slow
def test_a_game_opens_although_its_rematch_does_not(club):
    ann = club.join("ann")
    over = club.play_out([ann], ann.start("house:easy", "house:easy", rules={"target": 1}))["id"]
    ruin(club, ann.post(f"/v1/games/{over}/rematch").ok["id"])
    assert Guest(club, ann).client.get(f"/games/{over}").status_code == 200


def test_a_log_that_the_host_has_mended_is_noticed(club):
    ann = club.join("ann")
    game_id = ann.start("open", "open")
    ((first,),) = club.log(game_id, "data")
    ruin(club, game_id)
    assert listed(ann, "/v1/games") == []
    run(club, "UPDATE events SET data = :text WHERE game_id = :id", game_id, text=first)
    club.clock.advance(minutes=1)
    assert listed(ann, "/v1/games") == [game_id]


def test_a_reply_to_it_is_kept_for_later(club, turn):
    _, game_id, mail = turn
    ruin(club, game_id)
    assert receive(club.store, reply_to(mail, "QC")) is Receipt.SET_ASIDE


def test_someone_who_leaves_is_erased_from_its_invitations(club):
    ann, bo = (club.join(name, email=f"{name}@example.org") for name in ("ann", "bo"))
    ruin(club, ann.start("bo@example.org", "open"))
    assert bo.delete("/v1/me").status == 204
    assert "bo@example.org" not in str(club.stored()["seats"])


def test_a_damaged_event_under_a_sound_snapshot_names_its_game(club, caplog):
    ann, _, _ = trio = club.trio()
    game_id = club.playing(trio)
    run(club, "UPDATE events SET data = 'xx' WHERE game_id = :id", game_id)
    for path in ("events", "story"):
        refused = ann.get(f"/v1/games/{game_id}/{path}")
        assert refused.status == 500 and game_id in refused.json["detail"]
    assert [game_id in line for line in complaints(caplog)] == [True]
