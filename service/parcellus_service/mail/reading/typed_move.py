"""A line as a move, by the reader that the command uses. This tells talk from a faulty move, and words the fault."""

import re

from parcellus_client import moves
from parcellus_client.cards import HOW_TO_WRITE, AmbiguousCard, CardError, read_cards
from parcellus_engine.rules.actions import Accept, Action, Decline, Give, Pass, Play

from .commands import Doubt, TypedMove

_WITHOUT_CARDS: dict[str, Action] = {"accept": Accept(), "decline": Decline(), "pass": Pass()}
_LIKE_A_CARD = re.compile(r"(?:\d\d?|[jqka])(?: ?[♣♦♥♠]|[cdhs]\b)|[♣♦♥♠]|\w+ of (?:club|diamond|heart|spade)")
_NUMBER_AND_SUIT = re.compile(r"\d\d?[cdhs♣♦♥♠]")


def read_typed_move(words: str) -> TypedMove | None:
    """None if the line is only talk. Raises `Doubt` if it is meant as a move but is not one."""
    try:
        move = moves.read_move(words)
    except (CardError, moves.MoveError) as error:
        if _is_meant_as_a_move(moves.split_move(words)):
            raise Doubt(_why(error)) from None
        return None
    if move.cards:
        if fault := _fault_in(move.cards, giving=True):
            raise Doubt(fault)
        return TypedMove(Give(move.cards))
    return TypedMove(Play(move.card) if move.card else _WITHOUT_CARDS[move.type], move.then)


def is_cards(text: str) -> bool:
    try:
        read_cards(text)
    except CardError as error:
        return isinstance(error, AmbiguousCard)
    return True


def _is_meant_as_a_move(parts: moves.MoveParts) -> bool:
    """As "play 8C" is, but not "play well" or "pass the salt"."""
    if parts.verb == "pass":
        return not parts.named
    return is_cards(parts.named) or bool(
        _LIKE_A_CARD.match(parts.named) if parts.verb else _NUMBER_AND_SUIT.fullmatch(parts.named)
    )


def _why(error: CardError | moves.MoveError) -> str:
    match error:
        case moves.SeveralCards(cards=cards):
            return _fault_in(cards, giving=False)
        case moves.OrderAfterGift(cards=cards):
            return _fault_in(cards, giving=True) or '"then" goes with playing a card, not with giving.'
        case moves.CardAfterPass():
            return f'"pass" is not a card. {HOW_TO_WRITE}'
        case moves.EmptyOrder():
            return f"A card is missing. {HOW_TO_WRITE}"
    return str(error)


def _fault_in(cards: tuple[str, ...], *, giving: bool) -> str:
    """Empty if they are as many different cards as the move takes."""
    if twice := next((card for card in cards if cards.count(card) > 1), None):
        return f"{twice} is there twice."
    if len(cards) != (3 if giving else 1):
        count = "one card" if len(cards) == 1 else f"{len(cards)} cards"
        return f"That is {count}. It takes one to play, and three to give."
    return ""
