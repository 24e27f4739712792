"""Tables that can be mended, lists of games, clocks that are refilled once, a next address, and joined players"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_WEEK_IN_MICROSECONDS = 7 * 24 * 3600 * 10**6


def upgrade() -> None:
    op.add_column("players", sa.Column("next_email", sa.Text(), nullable=True))
    op.add_column("players", sa.Column("joined_to", sa.Text(), nullable=True))
    joined = sa.text("joined_to IS NOT NULL")
    op.create_index("ix_players_joined_to", "players", ["joined_to"], sqlite_where=joined, postgresql_where=joined)
    op.add_column("seats", sa.Column("refilled", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("seats", sa.Column("remailed_at", sa.BigInteger(), nullable=True))
    op.add_column("seats", sa.Column("mailed_deadline", sa.BigInteger(), nullable=True))
    # Nobody knows which of these were mailed, and a mail too many is the smaller fault.
    op.execute("UPDATE seats SET mailed_deadline = deadline WHERE deadline IS NOT NULL")
    _add_waiting_tables()
    _add_shelves()


def _add_waiting_tables() -> None:
    op.add_column("seats", sa.Column("invited_as", sa.Text(), nullable=True))
    op.execute("UPDATE seats SET invited_as = invited WHERE invited IS NOT NULL")
    op.add_column("games", sa.Column("waits_until", sa.BigInteger(), nullable=True))
    # A later expiry is the one for an idle game, of a table that only waits for a late invitation.
    op.execute(
        f"UPDATE games SET waits_until = CASE WHEN expires_at < seats.created_at + {8 * _WEEK_IN_MICROSECONDS} "
        f"THEN expires_at ELSE seats.created_at + {_WEEK_IN_MICROSECONDS} END "
        "FROM seats WHERE seats.game_id = games.id AND seats.seat = 0 AND seats.status = 'waiting'"
    )
    op.add_column("games", sa.Column("rematch_of", sa.Text(), nullable=True))
    op.execute("UPDATE games SET rematch_of = earlier.id FROM games AS earlier WHERE earlier.rematch = games.id")


def _add_shelves() -> None:
    """A snapshot is compact JSON with no players' text in it, so a pattern can read it."""
    op.add_column("seats", sa.Column("shelf", sa.Text(), nullable=True))
    op.add_column("seats", sa.Column("shelved_at", sa.BigInteger(), nullable=True))
    shelve = sa.text(
        "UPDATE seats SET shelved_at = COALESCE(games.finished_at, seats.created_at), shelf = CASE "
        "WHEN seats.status = 'abandoned' AND games.snapshot LIKE :undealt THEN 'unplayed' "
        "WHEN seats.status IN ('finished', 'abandoned') THEN 'played' "
        "WHEN games.snapshot LIKE :paused AND NOT EXISTS (SELECT 1 FROM events WHERE events.game_id = games.id "
        "AND events.type = 'resigned' AND events.data = :seat || CAST(seats.seat AS TEXT) || '}') THEN 'stalled' "
        "ELSE 'running' END FROM games WHERE games.id = seats.game_id"
    )
    op.execute(shelve.bindparams(undealt='%"deal":null%', paused='%"paused_turns":[%', seat='{"seat":'))
    op.create_index("ix_seats_shelves", "seats", ["player_id", "shelf", "shelved_at", "game_id"])
