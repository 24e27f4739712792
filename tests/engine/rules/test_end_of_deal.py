import pytest

from tests.engine.rules.situations import after, playing


def test_the_deal_goes_on_while_the_reserve_has_a_card():
    assert after(playing("JS", "9H | 9D | 10D", reserve="AH"), "pass pass pass").deal.number == 1


def test_the_deal_ends_when_a_parcel_is_taken_and_the_reserve_is_empty():
    game = after(playing("JS", "9H | JH | 10D", reserve=""), "pass pass pass")
    assert (game.deal.number, game.deal.phase, game.scores) == (2, "giving", (1 + 6, 0, 0))
    assert (game.deal.seen, game.deal.taken) == ((), ((), (), ()))


def test_the_deal_ends_when_nobody_holds_cards_and_the_reserve_scores_nothing():
    game = after(playing("JS", " | QC | ", reserve="JH AH"), "QC")
    assert (game.deal.number, game.scores) == (2, (0, 2 + 6, 0))


def test_when_an_empty_hand_passes_the_last_taker_gets_the_rest_of_the_reserve():
    game = after(playing("JS", " | QC | ", reserve="JH AH", empty_hand="passes"), "QC")
    assert (game.deal.number, game.scores) == (2, (0, 2 + 3 + 1 + 6, 0))


def bonus(taken, **options):
    """Seat 0 takes one more parcel, of one card, which ends the deal."""
    game = after(playing("JS", "9H | 9D | 10D", reserve="", taken=taken, scores=(-1, 0, 0), **options), "pass " * 3)
    return game.scores


@pytest.mark.parametrize(
    ("option", "paid"), [("most_parcels", (6, 0, 0)), ("most_cards", (0, 6, 0)), ("largest_parcel", (0, 0, 6))]
)
def test_the_bonus_of_six_goes_by_the_option(option, paid):
    assert bonus(((1, 1), (4, 4), (5,)), bonus=option) == paid


@pytest.mark.parametrize("option", ["most_cards", "most_parcels", "largest_parcel"])
def test_two_level_seats_get_three_each_and_three_get_two(option):
    assert bonus(((3,), (), (1, 3)), bonus=option) == (3, 0, 3)
    assert bonus(((3,), (3, 1), (1, 3)), bonus=option) == (2, 2, 2)


def test_the_jack_of_hearts_is_one_card_for_the_bonus():
    game = after(playing("JH", "9C | 9S | 10C", reserve="", taken=((), (2,), ())), "pass pass pass")
    assert game.scores == (3, 6, 0)
