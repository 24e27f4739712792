from parcellus_engine.rules.actions import Pass
from tests.engine.rules.situations import after, playing, refusal


def seat_0_takes_one_point(**situation):
    return after(playing("JS", "9H | 9D | 10D", **situation), "pass pass pass")


def test_a_seat_that_reaches_the_target_wins_and_the_game_stops_there():
    game = seat_0_takes_one_point(scores=(29, 0, 0))
    assert (game.status, game.winner, game.deal.parcel, len(game.deal.reserve)) == ("finished", 0, (), 2)
    assert {refusal(game, seat, Pass()).code for seat in range(3)} == {"not_your_turn"}


def test_one_point_short_is_no_win():
    assert seat_0_takes_one_point(scores=(28, 0, 0)).status == "playing"
    assert seat_0_takes_one_point(scores=(29, 0, 0), target=31).status == "playing"


def test_the_target_can_be_as_low_as_one():
    assert seat_0_takes_one_point(target=1).winner == 0


def test_a_win_on_the_last_parcel_comes_before_the_bonus_which_is_not_paid():
    game = seat_0_takes_one_point(scores=(29, 28, 0), reserve="", taken=((), (9,), ()))
    assert (game.winner, game.scores) == (0, (30, 28, 0))


def test_a_bonus_can_win():
    game = seat_0_takes_one_point(scores=(0, 24, 0), reserve="", taken=((), (9,), ()))
    assert (game.winner, game.scores) == (1, (1, 30, 0))


def test_play_goes_on_while_the_lead_is_shared():
    game = seat_0_takes_one_point(scores=(29, 30, 0))
    assert (game.status, game.scores) == ("playing", (30, 30, 0))
    assert after(game, "pass pass pass").winner == 0


def test_with_end_of_deal_the_winner_is_looked_for_only_after_the_bonus():
    game = seat_0_takes_one_point(scores=(29, 28, 0), reserve="AH", taken=((), (9,), ()), finish="end_of_deal")
    assert (game.status, game.scores) == ("playing", (30, 28, 0))
    game = after(game, "pass pass pass")
    assert (game.winner, game.scores) == (1, (31, 34, 0))


def test_a_lead_shared_after_the_bonus_brings_another_deal():
    game = seat_0_takes_one_point(scores=(33, 28, 0), reserve="", taken=((), (9,), ()), finish="end_of_deal")
    assert (game.status, game.scores, game.deal.number) == ("playing", (34, 34, 0), 2)
