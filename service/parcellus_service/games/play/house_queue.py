"""Which turn of a thinking bot comes next. Players take turns, however many games each has, and people go first."""

from datetime import datetime, timedelta
from itertools import cycle

from sqlalchemy import func, select, update

from ...storage.models import SeatRow
from ...storage.store import Store, Transaction

LEASE = timedelta(seconds=3)
_PUT_OFF = timedelta(minutes=10)
# While both kinds wait, people get three moves for each that bots get.
_HUMAN_FIRST = (True, True, True, False)


class HouseQueue:
    """One node's way round the players who wait, in order of their ids. Each step is one look in an index."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._human_first = cycle(_HUMAN_FIRST)
        # By whether they are human: the player who was served last.
        self._served: dict[bool, str] = {}

    def next_due(self) -> datetime | None:
        with self._store.read() as tx:
            return tx.execute(select(func.min(SeatRow.think_at)).where(SeatRow.think_at.is_not(None))).scalar()

    def claim(self) -> tuple[str, int] | None:
        """A game and a seat, which are this node's for the `LEASE`."""
        first = next(self._human_first)
        with self._store.write() as tx:
            return self._claim_among(tx, first) or self._claim_among(tx, not first)

    def put_off(self, game_id: str, seat: int) -> None:
        """For a game that cannot be loaded until the host has mended it."""
        with self._store.write() as tx:
            tx.execute(update(SeatRow).filter_by(game_id=game_id, seat=seat).values(think_at=tx.now + _PUT_OFF))

    def _claim_among(self, tx: Transaction, human: bool) -> tuple[str, int] | None:
        """The oldest turn of the next player."""
        waiting = (
            select(SeatRow.game_id, SeatRow.seat, SeatRow.think_for)
            .where(SeatRow.think_at <= tx.now, SeatRow.think_for_human == human)
            .order_by(SeatRow.think_for, SeatRow.think_at)
            .limit(1)
            .with_for_update(skip_locked=True)
        )
        served = self._served.get(human)
        row = None if served is None else tx.execute(waiting.where(SeatRow.think_for > served)).first()
        if (row := row or tx.execute(waiting).first()) is None:
            return None
        self._served[human] = row.think_for
        tx.execute(update(SeatRow).filter_by(game_id=row.game_id, seat=row.seat).values(think_at=tx.now + LEASE))
        return row.game_id, row.seat
