"""Working out the reviews that wait in the database, a small piece at a time and behind the games in play."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ...lanes import Lane
from ...notices.failures import whereabouts
from ...storage.driver.outages import DATABASE_AWAY
from ...storage.store import Store
from ..play.house_queue import HouseQueue
from ..store import event_log
from ..store.card_table import CardTable, load_table
from ..thinking.thinker import Thinker
from .choosers import choosers
from .decisions import Chooser, Decision
from .queue import Claim, ReviewQueue

# Each is another player's, and they get a piece in turn, so a long game does not hold up a short one.
AT_ONCE = 4
# While moves wait, reviews get one piece in each such pause. With none, one busy bot could stop them for good.
PAUSE_FOR_MOVES = 0.25
_EVENTS_IN_A_PIECE = 200


class _InHand(NamedTuple):
    claim: Claim
    # Where the thinking process keeps its place in it.
    slot: int
    pieces: Iterator[None]


class Reviewer:
    def __init__(
        self, store: Store, thinker: Thinker, sleep: Callable[[float], None] = lambda seconds: time.sleep(seconds)
    ) -> None:
        self._store, self._thinker, self._sleep = store, thinker, sleep
        self._queue, self._moves, self._lane = ReviewQueue(store), HouseQueue(store), Lane(sleep=sleep)
        self._in_hand = deque[_InHand]()

    def review_due(self) -> None:
        while not self._store.wakeups.closed and self.do_a_piece():
            self._sleep(PAUSE_FOR_MOVES if self._moves_wait() else 1e-6)

    def do_a_piece(self) -> bool:
        """False if there was none to do."""
        self._take_up_another()
        if not self._in_hand:
            return False
        review = self._in_hand.popleft()
        try:
            if self._queue.keep(review.claim):
                next(review.pieces)
                self._in_hand.append(review)
        except StopIteration:
            pass
        except DATABASE_AWAY:
            raise
        except Exception as error:
            self._queue.fail(review.claim, str(error) if isinstance(error, OSError) else whereabouts(error))
        return True

    def _moves_wait(self) -> bool:
        due = self._moves.next_due()
        return self._thinker.choosing > 0 or (due is not None and due <= self._store.clock())

    def _take_up_another(self) -> None:
        free = set(range(AT_ONCE)) - {it.slot for it in self._in_hand}
        if free and (claim := self._queue.claim(but_for=[it.claim.player_id for it in self._in_hand])):
            self._in_hand.append(_InHand(claim, min(free), self._pieces(claim, min(free))))

    def _pieces(self, claim: Claim, slot: int) -> Iterator[None]:
        with self._store.read() as tx:
            table = load_table(tx, claim.game_id)
        # If another's question has ended the thinking process, this review is not to blame, and begins again.
        while not (yield from self._walk(claim, slot, table)):
            yield

    def _walk(self, claim: Claim, slot: int, table: CardTable) -> Generator[None, None, bool]:
        """Returns whether it got to the end."""
        made_by, decisions = dict[int, Chooser](), list[Decision]()
        for after in range(0, table.game.seq, _EVENTS_IN_A_PIECE):
            with self._lane.turn("reviews"), self._store.read() as tx:
                page = event_log.page(tx, table.id, after, _EVENTS_IN_A_PIECE)
                made_by |= choosers(tx, table, claim.seat, after, _EVENTS_IN_A_PIECE)
            if not self._thinker.read_log(slot, after, [entry.event for entry in page]):
                return False
            yield
        while judged := self._thinker.judge_some(slot, claim.seat):
            decisions += (replace(it, by=made_by[it.seq]) for it in judged.decisions)
            if judged.edition is not None:
                self._queue.finish(claim, decisions, judged.edition)
                return True
            yield
        return False
