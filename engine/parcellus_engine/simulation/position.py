"""`Simulation`: one position of a game, and the way to the next."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from random import Random
from typing import Any

from ..bots import BOTS, INSTANT, PREFIX, house
from ..rules.actions import Accept
from ..rules.cards import DECK, Cards
from ..rules.course import act, begin
from ..rules.event_view import event_revealed, event_view
from ..rules.events import GameCreated
from ..rules.evolve import put
from ..rules.illegal import IllegalAction as IllegalAction
from ..rules.illegal import NotYourTurn, illegal
from ..rules.state import SEATS, Game, Seat
from ..rules.view import legal_actions, view
from .guessing import guess_position
from .history import Events, History, latest
from .orders import NO_ORDERS, Orders, carry_out, check_order
from .reading import one_of, read_action, read_rules, read_seat, read_seed, read_setup
from .shapes import Json, action_json, event_json, game_json, player_id


class _SharedDice(Random):
    """The `random` module's own, so that whoever seeds that, as the arena does, fixes these too."""

    def random(self) -> float:
        return random.random()

    def getrandbits(self, bits: int, /) -> int:
        return random.getrandbits(bits)


_DICE = _SharedDice()


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Simulation:
    """A position that never changes. Get one from `new` or `guess`. `game` has every card."""

    game: Game
    _id: str
    _seed: int | str
    _history: History
    _last_moves: tuple[int, ...] = (0, 0, 0)
    _orders: Orders = NO_ORDERS

    @classmethod
    def new(
        cls,
        preset: str = "standard",
        rules: Mapping[str, Any] | None = None,
        setup: Mapping[str, Any] | None = None,
        seed: int | str | None = None,
        *,
        game_id: str = "simulation",
    ) -> "Simulation":
        """A game at its first deal. `preset`, `rules` and `setup` are the API's. Raises `ValueError`."""
        options, fixed = read_rules(preset, rules), read_setup(setup)
        seed = _DICE.getrandbits(64) if seed is None else read_seed(seed)
        dealer = fixed.first_dealer if fixed else None
        if dealer is None:
            dealer = Random(f"{seed}/dealer").choice(SEATS)
        # Two guests accept, so that events are numbered as in a server's game between three players.
        seats = tuple(Seat(player_id(seat), accepted=seat == 0) for seat in SEATS)
        shuffle = partial(_deck, seed, 1)
        outcome = begin(GameCreated(options, None, seats, dealer, fixed), shuffle)
        for seat in SEATS[1:]:
            outcome = outcome.then(act(outcome.game, seat, Accept(), shuffle))
        return cls(outcome.game, str(game_id), seed, (None, outcome.events))

    @classmethod
    def guess(cls, view: Any, events: Iterable[Any], rng: Random | None = None) -> "Simulation":
        """A whole position that agrees with one seat's view and all its events. Raises `ValueError`."""
        rng = _read_rng(rng)
        found = guess_position(view, events, rng)
        return cls(found.game, found.game_id, rng.getrandbits(64), (found.log, ()), found.last_moves, found.orders)

    @property
    def to_act(self) -> list[int]:
        """The seats that the game waits for."""
        turns = self.game.turns
        return [seat for seat in SEATS if turns[seat] is not None]

    @property
    def scores(self) -> list[int]:
        return list(self.game.scores)

    @property
    def winner(self) -> int | None:
        return self.game.winner

    @property
    def deal_number(self) -> int:
        return self.game.dealt.number

    @property
    def log(self) -> Events:
        return latest(self._history, self.game.seq)

    def actions(self, seat: int) -> list[Json]:
        """Every legal action, less its `turn`. Empty unless the game waits for this seat."""
        return [action_json(action) for action in legal_actions(view(self.game, read_seat(seat)))]

    def apply(self, seat: int, action: Any) -> "Simulation":
        """The position after the action, and the moves of any standing orders. Raises `IllegalAction`."""
        game, seat, orders = self.game, read_seat(seat), self._orders
        move, order = read_action(action)
        if game.over:
            raise illegal("game_over", "the game is over")
        if move is None:
            return replace(self, _orders=put(orders, seat, None))
        shuffle = partial(_deck, self._seed, game.dealt.number + 1)
        outcome = act(game, seat, move, shuffle)
        if order is not None:
            check_order(order, game.dealt.hands[seat], move)
        if order is not None or orders != NO_ORDERS:
            outcome, orders = carry_out(outcome, put(orders, seat, order), shuffle)
        history, last_moves = (self._history, outcome.events), put(self._last_moves, seat, game.seq + 1)
        return Simulation(outcome.game, self._id, self._seed, history, last_moves, orders)

    def view(self, seat: int) -> Json:
        """The API's GAME."""
        seat = read_seat(seat)
        return game_json(self.game, self._id, seat, self._last_moves[seat], self._orders[seat])

    def events(self, seat: int, after: int = 0) -> list[Json]:
        """The events past the `seq` `after`, as this seat may see them."""
        seat, events = read_seat(seat), latest(self._history, self.game.seq - after)
        first = self.game.seq - len(events) + 1
        return [event_json(seq, event_view(event, seat)) for seq, event in enumerate(events, first)]

    def record(self) -> list[Json]:
        """The events with every card shown. Unlike a server, this does not wait for the game's end."""
        return [event_json(seq, event_revealed(event)) for seq, event in enumerate(self.log, 1)]

    def house_action(self, level: str, seat: int, rng: Random | None = None) -> Json:
        """What a house bot does in this seat, from what the seat may see. It has no time limit, so it repeats."""
        level = one_of("level", level.removeprefix(PREFIX) if isinstance(level, str) else level, BOTS)
        game, seat = self.game, read_seat(seat)
        if game.turns[seat] is None:
            raise illegal("game_over", "the game is over") if game.over else NotYourTurn()
        recent = () if level in INSTANT else latest(self._history, house.EVENTS_REMEMBERED)
        events = [event_view(event, seat) for event in recent]
        return action_json(house.choose(level, view(game, seat), events, _read_rng(rng), inf))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Simulation) and self.game == other.game and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.game)

    def __reduce__(self) -> tuple[Any, ...]:
        # In one piece, since a long game's chain of pieces is too deep for pickle.
        return Simulation, (self.game, self._id, self._seed, (None, self.log), self._last_moves, self._orders)

    def __repr__(self) -> str:
        state = f"to_act={self.to_act}" if self.winner is None else f"winner={self.winner}"
        return f"<Simulation seq={self.game.seq} deal={self.deal_number} scores={self.scores} {state}>"


def _read_rng(rng: object) -> Random:
    if rng is None:
        return _DICE
    if isinstance(rng, Random):
        return rng
    raise ValueError(f"rng must be a random.Random, such as random.Random(1), not {rng!r:.60}")


def _deck(seed: int | str, number: int) -> Cards:
    """From the seed and the deal's number alone, so that every line of play meets the same cards."""
    return tuple(Random(f"{seed}/{number}").sample(DECK, len(DECK)))
