"""A move that was made, to follow "You" or "A stand-in" in a letter."""

from parcellus_engine.rules.actions import Accept, Action, Decline, Give, Pass, Play

from ...wording.formats import all_of


def deed(action: Action) -> str:
    match action:
        case Accept():
            return "accepted the invitation"
        case Decline():
            return "declined the invitation"
        case Give(cards):
            return f"gave {all_of(cards)}"
        case Play(card):
            return f"played {card}"
        case Pass():
            return "passed"
