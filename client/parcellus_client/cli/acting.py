"""Acting in a game, in the ways that a command and the prompt share."""

from typing import TYPE_CHECKING

from parcellus_client.cli.invocation import Invocation, refusal
from parcellus_client.cli.terminal import say
from parcellus_client.errors import Refused
from parcellus_client.game import Action, Game

if TYPE_CHECKING:
    from parcellus_client.client import Client

TURN_IS_GONE = ("turn_over", "not_your_turn", "game_over")


def check_seated(run: Invocation, game: Game) -> None:
    """A club's members can see its seasons' games, and the server tells them of no such game if they act in one."""
    if game.you is None:
        raise refusal(409, "not_seated", f"You have no seat in this game. `{run.program}watch {game.id}` follows it.")


def make_move(client: "Client", game: Game, action: Action) -> Game:
    """The server takes a late move for a repeat if the stand-in chose the same. It is late all the same."""
    moved = client.act(game.id, _completed(game, action))
    if action.type in ("give", "play", "pass") and moved.you and moved.you.last_move <= game.seq:
        raise already_made(action, "the stand-in made this very move for you")
    return moved


def make_late_move(client: "Client", game: Game, action: Action) -> None:
    """For a turn that is over, only to hear from the server what was done in its place."""
    client.act(game.id, _completed(game, action))


def _completed(game: Game, action: Action) -> Action:
    return game.auto(action) if action.take and action.then is None else action


def already_made(action: Action, how: str) -> Refused:
    order = "" if action.then is None and not action.take else " No standing order was left now."
    return refusal(409, "turn_over", f"The turn that you last saw is over: {how}.{order}")


def cancel_order(run: Invocation, game: Game) -> Game:
    after = run.client.cancel_order(game.id)
    if not run.as_json:
        had_one = game.you is not None and game.you.order is not None
        say("Your standing order is cancelled." if had_one else "You have no standing order in this game.")
    return after
