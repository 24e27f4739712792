"""The rules in words, for the options of the game at hand."""

from dataclasses import dataclass

from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.phrases import counted

_CLIMB = {
    "any_higher": "A card fits if it has the colour of the top card and a higher rank.",
    "next_higher": "A card fits if it has the colour of the top card and the very next rank.",
}
_GIVING = {
    "left": "Choose three cards to give to the player on your left.",
    "alternate": "Choose three cards to give away: to your left in odd deals, to your right in even ones.",
}
_TAKING = {
    "leaves": "When everyone who still holds cards has passed in a row, the last to pass takes the parcel. "
    "So play a card that nobody can top, or will, and your own pass wins it. A player with no cards is skipped. "
    "If your card leaves nobody holding any, you take the parcel at once.",
    "passes": "When all three have passed in a row, whoever played or turned up the top card takes the parcel. "
    "So play a card that nobody can top, or will, and your own pass wins it. A player with no cards counts as "
    "passing, and can still take the parcel.",
}
_DEAL_END = {
    "leaves": "The deal ends when a parcel is taken and the reserve is empty, or nobody holds cards.",
    "passes": "The deal ends when a parcel is taken and the reserve is empty.",
}
_BONUS = {
    "most_cards": "took the most cards",
    "most_parcels": "took the most parcels",
    "largest_parcel": "took the largest single parcel",
}
_FINISH = {
    "at_once": "The game stops the moment that happens, even in the middle of a deal.",
    "end_of_deal": "That is checked only at the end of a deal, after the bonus.",
}


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    paragraphs: tuple[str, ...]


def guide(rules: Rules) -> tuple[Section, ...]:
    target = counted(rules.target, "point")
    sections = {
        "In short": (
            f"Three players race to {target}. In turn, you add a higher card of the same colour to a face-up pile, "
            "the parcel, or you pass. When everyone passes, the parcel is taken, and scores a point a card.",
        ),
        "The cards": (
            "There are 24 cards. From low to high: 9, 10, J, Q, K, A. Diamonds and hearts are red; clubs and spades "
            "are black. Only colour and rank matter in play. A card is written rank then suit: KC is the king of "
            "clubs, 10H the ten of hearts.",
        ),
        "Giving": (
            "Each player is dealt six cards. The other six lie face down as the reserve.",
            f"{_GIVING[rules.giving]} You see the three coming to you once everyone has chosen.",
        ),
        "Playing": (
            "The dealer turns up a reserve card to start a parcel, and the player on the dealer's left moves first. "
            "On your turn, play one card that fits, or pass. You may always pass, and still play at your next turn.",
            f"{_CLIMB[rules.climb]} On an ace only a nine of its colour fits, and the climb starts again.",
        ),
        "Taking the parcel": (
            _TAKING[rules.empty_hand],
            "A parcel scores 1 point a card, but 3 for the jack of hearts. The taker turns up the next reserve card, "
            "and the player on their left moves first.",
        ),
        "The end of a deal": (
            f"{_DEAL_END[rules.empty_hand]} Cards that are left score nothing.",
            f"Whoever {_BONUS[rules.bonus]} in the deal gets a bonus of 6, shared among players who are level. "
            "Then the next player on the left deals.",
        ),
        "Winning": (
            f"You win when you have at least {target} and more than each other player. {_FINISH[rules.finish]} "
            "While the lead is shared, play goes on.",
        ),
    }
    return tuple(Section(title, paragraphs) for title, paragraphs in sections.items())
