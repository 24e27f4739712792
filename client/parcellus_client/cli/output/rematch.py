"""How a game's rematch stands, in words."""

from typing import TYPE_CHECKING

from parcellus_client.cli.output.wording import name
from parcellus_client.errors import ParcellusError
from parcellus_client.game import Game
from parcellus_client.rematch import Rematch

if TYPE_CHECKING:
    from parcellus_client.client import Client

_STATUS = {"waiting": "has not begun", "playing": "is under way"}
_STATES = {"asked": "asked, no answer", "replaced": "replaced by someone else"}


def look_up(client: "Client", game: Game) -> Rematch | None:
    """None also where the server cannot tell, as an older one cannot."""
    try:
        return client.rematch_state(game.id)
    except ParcellusError:
        return None


def state_lines(game: Game, rematch: Rematch) -> list[str]:
    status = "is off" if rematch.is_off else _STATUS.get(rematch.status, "is over")
    lines = [f"The {'rated ' if game.rated else ''}rematch, game {rematch.id}, {status}."]
    for seat in rematch.seats:
        asked_for_it = seat.seat == rematch.asked_by
        lines.append(
            f"  {name(game, seat.seat)}: {'proposed it' if asked_for_it else _STATES.get(seat.state, seat.state)}"
        )
    return lines


def next_step(game: Game, rematch: Rematch, command: str) -> list[str]:
    """`command` is what must be typed before a word for the game that is over."""
    if game.you is None:
        return []
    mine = rematch.seats[game.you.seat]
    if rematch.is_off:
        return [f"`{command}again` invites the others to a new one."]
    if mine.may_join:
        return [f"`{command}again` joins it{' after all' if mine.state == 'declined' else ''}."]
    if mine.state != "joined":
        return ["You have no seat in it."]
    return [f"`{command}again` goes to it."] if rematch.status in _STATUS else []
