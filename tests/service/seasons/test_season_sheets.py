import csv
import io

import pytest
from msgspec.structs import replace

from parcellus_service.seasons.sheets import as_text, games_sheet
from parcellus_service.seasons.view import view_season
from tests.support.seasons import League

FORMULAS = ["=1+1", "+1", "-ann", "@x", "\tx", "\rx"]
VALUES = ["007", "1.5", ".5", "1e3", "3-4", "1 000", "TRUE", "wahr", "Jan 5", "5 Sept", "mai-3", "5 pm", "12e4567890"]
ORDINARY = ["ann", "May", "p1", "e3", "player 7", "007bond", "Zoë", "O'Neil", "Мая", "house:medium", "k3v9x2mq7d"]


def test_only_text_that_would_not_stay_text_is_marked():
    assert [as_text(it) for it in FORMULAS + VALUES + ORDINARY] == [f"'{it}" for it in FORMULAS + VALUES] + ORDINARY


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_the_files_say_what_the_season_does(club):
    league = League(club, ["Zoë", "007", "-ann"])
    league.start(name='../Zoë"s;')
    league.play(*league.games())
    season = league.after_work()

    def read(name):
        reply = league.organiser.get(f"{league.path}/{name}.csv")
        assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
        names = f"filename=\"season-{season['id']}-{name}.csv\"; filename*=UTF-8''Tuesday-Zo%C3%AB-s-{name}.csv"
        assert reply.headers["Content-Disposition"] == f"attachment; {names}"
        assert reply.text[0] == "\ufeff" and reply.text.count("\n") == reply.text.count("\r\n")
        return list(csv.DictReader(io.StringIO(reply.text[1:], newline="")))

    written = {"Zoë": "Zoë", "007": "'007", "-ann": "'-ann"}
    assert read("standings") == [
        {"name": written[row["name"]], **{it: str(row[it]) for it in ("points", "played", "wins", "score", "place")}}
        for row in season["standings"]
    ]
    (done, going), (game,) = read("games"), league.games(1)
    assert [done[f"player_{n}"] for n in (1, 2, 3)] == [written[name] for name in game["players"]]
    assert [int(done[f"score_{n}"]) for n in (1, 2, 3)] == game["scores"]
    assert done["winner"] == written[game["players"][game["winner"]]]
    assert (going["round"], going["status"], going["points_1"], going["winner"]) == ("2", "playing", "", "")


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_stand_ins_top_score_is_no_win_and_an_early_end_is_marked(club):
    league = League(club, ["ann", "bo", "cy"])
    league.start()
    (game,) = league.games()
    assert (game["places"], game["dropped"], game["to_act"]) == (None, False, [0, 1, 2])
    assert league.members[game["players"][1]].send(game["id"], {"type": "resign"}).ok
    league.play(game)
    league.after_work()
    assert league.organiser.post(f"{league.path}/end").ok
    (done,), (dropped,) = league.games(1), league.games(2)
    assert (done["resigned"], done["stand_in"], done["places"][1]) == ([False, True, False], [False, True, False], 3)
    assert (done["dropped"], dropped["dropped"], dropped["places"], dropped["to_act"]) == (False, True, None, [])

    # The cards decide the scores, so the stand-in's win is made from that game.
    view = view_season(club.store, league.season()["id"], league.organiser.get("/v1/me").ok["id"])
    for places, winner in (((2, 3, 1), game["players"][2]), ((1, 3, 1), "")):
        view.rounds[0].games[0] = replace(view.rounds[0].games[0], winner=1, places=places)
        first, second = csv.DictReader(io.StringIO(games_sheet(view).content.decode("utf-8-sig")))
        assert (first["winner"], first["note_1"], first["note_2"]) == (winner, "", "resigned")
        assert (first["status"], second["status"]) == ("finished", "not counted")
