"""A rated game's result, as the ratings have it: written at its end, checked against its log, and made again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, delete, insert, select

from parcellus_engine.bots import PREFIX
from parcellus_engine.rules.result import rated_placings
from parcellus_engine.rules.state import Game

from ...players.player import joined_to
from ...ratings.history import changes_in
from ...ratings.lines import line_of, spare_line
from ...ratings.recording import lock_ratings, record_result
from ...storage.models import RatingChangeRow
from ...storage.moments import microseconds
from ...storage.store import Transaction
from .card_table import CardTable

_OF_GAME = RatingChangeRow.game_id == bindparam("game")
_STORED = select(RatingChangeRow).where(_OF_GAME).order_by(RatingChangeRow.seat)
_NOT_COUNTED = dict.fromkeys(("number", "mu_before", "mu", "sigma"))

Rows = Sequence[Mapping[str, Any]]


def rate_game(tx: Transaction, table: CardTable) -> CardTable:
    """For a game that has just ended. It locks the ratings, so take no other lock after it."""
    if (result := rated_placings(table.game)) is None:
        return table
    sitters = [
        PREFIX + sitter.house if sitter.house else chair.player.id if chair.player else str(sitter.player)
        for sitter, chair in zip(table.game.seats, table.chairs, strict=True)
    ]
    record_result(tx, table.id, sitters, [it.place for it in result])
    return replace(table, rating_changes=changes_in(tx, table.id))


def stored_result(tx: Transaction, game_id: str) -> Rows:
    return [dict(row) for row in tx.execute(_STORED, {"game": game_id}).mappings()]


def rated_as(tx: Transaction, game_id: str, game: Game, seat: int, kept: str | None) -> str | None:
    """The line for which a seat's result counts: the one that is stored, as long as it can be its player's."""
    if (player_id := game.seats[seat].player) is None or rated_placings(game) is None:
        return None
    heir = joined_to(tx, player_id) or player_id
    for line in (kept, *(row["line"] for row in stored_result(tx, game_id) if row["seat"] == seat)):
        if line and (line in (heir, spare_line(game_id, seat)) or joined_to(tx, line) == heir):
            return line
    return line_of(tx, player_id)


def result_rows(game: Game, seats: Rows, stored: Rows) -> Rows:
    """As the log and the rows of its `seats` have them, with the stored order and ratings kept."""
    if (result := rated_placings(game)) is None:
        return []
    finished_at: datetime = seats[0]["shelved_at"]
    serials, kept = sorted(row["serial"] for row in stored), {row["seat"]: row for row in stored}
    serial = serials[len(serials) // 2] if serials else microseconds(finished_at)
    return [
        {
            **kept.get(row["seat"], _NOT_COUNTED),
            **{"game_id": row["game_id"], "seat": row["seat"], "serial": serial, "finished_at": finished_at},
            "line": PREFIX + sitter.house if sitter.house else row["rated_as"],
            "place": placing.place,
        }
        for row, sitter, placing in zip(seats, game.seats, result, strict=True)
    ]


def rebuild_result(tx: Transaction, game_id: str, game: Game, seats: Rows) -> None:
    """For a game that is locked. The ratings that follow from it are left to `rebuild_ratings`."""
    stored = stored_result(tx, game_id)
    if (rows := result_rows(game, seats, stored)) != stored:
        lock_ratings(tx)
        tx.execute(delete(RatingChangeRow).where(_OF_GAME), {"game": game_id})
        if rows:
            tx.execute(insert(RatingChangeRow), rows)
