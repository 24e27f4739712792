"""What one seat may know of an event: the twin of `view`."""

from dataclasses import asdict
from typing import Any, assert_never

from . import events as ev
from .cards import in_order

Facts = dict[str, Any]


def event_view(event: ev.Event, seat: int | None) -> Facts:
    return {"type": event.type, **_public(event), **({} if seat is None else _own(event, seat))}


def event_revealed(event: ev.Event) -> Facts:
    """With every card shown. Only for a game that is over."""
    return {"type": event.type, **_public(event), **_hidden(event)}


def _public(event: ev.Event) -> Facts:
    match event:
        case ev.GameCreated():
            practice = event.setup is not None
            terms = {"rules": asdict(event.rules), "turn_seconds": event.turn_seconds, "practice": practice}
            counts_for = {"rated": event.rated, "season": event.season}
            return {**terms, **{name: value for name, value in counts_for.items() if value}}
        case ev.Accepted() | ev.Declined() | ev.SeatOffered() | ev.StoodUp() | ev.CardsGiven():
            return {"seat": event.seat}
        case ev.Joined() | ev.TimedOut() | ev.StandInSeated() | ev.Returned() | ev.Resigned():
            return {"seat": event.seat}
        case ev.CardsDealt():
            return {"number": event.number, "dealer": event.dealer, "gives_to": event.gives_to}
        case ev.CardsReceived():
            return {}
        case ev.CardTurnedUp() | ev.CardPlayed():
            return {"seat": event.seat, "card": event.card, "next": event.next}
        case ev.Passed():
            return {"seat": event.seat, "next": event.next}
        case ev.ParcelTaken():
            return {"seat": event.seat, "cards": event.cards, "points": event.points}
        case ev.BonusPaid():
            return {"bonus": event.points}
        case ev.GameWon():
            return {"seat": event.seat, "scores": event.scores}
        case ev.GameAbandoned():
            return {"reason": event.reason}
    assert_never(event)


def _own(event: ev.Event, seat: int) -> Facts:
    match event:
        case ev.CardsDealt():
            return {"hand": in_order(event.hands[seat])}
        case ev.CardsGiven() if event.seat == seat:
            return {"cards": event.cards}
        case ev.CardsReceived():
            return {"cards": event.received[seat]}
    return {}


def _hidden(event: ev.Event) -> Facts:
    match event:
        case ev.CardsDealt():
            return {"hands": event.hands, "reserve": event.reserve}
        case ev.CardsGiven():
            return {"cards": event.cards}
        case ev.CardsReceived():
            return {"received": event.received}
    return {}
