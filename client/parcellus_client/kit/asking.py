"""Asking a bot for its move, and telling its author when that goes wrong."""

import json
import traceback
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import dropwhile
from pathlib import Path

from parcellus_client.answer import Json
from parcellus_client.engine import advice_on
from parcellus_client.errors import Refused
from parcellus_client.game import Action, Game, Turn
from parcellus_client.kit.illegal import why_illegal

Bot = Callable[[Game], Action | Json]


class BotFault(Exception):
    """A bot raised, or chose something illegal. `trace` is the bot's own part of the traceback."""

    def __init__(self, game: Game, reason: str, trace: str = "") -> None:
        super().__init__(reason)
        self.game, self.reason, self.trace = game, reason, trace

    @classmethod
    def refused(cls, game: Game, refusal: Refused) -> "BotFault":
        return cls(game, f"The server refused its move: {refusal}")

    def lines(self) -> list[str]:
        view = [f"  {name}: {json.dumps(value)}" for name, value in self.game.raw.items()]
        return ["It was given this view:", *view, *self.cause()]

    def cause(self) -> list[str]:
        """The lines without the view."""
        return [*self.trace.splitlines(), *self.reason.splitlines()]


def ask(bot: Bot, game: Game) -> Action:
    """The bot's answer to the game's turn. An invitation is accepted without asking. Raises `BotFault`."""
    turn = game.turn
    if turn is None:
        raise ValueError("the game does not wait for this player")
    if turn.offers("accept"):
        return turn.accept()
    try:
        chosen = bot(game)
    except (Exception, SystemExit) as error:
        own = traceback.extract_tb(error.__traceback__)[1:]
        trace = "".join(["Traceback (most recent call last):\n", *traceback.format_list(own)]) if own else ""
        raised = traceback.format_exception_only(error)[-1].strip()
        raise BotFault(game, f"It raised {raised}{advice_on(error)}", trace) from error
    if action := _listed(chosen, turn):
        return action
    raise BotFault(game, "\n".join(why_illegal(chosen, game, turn)))


def where_it_was(error: BaseException) -> traceback.FrameSummary | None:
    """The last line of a bot's file on the way to `error`, if that came while `ask` was calling the bot."""
    frames = traceback.extract_tb(error.__traceback__)
    inside = list(dropwhile(lambda frame: (frame.filename, frame.name) != (__file__, "ask"), frames))[1:]
    if not inside or Path(inside[0].filename).is_relative_to(Path(__file__).parents[1]):
        return None
    return [frame for frame in inside if frame.filename == inside[0].filename][-1]


def _listed(chosen: object, turn: Turn) -> Action | None:
    """Whether a standing order is allowed is left to the server."""
    try:
        fields = chosen.to_json() if isinstance(chosen, Action) else chosen
        if not isinstance(fields, Mapping) or fields.keys() - {*Action.__annotations__, *turn.actions[0].raw}:
            return None
        wanted = Action.from_json(fields)
        if wanted.turn not in (None, turn.id):
            return None
        then = None if wanted.then is None else tuple(card.upper() for card in wanted.then)
        listed = next((it for it in turn.actions if _meaning(it) == _meaning(wanted)), None)
        return listed and replace(listed, then=then, take=wanted.take)
    except (TypeError, AttributeError):
        return None


def _meaning(action: Action) -> tuple[object, ...]:
    return action.type, action.card and action.card.upper(), sorted(card.upper() for card in action.cards or ())
