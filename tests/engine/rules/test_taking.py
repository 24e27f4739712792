from dataclasses import asdict

import pytest

from parcellus_engine.rules.options import PRESETS
from parcellus_engine.rules.view import pass_takes, view
from tests.engine.rules.situations import after, mover, playing


@pytest.mark.parametrize("preset", ["standard", "shields"])
def test_the_worked_parcel(preset):
    game = playing("JS", "KC 9D | QC 9C 10D | AS 10C JD", reserve="QH KH", **asdict(PRESETS[preset]))
    game = after(game, "QC pass KC pass AS pass 9C 10C pass pass")
    assert (game.deal.parcel, game.scores) == (("JS", "QC", "KC", "AS", "9C", "10C"), (0, 0, 0))
    game = after(game, "pass")
    assert (game.scores, game.deal.taken) == ((0, 0, 6), ((), (), (6,)))
    assert (game.deal.parcel, game.deal.top_by, mover(game)) == (("QH",), 2, 0)


def test_when_everyone_has_passed_the_last_to_pass_takes_the_parcel():
    game = playing("JS", "9H | 9D | 10D")
    assert [pass_takes(view(after(game, "pass " * n), (n + 1) % 3)) for n in range(3)] == [False, False, True]
    assert after(game, "pass pass pass").scores == (1, 0, 0)


def test_a_card_starts_the_count_of_passes_again():
    game = after(playing("JS", "QC 9H | 9D | 10D"), "pass pass QC pass pass")
    assert (game.scores, game.deal.passed) == ((0, 0, 0), (1, 2))


def test_a_parcel_scores_one_point_a_card_but_three_for_the_jack_of_hearts():
    assert after(playing("9H JD QH", "9C | 10C | JC"), "pass pass pass").scores == (3, 0, 0)
    game = after(playing("9H JH QH", "9C | 10C | JC"), "pass pass pass")
    assert (game.scores, game.deal.taken[0]) == ((5, 0, 0), (3,))


@pytest.mark.parametrize(("empty_hand", "scores"), [("leaves", (2, 0, 0)), ("passes", (0, 2, 0))])
def test_a_seat_that_played_its_last_card_takes_the_parcel_only_if_an_empty_hand_passes(empty_hand, scores):
    game = after(playing("JS", "9H | QC | 10D", empty_hand=empty_hand), "QC pass")
    assert pass_takes(view(game, 0)) == (empty_hand == "leaves")
    assert after(game, "pass").scores == scores


@pytest.mark.parametrize("empty_hand", ["leaves", "passes"])
def test_a_card_that_leaves_nobody_holding_any_takes_the_parcel(empty_hand):
    assert after(playing("JS", " | QC | ", empty_hand=empty_hand, target=2), "QC").winner == 1


def test_the_only_seat_with_cards_moves_again_and_takes_by_passing():
    game = after(playing("JS", " | QC KC 9D | "), "QC KC pass")
    assert (game.scores, game.deal.top_by, mover(game)) == ((0, 3, 0), 1, 1)
