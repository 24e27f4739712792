"""Who really made a seat's decisions: its player, a standing order or the stand-in."""

from itertools import pairwise

from ...storage.store import Transaction
from ..store.card_table import CardTable
from ..views.steps import Step, steps_seen
from ..views.viewer import Viewer
from .decisions import Chooser


def choosers(tx: Transaction, table: CardTable, seat: int, after: int, limit: int) -> dict[int, Chooser]:
    """By `seq`, for the seat's moves among these events. It is right only for a move that had an alternative."""
    steps = steps_seen(tx, table, Viewer(seat), max(0, after - 1), limit + bool(after))
    return {step.seq: _chooser(step, previous) for previous, step in pairwise(steps) if step.made_by}


def _chooser(step: Step, previous: Step) -> Chooser:
    if step.made_by == "stand_in":
        return "stand_in"
    # An order moves within the transaction that gave it the turn, whose events all have one time. A player's own
    # move begins a transaction.
    return "order" if step.made_by != "player" and step.facts["at"] == previous.facts["at"] else "you"
