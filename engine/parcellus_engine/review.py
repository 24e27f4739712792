"""Judging a seat's decisions from what it could know at the time. A chance assumes that masters play on from there."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import combinations
from math import exp, hypot
from statistics import fmean, stdev

from .bots.house import EVENTS_REMEMBERED
from .bots.master import master
from .learnt.features import PASS, choices, features
from .learnt.knowledge import BIT, Knowledge, knowledge, mask, picking
from .learnt.weights import JUDGES, LONGEST_TARGET, PLAYER, network, packed
from .rules.actions import Action, Give, Play
from .rules.event_view import Facts, event_view
from .rules.events import Event, GameCreated, answer_in
from .rules.evolve import created, evolve
from .rules.foresight import winner_after
from .rules.options import Rules
from .rules.view import View, legal_actions, view

# The judges share some of their errors, so their agreement alone would promise too much.
_SHARED_ERROR = 0.01
_ERRORS_OF_NOISE = 2


@dataclass(frozen=True, slots=True)
class Moment:
    """A turn with a real choice. `seq` is that of the event that the choice made."""

    seq: int
    seen: View
    events: tuple[Facts, ...]
    chosen: Action


@dataclass(frozen=True, slots=True)
class Option:
    action: Action
    win_chance: float


@dataclass(frozen=True, slots=True)
class Verdict:
    """`options` are best first, and `chance` is the chosen one's. A `loss` up to `noise` may be the judges' error."""

    options: tuple[Option, ...]
    chance: float
    loss: float
    noise: float
    mistake: bool


def is_rough(rules: Rules) -> bool:
    """Whether the game is longer than any that the judges learnt from, so that they overrate an early lead."""
    return rules.target > LONGEST_TARGET


def edition() -> str:
    """Changes when the weights do."""
    return sha256(b"".join(map(packed, (PLAYER, *JUDGES)))).hexdigest()[:12]


def moments(log: Iterable[Event], seat: int) -> Iterator[Moment]:
    rest = iter(log)
    first = next(rest, None)
    if not isinstance(first, GameCreated):
        raise ValueError("a log must start with game_created")
    game, told = created(first), deque([event_view(first, seat)], EVENTS_REMEMBERED)
    for event in rest:
        if game.deal and (chosen := answer_in(event, seat)) and len(legal_actions(seen := view(game, seat))) > 1:
            yield Moment(game.seq + 1, seen, tuple(told), chosen)
        game = evolve(game, event)
        told.append(event_view(event, seat))


def judge(moment: Moment) -> Verdict:
    known, actions = knowledge(moment.seen, moment.events), legal_actions(moment.seen)
    opinions = _of_gifts(known, actions) if known.giving else _of_plays(known, actions) | _certain(moment.seen)
    options = sorted((Option(action, fmean(opinions[action])) for action in actions), key=lambda it: -it.win_chance)
    losses = [best - chosen for best, chosen in zip(opinions[options[0].action], opinions[moment.chosen], strict=True)]
    chance = fmean(opinions[moment.chosen])
    loss, noise = options[0].win_chance - chance, _ERRORS_OF_NOISE * hypot(stdev(losses), _SHARED_ERROR)
    # Where the master would have done the same, the networks disagree, and a hint must never be called a mistake.
    mistake = loss > noise and opinions[master(moment.seen, moment.events)] != opinions[moment.chosen]
    return Verdict(tuple(options), chance, loss, noise, mistake)


def _of_plays(known: Knowledge, actions: Iterable[Action]) -> dict[Action, list[float]]:
    chances = _chances(known)
    return {it: chances[_choice_of(known, BIT[it.card]) if isinstance(it, Play) else PASS] for it in actions}


def _certain(seen: View) -> dict[Action, list[float]]:
    """The moves that end the game, where the rules know better than any judge."""
    winners = {action: winner_after(seen, action) for action in legal_actions(seen)}
    return {it: [float(winner == seen.seat)] * len(JUDGES) for it, winner in winners.items() if winner is not None}


def _of_gifts(known: Knowledge, actions: Iterable[Action]) -> dict[Action, list[float]]:
    """A gift is judged as its last card, once the other two are set aside: in all three ways, to steady the figure."""
    cards = [bit for bit in BIT.values() if bit & known.hand]
    after = {first | second: _chances(picking(known, first | second)) for first, second in combinations(cards, 2)}

    def opinions(gift: int) -> list[float]:
        ways = [after[gift ^ last][_choice_of(known, last)] for last in cards if last & gift]
        return [fmean(one_judge) for one_judge in zip(*ways, strict=True)]

    return {it: opinions(mask(it.cards)) for it in actions if isinstance(it, Give)}


def _chances(known: Knowledge) -> list[list[float]]:
    """For each of a network's choices, what each judge makes of it. The last output is common to all the choices."""
    flags = features(known)
    outputs = [network(name)(flags) for name in JUDGES]
    return [[1 / (1 + exp(-odds[-1] - odds[choice])) for odds in outputs] for choice in range(len(outputs[0]) - 1)]


def _choice_of(known: Knowledge, card: int) -> int:
    return next(choice for choice, cards in enumerate(choices(known)) if choice != PASS and cards & card)
