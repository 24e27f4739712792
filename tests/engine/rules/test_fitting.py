import pytest

from parcellus_engine.rules.actions import Play
from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.view import playable, view
from parcellus_service.wording.moves import why_illegal
from tests.engine.rules.situations import cards, playing, refusal


def fits_on(top, **options):
    hand = " ".join(card for card in DECK if card != top)
    return playable(view(playing(top, f"| {hand} |", **options), 1))


def test_a_card_fits_if_it_has_the_colour_of_the_top_card_and_a_higher_rank():
    assert fits_on("QS") == cards("KC KS AC AS")
    assert fits_on("9D") == cards("10D 10H JD JH QD QH KD KH AD AH")
    assert fits_on("KH") == cards("AD AH")


@pytest.mark.parametrize("climb", ["any_higher", "next_higher"])
def test_a_nine_fits_on_an_ace_of_its_colour_and_nothing_else_does(climb):
    assert fits_on("AS", climb=climb) == cards("9C 9S")
    assert fits_on("AD", climb=climb) == cards("9D 9H")


@pytest.mark.parametrize(("top", "rank"), [("9", "10"), ("10", "J"), ("J", "Q"), ("Q", "K"), ("K", "A")])
def test_with_next_higher_only_the_very_next_rank_fits(top, rank):
    assert fits_on(f"{top}C", climb="next_higher") == cards(f"{rank}C {rank}S")


@pytest.mark.parametrize(
    ("card", "code"), [("AC", "card_not_held"), ("AH", "wrong_colour"), ("9C", "wrong_rank"), ("QC", "wrong_rank")]
)
def test_a_refusal_names_the_card_and_what_would_be_legal(card, code):
    refused = refusal(playing("QS", "AC | 9C QC KC AH | JD"), 1, Play(card))
    assert refused.code == code
    assert card in why_illegal(refused)
    assert why_illegal(refused).endswith("You may play KC, or pass.")
