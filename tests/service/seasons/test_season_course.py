"""A season from its start to its end, whoever leaves and whatever fails."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from sqlalchemy import delete, update

from parcellus_service.seasons import audit, dealing, news, rounds, starting
from parcellus_service.storage.models import ClubMemberRow, ClubRow, PlayerRow, SeasonRow
from tests.support.seasons import League, run_worker
from tests.support.tables import events, games

NINE = ["ann", "bo", "cy", "di", "ed", "flo", "gus", "hal", "ivy"]
on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture
def told(monkeypatch):
    """Each piece of news, with how many members got it."""
    heard = Counter()
    monkeypatch.setattr(news, "tell_of_start", lambda *_: heard.update(["start"]))
    monkeypatch.setattr(news, "tell_of_standings", lambda _tx, _season, _to, n, final: heard.update([(n, final)]))
    return heard


def change(club, statement):
    with club.store.write() as tx:
        tx.execute(statement)


def broken(*_, **__):
    raise RuntimeError("broken")


def rows(season, *columns):
    return {row["name"]: tuple(row[it] for it in columns) for row in season["standings"]}


@pytest.mark.slow
@on_sqlite
def test_nine_meet_each_other_once_and_the_standings_follow_from_the_records(club, told):
    league = League(club, ["org", *NINE])
    league.start(rounds=4, players=NINE)
    for _ in range(4):
        assert (league.season()["status"], league.seated()) == ("playing", NINE)
        league.play(*league.games())
        season = league.after_work()
    played = [game for it in season["rounds"] for game in it["games"]]
    assert sorted(pair for it in played for pair in combinations(sorted(it["players"]), 2)) == [*combinations(NINE, 2)]
    points, wins, total = Counter(), Counter(), Counter()
    for game in played:
        scores = league.organiser.get(f"/v1/games/{game['id']}/record").ok["events"][-1]["scores"]
        names = [seat["name"] for seat in league.organiser.game(game["id"])["seats"]]
        for name, score in zip(names, scores, strict=True):
            shared = [worth for worth, it in enumerate(sorted(scores)) if it == score]
            points[name] += sum(shared) / len(shared)
            wins[name] += shared == [2]
            total[name] += score
    assert rows(season, "points", "wins", "score", "played") == {
        it: (points[it], wins[it], total[it], 4) for it in NINE
    }
    merits = list(rows(season, "points", "wins", "score").values())
    assert (season["status"], merits) == ("finished", sorted(merits, reverse=True))
    assert told == dict.fromkeys(["start", (1, False), (2, False), (3, False), (4, True)], 10)
    assert club.stored()["season_nudges"] == club.stored()["season_news"] == []


def test_a_slow_table_holds_up_no_round_but_the_end_waits_for_it(club, told):
    league = League(club, NINE[:4])
    (first,) = league.start(round_seconds=600)["rounds"]
    assert sorted(game["players"].count("house:medium") for game in first["games"]) == [1, 1]
    assert league.after_work(seconds=599)["round"] == 1
    assert league.after_work(seconds=1)["next_round_by"] is None
    league.play(*league.games(2))
    assert league.after_work()["status"] == "playing"
    league.play(*first["games"])
    assert rows(league.after_work(), "played") == dict.fromkeys(NINE[:4], (2,))
    assert told == dict.fromkeys(["start", (1, False), (2, False), (2, True)], 4)


@on_sqlite
def test_an_outage_starts_one_round_and_a_clock_set_back_lengthens_none(club):
    league = League(club, NINE[:3])
    league.start(rounds=5, round_seconds=600)
    assert league.after_work(days=40)["round"] == 2
    assert league.after_work(days=-30)["round"] == 2
    assert league.after_work(seconds=601)["round"] == 3


@on_sqlite
def test_a_paused_game_counts_until_someone_returns_and_for_good_once_the_season_is_over(club):
    league = League(club, NINE[:3])
    league.start(rounds=1, turn_seconds=60, rules={"target": 500})
    (game,) = league.games()
    ann, bo, cy = (league.members[name] for name in game["players"])
    assert ann.send(game["id"], {"type": "resign"}).ok
    club.wait(minutes=30)
    (paused,) = league.games()
    assert (paused["paused"], paused["points"][0], sum(paused["points"])) == (True, 0, 3)
    assert bo.send(game["id"], {"type": "return"}).ok
    assert (league.after_work()["status"], league.games()[0]["points"]) == ("playing", None)
    club.wait(minutes=30)
    season = league.after_work()
    assert (season["status"], sum(row["points"] for row in season["standings"])) == ("finished", 3)
    assert cy.send(game["id"], {"type": "return"}).ok
    assert league.after_work() == season
    assert audit.verify(club.store, game["id"]) is None


@pytest.mark.slow
def test_those_who_go_are_not_seated_and_keep_their_rows(club):
    league = League(club, NINE[:6])
    members = league.members
    league.start(rounds=4)
    league.play(*league.games())
    ed_id = members["ed"].get("/v1/me").ok["id"]
    assert members["bo"].call("PUT", f"{league.path}/sit-out").ok["you"]["sits_out"]
    assert members["cy"].delete("/v1/me").status == 204
    change(club, update(PlayerRow).filter_by(name="di").values(blocked=True))
    change(club, delete(ClubMemberRow).filter_by(player_id=ed_id))
    season = league.after_work()
    assert (season["left"], season["sitting_out"]) == (["di", "ed", "Former player"], ["bo"])
    assert league.seated() == ["ann", "flo"]
    assert (len(season["standings"]), sum(row["points"] for row in season["standings"])) == (6, 6)
    assert members["bo"].delete(f"{league.path}/sit-out").ok["sitting_out"] == []
    league.play(*league.games())
    league.after_work()
    assert league.seated() == ["ann", "bo", "flo"]
    assert all(members[name].call("PUT", f"{league.path}/sit-out").ok for name in ("bo", "flo"))
    league.play(*league.games())
    season = league.after_work()
    assert (season["status"], len(season["rounds"])) == ("finished", 3)


@on_sqlite
@pytest.mark.parametrize("both_play", [True, False])
def test_a_guest_goes_on_as_the_player_whom_they_join(club, both_play):
    league = League(club, ["ann", "bo", "cy", "guest", "jo"])
    guest, jo = league.members["guest"], league.members["jo"]
    assert jo.patch("/v1/me", {"email": "jo@example.org"}).ok
    assert jo.post("/v1/me/email/confirm", {"code": club.code_for("jo@example.org")}).ok
    league.start(players=["ann", "bo", "cy", "guest", *["jo"] * both_play])
    league.play(*league.games())
    assert club.stranger.post("/v1/logins", {"email": "jo@example.org"}).ok
    assert guest.post("/v1/tokens", {"code": club.code_for("jo@example.org"), "join": True}).ok
    league.after_work()
    assert league.seated() == ["ann", "bo", "cy", "jo"]
    league.play(*league.games())
    played = rows(league.after_work(), "played")
    assert (played["jo"], played.get("guest")) == ((2,), (1,) if both_play else None)


def test_ending_early_leaves_open_games_to_go_on_uncounted(club, told):
    league = League(club, NINE[:6])
    league.start()
    done, going = league.games()
    league.play(done)
    assert league.members["bo"].post(f"{league.path}/end").refusal == (403, "not_organiser")
    season = league.organiser.post(f"{league.path}/end").ok
    assert (season["status"], season["ended_by_organiser"], season["next_round_by"]) == ("finished", True, None)
    league.play(going)
    assert league.after_work(days=20) == season
    assert sum(row["played"] for row in season["standings"]) == 3
    assert league.organiser.post(f"{league.path}/end").refusal == (409, "season_over")
    assert league.organiser.call("PUT", f"{league.path}/sit-out").refusal == (409, "season_over")
    assert told == {"start": 6, (1, True): 6}


def test_games_outlive_their_club(club):
    league = League(club, NINE[:3])
    league.start()
    (game,) = league.games()
    change(club, delete(ClubRow))
    league.play(game)
    run_worker(club)
    assert league.organiser.game(game["id"])["status"] == "finished"
    assert not any(found for table, found in club.stored().items() if table.startswith("season"))


@on_sqlite
@pytest.mark.parametrize("tables_dealt", [None, 1])
def test_the_worker_finishes_a_first_round_whose_request_died(club, monkeypatch, tables_dealt):
    class Died(BaseException):
        pass

    def until_it_dies(*arguments):
        if len(club.stored()["games"]) >= (tables_dealt or 0):
            raise Died
        return real(*arguments)

    league = League(club, NINE)
    module, step = (dealing, "_try_to_deal") if tables_dealt else (starting, "move_on")
    real, organiser = getattr(module, step), league.organiser.get("/v1/me").ok["id"]
    with monkeypatch.context() as patch, pytest.raises(Died):
        patch.setattr(module, step, until_it_dies)
        starting.start_season(club.store, league.club_id, organiser, starting.SeasonProposal("Winter", 2))
    league.path = "/v1/seasons/" + league.organiser.get(f"/v1/clubs/{league.club_id}/seasons").ok["seasons"][0]["id"]
    league.after_work(seconds=5)
    assert (league.seated(), len(club.stored()["games"])) == (NINE, 3)


@on_sqlite
def test_a_failing_season_holds_up_no_other(club, monkeypatch):
    failing, other = League(club, NINE[:3]), League(club, NINE[3:6])
    failing_id, real = failing.start(round_seconds=60)["id"], rounds.add_round
    other.start(round_seconds=90)
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "add_round", lambda tx, it, *rest: (broken if it == failing_id else real)(tx, it, *rest))
        assert (other.after_work(seconds=100)["round"], failing.season()["round"]) == (2, 1)
    assert failing.after_work(minutes=1)["round"] == 2


@on_sqlite
def test_a_table_that_can_never_be_dealt_is_given_up(club, monkeypatch):
    monkeypatch.setattr(dealing, "start_game", broken)
    league = League(club, NINE[:3])
    league.start(rounds=1)
    statuses = [league.after_work(minutes=1)["status"] for _ in range(dealing.MOST_FAILURES)]
    assert statuses[-2:] == ["playing", "finished"]


@on_sqlite
def test_a_damaged_game_gives_no_points_and_does_not_keep_its_season_from_ending(club):
    league = League(club, NINE[:6])
    league.start(rounds=1)
    sound, damaged = league.games()
    league.play(sound)
    assert league.after_work()["status"] == "playing"
    change(club, update(games).values(snapshot="?"))
    change(club, update(events).filter_by(game_id=damaged["id"]).values(data="?"))
    season = league.after_work(hours=1)
    assert (season["status"], sum(row["points"] for row in season["standings"])) == ("finished", 3)


@on_sqlite
def test_kept_results_are_verified_and_rebuilt(club):
    league = League(club, NINE[:3])
    league.start(rounds=1)
    (game,) = league.games()
    league.play(game)
    season = league.after_work()
    change(club, update(SeasonRow).values(results="?"))
    assert audit.verify(club.store, game["id"]) == "its result in its season differs from its log"
    audit.rebuild(club.store, game["id"])
    assert (audit.verify(club.store, game["id"]), league.season()) == (None, season)


@pytest.mark.slow
@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_two_nodes_start_each_season_round_and_game_once(open_club, told):
    nodes = [open_club(), open_club()]
    league = League(nodes[0], NINE)
    body, headers = '{"name": "Winter", "rounds": 5, "round_seconds": 60}', {}
    headers["Authorization"] = f"Bearer {league.organiser.token}"
    with ThreadPoolExecutor() as pool:
        taps = list(pool.map(lambda it: it.send("POST", f"/v1/clubs/{league.club_id}/seasons", headers, body), nodes))
        made, refused = sorted(taps, key=lambda reply: reply.status)
        assert refused.refusal == (409, "season_running")
        league.path = made.headers["Location"]
        for _ in range(4):
            nodes[0].clock.advance(seconds=61)
            list(pool.map(run_worker, nodes))
    assert [league.seated(number) for number in range(1, 6)] == [NINE] * 5
    assert len(nodes[0].stored()["games"]) == 15
    assert told == dict.fromkeys(["start", *((number, False) for number in range(1, 5))], 9)
