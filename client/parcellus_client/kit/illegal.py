"""Why what a bot returned is not a legal action. It goes by the view alone, so it needs no engine."""

from collections.abc import Mapping

from parcellus_client.answer import Json
from parcellus_client.game import Action, Game, Turn

_FIELDS = ("type", "turn", "card", "cards", "then", "take")


def why_illegal(chosen: object, game: Game, turn: Turn) -> list[str]:
    """What it returned, what is wrong with that, and what was allowed."""
    hand = game.you.hand if game.you else ()
    top = game.deal.parcel[-1] if game.deal and game.deal.parcel else None
    fields = _fields(chosen)
    shown = chosen if fields is None else {name: value for name, value in fields.items() if name != "turn"}
    allowed = ", ".join(f"play {action.card}" if action.card else action.type for action in turn.actions)
    return [
        f"It returned {shown!r:.300}, which is not one of game.turn.actions.",
        _fault(fields, turn, hand, top),
        f"Its hand was {' '.join(hand) or 'empty'}" + (f", and the top card was {top}." if top else "."),
        f"Allowed: {'give any three of those cards' if turn.offers('give') else allowed}.",
    ]


def _fields(chosen: object) -> Json | None:
    try:
        fields = chosen.to_json() if isinstance(chosen, Action) else chosen
    except TypeError:
        return None
    return fields if isinstance(fields, Mapping) else None


def _fault(fields: Json | None, turn: Turn, hand: tuple[str, ...], top: str | None) -> str:
    if fields is None:
        return "Return one of those, or what game.turn.give(cards), .play(card) or .pass_() builds."
    if unknown := [name for name in fields if name not in _FIELDS]:
        return f"An action has no field {unknown[0]!r:.40}."
    if fields.get("turn") not in (None, turn.id):
        return "That action is for another turn."
    kind = fields.get("type")
    if not isinstance(kind, str) or not turn.offers(kind):
        kinds = dict.fromkeys(repr(action.type) for action in turn.actions)
        return f"At this turn its type must be {' or '.join(kinds)}."
    cards = {"give": fields.get("cards"), "play": [fields.get("card")]}.get(kind, [])
    if not isinstance(cards, list | tuple) or not all(isinstance(card, str) for card in cards):
        return "A gift needs `cards`, a list of three, and a play needs `card`. A card is text, such as '10H'."
    cards = [card.upper() for card in cards]
    if missing := [card for card in cards if card not in hand]:
        return f"It does not hold {missing[0]!r:.40}."
    if kind == "give" and (len(cards), len(set(cards))) != (3, 3):
        return "A gift is three different cards."
    if kind == "play" and cards[0] not in turn.playable:
        return f"{cards[0]} does not fit on {top}."
    return "Only a play has `card`, only a gift has `cards`, and `then` is a list of cards."
