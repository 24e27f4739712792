"""The AEC environment: a `Simulation`, stepped one number at a time."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped, unused-ignore]
from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped, unused-ignore]

from ..rules.cards import DECK, Cards
from ..rules.illegal import illegal
from ..rules.state import GIFT_SIZE, SEATS
from ..simulation.position import Simulation
from ..simulation.reading import one_of, read_rules
from .encoding import ACTIONS, PASS, SIZE, Observation, observe

AGENTS = [f"player_{seat}" for seat in SEATS]
WIN, LOSS = 1.0, -0.5
RENDER_MODES = ["ansi", "human"]


def env(preset: str = "standard", rules: Mapping[str, Any] | None = None, render_mode: str | None = None) -> Any:
    """`ParcellusEnv`, in the wrapper that refuses a step before `reset`."""
    return OrderEnforcingWrapper(ParcellusEnv(preset, rules, render_mode))


class ParcellusEnv(AECEnv):  # type: ignore[misc, type-arg, unused-ignore]
    """An episode is a game. `sim` is its position, with every card, and is no part of an observation."""

    metadata: ClassVar = {"name": "parcellus_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}
    sim: Simulation

    def __init__(
        self, preset: str = "standard", rules: Mapping[str, Any] | None = None, render_mode: str | None = None
    ) -> None:
        super().__init__()
        # So that a wrong option is refused here, and not at the first reset.
        read_rules(preset, rules)
        self._preset, self._rules = preset, dict(rules or {})
        self.render_mode = render_mode and one_of("render_mode", render_mode, RENDER_MODES)
        self.possible_agents = list(AGENTS)
        self.observation_spaces = {agent: _observation_space() for agent in AGENTS}
        self.action_spaces: dict[str, spaces.Space[Any]] = {agent: spaces.Discrete(ACTIONS) for agent in AGENTS}
        self._seeds = Random()
        self._picked: Cards = ()
        self._before_deal = 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed also fixes the games of later resets that have none. `options` may have the API's `setup`."""
        setup = (options or {}).get("setup")
        self.sim = Simulation.new(
            self._preset, self._rules, setup, self._seeds.getrandbits(64) if seed is None else seed
        )
        if seed is not None:
            self._seeds = Random(str(seed))
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}
        self.agent_selection = AGENTS[self.sim.to_act[0]]
        self._picked, self._before_deal = (), 0

    def observe(self, agent: str) -> Observation:
        seat, moving = AGENTS.index(one_of("agent", agent, AGENTS)), agent == self.agent_selection
        seen = observe(self.sim.view(seat), self.sim.events(seat, self._before_deal), self._picked if moving else ())
        # All three are asked for their gifts at once, but here they take turns.
        if not moving:
            seen["action_mask"][:] = 0
        return seen

    def step(self, action: Any) -> None:
        """Raises `IllegalAction`, and changes nothing, for an action that the mask rules out."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        before = self.sim
        self._move(AGENTS.index(self.agent_selection), _card(action))
        if self.sim.deal_number != before.deal_number:
            self._before_deal = self.sim.game.seq - 1
        if self.sim.winner is None:
            self.agent_selection = AGENTS[self.sim.to_act[0]]
        else:
            self.rewards = {AGENTS[seat]: WIN if seat == self.sim.winner else LOSS for seat in SEATS}
            self.terminations = dict.fromkeys(AGENTS, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table with every hand shown, for whoever runs the environment."""
        deal = self.sim.game.dealt
        lines = [f"deal {deal.number}, reserve {len(deal.reserve)}, parcel: {' '.join(deal.parcel)}"]
        lines += [f"{AGENTS[seat]} {self.sim.scores[seat]:3}  {' '.join(deal.hands[seat])}" for seat in SEATS]
        if self.render_mode != "human":
            return "\n".join(lines)
        print(*lines, sep="\n", end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""

    def _move(self, seat: int, card: str | None) -> None:
        deal = self.sim.game.dealt
        if card is None:
            self.sim = self.sim.apply(seat, {"type": "pass"})
        elif deal.phase == "playing":
            self.sim = self.sim.apply(seat, {"type": "play", "card": card})
        elif card in self._picked or card not in deal.hands[seat]:
            left = " ".join(held for held in deal.hands[seat] if held not in self._picked)
            raise illegal("card_not_held", f"{card} is not among the cards that are left to give: {left}")
        elif len(self._picked) < GIFT_SIZE - 1:
            self._picked += (card,)
        else:
            self.sim, self._picked = self.sim.apply(seat, {"type": "give", "cards": [*self._picked, card]}), ()


def _card(action: Any) -> str | None:
    """None for a pass."""
    number = action.item() if isinstance(action, np.generic | np.ndarray) and action.size == 1 else action
    if type(number) is not int or not 0 <= number <= PASS:
        raise illegal("invalid", f"an action must be a whole number from 0 to {PASS}, not {action!r:.60}")
    return None if number == PASS else DECK[number]


def _observation_space() -> spaces.Space[Any]:
    mask = spaces.Box(0, 1, (ACTIONS,), np.int8)
    return spaces.Dict({"observation": spaces.Box(0, 1, (SIZE,), np.float32), "action_mask": mask})
