import pytest

from parcellus_engine.rules.actions import Pass, Play
from parcellus_engine.rules.view import legal_actions, view
from tests.engine.rules.situations import after, mover, playing, refusal


def test_turns_go_clockwise():
    game = playing("JS", "9H | QC 9D | KC 10D")
    assert [mover(after(game, moves)) for moves in ("", "QC", "QC KC", "QC KC pass")] == [1, 2, 0, 1]


def test_nobody_moves_out_of_turn():
    game = playing("JS", "9H | QC | KC")
    assert legal_actions(view(game, 2)) == ()
    assert refusal(game, 2, Play("KC")).code == refusal(game, 0, Pass()).code == "not_your_turn"


def test_passing_is_allowed_even_when_a_card_fits():
    assert legal_actions(view(playing("JS", "9H | QC | KC"), 1)) == (Play("QC"), Pass())


def test_a_seat_that_has_passed_may_play_at_its_next_turn():
    assert after(playing("JS", "9H | KC 9D | QC 10D"), "pass QC pass KC").deal.parcel == ("JS", "QC", "KC")


@pytest.mark.parametrize("empty_hand", ["leaves", "passes"])
def test_a_seat_with_no_cards_gets_no_turn(empty_hand):
    assert mover(after(playing("JS", "9H | QC 9D | ", empty_hand=empty_hand), "QC")) == 0
