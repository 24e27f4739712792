"""Who plays a seat. These are not turns: they can happen at any time before the game is over."""

from . import events as ev
from .illegal import SeatResigned
from .state import Game


def decline(game: Game, seat: int) -> ev.Declined:
    return ev.Declined(seat, reopens=game.on_decline == "reopen")


def resign(game: Game, seat: int) -> ev.Event | None:
    """None if there is nothing to do, so that a repeat is harmless."""
    if game.status == "waiting" and not game.seats[seat].accepted:
        return None if game.seats[seat].declined else decline(game, seat)
    return None if game.seats[seat].resigned else ev.Resigned(seat)


def come_back(game: Game, seat: int) -> ev.Event | None:
    if game.seats[seat].resigned:
        raise SeatResigned
    return ev.Returned(seat) if game.seats[seat].stand_in else None


def everyone_resigned(game: Game) -> bool:
    return all(seat.resigned for seat in game.seats if seat.player)
