from dataclasses import replace

import pytest

from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.result import placings, rated_placings
from parcellus_engine.rules.state import Deal, Game, Seat


def ended(scores, stood_in_for=()):
    seats = tuple(Seat(f"player{seat}", accepted=True, stand_in=seat in stood_in_for) for seat in range(3))
    return Game(Rules(), None, None, 0, seats, status="finished", scores=scores)


@pytest.mark.parametrize(
    ("scores", "stood_in_for", "places"),
    [
        ((12, 31, 20), (), [3, 1, 2]),
        ((30, 9, 9), (), [1, 2, 2]),
        ((30, 0, 9), (0,), [3, 2, 1]),
        ((30, 20, 9), (0, 1), [2, 2, 1]),
    ],
)
def test_seats_are_placed_by_score_and_those_with_the_stand_in_come_last(scores, stood_in_for, places):
    result = placings(ended(scores, stood_in_for))
    assert [(it.place, it.score) for it in result] == list(zip(places, scores, strict=True))


@pytest.mark.parametrize("status", ["playing", "abandoned"])
def test_a_game_that_nobody_won_has_no_placings(status):
    assert placings(replace(ended((1, 2, 3)), status=status)) is None


def test_a_rated_game_counts_once_it_is_over_if_it_was_dealt():
    game = replace(ended((9, 2, 3), (0,)), status="abandoned", rated=True, deal=Deal(1, 0, "left", ((), (), ()), ()))
    assert [it.place for it in rated_placings(game)] == [3, 2, 1]
    for change in ({"rated": False}, {"deal": None}, {"status": "playing"}):
        assert rated_placings(replace(game, **change)) is None
