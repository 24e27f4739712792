import pytest

from parcellus_engine.rules.actions import Accept, Decline, Pass
from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.state import Seat
from parcellus_engine.rules.view import legal_actions, view
from tests.engine.rules.situations import after, all_give, cards, dealt, do, mover, refusal

INVITED = (Seat("a", accepted=True), Seat("b"), Seat("c"))


def test_the_deck_is_nine_to_ace_in_four_suits():
    assert sorted(DECK) == sorted(rank + suit for rank in ("9", "10", "J", "Q", "K", "A") for suit in "CDHS")


def test_each_seat_gets_six_cards_of_the_deck_in_order_and_the_rest_are_the_reserve():
    deal = dealt(decks=[DECK[::-1]]).deal
    assert deal.hands == (cards("9S 10S JS QS KS AS"), cards("9H 10H JH QH KH AH"), cards("9D 10D JD QD KD AD"))
    assert deal.reserve == ("AC", "KC", "QC", "JC", "10C", "9C")


@pytest.mark.parametrize(("dealer", "first"), [(0, 1), (1, 2), (2, 0)])
def test_the_dealer_turns_up_the_top_reserve_card_and_the_seat_to_the_left_moves_first(dealer, first):
    game = all_give(dealt(dealer))
    assert (game.deal.parcel, game.deal.top_by, len(game.deal.reserve), mover(game)) == (("9S",), dealer, 5, first)


def test_the_deal_moves_to_the_left():
    game, dealers = dealt(first_dealer=2, target=500), []
    for _ in range(4):
        dealers.append((game.deal.number, game.deal.dealer))
        game = after(all_give(game), "pass " * 18)
    assert dealers == [(1, 2), (2, 0), (3, 1), (4, 2)]


def test_when_the_fixed_decks_run_out_deals_are_shuffled():
    game = after(all_give(dealt(decks=[DECK[::-1]])), "pass " * 18)
    assert game.deal.reserve == DECK[18:]


def test_cards_are_dealt_once_everyone_has_accepted():
    game = dealt(seats=INVITED)
    assert [legal_actions(view(game, seat)) for seat in (0, 1)] == [(), (Accept(), Decline())]
    assert refusal(game, 1, Pass()).code == "wrong_phase"
    game = do(game, 2, Accept())
    assert (game.status, game.deal) == ("waiting", None)
    assert do(game, 1, Accept()).status == "playing"


def test_a_decline_abandons_the_game():
    game = do(dealt(seats=INVITED), 1, Decline())
    assert (game.status, game.winner, view(game, 2).to_act) == ("abandoned", None, ())
