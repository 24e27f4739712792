from dataclasses import replace

import pytest

from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.state import Game, Seat
from parcellus_service.seasons.entrants import Entrant
from parcellus_service.seasons.results import result_of
from parcellus_service.seasons.standings import standings
from parcellus_service.seasons.tables import SeasonTable

HERE, AWAY, RESIGNED = Seat("p"), Seat("p", stand_in=True), Seat("p", stand_in=True, resigned=True)


def result(status, scores, seats=(HERE,) * 3):
    game = Game(Rules(), 60, None, 0, seats, status=status, scores=scores)
    return result_of(replace(game, status="playing", paused_turns=(1, None, None)) if status == "paused" else game)


@pytest.mark.parametrize(
    ("status", "scores", "seats", "points"),
    [
        ("finished", (30, 10, 20), (HERE, HERE, HERE), [2, 0, 1]),
        ("finished", (30, 10, 10), (HERE, HERE, HERE), [2, 0.5, 0.5]),
        ("finished", (30, 10, 20), (AWAY, HERE, HERE), [0, 1, 2]),
        ("finished", (30, 10, 20), (AWAY, HERE, RESIGNED), [0.5, 2, 0.5]),
        ("paused", (9, 5, 5), (RESIGNED, AWAY, AWAY), [0, 1.5, 1.5]),
        ("paused", (0, 0, 0), (AWAY, AWAY, AWAY), [1, 1, 1]),
        ("abandoned", (9, 5, 0), (RESIGNED, RESIGNED, Seat(house="medium")), [1, 0, 2]),
        ("playing", (9, 5, 0), (HERE, AWAY, HERE), None),
    ],
)
def test_points_go_by_place(status, scores, seats, points):
    assert repr(result(status, scores, seats).points) == repr(points)


def test_standings_go_by_points_then_wins_then_score():
    games = [
        ((0, None, None), (30, 1, 2)),
        ((1, None, None), (20, 30, 2)),
        ((1, 2, 3), (20, 30, 0)),
        ((4, 5, None), (9, 9, 0)),
        ((0, None, None), (1, 30, 2)),
    ]
    tables = [SeasonTable(1, number, str(number), seats) for number, (seats, _) in enumerate(games)]
    results = {str(number): result("abandoned", scores) for number, (_, scores) in enumerate(games)}
    entrants = {number: Entrant(number, name, name, "playing") for number, name in enumerate("abcdef")}
    assert [(it.place, it.name, it.points, it.wins, it.score) for it in standings(entrants, tables, results)] == [
        (1, "a", 2, 1, 31),
        (2, "c", 2, 1, 30),
        (3, "b", 2, 0, 40),
        (4, "e", 1.5, 0, 9),
        (4, "f", 1.5, 0, 9),
        (6, "d", 0, 0, 0),
    ]
