"""Results: when each game ended, and how its seats were placed"""

import json
import logging
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_BATCH = 1000
_FINISHED = sa.text(
    "SELECT id, snapshot FROM games JOIN seats ON game_id = id AND seat = 0 "
    "WHERE status = 'finished' AND id > :after ORDER BY id LIMIT :batch"
)
_PLACE = sa.text("UPDATE seats SET place = :place, score = :score WHERE game_id = :game AND seat = :seat")


def upgrade() -> None:
    op.add_column("games", sa.Column("finished_at", sa.BigInteger(), nullable=True))
    op.add_column("seats", sa.Column("place", sa.Integer(), nullable=True))
    op.add_column("seats", sa.Column("score", sa.Integer(), nullable=True))
    op.execute(
        "UPDATE games SET finished_at = (SELECT at FROM events WHERE game_id = games.id ORDER BY seq DESC LIMIT 1) "
        "WHERE id IN (SELECT game_id FROM seats WHERE seat = 0 AND status IN ('finished', 'abandoned'))"
    )
    connection, after = op.get_bind(), ""
    while games := connection.execute(_FINISHED, {"after": after, "batch": _BATCH}).all():
        if rows := [row for game in games for row in _placings(game.id, game.snapshot)]:
            connection.execute(_PLACE, rows)
        after = games[-1].id


def _placings(game_id: str, snapshot: str) -> Iterator[dict[str, Any]]:
    """The rule is written out here, so that this migration stays as it is when the code changes."""
    try:
        game = json.loads(snapshot)
        scores = [int(score) for score in game["scores"]]
        merits = [-1 if seat.get("stand_in") else score for seat, score in zip(game["seats"], scores, strict=True)]
    except (ValueError, LookupError, TypeError, AttributeError):
        # One damaged cache must not keep the server from starting.
        logging.getLogger(__name__).warning("The snapshot of game %s cannot be read. Run rebuild.", game_id)
        return
    for seat, merit in enumerate(merits):
        yield {"game": game_id, "seat": seat, "place": 1 + sum(it > merit for it in merits), "score": scores[seat]}
