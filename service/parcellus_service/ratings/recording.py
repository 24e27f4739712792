"""Counting a rated game, in the transaction of its last event."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, func, insert, select, update

from ..players.player import hold_player, joined_to
from ..storage.models import RatingChangeRow, RatingRecordRow, RatingRow, SeatRow
from ..storage.moments import microseconds
from ..storage.quotas import take_turns
from ..storage.store import Transaction
from .lines import line_of, listing_of, spare_line
from .scale import HOUSE
from .tally import Record, Tally, Total, pairs_of

_TOPIC = "ratings"
_LINES: Any = bindparam("lines", expanding=True)
_TOTALS = select(RatingRow).where(RatingRow.line.in_(_LINES))
_RECORDS = select(RatingRecordRow).where(RatingRecordRow.line.in_(_LINES), RatingRecordRow.other.in_(_LINES))
_LAST_SERIAL = select(func.max(RatingChangeRow.serial))
_SET_TOTAL = update(RatingRow).filter_by(line=bindparam("of"))
_SET_RECORD = update(RatingRecordRow).filter_by(line=bindparam("of"), other=bindparam("against"))
_SET_SEAT = update(SeatRow).filter_by(game_id=bindparam("game"), seat=bindparam("number"))


def lock_ratings(tx: Transaction) -> None:
    """Before any rating is written. It is the last lock that a transaction takes, so its holder waits for nobody."""
    take_turns(tx, _TOPIC)
    tx.wake(_TOPIC)


def has_locked_ratings(tx: Transaction) -> bool:
    return _TOPIC in tx.topics


def record_result(tx: Transaction, game_id: str, sitters: Sequence[str], places: Sequence[int]) -> None:
    """For a game that is locked. A sitter is a player's id, or a house bot's name."""
    players = [it if it in HOUSE else _held(tx, it) for it in sitters]
    lock_ratings(tx)
    lines = _lines(tx, game_id, sitters, players)
    totals = {it.line: Total(it.mu, it.sigma, it.games, it.wins) for it in tx.execute(_TOTALS, {"lines": lines})}
    records = {
        (it.line, it.other): Record(it.ahead, it.level, it.behind) for it in tx.execute(_RECORDS, {"lines": lines})
    }
    tally = Tally(dict(totals), dict(records))
    steps = tally.count(lines, places)

    # The finish time, unless that would be out of order. So a game that has lost its serial finds its place again.
    serial = max(microseconds(tx.now), (tx.execute(_LAST_SERIAL).scalar() or 0) + 1)
    game = {"game_id": game_id, "serial": serial, "finished_at": tx.now}
    seats = [
        {"seat": seat, "line": lines[seat], "place": places[seat], **it._asdict()} for seat, it in enumerate(steps)
    ]
    tx.execute(insert(RatingChangeRow), [{**game, **it} for it in seats])
    rated_as = [{"game": game_id, "number": seat, "rated_as": it} for seat, it in enumerate(lines) if it not in HOUSE]
    tx.execute(_SET_SEAT, rated_as)
    for line, total in tally.totals.items():
        if line in totals:
            tx.execute(_SET_TOTAL, {"of": line, **total_columns(total)})
        else:
            tx.execute(insert(RatingRow), {"line": line, **total_columns(total), **listing_of(tx, line)})
    for line, other in pairs_of(lines):
        counts = tally.records[line, other]._asdict()
        if (line, other) in records:
            tx.execute(_SET_RECORD, {"of": line, "against": other, **counts})
        else:
            tx.execute(insert(RatingRecordRow), {"line": line, "other": other, **counts})


def total_columns(total: Total) -> dict[str, float]:
    return {"rating": round(total.mu), **total._asdict()}


def _held(tx: Transaction, player_id: str) -> str:
    """The player, or the one whom they have joined. Held now, since whoever leaves or joins waits for the ratings."""
    while not hold_player(tx, player_id) and (heir := joined_to(tx, player_id)):
        player_id = heir
    return player_id


def _lines(tx: Transaction, game_id: str, sitters: Sequence[str], players: Sequence[str]) -> list[str]:
    lines, counted = list(sitters), set()
    for seat in sorted(range(len(lines)), key=lambda it: sitters[it] != players[it]):
        if (player := players[seat]) not in HOUSE:
            lines[seat] = spare_line(game_id, seat) if player in counted else line_of(tx, player)
            counted.add(player)
    return lines
