"""A hint: what the master would do in the player's place. It is not stored, and plays nothing."""

import logging
from typing import NamedTuple

from parcellus_engine.rules.actions import Action
from parcellus_engine.rules.state import SEATS, Game
from parcellus_engine.rules.view import legal_actions, view

from ...limits import HINTS
from ...refusals.games import GameOver
from ...refusals.ratings import NoHintsWhenRated
from ...refusals.reviews import HintFailed, HintOutOfTurn, NoHintsHere
from ...storage.store import Store
from ..store.card_table import CardTable
from ..thinking.thinker import Thinker
from .house_moves import remembered
from .turns import turn_id

log = logging.getLogger(__name__)


class Hint(NamedTuple):
    turn: str
    action: Action


def gives_hints(game: Game, seat: int) -> bool:
    """Only where nobody else could lose by one. A seat that the stand-in plays is still its player's."""
    return not game.rated and all(game.seats[other].house for other in SEATS if other != seat)


def hint_at(store: Store, thinker: Thinker, table: CardTable, seat: int) -> Hint:
    """For the turn that is open in `table`. It waits for the thinking process, so hold no connection."""
    game, player = table.game, table.chairs[seat].player
    if game.over:
        raise GameOver(game.status)
    if game.rated:
        raise NoHintsWhenRated
    if player is None or not gives_hints(game, seat):
        raise NoHintsHere
    if (number := game.turns[seat]) is None:
        raise HintOutOfTurn
    store.limits.spend(HINTS, player.id)
    turn, seen = turn_id(table.id, seat, number, table.restore_marks), view(game, seat)
    if len(choices := legal_actions(seen)) == 1:
        return Hint(turn, choices[0])
    # In a lane, all hints together are one question ahead of a house bot's move, and players take turns.
    with store.hints_lane.turn(player.id):
        with store.read() as tx:
            events = remembered(tx, table, seat)
        try:
            # Seeded for the options under which the master searches, so that asking twice does not change its mind.
            return Hint(turn, thinker.choose("master", seen, events, seed=number))
        except OSError as error:
            log.error("No hint was given, because %s.", error)
            raise HintFailed from None
