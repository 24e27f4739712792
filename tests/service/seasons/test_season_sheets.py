import csv
import io

import pytest

from parcellus_service.seasons.sheets import as_text
from tests.support.seasons import League

FORMULAS = ["=1+1", "+1", "-ann", "@x", "\tx", "\rx"]
VALUES = ["007", "1.5", ".5", "1e3", "3-4", "1 000", "TRUE", "wahr", "Jan 5", "5 Sept", "mai-3", "5 pm", "12e4567890"]
ORDINARY = ["ann", "May", "p1", "e3", "player 7", "007bond", "Zoë", "O'Neil", "Мая", "house:medium", "k3v9x2mq7d"]


def test_only_text_that_would_not_stay_text_is_marked():
    assert [as_text(it) for it in FORMULAS + VALUES + ORDINARY] == [f"'{it}" for it in FORMULAS + VALUES] + ORDINARY


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_the_files_say_what_the_season_does(club):
    league = League(club, ["Zoë", "007", "-ann"])
    league.start()
    league.play(*league.games())
    season = league.after_work()

    def read(name):
        reply = league.organiser.get(f"{league.path}/{name}.csv")
        assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
        assert reply.headers["Content-Disposition"] == f'attachment; filename="season-{season["id"]}-{name}.csv"'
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
