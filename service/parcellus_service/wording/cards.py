"""Cards in text, with the letters that the spoken language has on their faces."""

from parcellus_engine.rules.cards import Card

from .language import ENGLISH, pgettext, spoken

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def rank_letter(rank: str) -> str:
    match rank:
        case "J":
            return pgettext("letter on a card: jack", "J")
        case "Q":
            return pgettext("letter on a card: queen", "Q")
        case "K":
            return pgettext("letter on a card: king", "K")
        case "A":
            return pgettext("letter on a card: ace", "A")
    return rank


def with_sign(card: Card) -> str:
    """Such as K♣."""
    return rank_letter(card[:-1]) + SUIT_SIGNS[card[-1]]


def in_a_sentence(card: Card) -> str:
    """In English the code is the card's initials, and is what a player types. In other languages it says nothing."""
    return card if spoken() is ENGLISH else with_sign(card)
