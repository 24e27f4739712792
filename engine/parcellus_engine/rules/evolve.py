"""Folding events into a game. Nothing is decided here: every outcome is in the event."""

from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from functools import reduce
from operator import attrgetter
from typing import Any, TypeVar, assert_never

from . import events as ev
from .cards import Cards, in_order
from .state import SEATS, Deal, Game, Seat

T = TypeVar("T")
_NO_TURNS = (None, None, None)


def _copier(kind: Any) -> Callable[..., Any]:
    """`dataclasses.replace` for one class, in half the time. Every event needs one or two."""
    names = [field.name for field in fields(kind)]
    read, places = attrgetter(*names), {name: place for place, name in enumerate(names)}

    def copy(old: Any, **changes: Any) -> Any:
        values = list(read(old))
        for name, value in changes.items():
            values[places[name]] = value
        return kind(*values)

    return copy


_game_with: Callable[..., Game] = _copier(Game)
_deal_with: Callable[..., Deal] = _copier(Deal)


def fold(events: Iterable[ev.Event]) -> Game:
    rest = iter(events)
    first = next(rest, None)
    if not isinstance(first, ev.GameCreated):
        raise ValueError("a log must start with game_created")
    return reduce(evolve, rest, created(first))


def created(event: ev.GameCreated) -> Game:
    terms = event.rules, event.turn_seconds, event.setup, event.first_dealer
    turns = _opened(event, seq=1)
    return Game(*terms, event.seats, turns=turns, on_decline=event.on_decline, rated=event.rated, season=event.season)


def evolve(game: Game, event: ev.Event) -> Game:
    return _game_with(game, seq=game.seq + 1, **_changes(game, event))


def _changes(game: Game, event: ev.Event) -> dict[str, Any]:
    match event:
        case ev.Passed() | ev.CardPlayed() | ev.CardTurnedUp():
            return {"deal": _after_move(game.dealt, event), "turns": _opened(event, game.seq + 1)}
        case ev.ParcelTaken(seat, cards, points):
            taken = put(game.dealt.taken, seat, (*game.dealt.taken[seat], len(cards)))
            return {
                "deal": _deal_with(game.dealt, parcel=(), top_by=None, passed=(), taken=taken),
                "scores": put(game.scores, seat, game.scores[seat] + points),
            }
        case ev.CardsDealt(number, dealer, gives_to, hands, reserve):
            deal = Deal(number, dealer, gives_to, tuple(map(in_order, hands)), reserve)
            return {"status": "playing", "deal": deal, "turns": _opened(event, game.seq + 1)}
        case ev.CardsGiven(seat, cards):
            deal = game.dealt
            deal = replace(deal, hands=_without(deal, seat, cards), gifts=put(deal.gifts, seat, cards))
            return {"deal": deal, "turns": put(game.turns, seat, None)}
        case ev.CardsReceived(received):
            hands = tuple(in_order(game.dealt.hands[seat] + received[seat]) for seat in SEATS)
            return {"deal": replace(game.dealt, hands=hands, phase="playing")}
        case ev.BonusPaid(points):
            return {"scores": tuple(game.scores[seat] + points[seat] for seat in SEATS)}
        case ev.Accepted(seat, player):
            seats = put(game.seats, seat, Seat(player or game.seats[seat].player, accepted=True))
            return {"seats": seats, "turns": put(game.turns, seat, None)}
        case ev.Declined(seat, reopens=True):
            return _reseated(game, seat, replace(game.seats[seat], declined=True))
        case ev.SeatOffered(seat, offer) | ev.StoodUp(seat, offer):
            return _reseated(game, seat, offer)
        case ev.Declined(seat):
            return {"turns": put(game.turns, seat, None)}
        case ev.Joined(seat, player, house):
            seats = put(game.seats, seat, Seat(player, house, accepted=True))
            return {"seats": seats, "turns": put(game.turns, seat, None)}
        case ev.TimedOut():
            return {}
        case ev.StandInSeated() | ev.Returned() | ev.Resigned():
            return _handed_over(game, event)
        case ev.GameWon(seat):
            return {"status": "finished", "winner": seat, "turns": _NO_TURNS}
        case ev.GameAbandoned():
            return {"status": "abandoned", "turns": _NO_TURNS, "paused_turns": None}
        case ev.GameCreated():
            raise ValueError("a game is created only once")
    assert_never(event)


def _after_move(deal: Deal, event: ev.Passed | ev.CardPlayed | ev.CardTurnedUp) -> Deal:
    if isinstance(event, ev.Passed):
        return _deal_with(deal, passed=(*deal.passed, event.seat))
    played = isinstance(event, ev.CardPlayed)
    return _deal_with(
        deal,
        hands=_without(deal, event.seat, (event.card,)) if played else deal.hands,
        reserve=deal.reserve if played else deal.reserve[1:],
        parcel=(*deal.parcel, event.card),
        seen=(*deal.seen, event.card),
        top_by=event.seat,
        passed=(),
    )


def _reseated(game: Game, seat: int, offer: Seat) -> dict[str, Any]:
    turn = game.seq + 1 if offer.invited else None
    return {"seats": put(game.seats, seat, offer), "turns": put(game.turns, seat, turn), "reseated": True}


def _handed_over(game: Game, event: ev.StandInSeated | ev.Returned | ev.Resigned) -> dict[str, Any]:
    stand_in, resigned = not isinstance(event, ev.Returned), isinstance(event, ev.Resigned)
    seats = put(game.seats, event.seat, replace(game.seats[event.seat], stand_in=stand_in, resigned=resigned))
    turns = game.paused_turns or game.turns
    if any(seat.player and not seat.stand_in for seat in seats):
        return {"seats": seats, "turns": turns, "paused_turns": None}
    return {"seats": seats, "turns": _NO_TURNS, "paused_turns": turns}


def _opened(event: ev.Event, seq: int) -> tuple[int | None, ...]:
    opened = ev.turns_opened(event)
    return tuple(seq if seat in opened else None for seat in SEATS)


def _without(deal: Deal, seat: int, cards: Cards) -> tuple[Cards, ...]:
    return put(deal.hands, seat, tuple(card for card in deal.hands[seat] if card not in cards))


def put(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
