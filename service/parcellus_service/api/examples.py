"""Examples for the OpenAPI document."""

from dataclasses import asdict
from typing import Any

from parcellus_engine.rules.options import Rules

from ..schemas.players import SETTINGS

SECRET = "pcl_an-example-and-no-real-token"
TOKEN = {"id": "t4w8c1zp", "label": "laptop", "created_at": "2030-01-01T08:00:00Z", "current": True}
_IDS = {"ann": "5xq0d8vmr2k7a9tc", "bo": "h3w6n1zp4e8ys0gb"}
PLAYER = {
    "id": _IDS["ann"],
    "name": "ann",
    "kind": "human",
    "email": "ann@example.org",
    "email_confirmed": True,
    "previous_email": None,
    "email_bounced": False,
    "email_stopped": False,
    **{name: field.metadata["sample"] for name, field in SETTINGS.items()},
    "notify_email": True,
    "away_until": None,
    "webhook_url": None,
    "webhook_off": None,
}
DELIVERY = {
    "id": "8kjs77d5x6c742h9",
    "type": "turn",
    "game_id": "k3v9x2mq7d",
    "created_at": "2030-01-01T09:00:00Z",
    "state": "pending",
    "attempts": 2,
    "error": "it answered 502",
}
EVENTS = [
    {"seq": 15, "type": "card_played", "at": "2030-01-01T08:40:00Z", "seat": 1, "card": "QC", "next": 2},
    {"seq": 16, "type": "passed", "at": "2030-01-01T08:40:00Z", "seat": 2, "next": 0},
]


def _seat(seat: int, name: str, kind: str, held: int, taken: int) -> dict[str, Any]:
    counts = {"cards_held": held, "cards_taken": taken, "parcels_taken": min(taken, 1), "largest_parcel": taken}
    presence = {"stand_in": False, "resigned": False, "open": False, "away_until": None}
    deadline = "2030-01-04T09:00:00Z" if seat == 1 else None
    who = {"seat": seat, "name": name, "player": _IDS.get(name), "kind": kind, "accepted": True}
    offer = {"by_link": False, "declined": False, "invitation": None}
    rated = {"absence_left": None, "rating_change": None}
    return {**who, "score": taken, **counts, **presence, **offer, "deadline": deadline, **rated}


REMATCH = {
    "id": "w7c2r5ys8n",
    "status": "waiting",
    "dealt": False,
    "asked_by": 0,
    "seats": [
        {"seat": 0, "name": "ann", "state": "joined", "may_join": False},
        {"seat": 1, "name": "bo", "state": "asked", "may_join": True},
        {"seat": 2, "name": "house:medium", "state": "joined", "may_join": False},
    ],
}
_TURN = "k3v9x2mq7d-1-17"
GAME = {
    "id": "k3v9x2mq7d",
    "created_at": "2030-01-01T08:00:00Z",
    "finished_at": None,
    "status": "playing",
    "seq": 17,
    "practice": False,
    "rated": False,
    "season": None,
    "turn_seconds": 259200,
    "rules": asdict(Rules()),
    "seats": [_seat(0, "ann", "human", 5, 3), _seat(1, "bo", "human", 4, 0), _seat(2, "house:medium", "house", 6, 0)],
    "deal": {
        "number": 1,
        "dealer": 0,
        "phase": "playing",
        "reserve": 4,
        "parcel": ["JS", "QC"],
        "worth": 2,
        "top_by": 1,
        "passed": [2, 0],
        "gives_to": "left",
        "seen": ["9H", "10D", "AD", "JS", "QC"],
    },
    "to_act": [1],
    "winner": None,
    "paused": False,
    "on_decline": "abandon",
    "waits_until": None,
    "invite_url": None,
    "rematch": None,
    "rematch_of": None,
    "title": "Sunday cards",
    "last_message": 3,
    "shared": False,
    "watch_url": None,
    "you": {
        "seat": 1,
        "hand": ["9C", "KC", "JD", "KH"],
        "gave": ["9D", "QD", "10S"],
        "received": ["KC", "10D", "JD"],
        "last_move": 15,
        "order": None,
        "order_takes": False,
        "turn": {
            "id": _TURN,
            "deadline": "2030-01-04T09:00:00Z",
            "pass_takes": True,
            "actions": [{"type": "play", "card": "KC", "turn": _TURN}, {"type": "pass", "turn": _TURN}],
        },
    },
}
