from itertools import permutations

import pytest

from parcellus_engine.rules.actions import Give, Pass, Play
from parcellus_engine.rules.view import view
from tests.engine.rules.situations import after, all_give, cards, dealt, do, refusal

GIFTS = [Give(cards(text)) for text in ("9C 10C JC", "9D 10D JD", "9H 10H JH")]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_three_cards_go_to_the_left_whoever_chooses_first(order):
    game = dealt()
    for seat in order:
        game = do(game, seat, GIFTS[seat])
    assert game.deal.hands == (cards("QC KC AC 9H 10H JH"), cards("QD KD AD 9C 10C JC"), cards("QH KH AH 9D 10D JD"))


def test_given_cards_leave_at_once_but_arrive_only_when_all_three_have_chosen():
    game = do(do(dealt(), 0, GIFTS[0]), 1, GIFTS[1])
    seen = view(game, 1)
    assert (seen.hand, seen.gave, seen.received) == (cards("QD KD AD"), cards("9D 10D JD"), ())
    assert view(do(game, 2, GIFTS[2]), 1).received == cards("9C 10C JC")


@pytest.mark.parametrize(("giving", "suits"), [("left", "HHHH"), ("alternate", "HDHD")])
def test_with_alternate_giving_even_deals_give_to_the_right(giving, suits):
    game = dealt(giving=giving, target=500)
    for suit in suits:
        game = all_give(game)
        assert view(game, 0).received == cards(f"9{suit} 10{suit} J{suit}")
        assert set(view(game, 0).received) < set(view(game, 0).hand)
        game = after(game, "pass " * 18)


@pytest.mark.parametrize("gift", ["9C 10C AS", "9C 9C 10C", "9C 10C", "9C 10C JC QC"])
def test_a_gift_is_three_different_cards_from_the_hand(gift):
    assert refusal(dealt(), 0, Give(cards(gift))).code == "card_not_held"


def test_a_seat_gives_only_once():
    assert refusal(do(dealt(), 0, GIFTS[0]), 0, Give(cards("QC KC AC"))).code == "not_your_turn"


def test_giving_and_playing_each_have_their_phase():
    assert refusal(dealt(), 0, Pass()).code == refusal(dealt(), 0, Play("9C")).code == "wrong_phase"
    assert refusal(all_give(dealt()), 1, Give(cards("QD KD AD"))).code == "wrong_phase"
