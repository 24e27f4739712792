"""Checking every rating against the stored results, and making them again. Both count all games in their order.

Each game's own result is checked against its log first, by `games/store/rated_results.py`.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import isclose
from typing import Any, NamedTuple

from sqlalchemy import delete, exists, insert, select, tuple_

from parcellus_engine.rules.state import SEATS

from ..storage.models import Base, EventRow, RatingChangeRow, RatingRecordRow, RatingRow
from ..storage.store import Store, Transaction, take_time
from .lines import listing_of
from .recording import lock_ratings, total_columns
from .tally import Pair, Tally, pairs_of

# Each is a few milliseconds of work.
GAMES_AT_ONCE = 10
ROWS_AT_ONCE = 20
# Machines differ in the last digits of exp().
_TOLERANCE = 1e-6
_ORDER = (RatingChangeRow.serial, RatingChangeRow.game_id)
_HAS_LOG = exists().where(EventRow.game_id == RatingChangeRow.game_id).label("has_log")

Row = Mapping[Any, Any]
Key = tuple[Any, ...]


class Fault(NamedTuple):
    model: type[Base]
    key: Key
    # What it should be. None for a row that should not be there.
    row: Row | None


class _Recount:
    """Keeps each rating and record in memory, and which of them have changed since their rows were looked at."""

    def __init__(self) -> None:
        self.tally = Tally()
        self.after: Key = (-(2**63), "")
        self.lines: set[str] = set()
        self.pairs: set[Pair] = set()
        self.caught_up = False

    def count_some(self, tx: Transaction) -> list[Fault]:
        most = GAMES_AT_ONCE * len(SEATS)
        later = select(RatingChangeRow, _HAS_LOG).where(tuple_(*_ORDER) > self.after)
        rows = tx.execute(later.order_by(*_ORDER).limit(most)).mappings().all()
        games = [list(seats) for _, seats in groupby(rows, lambda it: (it["serial"], it["game_id"]))]
        self.caught_up = len(rows) < most
        # The limit may have cut the last game short.
        return [fault for seats in (games if self.caught_up else games[:-1]) for fault in self._count(seats)]

    def check_some(self, tx: Transaction) -> list[Fault]:
        """Only once it has `caught_up`, and while no game can end."""
        faults = []
        for line in _some_of(self.lines):
            total = self.tally.totals.get(line)
            row = total and {"line": line, **total_columns(total), **listing_of(tx, line)}
            faults += _compare(RatingRow, (line,), row, _stored(tx, RatingRow, (line,)))
        for pair in _some_of(self.pairs):
            record = self.tally.records.get(pair)
            row = record and {"line": pair[0], "other": pair[1], **record._asdict()}
            faults += _compare(RatingRecordRow, pair, row, _stored(tx, RatingRecordRow, pair))
        return faults

    def note_stored(self, tx: Transaction) -> None:
        """So that a surplus row is found too."""
        self.lines.update(tx.execute(select(RatingRow.line)).scalars())
        self.pairs.update((it.line, it.other) for it in tx.execute(select(RatingRecordRow.line, RatingRecordRow.other)))

    @property
    def done(self) -> bool:
        return self.caught_up and not (self.lines or self.pairs)

    def step(self, tx: Transaction) -> list[Fault]:
        faults = self.count_some(tx)
        return faults + self.check_some(tx) if self.caught_up else faults

    def _count(self, stored: list[Any]) -> list[Fault]:
        seats = sorted(stored, key=lambda it: it["seat"])
        self.after, keys = (seats[0]["serial"], seats[0]["game_id"]), [(it["game_id"], it["seat"]) for it in seats]
        if tuple(it["seat"] for it in seats) != SEATS or not seats[0]["has_log"]:
            return [Fault(RatingChangeRow, key, None) for key in keys]
        lines, faults = [it["line"] for it in seats], []
        for key, row, step in zip(keys, seats, self.tally.count(lines, [it["place"] for it in seats]), strict=True):
            kept = {column.name: row[column.name] for column in RatingChangeRow.__table__.c}
            faults += _compare(RatingChangeRow, key, kept | step._asdict(), row)
        self.lines.update(lines)
        self.pairs.update(pairs_of(lines))
        return faults


def verify_ratings(store: Store) -> Iterator[str]:
    """What is wrong, a row at a time."""
    recount = _Recount()
    with store.snapshot() as tx:
        take_time(tx)
        recount.note_stored(tx)
        while not recount.done:
            yield from map(_describe, recount.step(tx))


def rebuild_ratings(store: Store) -> Iterator[None]:
    """Yields after each short transaction. A game that ends meanwhile is counted too, and its rows looked at again."""
    recount = _Recount()
    with store.read() as tx:
        recount.note_stored(tx)
    while not recount.done:
        with store.write() as tx:
            lock_ratings(tx)
            for model, key, row in recount.step(tx):
                tx.execute(delete(model).where(*_has_key(model, key)))
                if row:
                    tx.execute(insert(model), row)
        yield


def _some_of(waiting: set[Any]) -> list[Any]:
    return [waiting.pop() for _ in range(min(len(waiting), ROWS_AT_ONCE))]


def _has_key(model: type[Base], key: Key) -> Sequence[Any]:
    return [column == value for column, value in zip(model.__table__.primary_key, key, strict=True)]


def _stored(tx: Transaction, model: type[Base], key: Key) -> Row | None:
    return tx.execute(select(model).where(*_has_key(model, key))).mappings().first()


def _compare(model: type[Base], key: Key, row: Row | None, stored: Row | None) -> list[Fault]:
    same = all(_same(row[name], stored[name]) for name in row) if row and stored else row is stored
    return [] if same else [Fault(model, key, row)]


def _same(right: object, stored: object) -> bool:
    if isinstance(right, float | int) and isinstance(stored, float):
        return isclose(right, stored, rel_tol=0, abs_tol=_TOLERANCE)
    return right == stored


def _describe(fault: Fault) -> str:
    what = {RatingRow: "The rating of {}", RatingRecordRow: "The record of {} against {}"}
    subject = what.get(fault.model, "The change of rating in game {}, seat {},").format(*fault.key)
    return f"{subject} {'differs from the results' if fault.row else 'follows from no whole result'}."
