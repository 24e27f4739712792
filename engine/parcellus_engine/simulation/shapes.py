"""A simulation in the API's JSON. Cards come only from `view` and `event_view`, as they do on a server."""

from dataclasses import fields
from typing import Any

from ..bots import PREFIX
from ..rules.actions import Action, Give, Play
from ..rules.event_view import Facts
from ..rules.options import Rules
from ..rules.state import SEATS, Game
from ..rules.view import DealView, View, legal_actions, pass_takes, view
from .orders import Order

Json = dict[str, Any]

# A simulation has no clock, so everything in it happens at this moment.
MOMENT = "2000-01-01T00:00:00Z"
_OPTIONS = [field.name for field in fields(Rules)]
_DEAL_FIELDS = [field.name for field in fields(DealView)]


def player_id(seat: int) -> str:
    return f"seat-{seat}"


def action_json(action: Action) -> Json:
    if isinstance(action, Play):
        return {"type": "play", "card": action.card}
    if isinstance(action, Give):
        return {"type": "give", "cards": list(action.cards)}
    return {"type": action.type}


def ready_to_post(action: Action, turn: str) -> Json:
    return {**action_json(action), "turn": turn}


def event_json(seq: int, facts: Facts) -> Json:
    return {"seq": seq, "at": MOMENT, **{name: _listed(value) for name, value in facts.items()}}


def game_json(game: Game, game_id: str, seat: int, last_move: int, order: Order | None) -> Json:
    seen = view(game, seat)
    return {
        "id": game_id,
        "created_at": MOMENT,
        "finished_at": MOMENT if game.over else None,
        "status": game.status,
        "seq": game.seq,
        "practice": game.setup is not None,
        "rated": game.rated,
        "season": game.season,
        "turn_seconds": game.turn_seconds,
        "rules": {name: getattr(seen.rules, name) for name in _OPTIONS},
        "seats": [_seat_json(game, seen, other) for other in SEATS],
        "deal": {name: _listed(getattr(seen.deal, name)) for name in _DEAL_FIELDS},
        "to_act": list(seen.to_act),
        "winner": game.winner,
        "paused": game.paused,
        "on_decline": game.on_decline,
        "waits_until": None,
        "invite_url": None,
        "rematch": None,
        "rematch_of": None,
        "title": None,
        "last_message": 0,
        "shared": False,
        "watch_url": None,
        "you": {
            "seat": seat,
            "hand": list(seen.hand),
            "gave": list(seen.gave),
            "received": list(seen.received),
            "last_move": last_move,
            "order": None if order is None else list(order.cards),
            "order_takes": order is not None and order.takes,
            "turn": None if game.turns[seat] is None else _turn_json(seen, f"{game_id}-{seat}-{game.turns[seat]}"),
        },
    }


def _seat_json(game: Game, seen: View, seat: int) -> Json:
    sitter, taken = game.seats[seat], seen.taken[seat]
    return {
        "seat": seat,
        "name": PREFIX + sitter.house if sitter.house else sitter.player,
        "player": sitter.player,
        "kind": "house" if sitter.house else "bot",
        "accepted": True,
        "score": seen.scores[seat],
        "cards_held": seen.cards_held[seat],
        "cards_taken": sum(taken),
        "parcels_taken": len(taken),
        "largest_parcel": max(taken, default=0),
        "stand_in": sitter.stand_in,
        "resigned": sitter.resigned,
        "open": False,
        "by_link": False,
        "declined": False,
        "invitation": None,
        "away_until": None,
        "deadline": None,
        "absence_left": None,
        "rating_change": None,
    }


def _turn_json(seen: View, turn: str) -> Json:
    actions = [ready_to_post(action, turn) for action in legal_actions(seen)]
    return {"id": turn, "deadline": None, "pass_takes": pass_takes(seen), "actions": actions}


def _listed(value: object) -> object:
    return [_listed(item) for item in value] if type(value) is tuple else value
