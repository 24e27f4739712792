"""What a bot does at a step of a replay. It is shown only what that seat saw."""

import random
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Self

from parcellus_client.arena.entrants import is_house
from parcellus_client.arena.turns import house_bot, take_turn
from parcellus_client.game import Action
from parcellus_client.kit.asking import Bot, BotFault
from parcellus_client.kit.loading import load_bot
from parcellus_client.replay.steps import Replay, Step


@dataclass(frozen=True)
class BotAnswer:
    """It has an `action`, or else a `fault`. `same` says that it is the move that was made."""

    bot: str
    action: Action | None
    same: bool = False
    fault: BotFault | None = None


@dataclass(frozen=True)
class Asked:
    name: str
    bot: Bot | str

    @classmethod
    def load(cls, spec: str) -> Self:
        """Raises `BotNotLoaded`."""
        random.seed(0)
        with redirect_stdout(sys.stderr):
            return cls(spec, house_bot(spec) if is_house(spec) else load_bot(spec))

    def answer(self, replay: Replay, step: Step) -> BotAnswer:
        try:
            # What a bot prints must not mix with the replay.
            with redirect_stdout(sys.stderr):
                chosen, _ = take_turn(self.bot, step.before, step.seat, replay.id)
        except BotFault as fault:
            return BotAnswer(self.name, None, fault=fault)
        fields = chosen.to_json() if isinstance(chosen, Action) else chosen
        action = Action.from_json({name: value for name, value in fields.items() if name != "turn"})
        return BotAnswer(self.name, action, step.action is not None and _move(action) == _move(step.action))


def _move(action: Action) -> tuple[object, ...]:
    return action.type, action.card, {*(action.cards or ())}
